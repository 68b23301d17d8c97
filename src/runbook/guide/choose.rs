//! Finds a guide by its name, by a finding, or by whatever was typed or pasted.

use std::cmp::Reverse;

use super::{ALL, Guide};
use crate::model::rule::FindingId;
use crate::model::text::closest;
use crate::model::text::error::{Error, Result};

/// A longer text is a message, in which a common word means nothing.
const MOST_WORDS: usize = 4;

pub fn find(name: &str) -> Result<&'static Guide> {
    ALL.iter().copied().find(|guide| guide.name == name).ok_or_else(|| {
        let near = closest(name, ALL.iter().map(|guide| guide.name));
        let remedy = match near.or_else(|| search(name).first().map(|guide| guide.name)) {
            Some(near) => format!("Did you mean {near}? `upkeel guide` lists them all."),
            None => "`upkeel guide` lists them.".to_owned(),
        };
        Error::usage(format!("there is no guide {name}")).remedy(remedy)
    })
}

pub fn for_finding(id: &FindingId) -> Option<&'static Guide> {
    let named = ALL.iter().find(|guide| guide.opens_for.iter().any(|&rule| id.is(rule)));
    named.or_else(|| ALL.iter().find(|guide| guide.areas.iter().any(|&area| id.is_in(area)))).copied()
}

/// The guides that fit, the best first. With no text, all of them.
pub fn search(text: &str) -> Vec<&'static Guide> {
    // A terminal wraps a message, and JSON escapes its quotes.
    let text = text.to_lowercase().replace('\\', "");
    let words: Vec<_> = text.split_whitespace().collect();
    let text = words.join(" ");
    let score = |guide: &Guide| {
        let signs: usize =
            guide.signs.iter().filter(|sign| text.contains(*sign)).map(|sign| sign.len()).sum();
        let has_all = |own: String| {
            let own = own.to_lowercase();
            words.len() <= MOST_WORDS && words.iter().all(|word| own.contains(word))
        };
        let questions = guide.steps.iter().map(|step| step.question);
        let inside: Vec<_> = questions.chain(guide.signs.iter().copied()).collect();
        let is_own_rule = words.iter().any(|word| for_finding(&FindingId((*word).to_owned())) == Some(guide));
        (has_all(format!("{} {}", guide.name, guide.summary)), is_own_rule, signs, has_all(inside.join(" ")))
    };
    let mut scored: Vec<_> = ALL.iter().map(|&guide| (score(guide), guide)).collect();
    scored.retain(|(score, _)| *score != Default::default());
    scored.sort_by_key(|(score, _)| Reverse(*score));
    scored.into_iter().map(|(_, guide)| guide).collect()
}
