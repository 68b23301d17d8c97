//! Why a node's GPU is not offered to pods. Each node is reported at the first link of the chain that fails.

use super::Faults;
use crate::domain::Fault;
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::gpu::{
    CLUSTER_POLICY, FEATURE_DISCOVERY, FEATURE_PREFIX, OPERATOR_NAMESPACE, OPERATOR_PACKAGE, PCI_LABELS,
    Policy, RESOURCE, allocations, daemon_sets, gpu_nodes, is_feature_worker, is_labelled, offers_gpus,
    operator_pods, policies,
};
use crate::model::objects::k8s::node::Node;
use crate::model::objects::k8s::pod::{LogQuery, Pod};
use crate::model::objects::k8s::{NODE, POD};
use crate::model::objects::olm::{OPERATOR_VERSION, operator_versions};
use crate::model::rule::{Area, rules};
use crate::model::text::{Line, list};
use crate::model::world::context::Context;
use crate::model::world::object::{ObjectRef, Status};

rules! {
    Gpu;
    /// A node has a GPU, and no worker of Node Feature Discovery runs.
    NFD_MISSING = "gpu.nfd-missing";
    /// Node Feature Discovery has not labelled a node's NVIDIA device.
    NODE_UNLABELLED = "gpu.node-unlabelled";
    /// The GPU operator is not installed, or its ClusterServiceVersion has not succeeded.
    OPERATOR_DOWN = "gpu.operator";
    /// There is no ClusterPolicy, or it is not ready.
    POLICY_NOT_READY = "gpu.policy";
    /// The ClusterPolicy is ready, but a node offers no GPU.
    NO_CAPACITY = "gpu.no-capacity";
    /// A driver pod fails, or is not ready after 20 minutes.
    DRIVER_FAILS = "gpu.driver";
}

/// The driver is compiled on the node, and until then all is as it should be.
const DRIVER_SECONDS: i64 = 20 * 60;

pub struct Gpu;

impl Faults for Gpu {
    const AREAS: &[Area] = &[Area::Gpu];

    fn faults(cx: &Context) -> Vec<Fault> {
        faults(cx)
    }
}

fn faults(cx: &Context) -> Vec<Fault> {
    // A node that is down is reported as such, and one that is given to virtual machines offers no GPU.
    let is_meant = |node: &Node| {
        node.is_ready()
            && node.metadata.label("nvidia.com/gpu.deploy.operands") != Some("false")
            && node.metadata.label("nvidia.com/gpu.workload.config").is_none_or(|it| it == "container")
    };
    let nodes: Vec<_> = gpu_nodes(cx).into_iter().filter(is_meant).collect();
    if nodes.is_empty() {
        return Vec::new();
    }
    let allocations = cx.read(&allocations());
    let offers_none =
        |node: &&Node| allocations.find("", &node.metadata.name).found().is_some_and(|it| !offers_gpus(it));
    let (labelled, unlabelled): (Vec<_>, Vec<_>) =
        nodes.iter().filter(offers_none).partition(|it| is_labelled(&it.metadata));
    let is_in_use = nodes.iter().any(|node| is_labelled(&node.metadata));
    let of_operator = if is_in_use { operator(cx, &labelled) } else { Vec::new() };
    discovery(cx, &unlabelled).into_iter().chain(of_operator).map(Fault::from).collect()
}

fn references(nodes: &[&Node]) -> Vec<ObjectRef> {
    nodes.iter().map(|node| node.metadata.reference(&NODE)).collect()
}

fn discovery(cx: &Context, nodes: &[&Node]) -> Vec<Finding> {
    if nodes.is_empty() {
        return Vec::new();
    }
    let sets = cx.read(&daemon_sets());
    if sets.is_complete() && !sets.iter().any(|set| is_feature_worker(&set.metadata.name)) {
        let cause = FEATURE_DISCOVERY.at("openshift-nfd", "nfd-instance");
        let finding =
            Finding::new(NFD_MISSING, Severity::Warning, cause, "Node Feature Discovery does not run")
                .affecting(references(nodes))
                .because(
                    "The GPU operator finds a GPU by NFD's labels alone, so it will not touch these nodes.",
                )
                .because("Install the operator nfd, and create a NodeFeatureDiscovery.");
        return vec![finding];
    }
    let finding = |node: &&Node| {
        let (meta, summary) =
            (&node.metadata, format!("NFD has not labelled the GPU of {}", node.metadata.name));
        Finding::new(NODE_UNLABELLED, Severity::Warning, meta.reference(&NODE), summary)
            .since(meta.created)
            .because(Line::field("Missing", PCI_LABELS[0]))
            .because(match meta.labels.keys().any(|label| label.starts_with(FEATURE_PREFIX)) {
                true => "NFD has seen the node. Its worker must list PCI classes 0300 and 0302, with vendor among its deviceLabelFields.",
                false => "The node has no label of NFD's at all. Look at its nfd-worker pod, and at the node's taints.",
            })
    };
    nodes.iter().map(finding).collect()
}

