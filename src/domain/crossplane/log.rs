//! What Crossplane's own log says about the claims that are not ready.

use super::actions::crossplane_logs;
use super::forest::{Forest, Node};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::excerpt::{self, Log};
use crate::model::requests::request::Probe;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;

rules! {
    Crossplane;
    /// Crossplane's log has errors that name an object which is not ready. Only guides show this.
    LOG = "crossplane.log";
}

const MOST_LINES: usize = 4;

fn unready(forest: &Forest) -> impl Iterator<Item = usize> {
    forest.roots.iter().copied().filter(|&root| !forest.nodes[root].is_ready())
}

pub fn probe(forest: &Forest) -> Option<Probe> {
    unready(forest).next().map(|_| Probe::Log(Log::Pods(crossplane_logs(forest))))
}

pub fn errors(cx: &Context, forest: &Forest) -> Vec<Finding> {
    if unready(forest).next().is_none() {
        return Vec::new();
    }
    let (logs, excerpts) = (crossplane_logs(forest), cx.hint(&excerpt::feed()));
    let key = Log::Pods(logs.clone()).key();
    let Some(excerpt) = excerpts.find(&key.namespace, &key.name).found() else { return Vec::new() };
    let is_error = |line: &&String| ["error", "ERROR", "cannot "].iter().any(|word| line.contains(word));
    let errors: Vec<_> = excerpt.lines().iter().filter(is_error).collect();
    let finding = |root: usize| {
        let waiting = || forest.nodes[forest.subtree(root)].iter().filter(|node| !node.is_ready());
        let names = |line: &str, node: &Node| {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '.');
            !node.object.name.is_empty() && words.any(|word| word == node.object.name)
        };
        let mut own: Vec<_> = errors
            .iter()
            .rev()
            .filter(|line| waiting().any(|node| names(line, node)))
            .take(MOST_LINES)
            .collect();
        own.reverse();
        let root = &forest.nodes[root];
        let summary = format!("Crossplane logs errors about {}", root.title());
        let finding = Finding::new(LOG, Severity::Warning, root.object.clone(), summary);
        let evidence: Vec<_> = own.into_iter().map(|line| Line::toned(Tone::Dim, *line)).collect();
        (!evidence.is_empty())
            .then(|| Finding { evidence: evidence.into(), ..finding }.with_logs(Some(logs.clone())))
    };
    unready(forest).filter_map(finding).collect()
}
