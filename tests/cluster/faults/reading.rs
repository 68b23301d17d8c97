//! Part of the cluster cannot be read, and the rest goes on.

use serde_json::{Value, json};

use crate::csr::{Ask, prepare};
use crate::support::{ControlPlane, eventually};

fn source(output: &Value, name: &str) -> Value {
    output["sources"].as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap().clone()
}

fn application(namespace: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Application",
           "metadata": {"name": name, "namespace": namespace}, "spec": spec})
}

fn ordinary(namespace: &str, name: &str) -> Value {
    application(
        namespace,
        name,
        json!({"project": "default", "source": {"repoURL": "https://git.example.com/a"}}),
    )
}

/// With no schema, the server takes an Application of any shape.
fn serve_applications(plane: &ControlPlane) {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    plane.apply(&[json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "applications.argoproj.io"},
        "spec": {"group": "argoproj.io", "scope": "Namespaced", "names": {"kind": "Application", "plural": "applications"},
                 "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}]},
    })]);
    plane.await_crds();
}

fn rights_to_some_namespaces_and_kinds(plane: &ControlPlane) {
    for team in ["red", "blue", "green"] {
        plane.apply(&[
            json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": team}}),
            ordinary(team, &format!("{team}-app")),
        ]);
    }
    for team in ["red", "blue"] {
        plane.kubectl(&[
            "create",
            "role",
            "read",
            "-n",
            team,
            "--verb=list,watch",
            "--resource=applications",
        ]);
        plane.kubectl(&["create", "rolebinding", "read", "-n", team, "--role=read", "--user=limited"]);
    }
    let limited = plane.limited_upkeel();
    // A user who may not list namespaces has to name one.
    limited.run("get argocd -n red").says("red-app").never_says("blue-app");
    let login = std::fs::read_to_string(&limited.vars["KUBECONFIG"]).unwrap();
    limited.write("in-red", &login.replace("user: limited}", "user: limited, namespace: red}"));
    limited.run("get argocd --kubeconfig in-red").says("red-app").says("only red is shown");

    let resources = ["namespaces", "certificatesigningrequests"];
    plane.grant(json!([{"apiGroups": ["*"], "resources": resources, "verbs": ["list", "watch"]}]));
    let listed =
        limited.run("get argocd -o json").says("red-app").says("blue-app").never_says("green-app").json();
    assert_eq!(source(&listed, "applications")["state"], "forbidden");
    assert_eq!(listed["items"][0]["state"], "unknown", "no Secret can be read");
    assert_eq!(limited.run("get csr -o json").json()["items"][0]["verdict"], "review", "no Node can be read");
    limited.run("check").exits(3).says("only blue, red are shown").never_says("No findings");

    let mut console = limited.console("--pane argocd");
    console.shows("partly forbidden").shows("red-app").shows("blue-app");
    plane.apply(&[ordinary("blue", "later-app")]);
    plane.kubectl(&["delete", "application", "red-app", "-n", "red"]);
    console.shows("later-app").stops_showing("red-app").shows("blue-app");
    plane.grant(json!([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["list", "watch"]}]));
    console.shows("green-app").shows("● live");
}

fn an_object_of_an_unexpected_shape(plane: &ControlPlane) {
    let mut console = plane.upkeel().console("--pane argocd");
    console.shows("● live");
    plane.apply(&[application("blue", "odd-app", json!("MARK"))]);
    console.shows_row(&["odd-app", "unreadable"]).shows("incomplete").shows("blue-app");
    plane.upkeel().run("get argocd").exits(0).says("unreadable").says("blue-app").never_says("MARK");
    plane.upkeel().run("check").exits(3).says("blue/odd-app");
    plane.apply(&[ordinary("blue", "odd-app")]);
    console.stops_showing("unreadable").shows("● live");
}

fn an_aggregated_api_is_down(plane: &ControlPlane) {
    let take_down = |group: &str| {
        plane.apply(&[json!({
            "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": format!("v1.{group}")},
            "spec": {"group": group, "version": "v1", "groupPriorityMinimum": 100, "versionPriority": 100,
                     "insecureSkipTLSVerify": true, "service": {"namespace": "default", "name": "absent"}},
        })]);
    };
    let upkeel = plane.upkeel();
    take_down("metrics.k8s.io");
    take_down("pkg.crossplane.io");
    eventually("its kinds are stale", || upkeel.run("check").all().contains("pkg.crossplane.io is down"));
    upkeel.run("check").exits(3).says("APIService v1.metrics.k8s.io").never_says("metrics.k8s.io is down");
    for pane in ["csr", "argocd"] {
        upkeel.run(&format!("get {pane}")).exits(0).never_says("stale");
    }
}

#[test]
#[ignore = "needs control-plane"]
fn what_can_be_read_is_shown() {
    let plane = ControlPlane::start(&[]);
    prepare(&plane);
    Ask::serving("w0", "DNS:w0").file(&plane, "csr-a");
    serve_applications(&plane);
    rights_to_some_namespaces_and_kinds(&plane);
    an_object_of_an_unexpected_shape(&plane);
    an_aggregated_api_is_down(&plane);
}
