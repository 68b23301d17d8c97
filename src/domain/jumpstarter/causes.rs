//! Follows the chain to the first link that is broken. All that fails after it is a symptom.

use super::chain::{Link, Stage, signing_issuer};
use super::endpoints::Part;
use super::instance::{Freshness, Health, Instance, PartState};
use super::{Fault, login_route};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cert_manager::{CERTIFICATE, CLUSTER_ISSUER, Issuer, cluster_issuers};
use crate::model::objects::jumpstarter::spec::Issuing;
use crate::model::objects::k8s::{DEPLOYMENT, SECRET};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::Status;

rules! {
    Jumpstarter;
    /// An instance enables cert-manager, which is not installed.
    CERT_MANAGER = "jumpstarter.cert-manager";
    /// An instance's issuer is missing or not ready.
    ISSUER_NOT_READY = "jumpstarter.issuer";
    /// An operator before v0.8.1 asks an ACME issuer for cluster-internal names.
    ACME_INTERNAL_NAMES = "jumpstarter.acme-internal-names";
    /// A Secret that `certSecret` names is missing or incomplete.
    TLS_SECRET = "jumpstarter.tls-secret";
    /// A Certificate of an instance is not issued.
    NOT_ISSUED = "jumpstarter.certificate";
    /// The controller or a router is down, although its certificate is there.
    SERVER_DOWN = "jumpstarter.deployment";
}

pub fn first_broken_link(it: &Instance) -> Vec<Fault> {
    let blocked = cert_manager_missing(it).or_else(|| issuer(it));
    let findings = match (blocked, it.spec.issuing()) {
        (Some(cause), _) => vec![cause],
        // The validator's rule names this one.
        (None, Issuing::NoIssuer) => Vec::new(),
        // The pods wait for a ConfigMap that the operator has not reached.
        _ if it.freshness() == Freshness::Empty && login_route::rejection(it).is_some() => {
            Vec::from_iter(certificates(it))
        }
        (None, _) => certificates(it).into_iter().chain(deployments(it)).collect(),
    };
    findings.into_iter().map(|finding| beside_the_conditions(it, finding).into()).collect()
}

/// Whether something that the operator waits for keeps it from writing any status.
pub fn stops_the_operator(it: &Instance) -> bool {
    cert_manager_missing(it).is_some()
        || login_route::rejection(it).is_some()
        || matches!(it.spec.issuing(), Issuing::SelfSigned) && issuer(it).is_some()
}

fn beside_the_conditions(it: &Instance, finding: Finding) -> Finding {
    let failing: Vec<Stage> = it.links.iter().filter(|link| link.is_false()).map(|link| link.stage).collect();
    let line = match it.ready() {
        Some(ready) if ready.status == Status::True => {
            format!("{} still says Ready=True: the operator looks again only every 30 minutes.", it.name)
        }
        Some(_) => {
            format!("{} of {} fail: {}.", count(failing.len(), "condition"), it.name, list(failing, 8))
        }
        None => format!("The status of {} is empty: the operator has not finished a pass.", it.name),
    };
    finding.because(Line::toned(Tone::Dim, line))
}

/// Until the operator has finished a pass, what it has yet to create is no fault of its own.
fn is_at_fault(it: &Instance, part: &PartState) -> bool {
    part.health == Health::Bad || part.health == Health::Missing && it.freshness() == Freshness::Current
}

fn cert_manager_missing(it: &Instance) -> Option<Finding> {
    let summary = format!("{} needs cert-manager, which is not installed", it.name);
    (it.spec.cert_manager.enabled && it.platform.cert_manager == Some(false)).then(|| {
        it.finding(CERT_MANAGER, Severity::Error, summary)
            .because("certManager.enabled is true, and the cluster has no cert-manager.io API.")
            .because("The operator fails before it writes a status, so no condition says so.")
            .because("Install cert-manager, or set certManager.enabled to false.")
    })
}

fn issuer(it: &Instance) -> Option<Finding> {
    let link = it.links.iter().find(|link| link.stage == Stage::IssuerReady)?;
    let is_the_users = matches!(it.spec.issuing(), Issuing::External(_));
    let unreadable = || link.parts.last().filter(|part| part.health == Health::Unknown && link.is_false());
    let broken = link.parts.iter().find(|part| is_at_fault(it, part) || is_the_users && part.is_broken());
    let part = broken.or_else(unreadable)?;
    let (state, message) = match (part.health, &link.condition) {
        (Health::Missing, _) => ("does not exist", format!("The certificates of {} need it.", it.name)),
        (Health::Unknown, Some(condition)) => ("is not ready", condition.message.clone()),
        _ => ("is not ready", part.note.clone()),
    };
    let later = it.links.iter().skip_while(|link| link.stage != Stage::IssuerReady).skip(1);
    let symptoms = later.flat_map(|link| &link.parts).filter(|part| part.health == Health::Bad);
    let summary = format!("{} {state}", part.title());
    let mut finding = Finding::new(ISSUER_NOT_READY, Severity::Error, part.object.clone(), summary)
        .affecting([it.reference()])
        .affecting(symptoms.map(|part| part.object.clone()))
        .because(message)
        .since(part.since.or(link.condition.as_ref().and_then(|condition| condition.since)));
    finding.evidence.extend(issuer_advice(it, part).map(Line::from));
    Some(finding)
}

