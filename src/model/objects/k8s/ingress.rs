//! Ingresses, their classes, and ingress-nginx.

use serde::Deserialize;
use serde_json::Value;

use super::service::{Balanced, PortRef};
use crate::model::objects::k8s::{DAEMON_SET, DEPLOYMENT, INGRESS, INGRESS_CLASS};
use crate::model::text::json::items;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Kind, Meta, objects};

pub const NGINX_CONTROLLER: &str = "k8s.io/ingress-nginx";

pub fn ingresses(namespace: &str) -> Feed<Ingress> {
    all_ingresses().within(namespace)
}

pub fn all_ingresses() -> Feed<Ingress> {
    Feed::watch("ingresses", INGRESS)
}

pub fn ingress_classes() -> Feed<IngressClass> {
    Feed::watch("ingressclasses", INGRESS_CLASS)
}

pub fn nginx(kind: &Kind) -> Feed<Nginx> {
    let selector = "app.kubernetes.io/name in (ingress-nginx,rke2-ingress-nginx)";
    Feed::watch(format!("nginx-{}s", kind.qualified()), kind.clone()).labels(selector)
}

/// ingress-nginx runs as either kind.
pub fn nginx_workloads() -> [(Kind, Feed<Nginx>); 2] {
    [DEPLOYMENT, DAEMON_SET].map(|kind| (kind.clone(), nginx(&kind)))
}

#[derive(Debug, Clone, Deserialize)]
pub struct Ingress {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: IngressSpec,
    #[serde(default)]
    pub status: Balanced,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IngressSpec {
    pub ingress_class_name: Option<String>,
    default_backend: Value,
    rules: Value,
}

impl Ingress {
    /// Each Service that it sends to, with its port.
    pub fn backends(&self) -> impl Iterator<Item = (&str, Option<PortRef>)> {
        let paths = items(&self.spec.rules).flat_map(|rule| items(&rule["http"]["paths"]));
        paths.map(|path| &path["backend"]).chain([&self.spec.default_backend]).filter_map(|backend| {
            let (service, port) = (&backend["service"], &backend["service"]["port"]);
            let port = PortRef::deserialize(&port["number"]).or_else(|_| PortRef::deserialize(&port["name"]));
            Some((service["name"].as_str()?, port.ok()))
        })
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct IngressClass {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: IngressClassSpec,
}

impl IngressClass {
    pub fn is_default(&self) -> bool {
        self.metadata.annotation("ingressclass.kubernetes.io/is-default-class") == Some("true")
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct IngressClassSpec {
    pub controller: String,
}

/// What the flags of an ingress-nginx workload say.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "RawWorkload")]
pub struct Nginx {
    pub metadata: Meta,
    /// The `spec.controller` of the IngressClasses that it serves.
    pub controller: String,
    pub passes_tls_through: bool,
}

impl From<RawWorkload> for Nginx {
    fn from(RawWorkload { metadata, spec }: RawWorkload) -> Self {
        let containers = spec["template"]["spec"]["containers"].as_array().into_iter().flatten();
        let lists = containers.flat_map(|container| [&container["command"], &container["args"]]);
        let flags: Vec<&str> =
            lists.filter_map(|list| list.as_array()).flatten().filter_map(|flag| flag.as_str()).collect();
        let controller = flags.iter().find_map(|flag| flag.strip_prefix("--controller-class="));
        let passthrough = flags.iter().rev().find_map(|flag| flag.strip_prefix("--enable-ssl-passthrough"));
        Self {
            metadata,
            controller: controller.unwrap_or(NGINX_CONTROLLER).to_owned(),
            passes_tls_through: matches!(passthrough, Some("" | "=true" | "=True" | "=1")),
        }
    }
}

#[derive(Deserialize)]
struct RawWorkload {
    metadata: Meta,
    #[serde(default)]
    spec: serde_json::Value,
}

objects!(Ingress, IngressClass, Nginx);
