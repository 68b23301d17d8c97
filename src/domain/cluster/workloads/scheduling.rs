//! Pods that no node takes. The scheduler's message counts nodes and names none, so they are judged here again.

use std::collections::BTreeSet;

use super::{DEADLINE, Diagnosis, Subject, startup};
use crate::domain::cluster::{failing, is_platform, storage};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::labels::written;
use crate::model::objects::k8s::node::{Node, Taint};
use crate::model::objects::k8s::pod::Pod;
use crate::model::objects::k8s::{NODE, VOLUME_CLAIM};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, count, list};

rules! {
    Workload;
    /// No node takes a pod. That is an error at once if no node ever could, and otherwise after five minutes.
    UNSCHEDULABLE = "workload.unschedulable";
}

rules! {
    Cluster;
    /// A taint keeps the platform's own pods off every node that they could use.
    NODE_TAINT = "cluster.node-taint";
}

/// The scheduler's phrases, with what each means and what helps.
const REASONS: [(&str, &str, &str); 6] = [
    (
        "free ports",
        "no node has its host ports free",
        "Each node takes one such pod. Add a node, or lower the replicas.",
    ),
    (
        "anti-affinity",
        "its anti-affinity leaves no node",
        "Add a node, lower the replicas, or make the rule a preference.",
    ),
    ("pod affinity", "no node has the pods that it must be beside", "Check the labels in its pod affinity."),
    (
        "topology spread",
        "its spread constraints leave no node",
        "Add a node where one is lacking, or allow ScheduleAnyway.",
    ),
    ("Too many pods", "the nodes are full of pods", "Add a node, or raise the kubelet's maxPods."),
    ("max volume count", "the nodes can attach no more volumes", "Add a node."),
];

