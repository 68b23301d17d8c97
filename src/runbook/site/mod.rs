//! Where the current cluster stands in STACKIT: its project, region, domain, network and image.
//! Each is what the input file names, else what the install recorded or the cluster shows.

mod project;
mod settings;
#[cfg(test)]
pub mod tests;
mod values;

use std::collections::BTreeSet;
use std::net::IpAddr;

use serde::Deserialize;

pub use self::project::{ProjectChoice, project, uuid_like};
pub use self::settings::{Part, SiteSettings, fill, questions};
pub use self::values::{domain_fault, template_values};
use super::PreflightCheck;
use super::checklist::required;
use super::system::System;
use crate::model::input::options::plain_dns_name;
use crate::model::objects::k8s::NODE;
use crate::model::objects::k8s::node::Node;
use crate::model::objects::openshift::config::api_hosts;
use crate::model::objects::stackit::{
    Balancer, CloudKind, Cluster, IMAGE_LABEL, Inventory, Item, Owner, Project, Role, Server, Summary,
};
use crate::model::plans::inquiry::Inquiry;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::RawObject;
use crate::model::text::{count, list};

pub struct Site<'a> {
    pub inventory: Inventory,
    settings: &'a SiteSettings,
    system: &'a System<'a>,
}

/// `NAME.BASE-DOMAIN`. It needs no STACKIT login.
pub fn domain(settings: &SiteSettings, system: &System) -> Result<String> {
    let hosts = api_hosts(system.cx);
    let shown: BTreeSet<_> = hosts.iter().filter_map(|host| Cluster::domain_of(host)).collect();
    match (settings.domain.as_deref().map(plain_dns_name), Vec::from_iter(shown).as_slice()) {
        (Some(given), shown) if shown.is_empty() || shown.contains(&given.as_str()) => Ok(given),
        (Some(given), shown) => {
            Err(Error::usage(format!("stackit.domain is {given}, but this cluster is {}", list(shown, 2)))
                .remedy("Switch to the right context, or leave the field out."))
        }
        (None, [only]) => Ok((*only).to_owned()),
        (None, _) => Err(Part::Domain.missing("the names of the API do not give the cluster's domain")),
    }
}

/// The one ready resource that has this id or name, or that `also` accepts.
pub fn named(
    inventory: &Inventory,
    kind: CloudKind,
    name: &str,
    also: impl Fn(&Summary) -> bool,
) -> Result<Summary> {
    let mut found = inventory.summaries(kind);
    found.retain(|it| (it.item.id == name || it.item.name == name || also(it)) && !it.is_leaving());
    match found.as_slice() {
        [one] if one.is_ready() => Ok(one.clone()),
        [one] => Err(Error::failed(format!("{} is {}", one.item, one.state_name()))),
        [] => Err(Error::failed(format!("the project has no {} {name}", kind.noun()))
            .remedy("`upkeel get stackit` lists what it has.")),
        all => Err(Error::failed(format!("{} are named {name}", count(all.len(), kind.noun())))
            .remedy("Give the id.")),
    }
}

impl<'a> Site<'a> {
    pub fn find(settings: &'a SiteSettings, system: &'a System<'a>) -> Result<Self> {
        Ok(Self { inventory: system.ask_as(Inquiry::StackitInventory)?, settings, system })
    }

    pub fn project(&self) -> &Project {
        &self.inventory.project
    }

    pub fn domain(&self) -> Result<String> {
        domain(self.settings, self.system)
    }

    /// The mark of what upkeel creates for this cluster.
    pub fn owner(&self) -> Result<Owner> {
        Ok(Owner::of(&self.domain()?))
    }

