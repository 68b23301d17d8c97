//! Something that happened to an object, as the cluster itself has recorded it.

use jiff::Timestamp;
use serde::Serialize;

use crate::model::text::{Line, Tone};
use crate::model::world::object::ObjectRef;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    pub time: Timestamp,
    #[serde(flatten)]
    pub object: ObjectRef,
    pub summary: String,
    /// The program that wrote it, or the user who asked for a sync.
    pub by: Option<String>,
}

impl Change {
    /// All but its time.
    pub fn line(&self) -> Line {
        let by = self.by.as_ref().map(|by| format!(", by {by}"));
        Line::from(format!("{}: {}", self.object, self.summary)).and(Tone::Dim, by.unwrap_or_default())
    }
}
