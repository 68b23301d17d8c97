//! Certificate signing requests: a verdict on each, every node's progress, and the plans that decide them.

mod checks;
mod facts;
pub mod findings;
mod joins;
mod plans;
mod queue;
mod row;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::checks::Verdict;
use self::facts::Facts;
use self::joins::Join;
use self::queue::{Group, Queue};
use self::row::CsrRow;
use super::{Domain, Report};
use crate::model::findings::pane::Pane;
use crate::model::objects::k8s::csr::csrs;
use crate::model::objects::k8s::node::nodes;
use crate::model::plans::op::Decision;
use crate::model::plans::plan::Plan;
use crate::model::requests::action::Action;
use crate::model::requests::request::{CsrChoice, Offer, Request};
use crate::model::rule::{Area, FindingId};
use crate::model::table::Table;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::context::Context;
use crate::model::world::memo::Memo;

const BANNER_LINES: usize = 4;

#[derive(Default)]
pub struct Csrs {
    queue: Queue,
    joins: Vec<Join>,
    facts: Memo<Arc<Facts>>,
}

impl Domain for Csrs {
    fn areas(&self) -> &'static [Area] {
        &[Area::Csr]
    }

    fn pane(&self) -> Pane {
        Pane::Csr
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let (csrs, nodes) = (cx.read(&csrs()), cx.read(&nodes()));
        // A Node's heartbeat gives equal facts. Rows keep theirs alive, so the old copy stays in use.
        let facts = self.facts.get(cx, |cx| match Facts::gather(cx) {
            same if same == *self.queue.facts => self.queue.facts.clone(),
            new => Arc::new(new),
        });
        self.queue.update(&csrs, facts);
        self.joins = if nodes.is_complete() { joins::joins(&self.queue, &nodes, cx) } else { Vec::new() };
        Report {
            table: Table { columns: row::COLUMNS, rows: self.queue.rows.clone() },
            findings: findings::all(&self.queue, &self.joins, cx),
            suspects: self.joins.iter().filter_map(findings::serving_unseen).collect(),
            banner: banner(&self.joins),
            empty: vec![
                "There are no certificate signing requests. Decided ones are cleaned up after an hour."
                    .into(),
            ],
            badge: Some((Tone::Accent, self.queue.groups.values().map(|group| group.waiting).sum())),
            offers: vec![Offer {
                suggested: self.verified().next().is_some(),
                ..Offer::write(Action::ApproveVerified, Request::ApproveVerified)
            }],
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        let decide = |decision, choices: &[CsrChoice], force| {
            plans::decide(decision, choices, force, &cx.read(&csrs()), &self.queue.facts)
        };
        match request {
            Request::Decide { decision, csrs, force } => Some(decide(*decision, csrs, *force)),
            Request::ApproveVerified => Some(self.is_all_known(cx).and_then(|()| {
                let mut plan = decide(Decision::Approve, &choices(self.verified()), false)?;
                plan.notes.extend(self.left_alone());
                Ok(plan)
            })),
            Request::Fix(id) => {
                let (decision, rows) = self.fix(id)?;
                Some(self.is_all_known(cx).and_then(|()| decide(decision, &rows, false)))
            }
            _ => None,
        }
    }

    fn awaited(&self, cx: &Context) -> Option<Vec<String>> {
        self.awaited_among(cx, |_| true)
    }
}

impl Csrs {
    /// What the chosen ones of the expected nodes still need. `None` if there are none.
    pub fn awaited_among(&self, cx: &Context, is_chosen: impl Fn(&str) -> bool) -> Option<Vec<String>> {
        if let Err(doubt) = self.is_all_known(cx) {
            return Some(vec![doubt.message]);
        }
        let mut expected =
            self.joins.iter().filter(|join| join.is_expected && is_chosen(&join.node)).peekable();
        expected.peek()?;
        Some(expected.filter_map(|join| Some(format!("{} needs {}", join.node, join.waits_for()?))).collect())
    }

    /// Each node's newest valid request to each signer.
    fn verified(&self) -> impl Iterator<Item = &CsrRow> {
        let open = self.queue.groups.values().flat_map(|group| [&group.client.open, &group.serving.open]);
        open.filter_map(Option::as_deref).filter(|row| row.verdict == Some(Verdict::Verified))
    }

    /// Which request is the newest, and which are verified, can be told only from whole lists.
    fn is_all_known(&self, cx: &Context) -> Result<()> {
        let (csrs, unsettled) = (cx.read(&csrs()), &self.queue.facts.unsettled);
        match (csrs.state().is_known(), unsettled.is_empty()) {
            (false, _) => Err(plans::unknown(&csrs)),
            (true, false) => {
                Err(Error::cannot_tell(format!("cannot verify requests without {}", list(unsettled, 3))))
            }
            (true, true) => Ok(()),
        }
    }

    fn left_alone(&self) -> Vec<Line> {
        let note = |(verdict, remark): (Verdict, &str)| {
            let rows = self.queue.groups.values().flat_map(|group| group.with_verdict(verdict));
            let names: Vec<_> = rows.map(|row| row.name()).collect();
            (!names.is_empty()).then(|| {
                Line::check(
                    verdict.tone(),
                    format!("Left alone, {} {remark}: {}", names.len(), list(&names, 3)),
                )
            })
        };
        [(Verdict::Review, "to review"), (Verdict::Refuse, "to refuse")]
            .into_iter()
            .filter_map(note)
            .collect()
    }

    fn fix(&self, id: &FindingId) -> Option<(Decision, Vec<CsrChoice>)> {
        let (_, group): (_, &Group) =
            self.queue.groups.iter().find(|(owner, _)| findings::subject(owner) == id.subject())?;
        let open = match () {
            () if id.is(findings::CLIENT_PENDING) => &group.client.open,
            () if id.is(findings::SERVING_PENDING) => &group.serving.open,
            () if id.is(findings::REFUSED) && group.refused.total > 0 => {
                return Some((
                    Decision::Deny,
                    choices(group.with_verdict(Verdict::Refuse).map(|row| &**row)),
                ));
            }
            _ => return None,
        };
        let verified = open.as_deref().filter(|row| row.verdict == Some(Verdict::Verified))?;
        Some((Decision::Approve, choices([verified].into_iter())))
    }
}

fn choices<'a>(rows: impl Iterator<Item = &'a CsrRow>) -> Vec<CsrChoice> {
    rows.map(|row| CsrChoice { name: row.name().to_owned(), uid: Some(row.csr.metadata.uid.clone()) })
        .collect()
}

fn banner(joins: &[Join]) -> Vec<Line> {
    let joining: Vec<_> = joins.iter().filter(|join| join.is_under_way()).collect();
    let shown = if joining.len() > BANNER_LINES { &joining[..BANNER_LINES - 1] } else { &joining[..] };
    let name_width = shown.iter().map(|join| join.node.len()).max().unwrap_or(0);
    let rest = (joining.len() > shown.len())
        .then(|| format!("and {}", count(joining.len() - shown.len(), "more joining node")));
    shown
        .iter()
        .filter_map(|join| join.progress_line(name_width))
        .chain(rest.map(|rest| Line::toned(Tone::Dim, rest)))
        .collect()
}
