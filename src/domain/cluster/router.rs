//! The way to a Route: the wildcard name, the ingress controller, and the certificate that it presents.

use std::collections::BTreeSet;
use std::net::IpAddr;

use super::objects::Objects;
use super::version::Stage;
use super::{between, failing};
use crate::model::findings::causality::{Clue, Harm};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::platform::lookups;
use crate::model::objects::endpoint_probe::{self, Address, Handshake};
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::objects::k8s::{DEPLOYMENT, SERVICE, service};
use crate::model::objects::openshift::config::proxies;
use crate::model::objects::openshift::routing::{self, IngressController};
use crate::model::objects::openshift::{INGRESS_CONTROLLER, PROXY};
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
    /// Operators cannot reach their own Routes, while the IngressController reports nothing.
    APPS_UNREACHABLE = "cluster.apps-unreachable";
    /// A probe finds no record for the apps wildcard, or one that points elsewhere. Only guides show this.
    WILDCARD_DNS = "cluster.wildcard-dns";
    /// No router answers a probe, or its certificate has expired, is for other names or is not trusted. Only
    /// guides show this.
    ROUTER_TLS = "cluster.router-tls";
}

const ROUTERS: &str = "openshift-ingress";
/// A router's rollout degrades its controller for a moment.
const GRACE: i64 = 300;
const WORKERS: &str = "Its routers run in openshift-ingress. They need workers that are Ready.";
const CANARY: &str =
    "The operator cannot reach its own test Route, so suspect the wildcard record or the balancer.";

pub(super) fn controllers(objects: &Objects) -> Vec<Finding> {
    let (cx, stage) = (objects.cx, objects.stage);
    let finding = |IngressController { metadata, status, .. }: &IngressController| {
        let down = status.conditions.holding("Available", Status::False);
        let trouble = down.or(status.conditions.holding("Degraded", Status::True))?;
        let is_late =
            stage != Stage::Installing && trouble.since.is_none_or(|since| cx.is_older(since, GRACE));
        let (cause, name) = (metadata.reference(&INGRESS_CONTROLLER), &metadata.name);
        let canary = status.conditions.holding("CanaryChecksSucceeding", Status::False).map(|it| &it.message);
        let canary =
            canary.or(trouble.message.contains("CanaryChecksSucceeding=False").then_some(&trouble.message));
        let (severity, state, advice) = match (down, canary.and_then(|message| way_in(objects, message))) {
            (Some(_), _) => (Severity::Error, "is not available".to_owned(), WORKERS.to_owned()),
            (None, Some((state, advice))) => (Severity::Error, format!("is degraded: {state}"), advice),
            (None, None) if canary.is_some() => {
                (Severity::Warning, "is degraded".to_owned(), CANARY.to_owned())
            }
            (None, None) => (Severity::Warning, "is degraded".to_owned(), WORKERS.to_owned()),
        };
        let severity = if is_late { severity } else { Severity::Info };
        let labels = format!("ingresscontroller.operator.openshift.io/deployment-ingresscontroller={name}");
        let mut finding = Finding::new(
            CONTROLLER_DOWN,
            severity,
            cause.clone(),
            format!("IngressController {name} {state}"),
        )
        .since(trouble.since)
        .because(advice)
        .because(Line::toned(Tone::Bad, trouble.explanation()))
        .with_logs(Some(LogQuery { namespace: ROUTERS.to_owned(), labels }))
        .in_state(state)
        .breaking([Clue::Object(cause)])
        .needing([
            Clue::Object(DEPLOYMENT.at(ROUTERS, &format!("router-{name}"))),
            Clue::Object(SERVICE.at(ROUTERS, &format!("router-{name}"))),
        ])
        .quoting(&trouble.message)
        .needing(proxy_clue(cx, &trouble.message))
        .needing(
            (trouble.message.contains(":53:") && !trouble.message.contains("no such host"))
                .then_some(Clue::ClusterDns),
        );
        if name == "default" && (down.is_some() || canary.is_some()) {
            finding.causality.harm = Harm::LoginAndIngress;
            finding = finding.breaking([Clue::Routers]);
        }
        Some(finding)
    };
    cx.read(&routing::ingress_controllers()).iter().filter_map(finding).collect()
}

