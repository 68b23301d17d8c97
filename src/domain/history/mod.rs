//! What follows from the journal: unfinished work, and the plans that complete or reverse a run.

#[cfg(test)]
mod tests;
mod undo;

use super::{Domain, Report};
use crate::model::context::Context;
use crate::model::error::{Error, Result};
use crate::model::finding::{Finding, Severity};
use crate::model::journal::{self, Outcome, Run, StepState};
use crate::model::pane::Pane;
use crate::model::plan::Plan;
use crate::model::request::Request;
use crate::model::source::Source;
use crate::model::text::Line;

const UNFINISHED: &str = "upkeel.unfinished";

pub struct History;

impl Domain for History {
    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        Report {
            findings: unfinished(&cx.hint(&journal::feed())).map(finding).collect(),
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        let runs = cx.hint(&journal::feed());
        match request {
            Request::Undo(id) => Some(undo::plan(id, &runs, cx)),
            Request::Fix(id) if id.rule() == UNFINISHED => {
                let run = unfinished(&runs).find(|run| run.id.0 == id.subject());
                Some(run.map(completion).ok_or_else(|| Error::failed("that run is no longer unfinished")))
            }
            _ => None,
        }
    }
}

/// A run that was undone, or done again from the start, needs no completing.
fn unfinished(runs: &Source<Run>) -> impl Iterator<Item = &Run> {
    runs.iter().filter(|run| run.is_unfinished()).filter(|run| {
        let repeats = |later: &Run| {
            let same_work = (&later.plan.title, &later.plan.lock) == (&run.plan.title, &run.plan.lock);
            same_work && later.started > run.started && later.outcome() == Outcome::Done
        };
        undo::undone_by(run, runs).is_none() && !runs.iter().any(repeats)
    })
}

fn finding(run: &Run) -> Finding {
    let mut finding = Finding::new(
        UNFINISHED,
        Severity::Error,
        journal::RUN.named(&run.id.0),
        format!("Unfinished: {}", run.plan.title),
    )
    .since(Some(run.started))
    .because("upkeel stopped between two changes, so the repair is only half made.")
    .fixed_by("complete the remaining steps");
    for (step, state) in run.plan.steps.iter().zip(&run.steps) {
        let remark = match state {
            StepState::Started => " (begun, result unknown)".to_owned(),
            StepState::Pending | StepState::Skipped => " (not done)".to_owned(),
            state => state.reason().map(|reason| format!(": {reason}")).unwrap_or_default(),
        };
        finding.evidence.push(Line::check(state.tone(), format!("{}{remark}", step.summary)));
    }
    finding
}

fn completion(run: &Run) -> Plan {
    let note = format!("This completes run {}. Steps that are done are not repeated.", run.id);
    Plan { resumes: Some(run.id.clone()), notes: vec![note.into()], ..run.plan.clone() }
}
