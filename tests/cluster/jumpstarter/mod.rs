//! Jumpstarter on a real API server with the real CRDs. The tests play the operator, cert-manager and OLM.

mod edit;
mod findings;
mod install;

use serde_json::{Value, json};

use crate::support::ControlPlane;

const OPERATOR: &str = "jumpstarter-operator-controller-manager";

fn condition(name: &str, holds: bool, reason: &str, message: &str) -> Value {
    json!({"type": name, "status": if holds { "True" } else { "False" }, "reason": reason, "message": message,
           "lastTransitionTime": "2026-01-01T00:00:00Z"})
}

fn namespace(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
}

fn instance(spec: Value) -> Value {
    json!({"apiVersion": "operator.jumpstarter.dev/v1alpha1", "kind": "Jumpstarter",
           "metadata": {"name": "js", "namespace": "lab"}, "spec": spec})
}

fn deployment(namespace: &str, name: &str) -> Value {
    let labels = json!({"app": name});
    let pod =
        json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "main", "image": "none"}]}});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": namespace},
           "spec": {"selector": {"matchLabels": labels}, "template": pod}})
}

/// Objects that may not exist yet, of a kind that may not either.
fn all(plane: &ControlPlane, kind: &str) -> Vec<Value> {
    let listed = plane.try_kubectl(&["get", kind, "-A", "-o", "json"], "").unwrap_or_default();
    serde_json::from_str::<Value>(&listed).unwrap_or_default()["items"]
        .as_array()
        .cloned()
        .unwrap_or_default()
}

fn address(kind: &str, object: &Value) -> String {
    let text = |key: &str| object["metadata"][key].as_str().unwrap();
    format!("{kind}/{} -n {}", text("name"), text("namespace"))
}

/// Sets these conditions for the object's present generation.
fn report(plane: &ControlPlane, what: &str, mut conditions: Vec<Value>) {
    let generation = plane.get(what)["metadata"]["generation"].clone();
    conditions.iter_mut().for_each(|condition| condition["observedGeneration"] = generation.clone());
    plane.set_status(what, json!({"conditions": conditions}));
}
