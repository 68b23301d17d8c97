//! Label and field selectors.

use serde_json::Value;

use super::Failure;
use crate::demo::json::Fields;

pub struct Selector {
    labels: Vec<Requirement>,
    fields: Vec<Requirement>,
}

struct Requirement {
    key: String,
    /// With none, any value will do.
    values: Option<Vec<String>>,
    negated: bool,
}

impl Selector {
    pub fn parse(labels: &str, fields: &str) -> Result<Self, Failure> {
        Ok(Self { labels: requirements(labels)?, fields: requirements(fields)? })
    }

    pub fn matches(&self, object: &Value) -> bool {
        let field = |key: &str| match key.split('.').fold(object, |value, step| &value[step]) {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        self.labels.iter().all(|label| label.admits(object.at("/metadata/labels")[&label.key].as_str()))
            && self.fields.iter().all(|requirement| requirement.admits(Some(&field(&requirement.key))))
    }
}

impl Requirement {
    fn admits(&self, value: Option<&str>) -> bool {
        let listed = |value| self.values.as_ref().is_none_or(|values| values.iter().any(|one| one == value));
        value.is_some_and(listed) != self.negated
    }
}

fn requirements(text: &str) -> Result<Vec<Requirement>, Failure> {
    let mut in_set = false;
    text.split(|character| {
        in_set = character == '(' || (in_set && character != ')');
        character == ',' && !in_set
    })
    .map(str::trim)
    .filter(|part| !part.is_empty())
    .map(|part| requirement(part).ok_or_else(|| Failure::bad_request(format!("invalid selector: {part}"))))
    .collect()
}

fn requirement(text: &str) -> Option<Requirement> {
    let (key, values, negated) = if let Some((head, set)) = text.split_once('(') {
        let (key, operator) = head.trim().split_once(' ')?;
        let negated = match operator.trim() {
            "in" => false,
            "notin" => true,
            _ => return None,
        };
        (key, Some(set.strip_suffix(')')?), negated)
    } else if let Some((key, value)) = text.split_once("!=") {
        (key, Some(value), true)
    } else if let Some((key, value)) = text.split_once("==").or_else(|| text.split_once('=')) {
        (key, Some(value), false)
    } else {
        (text.trim_start_matches('!'), None, text.starts_with('!'))
    };
    let key = key.trim();
    let values = values.map(|values| values.split(',').map(|value| value.trim().to_owned()).collect());
    (!key.is_empty() && !key.contains(' ')).then(|| Requirement { key: key.to_owned(), values, negated })
}
