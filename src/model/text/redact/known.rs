//! The secrets that this process has read anyway, so that no later text can quote them.
//!
//! There is one store for the process, like the one screen and the one journal that it guards.

use std::collections::BTreeSet;
use std::ops::{Bound, Range};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use super::names::{is_name_like, is_secret_name, is_stand_in, looks_random, secrecy, sounds_secret};
use super::{Style, by_name_or_form};

/// Anything shorter is found in ordinary text by chance.
const SHORTEST: usize = 6;
/// A value of letters alone or digits alone may be an ordinary word or number up to this length.
const LONGEST_WORD: usize = 11;
const SHORTEST_LINE: usize = 8;
/// No message quotes more in one piece.
const LONGEST: usize = 8 << 10;
const MOST_BYTES: usize = 1 << 20;
/// What the allocator and the tree add to each entry.
const OVERHEAD: usize = 48;
const MOST_NAMES: usize = 20_000;
const FILTER_BITS: u32 = 18;
const IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
/// Keys of a Secret that end so hold what its users need to see.
const PLAIN_KEYS: &str = "url uri host hostname server endpoint address port user username email name \
    namespace id project type region database bucket crt cert version proxy path domain";

static KNOWN: RwLock<Known> = RwLock::new(Known::new());

#[derive(Default)]
struct Known {
    values: BTreeSet<Box<[u8]>>,
    bytes: usize,
    /// One bit for the start of each value, which spares nearly every place in a text the lookup.
    starts: Vec<u8>,
    /// Names that are in plain sight, even if somebody uses one as a password.
    public: BTreeSet<String>,
}

/// A byte of `starts`, and its bit.
fn slot(start: &[u8]) -> (usize, u8) {
    let number = start.iter().take(SHORTEST).fold(0, |number, &byte| number << 8 | u64::from(byte));
    let bit = (number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - FILTER_BITS)) as usize;
    (bit / 8, 1 << (bit % 8))
}

impl Known {
    const fn new() -> Self {
        Self { values: BTreeSet::new(), bytes: 0, starts: Vec::new(), public: BTreeSet::new() }
    }

    fn add(&mut self, secret: &str) {
        if is_trivial(secret) || self.public.contains(secret) || self.values.contains(secret.as_bytes()) {
            return;
        }
        let forms = spellings(secret).into_iter().filter(|form| form.len() <= LONGEST && !is_trivial(form));
        forms.for_each(|form| self.insert(form.into_bytes().into()));
        if self.bytes > MOST_BYTES {
            // The longest go first: they are keys and signed tokens, which their form gives away.
            let mut all = Vec::from_iter(std::mem::take(&mut self.values));
            all.sort_by_key(|value| value.len());
            (self.bytes, self.starts) = (0, Vec::new());
            for value in all {
                if self.bytes < MOST_BYTES / 4 * 3 {
                    self.insert(value);
                }
            }
        }
    }

    fn insert(&mut self, value: Box<[u8]>) {
        let (byte, bit) = slot(&value);
        self.starts.resize((1 << FILTER_BITS) / 8, 0);
        self.starts[byte] |= bit;
        let size = value.len() + OVERHEAD;
        self.bytes += if self.values.insert(value) { size } else { 0 };
    }

    fn find(&self, text: &str, found: &mut Vec<Range<usize>>) {
        let (bytes, mut at) = (text.as_bytes(), 0);
        while !self.values.is_empty() && at + SHORTEST <= bytes.len() {
            let (byte, bit) = slot(&bytes[at..]);
            let length = if self.starts[byte] & bit != 0 { self.longest(&bytes[at..]) } else { 0 };
            if length > 0 && !is_part_of_a_name(text, at..at + length) {
                found.push(at..at + length);
                // Another may begin inside this one, but a long value must not be compared at each of its bytes.
                at += length / 2;
            }
            at += 1;
        }
    }

    /// The length of the longest value that `text` starts with, or 0.
    fn longest(&self, mut text: &[u8]) -> usize {
        while text.len() >= SHORTEST {
            let mut below = self.values.range::<[u8], _>((Bound::Unbounded, Bound::Included(text)));
            let Some(value) = below.next_back() else { break };
            let shared = value.iter().zip(text).take_while(|(a, b)| a == b).count();
            if shared == value.len() {
                return shared;
            }
            text = &text[..shared];
        }
        0
    }
}

/// A password such as `my-shop` must not hide the pod `my-shop-7d9f`.
fn is_part_of_a_name(text: &str, place: Range<usize>) -> bool {
    let (value, is_of_name) = (&text[place.clone()], |c: char| c.is_ascii_lowercase() || c == '-');
    let before = &text[..place.start];
    let touches =
        before.ends_with(is_of_name) && !before.ends_with("\\n") || text[place.end..].starts_with(is_of_name);
    touches && is_name_like(value) && !looks_random(value)
}

fn is_address(value: &str) -> bool {
    value.contains("://") || value.contains([':', '@']) && value.split([':', '@']).all(is_name_like)
}

fn is_trivial(value: &str) -> bool {
    let is_word = value.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        || value.bytes().all(|byte| byte.is_ascii_uppercase())
        || value.bytes().all(|byte| byte.is_ascii_digit());
    value.len() < SHORTEST
        || is_word && value.len() <= LONGEST_WORD
        || is_stand_in(value)
        || value.starts_with("-----") && !value.contains('\n')
        || value.bytes().all(|byte| byte.is_ascii_punctuation() || byte == b' ')
}

