//! Volume claims, and the events that say why an object is not getting anywhere.

use jiff::Timestamp;
use serde_json::Value;

use super::crossplane::VOLUME_CLAIM;
use super::crossplane::support::{Warning, With};
use crate::model::feed::Feed;
use crate::model::object::{Kind, Meta};
use crate::model::source::Source;

pub const STORAGE_CLASS: Kind = Kind::new("storage.k8s.io", "StorageClass");
pub const CSI_DRIVER_KIND: Kind = Kind::new("storage.k8s.io", "CSIDriver");
pub const VOLUME: Kind = Kind::new("", "PersistentVolume");
pub const DEFAULT_CLASS: &str = "storageclass.kubernetes.io/is-default-class";

pub fn claims() -> Feed<With<Claim>> {
    Feed::watch("persistentvolumeclaims", VOLUME_CLAIM)
}

pub fn events(about: &Kind) -> Feed<With<Event>> {
    Feed::watch(format!("events/{}", about.qualified()), Kind::new("", "Event"))
        .fields(format!("involvedObject.kind={about}"))
}

#[derive(Debug, Clone)]
pub struct Claim {
    pub is_pending: bool,
    /// Empty if it asks for a volume with no class, and absent if it takes the default.
    pub class: Option<String>,
}

impl From<&Value> for Claim {
    fn from(claim: &Value) -> Self {
        let by_annotation = &claim["metadata"]["annotations"]["volume.beta.kubernetes.io/storage-class"];
        Self {
            is_pending: claim["status"]["phase"] == "Pending",
            class: by_annotation.as_str().or(claim["spec"]["storageClassName"].as_str()).map(str::to_owned),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Event {
    name: String,
    uid: Option<String>,
    last: Option<Timestamp>,
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
}

impl From<&Value> for Event {
    fn from(event: &Value) -> Self {
        let Warning { about, message, last } = Warning::from(event);
        Self {
            name: about.name,
            uid: event["involvedObject"]["uid"].as_str().map(str::to_owned),
            last,
            is_warning: event["type"] == "Warning",
            reason: event["reason"].as_str().unwrap_or_default().to_owned(),
            message,
        }
    }
}

/// The latest warning about this very object, or else its latest event.
pub fn telling_event<'a>(events: &'a Source<With<Event>>, about: &Meta) -> Option<&'a Event> {
    let beside = events.iter().filter(|event| event.metadata.namespace == about.namespace);
    beside
        .map(|event| &event.fields)
        .filter(|event| event.name == about.name && event.uid.as_ref().is_none_or(|uid| *uid == about.uid))
        .max_by_key(|event| (event.is_warning, event.last))
}
