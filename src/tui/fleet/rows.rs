//! A row for each cluster, and one for each fault, on however many clusters it is.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use crate::app::fleet::{Standing, State, short_name};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::table::{Cell, Column, Entry};
use crate::model::text::{Line, Tone, list};

pub const CLUSTER_COLUMNS: &[Column] = &[
    Column::new("CLUSTER", 10),
    Column::new("STATE", 13),
    Column::new("VERSION", 7).drop(1),
    Column::new("ERR", 3),
    Column::new("WARN", 4),
    Column::new("CSR", 3).drop(2),
    Column::new("EXPIRY", 6).drop(3),
    Column::new("TOP CAUSE", 15).fills(),
];
pub const FINDING_COLUMNS: &[Column] =
    &[Column::new("FINDING", 44).fills(), Column::new("CLUSTERS", 12), Column::new("AGE", 3).drop(1)];
const MOST_NAMED: usize = 2;

#[derive(Debug)]
pub struct Cluster {
    /// Its place in the fleet.
    pub at: usize,
    pub standing: Standing,
    /// How far its clock is behind the one that the screen goes by.
    lag: SignedDuration,
}

pub fn clusters(standings: Vec<Standing>, now: Timestamp) -> Vec<Arc<Cluster>> {
    let cluster = |(at, standing): (usize, Standing)| {
        Arc::new(Cluster { at, lag: now.duration_since(standing.view.now()), standing })
    };
    standings.into_iter().enumerate().map(cluster).collect()
}

impl Cluster {
    pub fn name(&self) -> &str {
        short_name(&self.standing.target)
    }

    /// What fails comes first, then what cannot be told, then warnings.
    pub fn rank(&self) -> impl Ord + use<> {
        let standing = &self.standing;
        let worst = standing.view.findings().iter().map(|it| (it.severity, it.causality.harm)).min();
        (
            worst
                .filter(|(severity, _)| *severity == Severity::Error)
                .map_or((true, None), |it| (false, Some(it.1))),
            standing.state.problem().is_none(),
            standing.count(Severity::Warning) == 0,
            standing.state == State::Connecting,
            self.at,
        )
    }

    fn state(&self) -> Line {
        match self.standing.state {
            State::Connecting => Line::toned(Tone::Dim, "… connecting"),
            State::Loading => Line::toned(Tone::Dim, "… loading"),
            State::Live => Line::toned(Tone::Good, "● live"),
            State::Incomplete(_) => Line::state(Tone::Warn, "incomplete"),
            State::NeedsLogin(_) => Line::state(Tone::Warn, "needs login"),
            State::Unreachable(_) => Line::state(Tone::Bad, "unreachable"),
            State::Unusable(_) => Line::state(Tone::Bad, "unusable"),
        }
    }

    /// A zero would say "all clear", which only a live cluster can.
    fn number(&self, number: usize, tone: Tone) -> Line {
        match number {
            0 => Line::toned(Tone::Dim, if self.standing.state == State::Live { "0" } else { "?" }),
            _ => Line::toned(tone, number.to_string()),
        }
    }

    fn muted(&self) -> Line {
        match self.standing.muted() {
            0 => Line::default(),
            muted => Line::toned(Tone::Dim, format!("({muted} muted) ")),
        }
    }

    fn top_cause(&self) -> Line {
        let standing = &self.standing;
        let worst = standing.view.findings().first().filter(|it| it.severity != Severity::Info);
        match (standing.state.problem(), worst) {
            // The cloud is read apart from the cluster, and may tell why that does not answer.
            (_, Some(worst)) if !standing.state.is_cut_off() || worst.pane == Pane::Stackit => {
                (&worst.summary).into()
            }
            (Some(problem), _) => {
                // The row says these already, and its end is cut.
                let server = &standing.target.server;
                let known = [
                    &format!("cannot reach {server}: "),
                    &format!("not logged in to {server}: "),
                    "the kubeconfig's credential ",
                ];
                known.iter().fold(problem.message.as_str(), |text, it| text.trim_start_matches(it)).into()
            }
            _ => Line::default(),
        }
    }
}

impl Entry for Cluster {
    fn id(&self) -> &str {
        &self.standing.target.context
    }

    fn cells(&self) -> Vec<Cell> {
        let standing = &self.standing;
        let version = standing.view.platform.as_deref().and_then(|platform| platform.rsplit(' ').next());
        vec![
            self.name().into(),
            self.state().into(),
            version.unwrap_or("-").into(),
            self.number(standing.count(Severity::Error), Tone::Bad).into(),
            self.number(standing.count(Severity::Warning), Tone::Warn).into(),
            self.number(standing.pending_csrs(), Tone::Accent).into(),
            standing.next_expiry().map_or("-".into(), |it| it.left(standing.view.now())).into(),
            self.muted().join(self.top_cause()).into(),
        ]
    }

