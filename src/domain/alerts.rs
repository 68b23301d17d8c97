//! Firing alerts as evidence. They never fold or hide a finding.

use std::collections::{BTreeMap, HashMap};

use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::alert::{self, Alert};
use crate::model::objects::k8s::NAMESPACE;
use crate::model::objects::openshift::{CLUSTER_OPERATOR, CLUSTER_VERSION};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::object::ObjectRef;

rules! {
    Cluster;
    /// A critical alert is firing, and no other finding explains it.
    ALERT = "cluster.alert";
}

const MOST_SHOWN: usize = 4;

/// Adds each alert to the finding that names its object, and a finding for each critical one that is left.
/// The most severe findings must come first.
pub fn add(cx: &Context, findings: &mut Vec<Finding>) {
    let source = cx.hint(&alert::feed());
    let mut alerts: Vec<_> = source.iter().collect();
    if alerts.is_empty() {
        return;
    }
    alerts.sort_by_key(|alert| !alert.is_critical());
    let (mut by_object, mut by_namespace) = (HashMap::new(), HashMap::new());
    for (at, finding) in findings.iter().enumerate() {
        for object in finding.named() {
            by_object.entry(object).or_insert(at);
            by_namespace.entry(object.namespace.as_deref()).or_insert(at);
        }
    }
    let mut explained: BTreeMap<usize, Vec<&Alert>> = BTreeMap::new();
    let mut left: BTreeMap<(&str, &str), Vec<&Alert>> = BTreeMap::new();
    for alert in alerts {
        let of_component = || {
            let operator = CLUSTER_OPERATOR.named(component(alert)?);
            let at = by_object.get(&operator).or(by_namespace.get(&Some(alert.namespace.as_str())))?;
            Some(*at).filter(|&at| findings[at].severity == Severity::Error)
        };
        let at = alert.objects.iter().find_map(|object| by_object.get(object).copied()).or_else(of_component);
        at.into_iter().for_each(|at| explained.entry(at).or_default().push(alert));
        if alert.is_critical() && at.is_none_or(|at| findings[at].severity == Severity::Info) {
            left.entry((&alert.name, &alert.namespace)).or_default().push(alert);
        }
    }
    for (at, mut alerts) in explained {
        alerts.dedup_by(|later, earlier| later.name == earlier.name);
        findings[at].evidence.extend(lines(&alerts));
    }
    findings.extend(left.values().filter_map(|alerts| unexplained(alerts)));
}

/// The part of OpenShift that it is about. Monitoring and the version operator raise alerts about all parts.
fn component(alert: &Alert) -> Option<&str> {
    alert.namespace.strip_prefix("openshift-").filter(|it| !["monitoring", "cluster-version"].contains(it))
}

fn lines(alerts: &[&Alert]) -> Vec<Line> {
    let line = |alert: &&Alert| {
        let name = Line::toned(if alert.is_critical() { Tone::Bad } else { Tone::Warn }, &alert.name);
        Line::field("Alert", name.join(format!("  {}", alert.message)))
    };
    let more = alerts.len().saturating_sub(MOST_SHOWN);
    let more = (more > 0).then(|| Line::field("Alert", format!("and {more} more")));
    alerts.iter().take(MOST_SHOWN).map(line).chain(more).collect()
}

/// These share a name and a namespace.
fn unexplained(alerts: &[&Alert]) -> Option<Finding> {
    let Alert { name, namespace, .. } = alerts.first()?;
    let mut objects = alerts.iter().filter_map(|alert| alert.objects.first()).cloned();
    let (scope, subject): (ObjectRef, _) = match namespace.as_str() {
        "" => (CLUSTER_VERSION.named("version"), name.clone()),
        _ => (NAMESPACE.named(namespace), format!("{namespace}/{name}")),
    };
    let summary = format!("The critical alert {name} is firing");
    let mut finding = Finding::new(ALERT, Severity::Error, objects.next().unwrap_or(scope), summary)
        .about(subject)
        .affecting(objects)
        .since(alerts.iter().filter_map(|alert| alert.since).min());
    finding.evidence = lines(alerts).into();
    finding.chain = vec![finding.link()].into();
    Some(finding.because("No other finding explains it. The web console has its graph and its runbook."))
}
