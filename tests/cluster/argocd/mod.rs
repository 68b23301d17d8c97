//! Argo CD on a real API server. The tests play its controller and that of Deployments.

mod fix;
mod probe;
mod reading;
mod syncs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{ControlPlane, Upkeel};

/// Neither of the usual names, so that it has to be found.
const HOME: &str = "delivery";
const REGISTRY: &str = "ghcr.io/stakater";
const CHARTS: &str = "ghcr.io/stakater/registry/charts";
const PASSWORD: &str = "hunter2-s3cret";
pub const FINDING: &str = "argocd.credential-url/delivery/ksp-up-registry-auth";
const SECRET: &str = "secret/ksp-up-registry-auth -n delivery";
const REPO_SERVER: &str = "deployment/blue-repo-server -n delivery";
const REFRESH: &str = "argocd.argoproj.io/refresh";

fn namespace(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
}

fn application(name: &str, url: &str, chart: &str) -> Value {
    json!({
        "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"name": name, "namespace": HOME},
        "spec": {"project": "default", "source": {"repoURL": url, "chart": chart, "targetRevision": "1.0.0"},
                 "destination": {"server": "https://kubernetes.default.svc"}},
    })
}

fn refused(mut application: Value) -> Value {
    let message = "Failed to load target state: failed to generate manifest for source 1 of 1: \
                   error pulling OCI chart: response status code 401: unauthorized";
    application["status"] = json!({"sync": {"status": "Unknown"}, "conditions": [{"type": "ComparisonError", "message": message}]});
    application
}

fn secret(name: &str, url: &str, password: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": {"name": name, "namespace": HOME, "labels": {"argocd.argoproj.io/secret-type": "repository"}},
        "stringData": {"url": url, "type": "helm", "enableOCI": "true", "username": "robot", "password": password},
    })
}

fn deployment(component: &str) -> Value {
    let labels = json!({"app.kubernetes.io/component": component, "app.kubernetes.io/part-of": "argocd"});
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment",
        "metadata": {"name": format!("blue-{component}"), "namespace": HOME, "labels": labels},
        "spec": {"selector": {"matchLabels": labels},
                 "template": {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "c", "image": "argocd"}]}}},
    })
}

/// Twenty Applications that fail because the credential names the charts' path.
pub fn broken() -> ControlPlane {
    let plane = ControlPlane::start(&["argocd"]);
    let apps =
        (0..20).map(|n| refused(application(&format!("addon-{n:02}"), REGISTRY, "registry/charts/addon")));
    let rest = [namespace(HOME), deployment("repo-server"), deployment("server")];
    plane.apply(&rest.into_iter().chain(apps).collect::<Vec<_>>());
    // A client-side apply leaves the password in an annotation too.
    plane
        .try_kubectl(&["apply", "-f", "-"], &secret("ksp-up-registry-auth", CHARTS, PASSWORD).to_string())
        .unwrap();
    plane
}

fn value(secret: &Value, key: &str) -> String {
    String::from_utf8(BASE64_STANDARD.decode(secret["data"][key].as_str().unwrap_or_default()).unwrap())
        .unwrap()
}

fn restarted_at(plane: &ControlPlane, deployment: &str) -> Value {
    plane.get(deployment)["spec"]["template"]["metadata"]["annotations"]["kubectl.kubernetes.io/restartedAt"]
        .clone()
}

fn items(list: &Value) -> &[Value] {
    list["items"].as_array().unwrap()
}

/// One round of both controllers. Only a restarted repo-server uses a new credential, and its
/// rollout ends only after the old one has answered a refresh: the worst order there is.
pub fn reconcile(plane: &ControlPlane) {
    let mut apps = items(&plane.get("applications -A")).to_vec();
    let (server, secrets) = (plane.get(REPO_SERVER), plane.get("secrets -n delivery"));
    let generation = &server["metadata"]["generation"];
    let is_new = *generation != 1 && server["status"]["observedGeneration"] == *generation;
    apps.retain(|app| app["metadata"]["annotations"][REFRESH] == "hard");
    if apps.is_empty() {
        return;
    }
    for app in &mut apps {
        app["metadata"]["annotations"] = json!({});
        let covers = |secret: &Value| {
            app["spec"]["source"]["repoURL"] == value(secret, "url") && value(secret, "password") == PASSWORD
        };
        if is_new && items(&secrets).iter().any(covers) {
            app["status"] = json!({"sync": {"status": "Synced"}});
        } else {
            *app = refused(app.take());
        }
    }
    // A conflict leaves the annotation for the next round.
    let _ = plane.try_kubectl(
        &["replace", "--validate=false", "-f", "-"],
        &json!({"apiVersion": "v1", "kind": "List", "items": apps}).to_string(),
    );
    let rolled_out = json!({"observedGeneration": generation, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1});
    plane.set_status(REPO_SERVER, rolled_out);
}

fn finding_ids(upkeel: &Upkeel) -> Vec<String> {
    let findings = upkeel.run("check -o json").json()["findings"].take();
    findings.as_array().unwrap().iter().map(|finding| finding["id"].as_str().unwrap().to_owned()).collect()
}

fn assert_no_password(text: &str) {
    assert!(
        !text.contains(PASSWORD) && !text.contains(BASE64_STANDARD.encode(PASSWORD).trim_end_matches('=')),
        "{text}"
    );
}
