//! Events, which say why an object is not getting anywhere.

use jiff::Timestamp;
use serde_json::Value;

use super::EVENT;
use crate::model::text::json::{owned_text, text};
use crate::model::text::redact;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Kind, Meta, ObjectRef, With};
use crate::model::world::source::Source;

pub fn events(about: &Kind) -> Feed<With<Event>> {
    Feed::watch(format!("events/{}", about.qualified()), EVENT).fields(format!("involvedObject.kind={about}"))
}

pub fn warnings(reason: &str) -> Feed<With<Event>> {
    Feed::watch(format!("crossplane/events/{reason}"), EVENT).fields(format!("type=Warning,reason={reason}"))
}

pub fn all_warnings() -> Feed<With<Event>> {
    Feed::watch("events/warnings", EVENT).fields("type=Warning")
}

#[derive(Debug, Clone)]
pub struct Event {
    pub about: ObjectRef,
    uid: Option<String>,
    pub last: Option<Timestamp>,
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
}

impl From<&Value> for Event {
    fn from(event: &Value) -> Self {
        let about = &event["involvedObject"];
        let times = [
            &event["series"]["lastObservedTime"],
            &event["lastTimestamp"],
            &event["eventTime"],
            &event["metadata"]["creationTimestamp"],
        ];
        Self {
            about: Kind::of(text(&about["apiVersion"]), text(&about["kind"]))
                .at(text(&about["namespace"]), text(&about["name"])),
            uid: about["uid"].as_str().map(str::to_owned),
            last: times.into_iter().find_map(|time| time.as_str()?.parse().ok()),
            is_warning: event["type"] == "Warning",
            reason: owned_text(&event["reason"]),
            message: redact::text(text(&event["message"])).into_owned(),
        }
    }
}

impl Event {
    /// Whether it is about this very object, and not an earlier one of its name.
    pub fn is_about(&self, object: &Meta) -> bool {
        self.about.name == object.name && self.uid.as_ref().is_none_or(|uid| *uid == object.uid)
    }
}

/// The latest warning about the object, or else its latest event.
pub fn telling_event<'a>(events: &'a Source<With<Event>>, about: &Meta) -> Option<&'a Event> {
    let beside = events.within(&about.namespace).map(|event| &event.fields);
    beside.filter(|event| event.is_about(about)).max_by_key(|event| (event.is_warning, event.last))
}
