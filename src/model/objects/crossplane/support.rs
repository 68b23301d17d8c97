//! Objects beside the tree that explain a failure in it: the lock, events, bindings and pull secrets.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::model::feed::Feed;
use crate::model::json::{items, owned_text, text};
use crate::model::object::{Kind, Meta, Object, ObjectRef};
use crate::model::objects::workload::SECRET;
use crate::model::redact;

pub const CLUSTER_ROLE_BINDING: Kind = Kind::new("rbac.authorization.k8s.io", "ClusterRoleBinding");
pub const MANAGED_DEFINITION: Kind = Kind::new("apiextensions.crossplane.io", "ManagedResourceDefinition");

/// An object's metadata and the few fields that `T` takes from it.
#[derive(Debug, Clone)]
pub struct With<T> {
    pub metadata: Meta,
    pub fields: T,
}

impl<'de, T: for<'a> From<&'a Value>> Deserialize<'de> for With<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let object = Value::deserialize(from)?;
        let metadata = Meta::deserialize(&object["metadata"]).map_err(D::Error::custom)?;
        Ok(Self { metadata, fields: T::from(&object) })
    }
}

impl<T: for<'a> From<&'a Value> + Send + Sync + 'static> Object for With<T> {
    fn meta(&self) -> &Meta {
        &self.metadata
    }
}

pub fn locks() -> Feed<With<Lock>> {
    Feed::watch("crossplane/lock", Kind::new(super::PACKAGES, "Lock"))
}

pub fn warnings(reason: &str) -> Feed<With<Warning>> {
    Feed::watch(format!("crossplane/events/{reason}"), Kind::new("", "Event"))
        .fields(format!("type=Warning,reason={reason}"))
}

pub fn bindings() -> Feed<With<Binding>> {
    Feed::watch("crossplane/bindings", CLUSTER_ROLE_BINDING)
}

pub fn pull_secret(namespace: &str, name: &str) -> Feed<With<PullSecret>> {
    Feed::watch("crossplane/pull-secret", SECRET).within(namespace).only(name)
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

#[derive(Debug, Clone)]
pub struct Warning {
    pub about: ObjectRef,
    pub message: String,
    pub last: Option<Timestamp>,
}

impl From<&Value> for Warning {
    fn from(event: &Value) -> Self {
        let about = &event["involvedObject"];
        let times = [&event["lastTimestamp"], &event["eventTime"], &event["metadata"]["creationTimestamp"]];
        Self {
            about: Kind::of(text(&about["apiVersion"]), text(&about["kind"]))
                .at(text(&about["namespace"]), text(&about["name"])),
            message: redact::text(text(&event["message"])).into_owned(),
            last: times.into_iter().find_map(|time| time.as_str()?.parse().ok()),
        }
    }
}

/// The service accounts of a binding, by namespace and name.
#[derive(Debug, Clone)]
pub struct Binding {
    pub role: String,
    pub accounts: Vec<(String, String)>,
}

impl From<&Value> for Binding {
    fn from(binding: &Value) -> Self {
        let accounts = items(&binding["subjects"]).filter(|subject| subject["kind"] == "ServiceAccount");
        Self {
            role: owned_text(&binding["roleRef"]["name"]),
            accounts: accounts
                .map(|subject| (owned_text(&subject["namespace"]), owned_text(&subject["name"])))
                .collect(),
        }
    }
}

/// Only the hosts that a pull secret has a login for.
#[derive(Debug, Clone)]
pub struct PullSecret {
    pub hosts: Vec<String>,
}

impl From<&Value> for PullSecret {
    fn from(secret: &Value) -> Self {
        let file = |key: &str| -> Option<Value> {
            serde_json::from_slice(&BASE64_STANDARD.decode(secret["data"][key].as_str()?).ok()?).ok()
        };
        let logins =
            file(".dockerconfigjson").map(|file| file["auths"].clone()).or_else(|| file(".dockercfg"));
        let host = |address: &str| {
            let address = address.split_once("://").map_or(address, |(_, rest)| rest);
            let address = address.rsplit_once('@').map_or(address, |(_, rest)| rest);
            address.split_once('/').map_or(address, |(host, _)| host).to_lowercase()
        };
        let logins = logins.as_ref().and_then(Value::as_object).into_iter().flatten();
        Self { hosts: logins.map(|(address, _)| host(address)).collect() }
    }
}
