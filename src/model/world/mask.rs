//! Hides the secrets of a whole object, by the kind and the names of its fields.

use serde_json::Value;

use crate::model::input::yaml::{self, to_yaml};
use crate::model::text::redact::names::{Secrecy, looks_random, secrecy, sounds_secret};
use crate::model::text::redact::{HIDDEN, Style, hide, quoted, remember_fields, strings};

/// Makes a whole Kubernetes object fit to show, wrapped manifests included.
pub fn object(value: &mut Value) {
    quoted::strike(value);
    mask_fields(value);
    strings(value);
}

/// A file of manifests or values that another program has rendered. Documents with no secret stay as they are.
pub fn rendered(file: &str) -> String {
    let mut documents = vec![String::new()];
    for line in file.split_inclusive('\n') {
        documents.extend(line.starts_with("---").then(String::new).filter(|_| !line.starts_with("----")));
        documents.last_mut().into_iter().for_each(|document| document.push_str(line));
    }
    let read = |text: &String| yaml::read_one("", text.as_bytes()).ok().map(yaml::Document::into_value);
    let values: Vec<_> = documents.iter().map(read).collect();
    values.iter().flatten().for_each(remember_fields);
    let masked = |(text, value): (&String, Option<Value>)| {
        let is_heading = |line: &&str| line.trim_end() == "---" || line.starts_with("# Source: ");
        let heading: String = text.split_inclusive('\n').take_while(is_heading).collect();
        match value {
            // A schema has fields named `password` and `values`, and no secret.
            Some(value) if value["kind"] == "CustomResourceDefinition" => text.clone(),
            Some(value @ (Value::Object(_) | Value::Array(_))) => {
                let mut shown = value.clone();
                object(&mut shown);
                if shown == value {
                    crate::model::text::redact::text(text).into_owned()
                } else {
                    heading + &to_yaml(&shown)
                }
            }
            None if text.contains("Secret") => {
                format!("{heading}# Left out: it is not YAML, and may hold a Secret.\n")
            }
            _ => hide(text, Style::File).into_owned(),
        }
    };
    documents.iter().zip(values).map(masked).collect()
}

fn mask_fields(value: &mut Value) {
    let fields = match value {
        Value::Array(items) => return mask_items(items),
        Value::String(text) if text.trim().contains('\n') => return mask_file(value),
        Value::Object(fields) => fields,
        _ => return,
    };
    fields.shift_remove("managedFields");
    let is_secret = fields.get("kind").is_some_and(|kind| kind == "Secret");
    let holds_files = fields.get("kind").is_some_and(|kind| kind == "ConfigMap");
    let is_oauth_client = fields.get("kind").is_some_and(|kind| kind == "OAuthClient");
    // Environment variables and Helm parameters are `{name, value}` pairs.
    let names_a_secret = fields.get("name").and_then(Value::as_str).is_some_and(sounds_secret);
    for (key, field) in fields.iter_mut() {
        match key.as_str() {
            "data" | "stringData" if is_secret => mask(field),
            "data" if holds_files => {
                field.as_object_mut().into_iter().flatten().for_each(|(_, file)| mask_file(file));
                mask_fields(field);
            }
            "binaryData" if holds_files => mask(field),
            "message" if field.is_string() => {}
            "secret" | "additionalSecrets" if is_oauth_client => mask(field),
            // Ignition keeps whole files in data URLs, the pull secret among them.
            "source" if field.as_str().is_some_and(|url| url.starts_with("data:")) => mask(field),
            "value" if names_a_secret => mask(field),
            "values" | "valuesObject" | "userData" if !field.is_array() => mask(field),
            // A Release's `set` is more of its values.
            "set" if field.is_array() => {
                let pairs = field.as_array_mut().into_iter().flatten();
                pairs.filter_map(|pair| pair.get_mut("value")).for_each(mask);
                mask_fields(field);
            }
            "annotations" => mask_annotations(field),
            key if sounds_secret(key) && (field.is_string() || field.is_number()) => mask(field),
            key if field.as_str().is_some_and(looks_random) && secrecy(key) == Some(Secrecy::Possible) => {
                mask(field)
            }
            _ => mask_fields(field),
        }
    }
}

fn mask_file(file: &mut Value) {
    if let Value::String(text) = file {
        *text = hide(text, Style::File).into_owned();
    }
}

/// `--password` and its value are two items.
fn mask_items(items: &mut [Value]) {
    let mut is_wanted = false;
    for item in items {
        let flag = item.as_str().filter(|word| word.starts_with('-'));
        let wants_next = flag.is_some_and(|flag| !flag.contains('=') && sounds_secret(flag));
        if is_wanted && flag.is_none() {
            mask(item)
        } else {
            mask_fields(item)
        }
        is_wanted = wants_next;
    }
}

/// Tools keep whole copies of an object in annotations, a Secret's data too.
fn mask_annotations(annotations: &mut Value) {
    for (key, value) in annotations.as_object_mut().into_iter().flatten() {
        if sounds_secret(key) || value.as_str().is_some_and(holds_a_document) {
            mask(value);
        }
    }
}

pub fn holds_a_document(annotation: &str) -> bool {
    annotation.trim_start().starts_with(['{', '[']) || annotation.trim().contains('\n')
}

/// Keeps the shape, so that a reader still sees which keys are set.
pub fn mask(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(mask),
        Value::Array(items) => items.iter_mut().for_each(mask),
        Value::Null | Value::Bool(_) => {}
        Value::String(empty) if empty.is_empty() => {}
        _ => *value = HIDDEN.into(),
    }
}
