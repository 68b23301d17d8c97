//! What is said of Nodes.

use serde_json::json;

use crate::support::Upkeel;

#[test]
fn lost_nodes_and_pressure_fail_a_check() {
    let (upkeel, now) = (Upkeel::default(), jiff::Timestamp::now().to_string());
    let node = |name: &str, ready: &str, pressure: &str| {
        let conditions = [("Ready", ready), ("DiskPressure", pressure)]
            .map(|(kind, status)| json!({"type": kind, "status": status, "lastTransitionTime": now}));
        json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "creationTimestamp": "2026-01-01T00:00:00Z"},
               "status": {"conditions": conditions}})
    };
    let items = [node("a", "Unknown", "Unknown"), node("b", "False", "False"), node("c", "True", "True")];
    upkeel.write("nodes.json", &json!({"apiVersion": "v1", "kind": "NodeList", "items": items}).to_string());
    let ran = upkeel.run("check --from nodes.json").exits(1);
    ran.says("cluster.node-not-ready/a").says("2 of 3").says("Node c is short of disk space");
}
