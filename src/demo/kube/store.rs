//! The cluster's objects and the log of their changes.
//!
//! Kinds are named as `Fields::kind_id` names them. The namespace of a cluster-wide object is empty.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{Failure, Kind};
use crate::demo::{
    json::{Fields, encode, merge, suffix, timestamp, uuid},
    world::lock,
};

const DEFINITION: &str = "CustomResourceDefinition.apiextensions.k8s.io";
/// A watch that falls further behind than this must list again.
const LOG_LENGTH: usize = 20_000;

#[derive(Default)]
pub struct Store(Mutex<Inner>);

#[derive(Clone)]
pub struct Change {
    pub kind: Arc<Kind>,
    pub before: Option<Arc<Value>>,
    /// For a deletion, the last state.
    pub object: Arc<Value>,
    pub deleted: bool,
}

#[derive(Default)]
struct Inner {
    kinds: Vec<Arc<Kind>>,
    objects: HashMap<String, BTreeMap<(String, String), Arc<Value>>>,
    /// Each change takes one revision, so the last entry is the current revision.
    log: VecDeque<Change>,
    revision: watch::Sender<u64>,
    backdated: SignedDuration,
}

/// For reactors and scenarios. A write to an object that has gone does nothing, and neither does one that
/// changes nothing, so a reactor can state what it wants on every run.
impl Store {
    pub fn list(&self, kind: &str) -> Vec<Arc<Value>> {
        lock(&self.0).list(kind)
    }

    pub fn get(&self, kind: &str, namespace: &str, name: &str) -> Option<Arc<Value>> {
        lock(&self.0).get(kind, namespace, name)
    }

    /// The stored object with the kind, namespace and name of this one.
    pub fn find(&self, object: &Value) -> Option<Arc<Value>> {
        self.get(&object.kind_id(), object.namespace(), object.name())
    }

    /// Creates the object, or merges it into the one that exists.
    pub fn apply(&self, object: &Value) -> Result<Arc<Value>, Failure> {
        let mut inner = lock(&self.0);
        let old = inner.get(&object.kind_id(), object.namespace(), object.name());
        let mut new = old.as_deref().cloned().unwrap_or_default();
        merge(&mut new, object);
        inner.write(old, new, false)
    }

    pub fn patch(&self, object: &Value, patch: &Value) {
        self.edit(object, |object| merge(object, patch));
    }

    pub fn edit(&self, object: &Value, change: impl FnOnce(&mut Value)) {
        // The one failure to expect is that the object has gone.
        let _ = self.update(&object.kind_id(), object.namespace(), object.name(), false, |object| {
            change(object);
            Ok(())
        });
    }

    /// The transition time moves only when the status does.
    pub fn set_condition(&self, object: &Value, kind: &str, status: bool, reason: &str, message: &str) {
        let status = if status { "True" } else { "False" };
        let same = |old: &Value| {
            old["status"] == status && old["reason"] == reason && old.text("/message") == message
        };
        if self.find(object).is_none_or(|current| current.condition(kind).is_some_and(same)) {
            return;
        }
        let now = timestamp(self.now());
        self.edit(object, |object| {
            let unchanged = object.condition(kind).filter(|old| old["status"] == status);
            let since = unchanged.map_or(now.as_str(), |old| old.text("/lastTransitionTime"));
            let mut new =
                json!({"type": kind, "status": status, "reason": reason, "lastTransitionTime": since});
            if !message.is_empty() {
                new["message"] = message.into();
            }
            let mut conditions = object.items("/status/conditions").to_vec();
            match conditions.iter_mut().find(|old| old["type"] == kind) {
                Some(old) => *old = new,
                None => conditions.push(new),
            }
            merge(object, &json!({"status": {"conditions": conditions}}));
        });
    }

    /// With finalizers it is only marked. What it owns follows once it has gone.
    pub fn delete(&self, object: &Value) {
        lock(&self.0).delete(object);
    }

    /// The time to stamp objects with. It lies in the past while a scenario loads.
    pub fn now(&self) -> Timestamp {
        lock(&self.0).now()
    }

    pub fn backdate(&self, age: SignedDuration) {
        lock(&self.0).backdated = age;
    }

