//! Files may be from different times. The newest whole list of a kind says which objects there are.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::store::{Found, ObjectStore};
use crate::model::world::object::Kind;

/// Objects that were fetched together.
#[derive(Default)]
pub struct Batch {
    pub objects: ObjectStore,
    /// The kinds that it has all of, each with a namespace, or with an empty one for all.
    pub whole: Vec<(Kind, String)>,
    pub modified: Option<Timestamp>,
    pub resource_version: Option<u64>,
}

impl Batch {
    pub fn of(objects: Vec<Found>, modified: Option<Timestamp>) -> Self {
        let mut batch = Self::default();
        batch.add(objects, modified);
        batch
    }

    pub fn add(&mut self, objects: Vec<Found>, modified: Option<Timestamp>) {
        self.modified = self.modified.max(modified);
        for Found { kind, key, stored, .. } in objects {
            if let Some(kind) = kind {
                self.objects.put(kind, key, stored);
            }
        }
    }

    /// Copying changes a file's time, so the server's own counter decides where it can.
    fn is_newer_than(&self, other: &Self) -> bool {
        let of_lists = self.resource_version.zip(other.resource_version);
        let order = of_lists.map_or(Ordering::Equal, |(own, others)| own.cmp(&others));
        order
            .then_with(|| self.objects.age_order(&other.objects))
            .then(self.modified.cmp(&other.modified))
            .is_gt()
    }
}

/// All the objects, but for those that a newer whole list lacks. Also gives the number of those.
pub fn merge(mut batches: Vec<Batch>) -> (ObjectStore, usize) {
    batches.sort_by_key(|batch| batch.modified);
    let mut known = BTreeMap::new();
    let mut is_newer = |a: usize, b: usize| {
        a != b && *known.entry((a, b)).or_insert_with(|| batches[a].is_newer_than(&batches[b]))
    };
    let mut newest: BTreeMap<(&Kind, &str), usize> = BTreeMap::new();
    for (index, batch) in batches.iter().enumerate() {
        for (kind, namespace) in &batch.whole {
            let best = newest.entry((kind, namespace)).or_insert(index);
            if is_newer(index, *best) {
                *best = index;
            }
        }
    }
    let mut deleted = vec![Vec::new(); batches.len()];
    for (index, batch) in batches.iter().enumerate() {
        for (kind, key) in batch.objects.keys() {
            let mut lists = [&*key.namespace, ""].into_iter().filter_map(|place| newest.get(&(kind, place)));
            if lists.any(|&list| !batches[list].objects.has(kind, key) && is_newer(list, index)) {
                deleted[index].push((kind.clone(), key.clone()));
            }
        }
    }
    let mut store = ObjectStore::default();
    for (mut batch, deleted) in batches.into_iter().zip(&deleted) {
        deleted.iter().for_each(|(kind, key)| batch.objects.remove(kind, key));
        store.absorb(batch.objects);
    }
    let gone = deleted.iter().flatten().filter(|(kind, key)| !store.has(kind, key));
    let gone = gone.collect::<BTreeSet<_>>().len();
    (store, gone)
}
