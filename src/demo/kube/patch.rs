//! The kinds of patch beside the plain merge.

use serde_json::Value;

use super::Failure;
use crate::demo::json::{Fields, merge};

/// A merge in which lists of named items, such as containers, are merged by name.
pub fn strategic(target: &mut Value, patch: &Value) {
    match (&mut *target, patch) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (key, change) in changes.iter().filter(|(key, _)| !key.starts_with('$')) {
                if change.is_null() {
                    fields.shift_remove(key);
                } else {
                    strategic(fields.entry(key).or_insert(Value::Null), change);
                }
            }
        }
        (Value::Array(items), Value::Array(changes))
            if !changes.is_empty() && changes.iter().all(|change| change["name"].is_string()) =>
        {
            for change in changes {
                match items.iter_mut().find(|item| item["name"] == change["name"]) {
                    Some(item) => strategic(item, change),
                    None => items.push(change.clone()),
                }
            }
        }
        _ => merge(target, patch),
    }
}

/// A JSON patch (RFC 6902) without `move` and `copy`.
pub fn operations(target: &mut Value, patch: &Value) -> Result<(), Failure> {
    for operation in patch.as_array().ok_or_else(|| Failure::bad_request("a JSON patch must be a list"))? {
        let (op, path) = (operation.text("/op"), operation.text("/path"));
        operate(target, op, path, operation["value"].clone())
            .ok_or_else(|| Failure::invalid(format!("the patch cannot {op} {path}")))?;
    }
    Ok(())
}

fn operate(target: &mut Value, op: &str, path: &str, value: Value) -> Option<()> {
    let (parent, key) = path.rsplit_once('/')?;
    let key = key.replace("~1", "/").replace("~0", "~");
    match op {
        "test" => return (target.pointer(path).unwrap_or(&Value::Null) == &value).then_some(()),
        "replace" => return target.pointer_mut(path).map(|field| *field = value),
        _ => {}
    }
    match (op, target.pointer_mut(parent)?) {
        ("add", Value::Object(fields)) => drop(fields.insert(key, value)),
        ("add", Value::Array(items)) if key == "-" => items.push(value),
        ("add", Value::Array(items)) => {
            items.insert(key.parse().ok().filter(|at| *at <= items.len())?, value)
        }
        ("remove", Value::Object(fields)) => drop(fields.shift_remove(&key)?),
        ("remove", Value::Array(items)) => {
            drop(items.remove(key.parse().ok().filter(|at| *at < items.len())?))
        }
        _ => return None,
    }
    Some(())
}
