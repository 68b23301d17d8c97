//! Puts the real values back where an edited object still shows their masks.

use std::collections::HashMap;

use serde_json::Value;

use crate::model::text::redact::HIDDEN;

/// How many lines above a masked one may tell it from others.
const MOST_CONTEXT: usize = 64;

/// `shown` is `real` as the user was shown it. The keys that lead to a mask whose value cannot be told
/// for certain are added to `lost`.
pub fn unmask(
    edited: &Value,
    [shown, real]: [&Value; 2],
    path: &[&str],
    lost: &mut Vec<Vec<String>>,
) -> Value {
    match edited {
        _ if edited == shown => real.clone(),
        Value::Object(fields) => {
            let field = |(key, field): (&String, &Value)| {
                (
                    key.clone(),
                    unmask(field, [&shown[key], &real[key]], &[path, &[key.as_str()]].concat(), lost),
                )
            };
            Value::Object(fields.iter().map(field).collect())
        }
        Value::Array(items) => {
            let item = |(at, item): (usize, &Value)| {
                let was = origin(items, at, [shown, real])
                    .map_or([&Value::Null; 2], |was| [&shown[was], &real[was]]);
                unmask(item, was, path, lost)
            };
            items.iter().enumerate().map(item).collect()
        }
        Value::String(text) if text.contains(HIDDEN) => {
            let restored =
                shown.as_str().zip(real.as_str()).and_then(|(shown, real)| by_line(text, shown, real));
            lost.extend(restored.is_none().then(|| path.iter().map(|&key| key.to_owned()).collect()));
            restored.map_or_else(|| edited.clone(), Value::from)
        }
        _ => edited.clone(),
    }
}

/// Where an item of a list was before. A guess could hand one item another's password.
fn origin(edited: &[Value], at: usize, [shown, real]: [&Value; 2]) -> Option<usize> {
    let (before, item) = (shown.as_array()?, &edited[at]);
    let only = |is_it: &dyn Fn(&Value) -> bool| {
        let mut found = (0..before.len()).filter(|&was| is_it(&before[was]));
        found.next().filter(|&first| found.all(|other| real[other] == real[first]))
    };
    if item["name"].is_string() {
        return only(&|was| was["name"] == item["name"]);
    }
    let in_place =
        edited.len() == before.len() && edited.iter().zip(before).filter(|(a, b)| a != b).count() <= 1;
    only(&|was| was == item).or(in_place.then_some(at))
}

/// A file in a ConfigMap can have a masked password on one line and an edit on another. Masked lines that look
/// alike are told apart by their place and by the lines above them, which must not contradict each other.
fn by_line(edited: &str, shown: &str, real: &str) -> Option<String> {
    let [edited, shown, real] = [edited, shown, real].map(|text| text.split('\n').collect::<Vec<_>>());
    if shown.len() != real.len() {
        return None;
    }
    let head = edited.iter().zip(&shown).take_while(|(a, b)| a == b).count();
    let tail = edited.iter().rev().zip(shown.iter().rev()).take_while(|(a, b)| a == b).count();
    let mut alike: HashMap<&str, Vec<usize>> = HashMap::new();
    shown.iter().enumerate().for_each(|(was, line)| alike.entry(line).or_default().push(was));
    let is_in_place = edited.len() == shown.len()
        && edited.iter().zip(&shown).all(|(now, was)| now == was || !alike.contains_key(now));
    let by_context = |at: usize| {
        let mut origins = alike.get(edited[at])?.clone();
        for up in 0..=at.min(MOST_CONTEXT) {
            origins.retain(|&was| was >= up && shown[was - up] == edited[at - up]);
            let first = real[*origins.first()?];
            if origins.iter().all(|&other| real[other] == first) {
                return Some(first);
            }
        }
        None
    };
    let line = |(at, line): (usize, &&str)| {
        let from_end = edited.len() - at;
        let by_place = match at {
            _ if !line.contains(HIDDEN) => return Some(edited[at]),
            _ if at < head || is_in_place && *line == shown[at] => return Some(real[at]),
            _ => (from_end <= tail).then(|| real[real.len() - from_end]),
        };
        match (by_place, by_context(at)) {
            (Some(one), Some(other)) if one != other => None,
            (one, other) => one.or(other),
        }
    };
    Some(edited.iter().enumerate().map(line).collect::<Option<Vec<_>>>()?.join("\n"))
}
