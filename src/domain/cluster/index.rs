//! Groups the items of a source, and follows a change at the cost of the change.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::world::object::{Key, Object};
use crate::model::world::source::{Delta, Source};

pub struct Index<K, T> {
    seen: Source<T>,
    groups: BTreeMap<K, BTreeMap<Key, Arc<T>>>,
}

impl<K, T> Default for Index<K, T> {
    fn default() -> Self {
        Self { seen: Source::default(), groups: BTreeMap::new() }
    }
}

impl<K: Ord, T: Object> Index<K, T> {
    /// `group` may depend on nothing but the item. An item in no group is not kept.
    pub fn follow(&mut self, source: &Source<T>, group: impl Fn(&T) -> Option<K>) {
        for Delta { old, new } in source.changes_since(&self.seen) {
            if let Some(old) = old
                && let Some(key) = group(&old)
                && let Some(members) = self.groups.get_mut(&key)
            {
                members.remove(&old.meta().key());
                if members.is_empty() {
                    self.groups.remove(&key);
                }
            }
            if let Some(new) = new
                && let Some(key) = group(&new)
            {
                self.groups.entry(key).or_default().insert(new.meta().key(), new);
            }
        }
        self.seen = source.clone();
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.groups.keys()
    }

    pub fn get<'a>(&'a self, key: &K) -> impl Iterator<Item = &'a T> + use<'a, K, T> {
        self.groups.get(key).into_iter().flat_map(|members| members.values().map(|item| &**item))
    }
}
