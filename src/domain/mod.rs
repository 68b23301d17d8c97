//! Pure rules: from a snapshot to rows, findings and plans. Domains do not import each other.

pub mod alerts;
pub mod argocd;
pub mod changes;
pub mod cloud_provider;
pub mod cluster;
pub mod crossplane;
pub mod csr;
pub mod etcd;
pub mod gpu;
pub mod history;
pub mod ingress_tls;
pub mod jumpstarter;
pub mod keys;
pub mod resources;
pub mod stackit;
#[cfg(test)]
pub mod testing;

use std::any::Any;

use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::input::options::Options;
use crate::model::plans::plan::Plan;
use crate::model::requests::request::{Offer, Probe, Request};
use crate::model::rule::Area;
use crate::model::table::Table;
use crate::model::table::summary::Summary;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;

/// Everything that one domain has to say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    pub table: Table,
    /// What the console shows until the user asks for `table`.
    pub overview: Option<Table>,
    pub findings: Vec<Finding>,
    /// Faults only to someone who has the symptom. Guides show them, and `check` does not.
    pub suspects: Vec<Finding>,
    /// What a guide may try to learn more.
    pub probes: Vec<Probe>,
    /// A few lines above the rows.
    pub banner: Vec<Line>,
    /// Shown when there are no rows and every source is known.
    pub empty: Vec<Line>,
    /// The number beside the pane's name, when it is not zero.
    pub badge: Option<(Tone, usize)>,
    /// The numbers that stand above the first pane.
    pub summary: Summary,
    /// What keys do anywhere in the pane.
    pub offers: Vec<Offer>,
    /// The name of the current cluster, while its servers are asleep.
    pub asleep: Option<String>,
    /// Why what was asked for by name cannot be shown.
    pub error: Option<Error>,
}

/// `self` holds caches and past changes only: the same snapshot always gives the same findings.
pub trait Domain: Any + Send {
    /// Of its findings. `check --only` runs it for these alone.
    fn areas(&self) -> &'static [Area];

    /// Rules with no pane of their own name [`Pane::Findings`] and report no rows.
    fn pane(&self) -> Pane;

    /// Runs again whenever a source that it read through `cx` changes. A source that it stops
    /// reading stops being collected.
    fn analyse(&mut self, cx: &Context) -> Report;

    /// `None` if the request is another domain's. `analyse` has just seen the same snapshot.
    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>>;

    /// What a command that watches still waits for, a line each. `None` if nothing is expected.
    fn awaited(&self, _cx: &Context) -> Option<Vec<String>> {
        None
    }
}

/// A finding, and the plan of its fix where one is safe.
#[derive(Debug, Clone)]
pub struct Fault {
    finding: Finding,
    fix: Option<Plan>,
}

impl From<Finding> for Fault {
    fn from(finding: Finding) -> Self {
        Self { finding, fix: None }
    }
}

impl Fault {
    /// Unless the plan names what it rests on, it rests on its own steps.
    fn fixed(finding: Finding, mut plan: Plan) -> Self {
        if plan.basis.is_empty() {
            plan.basis.extend(plan.steps.iter().map(|step| step.summary.clone()));
        }
        Self { finding: finding.fixed_by(&plan.title), fix: Some(plan) }
    }

    fn fixable(finding: Finding, plan: Option<Plan>) -> Self {
        match plan {
            Some(plan) => Self::fixed(finding, plan),
            None => finding.into(),
        }
    }

    /// `None` unless the request is to fix one of these.
    fn plan(faults: impl IntoIterator<Item = Self>, request: &Request) -> Option<Result<Plan>> {
        let Request::Fix(id) = request else { return None };
        let fault = faults.into_iter().find(|fault| fault.finding.id == *id)?;
        Some(fault.fix.ok_or_else(|| {
            Error::failed(format!("{id} has no safe fix")).remedy("Its evidence says what to do.")
        }))
    }
}

/// A domain with no pane and no state.
pub trait Faults: Any + Send {
    const AREAS: &[Area];

    fn faults(cx: &Context) -> Vec<Fault>;

    fn findings(cx: &Context) -> Vec<Finding> {
        Self::faults(cx).into_iter().map(|fault| fault.finding).collect()
    }
}

impl<T: Faults> Domain for T {
    fn areas(&self) -> &'static [Area] {
        T::AREAS
    }

    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        Report { findings: T::findings(cx), ..Report::default() }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        Fault::plan(T::faults(cx), request)
    }
}

#[cfg(test)]
pub fn all() -> Vec<Box<dyn Domain>> {
    for_areas(&Options::default())
}

/// Those that `check --only` and `--skip` leave something to do.
pub fn for_areas(options: &Options) -> Vec<Box<dyn Domain>> {
    let mut domains: Vec<Box<dyn Domain>> = vec![
        Box::<crossplane::Crossplane>::default(),
        Box::<argocd::ArgoCd>::default(),
        Box::new(stackit::Stackit),
        Box::<jumpstarter::Jumpstarter>::default(),
        Box::new(ingress_tls::IngressTls),
        Box::new(gpu::Gpu),
        Box::new(cloud_provider::CloudProvider),
        Box::new(history::History),
        Box::<cluster::Cluster>::default(),
        Box::new(crossplane::Prerequisites),
        Box::new(resources::Resources),
        Box::<csr::Csrs>::default(),
        Box::new(keys::Keys),
        Box::new(etcd::EtcdMembers),
    ];
    domains.retain(|domain| options.checks_any(domain.areas()));
    domains
}

/// The trees of `KIND/NAME`, of `KIND` or of all claims, and the domain that their faults most often fold into.
pub fn for_trace(wanted: Option<String>) -> Vec<Box<dyn Domain>> {
    vec![Box::new(crossplane::Crossplane::tracing(wanted)), Box::new(argocd::ArgoCd::default())]
}
