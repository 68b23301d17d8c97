//! Joins every domain's findings into the first pane, with symptoms folded into their causes.

use std::collections::{BTreeMap, BTreeSet};

use crate::domain::Report;
use crate::model::finding::{Finding, Severity};
use crate::model::object::ObjectRef;
use crate::model::options::Options;
use crate::model::pane::Pane;
use crate::model::request::Offer;
use crate::model::table::{Cell, Column, PlainEntry, Row, Table};
use crate::model::text::{Line, Tone, count, list};

const COLUMNS: &[Column] = &[
    Column::new("FINDING", 48).fills(),
    Column::new("AFFECTS", 16).drop(1),
    Column::new("AGE", 3).drop(2),
    Column::new("FIX", 3),
];

/// A finding that is the same as in the `earlier` report keeps its row.
pub fn report<'a>(
    reported: impl Iterator<Item = (Pane, &'a [Finding])>,
    options: &Options,
    earlier: &Report,
) -> Report {
    let all = reported
        .flat_map(|(pane, findings)| findings.iter().map(move |finding| Finding { pane, ..finding.clone() }));
    let mut findings = fold(all.collect());
    findings.retain(|finding| {
        options.shows(finding.cause.namespace.as_deref().unwrap_or_default())
            || finding.affected.iter().any(|object| object.namespace == options.namespace)
    });
    // What harms most and can be repaired with one key comes first.
    findings.sort_by_cached_key(|f| {
        (f.severity, f.fix.is_none(), f.pane == Pane::Stackit, usize::MAX - f.affected.len(), f.id.clone())
    });
    let known: BTreeMap<_, _> = (earlier.findings.iter().zip(earlier.table.rows.values()))
        .map(|(finding, row)| (&finding.id, (finding, row)))
        .collect();
    let rows = findings.iter().map(|finding| match known.get(&finding.id) {
        Some(&(same, row)) if same == finding => row.clone(),
        _ => row(finding),
    });
    Report {
        table: Table::new(COLUMNS, rows),
        empty: vec![Line::check(Tone::Good, "No findings. Everything that upkeel checks is in order.")],
        badge: findings.first().map(|worst| (worst.severity.tone(), findings.len())),
        findings,
        ..Report::default()
    }
}

/// A symptom folds only into findings that are at least as severe, so an error never hides in a warning.
fn fold(findings: Vec<Finding>) -> Vec<Finding> {
    if findings.iter().all(|finding| finding.explained_by.is_empty()) {
        return findings;
    }
    let named = |finding: &Finding| {
        [finding.cause.clone()].into_iter().chain(finding.affected.clone()).collect::<Vec<_>>()
    };
    let mut naming: BTreeMap<ObjectRef, BTreeSet<usize>> = BTreeMap::new();
    for (index, finding) in findings.iter().enumerate() {
        for object in named(finding) {
            naming.entry(object).or_default().insert(index);
        }
    }
    let mut kept: BTreeMap<usize, Finding> = findings.into_iter().enumerate().collect();
    for index in 0..kept.len() {
        let Some(symptom) = kept.get(&index) else { continue };
        let best_cause = |object: &ObjectRef| {
            let others = naming.get(object)?.iter().filter(|&&other| other != index);
            let causes = others.filter_map(|&other| Some((kept.get(&other)?, other)));
            let causes = causes.filter(|(cause, _)| cause.severity <= symptom.severity);
            causes
                .min_by_key(|(cause, _)| (!cause.explained_by.is_empty(), cause.severity))
                .map(|(_, other)| other)
        };
        let causes: BTreeSet<usize> =
            symptom.explained_by.iter().map(best_cause).collect::<Option<_>>().unwrap_or_default();
        let Some(symptom) = (!causes.is_empty()).then(|| kept.remove(&index)).flatten() else { continue };
        for cause in causes {
            // What explains a symptom keeps its own cause, and is not moved to another.
            let moved = named(&symptom).into_iter().filter(|object| !symptom.explained_by.contains(object));
            let added = moved.filter(|object| naming.entry(object.clone()).or_default().insert(cause));
            kept.entry(cause).and_modify(|cause| cause.affected.extend(added));
        }
    }
    kept.into_values().collect()
}

