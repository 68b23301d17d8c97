//! Why an ACME issuer, or STACKIT's DNS webhook behind it, yields no certificate.

use crate::domain::Fault;
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cert_manager::acme::{
    AcmeIssuer, CHALLENGE, Challenge, KeyFile, ORDER, StackitSolver, WEBHOOK, Webhook, challenges,
    email_fault, orders, webhooks,
};
use crate::model::objects::cert_manager::{
    CERTIFICATE, CLUSTER_ISSUER, Certificate, ISSUER, Issuer, all_certificates, all_issuers, cluster_issuers,
};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::objects::k8s::secret::secrets;
use crate::model::objects::stackit::{project, zones};
use crate::model::rule::rules;
use crate::model::text::redact::HIDDEN;
use crate::model::text::{Line, list};
use crate::model::world::context::Context;
use crate::model::world::object::{ObjectRef, Status};
use crate::model::world::source::{Lookup, SourceState};

rules! {
    IngressTls;
    /// An ACME issuer's email is malformed, a placeholder, or at example.com, .net or .org.
    EMAIL = "ingress-tls.email";
    /// An ACME issuer could not register, for another reason than its email.
    NO_ACCOUNT = "ingress-tls.issuer";
    /// The `projectId` of a STACKIT solver is empty or a placeholder.
    PROJECT = "ingress-tls.project";
    /// A Certificate's name is outside the zones of its issuer's project, which must be the configured
    /// project.
    ZONE = "ingress-tls.zone";
    /// The newest Order of a Certificate has failed.
    ORDER_FAILED = "ingress-tls.order";
    /// An ACME Certificate has failed or waited ten minutes, and no better cause is known.
    NOT_ISSUED = "ingress-tls.not-issued";
    /// An ACME Challenge has failed, reports an error, or has waited ten minutes.
    CHALLENGE_STUCK = "ingress-tls.challenge";
    /// STACKIT's DNS webhook is not installed, or has no available replica.
    WEBHOOK_DOWN = "ingress-tls.webhook";
    /// STACKIT's DNS webhook has no key: none is mounted, or the Secret or its field is missing.
    WEBHOOK_KEY = "ingress-tls.webhook-key";
}

const START_SECONDS: i64 = 2 * 60;
const PROPAGATION_SECONDS: i64 = 10 * 60;

/// An ACME issuer with its certificates.
struct Account<'a> {
    object: ObjectRef,
    issuer: &'a Issuer,
    acme: &'a AcmeIssuer,
    certificates: Vec<&'a Certificate>,
}

pub fn faults(cx: &Context) -> Vec<Fault> {
    let cluster_wide = cx.read(&cluster_issuers());
    if matches!(cluster_wide.state(), SourceState::NotInstalled { .. } | SourceState::Loading) {
        return Vec::new();
    }
    let namespaced = cx.hint(&all_issuers());
    let issuers =
        cluster_wide.iter().map(|it| (CLUSTER_ISSUER, it)).chain(namespaced.iter().map(|it| (ISSUER, it)));
    let issuers: Vec<_> = issuers.filter_map(|(kind, it)| Some((kind, it, it.spec.acme.as_ref()?))).collect();
    if issuers.is_empty() {
        return webhook(cx, &[]).into_iter().map(Fault::from).collect();
    }
    let certificates = cx.read(&all_certificates());
    let accounts: Vec<_> = (issuers.into_iter())
        .map(|(kind, issuer, acme)| {
            let own =
                certificates.iter().filter(|it| it.spec.issuer_ref.names(issuer, &it.metadata.namespace));
            Account { object: issuer.metadata.reference(&kind), issuer, acme, certificates: own.collect() }
        })
        .collect();
    let mut findings = webhook(cx, &accounts);
    for account in &accounts {
        findings.extend(account.registration().into_iter().chain(account.project()));
        findings
            .extend(account.certificates.iter().flat_map(|certificate| account.issuance(cx, certificate)));
    }
    findings.into_iter().map(Fault::from).collect()
}

