//! Balancers whose targets do not answer. STACKIT does not say which, or how many.

use super::Fault;
use super::links::BALANCER_ERROR;
use super::view::View;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::node::Node;
use crate::model::objects::openshift::routing::ingress_controllers;
use crate::model::objects::stackit::{Balancer, Pool, Resource, Role};
use crate::model::text::{Line, count};

/// The installer has given up by then.
const BOOTSTRAP_SECONDS: i64 = 90 * 60;

pub fn silent(view: &View) -> Vec<Fault> {
    let fault = |balancer: &Balancer| {
        let (severity, why) = match routers_among_spare_nodes(view, balancer) {
            Some(routers) => (
                Severity::Warning,
                format!(
                    "Its nodes are Ready, and those without one of the {} never answer on ports 80 and 443.",
                    count(routers, "router")
                ),
            ),
            None if is_bootstrapping(view, balancer) => (
                Severity::Warning,
                "Its cluster is being installed, and its nodes answer once they have joined.".to_owned(),
            ),
            None => {
                (Severity::Error, "Where no target of a pool answers, clients cannot connect.".to_owned())
            }
        };
        let summary = format!("Targets of load balancer {} do not answer", balancer.name);
        let mut finding =
            Finding::new(BALANCER_ERROR, severity, balancer.reference(), summary).about(&balancer.name);
        finding.evidence = balancer.error_texts().iter().map(Line::from).collect();
        finding.because(why).into()
    };
    view.balancers.iter().copied().filter(|balancer| balancer.has_silent_targets()).map(fault).collect()
}

fn is_bootstrapping(view: &View, balancer: &Balancer) -> bool {
    let clusters =
        view.clusters.iter().filter(|cluster| cluster.has(balancer) && !view.has_bootstrapped(cluster));
    clusters.flat_map(|cluster| &cluster.members).any(|member| {
        member.role == Role::Bootstrap
            && member.server.created_at.is_some_and(|at| !view.cx.is_older(at, BOOTSTRAP_SECONDS))
    })
}

/// How many routers run, if the cluster is seen to work and has more ingress targets than routers.
fn routers_among_spare_nodes(view: &View, balancer: &Balancer) -> Option<usize> {
    let cluster = view.clusters.iter().find(|cluster| cluster.has(balancer))?;
    let is_up = |ip| {
        let mut members = cluster
            .members
            .iter()
            .filter(|it| it.server.status.is_ready() && balancer.reaches(it.server, ip));
        members.any(|member| view.node(cluster, member).found().is_some_and(Node::is_ready))
    };
    let is_whole =
        |pool: &Pool| !pool.targets.is_empty() && pool.targets.iter().all(|target| is_up(target.ip));
    if !balancer.target_pools.iter().all(is_whole) {
        return None;
    }
    let routers = view.cx.hint(&ingress_controllers()).iter().map(|it| it.status.available_replicas).sum();
    let mut pools = Role::Worker.ports().iter().filter_map(|&port| balancer.pool_behind(port));
    pools.any(|pool| (1..pool.targets.len()).contains(&routers)).then_some(routers)
}
