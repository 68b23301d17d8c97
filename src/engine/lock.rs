//! Keeps two upkeels from doing the same work on one target. The system frees the lock of a killed one.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::Path;

use super::files::{open_private, unwritable};
use crate::model::error::{Error, Result};
use crate::model::plan::Plan;

/// The lock is held until the file is dropped.
pub fn acquire(state_dir: &Path, plan: &Plan, name: &str) -> Result<File> {
    let digest =
        ring::digest::digest(&ring::digest::SHA256, format!("{}\n{name}", plan.target.server).as_bytes());
    let stem: String = digest.as_ref().iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    let path = state_dir.join("locks").join(format!("{stem}.lock"));
    let mut file = open_private(&path).map_err(|error| unwritable(&path, &error))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::Error(error)) => return Err(unwritable(&path, &error)),
        Err(TryLockError::WouldBlock) => {
            let holder = std::fs::read_to_string(&path).unwrap_or_default();
            return Err(Error::failed(format!("another upkeel is at work here: {holder}"))
                .remedy("Wait for it to end."));
        }
    }
    let title = crate::model::redact::text(&plan.title);
    let holder = format!(
        "process {} has been running \"{title}\" since {:.0}",
        std::process::id(),
        jiff::Timestamp::now()
    );
    file.set_len(0)
        .and_then(|()| file.write_all(holder.as_bytes()))
        .map_err(|error| unwritable(&path, &error))?;
    Ok(file)
}
