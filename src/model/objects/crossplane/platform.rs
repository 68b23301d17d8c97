//! What the SCO platform needs of its cluster.

use std::net::IpAddr;

use ipnet::IpNet;
use serde_json::Value;

use super::support::With;
use super::{Resource, texts};
use crate::model::feed::Feed;
use crate::model::json::{items, owned_text};
use crate::model::object::{Kind, Meta};
use crate::model::objects::workload::SECRET;

pub const ADDRESS_POOL: Kind = Kind::new("metallb.io", "IPAddressPool");
pub const CLUSTER_ISSUER: Kind = Kind::new("cert-manager.io", "ClusterIssuer");
pub const EXTERNAL_SECRET: Kind = Kind::new("external-secrets.io", "ExternalSecret");
pub const PUSH_SECRET: Kind = Kind::new("external-secrets.io", "PushSecret");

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

pub fn networks() -> Feed<With<Network>> {
    Feed::watch("crossplane/network", Kind::new("config.openshift.io", "Network"))
}

pub fn storage_classes() -> Feed<With<StorageClass>> {
    Feed::watch("crossplane/storage-classes", Kind::new("storage.k8s.io", "StorageClass"))
}

pub fn address_pools() -> Feed<With<AddressPool>> {
    Feed::watch("crossplane/address-pools", ADDRESS_POOL)
}

pub fn issuer(name: &str) -> Feed<With<Issuer>> {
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
pub struct Network {
    pub pods: Vec<IpNet>,
    pub services: Vec<IpNet>,
}

impl From<&Value> for Network {
    fn from(network: &Value) -> Self {
        // The status says what is in force, and is empty until the operator has written it.
        let part = |field: &str| {
            let in_force = &network["status"][field];
            if items(in_force).next().is_some() { in_force } else { &network["spec"][field] }
        };
        Self {
            pods: texts(part("clusterNetwork"), "cidr").iter().filter_map(|cidr| cidr.parse().ok()).collect(),
            services: items(part("serviceNetwork")).filter_map(|cidr| cidr.as_str()?.parse().ok()).collect(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct StorageClass {
    pub is_default: bool,
    /// Its volumes are made only once a pod that uses them has a node.
    pub waits_for_pod: bool,
    pub provisioner: String,
}

impl From<&Value> for StorageClass {
    fn from(class: &Value) -> Self {
        Self {
            is_default: class["metadata"]["annotations"]["storageclass.kubernetes.io/is-default-class"]
                == "true",
            waits_for_pod: class["volumeBindingMode"] == "WaitForFirstConsumer",
            provisioner: owned_text(&class["provisioner"]),
        }
    }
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

#[derive(Debug, Clone)]
pub struct Issuer {
    /// The Secrets that its Route 53 solvers log in with.
    pub dns_secrets: Vec<String>,
    pub complaints: Vec<String>,
}

impl From<&Value> for Issuer {
    fn from(issuer: &Value) -> Self {
        let solvers = items(&issuer["spec"]["acme"]["solvers"]).map(|solver| &solver["dns01"]["route53"]);
        let references =
            solvers.flat_map(|solver| [&solver["accessKeyIDSecretRef"], &solver["secretAccessKeySecretRef"]]);
        let unmet = items(&issuer["status"]["conditions"]).filter(|condition| condition["status"] != "True");
        Self {
            dns_secrets: references.filter_map(|secret| secret["name"].as_str()).map(str::to_owned).collect(),
            complaints: unmet.map(|condition| owned_text(&condition["message"])).collect(),
        }
    }
}
