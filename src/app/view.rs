//! What the fronts show: each pane's report, with the state of the sources behind it.

use std::sync::Arc;

use imbl::OrdMap;
use jiff::Timestamp;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::client::kube::Clock;
use crate::collect::Link;
use crate::domain::Report;
use crate::model::capture::Provenance;
use crate::model::findings::change::Change;
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::findings::shared::Shared;
use crate::model::input::options::Options;
use crate::model::table::{Order, PlainEntry, Row, Table};
use crate::model::text::error::Error;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::context::Need;
use crate::model::world::object::Key;
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::SourceState;
use crate::model::world::target::Target;

#[derive(Debug, Clone)]
pub struct View {
    /// One for each [`Pane`], in order.
    pub panes: Vec<PaneView>,
    /// The newest first.
    pub changes: Shared<Change>,
    pub link: Link,
    pub target: Target,
    pub options: Arc<Options>,
    /// `OpenShift 4.21.3`.
    pub platform: Option<String>,
    /// The namespace of `-n`, if the cluster has none of that name.
    pub missing_namespace: Option<String>,
    /// Set when files are the target.
    pub provenance: Option<Arc<Provenance>>,
    pub clock: Clock,
}

#[derive(Debug, Clone, Default)]
pub struct PaneView {
    pub report: Arc<Report>,
    /// The findings pane lists every source.
    pub sources: Vec<SourceView>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SourceView {
    pub name: String,
    pub need: Need,
    pub state: SourceState,
    pub unreadable: OrdMap<Key, String>,
}

impl Default for View {
    fn default() -> Self {
        let panes = vec![PaneView::default(); Pane::VARIANTS.len()];
        Self {
            panes,
            changes: Shared::default(),
            link: Link::default(),
            target: Target::default(),
            options: Arc::default(),
            platform: None,
            missing_namespace: None,
            provenance: None,
            clock: Clock::default(),
        }
    }
}

impl View {
    pub fn pane(&self, pane: Pane) -> &PaneView {
        &self.panes[pane.index()]
    }

    /// Without the muted ones.
    pub fn findings(&self) -> &[Finding] {
        let all = self.all_findings();
        &all[..all.partition_point(|finding| finding.muted.is_none())]
    }

    pub fn all_findings(&self) -> &[Finding] {
        &self.pane(Pane::Findings).report.findings
    }

    /// Whether every screen would show the two alike, as it does after a heartbeat or a new annotation.
    pub fn looks_like(&self, other: &Self) -> bool {
        let Self {
            panes,
            changes,
            link,
            target,
            platform,
            missing_namespace,
            options: _,
            provenance: _,
            clock: _,
        } = self;
        let is_alike = |(own, other): (&PaneView, &PaneView)| {
            (Arc::ptr_eq(&own.report, &other.report) || own.report == other.report)
                && own.sources == other.sources
        };
        (changes, link, target) == (&other.changes, &other.link, &other.target)
            && (platform, missing_namespace) == (&other.platform, &other.missing_namespace)
            && panes.iter().zip(&other.panes).all(is_alike)
    }

    pub fn is_settled(&self) -> bool {
        !self.pane(Pane::Findings).is_loading()
    }

    pub fn has_project(&self) -> bool {
        self.pane(Pane::Stackit).sources.iter().any(|source| {
            source.need == Need::Required
                && !matches!(
                    source.state,
                    SourceState::NotInstalled { .. } | SourceState::NotCollected { .. }
                )
        })
    }

    /// Why the pane may be missing something, if it may be.
    pub fn doubt(&self, pane: Pane) -> Option<Error> {
        if let (Some(name), Pane::Findings) = (&self.missing_namespace, pane) {
            return Some(
                Error::usage(format!("there is no namespace {name}")).remedy("Correct -n, or leave it out."),
            );
        }
        let has_project = self.has_project();
        // A project with no cluster yet is a whole target of its own.
        let cloud_only =
            self.link == Link::NoCluster && (pane == Pane::Stackit || pane == Pane::Findings && has_project);
        let is_excused =
            |source: &&SourceView| cloud_only && matches!(source.state, SourceState::NotCollected { .. });
        let gaps: Vec<_> = self.pane(pane).gaps().filter(|source| !is_excused(source)).collect();
        match &self.link {
            Link::NoCluster if !cloud_only => Some(
                Error::cannot_tell("there is no kubeconfig that names a cluster")
                    .remedy("Log in with `oc login`, name a file with --kubeconfig, or try `upkeel demo`."),
            ),
            _ if gaps.is_empty() && self.options.needs_project && !has_project => Some(
                Error::cannot_tell("--only names stackit, and there is no STACKIT project to check")
                    .remedy("Set STACKIT_PROJECT_ID, or give the context a `stackit` in the settings."),
            ),
            _ if gaps.is_empty() => None,
            Link::Down(error) if pane != Pane::Stackit => Some(error.clone()),
            _ => Some(Error::cannot_tell(list(describe(gaps, self.now()), 4))),
        }
    }
}

impl PaneView {
    /// No rows yet, from a source of this name.
    pub fn loading(name: String) -> Self {
        let source =
            SourceView { name, need: Need::Required, state: SourceState::Loading, unreadable: OrdMap::new() };
        Self { sources: vec![source], ..Self::default() }
    }

