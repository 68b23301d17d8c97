//! cert-manager's Certificates and issuers of any kind. What is particular to ACME is in `ingress_tls`.

use super::{Fault, dependents, failing};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cert_manager::{
    CERTIFICATE, CLUSTER_ISSUER, Certificate, ISSUER, Issuer, all_certificates, all_issuers, cluster_issuers,
    requests,
};
use crate::model::objects::k8s::SECRET;
use crate::model::objects::k8s::ingress::ingress_classes;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, list};
use crate::model::world::context::Context;
use crate::model::world::object::{ObjectRef, Status};
use crate::model::world::source::Lookup;

rules! {
    Certificate;
    /// A Certificate names an issuer that does not exist, often an Issuer where only a ClusterIssuer has that name.
    NO_ISSUER = "certificate.no-issuer";
    /// The issuer of a Certificate is not ready, or its HTTP solver names an ingress class that does not exist.
    BAD_ISSUER = "certificate.issuer";
    /// A Certificate has failed, has expired, or has not been issued within ten minutes.
    NOT_ISSUED = "certificate.not-issued";
}

const GRACE: i64 = 600;
/// An issuer is often applied together with its Certificates.
const MOMENT: i64 = 120;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    cx.read(&all_certificates())
        .iter()
        .flat_map(|certificate| judge(cx, certificate))
        .map(Fault::from)
        .collect()
}

fn judge(cx: &Context, certificate: &Certificate) -> Vec<Finding> {
    let Certificate { metadata, spec, status } = certificate;
    let (ready, failure) = (status.conditions.get("Ready"), certificate.failure());
    let is_ready = status.conditions.is_true("Ready");
    let since = ready.filter(|_| !is_ready).and_then(|it| it.since).or(metadata.created);
    let has_lasted = |seconds| since.is_none_or(|since| cx.is_older(since, seconds));
    if is_ready && failure.is_none() || metadata.deleted.is_some() || failure.is_none() && !has_lasted(MOMENT)
    {
        return Vec::new();
    }
    let (object, name, requests) =
        (metadata.reference(&CERTIFICATE), &spec.issuer_ref.name, cx.hint(&requests()));
    let own = requests
        .within(&metadata.namespace)
        .filter(|it| it.metadata.owners.iter().any(|owner| owner.name == metadata.name));
    let request = own
        .max_by_key(|it| it.metadata.created)
        .and_then(|it| it.status.conditions.holding("Ready", Status::False));
    let (namespaced, cluster_wide) = (cx.hint(&all_issuers()), cx.hint(&cluster_issuers()));
    let (issuer_object, issuer) = match spec.issuer_ref.kind.as_str() {
        "" | "Issuer" => (ISSUER.at(&metadata.namespace, name), namespaced.find(&metadata.namespace, name)),
        "ClusterIssuer" => (CLUSTER_ISSUER.named(name), cluster_wide.find("", name)),
        _ => (ISSUER.at(&metadata.namespace, name), Lookup::Unknown),
    };
    let severity = if is_ready { Severity::Warning } else { Severity::Error };
    let waiting = (!is_ready).then(|| Clue::Object(SECRET.at(&metadata.namespace, &spec.secret_name)));
    let waiting: Vec<_> = waiting.into_iter().chain(dependents(metadata)).collect();
    let is_reported_missing =
        request.is_some_and(|it| it.message.starts_with("Referenced") && it.message.contains("not found"));
    if matches!(issuer, Lookup::Absent) || matches!(issuer, Lookup::Unknown) && is_reported_missing {
        let advice = match cluster_wide.find("", name).found() {
            Some(_) => format!(
                "A ClusterIssuer {name} exists. Set issuerRef.kind to ClusterIssuer, or on an Ingress use the annotation cert-manager.io/cluster-issuer."
            ),
            None => "Create it, or correct issuerRef. An Issuer serves only its own namespace.".to_owned(),
        };
        let state = format!("names {} {name}, which does not exist", issuer_object.kind);
        return vec![
            failing(NO_ISSUER, severity, &object, state).since(since).because(advice).breaking(waiting),
        ];
    }
    let issuer = issuer.found();
    let cause = issuer.and_then(|issuer| bad_issuer(cx, &issuer_object, issuer));
    let is_acme = issuer.is_some_and(|issuer| issuer.spec.acme.is_some());
    if cause.is_none() && (failure.is_none() && !has_lasted(GRACE) || is_acme && is_ready) {
        return Vec::new();
    }
    let state = match ready {
        Some(ready) if ready.reason == "Expired" => "has expired",
        _ if is_ready => "is not renewed",
        _ => "is not issued",
    };
    let why = failure.or(request.or(ready).map(|it| it.explanation()));
    let why = why.unwrap_or_else(|| "cert-manager has not looked at it. Check that it runs.".to_owned());
    let finding =
        failing(NOT_ISSUED, severity, &object, state).since(since).because(Line::toned(Tone::Bad, &why));
    let finding = finding.because(Line::field("Issuer", issuer_object.to_string())).breaking(waiting);
    [finding.needing([Clue::Object(issuer_object)]).quoting(&why)]
        .into_iter()
        .chain(cause.map(|it| it.affecting([object])))
        .collect()
}

fn bad_issuer(cx: &Context, object: &ObjectRef, issuer: &Issuer) -> Option<Finding> {
    if let Some(refusal) = issuer.status.conditions.holding("Ready", Status::False) {
        let finding = failing(BAD_ISSUER, Severity::Warning, object, "is not ready").since(refusal.since);
        let mut finding =
            finding.because(Line::toned(Tone::Bad, refusal.explanation())).quoting(&refusal.message);
        if let Some(ca) = &issuer.spec.ca {
            let place = object.namespace.as_deref().unwrap_or("cert-manager");
            finding = finding
                .because(format!("It signs with the Secret {} in {place}.", ca.secret_name))
                .needing([Clue::Object(SECRET.at(place, &ca.secret_name))]);
        }
        return Some(finding);
    }
    let (solvers, classes) = (&issuer.spec.acme.as_ref()?.solvers, cx.hint(&ingress_classes()));
    let missing = solvers
        .iter()
        .filter_map(|it| it.ingress_class.as_ref())
        .find(|class| matches!(classes.find("", class), Lookup::Absent))?;
    let finding = failing(
        BAD_ISSUER,
        Severity::Warning,
        object,
        format!("names the ingress class {missing}, which does not exist"),
    )
    .because(Line::field("Classes", list(classes.iter().map(|it| &it.metadata.name), 6)))
    .because("No controller serves its challenges. Correct the class in its http01 solver.");
    Some(finding)
}
