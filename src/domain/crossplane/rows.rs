//! A node as a row, as a detail and as JSON. Each is built only when it is asked for.

use std::sync::Arc;

use serde_json::{Value, json};

use super::forest::Node;
use super::state::{Health, Role};
use super::{Analysis, actions, timeline};
use crate::model::finding::Finding;
use crate::model::object::{Condition, ObjectRef};
use crate::model::request::Offer;
use crate::model::table::{Cell, Column, Entry, Row};
use crate::model::text::{Line, Tone, duration};
use crate::model::tree::Branch;

const fn columns(first: &'static str, second: &'static str) -> [Column; 8] {
    [
        Column::new("NAME", 36),
        Column::new("NAMESPACE", 9).drop(4),
        Column::new("RESOURCE", 8).drop(5),
        Column::new(first, 6).drop(1),
        Column::new(second, 5),
        Column::new("DONE", 4).drop(2),
        Column::new("AGE", 3).drop(3),
        Column::new("STATUS", 20).fills(),
    ]
}

pub const COLUMNS: &[Column] = &columns("SYNCED", "READY");
pub const PACKAGE_COLUMNS: &[Column] = &columns("INSTALLED", "HEALTHY");

const LATEST_CHANGES: usize = 5;
const TIMELINE_LENGTH: usize = 200;
const BAR_WIDTH: usize = 20;

/// The rows of the tree at `root`, which is drawn at `depth`.
pub fn tree(
    analysis: &Arc<Analysis>,
    root: usize,
    depth: usize,
    may_fold: bool,
) -> impl Iterator<Item = Row> {
    let nodes = &analysis.forest.nodes;
    let name = |node: &Node| format!("{}/{}", node.object.kind.qualified(), node.object.key());
    let tree_name = name(&nodes[root]);
    analysis.forest.subtree(root).map(move |at| {
        let node = &nodes[at];
        // Only a node that was read is sure to appear once in its tree.
        let place = if node.resource.is_some() && !node.is_remote { 0 } else { at - root };
        let id = format!("{tree_name} {} {place}", name(node));
        let starts_folded = may_fold && at == root && !analysis.has_trouble[at];
        Row::new(NodeRow { analysis: analysis.clone(), at, id, depth: depth + node.depth, starts_folded })
    })
}

#[derive(Debug)]
struct NodeRow {
    analysis: Arc<Analysis>,
    at: usize,
    id: String,
    depth: usize,
    starts_folded: bool,
}

/// The two conditions that sum a node up. Packages and Applications have other names for them.
fn headline(node: &Node) -> [Option<&Condition>; 2] {
    let first = |names: &[&str]| names.iter().find_map(|name| node.condition(name));
    let unhealthy = node.resource.as_ref().and_then(|resource| resource.unmet("RevisionHealthy"));
    let ready = first(&["Ready", "Healthy", "RuntimeHealthy", "RevisionHealthy", "Available"]);
    [first(&["Synced", "Installed"]), unhealthy.or(ready)]
}

impl NodeRow {
    fn node(&self) -> &Node {
        &self.analysis.forest.nodes[self.at]
    }

    fn cause_below(&self) -> Option<&Node> {
        self.node().cause.filter(|&cause| cause != self.at).map(|cause| &self.analysis.forest.nodes[cause])
    }

    /// A node looks as bad as the worst thing under it, so that a fold hides nothing.
    fn tone(&self) -> Tone {
        let node = self.node();
        let unknown = (node.below.unknown > 0).then_some(Health::Unknown);
        let below = self.cause_below().map(|cause| cause.state.health).or(unknown);
        match below.map_or(node.state.health, |below| below.max(node.state.health)).tone() {
            Tone::Good if self.analysis.has_trouble[self.at] => Tone::Warn,
            tone => tone,
        }
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        let diagnosis = &self.analysis.diagnosis;
        let nodes = [Some(self.at), self.node().cause.filter(|&cause| cause != self.at)];
        let ids = nodes.into_iter().flatten().filter_map(|at| diagnosis.by_node.get(&at)).flatten();
        ids.filter_map(|id| diagnosis.findings.get(id))
    }

