//! An object as text for a user to change, and the changes that the new text stands for.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::manifest::{reference, to_yaml};
use super::object::ObjectRef;
use super::op::{Change, Encoding, FieldPath, Pinned};
use super::redact::{self, HIDDEN};
use super::text::strip_controls;
use super::yaml::{self, Document, Problem};

type Validator = dyn Fn(&Document) -> Vec<Problem> + Send + Sync;

/// An object that may be edited, with the rules of its kind.
#[derive(Clone)]
pub struct Editable {
    pub object: ObjectRef,
    pub validator: Arc<Validator>,
}

impl PartialEq for Editable {
    fn eq(&self, other: &Self) -> bool {
        self.object == other.object
    }
}

impl Eq for Editable {}

impl fmt::Debug for Editable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}

/// What a user owns of an object: no status, and none of the server's bookkeeping.
pub fn editable_part(live: &Value) -> Value {
    let mut part = live.clone();
    if let Some(fields) = part.as_object_mut() {
        fields.shift_remove("status");
        if let Some(Value::Object(metadata)) = fields.get_mut("metadata") {
            metadata.retain(|key, _| ["name", "namespace", "labels", "annotations"].contains(&key.as_str()));
        }
    }
    part
}

/// The object as the user was shown it. It holds no secret.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub object: Pinned,
    shown: Value,
}

fn masked(live: &Value) -> Value {
    fn disarm(value: &mut Value) {
        match value {
            Value::String(text) if text.split('\n').any(|line| strip_controls(line) != line) => {
                *text = HIDDEN.to_owned()
            }
            Value::Array(items) => items.iter_mut().for_each(disarm),
            Value::Object(fields) => fields.values_mut().for_each(disarm),
            _ => {}
        }
    }
    let mut shown = editable_part(live);
    redact::object(&mut shown);
    disarm(&mut shown);
    shown
}

impl Draft {
    pub fn of(live: &Value) -> Self {
        let uid = live["metadata"]["uid"].as_str().unwrap_or_default().to_owned();
        Self { object: Pinned { object: reference(live), uid, resource_version: None }, shown: masked(live) }
    }

    pub fn text(&self) -> String {
        to_yaml(&self.shown).lines().map(|line| strip_controls(line) + "\n").collect()
    }

    /// What the text changes, or why it cannot be saved. Warnings come with the changes.
    pub fn read(&self, text: &str, validator: &Validator) -> (Vec<Change>, Vec<Problem>) {
        let document = match yaml::read_one(&self.object.object.name, text.as_bytes()) {
            Ok(document) => document,
            Err(problem) => return (Vec::new(), vec![problem]),
        };
        let (changes, mut problems) = (changes(&self.shown, document.value()), validator(&document));
        for change in &changes {
            let keys: Vec<&str> = change.path.0.iter().map(String::as_str).collect();
            let message = match keys[..] {
                ["metadata", "labels" | "annotations", ..] if !holds_hidden(change) => continue,
                _ if holds_hidden(change) => "it holds a value that is hidden here. Change it with `oc edit`",
                ["apiVersion" | "kind" | "metadata" | "status", ..] => {
                    "this cannot be changed here. Put it back"
                }
                _ => continue,
            };
            problems.push(keys.iter().fold(document.root(), |field, key| field.key(key)).error(message));
        }
        problems.sort_by_key(|problem| (problem.severity, problem.line));
        (changes, problems)
    }

    /// Takes in what others have done to the fields that these changes set, and returns their changes.
    /// The user has then been told, so saving again overwrites them.
    pub fn absorb_conflicts(&mut self, own: &[Change], live: &Value) -> Vec<Change> {
        let live = masked(live);
        let theirs = |change: &Change| Change { to: change.path.get(&live).clone(), ..change.clone() };
        let clashes = |change: &&Change| ![&change.from, &change.to].contains(&change.path.get(&live));
        let conflicts: Vec<Change> = own.iter().filter(clashes).map(theirs).collect();
        for conflict in &conflicts {
            conflict.path.set(&mut self.shown, conflict.to.clone());
        }
        conflicts
    }
}

fn holds_hidden(change: &Change) -> bool {
    [&change.from, &change.to].iter().any(|value| value.to_string().contains(HIDDEN))
}

/// One change for each field that differs. A list is one field, as in a merge patch.
pub fn changes(from: &Value, to: &Value) -> Vec<Change> {
    fn walk(path: &[String], from: &Value, to: &Value, found: &mut Vec<Change>) {
        match (from, to) {
            _ if from == to => {}
            (Value::Object(old), Value::Object(new)) => {
                for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                    walk(&[path, std::slice::from_ref(key)].concat(), &from[key], &to[key], found);
                }
            }
            _ => {
                let path = FieldPath(path.to_vec());
                found.push(Change { path, from: from.clone(), to: to.clone(), encoding: Encoding::Plain });
            }
        }
    }
    let mut found = Vec::new();
    walk(&[], from, to, &mut found);
    found
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn live() -> Value {
        json!({
            "apiVersion": "example.com/v1", "kind": "Thing",
            "metadata": {"name": "a", "uid": "1", "resourceVersion": "7", "annotations": {"password": "hunter2", "note": "\u{1b}[2J"}},
            "spec": {"size": 1, "on": "yes", "port": "080", "pem": "a\nb\n", "gone": true},
            "status": {"ready": true},
        })
    }

    fn read(draft: &Draft, from: &str, to: &str) -> (Vec<Change>, Vec<Problem>) {
        draft.read(&draft.text().replace(from, to), &|_| Vec::new())
    }

    #[test]
    fn the_text_hides_secrets_and_by_itself_changes_nothing() {
        let draft = Draft::of(&live());
        let text = draft.text();
        assert!(
            ["hunter2", "\u{1b}", "status", "resourceVersion"].iter().all(|part| !text.contains(part)),
            "{text}"
        );
        assert_eq!(read(&draft, "", ""), (vec![], vec![]));
    }

    #[test]
    fn only_edited_fields_are_changed() {
        let (changes, problems) = read(&Draft::of(&live()), "gone: true", "new: [1]");
        let expected = [
            Change::new(&["spec", "gone"], true, Value::Null),
            Change::new(&["spec", "new"], Value::Null, json!([1])),
        ];
        assert_eq!((changes, problems), (expected.into(), vec![]));
    }

    #[test]
    fn identity_and_hidden_values_cannot_be_edited() {
        let draft = Draft::of(&live());
        assert_eq!(read(&draft, "name: a", "name: b").1[0].field, "metadata.name");
        assert!(read(&draft, "password", "other").1[0].message.contains("hidden"));
        assert!(read(&draft, "size: 1", "size: [").1[0].is_error());
    }

    #[test]
    fn a_conflict_is_told_once() {
        let (mut draft, mut live) = (Draft::of(&live()), live());
        let text = draft.text().replace("size: 1", "size: 2");
        let own = |draft: &Draft| draft.read(&text, &|_| Vec::new()).0;
        live["spec"]["gone"] = false.into();
        assert_eq!(draft.absorb_conflicts(&own(&draft), &live), []);
        live["spec"]["size"] = 5.into();
        assert_eq!(draft.absorb_conflicts(&own(&draft), &live), [Change::new(&["spec", "size"], 1, 5)]);
        assert_eq!(own(&draft), [Change::new(&["spec", "size"], 5, 2)]);
        assert_eq!(draft.absorb_conflicts(&own(&draft), &live), []);
    }
}
