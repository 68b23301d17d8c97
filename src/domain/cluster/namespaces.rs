//! Namespaces that do not go away.

use serde::Deserialize;

use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::NAMESPACE;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Conditions, Meta, Status, objects};

rules! {
    Cluster;
    /// A namespace has been terminating for ten minutes.
    STUCK = "cluster.namespace-stuck";
}

const GRACE: i64 = 600;

#[derive(Debug, Clone, Deserialize)]
pub struct Namespace {
    metadata: Meta,
    #[serde(default)]
    status: NamespaceStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct NamespaceStatus {
    /// Here True is what stands in the way.
    conditions: Conditions,
}

objects!(Namespace);

pub fn terminating() -> Feed<Namespace> {
    Feed::watch("terminating-namespaces", NAMESPACE).fields("status.phase=Terminating")
}

/// Each one that is being deleted. It is an error once that has taken long.
pub fn leaving(cx: &Context) -> Vec<Finding> {
    let finding = |Namespace { metadata, status }: &Namespace| {
        let since = metadata.deleted?;
        let (severity, state) = match cx.is_older(since, GRACE) {
            true => (Severity::Error, "is stuck deleting"),
            false => (Severity::Info, "is being deleted"),
        };
        let (cause, summary) =
            (metadata.reference(&NAMESPACE), format!("Namespace {} {state}", metadata.name));
        let mut finding = Finding::new(STUCK, severity, cause, summary).since(Some(since));
        let obstacles = status.conditions.0.iter().filter(|condition| condition.status == Status::True);
        finding.evidence.extend(obstacles.map(|obstacle| Line::toned(Tone::Bad, &obstacle.message)));
        let messages =
            status.conditions.0.iter().filter(|it| it.status == Status::True).map(|it| &*it.message);
        let finding = finding.in_state(state).quoting(&messages.collect::<Vec<_>>().join("\n"));
        Some(finding.because(if status.conditions.is_true("NamespaceDeletionDiscoveryFailure") {
            "An aggregated API does not answer. Repair or delete what `oc get apiservice` shows as unavailable."
        } else {
            "A finalizer goes only while its controller runs, so bring that back if it was removed first. \
             Removing a finalizer by hand leaves behind what it guards."
        }))
    };
    cx.read(&terminating()).iter().filter_map(finding).collect()
}
