//! The one owner of the snapshot. Every change goes through it, and readers get immutable copies.

use tokio::sync::watch;

use crate::client::kube::{Clock, Cluster};
use crate::model::world::feed::Feed;
use crate::model::world::object::Key;
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::{SourceData, SourceState};

#[derive(Clone)]
pub struct Store {
    snapshot: watch::Sender<Snapshot>,
    /// The one that the snapshot's times go by.
    pub clock: Clock,
}

impl Store {
    pub fn new(cluster: Option<&Cluster>) -> Self {
        Self { snapshot: Default::default(), clock: cluster.map(Cluster::clock).cloned().unwrap_or_default() }
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshot.borrow().clone()
    }

    pub fn subscribe(&self) -> watch::Receiver<Snapshot> {
        self.snapshot.subscribe()
    }

    pub fn edit(&self, name: &str, edit: impl FnOnce(&mut SourceData)) {
        self.change(name, |snapshot| {
            snapshot.edit(name, edit);
            true
        });
    }

    /// Back to loading, with no items.
    pub fn reset(&self, name: &str) {
        self.edit(name, |data| *data = SourceData::default());
    }

    pub fn remove(&self, name: &str) {
        self.snapshot.send_modify(|snapshot| snapshot.remove(name));
    }

    pub fn set_state(&self, name: &str, state: SourceState) {
        self.change(name, |snapshot| snapshot.set_state(name, state));
    }

    /// The items stay.
    pub fn set_stale(&self, name: &str, reason: impl ToString) {
        self.set_state(name, SourceState::Stale { since: self.clock.now(), reason: reason.to_string() });
    }

    /// Makes a source live with exactly these items. Nobody is woken if it was so already.
    pub fn fill<T: PartialEq + Send + Sync + 'static>(
        &self,
        feed: &Feed<T>,
        items: impl IntoIterator<Item = (Key, T)>,
    ) {
        self.change(&feed.name, |snapshot| snapshot.fill(feed, items));
    }

    /// `change` tells whether it changed anything. A new state goes to the debug log.
    fn change(&self, name: &str, change: impl FnOnce(&mut Snapshot) -> bool) {
        let state = || self.snapshot.borrow().data(name).map(|data| data.state.clone());
        let before = tracing::enabled!(tracing::Level::DEBUG).then(state);
        self.snapshot.send_if_modified(change);
        if let Some(now) = before.and_then(|before| state().filter(|now| Some(now) != before.as_ref())) {
            let joint = if now.reason().is_empty() { "" } else { ": " };
            tracing::debug!("source {name} is {}{joint}{}", now.name(), now.reason());
        }
    }
}
