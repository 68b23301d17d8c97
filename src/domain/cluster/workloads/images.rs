//! Images that cannot be pulled.

use std::collections::BTreeMap;

use super::{MOMENT, Subject};
use crate::domain::cluster::{failing, is_platform};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::registry;
use crate::model::objects::k8s::pod::{ContainerStatus, Pod, Waiting};
use crate::model::objects::k8s::{POD, SECRET};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};

rules! {
    Workload;
    /// An image does not exist, the registry refuses the login, or the node cannot reach the registry.
    IMAGE = "workload.image";
    /// A registry refuses the pulls of several of OpenShift's own workloads, so the cluster's pull secret is at fault.
    PULL_SECRET = "workload.pull-secret";
}

const INTERNAL_REGISTRY: &str = "image-registry.openshift-image-registry.svc";

pub(super) fn pull(subject: &Subject, pod: &Pod, container: &ContainerStatus, waiting: &Waiting) -> Finding {
    // An older kubelet's back-off message leaves the error out.
    let event = subject
        .objects
        .warning(&POD, &pod.metadata, |event| event.message.starts_with("Failed to pull image"));
    let message = event.map_or(&waiting.message, |event| &event.message);
    let (lower, host) = (message.to_lowercase(), registry(&container.image).unwrap_or("docker.io"));
    let says = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
    let is_refused =
        says(&["unauthorized", "authentication required", "denied", "forbidden", "invalid username"]);
    let (is_certain, why, advice) = match () {
        () if waiting.reason == "InvalidImageName" => {
            (true, "its name is not valid".to_owned(), "Correct the image's name.")
        }
        () if says(&["toomanyrequests", "rate limit"]) => (
            true,
            format!("{host} limits the rate"),
            "Log in to the registry with a pull secret, or use a mirror.",
        ),
        () if is_refused => (
            true,
            format!("{host} refuses the login"),
            "Check the pull secret of the pod and of its service account. Some registries also refuse what does not exist.",
        ),
        () if says(&[
            "manifest unknown",
            "not found",
            "name unknown",
            "no image found",
            "no match for platform",
        ]) =>
        {
            (true, "it does not exist".to_owned(), "Check the image's name and tag.")
        }
        () if says(&["x509", "certificate"]) => {
            (true, format!("{host} is not trusted"), "Add the registry's CA to what the nodes trust.")
        }
        () if says(&["no space left"]) => {
            (true, "the node's disk is full".to_owned(), "Free space on the node.")
        }
        () if says(&["timeout", "no such host", "refused", "unreachable", "no route"]) => {
            (false, format!("{host} cannot be reached"), "Check the nodes' DNS, proxy and firewall.")
        }
        () => (
            false,
            String::new(),
            "Check the image's name and tag, the pull secret, and that the nodes reach the registry.",
        ),
    };
    let severity =
        if is_certain || subject.has_lasted(pod, MOMENT) { Severity::Error } else { Severity::Info };
    let state = if why.is_empty() {
        "cannot pull its image".to_owned()
    } else {
        format!("cannot pull its image: {why}")
    };
    let mut finding = subject
        .finding(IMAGE, severity, state)
        .because(Line::field("Image", &container.image))
        .because(Line::toned(Tone::Bad, message))
        .because(advice)
        .needing(says(&["no space left"]).then(|| Clue::Room(pod.spec.node_name.clone())));
    // Every such message names the registry, and only a failure to reach it is the registry's own.
    if !is_certain || host.starts_with(INTERNAL_REGISTRY) && says(&["500", "503"]) {
        finding = finding.quoting(message);
    }
    finding.needing((is_refused && is_platform(subject.namespace())).then(|| Clue::Word(login(host))))
}

fn login(host: &str) -> String {
    format!("login at {host}")
}

/// OpenShift's own pods have no pull secret but the cluster's.
pub(super) fn share_refused_logins(findings: &mut Vec<Finding>) {
    let mut by_host: BTreeMap<&str, Vec<&Finding>> = BTreeMap::new();
    for finding in
        findings.iter().filter(|it| it.rule == IMAGE && it.cause.key().namespace.starts_with("openshift-"))
    {
        let host = finding.needed().find_map(|clue| match clue {
            Clue::Word(word) => word.strip_prefix("login at "),
            _ => None,
        });
        host.into_iter().for_each(|host| by_host.entry(host).or_default().push(finding));
    }
    let blame = |(host, refused): (&str, Vec<&Finding>)| {
        let first = refused.first().filter(|_| refused.len() > 1 && !host.starts_with(INTERNAL_REGISTRY))?;
        let (secret, state) =
            (SECRET.at("openshift-config", "pull-secret"), format!("has no login that {host} accepts"));
        let mut finding =
            failing(PULL_SECRET, Severity::Error, &secret, state).about(host).since(first.since);
        finding.evidence.extend(first.evidence.iter().take(2).cloned());
        Some(finding.breaking([Clue::Word(login(host))]).because(
            "Put a valid login for it into the cluster's pull secret, or turn off what is pulled from there.",
        ))
    };
    let blamed: Vec<_> = by_host.into_iter().filter_map(blame).collect();
    findings.extend(blamed);
}
