use serde_json::Value;

use super::*;
use crate::domain::testing::World;
use crate::model::plans::manifest::CREATED_BY;
use crate::model::plans::op::Op;
use crate::model::plans::op::install::InstallOp;
use crate::runbook::Next;
use crate::runbook::testing::{documents, see};

const HEAD: &str = "kind: IngressTls\nversion: 1\n";
const SAMPLE: &str = include_str!("../../../tests/samples/ingress-tls-v1.yaml");

fn spec() -> Spec {
    assert_eq!((RUNBOOK.validate)(&documents(SAMPLE)), []);
    Spec::new(&Inputs { documents: documents(SAMPLE), ..Inputs::default() }).unwrap()
}

fn certificate(name: &str, is_own: bool) -> Value {
    json!({"apiVersion": "cert-manager.io/v1", "kind": "Certificate",
        "metadata": {"name": name, "namespace": "openshift-ingress", "generation": 2, "labels": {CREATED_BY: is_own.then_some(NAME)}},
        "spec": {"issuerRef": {"kind": "ClusterIssuer", "name": "letsencrypt-prod"}}})
}

fn controller(name: &str) -> Value {
    json!({"apiVersion": "operator.openshift.io/v1", "kind": "IngressController",
        "metadata": {"name": name, "namespace": "openshift-ingress-operator"},
        "spec": {"defaultCertificate": {"name": "letsencrypt-wildcard"}}})
}

#[test]
fn each_wrong_field_is_named() {
    for (fields, field) in [
        ("", "email"),
        ("email: Repalce", "email"),
        ("email: a@b.de\nissuer: prod", "issuer"),
        ("email: a@b.de\nchart: {version: --debug}", "chart.version"),
        ("email: a@b.de\nchart: {repository: 'https://me:hunter2@b.de'}", "chart.repository"),
        ("email: a@b.de\nchart: {image: mirror.internal/stackit-cert-manager-webhook}", "chart.image"),
        ("email: a@b.de\nchart: {path: c, version: 1.0.0}", "chart.path"),
    ] {
        let problems = (RUNBOOK.validate)(&documents(&format!("{HEAD}{fields}")));
        assert_eq!(problems.iter().map(|it| it.field.as_str()).collect::<Vec<_>>(), [field], "{fields}");
    }
}

#[test]
fn a_name_beyond_64_bytes_is_no_common_name() {
    for (length, is_kept) in [(62, true), (63, false)] {
        let steps = see(
            &World::new([]),
            |_| None,
            |system| certificate::steps(&spec(), system, "p", &"a".repeat(length)),
        )
        .unwrap();
        let Op::Install(InstallOp::Apply { manifest, .. }) = &steps[2].op else { panic!() };
        assert_eq!(manifest.expose()["spec"]["commonName"].is_string(), is_kept);
    }
}

#[test]
fn a_verdict_on_an_earlier_issuer_is_not_taken_for_issued() {
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "data": {"tls.crt": "Yw==", "tls.key": "aw=="},
        "metadata": {"name": "letsencrypt-wildcard", "namespace": "openshift-ingress"}});
    for (seen, secret, is_issued) in [(1, Some(&secret), false), (2, None, false), (2, Some(&secret), true)] {
        let mut live = certificate("letsencrypt-wildcard", true);
        live["status"] =
            json!({"conditions": [{"type": "Ready", "status": "True", "observedGeneration": seen}]});
        let next =
            see(&World::new([live].into_iter().chain(secret.cloned())), |_| None, certificate::issuance);
        assert_eq!(next == Ok(Next::Done), is_issued);
    }
}

#[test]
fn an_uninstall_restores_the_router_first_and_stops_at_what_others_use() {
    let steps = |objects: Vec<Value>| {
        let issuer = json!({"apiVersion": "cert-manager.io/v1", "kind": "ClusterIssuer",
            "metadata": {"name": "letsencrypt-prod", "labels": {CREATED_BY: NAME}}});
        let job = (RUNBOOK.uninstall)(&Inputs::default()).unwrap();
        let plan = see(
            &World::new(objects.into_iter().chain([issuer, controller("default")])),
            |_| None,
            |system| job.plan(system),
        );
        plan.unwrap()
            .steps
            .iter()
            .map(|step| step.summary.split(' ').take(2).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    let own = || certificate("letsencrypt-wildcard", true);
    assert_eq!(steps(vec![own()]), ["Give the", "Wait until", "Delete Certificate", "Delete ClusterIssuer"]);
    assert_eq!(
        steps(vec![own(), certificate("shop", false)]),
        ["Give the", "Wait until", "Delete Certificate"]
    );
    assert_eq!(steps(vec![own(), controller("shard")]), ["Give the"]);
    let gateway = |namespace: &str| {
        json!({"apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway", "metadata": {"name": "a", "namespace": namespace},
            "spec": {"listeners": [{"tls": {"certificateRefs": [{"name": "letsencrypt-wildcard"}]}}]}})
    };
    assert_eq!(steps(vec![own(), gateway("openshift-ingress")]), ["Give the"]);
    assert_eq!(steps(vec![own(), gateway("shop")]), steps(vec![own()]));
    assert_eq!(steps(vec![certificate("letsencrypt-wildcard", false)]), [""; 0]);
}

#[test]
fn the_key_stays_for_another_workload_that_mounts_it() {
    let is_deleted = |app: &str| {
        let secret = json!({"apiVersion": "v1", "kind": "Secret", "data": {"sa.json": "a2V5"},
            "metadata": {"name": "stackit-sa-authentication", "namespace": "cert-manager", "labels": {CREATED_BY: NAME}}});
        let user = json!({"apiVersion": "apps/v1", "kind": "Deployment",
            "metadata": {"name": "external-dns", "namespace": "cert-manager"},
            "spec": {"template": {"spec": {"volumes": [{"secret": {"secretName": app}}]}}}});
        let job = (RUNBOOK.uninstall)(&Inputs::default()).unwrap();
        let plan = see(&World::new([secret, user]), |_| None, |system| job.plan(system)).unwrap();
        plan.steps.iter().any(|step| step.summary.starts_with("Delete Secret"))
    };
    assert!(is_deleted("another") && !is_deleted("stackit-sa-authentication"));
}

#[test]
fn cert_manager_is_ready_only_with_its_ca_injector() {
    let part = |namespace: &str, name: &str, available: u32| {
        let labels = json!({"app.kubernetes.io/name": "cert-manager", "app.kubernetes.io/component": name});
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "status": {"availableReplicas": available},
            "metadata": {"name": name, "namespace": namespace, "labels": labels}})
    };
    for (injector, is_ready) in [(None, false), (Some(0), false), (Some(1), true)] {
        let running = [
            part("cert-manager-operator", "operator", 1),
            part("own", "controller", 1),
            part("own", "webhook", 1),
        ];
        let world = World::new(running.into_iter().chain(injector.map(|it| part("own", "cainjector", it))));
        let next = see(&world, |_| None, |system| webhook::CertManagerPlace::find(system)?.readiness(system));
        assert_eq!(next.unwrap() == Next::Done, is_ready, "{injector:?}");
    }
}
