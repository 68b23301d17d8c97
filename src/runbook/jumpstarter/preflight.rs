//! What must hold before an instance is installed, and what the cluster says about its manifest.

use serde::Deserialize;
use serde_json::Value;

use super::operator::{self, OperatorSource};
use crate::domain::jumpstarter::endpoints::{self, Exposure, Part};
use crate::domain::jumpstarter::platform::Platform;
use crate::domain::jumpstarter::validate::validate;
use crate::model::input::yaml::{Document, Problem};
use crate::model::objects::cert_manager::{CLUSTER_ISSUER, ISSUER};
use crate::model::objects::jumpstarter::spec::{Issuing, Spec};
use crate::model::objects::jumpstarter::{CRD_NAME, JUMPSTARTER};
use crate::model::objects::k8s::SECRET;
use crate::model::objects::k8s::crd::Definition;
use crate::model::objects::k8s::secret::TlsSecret;
use crate::model::objects::olm::SUBSCRIPTION;
use crate::model::plans::manifest::reference;
use crate::model::text::error::Result;
use crate::model::text::json::RawObject;
use crate::model::text::list;
use crate::model::world::object::{Conditions, ObjectRef};
use crate::runbook::checklist::{Assessment, fail, or_unknown, pass, warn};
use crate::runbook::system::System;
use crate::runbook::{PreflightCheck, olm};

pub fn checks(
    system: &System,
    supply: &OperatorSource,
    manifest: &Document,
    instance: &ObjectRef,
) -> Vec<PreflightCheck> {
    let mut platform = Platform::observe(system.cx);
    if let OperatorSource::Apply { objects, .. } = supply {
        let coming = objects.iter().find(|object| object["metadata"]["name"] == CRD_NAME);
        platform.fields = coming
            .and_then(|crd| Definition::deserialize(crd).ok())
            .map(|crd| crd.fields)
            .or(platform.fields);
    }
    let spec = Spec::read(&manifest.value()["spec"]).unwrap_or_default();
    let mut checks = vec![
        or_unknown(cluster(system, &platform)).named("Cluster"),
        or_unknown(operator(system, supply)).named("Operator"),
    ];
    if let OperatorSource::Subscribe(subscription) = supply {
        checks.push(or_unknown(olm::catalog_check(system, subscription)).named("Catalog"));
    }
    checks.push(or_unknown(is_alone(system, instance)).named("Namespace"));
    checks.push(or_unknown(certificates(system, &spec, instance, &platform)).named("TLS"));
    checks.extend(against_the_cluster(manifest, &platform));
    checks
}

fn cluster(system: &System, platform: &Platform) -> Result<Assessment> {
    let kind = if operator::is_openshift(system)? { "OpenShift" } else { "Kubernetes" };
    let with = |has: bool, what: &str| format!("{}{what}", if has { "" } else { "no " });
    let classes = match platform.ingress_classes.as_deref() {
        None => "unknown IngressClasses".to_owned(),
        Some([]) => "no IngressClass".to_owned(),
        Some(classes) => format!("IngressClass {}", list(classes.iter().map(|class| &class.name), 3)),
    };
    let (olm, cert_manager) =
        (with(system.serves(&SUBSCRIPTION)?, "OLM"), with(system.serves(&ISSUER)?, "cert-manager"));
    let check = if platform.ingress_classes.is_some() { pass } else { warn };
    Ok(check(format!("{kind}, with {olm}, {cert_manager} and {classes}")))
}

fn operator(system: &System, supply: &OperatorSource) -> Result<Assessment> {
    let installs = matches!(supply, OperatorSource::Subscribe(_) | OperatorSource::Apply { .. });
    let detail = match supply {
        OperatorSource::Nothing if !system.serves(&JUMPSTARTER)? => {
            return Ok(fail("the cluster has no Jumpstarter API. Leave out --operator none"));
        }
        _ if installs
            && !system.may("create", "apiextensions.k8s.io", "customresourcedefinitions", "")? =>
        {
            return Ok(fail("installing it needs cluster-admin. Log in as a user who has that role"));
        }
        OperatorSource::Subscribe(subscription) => format!("by OLM, as {}", reference(subscription)),
        OperatorSource::Apply { origin, .. } => format!("from {origin}"),
        OperatorSource::Subscribed(object) | OperatorSource::Running(object) => {
            format!("there already, as {object}")
        }
        OperatorSource::Nothing => {
            return Ok(warn("not checked, by --operator none. Its API is served"));
        }
    };
    Ok(pass(detail))
}

