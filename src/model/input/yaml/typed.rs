//! Parses a field into a struct, with errors that know their place and quote no value.

use std::fmt;

use serde::de::value::{StrDeserializer, StringDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use serde_json::Value;

use super::{Field, Problem};
use crate::model::text::{closest, list};

pub fn parse<T: DeserializeOwned>(field: &Field) -> Result<T, Problem> {
    T::deserialize(field.clone()).map_err(|error| error.problem(field))
}

pub fn unknown_field(name: &str, known: &[&str]) -> String {
    match closest(name, known.iter().copied()) {
        Some(near) => format!("unknown field. Did you mean `{near}`?"),
        None if known.is_empty() => "unknown field. Remove it".to_owned(),
        None => format!("unknown field. The fields here are {}", list(known, 20)),
    }
}

#[derive(Debug)]
pub enum Mismatch {
    Here(String),
    Missing(&'static str),
    /// From a type's own parser, which may quote what it was given.
    Foreign(String),
    Placed(Problem),
}

impl Mismatch {
    fn problem(self, field: &Field) -> Problem {
        match self {
            Self::Here(message) => field.error(message),
            Self::Missing(key) => field.key(key).error("this field is missing. Add it"),
            Self::Foreign(message) => field.error(unquoted(message, field)),
            Self::Placed(problem) => problem,
        }
    }

    fn at(self, field: &Field) -> Self {
        Self::Placed(self.problem(field))
    }
}

fn unquoted(message: String, field: &Field) -> String {
    let leaves = field.leaves();
    leaves.iter().filter_map(Field::text).fold(message, |message, text| {
        let quoted = [format!("{text:?}"), format!("`{text}`"), format!("'{text}'")];
        let message = quoted.iter().fold(message, |message, quoted| message.replace(quoted, "the value"));
        if text.len() < 8 { message } else { message.replace(text, "the value") }
    })
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Here(message) | Self::Foreign(message) => f.write_str(message),
            Self::Missing(key) => write!(f, "`{key}` is missing"),
            Self::Placed(problem) => problem.fmt(f),
        }
    }
}

impl std::error::Error for Mismatch {}

/// Serde's words are Rust's.
fn wanted(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    let plain = match expected.as_str() {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text",
        "a sequence" => "a list",
        other if other == "a map" || other.starts_with("struct ") => "a mapping of `key: value` lines",
        other => other,
    };
    plain.to_owned()
}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Foreign(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(_) => "true or false",
            Unexpected::Unsigned(_) | Unexpected::Signed(_) | Unexpected::Float(_) => "a number",
            Unexpected::Unit | Unexpected::Option => "empty",
            Unexpected::Seq => "a list",
            Unexpected::Map => "a mapping",
            _ => "text",
        };
        Self::Here(format!("this is {found}. Write {}", wanted(expected)))
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::Here(format!("this value does not fit. Write {}", wanted(expected)))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::Here(match closest(name, known.iter().copied()) {
            Some(near) => format!("unknown value. Did you mean `{near}`?"),
            None => format!("unknown value. Write one of {}", list(known, 20)),
        })
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::Here(unknown_field(name, known))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

impl<'de> Deserializer<'de> for Field<'_> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(number), _) => visitor.visit_u64(number),
                (_, Some(number)) => visitor.visit_i64(number),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_str(text),
            Value::Array(_) => visitor.visit_seq(Items(self.items().into_iter())),
            Value::Object(_) => visitor.visit_map(Entries::of(&self)),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.text() {
            Some(text) => visitor.visit_str(text),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.text().map(str::to_lowercase).as_deref() {
            Some("yes" | "on") => visitor.visit_bool(true),
            Some("no" | "off") => visitor.visit_bool(false),
            _ => self.deserialize_any(visitor),
        }
    }

    /// Converters and spreadsheets put quotes around numbers.
    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value.as_str().and_then(|text| text.parse().ok()) {
            Some(number) => visitor.visit_u64(number),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_u16<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.is_set() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    /// A heading whose lines are all commented out is empty, not wrong.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.is_set() {
            self.deserialize_any(visitor)
        } else {
            visitor.visit_seq(Items(Vec::new().into_iter()))
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::Null => visitor.visit_map(Entries::of(&self)),
            Value::Array(_) => Err(de::Error::invalid_type(Unexpected::Seq, &visitor)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match (self.text(), self.value) {
            (Some(name), _) => visitor.visit_enum(StrDeserializer::new(name)),
            (_, Value::Object(entries)) if entries.len() == 1 => {
                visitor.visit_enum(de::value::MapAccessDeserializer::new(Entries::of(&self)))
            }
            _ => Err(Mismatch::Here(format!("write one of {}", list(known, 20)))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 i128 u128 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct
        identifier
    }
}

struct Items<'a>(std::vec::IntoIter<Field<'a>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Mismatch;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Mismatch> {
        self.0.next().map(|item| seed.deserialize(item.clone()).map_err(|error| error.at(&item))).transpose()
    }
}

struct Entries<'a> {
    rest: std::vec::IntoIter<(&'a str, Field<'a>)>,
    current: Field<'a>,
}

impl<'a> Entries<'a> {
    fn of(mapping: &Field<'a>) -> Self {
        Self { rest: mapping.entries().into_iter(), current: mapping.clone() }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Mismatch;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Mismatch> {
        let Some((key, field)) = self.rest.next() else { return Ok(None) };
        self.current = field;
        let key = StringDeserializer::<Mismatch>::new(key.to_owned());
        seed.deserialize(key).map(Some).map_err(|error| error.at(&self.current))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mismatch> {
        seed.deserialize(self.current.clone()).map_err(|error| error.at(&self.current))
    }
}
