//! Reports for a ticket. The writer alone makes markup: every text that it is given is redacted and stays text.

use jiff::Timestamp;

use super::chain;
use super::finding::Finding;
use crate::model::text::{Line, count, list, redact, strip_controls, utc};
use crate::model::world::target::Target;

const MOST_AFFECTED: usize = 50;

#[derive(Debug, Default)]
pub struct Markdown(String);

impl Markdown {
    /// Starts a report with its title, its target and the time that it describes.
    pub fn report(title: impl Into<Line>, target: &Target, at: Timestamp) -> Self {
        let mut report = Self::default();
        report.heading("#", title).fields([
            ("Context", target.context.clone()),
            ("Server", target.server.clone()),
            ("User", target.user.clone()),
            ("Time", utc(at)),
            ("Written by", concat!("upkeel ", env!("CARGO_PKG_VERSION")).to_owned()),
        ]);
        report
    }

    pub fn section(&mut self, title: impl Into<Line>) -> &mut Self {
        self.heading("##", title)
    }

    pub fn subsection(&mut self, title: impl Into<Line>) -> &mut Self {
        self.heading("###", title)
    }

    pub fn paragraph(&mut self, text: impl Into<Line>) -> &mut Self {
        self.add(inline(text))
    }

    pub fn list<T: Into<Line>>(&mut self, items: impl IntoIterator<Item = T>) -> &mut Self {
        let items = items.into_iter().map(inline).filter(|item| !item.is_empty());
        self.add(items.map(|item| format!("- {item}\n")).collect())
    }

