//! Let's Encrypt through STACKIT's webhook: a Challenge passes only if the webhook could really write its record.

use std::time::Duration;

use serde_json::{Value, json};

use crate::demo::{
    World,
    json::{Fields, decode, owner_reference, suffix},
    stackit::Collection,
};

const API: &str = "acme.cert-manager.io/v1";
const PROPAGATION: Duration = Duration::from_millis(1500);

/// Why the server would not register the issuer's account.
pub fn refusal(issuer: &Value) -> Option<&'static str> {
    match issuer.text("/spec/acme/email") {
        "" => None,
        email if !email.contains('@') => Some(
            "Failed to register ACME account: 400 urn:ietf:params:acme:error:invalidContact: unable to parse email address",
        ),
        _ => None,
    }
}

/// Moves the certificate's Order on, and tells whether it is valid.
pub fn order(world: &World, certificate: &Value, issuer: &Value) -> Option<bool> {
    let (store, spec) = (&world.store, &certificate["spec"]);
    let ensure = |object: Value| store.find(&object).or_else(|| store.apply(&object).ok());
    let name = format!("{}-{}", certificate.name(), suffix(&spec.to_string(), 5));
    let order = ensure(json!({
        "apiVersion": API, "kind": "Order",
        "metadata": {"name": name, "namespace": certificate.namespace(), "ownerReferences": [owner_reference(certificate)],
            "annotations": {"cert-manager.io/certificate-name": certificate.name()}},
        "spec": {"issuerRef": spec["issuerRef"], "dnsNames": spec["dnsNames"], "request": ""},
        "status": {"state": "pending"},
    }))?;
    if order["status"]["state"] == "valid" {
        return Some(true);
    }
    let domain = spec.text("/dnsNames/0").trim_start_matches("*.");
    let challenge = ensure(json!({
        "apiVersion": API, "kind": "Challenge",
        "metadata": {"name": format!("{name}-0"), "namespace": certificate.namespace(), "ownerReferences": [owner_reference(&order)]},
        "spec": {"issuerRef": spec["issuerRef"], "dnsName": domain, "type": "DNS-01", "solver": issuer.at("/spec/acme/solvers/0")},
    }))?;
    let obstacle = obstacle(world, domain);
    if obstacle.is_none() && world.after(format!("propagate {}", challenge.uid()), PROPAGATION) {
        store.patch(&order, &json!({"status": {"state": "valid"}}));
        store.delete(&challenge);
        return Some(true);
    }
    let waiting =
        format!("Waiting for DNS-01 challenge propagation: DNS record for \"{domain}\" not yet propagated");
    let status = json!({"state": "pending", "processing": true, "presented": obstacle.is_none(), "reason": obstacle.unwrap_or(&waiting)});
    store.patch(&challenge, &json!({"status": status}));
    Some(false)
}

fn obstacle(world: &World, domain: &str) -> Option<&'static str> {
    let deployments = world.store.list("Deployment.apps");
    let Some(webhook) =
        deployments.iter().find(|it| it.label("app") == "stackit-cert-manager-webhook" && it.is("Available"))
    else {
        return Some("the server is currently unable to handle the request (post stackit.acme.stackit.de)");
    };
    let pod = webhook.at("/spec/template/spec");
    let file = pod.text("/containers/0/env/0/value").rsplit('/').next().unwrap_or_default();
    let secret = world.store.get("Secret", webhook.namespace(), pod.text("/volumes/0/secret/secretName"));
    if !secret.is_some_and(|secret| decode(secret["data"][file].text("")).contains("privateKey")) {
        return Some("secrets \"stackit-cert-manager-webhook\" not found");
    }
    let holds = |zone: &Value| domain.ends_with(&format!(".{}", zone.text("/dnsName")));
    (!world.cloud().all(Collection::Zones).iter().any(holds)).then_some("zone not found")
}
