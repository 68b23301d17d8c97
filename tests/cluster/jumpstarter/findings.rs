use serde_json::{Value, json};

use super::{condition, deployment, instance, namespace, report};
use crate::support::{ControlPlane, Upkeel};

const JS: &str = "jumpstarter/js -n lab";

fn findings(upkeel: &Upkeel) -> Vec<Value> {
    upkeel.run("check -o json").json()["findings"].as_array().unwrap().clone()
}

fn ids(upkeel: &Upkeel) -> Vec<String> {
    findings(upkeel).iter().map(|finding| finding["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "needs control-plane"]
fn causes_are_found_and_the_safe_fixes_reach_the_server() {
    let plane = ControlPlane::start(&["jumpstarter", "cert-manager", "openshift"]);
    let upkeel = plane.upkeel();
    let login = json!({"endpoints": [{"address": "login.apps.example.com"}]});
    let mut spec = json!({
        "baseDomain": "example.com",
        "certManager": {"enabled": true, "server": {"issuerRef": {"name": "lab-ca", "kind": "ClusterIssuer"}}},
        "controller": {"replicas": 1, "login": login},
    });
    plane.apply(&[
        namespace("lab"),
        instance(spec.clone()),
        json!({"apiVersion": "cert-manager.io/v1", "kind": "ClusterIssuer", "metadata": {"name": "lab-ca"}, "spec": {"ca": {"secretName": "pair"}}}),
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "js-controller-tls", "namespace": "lab"}, "stringData": {"tls.key": "hunter2"}}),
    ]);

    // Six conditions fail for one reason.
    report(
        &plane,
        "clusterissuer/lab-ca",
        vec![condition("Ready", false, "ErrGetKeyPair", r#"secrets "pair" not found"#)],
    );
    let failing = [
        "IssuerReady",
        "ControllerCertificateReady",
        "RouterCertificatesReady",
        "ControllerDeploymentReady",
        "RouterDeploymentsReady",
        "Ready",
    ];
    report(&plane, JS, failing.map(|name| condition(name, false, "NotReady", "")).into());
    assert_eq!(ids(&upkeel), ["jumpstarter.issuer/lab-ca"]);
    upkeel.run("check").exits(1).says(r#"secrets "pair" not found"#);
    upkeel
        .run("get jumpstarter -o json")
        .exits(0)
        .says("router-2.example.com:443")
        .never_says("hunter2")
        .never_says("aHVudGVyMg");

    // A user who may not read Secrets is told so.
    plane.grant(
        json!([{"apiGroups": ["operator.jumpstarter.dev"], "resources": ["*"], "verbs": ["list", "watch"]}]),
    );
    plane.limited_upkeel().run("get jumpstarter").says("cannot tell: forbidden").never_says("does not exist");

    // The CRD's defaults are the traps: two controllers, and three routers on one host.
    spec = json!({
        "baseDomain": "example.com", "controller": {"login": login},
        "routers": {"grpc": {"endpoints": [{"address": "router.example.com:443", "route": {"enabled": true}}]}},
    });
    plane.apply(&[instance(spec), deployment("lab", "js-controller")]);
    assert!(ids(&upkeel).contains(&"jumpstarter.status/lab/js".to_owned()));
    upkeel.run("fix jumpstarter.controller-replicas/lab/js --yes").exits(0);
    upkeel.run("fix jumpstarter.router-host/lab/js --yes").exits(0).says("router-2.example.com");
    let fixed = plane.get(JS)["spec"].clone();
    assert_eq!(fixed["controller"]["replicas"], 1);
    assert_eq!(
        fixed["routers"]["grpc"]["endpoints"],
        json!([{"address": "router-$(replica).example.com:443", "route": {"enabled": true}}])
    );

    // The Lease is Jumpstarter's, not that of coordination.k8s.io.
    let lab = |kind: &str, name: &str, spec: Value| json!({"apiVersion": "jumpstarter.dev/v1alpha1", "kind": kind, "metadata": {"name": name, "namespace": "lab"}, "spec": spec});
    let wish = json!({"clientRef": {"name": "ci"}, "duration": "1h", "selector": {"matchLabels": {"board": "rpi4"}}});
    plane.apply(&[lab("Exporter", "pi", json!({})), lab("Lease", "job", wish)]);
    report(&plane, "exporter/pi -n lab", vec![condition("Online", false, "Seen", "")]);
    plane.set_status(
        "leases.jumpstarter.dev/job -n lab",
        json!({"ended": false, "exporterRef": {"name": "pi"}}),
    );
    upkeel.run("fix jumpstarter.exporter-offline/lab/pi --yes").exits(0);
    assert_eq!(plane.get("leases.jumpstarter.dev/job -n lab")["spec"]["release"], true);
}
