use serde_json::{Value, json};

use super::{OPERATOR, address, all, condition, deployment, namespace, report};
use crate::support::{ControlPlane, crds, with_controller};

const OLM: &str = "operators.coreos.com/v1alpha1";
const VERSION: &str = "jumpstarter-operator.v0.8.1";
const SUBSCRIPTION: &str = "subscription/jumpstarter-operator -n openshift-operators";

fn play_operator(plane: &ControlPlane) {
    for running in all(plane, "deployments").iter().filter(|it| it["status"]["conditions"].is_null()) {
        plane.set_status(
            &address("deployment", running),
            json!({"conditions": [condition("Available", true, "Up", "")]}),
        );
    }
    let is_new =
        |it: &&Value| it["status"]["conditions"][0]["observedGeneration"] != it["metadata"]["generation"];
    for instance in all(plane, "jumpstarters").iter().filter(is_new) {
        let secret = |name| json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": instance["metadata"]["namespace"]}});
        plane.apply(&["jumpstarter-controller-secret", "jumpstarter-router-secret"].map(secret));
        report(
            plane,
            &address("jumpstarter", instance),
            vec![condition("Ready", true, "AllComponentsReady", "")],
        );
    }
}

fn propose_install_plan(plane: &ControlPlane) {
    let spec = json!({"approval": "Manual", "approved": false, "clusterServiceVersionNames": [VERSION]});
    let metadata = json!({"name": "install-1", "namespace": "openshift-operators"});
    plane.apply(&[json!({"apiVersion": OLM, "kind": "InstallPlan", "metadata": metadata, "spec": spec})]);
    let status =
        json!({"currentCSV": VERSION, "installPlanRef": metadata, "lastUpdated": "2026-01-01T00:00:00Z"});
    plane.set_status(SUBSCRIPTION, status);
}

fn play_olm(plane: &ControlPlane) {
    if all(plane, "installplans").iter().any(|plan| plan["spec"]["approved"] == true)
        && all(plane, "csv").is_empty()
    {
        let csv = json!({"apiVersion": OLM, "kind": "ClusterServiceVersion", "metadata": {"name": VERSION, "namespace": "openshift-operators"},
                         "spec": {"displayName": "Jumpstarter", "install": {"strategy": "deployment"}}});
        plane.install_crds(&["jumpstarter"]);
        plane.apply(&[csv.clone(), deployment("openshift-operators", OPERATOR)]);
        plane.set_status(&address("csv", &csv), json!({"phase": "Succeeded"}));
    }
}

#[test]
#[ignore = "needs control-plane"]
fn by_olm_on_openshift_from_install_to_uninstall() {
    let plane = ControlPlane::start(&["olm", "openshift", "cert-manager"]);
    let upkeel = plane.upkeel();
    plane.apply(&[json!({"apiVersion": "config.openshift.io/v1", "kind": "Ingress", "metadata": {"name": "cluster"}, "spec": {"domain": "apps.example.com"}})]);

    upkeel
        .run("install jumpstarter --dry-run")
        .exits(0)
        .says("OpenShift, with OLM, cert-manager")
        .says("community-operators");
    upkeel.run("install jumpstarter").exits(2);
    assert_eq!(all(&plane, "subscriptions"), [] as [Value; 0]);

    upkeel.run("install jumpstarter --approval manual --yes --timeout 1s").exits(1).says("OLM is resolving");
    propose_install_plan(&plane);
    upkeel
        .run("install jumpstarter --yes --timeout 1s")
        .exits(1)
        .says("install-1")
        .says("waits for approval");
    assert_eq!(all(&plane, "installplans")[0]["spec"]["approved"], false);

    let controllers = || {
        play_olm(&plane);
        play_operator(&plane);
    };
    let installed =
        with_controller(controllers, || upkeel.run("install jumpstarter --approve-install-plan --yes"));
    installed.exits(0).says("login-jumpstarter-lab.apps.example.com:443 by Route");
    let stored = plane.get("jumpstarter/jumpstarter -n jumpstarter-lab");
    assert_eq!(
        (&stored["spec"]["controller"]["replicas"], &stored["spec"]["certManager"]["enabled"]),
        (&json!(1), &json!(true))
    );

    // With nothing to do, no confirmation is needed.
    upkeel.run("install jumpstarter").exits(0);
    upkeel.run("install jumpstarter --tls self-signed").exits(0);
    assert_eq!(plane.get("jumpstarter/jumpstarter -n jumpstarter-lab"), stored);

    let secrets =
        || plane.kubectl(&["get", "secrets", "-n", "jumpstarter-lab", "-o", "name"]).lines().count();
    upkeel
        .run("uninstall jumpstarter --yes")
        .exits(0)
        .says("jumpstarter-controller-secret and jumpstarter-router-secret");
    assert_eq!((all(&plane, "jumpstarters").len(), secrets(), all(&plane, "csv").len()), (0, 2, 1));
    upkeel.run("uninstall jumpstarter --delete-secrets --delete-operator --yes").exits(0);
    assert_eq!((secrets(), all(&plane, "subscriptions").len(), all(&plane, "csv").len()), (0, 0, 0));
}

