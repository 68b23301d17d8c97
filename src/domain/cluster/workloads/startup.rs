//! What keeps a pod that has a node from starting: its settings, its volumes and its network.

use super::{Diagnosis, MOMENT, Subject};
use crate::domain::cluster::{between, failing, storage};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::event::Event;
use crate::model::objects::k8s::node::Node;
use crate::model::objects::k8s::pod::{ContainerStatus, Pod, Waiting};
use crate::model::objects::k8s::{CONFIG_MAP, NODE, POD, SECRET, SERVICE_ACCOUNT, VOLUME_CLAIM};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};

rules! {
    Workload;
    /// A Secret, a ConfigMap, a key of one, a service account or a volume claim that pods need does not exist.
    MISSING = "workload.missing";
    /// The kubelet or the runtime refuses to create a container.
    CANNOT_START = "workload.cannot-start";
    /// A volume cannot be attached or mounted.
    VOLUME = "workload.volume";
    /// A pod gets no network.
    SANDBOX = "workload.sandbox";
}

rules! {
    Cluster;
    /// A Ready Node reports that its network is unavailable, or pods of several workloads get no network on it.
    NODE_NETWORK = "cluster.node-network";
}

/// The object that a message of the kubelet, the scheduler or admission says to be missing.
pub(in crate::domain::cluster) fn missing(namespace: &str, message: &str) -> Option<Finding> {
    let kinds = [
        ("secret", SECRET),
        ("configmap", CONFIG_MAP),
        ("serviceaccount", SERVICE_ACCOUNT),
        ("persistentvolumeclaim", VOLUME_CLAIM),
    ];
    let absent = |(word, kind): (&str, crate::model::world::object::Kind)| {
        let name =
            between(message, &format!("{word} \""), "\" not found").filter(|name| !name.contains('"'))?;
        Some((kind.at(namespace, name), "does not exist".to_owned()))
    };
    let keyless = || {
        let (key, holder) = message.split_once("couldn't find key ")?.1.split_once(" in ")?;
        let (kind, name) = holder.split_once(' ')?;
        let name = name.split_whitespace().next()?.rsplit('/').next()?;
        Some((
            if kind == "Secret" { SECRET } else { CONFIG_MAP }.at(namespace, name),
            format!("has no key {key}"),
        ))
    };
    let (object, state) = kinds.into_iter().find_map(absent).or_else(keyless)?;
    let finding =
        failing(MISSING, Severity::Warning, &object, state).because(Line::toned(Tone::Bad, message));
    let advice = "Create it, or correct the name in the pod template. A pod sees only its own namespace.";
    // A Certificate that is not issued, for one, is why its Secret is missing.
    Some(finding.because(advice).needing([Clue::Object(object)]))
}

fn with_missing(subject: &Subject, finding: Finding, message: &str) -> Diagnosis {
    match missing(subject.namespace(), message) {
        Some(cause) => Diagnosis::from(finding).blaming(cause),
        None => finding.quoting(message).into(),
    }
}

pub(super) fn refused(
    subject: &Subject,
    pod: &Pod,
    container: &ContainerStatus,
    waiting: &Waiting,
) -> Diagnosis {
    let severity = if subject.has_lasted(pod, MOMENT) { Severity::Error } else { Severity::Warning };
    let mut finding =
        subject.finding(CANNOT_START, severity, format!("cannot start container {}", container.name));
    finding.evidence.push(Line::toned(Tone::Bad, format!("{}: {}", waiting.reason, waiting.message)));
    finding.evidence.push(Line::from(match &waiting.message {
        message if message.contains("runAsNonRoot") => {
            "Give it a numeric user other than 0, in the image or in runAsUser."
        }
        message if message.contains("executable file") => {
            "Check the image's entry point, and the pod's command."
        }
        _ => "Correct the pod template.",
    }));
    with_missing(subject, finding, &waiting.message)
}

