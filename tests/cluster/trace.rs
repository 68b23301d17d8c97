//! Claims and `trace` against Crossplane's real CRDs. The tests play its controllers.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{ControlPlane, Demo, eventually, with_controller};

const PASSWORD: &str = "swordfish-0815";
const LONG_AGO: &str = "2020-01-01T00:00:00Z";

/// As Crossplane would make it, but with no status subresource, so that one write sets everything.
fn definition(group: &str, kind: &str, plural: &str, scope: &str, categories: &[&str]) -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural, "categories": categories},
                 "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}]}})
}

fn start(crds: &[&str]) -> ControlPlane {
    let plane = ControlPlane::start(crds);
    let namespace = |name| json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
    plane.apply(&[
        definition("cloud.stakater.com", "KubeStackPlus", "kubestackpluses", "Namespaced", &[]),
        definition("cloud.stakater.com", "XKubeStackPlus", "xkubestackpluses", "Cluster", &["composite"]),
        definition("example.org", "Octopus", "octopodes", "Namespaced", &["composite"]),
        json!({"apiVersion": "kubernetes.crossplane.io/v1alpha1", "kind": "ProviderConfig",
               "metadata": {"name": "default"}, "spec": {"credentials": {"source": "InjectedIdentity"}}}),
        namespace("ksp-system"),
        namespace("openshift-gitops"),
        namespace("crossplane-system"),
    ]);
    plane.await_crds();
    plane
}

fn conditions(ready: bool) -> Value {
    let (status, reason) = if ready { ("True", "Available") } else { ("False", "Creating") };
    json!({"conditions": [
        {"type": "Synced", "status": "True", "reason": "ReconcileSuccess", "lastTransitionTime": LONG_AGO},
        {"type": "Ready", "status": status, "reason": reason, "lastTransitionTime": LONG_AGO}]})
}

fn wrapper(name: &str, manifest: &Value) -> Value {
    json!({"apiVersion": "kubernetes.crossplane.io/v1alpha2", "kind": "Object", "metadata": {"name": name},
           "spec": {"forProvider": {"manifest": manifest}}})
}

/// The claim `ksp-system/platform`, and its composite over these children.
fn claim_over(children: &[Value], ready: bool) -> [Value; 2] {
    let reference = |child: &Value| json!({"apiVersion": child["apiVersion"], "kind": child["kind"], "name": child["metadata"]["name"]});
    let composite = json!({"apiVersion": "cloud.stakater.com/v1alpha1", "kind": "XKubeStackPlus",
        "metadata": {"name": "platform-x"}, "status": conditions(ready),
        "spec": {"resourceRefs": children.iter().map(reference).collect::<Vec<_>>()}});
    let claim = json!({"apiVersion": "cloud.stakater.com/v1alpha1", "kind": "KubeStackPlus",
        "metadata": {"name": "platform", "namespace": "ksp-system"},
        "spec": {"resourceRef": reference(&composite)}, "status": conditions(ready)});
    [composite, claim]
}

