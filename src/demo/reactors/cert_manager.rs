//! cert-manager, with self-signed, CA and ACME issuers. Every certificate is really signed by the demo's CA.

use std::sync::Arc;

use serde_json::{Value, json};

use super::acme;
use crate::demo::{World, json::Fields};

const NAMES: &str = "cert-manager.io/alt-names";
const ISSUER: &str = "cert-manager.io/issuer-name";

pub fn react(world: &World) {
    let issuers =
        ["Issuer.cert-manager.io", "ClusterIssuer.cert-manager.io"].map(|kind| world.store.list(kind));
    issuers.iter().flatten().for_each(|issuer| verify(world, issuer));
    world.store.list("Certificate.cert-manager.io").iter().for_each(|certificate| issue(world, certificate));
}

fn verify(world: &World, issuer: &Value) {
    let ready =
        |holds, reason, message: &str| world.store.set_condition(issuer, "Ready", holds, reason, message);
    let home = if issuer.namespace().is_empty() { "cert-manager" } else { issuer.namespace() };
    match issuer.text("/spec/ca/secretName") {
        "" if issuer["spec"]["selfSigned"].is_object() => ready(true, "IsReady", ""),
        "" if issuer["spec"]["acme"].is_object() => match acme::refusal(issuer) {
            Some(why) => ready(false, "ErrRegisterACMEAccount", why),
            None => {
                ready(true, "ACMEAccountRegistered", "The ACME account was registered with the ACME server")
            }
        },
        "" => {}
        name if world.store.get("Secret", home, name).is_some() => {
            ready(true, "KeyPairVerified", "Signing CA verified")
        }
        name => ready(
            false,
            "ErrGetKeyPair",
            &format!("Error getting keypair for CA issuer: secrets \"{name}\" not found"),
        ),
    }
}

pub fn issuer_of(world: &World, namespace: &str, reference: &Value) -> Option<Arc<Value>> {
    match reference.text("/kind") {
        "ClusterIssuer" => world.store.get("ClusterIssuer.cert-manager.io", "", reference.text("/name")),
        _ => world.store.get("Issuer.cert-manager.io", namespace, reference.text("/name")),
    }
}

fn issue(world: &World, certificate: &Value) {
    let (store, namespace) = (&world.store, certificate.namespace());
    let names: Vec<&str> = certificate.items("/spec/dnsNames").iter().map(|name| name.text("")).collect();
    let (name, listed) = (certificate.text("/spec/secretName"), names.join(","));
    let signer = certificate.text("/spec/issuerRef/name");
    let is_issued = || {
        let secret = store.get("Secret", namespace, name);
        secret
            .is_some_and(|it| it.annotation(NAMES) == listed && ["", signer].contains(&it.annotation(ISSUER)))
    };
    if !is_issued()
        && issuer_of(world, namespace, &certificate["spec"]["issuerRef"]).is_some_and(|issuer| {
            issuer.is("Ready")
                && (issuer["spec"]["acme"].is_null()
                    || acme::order(world, certificate, &issuer) == Some(true))
        })
        && let Ok(signed) = world.pki.certificate(&names, 335)
    {
        // A namespace that is being deleted takes no Secret, and needs none.
        let _ = store.apply(&json!({
            "apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/tls",
            "metadata": {"name": name, "namespace": namespace, "annotations": {NAMES: listed, ISSUER: signer},
                "labels": certificate.at("/spec/secretTemplate/labels")},
            "stringData": {"tls.crt": signed.pem(), "tls.key": world.pki.key_pem(), "ca.crt": world.pki.ca_pem()},
        }));
    }
    match is_issued() {
        true => store.set_condition(
            certificate,
            "Ready",
            true,
            "Ready",
            "Certificate is up to date and has not expired",
        ),
        false => store.set_condition(
            certificate,
            "Ready",
            false,
            "DoesNotExist",
            "Issuing certificate as Secret does not exist",
        ),
    }
}
