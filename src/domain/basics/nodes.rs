//! Nodes that are not Ready, or not there.

use crate::model::context::Context;
use crate::model::finding::{Finding, Severity};
use crate::model::object::Status;
use crate::model::objects::node::{NODE, Node, nodes};
use crate::model::options::ExpectedNode;
use crate::model::source::Lookup;
use crate::model::text::{Line, Tone};

/// A reboot, or a new node's network plugin, takes up to this long.
const GRACE: i64 = 600;

pub fn not_ready(cx: &Context) -> Vec<Finding> {
    cx.hint(&nodes()).iter().filter(|node| !node.is_ready()).map(|node| unready(node, cx)).collect()
}

pub fn absent(cx: &Context) -> Vec<Finding> {
    let nodes = cx.hint(&nodes());
    let is_absent = |expected: &&ExpectedNode| matches!(nodes.find("", &expected.name), Lookup::Absent);
    let missing = |ExpectedNode { name, .. }: &ExpectedNode| {
        let summary = format!("There is no Node {name}");
        Finding::new("cluster.node-missing", Severity::Warning, NODE.named(name), summary)
            .because("It is expected. A kubelet registers its Node once it has a client certificate.")
    };
    cx.options.expected_nodes.iter().filter(is_absent).map(missing).collect()
}

fn unready(node: &Node, cx: &Context) -> Finding {
    let (name, ready) = (&node.metadata.name, node.status.conditions.get("Ready"));
    let is_late = ready.and_then(|ready| ready.since).is_some_and(|since| cx.is_older(since, GRACE));
    let severity = if is_late { Severity::Warning } else { Severity::Info };
    let advice = match ready {
        Some(ready) if ready.status == Status::Unknown => {
            "Its kubelet no longer reports. Check that the server runs and that it reaches api-int."
        }
        Some(ready) if ready.message.contains("NetworkPluginNotReady") => {
            "Its network plugin has not started. Look at its pods in openshift-ovn-kubernetes."
        }
        _ => "`oc adm node-logs` with `-u kubelet` shows what its kubelet says.",
    };
    let mut finding = Finding::new(
        "cluster.node-not-ready",
        severity,
        NODE.named(name),
        format!("Node {name} is not Ready"),
    )
    .since(ready.and_then(|ready| ready.since));
    finding.evidence.extend(ready.map(|ready| Line::toned(Tone::Bad, ready.explanation())));
    finding.because(advice)
}
