//! Dumps of a cluster. A list is handed over item by item, so the limits of an input file hold for each
//! object, and a long list takes no more memory than its text.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};
use serde_saphyr::granit_parser::Event;

use super::Builder;
use crate::model::yaml::{Limits, Problem};

const LIMITS: Limits = Limits { values: 500_000, ..Limits::INPUT };

pub enum Part {
    /// Of the list that the next [`Part::List`] ends.
    Item(Value),
    /// A list's other fields. A bare array has none.
    List(Value),
    Other(Value),
}

type Take<'a> = &'a mut dyn FnMut(Part);

pub fn read(file: &str, bytes: &[u8], take: Take) -> Result<(), Problem> {
    let converted;
    let text = match str::from_utf8(bytes) {
        Ok(text) if !text.contains(['\0', '\r']) => text.trim_start_matches('\u{feff}'),
        _ => {
            converted = crate::model::yaml::text(file, bytes)?;
            &converted
        }
    };
    if !text.trim_start().starts_with(['{', '[']) {
        return yaml(file, text, take);
    }
    // The YAML parser would hold every token of a JSON document at once.
    match serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>() {
        Ok(documents) => documents.into_iter().try_for_each(|document| json(file, document, take)),
        Err(error) if error.is_eof() => Err(Problem::in_file(file, "the file ends too early")),
        Err(_) if text.len() <= LIMITS.bytes / 8 => yaml(file, text, take),
        Err(error) => Err(Problem { line: Some(error.line()), ..Problem::in_file(file, "this is not JSON") }),
    }
}

fn json(file: &str, document: &RawValue, take: Take) -> Result<(), Problem> {
    let value = |raw: &RawValue| {
        // Each value but the first follows one of these.
        let most_values = raw.get().bytes().filter(|byte| b",:[".contains(byte)).count();
        let parsed = (most_values <= LIMITS.values).then(|| serde_json::from_str(raw.get()).ok());
        parsed.flatten().ok_or_else(|| Problem::in_file(file, "an object is too large or too deeply nested"))
    };
    let mut fields: BTreeMap<String, &RawValue> = serde_json::from_str(document.get()).unwrap_or_default();
    let list = fields.remove("items").unwrap_or(document);
    let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(list.get()) else {
        take(Part::Other(value(document)?));
        return Ok(());
    };
    for item in items {
        take(Part::Item(value(item)?));
    }
    let others = fields.into_iter().map(|(name, raw)| Ok((name, value(raw)?)));
    take(Part::List(Value::Object(others.collect::<Result<_, Problem>>()?)));
    Ok(())
}

fn yaml(file: &str, text: &str, take: Take) -> Result<(), Problem> {
    let mut builder = Builder { is_typed_by_hand: false, ..Builder::new(file, text, LIMITS) };
    loop {
        builder.values = 0;
        match builder.next()? {
            (Event::StreamEnd, _) => return Ok(()),
            (Event::MappingStart(..), _) => builder.document(take)?,
            (Event::SequenceStart(..), _) => {
                builder.items(take)?;
                take(Part::List(Map::new().into()));
            }
            (event, span) => match builder.node(event, span, 0)?.value {
                Value::Null => {}
                scalar => take(Part::Other(scalar)),
            },
        }
    }
}

impl Builder<'_> {
    fn document(&mut self, take: Take) -> Result<(), Problem> {
        let (mut fields, mut is_list) = (Map::new(), false);
        loop {
            let (event, span) = self.next()?;
            if !event.is_node() {
                take(if is_list { Part::List(fields.into()) } else { Part::Other(fields.into()) });
                return Ok(());
            }
            let key = self.node(event, span, 1)?.value;
            let key = key.as_str().map_or_else(|| key.to_string(), str::to_owned);
            if fields.contains_key(&key) || is_list && key == "items" {
                let message = "a second document starts here. Put `---` between dumps that share a file";
                return Err(self.problem(span.start.line(), message));
            }
            match self.next()? {
                (Event::SequenceStart(..), _) if key == "items" => {
                    self.items(take)?;
                    is_list = true;
                }
                (event, span) => drop(fields.insert(key, self.node(event, span, 1)?.value)),
            }
        }
    }

    fn items(&mut self, take: Take) -> Result<(), Problem> {
        loop {
            self.values = 0;
            match self.next()? {
                (event, span) if event.is_node() => take(Part::Item(self.node(event, span, 1)?.value)),
                _ => return Ok(()),
            }
        }
    }
}