    /// What a root's own status leaves out.
    fn remark(&self) -> Option<Line> {
        let cause = self
            .cause_below()
            .map(|cause| (cause.state.health.tone(), format!("{}: {}", cause.title(), cause.state.text)));
        let finding = || {
            let worst =
                self.findings().min_by_key(|finding| finding.severity).filter(|_| !self.node().is_cause)?;
            Some((worst.severity.tone(), worst.summary.clone()))
        };
        let probed = || self.analysis.diagnosis.routes.get(&self.at)?.verdict.clone();
        cause.or_else(finding).or_else(probed).map(|(tone, text)| Line::toned(tone, format!(" ← {text}")))
    }

    fn progress(&self) -> Line {
        let (node, now) = (self.node(), self.analysis.forest.now);
        let filled = node.below.ready * BAR_WIDTH / node.below.total.max(1);
        let mut line = Line::toned(Tone::Good, "█".repeat(filled))
            .and(Tone::Dim, "░".repeat(BAR_WIDTH - filled))
            .join(format!(" {} of {} ready", node.below.ready, node.below.total));
        if node.below.unknown > 0 {
            line = line.and(Tone::Warn, format!(", {} unread", node.below.unknown));
        }
        match node.elapsed(now) {
            Some(seconds) => line.join(format!(", {} elapsed", duration(seconds))),
            None => line,
        }
    }
}

impl Entry for NodeRow {
    fn id(&self) -> &str {
        &self.id
    }

    fn cells(&self) -> Vec<Cell> {
        let (node, tone) = (self.node(), self.tone());
        let name = Line::check(
            tone,
            Line::toned(Tone::Dim, format!("{}/", node.object.kind)).join(&node.object.name),
        );
        let [synced, ready] = headline(node).map(|condition| match condition {
            Some(condition) => Line::toned(condition.status.tone(), condition.status.to_string()),
            None => Line::toned(Tone::Dim, "-"),
        });
        let done = if node.end > self.at + 1 {
            format!("{}/{}", node.below.ready, node.below.total)
        } else {
            String::new()
        };
        let own_tone = if node.state.health == Health::Ready { Tone::Dim } else { node.state.health.tone() };
        let remote = if node.is_remote && node.resource.is_some() { "(remote copy) " } else { "" };
        let mut status = match node.resource.as_ref().and_then(|resource| resource.unmet("Responsive")) {
            Some(circuit) => {
                Line::toned(Tone::Warn, format!("{}; {}", node.state.text, circuit.explanation()))
            }
            None => Line::toned(own_tone, format!("{remote}{}", node.state.text)),
        };
        if node.parent.is_none() {
            status = status.join(self.remark().unwrap_or_default());
        }
        vec![
            name.into(),
            Line::toned(Tone::Dim, node.object.namespace.as_deref().unwrap_or_default()).into(),
            Line::toned(Tone::Dim, node.resource_name().unwrap_or_default()).into(),
            synced.into(),
            ready.into(),
            done.into(),
            Cell::Age(node.created()),
            status.into(),
        ]
    }

