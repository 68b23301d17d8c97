//! Argo CD: which credential each Application's source gets, why a pull fails, and the repair.

mod compare;
mod diagnosis;
mod findings;
mod fix;
mod instance;
pub mod login;
mod nearest;
mod remedy;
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
use crate::model::requests::request::Request;
use crate::model::rule::FindingId;
use crate::model::table::{Order, Row, Table};
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count};
use crate::model::world::context::Context;
use crate::model::world::source::{Source, SourceState};

const MOST_BANNER_LINES: usize = 3;

#[derive(Default)]
pub struct ArgoCd {
    survey: Survey,
    groups: BTreeMap<FindingId, Group>,
    /// The findings with a fix, when the rows were last built.
    fixable: BTreeSet<FindingId>,
    trials: Source<Trial>,
    rows: OrdMap<Order, Row>,
}

impl Domain for ArgoCd {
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
        if changes.is_whole
            || changes.added.iter().chain(&changes.removed).any(|source| !source.causes.is_empty())
        {
            self.groups = findings::group(self.survey.troubled());
        }
        let mut findings: Vec<_> = self.groups.values().map(|group| self.finding(group, cx)).collect();
        let troubled = self.survey.troubled().filter(|source| source.index == 0);
        findings.extend(troubled.filter_map(|source| syncs::unending(&source.app, cx)));
        if self.survey.troubled().any(|source| syncs::may_give_up(&source.app)) {
            // A plan cannot start a source, and needs the sync windows.
            cx.hint(&argocd::projects());
        }
        let fixable =
            findings.iter().filter(|finding| finding.fix.is_some()).map(|finding| finding.id.clone());
        self.update_rows(&changes, fixable.collect(), cx);
        Report {
            table: Table { columns: columns(&self.trials), rows: self.rows.clone() },
            badge: badge(&findings, cx),
            findings,
            banner: self.banner(cx),
            empty: vec![empty(cx).into()],
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        let Request::Fix(id) = request else { return None };
        let group = self.groups.get(id)?;
        if let Some(plan) = syncs::plan(group, cx) {
            return Some(plan);
        }
        let sources: Vec<_> =
            self.survey.all().map(Arc::as_ref).filter(|source| source.home() == group.first.home()).collect();
        Some(match self.remedy(group, cx) {
            Some(Ok(remedy)) => fix::plan(group, &remedy, &sources, instance::sees_all(cx), cx),
            Some(Err(why)) => Err(Error::failed(why)),
            None => {
                Err(Error::failed(format!("{id} has no automatic fix"))
                    .remedy("Its evidence says what to do."))
            }
        })
    }
}

impl ArgoCd {
    fn remedy(&self, group: &Group, cx: &Context) -> Option<Result<Remedy, &'static str>> {
        let is_selected = self.survey.is_selected(group.cause.secret.as_ref()?);
        remedy::propose(group, is_selected || !instance::sees_all(cx), group.first.trial(&self.trials))
    }

    fn finding(&self, group: &Group, cx: &Context) -> Finding {
        let mut finding = group.finding(group.first.trial(&self.trials));
        finding.offers.extend(group.cause.secret.as_ref().and_then(|_| group.first.probe_offer()));
        if matches!(group.cause.reason, Reason::Rejected | Reason::Stale) {
            finding.explained_by = fix::unfinished(group.first.home(), cx).into_iter().collect();
        }
        match self.remedy(group, cx) {
            Some(Ok(remedy)) => finding
                .fixed_by(fix::summary(&remedy, instance::repo_server(cx, group.first.home()).as_deref())),
            Some(Err(why)) => finding.because(why),
            None if syncs::given_up(group).is_empty() => finding,
            None => finding.fixed_by("Sync again, if the sync windows allow it"),
        }
    }

    fn update_rows(&mut self, changes: &Changes, fixable: BTreeSet<FindingId>, cx: &Context) {
        let is_whole = changes.is_whole || fixable != self.fixable;
        self.fixable = fixable;
        let (sources, secrets): (Vec<&Arc<Diagnosis>>, Vec<&Arc<Credential>>) = if is_whole {
            self.rows.clear();
            (
                self.survey.all().collect(),
                self.survey.instances.values().flat_map(|instance| &instance.credentials).collect(),
            )
        } else {
            let touched = changes.added.iter().chain(&changes.removed);
            (changes.added.iter().collect(), touched.flat_map(|source| source.secrets()).collect())
        };
        for source in &changes.removed {
            self.rows.remove(&source.order());
        }
        for source in sources.into_iter().filter(|source| cx.options.shows(&source.app.metadata.namespace)) {
            let has_fix = source.causes.first().is_some_and(|cause| self.fixable.contains(&cause.id));
            self.rows.insert(source.order(), Row::new(SourceRow::new(source, has_fix, &self.trials)));
        }
        for secret in secrets {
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

/// The number of Applications with the worst kind of trouble that there is.
fn badge(findings: &[Finding], cx: &Context) -> Option<(Tone, usize)> {
    [Severity::Error, Severity::Warning].into_iter().find_map(|severity| {
        let affected = findings
            .iter()
            .filter(|finding| finding.severity == severity)
            .flat_map(|finding| &finding.affected);
        let shown: BTreeSet<_> =
            affected.filter(|app| cx.options.shows(app.namespace.as_deref().unwrap_or_default())).collect();
        (!shown.is_empty()).then(|| (severity.tone(), shown.len()))
    })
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
