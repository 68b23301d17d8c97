//! What any Kubernetes or OpenShift cluster can suffer from, one file a subject.

pub mod namespaces;
pub mod nodes;
pub mod router;
pub mod storage;

use super::{Domain, Fault, Report};
use crate::model::findings::finding::Severity;
use crate::model::findings::pane::Pane;
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;
use crate::model::text::error::Result;
use crate::model::world::context::Context;

pub struct Cluster;

impl Domain for Cluster {
    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let wildcard = router::Wildcard::of(cx);
        let probed = wildcard.iter().flat_map(|wildcard| [wildcard.dns(cx), wildcard.tls(cx)]).flatten();
        let all = [namespaces::leaving(cx), router::controllers(cx)].concat();
        // What may only need more time is of interest to someone who waits for it, and to nobody else.
        let (recent, findings): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|it| it.severity == Severity::Info);
        let storage = storage::faults(cx).into_iter().map(|fault| fault.finding).collect();
        Report {
            findings: [nodes::faults(cx), findings, storage].concat(),
            suspects: recent.into_iter().chain(nodes::absent(cx)).chain(probed).collect(),
            probes: wildcard.iter().flat_map(router::Wildcard::probes).collect(),
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        Fault::plan(storage::faults(cx), request)
    }
}
