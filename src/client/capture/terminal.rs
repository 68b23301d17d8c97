//! What a terminal adds to a dump that was saved with `2>&1`, or copied from the screen.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::model::input::yaml::Problem;
use crate::model::text::count;

/// Each is matched at the start of a line, where an object has only its top-level keys.
const MESSAGES: [&str; 6] = [
    "Warning: ",
    "warning: ",
    "No resources found",
    "error: ",
    "Unable to connect to the server",
    "The connection to the server",
];
const SERVER_ERROR: &str = "Error from server";

/// An `Error from server` line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// `secrets`, or `applications.argoproj.io`. Empty if the line names none.
    pub resource: String,
    /// Empty for all.
    pub namespace: String,
    /// It quotes nothing of the line but the status, such as `Forbidden`.
    pub reason: String,
}

#[derive(Default)]
pub struct Chatter {
    pub refusals: Vec<Refusal>,
    pub notes: Vec<Problem>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Data,
    Message,
    ServerError,
    Prompt,
}

/// The text without the terminal's lines. Every other line keeps its number.
pub fn clean<'a>(file: &str, text: &'a str) -> (Cow<'a, str>, Chatter) {
    let mut chatter = Chatter::default();
    if text.lines().all(|line| sort(line) == Sort::Data) {
        return (text.into(), chatter);
    }
    let first = sorted(text).find(|(line, sort)| *sort == Sort::Data && !line.trim().is_empty());
    let is_json = first.is_some_and(|(line, _)| line.trim_start().starts_with(['{', '[']));
    let (mut cleaned, mut passed) = (String::with_capacity(text.len()), Vec::new());
    let note = |line, message: String| Problem { line: Some(line), ..Problem::note(file, message) };
    for ((line, sort), number) in sorted(text).zip(1..) {
        match sort {
            Sort::Data => cleaned.push_str(line),
            Sort::ServerError => {
                let refusal = refusal(line, &format!("{file}:{number}"));
                let what = if refusal.resource.is_empty() { "this file's kinds" } else { &refusal.resource };
                chatter.notes.push(note(
                    number,
                    format!("the server gave an error, so {what} count as not collected"),
                ));
                chatter.refusals.push(refusal);
            }
            other => {
                // The output of the next command is another document.
                cleaned.push_str(if other == Sort::Prompt && !is_json { "---" } else { "" });
                passed.push(number);
            }
        }
        cleaned.push('\n');
    }
    let message = format!("passed over {} of warnings, logs or prompts", count(passed.len(), "line"));
    chatter.notes.extend(passed.first().map(|&first| note(first, message)));
    (cleaned.into(), chatter)
}

/// A log entry that quotes a response or a long value goes on, indented, until its brackets close.
fn sorted(text: &str) -> impl Iterator<Item = (&str, Sort)> {
    text.lines().scan(false, |is_open, line| {
        let goes_on = *is_open && line.starts_with([' ', '\t', '}']);
        let sort = if goes_on { Sort::Message } else { sort(line) };
        let (opens, closes) =
            (line.ends_with("[{") || line.ends_with("=<"), line == "}]" || line.starts_with(" >"));
        *is_open = sort == Sort::Message && (opens || goes_on && !closes);
        Some((line, sort))
    })
}

fn sort(line: &str) -> Sort {
    match line.as_bytes() {
        [] | [b' ' | b'\t' | b'#' | b'-' | b'{' | b'}' | b']' | b'"' | b'\'', ..] => Sort::Data,
        [b'I' | b'W' | b'E' | b'F', a, b, c, d, b' ', _, _, b':', ..]
            if [a, b, c, d].iter().all(|digit| digit.is_ascii_digit()) =>
        {
            Sort::Message
        }
        _ if line.starts_with(SERVER_ERROR) => Sort::ServerError,
        _ if MESSAGES.iter().any(|start| line.starts_with(start)) => Sort::Message,
        _ if is_prompt(line) => Sort::Prompt,
        _ => Sort::Data,
    }
}

/// A shell's sign, or the command itself, comes before anything that would make the line YAML or JSON.
fn is_prompt(line: &str) -> bool {
    let head = line.split(['{', '"']).next().unwrap_or_default();
    let head = head.split_once(": ").map_or(head, |(before, _)| before);
    let is_sign = |word: &str| word.ends_with(['$', '#', '%', '>', '❯', '➜', 'λ']);
    let is_command = |word: &str| matches!(word.rsplit(['>', '/']).next(), Some("kubectl" | "oc"));
    let mut words = head.split_whitespace();
    words.clone().any(is_sign) || words.any(is_command) && words.next().is_some()
}

fn refusal(line: &str, place: &str) -> Refusal {
    static PATTERNS: LazyLock<[Option<Regex>; 3]> = LazyLock::new(|| {
        [
            r"^Error from server \((\w{1,40})\)",
            r#"^[^:]*: ([a-z0-9.-]{1,200})(?: "[^"]*")? (?:is forbidden|not found)|\(get ([a-z0-9.-]{1,200})[ )]"#,
            r#" in the namespace "([a-z0-9-]+)""#,
        ]
        .map(|pattern| Regex::new(pattern).ok())
    });
    let [status, resource, namespace] = PATTERNS.each_ref().map(|pattern| {
        let groups = pattern.as_ref()?.captures(line)?;
        groups.iter().skip(1).flatten().next().map(|found| found.as_str().to_owned())
    });
    Refusal {
        resource: resource.unwrap_or_default(),
        namespace: namespace.unwrap_or_default(),
        reason: format!("the server answered {}, at {place}", status.as_deref().unwrap_or("with an error")),
    }
}
