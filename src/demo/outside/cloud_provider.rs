//! GitHub's raw files, as far as they hold small stand-ins for the manifests of STACKIT's cloud provider.

use std::sync::Arc;

use axum::{Router, extract::Path, http::StatusCode, routing::get};
use serde_json::{Value, json};

use crate::demo::World;

const CCM: &str = "stackit-cloud-controller-manager";
const DRIVER: &str = "block-storage.csi.stackit.cloud";
const IMAGES: &str = "ghcr.io/stackitcloud/cloud-provider-stackit";
const RBAC: &str = "rbac.authorization.k8s.io";

pub fn router() -> Router<Arc<World>> {
    Router::new().route("/stackitcloud/cloud-provider-stackit/{tag}/deploy/{folder}/{file}", get(file))
}

async fn file(Path((tag, folder, file)): Path<(String, String, String)>) -> Result<String, StatusCode> {
    let (access, rest) = match folder.as_str() {
        _ if !tag.starts_with("v1.3") => return Err(StatusCode::NOT_FOUND),
        "cloud-controller-manager" => (access(CCM, CCM, "services"), controller_manager()),
        "csi-plugin" => {
            let controller = access("csi-stackit-controller-sa", "csi-provisioner", "persistentvolumes");
            ([controller, access("csi-stackit-node-sa", "csi-nodeplugin", "events")].concat(), driver())
        }
        _ => return Err(StatusCode::NOT_FOUND),
    };
    let objects = match file.as_str() {
        "kustomization.yaml" => {
            vec![json!({"kind": "Kustomization", "resources": ["workloads.yaml", "access.yaml"]})]
        }
        "access.yaml" => access,
        "workloads.yaml" => rest,
        _ => return Err(StatusCode::NOT_FOUND),
    };
    Ok(objects.iter().map(|object| format!("---\n{object}\n")).collect())
}

fn access(account: &str, role: &str, resource: &str) -> Vec<Value> {
    let (version, subject) = (format!("{RBAC}/v1"), json!({"name": account, "namespace": "kube-system"}));
    vec![
        json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": subject}),
        json!({"apiVersion": version, "kind": "ClusterRole", "metadata": {"name": role},
            "rules": [{"apiGroups": [""], "resources": [resource], "verbs": ["list", "watch", "patch"]}]}),
        json!({"apiVersion": version, "kind": "ClusterRoleBinding", "metadata": {"name": role},
            "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": role},
            "subjects": [{"kind": "ServiceAccount", "name": account, "namespace": "kube-system"}]}),
    ]
}

fn workload(kind: &str, name: &str, account: &str, image: &str, arg: &str) -> Value {
    let container = json!({
        "name": image, "image": format!("{IMAGES}/{image}:release-v1.34"), "args": [arg],
        "env": [{"name": "STACKIT_SERVICE_ACCOUNT_KEY_PATH", "value": "/etc/serviceaccount/sa_key.json"}],
        "securityContext": {"privileged": kind == "DaemonSet"},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/config"}, {"name": "key", "mountPath": "/etc/serviceaccount"}],
    });
    let volumes = json!([{"name": "config", "configMap": {"name": "stackit-cloud-config"}},
        {"name": "key", "secret": {"secretName": "stackit-cloud-secret"}}]);
    json!({
        "apiVersion": "apps/v1", "kind": kind, "metadata": {"name": name, "namespace": "kube-system"},
        "spec": {"selector": {"matchLabels": {"app": name}}, "template": {"metadata": {"labels": {"app": name}},
            "spec": {"serviceAccountName": account, "containers": [container], "volumes": volumes}}},
    })
}

/// Like the guide's, this Deployment lacks `--cloud-config`.
fn controller_manager() -> Vec<Value> {
    vec![
        workload("Deployment", CCM, CCM, "cloud-controller-manager", "--cloud-provider=stackit"),
        json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": CCM, "namespace": "kube-system"},
            "spec": {"selector": {"app": CCM}, "ports": [{"name": "https", "port": 10258}]}}),
    ]
}

fn driver() -> Vec<Value> {
    let plugin = |kind, name, account| {
        workload(kind, name, account, "stackit-csi-plugin", "--cloud-config=/etc/config/cloud.yaml")
    };
    vec![
        plugin("Deployment", "csi-stackit-controllerplugin", "csi-stackit-controller-sa"),
        plugin("DaemonSet", "csi-stackit-nodeplugin", "csi-stackit-node-sa"),
        json!({"apiVersion": "storage.k8s.io/v1", "kind": "CSIDriver", "metadata": {"name": DRIVER},
            "spec": {"attachRequired": true}}),
        json!({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": "premium-perf4-stackit"},
            "provisioner": DRIVER, "parameters": {"type": "storage_premium_perf4"}}),
    ]
}
