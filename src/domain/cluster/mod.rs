//! What any Kubernetes or OpenShift cluster can suffer from, one file a subject.
//!
//! Each rule judges one object alone, and says what that breaks and needs. `app::findings` joins them.

pub mod admission;
pub mod api;
pub mod application_sets;
pub mod autoscalers;
pub mod certificates;
mod daily;
pub mod drain;
mod index;
pub mod machines;
pub mod namespaces;
pub mod network;
pub mod nodes;
mod objects;
pub mod olm;
pub mod operators;
mod overview;
pub mod policies;
pub mod pools;
pub mod router;
pub mod schedules;
pub mod storage;
#[cfg(test)]
mod tests;
pub mod version;
pub mod workloads;

use std::collections::BTreeMap;

use self::objects::{Indexes, Objects};
use super::{Domain, Fault, Report};
use crate::model::findings::causality::{Clue, Insight};
use crate::model::findings::finding::{Finding, Fix, Severity};
use crate::model::findings::pane::Pane;
use crate::model::objects::argocd::{Application, applications};
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::rule::{Area, FindingId, Rule};
use crate::model::text::error::Result;
use crate::model::world::context::Context;
use crate::model::world::derived::Derived;
use crate::model::world::memo::Memo;
use crate::model::world::object::{Meta, ObjectRef};

/// The areas of the rules that read pods.
const OF_PODS: &[Area] =
    &[Area::Cluster, Area::Workload, Area::Network, Area::Storage, Area::Api, Area::Upgrade];

type Rules = fn(&Context) -> Vec<Fault>;

/// These read no pod, so they run again only when one of their own sources changes.
const APART: [(Area, Rules); 11] = [
    (Area::Cluster, nodes::faults),
    (Area::Cluster, machines::faults),
    (Area::Upgrade, version::faults),
    (Area::Cluster, operators::faults),
    (Area::Upgrade, pools::faults),
    (Area::Storage, storage::faults),
    (Area::Workload, autoscalers::faults),
    (Area::Olm, olm::faults),
    (Area::Workload, schedules::faults),
    (Area::Argocd, application_sets::faults),
    (Area::Certificate, certificates::faults),
];

#[derive(Default)]
pub struct Cluster {
    indexes: Indexes,
    apart: [Memo<Vec<Fault>>; APART.len()],
    network: network::Judged,
    complaints: Derived<Application, String>,
    faults: Vec<Fault>,
    overview: overview::Overview,
}

