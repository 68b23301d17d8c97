//! OpenShift rejects a Route whose Secret it cannot serve, and that error ends each pass of the operator.

use super::endpoints::{Effective, Exposure, Part};
use super::instance::{Freshness, Instance};
use super::platform::Platform;
use super::{Fault, status};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::jumpstarter::router_access;
use crate::model::objects::jumpstarter::spec::Spec;
use crate::model::objects::k8s::SECRET;
use crate::model::objects::k8s::secret::TLS_TYPE;
use crate::model::objects::openshift::ROUTE;
use crate::model::plans::manifest::Manifest;
use crate::model::plans::op::install::InstallOp;
use crate::model::plans::op::{Op, Step};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::source::Lookup;

rules! {
    Jumpstarter;
    /// OpenShift rejects the login Route, because its Secret is missing or of another type, or the router may
    /// not read it.
    LOGIN_ROUTE = "jumpstarter.login-route";
}

/// The login endpoint with a Route, and the Secret that the operator makes its `externalCertificate`.
pub fn with_secret<'a>(
    spec: &'a Spec,
    endpoints: &'a [Effective],
    platform: &Platform,
) -> Option<(&'a Effective, &'a str)> {
    let secret = spec.controller.login.tls.secret_name.as_deref().filter(|name| !name.is_empty())?;
    let is_routed = |it: &&Effective| it.part == Part::Login && it.has(Exposure::Route) && it.has_dns_host();
    Some((endpoints.iter().find(is_routed).filter(|_| platform.routes != Some(false))?, secret))
}

pub(super) fn rejected(it: &Instance) -> Vec<Fault> {
    Vec::from_iter(rejection(it))
}

pub(super) fn rejection(it: &Instance) -> Option<Fault> {
    let (login, name) = with_secret(it.spec, &it.endpoints, it.platform)?;
    let route = it.carriers(login).into_iter().find(|part| part.object.kind == ROUTE)?;
    // A right can come from elsewhere in the cluster, so a Route that works settles the question.
    (route.is_broken() || it.freshness() != Freshness::Current).then_some(())?;
    let secret = match it.secrets().find(it.namespace, name) {
        Lookup::Found(secret) => match secret.flaw() {
            Some(flaw) => (Tone::Bad, format!("{flaw}. Make it again with `oc create secret tls`")),
            None => (Tone::Good, format!("is of type {TLS_TYPE}")),
        },
        Lookup::Absent => (Tone::Bad, "does not exist. Make it with `oc create secret tls`".to_owned()),
        Lookup::Unknown => (Tone::Dim, format!("cannot be read. It must exist, with type {TLS_TYPE}")),
    };
    let access = match router_access::is_granted(it.cx, it.namespace, name) {
        Some(true) => (Tone::Good, "may"),
        Some(false) => (Tone::Bad, "has no Role to"),
        None => (Tone::Dim, "must be allowed to"),
    };
    [secret.0, access.0].contains(&Tone::Bad).then_some(())?;
    let summary = format!("OpenShift rejects the login Route of Jumpstarter {}", it.name);
    let finding = Finding::new(LOGIN_ROUTE, Severity::Error, route.object, summary)
        .affecting([it.reference(), SECRET.at(it.namespace, name)])
        .with_logs(it.operator_logs())
        .because(Line::check(secret.0, format!("Secret {name} {}.", secret.1)))
        .because(Line::check(
            access.0,
            format!("ServiceAccount openshift-ingress/router {} get, list and watch it.", access.1),
        ))
        .because("The Route needs both. Its error ends the operator's pass before the status is written.");
    if access.0 != Tone::Bad {
        return Some(finding.into());
    }
    let grant = router_access::manifests(it.namespace, name).map(|object| {
        let (manifest, owner) = (Manifest::new(object), "jumpstarter".to_owned());
        let summary = format!("Apply {}", manifest.reference());
        let apply =
            InstallOp::Apply { manifest, create_only: false, irreversible: false, owner, before: None };
        Step::new(summary, Op::Install(apply))
    });
    let mut plan = status::reconcile(it);
    plan.title = format!("Let the router read Secret {name}");
    plan.steps.splice(..0, grant);
    Some(Fault::fixed(finding, plan))
}
