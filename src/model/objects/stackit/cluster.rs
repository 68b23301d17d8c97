//! Tells the clusters of one project apart. A server counts as a member only on evidence, since
//! its name then earns a node certificate.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Balancer, Owner, RecordSet, Server};

const API_PORT: u16 = 6443;
const CONTROL_PLANE_PORTS: [u16; 2] = [API_PORT, 22623];
const INGRESS_PORTS: [u16; 2] = [80, 443];

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Bootstrap,
    ControlPlane,
    Worker,
    Helper,
}

impl Role {
    pub fn becomes_node(self) -> bool {
        matches!(self, Self::ControlPlane | Self::Worker)
    }

    /// The listeners whose pools a node of this role belongs in.
    pub fn ports(self) -> &'static [u16] {
        match self {
            Self::ControlPlane => &CONTROL_PLANE_PORTS,
            Self::Worker => &INGRESS_PORTS,
            Self::Bootstrap | Self::Helper => &[],
        }
    }

    /// The role that a host name such as `control-plane-0` states.
    fn of_name(node: &str) -> Option<Self> {
        let stem = node.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_numbered = stem.len() < node.len();
        match stem.trim_end_matches('-') {
            "bootstrap" => Some(Self::Bootstrap),
            "helper" | "bastion" | "jump" | "jumphost" => Some(Self::Helper),
            "control-plane" | "master" if is_numbered => Some(Self::ControlPlane),
            "worker" | "gpu-worker" | "infra" if is_numbered => Some(Self::Worker),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Member<'a> {
    pub server: &'a Server,
    /// Its host name: the server's name without the cluster's.
    pub node: String,
    pub role: Role,
}

/// A cluster as its DNS records show it.
#[derive(Debug, Clone)]
pub struct Cluster<'a> {
    pub name: String,
    /// `NAME.BASE-DOMAIN`.
    pub domain: String,
    pub records: Vec<&'a RecordSet>,
    /// Those that its records point at, or that carry its label.
    pub balancers: Vec<&'a Balancer>,
    pub members: Vec<Member<'a>>,
}

impl<'a> Cluster<'a> {
    /// The domain of the cluster whose API has this name.
    pub fn domain_of(api_host: &str) -> Option<&str> {
        let domain = api_host.strip_prefix("api.").or_else(|| api_host.strip_prefix("api-int."))?;
        domain.contains('.').then_some(domain)
    }

    /// The domain that a cluster was installed with, from its Infrastructure object.
    pub fn installed_domain(infrastructure: &serde_json::Value) -> Option<String> {
        let url = url::Url::parse(infrastructure["status"]["apiServerInternalURI"].as_str()?).ok()?;
        Self::domain_of(url.host_str()?).map(str::to_owned)
    }

    pub fn hosts_of(domain: &str) -> [String; 3] {
        ["api", "api-int", "*.apps"].map(|prefix| format!("{prefix}.{domain}"))
    }

