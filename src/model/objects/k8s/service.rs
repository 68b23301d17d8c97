//! Services.

use serde::Deserialize;

use super::SERVICE;
use super::labels::Labels;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, objects, or_default};

pub fn services(namespace: &str) -> Feed<Service> {
    Feed::watch("exposed-services", SERVICE).within(namespace)
}

pub fn all_services() -> Feed<Service> {
    Feed::watch("services", SERVICE)
}

/// The one through which pods reach the API server.
pub fn api_service() -> Feed<Service> {
    Feed::watch("services", SERVICE).within("default").only("kubernetes")
}

#[derive(Debug, Clone, Deserialize)]
pub struct Service {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: ServiceSpec,
    #[serde(default)]
    pub status: Balanced,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct ServiceSpec {
    #[serde(deserialize_with = "or_default")]
    pub ports: Vec<ServicePort>,
    #[serde(rename = "clusterIPs", deserialize_with = "or_default")]
    pub cluster_ips: Vec<String>,
    pub r#type: ServiceType,
    #[serde(rename = "clusterIP")]
    pub cluster_ip: String,
    #[serde(deserialize_with = "or_default")]
    pub selector: Labels,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum ServiceType {
    LoadBalancer,
    ExternalName,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServicePort {
    pub port: u16,
    pub node_port: Option<u16>,
    pub name: String,
    target_port: Option<PortRef>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(untagged)]
pub enum PortRef {
    #[strum(to_string = "{0}")]
    Number(u16),
    #[strum(to_string = "{0}")]
    Name(String),
}

impl ServicePort {
    /// The port of the pods.
    pub fn target(&self) -> PortRef {
        self.target_port.clone().unwrap_or(PortRef::Number(self.port))
    }
}

impl Service {
    /// One with no selector has its endpoints set by hand.
    pub fn has_selector(&self) -> bool {
        !self.spec.selector.is_empty() && self.spec.r#type != ServiceType::ExternalName
    }

    pub fn selects(&self, labels: &Labels) -> bool {
        self.has_selector() && super::labels::includes(labels, &self.spec.selector)
    }
}

/// The status of a Service or an Ingress.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Balanced {
    load_balancer: LoadBalancer,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct LoadBalancer {
    #[serde(deserialize_with = "or_default")]
    ingress: Vec<BalancerAddress>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct BalancerAddress {
    ip: Option<String>,
    hostname: Option<String>,
}

impl Balanced {
    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        self.load_balancer
            .ingress
            .iter()
            .filter_map(|entry| entry.ip.as_deref().or(entry.hostname.as_deref()))
    }

    pub fn address(&self) -> Option<&str> {
        self.addresses().next()
    }
}

objects!(Service);
