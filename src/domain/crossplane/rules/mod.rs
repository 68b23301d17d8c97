//! From trees to findings. A rule is a function in one of the three lists here.

pub mod composition;
pub mod console;
pub mod general;
pub mod packages;
pub mod platform;
pub mod workloads;

use std::collections::{BTreeMap, HashMap};

pub use composition::STALE_CLAIM;
pub use general::PAUSED;
use jiff::Timestamp;

use super::forest::{Forest, Node};
use super::reader::Reader;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::Resource;
use crate::model::objects::k8s::event;
use crate::model::rule::{FindingId, Rule};
use crate::model::text::Line;
use crate::model::world::context::Context;
use crate::model::world::object::ObjectRef;

type Diagnose = fn(&Case) -> Option<Finding>;

/// Tried on every node. A match also explains why the node is not ready.
const ANYWHERE: &[Diagnose] = &[
    composition::never_ready,
    composition::stale_claim,
    composition::throttled,
    workloads::stopped,
    general::no_provider_config,
];

/// Tried on each cause until one matches.
const CAUSES: &[Diagnose] = &[
    general::paused,
    composition::function_down,
    composition::function_timeout,
    composition::inactive_kind,
    composition::provider_rights,
    packages::refused,
    packages::duplicate,
    workloads::rejected_by_scc,
    workloads::image_pull,
    workloads::unschedulable,
    workloads::volume_pending,
    platform::optional_addon,
    general::stuck_deleting,
    general::missing,
    general::failing,
    general::waiting,
];

/// The checks of an SCO cluster, tried once.
const PLATFORM: &[fn(&platform::Platform) -> Vec<Finding>] = &[
    platform::sealed_store,
    platform::storage,
    platform::load_balancers,
    platform::helm_credential,
    platform::default_issuer,
    platform::network,
    console::public_router,
];

/// The seconds that a controller may take to notice something.
const MOMENT: i64 = 120;
/// The seconds that something may take to come up.
const PATIENCE: i64 = 600;

/// One node under examination.
pub struct Case<'a> {
    reader: &'a Reader<'a>,
    cx: &'a Context<'a>,
    forest: &'a Forest,
    at: usize,
    node: &'a Node,
}

impl<'a> Case<'a> {
    fn new(reader: &'a Reader<'a>, forest: &'a Forest, at: usize) -> Self {
        Self { reader, cx: reader.cx, forest, at, node: &forest.nodes[at] }
    }

    fn moved_to(&self, at: usize) -> Self {
        Self::new(self.reader, self.forest, at)
    }

    fn resource(&self) -> Option<&'a Resource> {
        self.node.resource.as_deref()
    }

    fn children(&self) -> impl Iterator<Item = &'a Node> {
        let forest = self.forest;
        forest.children(self.at).map(|child| &forest.nodes[child])
    }

    /// The object to blame. One in another cluster is known here only by its wrapper.
    fn culprit(&self) -> &'a ObjectRef {
        let is_nameable = !self.node.is_remote && !self.node.object.name.is_empty();
        let stand_in = self.node.parent.filter(|_| !is_nameable).unwrap_or(self.at);
        &self.forest.nodes[stand_in].object
    }

    /// A state with no time of its own is as old as its parent's, or as the object if that is younger.
    fn since(&self) -> Option<Timestamp> {
        let inherited = || self.forest.ancestry(self.at).find_map(|at| self.forest.nodes[at].state.since);
        self.node.state.since.or_else(|| inherited().max(self.node.created()))
    }

    fn has_lasted(&self, seconds: i64) -> bool {
        self.since().is_none_or(|since| self.cx.is_older(since, seconds))
    }

    /// A finding about this node, with its status as the first evidence.
    fn finding(&self, rule: Rule, severity: Severity, summary: String) -> Finding {
        self.blaming(self.culprit().clone(), rule, severity, summary)
    }

    fn blaming(&self, cause: ObjectRef, rule: Rule, severity: Severity, summary: String) -> Finding {
        let state = &self.node.state;
        let status = Line::from(format!("{}: ", self.node.title())).and(state.health.tone(), &state.text);
        new_finding(rule, severity, cause, summary).since(self.since()).because(status)
    }

    /// The node's status, and the latest warning with this reason, which can say more.
    fn complaints(&self, reason: &str) -> Vec<String> {
        let events = self.cx.hint(&event::warnings(reason));
        let own = events.iter().map(|event| &event.fields).filter(|event| event.about == self.node.object);
        let latest = own.max_by_key(|event| event.last).map(|event| event.message.clone());
        [self.node.state.text.clone()].into_iter().chain(latest).collect()
    }

    fn diagnose(&self) -> Option<Finding> {
        CAUSES.iter().find_map(|rule| rule(self))
    }
}

