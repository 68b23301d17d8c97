//! Runs each domain whose inputs have changed, and tells the collector what they read.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use strum::VariantArray;

use super::fleet::SharedProject;
use super::view::{PaneView, SourceView, View, with_unreadable_rows};
use super::{absence, changes, findings, mutes, notify};
use crate::collect::{Collector, Link, Store, Task};
use crate::domain::changes::LastSyncs;
use crate::domain::{Domain, Report};
use crate::model::findings::change::Change;
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::findings::shared::Shared;
use crate::model::input::options::Options;
use crate::model::objects::k8s::{NAMESPACE, identity};
use crate::model::objects::openshift::config;
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::rule::FindingId;
use crate::model::text::closest;
use crate::model::text::error::{Error, Result};
use crate::model::world::context::{Context, Inputs, Need};
use crate::model::world::feed::{Feed, Query, Watch};
use crate::model::world::memo::Memo;
use crate::model::world::object::Bare;
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::{Lookup, SourceState};
use crate::model::world::target::Target;
use crate::runbook::guide::Tried;
use crate::runbook::guide::reading::{DomainRun, GuideState};

struct Slot {
    domain: Box<dyn Domain>,
    report: Arc<Report>,
    /// `None` until the first run.
    inputs: Option<Inputs>,
}

pub struct Analyser {
    store: Store,
    collector: Collector,
    /// In a fleet, it polls in place of the collector.
    pub project: Option<Arc<SharedProject>>,
    options: Arc<Options>,
    target: Target,
    slots: Vec<Slot>,
    /// Of the header, the changes and the evidence that is added after folding.
    header_inputs: Option<Inputs>,
    /// Of the latest plan, which is made again at confirmation.
    plan_inputs: Option<Inputs>,
    pub is_plan_loading: bool,
    changes: Memo<Shared<Change>>,
    last_syncs: LastSyncs,
    findings: Memo<Arc<Report>>,
    /// The one that the reports were made from.
    snapshot: Snapshot,
    view: Arc<View>,
}

impl Analyser {
    pub fn new(
        domains: Vec<Box<dyn Domain>>,
        store: Store,
        collector: Collector,
        options: Options,
        target: Target,
    ) -> Self {
        let slots =
            domains.into_iter().map(|domain| Slot { domain, report: Arc::default(), inputs: None }).collect();
        Self {
            store,
            collector,
            project: None,
            options: Arc::new(options),
            target,
            slots,
            header_inputs: None,
            plan_inputs: None,
            is_plan_loading: false,
            changes: Memo::default(),
            last_syncs: LastSyncs::default(),
            findings: Memo::default(),
            snapshot: Snapshot::default(),
            view: Arc::default(),
        }
    }

    /// The same allocation as last time if nothing has changed.
    pub fn refresh(&mut self) -> Arc<View> {
        self.snapshot = self.store.snapshot();
        // Read second, since the reply that filled the snapshot may also have set the clock.
        let (provenance, clock) = (self.collector.provenance(), self.store.clock.clone());
        let now = provenance.as_ref().map_or_else(|| clock.now(), |files| files.captured);
        let (snapshot, link) = (&self.snapshot, self.collector.link());
        let context = || Context::new(snapshot, &self.options, &self.target, now);
        let is_due =
            |inputs: &Option<Inputs>| inputs.as_ref().is_none_or(|inputs| inputs.changed(snapshot, now));
        let (mut changed, mut findings_changed) = (link != self.view.link, false);

        for slot in self.slots.iter_mut().filter(|slot| is_due(&slot.inputs)) {
            let cx = context();
            let report = match &provenance {
                Some(files) => absence::analyse(&mut *slot.domain, &cx, snapshot, files),
                None => slot.domain.analyse(&cx),
            };
            debug_assert!(report.findings.iter().all(|it| slot.domain.areas().contains(&it.rule.area)));
            findings_changed |= slot.inputs.is_none() || report.findings != slot.report.findings;
            (slot.report, slot.inputs, changed) = (Arc::new(report), Some(cx.into_inputs()), true);
        }
        if !changed && !is_due(&self.header_inputs) {
            return self.view.clone();
        }
        let cx = context();
        let ((target, platform), missing_namespace) = (header(&cx), missing_namespace(&cx));
        let has_all_panes = self.slots.iter().any(|slot| slot.domain.pane() == Pane::Findings);
        let changes =
            self.changes.get(&cx, |cx| changes::listed(cx, has_all_panes, &mut self.last_syncs)).clone();
        if findings_changed {
            self.findings = Memo::default();
        }
        let fold = |cx: &Context| {
            let reported =
                self.slots.iter().map(|slot| (slot.domain.pane(), slot.report.findings.as_slice()));
            let finish = |found: &mut Vec<_>| {
                if has_all_panes {
                    changes::add_evidence(cx, found)
                }
                match provenance {
                    None => mutes::apply(cx, found).into_iter().chain(notify::trouble(cx)).collect(),
                    Some(_) => Vec::new(),
                }
            };
            Arc::new(findings::report(reported, cx, &self.view.pane(Pane::Findings).report, finish))
        };
        let findings = self.findings.get(&cx, fold).clone();
        self.header_inputs = Some(cx.into_inputs());
        self.collect();

        let panes = Pane::VARIANTS.iter().map(|&pane| self.pane_view(pane, &findings)).collect();
        let options = self.options.clone();
        self.view = Arc::new(
            View { panes, changes, link, target, options, platform, missing_namespace, provenance, clock }
                .allowing_for_sleep(),
        );
        self.view.clone()
    }

