//! Hands each opened and closed finding to the user's program. What it was told is kept on disk, so that
//! consoles and runs from cron together tell it once.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::events::{Event, Tracker};
use super::{Session, Setup, View};
use crate::collect::Store;
use crate::config::{Notify, state_dir};
use crate::engine::{open_private, write_file};
use crate::model::findings::pane::Pane;
use crate::model::input::env::Env;
use crate::model::input::options::Connection;
use crate::model::text::digest::sha256;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::object::Key;
use crate::model::world::target::Target;

const VERSION: u64 = 1;
const PROGRAM_TIME: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
struct Record {
    version: u64,
    open: Tracker,
}

pub struct Notifier {
    settings: Notify,
    env: Env,
    record: PathBuf,
}

enum Answer {
    Taken,
    Refused(Error),
}

fn failures() -> Feed<String> {
    Feed::external("notify")
}

/// For above the findings.
pub fn trouble(cx: &Context) -> Option<Line> {
    cx.hint(&failures()).iter().next().map(|failure| Line::check(Tone::Warn, failure))
}

impl Notifier {
    /// A check of one namespace has a record of its own, or it would close what it does not look at.
    pub fn new(setup: &Setup, target: &Target, connection: &Connection) -> Option<Self> {
        let settings = &setup.settings.notify;
        let [namespace, via] =
            [&setup.options.namespace, &connection.via].map(|it| it.as_deref().unwrap_or_default());
        let scope = format!("{} {namespace} {via}", target.server);
        let record =
            state_dir(&setup.env).ok()?.join("notified").join(format!("{}.json", &sha256(&scope)[..16]));
        let is_wanted = !settings.command.is_empty() && setup.files.is_none();
        is_wanted.then(|| Self { settings: settings.clone(), env: setup.env.clone(), record })
    }

    /// Returns whether something may become due with no change in the findings.
    async fn round(&self, view: &View) -> Result<bool> {
        let unusable = |error: io::Error| Error::failed(format!("{}: {error}", self.record.display()));
        let lock = open_private(&self.record.with_extension("lock")).map_err(unusable)?;
        while matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            sleep(PAUSE / 5).await;
        }
        let before = match std::fs::read(&self.record) {
            Err(error) if error.kind() == ErrorKind::NotFound => Tracker::default(),
            read => parse(&read.map_err(unusable)?).map_err(unusable)?,
        };
        let save = |open: &Tracker| {
            write_file(
                &self.record,
                &serde_json::json!(Record { version: VERSION, open: open.clone() }).to_string(),
            )
        };
        let mut tracker = before.clone();
        let due = tracker.due(view, self.settings.quiet());
        if tracker != before {
            save(&tracker).map_err(unusable)?;
        }
        let mut refusal = None;
        for event in due {
            // One that the program refuses must not keep the others from it.
            match self.run(&event).await? {
                Answer::Taken => tracker.mark(&event),
                Answer::Refused(why) => refusal = Some(why),
            }
            save(&tracker).map_err(unusable)?;
        }
        refusal.map_or(Ok(tracker.is_waiting(view)), Err)
    }

    async fn run(&self, event: &Event) -> Result<Answer> {
        let Some((name, args)) = self.settings.command.split_first() else { return Ok(Answer::Taken) };
        let failed = |why: String| Error::failed(format!("{name} {why}"));
        let program = crate::client::process::find(&self.env, name)
            .ok_or_else(|| failed("is no program that can be run".into()))?;
        let mut command = tokio::process::Command::new(program);
        command.args(args).env_clear().envs(self.env.vars()).process_group(0).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| failed(format!("cannot be started: {error}")))?;
        let group = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
        let ended = async {
            if let Some(mut input) = child.stdin.take() {
                // A program need not read what it is given.
                let _ = input.write_all(format!("{}\n", event.json()).as_bytes()).await;
            }
            child.wait().await
        };
        match timeout(PROGRAM_TIME, ended).await {
            Ok(Ok(status)) if status.success() => Ok(Answer::Taken),
            Ok(Ok(status)) => Ok(Answer::Refused(failed(format!("failed ({status}) on {}", event.id)))),
            Ok(Err(error)) => Err(failed(format!("failed: {error}"))),
            Err(_) => {
                let _ = group.map(|group| kill_process_group(group, Signal::KILL));
                Err(failed(format!("did not end within {} s", PROGRAM_TIME.as_secs())))
            }
        }
    }
}

/// A damaged record starts afresh: telling twice is better than never again.
fn parse(bytes: &[u8]) -> io::Result<Tracker> {
    let record: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    if record["version"].as_u64() > Some(VERSION) {
        return Err(io::Error::other("a newer upkeel wrote it"));
    }
    Ok(Record::deserialize(record).map(|record| record.open).unwrap_or_default())
}

fn complaint(error: &Error) -> String {
    format!("notify.command was not told, and will be tried again: {}", error.message)
}

pub fn prepare(store: &Store) {
    store.fill(&failures(), []);
}

pub async fn follow(notifier: Option<Notifier>, store: Store, mut views: watch::Receiver<Arc<View>>) {
    let Some(notifier) = notifier else { return };
    let (mut last, mut is_waiting) = (None::<Arc<View>>, false);
    loop {
        let view = views.borrow_and_update().clone();
        let is_same = |last: &Arc<View>| {
            Arc::ptr_eq(&last.pane(Pane::Findings).report, &view.pane(Pane::Findings).report)
                && last.link == view.link
        };
        if view.is_settled() && (is_waiting || !last.as_ref().is_some_and(is_same)) {
            let outcome = notifier.round(&view).await;
            store.fill(&failures(), outcome.as_ref().err().map(|error| (Key::default(), complaint(error))));
            sleep(if outcome.is_ok() { PAUSE } else { RETRY }).await;
            (last, is_waiting) = (Some(view), outcome.unwrap_or(true));
        }
        if !is_waiting && views.changed().await.is_err() {
            return;
        }
        sleep(PAUSE).await;
    }
}

impl Setup {
    /// For a command that looks once. Returns what went wrong.
    pub async fn notify_once(&self, view: &View) -> Option<Line> {
        let error = Notifier::new(self, &view.target, &view.options.connection)?.round(view).await.err()?;
        Some(Line::check(Tone::Warn, complaint(&error)))
    }
}

impl Session {
    pub fn desktop_quiet(&self) -> Option<jiff::SignedDuration> {
        self.origin.setup.settings.notify.desktop_quiet()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_1_sample_opens_whole() {
        let sample = include_bytes!("../../tests/samples/notified-v1.json");
        let again = serde_json::json!(Record { version: VERSION, open: parse(sample).unwrap() });
        assert_eq!(again, serde_json::from_slice::<serde_json::Value>(sample).unwrap());
        assert!(parse(br#"{"version": 2}"#).is_err());
    }
}
