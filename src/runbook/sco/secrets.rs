//! The Secrets that come before everything else.

use serde_json::{Value, json};

use super::CROSSPLANE_NAMESPACE;
use super::files::{Files, Login, text_map};
use crate::model::plan::Step;
use crate::model::yaml::Field;
use crate::runbook::obstacles::text;
use crate::runbook::steps;

const HELM_CREDENTIAL: &str = "ghcr-helm-repo";

fn secret(namespace: &str, name: &str, kind: &str, data: Value) -> Value {
    let metadata = json!({"name": name, "namespace": namespace});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": kind, "stringData": data})
}

fn labelled(mut secret: Value, labels: Value) -> Value {
    secret["metadata"]["labels"] = labels;
    secret
}

fn in_namespace(secret: Value, write: fn(Value) -> Step) -> [Step; 2] {
    [steps::namespace(text(&secret["metadata"]["namespace"])), write(secret)]
}

fn from_file(entry: &Field) -> Value {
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

/// The vendor has `scobasic` users copy their login into this Secret by hand.
pub fn helm_credential(files: &Files) -> Vec<Step> {
    let is_given = files.extra_secrets().any(|entry| entry.key("name").text() == Some(HELM_CREDENTIAL));
    let login = files.login().filter(|_| files.variant() == "scobasic" && !is_given);
    let write = |login: Login| {
        let labels = json!({"app.kubernetes.io/component": HELM_CREDENTIAL, "app.kubernetes.io/name": CROSSPLANE_NAMESPACE});
        let secret =
            secret(CROSSPLANE_NAMESPACE, HELM_CREDENTIAL, "Opaque", repository(HELM_CREDENTIAL, &login));
        in_namespace(labelled(secret, labels), steps::apply)
    };
    login.into_iter().flat_map(write).collect()
}

/// What `ksp` would create from the registry file.
pub fn credentials(login: &Login, argocd_namespace: &str) -> Vec<Step> {
    let config = json!({".dockerconfigjson": login.docker_config().expose()});
    let pull = secret(
        CROSSPLANE_NAMESPACE,
        "crossplane-registry-pull-secret",
        "kubernetes.io/dockerconfigjson",
        config,
    );
    let argocd =
        secret(argocd_namespace, "ksp-up-registry-auth", "Opaque", repository("stakater-charts", login));
    let argocd = labelled(argocd, json!({"argocd.argoproj.io/secret-type": "repository"}));
    let [namespace, mut credential] = in_namespace(argocd, steps::apply);
    // The diff hides every value, and this is the one that goes wrong.
    credential.summary += &format!(" for {}", login.charts_url);
    [in_namespace(pull, steps::apply), [namespace, credential]].concat()
}