    /// The console's rows: the overview, unless there is none or the table is asked for.
    pub fn table(&self, is_asked_for: bool) -> &Table {
        self.report.overview.as_ref().filter(|_| !is_asked_for).unwrap_or(&self.report.table)
    }

    pub fn is_loading(&self) -> bool {
        self.sources.iter().any(|source| source.state == SourceState::Loading)
    }

    /// The needed sources that are not fully known. While there is one, no rows is not "all clear".
    pub fn gaps(&self) -> impl Iterator<Item = &SourceView> {
        let is_gap = |source: &&SourceView| !source.state.is_known() || !source.unreadable.is_empty();
        self.sources.iter().filter(|source| source.need == Need::Required).filter(is_gap)
    }

    pub fn gap_lines(&self, now: Timestamp) -> Vec<Line> {
        describe(self.gaps(), now)
    }

    /// Whether the pane's system is absent: some of what it needs is not installed, and it shows nothing.
    pub fn is_not_installed(&self) -> bool {
        let is_absent = |source: &SourceView| {
            source.need == Need::Required && matches!(source.state, SourceState::NotInstalled { .. })
        };
        self.report.table.rows.is_empty() && self.sources.iter().any(is_absent)
    }

    pub fn sources_json(&self) -> Vec<Value> {
        self.sources.iter().map(SourceView::json).collect()
    }
}

/// One line for each distinct trouble, since an outage hits every source alike.
fn describe<'a>(gaps: impl IntoIterator<Item = &'a SourceView>, now: Timestamp) -> Vec<Line> {
    let mut groups: Vec<(&SourceView, Vec<&str>)> = Vec::new();
    for gap in gaps {
        let alike =
            |other: &SourceView| (other.state.name(), other.trouble()) == (gap.state.name(), gap.trouble());
        match groups.iter_mut().find(|(first, _)| alike(first)) {
            Some((_, names)) => names.push(&gap.name),
            None => groups.push((gap, vec![&gap.name])),
        }
    }
    let line = |(source, names): (&SourceView, Vec<&str>)| {
        let tone = if source.state == SourceState::Loading { Tone::Dim } else { Tone::Warn };
        let label = if source.state.is_known() { "incomplete".to_owned() } else { source.state.label(now) };
        let trouble = Some(source.trouble())
            .filter(|trouble| !trouble.is_empty())
            .map(|trouble| format!(" ({trouble})"));
        Line::toned(tone, format!("{label}: ")).join(format!(
            "{}{}",
            list(names, 2),
            trouble.unwrap_or_default()
        ))
    };
    groups.into_iter().map(line).collect()
}

impl SourceView {
    pub fn of(snapshot: &Snapshot, name: &str, need: Need) -> Self {
        let data = snapshot.data(name);
        let (state, unreadable) =
            data.map(|data| (data.state.clone(), data.unreadable.clone())).unwrap_or_default();
        Self { name: name.to_owned(), need, state, unreadable }
    }

    fn trouble(&self) -> String {
        match self.unreadable.len() {
            n if n > 0 && self.state.is_known() => {
                format!("cannot read {}: {}", count(n, "object"), list(self.unreadable.keys(), 2))
            }
            _ => self.state.reason().to_owned(),
        }
    }

    fn json(&self) -> Value {
        let reason = Some(self.trouble()).filter(|trouble| !trouble.is_empty());
        json!({"name": self.name, "state": self.state.name(), "required": self.need == Need::Required, "reason": reason})
    }
}

/// An object that could not be understood still gets a row, at the top.
pub fn with_unreadable_rows(mut report: Arc<Report>, sources: &[SourceView]) -> Arc<Report> {
    for source in sources.iter().filter(|source| source.need == Need::Required) {
        for (key, reason) in &source.unreadable {
            let id = format!("unreadable/{}/{key}", source.name);
            let Report { table, overview, .. } = Arc::make_mut(&mut report);
            for table in overview.iter_mut().chain([table]) {
                let mut kept = table
                    .columns
                    .iter()
                    .enumerate()
                    .filter(|(_, column)| column.drop == 0)
                    .map(|(index, _)| index);
                let mut cells = vec!["".into(); table.columns.len()];
                for text in [Line::from(&key.name), Line::state(Tone::Bad, "unreadable")] {
                    kept.next().into_iter().for_each(|index| cells[index] = text.clone().into());
                }
                let detail = vec![format!("{key} in {} cannot be read: {reason}.", source.name).into()];
                let json = Some(json!({"name": key.name, "namespace": key.namespace, "unreadable": reason}));
                let order = Order { group: 0, number: i64::MIN, name: id.as_str().into() };
                table.rows.insert(
                    order,
                    Row::new(PlainEntry { id: id.clone(), cells, detail, json, ..PlainEntry::default() }),
                );
            }
        }
    }
    report
}
