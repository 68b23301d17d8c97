//! Argo CD: how each Application stands, which credential its sources get, and the operations and repairs.

mod compare;
mod diagnosis;
mod findings;
mod fix;
mod instance;
pub mod login;
mod nearest;
mod operations;
mod overview;
mod remedy;
pub mod reverts;
mod rows;
pub mod rule;
mod select;
mod survey;
pub mod syncs;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use imbl::OrdMap;

use self::diagnosis::Diagnosis;
use self::findings::Group;
pub use self::login::refused_login;
use self::overview::AppRow;
use self::remedy::Remedy;
use self::rows::{SourceRow, UnusedRow, columns};
use self::rule::Reason;
use self::survey::{Changes, Survey};
use super::{Domain, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::objects::argocd::login::Trial;
use crate::model::objects::argocd::{self, Credential};
use crate::model::plans::plan::Plan;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer, Request};
use crate::model::rule::{Area, FindingId};
use crate::model::table::{Order, Row, Table};
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count};
use crate::model::world::context::Context;
use crate::model::world::memo::Memo;
use crate::model::world::object::Key;
use crate::model::world::source::{Source, SourceState};

const MOST_BANNER_LINES: usize = 3;

#[derive(Default)]
pub struct ArgoCd {
    survey: Survey,
    groups: BTreeMap<FindingId, Group>,
    /// The findings of the groups.
    grouped: Memo<Grouped>,
    sees_all: bool,
    trials: Source<Trial>,
    /// When the rows were last built: the findings with a fix, and the syncs that were findings.
    fixable: Arc<BTreeSet<FindingId>>,
    late: BTreeMap<Key, Severity>,
    rows: OrdMap<Order, Row>,
    overview: OrdMap<Order, Row>,
}

#[derive(Default)]
struct Grouped {
    findings: Vec<Finding>,
    fixable: Arc<BTreeSet<FindingId>>,
    /// The Applications in sight that they affect.
    affected: BTreeMap<Severity, BTreeSet<Key>>,
}

impl Domain for ArgoCd {
    fn areas(&self) -> &'static [Area] {
        &[Area::Argocd]
    }

    fn pane(&self) -> Pane {
        Pane::Argocd
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let mut changes = self.survey.update(cx);
        if !self.survey.instances.is_empty() {
            let trials = cx.hint(&argocd::trials());
            changes.is_whole |= trials.revision() != self.trials.revision();
            self.trials = trials;
        }
        let (saw_all, mut memo) = (self.sees_all, std::mem::take(&mut self.grouped));
        self.sees_all = instance::sees_all(cx);
        if changes.is_whole || changes.is_news || saw_all != self.sees_all {
            (self.groups, memo) = (findings::group(self.survey.troubled()), Memo::default());
        }
        let grouped = memo.get(cx, |cx| self.group_findings(cx));
        let unending: Vec<_> =
            self.survey.syncing.values().filter_map(|app| syncs::unending(app, cx)).collect();
        let late = unending.iter().map(|finding| (finding.cause.key(), finding.severity)).collect();
        self.update_rows(&changes, grouped.fixable.clone(), late, cx);
        let (badge, findings) = (self.badge(grouped, cx), [grouped.findings.clone(), unending].concat());
        self.grouped = memo;
        Report {
            table: Table { columns: columns(&self.trials), rows: self.rows.clone() },
            overview: Some(Table { columns: overview::COLUMNS, rows: self.overview.clone() }),
            offers: vec![Offer::new(Action::Credentials, Intent::OtherTable)],
            badge,
            findings,
            banner: self.banner(cx),
            empty: vec![empty(cx).into()],
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        if let Request::App(request) = request {
            return Some(operations::plan(request, &self.survey, cx));
        }
        let Request::Fix(id) = request else { return None };
        let group = self.groups.get(id)?;
        if let Some(plan) = syncs::plan(group, cx) {
            return Some(plan);
        }
        let sources: Vec<_> =
            self.survey.all().map(Arc::as_ref).filter(|source| source.home() == group.first.home()).collect();
        Some(match self.remedy(group) {
            Some(Ok(remedy)) => fix::plan(group, &remedy, &sources, self.sees_all, cx),
            Some(Err(why)) => Err(Error::failed(why)),
            None => {
                Err(Error::failed(format!("{id} has no automatic fix"))
                    .remedy("Its evidence says what to do."))
            }
        })
    }
}

