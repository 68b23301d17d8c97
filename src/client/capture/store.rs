//! The objects of a capture, kept as compact JSON.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde_json::Value;

use super::status;
use crate::model::capture::elided_length;
use crate::model::world::object::{Key, Kind, ObjectRef};

pub struct Stored {
    pub json: Box<str>,
    /// A Secret whose values `oc` has replaced with their length.
    pub is_elided: bool,
    pub is_metadata_only: bool,
    /// Whether its own status says that something is wrong.
    pub is_failing: bool,
    resource_version: u64,
}

impl Stored {
    pub fn value(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }

    /// Of two copies of an object, the fuller one counts, and then the newer.
    fn rank(&self) -> impl Ord + use<> {
        (!self.is_metadata_only, self.resource_version, !self.is_elided)
    }
}

/// An object as a file has it.
pub struct Found {
    /// A list from the API itself names the kind once, for all of its items.
    pub kind: Option<Kind>,
    pub key: Key,
    pub created: Option<Timestamp>,
    pub stored: Stored,
}

impl Found {
    pub fn new(mut object: Value) -> Option<Self> {
        let kind = kind_of(&object);
        let metadata = object.get_mut("metadata")?.as_object_mut()?;
        let text = |field: &str| metadata.get(field).and_then(Value::as_str);
        let key = Key::new(text("namespace").unwrap_or_default(), text("name")?);
        let created = text("creationTimestamp").and_then(|time| time.parse().ok());
        let resource_version = text("resourceVersion").and_then(|text| text.parse().ok()).unwrap_or(0);
        // Who wrote and when is used. Which fields they own is most of a must-gather's YAML.
        let writes = metadata.get_mut("managedFields").and_then(Value::as_array_mut).into_iter().flatten();
        writes.filter_map(Value::as_object_mut).for_each(|write| drop(write.shift_remove("fieldsV1")));
        let is_elided = object["kind"] == "Secret" && read_lengths(&mut object);
        let json = serde_json::to_string(&object).ok()?.into();
        Some(Self {
            kind,
            key,
            created,
            stored: Stored {
                json,
                is_elided,
                is_metadata_only: false,
                is_failing: status::is_failing(&object["status"]),
                resource_version,
            },
        })
    }

    pub fn typed(self, api_version: &str, kind: &str) -> Option<Self> {
        let mut object = self.stored.value();
        (object["apiVersion"], object["kind"]) = (api_version.into(), kind.into());
        Self::new(object)
    }
}

fn kind_of(object: &Value) -> Option<Kind> {
    Some(Kind::of(object["apiVersion"].as_str()?, object["kind"].as_str().filter(|kind| !kind.is_empty())?))
}

/// Empties the values whose length is zero, and tells whether any other is only a length.
fn read_lengths(secret: &mut Value) -> bool {
    let mut is_elided = false;
    for value in
        secret.get_mut("data").and_then(Value::as_object_mut).into_iter().flat_map(|data| data.values_mut())
    {
        let text = value.as_str().unwrap_or_default();
        let decoded = BASE64_STANDARD.decode(text).unwrap_or_else(|_| text.into());
        match elided_length(&decoded) {
            Some(0) => *value = "".into(),
            Some(_) => (is_elided, *value) = (true, BASE64_STANDARD.encode(decoded).into()),
            None => {}
        }
    }
    is_elided
}

#[derive(Default)]
pub struct ObjectStore(BTreeMap<Kind, BTreeMap<Key, Stored>>);

impl ObjectStore {
    pub fn put(&mut self, kind: Kind, key: Key, object: Stored) {
        let objects = self.0.entry(kind).or_default();
        if objects.get(&key).is_none_or(|known| known.rank() <= object.rank()) {
            objects.insert(key, object);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        for (kind, objects) in other.0 {
            objects.into_iter().for_each(|(key, object)| self.put(kind.clone(), key, object));
        }
    }

    pub fn remove(&mut self, kind: &Kind, key: &Key) {
        self.0.get_mut(kind).map(|objects| objects.remove(key));
    }

    pub fn get(&self, kind: &Kind, key: &Key) -> Option<&Stored> {
        self.0.get(kind)?.get(key)
    }

    pub fn has(&self, kind: &Kind, key: &Key) -> bool {
        self.get(kind, key).is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = (&Kind, &Key)> {
        self.0.iter().flat_map(|(kind, objects)| objects.keys().map(move |key| (kind, key)))
    }

    pub fn failing(&self) -> BTreeSet<ObjectRef> {
        let failing = self.keys().filter(|(kind, key)| self.get(kind, key).is_some_and(|it| it.is_failing));
        failing.map(|(kind, key)| kind.at(&key.namespace, &key.name)).collect()
    }

    /// By an object that both have, and that changed in between. The later one is the greater.
    pub fn age_order(&self, other: &Self) -> Ordering {
        let size = |store: &Self| store.0.values().map(BTreeMap::len).sum::<usize>();
        let order = |(kind, key)| {
            let [own, others] = [self.get(kind, key)?, other.get(kind, key)?].map(|it| it.resource_version);
            Some(own.cmp(&others)).filter(|order| order.is_ne() && own.min(others) > 0)
        };
        let smaller = if size(self) < size(other) { self } else { other };
        smaller.keys().find_map(order).unwrap_or(Ordering::Equal)
    }

    pub fn of<'a>(
        &'a self,
        kind: &Kind,
        namespace: Option<&str>,
    ) -> impl Iterator<Item = (&'a Key, &'a Stored)> + use<'a> {
        let (first, only) = (Key::new(namespace.unwrap_or_default(), ""), namespace.map(str::to_owned));
        let from_there = self.0.get(kind).map(|objects| objects.range(first..)).into_iter().flatten();
        from_there.take_while(move |(key, _)| only.as_ref().is_none_or(|only| key.namespace == *only))
    }

    pub fn values(&self, kind: &Kind) -> impl Iterator<Item = Value> + use<'_> {
        self.of(kind, None).map(|(_, object)| object.value())
    }

    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.0.keys()
    }
}
