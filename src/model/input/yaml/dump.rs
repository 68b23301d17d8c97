//! Dumps of a cluster. Each item of a list is made a `T` as soon as it is read, so that a long list takes no
//! more memory than its text.

use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::Problem;
use super::build::{parse, visit_scalars};

/// In one object. serde-saphyr's budgets hold for a whole document, which here is a list of any length.
const MOST_VALUES: usize = 500_000;
const MOST_ITEMS: usize = 4 << 20;
/// The YAML parser holds every token of a document in braces at once.
const LONGEST_IN_BRACES: usize = 1 << 20;
pub(super) const TOO_LARGE: &str = "an object or a list is too large";

pub struct Document<T> {
    /// Those of a list, or of a bare array.
    pub items: Option<Vec<T>>,
    /// Everything else.
    pub fields: Value,
}

pub fn read<T: From<Value>, C: Default + Extend<Document<T>> + Send>(
    file: &str,
    text: &str,
) -> Result<C, Problem> {
    if text.trim_start().starts_with(['{', '[']) {
        let mut all = C::default();
        let mut documents = serde_json::Deserializer::from_str(text).into_iter();
        let Err(error) = documents.try_for_each(|document| document.map(|it| all.extend([it]))) else {
            return Ok(all);
        };
        let why = match () {
            () if error.is_eof() => Some("the file ends too early"),
            () if error.is_data() => Some(TOO_LARGE),
            () => (text.len() > LONGEST_IN_BRACES).then_some("this is not JSON, or is nested too deeply"),
        };
        if let Some(why) = why {
            return Err(Problem { line: Some(error.line()), ..Problem::in_file(file, why) });
        }
    }
    parse::<Document<T>, C>(file, text, |options| {
        options.budget.iter_mut().for_each(|it| it.max_nodes = usize::MAX)
    })
}

impl<T> Document<T> {
    fn of(fields: Value) -> Self {
        Self { items: None, fields }
    }
}

impl<'de, T: From<Value>> Deserialize<'de> for Document<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DocumentVisitor(PhantomData))
    }
}

struct DocumentVisitor<T>(PhantomData<T>);

impl<'de, T: From<Value>> Visitor<'de> for DocumentVisitor<T> {
    type Value = Document<T>;

    visit_scalars!(Document::of);
    visit_scalars!(Document::of, visit_f64 f64);

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Within(&mut { MOST_VALUES }))? {
            if items.len() == MOST_ITEMS {
                return Err(A::Error::custom(TOO_LARGE));
            }
            items.push(item.into());
        }
        Ok(Document { items: Some(items), fields: Value::Null })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let (mut fields, mut items, mut budget) = (Map::new(), None, MOST_VALUES);
        while let Some(key) = entries.next_key_seed(Within(&mut budget))?.map(name) {
            let value = match key.as_str() {
                "items" => {
                    let list: Document<T> = entries.next_value()?;
                    items = list.items;
                    list.fields
                }
                _ => entries.next_value_seed(Within(&mut budget))?,
            };
            fields.insert(key, value);
        }
        Ok(Document { items, fields: fields.into() })
    }
}

fn name(key: Value) -> String {
    if let Value::String(name) = key { name } else { key.to_string() }
}

/// Reads a value out of a budget of values.
struct Within<'a>(&'a mut usize);

impl<'de> DeserializeSeed<'de> for Within<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        *self.0 = self.0.checked_sub(1).ok_or_else(|| D::Error::custom(TOO_LARGE))?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Within<'_> {
    type Value = Value;

    visit_scalars!(std::convert::identity);
    visit_scalars!(std::convert::identity, visit_f64 f64);

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(Within(self.0)).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = entries.next_key_seed(Within(self.0))? {
            fields.insert(name(key), entries.next_value_seed(Within(self.0))?);
        }
        Ok(fields.into())
    }
}
