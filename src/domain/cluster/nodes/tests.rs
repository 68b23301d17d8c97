use jiff::SignedDuration;
use serde_json::{Value, json};

use super::*;
use crate::domain::cluster::Cluster;
use crate::domain::testing::{NOW, World};
use crate::model::findings::finding::Severity::{Error, Info, Warning};

const OLD: i64 = 10_000;

fn ago(minutes: i64) -> String {
    (NOW.parse::<Timestamp>().unwrap() - SignedDuration::from_mins(minutes)).to_string()
}

/// Ages are in minutes.
fn node(name: &str, age: i64, ready: &str, since: i64) -> Value {
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "creationTimestamp": ago(age)},
           "status": {"conditions": [{"type": "Ready", "status": ready, "lastTransitionTime": ago(since)}]}})
}

fn updating(since: i64, state: &str, is_cordoned: bool) -> Value {
    let mut node = node("n", OLD, "Unknown", since);
    for (name, value) in [("currentConfig", "old"), ("desiredConfig", "new"), ("state", state)] {
        node["metadata"]["annotations"][format!("machineconfiguration.openshift.io/{name}")] = json!(value);
    }
    node["spec"] = json!({"unschedulable": is_cordoned});
    node
}

fn among(healthy: usize, nodes: impl IntoIterator<Item = Value>) -> Vec<Finding> {
    let others = (0..healthy).map(|n| node(&format!("good-{n}"), OLD, "True", OLD));
    World::new(others.chain(nodes)).analyse(&mut Cluster::default()).findings
}

fn severities(findings: Vec<Finding>) -> Vec<Severity> {
    findings.iter().map(|finding| finding.severity).collect()
}

#[test]
fn only_a_join_or_a_pools_reboot_is_excused_and_not_for_long() {
    for (node, severity) in [
        (node("n", OLD, "False", 0), Warning),
        (node("n", OLD, "Unknown", 4), Warning),
        (node("n", OLD, "False", 5), Error),
        (node("n", 8, "False", 8), Info),
        (node("n", 10, "False", 10), Error),
        (node("n", 8, "False", 1), Warning),
        (node("n", 1, "Unknown", 1), Warning),
        (node("n", 0, "False", 8), Error),
        (updating(14, "Working", true), Info),
        (updating(14, "Done", true), Info),
        (updating(15, "Working", true), Error),
        (updating(6, "Degraded", true), Error),
        (updating(6, "Done", false), Error),
    ] {
        assert_eq!(severities(among(2, [node.clone()])), [severity], "{node}");
    }
}

#[test]
fn losing_most_nodes_or_most_of_the_control_plane_is_an_error_at_once() {
    let lost = || ["a", "b"].map(|name| node(name, OLD, "Unknown", 0));
    assert_eq!(severities(among(2, lost())), [Warning; 2]);
    assert_eq!(severities(among(1, lost())), [Error; 2]);
    let masters = lost().into_iter().chain([node("c", OLD, "True", OLD)]).map(|mut node| {
        node["metadata"]["labels"] = json!({"node-role.kubernetes.io/master": ""});
        node
    });
    assert_eq!(severities(among(9, masters)), [Error; 2]);
    assert_eq!(severities(among(1, ["a", "b"].map(|name| node(name, 1, "False", 1)))), [Info; 2]);
}

#[test]
fn pressure_is_a_warning_and_then_an_error() {
    for (status, since, wanted) in
        [("False", 99, vec![]), ("True", 1, vec![Warning]), ("True", 15, vec![Error])]
    {
        let mut node = node("n", OLD, "True", OLD);
        let pressure = json!({"type": "DiskPressure", "status": status, "lastTransitionTime": ago(since)});
        node["status"]["conditions"].as_array_mut().unwrap().push(pressure);
        assert_eq!(severities(among(2, [node])), wanted);
    }
}

#[test]
fn a_ready_node_whose_network_stays_unavailable_is_an_error() {
    for (status, since, expected) in [("True", 10, vec![Error]), ("True", 2, vec![]), ("False", OLD, vec![])]
    {
        let mut node = node("n", OLD, "True", OLD);
        let network =
            json!({"type": "NetworkUnavailable", "status": status, "lastTransitionTime": ago(since)});
        node["status"]["conditions"].as_array_mut().unwrap().push(network);
        assert_eq!(severities(among(2, [node])), expected, "{status} for {since} minutes");
    }
}
