//! A healthy lab on OpenShift, for tests to break in one place.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Jumpstarter;
use crate::domain::testing::World;
use crate::model::findings::finding::Finding;
use crate::model::objects::certificate::sample_pem;
use crate::model::objects::jumpstarter::{API_VERSION, OPERATOR_DEPLOYMENT};
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::objects::k8s::{INGRESS, INGRESS_CLASS};
use crate::model::plans::plan::Plan;
use crate::model::requests::request::Request;

pub const APPS: &str = "apps.example.com";
pub const CONDITIONS: [&str; 7] = [
    "CertManagerAvailable",
    "IssuerReady",
    "ControllerCertificateReady",
    "RouterCertificatesReady",
    "ControllerDeploymentReady",
    "RouterDeploymentsReady",
    "Ready",
];

pub fn object(api_version: &str, kind: &str, name: &str, mut rest: Value) -> Value {
    (rest["apiVersion"], rest["kind"]) = (api_version.into(), kind.into());
    rest["metadata"]["name"] = name.into();
    if !rest["metadata"]["namespace"].is_string() {
        rest["metadata"]["namespace"] = "lab".into();
    }
    rest
}

pub fn cluster_object(api_version: &str, kind: &str, name: &str, rest: Value) -> Value {
    let mut object = object(api_version, kind, name, rest);
    object["metadata"].as_object_mut().unwrap().remove("namespace");
    object
}

pub fn condition(name: &str, holds: bool, reason: &str, message: &str) -> Value {
    let status = if holds { "True" } else { "False" };
    json!({"type": name, "status": status, "reason": reason, "message": message, "observedGeneration": 1,
           "lastTransitionTime": "2026-03-01T11:00:00Z"})
}

pub fn reporting(name: &str, holds: bool, reason: &str, message: &str) -> Value {
    json!({"status": {"conditions": [condition(name, holds, reason, message)]}})
}

pub fn tls_secret(name: &str, hosts: &[&str], from: i32, until: i32) -> Value {
    let certificate = BASE64_STANDARD.encode(sample_pem(hosts, from, until));
    object("v1", "Secret", name, json!({"data": {"tls.crt": certificate, "tls.key": "a2V5"}}))
}

fn deployment(name: &str, component: &str) -> Value {
    let mut deployment = object("apps/v1", "Deployment", name, reporting("Available", true, "", ""));
    deployment["spec"] =
        json!({"replicas": 1, "selector": {"matchLabels": {"app": name, "component": component}}});
    deployment
}

pub fn healthy() -> World {
    let spec = json!({
        "baseDomain": APPS,
        "certManager": {"enabled": true, "server": {"issuerRef": {"name": "lab-ca", "kind": "ClusterIssuer"}}},
        "controller": {"replicas": 1},
        "routers": {"replicas": 2},
    });
    let status = json!({"conditions": CONDITIONS.map(|name| condition(name, true, "Fine", ""))});
    let mut operator = deployment(OPERATOR_DEPLOYMENT, "operator");
    operator["metadata"]["namespace"] = "operators".into();
    let mut objects = vec![
        object(
            API_VERSION,
            "Jumpstarter",
            "js",
            json!({"metadata": {"generation": 1}, "spec": spec, "status": status}),
        ),
        operator,
        cluster_object("config.openshift.io/v1", "Ingress", "cluster", json!({"spec": {"domain": APPS}})),
        cluster_object(
            "cert-manager.io/v1",
            "ClusterIssuer",
            "lab-ca",
            reporting("Ready", true, "KeyPairVerified", ""),
        ),
        object("cert-manager.io/v1", "Issuer", "unrelated", json!({})),
    ];
    for (name, component, host) in [
        ("js-controller", "controller", "grpc"),
        ("js-router-0", "router", "router-0"),
        ("js-router-1", "router", "router-1"),
    ] {
        let secret = format!("{name}-tls");
        let pod = json!({"metadata": {"labels": {"app": name, "component": component}}, "status": {"startTime": "2025-06-01T00:00:00Z"}});
        objects.extend([
            deployment(name, component),
            object("v1", "Pod", &format!("{name}-pod"), pod),
            object("cert-manager.io/v1", "Certificate", &secret, reporting("Ready", true, "Ready", "")),
            tls_secret(&secret, &[&format!("{host}.{APPS}")], 2025, 2030),
        ]);
    }
    for service in ["controller-grpc", "login", "js-router-0", "js-router-1"] {
        let admitted =
            json!({"status": {"ingress": [{"conditions": [condition("Admitted", true, "", "")]}]}});
        objects.push(object("v1", "Service", service, json!({"spec": {"ports": [{"port": 8082}]}})));
        objects.push(object("route.openshift.io/v1", "Route", &format!("{service}-route"), admitted));
    }
    let mut world = World::new(objects);
    world.resources.push(ApiResource::new(INGRESS, "v1", "ingresses", true));
    world.resources.push(ApiResource::new(INGRESS_CLASS, "v1", "ingressclasses", false));
    world
}

fn merge(target: &mut Value, patch: Value) {
    let Value::Object(fields) = patch else { return *target = patch };
    if !target.is_object() {
        *target = json!({});
    }
    for (key, value) in fields {
        match value {
            Value::Null => drop(target.as_object_mut().unwrap().remove(&key)),
            value => merge(&mut target[key], value),
        }
    }
}

pub trait Breakable: Sized {
    /// A JSON merge patch.
    fn patch(self, kind: &str, name: &str, patch: Value) -> Self;
    fn without(self, kind: &str, name: &str) -> Self;
    /// Adds an object, or replaces the one of its name.
    fn with(self, object: Value) -> Self;
    fn findings(&self) -> Vec<Finding>;
    fn fix(&self) -> Plan;

    fn spec(self, patch: Value) -> Self {
        self.patch("Jumpstarter", "js", json!({"spec": patch}))
    }

    /// These conditions, and Ready, become False.
    fn failing(self, names: &[&str]) -> Self {
        let holds = |name| name != "Ready" && !names.contains(&name);
        let conditions = CONDITIONS.map(|name| condition(name, holds(name), "Said", "the operator's words"));
        self.patch("Jumpstarter", "js", json!({"status": {"conditions": conditions}}))
    }

    fn ids(&self) -> Vec<String> {
        self.findings().into_iter().map(|finding| finding.id.0).collect()
    }

    /// The only finding, which must have this id.
    #[track_caller]
    fn only(&self, id: &str) -> Finding {
        assert_eq!(self.ids(), [id]);
        self.findings().remove(0)
    }
}

impl Breakable for World {
    fn patch(mut self, kind: &str, name: &str, patch: Value) -> Self {
        let found = self.objects.iter_mut().find(|it| it["kind"] == kind && it["metadata"]["name"] == name);
        merge(found.unwrap(), patch);
        self
    }

    fn without(mut self, kind: &str, name: &str) -> Self {
        self.objects.retain(|it| it["kind"] != kind || it["metadata"]["name"] != name);
        self
    }

    fn with(self, object: Value) -> Self {
        let mut world =
            self.without(object["kind"].as_str().unwrap(), object["metadata"]["name"].as_str().unwrap());
        world.objects.push(object);
        world
    }

    fn findings(&self) -> Vec<Finding> {
        self.analyse(&mut Jumpstarter::default()).findings
    }

    fn fix(&self) -> Plan {
        let id = self.findings().into_iter().find(|finding| finding.fix.is_some()).unwrap().id;
        self.plan(&mut Jumpstarter::default(), &Request::Fix(id)).unwrap()
    }
}

pub fn evidence(finding: &Finding) -> String {
    finding.evidence.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
