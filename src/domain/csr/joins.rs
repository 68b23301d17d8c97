//! How far each node has come: client certificate, Node, serving certificate, Ready.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::checks::Verdict;
use super::facts::{Admits, Expectation};
use super::queue::{Group, Owner, Queue, Wave};
use crate::model::objects::k8s::csr::CsrState;
use crate::model::objects::k8s::node::Node;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::source::Source;

/// Issued requests are cleaned up after this long, and pending ones only after a day. So a younger node
/// with a certificate would still have its request.
const CLEANED_UP_AFTER: i64 = 3600;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stage {
    NotAsked,
    Pending(String, Verdict),
    Signing(String),
    Done,
    /// Nothing is pending, and an issued request would have been cleaned up by now.
    Unseen,
}

#[derive(Debug, Clone)]
pub struct Join {
    pub node: String,
    pub is_expected: bool,
    pub client: Stage,
    pub is_registered: bool,
    pub serving: Stage,
    pub is_ready: bool,
    /// When it became able to ask for its serving certificate.
    pub since: Option<Timestamp>,
}

/// Expected nodes, those with a request under way, and on OpenShift all of them.
pub fn joins(queue: &Queue, nodes: &Source<Node>, cx: &Context) -> Vec<Join> {
    let is_staying = |source: &Expectation| source.admits != Admits::Leaving;
    let staying = queue.facts.expected.iter().filter(|(_, sources)| sources.iter().any(is_staying));
    let expected: BTreeSet<&str> = staying.map(|(node, _)| node.as_str()).collect();
    let is_active = |group: &Group| {
        group.client.open.is_some()
            || group.serving.open.is_some()
            || group.serving.was_turned_down
            || bootstrapped(group).is_some()
    };
    let active = queue.groups.iter().filter(|(_, group)| is_active(group)).map(|(owner, _)| owner.name());
    let asking = nodes.iter().filter(|_| queue.facts.is_openshift).map(|node| node.metadata.name.as_str());
    let names: BTreeSet<&str> = active.chain(asking).chain(expected.iter().copied()).collect();
    let nothing = Group::default();
    let join = |name: &str| {
        let group = queue.groups.get(&Owner::Node(name.to_owned())).unwrap_or(&nothing);
        Join {
            is_expected: expected.contains(name),
            ..Join::of(name, nodes.find("", name).found(), group, cx)
        }
    };
    names.into_iter().map(join).collect()
}

/// When the request for its first client certificate was made, if that was granted.
fn bootstrapped(group: &Group) -> Option<Timestamp> {
    group.client.granted.as_ref().filter(|row| !row.csr.is_for_requestor()).map(|row| row.csr.created())
}

fn stage(wave: &Wave) -> Stage {
    match (&wave.open, &wave.granted) {
        (Some(open), _) => Stage::Pending(open.name().to_owned(), open.verdict.unwrap_or(Verdict::Review)),
        (None, Some(granted)) if granted.csr.state() == CsrState::Issued => Stage::Done,
        (None, Some(granted)) => Stage::Signing(granted.name().to_owned()),
        (None, None) => Stage::NotAsked,
    }
}

impl Join {
    fn of(name: &str, node: Option<&Node>, group: &Group, cx: &Context) -> Self {
        let since = node.and_then(|node| node.metadata.created).max(bootstrapped(group));
        let client = match stage(&group.client) {
            Stage::NotAsked if node.is_some() => Stage::Done,
            stage => stage,
        };
        let granted_at = group.serving.granted.as_ref().map(|row| row.csr.created());
        let asks_in_vain = group
            .refused
            .newest
            .iter()
            .find(|row| row.csr.is_for_requestor() && Some(row.csr.created()) > granted_at);
        let serving = match (stage(&group.serving), asks_in_vain) {
            // A certificate from before the node was bootstrapped again is on a disk that has gone.
            (Stage::Done, _) if granted_at < bootstrapped(group) => Stage::NotAsked,
            (Stage::NotAsked, Some(refused)) => Stage::Pending(refused.name().to_owned(), Verdict::Refuse),
            (Stage::NotAsked, None)
                if node.is_some()
                    && !group.serving.was_turned_down
                    && since.is_some_and(|since| cx.is_older(since, CLEANED_UP_AFTER)) =>
            {
                Stage::Unseen
            }
            (stage, _) => stage,
        };
        let (is_registered, is_ready) = (node.is_some(), node.is_some_and(Node::is_ready));
        Self { node: name.to_owned(), is_expected: false, client, is_registered, serving, is_ready, since }
    }

    /// `None` once it has joined.
    pub fn waits_for(&self) -> Option<String> {
        let certificate = |stage: &Stage, kind: &str| match stage {
            Stage::NotAsked => Some(format!("its {kind} request")),
            Stage::Pending(name, Verdict::Verified) => Some(format!("approval of {name}")),
            Stage::Pending(name, Verdict::Review) => Some(format!("review of {name}")),
            Stage::Pending(name, Verdict::Refuse) => Some(format!("a {kind} request better than {name}")),
            Stage::Signing(name) => Some(format!("the signer, on {name}")),
            Stage::Done | Stage::Unseen => None,
        };
        certificate(&self.client, "client")
            .or_else(|| (!self.is_registered).then(|| "its Node to register".to_owned()))
            .or_else(|| certificate(&self.serving, "serving"))
            .or_else(|| (!self.is_ready).then(|| "its Node to be Ready".to_owned()))
    }

    /// A node that has both certificates and is merely not Ready is joining only if it is expected.
    pub fn is_under_way(&self) -> bool {
        let has_joined = self.client == Stage::Done
            && matches!(self.serving, Stage::Done | Stage::Unseen)
            && self.is_registered;
        !has_joined || (self.is_expected && !self.is_ready)
    }

    pub fn progress_line(&self, name_width: usize) -> Option<Line> {
        let tone = |stage: &Stage| match stage {
            Stage::NotAsked | Stage::Unseen => Tone::Dim,
            Stage::Pending(..) | Stage::Signing(_) => Tone::Accent,
            Stage::Done => Tone::Good,
        };
        let flag = |is_done| if is_done { Tone::Good } else { Tone::Dim };
        let stages = [
            (tone(&self.client), "client"),
            (flag(self.is_registered), "Node"),
            (tone(&self.serving), "serving"),
            (flag(self.is_ready), "Ready"),
        ];
        let line = Line::heading(format!("{:name_width$} ", self.node));
        let line =
            stages.into_iter().fold(line, |line, (tone, name)| line.join(Line::state(tone, name)).join(" "));
        Some(line.join(format!(" needs {}", self.waits_for()?)))
    }
}
