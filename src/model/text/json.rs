//! Reads objects of any shape: a field of an unexpected type reads as absent.

use serde_json::Value;

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn owned_text(value: &Value) -> String {
    text(value).to_owned()
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
