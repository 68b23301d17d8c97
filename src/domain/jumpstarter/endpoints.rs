//! The endpoints that the operator works with. It defaults them in memory, so no spec shows them.

use std::net::IpAddr;

use super::platform::Platform;
use crate::model::input::options::is_dns_name;
use crate::model::objects::jumpstarter::spec::{Endpoint, Issuing, Spec, Way};
use crate::model::objects::k8s::{INGRESS, SERVICE};
use crate::model::objects::openshift::ROUTE;
use crate::model::world::object::ObjectRef;

pub const REPLICA: &str = "$(replica)";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Controller,
    Login,
    Router(u32),
}

impl Part {
    pub fn name(self) -> String {
        match self {
            Self::Controller => "controller".to_owned(),
            Self::Login => "login".to_owned(),
            Self::Router(index) => format!("router-{index}"),
        }
    }

    fn list_path(self) -> &'static str {
        match self {
            Self::Controller => "spec.controller.grpc.endpoints",
            Self::Login => "spec.controller.login.endpoints",
            Self::Router(_) => "spec.routers.grpc.endpoints",
        }
    }

    /// The Secret that a gRPC server mounts. With none, it makes a certificate of its own.
    pub fn mounted_secret(self, instance: &str, spec: &Spec) -> Option<String> {
        match (self, spec.issuing()) {
            (Self::Login, _) => None,
            (Self::Controller, Issuing::Off) => spec.controller.grpc.tls.cert_secret.clone(),
            (Self::Router(_), Issuing::Off) => spec.routers.grpc.tls.cert_secret.clone(),
            _ => Some(format!("{instance}-{}-tls", self.name())),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Exposure {
    Route,
    Ingress,
    NodePort,
    LoadBalancer,
    #[strum(to_string = "ClusterIP")]
    ClusterIp,
}

impl Exposure {
    /// Its key in an endpoint.
    pub fn key(self) -> &'static str {
        match self {
            Self::Route => "route",
            Self::Ingress => "ingress",
            Self::NodePort => "nodeport",
            Self::LoadBalancer => "loadBalancer",
            Self::ClusterIp => "clusterIP",
        }
    }

    pub fn settings(self, endpoint: &Endpoint) -> Option<&Way> {
        let way = match self {
            Self::Route => &endpoint.route,
            Self::Ingress => &endpoint.ingress,
            Self::NodePort => &endpoint.nodeport,
            Self::LoadBalancer => &endpoint.load_balancer,
            Self::ClusterIp => &endpoint.cluster_ip,
        };
        way.as_ref().filter(|way| way.enabled)
    }

    pub fn routes_by_host(self) -> bool {
        matches!(self, Self::Route | Self::Ingress)
    }
}

/// One endpoint of one pod.
#[derive(Debug, Clone)]
pub struct Effective {
    pub part: Part,
    /// Its place in its list. Clients are told of the first.
    pub index: usize,
    /// As in the spec, with `$(replica)`.
    pub written: Endpoint,
    pub is_defaulted: bool,
    pub host: String,
    pub port: u16,
    /// Empty when the operator chooses and the cluster is not known.
    pub exposures: Vec<Exposure>,
    service: String,
}

impl Effective {
    /// A field of this endpoint in the manifest, or the list itself if that is left empty.
    pub fn path(&self, field: &str) -> String {
        let list = self.part.list_path();
        match field {
            _ if self.is_defaulted => list.to_owned(),
            "" => format!("{list}[{}]", self.index),
            _ => format!("{list}[{}].{field}", self.index),
        }
    }

    pub fn address(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }

    pub fn has(&self, exposure: Exposure) -> bool {
        self.exposures.contains(&exposure)
    }

    pub fn has_dns_host(&self) -> bool {
        is_dns_name(&self.host) && self.host.parse::<IpAddr>().is_err()
    }

    /// An Ingress that the operator chose has no class. One that the user enabled has `default`.
    pub fn ingress_class(&self) -> Option<&str> {
        let ingress = Exposure::Ingress.settings(&self.written)?;
        Some(ingress.class.as_deref().unwrap_or("default")).filter(|class| !class.is_empty())
    }

    pub fn ingress_annotation(&self, name: &str) -> Option<&str> {
        Exposure::Ingress.settings(&self.written)?.annotations.get(name).map(String::as_str)
    }

    pub fn node_port(&self) -> Option<u32> {
        let shift = if let Part::Router(index) = self.part { index } else { 0 };
        Some(u32::from(Exposure::NodePort.settings(&self.written)?.port?) + shift)
    }

    /// The Secret whose certificate a client of this endpoint gets.
    pub fn secret(&self, instance: &str, spec: &Spec) -> Option<String> {
        if self.part != Part::Login {
            return self.part.mounted_secret(instance, spec);
        }
        let named = spec.controller.login.tls.secret_name.clone();
        let default = spec.cert_manager.enabled && self.has(Exposure::Ingress);
        let named = named.filter(|_| self.exposures.iter().any(|way| way.routes_by_host()));
        named.or_else(|| default.then(|| "login-tls".to_owned()))
    }

    /// What the operator creates for it, front to back.
    pub fn objects(&self, namespace: &str, platform: &Platform) -> Vec<(Exposure, ObjectRef)> {
        let is_skipped = |api: Option<bool>| api == Some(false) || !is_dns_name(&self.host);
        let needs_plain_service = self.exposures.iter().any(|way| way.routes_by_host());
        let plain = (needs_plain_service && !self.has(Exposure::ClusterIp)).then_some(Exposure::ClusterIp);
        let object = |exposure| {
            let (kind, suffix) = match exposure {
                Exposure::Route if is_skipped(platform.routes) => return None,
                Exposure::Ingress if is_skipped(platform.ingresses) => return None,
                Exposure::Route => (ROUTE, "-route"),
                Exposure::Ingress => (INGRESS, "-ing"),
                Exposure::NodePort => (SERVICE, "-np"),
                Exposure::LoadBalancer => (SERVICE, "-lb"),
                Exposure::ClusterIp => (SERVICE, ""),
            };
            Some((exposure, kind.at(namespace, &format!("{}{suffix}", self.service))))
        };
        self.exposures.iter().copied().chain(plain).filter_map(object).collect()
    }
}

pub fn base_domain(spec: &Spec, namespace: &str, platform: &Platform) -> Option<String> {
    match spec.base_domain.as_str() {
        "" => platform.apps_domain.as_ref().map(|apps| format!("jumpstarter.{namespace}.{apps}")),
        domain => Some(domain.to_owned()),
    }
}

pub fn effective(instance: &str, namespace: &str, spec: &Spec, platform: &Platform) -> Vec<Effective> {
    let domain = base_domain(spec, namespace, platform);
    let chosen = match (platform.routes, platform.ingresses) {
        _ if domain.is_none() => None,
        (Some(true), _) => Some(Exposure::Route),
        (Some(false), Some(true)) => Some(Exposure::Ingress),
        (Some(false), Some(false)) => Some(Exposure::ClusterIp),
        _ => None,
    };
    let mut all = Vec::new();
    for part in [Part::Controller, Part::Login].into_iter().chain(spec.router_indexes().map(Part::Router)) {
        let (listed, label, service) = match part {
            Part::Controller => (&spec.controller.grpc.endpoints, "grpc", "controller-grpc".to_owned()),
            Part::Login => (&spec.controller.login.endpoints, "login", "login".to_owned()),
            Part::Router(_) => {
                (&spec.routers.grpc.endpoints, "router-$(replica)", format!("{instance}-{}", part.name()))
            }
        };
        let default = domain.as_ref().filter(|_| listed.is_empty());
        let default =
            default.map(|domain| Endpoint { address: format!("{label}.{domain}"), ..Endpoint::default() });
        for (index, written) in listed.iter().cloned().chain(default).enumerate() {
            let later = if index > 0 { format!("-{index}") } else { String::new() };
            let (address, service) = match (part, &domain) {
                (Part::Router(_), Some(domain)) if written.address.is_empty() => {
                    (format!("{}{later}.{domain}", part.name()), format!("{service}{later}"))
                }
                (Part::Router(replica), _) => {
                    (written.address.replace(REPLICA, &replica.to_string()), format!("{service}{later}"))
                }
                _ => (written.address.clone(), service.clone()),
            };
            let (host, port) = split(&address);
            let ways = <Exposure as strum::VariantArray>::VARIANTS.iter().copied();
            let mut exposures: Vec<_> = ways.filter(|way| way.settings(&written).is_some()).collect();
            if exposures.is_empty() {
                exposures.extend(chosen);
            }
            let (host, is_defaulted) = (host.to_owned(), listed.is_empty());
            all.push(Effective { part, index, written, is_defaulted, host, port, exposures, service });
        }
    }
    all
}

fn split(address: &str) -> (&str, u16) {
    let with_port = address.rsplit_once(':').and_then(|(host, port)| Some((host, port.parse().ok()?)));
    let (host, port) = with_port.unwrap_or((address, 443));
    (host.trim_matches(['[', ']']), port)
}

/// `router.example.com:443` becomes `router-$(replica).example.com:443`.
pub fn per_replica(address: &str) -> String {
    let (label, rest) = address.split_at(address.find(['.', ':']).unwrap_or(address.len()));
    format!("{label}-{REPLICA}{rest}")
}
