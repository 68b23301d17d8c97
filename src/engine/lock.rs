//! Keeps two upkeels from doing the same work on one target. The system frees the lock of a killed one.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::{open_private, unwritable};
use crate::model::input::env::Env;
use crate::model::plans::plan::Plan;
use crate::model::text::digest::{hex, sha256};
use crate::model::text::error::{Error, Result};
use crate::model::text::redact;

const VERSION: u64 = 1;

/// It is held until it is dropped.
pub struct Lock {
    _file: File,
    pub(super) holder: Holder,
}

/// What a lock file holds, and a Lease's annotation too.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Holder {
    version: u64,
    /// Random, and kept from one holder of the file to the next.
    pub id: String,
    user: String,
    host: String,
    process: u32,
    title: String,
    since: Timestamp,
}

impl Holder {
    pub fn describe(stored: &[u8]) -> String {
        match serde_json::from_slice(stored) {
            Ok(Self { user, host, process, title, since, .. }) => {
                format!("{user} on {host} (process {process}) has been running \"{title}\" since {since:.0}")
            }
            Err(_) => "it has not said who it is".to_owned(),
        }
    }
}

pub fn acquire(state_dir: &Path, env: &Env, plan: &Plan, name: &str) -> Result<Lock> {
    let digest = sha256(format!("{}\n{name}", plan.target.server));
    let path = state_dir.join("locks").join(format!("{}.lock", &digest[..16]));
    let failed = |error: io::Error| unwritable(&path, &error);
    let mut file = open_private(&path).map_err(failed)?;
    let locked = file.try_lock();
    let stored = std::fs::read(&path).unwrap_or_default();
    match locked {
        Ok(()) => {}
        Err(TryLockError::Error(error)) => return Err(failed(error)),
        Err(TryLockError::WouldBlock) => {
            return Err(Error::failed(format!(
                "another upkeel is at work here: {}",
                Holder::describe(&stored)
            ))
            .remedy("Wait for it to end."));
        }
    }
    let holder = Holder {
        version: VERSION,
        id: serde_json::from_slice(&stored)
            .map(|last: Holder| last.id)
            .or_else(|_| new_id())
            .map_err(failed)?,
        user: env.first(&["USER", "LOGNAME"]).unwrap_or("someone").to_owned(),
        host: gethostname::gethostname().to_string_lossy().into_owned(),
        process: std::process::id(),
        title: redact::text(&plan.title).into_owned(),
        since: Timestamp::now(),
    };
    // The lock belongs to this very file, so it cannot be replaced by a renamed one.
    let line = format!("{}\n", serde_json::json!(holder));
    file.set_len(0).and_then(|()| file.write_all(line.as_bytes())).map_err(failed)?;
    Ok(Lock { _file: file, holder })
}

fn new_id() -> io::Result<String> {
    let random = ring::rand::generate::<[u8; 8]>(&ring::rand::SystemRandom::new());
    Ok(hex(&random.map_err(|_| io::ErrorKind::Other)?.expose()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_1_sample_names_its_holder() {
        assert_eq!(
            Holder::describe(include_bytes!("../../tests/samples/lock-v1.json")),
            "admin on bastion (process 4711) has been running \"Install SCO\" since 2026-12-25T15:00:00Z"
        );
    }

    #[test]
    fn the_next_holder_keeps_the_id() {
        let dir = tempfile::tempdir().unwrap();
        let take = || acquire(dir.path(), &Env::default(), &Plan::new("Work", Vec::new()), "install");
        let first = take().unwrap();
        assert!(take().err().unwrap().message.contains("\"Work\""));
        let id = first.holder.id.clone();
        drop(first);
        // A child that another test is starting shares the file until its exec.
        let next = std::iter::repeat_with(take).take(100_000).find_map(Result::ok);
        assert_eq!(next.unwrap().holder.id, id);
    }
}
