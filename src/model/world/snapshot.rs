//! Everything that upkeel knows at one moment. Clones share structure.

use imbl::OrdMap;

use super::feed::{Feed, Item};
use super::object::Key;
use super::source::{Extent, Source, SourceData, SourceState};

#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    sources: OrdMap<String, SourceData>,
    revision: u64,
}

impl Snapshot {
    /// A source that nobody has filled yet is loading.
    pub fn source<T: Send + Sync + 'static>(&self, feed: &Feed<T>) -> Source<T> {
        Source::new(self.data(&feed.name).cloned().unwrap_or_default())
    }

    pub fn data(&self, name: &str) -> Option<&SourceData> {
        self.sources.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sources.keys().map(String::as_str)
    }

    pub fn revision_of(&self, name: &str) -> u64 {
        self.data(name).map_or(0, |data| data.revision)
    }

    pub fn edit(&mut self, name: &str, edit: impl FnOnce(&mut SourceData)) {
        self.revision += 1;
        let data = self.sources.entry(name.to_owned()).or_default();
        edit(data);
        data.revision = self.revision;
    }

    /// The same, if each source that is only presumed whole were a selection. `None` if there is no such source.
    pub fn doubted(&self) -> Option<Self> {
        let mut doubted = self.clone();
        for (name, data) in self.sources.iter().filter(|(_, data)| data.extent == Extent::Presumed) {
            // No edit ever reaches this revision, so no cache takes one form for the other.
            let data = SourceData { extent: Extent::Doubted, revision: !data.revision, ..data.clone() };
            doubted.sources.insert(name.clone(), data);
        }
        self.sources.values().any(|data| data.extent == Extent::Presumed).then_some(doubted)
    }

    pub fn remove(&mut self, name: &str) {
        self.sources.remove(name);
    }

    /// Returns whether anything changed. A source stays stale since its first failure.
    pub fn set_state(&mut self, name: &str, mut state: SourceState) -> bool {
        let current = self.data(name).map(|data| &data.state);
        if let (Some(SourceState::Stale { since: first, .. }), SourceState::Stale { since, .. }) =
            (current, &mut state)
        {
            *since = *first;
        }
        let changed = current != Some(&state);
        if changed {
            self.edit(name, |data| {
                if matches!(state, SourceState::NotInstalled { .. } | SourceState::Forbidden { .. }) {
                    *data = SourceData::default();
                }
                data.state = state;
            });
        }
        changed
    }

    /// Makes a source live with exactly these items, and returns whether anything changed.
    pub fn fill<T: PartialEq + Send + Sync + 'static>(
        &mut self,
        feed: &Feed<T>,
        items: impl IntoIterator<Item = (Key, T)>,
    ) -> bool {
        let old = self.data(&feed.name).cloned().unwrap_or_default();
        let keep_or_new = |(key, item): (Key, T)| {
            let same = old.items.get(&key).filter(|old| old.0.downcast_ref() == Some(&item)).cloned();
            (key, same.unwrap_or_else(|| Item::new(item)))
        };
        let items: OrdMap<Key, Item> = items.into_iter().map(keep_or_new).collect();
        let changed = old.state != SourceState::Live || items != old.items;
        if changed {
            self.edit(&feed.name, |data| (data.state, data.items) = (SourceState::Live, items));
        }
        changed
    }
}
