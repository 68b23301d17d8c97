//! The ClusterIssuer and the wildcard Certificate, and how far its Order and Challenges have come.

use serde_json::{Value, json};

use super::NAME;
use super::settings::Spec;
use crate::model::objects::cert_manager::acme::{
    Progress, SOLVER, WEBHOOK_GROUP, challenges, email_fault, orders,
};
use crate::model::objects::cert_manager::{CERTIFICATE, CLUSTER_ISSUER, certificates};
use crate::model::objects::certificate::name_covers;
use crate::model::objects::k8s::SECRET;
use crate::model::plans::manifest::{CREATED_BY, created_by};
use crate::model::plans::op::Step;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::{items, text};
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::object::{Conditions, ObjectRef, Status};
use crate::runbook::system::System;
use crate::runbook::{Next, steps};

pub const NAMESPACE: &str = "openshift-ingress";
/// Of the Certificate and of its Secret.
pub const WILDCARD: &str = "letsencrypt-wildcard";
const LONGEST_COMMON_NAME: usize = 64;
const REGISTER_SECONDS: u64 = 5 * 60;
const ISSUE_SECONDS: u64 = 30 * 60;

pub fn object() -> ObjectRef {
    CERTIFICATE.at(NAMESPACE, WILDCARD)
}

pub fn secret() -> ObjectRef {
    SECRET.at(NAMESPACE, WILDCARD)
}

pub fn uses_webhook(issuer: &Value) -> bool {
    items(&issuer["spec"]["acme"]["solvers"]).any(|solver| solver["dns01"]["webhook"]["solverName"] == SOLVER)
}

fn issuer_manifest(spec: &Spec, project: &str) -> Value {
    let name = spec.authority.issuer();
    let webhook = json!({"solverName": SOLVER, "groupName": WEBHOOK_GROUP, "config": {"projectId": project}});
    json!({
        "apiVersion": "cert-manager.io/v1",
        "kind": "ClusterIssuer",
        "metadata": {"name": name},
        "spec": {"acme": {
            "server": spec.authority.server(),
            "email": spec.email,
            "privateKeySecretRef": {"name": name},
            "solvers": [{"dns01": {"webhook": webhook}}],
        }},
    })
}

/// It has no `duration`, which Let's Encrypt decides.
fn manifest(spec: &Spec, domain: &str) -> Value {
    let name = format!("*.{domain}");
    let mut certificate = json!({
        "apiVersion": "cert-manager.io/v1",
        "kind": "Certificate",
        "metadata": {"name": WILDCARD, "namespace": NAMESPACE},
        "spec": {
            "secretName": WILDCARD,
            "secretTemplate": {"labels": {CREATED_BY: NAME}},
            "issuerRef": {"group": "cert-manager.io", "kind": "ClusterIssuer", "name": spec.authority.issuer()},
            "dnsNames": [name],
        },
    });
    if name.len() <= LONGEST_COMMON_NAME {
        certificate["spec"]["commonName"] = name.into();
    }
    certificate
}

fn foreign<'a>(system: &System<'a>, object: &ObjectRef) -> Result<Option<&'a Value>> {
    Ok(system.object(object)?.filter(|live| created_by(live) != Some(NAME)))
}

pub fn check_issuer(spec: &Spec, system: &System) -> Result<String> {
    let object = CLUSTER_ISSUER.named(spec.authority.issuer());
    let Some(live) = foreign(system, &object)? else {
        return Ok(format!("{}, for {}", object.name, spec.email));
    };
    let fault = match live["spec"]["acme"]["email"].as_str().and_then(email_fault) {
        _ if !uses_webhook(live) => "does not use the STACKIT webhook".to_owned(),
        Some(fault) if !Conditions::of(live).is_true("Ready") => format!("its email {fault}"),
        _ => return Ok(format!("{object} is not upkeel's, and is used as it is")),
    };
    Err(Error::failed(format!("{object} is not upkeel's, and {fault}")).remedy("Correct it or delete it."))
}

pub fn check(system: &System, domain: &str) -> Result<String> {
    let (object, secret) = (object(), secret());
    let fits = |live: &Value| {
        live["spec"]["secretName"] == WILDCARD
            && items(&live["spec"]["dnsNames"]).any(|name| name_covers(text(name), &format!("any.{domain}")))
    };
    match foreign(system, &object)? {
        Some(live) if fits(live) => Ok(format!("{object} is not upkeel's, and is used as it is")),
        Some(_) => {
            Err(Error::failed(format!("{object} is not upkeel's, and does not put *.{domain} into {secret}"))
                .remedy("Correct it or delete it."))
        }
        None if system.object(&object)?.is_none() && foreign(system, &secret)?.is_some() => {
            Err(Error::failed(format!("{secret} exists, and cert-manager would overwrite it"))
                .remedy("Move it to another name."))
        }
        None => Ok(format!("*.{domain}")),
    }
}

