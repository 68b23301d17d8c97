//! Rolls Deployments out. There are no ReplicaSets: a Deployment owns its pods.

use std::{sync::Arc, time::Duration};

use serde_json::{Value, json};

use crate::demo::{
    World,
    json::{Fields, merge, owner_reference, suffix, timestamp},
};

const TEMPLATE_HASH: &str = "pod-template-hash";
/// On the pods of an install that has many to wait for in a row.
const QUICK: &str = "demo.upkeel.dev/quick";
const START_UP: Duration = Duration::from_millis(1200);

pub fn react(world: &World) {
    let pods = world.store.list("Pod");
    for deployment in world.store.list("Deployment.apps") {
        let own: Vec<_> = pods.iter().filter(|pod| pod.is_owned_by(&deployment)).collect();
        let wanted = &deployment["spec"]["replicas"];
        let is_complete = deployment["status"]["observedGeneration"] == deployment["metadata"]["generation"]
            && deployment["status"]["replicas"] == *wanted
            && deployment["status"]["availableReplicas"] == *wanted
            && *wanted == own.len()
            && own.iter().all(|pod| pod.is("Ready"));
        if !is_complete {
            roll_out(world, &deployment, &own);
        }
    }
}

fn roll_out(world: &World, deployment: &Value, pods: &[&Arc<Value>]) {
    let wanted = deployment["spec"]["replicas"].as_u64().unwrap_or(1) as usize;
    let hash = suffix(&deployment["spec"]["template"].to_string(), 9);
    let (mut new, old): (Vec<_>, Vec<_>) =
        pods.iter().map(|pod| Arc::clone(pod)).partition(|pod| pod.label(TEMPLATE_HASH) == hash);
    new.drain(wanted.min(new.len())..).for_each(|surplus| world.store.delete(&surplus));
    for _ in new.len()..wanted {
        new.extend(create_pod(world, deployment, &hash));
    }
    let ready = new.iter().filter(|pod| start(world, pod)).count();
    let is_done = ready == wanted;
    let (old, retired): (Vec<_>, Vec<_>) = old.into_iter().partition(|pod| !is_done && pod.is("Ready"));
    retired.iter().for_each(|pod| world.store.delete(pod));

    let available = ready + old.len();
    let (reason, message) = match available >= wanted {
        true => ("MinimumReplicasAvailable", "Deployment has minimum availability."),
        false => ("MinimumReplicasUnavailable", "Deployment does not have minimum availability."),
    };
    world.store.set_condition(deployment, "Available", available >= wanted, reason, message);
    let (reason, state) = match is_done {
        true => ("NewReplicaSetAvailable", "has successfully progressed"),
        false => ("ReplicaSetUpdated", "is progressing"),
    };
    let message = format!("ReplicaSet \"{}-{hash}\" {state}.", deployment.name());
    world.store.set_condition(deployment, "Progressing", true, reason, &message);
    let status = json!({
        "observedGeneration": deployment["metadata"]["generation"], "replicas": new.len() + old.len(),
        "updatedReplicas": new.len(), "readyReplicas": available, "availableReplicas": available,
        "unavailableReplicas": (!is_done).then_some(wanted - ready),
    });
    world.store.patch(deployment, &json!({"status": status}));
}

fn create_pod(world: &World, deployment: &Value, hash: &str) -> Option<Arc<Value>> {
    let nodes = world.store.list("Node");
    let workers: Vec<_> = (nodes.iter())
        .filter(|node| node.name().starts_with("worker") && node["spec"]["unschedulable"] != true)
        .collect();
    let node = workers.get(world.store.list("Pod").len() % workers.len().max(1)).map(|node| node.name());
    let mut pod = deployment["spec"]["template"].clone();
    let own = json!({
        "apiVersion": "v1", "kind": "Pod",
        "metadata": {"generateName": format!("{}-{hash}-", deployment.name()), "name": null,
            "namespace": deployment.namespace(), "labels": {TEMPLATE_HASH: hash},
            "ownerReferences": [owner_reference(deployment)]},
        "spec": {"nodeName": node},
    });
    merge(&mut pod, &own);
    world.store.apply(&pod).ok()
}

/// Starts the pod once it has had time and the Secrets that it mounts exist. Tells whether it is ready.
fn start(world: &World, pod: &Value) -> bool {
    if pod.is("Ready") {
        return true;
    }
    let can_mount = pod.items("/spec/volumes").iter().all(|volume| {
        let name = volume.text("/secret/secretName");
        name.is_empty()
            || volume["secret"]["optional"] == true
            || world.store.get("Secret", pod.namespace(), name).is_some()
    });
    let delay = if pod.label(QUICK).is_empty() { START_UP } else { START_UP / 4 };
    let ready = can_mount && world.after(format!("start {}", pod.uid()), delay);
    let state = match ready {
        true => json!({"running": {"startedAt": timestamp(world.store.now())}}),
        false => json!({"waiting": {"reason": "ContainerCreating"}}),
    };
    let containers = pod.items("/spec/containers").iter().map(|container| {
        json!({"name": container["name"], "image": container["image"], "imageID": "", "ready": ready,
            "started": ready, "restartCount": 0, "state": state})
    });
    let status = json!({"phase": if ready { "Running" } else { "Pending" },
        "startTime": pod["metadata"]["creationTimestamp"], "containerStatuses": containers.collect::<Vec<_>>()});
    world.store.patch(pod, &json!({"status": status}));
    world.store.set_condition(pod, "Ready", ready, if ready { "" } else { "ContainersNotReady" }, "");
    ready
}
