//! What the user has added to a run. It is stored so that the run can be resumed; verdicts never are.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::model::rule::FindingId;
use crate::model::world::object::ObjectRef;

pub const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub guide: String,
    pub started: Timestamp,
    /// The object whose row the guide was opened on.
    pub subject: Option<ObjectRef>,
    /// The id of the step in sight. `None` is the conclusion.
    pub step: Option<String>,
    /// By step id.
    pub marks: BTreeMap<String, Mark>,
    pub notes: Vec<Note>,
    pub repairs: Vec<Repair>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Skipped,
    Yes,
    No,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub at: Timestamp,
    pub step: Option<String>,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repair {
    pub at: Timestamp,
    pub finding: FindingId,
    /// The finding's summary, which outlasts it.
    pub fault: String,
    pub fix: String,
    pub ending: Ending,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "state", content = "reason", rename_all = "lowercase")]
pub enum Ending {
    /// It still runs, or upkeel ended while it did.
    Unfinished,
    Done,
    Failed(String),
}

impl Record {
    pub fn new(guide: &str, started: Timestamp) -> Self {
        Self {
            version: VERSION,
            guide: guide.to_owned(),
            started,
            subject: None,
            step: None,
            marks: BTreeMap::new(),
            notes: Vec::new(),
            repairs: Vec::new(),
        }
    }

    pub fn notes_on<'a>(&'a self, step: Option<&'a str>) -> impl Iterator<Item = &'a Note> {
        self.notes.iter().filter(move |note| note.step.as_deref() == step)
    }
}
