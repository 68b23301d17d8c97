//! Which fields a cluster's CustomResourceDefinition has.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::CRD;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, objects};

pub fn definition(name: &str) -> Feed<Definition> {
    Feed::watch("customresourcedefinitions", CRD).only(name)
}

#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Raw")]
pub struct Definition {
    pub metadata: Meta,
    /// Those of the stored version.
    pub fields: Fields,
}

/// A tree of field names, in which a list stands for its items. `None` allows any name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Fields(pub Option<BTreeMap<String, Fields>>);

impl Fields {
    pub fn of(schema: &Value) -> Self {
        if schema["items"].is_object() {
            return Self::of(&schema["items"]);
        }
        let is_closed = schema["x-kubernetes-preserve-unknown-fields"] != true;
        let properties = schema["properties"].as_object().filter(|_| is_closed);
        Self(properties.map(|all| all.iter().map(|(name, inner)| (name.clone(), Self::of(inner))).collect()))
    }
}

#[derive(Deserialize)]
struct Raw {
    metadata: Meta,
    #[serde(default)]
    spec: Value,
}

impl From<Raw> for Definition {
    fn from(Raw { metadata, spec }: Raw) -> Self {
        let stored = spec["versions"].as_array().into_iter().flatten().find(|it| it["storage"] == true);
        let fields = stored.map(|version| Fields::of(&version["schema"]["openAPIV3Schema"]));
        Self { metadata, fields: fields.unwrap_or_default() }
    }
}

objects!(Definition);