fn by_kind(objects: &[ObjectRef]) -> Vec<(&str, Vec<&str>)> {
    let mut kinds: Vec<(&str, Vec<&str>)> = Vec::new();
    for object in objects {
        match kinds.iter_mut().find(|(kind, _)| *kind == object.kind.kind) {
            Some((_, names)) => names.push(&object.name),
            None => kinds.push((&object.kind.kind, vec![&object.name])),
        }
    }
    kinds
}

fn short(kind: &str) -> &str {
    match kind {
        "Application" => "app",
        "CertificateSigningRequest" => "CSR",
        "LoadBalancer" => "balancer",
        "TargetPool" => "pool",
        other => other,
    }
}

fn row(finding: &Finding) -> Row {
    let affected = by_kind(&finding.affected);
    let scope = match affected.as_slice() {
        [] => format!("{} {}", short(&finding.cause.kind.kind), finding.cause.name),
        [(kind, names)] if names.len() == 1 => format!("{} {}", short(kind), names.concat()),
        [(kind, names)] => count(names.len(), short(kind)),
        [(kind, names), ..] => {
            format!("{}, {} more", count(names.len(), short(kind)), finding.affected.len() - names.len())
        }
    };
    let mut detail = vec![Line::heading(&finding.summary)];
    detail.extend(finding.fix.iter().map(|fix| Line::toned(Tone::Accent, "Fix: ").join(&fix.summary)));
    detail.extend(finding.evidence.iter().cloned());
    detail.extend([Line::default(), Line::field("Cause", finding.cause.to_string())]);
    for (kind, names) in &affected {
        detail.push(Line::field("Affects", format!("{}: {}", count(names.len(), kind), list(names, 30))));
    }
    detail.push(Line::field("Id", &finding.id.0));
    Row::new(PlainEntry {
        id: finding.id.0.clone(),
        cells: vec![
            Line::check(finding.severity.tone(), &finding.summary).into(),
            scope.into(),
            Cell::Age(finding.since),
            Line::toned(Tone::Accent, if finding.fix.is_some() { "fix" } else { "" }).into(),
        ],
        detail,
        json: serde_json::to_value(finding).ok(),
        object: Some(finding.cause.clone()).filter(|_| finding.pane != Pane::Stackit),
        offers: finding.fix.iter().map(|_| Offer::fix(&finding.id)).chain(finding.offers.clone()).collect(),
        dimmed: finding.severity == Severity::Info,
        affected: finding.affected.iter().filter(|_| finding.pane != Pane::Stackit).cloned().collect(),
        ..PlainEntry::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::object::Kind;

    fn thing(name: &str) -> ObjectRef {
        Kind::new("", "Thing").named(name)
    }

    fn finding(severity: Severity, cause: &str, affected: &[&str], explained_by: &[&str]) -> Finding {
        let finding = Finding::new("test", severity, thing(cause), "")
            .affecting(affected.iter().map(|name| thing(name)));
        Finding { explained_by: explained_by.iter().map(|name| thing(name)).collect(), ..finding }
    }

    fn folded(findings: Vec<Finding>) -> Vec<String> {
        let names = |f: &Finding| {
            format!("{}: {}", f.cause.name, list(f.affected.iter().map(|object| &object.name), 9))
        };
        fold(findings).iter().map(names).collect()
    }

    #[test]
    fn symptoms_fold_through_each_other_in_any_order() {
        let secret = finding(Severity::Error, "secret", &["app"], &[]);
        let claim = finding(Severity::Error, "app", &["claim"], &["app"]);
        let tenant = finding(Severity::Error, "tenant", &[], &["claim"]);
        for order in [[&secret, &claim, &tenant], [&tenant, &claim, &secret]] {
            assert_eq!(folded(order.map(Finding::clone).into()), ["secret: app, claim, tenant"]);
        }
    }

    #[test]
    fn a_symptom_stays_unless_all_of_it_is_explained_as_severely() {
        let claim = finding(Severity::Error, "claim", &[], &["a", "b"]);
        assert_eq!(folded(vec![finding(Severity::Error, "secret", &["a"], &[]), claim.clone()]).len(), 2);
        assert_eq!(folded(vec![finding(Severity::Warning, "secret", &["a", "b"], &[]), claim]).len(), 2);
    }

    #[test]
    fn findings_that_explain_each_other_leave_one() {
        let both =
            vec![finding(Severity::Error, "a", &[], &["b"]), finding(Severity::Error, "b", &[], &["a"])];
        assert_eq!(folded(both), ["b: a"]);
    }
}
