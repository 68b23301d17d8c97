//! `--from` on what the real `kubectl` and `oc` write, and `snapshot` on a real API server.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::csr::Ask;
use crate::support::{ControlPlane, Ran, Upkeel};

const HOME: &str = "delivery";
const WRONG_URL: &str = "argocd.credential-url/delivery/registry";
const UNKNOWN: &str = "argocd.credential-unknown/delivery";
/// Each secret is this and the name of its place, so that a failure says which one leaked.
const MARK: &str = "PLANTED";

fn planted(place: &str) -> String {
    format!("{MARK}x{place}")
}

fn object(api_version: &str, kind: &str, name: &str, mut fields: Value) -> Value {
    (fields["apiVersion"], fields["kind"]) = (api_version.into(), kind.into());
    fields["metadata"]["name"] = name.into();
    if !matches!(kind, "Namespace" | "Node" | "Object" | "Release")
        && fields["metadata"]["namespace"].is_null()
    {
        fields["metadata"]["namespace"] = HOME.into();
    }
    fields["metadata"]["annotations"]["example.com/note"] = planted("annotation").into();
    fields
}

fn application(name: &str, url: &str) -> Value {
    let helm = json!({"values": format!("a: {}", planted("values")), "valuesObject": {"a": [planted("valuesObject")]},
                      "parameters": [{"name": "a", "value": planted("parameter")}]});
    let source =
        json!({"repoURL": url, "chart": "registry/charts/addon", "targetRevision": "1", "helm": helm});
    let message = format!("failed to pull {url}: response status code 401: unauthorized");
    object(
        "argoproj.io/v1alpha1",
        "Application",
        name,
        json!({
            "spec": {"project": "default", "source": source, "destination": {}},
            "status": {"sync": {"status": "Unknown", "comparedTo": {"source": source, "destination": {}}},
                       "conditions": [{"type": "ComparisonError", "message": message}]},
        }),
    )
}

fn credential(name: &str, namespace: &str, url: &str) -> Value {
    object(
        "v1",
        "Secret",
        name,
        json!({
            "metadata": {"namespace": namespace, "labels": {"argocd.argoproj.io/secret-type": "repository"}},
            "stringData": {"url": url, "type": "helm", "enableOCI": "true", "username": "robot",
                           "password": planted("password"), "other": planted("otherKey")},
        }),
    )
}

fn repo_server() -> Value {
    let labels = json!({"app.kubernetes.io/component": "repo-server", "app.kubernetes.io/part-of": "argocd"});
    let container = json!({"name": "c", "image": "argocd", "args": [format!("--a={}", planted("argument"))],
                           "env": [{"name": "COLOUR", "value": planted("environment")}]});
    object(
        "apps/v1",
        "Deployment",
        "repo-server",
        json!({
            "metadata": {"labels": labels},
            "spec": {"selector": {"matchLabels": labels},
                     "template": {"metadata": {"labels": labels}, "spec": {"containers": [container]}}},
        }),
    )
}

/// A claim whose tree holds a wrapped Secret, wrapped user data and a chart's values.
fn claim(plane: &ControlPlane) {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    plane.apply(&[json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "shops.example.com"},
        "spec": {"group": "example.com", "scope": "Namespaced",
                 "names": {"kind": "Shop", "plural": "shops", "categories": ["composite"]},
                 "versions": [{"name": "v1", "served": true, "storage": true, "schema": schema}]},
    })]);
    plane.await_crds();
    let wrap = |name: &str, manifest: Value| {
        object(
            "kubernetes.crossplane.io/v1alpha2",
            "Object",
            name,
            json!({"spec": {"forProvider": {"manifest": manifest}}}),
        )
    };
    let encoded = BASE64_STANDARD.encode(planted("wrapped"));
    let machine = json!({"spec": {"size": planted("wrappedSpec"), "userData": planted("userData")}});
    let chart = json!({"name": "a", "repository": format!("https://bot:{}@charts.example.com?k={}", planted("chartURL"), planted("chartQuery"))});
    let children = [
        wrap("secret", object("v1", "Secret", "inner", json!({"data": {"a": encoded}}))),
        wrap("map", object("v1", "ConfigMap", "inner", json!({"data": {"a": planted("wrappedMap")}}))),
        wrap("machine", object("example.com/v1", "Machine", "inner", machine)),
        object(
            "helm.crossplane.io/v1beta1",
            "Release",
            "chart",
            json!({"spec": {"forProvider": {
                "chart": chart, "namespace": HOME, "values": {"a": planted("releaseValues")},
                "set": [{"name": "b", "value": planted("releaseSet")}],
            }}}),
        ),
    ];
    let reference = |it: &Value| json!({"apiVersion": it["apiVersion"], "kind": it["kind"], "name": it["metadata"]["name"]});
    let references: Vec<_> = children.iter().map(reference).collect();
    plane.apply(&children);
    let spec = json!({"crossplane": {"resourceRefs": references}, "userData": planted("claimUserData")});
    plane.apply(&[object("example.com/v1", "Shop", "shop", json!({"spec": spec}))]);
    let message = format!("cannot apply: invalid value {encoded}");
    let failed = json!({"type": "Synced", "status": "False", "reason": "ReconcileError", "message": message,
                        "lastTransitionTime": "2026-01-01T00:00:00Z"});
    plane.set_status("object/secret", json!({"conditions": [failed]}));
}

