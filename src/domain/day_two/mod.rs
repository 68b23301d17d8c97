//! What is added to a cluster after its install, whether by upkeel or by hand. One file a subject.

mod acme;
mod ccm;
mod csi;
mod default_certificate;
mod gpu;
mod provider;
#[cfg(test)]
mod provider_tests;
mod storage;

use super::{Domain, Report};
use crate::model::context::Context;
use crate::model::error::{Error, Result};
use crate::model::finding::Finding;
use crate::model::pane::Pane;
use crate::model::plan::Plan;
use crate::model::request::Request;

/// How the ids of this domain's findings begin.
const AREAS: [&str; 5] = ["ccm.", "csi.", "storage.", "ingress-tls.", "gpu."];

#[rustfmt::skip]
const RULES: &[fn(&Context) -> Vec<Fault>] = &[
    acme::faults,
    acme::stuck_challenges,
    default_certificate::faults,
    gpu::faults,
    ccm::faults,
    csi::faults,
    storage::faults,
];

/// A finding, and the plan of its fix where one is safe.
struct Fault {
    finding: Finding,
    fix: Option<Plan>,
}

impl From<Finding> for Fault {
    fn from(finding: Finding) -> Self {
        Self { finding, fix: None }
    }
}

impl Fault {
    fn fixed(finding: Finding, mut plan: Plan) -> Self {
        plan.basis.extend(plan.steps.iter().map(|step| step.summary.clone()));
        Self { finding: finding.fixed_by(&plan.title), fix: Some(plan) }
    }
}

fn faults(cx: &Context) -> impl Iterator<Item = Fault> {
    RULES.iter().flat_map(|rule| rule(cx))
}

/// The findings whose ids begin with `area`, for an install that has failed.
pub fn findings(cx: &Context, area: &str) -> Vec<Finding> {
    faults(cx).map(|fault| fault.finding).filter(|finding| finding.id.0.starts_with(area)).collect()
}

pub struct DayTwo;

impl Domain for DayTwo {
    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        Report { findings: findings(cx, ""), ..Report::default() }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        let Request::Fix(id) = request else { return None };
        AREAS.iter().any(|area| id.0.starts_with(area)).then(|| {
            let fault = faults(cx).find(|fault| fault.finding.id == *id);
            let fault = fault.ok_or_else(|| Error::failed(format!("{id} is no longer found")))?;
            fault.fix.ok_or_else(|| Error::failed(format!("{id} has no safe fix")))
        })
    }
}
