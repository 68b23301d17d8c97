//! How objects are named, and the fields that all of them share.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::redact;
use super::text::Tone;

/// A kind in its API group. Discovery supplies the version, plural and scope.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Kind {
    pub kind: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub group: Cow<'static, str>,
}

impl Kind {
    pub const fn new(group: &'static str, kind: &'static str) -> Self {
        Self { group: Cow::Borrowed(group), kind: Cow::Borrowed(kind) }
    }

    /// From the `apiVersion` and `kind` of a manifest or a reference.
    pub fn of(api_version: &str, kind: &str) -> Self {
        let group = api_version.split_once('/').map_or("", |(group, _)| group);
        Self { group: group.to_owned().into(), kind: kind.to_owned().into() }
    }

    /// A cluster-scoped object.
    pub fn named(&self, name: &str) -> ObjectRef {
        ObjectRef { kind: self.clone(), namespace: None, name: name.to_owned() }
    }

    pub fn at(&self, namespace: &str, name: &str) -> ObjectRef {
        ObjectRef { namespace: (!namespace.is_empty()).then(|| namespace.to_owned()), ..self.named(name) }
    }

    /// The form that `oc` cannot mistake for another group's kind.
    pub fn qualified(&self) -> String {
        let kind = self.kind.to_lowercase();
        if matches!(&*self.group, "" | "apps") { kind } else { format!("{kind}.{}", self.group) }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectRef {
    #[serde(flatten)]
    pub kind: Kind,
    pub namespace: Option<String>,
    pub name: String,
}

impl ObjectRef {
    pub fn key(&self) -> Key {
        Key::new(self.namespace.as_deref().unwrap_or_default(), &self.name)
    }
}

impl fmt::Display for ObjectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.key())
    }
}

/// An item's place in its source. The namespace is empty at cluster scope.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub namespace: String,
    pub name: String,
}

impl Key {
    pub fn new(namespace: &str, name: &str) -> Self {
        Self { namespace: namespace.to_owned(), name: name.to_owned() }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.namespace.as_str() {
            "" => f.write_str(&self.name),
            namespace => write!(f, "{namespace}/{}", self.name),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Meta {
    pub name: String,
    pub namespace: String,
    pub uid: String,
    pub resource_version: String,
    pub generation: Option<i64>,
    #[serde(rename = "creationTimestamp")]
    pub created: Option<Timestamp>,
    #[serde(rename = "deletionTimestamp")]
    pub deleted: Option<Timestamp>,
    #[serde(deserialize_with = "or_default")]
    pub labels: BTreeMap<String, String>,
    #[serde(deserialize_with = "plain_annotations")]
    pub annotations: BTreeMap<String, String>,
    #[serde(rename = "ownerReferences", deserialize_with = "or_default")]
    pub owners: Vec<Owner>,
    #[serde(deserialize_with = "or_default")]
    pub finalizers: Vec<String>,
}

impl Meta {
    pub fn key(&self) -> Key {
        Key::new(&self.namespace, &self.name)
    }

    pub fn reference(&self, kind: &Kind) -> ObjectRef {
        kind.at(&self.namespace, &self.name)
    }

    pub fn label(&self, name: &str) -> Option<&str> {
        self.labels.get(name).map(String::as_str)
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.annotations.get(name).map(String::as_str)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Owner {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub uid: String,
}

/// Go writes an empty list or map as `null`.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(from: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

/// Annotations that hold a copy of the object are large and can hold its secrets.
fn plain_annotations<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    let mut annotations: BTreeMap<String, String> = or_default(from)?;
    annotations.retain(|_, value| !redact::holds_a_document(value));
    Ok(annotations)
}

/// The small typed part of a Kubernetes object that upkeel keeps. It holds no secret value.
pub trait Object: DeserializeOwned + Send + Sync + 'static {
    fn meta(&self) -> &Meta;
}

/// Implements [`Object`] for types with a `metadata` field.
macro_rules! objects {
    ($($name:ty),+) => {$(
        impl $crate::model::object::Object for $name {
            fn meta(&self) -> &$crate::model::object::Meta {
                &self.metadata
            }
        }
    )+};
}
pub(crate) use objects;

/// An object of which only the name, labels and owners matter.
#[derive(Debug, Clone, Deserialize)]
pub struct Bare {
    pub metadata: Meta,
}

objects!(Bare);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Status {
    True,
    False,
    #[default]
    #[serde(other)]
    Unknown,
}

impl Status {
    /// For conditions where True is good.
    pub fn tone(self) -> Tone {
        match self {
            Self::True => Tone::Good,
            Self::False => Tone::Bad,
            Self::Unknown => Tone::Warn,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    pub r#type: String,
    pub status: Status,
    pub reason: String,
    pub message: String,
    #[serde(rename = "lastTransitionTime")]
    pub since: Option<Timestamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed_generation: Option<i64>,
}

impl Condition {
    /// `Reason: message`, or whichever of them is set.
    pub fn explanation(&self) -> String {
        match (self.reason.as_str(), self.message.as_str()) {
            (only, "") | ("", only) => only.to_owned(),
            (reason, message) => format!("{reason}: {message}"),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions(#[serde(deserialize_with = "or_default")] pub Vec<Condition>);

impl Conditions {
    pub fn get(&self, name: &str) -> Option<&Condition> {
        self.0.iter().find(|condition| condition.r#type == name)
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.get(name).is_some_and(|condition| condition.status == Status::True)
    }
}
