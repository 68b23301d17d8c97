//! What one cluster's check came to, as a state, as lines and as JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::app::{Session, Setup, View};
use crate::cli::output::Output;
use crate::cli::read::finding_lines;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::text::error::Error;
use crate::model::text::{Line, Tone, count};
use crate::model::world::target::Target;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Ok,
    Failing,
    Unknown,
}

pub struct Checked {
    pub view: Arc<View>,
    pub remarks: Vec<Line>,
}

impl Checked {
    pub async fn of(setup: &Setup, session: &Session, view: Arc<View>) -> Self {
        let remarks = session.limits(&view).into_iter().chain(setup.notify_once(&view).await).collect();
        Self { view, remarks }
    }

    pub async fn unstarted(setup: &Setup, error: Error) -> Self {
        let view = Arc::new(setup.view_of_failure(error));
        Self { remarks: Vec::from_iter(setup.notify_once(&view).await), view }
    }

    /// Without the other panes' rows, which keep the cluster's objects in memory.
    pub fn lightened(self) -> Self {
        let mut view = Arc::unwrap_or_clone(self.view);
        view.panes.iter_mut().skip(1).for_each(|pane| pane.report = Arc::default());
        Self { view: view.into(), ..self }
    }

    pub fn name(&self) -> &str {
        name_of(&self.view.target)
    }

    pub fn findings(&self) -> &[Finding] {
        self.view.all_findings()
    }

    pub fn doubt(&self) -> Option<Error> {
        self.view.doubt(Pane::Findings)
    }

    pub fn state(&self, fail_on: Severity) -> State {
        match self.doubt() {
            _ if self.findings().iter().any(|it| fails(it, fail_on)) => State::Failing,
            Some(_) => State::Unknown,
            None => State::Ok,
        }
    }

    pub fn json(&self, fail_on: Severity) -> Value {
        let sources = self.view.pane(Pane::Findings).sources_json();
        json!({"context": self.view.target.context, "server": self.view.target.server, "state": self.state(fail_on),
            "reason": self.doubt().map(|doubt| doubt.to_string()), "findings": self.findings(), "sources": sources})
    }

    pub fn lines(&self) -> Vec<Line> {
        let found = lines(&self.view, self.findings(), all_clear(&self.view));
        let doubt = self.doubt().map(|doubt| Line::check(Tone::Warn, doubt.to_string()));
        heading(&self.view.target).into_iter().chain(found).chain(self.remarks.clone()).chain(doubt).collect()
    }
}

pub fn name_of(target: &Target) -> &str {
    if target.context.is_empty() { "no cluster" } else { &target.context }
}

pub fn heading(target: &Target) -> Option<Line> {
    let place = Line::toned(Tone::Dim, format!("  {}  {}", target.server, target.user));
    (!target.context.is_empty()).then(|| Line::heading(&target.context).join(place))
}

pub fn all_clear(view: &View) -> Vec<Line> {
    view.pane(Pane::Findings).report.empty.clone()
}

pub fn fails(finding: &Finding, fail_on: Severity) -> bool {
    finding.severity <= fail_on && finding.muted.is_none()
}

/// `none` is said only if there is no finding and everything could be read.
pub fn lines(view: &View, findings: &[Finding], none: Vec<Line>) -> Vec<Line> {
    match findings {
        [] if view.doubt(Pane::Findings).is_some() => {
            vec![Line::check(Tone::Warn, "Cannot tell: not everything could be read.")]
        }
        [] => none,
        findings => {
            let (muted, open): (Vec<_>, Vec<_>) = findings.iter().partition(|it| it.muted.is_some());
            let errors = open.iter().filter(|it| it.severity == Severity::Error).count();
            let more = if muted.is_empty() { String::new() } else { format!(", and {} muted", muted.len()) };
            let tally = format!("{}, {}{more}.", count(open.len(), "finding"), count(errors, "error"));
            let muted = muted.into_iter().filter_map(|it| {
                Some(Line::toned(Tone::Dim, format!("· {}  {}", it.id, it.muted.as_ref()?.line())))
            });
            open.into_iter()
                .flat_map(|it| finding_lines(it, view))
                .chain(muted)
                .chain([tally.into()])
                .collect()
        }
    }
}

pub fn data(view: &View, findings: &[Finding]) -> Value {
    let sources = view.pane(Pane::Findings).sources_json();
    let mut data = json!({"findings": findings, "sources": sources, "target": view.target});
    view.provenance.iter().for_each(|files| data["from"] = json!(files));
    data
}

pub fn print_findings(view: &View, findings: &[Finding], none: Vec<Line>, out: Output) {
    out.result(|| data(view, findings), || lines(view, findings, none));
}
