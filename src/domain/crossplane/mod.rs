//! Claims, traced through composites and wrappers down to the real fault.

mod actions;
mod choose;
mod forest;
pub mod log;
mod packages;
pub mod prerequisites;
mod reader;
mod rows;
pub mod rules;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod walk;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::forest::{Forest, Node};
pub use self::prerequisites::Prerequisites;
use self::reader::Reader;
use self::rules::Diagnosis;
use self::state::{Health, Role};
use super::{Domain, Report};
use crate::model::findings::finding::Severity;
use crate::model::findings::pane::Pane;
use crate::model::plans::plan::Plan;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer, Request};
use crate::model::rule::{Area, FindingId};
use crate::model::table::{Row, Table};
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count, duration, list};
use crate::model::world::context::Context;
use crate::model::world::object::ObjectRef;

#[derive(Debug, Default)]
pub struct Crossplane {
    scope: Scope,
    history: timeline::History,
    addons: walk::Addons,
    latest: Arc<Analysis>,
}

#[derive(Debug, Default, PartialEq, Eq)]
enum Scope {
    /// Every claim, and Crossplane itself.
    #[default]
    Pane,
    Claims,
    /// `KIND/NAME` or `KIND`.
    Named(String),
}

/// What the rows of one report share.
#[derive(Debug, Default)]
struct Analysis {
    forest: Forest,
    diagnosis: Diagnosis,
    /// For each node: whether it or anything below it is unready, unread or has a finding.
    has_trouble: Vec<bool>,
    is_pane: bool,
}

impl Analysis {
    fn new(forest: Forest, diagnosis: Diagnosis, is_pane: bool) -> Self {
        let mut has_trouble = vec![false; forest.nodes.len()];
        for (at, node) in forest.nodes.iter().enumerate().rev() {
            has_trouble[at] |= node.state.health > Health::Ready
                || node.cause.is_some()
                || diagnosis.by_node.contains_key(&at);
            if let Some(parent) = node.parent {
                has_trouble[parent] |= has_trouble[at];
            }
        }
        Self { forest, diagnosis, has_trouble, is_pane }
    }
}

impl Crossplane {
    pub fn tracing(wanted: Option<String>) -> Self {
        Self { scope: wanted.map_or(Scope::Claims, Scope::Named), ..Self::default() }
    }

    fn report(&mut self, reader: &Reader, chosen: Option<&[ObjectRef]>) -> Report {
        let is_pane = self.scope == Scope::Pane;
        let cx = reader.cx;
        let mut forest = walk::grow(reader, chosen, &mut self.addons);
        self.history.record(&mut forest);
        let diagnosis = rules::diagnose(reader, &forest);
        self.latest = Arc::new(Analysis::new(forest, diagnosis, is_pane));
        let (analysis, forest) = (&self.latest, &self.latest.forest);

        let is_shown = |&root: &usize| chosen.is_some() || cx.options.shows(home(&forest.nodes[root]));
        let roots: Vec<usize> = forest.roots.iter().copied().filter(is_shown).collect();
        let may_fold = is_pane && roots.len() > 1;
        let mut rows: Vec<Row> =
            roots.iter().flat_map(|&root| rows::tree(analysis, root, 0, may_fold)).collect();
        let system = if is_pane { forest.system.as_slice() } else { &[] };
        if !system.is_empty() {
            rows.push(Row::new(rows::SystemRow(analysis.clone())));
            rows.extend(system.iter().flat_map(|&root| rows::tree(analysis, root, 1, true)));
        }
        let is_package = |&root: &usize| matches!(forest.nodes[root].role, Role::Package | Role::Revision);
        let columns = match roots.first() {
            _ if is_pane => rows::PANE_COLUMNS,
            Some(root) if is_package(root) => rows::PACKAGE_COLUMNS,
            _ => rows::TRACE_COLUMNS,
        };
        let troubled: Vec<usize> =
            roots.iter().chain(system).copied().filter(|&at| analysis.has_trouble[at]).collect();
        let findings: Vec<_> = analysis.diagnosis.findings.values().cloned().collect();
        let tone = match findings.iter().map(|finding| finding.severity).min() {
            Some(Severity::Error) => Tone::Bad,
            Some(Severity::Info) => Tone::Accent,
            Some(Severity::Warning) | None => Tone::Warn,
        };
        let is_installed = !forest.system.is_empty() || !reader.kinds(Role::Package).is_empty();
        let empty = match (chosen, is_installed) {
            (Some(_), _) => "There is no object of this kind.",
            (None, true) => "There are no claims.",
            (None, false) => "Crossplane is not installed.",
        };
        let routes =
            forest.roots.iter().filter_map(|root| Some(analysis.diagnosis.routes.get(root)?.lookup()));
        let logs = Offer::new(Action::CrossplaneLogs, Intent::Logs(actions::crossplane_logs(forest)));
        Report {
            table: Table::new(columns, rows),
            findings,
            suspects: log::errors(cx, forest),
            probes: routes.chain(log::probe(forest)).collect(),
            banner: Vec::from_iter(banner(cx, forest, &roots, is_installed)),
            empty: vec![empty.into()],
            badge: (!troubled.is_empty()).then_some((tone, troubled.len())),
            offers: Vec::from_iter(is_installed.then_some(Offer { suggested: false, ..logs })),
            ..Report::default()
        }
    }

