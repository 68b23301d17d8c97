//! GitHub, as far as it serves a small stand-in for the Jumpstarter operator's release manifest.

use std::sync::Arc;

use axum::{Router, routing::get};
use serde_json::{Value, json};

use crate::demo::World;

const NAMESPACE: &str = "jumpstarter-operator-system";

pub fn router() -> Router<Arc<World>> {
    let path = "/jumpstarter-dev/jumpstarter/releases/download/v0.8.1/operator-installer.yaml";
    Router::new().route(path, get(installer()))
}

fn definition(group: &str, kind: &str) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema, "subresources": {"status": {}}}]},
    })
}

fn installer() -> String {
    let labels =
        json!({"control-plane": "controller-manager", "app.kubernetes.io/name": "jumpstarter-operator"});
    let containers =
        json!([{"name": "manager", "image": "quay.io/jumpstarter-dev/jumpstarter-operator:0.8.1"}]);
    let objects = [
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}}),
        definition("operator.jumpstarter.dev", "Jumpstarter"),
        definition("jumpstarter.dev", "Exporter"),
        definition("jumpstarter.dev", "Client"),
        definition("jumpstarter.dev", "Lease"),
        json!({
            "apiVersion": "apps/v1", "kind": "Deployment",
            "metadata": {"name": "jumpstarter-operator-controller-manager", "namespace": NAMESPACE, "labels": labels},
            "spec": {"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}, "spec": {"containers": containers}}},
        }),
    ];
    objects.map(|object| format!("{object}\n")).join("---\n")
}
