//! One append-only file a run: its plan, then each step's changes of state.
//!
//! The process that runs it holds the file's lock, which is how a reader tells running from killed.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::{open_private, private_dir, unwritable};
use crate::model::error::{Error, Result};
use crate::model::journal::{Run, RunId, StepState};
use crate::model::plan::Plan;
use crate::model::redact;

const VERSION: u64 = 1;
const EXTENSION: &str = "jsonl";

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    id: RunId,
    started: Timestamp,
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
struct Event {
    at: Timestamp,
    step: usize,
    #[serde(flatten)]
    state: StepState,
}

pub struct Journal {
    dir: PathBuf,
}

#[derive(Debug, Default, PartialEq)]
pub struct Contents {
    /// Oldest first.
    pub runs: Vec<Run>,
    pub damaged: Vec<Error>,
}

impl Journal {
    pub fn new(state_dir: &Path) -> Self {
        Self { dir: state_dir.join("journal") }
    }

    /// Changes whenever a run begins.
    pub fn modified(&self) -> Option<std::time::SystemTime> {
        self.dir.metadata().and_then(|dir| dir.modified()).ok()
    }

    pub fn read(&self) -> Contents {
        let mut contents = Contents::default();
        let entries = match std::fs::read_dir(&self.dir) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return contents,
            Err(error) => {
                return Contents { damaged: vec![damaged(&self.dir, &error.to_string())], ..contents };
            }
        };
        for path in entries
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|e| e == EXTENSION))
        {
            // The lock is tried first, so that a run which ends in between is not taken for a killed one.
            let alive = File::open(&path)
                .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)));
            match read_run(&path) {
                Ok(run) => contents.runs.push(Run { alive, ..run }),
                Err(error) => contents.damaged.push(error),
            }
        }
        contents.runs.sort_by_key(|run| run.started);
        contents
    }

    pub(super) fn begin(&self, plan: &Plan, now: Timestamp) -> Result<Recorder> {
        match &plan.resumes {
            Some(id) => self.reopen(id, plan),
            None => self.create(plan, now).map_err(|error| unwritable(&self.dir, &error)),
        }
    }

    fn path(&self, id: &RunId) -> PathBuf {
        self.dir.join(format!("{id}.{EXTENSION}"))
    }

    /// The file gets its name only once its header is whole.
    fn create(&self, plan: &Plan, started: Timestamp) -> io::Result<Recorder> {
        private_dir(&self.dir)?;
        let suffix = ring::rand::generate::<[u8; 4]>(&ring::rand::SystemRandom::new())
            .map_err(|_| io::ErrorKind::Other)?;
        let id = RunId(format!(
            "{}-{:05x}",
            started.strftime("%Y%m%d-%H%M%S"),
            u32::from_le_bytes(suffix.expose()) >> 12
        ));
        let mut draft = tempfile::Builder::new().append(true).tempfile_in(&self.dir)?;
        draft.as_file().lock()?;
        append(
            draft.as_file_mut(),
            &Header { version: VERSION, id: id.clone(), started, plan: plan.clone() },
        )?;
        let path = self.path(&id);
        let file = draft.persist_noclobber(&path)?;
        File::open(&self.dir)?.sync_all()?;
        let steps = vec![StepState::Pending; plan.steps.len()];
        Ok(Recorder {
            file,
            path,
            is_torn: false,
            run: Run { id, started, plan: plan.clone(), steps, alive: true },
        })
    }

    fn reopen(&self, id: &RunId, plan: &Plan) -> Result<Recorder> {
        let path = self.path(id);
        read_run(&path)?;
        let file = open_private(&path).map_err(|error| unwritable(&path, &error))?;
        // A reader holds the lock for an instant.
        let try_lock =
            |_| file.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(10))).is_ok();
        if !(0..10).any(try_lock) {
            return Err(Error::failed(format!("another upkeel is completing run {id}")));
        }
        let run = read_run(&path)?;
        if run.plan.steps != plan.steps {
            return Err(damaged(&path, "its steps are not the ones that were previewed"));
        }
        Ok(Recorder { file, path, run, is_torn: true })
    }
}

pub(super) struct Recorder {
    file: File,
    path: PathBuf,
    run: Run,
    /// A kill or a full disk may have left half a line, which would swallow the next one.
    is_torn: bool,
}

impl Recorder {
    pub fn state(&self, step: usize) -> StepState {
        self.run.steps.get(step).cloned().unwrap_or_default()
    }

    pub fn record(&mut self, step: usize, state: StepState) -> Result<()> {
        let event = Event { at: Timestamp::now(), step, state };
        let mended = if self.is_torn { self.file.write_all(b"\n") } else { Ok(()) };
        let appended = mended.and_then(|()| append(&mut self.file, &event));
        self.is_torn = appended.is_err();
        note(&mut self.run.steps, event);
        appended.map_err(|error| unwritable(&self.path, &error))
    }

    pub fn finish(self) -> Run {
        Run { alive: false, ..self.run }
    }
}

fn note(steps: &mut [StepState], event: Event) {
    if let Some(state) = steps.get_mut(event.step) {
        *state = event.state;
    }
}

fn append(file: &mut File, record: &impl Serialize) -> io::Result<()> {
    let mut record = serde_json::to_value(record)?;
    redact::strings(&mut record);
    file.write_all(format!("{record}\n").as_bytes())?;
    file.sync_data()
}

fn read_run(path: &Path) -> Result<Run> {
    let bytes = std::fs::read(path).map_err(|error| damaged(path, &error.to_string()))?;
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let header: serde_json::Value =
        serde_json::from_slice(lines.next().unwrap_or_default()).unwrap_or_default();
    if header["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Err(damaged(path, "a newer upkeel wrote it"));
    }
    let Header { id, started, plan, .. } = serde_json::from_value(header)
        .map_err(|_| damaged(path, "its first line is not a run that this upkeel knows"))?;
    let mut steps = vec![StepState::Pending; plan.steps.len()];
    // A torn line is skipped, which leaves its step in the state before.
    lines.filter_map(|line| serde_json::from_slice(line).ok()).for_each(|event| note(&mut steps, event));
    Ok(Run { id, started, plan, steps, alive: false })
}

fn damaged(path: &Path, why: &str) -> Error {
    Error::failed(format!("cannot read the journal's {}: {why}", path.display()))
}

#[cfg(test)]
mod tests;
