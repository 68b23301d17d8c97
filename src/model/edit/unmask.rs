//! Puts the real values back where an edited object still shows their masks.

use serde_json::Value;

use crate::model::redact::HIDDEN;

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

/// A file in a ConfigMap can have a masked password on one line and an edit on another.
fn by_line(edited: &str, shown: &str, real: &str) -> Option<String> {
    let [shown, real] = [shown, real].map(|text| text.split('\n').collect::<Vec<_>>());
    let line = |line| {
        let mut was = shown.iter().zip(&real).filter(|(shown, _)| **shown == line).map(|(_, real)| *real);
        let masked = |line: &str| line.contains(HIDDEN);
        if masked(line) { was.next().filter(|first| was.all(|other| other == *first)) } else { Some(line) }
    };
    let lines: Vec<_> = edited.split('\n').map(line).collect::<Option<_>>()?;
    (shown.len() == real.len()).then(|| lines.join("\n"))
}