    /// Offers a kind that has no CustomResourceDefinition.
    pub fn serve(&self, kind: Kind) {
        lock(&self.0).serve(kind);
    }

    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        lock(&self.0).kinds.clone()
    }

    /// Makes the reactors look again, after a change outside the cluster.
    pub fn wake(&self) {
        lock(&self.0).revision.send_modify(|_| ());
    }

    /// Follows the current revision.
    pub fn subscribe(&self) -> watch::Receiver<u64> {
        lock(&self.0).revision.subscribe()
    }
}

/// For the API.
impl Store {
    pub(super) fn snapshot(&self, kind: &str) -> (Vec<Arc<Value>>, u64) {
        let inner = lock(&self.0);
        (inner.list(kind), inner.revision())
    }

    /// The changes to a kind after `since` and the revision that they lead to, if the log still has them.
    pub(super) fn changes(&self, kind: &Kind, since: u64) -> Option<(Vec<Change>, u64)> {
        let inner = lock(&self.0);
        let start = inner.log.len().checked_sub(inner.revision().checked_sub(since)? as usize)?;
        let relevant = |change: &&Change| change.kind.kind == kind.kind && change.kind.group == kind.group;
        Some((inner.log.range(start..).filter(relevant).cloned().collect(), inner.revision()))
    }

    pub(super) fn create(&self, object: Value, dry_run: bool) -> Result<Arc<Value>, Failure> {
        let mut inner = lock(&self.0);
        if inner.get(&object.kind_id(), object.namespace(), object.name()).is_some() {
            let message =
                format!("{} \"{}\" already exists", inner.kind(&object.kind_id())?.resource(), object.name());
            return Err(Failure::new(409, "AlreadyExists", message));
        }
        inner.write(None, object, dry_run)
    }

    pub(super) fn update(
        &self,
        kind: &str,
        namespace: &str,
        name: &str,
        dry_run: bool,
        change: impl FnOnce(&mut Value) -> Result<(), Failure>,
    ) -> Result<Arc<Value>, Failure> {
        let mut inner = lock(&self.0);
        let Some(old) = inner.get(kind, namespace, name) else {
            return Err(Failure::not_found(&inner.kind(kind)?.resource(), name));
        };
        let mut new = Value::clone(&old);
        change(&mut new)?;
        inner.write(Some(old), new, dry_run)
    }
}

impl Inner {
    fn revision(&self) -> u64 {
        *self.revision.borrow()
    }

    fn now(&self) -> Timestamp {
        Timestamp::now() - self.backdated
    }

    fn kind(&self, id: &str) -> Result<Arc<Kind>, Failure> {
        let (name, group) = id.split_once('.').unwrap_or((id, ""));
        let found = self.kinds.iter().find(|kind| kind.kind == name && kind.group == group);
        found.cloned().ok_or_else(|| Failure::new(404, "NotFound", format!("no matches for kind \"{id}\"")))
    }

    fn serve(&mut self, kind: Kind) {
        self.kinds.retain(|known| known.kind != kind.kind || known.group != kind.group);
        self.kinds.push(Arc::new(kind));
    }

    fn list(&self, kind: &str) -> Vec<Arc<Value>> {
        self.objects.get(kind).into_iter().flat_map(BTreeMap::values).cloned().collect()
    }

    fn get(&self, kind: &str, namespace: &str, name: &str) -> Option<Arc<Value>> {
        self.objects.get(kind)?.get(&(namespace.to_owned(), name.to_owned())).cloned()
    }

    fn write(
        &mut self,
        old: Option<Arc<Value>>,
        mut new: Value,
        dry_run: bool,
    ) -> Result<Arc<Value>, Failure> {
        let kind = self.kind(&new.kind_id())?;
        fill_defaults(&mut new);
        match &old {
            None => self.stamp_new(&kind, &mut new)?,
            Some(old) => {
                for field in
                    ["name", "namespace", "uid", "resourceVersion", "creationTimestamp", "generation"]
                {
                    merge(&mut new, &json!({"metadata": {field: old["metadata"][field]}}));
                }
                new["apiVersion"] = old["apiVersion"].clone();
                if **old == new {
                    return Ok(old.clone());
                }
                if let Some(generation) =
                    old["metadata"]["generation"].as_u64().filter(|_| old["spec"] != new["spec"])
                {
                    new["metadata"]["generation"] = (generation + 1).into();
                }
            }
        }
        if dry_run {
            return Ok(Arc::new(new));
        }
        if new.kind_id() == DEFINITION {
            self.serve(Kind::from_definition(&new));
        }
        let is_stopping = new["metadata"]["deletionGracePeriodSeconds"].as_i64() > Some(0);
        let released = new.is_deleting() && !is_stopping && new.items("/metadata/finalizers").is_empty();
        let stored = self.record(kind, old, new, released);
        if released {
            self.delete_dependants(&stored);
        }
        Ok(stored)
    }

