//! Hides secrets in text and in objects: by their name, by their form, and by their value if upkeel has read it.
//! Every output passes through here, as a second line of defence: projections drop secret values on entry.

mod forms;
mod known;
pub mod names;
mod pairs;
pub mod quoted;

use std::borrow::Cow;
use std::ops::Range;

use serde_json::Value;

pub use self::forms::without_login;
pub use self::known::{decoded, never_hide, remember, remember_fields, remember_secret, spellings};
pub use self::names::{is_secret_name, sounds_secret};

pub const HIDDEN: &str = "***";
/// From this length on, a value in a URL's query may be a token, whatever it is called.
const SHORTEST_TOKEN: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// What follows `token: ` may be the rest of an error.
    Message,
    /// A line that starts with a name is a setting. Every line stays a line, so that an edit can restore it.
    File,
}

/// The text without its secrets. Borrowed means unchanged.
pub fn text(text: &str) -> Cow<'_, str> {
    hide(text, Style::Message)
}

pub fn hide(text: &str, style: Style) -> Cow<'_, str> {
    let mut places = by_name_or_form(text, style);
    known::find(text, &mut places);
    places.retain(|place| text[place.clone()].split_whitespace().any(|word| word != HIDDEN));
    if places.is_empty() {
        return Cow::Borrowed(text);
    }
    places.sort_by_key(|place| place.start);
    places.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    let (mut shown, mut at) = (String::new(), 0);
    for place in places {
        shown += &text[at..place.start];
        at = place.end;
        if style == Style::Message {
            shown += HIDDEN;
            continue;
        }
        for line in text[place].split_inclusive('\n') {
            let (indent, end) =
                (line.len() - line.trim_start().len(), line.trim_end_matches(['\r', '\n']).len());
            shown.extend(if indent < end { [&line[..indent], HIDDEN, &line[end..]] } else { [line, "", ""] });
        }
    }
    shown += &text[at..];
    if shown == text { Cow::Borrowed(text) } else { Cow::Owned(shown) }
}

fn by_name_or_form(text: &str, style: Style) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    if has_a_hint(text.as_bytes()) {
        forms::find(text, &mut places);
        pairs::find(text, style, &mut places);
    }
    places
}

/// Whether any name or form could match. Every cell of every frame comes through here, and few go further.
fn has_a_hint(text: &[u8]) -> bool {
    text.windows(3).any(|three| {
        matches!(
            &[three[0] | 0x20, three[1] | 0x20, three[2] | 0x20],
            b"pas"
                | b"tok"
                | b"sec"
                | b"key"
                | b"aut"
                | b"cre"
                | b"coo"
                | b"dsn"
                | b"tri"
                | b"sig"
                | b"bea"
                | b"eyj"
                | b"use"
                | b"glp"
                | b"56~"
                | b"-u "
                | b"hub"
                | b" -p"
                | b"d b"
                | b"sla"
                | [b'p', b'w', _]
                | [_, b'p', b'w']
                | [b'g', b'h', _]
        ) || three[1] == b'@'
    })
}

/// How many bytes at the start pass the test, which must treat all that are not ASCII alike.
fn run(text: &str, is_wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|byte| !is_wanted(byte)).unwrap_or(text.len())
}

/// A URL up to its query or fragment, and each parameter as `name=` and its value.
fn split_query(url: &str) -> Option<(&str, Vec<(&str, &str)>)> {
    // A registry's address has no scheme, and is told from prose by having no spaces.
    let start = url.find("://").or_else(|| url.find('/').filter(|_| !url.trim().contains(' ')))?;
    let (address, query) = url.split_at(start + url[start..].find(['?', '#'])? + 1);
    let value_starts = |parameter: &str| parameter.trim_end_matches('=').find('=').map_or(0, |at| at + 1);
    Some((address, query.split('&').map(|parameter| parameter.split_at(value_starts(parameter))).collect()))
}

/// The values that [`without_query_tokens`] hides.
pub fn query_tokens(url: &str) -> Vec<&str> {
    let parameters = split_query(url).into_iter().flat_map(|(_, parameters)| parameters);
    parameters.map(|(_, value)| value).filter(|value| value.len() >= SHORTEST_TOKEN).collect()
}

/// For a URL that someone configured. In a message, a query is more often evidence than a secret.
pub fn without_query_tokens(url: &str) -> String {
    let Some((address, parameters)) = split_query(url) else { return url.to_owned() };
    let mut shown = Vec::new();
    for (name, value) in parameters {
        shown.push(format!("{name}{}", if value.len() < SHORTEST_TOKEN { value } else { HIDDEN }));
    }
    format!("{address}{}", shown.join("&"))
}

/// Applies [`text`] to every string in a value.
pub fn strings(value: &mut Value) {
    match value {
        Value::String(string) => {
            if let Cow::Owned(scrubbed) = text(string) {
                *string = scrubbed;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(strings),
        Value::Object(fields) => fields.values_mut().for_each(strings),
        _ => {}
    }
}

#[cfg(test)]
mod tests;
