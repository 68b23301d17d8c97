//! What the user gives an install: files and flags.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::model::yaml::{Document, Problem};

/// It has no `Debug`, since it can hold passwords.
#[derive(Clone)]
pub struct InputFile {
    pub name: String,
    pub text: String,
}

impl InputFile {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Init,
    Install,
    Uninstall,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// Any text. The help shows this name for it.
    Text(&'static str),
    OneOf(&'static [&'static str]),
    /// An input file, which is read as if it came with `-f`.
    Input,
}

#[derive(Debug, Clone, Copy)]
pub struct Flag {
    pub long: &'static str,
    pub short: Option<char>,
    pub takes: Takes,
    pub verbs: &'static [Verb],
    pub help: &'static str,
}

impl Flag {
    pub const fn new(verbs: &'static [Verb], long: &'static str, takes: Takes, help: &'static str) -> Self {
        Self { long, short: None, takes, verbs, help }
    }
}

#[derive(Clone, Default)]
pub struct Inputs {
    /// Those that the runbook recognises.
    pub documents: Vec<Document>,
    /// By long name. A switch that is set has an empty value.
    pub flags: BTreeMap<String, String>,
    /// `--timeout`, in seconds.
    pub timeout: Option<u64>,
    /// Whether to show all that is being waited for: in the console, and with `--trace`.
    pub trace: bool,
    /// A private folder for this runbook's files, which may not exist yet. It outlives the run.
    pub state_dir: PathBuf,
    pub home: Option<PathBuf>,
}

impl Inputs {
    pub fn flag(&self, long: &str) -> Option<&str> {
        self.flags.get(long).map(String::as_str)
    }

    pub fn has(&self, long: &str) -> bool {
        self.flags.contains_key(long)
    }

    /// A path that a document names: `~/` is the home folder, and a relative one starts beside the document.
    pub fn path(&self, document: &Document, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), &self.home) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => Path::new(document.file()).parent().unwrap_or(Path::new("")).join(path),
        }
    }
}

/// An error for each `<placeholder>` that is still to be filled in.
pub fn placeholders(document: &Document) -> Vec<Problem> {
    let leaves = document.root().leaves();
    let left = leaves.iter().filter(|field| field.text().is_some_and(has_placeholder));
    left.map(|field| field.error("a <placeholder> is left here. Replace it with your value")).collect()
}

/// A password may hold `<` and `>` by chance, and a file's text may hold markup, so a placeholder must be
/// a run of words that no letter or digit touches, on a value of one line.
pub fn has_placeholder(text: &str) -> bool {
    let is_word = |c: char| c.is_ascii_alphanumeric() || "-_ .,/:@'".contains(c);
    !text.trim_end().contains('\n')
        && !text.contains("</")
        && text.match_indices('<').any(|(at, _)| {
            text[at + 1..].split_once('>').is_some_and(|(inside, after)| {
                inside.len() > 1
                    && inside.chars().all(is_word)
                    && !text[..at].ends_with(char::is_alphanumeric)
                    && !after.starts_with(char::is_alphanumeric)
            })
        })
}
