//! Dumps of a cluster. A list is handed over item by item, so the limits of an input file hold for each
//! object, and a long list takes no more memory than its text.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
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

pub fn read(file: &str, text: &str, take: Take) -> Result<(), Problem> {
    if !text.trim_start().starts_with(['{', '[']) {
        return yaml(file, text, take);
    }
    // The YAML parser would hold every token of a JSON document at once.
    let documents = || serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    match documents().find_map(Result::err) {
        None => documents()
            .flatten()
            .try_for_each(|document| json(document, take))
            .map_err(|_| Problem::in_file(file, "an object is too large or too deeply nested")),
        Some(error) if error.is_eof() => Err(Problem::in_file(file, "the file ends too early")),
        Some(_) if text.len() <= LIMITS.bytes / 8 => yaml(file, text, take),
        Some(error) => {
            Err(Problem { line: Some(error.line()), ..Problem::in_file(file, "this is not JSON") })
        }
    }
}

fn json(document: &RawValue, take: Take) -> serde_json::Result<()> {
    let part = match document.get().as_bytes().first() {
        Some(b'[') => document.deserialize_seq(Items(take)).map(|()| Part::List(Map::new().into())),
        Some(b'{') => document.deserialize_map(Fields(take)),
        _ => Value::deserialize(document).map(Part::Other),
    };
    part.map(take)
}

/// Parses a value, out of a budget of values.
fn within<E: Error>(raw: &RawValue, budget: &mut usize) -> Result<Value, E> {
    // Each value but the first follows one of these.
    let values = 1 + raw.get().bytes().filter(|byte| matches!(byte, b',' | b':' | b'[')).count();
    *budget = budget.checked_sub(values).ok_or_else(|| E::custom("too large"))?;
    serde_json::from_str(raw.get()).map_err(E::custom)
}

struct Items<'a>(Take<'a>);

impl<'de> Visitor<'de> for Items<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            (self.0)(Part::Item(within(item, &mut { LIMITS.values })?));
        }
        Ok(())
    }
}

struct Fields<'a>(Take<'a>);

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = Part;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Part, A::Error> {
        let (mut fields, mut is_list, mut budget) = (Map::new(), false, LIMITS.values);
        while let Some((key, raw)) = entries.next_entry::<String, &RawValue>()? {
            if key == "items" && raw.get().starts_with('[') {
                raw.deserialize_seq(Items(self.0)).map_err(A::Error::custom)?;
                is_list = true;
            } else {
                fields.insert(key, within(raw, &mut budget)?);
            }
        }
        Ok(if is_list { Part::List(fields.into()) } else { Part::Other(fields.into()) })
    }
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
