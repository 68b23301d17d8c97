//! CronJobs that no longer start their Jobs.

use super::{Fault, dependents, failing};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::Severity;
use crate::model::input::schedule;
use crate::model::objects::k8s::event::{events, telling_event};
use crate::model::objects::k8s::workload::{CronJob, cron_jobs};
use crate::model::objects::k8s::{CRON_JOB, JOB};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, utc};
use crate::model::world::context::Context;

rules! {
    Workload;
    /// A CronJob that is not suspended has missed two runs in a row, and the second by an hour.
    MISSED = "workload.schedule-missed";
}

/// A Job that forbids a second one may well outlast a run or two.
const GRACE: i64 = 3600;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let fault = |CronJob { metadata, spec, status }: &CronJob| {
        let next =
            |after| schedule::next(&spec.schedule, spec.time_zone.as_deref().unwrap_or_default(), after);
        let missed = next(status.last_schedule_time.or(metadata.created).filter(|_| !spec.suspend)?)?;
        cx.is_older(next(missed)?, GRACE).then_some(())?;
        let running = status.active.first().map(|job| JOB.at(&metadata.namespace, &job.name));
        let why = match (&running, spec.starting_deadline_seconds) {
            (Some(job), _) => format!(
                "{job} still runs, and its concurrencyPolicy forbids a second. Give its Jobs an activeDeadlineSeconds."
            ),
            (None, Some(..10)) => {
                "With a startingDeadlineSeconds under 10, the controller can miss every run.".to_owned()
            }
            (None, _) => {
                "Its events say why. After 100 missed runs it needs a startingDeadlineSeconds.".to_owned()
            }
        };
        let mut finding = failing(
            MISSED,
            Severity::Warning,
            &metadata.reference(&CRON_JOB),
            format!("has started no Job since {}", utc(status.last_schedule_time.unwrap_or(missed))),
        )
        .since(Some(missed))
        .because(why)
        .breaking(dependents(metadata))
        .needing(running.map(Clue::Object));
        let events = cx.hint(&events(&CRON_JOB));
        if let Some(event) = telling_event(&events, metadata).filter(|event| event.is_warning) {
            finding = finding.because(Line::toned(Tone::Bad, &event.message)).quoting(&event.message);
        }
        Some(finding.into())
    };
    cx.read(&cron_jobs()).iter().filter_map(fault).collect()
}
