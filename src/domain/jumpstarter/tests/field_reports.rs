//! Faults that users reported upstream, each with its model-labelled answer.

use serde_json::{Value, json};

use crate::domain::jumpstarter::fixtures::*;
use crate::domain::testing::World;
use crate::model::findings::finding::Severity;
use crate::model::plans::op::{Change, Op};

fn change(world: &World) -> Change {
    match world.fix().steps.remove(0).op {
        Op::Patch { mut changes, .. } => changes.remove(0),
        other => panic!("{other:?} is no patch"),
    }
}

#[test]
fn two_controllers_are_a_warning_despite_ready() {
    let world = healthy().spec(json!({"controller": {"replicas": 2}}));
    assert_eq!(world.only("jumpstarter.controller-replicas/lab/js").severity, Severity::Warning);
    assert_eq!(change(&world), Change::new(&["spec", "controller", "replicas"], 2, 1));

    let owned = json!({"metadata": {"ownerReferences": [{"uid": "uid-Jumpstarter-lab/js"}]}});
    let clamped = world.patch("Deployment", "js-controller", owned);
    assert_eq!(clamped.ids(), [""; 0]);
    clamped
        .patch("Deployment", "js-controller", json!({"spec": {"replicas": 2}}))
        .only("jumpstarter.controller-replicas/lab/js");
}

#[test]
fn routers_on_one_host_get_a_host_each() {
    let endpoint =
        |address: &str| json!([{"address": format!("{address}.{APPS}:443"), "route": {"enabled": true}}]);
    let world = healthy()
        .spec(json!({"routers": {"grpc": {"endpoints": endpoint("router")}}}))
        .with(tls_secret("js-router-0-tls", &[&format!("*.{APPS}")], 2025, 2030))
        .with(tls_secret("js-router-1-tls", &[&format!("*.{APPS}")], 2025, 2030))
        .patch("Route", "js-router-1-route", json!({"status": {"ingress": [{"conditions": [condition("Admitted", false, "HostAlreadyClaimed", "")]}]}}));
    world.only("jumpstarter.router-host/lab/js");
    assert_eq!(change(&world).to, endpoint("router-$(replica)"));
}

fn behind_nginx(args: Value, annotations: Value) -> World {
    let ingress = json!({"enabled": true, "class": "nginx", "annotations": annotations});
    let endpoints = json!([{"address": format!("grpc.{APPS}"), "ingress": ingress}]);
    let labels =
        json!({"app.kubernetes.io/name": "ingress-nginx", "app.kubernetes.io/component": "controller"});
    let nginx = json!({"metadata": {"namespace": "ingress-nginx", "labels": labels}, "spec": {"template": {"spec": {"containers": [{"args": args}]}}}});
    healthy()
        .spec(json!({"controller": {"grpc": {"endpoints": endpoints}}}))
        .with(object("networking.k8s.io/v1", "Ingress", "controller-grpc-ing", json!({})))
        .with(cluster_object(
            "networking.k8s.io/v1",
            "IngressClass",
            "nginx",
            json!({"spec": {"controller": "k8s.io/ingress-nginx"}}),
        ))
        .with(object("apps/v1", "Deployment", "nginx", nginx))
}

#[test]
fn an_ingress_without_passthrough_names_the_flag() {
    const ID: &str = "jumpstarter.nginx-passthrough/ingress-nginx/nginx";
    let recorded = json!({"nginx.ingress.kubernetes.io/ssl-passthrough": "true"});
    assert!(behind_nginx(json!(["/nginx"]), json!({})).only(ID).summary.contains("--enable-ssl-passthrough"));
    behind_nginx(json!(["--enable-ssl-passthrough=false"]), recorded).only(ID);
    assert_eq!(behind_nginx(json!(["--enable-ssl-passthrough"]), json!({})).ids(), [""; 0]);
    behind_nginx(json!([]), json!({})).without("Deployment", "nginx").only("jumpstarter.passthrough/lab/js");
    let off = json!({"nginx.ingress.kubernetes.io/ssl-passthrough": "false"});
    let finding =
        behind_nginx(json!(["--enable-ssl-passthrough"]), off).only("jumpstarter.passthrough/lab/js");
    assert!(evidence(&finding).contains("GRPCS"));
    let workaround = json!({"nginx.ingress.kubernetes.io/ssl-passthrough": "false", "nginx.ingress.kubernetes.io/backend-protocol": "GRPCS"});
    assert_eq!(behind_nginx(json!([]), workaround).ids(), [""; 0]);
}

