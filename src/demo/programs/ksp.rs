//! The vendor's `ksp`, as far as its documents describe it: `version` and `up`.

use std::{fs, sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{Call, Outcome};
use crate::demo::{
    World,
    json::{Fields, merge},
    outside::registry,
    write_file,
};

const PER_CHART: Duration = Duration::from_millis(350);
const CHARTS: [(&str, &str); 5] = [
    ("argocd", "instance"),
    ("crossplane", "core"),
    ("crossplane", "provider-kubernetes"),
    ("crossplane", "functions"),
    ("crossplane", "ksp-system"),
];

pub async fn run(world: Arc<World>, call: Call) -> Outcome {
    match call.args.first().map(String::as_str) {
        Some("version") => return Ok("ksp v2.8.1\n".to_owned()),
        Some("up") => {}
        _ => return Err("the demo's ksp knows only `up` and `version`".to_owned()),
    }
    if let Some(dir) = call.flag("--dry-run") {
        let render = |(_, chart)| {
            write_file(&call.cwd.join(dir).join(format!("{chart}.yaml")), "# Simulated by the demo.\n")
        };
        return CHARTS
            .into_iter()
            .try_for_each(render)
            .map(|()| String::new())
            .map_err(|error| error.to_string());
    }
    // The vendor's guide runs `ksp up --dev-mode` with no file at all.
    let url = read(&call, "--registry-secret")?.map(|login| log_in(&login)).transpose()?;
    let store = &world.store;
    let apply =
        |object: &Value| store.apply(object).map(drop).map_err(|_| "Error: the cluster refused an object");
    // Where the prerequisites are there, it goes straight to the claims.
    if store.get("Namespace", "", "ksp-system").is_none() {
        for (file, section) in CHARTS {
            tokio::time::sleep(PER_CHART).await;
            world.play(file, section, &json!({}))?;
        }
        if let Some(url) = url {
            world.play("argocd", "credential", &json!({"url": url}))?;
        }
        if let Some(file) = read(&call, "--environment-config")? {
            apply(&json!({
                "apiVersion": "apiextensions.crossplane.io/v1beta1", "kind": "EnvironmentConfig",
                "metadata": {"name": file["name"]}, "data": file["clusterDefaults"],
            }))?;
        }
    }
    if let Some(file) = call.flag("--trusted-ca") {
        let roots =
            fs::read_to_string(call.cwd.join(file)).map_err(|error| format!("Error: {file}: {error}"))?;
        let metadata = json!({"name": "user-ca-bundle", "namespace": "openshift-config"});
        apply(
            &json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"ca-bundle.crt": roots}}),
        )?;
    }
    let has = |flag: &str| call.args.iter().any(|arg| arg == flag);
    if has("--dev-mode") {
        return Ok("Prerequisites installed\n".to_owned());
    }
    for flag in ["-c", "-f"] {
        let mut claim = read(&call, flag)?.ok_or(format!("Error: {flag} is required"))?;
        if !store.list(&claim.kind_id()).is_empty() && !has("--force") {
            continue;
        }
        if flag == "-c" {
            check_certificates(&world, claim.at("/spec/parameters/certificate"), has("--trusted-ca"))?;
            let cluster = store.get("ClusterVersion.config.openshift.io", "", "version").unwrap_or_default();
            let version: Vec<_> = cluster.text("/status/desired/version").split('.').take(2).collect();
            merge(&mut claim, &json!({"spec": {"parameters": {"openshiftVersion": version.join(".")}}}));
        }
        // It waits for Crossplane to offer the claim's kind.
        while store.kinds().iter().all(|kind| kind.id() != claim.kind_id()) {
            tokio::time::sleep(PER_CHART).await;
        }
        apply(&claim)?;
    }
    Ok("Installation complete!\n".to_owned())
}

fn read(call: &Call, flag: &str) -> Result<Option<Value>, String> {
    let parse = |file| {
        let text = fs::read_to_string(call.cwd.join(file)).map_err(|error| error.to_string())?;
        serde_saphyr::from_str(&text).map_err(|_| format!("the file of {flag} is not YAML"))
    };
    call.flag(flag).map(parse).transpose()
}

fn check_certificates(world: &World, settings: &Value, has_roots: bool) -> Result<(), &'static str> {
    let is_there = |namespace| world.store.get("Secret", namespace, "cluster-certificate").is_some();
    match (settings["privateCA"] == true, settings["clusterIssuer"].is_null()) {
        (true, _) if !has_roots => Err("Error: privateCA needs --trusted-ca"),
        (true, true) if !["openshift-ingress", "openshift-config"].into_iter().all(is_there) => {
            Err("Error: Secret cluster-certificate not found")
        }
        _ => Ok(()),
    }
}

/// The charts' URL of a registry file whose login is right.
fn log_in(login: &Value) -> Result<String, String> {
    let passwords = [login.text("/registry/token"), login.text("/registry/password")];
    let password = passwords.into_iter().find(|password| !password.is_empty()).unwrap_or_default();
    if !registry::accepts(login.text("/registry/username"), password) {
        return Err("Error: logging in to ghcr.io: 401 Unauthorized".to_owned());
    }
    Ok(login.text("/registry/gitopsChartsUrl").to_owned())
}