/// Objects of different kinds often share a name, so the kind is part of the id.
fn new_finding(rule: Rule, severity: Severity, cause: ObjectRef, summary: String) -> Finding {
    let subject = format!("{}/{}", cause.kind.kind.to_lowercase(), cause.key());
    Finding::new(rule, severity, cause, summary).about(subject)
}

#[derive(Debug, Default)]
pub struct Diagnosis {
    pub findings: BTreeMap<FindingId, Finding>,
    /// The findings that each node gave rise to.
    pub by_node: HashMap<usize, Vec<FindingId>>,
    /// For each KubeStackConfig that has a public domain.
    pub routes: HashMap<usize, console::Route>,
}

impl Diagnosis {
    /// Many nodes can lead to one cause.
    fn add(&mut self, finding: Finding) {
        let Some(known) = self.findings.get_mut(&finding.id) else {
            self.findings.insert(finding.id.clone(), finding);
            return;
        };
        known.severity = known.severity.min(finding.severity);
        known.affected.push(finding.cause);
        known.affected.extend(finding.affected);
        known.explained_by.extend(finding.explained_by);
    }
}

pub fn diagnose(reader: &Reader, forest: &Forest) -> Diagnosis {
    let mut diagnosis = Diagnosis::default();
    let mut first_alike: HashMap<_, FindingId> = HashMap::new();
    for (at, node) in forest.nodes.iter().enumerate() {
        let case = Case::new(reader, forest, at);
        let mut found: Vec<_> = ANYWHERE.iter().filter_map(|rule| rule(&case)).collect();
        // A child that is still loading may yet explain it.
        if node.is_cause && (node.state.is_own || (found.is_empty() && node.below.loading == 0)) {
            found.extend(case.diagnose());
        }
        for mut finding in found {
            if let Some(likeness) = general::likeness(&finding, node) {
                finding.id = first_alike.entry(likeness).or_insert(finding.id).clone();
            }
            if node.parent.is_some() && finding.cause != forest.nodes[node.root].object {
                finding.evidence.push(Line::field("Path", forest.path(at)));
            }
            finding.affected.push(forest.nodes[node.root].object.clone());
            diagnosis.by_node.entry(at).or_default().push(finding.id.clone());
            diagnosis.add(finding);
        }
    }
    if let Some(platform) = platform::Platform::of(reader, forest) {
        for finding in PLATFORM.iter().flat_map(|rule| rule(&platform)) {
            let is_touched =
                |object: &ObjectRef| *object == finding.cause || finding.affected.contains(object);
            for &root in forest.roots.iter().filter(|&&root| is_touched(&forest.nodes[root].object)) {
                diagnosis.by_node.entry(root).or_default().push(finding.id.clone());
            }
            diagnosis.add(finding);
        }
    }
    let route = |&root: &usize| Some((root, console::Route::of(reader, &forest.nodes[root])?));
    diagnosis.routes = forest.roots.iter().filter_map(route).collect();
    for finding in diagnosis.findings.values_mut() {
        finding.affected.retain(|object| *object != finding.cause);
        finding.affected.sort();
        finding.affected.dedup();
    }
    diagnosis
}

/// The text that follows `start`, up to `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
