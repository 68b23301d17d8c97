//! One append-only file a run: its plan, then each step's changes of state.
//!
//! The process that runs it holds the file's lock, which is how a reader tells running from killed.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::files::{open_private, private_dir, unwritable};
use crate::model::plans::journal::{Damage, Run, StepState, by_command};
use crate::model::plans::plan::{Plan, RunId};
use crate::model::text::error::{Error, Result};
use crate::model::text::redact;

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
    pub damaged: Vec<Damage>,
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
        let mut runs = Vec::new();
        let damaged = self.scan(|run| runs.push(run));
        Contents { runs: by_command(runs), damaged }
    }

    /// Hands over each run in no fixed order, holding only one at a time.
    pub fn scan(&self, mut take: impl FnMut(Run)) -> Vec<Damage> {
        let (paths, mut damage) = match self.files() {
            Ok(paths) => (paths, Vec::new()),
            Err(flaw) => return vec![flaw],
        };
        for path in paths {
            // The lock is tried first, so that a run which ends in between is not taken for a killed one.
            let alive = File::open(&path)
                .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)));
            match read_run(&path, alive) {
                Ok((run, flaw)) => {
                    damage.extend(flaw);
                    take(run);
                }
                Err(flaw) => damage.push(flaw),
            }
        }
        damage.sort_by(|a, b| a.name.cmp(&b.name));
        damage
    }

    /// The files that hold any of `marks`, with the other runs of their commands. They may be damaged, or of a newer version.
    pub fn files_that_name(&self, marks: &[String]) -> Result<Vec<PathBuf>> {
        let (mut commands, mut runs) = (BTreeSet::new(), Vec::new());
        for path in self.files()? {
            let bytes = std::fs::read(&path).map_err(|error| damaged(&path, error))?;
            let text = String::from_utf8_lossy(&bytes);
            let header: serde_json::Value =
                serde_json::from_str(text.lines().next().unwrap_or_default()).unwrap_or_default();
            let Some(command) = header["plan"]["part_of"].as_str().or(header["id"].as_str()) else {
                continue;
            };
            if marks.iter().any(|mark| text.contains(mark)) {
                commands.insert(command.to_owned());
            }
            runs.push((command.to_owned(), path));
        }
        Ok(runs.into_iter().filter(|(command, _)| commands.contains(command)).map(|(_, path)| path).collect())
    }

    fn files(&self) -> Result<Vec<PathBuf>, Damage> {
        let paths = match std::fs::read_dir(&self.dir) {
            Ok(entries) => entries.flatten().map(|entry| entry.path()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(damaged(&self.dir, error)),
        };
        Ok(paths.filter(|path| path.extension().is_some_and(|it| it == EXTENSION)).collect())
    }

    pub fn begin(&self, plan: &Plan, now: Timestamp) -> Result<Recorder> {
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
            run: Run { id, started, plan: plan.clone(), steps, alive: true, parts: Vec::new() },
        })
    }

    fn reopen(&self, id: &RunId, plan: &Plan) -> Result<Recorder> {
        let path = self.path(id);
        let read = || read_run(&path, false).map(|(run, _)| run).map_err(Error::from);
        read()?;
        let file = open_private(&path).map_err(|error| unwritable(&path, &error))?;
        // A reader holds the lock for an instant.
        let try_lock =
            |_| file.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(10))).is_ok();
        if !(0..10).any(try_lock) {
            return Err(Error::failed(format!("another upkeel is completing run {id}")));
        }
        let run = read()?;
        if run.plan.steps != plan.steps {
            return Err(damaged(&path, "its steps are not the ones that were previewed").into());
        }
        Ok(Recorder { file, path, run, is_torn: true })
    }
}

pub struct Recorder {
    file: File,
    path: PathBuf,
    run: Run,
    /// A kill or a full disk may have left half a line, which would swallow the next one.
    is_torn: bool,
}

impl Recorder {
    pub fn id(&self) -> &RunId {
        &self.run.id
    }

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

/// A run with a damaged line comes with that damage, since its other lines still count.
fn read_run(path: &Path, alive: bool) -> Result<(Run, Option<Damage>), Damage> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let unreadable = |error| damaged(path, error);
    let mut lines = BufReader::new(File::open(path).map_err(unreadable)?).split(b'\n');
    let header = lines.next().transpose().map_err(unreadable)?.unwrap_or_default();
    let Header { id, started, plan, .. } = match serde_json::from_slice::<Header>(&header) {
        Ok(header) if header.version <= VERSION => header,
        _ if serde_json::from_slice::<Versioned>(&header).is_ok_and(|found| found.version > VERSION) => {
            return Err(damaged(path, "a newer upkeel wrote it"));
        }
        Err(error) if error.is_eof() => return Err(damaged(path, "it is cut short within its plan")),
        _ => return Err(damaged(path, "its first line is not a run that this upkeel knows")),
    };
    let (mut steps, mut damage, mut is_cut) = (vec![StepState::Pending; plan.steps.len()], None, true);
    for (line, number) in lines.zip(2_usize..) {
        let event = serde_json::from_slice::<Event>(&line.map_err(unreadable)?);
        is_cut = event.is_err();
        match event {
            Ok(event) if event.step < steps.len() => note(&mut steps, event),
            // A kill or a full disk tears a line, which leaves its step in the state before.
            Err(error) if error.is_eof() => {}
            _ => damage = damage.or_else(|| Some(damaged(path, format!("line {number} is damaged")))),
        }
    }
    // A kill before an intent looks the same as a file that has lost its end, so the next step may have begun.
    let next = steps.iter_mut().find(|state| matches!(state, StepState::Pending | StepState::Started));
    if let Some(next) = next.filter(|_| is_cut && !alive) {
        *next = StepState::Started;
    }
    Ok((Run { id, started, plan, steps, alive, parts: Vec::new() }, damage))
}

fn damaged(path: &Path, why: impl std::fmt::Display) -> Damage {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Damage { name, message: format!("cannot read the journal's {}: {why}", path.display()) }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Self {
        Self::failed(damage.message)
    }
}

#[cfg(test)]
mod tests;