    fn stamp_new(&self, kind: &Kind, new: &mut Value) -> Result<(), Failure> {
        let seed = format!("object {}", self.revision());
        let name = match (new.name(), new.text("/metadata/generateName")) {
            ("", "") => {
                return Err(Failure::invalid(
                    "metadata.name: Required value: name or generateName is required",
                ));
            }
            ("", prefix) => format!("{prefix}{}", suffix(&seed, 5)),
            (name, _) => name.to_owned(),
        };
        if !kind.cluster && new.namespace().is_empty() {
            return Err(Failure::invalid("metadata.namespace: Required value"));
        }
        let created =
            new["metadata"]["creationTimestamp"].as_str().map_or_else(|| timestamp(self.now()), Into::into);
        let metadata = json!({"metadata": {
            "name": name, "namespace": (!kind.cluster).then(|| new.namespace()), "uid": uuid(&seed),
            "creationTimestamp": created, "generation": new.get("spec").map(|_| 1),
        }});
        merge(new, &metadata);
        Ok(())
    }

    fn record(
        &mut self,
        kind: Arc<Kind>,
        before: Option<Arc<Value>>,
        mut object: Value,
        deleted: bool,
    ) -> Arc<Value> {
        let revision = self.revision() + 1;
        object["metadata"]["resourceVersion"] = revision.to_string().into();
        let key = (object.namespace().to_owned(), object.name().to_owned());
        let object = Arc::new(object);
        let objects = self.objects.entry(kind.id()).or_default();
        if deleted {
            objects.remove(&key);
        } else {
            objects.insert(key, object.clone());
        }
        if self.log.len() == LOG_LENGTH {
            self.log.pop_front();
        }
        self.log.push_back(Change { kind, before, object: object.clone(), deleted });
        self.revision.send_replace(revision);
        object
    }

    fn delete(&mut self, object: &Value) {
        let Some(old) = self.get(&object.kind_id(), object.namespace(), object.name()) else { return };
        if !old.is_deleting() {
            let mut marked = Value::clone(&old);
            marked["metadata"]["deletionTimestamp"] = timestamp(self.now()).into();
            // This fails only when the kind has gone, and its objects with it.
            let _ = self.write(Some(old), marked, false);
        }
    }

    fn delete_dependants(&mut self, gone: &Value) {
        let defined = (gone.kind_id() == DEFINITION).then(|| Kind::from_definition(gone).id());
        let is_namespace = gone.kind_id() == "Namespace";
        let dependants: Vec<_> = (self.objects.values().flat_map(BTreeMap::values))
            .filter(|object| object.is_owned_by(gone) || (is_namespace && object.namespace() == gone.name()))
            .cloned()
            .chain(defined.iter().flat_map(|kind| self.list(kind)))
            .collect();
        for dependant in dependants {
            self.delete(&dependant);
        }
        if let Some(id) = defined {
            self.objects.remove(&id);
            self.kinds.retain(|kind| kind.id() != id);
        }
    }
}

fn fill_defaults(object: &mut Value) {
    let defaults = match object.kind_id().as_str() {
        "Secret" => {
            let plain = object["stringData"].as_object().into_iter().flatten();
            let data: Value = plain.map(|(key, value)| (key.as_str(), encode(value.text("")))).collect();
            json!({"stringData": null, "data": data, "type": object["type"].as_str().unwrap_or("Opaque")})
        }
        "Namespace" => json!({"status": {"phase": "Active"}}),
        "Deployment.apps" if object["spec"]["replicas"].is_null() => json!({"spec": {"replicas": 1}}),
        DEFINITION => json!({"status": {"acceptedNames": object["spec"]["names"], "conditions": [
            {"type": "NamesAccepted", "status": "True", "reason": "NoConflicts"},
            {"type": "Established", "status": "True", "reason": "InitialNamesAccepted"},
        ]}}),
        _ => return,
    };
    merge(object, &defaults);
}
