//! A question about the world that is answered once, live, and changes nothing.

use std::path::PathBuf;

use super::command::Command;
use super::object::{Kind, ObjectRef};

/// Each answer is JSON, and null when the thing is absent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Look {
    Object(ObjectRef),
    /// An empty namespace means all of them. Null when the kind is not served.
    List {
        kind: Kind,
        namespace: String,
        labels: String,
        metadata_only: bool,
    },
    /// Whether the API server serves this kind.
    Served(Kind),
    /// Whether the user may do this.
    Right {
        verb: &'static str,
        group: &'static str,
        resource: &'static str,
        namespace: String,
    },
    /// The program's path.
    Program(String),
    /// What a command that changes nothing prints.
    Output(Command),
    /// A file's text.
    File(PathBuf),
    /// When a file was last written.
    Modified(PathBuf),
    /// The text at a URL.
    Download(String),
    /// Everything in the STACKIT project.
    StackitInventory,
    /// Its quotas, and what its region offers.
    StackitCatalogue,
}

impl Look {
    /// Whether the answer holds for a whole run, and need not be asked for again.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::Program(_) | Self::Download(_))
    }
}
