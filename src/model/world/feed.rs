//! A feed names a source, says where it comes from, and fixes the type of its items.

use std::any::Any;
use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::Arc;

use super::object::{Key, Kind, Object};
use crate::model::text::redact;

/// What to list and watch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub kind: Kind,
    pub namespace: Option<String>,
    pub labels: Option<String>,
    pub fields: Option<String>,
    pub metadata_only: bool,
    /// Asks for the rows that `oc get` prints.
    pub as_table: bool,
}

impl Query {
    pub fn all(kind: Kind) -> Self {
        Self { kind, namespace: None, labels: None, fields: None, metadata_only: false, as_table: false }
    }
}

/// An item of any source. Two are equal only if they are the same allocation.
#[derive(Debug, Clone)]
pub struct Item(pub Arc<dyn Any + Send + Sync>);

impl Item {
    pub fn new(item: impl Any + Send + Sync) -> Self {
        Self(Arc::new(item))
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Decoded {
    pub key: Key,
    pub resource_version: String,
    pub item: Item,
}

/// A query, and how to turn each object's JSON into the projection that is kept.
#[derive(Debug, Clone)]
pub struct Watch {
    pub query: Query,
    pub decode: fn(&str) -> serde_json::Result<Decoded>,
}

/// Two feeds with one name are one source, so a name belongs to one query and one item type.
#[derive(Debug)]
pub struct Feed<T> {
    pub name: Cow<'static, str>,
    /// `None` for sources that something other than a Kubernetes watch fills.
    pub watch: Option<Watch>,
    item: PhantomData<fn() -> T>,
}

impl<T> Feed<T> {
    /// A source that a poll, a probe or the journal fills.
    pub fn external(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), watch: None, item: PhantomData }
    }

    fn narrowed(mut self, narrow: impl FnOnce(&mut Query)) -> Self {
        if let Some(watch) = &mut self.watch {
            narrow(&mut watch.query);
        }
        self
    }

    /// One namespace, which becomes part of the source's name.
    pub fn within(mut self, namespace: &str) -> Self {
        self.name = format!("{}/{namespace}", self.name).into();
        self.narrowed(|query| query.namespace = Some(namespace.to_owned()))
    }

    /// One object, whose name becomes part of the source's name.
    pub fn only(mut self, name: &str) -> Self {
        self.name = format!("{}/{name}", self.name).into();
        self.fields(format!("metadata.name={name}"))
    }

    pub fn labels(self, selector: impl Into<String>) -> Self {
        self.narrowed(|query| query.labels = Some(selector.into()))
    }

    pub fn fields(self, selector: impl Into<String>) -> Self {
        self.narrowed(|query| query.fields = Some(selector.into()))
    }

    pub fn metadata_only(self) -> Self {
        self.narrowed(|query| query.metadata_only = true)
    }
}

impl<T: Object> Feed<T> {
    /// Every object of a kind, in all namespaces.
    pub fn watch(name: impl Into<Cow<'static, str>>, kind: Kind) -> Self {
        let decode = if kind == Kind::new("", "Secret") { decode_secret::<T> } else { decode::<T> };
        Self { watch: Some(Watch { query: Query::all(kind), decode }), ..Self::external(name) }
    }
}

/// The projection drops the values, which another object's message may still quote.
fn decode_secret<T: Object>(json: &str) -> serde_json::Result<Decoded> {
    redact::remember_secret(&serde_json::from_str(json)?);
    decode::<T>(json)
}

fn decode<T: Object>(json: &str) -> serde_json::Result<Decoded> {
    let object: T = serde_json::from_str(json)?;
    let (key, resource_version) = (object.meta().key(), object.meta().resource_version.clone());
    redact::never_hide(&key.namespace);
    Ok(Decoded { key, resource_version, item: Item::new(object) })
}