impl Account<'_> {
    fn affected(&self) -> impl Iterator<Item = ObjectRef> {
        self.certificates.iter().map(|it| it.metadata.reference(&CERTIFICATE))
    }

    fn registration(&self) -> Option<Finding> {
        let (object, ready) = (&self.object, self.issuer.status.conditions.get("Ready"));
        let refusal = ready.filter(|ready| ready.status == Status::False);
        let email = self.acme.email.as_deref().filter(|email| !email.is_empty());
        let mut finding = match email.and_then(|email| Some((email, email_fault(email)?))) {
            Some((email, fault)) => {
                let is_registered = ready.is_some_and(|ready| ready.status == Status::True);
                let severity = if is_registered { Severity::Warning } else { Severity::Error };
                Finding::new(EMAIL, severity, object.clone(), format!("{object} has a placeholder email"))
                    .because(format!("{email} {fault}. Put an address of yours in spec.acme.email."))
            }
            None if refusal.is_some() => Finding::new(
                NO_ACCOUNT,
                Severity::Error,
                object.clone(),
                format!("{object} has no ACME account"),
            )
            .because(Line::field("Server", &self.acme.server)),
            None => return None,
        };
        finding.evidence.extend(refusal.map(|refusal| refusal.explanation().into()));
        Some(finding.affecting(self.affected()).since(refusal.and_then(|refusal| refusal.since)))
    }

    fn project(&self) -> Option<Finding> {
        let is_id = |id: &str| !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let solver = self.acme.stackit_solvers().find(|solver| !is_id(&solver.project))?;
        let finding = Finding::new(
            PROJECT,
            Severity::Error,
            self.object.clone(),
            format!("{} names no STACKIT project", self.object),
        );
        Some(finding.affecting(self.affected()).because(format!(
            "Its projectId is \"{}\". Put in the id of the project that owns the zone.",
            solver.project
        )))
    }

    /// Only the configured project's zones can be seen, and another solver may take the name.
    fn outside_zones(&self, cx: &Context, certificate: &Certificate) -> Option<Finding> {
        let solvers: Vec<&StackitSolver> =
            self.acme.solvers.iter().map(|it| it.stackit.as_ref()).collect::<Option<_>>()?;
        let (projects, zones) = (cx.hint(&project()), cx.hint(&zones()));
        let id = &projects.iter().next()?.id;
        if solvers.is_empty()
            || !zones.is_complete()
            || solvers.iter().any(|it| it.project != *id || it.follows_aliases)
        {
            return None;
        }
        let zones: Vec<_> = zones.iter().filter(|zone| !zone.state.is_leaving()).collect();
        let names = certificate.spec.dns_names.iter();
        let outside =
            list(names.filter(|name| !zones.iter().any(|zone| zone.covers(&name.to_lowercase()))), 3);
        let has = if zones.is_empty() {
            "none".to_owned()
        } else {
            list(zones.iter().map(|zone| zone.domain()), 6)
        };
        (!outside.is_empty()).then(|| {
            Finding::new(
                ZONE,
                Severity::Error,
                certificate.metadata.reference(&CERTIFICATE),
                format!("{outside} is outside the project's zones"),
            )
            .because(Line::field("Project", id))
            .because(Line::field("Its zones", has))
            .because(format!(
                "The webhook cannot write the challenge record. Correct the name, or the projectId of {}.",
                self.object
            ))
        })
    }

    fn issuance(&self, cx: &Context, certificate: &Certificate) -> Vec<Finding> {
        let (meta, object) = (&certificate.metadata, certificate.metadata.reference(&CERTIFICATE));
        let (orders, challenges) = (cx.read(&orders()), cx.read(&challenges()));
        let order = orders
            .iter()
            .filter(|order| order.is_for(certificate))
            .max_by_key(|order| order.metadata.created);
        // A failed renewal leaves a certificate that still works.
        let ready = certificate.status.conditions.get("Ready");
        let is_ready = ready.is_some_and(|ready| ready.status == Status::True);
        let severity = if is_ready { Severity::Warning } else { Severity::Error };
        let mut findings = Vec::from_iter(self.outside_zones(cx, certificate));
        let has_challenge = |order| challenges.iter().any(|it| it.is_of(order) && !it.status.is_valid());
        if let Some(order) = order.filter(|it| {
            it.status.has_failed() && !has_challenge(it) && (!is_ready || certificate.failure().is_some())
        }) {
            let finding = Finding::new(
                ORDER_FAILED,
                severity,
                order.metadata.reference(&ORDER),
                format!("The order for {} has failed", meta.name),
            );
            findings.push(
                finding
                    .affecting([object.clone()])
                    .since(order.metadata.created)
                    .because(order.status.describe()),
            );
        }
        let is_overdue = || {
            ready
                .and_then(|ready| ready.since)
                .or(meta.created)
                .is_none_or(|since| cx.is_older(since, PROPAGATION_SECONDS))
        };
        if findings.is_empty() && (certificate.failure().is_some() || (!is_ready && is_overdue())) {
            let why = certificate.failure().or(ready.map(|ready| ready.explanation()));
            let state = if is_ready { "renewed" } else { "issued" };
            let finding =
                Finding::new(NOT_ISSUED, severity, object.clone(), format!("{object} is not {state}"))
                    .because(
                        why.unwrap_or_else(|| "cert-manager has not looked at it. Is it running?".to_owned()),
                    );
            findings.push(Finding { explained_by: vec![object], ..finding });
        }
        findings
    }
}

