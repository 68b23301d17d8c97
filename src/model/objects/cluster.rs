//! What a cluster says about itself: its version, its API's names and its machine network.

use std::collections::BTreeSet;

use ipnet::IpNet;
use serde::Deserialize;

use super::node::plain_dns_name;
use super::workload::{CONFIG_MAP, SERVICE};
use crate::model::context::Context;
use crate::model::feed::Feed;
use crate::model::object::{Kind, Meta, objects, or_default};

const CONFIG_GROUP: &str = "config.openshift.io";

pub fn versions() -> Feed<ClusterVersion> {
    Feed::watch("clusterversions", Kind::new(CONFIG_GROUP, "ClusterVersion"))
}

pub fn infrastructures() -> Feed<Infrastructure> {
    Feed::watch("infrastructures", Kind::new(CONFIG_GROUP, "Infrastructure"))
}

pub fn install_config() -> Feed<InstallConfig> {
    Feed::watch("configmaps", CONFIG_MAP).within("kube-system").only("cluster-config-v1")
}

/// The installer's own record of whether the bootstrap server's work is done.
pub fn bootstrap_status() -> Feed<BootstrapStatus> {
    Feed::watch("configmaps", CONFIG_MAP).within("kube-system").only("bootstrap")
}

pub fn api_service() -> Feed<ApiService> {
    Feed::watch("services", SERVICE).within("default").only("kubernetes")
}

/// Who the server takes the user for, and its Kubernetes version. One item.
pub fn identity() -> Feed<Identity> {
    Feed::external("identity")
}

/// The names and addresses of the API: the kubeconfig's, and those that OpenShift publishes.
pub fn api_hosts(cx: &Context) -> BTreeSet<String> {
    let infrastructures = cx.hint(&infrastructures());
    let published = infrastructures.iter().flat_map(|infra| [&infra.status.url, &infra.status.internal_url]);
    let host =
        |url: &String| Some(plain_dns_name(url::Url::parse(url).ok()?.host_str()?.trim_matches(['[', ']'])));
    published.chain([&cx.target.server]).filter_map(host).collect()
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Identity {
    pub user: Option<String>,
    pub kubernetes_version: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct ClusterVersion {
    pub metadata: Meta,
    #[serde(default)]
    pub status: VersionStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct VersionStatus {
    pub desired: Release,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Release {
    pub version: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Infrastructure {
    pub metadata: Meta,
    #[serde(default)]
    pub status: InfrastructureStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct InfrastructureStatus {
    #[serde(rename = "apiServerURL")]
    pub url: String,
    #[serde(rename = "apiServerInternalURI")]
    pub internal_url: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct ApiService {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: ApiServiceSpec,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct ApiServiceSpec {
    #[serde(rename = "clusterIPs", deserialize_with = "or_default")]
    pub cluster_ips: Vec<String>,
}

/// Of the installer's copy of `install-config.yaml`, only the machine networks are kept.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "RawInstallConfig")]
pub struct InstallConfig {
    pub metadata: Meta,
    pub machine_networks: Vec<IpNet>,
}

#[derive(Deserialize)]
struct RawInstallConfig {
    metadata: Meta,
    #[serde(default)]
    data: serde_json::Value,
}

impl From<RawInstallConfig> for InstallConfig {
    fn from(raw: RawInstallConfig) -> Self {
        let text = raw.data["install-config"].as_str().unwrap_or_default();
        let config: serde_json::Value = serde_saphyr::from_str(text).unwrap_or_default();
        let networks = config["networking"]["machineNetwork"].as_array().into_iter().flatten();
        let machine_networks =
            networks.filter_map(|network| network["cidr"].as_str()?.parse().ok()).collect();
        Self { metadata: raw.metadata, machine_networks }
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct BootstrapStatus {
    pub metadata: Meta,
    #[serde(default)]
    data: serde_json::Value,
}

impl BootstrapStatus {
    pub fn is_complete(&self) -> bool {
        self.data["status"] == "complete"
    }
}

objects!(BootstrapStatus, ClusterVersion, Infrastructure, ApiService, InstallConfig);