/// The apps domain, if the platform reaches it through a proxy.
pub(super) fn apps_through_proxy(cx: &Context) -> Option<String> {
    routing::apps_domain(cx)
        .filter(|domain| cx.hint(&proxies()).iter().any(|proxy| proxy.fields.carries(domain)))
}

/// Go's client reports a proxy that it cannot reach as such, and a proxy's refusal by the bare text of its status.
pub(super) fn proxy_clue(cx: &Context, message: &str) -> Option<Clue> {
    let refusals = [
        "Forbidden",
        "Service Unavailable",
        "Bad Gateway",
        "Gateway Timeout",
        "Proxy Authentication Required",
    ];
    let is_refusal = refusals.iter().any(|status| message.contains(&format!("\": {status}")));
    let is_refused = || apps_through_proxy(cx).is_some_and(|domain| message.contains(&domain));
    (message.contains("proxyconnect") || is_refusal && is_refused())
        .then(|| Clue::Object(PROXY.named("cluster")))
}

/// For an operator's message about a Route, if the IngressController has not noticed.
pub(super) fn unreachable(objects: &Objects, message: &str) -> Option<Finding> {
    routing::apps_domain(objects.cx).filter(|domain| message.contains(&format!(".{domain}")))?;
    let (state, advice) = way_in(objects, message)?;
    let cause = INGRESS_CONTROLLER.at("openshift-ingress-operator", "default");
    let mut finding = failing(APPS_UNREACHABLE, Severity::Error, &cause, format!("cannot be used: {state}"));
    finding.causality.harm = Harm::LoginAndIngress;
    let finding = finding.because(advice).because(Line::toned(Tone::Bad, message)).breaking([Clue::Routers]);
    Some(finding.needing([Clue::Object(DEPLOYMENT.at(ROUTERS, "router-default"))]))
}

/// Which part of the way to a Route fails, by the end of a client's error, and what to do.
fn way_in(objects: &Objects, message: &str) -> Option<(String, String)> {
    let wildcard = format!("*.{}", routing::apps_domain(objects.cx).unwrap_or_else(|| "apps".to_owned()));
    let says = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    if says(&["no such host"]) {
        let advice = format!(
            "Create a wildcard DNS record for {wildcard} that leads to the routers, in the DNS that the nodes use."
        );
        return Some((format!("{wildcard} has no DNS record"), advice));
    }
    if says(&["x509", "certificate"]) {
        let advice = format!(
            "The routers' default certificate must be valid and cover {wildcard}. A private CA belongs in the Proxy's trustedCA."
        );
        return Some(("the cluster does not accept the routers' certificate".to_owned(), advice));
    }
    says(&[
        "connection refused",
        "imeout",
        "deadline exceeded",
        "EOF",
        "no route to host",
        "connection reset",
    ])
    .then_some(())?;
    let routers = objects.pods.within(ROUTERS).filter(|pod| pod.is_ready()).map(|pod| &*pod.spec.node_name);
    let routers = list(routers.collect::<BTreeSet<_>>(), 6);
    let address = between(message, "dial tcp ", ":443").unwrap_or("an address");
    let node = objects.nodes.iter().find(|node| node.status.addresses.iter().any(|it| it.address == address));
    let place = node.map_or(address.to_owned(), |node| format!("{address} ({})", node.metadata.name));
    let ready = if routers.is_empty() { String::new() } else { format!(" The routers run on {routers}.") };
    let advice =
        format!("Point the record, or the balancer's ports 80 and 443, at the nodes of the routers.{ready}");
    Some((format!("{wildcard} leads to {place} where no router answers"), advice))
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
