//! A finding as a row. Its cells and its detail are worked out only when they are looked at.

use serde_json::Value;

use crate::model::findings::chain;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::requests::request::Offer;
use crate::model::table::{Cell, Entry};
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::ObjectRef;

#[derive(Debug)]
pub struct FindingRow(pub Finding);

impl FindingRow {
    fn scope(&self) -> String {
        let finding = &self.0;
        match by_kind(&finding.affected).as_slice() {
            [] => format!("{} {}", short(&finding.cause.kind.kind), finding.cause.name),
            [(kind, names)] if names.len() == 1 => format!("{} {}", short(kind), names.concat()),
            [(kind, names)] => count(names.len(), short(kind)),
            [(kind, names), ..] => {
                format!("{}, {} more", count(names.len(), short(kind)), finding.affected.len() - names.len())
            }
        }
    }

    fn is_in_cluster(&self) -> bool {
        self.0.pane != Pane::Stackit
    }
}

impl Entry for FindingRow {
    fn id(&self) -> &str {
        &self.0.id.0
    }

    fn cells(&self) -> Vec<Cell> {
        vec![
            Line::check(self.0.severity.tone(), &self.0.summary).into(),
            self.scope().into(),
            Cell::Age(self.0.since),
            Line::toned(Tone::Accent, if self.0.fix.is_some() { "fix" } else { "" }).into(),
        ]
    }

    fn detail(&self) -> Vec<Line> {
        let finding = &self.0;
        let mut detail = vec![Line::heading(&finding.summary)];
        detail.extend(finding.fix.iter().map(|fix| Line::toned(Tone::Accent, "Fix: ").join(&fix.summary)));
        detail.extend(finding.evidence.iter().cloned());
        let tree = chain::tree(finding);
        detail.extend((!tree.is_empty()).then(Line::default).into_iter().chain(tree));
        detail.extend([Line::default(), Line::field("Cause", finding.cause.to_string())]);
        for (kind, names) in &by_kind(&finding.affected) {
            detail.push(Line::field("Affects", format!("{}: {}", count(names.len(), kind), list(names, 30))));
        }
        detail.push(Line::field("Id", &finding.id.0));
        detail
    }

    fn json(&self) -> Option<Value> {
        serde_json::to_value(&self.0).ok()
    }

    fn object(&self) -> Option<ObjectRef> {
        self.is_in_cluster().then(|| self.0.cause.clone())
    }

    fn affected(&self) -> &[ObjectRef] {
        if self.is_in_cluster() { &self.0.affected } else { &[] }
    }

    fn offers(&self) -> Vec<Offer> {
        self.0.fix.iter().map(|_| Offer::fix(&self.0.id)).chain(self.0.offers.clone()).collect()
    }

    fn is_dimmed(&self) -> bool {
        self.0.severity == Severity::Info
    }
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
