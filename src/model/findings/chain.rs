//! A finding's cause and its symptoms as lines of text.

use super::causality::{Effect, Link};
use super::finding::Finding;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::ObjectRef;

/// Twenty dead nodes have a thousand symptoms, and the first few tell the story.
const MOST_BRANCHES: usize = 8;

fn line(lead: &str, objects: String, state: &str) -> Line {
    Line::toned(Tone::Dim, lead).join(objects).and(Tone::Dim, format!("  {state}"))
}

/// One object below the other.
pub fn path(chain: &[Link]) -> Vec<Line> {
    let step = |(at, link): (usize, &Link)| {
        let lead = if at == 0 { String::new() } else { format!("{}└ ", "  ".repeat(at - 1)) };
        line(&lead, link.object.to_string(), &link.state)
    };
    chain.iter().enumerate().map(step).collect()
}

/// The cause with all that was folded into it, or else with its chain. Nothing if that leads nowhere.
pub fn tree(finding: &Finding) -> Vec<Line> {
    let mut lines = if finding.effects.is_empty() { path(&finding.chain) } else { path(&[finding.link()]) };
    branches(&finding.effects, "", &mut lines);
    if lines.len() > 1 { lines } else { Vec::new() }
}

impl Finding {
    /// The finding as it concerns one object: its chain ends there, and its other symptoms are left out.
    pub fn leading_to(&self, object: &ObjectRef) -> Self {
        Self { chain: self.chain_to(Some(object)).into(), effects: Default::default(), ..self.clone() }
    }
}

/// Siblings of one kind in one state share a line.
fn branches(effects: &[Effect], indent: &str, lines: &mut Vec<Line>) {
    let Some(depth) = effects.first().map(|first| first.depth) else { return };
    let mut groups: Vec<(Vec<&Effect>, Vec<Effect>)> = Vec::new();
    for branch in effects.chunk_by(|_, next| next.depth > depth) {
        let (own, below) = (&branch[0], &branch[1..]);
        let is_alike = |other: &Effect| {
            other.link.object.kind == own.link.object.kind && other.link.state == own.link.state
        };
        match groups.iter_mut().find(|(alike, _)| is_alike(alike[0])) {
            Some((alike, all_below)) => {
                alike.push(own);
                all_below.extend_from_slice(below);
            }
            None => groups.push((vec![own], below.to_vec())),
        }
    }
    groups.sort_by_key(|(alike, below)| (alike[0].harm, below.is_empty()));
    let left_out: usize = groups.iter().skip(MOST_BRANCHES).map(|(alike, _)| alike.len()).sum();
    groups.truncate(MOST_BRANCHES);
    for (at, (alike, below)) in groups.iter().enumerate() {
        let (fork, stem) =
            if at + 1 == groups.len() && left_out == 0 { ("└ ", "  ") } else { ("├ ", "│ ") };
        let Link { object, state } = &alike[0].link;
        let objects = match alike.len() {
            1 => object.to_string(),
            n => format!(
                "{} ({})",
                count(n, &object.kind.kind),
                list(alike.iter().map(|it| &it.link.object.name), 3)
            ),
        };
        let state = match state.strip_prefix("is ") {
            _ if alike.len() == 1 => state.clone(),
            Some(adjective) => adjective.to_owned(),
            None => format!("each {state}"),
        };
        lines.push(line(&format!("{indent}{fork}"), objects, &state));
        branches(below, &format!("{indent}{stem}"), lines);
    }
    lines.extend((left_out > 0).then(|| Line::toned(Tone::Dim, format!("{indent}└ and {left_out} more"))));
}
