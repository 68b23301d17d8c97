//! What each kind of resource says about itself beyond its name and state.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::topology;
use super::view::View;
use crate::model::objects::stackit::{
    Balancer, Bucket, Image, Network, PublicIp, RecordSet, Resource, SecurityGroup, Server, Volume, Zone,
};
use crate::model::text::{Line, count, list};
use crate::model::world::source::{Lookup, Source};

#[derive(Default)]
pub struct Detail {
    /// For the row.
    pub brief: String,
    pub lines: Vec<Line>,
    /// More fields for the row's JSON.
    pub json: Value,
    pub created: Option<Timestamp>,
    /// The state of kinds for which STACKIT gives none.
    pub state: &'static str,
}

pub trait Described: Resource {
    fn detail(&self, view: &View) -> Detail;
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let texts = items.into_iter().map(|item| item.to_string()).filter(|text| !text.is_empty());
    texts.collect::<Vec<_>>().join("  ")
}

/// The id stands in for a name that is not known.
fn name_of<T: Resource + Send + Sync + 'static>(source: &Source<T>, id: &str) -> String {
    source.find("", id).found().map_or(id.to_owned(), |it| it.item().name)
}

impl Described for Server {
    fn detail(&self, view: &View) -> Detail {
        let public: Vec<_> = self.nics.iter().filter_map(|nic| nic.public_ip).collect();
        let addresses = joined(self.ips().iter().chain(&public));
        let membership = view.membership(self);
        let node = match membership
            .map(|(cluster, member)| (member.role.becomes_node(), view.node(cluster, member)))
        {
            Some((true, Lookup::Found(node))) => {
                format!("{} ({})", node.metadata.name, if node.is_ready() { "Ready" } else { "NotReady" })
            }
            Some((true, Lookup::Absent)) => "none".to_owned(),
            _ => String::new(),
        };
        let cluster = membership.map(|(cluster, member)| format!("{}, {}", cluster.domain, member.role));
        let group = |id: &String| name_of(&view.sources.security_groups, id);
        let network = |id: &String| name_of(&view.sources.networks, id);
        Detail {
            brief: joined([&addresses, &self.machine_type]),
            lines: Line::fields([
                ("Machine", joined([&self.machine_type, &self.availability_zone])),
                ("Addresses", addresses),
                ("Network", joined(self.nics.iter().map(|nic| network(&nic.network_id)))),
                ("Groups", joined(self.nics.iter().flat_map(|nic| &nic.security_groups).map(group))),
                ("Cluster", joined(cluster)),
                ("Node", node),
            ]),
            json: json!({"machineType": self.machine_type, "availabilityZone": self.availability_zone,
                "addresses": self.ips(), "publicAddresses": public, "labels": self.labels,
                "cluster": membership.map(|(cluster, _)| &cluster.domain),
                "role": membership.map(|(_, member)| member.role.to_string())}),
            created: self.created_at,
            ..Detail::default()
        }
    }
}

impl Described for Balancer {
    fn detail(&self, view: &View) -> Detail {
        let ports = self.listeners.iter().map(|listener| format!(":{}", listener.port));
        let mut lines = topology::of_balancer(view, self);
        lines.extend(Line::fields([
            ("Public", joined(self.external_address)),
            ("Private", joined(self.private_address)),
            ("Plan", self.plan_id.clone()),
        ]));
        Detail {
            brief: joined([joined(self.address()), list(ports, 5)]),
            lines,
            json: json!({"externalAddress": self.external_address, "privateAddress": self.private_address,
                "listeners": self.listeners, "targetPools": self.target_pools, "labels": self.labels}),
            ..Detail::default()
        }
    }
}

