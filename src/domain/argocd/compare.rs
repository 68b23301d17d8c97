//! Two URLs side by side, with the difference marked. It works on the text that is shown, so a
//! mark never reveals anything about a hidden password.

use unicode_width::UnicodeWidthStr;

use crate::model::objects::argocd::RepoUrl;
use crate::model::text::{Line, Tone, is_control};

/// The URL with its whitespace and invisible characters spelt out.
pub fn visible(url: &RepoUrl) -> String {
    let spell = |c: char| match c {
        ' ' => "␣".to_owned(),
        c if c.is_whitespace() || is_control(c) => c.escape_default().to_string(),
        c => c.to_string(),
    };
    url.to_string().chars().map(spell).collect()
}

/// A text as what it shares with another at its start, what differs, and what it shares at its end.
pub struct Marked([String; 3]);

impl Marked {
    /// Without `mark` nothing counts as different, as when Argo CD takes the two for a match.
    pub fn pair(first: &RepoUrl, second: &RepoUrl, mark: bool) -> [Self; 2] {
        if !mark {
            return [first, second].map(|url| Self([visible(url), String::new(), String::new()]));
        }
        let [first, second] = [first, second].map(|url| visible(url).chars().collect::<Vec<_>>());
        let same = |(a, b): &(&char, &char)| a.eq_ignore_ascii_case(b);
        let shared_start = first.iter().zip(&second).take_while(same).count();
        let ends = first[shared_start..].iter().rev().zip(second[shared_start..].iter().rev());
        let shared_end = ends.take_while(same).count();
        [first, second].map(|text| {
            let end = text.len() - shared_end;
            Self([&text[..shared_start], &text[shared_start..end], &text[end..]].map(String::from_iter))
        })
    }

    pub fn line(&self) -> Line {
        let [start, different, end] = &self.0;
        Line::from(start).and(Tone::Mark, different).and(Tone::Plain, end)
    }

    fn carets(&self, indent: usize) -> Option<Line> {
        let [start, different, _] = &self.0;
        let space = " ".repeat(indent + start.width());
        (!different.is_empty()).then(|| Line::from(space).and(Tone::Bad, "^".repeat(different.width())))
    }
}

/// Two labelled URLs in one column, with carets under what differs.
pub fn side_by_side(rows: [(&str, &RepoUrl); 2], mark: bool) -> Vec<Line> {
    let indent = rows.iter().map(|(label, _)| label.width()).max().unwrap_or(0).max(11) + 2;
    let marked = Marked::pair(rows[0].1, rows[1].1, mark);
    let lines = rows.iter().zip(marked).flat_map(|((label, _), marked)| {
        let line = Line::toned(Tone::Dim, format!("{label:<indent$}")).join(marked.line());
        [Some(line), marked.carets(indent)]
    });
    lines.flatten().collect()
}
