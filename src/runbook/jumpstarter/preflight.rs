//! What must hold before an instance is installed, and what the cluster says about its manifest.

use serde::Deserialize;

use super::operator::{self, Supply};
use crate::domain::jumpstarter::endpoints::{self, Exposure, Part};
use crate::domain::jumpstarter::platform::Platform;
use crate::domain::jumpstarter::validate::validate;
use crate::model::error::Result;
use crate::model::manifest::reference;
use crate::model::object::{Conditions, ObjectRef};
use crate::model::objects::cert_manager::{CLUSTER_ISSUER, ISSUER};
use crate::model::objects::crd::Definition;
use crate::model::objects::jumpstarter::spec::{Issuing, Spec};
use crate::model::objects::jumpstarter::{CRD_NAME, JUMPSTARTER};
use crate::model::objects::tls_secret::TlsSecret;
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
    let mut checks = vec![
        Check::or_unknown("Cluster", cluster(scene, &platform)),
        Check::or_unknown("Operator", operator(scene, supply)),
    ];
    if let Supply::Subscribe(subscription) = supply {
        checks.push(Check::or_unknown("Catalog", olm::catalog_check(scene, subscription)));
    }
    checks.push(Check::or_unknown("Namespace", is_alone(scene, instance)));
    checks.push(Check::or_unknown("TLS", certificates(scene, &spec, instance, &platform)));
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
    let check = if platform.ingress_classes.is_some() { Check::pass } else { Check::warn };
    Ok(check("Cluster", format!("{kind}, with {olm}, {cert_manager} and {classes}")))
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
        Supply::Nothing => {
            return Ok(Check::warn("Operator", "not checked, by --operator none. Its API is served"));
        }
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

fn tls_secret(scene: &Scene, namespace: &str, name: &str) -> Result<Option<TlsSecret>> {
    Ok(scene.object(&SECRET.at(namespace, name))?.and_then(|secret| TlsSecret::deserialize(secret).ok()))
}

/// OpenShift rejects the login Route without it, and the instance then never becomes ready.
pub fn login_secret(scene: &Scene, namespace: &str, name: &str) -> Result<Check> {
    let flaw = tls_secret(scene, namespace, name)?.map_or(Some("does not exist".to_owned()), |it| it.flaw());
    Ok(match flaw {
        None => Check::pass("Login", format!("{namespace}/{name} is a TLS Secret")),
        Some(flaw) => Check::fail(
            "Login",
            format!(
                "Secret {namespace}/{name} {flaw}, so OpenShift would reject the login Route. Make the namespace, \
                 then `oc create secret tls {name} -n {namespace} --cert FILE --key FILE`"
            ),
        ),
    })
}

/// What is wrong with the first of the user's own Secrets that clients could not use.
fn own_secrets(
    scene: &Scene,
    spec: &Spec,
    instance: &ObjectRef,
    platform: &Platform,
) -> Result<Option<String>> {
    let namespace = instance.key().namespace;
    for endpoint in endpoints::effective(&instance.name, &namespace, spec, platform) {
        let is_own = match endpoint.part {
            Part::Login => {
                let mut annotations = endpoint.written.ingress.iter().flat_map(|it| it.annotations.keys());
                spec.controller.login.tls.secret_name.is_some()
                    && !annotations.any(|name| name.starts_with("cert-manager.io/"))
            }
            _ => !spec.cert_manager.enabled,
        };
        let Some(name) = endpoint.secret(&instance.name, spec).filter(|_| is_own) else { continue };
        let fault = match tls_secret(scene, &namespace, &name)? {
            None if endpoint.part == Part::Login && endpoint.has(Exposure::Route) => continue,
            None => "does not exist yet. Create it: the operator does not".to_owned(),
            Some(secret) => match (secret.missing_key(), secret.certificate) {
                (Some(key), _) => format!("has no {key}"),
                (_, None) => "holds no readable certificate".to_owned(),
                (_, Some(facts)) if facts.not_after <= scene.cx.now => facts.expiry(scene.cx.now),
                (_, Some(facts)) if !facts.covers(&endpoint.host) => {
                    format!("does not cover {}", endpoint.host)
                }
                _ => continue,
            },
        };
        return Ok(Some(format!("Secret {namespace}/{name} {fault}")));
    }
    Ok(None)
}

fn certificates(scene: &Scene, spec: &Spec, instance: &ObjectRef, platform: &Platform) -> Result<Check> {
    let namespace = &instance.key().namespace;
    if spec.cert_manager.enabled && !scene.serves(&ISSUER)? {
        let detail =
            "certManager.enabled is true, and cert-manager is not installed. Install it, or turn that off";
        return Ok(Check::fail("TLS", detail));
    }
    if !matches!(spec.issuing(), Issuing::NoIssuer)
        && let Some(fault) = own_secrets(scene, spec, instance, platform)?
    {
        return Ok(Check::warn("TLS", fault));
    }
    let is_bare = [&spec.controller, &spec.routers].iter().any(|part| part.grpc.tls.cert_secret.is_none());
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
        Issuing::SelfSigned => Check::pass("TLS", "cert-manager's API is served. The CA will be self-signed"),
        Issuing::NoIssuer => {
            Check::fail("TLS", "cert-manager is on with no issuer, so the instance never becomes ready")
        }
        Issuing::Off if is_bare => Check::warn(
            "TLS",
            "no certificate is set, so clients cannot verify the servers. Use cert-manager, or a Secret of your own",
        ),
        Issuing::Off => Check::pass("TLS", "your own certificates are current, and cover the hosts"),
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