    fn detail(&self) -> Vec<Line> {
        let (forest, node) = (&self.analysis.forest, self.node());
        let mut lines = vec![Line::field("Object", node.object.to_string())];
        if node.end > self.at + 1 {
            lines.push(Line::field("Progress", self.progress()));
        }
        lines.push(Line::field("Status", Line::toned(node.state.health.tone(), &node.state.text)));
        if let Some(cause) = self.cause_below() {
            let text =
                Line::from(format!("{}: ", cause.title())).and(cause.state.health.tone(), &cause.state.text);
            lines.push(Line::field("Cause", text));
        }
        lines.extend(
            facts(node)
                .into_iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(label, value)| Line::field(label, value)),
        );
        if let Some(route) = self.analysis.diagnosis.routes.get(&self.at) {
            let (tone, text) =
                route.verdict.clone().unwrap_or((Tone::Dim, format!("Not probed. {}", route.need())));
            lines.push(Line::field("Public DNS", Line::toned(tone, text)));
        }
        for finding in self.findings() {
            // The first line repeats a status that is shown above.
            let is_new = |line: &&Line| {
                let text = line.to_string();
                !text.starts_with("Path ")
                    && !self
                        .cause_below()
                        .into_iter()
                        .chain([node])
                        .any(|shown| text.ends_with(&shown.state.text))
            };
            let advice: Vec<Line> = finding.evidence.iter().filter(is_new).cloned().collect();
            if !advice.is_empty() {
                lines.extend([Line::default(), Line::state(finding.severity.tone(), &finding.summary)]);
                lines.extend(advice);
            }
        }
        let conditions = node.resource.iter().flat_map(|resource| &resource.conditions.0).map(|condition| {
            let state = format!("{}={} ", condition.r#type, condition.status);
            Line::state(timeline::tone(condition), state).join(condition.explanation())
        });
        let changes = timeline::changes(forest, self.at, LATEST_CHANGES);
        let sections: [(_, Vec<Line>); 2] = [
            ("Conditions", conditions.collect()),
            ("Latest changes (UTC)", changes.iter().map(|change| change.line(forest.now)).collect()),
        ];
        for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
            lines.extend([Line::default(), Line::heading(heading)].into_iter().chain(section));
        }
        lines
    }

    /// A root carries its whole tree. Crossplane's own trees have no JSON unless they were asked for.
    fn json(&self) -> Option<Value> {
        let forest = &self.analysis.forest;
        forest.roots.binary_search(&self.at).ok()?;
        let mut item = json(&self.analysis, self.at);
        let cause = self.node().cause.map(|cause| &forest.nodes[cause]);
        item["cause"] = json!(cause.map(|cause| {
            let object = &cause.object;
            json!({"kind": object.kind.kind, "namespace": object.namespace, "name": object.name, "status": cause.state.text})
        }));
        let route = self.analysis.diagnosis.routes.get(&self.at);
        item["publicDNS"] = json!(route.and_then(|route| Some(&route.verdict.as_ref()?.1)));
        item["timeline"] = json!(timeline::changes(forest, self.at, TIMELINE_LENGTH));
        Some(item)
    }

    fn object(&self) -> Option<ObjectRef> {
        let node = self.node();
        let may_exist =
            node.resource.is_some() || matches!(node.state.health, Health::Repeated | Health::Unknown);
        (may_exist && !node.is_remote).then(|| node.object.clone())
    }

    fn offers(&self) -> Vec<Offer> {
        let fixes =
            self.findings().filter(|finding| finding.fix.is_some()).map(|finding| Offer::fix(&finding.id));
        let probe = self.analysis.diagnosis.routes.get(&self.at).map(|route| route.probe());
        fixes.take(1).chain(probe).chain(actions::offers(&self.analysis.forest, self.at)).collect()
    }

    fn timeline(&self) -> Vec<Line> {
        let forest = &self.analysis.forest;
        timeline::changes(forest, self.at, TIMELINE_LENGTH)
            .iter()
            .map(|change| change.line(forest.now))
            .collect()
    }

    fn branch(&self) -> Option<Branch> {
        let node = self.node();
        let has_finding = self.analysis.diagnosis.by_node.contains_key(&self.at);
        Some(Branch {
            depth: self.depth,
            starts_folded: self.starts_folded,
            has_trouble: self.analysis.has_trouble[self.at],
            cause: (node.is_cause || has_finding).then(|| node.rank()),
        })
    }
}

