use serde_json::{Value, json};

use super::*;
use crate::domain::jumpstarter::fixtures::{self, Breakable, cluster_object, object};
use crate::domain::testing::World;
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::objects::olm::SUBSCRIPTION;
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::op::Op;
use crate::model::plans::op::install::InstallOp;
use crate::runbook::form::Answers;
use crate::runbook::testing::{documents, see};
use crate::runbook::{Job, Next, PreflightResult, olm};

const OLM: &str = "operators.coreos.com/v1alpha1";
const RELEASE: &str = "
{apiVersion: apps/v1, kind: Deployment, metadata: {name: jumpstarter-operator-controller-manager, namespace: jumpstarter-operator-system}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: jumpstarter-operator-system}}";

fn inputs(flags: &str) -> Inputs {
    let pair = |flag: &str| {
        flag.split_once('=').map_or((flag.to_owned(), String::new()), |(a, b)| (a.to_owned(), b.to_owned()))
    };
    Inputs { flags: flags.split_whitespace().map(pair).collect(), ..Inputs::default() }
}

fn with_olm(mut world: World) -> World {
    world.resources.push(ApiResource::new(SUBSCRIPTION, "v1alpha1", "subscriptions", true));
    world
}

fn bare_openshift() -> World {
    let ingress = cluster_object(
        "config.openshift.io/v1",
        "Ingress",
        "cluster",
        json!({"spec": {"domain": fixtures::APPS}}),
    );
    with_olm(World::new([ingress, object("route.openshift.io/v1", "Route", "console", json!({}))]))
}

fn plan(world: &World, job: &dyn Job) -> Result<crate::model::plans::plan::Plan> {
    let release = |inquiry: &Inquiry| match inquiry {
        Inquiry::Download(url) if url.ends_with("/download/v0.8.1/operator-installer.yaml") => {
            Some(Ok(RELEASE.into()))
        }
        Inquiry::Download(_) => Some(Ok("<html>".into())),
        _ => None,
    };
    see(world, release, |system| job.plan(system))
}

fn applied(world: &World, flags: &str) -> Result<Vec<Value>> {
    let manifest = |step: crate::model::plans::op::Step| match step.op {
        Op::Install(InstallOp::Apply { manifest, .. }) => Some(manifest.expose().clone()),
        _ => None,
    };
    Ok(plan(world, &*(RUNBOOK.install)(&inputs(flags))?)?.steps.into_iter().filter_map(manifest).collect())
}

fn kinds(objects: &[Value]) -> Vec<&str> {
    objects.iter().map(|object| object["kind"].as_str().unwrap()).collect()
}

#[test]
fn every_combination_of_answers_gives_a_file_with_no_warning() {
    for expose in form::EXPOSURES {
        for tls in form::TLS_MODES {
            for login in form::LOGIN_MODES {
                for domain in ["lab.example.com", "apps.example.com", "a.b.apps.example.com"] {
                    let answers =
                        Answers::to(&form::questions("lab", &Platform::default(), None, None), |question| {
                            let given = [
                                ("expose", expose),
                                ("tls", tls),
                                ("login-tls", login),
                                ("base-domain", domain),
                                ("routers", "3"),
                                ("oidc", "yes"),
                                ("oidc-issuer", "https://sso.example.com"),
                            ];
                            given
                                .iter()
                                .find(|(key, _)| question.key == format!("instance.{key}"))
                                .map(|(_, answer)| (*answer).to_owned())
                        });
                    let text = &(RUNBOOK.fill)(&answers)[0].text;
                    assert_eq!((RUNBOOK.validate)(&documents(text)), [], "{text}");
                }
            }
        }
    }
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for (flags, said) in [
        ("expose=nodeport routers=3", "--routers has no effect"),
        ("tls=none issuer=ca", "--issuer has no effect"),
        ("login-tls=annotation", "only an Ingress"),
        ("routers=many", "spec.routers.replicas must be a whole number"),
        ("base-domain=a\":b", "spec.baseDomain must be"),
        ("oidc-issuer=sso.example.com", "https"),
    ] {
        let error = (RUNBOOK.templates)(&inputs(flags)).err().unwrap().to_string();
        assert!(error.contains(said), "{flags}: {error}");
    }
}

#[test]
fn on_openshift_the_defaults_are_olm_and_routes_with_a_covered_login() {
    let objects = applied(&bare_openshift(), "").unwrap();
    assert_eq!(kinds(&objects), ["Namespace", "OperatorGroup", "Subscription", "Namespace", "Jumpstarter"]);
    assert_eq!(objects[2]["spec"]["source"], "community-operators");
    let spec = &objects[4]["spec"];
    assert_eq!(spec["certManager"]["enabled"], false);
    let login =
        json!([{"address": "login-jumpstarter-lab.apps.example.com:443", "route": {"enabled": true}}]);
    assert_eq!(spec["controller"]["login"]["endpoints"], login);
}