impl ArgoCd {
    fn remedy(&self, group: &Group) -> Option<Result<Remedy, &'static str>> {
        let is_selected = self.survey.is_selected(group.cause.secret.as_ref()?);
        remedy::propose(group, is_selected || !self.sees_all, group.first.trial(&self.trials))
    }

    fn finding(&self, group: &Group, cx: &Context) -> Finding {
        let mut finding = group.finding(group.first.trial(&self.trials));
        finding.offers.extend(group.cause.secret.as_ref().and_then(|_| group.first.probe_offer()));
        if matches!(group.cause.reason, Reason::Rejected | Reason::Stale) {
            finding.explained_by = fix::unfinished(group.first.home(), cx).into_iter().collect();
        }
        match self.remedy(group) {
            Some(Ok(remedy)) => finding
                .fixed_by(fix::summary(&remedy, instance::repo_server(cx, group.first.home()).as_deref())),
            Some(Err(why)) => finding.because(why),
            None if syncs::given_up(group).is_empty() => finding,
            None => finding.fixed_by("Sync again, if the sync windows allow it"),
        }
    }

    fn group_findings(&self, cx: &Context) -> Grouped {
        let findings: Vec<_> = self.groups.values().map(|group| self.finding(group, cx)).collect();
        let fixable =
            findings.iter().filter(|finding| finding.fix.is_some()).map(|finding| finding.id.clone());
        let mut affected = BTreeMap::<_, BTreeSet<_>>::new();
        for finding in &findings {
            let shown =
                finding.affected.iter().map(|app| app.key()).filter(|app| cx.options.shows(&app.namespace));
            affected.entry(finding.severity).or_default().extend(shown);
        }
        Grouped { fixable: Arc::new(fixable.collect()), affected, findings }
    }

    /// The number of Applications with the worst kind of trouble that there is.
    fn badge(&self, grouped: &Grouped, cx: &Context) -> Option<(Tone, usize)> {
        [Severity::Error, Severity::Warning].into_iter().find_map(|severity| {
            let counted = grouped.affected.get(&severity);
            let late = self.late.iter().filter(|(app, own)| {
                **own == severity
                    && cx.options.shows(&app.namespace)
                    && counted.is_none_or(|it| !it.contains(app))
            });
            let number = counted.map_or(0, BTreeSet::len) + late.count();
            (number > 0).then_some((severity.tone(), number))
        })
    }

    fn show(&mut self, app: &Key) {
        let (sources, lateness) = (self.survey.sources_of(app), self.late.get(app).copied());
        let Some(first) = sources.first() else { return };
        let fix = |source: &Diagnosis| {
            source.causes.first().map(|cause| cause.id.clone()).filter(|id| self.fixable.contains(id))
        };
        for source in sources {
            let row = SourceRow::new(source, fix(source).is_some(), lateness, &self.trials);
            self.rows.insert(source.order(), Row::new(row));
        }
        let failing = sources.iter().find(|source| source.causes.iter().any(|cause| cause.is_failing));
        let source =
            failing.or_else(|| sources.iter().find(|source| !source.causes.is_empty())).unwrap_or(first);
        let trial = source.trial(&self.trials).cloned();
        let row = AppRow { id: first.row_id(), fix: fix(source), source: source.clone(), trial, lateness };
        self.overview.insert(overview::order(&first.app), Row::new(row));
    }

    fn update_rows(
        &mut self,
        changes: &Changes,
        fixable: Arc<BTreeSet<FindingId>>,
        late: BTreeMap<Key, Severity>,
        cx: &Context,
    ) {
        let key = |source: &Arc<Diagnosis>| source.app.metadata.key();
        let (mut apps, secrets): (BTreeSet<Key>, Vec<Arc<Credential>>) = if changes.is_whole {
            (self.rows, self.overview) = Default::default();
            let secrets = self.survey.instances.values().flat_map(|instance| &instance.credentials);
            (self.survey.all().map(key).collect(), secrets.cloned().collect())
        } else {
            let touched = changes.added.iter().chain(&changes.removed);
            (
                changes.added.iter().map(key).collect(),
                touched.flat_map(|source| source.secrets()).cloned().collect(),
            )
        };
        if fixable != self.fixable {
            apps.extend(self.survey.troubled().map(key));
        }
        apps.extend(
            late.keys().chain(self.late.keys()).filter(|app| late.get(app) != self.late.get(app)).cloned(),
        );
        (self.fixable, self.late) = (fixable, late);
        for source in &changes.removed {
            self.rows.remove(&source.order());
            self.overview.remove(&overview::order(&source.app));
        }
        apps.iter().filter(|app| cx.options.shows(&app.namespace)).for_each(|app| self.show(app));
        for secret in &secrets {
            let (namespace, order) = (&secret.metadata.namespace, UnusedRow::order(secret));
            let is_read = secret.secret_type.is_some()
                && self.survey.instances.get(namespace).is_some_and(|instance| instance.blind.is_none());
            if is_read && !self.survey.is_shown(secret) && cx.options.shows(namespace) {
                self.rows.insert(
                    order,
                    Row::new(UnusedRow { secret: secret.clone(), columns: columns(&self.trials).len() }),
                );
            } else {
                self.rows.remove(&order);
            }
        }
    }

    /// A line for each instance.
    fn banner(&self, cx: &Context) -> Vec<Line> {
        let instances = &self.survey.instances;
        let line = |(namespace, found): (&String, &Arc<instance::Instance>)| {
            let server = instance::repo_server(cx, namespace);
            let name = server.as_deref().map(instance::name_of).filter(|name| name != namespace);
            let sources = count(self.survey.sources.0.get(namespace).copied().unwrap_or(0), "source");
            let credentials = match found.blind {
                Some(_) => "credentials unknown".to_owned(),
                None => count(found.credentials.len(), "credential"),
            };
            let name = name.map(|name| format!("{name} ")).unwrap_or_default();
            Line::toned(Tone::Dim, format!("Argo CD {name}in {namespace}: {sources}, {credentials}"))
        };
        let more = instances.len().saturating_sub(MOST_BANNER_LINES);
        let more =
            (more > 0).then(|| Line::toned(Tone::Dim, format!("and {}", count(more, "more instance"))));
        instances.iter().take(MOST_BANNER_LINES).map(line).chain(more).collect()
    }
}

fn empty(cx: &Context) -> String {
    match (cx.hint(&argocd::applications()).state(), &cx.options.namespace) {
        (SourceState::NotInstalled { .. }, _) => {
            "Argo CD is not installed: the cluster serves no Applications.".to_owned()
        }
        (_, Some(namespace)) => format!("There is no Application in {namespace}."),
        (_, None) => "There is no Application.".to_owned(),
    }
}