    fn fix(&self, id: &FindingId, cx: &Context) -> Option<Result<Plan>> {
        let (forest, finding) = (&self.latest.forest, self.latest.diagnosis.findings.get(id)?);
        finding.fix.as_ref()?;
        match finding.rule {
            rules::PAUSED => Some(self.act(Action::Resume, &finding.cause, None, cx)),
            rules::STALE_CLAIM => Some(actions::restart_crossplane(forest, cx)),
            rules::platform::HELM_CREDENTIAL => Some(actions::restore_helm_credential(forest, cx)),
            _ => None,
        }
    }

    fn act(&self, action: Action, object: &ObjectRef, uid: Option<&str>, cx: &Context) -> Result<Plan> {
        let nodes = self.latest.forest.nodes.iter().filter(|node| node.object == *object && !node.is_remote);
        let mut resources = nodes.filter_map(|node| node.resource.as_deref());
        let resource = resources.find(|resource| uid.is_none_or(|uid| resource.metadata.uid == uid));
        actions::act(
            action,
            object,
            resource.ok_or_else(|| Error::failed(format!("{object} no longer exists")))?,
            cx,
        )
    }
}

/// The namespace that a tree belongs to, or none.
fn home(root: &Node) -> &str {
    let claim = root.resource.as_ref().and_then(|resource| resource.claim.as_ref());
    claim
        .unwrap_or(&root.object)
        .namespace
        .as_deref()
        .or(root.object.namespace.as_deref())
        .unwrap_or_default()
}

fn banner(cx: &Context, forest: &Forest, roots: &[usize], is_installed: bool) -> Option<Line> {
    let roots: Vec<&Node> = roots.iter().map(|&root| &forest.nodes[root]).collect();
    if roots.is_empty() {
        return (is_installed && !forest.system.is_empty())
            .then(|| Line::toned(Tone::Dim, "No claims to show."));
    }
    let sum = |part: fn(&Node) -> usize| roots.iter().map(|root| part(root)).sum::<usize>();
    let (ready, total, unread) =
        (sum(|root| root.below.ready), sum(|root| root.below.total), sum(|root| root.below.unknown));
    let nouns = [(Role::Claim, "claim"), (Role::Composite, "composite"), (Role::Package, "package")];
    let noun =
        |root: &&Node| nouns.iter().find(|(role, _)| *role == root.role).map_or("object", |(_, noun)| noun);
    let mut counts = BTreeMap::new();
    roots.iter().for_each(|root| *counts.entry(noun(root)).or_insert(0) += 1);
    let counts = list(counts.into_iter().map(|(noun, n)| count(n, noun)), 4);
    let mut line = Line::from(format!("{counts}: ")).and(
        if ready == total { Tone::Good } else { Tone::Warn },
        format!("{ready} of {total} resources ready"),
    );
    if unread > 0 {
        line = line.and(Tone::Warn, format!(", {unread} unread"));
    }
    let elapsed = roots.iter().filter_map(|root| root.elapsed(cx.now));
    if let Some(youngest) = elapsed.clone().min() {
        // Run again when the shown time changes.
        cx.is_older(cx.now, if youngest < 60 { 1 } else { 60 - youngest % 60 });
        line = line.join(format!(", {} elapsed", duration(elapsed.max().unwrap_or(youngest))));
    }
    Some(line)
}

impl Domain for Crossplane {
    fn areas(&self) -> &'static [Area] {
        &[Area::Crossplane, Area::Sco]
    }

    fn pane(&self) -> Pane {
        Pane::Claims
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let reader = Reader::new(cx);
        let Scope::Named(wanted) = &self.scope else { return self.report(&reader, None) };
        match choose::objects(&reader, wanted) {
            Ok(chosen) => self.report(&reader, Some(&chosen)),
            Err(error) => Report { error: Some(error), ..Report::default() },
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        match request {
            Request::Fix(id) => self.fix(id, cx),
            Request::Act {
                action: action @ (Action::Pause | Action::Resume | Action::Reconcile),
                object,
                uid,
            } => Some(self.act(*action, object, Some(uid), cx)),
            _ => None,
        }
    }
}
