//! A row for each Application: its sync, its health, its revision and its last operation.

use std::sync::Arc;

use serde_json::{Value, json};

use super::diagnosis::Diagnosis;
use super::rule::Reason;
use crate::model::findings::finding::Severity;
use crate::model::objects::argocd::login::Trial;
use crate::model::objects::argocd::{Application, Managed};
use crate::model::objects::records::{PastSync, short_revisions};
use crate::model::requests::action::Action;
use crate::model::requests::app::{AppRequest, AppVerb};
use crate::model::requests::request::{Offer, Request};
use crate::model::rule::FindingId;
use crate::model::table::{Cell, Column, Entry, Order};
use crate::model::text::{Line, Tone, count, list, utc};
use crate::model::world::object::{Meta, ObjectRef};

pub const COLUMNS: &[Column] = &[
    Column::new("APPLICATION", 16).keeps_both_ends(),
    Column::new("SYNC", 11),
    Column::new("HEALTH", 13),
    Column::new("REVISION", 8),
    Column::new("OPERATION", 13),
    Column::new("AGE", 3),
    Column::new("NOTE", 24).fills().drop(1),
    Column::new("PROJECT", 8).extra(),
    Column::new("NAMESPACE", 16).extra(),
];

#[derive(Debug)]
pub struct AppRow {
    /// That of its first source's row, so that the selection survives a change of tables.
    pub id: String,
    /// The source that is in trouble, or else the first.
    pub source: Arc<Diagnosis>,
    pub fix: Option<FindingId>,
    pub trial: Option<Trial>,
    /// Set while its sync is a finding.
    pub lateness: Option<Severity>,
}

/// The failing first, then those that are on their way.
pub fn order(app: &Application) -> Order {
    let is_failing = app.error().is_some() || app.health == "Degraded" || app.has_given_up;
    let is_settled = app.running.is_none() && app.sync == "Synced" && app.health == "Healthy";
    let name = format!("{} {}", app.metadata.namespace, app.metadata.name).into();
    Order { group: if is_failing { 0 } else { 1 + u8::from(is_settled) }, number: 0, name }
}

fn tone(word: &str) -> Tone {
    match word {
        "Synced" | "Healthy" => Tone::Good,
        "Degraded" => Tone::Bad,
        "Progressing" => Tone::Accent,
        "Suspended" | "" => Tone::Dim,
        _ => Tone::Warn,
    }
}

fn state(word: &str) -> Line {
    if word.is_empty() { Line::toned(Tone::Dim, "-") } else { Line::state(tone(word), word) }
}

fn revision(app: &Application) -> String {
    short_revisions(app.revisions.iter().map(String::as_str))
}

fn operation(app: &Application, lateness: Option<Severity>) -> Line {
    let tone = |own| lateness.map_or(own, Severity::tone);
    app.operation.as_ref().map_or_else(|| state(""), |it| Line::state(tone(it.phase.tone()), it.phase))
}

/// Sync, health, revision, operation, and how long that has run or been over.
pub fn status_cells(app: &Application, lateness: Option<Severity>) -> [Cell; 5] {
    let revision = Some(revision(app)).filter(|it| !it.is_empty()).map_or_else(|| state(""), Line::from);
    let since = app.operation.as_ref().and_then(|it| it.finished.or(it.started));
    [
        state(&app.sync).into(),
        state(&app.health).into(),
        revision.into(),
        operation(app, lateness).into(),
        Cell::Age(since),
    ]
}

