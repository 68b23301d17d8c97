//! Keeps the journal's runs in the snapshot, so that rules can see unfinished work.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

use super::Session;
use crate::collect::Store;
use crate::config;
use crate::engine::journal::{Contents, Journal};
use crate::model::env::Env;
use crate::model::error::Result;
use crate::model::journal::{self, Run};
use crate::model::object::Key;

/// How soon another process's runs are noticed.
const INTERVAL: Duration = Duration::from_secs(3);

/// How soon the journal's screen shows a step.
const SCREEN_INTERVAL: Duration = Duration::from_millis(500);

pub type History = Contents;

impl Session {
    /// Tells the runs on every target, and again whenever they change, until it is dropped.
    pub async fn follow_history(&self, tell: impl Fn(Arc<History>)) {
        let (journal, mut told) = (Arc::new(self.engine.journal()), None::<Arc<History>>);
        loop {
            let (seen, reader) = (journal.modified(), journal.clone());
            let Ok(contents) = tokio::task::spawn_blocking(move || reader.read()).await else { return };
            let may_grow = contents.runs.iter().any(|run| run.alive || run.is_unfinished());
            if told.as_deref() != Some(&contents) {
                tell(told.insert(Arc::new(contents)).clone());
            }
            tokio::time::sleep(SCREEN_INTERVAL).await;
            while !may_grow && journal.modified() == seen {
                tokio::time::sleep(SCREEN_INTERVAL).await;
            }
        }
    }
}

/// The runs on every target. It needs no cluster.
pub fn read_history(env: &Env) -> Result<Contents> {
    Ok(Journal::new(&config::state_dir(env)?).read())
}

pub async fn follow(journal: Journal, server: String, store: Store, changed: Arc<Notify>) {
    let journal = Arc::new(journal);
    loop {
        let (seen, reader) = (journal.modified(), journal.clone());
        let Ok(mut contents) = tokio::task::spawn_blocking(move || reader.read()).await else { return };
        contents.runs.retain(|run| run.plan.target.server == server);
        let may_grow = contents.runs.iter().any(|run: &Run| run.alive || run.is_unfinished());
        store.fill(&journal::feed(), contents.runs.into_iter().map(|run| (Key::new("", &run.id.0), run)));
        while tokio::time::timeout(INTERVAL, changed.notified()).await.is_err()
            && !may_grow
            && journal.modified() == seen
        {}
    }
}
