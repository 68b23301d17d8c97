//! Load balancers, DNS and buckets.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::item::GROUP;
use super::{Created, Labels, Server, State, lenient};
use crate::model::input::options::plain_dns_name;
use crate::model::world::object::{Kind, ObjectRef, or_default};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Balancer {
    pub name: String,
    pub status: State,
    /// These can appear while the status still says pending.
    #[serde(deserialize_with = "or_default")]
    pub errors: Vec<BalancerError>,
    #[serde(deserialize_with = "lenient")]
    pub external_address: Option<IpAddr>,
    /// STACKIT may change it at any time.
    #[serde(deserialize_with = "lenient")]
    pub private_address: Option<IpAddr>,
    #[serde(deserialize_with = "lenient")]
    pub plan_id: String,
    #[serde(deserialize_with = "or_default")]
    pub networks: Vec<BalancerNetwork>,
    #[serde(deserialize_with = "or_default")]
    pub listeners: Vec<Listener>,
    #[serde(deserialize_with = "or_default")]
    pub target_pools: Vec<Pool>,
    pub labels: Labels,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct BalancerError {
    #[serde(deserialize_with = "lenient")]
    pub r#type: String,
    #[serde(deserialize_with = "lenient")]
    pub description: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BalancerNetwork {
    pub network_id: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listener {
    pub port: u16,
    pub target_pool: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Pool {
    pub name: String,
    pub target_port: u16,
    #[serde(deserialize_with = "or_default")]
    pub targets: Vec<PoolTarget>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PoolTarget {
    #[serde(default, deserialize_with = "lenient")]
    pub display_name: String,
    pub ip: IpAddr,
}

impl std::fmt::Display for PoolTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.display_name.as_str() {
            "" => write!(f, "{}", self.ip),
            name => write!(f, "{name} ({})", self.ip),
        }
    }
}

impl Balancer {
    pub fn pool_reference(&self, pool: &Pool) -> ObjectRef {
        Kind::new(GROUP, "TargetPool").at(&self.name, &pool.name)
    }

    pub fn has_address(&self, ip: IpAddr) -> bool {
        [self.external_address, self.private_address].contains(&Some(ip))
    }

    /// The address that a record should name.
    pub fn address(&self) -> Option<IpAddr> {
        self.external_address.or(self.private_address)
    }

    pub fn pool_behind(&self, port: u16) -> Option<&Pool> {
        let listener = self.listeners.iter().find(|listener| listener.port == port)?;
        self.target_pools.iter().find(|pool| pool.name == listener.target_pool)
    }

    pub fn is_on(&self, network: &str) -> bool {
        self.networks.is_empty() || self.networks.iter().any(|own| own.network_id == network)
    }

    /// Networks can share a range, so an address alone does not identify a server.
    pub fn reaches(&self, server: &Server, ip: IpAddr) -> bool {
        server.nics.iter().any(|nic| [nic.ipv4, nic.ipv6].contains(&Some(ip)) && self.is_on(&nic.network_id))
    }

    /// It works, but some of its targets do not answer. STACKIT calls that an error, and does not say which.
    pub fn has_silent_targets(&self) -> bool {
        !self.errors.is_empty() && self.errors.iter().all(|error| error.r#type == "TYPE_TARGET_NOT_ACTIVE")
    }

    pub fn error_texts(&self) -> Vec<String> {
        self.errors.iter().map(|error| format!("{}: {}", error.r#type, error.description)).collect()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Zone {
    pub id: String,
    pub name: String,
    pub dns_name: String,
    pub state: State,
    #[serde(deserialize_with = "lenient")]
    pub description: String,
    #[serde(deserialize_with = "lenient")]
    pub error: String,
    #[serde(deserialize_with = "lenient")]
    pub creation_started: Created,
}

impl Zone {
    pub fn domain(&self) -> String {
        plain_dns_name(&self.dns_name)
    }

    pub fn covers(&self, host: &str) -> bool {
        host.strip_suffix(&self.domain()).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RecordSet {
    pub id: String,
    /// The client fills it in from the path that it read.
    pub zone_id: String,
    /// As the API spells it, with a final dot.
    pub name: String,
    pub r#type: String,
    #[serde(deserialize_with = "lenient")]
    pub ttl: u64,
    #[serde(deserialize_with = "or_default")]
    pub records: Vec<Record>,
    pub state: State,
    #[serde(deserialize_with = "lenient")]
    pub comment: String,
    #[serde(deserialize_with = "lenient")]
    pub error: String,
    #[serde(deserialize_with = "lenient")]
    pub creation_started: Created,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub content: String,
}

impl RecordSet {
    pub fn host(&self) -> String {
        plain_dns_name(&self.name)
    }

    /// Whether STACKIT made it along with the zone.
    pub fn belongs_to_zone_itself(&self, domain: &str) -> bool {
        matches!(self.r#type.as_str(), "SOA" | "NS") && self.host() == domain
    }

    pub fn contents(&self) -> Vec<String> {
        self.records.iter().map(|record| record.content.clone()).collect()
    }

    /// Empty unless it is an A or AAAA record set.
    pub fn ips(&self) -> Vec<IpAddr> {
        let is_address = matches!(self.r#type.as_str(), "A" | "AAAA");
        self.records.iter().filter(|_| is_address).filter_map(|record| record.content.parse().ok()).collect()
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Bucket {
    pub name: String,
    #[serde(deserialize_with = "lenient")]
    pub url_path_style: String,
}

/// What remains in a bucket of the way that `bootstrap.ign` reached its server.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Leftover {
    pub bucket: String,
    pub has_object: bool,
    /// Whether anyone may read the bucket's objects without a key.
    pub is_public: bool,
    /// Why S3 could not say all of this. What it did say still holds.
    pub failure: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CredentialsGroup {
    pub credentials_group_id: String,
    pub display_name: String,
}