/// The event that says why a pod is still being created.
pub(super) fn obstacle<'a>(subject: &Subject<'a>, pod: &Pod) -> Option<&'a Event> {
    let latest = |wanted: &dyn Fn(&Event) -> bool| subject.objects.warning(&POD, &pod.metadata, wanted);
    // After a failure to attach or mount, the kubelet also says that it has timed out, which tells less.
    let reasons =
        ["FailedAttachVolume", "FailedMount", "FailedMapVolume", "FailedCreatePodSandBox", "NetworkNotReady"];
    latest(&|event| {
        reasons.contains(&&*event.reason) && !event.message.starts_with("Unable to attach or mount")
    })
    .or_else(|| latest(&|event| reasons.contains(&&*event.reason)))
}

pub(super) fn diagnose(subject: &Subject, pod: &Pod, event: &Event) -> Diagnosis {
    let (objects, message, node) = (subject.objects, &event.message, &pod.spec.node_name);
    // A volume that moves between nodes is refused for some minutes.
    let limit = if event.reason == "FailedAttachVolume" { 3 * MOMENT } else { MOMENT };
    let severity = if subject.has_lasted(pod, limit) { Severity::Error } else { Severity::Info };
    let quoted = |finding: Finding| finding.because(Line::toned(Tone::Bad, message));
    if !event.reason.contains("Volume") && event.reason != "FailedMount" {
        let finding = quoted(subject.finding(SANDBOX, severity, format!("gets no network on {node}")));
        let finding = finding.because(
            "Look at the network plugin's pod on that node, and at the networks that the pod asks for.",
        );
        let has_same = |other: &Pod| {
            other.spec.node_name == *node
                && objects.warning(&POD, &other.metadata, |it| it.reason == event.reason).is_some()
        };
        let is_shared = objects
            .unwell()
            .into_iter()
            .any(|it| *it != subject.object && objects.unwell_pods(it).into_iter().any(has_same));
        let plugin = Clue::NodeNetwork(node.clone());
        if !is_shared || message.to_lowercase().contains("network-attachment-definition") {
            return finding.needing([plugin]).into();
        }
        let cause = quoted(failing(NODE_NETWORK, severity, &NODE.named(node), "gives its pods no network"));
        let cause =
            cause.because("Read the log of the network plugin's pod on this node, and restart that pod.");
        return Diagnosis::from(finding).blaming(cause.needing([plugin]));
    }
    let verb = if event.reason == "FailedAttachVolume" { "attach" } else { "mount" };
    let mut finding = quoted(subject.finding(VOLUME, severity, format!("cannot {verb} a volume")));
    if message.contains("Multi-Attach") {
        let shares = |other: &&Pod| {
            other.spec.node_name != *node && other.claims().any(|claim| pod.claims().any(|own| own == claim))
        };
        let holders: Vec<_> =
            objects.pods.within(subject.namespace()).filter(shares).filter(|it| !it.is_finished()).collect();
        finding.evidence.extend(
            holders
                .iter()
                .map(|it| Line::field("Held by", format!("{} on {}", it.metadata.name, it.spec.node_name))),
        );
        // A pod that was deleted by force leaves its volume attached to its node.
        let is_holder = |it: &&Node| match holders.as_slice() {
            [] => !it.status.volumes_attached.is_empty(),
            holders => holders.iter().any(|pod| pod.spec.node_name == it.metadata.name),
        };
        let lost = objects.nodes.iter().filter(|it| !it.is_ready()).filter(is_holder);
        finding = finding.needing(lost.map(|node| Clue::Object(node.metadata.reference(&NODE)))).because(
            "A ReadWriteOnce volume serves one node at a time. Use one replica, with the strategy Recreate.",
        );
    } else if let Some(driver) = between(message, "driver name ", " not found") {
        return Diagnosis::from(finding).blaming(
            storage::missing_plugin(objects, driver, node).because(Line::toned(Tone::Bad, message)),
        );
    } else if message.contains("timed out waiting for external-attacher") {
        finding = finding
            .needing(between(message, "attacher of ", " ").into_iter().flat_map(storage::driver_words));
    }
    with_missing(subject, finding, message)
}
