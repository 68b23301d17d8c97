use super::ESC;
use crate::support::ControlPlane;

const DELETE: &str = "\x04";
const MARK_RANGE: &str = "\0";

pub fn scale_restart_and_delete(plane: &ControlPlane) {
    let (upkeel, web) = (plane.upkeel(), || plane.get("deployment/web -n shop")["spec"].clone());
    let mut console = upkeel.console("");
    console.shows("Findings").press(":deploy\r").shows_row(&["▶", "web"]);
    console
        .press("=5\r")
        .shows("+ spec.replicas: 5")
        .press("y")
        .shows("Done: Scale")
        .shows_row(&["▶", "0/5"]);
    let history = upkeel.run("history -o json").exits(0).json();
    upkeel.run(&format!("undo {} --yes", history["items"][0]["id"].as_str().unwrap())).exits(0);
    assert_eq!(web()["replicas"], 2);

    console.press("r").shows("oc rollout restart deployment/web").press("y").shows("Done: Restart");
    assert!(web()["template"]["metadata"]["annotations"]["kubectl.kubernetes.io/restartedAt"].is_string());

    console
        .press(":wg lab teeth<4\r")
        .shows("(4 of 130)")
        .press(&format!(" jj{MARK_RANGE}"))
        .shows("3 marked");
    console.press(DELETE).shows("Delete 3 Widgets").shows("Checked against the live state");
    // One of them is replaced after the review, and the newcomer must survive.
    plane.kubectl(&["delete", "widget", "pin-1", "-n", "lab"]);
    plane.apply(&[super::widget("lab", "pin-1", "gold", 1)]);
    console.press("3 widgets\r").shows("Failed").shows("created again").press(ESC);
    console.shows("(2 of 128)").shows_row(&["pin-1", "gold"]).shows("pin-3");
    assert!(upkeel.journal().contains("Delete Widget lab/pin-2"));
}

pub fn are_refused_when_read_only(plane: &ControlPlane) {
    let upkeel = plane.upkeel();
    let mut console = upkeel.console("--readonly");
    console.shows("Findings").press(":deploy\r").shows_row(&["▶", "web"]);
    console.press("e").shows("read-only, so nothing can be edited");
    for keys in ["r", "=0\r", DELETE] {
        console.press(keys).shows("read-only, so this cannot be run").press("y").press(ESC);
    }
    assert_eq!(console.press("q").exit_code(), 0);
    assert_eq!(plane.get("deployment/web -n shop")["spec"]["replicas"], 2);
}