/// A Challenge is judged by itself, since its issuer or its Certificate may be gone.
pub fn stuck_challenges(cx: &Context) -> Vec<Fault> {
    let challenges = cx.read(&challenges());
    let fault = |challenge: &Challenge| {
        let (meta, status) = (&challenge.metadata, &challenge.status);
        let is_older = |seconds| meta.created.is_none_or(|since| cx.is_older(since, seconds));
        let is_routine = status.reason.is_empty() || status.reason.starts_with("Waiting for ");
        let severity = match () {
            () if status.is_valid() => return None,
            () if status.has_failed()
                || is_older(if is_routine { PROPAGATION_SECONDS } else { START_SECONDS }) =>
            {
                Severity::Error
            }
            () if is_routine => return None,
            () => Severity::Warning,
        };
        let orders = cx.read(&orders());
        let certificates = cx.hint(&all_certificates());
        let order = orders.iter().find(|order| challenge.is_of(order));
        let certificate = order.and_then(|order| certificates.iter().find(|it| order.is_for(it)));
        let state = if status.has_failed() { "has failed" } else { "is stuck" };
        let summary = format!("The challenge for {} {state}", challenge.spec.dns_name);
        let mut finding = Finding::new(CHALLENGE_STUCK, severity, meta.reference(&CHALLENGE), summary)
            .affecting(certificate.map(|it| it.metadata.reference(&CERTIFICATE)))
            .since(meta.created)
            .because(status.describe());
        let issuer = &challenge.spec.issuer_ref;
        let issuer = if issuer.kind == CLUSTER_ISSUER.kind {
            CLUSTER_ISSUER.named(&issuer.name)
        } else {
            ISSUER.at(&meta.namespace, &issuer.name)
        };
        finding = finding.needing([Clue::Object(issuer)]);
        finding.evidence.extend(advice(challenge).map(Line::from));
        Some(finding.into())
    };
    challenges.iter().filter_map(fault).collect()
}

fn advice(challenge: &Challenge) -> Option<&'static str> {
    let reason = challenge.status.reason.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
    Some(match () {
        () if challenge.spec.r#type == "HTTP-01" => return None,
        () if says(&["zone not found"]) => "The issuer's project has no zone for this name.",
        () if says(&["cannot create resource"]) => {
            "cert-manager may not call the webhook. Compare the issuer's groupName, and the chart's certManager values."
        }
        () if says(&["401", "403", "unauthorized", "forbidden"]) && !challenge.status.presented => {
            "The DNS provider refuses the key. Its account needs DNS rights on the project."
        }
        () if says(&["unable to handle the request", "could not find the requested resource"]) => {
            "The webhook does not answer."
        }
        () if says(&["secret", "no such file"]) => "The solver cannot find its credentials.",
        () if challenge.status.presented => {
            "The record is written, but cannot be seen. Check that the zone is delegated, and that pods may reach its name servers on port 53."
        }
        () => return None,
    })
}

