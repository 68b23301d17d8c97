//! What must hold before an instance is installed, and what the cluster says about its manifest.

use serde::Deserialize;

use super::operator::{self, Supply};
use crate::domain::jumpstarter::platform::Platform;
use crate::domain::jumpstarter::validate::validate;
use crate::model::error::Result;
use crate::model::manifest::reference;
use crate::model::object::{Conditions, ObjectRef};
use crate::model::objects::cert_manager::{CLUSTER_ISSUER, ISSUER};
use crate::model::objects::crd::Definition;
use crate::model::objects::jumpstarter::spec::{Issuing, Spec};
use crate::model::objects::jumpstarter::{CRD_NAME, JUMPSTARTER};
use crate::model::objects::workload::SECRET;
use crate::model::text::list;
use crate::model::yaml::Document;
use crate::runbook::Check;
use crate::runbook::olm::{self, SUBSCRIPTION};
use crate::runbook::scene::Scene;

pub fn checks(scene: &Scene, supply: &Supply, manifest: &Document, instance: &ObjectRef) -> Vec<Check> {
    let mut platform = Platform::observe(scene.cx);
    if let Supply::Apply { objects, .. } = supply {
        let coming = objects.iter().find(|object| object["metadata"]["name"] == CRD_NAME);
        platform.fields = coming
            .and_then(|crd| Definition::deserialize(crd).ok())
            .map(|crd| crd.fields)
            .or(platform.fields);
    }
    let spec = Spec::read(&manifest.value()["spec"]).unwrap_or_default();
    let namespace = instance.key().namespace;
    let mut checks = vec![
        Check::or_unknown("Cluster", cluster(scene, &platform)),
        Check::or_unknown("Operator", operator(scene, supply)),
    ];
    if let Supply::Subscribe(subscription) = supply {
        checks.push(Check::or_unknown("Catalog", olm::catalog_check(scene, subscription)));
    }
    checks.push(Check::or_unknown("Namespace", is_alone(scene, instance)));
    checks.push(Check::or_unknown("TLS", certificates(scene, &spec, &namespace)));
    checks.extend(against_the_cluster(manifest, &platform));
    checks
}

fn cluster(scene: &Scene, platform: &Platform) -> Result<Check> {
    let kind = if operator::is_openshift(scene)? { "OpenShift" } else { "Kubernetes" };
    let with = |has: bool, what: &str| format!("{}{what}", if has { "" } else { "no " });
    let classes = match platform.ingress_classes.as_deref() {
        None => "unknown IngressClasses".to_owned(),
        Some([]) => "no IngressClass".to_owned(),
        Some(classes) => format!("IngressClass {}", list(classes.iter().map(|class| &class.name), 3)),
    };
    let (olm, cert_manager) =
        (with(scene.serves(&SUBSCRIPTION)?, "OLM"), with(scene.serves(&ISSUER)?, "cert-manager"));
    Ok(Check::pass("Cluster", format!("{kind}, with {olm}, {cert_manager} and {classes}")))
}

fn operator(scene: &Scene, supply: &Supply) -> Result<Check> {
    let installs = matches!(supply, Supply::Subscribe(_) | Supply::Apply { .. });
    let detail = match supply {
        Supply::Nothing if !scene.serves(&JUMPSTARTER)? => {
            return Ok(Check::fail(
                "Operator",
                "the cluster has no Jumpstarter API. Leave out --operator none",
            ));
        }
        _ if installs && !scene.may("create", "apiextensions.k8s.io", "customresourcedefinitions", "")? => {
            return Ok(Check::fail(
                "Operator",
                "installing it needs cluster-admin. Log in as a user who has that role",
            ));
        }
        Supply::Subscribe(subscription) => format!("by OLM, as {}", reference(subscription)),
        Supply::Apply { origin, .. } => format!("from {origin}"),
        Supply::Subscribed(object) | Supply::Running(object) => format!("there already, as {object}"),
        Supply::Nothing => "left as it is".to_owned(),
    };
    Ok(Check::pass("Operator", detail))
}

