//! The operator writes its status last, so any error on the way leaves it empty or out of date.

use super::instance::{Freshness, Health, Instance};
use super::spec_faults::{DURATION, NODE_PORT_REJECTED};
use super::{Fault, causes, live_spec};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::jumpstarter::spec::Issuing;
use crate::model::objects::jumpstarter::{self, JUMPSTARTER, OPERATOR_DEPLOYMENT};
use crate::model::plans::op::{Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::{Rule, rules};
use crate::model::text::{Line, Tone};
use crate::model::world::object::{Pinned, Status};
use crate::model::world::source::Lookup;

rules! {
    Jumpstarter;
    /// An instance's status is empty or outdated. The finding names the likely reconcile error.
    STATUS = "jumpstarter.status";
    /// An instance's Ready is False, and its parts cannot be read.
    NOT_READY = "jumpstarter.not-ready";
    /// An instance's Ready is False while every part is sound, because the operator does not watch issuers.
    STATUS_LAGGING = "jumpstarter.status-lagging";
    /// Jumpstarter's operator is down.
    OPERATOR_DOWN = "jumpstarter.operator";
}

/// Faults of a spec that end a pass before the status is written.
pub const FATAL: [Rule; 2] = [DURATION, NODE_PORT_REJECTED];

pub fn not_reconciled(it: &Instance) -> Vec<Fault> {
    let (state, gap) = match it.freshness() {
        Freshness::Current => return Vec::new(),
        _ if causes::stops_the_operator(it) => return Vec::new(),
        Freshness::Empty => ("is empty", "The operator has never finished a pass over it.".to_owned()),
        Freshness::Outdated { observed, generation } => (
            "is out of date",
            format!(
                "Its conditions describe generation {observed} (observedGeneration); the spec is at {generation}."
            ),
        ),
    };
    let likely = likely_errors(it);
    let is_stuck = !likely.is_empty() || it.freshness() == Freshness::Empty;
    let severity = if is_stuck { Severity::Error } else { Severity::Warning };
    let mut finding = it
        .finding(STATUS, severity, format!("The status of Jumpstarter {} {state}", it.name))
        .because(gap)
        .with_logs(it.operator_logs())
        .since(it.resource.metadata.created.filter(|_| it.freshness() == Freshness::Empty));
    if likely.is_empty() {
        finding = finding
            .because("No known cause applies. If this lasts, the operator's log has the reconcile error.");
    }
    finding.evidence.extend(likely.into_iter().map(|error| Line::toned(Tone::Warn, "Likely: ").join(error)));
    let log = it.operator().found().map(|operator| operator.object.key());
    let log = log.map(|key| format!("oc logs deployment/{} -n {}", key.name, key.namespace));
    finding.evidence.extend(log.map(|command| Line::field("Log", command)));
    vec![finding.into()]
}

fn likely_errors(it: &Instance) -> Vec<String> {
    let operator = match it.operator() {
        Lookup::Found(operator) if operator.is_broken() => {
            Some(format!("the operator is not running: {}", operator.note))
        }
        Lookup::Absent => {
            Some(format!("the operator is not running: there is no Deployment {OPERATOR_DEPLOYMENT}"))
        }
        _ => None,
    };
    let faults = live_spec::faults(it).into_iter().filter(|fault| FATAL.contains(&fault.rule));
    let faults = faults.map(|fault| format!("{}: {}. {}", fault.path, fault.effect, fault.remedy));
    faults
        .chain(missing_jwt_authorities(it))
        .chain(elder_sibling(it))
        .chain(operator)
        .chain(unissued_ca(it))
        .collect()
}

fn missing_jwt_authorities(it: &Instance) -> Vec<String> {
    let missing = |jwt: &jumpstarter::spec::Jwt| {
        if let Some(secret) = &jwt.certificate_authority_secret {
            let key = secret.key.as_deref().unwrap_or("tls.crt");
            return match it.secrets().find(it.namespace, &secret.name) {
                Lookup::Absent => Some(format!("the JWT CA Secret {} does not exist", secret.name)),
                Lookup::Found(found) if !found.keys.contains(key) => {
                    Some(format!("the JWT CA Secret {} has no {key}", secret.name))
                }
                _ => None,
            };
        }
        let name = &jwt.certificate_authority_config_map.as_ref()?.name;
        let maps = it.cx.hint(&jumpstarter::config_maps(it.namespace));
        matches!(maps.find(it.namespace, name), Lookup::Absent)
            .then(|| format!("the JWT CA ConfigMap {name} does not exist"))
    };
    it.spec.authentication.jwt.iter().filter_map(missing).collect()
}

/// Services and ConfigMaps have fixed names, and the first instance owns them.
fn elder_sibling(it: &Instance) -> Option<String> {
    let all = it.cx.read(&jumpstarter::instances());
    let eldest = all.iter().filter(|other| other.metadata.namespace == it.namespace);
    let eldest = &eldest.min_by_key(|other| other.metadata.created)?.metadata.name;
    (eldest != it.name)
        .then(|| format!("Jumpstarter {eldest} is in this namespace too, and a namespace holds only one"))
}

fn unissued_ca(it: &Instance) -> Option<String> {
    let name = format!("{}-ca", it.name);
    let is_awaited = matches!(it.spec.issuing(), Issuing::SelfSigned) && it.secret(&name).is_broken();
    is_awaited
        .then(|| format!("the operator waits for the CA Secret {name}, which cert-manager has not issued"))
}

/// Ready is False, and no broken link explains it.
pub fn lagging(it: &Instance) -> Vec<Fault> {
    let Some(ready) = it.ready().filter(|ready| ready.status != Status::True) else { return Vec::new() };
    if it.freshness() != Freshness::Current
        || matches!(it.spec.issuing(), Issuing::NoIssuer)
        || !causes::first_broken_link(it).is_empty()
    {
        return Vec::new();
    }
    let is_sound = it
        .links
        .iter()
        .flat_map(|link| &link.parts)
        .all(|part| matches!(part.health, Health::Good | Health::Expired));
    let describe = |rule, severity, summary: String| {
        let mut finding =
            it.finding(rule, severity, summary).since(ready.since).with_logs(it.operator_logs());
        finding.evidence.extend(it.links.iter().filter(|link| link.is_false()).map(|link| link.line()));
        finding
    };
    if !is_sound {
        let summary = format!("Jumpstarter {} is not ready", it.name);
        let finding = describe(NOT_READY, Severity::Error, summary);
        return vec![finding.because("Some of what these conditions examine cannot be read.").into()];
    }
    let summary = format!("Jumpstarter {} says not ready, but its parts are", it.name);
    let finding = describe(STATUS_LAGGING, Severity::Warning, summary)
        .because("The operator does not watch issuers, and looks again only every 30 minutes.");
    vec![Fault::fixed(finding, reconcile(it))]
}

/// Any change to the resource starts a pass.
pub fn reconcile(it: &Instance) -> Plan {
    let nudge = Op::Nudge {
        objects: vec![Pinned::by_uid(&JUMPSTARTER, &it.resource.metadata)],
        annotation: "upkeel/reconcile".to_owned(),
        value: it.resource.metadata.resource_version.clone(),
    };
    Plan::new("Have the operator look again", vec![Step::new(format!("Annotate {}", it.reference()), nudge)])
}

pub fn operator_down(it: &Instance) -> Vec<Fault> {
    let down =
        it.operator().found().filter(|operator| operator.is_broken() && it.freshness() == Freshness::Current);
    let describe = |operator: super::instance::PartState| {
        let summary = "The Jumpstarter operator is not running";
        Finding::new(OPERATOR_DOWN, Severity::Warning, operator.object.clone(), summary)
            .shallow()
            .affecting([it.reference()])
            .because(operator.line())
            .because("Running pods carry on, but no condition is updated and no change is applied.")
            .since(operator.since)
            .with_logs(operator.logs)
            .into()
    };
    Vec::from_iter(down.map(describe))
}