/// What somebody else made is never overwritten.
pub fn steps(spec: &Spec, system: &System, project: &str, domain: &str) -> Result<Vec<Step>> {
    if foreign(system, &object())?.is_some() {
        return Ok(Vec::new());
    }
    let issuer = CLUSTER_ISSUER.named(spec.authority.issuer());
    let mut steps = Vec::from_iter(
        foreign(system, &issuer)?.is_none().then(|| steps::apply(issuer_manifest(spec, project))),
    );
    steps.extend([steps::wait_for(issuer, "Ready", REGISTER_SECONDS), steps::apply(manifest(spec, domain))]);
    Ok(steps)
}

pub fn issuance(system: &System) -> Result<Next> {
    let object = object();
    let live = system.object(&object)?.ok_or_else(|| Error::failed(format!("{object} is gone")))?;
    let (conditions, generation) = (Conditions::of(live), live["metadata"]["generation"].as_i64());
    // After a change of issuer, the old verdict stands until the controller has looked again.
    let current = |name| {
        conditions.get(name).filter(|it| it.observed_generation.is_none_or(|seen| Some(seen) >= generation))
    };
    let has_pair = system.object(&secret())?.is_some_and(|it| {
        let issuer = &it["metadata"]["annotations"]["cert-manager.io/issuer-name"];
        ["tls.crt", "tls.key"].iter().all(|key| !text(&it["data"][key]).is_empty())
            && (issuer.is_null() || *issuer == live["spec"]["issuerRef"]["name"])
    });
    let status = match (current("Ready"), current("Issuing")) {
        (Some(ready), _) if ready.status == Status::True && has_pair => return Ok(Next::Done),
        (_, Some(issuing)) if issuing.status == Status::False => {
            return Err(Error::failed(issuing.explanation()).remedy(format!(
                "cert-manager waits an hour or more before it tries again. To retry now: \
                 oc delete certificate {WILDCARD} -n {NAMESPACE}"
            )));
        }
        (ready, _) => {
            let innermost = chain(system.cx).pop().filter(|link| link.depth > 0).map(|link| link.text);
            innermost
                .or(ready.map(|ready| ready.explanation()))
                .unwrap_or_else(|| "cert-manager has not seen it yet".to_owned())
        }
    };
    Ok(Next::Wait { status, seconds: ISSUE_SECONDS })
}

struct Link {
    depth: usize,
    tone: Tone,
    text: String,
}

fn chain(cx: &Context) -> Vec<Link> {
    let (certificates, orders, challenges) =
        (cx.hint(&certificates(NAMESPACE)), cx.hint(&orders()), cx.hint(&challenges()));
    let Some(certificate) = certificates.find(NAMESPACE, WILDCARD).found() else { return Vec::new() };
    let link = |depth, name: String, progress: &Progress| {
        let tone = match (progress.is_valid(), progress.has_failed()) {
            (true, _) => Tone::Good,
            (_, true) => Tone::Bad,
            _ => Tone::Accent,
        };
        Link { depth, tone, text: format!("{name} is {}", progress.describe()) }
    };
    let (tone, state) = if certificate.status.conditions.is_true("Ready") {
        (Tone::Good, "issued")
    } else {
        (Tone::Accent, "not issued yet")
    };
    let mut chain = vec![Link { depth: 0, tone, text: format!("Certificate {WILDCARD} is {state}") }];
    if let Some(order) =
        orders.iter().filter(|order| order.is_for(certificate)).max_by_key(|order| order.metadata.created)
    {
        chain.push(link(1, format!("Order {}", order.metadata.name), &order.status));
        let own = challenges.iter().filter(|challenge| challenge.is_of(order));
        chain.extend(own.map(|it| link(2, format!("Challenge for {}", it.spec.dns_name), &it.status)));
    }
    chain
}

pub fn tree(cx: &Context) -> Vec<Line> {
    chain(cx)
        .into_iter()
        .map(|link| Line::from("  ".repeat(link.depth)).join(Line::check(link.tone, link.text)))
        .collect()
}
