//! Pure rules: from a snapshot to rows, findings and plans. Domains do not import each other.

pub mod argocd;
pub mod basics;
pub mod crossplane;
pub mod csr;
pub mod day_two;
mod history;
pub mod jumpstarter;
pub mod resources;
pub mod stackit;
#[cfg(test)]
pub mod testing;

use std::any::Any;

use crate::model::context::Context;
use crate::model::error::{Error, Result};
use crate::model::finding::Finding;
use crate::model::pane::Pane;
use crate::model::plan::Plan;
use crate::model::request::{Offer, Probe, Request};
use crate::model::table::Table;
use crate::model::text::{Line, Tone};

/// Everything that one domain has to say.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub table: Table,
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
    /// What keys do anywhere in the pane.
    pub offers: Vec<Offer>,
    /// Why what was asked for by name cannot be shown.
    pub error: Option<Error>,
}

/// `self` holds caches and past changes only: the same snapshot always gives the same findings.
pub trait Domain: Any + Send {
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

pub fn all() -> Vec<Box<dyn Domain>> {
    vec![
        Box::new(crossplane::Crossplane::default()),
        Box::new(argocd::ArgoCd::default()),
        Box::new(stackit::Stackit),
        Box::new(jumpstarter::Jumpstarter::default()),
        Box::new(day_two::DayTwo),
        Box::new(history::History),
        Box::new(basics::Basics),
        Box::new(crossplane::Setup),
        Box::new(resources::Resources),
        Box::<csr::Csrs>::default(),
    ]
}

/// The trees of `KIND/NAME`, of `KIND` or of all claims, and the domain that their faults most often fold into.
pub fn for_trace(wanted: Option<String>) -> Vec<Box<dyn Domain>> {
    vec![Box::new(crossplane::Crossplane::tracing(wanted)), Box::new(argocd::ArgoCd::default())]
}