#[test]
#[ignore = "needs control-plane"]
fn a_claim_is_traced_to_a_401_and_folds_into_the_credential() {
    let plane = start(&["crossplane", "argocd"]);
    let application = json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Application",
        "metadata": {"name": "keycloak", "namespace": "openshift-gitops"},
        "spec": {"project": "default", "destination": {},
                 "source": {"repoURL": "ghcr.io/stakater", "chart": "registry/charts/keycloak", "targetRevision": "1"}},
        "status": {"conditions": [{"type": "ComparisonError", "message": "response status code 401: unauthorized"}]}});
    let secret = json!({"apiVersion": "v1", "kind": "Secret",
        "metadata": {"name": "ksp-up-registry-auth", "namespace": "openshift-gitops",
                     "labels": {"argocd.argoproj.io/secret-type": "repository"}},
        "stringData": {"url": "ghcr.io/stakater/registry/charts", "type": "helm", "enableOCI": "true",
                       "username": "robot", "password": PASSWORD}});
    let release = json!({"apiVersion": "helm.crossplane.io/v1beta1", "kind": "Release", "metadata": {"name": "web"},
        "spec": {"forProvider": {"chart": {"name": "web"}, "namespace": "default", "values": {"pin": PASSWORD}}}});
    let children = [wrapper("app", &application), wrapper("login", &secret), release];
    let inner = json!({"apiVersion": "example.org/v1alpha1", "kind": "Octopus",
        "metadata": {"name": "otto", "namespace": "default"}, "status": conditions(true),
        "spec": {"crossplane": {"resourceRefs": [{"apiVersion": "example.org/v1alpha1", "kind": "Octopus", "name": "otto"}]}}});
    plane.apply(&[&children[..], &claim_over(&children, false), &[application, secret, inner]].concat());
    for child in ["object/app", "object/login", "release/web"] {
        plane.set_status(child, conditions(true));
    }
    plane.set_status("release/web", json!({"atProvider": {"state": "deployed"}}));

    let upkeel = plane.upkeel();
    let table = upkeel.run("trace kubestackplus/platform -n ksp-system").exits(0);
    table.says("└─✗ Application/keycloak").says("Helm: deployed").says("upkeel fix argocd.credential-url");
    let tree = upkeel.run("trace kubestackpluses platform -o json").exits(0).json();
    let target = &tree["items"][0]["children"][0]["children"][0]["children"][0];
    assert_eq!((&target["kind"], &target["isCause"]), (&json!("Application"), &json!(true)));
    assert_eq!(target["status"], "response status code 401: unauthorized");
    for format in ["table", "wide", "json", "yaml", "dot"] {
        upkeel
            .run(&format!("trace -o {format}"))
            .exits(0)
            .says("ksp-up-registry-auth")
            .says("otto")
            .never_says(PASSWORD);
    }
    upkeel.run("trace octopodes/otto").exits(0).says("Cycle");
    upkeel.run("trace --failing").exits(0).says("keycloak").never_says("Release/web");
    upkeel.run("trace kubestackplus/platfrom").exits(1).says("Did you mean platform?");
    upkeel.run("trace nonsense/x").exits(2).says("no kind nonsense");
    let claims = upkeel.run("get claims -n ksp-system -o json").exits(0).json();
    assert_eq!(claims["items"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&claims["items"][0]["synced"], &claims["items"][0]["ready"]),
        (&json!("True"), &json!("False"))
    );

    let findings = upkeel.run("check -o json").exits(1).json()["findings"].take();
    assert_eq!(findings.as_array().unwrap().len(), 1, "{findings:#}");
    assert_eq!(findings[0]["cause"]["name"], "ksp-up-registry-auth");
    assert_eq!(
        Vec::from_iter(findings[0]["affected"].as_array().unwrap().iter().map(|one| &one["name"])),
        ["keycloak", "platform"]
    );

    // A user who may read the claims but not what they made sees that, and gets no all clear.
    plane.grant(json!([{"apiGroups": ["cloud.stakater.com", "example.org"], "resources": ["*"], "verbs": ["list", "watch"]}]));
    let limited = plane.limited_upkeel();
    eventually("the grant is in force", || limited.run("trace kubestackplus/platform").code == 0);
    limited.run("trace kubestackplus/platform").says("! Object/app").says("Forbidden");
    plane.apply(&claim_over(&children, true));
    limited.run("check").exits(3);
}