fn webhook(cx: &Context, accounts: &[Account]) -> Vec<Finding> {
    let users: Vec<_> = accounts.iter().filter(|it| it.acme.stackit_solvers().next().is_some()).collect();
    let affected = || users.iter().flat_map(|it| [it.object.clone()].into_iter().chain(it.affected()));
    let webhooks = if users.is_empty() { cx.hint(&webhooks()) } else { cx.read(&webhooks()) };
    if !users.is_empty() && webhooks.is_complete() && webhooks.iter().next().is_none() {
        let finding = Finding::new(
            WEBHOOK_DOWN,
            Severity::Warning,
            DEPLOYMENT.at("cert-manager", WEBHOOK),
            "The STACKIT DNS webhook is not installed",
        )
        .because(format!("No Deployment has the label app={WEBHOOK}. `upkeel install ingress-tls` adds it."));
        return vec![finding.affecting(affected())];
    }
    let solvers: Vec<_> = users.iter().flat_map(|it| it.acme.stackit_solvers()).collect();
    let finding = |webhook: &Webhook| {
        let (meta, status) = (&webhook.metadata, &webhook.deployment.status);
        let keyless = match solvers.as_slice() {
            [] => missing_key(cx, webhook, None),
            solvers => solvers.iter().find_map(|solver| missing_key(cx, webhook, Some(solver))),
        };
        let refusal = webhook.deployment.refusal();
        let is_down = || {
            status.available_replicas == 0
                && (refusal.is_some() || meta.created.is_none_or(|since| cx.is_older(since, START_SECONDS)))
        };
        let finding = match keyless {
            Some(why) => Finding::new(
                WEBHOOK_KEY,
                Severity::Error,
                meta.reference(&DEPLOYMENT),
                "The STACKIT DNS webhook has no key",
            )
            .because(why),
            None if is_down() => Finding::new(
                WEBHOOK_DOWN,
                Severity::Error,
                meta.reference(&DEPLOYMENT),
                "The STACKIT DNS webhook does not run",
            )
            .because(refusal.map_or("No replica is available.".to_owned(), |refusal| refusal.explanation()))
            .because(format!(
                "It needs an SCC: oc adm policy add-scc-to-user nonroot-v2 -z {} -n {}",
                meta.name, meta.namespace
            )),
            None => return None,
        };
        Some(finding.affecting(affected()).with_logs(Some(webhook.deployment.logs())))
    };
    webhooks.iter().filter_map(finding).collect()
}

