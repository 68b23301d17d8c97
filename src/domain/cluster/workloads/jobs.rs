//! Jobs that have given up.

use super::{Diagnosis, Subject};
use crate::domain::cluster::dependents;
use crate::model::findings::finding::Severity;
use crate::model::objects::k8s::POD;
use crate::model::objects::k8s::workload::Job;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};

rules! {
    Workload;
    /// A Job has given up. A CronJob's Job counts only until a later one ends, and any other is information after a day.
    JOB_FAILED = "workload.job-failed";
}

const DAY: i64 = 86_400;

pub(super) fn failure(subject: &Subject) -> Option<Diagnosis> {
    let (job, objects) = (subject.job?, subject.objects);
    let (failure, meta) = (job.failure()?, &job.metadata);
    let schedule = meta.owners.iter().find(|owner| owner.kind == "CronJob");
    let is_later = |other: &Job| {
        other.metadata.created > meta.created
            && other.metadata.owners.iter().any(|owner| Some(&owner.name) == schedule.map(|it| &it.name))
            && (other.is_complete() || other.failure().is_some())
    };
    if schedule.is_some() && objects.jobs.within(&meta.namespace).any(is_later) {
        return None;
    }
    let is_old = || failure.since.is_some_and(|since| objects.cx.is_older(since, DAY));
    let severity = if schedule.is_none() && is_old() { Severity::Info } else { Severity::Warning };
    let state = if failure.reason == "DeadlineExceeded" { "has run out of time" } else { "has failed" };
    let mut finding =
        subject.finding(JOB_FAILED, severity, state).since(failure.since).breaking(dependents(meta));
    if let Some(schedule) = schedule {
        // The fault lasts from one run to the next.
        finding = finding
            .about(format!("cronjob/{}/{}", meta.namespace, schedule.name))
            .affecting([schedule.reference(&meta.namespace)]);
    }
    let last = subject
        .pods
        .iter()
        .max_by_key(|pod| pod.metadata.created)
        .and_then(|pod| pod.trouble())
        .map(|it| it.to_string());
    finding.evidence.extend(last.iter().map(|last| Line::toned(Tone::Bad, last)));
    let finding = finding
        .because(failure.explanation())
        .because("The log of its last pod says why. It does not try again by itself.")
        .affecting(subject.pods.iter().map(|pod| pod.metadata.reference(&POD)))
        .with_logs(subject.logs());
    Some(finding.quoting(&last.unwrap_or_default()).into())
}
