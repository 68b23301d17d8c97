//! What the selected row says below the tree.

use super::NodeRow;
use crate::domain::crossplane::forest::Node;
use crate::domain::crossplane::state::Role;
use crate::domain::crossplane::timeline;
use crate::model::text::{Line, Tone, duration};
use crate::model::world::object::Condition;

const LATEST_CHANGES: usize = 5;
const BAR_WIDTH: usize = 20;

impl NodeRow {
    pub fn lines(&self) -> Vec<Line> {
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
        lines.extend(Line::fields(facts(node)));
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
        let is_news =
            |condition: &&Condition| condition.r#type != "Error" || condition.message != node.state.text;
        let conditions =
            node.resource.iter().flat_map(|resource| &resource.conditions.0).filter(is_news).map(
                |condition| {
                    let state = format!("{}={} ", condition.r#type, condition.status);
                    Line::state(timeline::tone(condition), state).join(condition.explanation())
                },
            );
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
