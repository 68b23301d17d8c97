//! The STACKIT pane: the whole project, the path to each cluster's nodes, and what is broken on it.

mod actions;
mod boot;
mod detail;
mod leftovers;
mod links;
mod outages;
mod picture;
mod rows;
mod servers;
mod targets;
#[cfg(test)]
mod tests;
mod view;

use self::view::{Sources, View};
use super::{Domain, Report};
use crate::model::context::Context;
use crate::model::error::{Error, Result};
use crate::model::finding::{Finding, Severity};
use crate::model::objects::stackit::Project;
use crate::model::pane::Pane;
use crate::model::plan::{Confirmation, Plan, Step};
use crate::model::request::Request;
use crate::model::source::SourceState;
use crate::model::text::Line;

const RULES: [fn(&View) -> Vec<Fault>; 16] = [
    links::failures,
    servers::stopped,
    servers::missing,
    targets::silent,
    links::wrong_records,
    links::targets_without_server,
    links::servers_outside_pool,
    links::servers_without_node,
    outages::records_without_balancer,
    outages::missing_records,
    outages::idle_pools,
    leftovers::bootstrap_servers,
    leftovers::bootstrap_objects,
    leftovers::unread_buckets,
    leftovers::duplicate_names,
    leftovers::unused_ips,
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
    fn fixed(finding: Finding, plan: Plan) -> Self {
        Self { finding: finding.fixed_by(&plan.title), fix: Some(plan) }
    }
}

fn plan(project: &Project, title: impl Into<String>, steps: Vec<Step>) -> Plan {
    Plan {
        basis: steps.iter().map(|step| step.summary.clone()).collect(),
        lock: Some(format!("stackit/{}", project.id)),
        ..Plan::new(title, steps)
    }
}

fn destructive(plan: Plan, name: &str) -> Plan {
    Plan { confirmation: Confirmation::TypeName(name.to_owned()), ..plan }
}

fn faults(view: &View) -> Vec<Fault> {
    RULES.iter().flat_map(|rule| rule(view)).collect()
}

pub struct Stackit;

impl Domain for Stackit {
    fn pane(&self) -> Pane {
        Pane::Stackit
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let project = cx.read(&crate::model::objects::stackit::project());
        if let SourceState::NotInstalled { reason } = project.state() {
            let empty = vec![Line::from("STACKIT is not configured."), Line::default(), reason.into()];
            return Report { empty, ..Report::default() };
        }
        let sources = Sources::read(cx);
        let Some(view) = View::new(cx, &sources) else { return Report::default() };
        let findings: Vec<Finding> = faults(&view).into_iter().map(|fault| fault.finding).collect();
        let serious = findings.iter().filter(|finding| finding.severity != Severity::Info);
        Report {
            table: rows::table(&view, &findings),
            badge: serious
                .clone()
                .map(|finding| finding.severity)
                .min()
                .map(|worst| (worst.tone(), serious.count())),
            findings,
            suspects: boot::suspects(&view),
            probes: boot::probes(&view),
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        let with_view = |make: &dyn Fn(&View) -> Result<Plan>| {
            let sources = Sources::read(cx);
            Some(
                View::new(cx, &sources)
                    .map_or(Err(Error::failed("STACKIT is not configured")), |view| make(&view)),
            )
        };
        match request {
            Request::Fix(id) if id.rule().starts_with("stackit.") => with_view(&|view| {
                let fault = faults(view).into_iter().find(|fault| fault.finding.id == *id);
                let fault = fault.ok_or_else(|| Error::failed(format!("{id} is no longer found")))?;
                fault.fix.ok_or_else(|| Error::failed(format!("{id} has no safe fix")))
            }),
            Request::Act { action, object, uid } if actions::is_cloud(object) => {
                with_view(&|view| actions::plan(view, *action, object, uid))
            }
            _ => None,
        }
    }
}