/// `waiting` are the labelled nodes that offer no GPU.
fn operator(cx: &Context, waiting: &[&Node]) -> Vec<Finding> {
    let policies = cx.read(&policies());
    let policy = policies.iter().min_by_key(|policy| policy.status.state == "ignored");
    let namespace = policy
        .map(|it| it.status.namespace.as_str())
        .filter(|it| !it.is_empty())
        .unwrap_or(OPERATOR_NAMESPACE);
    let versions = cx.read(&operator_versions(namespace));
    let versions: Vec<_> =
        versions.iter().filter(|it| it.metadata.name.starts_with(OPERATOR_PACKAGE)).collect();
    if let Some(version) =
        versions.last().filter(|_| versions.iter().all(|it| it.status.phase != "Succeeded"))
    {
        let severity = if version.status.phase == "Failed" { Severity::Error } else { Severity::Warning };
        let finding = Finding::new(
            OPERATOR_DOWN,
            severity,
            version.metadata.reference(&OPERATOR_VERSION),
            "The GPU operator is not ready",
        );
        return vec![
            finding
                .affecting(references(waiting))
                .because(Line::field(&version.status.phase, &version.status.message)),
        ];
    }
    let Some(policy) = policy else {
        let finding = match versions.is_empty() {
            _ if waiting.is_empty() || !policies.is_complete() => return Vec::new(),
            true => Finding::new(
                OPERATOR_DOWN,
                Severity::Warning,
                OPERATOR_VERSION.at(namespace, OPERATOR_PACKAGE),
                "The GPU operator is not installed",
            )
            .because(format!("Install {OPERATOR_PACKAGE}, and create a ClusterPolicy.")),
            false => Finding::new(
                POLICY_NOT_READY,
                Severity::Warning,
                CLUSTER_POLICY.named("gpu-cluster-policy"),
                "The GPU operator has no ClusterPolicy",
            )
            .because(
                "It does nothing without one. Its ClusterServiceVersion has a sample under alm-examples.",
            ),
        };
        return vec![finding.affecting(references(waiting))];
    };
    let pods = cx.read(&operator_pods(namespace));
    let failing: Vec<_> = pods.iter().filter_map(|pod| driver(cx, pod)).collect();
    let unready = |node: Option<&str>| {
        let own = pods.iter().filter(|pod| node.is_none_or(|node| pod.spec.node_name == node));
        let unready = own.filter_map(|pod| Some(format!("{}: {}", pod.metadata.name, pod.trouble()?)));
        Some(list(unready, 4)).filter(|it| !it.is_empty()).map(|it| Line::field("Pods", it))
    };
    if !failing.is_empty() {
        return failing;
    }
    if policy.status.state != "ready" {
        let mut finding = unready_policy(cx, policy, waiting)
            .needing([Clue::Object(policy.metadata.reference(&CLUSTER_POLICY))]);
        finding.evidence.extend(unready(None));
        return vec![finding];
    }
    let finding = |node: &&Node| {
        let name = &node.metadata.name;
        let mut finding = Finding::new(NO_CAPACITY, severity(cx, policy, &[node]), NODE.named(name), format!("{name} offers no {RESOURCE}"))
            .because("The ClusterPolicy is ready, but no device plugin has registered a GPU on this node. A taint can keep its pods away.");
        finding.evidence.extend(unready(Some(name)));
        finding
    };
    waiting.iter().map(finding).collect()
}

/// An error once a node has had its time and still offers nothing.
fn severity(cx: &Context, policy: &Policy, waiting: &[&Node]) -> Severity {
    let is_late = |node: &&Node| {
        node.metadata
            .created
            .max(policy.metadata.created)
            .is_none_or(|since| cx.is_older(since, DRIVER_SECONDS))
    };
    if waiting.iter().any(is_late) { Severity::Error } else { Severity::Warning }
}

