//! `ingress-tls` and `gpu-node` on a real API server, with the demo's STACKIT. The tests play the controllers.

mod gpu_node;
mod ingress_tls;

use serde_json::{Value, json};

use crate::support::{ControlPlane, Demo};

const OLM: &str = "operators.coreos.com/v1alpha1";

fn all(plane: &ControlPlane, kinds: &str) -> Vec<Value> {
    let listed = plane.try_kubectl(&["get", kinds, "-A", "-o", "json"], "").unwrap_or_default();
    serde_json::from_str::<Value>(&listed).unwrap_or_default()["items"]
        .as_array()
        .cloned()
        .unwrap_or_default()
}

fn address(object: &Value) -> String {
    let text = |pointer: &str| object.pointer(pointer).and_then(Value::as_str).unwrap_or("default");
    format!("{}/{} -n {}", text("/kind"), text("/metadata/name"), text("/metadata/namespace"))
}

fn condition(name: &str, holds: bool, message: &str) -> Value {
    json!({"type": name, "status": if holds { "True" } else { "False" }, "reason": "Played", "message": message})
}

/// OLM's answer to a Subscription that it has not seen.
fn install_operator(plane: &ControlPlane, subscription: &Value, examples: &Value) {
    let name = format!("{}.v1", subscription["spec"]["name"].as_str().unwrap());
    let metadata = json!({"name": name, "namespace": subscription["metadata"]["namespace"],
        "annotations": {"alm-examples": examples.to_string()}});
    let csv = json!({"apiVersion": OLM, "kind": "ClusterServiceVersion", "metadata": metadata,
        "spec": {"displayName": name, "install": {"strategy": "deployment"}}});
    plane.apply(std::slice::from_ref(&csv));
    plane.set_status(&address(&csv), json!({"phase": "Succeeded"}));
    plane.set_status(
        &address(subscription),
        json!({"installedCSV": name, "lastUpdated": "2026-01-01T00:00:00Z"}),
    );
}

#[test]
#[ignore = "needs control-plane, helm"]
fn both_install_and_uninstall_under_strict_validation() {
    let crds = ["olm", "cert-manager", "openshift/ingresscontrollers.yaml"];
    let plane = ControlPlane::with_controllers(&crds);
    let demo = Demo::serve("fresh");
    let cloud = demo.upkeel.vars.iter().filter(|(name, _)| name.starts_with("STACKIT_"));
    let upkeel = || cloud.clone().fold(plane.upkeel(), |upkeel, (name, value)| upkeel.env(name, value));
    ingress_tls::from_install_to_uninstall(&plane, &upkeel());
    gpu_node::from_install_to_uninstall(&plane, &upkeel());
}
