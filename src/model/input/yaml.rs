//! The one reader of input files, YAML or JSON. Files hold passwords, so no message quotes a value.

mod build;
pub mod dump;
mod problem;

pub fn to_yaml(value: &Value) -> String {
    serde_saphyr::to_string(value).unwrap_or_else(|_| format!("{value:#}\n"))
}

#[cfg(test)]
mod tests;
mod typed;

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::problem::{Problem, has_errors, refusal};
use crate::model::text::severity::Severity;

/// In bytes.
pub const LONGEST: usize = 8 << 20;

/// The bytes of an input file, which may be a pipe or endless.
pub fn take_in(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(LONGEST as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LONGEST {
        return Err(io::Error::other(format!("it is larger than {} MiB", LONGEST >> 20)));
    }
    Ok(bytes)
}

/// Every document of a file but the empty ones.
pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<Document>, Problem> {
    if bytes.len() > LONGEST {
        let message = format!("the file is larger than {} MiB. Is it the right file?", LONGEST >> 20);
        return Err(Problem::in_file(file, message));
    }
    build::documents(file, &decode(file, bytes)?)
}

/// A file with one document, such as settings. An empty file reads as an empty mapping.
pub fn read_one(file: &str, bytes: &[u8]) -> Result<Document, Problem> {
    let mut documents = read(file, bytes)?.into_iter();
    match (documents.next(), documents.next()) {
        (_, Some(second)) => {
            Err(second.error("", "a second document starts here. Remove the `---` above it"))
        }
        (Some(only), None) => Ok(only),
        (None, None) => Ok(Document::of(file, Value::Object(Default::default()))),
    }
}

/// For a JSON file that is passed on to another program: the text itself, or what it means if it is only YAML.
pub fn as_json(file: &str, text: &str) -> Result<String, Problem> {
    let value = read_one(file, text.as_bytes())?.into_value();
    Ok(if serde_json::from_str::<Value>(text).is_ok() { text.to_owned() } else { value.to_string() })
}

pub fn text(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    decode(file, bytes).map(Cow::into_owned)
}

/// UTF-8, or what a byte order mark says, with `\n` for `\r\n`. PowerShell's `>` writes UTF-16.
pub fn decode<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Problem> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        let line = text.lines().position(|line| line.contains(['\0', char::REPLACEMENT_CHARACTER]));
        let message = "this is neither UTF-8 nor UTF-16 with a byte order mark. Save the file as UTF-8";
        return Err(Problem { line: line.map(|index| index + 1), ..Problem::in_file(file, message) });
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").into() } else { text })
}

/// What a value's JSON forgets. Children are in the order of the value's own.
#[derive(Clone, Default)]
struct Mark {
    /// In a mapping, the line of the key. Zero when the value came from no file.
    line: usize,
    /// How a number or a boolean was spelt.
    spelling: Option<Box<str>>,
    children: Vec<Mark>,
}

static UNMARKED: Mark = Mark { line: 0, spelling: None, children: Vec::new() };

impl Mark {
    fn child(&self, index: usize) -> &Self {
        self.children.get(index).unwrap_or(&UNMARKED)
    }

    fn without_lines(self) -> Self {
        Self { line: 0, children: self.children.into_iter().map(Self::without_lines).collect(), ..self }
    }
}

/// It has no `Debug`, since it can hold passwords.
#[derive(Clone)]
pub struct Document {
    file: Arc<str>,
    value: Value,
    mark: Mark,
}

impl Document {
    /// A document that came from no text, and so has no lines.
    pub fn of(file: &str, value: Value) -> Self {
        Self { file: file.into(), value, mark: Mark::default() }
    }

    /// For a text that the user has never seen.
    pub fn without_lines(self) -> Self {
        Self { mark: self.mark.without_lines(), ..self }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn into_value(self) -> Value {
        self.value
    }

    pub fn root(&self) -> Field<'_> {
        let (value, mark) = (&self.value, &self.mark);
        Field { file: &self.file, path: String::new(), value, mark, line: mark.line }
    }