    fn detail(&self) -> Vec<Line> {
        let Standing { target, view, state, is_readonly } = &self.standing;
        let facts = [
            target.server.as_str(),
            view.platform.as_deref().unwrap_or_default(),
            if *is_readonly { "read-only" } else { "" },
        ];
        let facts = facts.into_iter().filter(|fact| !fact.is_empty());
        let head = facts.fold(Line::heading(&target.context), |line, fact| line.join(format!("  {fact}")));
        let problem = state.problem().map(|error| Line::check(Tone::Warn, error.to_string()));
        let summary = view.pane(Pane::Cluster).report.summary.line(view.now());
        let findings = view.all_findings().iter().map(|it| match &it.muted {
            Some(muted) => Line::toned(Tone::Dim, format!("· {}  {}", it.summary, muted.line())),
            None => Line::check(it.severity.tone(), &it.summary),
        });
        let banner = view.pane(Pane::Findings).report.banner.clone();
        let summary = Some(summary).filter(|line| !line.is_empty());
        [head].into_iter().chain(problem).chain(banner).chain(summary).chain(findings).collect()
    }

    fn json(&self) -> Option<Value> {
        None
    }

    fn search_text(&self) -> String {
        let target = &self.standing.target;
        format!("{} {} {} {}", target.context, target.server, self.state(), self.top_cause())
    }
}

/// One finding on one cluster.
#[derive(Debug, Clone)]
pub struct Case {
    pub cluster: Arc<Cluster>,
    /// Among that cluster's findings.
    at: usize,
}

impl Case {
    pub fn finding(&self) -> &Finding {
        &self.cluster.standing.view.findings()[self.at]
    }

    fn since(&self) -> Option<Timestamp> {
        self.finding().since?.checked_add(self.cluster.lag).ok()
    }

    fn place(&self) -> String {
        let is_old = self.cluster.standing.state.is_cut_off() && self.finding().pane != Pane::Stackit;
        format!("{}{}", self.cluster.name(), if is_old { " (stale)" } else { "" })
    }

    /// As its own console explains it, with the clusters under the summary.
    fn explained(&self, clusters: Line) -> Vec<Line> {
        let rows = &self.cluster.standing.view.pane(Pane::Findings).report.table.rows;
        let row = rows.values().find(|row| row.id() == self.finding().id.0);
        let mut lines = row.map(|row| row.detail()).unwrap_or_default();
        lines.insert(lines.len().min(1), clusters);
        lines
    }

    fn cells_with(&self, clusters: String, since: Option<Timestamp>) -> Vec<Cell> {
        let finding = self.finding();
        vec![Line::check(finding.severity.tone(), &finding.summary).into(), clusters.into(), Cell::Age(since)]
    }
}

impl Entry for Case {
    fn id(&self) -> &str {
        self.cluster.id()
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells_with(self.place(), self.since())
    }

    fn detail(&self) -> Vec<Line> {
        self.explained(Line::field(
            "On",
            format!("{}  {}", self.place(), self.cluster.standing.target.server),
        ))
    }

    fn json(&self) -> Option<Value> {
        None
    }
}

/// The findings of one id.
#[derive(Debug)]
pub struct Fault {
    /// The worst first. There is at least one.
    pub cases: Vec<Case>,
}

/// By harm, and then by how many clusters have it.
pub fn faults(clusters: &[Arc<Cluster>]) -> Vec<Arc<Fault>> {
    let mut by_id: BTreeMap<_, Vec<Case>> = BTreeMap::new();
    for cluster in clusters {
        for (at, finding) in cluster.standing.view.findings().iter().enumerate() {
            by_id.entry(&finding.id).or_default().push(Case { cluster: cluster.clone(), at });
        }
    }
    let harm = |case: &Case| (case.finding().severity, case.finding().causality.harm);
    let fault = |mut cases: Vec<Case>| {
        cases.sort_by_key(harm);
        Arc::new(Fault { cases })
    };
    let mut faults: Vec<_> = by_id.into_values().map(fault).collect();
    faults.sort_by_key(|fault| (harm(fault.worst()), Reverse(fault.cases.len()), fault.worst().at));
    faults
}

impl Fault {
    fn worst(&self) -> &Case {
        &self.cases[0]
    }

    pub fn summary(&self) -> &str {
        &self.worst().finding().summary
    }

    fn places(&self, most: usize) -> String {
        list(self.cases.iter().map(Case::place), most)
    }
}

impl Entry for Fault {
    fn id(&self) -> &str {
        &self.worst().finding().id.0
    }

    fn cells(&self) -> Vec<Cell> {
        let number =
            if self.cases.len() > MOST_NAMED { format!("{}: ", self.cases.len()) } else { String::new() };
        let oldest = self.cases.iter().filter_map(Case::since).min();
        self.worst().cells_with(format!("{number}{}", self.places(MOST_NAMED + 1)), oldest)
    }

    fn detail(&self) -> Vec<Line> {
        self.worst().explained(Line::field("On", self.places(usize::MAX)))
    }

    fn json(&self) -> Option<Value> {
        None
    }

    fn is_dimmed(&self) -> bool {
        self.worst().finding().severity == Severity::Info
    }

    fn search_text(&self) -> String {
        format!("{} {} {}", self.id(), self.summary(), self.places(usize::MAX))
    }
}
