//! An object that a plan will write. A Secret's data reaches the API server and nothing else.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::model::text::json::{RawObject, items};
use crate::model::world::mask;
use crate::model::world::object::{Kind, ObjectRef, Pinned};

/// Marks an object that an install created, with that install's name. Objects that were there before lack it.
pub const CREATED_BY: &str = "upkeel/created-by";
pub const FIELD_MANAGER: &str = "upkeel";

pub fn created_by(object: &Value) -> Option<&str> {
    object["metadata"]["labels"][CREATED_BY].as_str()
}

pub fn reference(object: &Value) -> ObjectRef {
    let text = |path| object.pointer(path).and_then(Value::as_str).unwrap_or_default();
    Kind::of(text("/apiVersion"), text("/kind")).at(text("/metadata/namespace"), text("/metadata/name"))
}

/// The very object that was seen.
pub fn pinned(live: &Value) -> Pinned {
    Pinned { object: reference(live), uid: live.uid().to_owned(), resource_version: None }
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub struct Manifest(Value);

impl Manifest {
    /// What only a server sets is dropped, and `stringData` becomes `data`, as it is stored.
    pub fn new(mut object: Value) -> Self {
        if let Some(fields) = object.as_object_mut() {
            fields.shift_remove("status");
            if let Some(Value::Object(metadata)) = fields.get_mut("metadata") {
                let served = ["creationTimestamp", "generation", "managedFields", "resourceVersion", "uid"];
                metadata.retain(|key, _| !served.contains(&key.as_str()));
            }
            if fields.get("kind").is_some_and(|kind| kind == "Secret") {
                encode_string_data(fields);
            }
        }
        Self(object)
    }

    pub fn reference(&self) -> ObjectRef {
        reference(&self.0)
    }

    pub fn expose(&self) -> &Value {
        &self.0
    }

    pub fn shown(&self) -> Value {
        let mut shown = self.0.clone();
        mask::object(&mut shown);
        shown
    }

    /// Whether applying this would change nothing. A server may spell a value differently, so false is not final.
    pub fn is_met_by(&self, live: &Value) -> bool {
        let entries = items(&live["metadata"]["managedFields"]);
        let mut ours =
            entries.filter(|entry| entry["manager"] == FIELD_MANAGER && entry["operation"] == "Apply");
        self.0
            .as_object()
            .into_iter()
            .flatten()
            .all(|(key, wanted)| key == "apiVersion" || holds(&live[key], wanted))
            && !ours.any(|entry| drops(&self.0, &entry["fieldsV1"]))
    }

    /// The live values of the fields that this sets, for a diff.
    pub fn before(&self, live: &Value) -> Self {
        Self(narrowed(live, &self.0))
    }
}

fn encode_string_data(secret: &mut Map<String, Value>) {
    let Some(Value::Object(plain)) = secret.shift_remove("stringData") else { return };
    let data = secret.entry("data").or_insert(Value::Null);
    if !data.is_object() {
        *data = Map::new().into();
    }
    for (key, value) in plain {
        data[key] =
            BASE64_STANDARD.encode(value.as_str().map_or_else(|| value.to_string(), str::to_owned)).into();
    }
}

fn holds(live: &Value, wanted: &Value) -> bool {
    match (live, wanted) {
        (_, Value::Null) => true,
        (Value::Object(_) | Value::Null, Value::Object(fields)) => {
            fields.iter().all(|(key, wanted)| holds(&live[key], wanted))
        }
        (Value::Array(live), Value::Array(wanted)) => {
            live.len() == wanted.len() && live.iter().zip(wanted).all(|(live, wanted)| holds(live, wanted))
        }
        // Go leaves out empty values.
        (Value::Null, Value::Array(wanted)) => wanted.is_empty(),
        (Value::Null, _) => wanted == "",
        _ => live == wanted,
    }
}

/// Whether an earlier apply set a field that this one leaves out, and so would remove.
fn drops(wanted: &Value, owned: &Value) -> bool {
    let fields = owned.as_object().into_iter().flatten();
    fields.filter_map(|(key, below)| Some((key.strip_prefix("f:")?, below))).any(|(key, below)| match wanted
        .get(key)
    {
        Some(wanted) => drops(wanted, below),
        None if key == "labels" => drops(&Value::Null, below),
        None => key != CREATED_BY,
    })
}

fn narrowed(live: &Value, wanted: &Value) -> Value {
    match (live, wanted) {
        (Value::Object(live), Value::Object(wanted)) => {
            let both = wanted
                .iter()
                .filter_map(|(key, wanted)| Some((key.clone(), narrowed(live.get(key)?, wanted))));
            Value::Object(both.collect())
        }
        (Value::Array(live), Value::Array(wanted)) => {
            live.iter().enumerate().map(|(at, live)| narrowed(live, wanted.get(at).unwrap_or(live))).collect()
        }
        _ => live.clone(),
    }
}

impl fmt::Debug for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.shown())
    }
}

impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.shown().serialize(to)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn secret_data_is_sent_but_never_shown() {
        let secret = Manifest::new(json!({"kind": "Secret", "stringData": {"key": "hunter2"}}));
        assert_eq!(secret.expose()["data"]["key"], "aHVudGVyMg==");
        assert_eq!(json!(secret), json!({"kind": "Secret", "data": {"key": "***"}}));
        assert!(!format!("{secret:?}").contains("aHVu"));
    }

    #[test]
    fn defaults_do_not_count_as_changes_but_removed_fields_do() {
        let manifest = Manifest::new(json!({"metadata": {"name": "a"}, "spec": {"ports": [{"port": 1}]}}));
        let live = |port: u16, owned: Value| {
            let fields = json!([{"manager": "upkeel", "operation": "Apply", "fieldsV1": owned}]);
            json!({"metadata": {"name": "a", "managedFields": fields}, "spec": {"ports": [{"port": port, "protocol": "TCP"}], "x": 1}})
        };
        let label =
            json!({"f:metadata": {"f:labels": {"f:upkeel/created-by": {}}}, "f:spec": {"f:ports": {}}});
        assert!(manifest.is_met_by(&live(1, label.clone())));
        assert!(!manifest.is_met_by(&live(2, label)));
        assert!(!manifest.is_met_by(&live(1, json!({"f:spec": {"f:x": {}}}))));
    }
}
