//! A finding is a cause, with what it affects and how it is known.

use std::fmt;

use jiff::Timestamp;
use serde::Serialize;

use super::pane::Pane;
use super::shared::Shared;
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer};
use crate::model::rule::{FindingId, Rule};
use crate::model::text::{Line, Tone};
use crate::model::world::object::ObjectRef;

/// The most severe sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

impl Severity {
    pub fn tone(self) -> Tone {
        match self {
            Self::Error => Tone::Bad,
            Self::Warning => Tone::Warn,
            Self::Info => Tone::Dim,
        }
    }
}

/// The promise of a repair. Its plan is made when it is asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fix {
    pub summary: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub id: FindingId,
    #[serde(skip)]
    pub rule: Rule,
    pub severity: Severity,
    pub summary: String,
    pub cause: ObjectRef,
    /// Shared, like the evidence, since every report holds its own clone of each finding.
    pub affected: Shared<ObjectRef>,
    pub evidence: Shared<Line>,
    pub fix: Option<Fix>,
    pub since: Option<Timestamp>,
    /// Set from the domain that reported it.
    pub pane: Pane,
    /// If other findings name all of these objects, this one is a symptom and folds into them.
    #[serde(skip)]
    pub explained_by: Vec<ObjectRef>,
    /// What keys do on its row besides the fix, such as opening a log.
    #[serde(skip)]
    pub offers: Vec<Offer>,
}

impl Finding {
    pub fn new(rule: Rule, severity: Severity, cause: ObjectRef, summary: impl Into<String>) -> Self {
        Self {
            id: FindingId::new(rule, cause.key()),
            rule,
            severity,
            summary: summary.into(),
            cause,
            affected: Shared::default(),
            evidence: Shared::default(),
            fix: None,
            since: None,
            pane: Pane::Findings,
            explained_by: Vec::new(),
            offers: Vec::new(),
        }
    }

    /// Names another subject in its id than the cause's name.
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { id: FindingId::new(self.rule, subject), ..self }
    }

    pub fn affecting(mut self, objects: impl IntoIterator<Item = ObjectRef>) -> Self {
        self.affected.extend(objects);
        self
    }

    /// Adds one line of evidence.
    pub fn because(mut self, line: impl Into<Line>) -> Self {
        self.evidence.push(line.into());
        self
    }

    pub fn since(self, since: Option<Timestamp>) -> Self {
        Self { since, ..self }
    }

    /// Puts this log one key away.
    pub fn with_logs(mut self, logs: Option<LogQuery>) -> Self {
        self.offers.extend(logs.map(|logs| Offer::new(Action::Logs, Intent::Logs(logs))));
        self
    }

    pub fn fixed_by(self, summary: impl Into<String>) -> Self {
        Self { fix: Some(Fix { summary: summary.into() }), ..self }
    }
}
