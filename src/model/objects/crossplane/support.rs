//! Crossplane's objects beside the tree that explain a failure in it.

use serde_json::Value;

use crate::model::text::json::{items, owned_text};
use crate::model::world::feed::Feed;
use crate::model::world::object::{Kind, With, kinds};

kinds! {
    "apiextensions.crossplane.io";
    MANAGED_DEFINITION = "ManagedResourceDefinition";
}

pub fn locks() -> Feed<With<Lock>> {
    Feed::watch("crossplane/lock", super::LOCK)
}

pub fn managed_definitions() -> Feed<With<ManagedDefinition>> {
    Feed::watch("crossplane/managed-definitions", MANAGED_DEFINITION)
}

#[derive(Debug, Clone)]
pub struct ManagedDefinition {
    pub kind: Kind,
    pub is_active: bool,
}

impl From<&Value> for ManagedDefinition {
    fn from(definition: &Value) -> Self {
        let spec = &definition["spec"];
        let kind = Kind {
            group: owned_text(&spec["group"]).into(),
            kind: owned_text(&spec["names"]["kind"]).into(),
        };
        Self { kind, is_active: spec["state"] == "Active" }
    }
}

#[derive(Debug, Clone)]
pub struct Lock(pub Vec<Locked>);

#[derive(Debug, Clone)]
pub struct Locked {
    pub revision: String,
    pub source: String,
    pub dependencies: Vec<Dependency>,
}

#[derive(Debug, Clone)]
pub struct Dependency {
    pub kind: Kind,
    pub source: String,
    pub constraints: String,
}

impl From<&Value> for Lock {
    fn from(lock: &Value) -> Self {
        let dependency = |raw: &Value| Dependency {
            kind: Kind::of(
                "pkg.crossplane.io/v1",
                raw["kind"].as_str().or(raw["type"].as_str()).unwrap_or("Package"),
            ),
            source: owned_text(&raw["package"]),
            constraints: owned_text(&raw["constraints"]),
        };
        let locked = |raw: &Value| Locked {
            revision: owned_text(&raw["name"]),
            source: owned_text(&raw["source"]),
            dependencies: items(&raw["dependencies"]).map(dependency).collect(),
        };
        Self(items(&lock["packages"]).map(locked).collect())
    }
}