#[test]
#[ignore = "needs control-plane"]
fn by_release_manifest_on_kubernetes() {
    let plane = ControlPlane::start(&[]);
    let upkeel = plane.upkeel();
    let mut release = crds::manifests("jumpstarter");
    release.extend(
        [deployment("jumpstarter-operator-system", OPERATOR), namespace("jumpstarter-operator-system")]
            .map(|it| it.to_string()),
    );
    upkeel.write("release.yaml", &release.join("\n---\n"));

    upkeel.run("init jumpstarter needy --expose nodeport --base-domain js.example.com").exits(0);
    upkeel
        .run("install jumpstarter -f needy --operator-manifest release.yaml --yes")
        .exits(1)
        .says("cert-manager is not installed");
    assert_eq!(all(&plane, "deployments"), [] as [Value; 0]);

    upkeel
        .run("init jumpstarter plain --base-domain js.example.com --expose nodeport --tls none -n lab")
        .exits(0);
    let install = "install jumpstarter -f plain --operator-manifest release.yaml --yes";
    with_controller(|| play_operator(&plane), || upkeel.run(install))
        .exits(0)
        .says("grpc.js.example.com:30010 by NodePort");
    let before = (all(&plane, "jumpstarters"), all(&plane, "deployments"));
    upkeel.run("install jumpstarter -f plain -f release.yaml").exits(0);
    assert_eq!((all(&plane, "jumpstarters"), all(&plane, "deployments")), before);
}

#[test]
#[ignore = "needs control-plane, UPKEEL_UPSTREAM"]
fn the_real_crd_takes_all_that_init_writes_and_an_older_one_has_the_last_word() {
    assert!(crate::support::upstream().is_some());
    let plane = ControlPlane::start(&["jumpstarter"]);
    let upkeel = plane.upkeel();
    plane.apply(&[namespace("lab")]);
    let variants = [
        "--expose route",
        "--expose route --login-secret own --tls issuer --issuer-kind Issuer",
        "--expose ingress --login-tls annotation --routers 3",
        "--expose ingress --tls manual --oidc-issuer https://sso.example.com/realms/lab",
        "--expose ingress --tls none --login-issuer acme",
        "--expose loadbalancer --issuer ca",
        "--expose clusterip --tls none",
    ];
    for (index, flags) in variants.iter().enumerate() {
        let domain = if flags.contains("clusterip") { "" } else { " --base-domain js.apps.example.com" };
        upkeel.run(&format!("init jumpstarter v{index} -n lab {flags}{domain}")).exits(0);
        assert_eq!(
            upkeel.run(&format!("validate v{index} -o json")).exits(0).json()["problems"],
            json!([]),
            "{flags}"
        );
        let file = upkeel.home().join(format!("v{index}/jumpstarter.yaml"));
        plane.kubectl(&[
            "apply",
            "--server-side",
            "--force-conflicts",
            "--dry-run=server",
            "--validate=strict",
            "-f",
            file.to_str().unwrap(),
        ]);
    }

    upkeel
        .run("init jumpstarter plain --base-domain js.example.com --expose nodeport --tls none -n lab")
        .exits(0);
    let crd = "jumpstarters.operator.jumpstarter.dev";
    let older = r#"[{"op": "remove", "path": "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/hiddenLabels"}]"#;
    plane.kubectl(&["patch", "crd", crd, "--type=json", "-p", older]);
    let plain = std::fs::read_to_string(upkeel.home().join("plain/jumpstarter.yaml")).unwrap();
    upkeel.write("newer.yaml", &format!("{plain}  hiddenLabels: {{keys: [a]}}\n"));
    upkeel.run("validate newer.yaml").exits(0);
    upkeel
        .run("install jumpstarter -f newer.yaml --operator none --yes")
        .exits(1)
        .says("CRD has no such field");
}

#[test]
#[ignore = "needs control-plane"]
fn the_router_may_read_the_login_secret_alone_and_only_while_the_instance_is_there() {
    let plane = ControlPlane::start(&["openshift", "jumpstarter"]);
    let (upkeel, install) =
        (plane.upkeel(), "install jumpstarter -n lab --base-domain lab.example.com --operator none --yes");
    let secret = |kind: &str| {
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login-tls", "namespace": "lab"},
               "type": kind, "stringData": {"tls.crt": "a", "tls.key": "b"}})
    };
    let router_may = |verb: &str, name: &str| {
        let router = "--as=system:serviceaccount:openshift-ingress:router";
        plane
            .try_kubectl(&["auth", "can-i", verb, &format!("secret/{name}"), "-n", "lab", router], "")
            .is_ok()
    };
    plane.apply(&[namespace("lab"), secret("Opaque")]);
    upkeel.run(&format!("{install} --timeout 1s")).exits(1).says("is not of type kubernetes.io/tls");
    plane.kubectl(&["delete", "secret/login-tls", "-n", "lab"]);
    plane.apply(&[secret("kubernetes.io/tls")]);

    with_controller(|| play_operator(&plane), || upkeel.run(install)).exits(0);
    assert!(["get", "list", "watch"].iter().all(|verb| router_may(verb, "login-tls")));
    assert!(!router_may("get", "jumpstarter-router-secret"));
    upkeel.run("uninstall jumpstarter --yes").exits(0);
    assert_eq!(plane.kubectl(&["get", "roles,rolebindings", "-n", "lab", "-o", "name"]), "");
}
