//! The trees of one analysis, flat and in reading order, so that a subtree is a range.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use jiff::Timestamp;

use super::state::{Health, Role, State};
use crate::model::objects::crossplane::{RESOURCE_NAME, Resource};
use crate::model::world::object::{Condition, Kind, ObjectRef};

#[derive(Debug, Clone)]
pub struct Node {
    pub object: ObjectRef,
    pub role: Role,
    pub resource: Option<Arc<Resource>>,
    pub state: State,
    /// It lives in another cluster. What is known of it is its wrapper's copy.
    pub is_remote: bool,
    pub parent: Option<usize>,
    pub root: usize,
    pub depth: usize,
    /// One past its last descendant.
    pub end: usize,
    pub below: Tally,
    /// Whether its trouble is explained by nothing else in the tree.
    pub is_cause: bool,
    /// The worst and then deepest cause in its subtree, itself included.
    pub cause: Option<usize>,
    /// Its conditions as they have changed, oldest first.
    pub history: Option<Arc<Vec<Condition>>>,
}

/// Counts over a subtree, its root included.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub ready: usize,
    pub total: usize,
    pub unknown: usize,
    pub loading: usize,
}

pub const LOADING: &str = "Loading";
/// Comes before the ProviderConfig that a wrapper names in vain.
pub const NO_CONFIG: &str = "Cannot tell its cluster: there is no ";

impl Node {
    pub fn new(object: ObjectRef, role: Role, resource: Option<Arc<Resource>>, state: State) -> Self {
        Self {
            object,
            role,
            resource,
            state,
            is_remote: false,
            parent: None,
            root: 0,
            depth: 0,
            end: 0,
            below: Tally::default(),
            is_cause: false,
            cause: None,
            history: None,
        }
    }

    pub fn title(&self) -> String {
        match self.object.name.as_str() {
            "" => self.object.kind.to_string(),
            name => format!("{}/{name}", self.object.kind),
        }
    }

    pub fn condition(&self, name: &str) -> Option<&Condition> {
        self.resource.as_ref()?.conditions.get(name)
    }

    pub fn is_ready(&self) -> bool {
        self.resource.as_ref().is_some_and(|resource| resource.conditions.is_true("Ready"))
    }

    pub fn is_deleting(&self) -> bool {
        self.resource.as_ref().is_some_and(|resource| resource.metadata.deleted.is_some())
    }

    /// Its name in its parent's composition.
    pub fn resource_name(&self) -> Option<&str> {
        self.resource.as_ref()?.metadata.annotation(RESOURCE_NAME)
    }

    pub fn created(&self) -> Option<Timestamp> {
        self.resource.as_ref()?.metadata.created
    }

    /// The seconds for which it has been on its way to ready, or to gone.
    pub fn elapsed(&self, now: Timestamp) -> Option<i64> {
        self.state.health.is_trouble().then_some(())?;
        let unready = self.resource.as_ref()?.unmet("Ready").filter(|_| !self.is_deleting());
        let since = unready.and_then(|ready| ready.since).or(self.state.since).or(self.created())?;
        Some((now.as_second() - since.as_second()).max(0))
    }

    /// Worse first, and among equals the deeper.
    pub fn rank(&self) -> u32 {
        (self.state.health as u32) << 16 | self.depth as u32
    }
}

#[derive(Debug, Clone, Default)]
pub struct Forest {
    pub nodes: Vec<Node>,
    /// The claims and the composites that stand alone, or whatever was asked for.
    pub roots: Vec<usize>,
    /// Crossplane's own Deployments, then its packages.
    pub system: Vec<usize>,
    /// Where Crossplane runs.
    pub namespace: String,
    /// The active provider revision of each API group.
    pub providers: HashMap<String, String>,
    pub now: Timestamp,
}

impl Forest {
    pub fn subtree(&self, at: usize) -> Range<usize> {
        at..self.nodes[at].end
    }

    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        let within = move |next: usize| (next < self.nodes[at].end).then_some(next);
        std::iter::successors(within(at + 1), move |&child| within(self.nodes[child].end))
    }

    /// The node itself, then each ancestor.
    pub fn ancestry(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.nodes[at].parent)
    }

    pub fn path(&self, at: usize) -> String {
        let mut titles: Vec<_> = self.ancestry(at).map(|at| self.nodes[at].title()).collect();
        titles.reverse();
        titles.join(" → ")
    }

    pub fn package(&self, kind: &Kind, name: &str) -> Option<usize> {
        let wanted = kind.named(name);
        self.system.iter().copied().find(|&at| self.nodes[at].object == wanted)
    }

    /// Crossplane's own Deployment.
    pub fn core(&self) -> Option<(&ObjectRef, &Resource)> {
        let nodes = self.system.iter().map(|&at| &self.nodes[at]);
        let mut present = nodes.filter_map(|node| Some((&node.object, node.resource.as_deref()?)));
        present.find(|(_, own)| own.workload.is_some() && own.metadata.label("app") == Some("crossplane"))
    }

    /// Fills in a node once all of its children are complete.
    pub fn close(&mut self, at: usize) {
        self.nodes[at].end = self.nodes.len();
        let node = &self.nodes[at];
        let health = node.state.health;
        let mut below = Tally {
            ready: usize::from(health == Health::Ready),
            total: usize::from(health >= Health::Ready),
            unknown: usize::from(health == Health::Unknown),
            loading: usize::from(health == Health::Unknown && node.state.text == LOADING),
        };
        let mut cause = node.cause;
        for child in self.children(at).map(|child| &self.nodes[child]) {
            below.ready += child.below.ready;
            below.total += child.below.total;
            below.unknown += child.below.unknown;
            below.loading += child.below.loading;
            cause = self.worse(cause, child.cause);
        }
        let is_cause = health.is_trouble() && !self.is_symptom(node, cause);
        let cause = self.worse(cause, is_cause.then_some(at));
        let node = &mut self.nodes[at];
        (node.below, node.is_cause, node.cause) = (below, is_cause, cause);
    }

    fn is_symptom(&self, node: &Node, cause_below: Option<usize>) -> bool {
        if node.state.health == Health::Missing {
            // A parent that cannot reconcile cannot create its children.
            return node.parent.is_some_and(|parent| self.nodes[parent].state.is_own);
        }
        let holds_it_up = |below: &Node| below.state.health != Health::Paused || !below.is_ready();
        // Helm reports a pod that never starts as its own timeout.
        let is_release = node.resource.as_ref().is_some_and(|resource| resource.release.is_some());
        let timed_out = is_release
            && ["deadline exceeded", "timed out"].iter().any(|text| node.state.text.contains(text));
        cause_below.is_some_and(|below| holds_it_up(&self.nodes[below])) && (!node.state.is_own || timed_out)
    }

    fn worse(&self, first: Option<usize>, second: Option<usize>) -> Option<usize> {
        match (first, second) {
            (Some(a), Some(b)) if self.nodes[b].rank() > self.nodes[a].rank() => second,
            _ => first.or(second),
        }
    }
}
