//! An object as text for a user to change, and the changes that the new text stands for.

mod unmask;

use std::fmt;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use self::unmask::unmask;
use super::highlight::unfolded;
use super::manifest::pinned;
use super::op::{Change, Encoding, FieldPath};
use crate::model::input::yaml::{self, Document, Problem};
use crate::model::objects::k8s::SECRET;
use crate::model::text::redact::HIDDEN;
use crate::model::text::{is_control, strip_controls};
use crate::model::world::mask;
use crate::model::world::object::{ObjectRef, Pinned};

type Validator = dyn Fn(&Document) -> Vec<Problem> + Send + Sync;

/// An object that may be edited, with the rules of its kind.
#[derive(Clone)]
pub struct Editable {
    pub object: ObjectRef,
    pub validator: Arc<Validator>,
}

impl Editable {
    /// For a kind whose rules only the server knows.
    pub fn unchecked(object: ObjectRef) -> Self {
        Self { object, validator: Arc::new(|_| Vec::new()) }
    }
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
            metadata.retain(|key, _| {
                ["name", "namespace", "labels", "annotations", "finalizers"].contains(&key.as_str())
            });
        }
    }
    part
}

/// The object as the user was shown it, and the values that its masks stand for.
#[derive(Clone, PartialEq)]
pub struct Draft {
    pub object: Pinned,
    shown: Value,
    real: Value,
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}

fn is_unprintable(c: char) -> bool {
    is_control(c) && !matches!(c, '\n' | '\t')
}

/// The editable part with no secret, and no text that could steer a terminal.
fn masked(live: &Value) -> Value {
    fn disarm(value: &mut Value) {
        match value {
            Value::String(text) if text.contains(is_unprintable) => *text = HIDDEN.to_owned(),
            Value::Array(items) => items.iter_mut().for_each(disarm),
            Value::Object(fields) => fields.values_mut().for_each(disarm),
            _ => {}
        }
    }
    let mut shown = editable_part(live);
    mask::object(&mut shown);
    disarm(&mut shown);
    shown
}

/// The same changes between two whole objects, with the values that may be shown and journalled.
pub fn as_shown(changes: &[Change], from: &Value, to: &Value) -> Vec<Change> {
    let (from, to) = (masked(from), masked(to));
    let shown = |change: &Change| {
        let [from, to] = [&from, &to].map(|object| change.path.get(object).clone());
        Change { from, to, ..change.clone() }
    };
    changes.iter().map(shown).collect()
}

/// For the journal. A value with one hidden part may have another that nothing gave away, so none of it is kept.
pub fn without_text<S: serde::Serializer>(changes: &[Change], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(changes.iter().cloned().map(|mut change| {
        if [&change.from, &change.to].iter().any(|value| value.to_string().contains(HIDDEN)) {
            let values = [&mut change.from, &mut change.to].into_iter();
            values.filter(|value| !value.is_null()).for_each(|value| *value = HIDDEN.into());
        }
        change
    }))
}

/// A server's refusal without the secrets that it may quote. It quotes the whole object if it cannot decode it.
pub fn without_secrets(message: &str, object: &Value) -> String {
    fn strike(message: &mut String, real: &Value, shown: &Value) {
        match real {
            Value::String(secret) if real != shown && secret.len() > 3 => {
                *message = message.replace(secret, HIDDEN)
            }
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(at, it)| strike(message, it, &shown[at]))
            }
            Value::Object(fields) => fields.iter().for_each(|(key, it)| strike(message, it, &shown[key])),
            _ => {}
        }
    }
    let quote = message.split_once("patch: Invalid value: ").map(|(_, quoted)| quoted);
    let mut message = quote
        .map_or(message, |quoted| {
            let ends =
                ["}\": ", "]\": ", "}: "].iter().filter_map(|end| Some(quoted.rfind(end)? + end.len()));
            ends.max().map_or("it cannot decode the object", |end| &quoted[end..])
        })
        .to_owned();
    strike(&mut message, &editable_part(object), &masked(object));
    message
}

impl Draft {
    pub fn of(live: &Value) -> Self {
        Self { object: pinned(live), shown: masked(live), real: editable_part(live) }
    }

    pub fn text(&self) -> String {
        let printable = |line: &str| line.split('\t').map(strip_controls).collect::<Vec<_>>().join("\t");
        unfolded(&self.shown).lines().map(|line| printable(line) + "\n").collect()
    }

    pub fn replicas(&self) -> Option<u32> {
        self.real["spec"]["replicas"].as_u64()?.try_into().ok()
    }