impl Described for RecordSet {
    fn detail(&self, view: &View) -> Detail {
        let cluster =
            view.clusters.iter().find(|cluster| cluster.records.iter().any(|set| set.id == self.id));
        let mut lines = cluster.map(|cluster| topology::of_record(view, cluster, self)).unwrap_or_default();
        lines.extend(self.contents().iter().map(|content| Line::field(&self.r#type, content)));
        lines.extend(Line::fields([("TTL", format!("{}s", self.ttl)), ("Comment", self.comment.clone())]));
        Detail {
            brief: format!("{} {}", self.r#type, list(self.contents(), 3)),
            lines,
            json: json!({"type": self.r#type, "ttl": self.ttl, "records": self.contents(), "zoneId": self.zone_id}),
            created: self.creation_started,
            ..Detail::default()
        }
    }
}

impl Described for Zone {
    fn detail(&self, view: &View) -> Detail {
        let records = &view.sources.records;
        let own = records.iter().filter(|set| set.zone_id == self.id).count();
        Detail {
            brief: joined([
                self.name.clone(),
                joined(records.is_complete().then(|| count(own, "record set"))),
            ]),
            lines: Line::fields([("Name", self.name.clone()), ("Description", self.description.clone())]),
            json: json!({"displayName": self.name}),
            created: self.creation_started,
            ..Detail::default()
        }
    }
}

impl Described for PublicIp {
    fn detail(&self, view: &View) -> Detail {
        let user = view.user_of(self);
        let state = match user {
            Lookup::Found(_) => "IN_USE",
            Lookup::Absent => "UNUSED",
            Lookup::Unknown => "UNKNOWN",
        };
        let brief = user.found().unwrap_or_default();
        let json = json!({"usedBy": Some(&brief).filter(|user| !user.is_empty()), "labels": self.labels});
        Detail { lines: Line::fields([("Used by", brief.clone())]), brief, json, state, ..Detail::default() }
    }
}

impl Described for Network {
    fn detail(&self, view: &View) -> Detail {
        let servers = view.servers.iter().filter(|server| server.is_on(&self.id)).map(|server| &server.name);
        Detail {
            brief: joined(&self.ipv4.prefixes),
            lines: Line::fields([
                ("Prefixes", joined(&self.ipv4.prefixes)),
                ("Goes out by", joined(self.ipv4.public_ip)),
                ("Servers", list(servers, 12)),
            ]),
            json: json!({"prefixes": self.ipv4.prefixes, "labels": self.labels}),
            created: self.created_at,
            ..Detail::default()
        }
    }
}

impl Described for SecurityGroup {
    fn detail(&self, view: &View) -> Detail {
        let lines = self.rules.iter().map(|rule| {
            let protocol =
                Some(rule.protocol.name.as_str()).filter(|name| !name.is_empty()).unwrap_or("any protocol");
            let ports = rule.port_range.map(|ports| match ports.min == ports.max {
                true => ports.min.to_string(),
                false => format!("{}-{}", ports.min, ports.max),
            });
            let group = rule.remote_security_group_id.as_ref();
            let group = group.map(|id| format!("group {}", name_of(&view.sources.security_groups, id)));
            let peer = rule.ip_range.clone().or(group).unwrap_or_else(|| "anywhere".to_owned());
            let way = if rule.direction == "egress" { "to" } else { "from" };
            Line::field(
                &rule.direction,
                joined([protocol.to_owned(), joined(ports), format!("{way} {peer}")]),
            )
        });
        Detail {
            brief: count(self.rules.len(), "rule"),
            lines: lines.collect(),
            json: json!({"rules": self.rules, "labels": self.labels}),
            created: self.created_at,
            state: "ACTIVE",
        }
    }
}

impl Described for Image {
    fn detail(&self, _: &View) -> Detail {
        let size = joined(self.size.map(|bytes| format!("{:.1} GiB", bytes as f64 / f64::from(1 << 30))));
        Detail {
            brief: joined([&self.disk_format, &size]),
            lines: Line::fields([("Format", self.disk_format.clone()), ("Size", size)]),
            json: json!({"diskFormat": self.disk_format, "bytes": self.size, "labels": self.labels}),
            created: self.created_at,
            ..Detail::default()
        }
    }
}

impl Described for Volume {
    fn detail(&self, view: &View) -> Detail {
        let name = |id: &String| name_of(&view.sources.servers, id);
        let (size, server) = (format!("{} GB", self.size), joined(self.server_id.as_ref().map(name)));
        Detail {
            brief: joined([&size, &server]),
            lines: Line::fields([
                ("Size", size),
                ("Class", self.performance_class.clone()),
                ("Server", server),
            ]),
            json: json!({"gigabytes": self.size, "serverId": self.server_id, "labels": self.labels}),
            created: self.created_at,
            ..Detail::default()
        }
    }
}

impl Described for Bucket {
    fn detail(&self, _: &View) -> Detail {
        Detail {
            lines: Line::fields([("URL", self.url_path_style.clone())]),
            json: json!({"url": self.url_path_style}),
            state: "ACTIVE",
            ..Detail::default()
        }
    }
}