pub fn status_json(app: &Application) -> [(&'static str, Value); 7] {
    let past = |it: &PastSync| json!({"id": it.id, "revision": it.revision, "time": it.time, "by": it.by});
    let word = |word: &str| json!(Some(word).filter(|word| !word.is_empty()));
    [
        ("sync", word(&app.sync)),
        ("health", word(&app.health)),
        ("revision", word(&app.revisions.join(", "))),
        ("automated", app.is_automated.into()),
        ("operation", json!(app.operation)),
        ("resources", json!(app.resources)),
        ("history", app.history.iter().rev().map(past).collect()),
    ]
}

pub fn history_line(past: &PastSync) -> Line {
    let by = past.by.as_ref().map(|by| format!(", by {by}")).unwrap_or_default();
    Line::from(format!("{:>3}  {}", past.id, past.revision))
        .and(Tone::Dim, format!("  {}{by}", utc(past.time)))
}

/// With its place: the worst first.
fn resource_line(resource: &Managed) -> (u8, Line) {
    let (place, tone) = match tone(&resource.health) {
        _ if resource.has_failed => (0, Tone::Bad),
        Tone::Bad => (0, Tone::Bad),
        own if own == Tone::Warn || resource.is_out_of_sync() => (1, Tone::Warn),
        Tone::Accent => (2, Tone::Accent),
        _ if resource.sync == "Synced" => (3, Tone::Good),
        _ => (3, Tone::Dim),
    };
    let words = [
        if resource.is_hook { "hook" } else { &resource.sync },
        if resource.is_surplus { "no longer in the source" } else { "" },
        &resource.health,
        if resource.has_failed { "the last sync failed on it" } else { "" },
    ];
    let words = list(words.into_iter().filter(|word| !word.is_empty()), 4);
    let message = if resource.message.is_empty() { String::new() } else { format!(": {}", resource.message) };
    (place, Line::check(tone, resource.object.to_string()).and(Tone::Dim, format!("  {words}")).join(message))
}

fn resource_lines(app: &Application) -> Vec<Line> {
    let mut lines: Vec<_> = app.resources.iter().map(resource_line).collect();
    lines.sort_by_key(|(place, _)| *place);
    let heading = match app.resources.iter().filter(|it| it.is_out_of_sync()).count() {
        0 => count(lines.len(), "resource"),
        differing => format!("{}, {differing} out of sync", count(lines.len(), "resource")),
    };
    [Line::heading(heading)].into_iter().chain(lines.into_iter().map(|(_, line)| line)).collect()
}

impl AppRow {
    fn app(&self) -> &Application {
        &self.source.app
    }

    /// What its credential lacks, if anything.
    fn credential_fault(&self) -> Option<Line> {
        let is_of_a_credential = |reason| reason == Reason::Missing || reason == Reason::Unknown;
        self.source
            .causes
            .first()
            .filter(|cause| cause.secret.is_some() || is_of_a_credential(cause.reason))?;
        let (tone, state) = self.source.state();
        Some(Line::toned(tone, format!("credential {state}")))
    }

    fn note(&self) -> Line {
        let app = self.app();
        let running = app.running.as_ref().map(|it| &it.message);
        let differing =
            || list(app.resources.iter().filter(|it| it.is_out_of_sync()).map(|it| &it.object), 2);
        let said = running.or(app.error().map(|it| &it.message)).unwrap_or(&app.health_message);
        match self.credential_fault() {
            _ if app.metadata.deleted.is_some() => Line::toned(Tone::Warn, "being deleted"),
            Some(fault) => fault,
            None if said.is_empty() => Line::toned(Tone::Dim, differing()),
            None => said.into(),
        }
    }
}

impl Entry for AppRow {
    fn id(&self) -> &str {
        &self.id
    }

    fn cells(&self) -> Vec<Cell> {
        let app = self.app();
        let rest = [self.note(), (&app.project).into(), (&app.metadata.namespace).into()].map(Cell::from);
        [Cell::from(&app.metadata.name)]
            .into_iter()
            .chain(status_cells(app, self.lateness))
            .chain(rest)
            .collect()
    }

    fn detail(&self) -> Vec<Line> {
        let app = self.app();
        let credential = self.credential_fault().map(|fault| {
            let secret =
                self.source.secret().map(|secret| format!(": {} covers {}", secret.name(), secret.url));
            Line::field("Cause", fault.join(secret.unwrap_or_default()))
        });
        let mut lines = Vec::from_iter(credential);
        lines.extend(self.trial.as_ref().map(Trial::line));
        if let Some(last) = &app.operation {
            let by = if last.by.is_empty() { String::new() } else { format!(", by {}", last.by) };
            let time = last.started.map(|at| format!(", begun {}", utc(at))).unwrap_or_default();
            lines.push(Line::field("Operation", operation(app, self.lateness).and(Tone::Dim, time + &by)));
            let is_told = app.error().is_some_and(|it| it.message == last.message);
            lines.extend(Line::fields((!is_told).then(|| ("", last.message.clone()))));
        }
        lines.extend(
            app.error().map(|failure| Line::field("Error", Line::toned(Tone::Bad, &failure.message))),
        );
        lines.extend(Line::fields([("Health", app.health_message.clone())]));
        lines.extend(resource_lines(app).into_iter().filter(|_| !app.resources.is_empty()));
        lines.push(Line::default());
        lines.extend(app.sources.iter().map(|it| {
            let target = if it.revision.is_empty() { "HEAD" } else { &it.revision };
            Line::field("Source", format!("{} {}{} at {target}", it.url, it.chart, it.path))
        }));
        let to = &app.destination;
        let policy = match (app.is_automated, app.self_heals) {
            (_, true) => "automated, with selfHeal",
            (true, false) => "automated",
            (false, false) => "manual",
        };
        let owners = list(app.metadata.owners.iter().map(|it| format!("{} {}", it.kind, it.name)), 3);
        lines.extend(Line::fields([
            ("Revision", app.revisions.join(", ")),
            ("Destination", format!("{}{} {}", to.server, to.name, to.namespace).trim().to_owned()),
            ("Sync policy", policy.to_owned()),
            ("Application", format!("{}, in project {}", app.metadata.key(), app.project)),
            ("Owner", owners),
        ]));
        if !app.history.is_empty() {
            lines.extend([Line::default(), Line::heading("History, newest first")]);
            lines.extend(app.history.iter().rev().map(history_line));
        }
        lines
    }

    /// `get` prints the rows of the sources.
    fn json(&self) -> Option<Value> {
        None
    }

    fn meta(&self) -> Option<&Meta> {
        Some(&self.app().metadata)
    }

    fn object(&self) -> Option<ObjectRef> {
        Some(self.app().reference())
    }

    /// Every Application's row takes all four operations. These are the ones worth suggesting.
    fn offers(&self) -> Vec<Offer> {
        let app = self.app();
        let applies = |(action, _): &(Action, AppVerb)| match action {
            Action::Sync => app.refuses(false).is_none(),
            Action::Terminate => app.running.is_some(),
            Action::Rollback => app.refuses(true).is_none() && app.history.len() > 1,
            _ => true,
        };
        let write =
            |(action, verb)| Offer::write(action, Request::App(AppRequest::of_row(verb, &app.metadata)));
        let operations = AppVerb::PLAIN.into_iter().filter(applies).map(write);
        let probe = self.source.probe_offer().map(|probe| Offer { suggested: false, ..probe });
        self.fix.iter().map(Offer::fix).chain(operations).chain(probe).collect()
    }

    fn search_text(&self) -> String {
        let app = self.app();
        let phase = app.operation.as_ref().map(|it| it.phase.to_string()).unwrap_or_default();
        let (key, revisions, url) = (app.metadata.key(), app.revisions.join(" "), &self.source.source.url);
        format!("{key} {} {} {} {revisions} {phase} {url} {}", app.project, app.sync, app.health, self.note())
    }
}
