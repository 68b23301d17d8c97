//! Runs that can be resumed: one file for each guide on each target.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::app::Session;
use crate::engine::write_file;
use crate::model::text::digest::sha256;
use crate::model::text::error::{Error, Result};
use crate::model::text::redact;
use crate::runbook::guide::record::{Record, VERSION};

impl Session {
    fn record_path(&self, guide: &str) -> PathBuf {
        let server = self.engine.cluster.as_ref().map_or("", |cluster| &cluster.target().server);
        // A snapshot names its cluster's server, but is another target.
        let files = self.views.borrow().provenance.as_ref().map(|files| format!(" {}", files.captured));
        let target = &sha256(format!("{server}{}", files.unwrap_or_default()))[..12];
        self.engine.state_dir.join("guides").join(format!("{guide}-{target}.json"))
    }

    /// The unfinished run of this guide, if there is one.
    pub fn guide_record(&self, guide: &str) -> Result<Option<Record>> {
        load(&self.record_path(guide))
    }

    pub fn keep_guide_record(&self, record: &Record) -> Result<()> {
        save(&self.record_path(&record.guide), record)
    }

    pub fn forget_guide_record(&self, guide: &str) -> Result<()> {
        let path = self.record_path(guide);
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Error::failed(format!("cannot remove {}: {error}", path.display())))
            }
            _ => Ok(()),
        }
    }
}

pub fn load(path: &Path) -> Result<Option<Record>> {
    let refusal = |why: String, remedy: &str| {
        Error::usage(format!("cannot resume from {}: {why}", path.display())).remedy(remedy)
    };
    let damaged = |why: String| refusal(why, "Repair the file, or remove it to start afresh.");
    let bytes = match crate::client::file::bytes(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| damaged(error.to_string()))?,
    };
    let stored: Value = serde_json::from_slice(&bytes)
        .map_err(|error| damaged(format!("it is not JSON at line {}", error.line())))?;
    if stored["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
        return Err(refusal(
            format!("its version is {}", stored["version"]),
            "Use the newer upkeel that wrote it.",
        ));
    }
    serde_path_to_error::deserialize(stored)
        .map(Some)
        .map_err(|error| damaged(format!("a field at `{}` is missing or wrong", error.path())))
}

/// Notes are where a token gets pasted.
pub fn save(path: &Path, record: &Record) -> Result<()> {
    let failure = |why: String| Error::failed(format!("cannot keep this run in {}: {why}", path.display()));
    let mut stored = serde_json::to_value(record).map_err(|error| failure(error.to_string()))?;
    redact::strings(&mut stored);
    write_file(path, &format!("{stored:#}\n")).map_err(|error| failure(error.to_string()))
}