fn facts(node: &Node) -> Vec<(&'static str, String)> {
    let Some(resource) = &node.resource else { return Vec::new() };
    let mut facts = vec![("Composed as", node.resource_name().unwrap_or_default().to_owned())];
    if node.is_remote {
        facts.push(("Seen", "in its wrapper's last copy; it may be in another cluster".to_owned()));
    }
    if node.parent.is_none() && node.role == Role::Composite {
        facts.extend(resource.claim.iter().map(|claim| ("Claim", claim.to_string())));
    }
    facts.extend(resource.wrapped.iter().map(|wrapped| ("Readiness", wrapped.readiness.clone())));
    facts.extend(resource.release.iter().map(|release| ("Chart", release.chart.clone())));
    facts.extend(resource.package.iter().map(|package| ("Package", package.image.clone())));
    facts
}

fn json(analysis: &Analysis, at: usize) -> Value {
    let (forest, node) = (&analysis.forest, &analysis.forest.nodes[at]);
    let [synced, ready] = headline(node);
    let resource = node.resource.as_deref();
    let unmet = [synced, ready].into_iter().flatten().find(|condition| !condition.message.is_empty());
    json!({
        "kind": node.object.kind.kind,
        "group": node.object.kind.group,
        "namespace": node.object.namespace,
        "name": node.object.name,
        "role": node.role,
        "resourceName": node.resource_name(),
        "remote": node.is_remote,
        "synced": synced.map(|condition| condition.status),
        "ready": ready.map(|condition| condition.status),
        "message": unmet.map_or("", |condition| &condition.message),
        "health": node.state.health,
        "status": node.state.text,
        "needsAttention": analysis.has_trouble[at],
        "isCause": node.is_cause,
        "conditions": resource.map_or(&[][..], |resource| &resource.conditions.0),
        "finalizers": resource.map_or(&[][..], |resource| &resource.metadata.finalizers),
        "progress": {"ready": node.below.ready, "total": node.below.total, "elapsedSeconds": node.elapsed(forest.now)},
        "children": forest.children(at).map(|child| json(analysis, child)).collect::<Vec<_>>(),
    })
}

/// The row that Crossplane's own Deployments and its packages fold under.
#[derive(Debug)]
pub struct SystemRow(pub Arc<Analysis>);

impl SystemRow {
    fn troubled(&self) -> Vec<&Node> {
        let troubled = self.0.forest.system.iter().filter(|&&at| self.0.has_trouble[at]);
        troubled.map(|&at| &self.0.forest.nodes[at]).collect()
    }

    fn status(&self) -> Line {
        match self.troubled().as_slice() {
            [] => Line::toned(Tone::Dim, "Healthy"),
            troubled => Line::toned(
                Tone::Bad,
                format!(
                    "Not healthy: {}",
                    crate::model::text::list(troubled.iter().map(|node| node.title()), 3)
                ),
            ),
        }
    }
}

impl Entry for SystemRow {
    fn id(&self) -> &str {
        "crossplane"
    }

    fn cells(&self) -> Vec<Cell> {
        let (total, troubled) = (self.0.forest.system.len(), self.troubled().len());
        let name = Line::check(if troubled == 0 { Tone::Good } else { Tone::Bad }, "Crossplane and packages");
        let (namespace, done) =
            (Line::toned(Tone::Dim, &self.0.forest.namespace), format!("{}/{total}", total - troubled));
        let blank = Line::default;
        [name, namespace, blank(), blank(), blank(), done.into(), blank(), self.status()]
            .map(Cell::from)
            .to_vec()
    }

    fn detail(&self) -> Vec<Line> {
        let note = "For a package, SYNCED shows Installed and READY shows Healthy.";
        vec![
            Line::field("Namespace", &self.0.forest.namespace),
            Line::field("Status", self.status()),
            note.into(),
        ]
    }

    fn json(&self) -> Option<Value> {
        None
    }

    fn branch(&self) -> Option<Branch> {
        let has_trouble = !self.troubled().is_empty();
        Some(Branch { depth: 0, starts_folded: !has_trouble, has_trouble, cause: None })
    }
}
