//! Pods that do not start: the usual reason why a chart or a package times out.

use super::{Case, MOMENT, between};
use crate::domain::crossplane::reader::Reader;
use crate::domain::crossplane::state::{Health, Role};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::Resource;
use crate::model::objects::k8s::VOLUME_CLAIM;
use crate::model::objects::k8s::pod::Trouble;
use crate::model::objects::k8s::storage::{self, Unbound};
use crate::model::rule::rules;
use crate::model::text::Line;
use crate::model::world::object::ObjectRef;

rules! {
    Crossplane;
    /// A pod of a chart or a package cannot pull its image.
    IMAGE_PULL = "crossplane.image-pull";
    /// No node takes a pod of a chart or a package.
    UNSCHEDULABLE = "crossplane.unschedulable";
    /// Crossplane is scaled to zero, so every status is stale.
    STOPPED = "crossplane.stopped";
    /// OpenShift rejects the fixed UID of a pod.
    SCC = "crossplane.scc";
    /// A volume claim of a chart or a package is not bound.
    VOLUME_PENDING = "crossplane.volume-pending";
}

pub fn stopped(case: &Case) -> Option<Finding> {
    case.resource()?.workload.as_ref().filter(|workload| workload.wanted() == 0)?;
    case.forest.core().filter(|(core, _)| **core == case.node.object)?;
    let finding = case.finding(STOPPED, Severity::Error, "Crossplane is scaled to zero".to_owned());
    Some(finding.because("No claim, composite or package is reconciled, and their statuses are stale."))
}

pub fn rejected_by_scc(case: &Case) -> Option<Finding> {
    let text = &case.node.state.text;
    text.contains("unable to validate against any security context constraint").then_some(())?;
    let summary = format!("OpenShift rejects the pods of {}", case.node.title());
    let uid = between(text, "runAsUser: Invalid value: ", ":");
    let why = uid.map_or("No security context constraint allows the pod.".to_owned(), |uid| {
        format!("Its fixed UID {uid} is outside the namespace's range.")
    });
    let is_package = case.forest.ancestry(case.at).any(|at| case.forest.nodes[at].role == Role::Package);
    let advice = if is_package {
        "Override the pod's and the container's securityContext in a DeploymentRuntimeConfig."
    } else if case.forest.system.contains(&case.at) {
        "Set the chart values securityContextCrossplane.runAsUser and securityContextRBACManager.runAsUser, \
         and their runAsGroup, to null or into that range."
    } else {
        "Remove the fixed UID from the pod template, or grant its service account a constraint that allows it."
    };
    let finding = case.finding(SCC, Severity::Error, summary);
    Some(finding.because(format!("{why} It is no pull problem.")).because(advice))
}

pub fn image_pull(case: &Case) -> Option<Finding> {
    let Trouble::Image(container, _) = case.resource()?.pod.as_ref()?.trouble()? else { return None };
    let summary = format!("{} cannot pull its image", case.node.title());
    Some(
        case.finding(IMAGE_PULL, Severity::Error, summary)
            .because(Line::field("Image", format!("{} (container {})", container.image, container.name)))
            .because(
                "Check the image's name and tag, the pull secret, and that the nodes reach the registry.",
            ),
    )
}

pub fn unschedulable(case: &Case) -> Option<Finding> {
    case.resource()?.unmet("PodScheduled").filter(|condition| condition.reason == "Unschedulable")?;
    // An autoscaler may be adding a node.
    let severity = if case.has_lasted(MOMENT) { Severity::Error } else { Severity::Warning };
    let finding = case.finding(UNSCHEDULABLE, severity, format!("No node can take {}", case.node.title()));
    Some(
        finding
            .because("Add capacity, or lower what the pod requests. A longer timeout will not help.")
            .shallow(),
    )
}

pub fn volume_pending(case: &Case) -> Option<Finding> {
    (case.node.object.kind == VOLUME_CLAIM && case.node.state.health == Health::Waiting).then_some(())?;
    let is_used =
        case.node.parent.is_some_and(|parent| case.forest.nodes[parent].condition("PodScheduled").is_some());
    unbound(case.reader, case.culprit(), case.resource().filter(|_| !case.node.is_remote)?, is_used)
}

/// Why a pending volume claim is not bound, unless it is too early to say.
pub fn unbound(reader: &Reader, object: &ObjectRef, claim: &Resource, is_used: bool) -> Option<Finding> {
    let classes = reader.cx.hint(&storage::storage_classes());
    let why = Unbound::of(&claim.metadata, claim.storage_class.as_deref(), &classes);
    let is_late = || claim.metadata.created.is_none_or(|created| reader.cx.is_older(created, MOMENT));
    if matches!(why, Unbound::NotNeeded(_)) && !is_used {
        let summary = format!("Volume claim {} is not used yet", claim.metadata.key());
        let finding = super::new_finding(VOLUME_PENDING, Severity::Info, object.clone(), summary);
        return Some(finding.because("Its storage class binds a volume only when a pod needs it."));
    }
    (why.is_certain() || is_late()).then_some(())?;
    let summary = format!("Volume claim {} stays pending", claim.metadata.key());
    let finding = super::new_finding(VOLUME_PENDING, Severity::Error, object.clone(), summary);
    let effect = "Its pod cannot start, and what depends on that is held back.";
    Some(finding.since(claim.metadata.created).because(why.to_string()).because(effect))
}
