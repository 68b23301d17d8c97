//! Joins every domain's findings into the first pane, with symptoms folded into their causes.

mod fold;
mod row;

use std::collections::BTreeMap;

use self::fold::fold;
use self::row::FindingRow;
use crate::domain::Report;
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::input::options::Options;
use crate::model::table::{Column, Row, Table};
use crate::model::text::{Line, Tone};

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
    add_evidence: impl FnOnce(&mut Vec<Finding>),
) -> Report {
    let all = reported
        .flat_map(|(pane, findings)| findings.iter().map(move |finding| Finding { pane, ..finding.clone() }));
    let mut findings = fold(all.collect());
    add_evidence(&mut findings);
    findings.retain(|finding| {
        options.shows(finding.cause.namespace.as_deref().unwrap_or_default())
            || finding.affected.iter().any(|object| object.namespace == options.namespace)
    });
    // What harms most and can be repaired with one key comes first.
    findings.sort_by_cached_key(|f| {
        (
            f.severity,
            f.causality.harm,
            f.fix.is_none(),
            f.pane == Pane::Stackit,
            usize::MAX - f.affected.len(),
            f.id.clone(),
        )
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
