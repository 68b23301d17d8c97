//! What the first screen shows on a good day: what expires next, and what has changed.

use crate::model::findings::finding::Severity;
use crate::model::findings::pane::Pane;
use crate::model::text::{Line, Tone, age};
use crate::tui::model::Model;

/// Nothing unless the first pane is in sight and has no error or warning.
pub fn lines(model: &Model) -> Vec<Line> {
    let view = &model.view;
    if !model.is_on_findings() || view.findings().iter().any(|it| it.severity != Severity::Info) {
        return Vec::new();
    }
    let expiries = view.pane(Pane::Cluster).report.summary.expiries.iter().map(|it| it.line(model.now));
    let ago = |time| Line::toned(Tone::Dim, format!("{:<9}", format!("{} ago", age(time, model.now))));
    let changes = view.changes.iter().map(|it| ago(it.time).join(it.line()));
    let sections: [(_, Vec<_>); 2] =
        [("Expires next", expiries.collect()), ("Recent changes", changes.collect())];
    let shown = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    let blocks: Vec<_> = shown.map(|(title, lines)| [vec![Line::heading(title)], lines].concat()).collect();
    blocks.join(&Line::default())
}