    /// What the text changes, or why it cannot be saved. Warnings come with the changes.
    /// The changes hold real values: a mask that was left alone changes nothing, and none is ever written.
    pub fn read(&self, text: &str, validator: &Validator) -> (Vec<Change>, Vec<Problem>) {
        let document = match yaml::read_one(&self.object.object.name, text.as_bytes()) {
            Ok(document) => document,
            Err(problem) => return (Vec::new(), vec![problem]),
        };
        let error = |keys: &[String], message: &str| {
            keys.iter().fold(document.root(), |field, key| field.key(key)).error(message)
        };
        let (mut lost, mut problems) = (Vec::new(), validator(&document));
        let changes =
            changes(&self.real, &unmask(document.value(), [&self.shown, &self.real], &[], &mut lost));
        let advice = "*** stands for a hidden value only where it was. Put it back, or type the whole value";
        problems.extend(lost.iter().map(|keys| error(keys, advice)));
        for change in changes.iter().filter(|change| !lost.contains(&change.path.0)) {
            let keys: Vec<&str> = change.path.0.iter().map(String::as_str).collect();
            let message = match keys[..] {
                [] => "this is no longer an object",
                ["metadata", "labels" | "annotations" | "finalizers", ..] => continue,
                ["apiVersion" | "kind" | "metadata" | "status", ..] => {
                    "this cannot be changed here. Put it back"
                }
                ["data", _] if self.object.object.kind == SECRET && !is_base64(&change.to) => {
                    "this is not base64. Plain text goes under stringData"
                }
                _ => continue,
            };
            problems.push(error(&change.path.0, message));
        }
        problems.sort_by_key(|problem| (problem.severity, problem.line));
        (changes, problems)
    }

    /// Takes in what others have done to the fields that these changes set, and returns their changes, masked.
    /// The user has then been told, so saving again overwrites them.
    pub fn absorb_conflicts(&mut self, own: &[Change], live: &Value) -> Vec<Change> {
        let theirs = |change: &Change| Change { to: change.path.get(live).clone(), ..change.clone() };
        let clashes = |change: &&Change| ![&change.from, &change.to].contains(&change.path.get(live));
        let conflicts: Vec<Change> = own.iter().filter(clashes).map(theirs).collect();
        let shown = as_shown(&conflicts, &self.real, live);
        for (real, shown) in conflicts.iter().zip(&shown) {
            real.path.set(&mut self.real, real.to.clone());
            shown.path.set(&mut self.shown, shown.to.clone());
        }
        shown
    }
}

fn is_base64(value: &Value) -> bool {
    value.is_null()
        || value.as_str().is_some_and(|text| BASE64_STANDARD.decode(text.replace('\n', "")).is_ok())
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

    fn workload() -> Value {
        let env =
            json!([{"name": "A_PASSWORD", "value": "first"}, {"name": "B_PASSWORD", "value": "second"}]);
        json!({
            "apiVersion": "v1", "kind": "Thing", "metadata": {"name": "a"},
            "spec": {"containers": [{"name": "web", "image": "web:1", "env": env}],
                     "logins": [{"host": "one", "token": "third"}, {"host": "two", "token": "fourth"}],
                     "file": "level=1\n\tpassword=fifth\n"},
        })
    }

    #[test]
    fn a_mask_beside_an_edit_gets_its_own_value_back() {
        let draft = Draft::of(&workload());
        assert!(["first", "second", "third", "fourth", "fifth"].iter().all(|it| !draft.text().contains(it)));
        for (from, to) in [("web:1", "web:2"), ("two", "three"), ("level=1", "level=2")] {
            let wanted: Value = serde_json::from_str(&workload().to_string().replace(from, to)).unwrap();
            assert_eq!(read(&draft, from, to), (changes(&workload(), &wanted), vec![]));
        }
    }

    #[test]
    fn masks_that_look_alike_keep_their_own_values() {
        let file = "top: 1\na:\n  user: x\n  token: first\nb:\n  user: y\n  token: second\n  apiKey: |\n    third\n    fourth\n\
                    key: |\n  -----BEGIN PRIVATE KEY-----\n  fifth\n  -----END PRIVATE KEY-----\nend: 1\n";
        let map = |file: &str| json!({"kind": "ConfigMap", "data": {"file": file}});
        let draft = Draft::of(&map(file));
        assert!(["first", "second", "third", "fourth", "fifth"].iter().all(|it| !draft.text().contains(it)));
        for (from, to) in [("top: 1", "top: 2"), ("user: y", "user: z"), (": 1", ": 2"), ("user: ", "name: ")]
        {
            assert_eq!(read(&draft, from, to), (changes(&map(file), &map(&file.replace(from, to))), vec![]));
        }
        let swapped = draft
            .text()
            .replace("user: x", "user: t")
            .replace("user: y", "user: x")
            .replace("user: t", "user: y");
        assert!(draft.read(&swapped, &|_| Vec::new()).1[0].message.contains("hidden"));
    }

    #[test]
    fn a_mask_that_has_moved_is_refused() {
        let draft = Draft::of(&workload());
        for (from, to) in [("B_PASSWORD", "C_PASSWORD"), ("host: ", "host: new-"), ("password=", "token=")] {
            assert!(read(&draft, from, to).1[0].message.contains("hidden"), "{from}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::model::seeded())]
        #[test]
        fn untouched_text_changes_nothing(text in "(yes|010|1e3|~|[a *#:'\"|>\t\r\n界-]){0,8}") {
            let draft = Draft::of(&json!({"kind": "Thing", "data": {"list": [text], "last": text}}));
            proptest::prop_assert_eq!(read(&draft, "", ""), (vec![], vec![]));
        }
    }

    #[test]
    fn a_refusal_quotes_no_secret() {
        let whole = workload().to_string();
        let quoting =
            format!(r#"Thing "a" is invalid: patch: Invalid value: {whole:?}: unknown field "spec.x""#);
        assert_eq!(without_secrets(&quoting, &workload()), r#"unknown field "spec.x""#);
        assert_eq!(without_secrets(r#"Invalid value: "second""#, &workload()), r#"Invalid value: "***""#);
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