#[test]
#[ignore = "needs control-plane"]
fn the_repairs_and_the_dns_probe_work() {
    let plane = start(&["crossplane"]);
    plane.apply(&claim_over(&[], true));
    plane.patch(
        "xkubestackplus/platform-x",
        json!({"metadata": {"annotations": {"crossplane.io/paused": "true"}}}),
    );
    let upkeel = plane.upkeel();
    upkeel.run("fix crossplane.paused/xkubestackplus/platform-x --yes").exits(0);
    assert_eq!(plane.get("xkubestackplus/platform-x")["metadata"]["annotations"], Value::Null);

    let kinds = [("PushSecret", "pushsecrets"), ("ExternalSecret", "externalsecrets")];
    plane.apply(
        &kinds.map(|(kind, plural)| definition("external-secrets.io", kind, plural, "Namespaced", &[])),
    );
    plane.await_crds();
    let state = |status: &str, reason: &str| json!({"conditions": [{"type": "Ready", "status": status, "reason": reason}]});
    plane.apply(&kinds.map(|(kind, _)| {
        json!({"apiVersion": "external-secrets.io/v1alpha1", "kind": kind, "status": state("False", "SecretSyncedError"),
               "metadata": {"name": "ghcr-helm-repo", "namespace": "crossplane-system"}})
    }));
    plane.apply(&[json!({"apiVersion": "v1", "kind": "Secret", "stringData": {"password": PASSWORD},
        "metadata": {"name": "ksp-up-registry-auth", "namespace": "openshift-gitops"}})]);
    // Like the operator after many failures, it tries again only when forced, and needs what comes before.
    let external_secrets = || {
        let mut has_source =
            plane.try_kubectl(&["get", "secret/ghcr-helm-repo", "-n", "crossplane-system"], "").is_ok();
        for (_, plural) in kinds {
            let what = format!("{plural}/ghcr-helm-repo -n crossplane-system");
            has_source &= plane.get(&what)["metadata"]["annotations"]["force-sync"].is_string();
            if has_source {
                plane.patch(&what, json!({"status": state("True", "Synced")}));
            }
        }
    };
    let fix = || upkeel.run("fix sco.helm-credential/externalsecret/crossplane-system/ghcr-helm-repo --yes");
    with_controller(external_secrets, fix).exits(0).never_says(PASSWORD);
    let copy = plane.get("secret/ghcr-helm-repo -n crossplane-system");
    assert_eq!(
        copy["data"]["password"],
        plane.get("secret/ksp-up-registry-auth -n openshift-gitops")["data"]["password"]
    );
    assert_eq!(copy["data"]["enableOCI"], "dHJ1ZQ==");
    assert!(!upkeel.journal().contains(PASSWORD));
    upkeel.run("check").exits(0).says("No findings");

    // The demo's DNS server has a record for *.apps.cluster-a.example.com, and none for the other.
    plane.apply(&[definition(
        "cloud.stakater.com",
        "KubeStackConfig",
        "kubestackconfigs",
        "Namespaced",
        &[],
    )]);
    plane.await_crds();
    let demo = Demo::serve("healthy");
    let upkeel = upkeel.env("UPKEEL_DNS_SERVER", &demo.upkeel.vars["UPKEEL_DNS_SERVER"]);
    for (domain, verdict) in
        [("public.example.com", "has no DNS record"), ("apps.cluster-a.example.com", "points at")]
    {
        let parameters =
            json!({"name": "a", "domain": domain, "openshiftCluster": {"public": {"baseUrl": domain}}});
        plane.apply(&[json!({"apiVersion": "cloud.stakater.com/v1alpha1", "kind": "KubeStackConfig",
            "metadata": {"name": "a", "namespace": "ksp-system"}, "spec": {"parameters": parameters}})]);
        upkeel.run("get claims -o json").never_says(verdict);
        upkeel.run("get claims --probe -o json").exits(0).says(&format!("*.{domain} {verdict}"));
    }
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The server's own count of a metric, for one resource and verb.
fn metric(plane: &ControlPlane, name: &str, resource: &str, verb: &str) -> u64 {
    let labels = [format!("resource=\"{resource}\""), format!("verb=\"{verb}\"")];
    let metrics = plane.kubectl(&["get", "--raw", "/metrics"]);
    let lines = metrics
        .lines()
        .filter(|line| line.starts_with(name) && labels.iter().all(|label| line.contains(label)));
    lines.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "needs control-plane"]
fn two_thousand_nodes_take_one_watch_a_kind() {
    let plane = start(&["crossplane"]);
    let target = |n: usize| {
        json!({"apiVersion": "example.org/v1alpha1", "kind": "Octopus", "status": conditions(true),
               "metadata": {"name": format!("n{n}"), "namespace": (["default", "ksp-system"][n % 2])}})
    };
    let targets: Vec<_> = (0..1000).map(target).collect();
    let wrappers: Vec<_> =
        targets.iter().enumerate().map(|(n, target)| wrapper(&format!("n{n}"), target)).collect();
    std::thread::scope(|scope| {
        for batch in wrappers.chunks(250).chain(targets.chunks(250)) {
            let (plane, list) =
                (&plane, json!({"apiVersion": "v1", "kind": "List", "items": batch}).to_string());
            scope
                .spawn(move || plane.try_kubectl(&["create", "--validate=false", "-f", "-"], &list).unwrap());
        }
    });
    plane.apply(&claim_over(&wrappers, false));
    let requests = |resource| {
        ["GET", "LIST", "WATCH"].map(|verb| metric(&plane, "apiserver_request_total", resource, verb))
    };
    let before = ["objects", "octopodes"].map(requests);

    let upkeel = plane.upkeel();
    let mut command = upkeel.command(&["trace", "kubestackplus/platform", "--watch"]);
    let mut watcher = KillOnDrop(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut lines = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut progress = || lines.find(|line| line.starts_with("1 claim:")).unwrap();
    assert!(progress().contains("1000 of 2002 resources ready"));
    plane.set_status("object/n7", conditions(true));
    assert!(progress().contains("1001 of 2002 resources ready"));

    for (resource, [gets, lists, ended]) in ["objects", "octopodes"].into_iter().zip(before) {
        let open = || metric(&plane, "apiserver_longrunning_requests", resource, "WATCH");
        eventually("the watch is open", || open() > 0);
        let [gets_now, lists_now, ended_now] = requests(resource);
        assert_eq!((open(), ended_now - ended), (1, 0), "{resource}");
        // Setting the status above read one Object. A first list comes in pages.
        assert!(
            gets_now - gets <= 1 && lists_now - lists <= 9,
            "{resource}: {gets_now} gets, {lists_now} lists"
        );
    }
    plane.kubectl(&["delete", "kubestackplus/platform", "-n", "ksp-system"]);
    lines.for_each(drop);
    assert!(watcher.0.wait().unwrap().success());
}
