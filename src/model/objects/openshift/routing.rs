//! Routes, and the routers that serve them.

use serde::Deserialize;

use super::{CLUSTER_INGRESS, INGRESS_CONTROLLER, ROUTE};
use crate::model::objects::k8s::service::PortRef;
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Condition, Conditions, Meta, Status, objects, or_default};

pub fn routes(namespace: &str) -> Feed<Route> {
    all_routes().within(namespace)
}

pub fn all_routes() -> Feed<Route> {
    Feed::watch("routes", ROUTE)
}

pub fn cluster_ingress() -> Feed<ClusterIngress> {
    Feed::watch("cluster-ingress", CLUSTER_INGRESS)
}

pub fn ingress_controllers() -> Feed<IngressController> {
    Feed::watch("ingresscontrollers", INGRESS_CONTROLLER)
}

/// The domain under which OpenShift's router serves its wildcard.
pub fn apps_domain(cx: &Context) -> Option<String> {
    let config = cx.hint(&cluster_ingress());
    let domain = &config.find("", "cluster").found()?.spec.domain;
    (!domain.is_empty()).then(|| domain.clone())
}

/// A Route's `spec.tls` can hold a private key, so only its target is kept.
#[derive(Debug, Clone, Deserialize)]
pub struct Route {
    pub metadata: Meta,
    #[serde(default)]
    spec: RouteSpec,
    #[serde(default)]
    status: RouteStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct RouteSpec {
    to: Named,
    port: Option<RoutePort>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RoutePort {
    target_port: Option<PortRef>,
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
    pub fn service(&self) -> &str {
        &self.spec.to.name
    }

    pub fn port(&self) -> Option<PortRef> {
        self.spec.port.as_ref()?.target_port.clone()
    }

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

impl IngressController {
    /// The Secret that it names, or else the one that the ingress operator makes for it.
    pub fn certificate_name(&self) -> String {
        let named = self.spec.default_certificate.as_ref().filter(|it| !it.name.is_empty());
        named.map_or_else(|| format!("router-certs-{}", self.metadata.name), |it| it.name.clone())
    }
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

objects!(Route, ClusterIngress, IngressController);
