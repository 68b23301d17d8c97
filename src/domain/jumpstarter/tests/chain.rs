//! From conditions to their cause, and the cases in which Ready is not true.

use serde_json::json;

use crate::domain::jumpstarter::Jumpstarter;
use crate::domain::jumpstarter::fixtures::*;
use crate::domain::testing::World;
use crate::model::findings::finding::Severity;
use crate::model::objects::jumpstarter::OPERATOR_DEPLOYMENT;
use crate::model::plans::op::Op;
use crate::model::requests::request::Intent;

const SERVERS: [&str; 3] = ["js-controller", "js-router-0", "js-router-1"];

fn unissued(world: World, server: &str) -> World {
    let secret = format!("{server}-tls");
    world
        .without("Secret", &secret)
        .patch("Certificate", &secret, reporting("Ready", false, "DoesNotExist", "no Secret yet"))
        .patch("Deployment", server, reporting("Available", false, "MinimumReplicasUnavailable", ""))
}

fn issuer_down() -> World {
    let broken = reporting("Ready", false, "ErrGetKeyPair", r#"secrets "ca-pair" not found"#);
    SERVERS
        .into_iter()
        .fold(healthy(), unissued)
        .patch("ClusterIssuer", "lab-ca", broken)
        .failing(&CONDITIONS[1..])
}

fn no_status(world: World) -> World {
    world.patch("Jumpstarter", "js", json!({"status": null}))
}

fn screen(world: &World) -> String {
    let table = world.analyse(&mut Jumpstarter::default()).table;
    let line = |row: &crate::model::table::Row| row.search_text().trim().to_owned();
    table.rows.values().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_healthy_lab_has_no_finding_and_shows_its_defaulted_endpoints() {
    assert_eq!(healthy().ids(), [""; 0]);
    let item = &healthy().analyse(&mut Jumpstarter::default()).table.json()[0];
    let addresses: Vec<_> = item["endpoints"].as_array().unwrap().iter().map(|it| &it["address"]).collect();
    assert_eq!(
        json!(addresses),
        json!(["grpc", "login", "router-0", "router-1"].map(|host| format!("{host}.{APPS}:443")))
    );
    assert_eq!(
        item["endpoints"][2]["objects"][0],
        json!({"kind": "Route", "name": "js-router-0-route", "state": "ready"})
    );
    assert_eq!(item["endpoints"][0]["certificate"]["notAfter"], "2030-01-01T00:00:00Z");
}

#[test]
fn every_failing_condition_folds_into_the_issuer() {
    let finding = issuer_down().only("jumpstarter.issuer/lab-ca");
    assert_eq!((finding.severity, &*finding.summary), (Severity::Error, "ClusterIssuer lab-ca is not ready"));
    assert!(evidence(&finding).contains(r#"secrets "ca-pair" not found"#));
    assert_eq!(finding.affected.len(), 7);
}

#[test]
fn two_instances_share_the_finding_of_their_issuer() {
    let mut world = issuer_down();
    let mut second = world.objects[0].clone();
    second["metadata"]["namespace"] = "other".into();
    world.objects.push(second);
    let finding = world.only("jumpstarter.issuer/lab-ca");
    assert_eq!(finding.affected.iter().filter(|object| object.kind.kind == "Jumpstarter").count(), 2);
}

#[test]
fn an_issuer_that_cannot_be_read_is_judged_by_the_operators_words() {
    let finding = issuer_down().forbidding("clusterissuers").only("jumpstarter.issuer/lab-ca");
    assert!(evidence(&finding).starts_with("the operator's words"));
}

#[test]
fn an_issuer_of_the_wrong_kind_is_pointed_out() {
    let world = issuer_down().spec(json!({"certManager": {"server": {"issuerRef": {"kind": "Issuer"}}}}));
    assert!(
        evidence(&world.only("jumpstarter.issuer/lab/lab-ca"))
            .contains("Set issuerRef.kind to ClusterIssuer")
    );
}

#[test]
fn an_issuer_that_broke_after_the_last_pass_is_found_despite_ready() {
    let world = healthy().patch("ClusterIssuer", "lab-ca", reporting("Ready", false, "ErrGetKeyPair", ""));
    assert!(evidence(&world.only("jumpstarter.issuer/lab-ca")).contains("still says Ready=True"));
    assert!(screen(&world).starts_with("lab/js ✗ says ready"));
}

#[test]
fn a_repaired_issuer_that_the_operator_has_not_seen_is_fixed_by_a_nudge() {
    let world = healthy().failing(&["IssuerReady"]);
    world.only("jumpstarter.status-lagging/lab/js");
    assert!(matches!(world.fix().steps[0].op, Op::Nudge { .. }));
}

#[test]
fn forbidden_secrets_are_not_missing_secrets() {
    let world = healthy().forbidding("tls-secrets/lab");
    assert_eq!(world.ids(), [""; 0]);
    assert!(screen(&world).contains("Secret js-controller-tls · unknown cannot tell: forbidden"));
    world.failing(&["ControllerCertificateReady"]).only("jumpstarter.not-ready/lab/js");
}

#[test]
fn a_deployment_that_fails_by_itself_names_its_pods_trouble() {
    let pulling =
        json!({"status": {"containerStatuses": [{"state": {"waiting": {"reason": "ImagePullBackOff"}}}]}});
    let world = unissued(healthy(), "js-router-0")
        .patch("Deployment", "js-controller", reporting("Available", false, "", ""))
        .patch("Pod", "js-controller-pod", pulling)
        .failing(&CONDITIONS[3..]);
    assert_eq!(
        world.ids(),
        ["jumpstarter.certificate/lab/js-router-0-tls", "jumpstarter.deployment/lab/js-controller"]
    );
    assert_eq!(
        evidence(&world.findings()[1]).lines().next(),
        Some("✗ Deployment js-controller: ImagePullBackOff")
    );
}

#[test]
fn leftover_conditions_of_a_disabled_feature_are_ignored() {
    let mut conditions = CONDITIONS.map(|name| condition(name, !name.contains("Issuer"), "", ""));
    conditions[4..].iter_mut().for_each(|current| current["observedGeneration"] = 2.into());
    let world = healthy().spec(json!({"certManager": null})).patch(
        "Jumpstarter",
        "js",
        json!({"metadata": {"generation": 2}, "status": {"conditions": conditions}}),
    );
    assert_eq!(world.ids(), [""; 0]);
    assert!(!screen(&world).contains("IssuerReady"));
}

#[test]
fn a_missing_manual_secret_is_the_cause_of_its_deployment() {
    let world = unissued(healthy(), "js-controller")
        .spec(json!({"certManager": null, "controller": {"grpc": {"tls": {"certSecret": "mine"}}}}))
        .failing(&["ControllerDeploymentReady"]);
    assert_eq!(world.only("jumpstarter.tls-secret/lab/mine").affected[1].name, "js-controller");
}

#[test]
fn an_empty_status_without_cert_manager_blames_cert_manager() {
    let mut world = no_status(healthy());
    world.objects.retain(|object| object["apiVersion"] != "cert-manager.io/v1");
    world.only("jumpstarter.cert-manager/lab/js");
}

#[test]
fn an_empty_or_outdated_status_names_the_likely_error_and_offers_the_log() {
    let outdated = |world: World| world.patch("Jumpstarter", "js", json!({"metadata": {"generation": 3}}));
    let node_port = json!([{"address": format!("grpc.{APPS}"), "route": {"enabled": true}, "nodeport": {"enabled": true, "port": 30010}}]);
    let jwt = json!([{"certificateAuthoritySecret": {"name": "idp-ca"}}]);
    for (world, likely) in [
        (healthy().spec(json!({"authentication": {"internal": {"tokenLifetime": "30d"}}})), "Write 720h"),
        (healthy().spec(json!({"controller": {"grpc": {"endpoints": node_port}}})), "inherits this nodePort"),
        (healthy().spec(json!({"authentication": {"jwt": jwt}})), "JWT CA Secret idp-ca does not exist"),
        (healthy().patch("Deployment", OPERATOR_DEPLOYMENT, json!({"spec": {"replicas": 0}})), "scaled to 0"),
    ] {
        for world in [no_status(world.clone()), outdated(world)] {
            let finding = world.only("jumpstarter.status/lab/js");
            assert!(
                finding.severity == Severity::Error && evidence(&finding).contains(likely),
                "{finding:?}"
            );
            assert!(matches!(&finding.offers[0].intent, Intent::Logs(logs) if logs.namespace == "operators"));
        }
    }
    assert_eq!(outdated(healthy()).only("jumpstarter.status/lab/js").severity, Severity::Warning);
}

#[test]
fn an_unissued_self_signed_ca_explains_the_empty_status() {
    let world = no_status(healthy()).spec(json!({"certManager": {"server": null}}));
    assert!(evidence(&world.only("jumpstarter.status/lab/js")).contains("waits for the CA Secret js-ca"));
    let world = world.with(object("cert-manager.io/v1", "Issuer", "js-selfsigned-issuer", json!({})));
    world.only("jumpstarter.issuer/lab/js-selfsigned-issuer");
}

#[test]
fn ready_ignores_routes_and_expiry_and_upkeel_does_not() {
    let rejected = json!({"status": {"ingress": [{"conditions": [condition("Admitted", false, "HostAlreadyClaimed", "")]}]}});
    let finding =
        healthy().patch("Route", "login-route", rejected).only("jumpstarter.endpoint/lab/login-route");
    assert_eq!(finding.severity, Severity::Error);
    assert!(
        healthy().without("Route", "login-route").only("jumpstarter.endpoint/lab/login-route").fix.is_some()
    );

    let host = format!("grpc.{APPS}");
    let expired = healthy().with(tls_secret("js-controller-tls", &[&host], 2025, 2026));
    assert_eq!(
        expired.only("jumpstarter.certificate-expiry/lab/js-controller-tls").severity,
        Severity::Error
    );
    let mut soon = expired;
    soon.now = "2025-12-25T00:00:00Z".parse().unwrap();
    assert_eq!(soon.only("jumpstarter.certificate-expiry/lab/js-controller-tls").severity, Severity::Warning);

    let other = healthy().with(tls_secret("js-controller-tls", &["other.example.com"], 2025, 2030));
    other.only("jumpstarter.certificate-names/lab/js-controller-tls");
}

#[test]
fn a_node_port_that_was_changed_later_is_not_in_effect() {
    let endpoint =
        json!([{"address": format!("grpc.{APPS}:30011"), "nodeport": {"enabled": true, "port": 30011}}]);
    let service = object(
        "v1",
        "Service",
        "controller-grpc-np",
        json!({"spec": {"ports": [{"port": 8082, "nodePort": 30010}]}}),
    );
    let world = healthy().spec(json!({"controller": {"grpc": {"endpoints": endpoint}}})).with(service);
    world.only("jumpstarter.node-port-unchanged/lab/controller-grpc-np");
}

#[test]
fn with_no_instance_no_secret_is_watched() {
    let world = World::new([object("v1", "Secret", "other", json!({}))]);
    let (_, snapshot) = world.settle(|cx| crate::domain::Domain::analyse(&mut Jumpstarter::default(), cx));
    assert!(snapshot.data("jumpstarters").is_some() && snapshot.data("tls-secrets/lab").is_none());
}