    /// The cluster as the project's DNS records show it.
    fn cluster(&self) -> Option<Cluster<'_>> {
        let Inventory { records, balancers, servers, .. } = &self.inventory;
        let domain = self.domain().ok()?;
        let all =
            Cluster::all(&Vec::from_iter(records), &Vec::from_iter(balancers), &Vec::from_iter(servers));
        all.into_iter().find(|cluster| cluster.domain == domain)
    }

    /// The servers behind the cluster's nodes, workers first.
    pub fn servers(&self) -> Result<Vec<&Server>> {
        let mut members = self.cluster().map(|cluster| cluster.members).unwrap_or_default();
        members.retain(|member| member.role.becomes_node());
        members.sort_by_key(|member| member.role != Role::Worker);
        if !members.is_empty() {
            return Ok(members.iter().map(|member| member.server).collect());
        }
        // With its DNS elsewhere, a server must have both a Node's name and its address.
        let nodes = self.system.list(&NODE, "", "")?;
        let backs = |server: &Server, node: &serde_json::Value| {
            let name = node.name();

            (server.name == name || server.name.ends_with(&format!("-{name}")))
                && node_ips(node).iter().any(|ip| server.ips().contains(ip))
        };
        Ok(self.inventory.servers.iter().filter(|it| nodes.iter().any(|node| backs(it, node))).collect())
    }

    /// The servers of its workers, or with none, of all its nodes.
    pub fn workers(&self) -> Result<Vec<&Server>> {
        let members = self.cluster().map(|cluster| cluster.members).unwrap_or_default();
        let workers: Vec<_> =
            members.iter().filter(|it| it.role == Role::Worker).map(|it| it.server).collect();
        if workers.is_empty() { self.servers() } else { Ok(workers) }
    }

    /// Those that the cluster's records name, or that send traffic to its servers.
    pub fn balancers(&self) -> Result<Vec<&Balancer>> {
        if let Some(cluster) = self.cluster().filter(|cluster| !cluster.balancers.is_empty()) {
            return Ok(cluster.balancers);
        }
        let servers = self.servers()?;
        let fronts = |balancer: &&Balancer| {
            let mut targets = balancer.target_pools.iter().flat_map(|pool| &pool.targets);
            targets.any(|target| servers.iter().any(|server| balancer.reaches(server, target.ip)))
        };
        Ok(self.inventory.balancers.iter().filter(fronts).collect())
    }

    pub fn network(&self) -> Result<Item> {
        if let Some(named) = &self.settings.network {
            return self.named(Part::Network, CloudKind::Network, named);
        }
        let servers = self.servers()?;
        let mut shared = self.inventory.summaries(CloudKind::Network);
        shared.retain(|it| !servers.is_empty() && servers.iter().all(|server| server.is_on(&it.item.id)));
        match shared.as_slice() {
            [only] => Ok(only.item.clone()),
            _ if servers.is_empty() => Err(Part::Network.missing(&self.no_servers())),
            _ => Err(Part::Network.missing("the cluster's servers do not share exactly one network")),
        }
    }

    /// The image that the cluster's servers booted from.
    pub fn image(&self) -> Result<Item> {
        if let Some(named) = &self.settings.image {
            return self.named(Part::Image, CloudKind::Image, named);
        }
        let (servers, images) = (self.servers()?, self.inventory.summaries(CloudKind::Image));
        let sources = servers.iter().flat_map(|server| {
            let volumes =
                self.inventory.volumes.iter().filter(|it| it.server_id.as_ref() == Some(&server.id));
            server.labels.get(IMAGE_LABEL).into_iter().chain(volumes.map(|volume| volume.source.id.as_str()))
        });
        let mut known = sources.filter_map(|id| images.iter().find(|it| it.item.id == id && it.is_ready()));
        match known.next() {
            Some(found) => Ok(found.item.clone()),
            None if servers.is_empty() => Err(Part::Image.missing(&self.no_servers())),
            None => {
                Err(Part::Image.missing("the image of the cluster's servers is no longer in the project"))
            }
        }
    }

    fn no_servers(&self) -> String {
        format!("project {} in {} has no server of this cluster", self.project().id, self.project().region)
    }

    fn named(&self, part: Part, kind: CloudKind, name: &str) -> Result<Item> {
        let found = named(&self.inventory, kind, name, |_| false).map(|found| found.item);
        found.map_err(|error| Error {
            remedy: error.remedy,
            ..Error::usage(format!("{}: {}", part.key(), error.message))
        })
    }

    /// A line of the checklist for each part.
    pub fn checks(&self, parts: &[Part]) -> Vec<PreflightCheck> {
        let Project { id, region, account, .. } = self.project();
        let check = |part: &Part| {
            let found = match part {
                Part::Project => Ok(format!("{id} in {region}, as {account}")),
                Part::Domain => self.domain(),
                Part::Network => self.network().map(|network| network.name),
                Part::Image => self.image().map(|image| image.name),
            };
            required(found).named(part.label())
        };
        parts.iter().map(check).collect()
    }
}

pub fn node_ips(node: &serde_json::Value) -> Vec<IpAddr> {
    let addresses = Node::deserialize(node).map(|node| node.status.addresses).unwrap_or_default();
    addresses.iter().filter_map(|it| it.address.parse().ok()).collect()
}
