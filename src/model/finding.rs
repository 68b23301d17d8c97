//! A finding is a cause, with what it affects and how it is known.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::object::ObjectRef;
use super::pane::Pane;
use super::request::{Intent, LogQuery, Offer};
use super::shared::Shared;
use super::text::{Line, Tone};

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

/// `area.rule/namespace/name`. It stays the same for as long as the fault lasts.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FindingId(pub String);

impl FindingId {
    pub fn new(rule: &str, subject: impl fmt::Display) -> Self {
        Self(format!("{rule}/{subject}"))
    }

    pub fn rule(&self) -> &str {
        self.0.split_once('/').map_or(&self.0, |(rule, _)| rule)
    }

    pub fn subject(&self) -> &str {
        self.0.split_once('/').map_or("", |(_, subject)| subject)
    }
}

impl fmt::Display for FindingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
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
    pub fn new(rule: &str, severity: Severity, cause: ObjectRef, summary: impl Into<String>) -> Self {
        Self {
            id: FindingId::new(rule, cause.key()),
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