fn stage(plane: &ControlPlane) {
    let may_ask = "create clusterrolebinding ask --clusterrole=system:node-bootstrapper --group=system:nodes";
    plane.kubectl(&may_ask.split(' ').collect::<Vec<_>>());
    let in_url = |place: &str, host: &str| format!("https://bot:{}@{host}.example.com/a", planted(place));
    let node = |name: &str| object("v1", "Node", name, json!({}));
    plane.apply(&[
        object("v1", "Namespace", HOME, json!({})),
        object("v1", "Namespace", "other", json!({})),
        node("worker-0"),
        node("worker-1"),
        repo_server(),
        application("addon", "ghcr.io/stakater"),
        application("with-password", &in_url("sharedURL", "git")),
        application(
            "with-token",
            &format!("https://{}@token.example.com/a?token={}", planted("u"), planted("query")),
        ),
        credential("git", HOME, &in_url("sharedURL", "git")),
        credential("elsewhere", "other", "quay.io/elsewhere"),
    ]);
    // A client-side apply leaves the password in an annotation too.
    let registry = credential("registry", HOME, "ghcr.io/stakater/registry/charts");
    plane.try_kubectl(&["apply", "-f", "-"], &registry.to_string()).unwrap();
    Ask::serving("worker-1", "DNS:worker-1").file(plane, "csr-a");
    claim(plane);
}