    /// A list of labelled values. Empty ones are left out.
    pub fn fields<T: Into<Line>>(
        &mut self,
        fields: impl IntoIterator<Item = (&'static str, T)>,
    ) -> &mut Self {
        let fields = fields.into_iter().map(|(label, value)| (label, inline(value)));
        let set = fields.filter(|(_, value)| !value.is_empty());
        self.add(set.map(|(label, value)| format!("- **{label}:** {value}\n")).collect())
    }

    /// Lines that keep their alignment: evidence, commands, logs, a note of several lines.
    pub fn block<T: Into<Line>>(&mut self, lines: impl IntoIterator<Item = T>) -> &mut Self {
        let text: Vec<String> = lines.into_iter().map(|line| line.into().to_string()).collect();
        // A private key spans lines, so the text is redacted whole.
        let text = redact::text(&text.join("\n")).into_owned();
        let lines: Vec<_> = text.lines().map(|line| strip_controls(line.trim_end())).collect();
        let text = lines.join("\n");
        if text.trim().is_empty() {
            return self;
        }
        let fence = "`".repeat(longest_backticks(&text).max(2) + 1);
        self.add(format!("{fence}text\n{}\n{fence}", text.trim_matches('\n')))
    }

    /// A subsection with the finding's cause, what it affects, its fix and its evidence.
    pub fn finding(&mut self, finding: &Finding) -> &mut Self {
        let affected = match finding.affected.len() {
            0 => String::new(),
            n => format!("{}: {}", count(n, "object"), list(&finding.affected, MOST_AFFECTED)),
        };
        let since = finding.since.map(utc);
        self.subsection(format!("{}: {}", finding.severity, finding.summary))
            .fields([
                ("Cause", finding.cause.to_string()),
                ("Affects", affected),
                ("Since", since.unwrap_or_default()),
                ("Fix", finding.fix.as_ref().map(|fix| fix.summary.clone()).unwrap_or_default()),
                ("Id", finding.id.0.clone()),
            ])
            .block(finding.evidence.iter().cloned().chain(chain::tree(finding)))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    fn heading(&mut self, level: &str, title: impl Into<Line>) -> &mut Self {
        self.add(format!("{level} {}", inline(title)))
    }

    fn add(&mut self, block: String) -> &mut Self {
        if !block.is_empty() {
            let gap = if self.0.is_empty() { "" } else { "\n" };
            self.0 += &format!("{gap}{}\n", block.trim_end());
        }
        self
    }
}

/// Ordinary words stay as they are and all others go into code spans. A backslash would not do: trackers
/// make links, mentions and emoji of `example.com`, `@name`, `#1` and `:x:` after they have read the Markdown.
fn inline(text: impl Into<Line>) -> String {
    let text = text.into().safe().to_string();
    let mut words: Vec<_> = text.split_whitespace().map(|word| (is_ordinary(word), word)).collect();
    if let Some((ordinary, first)) = words.first_mut() {
        *ordinary &= !starts_a_list(first);
    }
    let run = |run: &[(bool, &str)]| {
        let text = run.iter().map(|(_, word)| *word).collect::<Vec<_>>().join(" ");
        match text.strip_suffix([',', '.']).filter(|name| name.ends_with(char::is_alphanumeric)) {
            _ if run.iter().all(|(ordinary, _)| *ordinary) => text,
            Some(name) => format!("{}{}", code_span(name), &text[name.len()..]),
            None => code_span(&text),
        }
    };
    words.chunk_by(|a, b| a.0 == b.0).map(run).collect::<Vec<_>>().join(" ")
}

fn is_ordinary(word: &str) -> bool {
    let core = word.trim_start_matches(['(', '"']).trim_end_matches([')', '"', ',', '.', ';', ':', '?']);
    let is_number = core.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_time =
        core.len() == 8 && core.split(':').all(|part| part.len() == 2 && part.parse::<u8>().is_ok());
    core.starts_with(char::is_alphanumeric)
        && (is_number || is_time || core.chars().all(|c| c.is_alphanumeric() || "-'".contains(c)))
}

fn starts_a_list(word: &str) -> bool {
    word.strip_suffix(['.', ')']).is_some_and(|number| number.chars().all(|c| c.is_ascii_digit()))
}

fn code_span(text: &str) -> String {
    let ticks = "`".repeat(longest_backticks(text) + 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser, Tag};

    use super::*;
    use crate::model::seeded;

    /// The elements that a renderer finds, and the text that it shows outside code.
    fn rendered(markdown: &Markdown) -> (Vec<String>, String) {
        let (mut elements, mut prose, mut in_block) = (Vec::new(), String::new(), false);
        for event in Parser::new_ext(markdown.text(), Options::all()) {
            match event {
                Event::Start(tag) => {
                    in_block = matches!(tag, Tag::CodeBlock(_));
                    elements.push(format!("{:?}", tag.to_end()));
                }
                Event::Text(text) if !in_block => prose += &text,
                Event::Text(_) | Event::Code(_) | Event::End(_) => {}
                other => elements.push(format!("{other:?}")),
            }
        }
        (elements, prose)
    }

    fn with_text_everywhere(text: &str) -> Markdown {
        let mut report = Markdown::default();
        report.section(text).paragraph(text).list([text]).block([text, text]).fields([("Label", text)]);
        report
    }

    #[test]
    fn words_read_as_prose_and_names_as_code() {
        assert_eq!(
            inline("error: 20 apps (all) ask @bob for ghcr.io/x <b>now</b>"),
            "error: 20 apps (all) ask `@bob` for `ghcr.io/x <b>now</b>`"
        );
        assert_eq!(inline("1. `x`"), "`` 1. `x` ``");
    }

    #[test]
    fn secrets_are_hidden_in_every_element() {
        let mut report = with_text_everywhere("pull https://bot:hunter2@git.example.com");
        report.block(["-----BEGIN EC PRIVATE KEY-----", "hunter2", "-----END EC PRIVATE KEY-----"]);
        assert!(!report.text().contains("hunter2"), "{}", report.text());
        assert_eq!(report.text().matches("git.example.com").count(), 6);
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn no_text_becomes_markup(
            text in r#"(<b>|</b>|<!--|```|~~~|\[a\]\(b\)|!\[|www\.a\.bc|https://a|a@b\.cd|&amp;|:x:|1\.|---|\{#a\}|[ -~]|[a-z]{1,3}| |\n|\r|\t|\x1b){1,24}"#
        ) {
            prop_assume!(!text.trim().is_empty());
            let (elements, prose) = rendered(&with_text_everywhere(&text));
            prop_assert_eq!(elements, rendered(&with_text_everywhere("word")).0);
            prop_assert!(!prose.contains(['@', '#', '/', '<', '\x1b']) && !prose.contains("www.a"), "{prose}");
        }
    }
}
