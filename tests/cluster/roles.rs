//! The roles in assets/rbac, as a real API server enforces them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::argocd;
use crate::csr::{Ask, prepare};
use crate::support::{ControlPlane, Upkeel, eventually, with_controller};

const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

/// Those that the viewer role lists, which a unit test generates from the declared kinds, and Secrets.
fn resources(plane: &ControlPlane) -> BTreeSet<(String, String)> {
    let (role, mut resources) =
        (plane.get("clusterrole/upkeel-viewer"), BTreeSet::from([(String::new(), "secrets".to_owned())]));
    for rule in role["rules"].as_array().unwrap().iter().filter(|rule| rule["verbs"] != json!(["get"])) {
        let each =
            |field: &str| rule[field].as_array().unwrap().iter().map(|it| it.as_str().unwrap().to_owned());
        resources.extend(
            each("apiGroups")
                .flat_map(|group| each("resources").map(move |resource| (group.clone(), resource))),
        );
    }
    resources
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

pub fn member_of(plane: &ControlPlane, group: &str) -> Upkeel {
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
#[ignore = "needs control-plane"]
fn a_viewer_reads_every_feed_but_secrets_and_an_operator_repairs() {
    let plane = argocd::broken();
    plane.install_crds(&["jumpstarter"]);
    plane.kubectl(&["apply", "--server-side", "-f", &format!("{SOURCE}/assets/rbac")]);
    prepare(&plane);
    Ask::serving("w0", "DNS:w0,IP:10.0.0.20").file(&plane, "csr-node");
    Ask::client("/CN=alice").file(&plane, "csr-user");
    let (viewer, operator) = (member_of(&plane, "upkeel-viewers"), member_of(&plane, "upkeel-operators"));

    let kinds = resources(&plane);
    assert!(kinds.contains(&("cert-manager.io".into(), "issuers".into())), "{kinds:?}");
    let rights = |verbs: &[&'static str]| -> Vec<_> {
        kinds
            .iter()
            .flat_map(|(group, kind)| verbs.iter().map(|verb| (*verb, group.clone(), kind.clone())))
            .collect()
    };
    let (reads, writes) = (rights(&["get", "list", "watch"]), rights(&["patch"]));
    assert_eq!(refused(&plane, "upkeel-operators", &reads), [].into());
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
