//! What carries traffic into a cluster: Services, Ingresses, Routes and their controllers.

use serde::Deserialize;

use super::workload::{DEPLOYMENT, SERVICE};
use crate::model::context::Context;
use crate::model::feed::Feed;
use crate::model::object::{Condition, Conditions, Kind, Meta, Status, objects, or_default};

pub const INGRESS: Kind = Kind::new("networking.k8s.io", "Ingress");
pub const INGRESS_CLASS: Kind = Kind::new("networking.k8s.io", "IngressClass");
pub const ROUTE: Kind = Kind::new("route.openshift.io", "Route");
pub const DAEMON_SET: Kind = Kind::new("apps", "DaemonSet");
pub const INGRESS_CONTROLLER: Kind = Kind::new("operator.openshift.io", "IngressController");
pub const NGINX_CONTROLLER: &str = "k8s.io/ingress-nginx";

pub fn services(namespace: &str) -> Feed<Service> {
    Feed::watch("exposed-services", SERVICE).within(namespace)
}

pub fn ingresses(namespace: &str) -> Feed<Ingress> {
    Feed::watch("ingresses", INGRESS).within(namespace)
}

pub fn routes(namespace: &str) -> Feed<Route> {
    Feed::watch("routes", ROUTE).within(namespace)
}

pub fn ingress_classes() -> Feed<IngressClass> {
    Feed::watch("ingressclasses", INGRESS_CLASS)
}

pub fn cluster_ingress() -> Feed<ClusterIngress> {
    Feed::watch("cluster-ingress", Kind::new("config.openshift.io", "Ingress"))
}

pub fn ingress_controllers() -> Feed<IngressController> {
    Feed::watch("ingresscontrollers", INGRESS_CONTROLLER)
}

/// ingress-nginx runs as either kind.
pub fn nginx_workloads() -> [(Kind, Feed<Nginx>); 2] {
    [("nginx-deployments", DEPLOYMENT), ("nginx-daemonsets", DAEMON_SET)].map(|(name, kind)| {
        let selector = "app.kubernetes.io/name in (ingress-nginx,rke2-ingress-nginx)";
        (kind.clone(), Feed::watch(name, kind).labels(selector))
    })
}

/// The domain under which OpenShift's router serves its wildcard.
pub fn apps_domain(cx: &Context) -> Option<String> {
    let config = cx.hint(&cluster_ingress());
    let domain = &config.find("", "cluster").found()?.spec.domain;
    (!domain.is_empty()).then(|| domain.clone())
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
    pub fn address(&self) -> Option<&str> {
        self.load_balancer.ingress.iter().find_map(|entry| entry.ip.as_deref().or(entry.hostname.as_deref()))
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Ingress {
    pub metadata: Meta,
    #[serde(default)]
    pub status: Balanced,
}

#[derive(Debug, Clone, Deserialize)]
pub struct IngressClass {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: IngressClassSpec,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct IngressClassSpec {
    pub controller: String,
}

impl IngressClass {
    pub fn is_default(&self) -> bool {
        self.metadata.annotation("ingressclass.kubernetes.io/is-default-class") == Some("true")
    }
}

/// A Route's `spec.tls` can hold a private key, so none of its spec is kept.
#[derive(Debug, Clone, Deserialize)]
pub struct Route {
    pub metadata: Meta,
    #[serde(default)]
    status: RouteStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct RouteStatus {
    #[serde(deserialize_with = "or_default")]
    ingress: Vec<Admission>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct Admission {
    conditions: Conditions,
}

impl Route {
    /// One router that admits it is enough.
    pub fn admission(&self) -> Option<&Condition> {
        let verdicts = self.status.ingress.iter().filter_map(|router| router.conditions.get("Admitted"));
        verdicts.min_by_key(|verdict| verdict.status != Status::True)
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct ClusterIngress {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: ClusterIngressSpec,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct ClusterIngressSpec {
    pub domain: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct IngressController {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: IngressControllerSpec,
    #[serde(default)]
    pub status: IngressControllerStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IngressControllerStatus {
    pub available_replicas: usize,
    pub conditions: Conditions,
    pub domain: String,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IngressControllerSpec {
    /// A Secret in `openshift-ingress`.
    pub default_certificate: Option<Named>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Named {
    pub name: String,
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

#[derive(Deserialize)]
struct RawWorkload {
    metadata: Meta,
    #[serde(default)]
    spec: serde_json::Value,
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

objects!(Service, Ingress, IngressClass, Route, ClusterIngress, IngressController, Nginx);