pub(super) fn diagnose(subject: &Subject, pod: &Pod, message: &str) -> Diagnosis {
    let (objects, spec) = (subject.objects, &pod.spec);
    let message = message.split("preemption:").next().unwrap_or(message).trim();
    let finding = |is_certain: bool, why: &str| {
        let is_late = is_certain || subject.has_lasted(pod, DEADLINE / 2);
        let severity = if is_late { Severity::Error } else { Severity::Info };
        subject
            .finding(UNSCHEDULABLE, severity, format!("gets no node: {why}"))
            .because(Line::toned(Tone::Bad, message))
    };
    let claims = || pod.claims().map(|claim| Clue::Object(VOLUME_CLAIM.at(subject.namespace(), claim)));
    if let Some(claim) = startup::missing(subject.namespace(), message) {
        return Diagnosis::from(finding(false, "its volume claim is missing")).blaming(claim);
    }
    if message.contains("PersistentVolumeClaims")
        || message.contains("persistent volumes to bind")
        || message.contains("persistentvolumeclaim")
    {
        return finding(false, "its volume claim is not bound").needing(claims()).into();
    }

    let allowed: Vec<&Node> =
        objects.nodes.iter().filter(|node| spec.allows(&node.metadata.labels)).collect();
    let barrier = |node: &'_ Node| {
        node.spec.taints.iter().find(|taint| taint.is_lasting() && !spec.tolerates(taint)).cloned()
    };
    let mut usable: Vec<&Node> = allowed.iter().copied().filter(|node| barrier(node).is_none()).collect();
    // The scheduler tests taints first. If it has got further, it knows of a toleration that is not seen here.
    if usable.is_empty()
        && (message.contains("Insufficient") || REASONS.iter().any(|(sign, ..)| message.contains(sign)))
    {
        usable.clone_from(&allowed);
    }
    let is_known = objects.nodes.iter().next().is_some();
    // An autoscaler may be adding a node of a kind that the cluster does not have yet.
    let is_certain = is_known && !objects.nodes.iter().any(Node::is_autoscaled);
    if is_known && usable.is_empty() {
        let barred: Vec<_> = allowed.iter().filter_map(|node| Some((*node, barrier(node)?))).collect();
        let custom: Vec<_> = barred
            .into_iter()
            .filter(|(_, taint)| {
                !taint.key.starts_with("node-role.kubernetes.io/") || taint.key.ends_with("infra")
            })
            .collect();
        return match custom.first() {
            Some((node, taint)) => tainted(
                subject,
                finding(is_certain, &format!("it does not tolerate the taint {taint}")),
                node,
                taint,
                &custom,
            ),
            None if !allowed.is_empty() || objects.nodes.iter().all(Node::is_control_plane) => {
                finding(false, "there is no worker node")
                    .because("Add a worker, or find out why none has joined.")
                    .needing([Clue::MoreNodes])
                    .into()
            }
            None => {
                let mut finding = finding(is_certain, "no node has the labels that it asks for");
                finding.evidence.extend(
                    (!spec.node_selector.is_empty())
                        .then(|| Line::field("Selector", written(&spec.node_selector))),
                );
                finding.because("Label a node so, or correct its node selector and affinity.").into()
            }
        };
    }

    let short: BTreeSet<&str> = message
        .split("Insufficient ")
        .skip(1)
        .filter_map(|rest| Some(rest.split([',', ' ']).next()?.trim_end_matches('.')))
        .collect();
    let offered = |node: &Node, resource: &str| node.status.allocatable.get(resource);
    let fits = |node: &&Node| {
        short.iter().all(|it| offered(node, it).map_or(!it.contains('/'), |most| spec.request(it) <= most))
    };
    let big_enough: Vec<&Node> = usable.iter().copied().filter(fits).collect();
    let asked = list(short.iter().map(|it| format!("{} {it}", spec.request(it).of(it))), 3);
    if is_known && big_enough.is_empty() {
        let most = |it: &&str| {
            format!(
                "{} {it}",
                usable.iter().filter_map(|node| offered(node, it)).max().unwrap_or_default().of(it)
            )
        };
        return finding(is_certain, &format!("it asks for {asked}, more than any node has"))
            .because(format!(
                "The most that a node offers is {}. Lower the request, or add a larger node.",
                list(short.iter().map(most), 3)
            ))
            .into();
    }
    let mut candidates = big_enough;
    if message.contains("volume node affinity")
        || message.contains("PersistentVolume's node affinity")
        || message.contains("volume zone")
    {
        let own = finding(false, "its volume is out of reach");
        match storage::out_of_reach(objects, pod, &mut candidates) {
            Some(volume) => return Diagnosis::from(own).blaming(volume),
            None => {
                return with_closed_nodes(own, &candidates)
                    .because("A volume stays in its zone, so the pod needs a node there.")
                    .into();
            }
        }
    }
    let known = REASONS.iter().find(|(sign, ..)| message.contains(sign));
    let found = match known {
        _ if !short.is_empty() => finding(false, &format!("no node has room for {asked}"))
            .because("Lower the requests of its pods or of others, or add a node."),
        Some((_, why, advice)) => finding(false, why).because(*advice),
        None => finding(false, "every node that it could use is closed"),
    };
    with_closed_nodes(found, &candidates).into()
}

/// A node that would do, but that takes no pods now, is the cause.
fn with_closed_nodes(mut finding: Finding, candidates: &[&Node]) -> Finding {
    let closed: Vec<_> =
        candidates.iter().filter(|node| !node.takes_pods()).map(|node| &node.metadata.name).collect();
    finding.evidence.extend((!closed.is_empty()).then(|| Line::field("Closed", list(&closed, 5))));
    finding.needing(closed.into_iter().map(|name| Clue::Room(name.clone()))).needing([Clue::MoreNodes])
}

fn tainted(
    subject: &Subject,
    finding: Finding,
    node: &Node,
    taint: &Taint,
    all: &[(&Node, Taint)],
) -> Diagnosis {
    let nodes: Vec<_> =
        all.iter().filter(|(_, other)| other.key == taint.key).map(|(node, _)| &node.metadata.name).collect();
    let on = Line::field("Tainted", list(&nodes, 5));
    let is_uninitialized = taint.key.starts_with("node.cloudprovider.");
    if !is_platform(subject.namespace()) && !is_uninitialized {
        return finding.because(on).because("Add a toleration to its pods, or remove the taint.").into();
    }
    let state = format!("has the taint {taint}, which keeps pods off {}", count(nodes.len(), "node"));
    let advice = match is_uninitialized {
        true => "The cloud controller manager removes this taint. Check that it runs and can log in.",
        false => "Remove the taint, or give the platform's pods a toleration for it.",
    };
    let cause =
        failing(NODE_TAINT, Severity::Warning, &node.metadata.reference(&NODE), state).about(&taint.key);
    Diagnosis::from(finding).blaming(cause.because(on).because(advice))
}
