//! The way to a Route: the wildcard name, the ingress controller, and the certificate that it presents.

use std::net::IpAddr;

use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::platform::lookups;
use crate::model::objects::endpoint_probe::{self, Address, Handshake};
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::objects::k8s::service;
use crate::model::objects::openshift::INGRESS_CONTROLLER;
use crate::model::objects::openshift::routing::{self, IngressController};
use crate::model::objects::stackit;
use crate::model::requests::request::Probe;
use crate::model::rule::{Rule, rules};
use crate::model::text::{Line, Tone, list};
use crate::model::world::context::Context;
use crate::model::world::object::Status;

rules! {
    Cluster;
    /// An IngressController has been unavailable or degraded for five minutes.
    CONTROLLER_DOWN = "cluster.ingress-controller";
    /// A probe finds no record for the apps wildcard, or one that points elsewhere. Only guides show this.
    WILDCARD_DNS = "cluster.wildcard-dns";
    /// No router answers a probe, or its certificate has expired, is for other names or is not trusted. Only
    /// guides show this.
    ROUTER_TLS = "cluster.router-tls";
}

const ROUTERS: &str = "openshift-ingress";
/// A router's rollout degrades its controller for a moment.
const GRACE: i64 = 300;

pub fn controllers(cx: &Context) -> Vec<Finding> {
    let finding = |IngressController { metadata, status, .. }: &IngressController| {
        let holding = |name, wanted| status.conditions.get(name).filter(|it| it.status == wanted);
        let down = holding("Available", Status::False);
        let trouble = down.or(holding("Degraded", Status::True))?;
        let (severity, state) = match down {
            Some(_) => (Severity::Error, "is not available"),
            None => (Severity::Warning, "is degraded"),
        };
        let is_late = trouble.since.is_none_or(|since| cx.is_older(since, GRACE));
        let (cause, name) = (metadata.reference(&INGRESS_CONTROLLER), &metadata.name);
        let labels = format!("ingresscontroller.operator.openshift.io/deployment-ingresscontroller={name}");
        let advice = match trouble.message.contains("Canary") {
            true => {
                "The operator cannot reach its own test Route, so suspect the wildcard record or the balancer."
            }
            false => "Its routers run in openshift-ingress. They need workers that are Ready.",
        };
        let (severity, summary) =
            (if is_late { severity } else { Severity::Info }, format!("IngressController {name} {state}"));
        Some(
            Finding::new(CONTROLLER_DOWN, severity, cause, summary)
                .since(trouble.since)
                .because(Line::toned(Tone::Bad, trouble.explanation()))
                .because(advice)
                .with_logs(Some(LogQuery { namespace: ROUTERS.to_owned(), labels })),
        )
    };
    cx.hint(&routing::ingress_controllers()).iter().filter_map(finding).collect()
}

/// `*.apps`, tried through a name that only a wildcard can cover.
pub struct Wildcard {
    name: String,
    sample: Address,
}

impl Wildcard {
    pub fn of(cx: &Context) -> Option<Self> {
        let domain = routing::apps_domain(cx)?;
        let sample = Address { host: format!("wildcard-check.{domain}"), port: 443 };
        Some(Self { name: format!("*.{domain}"), sample })
    }

    pub fn probes(&self) -> [Probe; 2] {
        [Probe::Names(vec![self.sample.host.clone()]), Probe::Endpoint(self.sample.clone())]
    }

    fn finding(rule: Rule, severity: Severity, summary: String) -> Finding {
        Finding::new(rule, severity, INGRESS_CONTROLLER.at("openshift-ingress-operator", "default"), summary)
    }

    pub fn dns(&self, cx: &Context) -> Option<Finding> {
        let (name, answers) = (&self.name, cx.hint(&lookups()));
        let found = answers.find("", &self.sample.host).found()?.0.as_ref().ok()?;
        let wanted = self.addresses(cx);
        let (severity, summary) = match found.iter().all(|ip| wanted.contains(ip)) {
            _ if found.is_empty() => (Severity::Error, format!("{name} has no DNS record")),
            // Something in front of the router may forward to it.
            false if !wanted.is_empty() => (
                Severity::Warning,
                format!("{name} points at {}, not at {}", list(found, 3), list(&wanted, 3)),
            ),
            _ => return None,
        };
        let advice = match wanted.is_empty() {
            true => format!("Create an A record for {name} that leads to ports 80 and 443 of the routers."),
            false => format!(
                "It should give {}. If the zone has that record, check the zone's delegation and this machine's resolver.",
                list(&wanted, 3)
            ),
        };
        Some(Self::finding(WILDCARD_DNS, severity, summary).because(advice))
    }

    /// Where the STACKIT zone, or else the router's Service, says that the name leads.
    fn addresses(&self, cx: &Context) -> Vec<IpAddr> {
        let (records, services) = (cx.hint(&stackit::records()), cx.hint(&service::services(ROUTERS)));
        let recorded = records.iter().find(|record| record.host() == self.name).map(|record| record.ips());
        let balanced = || services.find(ROUTERS, "router-default").found()?.status.address()?.parse().ok();
        recorded.unwrap_or_else(|| Vec::from_iter(balanced()))
    }

    pub fn tls(&self, cx: &Context) -> Option<Finding> {
        let (name, key, probes) = (&self.name, self.sample.key(), cx.hint(&endpoint_probe::feed()));
        let handshake = probes.find(&key.namespace, &key.name).found()?.as_ref()?.handshake.as_ref()?;
        let Ok(Handshake { certificate, trusted }) = handshake else {
            let finding =
                Self::finding(ROUTER_TLS, Severity::Error, format!("No router answers at {name}:443"));
            return Some(finding.because(
                "Check the balancer's listener and pool for port 443, and any firewall between here and there.",
            ));
        };
        let (severity, fault) = if cx.has_passed(certificate.not_after) {
            (Severity::Error, certificate.expiry(cx.now))
        } else if !certificate.covers(&self.sample.host) {
            (Severity::Error, format!("does not cover {name}"))
        } else if !trusted {
            (Severity::Warning, "is not trusted by this machine".to_owned())
        } else {
            return None;
        };
        let finding = Self::finding(ROUTER_TLS, severity, format!("The router's certificate {fault}"));
        Some(
            finding
                .because("Clients refuse it. `upkeel install ingress-tls` sets up one from Let's Encrypt."),
        )
    }
}
