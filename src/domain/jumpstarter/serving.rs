//! What Ready ignores: whether each endpoint is served, and with which certificate.

use std::collections::BTreeSet;

use super::endpoints::{Exposure, Part};
use super::instance::{Freshness, Health, Instance, PartState};
use super::{Fault, login_route, status};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::certificate::CertificateFacts;
use crate::model::objects::k8s::pod::{Pod, Trouble};
use crate::model::objects::k8s::{DEPLOYMENT, POD, SECRET, service};
use crate::model::plans::op::{Goal, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::rules;
use crate::model::text::{Line, age, count, list};
use crate::model::world::object::Pinned;

rules! {
    Jumpstarter;
    /// A Route, Ingress or Service of an endpoint is missing, refused, or has been pending for five minutes.
    ENDPOINT = "jumpstarter.endpoint";
    /// A Service keeps its first NodePort, although the spec has changed.
    NODE_PORT_UNCHANGED = "jumpstarter.node-port-unchanged";
    /// The Secret of the login host is missing.
    LOGIN_SECRET = "jumpstarter.login-secret";
    /// A certificate has expired, or has under 14 days and under a quarter of its life left.
    CERTIFICATE_EXPIRY = "jumpstarter.certificate-expiry";
    /// A certificate does not cover its endpoint's host.
    CERTIFICATE_NAMES = "jumpstarter.certificate-names";
    /// A pod is older than its certificate, and so still serves the one before.
    CERTIFICATE_NOT_LOADED = "jumpstarter.certificate-not-loaded";
}

const DAY: i64 = 86_400;
/// How long a Route may wait for a router, or a load balancer for its address.
const SETTLING_SECONDS: i64 = 300;
/// Operators that put this on the pod template roll the pods themselves.
const SECRET_HASH: &str = "jumpstarter.dev/tls-secret-sha256";

pub fn unserved_endpoints(it: &Instance) -> Vec<Fault> {
    let is_fault = |part: &PartState| match part.health {
        Health::Bad => true,
        Health::Missing => {
            it.freshness() == Freshness::Current && it.resource.status.conditions.is_true("Ready")
        }
        Health::Pending => part.since.is_some_and(|since| it.cx.is_older(since, SETTLING_SECONDS)),
        Health::Good | Health::Expired | Health::Unknown => false,
    };
    // Later routers on a shared host are turned away, which the rule on that host explains.
    let mut hosts = BTreeSet::new();
    let distinct = it
        .endpoints
        .iter()
        .filter(|endpoint| hosts.insert(&endpoint.host) || !matches!(endpoint.part, Part::Router(1..)));
    let mut faults: Vec<PartState> =
        distinct.flat_map(|endpoint| it.carriers(endpoint)).filter(is_fault).collect();
    if let Some(rejection) = login_route::rejection(it) {
        faults.retain(|part| part.object != rejection.finding.cause);
    }
    let Some((first, others)) = faults.split_first() else { return Vec::new() };
    let is_refused = faults.iter().any(|part| part.health == Health::Bad);
    let summary = format!("{} of Jumpstarter {} is {}", first.title(), it.name, first.state().1);
    let severity = if is_refused { Severity::Error } else { Severity::Warning };
    let mut finding = Finding::new(ENDPOINT, severity, first.object.clone(), summary)
        .affecting([it.reference()])
        .affecting(others.iter().map(|part| part.object.clone()))
        .since(first.since);
    finding.evidence.extend(faults.iter().take(8).map(PartState::line));
    let finding = finding.because("Ready does not look at Routes, Ingresses or Services.");
    let is_missing = faults.iter().any(|part| part.health == Health::Missing);
    vec![Fault::fixable(finding, is_missing.then(|| status::reconcile(it)))]
}

pub fn unchanged_node_ports(it: &Instance) -> Vec<Fault> {
    let differs = |endpoint: &super::endpoints::Effective| {
        let wanted = endpoint.node_port()?;
        let objects = endpoint.objects(it.namespace, it.platform);
        let (_, object) = objects.into_iter().find(|(way, _)| *way == Exposure::NodePort)?;
        let services = it.cx.read(&service::services(it.namespace));
        let actual = services.find(it.namespace, &object.name).found()?.spec.ports.first()?.node_port?;
        let summary = format!("Service {} has NodePort {actual}, not {wanted}", object.name);
        (u32::from(actual) != wanted).then(|| {
            Finding::new(NODE_PORT_UNCHANGED, Severity::Warning, object, summary)
                .affecting([it.reference()])
                .because("The operator never changes the NodePort of an existing Service.")
                .because("Delete the Service, and the operator makes it again with the new port.")
                .into()
        })
    };
    it.endpoints.iter().filter_map(differs).collect()
}

pub fn login_secret(it: &Instance) -> Vec<Fault> {
    let mut logins = it.endpoints.iter().filter(|endpoint| endpoint.part == Part::Login);
    let Some((login, name)) = logins.find_map(|login| Some((login, login.secret(it.name, it.spec)?))) else {
        return Vec::new();
    };
    let (secret, certificate) = (it.secret(&name), it.certificate(&name));
    let is_named = it.spec.controller.login.tls.secret_name.is_some();
    let is_requested = ["cluster-issuer", "issuer"]
        .iter()
        .any(|kind| login.ingress_annotation(&format!("cert-manager.io/{kind}")).is_some());
    let is_due = is_named || is_requested && it.freshness() == Freshness::Current;
    if !secret.is_broken() || !is_due || login_route::rejection(it).is_some() {
        return Vec::new();
    }
    let why = match certificate.health {
        Health::Bad => certificate.line(),
        _ if is_requested => {
            "The Ingress asks cert-manager for it. Check the issuer that its annotation names.".into()
        }
        _ => "The operator only refers to this Secret. Create it, or a Certificate that issues it.".into(),
    };
    let summary = format!("The login certificate {name} is {}", secret.state().1);
    let finding = Finding::new(LOGIN_SECRET, Severity::Warning, secret.object.clone(), summary)
        .affecting([it.reference()])
        .because(format!("Login at {} fails TLS verification without it.", login.host));
    vec![finding.because(why).into()]
}

/// Each Secret that an endpoint or a server uses, with its certificate.
fn in_use(it: &Instance) -> Vec<(String, CertificateFacts)> {
    let mounted = it.servers().filter_map(|part| it.mounted_secret(part));
    let names: BTreeSet<String> =
        mounted.chain(it.endpoints.iter().filter_map(|to| to.secret(it.name, it.spec))).collect();
    names.into_iter().filter_map(|name| it.certificate_in(&name).map(|facts| (name, facts))).collect()
}

pub fn expiring_certificates(it: &Instance) -> Vec<Fault> {
    // cert-manager renews 15 days ahead, or sooner in a short life, so a warning means that it has not.
    let is_due = |facts: &CertificateFacts| {
        let life = facts.not_after.as_second() - facts.not_before.as_second();
        it.cx.is_older(facts.not_after, -(14 * DAY).min(life / 4))
    };
    let mut due: Vec<_> = in_use(it).into_iter().filter(|(_, facts)| is_due(facts)).collect();
    due.sort_by_key(|(_, facts)| facts.not_after);
    let Some((name, facts)) = due.first() else { return Vec::new() };
    let severity = if it.cx.has_passed(facts.not_after) { Severity::Error } else { Severity::Warning };
    let summary = format!("The certificate in {name} {}", facts.expiry(it.cx.now));
    let mut finding = Finding::new(CERTIFICATE_EXPIRY, severity, SECRET.at(it.namespace, name), summary)
        .affecting([it.reference()]);
    let dated = |(name, facts): &(String, CertificateFacts)| {
        Line::from(format!("{name} is valid until {}.", facts.not_after))
    };
    finding.evidence.extend(due.iter().take(8).map(dated));
    let certificates = it.certificates();
    let failure = certificates.find(it.namespace, name).found().and_then(|issued| issued.failure());
    finding.evidence.extend(failure.map(|failure| Line::field("Renewal", failure)));
    vec![finding.because("Ready only checks that the Secret exists. Renew the certificate.").into()]
}

pub fn uncovered_hosts(it: &Instance) -> Vec<Fault> {
    let uncovered = |endpoint: &super::endpoints::Effective| {
        let name = endpoint.secret(it.name, it.spec).filter(|_| !endpoint.host.is_empty())?;
        let facts = it.certificate_in(&name).filter(|facts| !facts.covers(&endpoint.host))?;
        let names = if facts.names.is_empty() { "no name".to_owned() } else { list(&facts.names, 6) };
        Some((format!("{name} is for {names}, not {}.", endpoint.host), endpoint.host.clone(), name))
    };
    let faults: Vec<_> = it.endpoints.iter().filter_map(uncovered).collect();
    let Some((_, host, name)) = faults.first().filter(|_| it.freshness() == Freshness::Current) else {
        return Vec::new();
    };
    let summary = format!("The certificate in {name} does not cover {host}");
    let mut finding =
        Finding::new(CERTIFICATE_NAMES, Severity::Warning, SECRET.at(it.namespace, name), summary)
            .affecting([it.reference()]);
    finding.evidence.extend(faults.iter().take(8).map(|(line, ..)| line.into()));
    vec![finding.because("Clients refuse it. Issue one with that name, or change the address.").into()]
}

pub fn renewed_certificates(it: &Instance) -> Vec<Fault> {
    let deployments = it.deployments();
    let stale_pods = |part: Part| {
        let deployment = deployments.find(it.namespace, &it.deployment_name(part)).found()?;
        let issued = it.certificate_in(&it.mounted_secret(part)?)?.not_before;
        let rolls_itself = deployment.spec.template.metadata.annotation(SECRET_HASH).is_some();
        let mut pods = it.pods_of(deployment);
        pods.retain(|pod| {
            !rolls_itself
                && !pod.trouble().is_some_and(|it| it.is_failure() || matches!(it, Trouble::Unschedulable(_)))
                && pod.started().is_some_and(|started| started < issued)
        });
        (!pods.is_empty() && it.cx.has_passed(issued))
            .then(|| (deployment.metadata.reference(&DEPLOYMENT), issued, pods))
    };
    let stale: Vec<_> = it.servers().filter_map(stale_pods).collect();
    let Some(since) = stale.iter().map(|(_, issued, _)| *issued).min() else { return Vec::new() };
    let summary = format!("Jumpstarter {} still serves its certificates from before renewal", it.name);
    let mut finding = it.finding(CERTIFICATE_NOT_LOADED, Severity::Warning, summary).since(Some(since));
    let mut steps = Vec::new();
    for (deployment, issued, pods) in stale {
        let evidence = format!(
            "{} of {} started before its certificate was issued, {} ago.",
            count(pods.len(), "pod"),
            deployment.name,
            age(issued, it.cx.now)
        );
        finding = finding.because(evidence).affecting([deployment.clone()]);
        let delete = |pod: &Pod| {
            Step::new(
                format!("Restart {} by deleting pod {}", deployment.name, pod.metadata.name),
                Op::Delete { object: Pinned::by_uid(&POD, &pod.metadata) },
            )
        };
        steps.extend(pods.iter().map(delete));
        steps.push(Step::wait(
            format!("Wait until {} is available", deployment.name),
            Goal::RolledOut { deployment },
            180,
        ));
    }
    let mut plan = Plan::new("Restart the controller and routers that hold an old certificate", steps);
    plan.notes = vec![
        "Sessions that run through these pods are cut.".into(),
        "The pods are deleted because the operator reverts a `rollout restart`.".into(),
    ];
    let finding = finding
        .because("A server reads its certificate once, and this operator does not restart it on renewal.");
    vec![Fault::fixed(finding, plan)]
}
