//! What everything else stands on: Nodes, Namespaces, and the way in through the router.

mod namespaces;
mod nodes;
mod router;

use super::{Domain, Report};
use crate::model::context::Context;
use crate::model::error::Result;
use crate::model::finding::Severity;
use crate::model::pane::Pane;
use crate::model::plan::Plan;
use crate::model::request::Request;

pub struct Basics;

impl Domain for Basics {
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
        Report {
            findings: [nodes::faults(cx), findings].concat(),
            suspects: recent.into_iter().chain(nodes::absent(cx)).chain(probed).collect(),
            probes: wildcard.iter().flat_map(router::Wildcard::probes).collect(),
            ..Report::default()
        }
    }

    fn plan(&self, _: &Request, _: &Context) -> Option<Result<Plan>> {
        None
    }
}
