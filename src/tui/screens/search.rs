//! Searching a long text: the query as it is typed, its hits, and the way from one to the next.

use std::borrow::Cow;
use std::ops::Range;

use crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::{Hint, Input, Ui};
use crate::model::requests::action::Action;
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::{Break, Painter};

/// Where a key asks the text to go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seek {
    /// The key was the search's, and nothing moves.
    Stay,
    /// The query has changed, so to the first hit from the current line on.
    Here,
    Next,
    Previous,
}

/// A literal query. It ignores case unless it holds a capital.
#[derive(Default)]
pub struct Search {
    query: String,
    is_typing: bool,
}

impl Search {
    /// `None` if the key is not the search's.
    pub fn input(&mut self, input: &Input, ui: &Ui) -> Option<Seek> {
        if self.is_typing {
            match input.key().map(|key| key.code) {
                Some(KeyCode::Enter) => self.is_typing = false,
                Some(KeyCode::Esc) => *self = Self::default(),
                _ => input.edit(&mut self.query),
            }
            return Some(if self.is_typing || !self.is_active() { Seek::Here } else { Seek::Stay });
        }
        match input.action(&ui.look.keymap)? {
            Action::Filter => *self = Self { query: String::new(), is_typing: true },
            Action::Back if self.is_active() => *self = Self::default(),
            Action::SearchNext => return Some(Seek::Next),
            Action::SearchPrevious => return Some(Seek::Previous),
            _ => return None,
        }
        Some(Seek::Here)
    }

    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub fn is_active(&self) -> bool {
        !self.query.is_empty()
    }

    /// The text must be as it is shown, or a search would tell what a mask hides.
    pub fn matches(&self, text: &str) -> bool {
        self.first_hit(text).is_some()
    }

    pub fn first_hit(&self, text: &str) -> Option<usize> {
        self.is_active().then(|| self.comparable(text).find(&self.query))?
    }

    /// The line that a seek leads to, going round the ends. `is_hit` is asked about lines below `len`.
    pub fn find(&self, seek: Seek, from: usize, len: usize, is_hit: impl Fn(usize) -> bool) -> Option<usize> {
        let from = from.min(len.checked_sub(1).filter(|_| self.is_active())?);
        let line = |step: usize| match seek {
            Seek::Stay => None,
            Seek::Here => Some((from + step) % len),
            Seek::Next => Some((from + 1 + step) % len),
            Seek::Previous => Some((from + len - 1 - step) % len),
        };
        (0..len).map_while(line).find(|&at| is_hit(at))
    }

    /// One row of a safe line with its hits marked, also those that a break splits. The rest of it is not read.
    pub fn row(&self, line: &Line, row: &Break, is_current: bool) -> Line {
        let Range { start, end } = row.bytes;
        let before = line.slice(start.saturating_sub(self.query.len())..start);
        let lead = before.to_string().len();
        let marked = self.highlight(before.join(line.slice(start..end + self.query.len())), is_current);
        row.indented(marked.slice(lead..lead + end - start))
    }

    /// For a line that is already safe.
    pub fn highlight(&self, line: Line, is_current: bool) -> Line {
        let hits = if self.is_active() { self.hits(&line.to_string()) } else { Vec::new() };
        if hits.is_empty() {
            return line;
        }
        let hit_tone = if is_current { Tone::CurrentHit } else { Tone::Hit };
        let (mut marked, mut at, mut hits) = (Line::default(), 0, hits.into_iter().peekable());
        for span in &line.0 {
            let mut rest = span.text.as_str();
            while !rest.is_empty() {
                let (tone, end) = match hits.peek() {
                    Some(hit) if hit.start <= at => (hit_tone, hit.end),
                    Some(hit) => (span.tone, hit.start),
                    None => (span.tone, usize::MAX),
                };
                let (run, after) = rest.split_at((end - at).min(rest.len()));
                (marked, at, rest) = (marked.and(tone, run), at + run.len(), after);
                hits.next_if(|hit| hit.end <= at);
            }
        }
        marked
    }

