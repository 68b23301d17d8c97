//! A plan is data. Its preview, JSON, journal entry and equivalent commands all derive from it.

use serde::{Deserialize, Serialize};

use super::journal::RunId;
use super::objects::stackit::Owner;
use super::op::{Goal, Guard, Op};
use super::text::Line;

/// Where a plan runs, and as whom. Empty fields mean that there is no cluster.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Target {
    pub context: String,
    pub server: String,
    pub user: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Confirmation {
    #[default]
    Key,
    /// The console wants this name typed.
    TypeName(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub summary: String,
    pub op: Op,
    /// What must still be true, live, just before the write.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guards: Vec<Guard>,
    /// Once this is reached the step is not needed, and a wait ends early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unless: Option<Goal>,
    /// A failure skips the later steps of its own chain only.
    #[serde(default)]
    pub chain: usize,
}

impl Step {
    pub fn new(summary: impl Into<String>, op: Op) -> Self {
        Self { summary: summary.into(), op, guards: Vec::new(), unless: None, chain: 0 }
    }

    pub fn wait(summary: impl Into<String>, goal: Goal, seconds: u64) -> Self {
        Self::new(summary, Op::Wait { goal, seconds })
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub title: String,
    /// Set by the session that made the plan. The engine runs it nowhere else.
    pub target: Target,
    /// What the user should know before confirming.
    pub notes: Vec<Line>,
    pub steps: Vec<Step>,
    pub confirmation: Confirmation,
    /// The conclusions that justify the plan. It is made again at confirmation, and refused if these
    /// differ then. They leave out what may change harmlessly, such as the time.
    #[serde(skip)]
    pub basis: Vec<String>,
    /// Plans with the same lock never run at once on one target.
    pub lock: Option<String>,
    /// The cluster that it builds or removes in STACKIT. That cluster's read-only contexts forbid it.
    #[serde(skip)]
    pub owner: Option<Owner>,
    /// Whether stopping between two writes leaves work that a finding should offer to complete.
    pub resumable: bool,
    /// The interrupted run that this plan completes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumes: Option<RunId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<RunId>,
}

impl Plan {
    pub fn new(title: impl Into<String>, steps: Vec<Step>) -> Self {
        Self { title: title.into(), steps, ..Self::default() }
    }

    pub fn is_irreversible(&self) -> bool {
        self.steps.iter().any(|step| step.op.is_irreversible())
    }
}

/// What a live look says of a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "state", content = "reason", rename_all = "lowercase")]
pub enum Observation {
    Done,
    Needed,
    /// The world is no longer as previewed.
    Conflict(String),
    /// A right is missing.
    Forbidden(String),
    Unknown(String),
}
