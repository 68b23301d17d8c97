//! What the SCO platform needs of its cluster.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::Value;

use super::Resource;
use crate::model::objects::cert_manager::{CLUSTER_ISSUER, Issuer};
use crate::model::objects::k8s::SECRET;
use crate::model::text::json::items;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, With, kinds};

kinds! {
    "metallb.io";
    ADDRESS_POOL = "IPAddressPool";
}
kinds! {
    "external-secrets.io";
    EXTERNAL_SECRET = "ExternalSecret";
    PUSH_SECRET = "PushSecret";
}

/// Words in the names of the addons that need a service of the user's, and what each needs.
const OPTIONAL: [(&[&str], &str); 3] = [
    (&["backup", "velero", "oadp"], "object storage credentials and a bucket"),
    (&["uptime", "ingress-monitor"], "the settings of your monitoring service"),
    (&["source-control", "scm", "github", "gitlab"], "a token for your source control"),
];

/// The name of an Application's addon and what it needs, if it is unhealthy until the user sets it up.
pub fn optional_addon(application: &Meta) -> Option<(&str, &'static str)> {
    let addon = application.label(super::ADDON_LABEL)?;
    let (_, needs) = OPTIONAL.iter().find(|(words, _)| words.iter().any(|word| addon.contains(word)))?;
    Some((addon, needs))
}

pub fn address_pools() -> Feed<With<AddressPool>> {
    Feed::watch("crossplane/address-pools", ADDRESS_POOL)
}

pub fn issuer(name: &str) -> Feed<Issuer> {
    Feed::watch("crossplane/issuer", CLUSTER_ISSUER).only(name)
}

/// What DNS said of each name that the user has had probed.
pub fn lookups() -> Feed<Answer> {
    Feed::external("crossplane/dns")
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer(pub Result<Vec<IpAddr>, String>);

/// The metadata of the Secrets with this name, in any namespace.
pub fn secrets_named(name: &str) -> Feed<Resource> {
    Feed::watch("crossplane/secrets-named", SECRET).only(name).metadata_only()
}

#[derive(Debug, Clone)]
pub struct AddressPool {
    /// The first and last address of each range.
    pub ranges: Vec<(IpAddr, IpAddr)>,
    pub assigns_automatically: bool,
}

impl AddressPool {
    pub fn size(&self) -> u128 {
        let number = |ip: IpAddr| match ip {
            IpAddr::V4(ip) => u128::from(ip.to_bits()),
            IpAddr::V6(ip) => ip.to_bits(),
        };
        let sizes = self.ranges.iter().filter_map(|&(first, last)| number(last).checked_sub(number(first)));
        sizes.fold(0, |sum, size| sum.saturating_add(size).saturating_add(1))
    }

    pub fn contains(&self, ip: IpAddr) -> bool {
        self.ranges.iter().any(|&(first, last)| (first..=last).contains(&ip))
    }
}

impl From<&Value> for AddressPool {
    fn from(pool: &Value) -> Self {
        let range = |range: &Value| match range.as_str()?.split_once('-') {
            Some((first, last)) => Some((first.trim().parse().ok()?, last.trim().parse().ok()?)),
            None => range.as_str()?.parse().ok().map(|net: IpNet| (net.network(), net.broadcast())),
        };
        Self {
            ranges: items(&pool["spec"]["addresses"]).filter_map(range).collect(),
            assigns_automatically: pool["spec"]["autoAssign"] != false,
        }
    }
}