#[test]
fn on_plain_kubernetes_the_defaults_follow_what_is_there() {
    let default =
        json!({"metadata": {"annotations": {"ingressclass.kubernetes.io/is-default-class": "true"}}});
    let world = World::new([
        cluster_object("networking.k8s.io/v1", "IngressClass", "another", json!({})),
        cluster_object("networking.k8s.io/v1", "IngressClass", "public", default),
        object("cert-manager.io/v1", "Issuer", "any", json!({})),
    ]);
    assert!(applied(&world, "").unwrap_err().message.contains("--base-domain is needed"));
    let objects = applied(&world, "base-domain=lab.example.com").unwrap();
    assert_eq!(kinds(&objects), ["Namespace", "Deployment", "Namespace", "Jumpstarter"]);
    assert_eq!(objects[3]["spec"]["controller"]["grpc"]["endpoints"][0]["ingress"]["class"], "public");
    assert_eq!(objects[3]["spec"]["certManager"]["enabled"], true);

    let subscription = applied(&with_olm(world.clone()), "expose=clusterip").unwrap().remove(2);
    assert_eq!(
        (&subscription["spec"]["source"], &subscription["metadata"]["namespace"]),
        (&json!("operatorhubio-catalog"), &json!("operators"))
    );
    for (flags, said) in [
        ("operator=olm", "no OLM"),
        ("operator-manifest=v9", "not the operator's release"),
        ("operator-manifest=x.yaml", "no file x.yaml"),
    ] {
        assert!(
            applied(&world, &format!("expose=clusterip {flags}")).unwrap_err().message.contains(said),
            "{flags}"
        );
    }
}

#[test]
fn an_operator_is_never_installed_twice() {
    let running = with_olm(fixtures::healthy());
    assert_eq!(kinds(&applied(&running, "").unwrap()), ["Namespace", "Jumpstarter"]);
    assert!(applied(&running, "operator=olm").unwrap_err().message.contains("installed already"));
    let subscribed =
        running.with(object(OLM, "Subscription", "mine", json!({"spec": {"name": operator::PACKAGE}})));
    assert!(applied(&subscribed, "operator=manifest").unwrap_err().message.contains("Subscription lab/mine"));
    assert!((RUNBOOK.install)(&inputs("operator=olm operator-manifest=v0.8.1")).is_err());
}

#[test]
fn cert_manager_must_be_there_if_the_instance_needs_it() {
    let job = (RUNBOOK.install)(&inputs("tls=self-signed")).unwrap();
    let checks = see(&bare_openshift(), |_| None, |system| job.checklist(system));
    let failed: Vec<_> = checks.iter().filter(|check| check.verdict == PreflightResult::Fail).collect();
    assert!(
        matches!(failed[..], [only] if only.detail.contains("cert-manager is not installed")),
        "{checks:?}"
    );
}

#[test]
fn an_install_plan_is_approved_only_when_asked_and_only_if_it_is_ours_alone() {
    let status =
        json!({"currentCSV": "jumpstarter-operator.v0.8.1", "installPlanRef": {"name": "install-1"}});
    let next = |versions: &[&str], may_approve| {
        let world = World::new([
            object(OLM, "Subscription", "js", json!({"spec": {"name": operator::PACKAGE}, "status": status})),
            object(
                OLM,
                "InstallPlan",
                "install-1",
                json!({"spec": {"approved": false, "clusterServiceVersionNames": versions}}),
            ),
        ]);
        see(&world, |_| None, |system| olm::progress(system, operator::PACKAGE, may_approve)).unwrap()
    };
    let ours = "jumpstarter-operator.v0.8.1";
    assert!(
        matches!(next(&[ours], false), Next::Wait { status, .. } if status.contains("install-1") && status.contains("waits for approval"))
    );
    assert!(matches!(next(&[ours], true), Next::Run(_)));
    assert!(
        matches!(next(&[ours, "other.v2"], true), Next::Wait { status, .. } if status.contains("other operators"))
    );
}

