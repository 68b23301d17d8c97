//! Turns what a kubelet sends for one container into entries, across reconnections.

use std::borrow::Cow;
use std::sync::Arc;

use jiff::Timestamp;

use super::{Entry, Origin};
use crate::model::text::redact::{self, HIDDEN};
use crate::model::text::strip_controls;

pub const LONGEST_LINE: usize = 16 << 10;
/// Redacted along with a line that is cut, so that the cut cannot disguise a secret.
const OVERHANG: usize = 4 << 10;
const PEM_WIDTH: usize = 64;
/// How many short lines in a row a key with no end marker still hides: its headers, or its last line.
const KEY_PATIENCE: u8 = 4;

pub struct Reader {
    origin: Arc<Origin>,
    newest: Option<Timestamp>,
    /// How many lines carried the newest time.
    ties: usize,
    /// After a reconnection, how many of those are still to come again.
    repeats: Option<usize>,
    /// Above zero inside a private key.
    key_patience: u8,
}

impl Reader {
    pub fn new(origin: Arc<Origin>) -> Self {
        Self { origin, newest: None, ties: 0, repeats: None, key_patience: 0 }
    }

    /// The time to ask from. The server rounds it down to a second, and what that repeats is skipped.
    pub fn resume(&mut self) -> Option<Timestamp> {
        self.repeats = self.newest.map(|_| self.ties);
        self.newest
    }

    pub fn remark(&self, text: impl Into<String>) -> Entry {
        Entry { origin: self.origin.clone(), at: self.newest, text: text.into(), is_remark: true }
    }

    /// Whole lines, each perhaps after its time.
    pub fn read(&mut self, text: &str) -> Vec<Entry> {
        text.lines().filter_map(|line| self.entry(line)).collect()
    }

    fn entry(&mut self, line: &str) -> Option<Entry> {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (at, text) = first.parse::<Timestamp>().map_or((None, line), |at| (Some(at), rest));
        match &mut self.repeats {
            Some(_) if at.is_some() && at < self.newest => return None,
            Some(left @ 1..) if at == self.newest => {
                *left -= 1;
                return None;
            }
            _ => self.repeats = None,
        }
        if at > self.newest {
            (self.newest, self.ties) = (at, 0);
        }
        self.ties += usize::from(at == self.newest);
        Some(Entry { origin: self.origin.clone(), at: self.newest, text: self.shown(text), is_remark: false })
    }

    fn shown(&mut self, text: &str) -> String {
        if self.is_key_material(text) {
            return HIDDEN.to_owned();
        }
        let kept = &text[..text.floor_char_boundary(LONGEST_LINE + OVERHANG)];
        // Colour codes between a name and its value would hide the pair from the rules.
        let plain = without_colours(kept);
        let redacted = match redact::text(&plain) {
            Cow::Borrowed(_) => Cow::Borrowed(kept),
            changed => changed,
        };
        let end = redacted.floor_char_boundary(LONGEST_LINE);
        // Redaction can shorten the line so much that its end lies in the overhang.
        let end = match kept.len() < text.len() {
            true => end.min(redacted.floor_char_boundary(redacted.len().saturating_sub(OVERHANG))),
            false => end,
        };
        let shown = strip_controls(&redacted[..end].replace('\t', "    ")).into_owned();
        if end < redacted.len() { format!("{shown}… (cut from {} bytes)", text.len()) } else { shown }
    }

    /// A private key spans lines, which a logger may wrap in words of its own.
    fn is_key_material(&mut self, text: &str) -> bool {
        if let Some(marker) = text.rfind("PRIVATE KEY-----") {
            let (begin, end) = (text[..marker].rfind("-----BEGIN"), text[..marker].rfind("-----END"));
            self.key_patience = if begin > end { KEY_PATIENCE } else { 0 };
            return begin.is_none() && end.is_some();
        }
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
        if self.key_patience > 0 {
            let is_full = text.split(|c| !is_base64(c)).any(|word| word.len() >= PEM_WIDTH);
            self.key_patience = if is_full { KEY_PATIENCE } else { self.key_patience - 1 };
            return true;
        }
        // A tail can begin in the middle of a key. OpenSSH's lines are six longer, and a digest has one case.
        let line = text.trim();
        [PEM_WIDTH, PEM_WIDTH + 6].contains(&line.len())
            && line.chars().all(is_base64)
            && line.contains(char::is_uppercase)
            && line.contains(char::is_lowercase)
    }
}

fn without_colours(text: &str) -> Cow<'_, str> {
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default();
    parts.fold(Cow::Borrowed(first), |mut plain, part| {
        let after = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        plain.to_mut().push_str(after.strip_prefix('m').unwrap_or(part));
        plain
    })
}