/// How a program may write the value: in JSON, in JSON within JSON, in a URL, in base64, or a line of it.
pub fn spellings(value: &str) -> Vec<String> {
    let escaped = |text: &str| {
        let quoted = Value::from(text).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    // Go's JSON also escapes these three.
    let json = escaped(value).replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026");
    let in_url = utf8_percent_encode(value, IN_URL).to_string();
    let mut forms =
        vec![value.trim().to_owned(), escaped(value), escaped(&escaped(value)), escaped(&json), json];
    forms.extend([in_url.replace("%20", "+"), in_url, BASE64_STANDARD.encode(value)]);
    // Inside longer base64, such as that of `user:password`, it reads differently at each of three offsets.
    let groups = |offset: usize| value.as_bytes().get(offset..).map(|rest| &rest[..rest.len() / 3 * 3]);
    forms.extend(
        (0..3).filter_map(groups).filter(|it| it.len() >= SHORTEST).map(|it| BASE64_STANDARD.encode(it)),
    );
    forms.extend(value.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_LINE).map(Into::into));
    forms
}

fn known() -> RwLockReadGuard<'static, Known> {
    KNOWN.read().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    known().find(text, found);
}

/// Hides this value in all later text, unless it is so plain that ordinary text would suffer.
pub fn remember(secret: &str) {
    let secret = secret.trim();
    if secret.len() > LONGEST {
        return;
    }
    let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
    if !secret.contains('\n') {
        return known.add(secret);
    }
    // A file's other lines, such as `[default]`, are no secrets. A private key's are.
    let is_key = |line: &&str| line.len() > LONGEST_WORD && BASE64_STANDARD.decode(line).is_ok();
    secret.lines().map(str::trim).filter(is_key).for_each(|line| known.add(line));
}

/// Takes note of a namespace's name, which is then never hidden.
pub fn never_hide(name: &str) {
    let is_new = |known: &Known| known.public.len() < MOST_NAMES && !known.public.contains(name);
    if !is_trivial(name) && is_new(&known()) {
        let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
        known.values.remove(name.as_bytes());
        known.public.insert(name.to_owned());
    }
}

/// Remembers the secrets that a file or an address holds among other things.
fn remember_within(text: &str) {
    for secret in by_name_or_form(text, Style::File).into_iter().map(|place| &text[place]) {
        if !is_name_like(secret) || looks_random(secret) {
            remember(secret);
        }
        // A registry's `auth` is the base64 of `user:password`.
        let login = decoded(secret).filter(|login| !login.contains(char::is_whitespace));
        login.iter().filter_map(|login| login.split_once(':')).for_each(|(_, password)| remember(password));
    }
}

pub fn decoded(base64: &str) -> Option<String> {
    String::from_utf8(BASE64_STANDARD.decode(base64).ok()?).ok()
}

/// Remembers a Secret's values, but for its addresses, user names and other settings.
pub fn remember_secret(secret: &Value) {
    let entries = |field: &str| secret[field].as_object().into_iter().flatten();
    let data = entries("data").filter_map(|(key, value)| Some((key, decoded(value.as_str()?)?)));
    let plain = entries("stringData").filter_map(|(key, value)| Some((key, value.as_str()?.to_owned())));
    let names = ["name", "namespace"].map(|field| secret["metadata"][field].as_str().unwrap_or_default());
    for (key, value) in data.chain(plain) {
        let (lower, value) = (key.to_lowercase(), value.trim());
        let is_setting = PLAIN_KEYS.split(' ').any(|plain| lower.ends_with(plain));
        let is_random = looks_random(value) && !value.contains([' ', '\n']) && !is_address(value);
        let is_named = is_secret_name(key) || secrecy(key).is_some() || lower.ends_with("key");
        if (is_named || is_random && !is_setting) && !names.iter().any(|name| name.contains(value)) {
            remember(value);
        }
        remember_within(value);
    }
}

/// Remembers what has a secret's name anywhere in an object or an input file, and the Secrets that it wraps.
pub fn remember_fields(value: &Value) {
    match value {
        Value::Object(_) if value["kind"] == "Secret" => remember_secret(value),
        Value::Object(fields) => {
            for (key, field) in fields {
                let name = value["name"].as_str().filter(|_| key == "value").unwrap_or(key);
                match field.as_str() {
                    // Under `secretKey` or `credentials`, a name says where the secret is.
                    Some(text) if sounds_secret(name) => {
                        let may_refer =
                            ["key", "credentials"].iter().any(|it| name.to_lowercase().ends_with(it));
                        if !may_refer || looks_random(text) && !text.contains('_') || text.len() > 32 {
                            remember(text);
                        }
                    }
                    _ => remember_fields(field),
                }
            }
        }
        Value::Array(items) => items.iter().for_each(remember_fields),
        Value::String(text) if text.contains(['\n', '@', '{']) => remember_within(text),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hides(known: &Known, text: &str) -> bool {
        let mut found = Vec::new();
        known.find(text, &mut found);
        !found.is_empty()
    }

    #[test]
    fn the_store_is_bounded_and_keeps_passwords_before_keys() {
        let mut known = Known::default();
        known.add("Early-7-word");
        (0..400).for_each(|number| known.add(&format!("{number:03}Key+").repeat(200)));
        assert!(known.bytes <= MOST_BYTES && hides(&known, "a Early-7-word b"));
    }

    #[test]
    fn a_value_is_found_behind_others_that_start_alike() {
        let mut known = Known::default();
        ["Start-1", "Start-1-and-a", "Start-1-and-b", "Start-0"].iter().for_each(|it| known.add(it));
        assert_eq!([known.longest(b"Start-1-and-c"), known.longest(b"Start-1-and-b!")], [7, 13]);
        assert!(!hides(&known, "Start-2 and Start-"));
    }
}
