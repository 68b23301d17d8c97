//! What stands between a node's GPU and a pod: Node Feature Discovery and NVIDIA's operator.

use serde::Deserialize;

use super::k8s::node::{Node, nodes};
use super::k8s::pod::Pod;
use super::k8s::{DAEMON_SET, NODE, POD};
use super::stackit::servers;
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Bare, Conditions, Meta, kinds, objects};

kinds! {
    "nvidia.com";
    CLUSTER_POLICY = "ClusterPolicy";
}
kinds! {
    "nfd.openshift.io";
    FEATURE_DISCOVERY = "NodeFeatureDiscovery";
}
pub const OPERATOR_PACKAGE: &str = "gpu-operator-certified";
pub const OPERATOR_NAMESPACE: &str = "nvidia-gpu-operator";
pub const RESOURCE: &str = "nvidia.com/gpu";
pub const FEATURE_PREFIX: &str = "feature.node.kubernetes.io/";
/// The operator goes by these labels and no others. 10de is NVIDIA's PCI vendor id.
pub const PCI_LABELS: [&str; 3] = [
    "feature.node.kubernetes.io/pci-10de.present",
    "feature.node.kubernetes.io/pci-0302_10de.present",
    "feature.node.kubernetes.io/pci-0300_10de.present",
];

pub fn policies() -> Feed<Policy> {
    Feed::watch("gpu-policies", CLUSTER_POLICY)
}

/// The Nodes again, read only once one shows a sign of a GPU.
pub fn allocations() -> Feed<Node> {
    Feed::watch("gpu-allocations", NODE)
}

pub fn daemon_sets() -> Feed<Bare> {
    Feed::watch("daemonset-names", DAEMON_SET).metadata_only()
}

pub fn operator_pods(namespace: &str) -> Feed<Pod> {
    Feed::watch("gpu-operator-pods", POD).within(namespace)
}

/// STACKIT ends the name of such a machine type with the number of its GPUs: `n2.14d.g1`.
pub fn is_gpu_type(machine_type: &str) -> bool {
    machine_type.rsplit_once(".g").is_some_and(|(_, count)| count.parse::<u8>().is_ok_and(|count| count > 0))
}

/// OpenShift's operator and the upstream chart name it differently.
pub fn is_feature_worker(daemon_set: &str) -> bool {
    daemon_set.ends_with("nfd-worker") || daemon_set.ends_with("node-feature-discovery-worker")
}

/// Shared and partitioned GPUs are offered under other names.
pub fn offers_gpus(node: &Node) -> bool {
    node.status.allocatable.0.iter().any(|(name, count)| name.starts_with("nvidia.com/") && count.0 > 0)
}

pub fn is_labelled(node: &Meta) -> bool {
    PCI_LABELS.iter().any(|label| node.label(label) == Some("true"))
}

/// The nodes that have a GPU, by their labels or by their server's machine type.
pub fn gpu_nodes(cx: &Context) -> Vec<Node> {
    let (nodes, servers) = (cx.read(&nodes()), cx.hint(&servers()));
    let gpu_servers: Vec<_> = servers.iter().filter(|server| is_gpu_type(&server.machine_type)).collect();
    let has_gpu = |node: &&Node| {
        let meta = &node.metadata;
        let mut own = gpu_servers.iter().filter(|server| server.name.ends_with(&meta.name));
        let is_inspected = meta.labels.keys().any(|label| label.starts_with(FEATURE_PREFIX));
        is_labelled(meta)
            || meta.label("nvidia.com/gpu.present") == Some("true")
            || own.any(|server| node.status.addresses.iter().filter_map(|it| it.ip()).any(|ip| server.ips().contains(&ip)))
            // With no project to ask, the install guide's name for such a node is the only sign.
            || (meta.name.starts_with("gpu-") && !is_inspected && servers.iter().next().is_none())
    };
    nodes.iter().filter(has_gpu).cloned().collect()
}

#[derive(Debug, Clone, Deserialize)]
pub struct Policy {
    pub metadata: Meta,
    #[serde(default)]
    pub status: PolicyStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct PolicyStatus {
    /// `ready`, `notReady`, or `ignored` for every policy but the first.
    pub state: String,
    /// The operator's.
    pub namespace: String,
    pub conditions: Conditions,
}

objects!(Policy);
