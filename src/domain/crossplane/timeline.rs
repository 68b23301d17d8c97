//! When conditions changed. An object records only its last change, so earlier ones are remembered
//! for as long as upkeel watches it.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;

use super::forest::Forest;
use super::state::gist;
use crate::model::text::{Line, Tone};
use crate::model::world::object::{Condition, Status};

/// For each object, so that one that flaps cannot fill the memory.
const REMEMBERED: usize = 24;
/// How many departed objects may be remembered, beyond as many as are present.
const SPARE: usize = 500;

#[derive(Debug, Default)]
pub struct History(HashMap<String, Arc<Vec<Condition>>>);

impl History {
    pub fn record(&mut self, forest: &mut Forest) {
        let mut kept = HashMap::with_capacity(self.0.len());
        for node in &mut forest.nodes {
            let Some(resource) = &node.resource else { continue };
            let uid = &resource.metadata.uid;
            let log = kept.entry(uid.clone()).or_insert_with(|| match self.0.remove(uid) {
                Some(log) => extended(log, &resource.conditions.0, forest.now),
                None => Arc::new(resource.conditions.0.clone()),
            });
            node.history = Some(log.clone());
        }
        // An object leaves the trees for a moment when its source reloads, so forget only in bulk.
        if self.0.len() > kept.len() + SPARE {
            self.0.clear();
        }
        self.0.extend(kept);
    }
}

fn extended(mut log: Arc<Vec<Condition>>, current: &[Condition], now: Timestamp) -> Arc<Vec<Condition>> {
    for (index, condition) in current.iter().enumerate().take(REMEMBERED) {
        let is_first_of_type = current[..index].iter().all(|other| other.r#type != condition.r#type);
        let last = log.iter().rposition(|logged| logged.r#type == condition.r#type);
        match last.map(|at| (at, &log[at])) {
            _ if !is_first_of_type => {}
            Some((at, last)) if (last.status, &last.reason) == (condition.status, &condition.reason) => {
                if last.message != condition.message {
                    Arc::make_mut(&mut log)[at].message.clone_from(&condition.message);
                }
            }
            _ => {
                let log = Arc::make_mut(&mut log);
                log.push(Condition { since: condition.since.or(Some(now)), ..condition.clone() });
                let is_superseded =
                    |at: &usize| log[at + 1..].iter().any(|later| later.r#type == log[*at].r#type);
                if let Some(oldest) = (0..log.len()).find(is_superseded).filter(|_| log.len() > REMEMBERED) {
                    log.remove(oldest);
                }
            }
        }
    }
    log
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    pub time: Timestamp,
    pub object: String,
    /// `Ready=False`, `Created` or `Deleting`.
    pub change: String,
    pub status: String,
    #[serde(skip)]
    tone: Tone,
}

impl Change {
    pub fn line(&self, now: Timestamp) -> Line {
        let is_recent = now.as_second() - self.time.as_second() < 20 * 3600;
        let time = self.time.strftime(if is_recent { "%H:%M:%S" } else { "%b %d %H:%M" });
        Line::toned(Tone::Dim, format!("{:<12} ", time.to_string()))
            .and(Tone::Plain, format!("{} ", self.object))
            .and(self.tone, &self.change)
            .and(Tone::Dim, format!(" {}", gist(&self.status)))
    }
}

/// The latest changes in a subtree, newest first.
pub fn changes(forest: &Forest, at: usize, most: usize) -> Vec<Change> {
    let mut moments = Vec::new();
    for node in &forest.nodes[forest.subtree(at)] {
        let Some(resource) = &node.resource else { continue };
        let conditions = node.history.iter().flat_map(|log| log.iter());
        moments.extend(resource.metadata.created.map(|time| (time, node, Err("Created"))));
        moments.extend(conditions.filter_map(|condition| Some((condition.since?, node, Ok(condition)))));
        moments.extend(resource.metadata.deleted.map(|time| (time, node, Err("Deleting"))));
    }
    moments.sort_by_key(|(time, ..)| *time);
    let latest = moments.into_iter().rev().take(most);
    latest
        .map(|(time, node, what)| {
            let (change, status, tone) = match what {
                Ok(condition) => (
                    format!("{}={}", condition.r#type, condition.status),
                    condition.explanation(),
                    tone(condition),
                ),
                Err(milestone) => (milestone.to_owned(), String::new(), Tone::Accent),
            };
            Change { time, object: node.title(), change, status, tone }
        })
        .collect()
}

pub fn tone(condition: &Condition) -> Tone {
    let is_alarm =
        ["Error", "Fail", "Degraded", "Stalled"].iter().any(|word| condition.r#type.contains(word));
    match condition.status {
        Status::True if is_alarm => Tone::Bad,
        Status::False if is_alarm => Tone::Good,
        status => status.tone(),
    }
}
