//! The one owner of the snapshot. Every change goes through it, and readers get immutable copies.

use jiff::Timestamp;
use tokio::sync::watch;

use crate::model::feed::Feed;
use crate::model::object::Key;
use crate::model::snapshot::Snapshot;
use crate::model::source::{SourceData, SourceState};

#[derive(Clone, Default)]
pub struct Store(watch::Sender<Snapshot>);

impl Store {
    pub fn snapshot(&self) -> Snapshot {
        self.0.borrow().clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Snapshot> {
        self.0.subscribe()
    }

    pub fn edit(&self, name: &str, edit: impl FnOnce(&mut SourceData)) {
        self.0.send_modify(|snapshot| snapshot.edit(name, edit));
    }

    /// Back to loading, with no items.
    pub fn reset(&self, name: &str) {
        self.edit(name, |data| *data = SourceData::default());
    }

    pub fn remove(&self, name: &str) {
        self.0.send_modify(|snapshot| snapshot.remove(name));
    }

    pub fn set_state(&self, name: &str, state: SourceState) {
        self.0.send_if_modified(|snapshot| snapshot.set_state(name, state));
    }

    /// The items stay.
    pub fn set_stale(&self, name: &str, reason: impl ToString) {
        self.set_state(name, SourceState::Stale { since: Timestamp::now(), reason: reason.to_string() });
    }

    /// Makes a source live with exactly these items. Nobody is woken if it was so already.
    pub fn fill<T: PartialEq + Send + Sync + 'static>(
        &self,
        feed: &Feed<T>,
        items: impl IntoIterator<Item = (Key, T)>,
    ) {
        self.0.send_if_modified(|snapshot| snapshot.fill(feed, items));
    }
}