fn unready_policy(cx: &Context, policy: &Policy, waiting: &[&Node]) -> Finding {
    let summary = format!("ClusterPolicy {} is not ready", policy.metadata.name);
    let mut finding = Finding::new(
        POLICY_NOT_READY,
        severity(cx, policy, waiting),
        policy.metadata.reference(&CLUSTER_POLICY),
        summary,
    )
    .affecting(references(waiting));
    finding.evidence.push(
        match policy.status.conditions.get("Error").filter(|it| it.status == Status::True) {
            Some(error) => error.explanation().into(),
            None => "Its pods are not all ready. Building the driver takes several minutes.".into(),
        },
    );
    finding
}

fn driver(cx: &Context, pod: &Pod) -> Option<Finding> {
    let (meta, trouble, node) = (&pod.metadata, pod.trouble()?, &pod.spec.node_name);
    if meta.deleted.is_some()
        || !["nvidia-driver-", "nvidia-gpu-driver-"].iter().any(|it| meta.name.starts_with(it))
    {
        return None;
    }
    let is_late = || meta.created.is_some_and(|since| cx.is_older(since, DRIVER_SECONDS));
    let why = (trouble.is_failure() || is_late()).then(|| trouble.to_string())?;
    let logs = meta
        .label("app")
        .map(|app| LogQuery { namespace: meta.namespace.clone(), labels: format!("app={app}") });
    let finding = Finding::new(
        DRIVER_FAILS,
        Severity::Error,
        meta.reference(&POD),
        format!("The NVIDIA driver fails on {node}"),
    );
    Some(
        finding
            .affecting([NODE.named(node)])
            .since(meta.created)
            .because(why)
            .because("Its log shows the build, and the loading of the module.")
            .with_logs(logs),
    )
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::domain::testing::World;
    use crate::model::objects::stackit::samples::{Sample, server};

    fn object(api: &str, kind: &str, name: &str, status: Value) -> Value {
        let namespace = if matches!(kind, "Node" | "ClusterPolicy") { "" } else { OPERATOR_NAMESPACE };
        json!({"apiVersion": api, "kind": kind, "metadata": {"name": name, "namespace": namespace}, "status": status})
    }

    #[track_caller]
    fn assert_found(world: &World, expected: &[&str]) {
        let found = world.settle(faults).0;
        assert_eq!(found.iter().map(|it| it.finding.id.rule()).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn each_repair_uncovers_the_next_link() {
        let status = json!({"conditions": [{"type": "Ready", "status": "True"}], "addresses": [{"type": "InternalIP", "address": "10.0.0.9"}]});
        let mut world = World::new([object("v1", "Node", "big-0", status)]);
        assert_found(&world, &[]);
        let mut machine = server("cluster-a-big-0", "10.0.0.9");
        machine["machineType"] = json!("n2.14d.g1");
        world.fixed = Sample::guide().with_server(machine).snapshot();
        assert_found(&world, &["gpu.nfd-missing"]);
        world.objects.push(object("apps/v1", "DaemonSet", "nfd-worker", json!({})));
        assert_found(&world, &["gpu.node-unlabelled"]);
        world.objects[0]["metadata"]["labels"] = json!({PCI_LABELS[1]: "true"});
        assert_found(&world, &["gpu.operator"]);
        let version = json!({"phase": "Failed"});
        world.objects.push(object(
            "operators.coreos.com/v1alpha1",
            "ClusterServiceVersion",
            "gpu-operator-certified.v25",
            version,
        ));
        assert_found(&world, &["gpu.operator"]);
        world.objects[2]["status"]["phase"] = json!("Succeeded");
        assert_found(&world, &["gpu.policy"]);
        world.objects.push(object("nvidia.com/v1", "ClusterPolicy", "policy", json!({"state": "notReady"})));
        assert_found(&world, &["gpu.policy"]);
        let crashing = json!({"containerStatuses": [{"name": "driver", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}]});
        world.objects.push(object("v1", "Pod", "nvidia-driver-daemonset-9.6-x", crashing));
        assert_found(&world, &["gpu.driver"]);
        world.objects.pop();
        world.objects[3]["status"]["state"] = json!("ready");
        world.objects[0]["status"]["allocatable"] = json!({RESOURCE: "0"});
        assert_found(&world, &["gpu.no-capacity"]);
        world.objects[0]["status"]["allocatable"] = json!({"nvidia.com/mig-1g.10gb": "7"});
        assert_found(&world, &[]);
    }
}
