//! Why the selected row is failing: in its detail, and at length on a key.

use super::{Effect, Model};
use crate::model::findings::chain;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::text::{Line, Tone};
use crate::model::world::object::ObjectRef;
use crate::tui::screens::Pager;

impl Model {
    pub fn is_on_findings(&self) -> bool {
        self.pane == Pane::Findings && self.trail.is_empty()
    }

    /// The finding that the selected row is, or else the one that explains it.
    pub fn selected_finding(&self) -> Option<&Finding> {
        let row = self.list().selected()?;
        match self.is_on_findings() {
            true => self.view.all_findings().iter().find(|finding| finding.id.0 == row.id()),
            false => self.view.explaining(&row.object()?).first().copied(),
        }
    }

    /// Other panes explain their own findings in their rows.
    fn has_plain_rows(&self) -> bool {
        self.pane == Pane::Cluster || !self.trail.is_empty()
    }

    pub fn detail(&self) -> Option<Vec<Line>> {
        let own = self.list().selected()?.detail();
        let Some((cause, object)) = self.cause() else { return Some(own) };
        let mut lines = explanation(cause, &object);
        if self.has_plain_rows() {
            lines.extend(cause.evidence.iter().filter(|line| !own.contains(line)).cloned());
            lines.push(Line::default());
        } else if let Some(first) = lines.first_mut() {
            *first =
                Line::field("Finding", first.clone()).and(Tone::Dim, format!(" (in {})", cause.pane.title()));
        }
        Some([lines, own].concat())
    }

    /// The worst finding that names the selected row's object, unless the row tells of it itself.
    pub fn cause(&self) -> Option<(&Finding, ObjectRef)> {
        let row =
            self.list().selected().filter(|row| row.branch().is_none_or(|branch| branch.has_trouble))?;
        let object = row.object().filter(|_| !self.is_on_findings())?;
        let is_news =
            |it: &&Finding| it.severity != Severity::Info && (self.has_plain_rows() || it.pane != self.pane);
        let mut news = self.view.all_findings().iter().filter(is_news);
        Some((news.find(|finding| finding.named().any(|it| *it == object))?, object))
    }

    /// Whether a finding names any object of the resource list in sight.
    pub fn lists_trouble(&self) -> bool {
        let Some(listing) = self.trail.last().map(|place| &place.listing) else { return false };
        let is_listed = |it: &ObjectRef| {
            it.kind == listing.kind
                && (listing.namespace.is_none()
                    || it.namespace.is_none()
                    || it.namespace == listing.namespace)
        };
        self.view.findings().iter().any(|it| it.severity != Severity::Info && it.named().any(is_listed))
    }

    pub(super) fn ask_why(&mut self) -> Option<Effect> {
        let row = self.list().selected()?.clone();
        if self.is_on_findings() {
            return self.open(Pager::new("Why", row.detail()), None);
        }
        // A cloud resource is no Kubernetes object, but the pane's own findings know it by its kind and name.
        let json = row.json().unwrap_or_default();
        let is_meant = |it: &&ObjectRef| {
            json["name"] == *it.name && json["kind"].as_str().is_none_or(|kind| it.kind.kind == kind)
        };
        let by_name = || self.shown().report.findings.iter().flat_map(Finding::named).find(is_meant).cloned();
        let object = row.object().or_else(by_name);
        let mut lines = Vec::new();
        if let Some(object) = &object {
            for finding in self.view.explaining(object) {
                lines.extend(explanation(finding, object));
                lines.extend(finding.evidence.iter().cloned());
                lines.extend([Line::field("Id", &finding.id.0), Line::default()]);
            }
        }
        let subject = object.map_or("this row".to_owned(), |object| object.to_string());
        if !lines.is_empty() {
            return self.open(Pager::new(format!("Why: {subject}"), lines), None);
        }
        self.notice = Some(match self.view.doubt(Pane::Findings) {
            Some(_) => Line::state(
                Tone::Warn,
                format!("Cannot tell: not all could be read. No finding names {subject}."),
            ),
            None => Line::toned(Tone::Dim, format!("No finding names {subject}.")),
        });
        None
    }
}

/// The finding, the way from it to the object, and its fix.
fn explanation(finding: &Finding, object: &ObjectRef) -> Vec<Line> {
    let summary = Line::state(finding.severity.tone(), &finding.summary);
    let way = chain::path(&finding.chain_to(Some(object))).into_iter().skip(1);
    let fix = finding.fix.iter().map(|fix| Line::toned(Tone::Accent, "Fix: ").join(&fix.summary));
    [summary].into_iter().chain(way).chain(fix).collect()
}
