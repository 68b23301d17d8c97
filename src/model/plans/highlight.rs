//! An object as YAML, with a tone for each key and value.

use serde_json::Value;

use crate::model::input::yaml::to_yaml;
use crate::model::text::{Line, Tone};

/// A long string stays on one line, where a search finds it and an edit cannot add a line break to it.
pub fn unfolded(value: &Value) -> String {
    let options = serde_saphyr::ser_options! { folded_wrap_chars: usize::MAX };
    serde_saphyr::to_string_with_options(value, options).unwrap_or_else(|_| to_yaml(value))
}

pub fn yaml(value: &Value) -> Vec<Line> {
    // Inside a block of text, the indent that its lines lie beyond.
    let mut block: Option<usize> = None;
    let line = |line: &str| {
        let indent = line.len() - line.trim_start().len();
        if block.is_some_and(|outer| indent > outer || line.trim().is_empty()) {
            return Line::toned(Tone::YamlValue, line.replace('\t', "    "));
        }
        let mut rest = line.trim_start();
        while let Some(item) = rest.strip_prefix("- ") {
            rest = item;
        }
        let lead = &line[..line.len() - rest.len()];
        let (key, value) = rest.split_at(key_length(rest));
        block = value.trim_start().starts_with(['|', '>']).then_some(if key.is_empty() {
            indent
        } else {
            lead.len()
        });
        let tone = match value.trim() {
            _ if block.is_some() => Tone::Dim,
            "true" | "false" | "null" | "{}" | "[]" => Tone::YamlLiteral,
            text if text.parse::<f64>().is_ok() => Tone::YamlLiteral,
            _ => Tone::YamlValue,
        };
        Line::toned(Tone::Dim, lead).and(Tone::YamlKey, key).and(tone, value)
    };
    unfolded(value).lines().map(line).collect()
}

/// With its colon, or 0 if the text is a value alone.
fn key_length(text: &str) -> usize {
    let after_quotes = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let closes = |&(at, _): &(usize, &str)| at > 0 && !text[..at].ends_with('\\');
            text.match_indices(quote).find(closes).map_or(text.len(), |(at, _)| at)
        }
        _ => 0,
    };
    let rest = &text[after_quotes..];
    rest.find(": ").or_else(|| rest.strip_suffix(':').map(str::len)).map_or(0, |at| after_quotes + at + 1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::model::seeded;

    #[test]
    fn text_that_looks_like_yaml_stays_text() {
        let lines = yaml(&json!({"file": "a: 1\nb: 2\n", "list": ["x: y", {"k": 3}]}));
        let of = |tone| {
            let spans = lines.iter().flat_map(|line| &line.0).filter(|span| span.tone == tone);
            spans.map(|span| span.text.trim()).collect::<String>()
        };
        assert_eq!([of(Tone::YamlKey), of(Tone::YamlLiteral)], ["file:list:k:", "3"]);
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn highlighting_changes_no_text(key in "[a:'\"\\\\ 界|-]{0,6}", text in "[a:'\"\\\\ 界|>\n-]{0,12}") {
            let value = json!({key: [text]});
            let lines: Vec<_> = yaml(&value).iter().map(Line::to_string).collect();
            prop_assert_eq!(lines, unfolded(&value).lines().map(str::to_owned).collect::<Vec<_>>());
        }
    }
}
