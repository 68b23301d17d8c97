//! What the project proves about the nodes of the current cluster.

#[cfg(test)]
mod tests;

use std::net::IpAddr;

use super::{Cluster, Member, Resource, balancers, records, servers};
use crate::model::objects::openshift::config::{api_hosts, infrastructures};
use crate::model::world::context::Context;
use crate::model::world::object::ObjectRef;
use crate::model::world::source::SourceState;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ClusterHosts {
    Loading,
    Unpaired {
        reason: String,
    },
    /// Unless `live`, the list may be old or short.
    Paired {
        hosts: Vec<Host>,
        live: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Host {
    /// The name that its Node has or will have.
    pub node: String,
    pub ips: Vec<IpAddr>,
    pub server: ObjectRef,
}

impl Cluster<'_> {
    /// Whether one of its records is a name of the API that upkeel is connected to.
    pub fn is_current(&self, cx: &Context) -> bool {
        let hosts = api_hosts(cx);
        self.records.iter().any(|record| hosts.contains(&record.host()))
    }
}

/// The servers of the current cluster that become Nodes.
pub fn cluster_hosts(cx: &Context) -> ClusterHosts {
    let (records, balancers, servers) = (cx.hint(&records()), cx.hint(&balancers()), cx.hint(&servers()));
    let unpaired = |reason: &str| ClusterHosts::Unpaired { reason: reason.to_owned() };
    if matches!(records.state(), SourceState::NotInstalled { .. }) {
        return unpaired("STACKIT is not configured");
    }
    let infrastructures = cx.hint(&infrastructures());
    if [records.state(), balancers.state(), servers.state(), infrastructures.state()]
        .contains(&&SourceState::Loading)
    {
        return ClusterHosts::Loading;
    }
    let all = Cluster::all(
        &records.iter().collect::<Vec<_>>(),
        &balancers.iter().collect::<Vec<_>>(),
        &servers.iter().collect::<Vec<_>>(),
    );
    let current: Vec<_> = all.iter().filter(|cluster| cluster.is_current(cx)).collect();
    let cluster = match current[..] {
        [cluster] => cluster,
        [] if records.is_complete() => {
            return unpaired("no DNS record of the STACKIT project names this cluster's API");
        }
        [] => return unpaired("the DNS records of the STACKIT project could not be read"),
        _ => return unpaired("the API's names belong to more than one cluster of the STACKIT project"),
    };
    let live = records.is_complete() && balancers.is_complete() && servers.is_complete();
    // Without the balancers, nothing shows which network an unlabelled server must be on.
    let has_evidence = |member: &Member| {
        balancers.is_complete() || !cluster.balancers.is_empty() || member.server.labels.owner().is_some()
    };
    let hosts = cluster
        .members
        .iter()
        .filter(|member| member.role.becomes_node() && has_evidence(member) && holds_name(cluster, member))
        .map(|member| Host {
            node: member.node.clone(),
            ips: member.server.ips(),
            server: member.server.reference(),
        });
    ClusterHosts::Paired { hosts: hosts.collect(), live }
}

/// Of several servers with one name, only the single one that a pool lists may claim it.
fn holds_name(cluster: &Cluster, member: &Member) -> bool {
    let is_pooled = |member: &Member| cluster.pooled_role(member.server, &member.node).is_some();
    let mut rivals = cluster
        .members
        .iter()
        .filter(|other| other.node == member.node && other.server.id != member.server.id);
    rivals.all(|rival| is_pooled(member) && !is_pooled(rival))
}

/// The addresses that the project's records give for the API's names.
pub fn api_ips(cx: &Context) -> Vec<IpAddr> {
    let records = cx.hint(&records());
    if records.iter().next().is_none() {
        return Vec::new();
    }
    let hosts = api_hosts(cx);
    let domains: Vec<_> = hosts.iter().filter_map(|host| Cluster::domain_of(host)).collect();
    let names_the_api = |host: &str| {
        hosts.contains(host) || Cluster::domain_of(host).is_some_and(|domain| domains.contains(&domain))
    };
    let mut ips: Vec<_> =
        records.iter().filter(|record| names_the_api(&record.host())).flat_map(|set| set.ips()).collect();
    ips.sort();
    ips.dedup();
    ips
}
