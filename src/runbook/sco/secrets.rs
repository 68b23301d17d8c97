//! The Secrets that come before everything else.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::CROSSPLANE_NAMESPACE;
use super::files::{Files, Login, text_map};
use crate::model::input::yaml::Field;
use crate::model::objects::k8s::SECRET;
use crate::model::plans::op::Step;
use crate::model::text::error::Result;
use crate::model::text::json::RawObject;
use crate::runbook::steps;
use crate::runbook::system::System;

const HELM_CREDENTIAL: &str = "ghcr-helm-repo";
const SECRET_TYPE: &str = "argocd.argoproj.io/secret-type";

fn labelled(mut secret: Value, labels: Value) -> Value {
    secret["metadata"]["labels"] = labels;
    secret
}

fn secret(namespace: &str, name: &str, kind: &str, data: Value) -> Value {
    let metadata = json!({"name": name, "namespace": namespace});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": kind, "stringData": data})
}

fn in_namespace(secret: Value, write: Write) -> [Step; 2] {
    [steps::namespace(secret.namespace()), write(secret)]
}

pub fn from_file(entry: &Field) -> Value {
    let part = |key| entry.key(key).text().unwrap_or_default();
    let mut data = text_map(&entry.key("data"));
    if let Some(key) = entry.at("sshAuth.privateKey").text() {
        data["ssh-privatekey"] = key.into();
    }
    let mut secret =
        secret(part("namespace"), part("name"), entry.key("type").text().unwrap_or("Opaque"), data);
    for key in ["labels", "annotations"].into_iter().filter(|key| entry.key(key).is_set()) {
        secret["metadata"][key] = text_map(&entry.key(key));
    }
    secret
}

/// A different unseal key would seal the store for good, so that one is only ever created.
pub fn extra(files: &Files) -> Vec<Step> {
    let write = |entry: Field| {
        in_namespace(
            from_file(&entry),
            if files.is_unseal_key(&entry) { steps::create } else { steps::apply },
        )
    };
    files.extra_secrets().flat_map(write).collect()
}

fn repository(name: &str, login: &Login) -> Value {
    json!({
        "enableOCI": "true", "name": name, "type": "helm",
        "url": login.charts_url, "username": login.username, "password": login.password.expose(),
    })
}

/// How a Secret is written: [`steps::apply`] or [`steps::create`].
pub type Write = fn(Value) -> Step;

/// Prerequisites can have been installed with no login, as by `--dev-mode` alone. What exists is kept.
pub fn left_out(files: &Files, argocd_namespace: &str, system: &System) -> Result<Vec<Step>> {
    let Some(login) = files.login() else { return Ok(Vec::new()) };
    // `ksp` does not always give its credential the documented name.
    let url = BASE64_STANDARD.encode(&login.charts_url);
    let known = system.list(&SECRET, argocd_namespace, SECRET_TYPE)?;
    let mut steps = [helm_credential(files, steps::create), pull_secret(&login, steps::create)].concat();
    if !known.iter().any(|secret| secret["data"]["url"] == *url) {
        steps.extend(argocd_credential(&login, argocd_namespace, steps::create));
    }
    Ok(steps)
}

/// The vendor has `scobasic` users copy their login into this Secret by hand.
pub fn helm_credential(files: &Files, write: Write) -> Vec<Step> {
    let is_given = files.extra_secrets().any(|entry| entry.key("name").text() == Some(HELM_CREDENTIAL));
    let login = files.login().filter(|_| files.variant() == "scobasic" && !is_given);
    let copy = |login: Login| {
        let labels = json!({"app.kubernetes.io/component": HELM_CREDENTIAL, "app.kubernetes.io/name": CROSSPLANE_NAMESPACE});
        let secret =
            secret(CROSSPLANE_NAMESPACE, HELM_CREDENTIAL, "Opaque", repository(HELM_CREDENTIAL, &login));
        in_namespace(labelled(secret, labels), write)
    };
    login.into_iter().flat_map(copy).collect()
}

/// What `ksp` would create from the registry file.
pub fn credentials(login: &Login, argocd_namespace: &str) -> Vec<Step> {
    [pull_secret(login, steps::apply), argocd_credential(login, argocd_namespace, steps::apply)].concat()
}

fn pull_secret(login: &Login, write: Write) -> Vec<Step> {
    let config = json!({".dockerconfigjson": login.docker_config().expose()});
    let pull = secret(
        CROSSPLANE_NAMESPACE,
        "crossplane-registry-pull-secret",
        "kubernetes.io/dockerconfigjson",
        config,
    );
    in_namespace(pull, write).into()
}

fn argocd_credential(login: &Login, argocd_namespace: &str, write: Write) -> Vec<Step> {
    let argocd =
        secret(argocd_namespace, "ksp-up-registry-auth", "Opaque", repository("stakater-charts", login));
    let argocd = labelled(argocd, json!({SECRET_TYPE: "repository"}));
    let [namespace, mut credential] = in_namespace(argocd, write);
    // The diff hides every value, and this is the one that goes wrong.
    credential.summary += &format!(" for {}", login.charts_url);
    vec![namespace, credential]
}
