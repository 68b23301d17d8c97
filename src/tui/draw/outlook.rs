//! What the first screen shows on a good day: what expires next, and what has changed.

use crate::model::findings::finding::Severity;
use crate::model::findings::pane::Pane;
use crate::model::text::Line;
use crate::tui::model::Model;

/// Nothing unless the first pane is in sight and has no error or warning.
pub fn lines(model: &Model) -> Vec<Line> {
    let view = &model.view;
    if !model.is_on_findings() || view.findings().iter().any(|it| it.severity != Severity::Info) {
        return Vec::new();
    }
    let expiries = view.pane(Pane::Cluster).report.summary.expiries.iter().map(|it| it.line(model.now));
    let sections = [("Expires next", expiries.collect::<Vec<_>>())];
    let shown = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let blocks: Vec<_> = shown.map(|(title, lines)| [vec![Line::heading(title)], lines].concat()).collect();
    blocks.join(&Line::default())
}
