//! The STACKIT pane: the whole project, the path to each cluster's nodes, and what is broken on it.

mod actions;
mod belonging;
mod bill;
pub mod boot;
mod detail;
pub mod leftovers;
pub mod links;
pub mod names;
pub mod outages;
mod rows;
pub mod servers;
mod sleep;
mod targets;
#[cfg(test)]
mod tests;
mod topology;
mod view;

use self::belonging::Belonging;
use self::view::{Sources, View};
use super::{Domain, Fault, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::objects::stackit::Project;
use crate::model::plans::op::Step;
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::requests::request::Request;
use crate::model::rule::Area;
use crate::model::text::Line;
use crate::model::text::error::{Error, Result};
use crate::model::world::context::Context;
use crate::model::world::source::SourceState;

const RULES: [fn(&View) -> Vec<Fault>; 18] = [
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
    names::missing,
    leftovers::bootstrap_servers,
    leftovers::bootstrap_objects,
    leftovers::unread_buckets,
    leftovers::duplicate_names,
    leftovers::unused_ips,
    leftovers::unused_volumes,
];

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
    sleep::explain(view, RULES.iter().flat_map(|rule| rule(view)).collect())
}

pub struct Stackit;

impl Domain for Stackit {
    fn areas(&self) -> &'static [Area] {
        &[Area::Stackit]
    }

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
        let all: Vec<Finding> = faults(&view).into_iter().map(|fault| fault.finding).collect();
        let table = rows::table(&view, &all);
        let (findings, left_out) = Belonging::new(&view).sort(all);
        let serious = findings.iter().map(|finding| finding.severity).filter(|it| *it != Severity::Info);
        Report {
            table,
            banner: left_out.into_iter().collect(),
            badge: serious.clone().min().map(|worst| (worst.tone(), serious.count())),
            findings,
            suspects: boot::suspects(&view),
            probes: boot::probes(&view),
            asleep: sleep::current(&view),
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        match request {
            Request::Fix(id) => {
                let sources = Sources::read(cx);
                let view = View::new(cx, &sources)?;
                let fault = faults(&view).into_iter().find(|fault| fault.finding.id == *id)?;
                let belonging = Belonging::new(&view);
                let owners = belonging.of_finding(&fault.finding);
                Some(Fault::plan([fault], request)?.map(|plan| belonging.noted(plan, &owners)))
            }
            Request::Act { action, object, uid } if actions::is_cloud(object) => {
                let sources = Sources::read(cx);
                let view = View::new(cx, &sources).ok_or_else(|| Error::failed("STACKIT is not configured"));
                Some(view.and_then(|view| {
                    let (plan, belonging) =
                        (actions::plan(&view, *action, object, uid)?, Belonging::new(&view));
                    Ok(belonging.noted(plan, &belonging.of_object(object, uid)))
                }))
            }
            _ => None,
        }
    }
}
