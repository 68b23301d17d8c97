//! Checks of the names and addresses that a serving certificate would be good for.

use std::net::IpAddr;

use super::{Checklist, Mark};
use crate::domain::csr::facts::{Expectation, Facts, Host};
use crate::model::input::options::{is_dns_name, plain_dns_name};
use crate::model::objects::k8s::csr::Csr;
use crate::model::text::list as listed;

pub fn check(list: &mut Checklist, csr: &Csr, node: &str, facts: &Facts) {
    let request = &csr.spec.request;
    let names = request.dns_names.iter().map(|name| Host::Name(plain_dns_name(name)));
    let hosts: Vec<Host> = names.chain(request.ips.iter().copied().map(Host::Ip)).collect();
    let expected = || facts.expected(node).iter().filter(|source| !source.ips.is_empty());
    let is_proven = |host: &Host| match host {
        Host::Name(name) => {
            name == node || facts.expected(node).iter().any(|source| source.dns_names.contains(name))
        }
        Host::Ip(ip) => expected().any(|source| source.ips.contains(ip)),
    };

    // On a cluster of one control-plane node, the API's address really is that node's.
    let (shared, hosts_to_vet): (Vec<_>, Vec<_>) = hosts
        .iter()
        .partition(|host| matches!(host, Host::Ip(_)) && facts.api_hosts.contains(host) && is_proven(host));
    shared.iter().for_each(|ip| list.review(format!("{ip} is this node's address, and the API's too")));
    let reserved =
        hosts_to_vet.iter().filter_map(|host| Some(format!("{host} is {}", reserved_as(host, facts)?)));
    list.require(reserved, "No SAN is a wildcard, loopback or a name of the API");

    let rival = |host: &Host| {
        let short = Host::Name(first_label(&host.to_string()).to_owned());
        let short = Some(short)
            .filter(|short| matches!(host, Host::Name(_)) && short.to_string() != first_label(node));
        let claimants =
            [Some(host), short.as_ref()].into_iter().filter_map(|host| facts.claimants.get(host?));
        let other = claimants.flatten().find(|other| *other != node)?;
        Some(match host {
            Host::Ip(ip) => format!(
                "{ip} is also claimed by another node, {other}. If it is {node}'s, pass --expect-node {node}={ip}"
            ),
            Host::Name(name) => format!("{name} is a name of another node, {other}"),
        })
    };
    list.require(hosts.iter().filter(|host| !is_proven(host)).filter_map(rival), "No SAN is another node's");

    if let Some(own) = facts.nodes.get(node) {
        let unreported = hosts.iter().filter(|host| !own.hosts().any(|reported| reported == **host));
        list.require(
            unreported.map(|host| format!("{host} is not an address of Node {node}")),
            "Every SAN is an address of the Node",
        );
    }
    for host in hosts.iter().filter(|host| !is_proven(host) && reserved_as(host, facts).is_none()) {
        doubt(host, node, &request.ips, facts).into_iter().for_each(|doubt| list.review(doubt));
    }
    if request.ips.is_empty() {
        return;
    }
    let knows_family =
        |source: &Expectation, ip: &IpAddr| source.ips.iter().any(|own| own.is_ipv4() == ip.is_ipv4());
    for ip in &request.ips {
        if expected().next().is_some() && !expected().any(|source| knows_family(source, ip)) {
            let family = if ip.is_ipv4() { "IPv4" } else { "IPv6" };
            list.review(format!(
                "No {family} address of {node} is known. If {ip} is one, pass --expect-node {node}={ip}"
            ));
        }
    }
    for source in expected().filter(|source| request.ips.iter().any(|ip| knows_family(source, ip))) {
        let wrong = request.ips.iter().filter(|ip| knows_family(source, ip) && !source.ips.contains(ip));
        let wrong = wrong.map(|ip| {
            format!("{ip} is not {node}'s address: {} gives {}", source.name, listed(&source.ips, 4))
        });
        list.require(wrong, format!("The IPs match {}", source.name));
    }
    check_network(list, &request.ips, facts);
}

fn first_label(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

/// Why the Node's own word is not enough for a name or an address.
fn doubt(host: &Host, node: &str, ips: &[IpAddr], facts: &Facts) -> Option<String> {
    match host {
        Host::Name(name) => {
            let label = format!("-{}-", first_label(name));
            // Clouds derive names from the address, as in `ip-10-0-0-4` and `ec2-192-0-2-7`.
            let spellings = ips
                .iter()
                .map(|ip| ip.to_string().replace(['.', ':'], "-"))
                .chain([first_label(node).to_owned()]);
            let is_derived = spellings.into_iter().any(|spelling| label.contains(&format!("-{spelling}-")));
            (!is_derived).then(|| format!("Only the Node itself says that {name} is its name"))
        }
        Host::Ip(ip) => {
            // The API's Service has the first address of its network.
            let is_first = match ip {
                IpAddr::V4(ip) => ip.octets()[3] % 64 == 1,
                IpAddr::V6(ip) => ip.segments()[7] == 1,
            };
            let is_a_machine = facts.machine_networks.iter().any(|network| network.contains(ip));
            (is_first && !is_a_machine && !facts.is_api_service_known).then(|| {
                format!("{ip} could be the API's, and the Service default/kubernetes cannot be read")
            })
        }
    }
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
    let cluster_domain = |api: &Host| match api.to_string().split_once('.') {
        Some(("api" | "api-int", domain)) => Some(format!("apps.{domain}")),
        _ => None,
    };
    match name.split('.').collect::<Vec<_>>().as_slice() {
        _ if name.contains('*') => Some("a wildcard"),
        _ if name.parse::<IpAddr>().is_ok() || !is_dns_name(&name.replace('_', "-")) => {
            Some("not a host name")
        }
        ["kubernetes" | "api" | "api-int", ..] | ["openshift"] | ["openshift", "default", ..] => Some(API),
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
        list.review(format!("Outside the machineNetwork {networks}: {}", listed(outside, 4)));
    } else {
        list.add(Mark::Passed, format!("The IPs are in the machineNetwork {networks}"));
    }
}
