//! Joins every domain's findings into the first pane, with symptoms folded into their causes.

mod row;

use std::collections::{BTreeMap, BTreeSet};

use self::row::FindingRow;
use crate::domain::Report;
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::input::options::Options;
use crate::model::table::{Column, Row, Table};
use crate::model::text::{Line, Tone};
use crate::model::world::object::ObjectRef;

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
        _ => Row::new(FindingRow(finding.clone())),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::findings::finding::Severity;
    use crate::model::text::list;
    use crate::model::world::object::Kind;

    fn thing(name: &str) -> ObjectRef {
        Kind::new("", "Thing").named(name)
    }

    fn finding(severity: Severity, cause: &str, affected: &[&str], explained_by: &[&str]) -> Finding {
        let finding = Finding::new(crate::domain::history::UNFINISHED, severity, thing(cause), "")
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