fn is_alone(scene: &Scene, instance: &ObjectRef) -> Result<Check> {
    let namespace = instance.key().namespace;
    let names = scene
        .list_metadata(&JUMPSTARTER, &namespace, "")?
        .iter()
        .filter_map(|it| it["metadata"]["name"].as_str());
    Ok(match names.into_iter().find(|name| *name != instance.name) {
        Some(other) => Check::fail(
            "Namespace",
            format!("{namespace} holds Jumpstarter {other}, and has room for one. Choose another"),
        ),
        None => Check::pass("Namespace", format!("{namespace} holds no other instance")),
    })
}

fn certificates(scene: &Scene, spec: &Spec, namespace: &str) -> Result<Check> {
    if spec.cert_manager.enabled && !scene.serves(&ISSUER)? {
        let detail =
            "certManager.enabled is true, and cert-manager is not installed. Install it, or turn that off";
        return Ok(Check::fail("TLS", detail));
    }
    let mounted = [&spec.controller, &spec.routers].map(|part| part.grpc.tls.cert_secret.as_ref());
    let mounted: Vec<&String> =
        mounted.into_iter().flatten().filter(|_| !spec.cert_manager.enabled).collect();
    let is_requested = spec
        .controller
        .login
        .endpoints
        .iter()
        .flat_map(|it| &it.ingress)
        .any(|ingress| ingress.annotations.keys().any(|name| name.starts_with("cert-manager.io/")));
    for name in mounted
        .iter()
        .copied()
        .chain(spec.controller.login.tls.secret_name.as_ref().filter(|_| !is_requested))
    {
        if !scene
            .list_metadata(&SECRET, namespace, "")?
            .iter()
            .any(|secret| secret["metadata"]["name"] == **name)
        {
            return Ok(Check::warn(
                "TLS",
                format!("there is no Secret {namespace}/{name} yet. Create it: the operator does not"),
            ));
        }
    }
    Ok(match spec.issuing() {
        Issuing::External(named) => {
            let issuer = if named.kind == "ClusterIssuer" {
                CLUSTER_ISSUER.named(&named.name)
            } else {
                ISSUER.at(namespace, &named.name)
            };
            let conditions = scene
                .object(&issuer)?
                .map(|it| Conditions::deserialize(&it["status"]["conditions"]).unwrap_or_default());
            match conditions {
                Some(conditions) if conditions.is_true("Ready") => {
                    Check::pass("TLS", format!("{issuer} is ready"))
                }
                Some(_) => {
                    Check::warn("TLS", format!("{issuer} is not ready, and no pod starts until it is"))
                }
                None => Check::warn("TLS", format!("there is no {issuer}, and no pod starts until there is")),
            }
        }
        Issuing::SelfSigned => Check::pass("TLS", "cert-manager makes a self-signed CA"),
        Issuing::NoIssuer => {
            Check::fail("TLS", "cert-manager is on with no issuer, so the instance never becomes ready")
        }
        Issuing::Off if mounted.is_empty() => {
            Check::pass("TLS", "no certificate is set, so clients cannot verify the servers")
        }
        Issuing::Off => Check::pass("TLS", "from your own Secret"),
    })
}

/// What only this cluster shows. The file's own warnings have been listed already.
fn against_the_cluster(manifest: &Document, platform: &Platform) -> Vec<Check> {
    let known = validate(manifest, &Platform::default());
    let mut problems = validate(manifest, platform);
    problems.retain(|problem| problem.is_error() || known.iter().all(|known| known.field != problem.field));
    let check = |problem: &crate::model::yaml::Problem| match problem.is_error() {
        true => Check::fail("Manifest", problem.to_string()),
        false => Check::warn("Manifest", problem.to_string()),
    };
    problems.iter().map(check).collect()
}
