//! A source is a list of items and the truth about how much of it is known.

use std::marker::PhantomData;
use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use jiff::Timestamp;

use super::feed::Item;
use super::object::Key;
use crate::model::text::age;

#[derive(Debug, Clone, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SourceState {
    #[default]
    Loading,
    Live,
    /// The last attempt to read it failed. Items from before are kept.
    Stale {
        since: Timestamp,
        reason: String,
    },
    /// The reason names the missing right.
    Forbidden {
        reason: String,
    },
    /// The system is absent or not configured, so there is truly nothing. A reason says how to set it up.
    NotInstalled {
        reason: String,
    },
    /// Nobody looked, as when there is no cluster.
    NotCollected {
        reason: String,
    },
}

impl SourceState {
    pub fn not_installed() -> Self {
        Self::NotInstalled { reason: String::new() }
    }

    /// The name in JSON.
    pub fn name(&self) -> &'static str {
        self.into()
    }

    /// Whether an item that is missing from the source is missing from the world.
    pub fn is_known(&self) -> bool {
        matches!(self, Self::Live | Self::NotInstalled { .. })
    }

    /// Whether one namespace of it may be known, though all of them together are not.
    pub fn is_restricted(&self) -> bool {
        matches!(self, Self::Forbidden { .. } | Self::NotCollected { .. })
    }

    pub fn reason(&self) -> &str {
        match self {
            Self::Loading | Self::Live => "",
            Self::Stale { reason, .. }
            | Self::Forbidden { reason }
            | Self::NotInstalled { reason }
            | Self::NotCollected { reason } => reason,
        }
    }

    /// `stale 12s`, `not installed`.
    pub fn label(&self, now: Timestamp) -> String {
        match self {
            Self::Stale { since, .. } => format!("stale {}", age(*since, now)),
            other => other.name().replace('-', " "),
        }
    }
}

/// How sure it is that a live source holds every item.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    Proven,
    /// It is from a dump's plain `List`, which may be a selection. Rules take it as whole.
    Presumed,
    /// The same, while rules are asked what holds if it is a selection.
    Doubted,
}

/// A source as the snapshot stores it. Clones share their items.
#[derive(Debug, Clone, Default)]
pub struct SourceData {
    pub state: SourceState,
    pub extent: Extent,
    /// Changes whenever anything else here does.
    pub revision: u64,
    pub items: OrdMap<Key, Item>,
    /// Objects that exist but could not be understood, each with the reason.
    pub unreadable: OrdMap<Key, String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lookup<T> {
    Found(T),
    Absent,
    /// The source cannot say: it is loading, stale or forbidden, or the object is unreadable.
    Unknown,
}

impl<T> Lookup<T> {
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(item) => Some(item),
            Self::Absent | Self::Unknown => None,
        }
    }
}

/// A typed view of a source. It is cheap to clone and to keep.
#[derive(Debug)]
pub struct Source<T> {
    data: SourceData,
    item: PhantomData<fn() -> T>,
}

impl<T> Clone for Source<T> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), item: PhantomData }
    }
}

impl<T> Default for Source<T> {
    fn default() -> Self {
        Self { data: SourceData::default(), item: PhantomData }
    }
}

/// One item that was added, replaced or removed.
pub struct Delta<T> {
    pub old: Option<Arc<T>>,
    pub new: Option<Arc<T>>,
}

impl<T: Send + Sync + 'static> Source<T> {
    pub fn new(data: SourceData) -> Self {
        Self { data, item: PhantomData }
    }

    pub fn state(&self) -> &SourceState {
        &self.data.state
    }

    pub fn revision(&self) -> u64 {
        self.data.revision
    }

    /// Whether these items are all that there are. Only then does finding nothing prove anything.
    pub fn is_complete(&self) -> bool {
        self.is_whole() && self.data.unreadable.is_empty()
    }

    fn is_whole(&self) -> bool {
        self.data.state.is_known() && self.data.extent != Extent::Doubted
    }

    /// What is known so far, by namespace and name.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.data.items.values().filter_map(|item| item.0.downcast_ref())
    }

    /// Those of one namespace, at the cost of those.
    pub fn within<'a>(&'a self, namespace: &str) -> impl Iterator<Item = &'a T> + use<'a, T> {
        // No namespace sorts between a name and that name with a NUL after it.
        let range = Key::new(namespace, "")..Key::new(&format!("{namespace}\0"), "");
        self.data.items.range(range).filter_map(|(_, item)| item.0.downcast_ref())
    }

    /// The same items, for a row to keep.
    pub fn shared(&self) -> impl Iterator<Item = Arc<T>> {
        self.data.items.values().filter_map(share)
    }

    pub fn find(&self, namespace: &str, name: &str) -> Lookup<&T> {
        let key = Key::new(namespace, name);
        match self.data.items.get(&key).and_then(|item| item.0.downcast_ref()) {
            Some(item) => Lookup::Found(item),
            None if self.is_whole() && !self.data.unreadable.contains_key(&key) => Lookup::Absent,
            None => Lookup::Unknown,
        }
    }

    /// Like [`Source::find`], for a row to keep.
    pub fn find_shared(&self, key: &Key) -> Lookup<Arc<T>> {
        match self.data.items.get(key).and_then(share) {
            Some(item) => Lookup::Found(item),
            None if self.is_whole() && !self.data.unreadable.contains_key(key) => Lookup::Absent,
            None => Lookup::Unknown,
        }
    }

    /// It costs what changed, not what is stored.
    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Delta<T>> + 'a {
        earlier.data.items.diff(&self.data.items).map(|change| match change {
            DiffItem::Add(_, new) => Delta { old: None, new: share(new) },
            DiffItem::Update { old, new } => Delta { old: share(old.1), new: share(new.1) },
            DiffItem::Remove(_, old) => Delta { old: share(old), new: None },
        })
    }
}

fn share<T: Send + Sync + 'static>(item: &Item) -> Option<Arc<T>> {
    item.0.clone().downcast().ok()
}
