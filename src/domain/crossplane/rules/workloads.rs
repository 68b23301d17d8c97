//! Pods that do not start: the usual reason why a chart or a package times out.

use super::{Case, MOMENT, between};
use crate::domain::crossplane::reader::Reader;
use crate::domain::crossplane::state::{Health, Role, stuck_container};
use crate::model::finding::{Finding, Severity};
use crate::model::object::ObjectRef;
use crate::model::objects::crossplane::{Resource, VOLUME_CLAIM, platform};
use crate::model::text::Line;

pub const IMAGE_PULL: &str = "crossplane.image-pull";
pub const UNSCHEDULABLE: &str = "crossplane.unschedulable";

pub fn stopped(case: &Case) -> Option<Finding> {
    case.resource()?.workload.as_ref().filter(|workload| workload.wanted == 0)?;
    case.forest.core().filter(|(core, _)| **core == case.node.object)?;
    let finding =
        case.finding("crossplane.stopped", Severity::Error, "Crossplane is scaled to zero".to_owned());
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
    let finding = case.finding("crossplane.scc", Severity::Error, summary);
    Some(finding.because(format!("{why} It is no pull problem.")).because(advice))
}

pub fn image_pull(case: &Case) -> Option<Finding> {
    let container =
        stuck_container(case.resource()?).filter(|container| container.reason.contains("Image"))?;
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
    Some(finding.because("Add capacity, or lower what the pod requests. A longer timeout will not help."))
}

pub fn volume_pending(case: &Case) -> Option<Finding> {
    (case.node.object.kind == VOLUME_CLAIM && case.node.state.health == Health::Waiting).then_some(())?;
    let is_used =
        case.node.parent.is_some_and(|parent| case.forest.nodes[parent].condition("PodScheduled").is_some());
    unbound(case.reader, case.culprit(), case.resource().filter(|_| !case.node.is_remote)?, is_used)
}

/// Why a pending volume claim is not bound, unless it is too early to say.
pub fn unbound(reader: &Reader, object: &ObjectRef, claim: &Resource, is_used: bool) -> Option<Finding> {
    const RULE: &str = "crossplane.volume-pending";
    let classes = reader.cx.hint(&platform::storage_classes());
    let name = claim.storage_class.as_deref();
    let class =
        classes.iter().find(|class| name.map_or(class.fields.is_default, |name| class.metadata.name == name));
    let has_node = claim.metadata.annotation("volume.kubernetes.io/selected-node").is_some();
    let is_late = || claim.metadata.created.is_none_or(|created| reader.cx.is_older(created, MOMENT));
    let why = match (class, name) {
        (None, None) if classes.is_complete() => {
            "It names no storage class, and there is no default.".to_owned()
        }
        (None, Some(name)) if classes.is_complete() && !name.is_empty() => {
            format!("Its storage class {name} does not exist.")
        }
        (Some(class), _) if class.fields.waits_for_pod && !has_node && !is_used => {
            let summary = format!("Volume claim {} is not used yet", claim.metadata.key());
            let finding = super::new_finding(RULE, Severity::Info, object.clone(), summary);
            return Some(finding.because("Its storage class binds a volume only when a pod needs it."));
        }
        _ if !is_late() => return None,
        (Some(class), _) => {
            format!(
                "{} has made no volume for it in class {}.",
                class.fields.provisioner, class.metadata.name
            )
        }
        (None, _) => "No volume has been bound to it.".to_owned(),
    };
    let summary = format!("Volume claim {} stays pending", claim.metadata.key());
    let finding = super::new_finding(RULE, Severity::Error, object.clone(), summary);
    let effect = "Its pod cannot start, and what depends on that is held back.";
    Some(finding.since(claim.metadata.created).because(why).because(effect))
}
