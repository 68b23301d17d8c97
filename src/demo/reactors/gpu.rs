//! Node Feature Discovery labels the nodes, and NVIDIA's operator then makes the labelled ones offer their GPU.

use serde_json::{Value, json};

use crate::demo::{
    World,
    json::{Fields, owner_reference},
    stackit::Collection,
};

const NVIDIA_DEVICE: &str = "feature.node.kubernetes.io/pci-10de.present";
const OPERATOR_NAMESPACE: &str = "nvidia-gpu-operator";

pub fn react(world: &World) {
    if let Some(instance) = world.store.list("NodeFeatureDiscovery.nfd.openshift.io").first() {
        discover(world, instance);
    }
    if let Some(policy) = world.store.list("ClusterPolicy.nvidia.com").first() {
        drive(world, policy);
        for pod in world.store.list("Pod") {
            if pod.text("/spec/containers/0/command/0") == "nvidia-smi" && world.log(pod.name()).is_empty() {
                let _ = world.play("gpu", "nvidia-smi", &json!({"pod": pod.name()}));
            }
        }
    }
}

/// Keeps a DaemonSet, and gives the nodes on which its pod is ready.
fn operand(world: &World, owner: &Value, mut variables: Value) -> Vec<String> {
    let (namespace, name) = (variables.text("/namespace").to_owned(), variables.text("/name").to_owned());
    if world.store.get("DaemonSet.apps", &namespace, &name).is_none() {
        variables["owner"] = owner_reference(owner);
        let _ = world.play("gpu", "operand", &variables);
    }
    let pods = world.store.list("Pod").into_iter().filter(|pod| pod.label("app") == name && pod.is("Ready"));
    pods.map(|pod| pod.text("/spec/nodeName").to_owned()).collect()
}

fn discover(world: &World, instance: &Value) {
    let worker = json!({"name": "nfd-worker", "namespace": instance.namespace(),
        "image": "registry.redhat.io/openshift4/ose-node-feature-discovery-rhel9:v4.21",
        "selector": {"node-role.kubernetes.io/worker": ""}});
    for node in operand(world, instance, worker).iter().filter_map(|name| world.store.get("Node", "", name)) {
        let has_gpu = world.cloud().all(Collection::Servers).iter().any(|server| {
            server.text("/nics/0/ipv4") == node.text("/status/addresses/0/address")
                && server.text("/machineType").contains(".g")
        });
        let labels = json!({"feature.node.kubernetes.io/system-os_release.ID": "rhel", NVIDIA_DEVICE: has_gpu.then_some("true")});
        world.store.patch(&node, &json!({"metadata": {"labels": labels}}));
    }
}

fn drive(world: &World, policy: &Value) {
    let driver = json!({"name": "nvidia-driver-daemonset", "namespace": OPERATOR_NAMESPACE,
        "image": "nvcr.io/nvidia/driver:580.105.08-rhel9.6", "selector": {NVIDIA_DEVICE: "true"}});
    let (driven, mut state) = (operand(world, policy, driver), "ready");
    for node in world.store.list("Node").iter().filter(|node| node.label(NVIDIA_DEVICE) == "true") {
        let is_driven = driven.iter().any(|name| name == node.name());
        let gpus = json!({"nvidia.com/gpu": is_driven.then_some("1")});
        let labels = json!({"nvidia.com/gpu.present": "true"});
        world.store.patch(
            node,
            &json!({"metadata": {"labels": labels}, "status": {"capacity": gpus, "allocatable": gpus}}),
        );
        state = if is_driven { state } else { "notReady" };
    }
    world.store.patch(policy, &json!({"status": {"state": state, "namespace": OPERATOR_NAMESPACE}}));
}