fn issuer_advice(it: &Instance, part: &PartState) -> Option<String> {
    if matches!(it.spec.issuing(), Issuing::SelfSigned) {
        return Some(
            "cert-manager makes this self-signed CA. Check that its controller is running.".to_owned(),
        );
    }
    let name = &part.object.name;
    if part.health == Health::Missing {
        let is_cluster_wide = part.object.kind != CLUSTER_ISSUER
            && it.cx.hint(&cluster_issuers()).find("", name).found().is_some();
        return Some(match is_cluster_wide {
            true => format!("A ClusterIssuer {name} exists. Set issuerRef.kind to ClusterIssuer."),
            false => "Create it, or correct spec.certManager.server.issuerRef.".to_owned(),
        });
    }
    let secret = signer(it)?.spec.ca?.secret_name;
    let place = part.object.namespace.as_deref().unwrap_or("cert-manager's own namespace");
    Some(format!("It signs with the Secret {secret} in {place}, which must hold tls.crt and tls.key."))
}

fn signer(it: &Instance) -> Option<Issuer> {
    let issuer = signing_issuer(it)?;
    it.issuers(&issuer).find(&issuer.key().namespace, &issuer.name).found().cloned()
}

fn parts<'a>(it: &'a Instance) -> impl Iterator<Item = &'a PartState> {
    let own = |link: &&Link| link.stage != Stage::IssuerReady;
    it.links.iter().filter(own).flat_map(|link| &link.parts)
}

/// A Secret that is in place can hide a Certificate that fails to renew, so both are looked at.
fn certificates(it: &Instance) -> Option<Finding> {
    let is_manual = !it.spec.cert_manager.enabled;
    let broken: Vec<&PartState> = parts(it)
        .filter(|part| match &part.object.kind {
            kind if *kind == SECRET => is_at_fault(it, part) || is_manual && part.is_broken(),
            kind => *kind == CERTIFICATE && part.health == Health::Bad,
        })
        .collect();
    let first = broken.first()?;
    let is_down =
        broken.iter().any(|part| part.object.kind == SECRET) || it.freshness() != Freshness::Current;
    let severity = if is_down { Severity::Error } else { Severity::Warning };
    let internal = internal_names(it, &first.object.name);
    let (rule, summary, advice) = if !internal.is_empty() {
        let advice = format!(
            "It asks an ACME issuer for {}, which no public CA signs. Upgrade the operator: from v0.8.1 it \
             leaves cluster-internal names out.",
            list(internal, 4)
        );
        (ACME_INTERNAL_NAMES, format!("ACME rejects the internal names in {}", first.title()), Some(advice))
    } else if is_manual {
        let advice =
            "Pods mount it and cannot start. Create it with tls.crt and tls.key, or correct certSecret.";
        (TLS_SECRET, format!("TLS {} is {}", first.title(), first.state().1), Some(advice.to_owned()))
    } else {
        (NOT_ISSUED, format!("{} is not issued", first.title()), None)
    };
    let mut finding = Finding::new(rule, severity, first.object.clone(), summary)
        .affecting([it.reference()])
        .affecting(parts(it).filter(|part| lacks_its_secret(it, part)).map(|part| part.object.clone()))
        .since(first.since);
    finding.evidence.extend(broken.iter().take(8).map(|part| part.line()).chain(advice.map(Line::from)));
    // An expired certificate has a finding of its own, which quotes this one.
    finding.explained_by.extend((!is_down).then(|| SECRET.at(it.namespace, &first.object.name)));
    Some(finding)
}

/// The names in a Certificate that its ACME issuer cannot validate.
fn internal_names(it: &Instance, certificate: &str) -> Vec<String> {
    let is_internal = |name: &&String| {
        !name.contains('.')
            || [".svc", ".cluster.local"].iter().any(|end| name.ends_with(end))
            || name.split_once('.').is_some_and(|(_, rest)| rest == it.namespace)
    };
    if !it.spec.cert_manager.enabled || signer(it).is_none_or(|issuer| issuer.spec.acme.is_none()) {
        return Vec::new();
    }
    let certificates = it.certificates();
    let names =
        certificates.find(it.namespace, certificate).found().into_iter().flat_map(|it| &it.spec.dns_names);
    names.filter(is_internal).cloned().collect()
}

fn lacks_its_secret(it: &Instance, part: &PartState) -> bool {
    let is_its =
        |server: &Part| part.object.kind == DEPLOYMENT && it.deployment_name(*server) == part.object.name;
    let secret = it.servers().find(is_its).and_then(|server| it.mounted_secret(server));
    part.is_broken() && secret.is_some_and(|secret| it.secret(&secret).is_broken())
}

fn deployments(it: &Instance) -> Option<Finding> {
    let is_down = |part: &&PartState| part.object.kind == DEPLOYMENT && is_at_fault(it, part);
    let down: Vec<&PartState> =
        parts(it).filter(is_down).filter(|part| !lacks_its_secret(it, part)).collect();
    let (first, others) = down.split_first()?;
    let summary = match (first.health, others.len()) {
        (Health::Missing, 0) => format!("{} does not exist", first.title()),
        (_, 0) => format!("{} is not available", first.title()),
        (_, more) => format!("{} and {more} more are not available", first.title()),
    };
    let mut finding = Finding::new(SERVER_DOWN, Severity::Error, first.object.clone(), summary)
        .affecting([it.reference()])
        .affecting(others.iter().map(|part| part.object.clone()))
        .with_logs(first.logs.clone().or_else(|| it.operator_logs()))
        .shallow()
        .since(first.since);
    finding.evidence.extend(down.iter().take(8).map(|part| part.line()));
    Some(finding)
}
