//! Paths that lead nowhere. What should replace the missing part is the user's call, so none has a fix.

use std::net::IpAddr;

use super::Fault;
use super::links::{pools_missing, rightful};
use super::view::View;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::stackit::{Balancer, CloudKind, Cluster, Pool, RecordSet, Resource, Role};
use crate::model::rule::rules;
use crate::model::text::{count, list};

rules! {
    Stackit;
    /// A cluster's record gives an address that no balancer or server of the project has.
    RECORD_WITHOUT_BALANCER = "stackit.record-without-balancer";
    /// A cluster with servers lacks the record of `api`, `api-int` or `*.apps`.
    RECORD_MISSING = "stackit.record-missing";
    /// A target pool of a cluster is empty, or all its servers are stopped.
    POOL_DOWN = "stackit.pool-down";
}

/// Any web service can have an `api` record, so a cluster counts only with servers of its own.
fn clusters<'v, 'a>(view: &'v View<'a>) -> impl Iterator<Item = &'v Cluster<'a>> {
    let sources = view.sources;
    let is_known =
        sources.balancers.is_complete() && sources.records.is_complete() && sources.servers.is_complete();
    view.clusters.iter().filter(move |cluster| is_known && !cluster.members.is_empty())
}

pub fn records_without_balancer(view: &View) -> Vec<Fault> {
    // A cluster may use a proxy on one of its servers in place of a balancer.
    let is_held = |ip: &IpAddr| {
        let mut nics = view.servers.iter().flat_map(|server| &server.nics);
        view.balancers.iter().any(|balancer| balancer.has_address(*ip))
            || nics.any(|nic| [nic.ipv4, nic.ipv6, nic.public_ip].contains(&Some(*ip)))
    };
    let fault = |record: &RecordSet| -> Fault {
        let summary = format!("{} leads to no load balancer", record.host());
        let addresses = list(record.contents(), 3);
        Finding::new(RECORD_WITHOUT_BALANCER, Severity::Warning, record.reference(), summary)
            .because(format!("No load balancer or server of this project has {addresses}."))
            .because("Unless something outside the project answers there, create the balancer again.")
            .into()
    };
    let mut faults = Vec::new();
    for cluster in clusters(view) {
        let records = cluster.records.iter().copied();
        let lost = records.filter(|record| !record.ips().iter().any(is_held));
        faults.extend(lost.filter(|record| rightful(view, cluster, record).is_none()).map(fault));
    }
    faults
}

pub fn missing_records(view: &View) -> Vec<Fault> {
    let fault = |host: String| -> Fault {
        let summary = format!("There is no record for {host}");
        Finding::new(RECORD_MISSING, Severity::Warning, CloudKind::RecordSet.named(&host), summary)
            .because("OpenShift needs api, api-int and *.apps. Create it, unless another DNS server has it.")
            .into()
    };
    let is_missing = |host: &String| !view.sources.records.iter().any(|record| record.host() == *host);
    clusters(view)
        .flat_map(|cluster| Cluster::hosts_of(&cluster.domain))
        .filter(is_missing)
        .map(fault)
        .collect()
}

pub fn idle_pools(view: &View) -> Vec<Fault> {
    let fault = |cluster: &Cluster| -> Option<Fault> {
        let is_idle = |balancer: &Balancer, pool: &Pool| {
            // That has a finding of its own, with a fix.
            let lacks_a_member = cluster
                .members
                .iter()
                .flat_map(|member| pools_missing(cluster, member))
                .any(|(from, missed)| from.name == balancer.name && missed.name == pool.name);
            let mut servers = pool.targets.iter().map(|target| view.server_behind(balancer, target).found());
            !lacks_a_member && servers.all(|server| server.is_some_and(|server| server.status.is_stopped()))
        };
        let mut idle = Vec::new();
        for &balancer in cluster.balancers.iter().filter(|balancer| !balancer.status.is_leaving()) {
            let ports = Role::ControlPlane.ports().iter().chain(Role::Worker.ports());
            let pools = ports.filter_map(|&port| balancer.pool_behind(port));
            idle.extend(pools.filter(|pool| is_idle(balancer, pool)).map(|pool| (balancer, pool)));
        }
        let cause = idle.first()?.0.reference();
        let pools: Vec<_> = idle.iter().map(|(balancer, pool)| balancer.pool_reference(pool)).collect();
        let summary =
            format!("No server is running behind {} of {}", count(pools.len(), "pool"), cluster.name);
        let finding = Finding::new(POOL_DOWN, Severity::Error, cause, summary)
            .because(format!("Empty, or all stopped: {}.", list(pools.iter().map(|pool| pool.key()), 6)))
            .because("Clients of those ports cannot connect. `s` in the STACKIT pane starts a server.")
            .affecting(pools)
            .about(&cluster.domain);
        Some(finding.into())
    };
    clusters(view).filter_map(fault).collect()
}
