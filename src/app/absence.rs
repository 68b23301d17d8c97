//! A dump's plain `List` may be a selection, so what it lacks is no finding by itself.
//!
//! No rule has to know that. A domain is run twice, with those lists taken as selections and as whole, and a
//! finding of the second run alone rests on an absence.

use std::collections::BTreeSet;

use crate::domain::{Domain, Report};
use crate::model::capture::Provenance;
use crate::model::findings::finding::Finding;
use crate::model::world::context::Context;
use crate::model::world::object::ObjectRef;
use crate::model::world::snapshot::Snapshot;

pub fn analyse(domain: &mut dyn Domain, cx: &Context, snapshot: &Snapshot, files: &Provenance) -> Report {
    let Some(doubted) = snapshot.doubted() else { return domain.analyse(cx) };
    let certain = domain.analyse(&Context::new(&doubted, cx.options, cx.target, cx.now)).findings;
    let mut report = domain.analyse(cx);
    let ids = |findings: &[Finding]| findings.iter().map(|it| it.id.clone()).collect::<BTreeSet<_>>();
    let (certain_ids, all_ids) = (ids(&certain), ids(&report.findings));
    let stands =
        |it: &Finding| certain_ids.contains(&it.id) || named(it).any(|it| files.failing.contains(it));
    let unproven: Vec<_> = report.findings.extract_if(.., |it| !stands(it)).collect();
    // What such a finding took the place of stands again.
    let bare: BTreeSet<_> = unproven.iter().flat_map(named).collect();
    let displaced = |it: &Finding| !all_ids.contains(&it.id) && named(it).any(|it| bare.contains(it));
    report.findings.extend(certain.into_iter().filter(displaced));
    // Whoever opens a guide has the symptom.
    report.suspects.extend(unproven);
    report
}

fn named(finding: &Finding) -> impl Iterator<Item = &ObjectRef> {
    finding.named().chain(&finding.explained_by)
}
