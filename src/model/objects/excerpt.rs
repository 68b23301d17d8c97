//! The end of a log that a guide has asked for, kept so that rules can read it.

use super::k8s::pod::LogQuery;
use super::stackit::Item;
use crate::model::world::feed::Feed;
use crate::model::world::object::Key;

/// By [`Log::key`].
pub fn feed() -> Feed<Excerpt> {
    Feed::external("log-excerpts")
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Log {
    Pods(LogQuery),
    Console(Item),
}

impl Log {
    pub fn key(&self) -> Key {
        match self {
            Self::Pods(query) => Key::new(&query.namespace, &query.labels),
            Self::Console(server) => Key::new("", &server.id),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Pods(query) => format!("the log of {} in {}", query.labels, query.namespace),
            Self::Console(server) => format!("the console of {}", server.name),
        }
    }
}

/// Redacted lines, oldest first, or why there are none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Excerpt(pub Result<Vec<String>, String>);

impl Excerpt {
    pub fn lines(&self) -> &[String] {
        self.0.as_deref().unwrap_or_default()
    }
}
