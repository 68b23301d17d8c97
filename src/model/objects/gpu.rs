//! What stands between a node's GPU and a pod: Node Feature Discovery and NVIDIA's operator.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::exposure::DAEMON_SET;
use super::node::{NODE, Node, nodes};
use super::stackit::servers;
use super::workload::POD;
use crate::model::context::Context;
use crate::model::feed::Feed;
use crate::model::object::{Bare, Conditions, Kind, Meta, objects, or_default};

pub const CLUSTER_POLICY: Kind = Kind::new("nvidia.com", "ClusterPolicy");
pub const FEATURE_DISCOVERY: Kind = Kind::new("nfd.openshift.io", "NodeFeatureDiscovery");
pub const OPERATOR_VERSION: Kind = Kind::new("operators.coreos.com", "ClusterServiceVersion");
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

pub fn allocations() -> Feed<Allocation> {
    Feed::watch("gpu-allocations", NODE)
}

pub fn daemon_sets() -> Feed<Bare> {
    Feed::watch("daemonset-names", DAEMON_SET).metadata_only()
}

pub fn operator_versions(namespace: &str) -> Feed<OperatorVersion> {
    Feed::watch("gpu-operator-versions", OPERATOR_VERSION).within(namespace)
}

pub fn operator_pods(namespace: &str) -> Feed<OperandPod> {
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

/// What a Node offers to pods.
#[derive(Debug, Clone, Deserialize)]
pub struct Allocation {
    pub metadata: Meta,
    #[serde(default)]
    status: AllocationStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct AllocationStatus {
    #[serde(deserialize_with = "or_default")]
    allocatable: BTreeMap<String, Value>,
}

impl Allocation {
    /// Shared and partitioned GPUs are offered under other names.
    pub fn offers_gpus(&self) -> bool {
        self.status.allocatable.iter().any(|(name, count)| name.starts_with("nvidia.com/") && count != "0")
    }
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

#[derive(Debug, Clone, Deserialize)]
pub struct OperatorVersion {
    pub metadata: Meta,
    #[serde(default)]
    pub status: VersionStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct VersionStatus {
    pub phase: String,
    pub message: String,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Value")]
pub struct OperandPod {
    pub metadata: Meta,
    pub node: String,
    pub is_ready: bool,
    /// Why a container does not run, unless it is merely starting.
    pub failure: Option<String>,
}

impl TryFrom<Value> for OperandPod {
    type Error = serde_json::Error;

    fn try_from(pod: Value) -> Result<Self, Self::Error> {
        let status = &pod["status"];
        let lists = [&status["initContainerStatuses"], &status["containerStatuses"]];
        let failure = |container: &Value| {
            let (waiting, ended) = (&container["state"]["waiting"], &container["state"]["terminated"]);
            let state =
                if ended["exitCode"].as_i64().is_some_and(|code| code != 0) { ended } else { waiting };
            let reason = state["reason"]
                .as_str()
                .filter(|it| !["ContainerCreating", "PodInitializing"].contains(it))?;
            let message = state["message"].as_str().map(|message| format!(": {message}")).unwrap_or_default();
            Some(format!("{} is in {reason}{message}", container["name"].as_str()?))
        };
        Ok(Self {
            metadata: Meta::deserialize(&pod["metadata"])?,
            node: pod["spec"]["nodeName"].as_str().unwrap_or_default().to_owned(),
            is_ready: status["phase"] == "Succeeded"
                || Conditions::deserialize(&status["conditions"])?.is_true("Ready"),
            failure: lists.into_iter().filter_map(Value::as_array).flatten().find_map(failure),
        })
    }
}

objects!(Allocation, Policy, OperatorVersion, OperandPod);
