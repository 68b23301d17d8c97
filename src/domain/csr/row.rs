//! One request as a row. Its checklist is worked out only when it is looked at.

use std::sync::Arc;

use serde_json::{Value, json};

use super::checks::{Check, Checklist, Verdict};
use super::facts::Facts;
use super::queue::{Standing, arrival};
use crate::model::objects::k8s::CSR;
use crate::model::objects::k8s::csr::{Csr, CsrState};
use crate::model::plans::op::Decision;
use crate::model::requests::action::Action;
use crate::model::requests::request::{CsrChoice, Offer, Request};
use crate::model::table::{Cell, Column, Entry, Order};
use crate::model::text::{Line, Tone, count};
use crate::model::world::object::{Meta, ObjectRef};

pub const COLUMNS: &[Column] = &[
    Column::new("NAME", 12),
    Column::new("NODE", 12).keeps_end(),
    Column::new("REQUESTOR", 9).drop(1).keeps_end(),
    Column::new("SIGNER", 8).drop(2).keeps_end(),
    Column::new("AGE", 3).drop(3),
    Column::new("STATE", 8),
    Column::new("VERDICT", 10),
];

#[derive(Debug, Clone)]
pub struct CsrRow {
    pub csr: Arc<Csr>,
    /// `None` once it is decided.
    pub verdict: Option<Verdict>,
    /// `None` until its group is arranged.
    pub standing: Option<Standing>,
    pub facts: Arc<Facts>,
}

impl CsrRow {
    /// Pending first, then superseded, then decided, and the newest first in each.
    pub fn order(&self) -> Order {
        let (created, version) = arrival(&self.csr);
        let group = if self.verdict.is_none() { 2 } else { self.is_dimmed().into() };
        Order {
            group,
            number: -created.as_second(),
            name: format!("{:016x}{}", !version, self.name()).into(),
        }
    }

    pub fn name(&self) -> &str {
        &self.csr.metadata.name
    }

    pub fn reference(&self) -> ObjectRef {
        self.csr.metadata.reference(&CSR)
    }

    pub fn checklist(&self) -> Checklist {
        Checklist::of(&self.csr, &self.facts)
    }

    fn older(&self) -> usize {
        if let Some(Standing::Newest(older)) = self.standing { older } else { 0 }
    }

    /// What the signer or the denier said.
    pub fn message(&self) -> Option<String> {
        let conditions = &self.csr.status.conditions;
        conditions.get("Failed").or(conditions.get("Denied")).map(|condition| condition.explanation())
    }

    fn state_tone(&self) -> Tone {
        match self.csr.state() {
            CsrState::Pending | CsrState::Approved => Tone::Accent,
            CsrState::Issued => Tone::Good,
            CsrState::Denied => Tone::Dim,
            CsrState::Failed => Tone::Bad,
        }
    }
}

/// What `oc get csr` does not show, and a decision rests on.
pub fn identity_lines(csr: &Csr) -> Vec<Line> {
    let names = csr.spec.request.alternative_names();
    vec![
        Line::field("Subject", csr.spec.request.subject()),
        Line::field("SANs", if names.is_empty() { "none".to_owned() } else { names.join(", ") }),
        Line::field("Requestor", &csr.spec.username),
    ]
}

impl Entry for CsrRow {
    fn id(&self) -> &str {
        &self.csr.metadata.uid
    }

    fn cells(&self) -> Vec<Cell> {
        let csr = &self.csr;
        let older = if self.older() > 0 { format!(" +{}", self.older()) } else { String::new() };
        let verdict = match self.verdict {
            Some(_) if self.is_dimmed() => Line::state(Tone::Dim, "older"),
            Some(verdict) => Line::state(verdict.tone(), verdict),
            None => Line::default(),
        };
        vec![
            self.name().into(),
            Line::from(csr.node().unwrap_or("-")).and(Tone::Dim, older).into(),
            (&csr.spec.username).into(),
            csr.spec.signer_name.short().into(),
            Cell::Age(csr.metadata.created),
            Line::toned(self.state_tone(), csr.state().to_string()).into(),
            verdict.into(),
        ]
    }

    fn detail(&self) -> Vec<Line> {
        let (csr, mut lines) = (&self.csr, identity_lines(&self.csr));
        let state = Line::toned(self.state_tone(), csr.condition_summary().to_string());
        lines.push(Line::field(
            "State",
            match self.verdict {
                Some(verdict) => state.join(", verdict ").and(verdict.tone(), verdict.to_string()),
                None => state,
            },
        ));
        lines.extend(self.message().map(|message| Line::check(self.state_tone(), message)));
        if self.is_dimmed() {
            lines.push(Line::check(Tone::Dim, "A newer request for this node and signer supersedes it"));
        }
        lines.extend(
            self.verdict.iter().flat_map(|_| self.checklist().checks).map(|check| Check::line(&check)),
        );
        if self.older() > 0 {
            lines.push(Line::check(
                Tone::Dim,
                format!("It supersedes {}", count(self.older(), "older request")),
            ));
        }
        lines.extend([
            Line::default(),
            Line::field("Name", self.name()),
            Line::field("Signer", csr.spec.signer_name.to_string()),
            Line::field("Groups", csr.spec.groups.join(", ")),
            Line::field("Usages", csr.spec.usages.join(", ")),
            Line::field("Key", csr.spec.request.key.to_string()),
        ]);
        lines
    }

    fn json(&self) -> Option<Value> {
        let (csr, request) = (&self.csr, &self.csr.spec.request);
        let checklist = self.verdict.map(|_| self.checklist()).unwrap_or_default();
        let reasons: Vec<_> =
            checklist.reasons().into_iter().map(str::to_owned).chain(self.message()).collect();
        Some(json!({
            "name": self.name(), "uid": csr.metadata.uid, "created": csr.metadata.created, "state": csr.state(),
            "node": csr.node(), "requestor": csr.spec.username, "signer": csr.spec.signer_name.to_string(),
            "subject": request.subject(), "dnsNames": request.dns_names, "ipAddresses": request.ips,
            "verdict": self.verdict, "reasons": reasons, "checks": checklist.checks,
            "superseded": self.is_dimmed(), "supersedes": self.older(),
        }))
    }

    fn object(&self) -> Option<ObjectRef> {
        Some(self.reference())
    }

    fn meta(&self) -> Option<&Meta> {
        Some(&self.csr.metadata)
    }

    fn offers(&self) -> Vec<Offer> {
        let csrs = vec![CsrChoice { name: self.name().to_owned(), uid: Some(self.id().to_owned()) }];
        // In the console, typing the name stands for `--force`.
        let offer = |action, decision| {
            Offer::write(action, Request::Decide { decision, csrs: csrs.clone(), force: true })
        };
        let approve = Offer {
            suggested: self.verdict != Some(Verdict::Refuse),
            ..offer(Action::Approve, Decision::Approve)
        };
        if self.verdict.is_some() { vec![approve, offer(Action::Deny, Decision::Deny)] } else { Vec::new() }
    }

    fn is_dimmed(&self) -> bool {
        self.standing == Some(Standing::Superseded)
    }

    fn search_text(&self) -> String {
        let (csr, verdict) = (&self.csr, self.verdict.map(|verdict| verdict.to_string()).unwrap_or_default());
        let (request, message) = (&csr.spec.request, self.message().unwrap_or_default());
        let (signer, groups) = (csr.spec.signer_name.short(), request.organizations.join(" "));
        format!(
            "{} {} {groups} {} {signer} {} {verdict} {message}",
            self.name(),
            request.common_name(),
            csr.spec.username,
            csr.state()
        )
    }
}
