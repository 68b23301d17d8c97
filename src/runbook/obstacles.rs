//! Names the pod, image or volume claim that keeps a namespace's workloads from starting.

use serde::Deserialize;
use serde_json::Value;

use super::system::System;
use crate::model::findings::finding::Finding;
use crate::model::objects::k8s::pod::{Pod, Trouble, Waiting};
use crate::model::objects::k8s::workload::Workload;
use crate::model::objects::k8s::{DEPLOYMENT, POD, VOLUME_CLAIM};
use crate::model::plans::manifest::reference;
use crate::model::text::{Line, Tone};
use crate::model::world::object::Condition;

/// A finding's summary, and its evidence beneath.
pub fn explained(finding: Finding) -> impl Iterator<Item = Line> {
    let evidence = finding.evidence.into_iter().map(|line| Line::from("  ").join(line));
    [Line::check(finding.severity.tone(), finding.summary)].into_iter().chain(evidence)
}

pub fn in_namespace(system: &System, namespace: &str) -> Vec<Line> {
    let rules =
        [(POD, pod as fn(&Value) -> Option<String>), (VOLUME_CLAIM, volume_claim), (DEPLOYMENT, deployment)];
    let mut lines = Vec::new();
    for (kind, rule) in rules {
        match system.list(&kind, namespace, "") {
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
    let Ok(pod) = Pod::deserialize(pod) else { return Some("it cannot be read as a pod".to_owned()) };
    Some(match pod.trouble()? {
        Trouble::Image(container, Waiting { reason, message }) => {
            format!(
                "{reason} with image {}{}{message}",
                container.image,
                if message.is_empty() { "" } else { ": " }
            )
        }
        trouble => trouble.to_string(),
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
    let workload = Workload::deserialize(deployment).ok()?;
    let (wanted, available) = (workload.wanted(), workload.status.available_replicas);
    let short = (available < wanted).then(|| format!("{available} of {wanted} replicas are available"));
    workload.refusal().map(Condition::explanation).or(short)
}