impl Domain for Cluster {
    fn areas(&self) -> &'static [Area] {
        &[
            Area::Cluster,
            Area::Upgrade,
            Area::Workload,
            Area::Network,
            Area::Storage,
            Area::Api,
            Area::Olm,
            Area::Certificate,
            Area::Argocd,
        ]
    }

    fn pane(&self) -> Pane {
        Pane::Cluster
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let objects = cx.needed_for(OF_PODS, || Objects::read(cx, &mut self.indexes));
        // What may only need more time is of interest to someone who waits for it, and to nobody else.
        let (recent, mut findings): (Vec<_>, Vec<_>) = cx
            .needed_for(&[Area::Cluster], || [namespaces::leaving(cx), router::controllers(&objects)])
            .concat()
            .into_iter()
            .partition(|it| it.severity == Severity::Info);
        findings.extend(cx.needed_for(OF_PODS, || workloads::findings(&objects)));
        findings.extend(cx.needed_for(&[Area::Network], || self.network.findings(&objects)));
        findings.extend(cx.needed_for(&[Area::Upgrade], || drain::findings(&objects)));
        let apart = self
            .apart
            .iter_mut()
            .zip(APART)
            .flat_map(|(memo, (area, rules))| cx.needed_for(&[area], || memo.get(cx, rules).clone()));
        let mut faults: Vec<Fault> = apart.chain(findings.into_iter().map(Fault::from)).collect();

        // Some causes look healthy, or cannot be seen at all, and only the messages of others tell of them.
        self.complaints.follow(&cx.hint(&applications()), api::complaint);
        let complaints = self.complaints.values().map(String::as_str);
        let messages: Vec<&str> =
            faults.iter().flat_map(|it| it.finding.causality.messages()).chain(complaints).collect();
        let mut blamed = cx.needed_for(&[Area::Api], || api::faults(&objects, &messages));
        blamed.extend(operators::blamed(&objects, &faults).into_iter().map(Fault::from));
        faults.append(&mut blamed);
        self.faults = merged(faults);
        for Fault { finding, .. } in self.faults.iter_mut().filter(|it| it.fix.is_none()) {
            finding.fix =
                workloads::rollback::offer(cx, finding).map(|summary| Fix { summary, operation: None });
        }

        let wildcard = router::Wildcard::of(cx);
        let probed = wildcard.iter().flat_map(|wildcard| [wildcard.dns(cx), wildcard.tls(cx)]).flatten();
        let findings = self.faults.iter().map(|fault| fault.finding.clone()).collect();
        Report {
            suspects: recent.into_iter().chain(nodes::absent(cx)).chain(probed).collect(),
            probes: wildcard.iter().flat_map(router::Wildcard::probes).collect(),
            ..cx.needed_for(&[Area::Cluster], || self.overview.report(&objects, findings))
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        if let Request::Daily(request) = request {
            return Some(daily::plan(request, cx));
        }
        let Request::Fix(id) = request else { return None };
        let mut fault = self.faults.iter().find(|it| it.finding.id == *id)?.clone();
        fault.fix = fault.fix.or_else(|| workloads::rollback::plan(cx, &fault.finding));
        Fault::plan([fault], request)
    }
}

/// Several objects can blame one cause, which is then one finding.
fn merged(faults: Vec<Fault>) -> Vec<Fault> {
    let mut by_id: BTreeMap<FindingId, usize> = BTreeMap::new();
    let mut merged: Vec<Fault> = Vec::new();
    for mut fault in faults {
        fault.finding.causality.insight = Insight::General;
        let at = *by_id.entry(fault.finding.id.clone()).or_insert(merged.len());
        match merged.get_mut(at) {
            Some(Fault { finding: first, .. }) => {
                first.severity = first.severity.min(fault.finding.severity);
                first.affected.extend(fault.finding.affected.iter().cloned());
                first.causality.breaks.append(&mut fault.finding.causality.breaks);
            }
            None => merged.push(fault),
        }
    }
    merged
}

/// "Deployment shop/web" and how it stands. Unless that is only information, it explains what needs the object.
fn failing(rule: Rule, severity: Severity, object: &ObjectRef, state: impl Into<String>) -> Finding {
    let (state, subject) = (state.into(), format!("{}/{}", object.kind.kind.to_lowercase(), object.key()));
    let finding = Finding::new(rule, severity, object.clone(), format!("{object} {state}"))
        .about(subject)
        .in_state(state);
    finding.breaking((severity != Severity::Info).then(|| Clue::Object(object.clone())))
}

/// What waits for an object by the object's own account: its owners, and the Application that deploys it.
fn dependents(meta: &Meta) -> impl Iterator<Item = Clue> {
    let tracked = meta.annotation("argocd.argoproj.io/tracking-id").and_then(|id| id.split(':').next());
    let application =
        tracked.or(meta.label("app.kubernetes.io/instance")).and_then(|name| name.rsplit('_').next());
    // A static pod's owner is its Node, which does not wait for it.
    let owners = meta.owners.iter().filter(|owner| owner.kind != "Node");
    let owners =
        owners.flat_map(|owner| [owner.reference(&meta.namespace), owner.reference("")]).map(Clue::Object);
    owners.chain(application.map(|name| Clue::Application(name.to_owned())))
}

fn is_platform(namespace: &str) -> bool {
    namespace.starts_with("openshift-") || namespace.starts_with("kube-")
}

/// The text between two marks.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
