//! Helpers for the untyped objects that the simulated servers hold.

use base64::{Engine, engine::general_purpose::STANDARD};
use jiff::Timestamp;
use serde_json::Value;

pub use crate::model::text::digest::sha256;

/// Reads fields by JSON pointer. What is absent reads as empty.
pub trait Fields {
    fn at(&self, pointer: &str) -> &Value;

    fn text(&self, pointer: &str) -> &str {
        self.at(pointer).as_str().unwrap_or_default()
    }

    fn items(&self, pointer: &str) -> &[Value] {
        self.at(pointer).as_array().map_or(&[], Vec::as_slice)
    }

    fn name(&self) -> &str {
        self.text("/metadata/name")
    }

    fn namespace(&self) -> &str {
        self.text("/metadata/namespace")
    }

    fn uid(&self) -> &str {
        self.text("/metadata/uid")
    }

    fn label(&self, key: &str) -> &str {
        self.at("/metadata/labels")[key].as_str().unwrap_or_default()
    }

    fn annotation(&self, key: &str) -> &str {
        self.at("/metadata/annotations")[key].as_str().unwrap_or_default()
    }

    /// The name that the store knows this object's kind by, such as `Pod` or `Deployment.apps`.
    fn kind_id(&self) -> String {
        match self.text("/apiVersion").split_once('/') {
            Some((group, _)) => format!("{}.{group}", self.text("/kind")),
            None => self.text("/kind").to_owned(),
        }
    }

    fn condition(&self, kind: &str) -> Option<&Value> {
        self.items("/status/conditions").iter().find(|condition| condition["type"] == kind)
    }

    /// Whether the condition is `True`.
    fn is(&self, kind: &str) -> bool {
        self.condition(kind).is_some_and(|condition| condition["status"] == "True")
    }

    fn is_deleting(&self) -> bool {
        !self.at("/metadata/deletionTimestamp").is_null()
    }

    fn is_owned_by(&self, owner: &Value) -> bool {
        self.items("/metadata/ownerReferences").iter().any(|reference| reference["uid"] == owner.uid())
    }

    /// A decoded value of a Secret.
    fn secret(&self, key: &str) -> String {
        decode(self.at("/data")[key].as_str().unwrap_or_default())
    }
}

impl Fields for Value {
    fn at(&self, pointer: &str) -> &Value {
        // `Value::pointer` allocates for each step, and the reactors read a lot.
        pointer.split('/').skip(1).fold(self, |value, step| match value {
            Value::Array(_) => step.parse().map_or(&Value::Null, |index: usize| &value[index]),
            _ => &value[step],
        })
    }
}

/// A JSON merge patch (RFC 7386).
pub fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else {
        *target = patch.clone();
        return;
    };
    if !target.is_object() {
        *target = Value::Object(Default::default());
    }
    let Value::Object(fields) = target else { return };
    for (key, change) in changes {
        if change.is_null() {
            fields.shift_remove(key);
        } else {
            merge(fields.entry(key).or_insert(Value::Null), change);
        }
    }
}

pub fn owner_reference(owner: &Value) -> Value {
    serde_json::json!({
        "apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": owner.name(), "uid": owner.uid(),
        "controller": true, "blockOwnerDeletion": true,
    })
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    STANDARD.encode(bytes)
}

pub fn decode(text: &str) -> String {
    String::from_utf8_lossy(&STANDARD.decode(text).unwrap_or_default()).into_owned()
}

pub fn timestamp(time: Timestamp) -> String {
    format!("{time:.0}")
}

/// The same seed always gives the same UUID.
pub fn uuid(seed: &str) -> String {
    let hex = sha256(seed);
    format!("{}-{}-4{}-a{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}

/// Characters like those that Kubernetes appends to generated names.
pub fn suffix(seed: &str, length: usize) -> String {
    const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
    let digest = ring::digest::digest(&ring::digest::SHA256, seed.as_bytes());
    digest
        .as_ref()
        .iter()
        .take(length)
        .map(|byte| ALPHABET[*byte as usize % ALPHABET.len()] as char)
        .collect()
}