#[test]
fn acme_rejects_internal_names_and_the_operator_needs_an_upgrade() {
    let conditions = [
        condition("Ready", false, "DoesNotExist", "Issuing certificate as Secret does not exist"),
        condition("Issuing", false, "Failed", "order is errored: 400 rejectedIdentifier"),
    ];
    let names = ["js-controller", "js-controller.lab", "js-controller.lab.svc", "grpc.apps.example.com"];
    let world = healthy()
        .patch("ClusterIssuer", "lab-ca", json!({"spec": {"acme": {"server": "https://acme.example.com"}}}))
        .patch(
            "Certificate",
            "js-controller-tls",
            json!({"spec": {"dnsNames": names}, "status": {"conditions": conditions}}),
        )
        .without("Secret", "js-controller-tls")
        .failing(&["ControllerCertificateReady"]);
    let said = evidence(&world.only("jumpstarter.acme-internal-names/lab/js-controller-tls"));
    assert!(said.contains("rejectedIdentifier") && said.contains("Upgrade the operator"), "{said}");
    assert!(said.contains("js-controller, js-controller.lab, js-controller.lab.svc, which"), "{said}");
}

#[test]
fn a_login_route_two_labels_below_the_wildcard_has_no_certificate() {
    let host = format!("login.js.{APPS}");
    let world = healthy().spec(json!({"controller": {"login": {"endpoints": [{"address": host}]}}}));
    let said = evidence(&world.only("jumpstarter.login-certificate/lab/js"));
    assert!(said.contains("*.apps.example.com covers one label") && said.contains("secretName"), "{said}");

    let named = world.clone().spec(json!({"controller": {"login": {"tls": {"secretName": "own"}}}}));
    assert!(evidence(&named.only("jumpstarter.login-secret/lab/own")).contains("only refers to"));
    assert_eq!(named.with(tls_secret("own", &[&host], 2025, 2030)).ids(), [""; 0]);

    let mut custom = tls_secret("wide", &[&format!("*.js.{APPS}")], 2025, 2030);
    custom["metadata"]["namespace"] = "openshift-ingress".into();
    let router = json!({"metadata": {"namespace": "openshift-ingress-operator"}, "spec": {"defaultCertificate": {"name": "wide"}}});
    let world =
        world.with(custom).with(object("operator.openshift.io/v1", "IngressController", "default", router));
    assert_eq!(world.ids(), [""; 0]);
}

#[test]
fn a_renewed_certificate_needs_a_restart_unless_the_operator_rolls_the_pods() {
    let world = healthy().with(tls_secret("js-controller-tls", &[&format!("grpc.{APPS}")], 2026, 2030));
    world.only("jumpstarter.certificate-not-loaded/lab/js");
    let steps = world.fix().steps;
    assert!(matches!(&steps[0].op, Op::Delete { object } if object.object.name == "js-controller-pod"));
    assert!(matches!(steps[1..], [crate::model::plans::op::Step { op: Op::Wait { .. }, .. }]));

    let restarted = json!({"status": {"containerStatuses": [{"state": {"running": {"startedAt": "2026-02-01T00:00:00Z"}}}]}});
    assert_eq!(world.clone().patch("Pod", "js-controller-pod", restarted).ids(), [""; 0]);
    let hashed = json!({"spec": {"template": {"metadata": {"annotations": {"jumpstarter.dev/tls-secret-sha256": "1f"}}}}});
    assert_eq!(world.patch("Deployment", "js-controller", hashed).ids(), [""; 0]);
}
