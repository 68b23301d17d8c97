//! Pods that never come to exist, because the API server refuses them.

use super::workloads::{Diagnosis, Subject, startup};
use super::{between, failing};
use crate::model::findings::finding::Severity;
use crate::model::objects::k8s::{DEPLOYMENT, JOB, LIMIT_RANGE, RESOURCE_QUOTA};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::feed::Feed;
use crate::model::world::object::Bare;

rules! {
    Workload;
    /// A ResourceQuota is used up, or demands requests or limits that pods do not set.
    QUOTA = "workload.quota";
    /// A LimitRange does not allow what pods ask for.
    LIMITS = "workload.limit-range";
    /// No security context constraint, or the namespace's pod security level, admits the pods.
    SECURITY = "workload.security";
    /// The API server refuses a workload's pods for another reason, such as a policy.
    REFUSED = "workload.refused";
}

pub(super) fn refusal(subject: &Subject) -> Option<Diagnosis> {
    let (objects, namespace, meta) = (subject.objects, subject.namespace(), subject.meta()?);
    let is_short = match subject.workload {
        Some(workload) => subject.object.kind != DEPLOYMENT && workload.status.replicas < workload.wanted(),
        None => objects.jobs.find(namespace, &meta.name).found().is_some_and(|job| {
            subject.object.kind == JOB
                && job.status.active == 0
                && job.failure().is_none()
                && !job.spec.suspend
                && !job.is_complete()
        }),
    };
    let event = || {
        objects
            .warning(&subject.object.kind, meta, |event| event.reason == "FailedCreate")
            .filter(|_| is_short)
    };
    let (message, since) = match subject.workload.and_then(|workload| workload.refusal()) {
        Some(condition) => (condition.message.as_str(), condition.since),
        None => (event()?.message.as_str(), None),
    };
    // A namespace that is being deleted takes no new pod, and needs none.
    if meta.deleted.is_some() || message.contains("being terminated") {
        return None;
    }
    let own = |rule, state: &str| subject.finding(rule, Severity::Error, state).since(since);
    let (quoted, refused) = (Line::toned(Tone::Bad, message), || {
        own(REFUSED, "is refused its pods").because(Line::toned(Tone::Bad, message))
    });
    let cause = if let Some(name) = between(message, "exceeded quota: ", ",") {
        failing(QUOTA, Severity::Error, &RESOURCE_QUOTA.at(namespace, name), "is used up")
            .because(quoted)
            .because(
                "Raise it, or lower what the namespace asks for. A rollout needs room for its new pods too.",
            )
    } else if let Some(name) = between(message, "failed quota: ", ":") {
        failing(
            QUOTA,
            Severity::Error,
            &RESOURCE_QUOTA.at(namespace, name),
            "demands requests and limits that pods do not set",
        )
        .because(quoted)
        .because("Set them in the pods, or add a LimitRange with defaults to the namespace.")
    } else if let Some(missing) = startup::missing(namespace, message) {
        missing
    } else if message.contains(" usage per ") || message.contains("limit to request ratio") {
        let ranges = objects.cx.hint(&Feed::<Bare>::watch("limitranges", LIMIT_RANGE).metadata_only());
        let advice = "Bring the pods' requests and limits into the range, or widen it.";
        match ranges.within(namespace).collect::<Vec<_>>().as_slice() {
            [only] => failing(
                LIMITS,
                Severity::Error,
                &only.metadata.reference(&LIMIT_RANGE),
                "does not allow what pods ask for",
            )
            .because(quoted)
            .because(advice),
            _ => {
                return Some(
                    own(LIMITS, "asks for what a LimitRange does not allow")
                        .because(quoted)
                        .because(advice)
                        .into(),
                );
            }
        }
    } else if message.contains("security context constraint") {
        // The constraints that the account may not use tell nothing.
        let objections = message.split("provider ").skip(1).filter(|it| !it.contains("not usable by"));
        let mut finding = own(SECURITY, "is refused by every security context constraint (SCC)");
        finding.evidence.extend(
            objections.take(6).map(|it| Line::toned(Tone::Bad, it.trim_end_matches([' ', ',', ']']))),
        );
        if finding.evidence.is_empty() {
            finding.evidence.push(quoted);
        }
        return Some(finding.because("Remove that from the pod template, or grant its service account a constraint that allows it.").into());
    } else if message.contains("violates PodSecurity") {
        let finding = own(SECURITY, "violates the pod security level of its namespace").because(quoted);
        return Some(finding.because("Change the pod template so, or the namespace's label pod-security.kubernetes.io/enforce.").into());
    } else if message.contains("denied") {
        return Some(
            refused()
                .because("The policy works as it is meant to. Change the pod template, or the policy.")
                .into(),
        );
    } else {
        return Some(refused().quoting(message).into());
    };
    Some(Diagnosis::from(refused()).blaming(cause))
}
