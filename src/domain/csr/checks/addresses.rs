//! Checks of the names and addresses that a serving certificate would be good for.

use std::net::IpAddr;

use super::{Checklist, Mark};
use crate::domain::csr::facts::{Facts, Host};
use crate::model::objects::csr::Csr;
use crate::model::objects::node::plain_dns_name;
use crate::model::options::is_dns_name;
use crate::model::text::list as listed;

pub fn check(list: &mut Checklist, csr: &Csr, node: &str, facts: &Facts) {
    let request = &csr.spec.request;
    let names = request.dns_names.iter().map(|name| Host::Name(plain_dns_name(name)));
    let hosts: Vec<Host> = names.chain(request.ips.iter().copied().map(Host::Ip)).collect();
    let witnesses = || facts.witnesses(node).iter().filter(|witness| !witness.ips.is_empty());
    let is_proven = |host: &Host| match host {
        Host::Name(name) => name == node,
        Host::Ip(ip) => witnesses().any(|witness| witness.ips.contains(ip)),
    };

    // On a cluster of one control-plane node, the API's address really is that node's.
    let (shared, hosts_to_vet): (Vec<_>, Vec<_>) = hosts
        .iter()
        .partition(|host| matches!(host, Host::Ip(_)) && facts.api_hosts.contains(host) && is_proven(host));
    shared
        .iter()
        .for_each(|ip| list.add(Mark::Review, format!("{ip} is this node's address, and the API's too")));
    let reserved =
        hosts_to_vet.iter().filter_map(|host| Some(format!("{host} is {}", reserved_as(host, facts)?)));
    list.require(reserved, "No SAN is a wildcard, loopback or a name of the API");

    let rival = |host: &Host| {
        let other = facts.claimants.get(host)?.iter().find(|other| *other != node)?;
        Some(format!("{host} belongs to another node, {other}"))
    };
    list.require(hosts.iter().filter(|host| !is_proven(host)).filter_map(rival), "No SAN is another node's");

    if let Some(own) = facts.nodes.get(node) {
        let unreported = hosts.iter().filter(|host| !own.hosts().any(|reported| reported == **host));
        list.require(
            unreported.map(|host| format!("{host} is not an address of Node {node}")),
            "Every SAN is an address of the Node",
        );
    }
    if request.ips.is_empty() {
        return;
    }
    for witness in witnesses() {
        let wrong = request.ips.iter().filter(|ip| !witness.ips.contains(ip));
        let wrong = wrong.map(|ip| {
            format!("{ip} is not {node}'s address: {} gives {}", witness.name, listed(&witness.ips, 4))
        });
        list.require(wrong, format!("The IPs match {}", witness.name));
    }
    check_network(list, &request.ips, facts);
}

/// What a name stands for that no node may have, whatever the Node itself reports.
fn reserved_as(host: &Host, facts: &Facts) -> Option<&'static str> {
    const API: &str = "a name of the API";
    let name = match host {
        Host::Ip(ip) if ip.is_loopback() => return Some("a loopback address"),
        Host::Ip(ip) if ip.is_unspecified() || ip.is_multicast() => return Some("no host's address"),
        Host::Ip(_) => return facts.api_hosts.contains(host).then_some("an address of the API"),
        Host::Name(name) => name,
    };
    let is_under =
        |domain: &str| name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    let cluster_domain =
        |api: &Host| api.to_string().strip_prefix("api.").map(|domain| format!("apps.{domain}"));
    match name.split('.').collect::<Vec<_>>().as_slice() {
        _ if name.contains('*') => Some("a wildcard"),
        _ if name.parse::<IpAddr>().is_ok() || !is_dns_name(&name.replace('_', "-")) => {
            Some("not a host name")
        }
        ["kubernetes", ..] | ["openshift", "default", ..] => Some(API),
        _ if facts.api_hosts.contains(host) && name != "localhost" => Some(API),
        ["localhost", ..] | [.., "localhost"] => Some("a loopback name"),
        [_, .., "svc"] | [_, .., "svc", "cluster", "local"] => Some("a Service's name"),
        _ if facts.api_hosts.iter().filter_map(cluster_domain).any(|apps| is_under(&apps)) => {
            Some("a Route's name")
        }
        _ => None,
    }
}

fn check_network(list: &mut Checklist, ips: &[IpAddr], facts: &Facts) {
    let networks = listed(&facts.machine_networks, 3);
    let mut outside = ips
        .iter()
        .filter(|ip| !facts.machine_networks.iter().any(|network| network.contains(*ip)))
        .peekable();
    if facts.machine_networks.is_empty() {
        list.add(Mark::Skipped, "No machineNetwork is known, so the IPs were not compared with one");
    } else if outside.peek().is_some() {
        list.add(Mark::Review, format!("Outside the machineNetwork {networks}: {}", listed(outside, 4)));
    } else {
        list.add(Mark::Passed, format!("The IPs are in the machineNetwork {networks}"));
    }
}
