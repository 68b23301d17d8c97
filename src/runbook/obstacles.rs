//! Names the pod, image or volume claim that keeps a namespace's workloads from starting.

use serde_json::Value;

use super::scene::Scene;
use crate::model::json::{items, text};
use crate::model::manifest::reference;
use crate::model::object::Conditions;
use crate::model::objects::crossplane::VOLUME_CLAIM;
use crate::model::objects::workload::{DEPLOYMENT, POD};
use crate::model::text::{Line, Tone};

pub fn conditions(object: &Value) -> Conditions {
    serde_json::from_value(object["status"]["conditions"].clone()).unwrap_or_default()
}

pub fn in_namespace(scene: &Scene, namespace: &str) -> Vec<Line> {
    let rules =
        [(POD, pod as fn(&Value) -> Option<String>), (VOLUME_CLAIM, volume_claim), (DEPLOYMENT, deployment)];
    let mut lines = Vec::new();
    for (kind, rule) in rules {
        match scene.list(&kind, namespace, "") {
            Ok(objects) => lines.extend(objects.iter().filter_map(|object| {
                Some(Line::check(Tone::Bad, format!("{}: {}", reference(object), rule(object)?)))
            })),
            Err(error) => {
                lines.push(Line::check(Tone::Warn, format!("cannot list {kind}s in {namespace}: {error}")))
            }
        }
    }
    lines
}

/// Why a pod is neither ready nor finished.
pub fn pod(pod: &Value) -> Option<String> {
    let (status, conditions) = (&pod["status"], conditions(pod));
    if status["phase"] == "Succeeded" || conditions.is_true("Ready") {
        return None;
    }
    let containers = items(&status["initContainerStatuses"]).chain(items(&status["containerStatuses"]));
    let mut waiting = containers.map(|container| (&container["state"]["waiting"], text(&container["image"])));
    if let Some((why, image)) = waiting.find(|(why, _)| why.is_object()) {
        let message = why["message"].as_str().map(|message| format!(": {message}")).unwrap_or_default();
        return Some(format!("{} with image {image}{message}", text(&why["reason"])));
    }
    Some(match conditions.get("PodScheduled").filter(|_| !conditions.is_true("PodScheduled")) {
        Some(unscheduled) => unscheduled.explanation(),
        None => format!("{} and not ready", status["phase"].as_str().unwrap_or("Pending")),
    })
}

fn volume_claim(claim: &Value) -> Option<String> {
    let class = claim["spec"]["storageClassName"].as_str();
    let class =
        class.map_or("it has no storage class".to_owned(), |class| format!("its storage class is {class}"));
    (claim["status"]["phase"] != "Bound").then(|| format!("not bound; {class}"))
}

/// A pod that an SCC or a quota refuses never exists, so only its Deployment can tell.
fn deployment(deployment: &Value) -> Option<String> {
    let conditions = conditions(deployment);
    if conditions.is_true("ReplicaFailure") {
        return conditions.get("ReplicaFailure").map(|failure| failure.explanation());
    }
    let wanted = deployment["spec"]["replicas"].as_u64().unwrap_or(1);
    let available = deployment["status"]["availableReplicas"].as_u64().unwrap_or(0);
    (available < wanted).then(|| format!("{available} of {wanted} replicas are available"))
}
