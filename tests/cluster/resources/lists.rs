use serde_json::json;

use super::{ESC, PASSWORD, TOKEN, widget};
use crate::support::ControlPlane;

pub fn are_live_in_the_servers_columns(plane: &ControlPlane) {
    plane.apply(&[widget("shop", "cog", "red", 12), widget("shop", "gear", "blue", 9)]);
    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":wg\r").shows_row(&["NAMESPACE", "NAME", "COLOUR", "TEETH"]);
    console.shows_row(&["▶", "shop", "cog", "red", "12"]);

    plane.apply(&[widget("lab", "wheel", "red", 100), widget("shop", "cog", "green", 12)]);
    console.shows("Widgets (3)").shows_row(&["▶", "cog", "green"]);
    console.press("g:sort teeth\r").shows_row(&["▶", "gear"]).press("~").shows_row(&["▶", "wheel"]);
    console.press("/paint=blue\r").shows("(1 of 3)").shows_row(&["▶", "gear"]).press(ESC);
    console.press("/teeth>10 colour!=red\r").shows("(1 of 3)").shows_row(&["▶", "cog"]).press(ESC);

    console.press("\x0elab\r").shows("Widgets in lab (1), by TEETH");
    plane.kubectl(&["delete", "widget", "wheel", "-n", "lab"]);
    console.shows("There are no Widgets in namespace lab.");

    // More than one page.
    let many: Vec<_> = (0..130).map(|n| widget("lab", &format!("pin-{n}"), "grey", n)).collect();
    plane
        .try_kubectl(
            &["create", "-f", "-"],
            &json!({"apiVersion": "v1", "kind": "List", "items": many}).to_string(),
        )
        .unwrap();
    console.press(":widget all\r").shows("Widgets (132)");
}

pub fn lead_to_pods_owners_and_events(plane: &ControlPlane) {
    let uid = &plane.get("deployment/web -n shop")["metadata"]["uid"];
    let owner = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "namespace": "shop", "uid": uid});
    let spec = json!({"containers": [{"name": "a", "image": "a", "envFrom": [{"configMapRef": {"name": "settings"}}]}]});
    plane.apply(&[
        json!({"apiVersion": "v1", "kind": "Pod", "spec": spec, "metadata": {"name": "other", "namespace": "shop"}}),
        json!({"apiVersion": "v1", "kind": "Pod", "spec": spec,
               "metadata": {"name": "web-1", "namespace": "shop", "labels": {"app": "web"},
                            "ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "uid": uid}]}}),
        json!({"apiVersion": "v1", "kind": "Event", "metadata": {"name": "e", "namespace": "shop"},
               "involvedObject": owner, "type": "Warning", "reason": "Stuck", "message": "no room \u{1b}[2J", "count": 3}),
    ]);
    let unavailable = json!({"type": "Available", "status": "False", "reason": "TooFew"});
    plane.set_status("deployment/web -n shop", json!({"conditions": [unavailable]}));

    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":deploy shop\r").shows_row(&["▶", "web", "0/2"]);
    console
        .press("d")
        .shows_row(&["✗ Available False", "TooFew"])
        .shows_row(&["Stuck: no room", "[2J (3 times)"]);
    console
        .press(ESC)
        .press("\r")
        .shows("Deployments › Pods in shop (1)")
        .shows_row(&["▶", "web-1", "Pending"]);
    console.press("o").shows("Pods › Deployment web").press(ESC).shows_row(&["▶", "web-1"]);
    console.press("Osett\r").shows("Pods › ConfigMap settings").shows_row(&["▶", "settings"]);
    console.press("o").shows("has no owner").press("1").stops_showing("›");
}

pub fn mask_secrets_until_asked(plane: &ControlPlane) {
    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":secrets shop\r").shows_row(&["▶", "login", "Opaque"]);
    console.press("y").shows("pass: ").shows("last-applied-configuration").press("d").shows("Events");
    for never in [PASSWORD, TOKEN, "czNjcjN0LVBhNTU", "managedFields"] {
        assert!(!console.transcript().contains(never), "{never}");
    }
    console.press("yv").shows("SECRETS REVEALED");
    console.shows(&format!("pass: {PASSWORD}")).shows(&format!("jwt: {TOKEN}"));
    console.press("v").stops_showing(PASSWORD);
}

pub fn say_when_they_are_forbidden_or_stale(plane: &ControlPlane) {
    let mut limited = plane.limited_upkeel().console("");
    limited.shows("Findings").press(":cm\r").shows_row(&["forbidden", "needs list and watch on configmaps"]);
    assert!(!limited.screen().contains("There are no"));

    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":cm shop\r").shows_row(&["▶", "settings"]);
    plane.signal_api_server("KILL");
    console.shows_row(&["stale", "ConfigMaps"]).shows_row(&["▶", "settings"]);
}