#[test]
fn uninstall_leaves_what_was_not_asked_for_and_what_others_need() {
    let world = fixtures::healthy().with(object("v1", "Secret", "jumpstarter-router-secret", json!({})));
    let removal = |world: &World, flags| plan(world, &*(RUNBOOK.uninstall)(&inputs(flags))?);
    let deleted = |flags| {
        let steps = removal(&world, flags).unwrap().steps.into_iter().filter(|step| step.op.writes());
        steps.map(|step| step.summary).collect::<Vec<_>>()
    };
    assert_eq!(deleted(""), ["Delete Jumpstarter lab/js"]);
    assert!(
        removal(&world, "")
            .unwrap()
            .notes
            .iter()
            .any(|note| note.to_string().contains("outlive the instance"))
    );
    assert_eq!(deleted("delete-secrets")[1..], ["Delete Secret lab/jumpstarter-router-secret"]);
    assert_eq!(
        deleted("delete-operator")[1..],
        ["Delete Deployment operators/jumpstarter-operator-controller-manager"]
    );

    let two = world.clone().with(object(
        "operator.jumpstarter.dev/v1alpha1",
        "Jumpstarter",
        "second",
        json!({"metadata": {"namespace": "other"}}),
    ));
    assert!(removal(&two, "").unwrap_err().message.contains("several instances"));
    assert!(
        removal(&two, "name=js delete-operator").unwrap_err().message.contains("other/second still needs")
    );
}

fn checklist(world: &World, inputs: &Inputs, name: &str) -> (PreflightResult, String) {
    let checks = see(world, |_| None, |system| (RUNBOOK.install)(inputs).unwrap().checklist(system));
    checks.into_iter().find(|check| check.name == name).map(|check| (check.verdict, check.detail)).unwrap()
}

#[test]
fn both_images_follow_the_operators_release() {
    let images = |world: &World, flags| {
        let spec = applied(world, flags).unwrap().pop().unwrap()["spec"].take();
        assert_eq!(spec["controller"]["image"], spec["routers"]["image"]);
        spec["routers"]["image"].as_str().unwrap().replace(image::REPOSITORY, "")
    };
    assert_eq!(images(&bare_openshift(), "operator=manifest"), ":0.8.1");
    assert_eq!(checklist(&bare_openshift(), &inputs(""), "Image").0, PreflightResult::Warn);
    let channels = json!([{"name": "alpha", "currentCSV": "jumpstarter-operator.v0.9.2"}]);
    let package =
        json!({"metadata": {"namespace": "openshift-marketplace"}, "status": {"channels": channels}});
    let offered = bare_openshift().with(object(
        "packages.operators.coreos.com/v1",
        "PackageManifest",
        operator::PACKAGE,
        package,
    ));
    assert_eq!(images(&offered, ""), ":0.9.2");
    assert_eq!(checklist(&offered, &inputs(""), "Image").0, PreflightResult::Pass);
    let pod = json!({"spec": {"containers": [{"image": "mirror:5000/jumpstarter-operator:0.7.4"}]}});
    let running = fixtures::healthy().patch(
        "Deployment",
        "jumpstarter-operator-controller-manager",
        json!({"spec": {"template": pod}}),
    );
    assert_eq!(images(&running, ""), ":0.7.4");

    let file = |spec: &str| Inputs {
        documents: documents(&format!(
            "apiVersion: operator.jumpstarter.dev/v1alpha1\nkind: Jumpstarter\nmetadata: {{name: a}}\nspec: {spec}"
        )),
        ..Inputs::default()
    };
    assert_eq!(
        checklist(&running, &file("{}"), "Image"),
        (PreflightResult::Pass, "0.7.4, as the operator".to_owned())
    );
    let (_, other) = checklist(&running, &file("{routers: {image: 'a:latest'}}"), "Image");
    assert!(other.contains("run latest, and the operator is 0.7.4"), "{other}");
}

#[test]
fn tls_has_a_tick_only_for_certificates_that_clients_can_use() {
    let manual = inputs("tls=manual base-domain=apps.example.com");
    let with = |hosts: &[&str], until| {
        let mut secret = fixtures::tls_secret("jumpstarter-tls", hosts, 2020, until);
        secret["metadata"]["namespace"] = NAMESPACE.into();
        checklist(&bare_openshift().with(secret), &manual, "TLS")
    };
    assert_eq!(with(&["*.apps.example.com"], 2030).0, PreflightResult::Pass);
    for ((verdict, detail), said) in [
        (checklist(&bare_openshift(), &inputs("tls=none"), "TLS"), "no certificate is set"),
        (checklist(&bare_openshift(), &manual, "TLS"), "does not exist yet"),
        (with(&["*.apps.example.com"], 2021), "expired"),
        (with(&["grpc.apps.example.com"], 2030), "does not cover router-0"),
    ] {
        assert!(verdict == PreflightResult::Warn && detail.contains(said), "{detail}");
    }
}
