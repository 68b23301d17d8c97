//! Services.

use serde::Deserialize;

use super::SERVICE;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, objects, or_default};

pub fn services(namespace: &str) -> Feed<Service> {
    Feed::watch("exposed-services", SERVICE).within(namespace)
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
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum ServiceType {
    LoadBalancer,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServicePort {
    pub port: u16,
    pub node_port: Option<u16>,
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