fn inspect(plane: &ControlPlane, upkeel: &Upkeel, folder: &str, what: &str) {
    let mut oc = Command::new("oc");
    oc.args(["adm", "inspect", "--dest-dir", folder]).args(what.split(' ')).current_dir(upkeel.home());
    let output = oc.env("KUBECONFIG", plane.kubeconfig()).env("HOME", upkeel.home()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn ids(ran: &Ran) -> Vec<String> {
    ran.json()["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["id"].as_str().unwrap().to_owned())
        .collect()
}

fn state(ran: &Ran, source: &str) -> Value {
    let sources = ran.json()["sources"].take();
    sources.as_array().unwrap().iter().find(|it| it["name"] == source).unwrap()["state"].clone()
}

/// One field of each row.
fn column(upkeel: &Upkeel, line: &str, field: &str) -> Vec<Value> {
    let items = upkeel.run(&format!("{line} -o json")).json()["items"].take();
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Of each child of the claim.
fn states(upkeel: &Upkeel, flags: &str) -> Vec<Value> {
    let trees = column(upkeel, &format!("trace shop/shop -n delivery {flags}"), "children");
    trees[0].as_array().unwrap().iter().map(|child| json!([child["name"], child["status"]])).collect()
}

/// The text of every file, and of whatever is base64 in it.
fn everything_in(path: &Path) -> String {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().map(|entry| everything_in(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c));
    let decoded: Vec<u8> = words.filter_map(|word| BASE64_STANDARD.decode(word).ok()).flatten().collect();
    format!("{text}{}", String::from_utf8_lossy(&decoded))
}

fn leaks(text: &str) -> Vec<&str> {
    text.match_indices(MARK)
        .filter_map(|(at, _)| text[at..].split(|c: char| !c.is_alphanumeric()).next())
        .collect()
}

fn waits_until_the_last_error_has_gone(plane: &ControlPlane, upkeel: &Upkeel) {
    let mut check = upkeel.command(&["check", "--wait", "90s"]);
    let mut check = check.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(check.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(said.next().unwrap().contains(WRONG_URL));
    plane.kubectl(&["delete", "applications,shops,csr,objects,releases,nodes", "--all", "-A"]);
    let rest: Vec<_> = said.collect();
    assert_eq!(check.wait().unwrap().code(), Some(0), "{rest:?}");
}

#[test]
#[ignore = "needs control-plane, oc, tar"]
fn files_give_the_findings_of_the_cluster_and_claim_no_more() {
    let plane = ControlPlane::start(&["argocd", "crossplane"]);
    stage(&plane);
    let upkeel = plane.upkeel();
    let live = upkeel.run("check -o json").exits(1);
    assert!(ids(&live).contains(&WRONG_URL.to_owned()), "{:?}", ids(&live));
    let (matches, verdicts) = (column(&upkeel, "get argocd", "match"), column(&upkeel, "get csr", "verdict"));
    let tree = states(&upkeel, "");
    assert_eq!(matches, ["none", "found", "none"]);

    let dump = |file: &str, what: &str| {
        upkeel.write(file, &plane.kubectl(&["get"].into_iter().chain(what.split(' ')).collect::<Vec<_>>()))
    };
    let kinds = "applications,secrets,deployments,csr,nodes,shops,objects,releases";
    dump("all.yaml", &format!("{kinds} -A --show-managed-fields -o yaml"));
    dump("parts/argo.json", "applications,secrets,deployments -A -o json");
    dump("parts/rest.yaml", "csr,nodes,shops,objects,releases -A -o yaml");
    dump("elsewhere/apps.yaml", "applications -A -o yaml");
    dump("elsewhere/secrets.yaml", "secrets -n other -o yaml");
    dump("one/apps.yaml", "applications -A -o yaml");
    dump("one/secret.yaml", "secret git -n delivery -o yaml");
    inspect(&plane, &upkeel, "inspect", "ns/delivery");
    inspect(&plane, &upkeel, "inspect", "applications,csr,nodes -A");
    upkeel.run("snapshot saved").exits(0).never_says("differ");
    plane.grant(json!([{"apiGroups": ["argoproj.io"], "resources": ["*"], "verbs": ["list", "watch"]}]));
    let limited = plane.limited_upkeel();
    limited.run("snapshot saved").exits(0).says("It lacks what could not be read").never_says("differ");
    assert_eq!(
        state(&limited.run("check --from saved -o json").exits(3).says(UNKNOWN), "secrets"),
        "forbidden"
    );
    for format in ["yaml", "json"] {
        // A warning, the client's log and a refusal, as `2>&1` leaves them.
        for (user, file) in [(&limited, "noisy"), (&upkeel, "warned")] {
            let line =
                format!("kubectl get applications,secrets,cs -A -v=6 -o {format} > {file}.{format} 2>&1");
            Command::new("sh")
                .args(["-c", &line])
                .envs(&user.vars)
                .current_dir(upkeel.home())
                .status()
                .unwrap();
        }
        assert!(everything_in(&upkeel.home().join(format!("warned.{format}"))).contains("Warning: "));
        upkeel.run(&format!("check --from warned.{format}")).exits(1).says(WRONG_URL).says("passed over");
        let checked = upkeel.run(&format!("check --from noisy.{format} -o json")).exits(3).says(UNKNOWN);
        assert_eq!(state(&checked.says("the server answered Forbidden"), "secrets"), "not-collected");
    }
    upkeel.run("check --report report.md").exits(1);
    waits_until_the_last_error_has_gone(&plane, &upkeel);
    drop(plane);

    for from in ["all.yaml", "parts", "saved"] {
        assert_eq!(ids(&upkeel.run(&format!("check --from {from} -o json")).exits(1)), ids(&live), "{from}");
        assert_eq!(column(&upkeel, &format!("get argocd --from {from}"), "match"), matches, "{from}");
        assert_eq!(column(&upkeel, &format!("get csr --from {from}"), "verdict"), verdicts, "{from}");
    }
    assert_eq!(states(&upkeel, "--from saved"), tree);
    assert_eq!(states(&upkeel, "--from parts").len(), 4);
    assert_eq!(state(&upkeel.run("check --from all.yaml -o json"), "jumpstarters"), "not-collected");
    assert_eq!(state(&upkeel.run("check --from saved -o json"), "jumpstarters"), "not-installed");

    assert!(leaks(&everything_in(&upkeel.home().join("all.yaml"))).len() > 20);
    let saved = everything_in(&upkeel.home().join("saved"));
    assert!(["Release", "COLOUR", "userData"].iter().all(|kept| saved.contains(kept)));
    assert_eq!(leaks(&saved), [""; 0]);
    assert!(!everything_in(&upkeel.home().join("report.md")).contains(&planted("password")));

    let tar =
        Command::new("tar").args(["-czf", "inspect.tar.gz", "inspect"]).current_dir(upkeel.home()).status();
    assert!(tar.unwrap().success());
    // Secrets of another namespace, one Secret, and Secrets without values: none proves a credential missing.
    for from in ["elsewhere", "one", "inspect", "inspect.tar.gz"] {
        let checked = upkeel.run(&format!("check --from {from} -o json")).exits(3);
        let argocd: Vec<_> = ids(&checked).into_iter().filter(|id| id.starts_with("argocd.")).collect();
        assert_eq!(argocd, [UNKNOWN], "{from}");
        assert_eq!(state(&checked, "secrets"), "not-collected", "{from}");
        assert_eq!(column(&upkeel, &format!("get argocd --from {from}"), "match"), ["unknown"; 3], "{from}");
    }
    upkeel.run("get argocd --from inspect").says("their length").says("must-gather").never_says("Skipped");
    assert_eq!(column(&upkeel, "get csr --from inspect.tar.gz", "verdict"), verdicts);
}