/// The webhook takes a key's path from the issuer, else from its environment, and with neither looks for a token.
fn missing_key(cx: &Context, webhook: &Webhook, solver: Option<&StackitSolver>) -> Option<String> {
    const ENABLE: &str = "Upgrade its release with --set stackitSaAuthentication.enabled=true.";
    let home = &webhook.metadata.namespace;
    let Some(path) = solver.and_then(|it| it.key_path.as_deref()).or(webhook.key_path.as_deref()) else {
        let (namespace, name) = solver
            .map_or((home, WEBHOOK), |it| (it.token_secret.0.as_ref().unwrap_or(home), &it.token_secret.1));
        let has_none = !webhook.has_token
            && matches!(cx.read(&secrets(namespace).only(name)).find(namespace, name), Lookup::Absent);
        return has_none.then(|| format!("The chart mounts no key unless it is told to. {ENABLE}"));
    };
    match webhook.key_file(path) {
        // A redacted dump does not tell where the key should be.
        _ if path == HIDDEN => None,
        KeyFile::NotMounted => Some(format!("Nothing is mounted at {path}. {ENABLE}")),
        KeyFile::Elsewhere => None,
        KeyFile::InSecret { secret, key } => match cx.read(&secrets(home).only(secret)).find(home, secret) {
            Lookup::Absent => Some(format!("It mounts Secret {home}/{secret}, which does not exist.")),
            Lookup::Found(found) if !found.keys.contains(key) => {
                Some(format!("Secret {home}/{secret} has no {key}."))
            }
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::domain::Faults;
    use crate::domain::ingress_tls::IngressTls;
    use crate::domain::testing::World;
    use crate::model::objects::stackit::samples::Sample;

    /// As the install guide leaves it, with its placeholder and the chart's default values.
    const BY_HAND: &str = "
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: le}
spec: {acme: {email: Repalce, solvers: [{dns01: {webhook: {solverName: stackit, config: {projectId: project}}}}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: hook, namespace: cert-manager, labels: {app: stackit-cert-manager-webhook}}
spec: {template: {spec: {containers: [{name: hook}]}}}
status: {availableReplicas: 1}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: wild, namespace: in}
spec: {issuerRef: {kind: ClusterIssuer, name: le}, dnsNames: ['*.apps.cluster-a.example.com']}
status: {conditions: [{type: Ready, status: 'True'}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: key, namespace: cert-manager}, data: {sa.json: e30=}}
";

    fn by_hand() -> World {
        World { fixed: Sample::guide().snapshot(), ..World::from_yaml(BY_HAND) }
    }

    fn healthy() -> World {
        let mut world = by_hand();
        world.objects[0]["spec"]["acme"]["email"] = json!("ops@corp.de");
        world.objects[1]["spec"]["template"]["spec"] = json!({
            "volumes": [{"name": "key", "secret": {"secretName": "key"}}],
            "containers": [{"env": [{"name": "STACKIT_SERVICE_ACCOUNT_KEY_PATH", "value": "/key/sa.json"}],
                "volumeMounts": [{"name": "key", "mountPath": "/key"}]}]});
        world
    }

    fn found(world: &World) -> Vec<String> {
        let all = world.settle(IngressTls::findings).0;
        all.iter().map(|it| format!("{} {} {}", it.severity, &it.id.rule()[12..], it.evidence[0])).collect()
    }

    #[test]
    fn the_guide_as_written_has_a_placeholder_and_no_key() {
        let found = found(&by_hand());
        assert!(
            found.len() == 2
                && found[0].starts_with("error webhook-key")
                && found[1].starts_with("error email Repalce"),
            "{found:?}"
        );
    }

    #[test]
    fn each_broken_field_is_one_finding() {
        assert_eq!(found(&healthy()), [""; 0]);
        for (index, pointer, value, expected) in [
            (0, "/spec/acme/solvers/0/dns01/webhook/config/projectId", json!("<ID>"), "error project"),
            (1, "/status/availableReplicas", json!(0), "error webhook No replica"),
            (
                1,
                "/spec/template/spec/containers/0/volumeMounts/0/mountPath",
                json!("/ke"),
                "error webhook-key Nothing is mounted",
            ),
            (2, "/spec/dnsNames/0", json!("*.apps.notexample.com"), "error zone"),
            (2, "/status/conditions/0/status", json!("False"), "error not-issued"),
            (
                3,
                "/data",
                json!({"key.json": "e30="}),
                "error webhook-key Secret cert-manager/key has no sa.json",
            ),
            (3, "/metadata/name", json!("other"), "error webhook-key It mounts Secret"),
        ] {
            let mut world = healthy();
            *world.objects[index].pointer_mut(pointer).unwrap() = value;
            let found = found(&world);
            assert!(found.len() == 1 && found[0].starts_with(expected), "{expected}: {found:?}");
        }
        let mut unseen = healthy().forbidding("tls-secrets/cert-manager/key");
        unseen.objects.pop();
        assert_eq!(found(&unseen), [""; 0]);
    }

    #[test]
    fn a_challenge_is_stuck_by_its_reason_and_its_age() {
        let judged = |created: &str, status: Value| {
            let metadata = json!({"name": "c", "namespace": "in", "creationTimestamp": format!("2026-03-01T11:{created}:00Z")});
            found(&World::new([json!({"apiVersion": "acme.cert-manager.io/v1", "kind": "Challenge", "metadata": metadata, "status": status})])).join("")
        };
        let pending = |reason| json!({"state": "pending", "reason": reason});
        assert_eq!(judged("55", pending("Waiting for DNS-01")), "");
        assert_eq!(
            judged("45", pending("Waiting for DNS-01")),
            "error challenge pending: Waiting for DNS-01"
        );
        assert_eq!(judged("59", pending("zone not found")), "warning challenge pending: zone not found");
        assert_eq!(judged("55", pending("zone not found")), "error challenge pending: zone not found");
        assert_eq!(judged("59", json!({"state": "invalid"})), "error challenge invalid");
        assert_eq!(judged("00", json!({"state": "valid"})), "");
    }
}
