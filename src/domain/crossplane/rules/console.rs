//! The SCO console is reached through a wildcard name that must point at the public router.

use std::net::IpAddr;

use super::new_finding;
use super::platform::Platform;
use crate::domain::crossplane::forest::Node;
use crate::domain::crossplane::reader::{Found, Reader};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, platform};
use crate::model::objects::k8s::SERVICE;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer, Probe};
use crate::model::rule::rules;
use crate::model::text::{Tone, list};
use crate::model::world::context::Need;
use crate::model::world::object::ObjectRef;

rules! {
    Sco;
    /// A probe finds no record for the public wildcard, or one that points elsewhere.
    PUBLIC_DNS = "sco.public-dns";
    /// The claims are Ready, but the Service `router-public-NAME` is missing.
    PUBLIC_ROUTER = "sco.public-router";
}

/// What a KubeStackConfig needs of DNS, and how that stands.
#[derive(Debug)]
pub struct Route {
    service: ObjectRef,
    wildcard: String,
    /// A name under the wildcard, then the router's own names.
    hosts: Vec<String>,
    /// Known once it has been probed.
    pub verdict: Option<(Tone, String)>,
}

impl Route {
    pub fn of(reader: &Reader, config: &Node) -> Option<Self> {
        let stack =
            config.resource.as_ref().filter(|_| config.object.kind == KUBE_STACK_CONFIG)?.stack.as_ref()?;
        (!stack.public_domain.is_empty() && !stack.name.is_empty()).then_some(())?;
        let service = SERVICE.at("openshift-ingress", &format!("router-public-{}", stack.name));
        let addresses = match reader.find(&service, Need::Hint) {
            Found::Object(router) => router.load_balancer.clone().unwrap_or_default(),
            _ => Vec::new(),
        };
        let (sample, wildcard) =
            (format!("wildcard-check.{}", stack.public_domain), format!("*.{}", stack.public_domain));
        let answers = reader.cx.hint(&platform::lookups());
        let answer = |host: &str| answers.find("", host).found().map(|answer| answer.0.clone());
        let resolved =
            |address: &String| address.parse().map(|ip| vec![ip]).ok().or_else(|| answer(address)?.ok());
        let wanted: Vec<IpAddr> = addresses.iter().filter_map(resolved).flatten().collect();
        let verdict = answer(&sample).map(|answer| match answer {
            Err(error) => (Tone::Dim, error),
            Ok(found) if found.is_empty() => (Tone::Bad, format!("{wildcard} has no DNS record")),
            Ok(found) if wanted.is_empty() => (
                Tone::Dim,
                format!("{wildcard} points at {}; the router's address is not known", list(found, 3)),
            ),
            Ok(found) if found.iter().all(|ip| wanted.contains(ip)) => {
                (Tone::Good, format!("{wildcard} points at the public router"))
            }
            Ok(found) => {
                (Tone::Warn, format!("{wildcard} points at {}, not at {}", list(found, 3), list(&wanted, 3)))
            }
        });
        let names = addresses.into_iter().filter(|address| address.parse::<IpAddr>().is_err());
        Some(Self { service, wildcard, hosts: [sample].into_iter().chain(names).collect(), verdict })
    }

    pub fn lookup(&self) -> Probe {
        Probe::Names(self.hosts.clone())
    }

    pub fn probe(&self) -> Offer {
        Offer::new(Action::Probe, Intent::Probe(self.lookup()))
    }

    pub fn need(&self) -> String {
        format!("{} must point at {}, or the SCO console is unreachable.", self.wildcard, self.service)
    }
}

pub fn public_router(platform: &Platform) -> Vec<Finding> {
    let check = |config: &Node| {
        let route = Route::of(platform.reader, config)?;
        let is_missing = matches!(platform.reader.find(&route.service, Need::Hint), Found::Absent);
        let (rule, severity, summary) = match route.verdict.clone() {
            Some((Tone::Bad, text)) => (PUBLIC_DNS, Severity::Error, text),
            // Something in front of the router may forward to it.
            Some((Tone::Warn, text)) => (PUBLIC_DNS, Severity::Warning, text),
            // The router is one of the platform's last parts.
            _ if is_missing && platform.is_installed() => (
                PUBLIC_ROUTER,
                Severity::Warning,
                format!("The public router {} is missing", route.service.name),
            ),
            _ => return None,
        };
        let finding = new_finding(rule, severity, route.service.clone(), summary).because(route.need());
        Some(Finding { offers: vec![route.probe()], ..finding.affecting([config.object.clone()]) })
    };
    platform.configs().filter_map(|(config, _)| check(config)).collect()
}