    fn collect(&mut self) {
        let inputs = self.slots.iter().filter_map(|slot| slot.inputs.as_ref()).chain(&self.header_inputs);
        let reads = inputs.chain(&self.plan_inputs).flat_map(|inputs| &inputs.reads);
        let is_read = |source: &str| reads.clone().any(|(name, _)| name == source);
        match &self.project {
            Some(project) => project.poller().want(&is_read),
            None if self.collector.provenance().is_none() => self.collector.stackit.want(&is_read),
            None => {}
        }
        self.collector.fetch(reads.clone().map(|(name, _)| name.as_str()));
        self.collector
            .want(&reads.filter_map(|(name, read)| Some((name.as_str(), read.watch.as_ref()?))).collect());
    }

    fn pane_view(&self, pane: Pane, findings: &Arc<Report>) -> PaneView {
        let slots = || self.slots.iter().filter(|slot| pane == Pane::Findings || slot.domain.pane() == pane);
        let header = self.header_inputs.iter().filter(|_| pane == Pane::Findings);
        let mut needs: BTreeMap<&str, Need> = BTreeMap::new();
        for (name, read) in
            slots().filter_map(|slot| slot.inputs.as_ref()).chain(header).flat_map(|inputs| &inputs.reads)
        {
            needs.entry(name).and_modify(|need| *need = read.need.max(*need)).or_insert(read.need);
        }
        let sources: Vec<_> =
            needs.into_iter().map(|(name, need)| SourceView::of(&self.snapshot, name, need)).collect();
        let report = match pane {
            Pane::Findings => findings.clone(),
            _ => with_unreadable_rows(
                slots().next().map(|slot| slot.report.clone()).unwrap_or_default(),
                &sources,
            ),
        };
        PaneView { report, sources }
    }

    /// When a rule's answer next changes with no change in the world.
    pub fn expires(&self) -> Option<Timestamp> {
        let inputs = self.slots.iter().filter_map(|slot| slot.inputs.as_ref()).chain(&self.header_inputs);
        let next = inputs.filter_map(|inputs| inputs.expires).min();
        next.filter(|_| self.view.provenance.is_none())
    }

    /// Each list that the rules read, by its source's name, and the snapshot that they read it in.
    pub fn basis(&self) -> (BTreeMap<String, Query>, Snapshot) {
        let inputs = self.slots.iter().filter_map(|slot| slot.inputs.as_ref()).chain(&self.header_inputs);
        let reads = inputs.flat_map(|inputs| &inputs.reads);
        let queries =
            reads.filter_map(|(name, read)| Some((name.clone(), read.watch.as_ref()?.query.clone())));
        (queries.collect(), self.snapshot.clone())
    }

