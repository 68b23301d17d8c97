//! What follows from the journal: unfinished work, and the plans that complete or reverse a run.

#[cfg(test)]
mod tests;
mod undo;

use super::{Domain, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::plans::journal::{self, Damage, Run};
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::rule::{Area, rules};
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::source::Source;

rules! {
    Upkeel;
    /// A repair stopped between two writes.
    UNFINISHED = "upkeel.unfinished";
    /// A file of the journal cannot be read whole, so it may hide a change that is half made.
    JOURNAL_DAMAGED = "upkeel.journal-damaged";
}

pub struct History;

impl Domain for History {
    fn areas(&self) -> &'static [Area] {
        &[Area::Upkeel]
    }

    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let (runs, damage) = (cx.hint(&journal::feed()), cx.hint(&journal::damage()));
        let findings = unfinished(&runs).map(finding).chain(damage.iter().map(damaged)).collect();
        Report { findings, ..Report::default() }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        let runs = cx.hint(&journal::feed());
        match request {
            Request::Undo(id) => Some(undo::plan(id, &cx.hint(&journal::recalled()), cx)),
            Request::Fix(id) if id.is(UNFINISHED) => {
                let run = unfinished(&runs).find(|run| run.id.0 == id.subject());
                Some(run.map(completion).ok_or_else(|| Error::failed("that run is no longer unfinished")))
            }
            _ => None,
        }
    }
}

fn unfinished(runs: &Source<Run>) -> impl Iterator<Item = &Run> {
    runs.iter().filter(|run| run.is_unfinished() && !runs.iter().any(|later| later.settles(run)))
}

fn damaged(Damage { name, message }: &Damage) -> Finding {
    let summary = format!("The journal is damaged: {name}");
    Finding::new(JOURNAL_DAMAGED, Severity::Error, journal::RUN.named(name), summary)
        .because(Line::toned(Tone::Bad, message))
        .because("It may hold a change that is only half made, here or on another cluster.")
        .because(
            "Read what is left of it and check the objects that it names. Then move it out of the folder.",
        )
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
    finding.evidence.extend(run.step_lines());
    finding
}

fn completion(run: &Run) -> Plan {
    let note = format!("This completes run {}. Steps that are done are not repeated.", run.id);
    Plan { resumes: Some(run.id.clone()), notes: vec![note.into()], ..run.plan.clone() }
}
