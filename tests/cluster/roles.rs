//! The roles in assets/rbac, as a real API server enforces them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::{Value, json};

use crate::csr::{Ask, prepare};
use crate::support::{ControlPlane, Upkeel, eventually, with_controller};
use crate::{argocd, or_leave_out};

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// Kinds that the rules name and never ask the cluster for.
const NEVER_READ: &[&str] = &["Run.upkeel"];

fn sources(dir: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let entries = entries.filter(|path| !path.file_stem().unwrap().to_str().unwrap().starts_with("test"));
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Many feeds are read only when a fault calls for them, so no scenario would show them all. The source does.
fn kinds_in_the_rules() -> BTreeSet<(String, String)> {
    let files =
        ["model", "domain"].into_iter().flat_map(|layer| sources(&Path::new(SOURCE).join("src").join(layer)));
    let code = |path: &PathBuf| {
        std::fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
    };
    let files: BTreeMap<PathBuf, String> = files.map(|path| (path.clone(), code(&path))).collect();
    let named = Regex::new(r#"Kind::new\(\s*([\w:]+|"[^"]*"),\s*"(\w+)""#).unwrap();
    let mut kinds = BTreeSet::new();
    // The kinds of a STACKIT project are not the cluster's.
    for (path, text) in files.iter().filter(|(path, _)| !path.to_str().unwrap().contains("objects/stackit")) {
        for found in named.captures_iter(text) {
            let constant = format!("const {}: &str = \"", found[1].rsplit(':').next().unwrap());
            let nearest =
                [text].into_iter().chain(files.get(&path.with_file_name("mod.rs"))).chain(files.values());
            let group = found[1]
                .strip_prefix('"')
                .or_else(|| nearest.filter_map(|text| Some(text.split_once(&constant)?.1)).next());
            kinds.insert((group.unwrap().split('"').next().unwrap().to_owned(), found[2].to_owned()));
        }
    }
    kinds.retain(|(group, kind)| !NEVER_READ.contains(&format!("{kind}.{group}").as_str()));
    kinds
}

fn plural(kind: &str) -> String {
    match kind.to_lowercase() {
        name if name.ends_with("ts") => name,
        name if name.ends_with('s') => format!("{name}es"),
        name if name.ends_with('y') => format!("{}ies", name.trim_end_matches('y')),
        name => format!("{name}s"),
    }
}

/// The server's answer for each `(verb, group, resource)`, in one call.
fn refused(plane: &ControlPlane, group: &str, rights: &[(&str, String, String)]) -> BTreeSet<String> {
    let review = |(verb, api, resource): &(&str, String, String)| {
        json!({"apiVersion": "authorization.k8s.io/v1", "kind": "SubjectAccessReview", "spec": {
            "user": "someone", "groups": [group], "resourceAttributes": {"verb": verb, "group": api, "resource": resource}}})
    };
    let reviews =
        json!({"apiVersion": "v1", "kind": "List", "items": rights.iter().map(review).collect::<Vec<_>>()});
    let args = ["create", "--validate=false", "-f", "-", "-o", "jsonpath={.status.allowed} "];
    let answers = plane.try_kubectl(&args, &reviews.to_string()).unwrap();
    assert_eq!(answers.split_whitespace().count(), rights.len());
    let denied = rights.iter().zip(answers.split_whitespace()).filter(|(_, answer)| *answer != "true");
    denied.map(|((_, api, resource), _)| format!("{resource}.{api}")).collect()
}

fn member_of(plane: &ControlPlane, group: &str) -> Upkeel {
    let (upkeel, admin) = (Upkeel::default(), std::fs::read_to_string(plane.kubeconfig()).unwrap());
    let login = format!("token: admin-token, as: someone, as-groups: [{group}]");
    let kubeconfig = upkeel.write("kubeconfig", &admin.replace("token: admin-token", &login));
    upkeel.env("KUBECONFIG", kubeconfig)
}

fn forbidden(checked: &Value) -> Vec<&str> {
    let sources = checked["sources"].as_array().unwrap().iter();
    sources
        .filter(|source| source["state"] == "forbidden")
        .map(|source| source["reason"].as_str().unwrap())
        .collect()
}

#[test]
fn a_viewer_reads_every_feed_but_secrets_and_an_operator_repairs() {
    let plane = or_leave_out!(argocd::broken());
    plane.install_crds(&["jumpstarter"]);
    plane.kubectl(&["apply", "--server-side", "-f", &format!("{SOURCE}/assets/rbac")]);
    prepare(&plane);
    Ask::serving("w0", "DNS:w0,IP:10.0.0.20").file(&plane, "csr-node");
    Ask::client("/CN=alice").file(&plane, "csr-user");
    let (viewer, operator) = (member_of(&plane, "upkeel-viewers"), member_of(&plane, "upkeel-operators"));

    let kinds = kinds_in_the_rules();
    assert!(kinds.contains(&("cert-manager.io".into(), "Issuer".into())), "{kinds:?}");
    let rights = |verbs: &[&'static str]| -> Vec<_> {
        kinds
            .iter()
            .flat_map(|(group, kind)| verbs.iter().map(|verb| (*verb, group.clone(), plural(kind))))
            .collect()
    };
    let (reads, writes) = (rights(&["get", "list", "watch"]), rights(&["patch"]));
    assert_eq!(
        refused(&plane, "upkeel-operators", &reads),
        [].into(),
        "add these to assets/rbac/viewer.yaml"
    );
    assert_eq!(refused(&plane, "upkeel-viewers", &reads), ["secrets.".to_owned()].into());
    assert_eq!(refused(&plane, "upkeel-viewers", &writes).len(), kinds.len());

    let seen = viewer.run("check -o json").json();
    assert!(
        !forbidden(&seen).is_empty() && forbidden(&seen).iter().all(|reason| reason.contains(" on secrets ")),
        "{seen}"
    );
    viewer.run("approve csr-node --yes").exits(1).says("you need");
    viewer.run("get argocd").exits(0).says("addon-00");

    assert_eq!(forbidden(&operator.run("check -o json").exits(1).json()), [""; 0]);
    operator.run("approve csr-user --force --yes").exits(1).says("kubernetes.io/kube-apiserver-client");
    // No signer runs here, so the wait for the certificate fails.
    operator.run("approve csr-node --yes --timeout 1s").never_says("you need");
    eventually("it is approved", || plane.kubectl(&["get", "csr", "csr-node"]).contains("Approved"));
    let fix = format!("fix {} --yes", argocd::FINDING);
    with_controller(|| argocd::reconcile(&plane), || operator.run(&fix)).exits(0);
}