    /// Shows the query, and after it `outcome`, in the lower border of the box at `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect, outcome: &str) {
        if (!self.is_typing && !self.is_active()) || area.is_empty() {
            return;
        }
        let row = Rect::new(area.x + 1, area.bottom() - 1, area.width.saturating_sub(18), 1);
        let prompt = Line::toned(Tone::Accent, " /").join(&self.query);
        let rest = if self.is_typing { painter.field(row, &prompt) } else { painter.line(row, &prompt) };
        let outcome =
            if self.is_active() && !outcome.is_empty() { format!("  {outcome} ") } else { " ".into() };
        painter.text(rest, &outcome, Tone::Dim);
    }

    /// While the query is being typed, these are the only keys.
    pub fn hints(&self, ui: &Ui) -> Vec<Hint> {
        if self.is_typing {
            vec![("enter".into(), "done"), ("esc".into(), "cancel")]
        } else if self.is_active() {
            vec![ui.hint(Action::SearchNext, "next"), ui.hint(Action::SearchPrevious, "previous")]
        } else {
            vec![ui.hint(Action::Filter, "search")]
        }
    }

    fn hits(&self, text: &str) -> Vec<Range<usize>> {
        if !self.is_active() {
            return Vec::new();
        }
        self.comparable(text).match_indices(&self.query).map(|(at, hit)| at..at + hit.len()).collect()
    }

    fn comparable<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.query.chars().any(char::is_uppercase) { text.into() } else { lowered(text).into() }
    }
}

/// Every character keeps its place, so the few whose small form has another length stay as they are.
fn lowered(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let lower =
        |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    text.chars().map(lower).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;
    use crate::tui::draw::paint::breaks;

    fn search(query: &str) -> Search {
        Search { query: query.into(), is_typing: false }
    }

    fn marked(lines: &[Line]) -> String {
        let spans = lines.iter().flat_map(|line| &line.0);
        spans.filter(|span| span.tone == Tone::Hit).map(|span| span.text.as_str()).collect()
    }

    #[test]
    fn case_counts_only_with_a_capital() {
        assert!(search("ärger").matches("ÄRGER") && search("Ready").matches("NotReady"));
        assert!(!search("Ready").matches("already") && !search("").matches("anything"));
    }

    #[test]
    fn seeking_goes_round_the_ends() {
        let find = |seek, from| search("x").find(seek, from, 6, |at| at == 1 || at == 4);
        assert_eq!([find(Seek::Here, 1), find(Seek::Next, 1), find(Seek::Next, 4)], [1, 4, 1].map(Some));
        assert_eq!([find(Seek::Previous, 1), find(Seek::Stay, 1)], [Some(4), None]);
        assert_eq!(search("x").find(Seek::Next, 0, 0, |_| true), None);
    }

    #[test]
    fn a_hit_is_marked_across_a_break_but_never_under_a_mask() {
        let rows = |query, line: Line| {
            Vec::from_iter(breaks(&line, 8).iter().map(|row| search(query).row(&line, row, false)))
        };
        assert_eq!(marked(&rows("6789ab", "0123456789abc".into())), "6789ab");
        assert_eq!(marked(&rows("界é", "界界界界é界é".into())), "界é界é");
        assert_eq!(marked(&rows("hunter", Line::from("https://a:hunter2@host").safe())), "");
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn marking_changes_no_text(parts in prop::collection::vec("[abAİẞ界 ]{0,6}", 0..5), query in "[abA界]{1,2}") {
            let line = parts.iter().fold(Line::default(), |line, part| line.and(Tone::Dim, part));
            let shown = search(&query).highlight(line.clone(), false);
            prop_assert_eq!(shown.to_string(), line.to_string());
            let hits = search(&query).hits(&line.to_string()).len();
            prop_assert_eq!(marked(&[shown]).to_lowercase(), query.to_lowercase().repeat(hits));
        }
    }
}
