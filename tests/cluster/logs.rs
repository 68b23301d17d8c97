//! Followed logs through a real API server. The test plays the kubelet.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{ControlPlane, Kubelet, eventually};

fn pod(name: &str, app: &str) -> Value {
    let containers = ["app", "proxy"].map(|name| json!({"name": name, "image": "image"}));
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "default", "labels": {"app": app}},
           "spec": {"nodeName": "node", "containers": containers}})
}

fn run(plane: &ControlPlane, pod: &str, restarts: u32) {
    let status = |name, restarts| json!({"name": name, "image": "image", "imageID": "", "ready": true, "restartCount": restarts, "state": {"running": {}}});
    let statuses = [status("app", restarts), status("proxy", 0)];
    plane.set_status(&format!("pod/{pod}"), json!({"phase": "Running", "containerStatuses": statuses}));
}

#[test]
#[ignore = "needs control-plane"]
fn a_deployments_log_is_followed_through_restarts_and_a_flood() {
    let (plane, kubelet) = (ControlPlane::start(&[]), Kubelet::start());
    let node = json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node"}, "status": {
        "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
        "daemonEndpoints": {"kubeletEndpoint": {"Port": kubelet.port}}}});
    plane.try_kubectl(&["create", "-f", "-"], &node.to_string()).unwrap();
    plane.kubectl(&["create", "deployment", "web", "--image=image"]);
    plane.apply(&[pod("web-aaaaa", "web"), pod("other-zzzzz", "other")]);
    run(&plane, "web-aaaaa", 0);
    run(&plane, "other-zzzzz", 0);
    kubelet.log("other-zzzzz/app", "a stranger");
    kubelet.log("web-aaaaa/app", "first words\n\x1b]0;title\x07 https://robot:hunter2@example.com");
    kubelet.log("web-aaaaa/proxy", "proxy is up");

    let upkeel = plane.upkeel();
    let mut console = upkeel.console("");
    console.shows("● live").press(":deployments\r").shows_row(&["▶", "web"]).press("l");
    console.shows("app first words").shows("proxy proxy is up").shows("robot:***@").shows("]0;title");
    console.press("p").shows("no previous run").press("p").shows("following");

    // A new pod says why it is silent, and then joins in.
    plane.apply(&[pod("web-bbbbb", "web")]);
    console.shows("2 containers: not started");
    run(&plane, "web-bbbbb", 0);
    kubelet.log("web-bbbbb/app", "second pod");
    console.shows("bbbbb/app second pod").stops_showing("not started");

    kubelet.hang_up();
    kubelet.log("web-aaaaa/app", "last words");
    console.shows("last words");
    kubelet.restart("web-aaaaa/app");
    run(&plane, "web-aaaaa", 1);
    kubelet.log("web-aaaaa/app", "born again");
    console.shows("born again").press("t").shows_row(&["Z aaaaa/app born again"]).press("t");
    assert_eq!(console.screen().matches("first words").count(), 1, "{}", console.screen());

    console.press("\x13").shows("Saved ");
    let saved = std::fs::read_dir(upkeel.home().join("state/logs")).unwrap().next().unwrap().unwrap();
    let text = std::fs::read_to_string(saved.path()).unwrap();
    assert!(text.contains("Z web-bbbbb/app second pod\n") && !text.contains('\x1b'), "{text}");
    assert_eq!(saved.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    console.press("p").shows("Previous log").shows("last words").shows("ended").stops_showing("born again");
    console.press("p").shows("born again").press("\r").shows("pod web-bbbbb").press("jj\r");
    console.shows("Log of container proxy").shows("proxy is up").stops_showing("born again");

    // The keys work, and the text holds still, while more arrives than is kept.
    console.press("/is up\r").shows("paused");
    kubelet.flood();
    console.until("the flood outgrows the buffer", |screen| {
        let new = screen.split("paused, ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
        new > Some(25_000)
    });
    console
        .shows("proxy is up")
        .press("G")
        .shows("flood")
        .press("\x1b")
        .press("\x1b")
        .stops_showing("Log of");
    eventually("closing the log has closed its streams", || kubelet.open_streams() == 0);

    let everything = console.transcript() + &text;
    assert!(!["hunter2", "\x1b]0;title", "a stranger"].iter().any(|text| everything.contains(text)));
}
