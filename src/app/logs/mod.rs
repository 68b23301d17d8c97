//! Followed logs, and saving them.

mod follower;
mod pods;

use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::watch;

use super::Session;
use crate::engine::create_file;
use crate::model::logs::{Log, LogRequest};
use crate::model::text::error::{Error, Result};

/// However fast lines come, the viewer hears of them no more often than this.
const NEWS_GAP: Duration = Duration::from_millis(100);

/// A handle on the one copy, so that news which waits for the console takes no memory.
pub type LiveLog = watch::Receiver<Log>;

impl Session {
    /// Goes on until it is dropped, and calls `tell` when the log has changed.
    pub async fn follow_log(&self, request: LogRequest, tell: impl Fn(LiveLog)) {
        let (log, mut changes) = watch::channel(Log::default());
        let cluster = match self.cluster() {
            Ok(cluster) => cluster.clone(),
            Err(error) => {
                log.send_modify(|log| log.troubles = [(None, error.to_string())].into());
                return tell(changes);
            }
        };
        let news = async move {
            while changes.changed().await.is_ok() {
                tell(changes.clone());
                tokio::time::sleep(NEWS_GAP).await;
            }
        };
        tokio::join!(news, follower::follow(cluster, request, log));
    }

    /// Writes a new private file in the state folder.
    pub async fn save_log(&self, name: String, text: String) -> Result<PathBuf> {
        let dir = self.engine.state_dir.join("logs");
        let failed = |why: String| Error::failed(format!("cannot save the log in {}: {why}", dir.display()));
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_lowercase();
        let path = dir.join(format!("{name:.120}-{}.log", Timestamp::now().strftime("%Y%m%d-%H%M%S%.3f")));
        let write = move || create_file(&path, &text).map(|()| path);
        let written = tokio::task::spawn_blocking(write).await.map_err(|error| failed(error.to_string()))?;
        written.map_err(|error| failed(error.to_string()))
    }
}
