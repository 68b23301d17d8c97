//! What a probe of an endpoint means.

use super::endpoints::{Effective, Exposure, Part};
use super::instance::Instance;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::endpoint_probe::{self, Address, EndpointProbe, Handshake};
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer, Probe};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, list};

rules! {
    Jumpstarter;
    /// A probe's lookup or handshake of an endpoint has failed. Only guides show this.
    PROBE = "jumpstarter.probe";
}

fn address(endpoint: &Effective) -> Address {
    Address { host: endpoint.host.clone(), port: endpoint.port }
}

/// An endpoint with only a ClusterIP cannot be reached from outside.
pub fn of(endpoint: &Effective) -> Option<Probe> {
    let is_reachable =
        !endpoint.host.is_empty() && endpoint.exposures.iter().any(|way| *way != Exposure::ClusterIp);
    is_reachable.then(|| Probe::Endpoint(address(endpoint)))
}

pub fn offer(endpoint: &Effective) -> Option<Offer> {
    Some(Offer::new(Action::Probe, Intent::Probe(of(endpoint)?)))
}

/// The endpoints whose probe went wrong, as one finding.
pub fn failures(it: &Instance) -> Option<Finding> {
    let (mut severity, mut evidence) = (Severity::Warning, Vec::new());
    for endpoint in &it.endpoints {
        for (tone, text) in
            verdicts(it, endpoint).into_iter().filter(|(tone, _)| matches!(tone, Tone::Bad | Tone::Warn))
        {
            severity = if tone == Tone::Bad { Severity::Error } else { severity };
            evidence.push(Line::check(tone, format!("{}: {text}", endpoint.host)));
        }
    }
    let summary = format!("Clients of Jumpstarter {} would fail from this machine", it.name);
    (!evidence.is_empty())
        .then(|| Finding { evidence: evidence.into(), ..it.finding(PROBE, severity, summary) })
}

/// A verdict on DNS, then one on TLS. Nothing until the user has asked.
pub fn verdicts(it: &Instance, endpoint: &Effective) -> Vec<(Tone, String)> {
    let probes = it.cx.hint(&endpoint_probe::feed());
    let key = address(endpoint).key();
    match probes.find(&key.namespace, &key.name).found() {
        None => Vec::new(),
        Some(None) => vec![(Tone::Accent, "checking DNS and TLS".to_owned())],
        Some(Some(probe)) => {
            [dns(probe, &endpoint.host)].into_iter().chain(tls(it, endpoint, probe)).collect()
        }
    }
}

fn dns(probe: &EndpointProbe, host: &str) -> (Tone, String) {
    // A proxy may know a name that this machine does not.
    let tone = if matches!(probe.handshake, Some(Ok(_))) { Tone::Warn } else { Tone::Bad };
    match probe.addresses.as_deref() {
        Ok([]) => (tone, format!("DNS has no record of {host}")),
        Ok(addresses) => (Tone::Good, format!("DNS gives {}", list(addresses, 3))),
        Err(why) => (tone, why.clone()),
    }
}

fn tls(it: &Instance, endpoint: &Effective, probe: &EndpointProbe) -> Option<(Tone, String)> {
    let is_plain = endpoint.part == Part::Login && !endpoint.exposures.iter().any(|way| way.routes_by_host());
    Some(match probe.handshake.as_ref()? {
        Ok(handshake) => judge(it, endpoint, handshake),
        Err(why) if is_plain => {
            (Tone::Dim, format!("no TLS, as expected of a login with no Route or Ingress ({why})"))
        }
        Err(why) => (Tone::Bad, format!("the TLS handshake failed: {why}")),
    })
}

fn judge(
    it: &Instance,
    endpoint: &Effective,
    Handshake { certificate, trusted }: &Handshake,
) -> (Tone, String) {
    let secret = endpoint.secret(it.name, it.spec);
    let expected = secret.as_ref().and_then(|name| Some((name, it.certificate_in(name)?)));
    let expiry = certificate.expiry(it.cx.now);
    match expected {
        _ if it.cx.has_passed(certificate.not_after) => {
            (Tone::Bad, format!("TLS presents a certificate that {expiry}"))
        }
        _ if !certificate.covers(&endpoint.host) => {
            let hint =
                if endpoint.part == Part::Login { "" } else { ". Something in front of it may end TLS" };
            (
                Tone::Bad,
                format!(
                    "TLS presents a certificate for {}, not this host{hint}",
                    list(&certificate.names, 3)
                ),
            )
        }
        Some((name, own)) if own != *certificate => (
            Tone::Warn,
            format!(
                "TLS presents a certificate by {}, not the one in {name}: the pod holds an older one, or TLS is not passed through",
                certificate.issuer
            ),
        ),
        _ if *trusted => (Tone::Good, format!("TLS presents a trusted certificate that {expiry}")),
        // Jumpstarter hands gRPC clients its CA. A browser has no such help.
        Some((name, _)) if endpoint.part != Part::Login => {
            (Tone::Good, format!("TLS presents the certificate in {name}, from a private CA. It {expiry}"))
        }
        _ => (
            Tone::Warn,
            format!(
                "TLS presents a certificate by {}, which this machine does not trust",
                certificate.issuer
            ),
        ),
    }
}