    /// The ports that clients reach through one of a cluster's three names.
    pub fn ports_of(host: &str) -> &'static [u16] {
        match host.split('.').next() {
            Some("api") => &[API_PORT],
            Some("api-int") => &CONTROL_PLANE_PORTS,
            _ => &INGRESS_PORTS,
        }
    }

    pub fn has(&self, balancer: &Balancer) -> bool {
        self.balancers.iter().any(|own| own.name == balancer.name)
    }

    /// One for each domain that has an `api` or `api-int` record.
    pub fn all(records: &[&'a RecordSet], balancers: &[&'a Balancer], servers: &[&'a Server]) -> Vec<Self> {
        let addressed = records.iter().filter(|record| !record.ips().is_empty());
        let domains: BTreeSet<String> =
            addressed.filter_map(|record| Self::domain_of(&record.host()).map(str::to_owned)).collect();
        let mut clusters: Vec<Self> =
            domains.into_iter().map(|domain| Self::fronted(domain, records, balancers, servers)).collect();
        let names = cluster_names(&clusters, servers);
        let members: Vec<Vec<Member>> = clusters
            .iter()
            .map(|cluster| {
                let present = servers.iter().filter(|server| !server.status.is_leaving());
                let mut members: Vec<_> =
                    present.filter_map(|server| cluster.member(server, &clusters, &names)).collect();
                members.sort_by(|a, b| (a.role, &a.node).cmp(&(b.role, &b.node)));
                members
            })
            .collect();
        for (cluster, members) in clusters.iter_mut().zip(members) {
            cluster.members = members;
        }
        clusters
    }

    fn fronted(domain: String, records: &[&'a RecordSet], all: &[&'a Balancer], servers: &[&Server]) -> Self {
        let name = domain.split('.').next().unwrap_or_default().to_owned();
        let hosts = Self::hosts_of(&domain);
        let named = |host: &String| -> Vec<&'a RecordSet> {
            records.iter().copied().filter(|set| set.host() == *host && !set.ips().is_empty()).collect()
        };
        let records: Vec<_> = hosts.iter().flat_map(named).collect();
        let ips: Vec<_> = records.iter().flat_map(|record| record.ips()).collect();
        let owner = Owner::of(&domain);
        let is_named = |address: Option<std::net::IpAddr>| address.is_some_and(|ip| ips.contains(&ip));
        // A private address can recur on another network, so it needs a second sign.
        let shares_a_network = |balancer: &Balancer| {
            let mut public = all.iter().filter(|other| is_named(other.external_address)).peekable();
            let mut own = servers.iter().filter(|server| server.name.starts_with(&format!("{name}-")));
            match public.peek() {
                Some(_) => public.any(|other| other.networks.iter().any(|on| balancer.is_on(&on.network_id))),
                None => own.any(|server| balancer.networks.iter().any(|on| server.is_on(&on.network_id))),
            }
        };
        let fronts = |balancer: &&'a Balancer| match balancer.labels.owner() {
            Some(other) => other == owner,
            None => {
                is_named(balancer.external_address)
                    || (is_named(balancer.private_address) && shares_a_network(balancer))
            }
        };
        Self {
            balancers: all.iter().copied().filter(fronts).collect(),
            name,
            domain,
            records,
            members: vec![],
        }
    }

    pub fn owner(&self) -> Owner {
        Owner::of(&self.domain)
    }

    /// The role of the pool that lists the server under its own name. The address alone proves
    /// nothing: that of a deleted server passes to the next one.
    pub fn pooled_role(&self, server: &Server, node: &str) -> Option<Role> {
        let lists = |ports: [u16; 2]| {
            self.balancers.iter().any(|balancer| {
                let mut targets = ports
                    .iter()
                    .filter_map(|&port| balancer.pool_behind(port))
                    .flat_map(|pool| &pool.targets);
                targets.any(|target| {
                    balancer.reaches(server, target.ip)
                        && [node, server.name.as_str()].contains(&target.display_name.as_str())
                })
            })
        };
        [(CONTROL_PLANE_PORTS, Role::ControlPlane), (INGRESS_PORTS, Role::Worker)]
            .into_iter()
            .find_map(|(ports, role)| lists(ports).then_some(role))
    }

    fn member(&self, server: &'a Server, all: &[Self], names: &BTreeSet<String>) -> Option<Member<'a>> {
        let unprefixed = server.name.strip_prefix(&self.name).and_then(|rest| rest.strip_prefix('-'));
        let node = unprefixed.unwrap_or(&server.name).to_ascii_lowercase();
        if let Some(owner) = server.labels.owner() {
            let role = server.role()?;
            return (owner == self.owner()).then_some(Member { server, node, role });
        }
        let claims = |name: &&String| server.name.starts_with(&format!("{name}-"));
        if names.iter().filter(claims).max_by_key(|name| name.len()).is_some_and(|name| *name != self.name) {
            return None;
        }
        let stated = Role::of_name(&node).or_else(|| {
            let mentions = |word| node.split(['-', '.']).any(|part| part == word);
            [("bootstrap", Role::Bootstrap), ("helper", Role::Helper)]
                .into_iter()
                .find_map(|(word, role)| mentions(word).then_some(role))
        });
        if let Some(pooled) = self.pooled_role(server, &node) {
            return Some(Member { server, role: stated.unwrap_or(pooled), node });
        }
        let others = || all.iter().filter(|other| other.domain != self.domain);
        let on_our_network = self.balancers.is_empty()
            || self.balancers.iter().flat_map(|own| &own.networks).any(|on| server.is_on(&on.network_id));
        let is_ours = unprefixed.is_some()
            && on_our_network
            && !others().any(|other| other.name == self.name || other.pooled_role(server, &node).is_some());
        Some(Member { server, role: Role::of_name(&node).filter(|_| is_ours)?, node })
    }
}

/// Servers come before records in an install, so their names and labels reveal clusters too.
fn cluster_names(clusters: &[Cluster], servers: &[&Server]) -> BTreeSet<String> {
    let founded = |server: &&Server| {
        if let Some(owner) = server.labels.owner() {
            return Some(owner.cluster_name().to_owned());
        }
        let splits = server.name.match_indices('-').map(|(at, _)| server.name.split_at(at));
        let mut founders = splits.filter(|(_, node)| {
            matches!(Role::of_name(node.trim_start_matches('-')), Some(Role::Bootstrap | Role::ControlPlane))
        });
        founders.next().map(|(name, _)| name.to_owned())
    };
    clusters.iter().map(|cluster| cluster.name.clone()).chain(servers.iter().filter_map(founded)).collect()
}
