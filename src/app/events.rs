//! Which findings have opened or closed since somebody was last told.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Link, PaneView, Setup, View};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::input::options::Options;
use crate::model::rule::{FindingId, rules};
use crate::model::text::error::Error;
use crate::model::text::redact;
use crate::model::world::object::Kind;
use crate::model::world::source::SourceState;
use crate::model::world::target::Target;

rules! {
    Upkeel;
    /// The API server does not answer, or refuses the login. Only `check --watch` and notifications report this as a finding.
    UNREACHABLE = "upkeel.unreachable";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Turn {
    Opened,
    Closed,
}

#[derive(Debug, Clone)]
pub struct Event {
    pub turn: Turn,
    pub time: Timestamp,
    pub context: String,
    pub id: FindingId,
    pub told: Told,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Told {
    /// As it was when it opened.
    pub finding: Value,
    pub severity: Severity,
    pane: Pane,
    /// The sources that could not be read while it was seen. Any other gap might be hiding it.
    gaps: Vec<String>,
    gone: Option<Timestamp>,
    /// A check that leaves out its area sees these by themselves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symptoms: Vec<FindingId>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tracker(BTreeMap<FindingId, Told>);

impl Event {
    pub fn json(&self) -> Value {
        let time = format!("{:.0}", self.time);
        json!({"event": self.turn, "time": time, "context": self.context, "finding": self.told.finding})
    }

    pub fn summary(&self) -> &str {
        self.told.finding["summary"].as_str().unwrap_or_default()
    }
}

impl Tracker {
    /// A finding closes once it has stayed away for `quiet`. One that becomes an error opens once more.
    pub fn due(&mut self, view: &View, quiet: SignedDuration) -> Vec<Event> {
        let (now, mut outage) = (view.now(), outage(view));
        // Its id holds the context's name, and a cluster has many.
        if let Some((outage, told)) = outage.as_mut().zip(self.0.keys().find(|id| is_outage(id))) {
            outage.id = told.clone();
        }
        let gaps = |pane| view.pane(pane).gaps().map(|it| it.name.clone()).collect::<Vec<_>>();
        let event = |turn, id: &FindingId, told| Event {
            turn,
            time: now,
            context: view.target.context.clone(),
            id: id.clone(),
            told,
        };
        let mut due = Vec::new();
        for finding in view.findings().iter().chain(&outage) {
            let Finding { id, severity, pane, .. } = finding;
            let is_told = |(cause, told): (&FindingId, &Told)| {
                (cause == id || told.symptoms.contains(id) && !told.is_looked_for(cause, view))
                    && (*severity != Severity::Error || told.severity == Severity::Error)
            };
            let unchecked = self.0.iter().filter(|_| !view.options.skipped.is_empty());
            if !self.0.get_key_value(id).into_iter().chain(unchecked).any(is_told) {
                let symptoms = finding.effects.iter().map(|it| it.id.clone()).collect();
                let mut finding = json!(finding);
                redact::strings(&mut finding);
                let told = Told {
                    finding,
                    severity: *severity,
                    pane: *pane,
                    gaps: gaps(*pane),
                    gone: None,
                    symptoms,
                };
                due.push(event(Turn::Opened, id, told));
            }
        }
        for (id, told) in &mut self.0 {
            if view.all_findings().iter().chain(&outage).any(|it| it.stands_for(id)) {
                told.gone = None;
            } else if outage.is_none()
                && told.is_looked_for(id, view)
                && gaps(told.pane).iter().all(|gap| told.gaps.contains(gap))
                && now.duration_since(*told.gone.get_or_insert(now)) >= quiet
            {
                due.push(event(Turn::Closed, id, told.clone()));
            }
        }
        due
    }

    /// Until this is called, the event stays due.
    pub fn mark(&mut self, event: &Event) {
        match event.turn {
            Turn::Opened => self.0.insert(event.id.clone(), event.told.clone()),
            Turn::Closed => self.0.remove(&event.id),
        };
    }

    /// For a listener that cannot fail.
    pub fn take(&mut self, view: &View, quiet: SignedDuration) -> Vec<Event> {
        let due = self.due(view, quiet);
        due.iter().for_each(|event| self.mark(event));
        due
    }

    /// Whether something may become due with no change in the findings.
    pub fn is_waiting(&self, view: &View) -> bool {
        self.0.iter().any(|(id, told)| {
            told.is_looked_for(id, view) && view.all_findings().iter().all(|it| !it.stands_for(id))
        })
    }
}

impl Told {
    /// A check with fewer areas, or with no project, cannot say that it has gone.
    fn is_looked_for(&self, id: &FindingId, view: &View) -> bool {
        let is_skipped = view.options.skipped.iter().any(|area| id.0.starts_with(&format!("{area}.")));
        is_outage(id) || !is_skipped && (self.pane != Pane::Stackit || view.has_project())
    }
}

fn is_outage(id: &FindingId) -> bool {
    id.0.starts_with(UNREACHABLE.id)
}

impl Setup {
    /// What is known of a cluster whose session cannot begin, as when its credential plugin fails.
    pub fn view_of_failure(&self, error: Error) -> View {
        let (wanted, mut known) =
            (self.selection.context.as_ref(), self.contexts().unwrap_or_default().into_iter());
        let named = || Target { context: wanted.cloned().unwrap_or_default(), ..Target::default() };
        let target = known.find(|it| it.is_current).map_or_else(named, |it| it.target);
        let state = SourceState::Stale { since: Timestamp::now(), reason: error.message.clone() };
        let mut unread = PaneView::loading("login".to_owned());
        unread.sources.iter_mut().for_each(|source| source.state = state.clone());
        let options = Options { connection: self.connection(&target.context), ..self.options.clone() }.into();
        View {
            panes: vec![unread; Pane::VARIANTS.len()],
            link: Link::Down(error),
            target,
            options,
            ..View::default()
        }
    }
}

/// Without it, a cluster that dies would be silent.
fn outage(view: &View) -> Option<Finding> {
    let Link::Down(error) = &view.link else { return None };
    view.doubt(Pane::Findings)?;
    let cluster = Kind::new("", "Cluster").named(&view.target.context);
    Some(Finding::new(UNREACHABLE, Severity::Error, cluster, format!("Cannot tell: {error}")))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::app::SourceView;
    use crate::domain::Report;
    use crate::model::world::context::Need;

    fn view(severity: Option<Severity>) -> View {
        let plain = |severity| Finding::new(UNREACHABLE, severity, Kind::new("", "Pod").named("a"), "");
        let finding = |severity| Finding { id: FindingId("workload.down/a".into()), ..plain(severity) };
        let mut view = View::default();
        view.panes[0].report =
            Arc::new(Report { findings: Vec::from_iter(severity.map(finding)), ..Report::default() });
        view
    }

    fn turns(tracker: &mut Tracker, view: &View, quiet: i64) -> Vec<Turn> {
        tracker.take(view, SignedDuration::from_secs(quiet)).iter().map(|event| event.turn).collect()
    }

    #[test]
    fn a_flapping_finding_is_told_once_and_again_when_it_becomes_an_error() {
        let (mut tracker, warning, none) = (Tracker::default(), view(Some(Severity::Warning)), view(None));
        assert_eq!(turns(&mut tracker, &warning, 300), [Turn::Opened]);
        for view in [&none, &warning, &none, &warning] {
            assert_eq!(turns(&mut tracker, view, 300), []);
        }
        assert_eq!(turns(&mut tracker, &view(Some(Severity::Error)), 300), [Turn::Opened]);
        assert_eq!(turns(&mut tracker, &warning, 300), []);
        assert_eq!(turns(&mut tracker, &none, 0), [Turn::Closed]);
        assert_eq!(turns(&mut tracker, &none, 0), []);
    }

    #[test]
    fn what_cannot_be_seen_has_not_closed() {
        let mut tracker = Tracker::default();
        turns(&mut tracker, &view(Some(Severity::Error)), 0);
        let (mut blind, name, unreadable) = (view(None), "pods".to_owned(), Default::default());
        blind.panes[0].sources =
            vec![SourceView { name, need: Need::Required, state: SourceState::Loading, unreadable }];
        assert_eq!(turns(&mut tracker, &blind, 0), []);
        blind.link = Link::Down(Error::cannot_tell("no answer"));
        assert_eq!(turns(&mut tracker, &blind, 0), [Turn::Opened]);
        blind.target.context = "shop/lab/me".to_owned();
        assert_eq!(turns(&mut tracker, &blind, 0), [], "one outage, under another name");
        assert_eq!(turns(&mut tracker, &view(None), 0), [Turn::Closed, Turn::Closed]);
    }
}