fn is_alone(system: &System, instance: &ObjectRef) -> Result<Assessment> {
    let namespace = instance.key().namespace;
    let mut names = system.list_metadata(&JUMPSTARTER, &namespace, "")?.iter().map(Value::name);
    Ok(match names.find(|name| *name != instance.name) {
        Some(other) => {
            fail(format!("{namespace} holds Jumpstarter {other}, and has room for one. Choose another"))
        }
        None => pass(format!("{namespace} holds no other instance")),
    })
}

fn tls_secret(system: &System, namespace: &str, name: &str) -> Result<Option<TlsSecret>> {
    Ok(system.object(&SECRET.at(namespace, name))?.and_then(|secret| TlsSecret::deserialize(secret).ok()))
}

/// OpenShift rejects the login Route without it, and the instance then never becomes ready.
pub fn login_secret(system: &System, namespace: &str, name: &str) -> Result<Assessment> {
    let flaw = tls_secret(system, namespace, name)?.map_or(Some("does not exist".to_owned()), |it| it.flaw());
    Ok(match flaw {
        None => pass(format!("{namespace}/{name} is a TLS Secret")),
        Some(flaw) => fail(format!(
            "Secret {namespace}/{name} {flaw}, so OpenShift would reject the login Route. Make the namespace, \
                 then `oc create secret tls {name} -n {namespace} --cert FILE --key FILE`"
        )),
    })
}

/// What is wrong with the first of the user's own Secrets that clients could not use.
fn own_secrets(
    system: &System,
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
        let fault = match tls_secret(system, &namespace, &name)? {
            None if endpoint.part == Part::Login && endpoint.has(Exposure::Route) => continue,
            None => "does not exist yet. Create it: the operator does not".to_owned(),
            Some(secret) => match (secret.missing_key(), secret.certificate) {
                (Some(key), _) => format!("has no {key}"),
                (_, None) => "holds no readable certificate".to_owned(),
                (_, Some(facts)) if facts.not_after <= system.cx.now => facts.expiry(system.cx.now),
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

fn certificates(
    system: &System,
    spec: &Spec,
    instance: &ObjectRef,
    platform: &Platform,
) -> Result<Assessment> {
    let namespace = &instance.key().namespace;
    if spec.cert_manager.enabled && !system.serves(&ISSUER)? {
        let detail =
            "certManager.enabled is true, and cert-manager is not installed. Install it, or turn that off";
        return Ok(fail(detail));
    }
    if !matches!(spec.issuing(), Issuing::NoIssuer)
        && let Some(fault) = own_secrets(system, spec, instance, platform)?
    {
        return Ok(warn(fault));
    }
    let is_bare = [&spec.controller, &spec.routers].iter().any(|part| part.grpc.tls.cert_secret.is_none());
    Ok(match spec.issuing() {
        Issuing::External(named) => {
            let issuer = if named.kind == "ClusterIssuer" {
                CLUSTER_ISSUER.named(&named.name)
            } else {
                ISSUER.at(namespace, &named.name)
            };
            let conditions = system.object(&issuer)?.map(Conditions::of);
            match conditions {
                Some(conditions) if conditions.is_true("Ready") => pass(format!("{issuer} is ready")),
                Some(_) => warn(format!("{issuer} is not ready, and no pod starts until it is")),
                None => warn(format!("there is no {issuer}, and no pod starts until there is")),
            }
        }
        Issuing::SelfSigned => pass("cert-manager's API is served. The CA will be self-signed"),
        Issuing::NoIssuer => fail("cert-manager is on with no issuer, so the instance never becomes ready"),
        Issuing::Off if is_bare => warn(
            "no certificate is set, so clients cannot verify the servers. Use cert-manager, or a Secret of your own",
        ),
        Issuing::Off => pass("your own certificates are current, and cover the hosts"),
    })
}

/// What only this cluster shows. The file's own warnings have been listed already.
fn against_the_cluster(manifest: &Document, platform: &Platform) -> Vec<PreflightCheck> {
    let known = validate(manifest, &Platform::default());
    let mut problems = validate(manifest, platform);
    problems.retain(|problem| problem.is_error() || known.iter().all(|known| known.field != problem.field));
    let assess = |it: &Problem| if it.is_error() { fail(it.to_string()) } else { warn(it.to_string()) };
    problems.iter().map(|problem| assess(problem).named("Manifest")).collect()
}
