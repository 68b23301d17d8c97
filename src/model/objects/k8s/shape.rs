//! What a manifest may hold, checked the way a strict API server would, but with every error at once.

use serde_json::Value;

use super::crd::Fields;
use crate::model::input::yaml::{Field, Problem};
use crate::model::text::closest;

#[derive(Debug, Clone, Copy)]
pub enum Shape {
    Any,
    Flag,
    Integer(i64, i64),
    Text,
    OneOf(&'static [&'static str]),
    /// Text that passes a test, and what to write if it does not.
    Form(fn(&str) -> bool, &'static str),
    /// A number, or text such as `500m` or `1Gi`.
    Quantity,
    /// A name that ends in `!` is required.
    Object(&'static [(&'static str, Shape)]),
    Map(&'static Shape),
    List(&'static Shape),
}

const OPEN: &Fields = &Fields(None);

impl Shape {
    /// Where `served` names a field's members, it decides which of them exist.
    pub fn check(&self, field: &Field, served: Option<&Fields>) -> Vec<Problem> {
        let mut problems = Vec::new();
        self.walk(field, served.unwrap_or(OPEN), &mut problems);
        problems
    }

    fn walk(&self, field: &Field, served: &Fields, problems: &mut Vec<Problem>) {
        match (self, field.value()) {
            (Self::Object(members), Value::Object(_)) => walk_members(members, field, served, problems),
            (Self::Any, Value::Object(_)) if served.0.is_some() => walk_members(&[], field, served, problems),
            (Self::Map(inner), Value::Object(_)) => {
                for (_, entry) in field.entries().iter().filter(|(_, entry)| entry.is_set()) {
                    inner.walk(entry, OPEN, problems);
                }
            }
            (Self::List(inner), Value::Array(_)) => {
                field.items().iter().for_each(|item| inner.walk(item, served, problems));
            }
            (Self::Any, Value::Array(_)) => {
                field.items().iter().for_each(|item| self.walk(item, served, problems));
            }
            (_, value) => problems.extend(self.objection(value).map(|message| field.error(message))),
        }
    }

    fn objection(&self, value: &Value) -> Option<String> {
        let message = match (self, value) {
            (Self::Any, _) | (Self::Flag, Value::Bool(_)) | (Self::Text, Value::String(_)) => return None,
            (Self::Quantity, Value::Number(number)) if number.is_i64() => return None,
            (Self::Quantity, Value::String(text)) if is_quantity(text) => return None,
            (Self::Form(passes, _), Value::String(text)) if passes(text) => return None,
            (Self::OneOf(all), Value::String(text)) if all.contains(&text.as_str()) => return None,
            (Self::Integer(low, high), _) if value.as_i64().is_some_and(|n| (*low..=*high).contains(&n)) => {
                return None;
            }
            (Self::Flag, _) => "must be true or false, with no quotes".to_owned(),
            (Self::Integer(low, high), _) if *high >= i64::from(i32::MAX) => {
                format!("must be a whole number, {low} or more, with no quotes")
            }
            (Self::Integer(low, high), _) => format!("must be a number from {low} to {high}, with no quotes"),
            (Self::Quantity, _) => "must be a quantity such as 2, \"0.5\", 500m or 1Gi".to_owned(),
            (Self::OneOf(all), _) => match value.as_str().and_then(|text| closest(text, all.iter().copied()))
            {
                Some(near) => format!("is not a known value. Did you mean `{near}`?"),
                None => format!("must be one of {}", all.join(", ")),
            },
            (Self::Form(_, wanted), Value::String(_)) => format!("must be {wanted}"),
            (Self::Text | Self::Form(..), Value::Bool(_) | Value::Number(_)) => {
                "must be text. Put it in quotes".to_owned()
            }
            (Self::Text | Self::Form(..), _) => "must be text".to_owned(),
            (Self::Object(_) | Self::Map(_), _) => "must be a mapping of `name: value` lines".to_owned(),
            (Self::List(_), _) => "must be a list. Start each item with `- `".to_owned(),
        };
        Some(message)
    }
}

fn walk_members(members: &[(&str, Shape)], field: &Field, served: &Fields, problems: &mut Vec<Problem>) {
    let own = |name: &str| members.iter().find(|(own, _)| own.trim_end_matches('!') == name);
    let known: Vec<&str> = match &served.0 {
        Some(names) => names.keys().map(String::as_str).collect(),
        None => members.iter().map(|(name, _)| name.trim_end_matches('!')).collect(),
    };
    let mut allowed = known.clone();
    for (name, member) in field.entries() {
        if known.contains(&name) && member.is_set() {
            let inner = served.0.as_ref().and_then(|names| names.get(name)).unwrap_or(OPEN);
            own(name).map_or(Shape::Any, |(_, shape)| *shape).walk(&member, inner, problems);
        } else if !known.contains(&name) && own(name).is_some() {
            let message = "this cluster's CRD has no such field. Remove it, or upgrade the operator";
            problems.push(member.error(message));
            allowed.push(name);
        }
    }
    problems.extend(field.unknown_keys(&allowed));
    let required = members.iter().filter_map(|(name, _)| name.strip_suffix('!'));
    let missing = required.map(|name| field.key(name)).filter(|member| !member.is_set());
    problems.extend(missing.map(|member| member.error("is required. Add it")));
}

fn is_quantity(text: &str) -> bool {
    const SUFFIXES: [&str; 16] =
        ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "n", "u", "m", "k", "M", "G", "T", "P", "E"];
    let is_number = |number: &str| {
        number.bytes().all(|b| b.is_ascii_digit() || b"+-.eE".contains(&b)) && number.parse::<f64>().is_ok()
    };
    SUFFIXES.iter().any(|suffix| text.strip_suffix(suffix).is_some_and(is_number))
}