    /// A path is written `spec.ports[0].name`. For a key with a dot in it, use [`Field::key`].
    pub fn at(&self, path: &str) -> Field<'_> {
        self.root().at(path)
    }

    /// The manifest's `kind`, or nothing.
    pub fn kind(&self) -> &str {
        self.value["kind"].as_str().unwrap_or_default()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        self.root().parse()
    }

    pub fn error(&self, path: &str, message: impl Into<String>) -> Problem {
        self.at(path).error(message)
    }

    pub fn warning(&self, path: &str, message: impl Into<String>) -> Problem {
        self.at(path).warning(message)
    }
}

/// A place in a document. An absent field is null, and has the line of its nearest parent.
#[derive(Clone)]
pub struct Field<'a> {
    file: &'a Arc<str>,
    path: String,
    value: &'a Value,
    mark: &'a Mark,
    line: usize,
}

impl<'a> Field<'a> {
    fn below(&self, path: String, found: Option<(usize, &'a Value)>) -> Self {
        let (value, mark) =
            found.map_or((&Value::Null, &UNMARKED), |(at, value)| (value, self.mark.child(at)));
        Self { file: self.file, path, value, mark, line: if mark.line == 0 { self.line } else { mark.line } }
    }

    fn path_to(&self, key: &str) -> String {
        let key = problem::shown_key(key);
        if self.path.is_empty() { key.to_owned() } else { format!("{}.{key}", self.path) }
    }

    pub fn key(&self, key: &str) -> Self {
        let mut entries = self.value.as_object().into_iter().flatten().enumerate();
        let found = entries.find(|(_, (name, _))| *name == key).map(|(at, (_, value))| (at, value));
        self.below(self.path_to(key), found)
    }

    pub fn item(&self, index: usize) -> Self {
        self.below(format!("{}[{index}]", self.path), self.value.get(index).map(|value| (index, value)))
    }

    pub fn at(&self, path: &str) -> Self {
        path.split(['.', '[']).filter(|part| !part.is_empty()).fold(self.clone(), |field, part| {
            match part.strip_suffix(']').and_then(|index| index.parse().ok()) {
                Some(index) => field.item(index),
                None => field.key(part),
            }
        })
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> Vec<Self> {
        (0..self.value.as_array().map_or(0, Vec::len)).map(|index| self.item(index)).collect()
    }

    /// A mapping's entries. Anything else has none.
    pub fn entries(&self) -> Vec<(&'a str, Self)> {
        let entries = self.value.as_object().into_iter().flatten().enumerate();
        entries
            .map(|(at, (key, value))| (key.as_str(), self.below(self.path_to(key), Some((at, value)))))
            .collect()
    }

    /// Every scalar at or below this field.
    pub fn leaves(&self) -> Vec<Self> {
        match self.value {
            Value::Array(_) => self.items().iter().flat_map(Self::leaves).collect(),
            Value::Object(_) => self.entries().iter().flat_map(|(_, field)| field.leaves()).collect(),
            _ => vec![self.clone()],
        }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn value(&self) -> &'a Value {
        self.value
    }

    pub fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    /// A scalar exactly as it was typed: `4.20` and `007` stay so.
    pub fn text(&self) -> Option<&'a str> {
        self.mark.spelling.as_deref().or(self.value.as_str())
    }

    pub fn line(&self) -> Option<usize> {
        (self.line > 0).then_some(self.line)
    }

    /// The field as a document of its own, such as an item of a `List`.
    pub fn to_document(&self) -> Document {
        Document { file: self.file.clone(), value: self.value.clone(), mark: self.mark.clone() }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        typed::parse(self)
    }

    /// An error for each key that is not one of these.
    pub fn unknown_keys(&self, known: &[&str]) -> Vec<Problem> {
        let unknown = self.entries().into_iter().filter(|(key, _)| !known.contains(key));
        unknown.map(|(key, field)| field.error(typed::unknown_field(key, known))).collect()
    }

    pub fn error(&self, message: impl Into<String>) -> Problem {
        Problem { line: self.line(), field: self.path.clone(), ..Problem::in_file(self.file, message) }
    }

    pub fn warning(&self, message: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.error(message) }
    }
}
