//! The signs of life of all HTTP/2 connections to one server.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};

#[derive(Default)]
pub struct Pulse {
    /// When data last came.
    heard: Mutex<Option<Instant>>,
    lost: Notify,
}

impl Pulse {
    /// Ends once nothing has come for this long, counted from now. On a slow line an answer may wait behind
    /// a long list, which is no silence.
    pub async fn silence(&self, length: Duration) {
        let mut since = Instant::now();
        loop {
            sleep_until(since + length).await;
            let Some(heard) = self.heard().filter(|&heard| heard > since) else { return };
            since = heard;
        }
    }

    /// Ends when a connection breaks under a request.
    pub async fn lost(&self) {
        self.lost.notified().await;
    }

    pub(super) fn note_data(&self) {
        *self.heard() = Some(Instant::now());
    }

    pub(super) fn note_loss(&self) {
        self.lost.notify_one();
    }

    fn heard(&self) -> MutexGuard<'_, Option<Instant>> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