    pub fn plan(&mut self, request: &Request) -> Result<Plan> {
        let view = self.refresh();
        let cx = Context::new(&self.snapshot, &self.options, &self.target, view.now());
        let answer =
            self.slots.iter().find_map(|slot| Some((slot.domain.pane(), slot.domain.plan(request, &cx)?)));
        let inputs = cx.into_inputs();
        let is_loading =
            |name: &str| self.snapshot.data(name).is_none_or(|it| it.state == SourceState::Loading);
        self.is_plan_loading = !matches!(view.link, Link::Down(_))
            && inputs.reads.iter().any(|(name, read)| read.watch.is_some() && is_loading(name));
        self.plan_inputs = Some(inputs);
        self.collect();
        let is_cloud = matches!(answer, Some((Pane::Stackit, _)));
        match (answer, &view.link, request) {
            (_, Link::Down(error), _) if !is_cloud => Err(error.clone()),
            (Some((_, Ok(plan))), ..) => Ok(Plan { target: view.target.clone(), ..plan }),
            (_, _, Request::Fix(id)) if self.reported(id).is_none() => Err(no_such_finding(id, &view)),
            (Some((_, Err(error))), ..) => Err(error),
            (None, _, Request::Fix(id)) => {
                Err(Error::failed(format!("{id} has no automatic fix"))
                    .remedy("Its evidence says what to do."))
            }
            (None, ..) => Err(Error::failed("that cannot be done here")),
        }
    }

    pub fn awaited(&mut self, pane: Pane) -> Option<Vec<String>> {
        let now = self.refresh().now();
        let cx = Context::new(&self.snapshot, &self.options, &self.target, now);
        self.slots.iter().find(|slot| slot.domain.pane() == pane)?.domain.awaited(&cx)
    }

    pub fn watch(&self, name: &str, watch: &Watch) -> Option<Task> {
        self.collector.watch(name, watch)
    }

    /// Lets a guide see what each domain says now, and what it read.
    pub fn consult<T>(&mut self, tried: &Tried, read: impl FnOnce(&GuideState) -> T) -> T {
        let view = self.refresh();
        let runs = self.slots.iter().filter_map(|slot| {
            Some(DomainRun { domain: &*slot.domain, report: &slot.report, inputs: slot.inputs.as_ref()? })
        });
        let (runs, causes, target) = (runs.collect(), view.all_findings(), &view.target);
        read(&GuideState {
            runs,
            causes,
            snapshot: &self.snapshot,
            options: &self.options,
            target,
            tried,
            now: view.now(),
        })
    }

    pub fn poll_now(&self) {
        match &self.project {
            Some(project) => project.poller().refresh(),
            None => self.collector.stackit.refresh(),
        }
    }

    /// The finding, also if it was folded into another, or if only guides show it.
    pub fn reported(&self, id: &FindingId) -> Option<&Finding> {
        let reports = self.slots.iter().map(|slot| &slot.report);
        let reported = reports.flat_map(|report| report.findings.iter().chain(&report.suspects));
        reported.chain(self.view.all_findings()).find(|finding| finding.id == *id)
    }
}

pub(super) fn no_such_finding(id: &FindingId, view: &View) -> Error {
    if let Some(near) = closest(&id.0, view.all_findings().iter().map(|finding| finding.id.0.as_str())) {
        return Error::usage(format!("there is no finding {id}")).remedy(format!("Did you mean {near}?"));
    }
    match view.doubt(Pane::Findings) {
        Some(doubt) => Error {
            message: format!("cannot tell whether there is a finding {id}: {}", doubt.message),
            ..doubt
        },
        None => {
            Error::usage(format!("there is no finding {id}")).remedy("`upkeel check` lists the current ones.")
        }
    }
}

fn missing_namespace(cx: &Context) -> Option<String> {
    let name = cx.options.namespace.as_ref()?;
    let namespaces = cx.hint(&Feed::<Bare>::watch("namespaces", NAMESPACE).only(name));
    matches!(namespaces.find("", name), Lookup::Absent).then(|| name.clone())
}

/// The target with the server's own name for the user, and what the cluster runs.
fn header(cx: &Context) -> (Target, Option<String>) {
    let identity = cx.hint(&identity::feed()).iter().next().cloned().unwrap_or_default();
    let openshift = cx
        .hint(&config::versions())
        .iter()
        .map(|cluster| cluster.status.desired.version.clone())
        .find(|v| !v.is_empty());
    let kubernetes =
        identity.kubernetes_version.map(|version| format!("Kubernetes {}", version.trim_start_matches('v')));
    let target =
        Target { user: identity.user.unwrap_or_else(|| cx.target.user.clone()), ..cx.target.clone() };
    (target, openshift.map(|version| format!("OpenShift {version}")).or(kubernetes))
}
