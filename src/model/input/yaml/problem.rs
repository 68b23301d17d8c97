//! What is wrong with an input file, and where.

use std::fmt;

use serde::Serialize;

use crate::model::text::error::Error;
use crate::model::text::severity::Severity;
use crate::model::text::{Line, Tone};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    /// Empty when the problem is with the file as a whole.
    pub field: String,
    pub severity: Severity,
    /// The cause, then the remedy. It never quotes a value that could be secret.
    pub message: String,
}

impl Problem {
    pub fn in_file(file: &str, message: impl Into<String>) -> Self {
        let (file, message) = (file.to_owned(), message.into());
        Self { file, line: None, field: String::new(), severity: Severity::Error, message }
    }

    pub fn note(file: &str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Info, ..Self::in_file(file, message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn to_line(&self) -> Line {
        Line::check(if self.is_error() { Tone::Bad } else { self.severity.tone() }, self.to_string())
    }
}

/// `file:line: field: message`, which editors can jump to.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if !self.field.is_empty() {
            write!(f, ": {}", self.field)?;
        }
        write!(f, ": {}", self.message)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::usage(problem.to_string())
    }
}

pub fn has_errors(problems: &[Problem]) -> bool {
    problems.iter().any(Problem::is_error)
}

/// The errors among these problems as one, a line for each.
pub fn refusal(problems: &[Problem]) -> Option<Error> {
    let errors: Vec<_> =
        problems.iter().filter(|problem| problem.is_error()).map(Problem::to_string).collect();
    (!errors.is_empty()).then(|| Error::usage(errors.join("\n")))
}

/// A slip such as `password:hunter2` turns a value into a key, so only keys that look like names are shown.
pub(super) fn shown_key(key: &str) -> &str {
    let is_name = key.len() <= 80 && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_./+".contains(c));
    if is_name || key.chars().count() == 1 { key } else { "(a key)" }
}
