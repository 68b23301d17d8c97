//! Findings that somebody knows of and has silenced. A mute covers the fault as it was then, and nothing worse.

mod file;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use jiff::{Timestamp, Unit};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub use self::file::path;
use super::{Session, View};
use crate::collect::Store;
use crate::config::{fits, fits_cluster};
use crate::model::findings::finding::{Finding, Muted, Severity};
use crate::model::input::env::Env;
use crate::model::input::options::Connection;
use crate::model::objects::openshift::config::infrastructures;
use crate::model::rule::{Area, FindingId};
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone, count, list, shell_word, utc};
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::object::Key;
use crate::model::world::source::SourceState;
use crate::model::world::target::Target;

/// How soon a `git pull`, or another upkeel's mute, is noticed.
const INTERVAL: Duration = Duration::from_secs(3);
/// In place of a server, where only a STACKIT project is checked.
const NO_CLUSTER: &str = "none";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mute {
    /// It may end in `*`.
    pub id: String,
    /// The API server's URL, which colleagues share, or a context's name or pattern.
    pub cluster: String,
    /// With a URL, the proxy or TLS server name by which it is reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    via: Option<String>,
    pub why: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Timestamp>,
    /// The worst that it covers. Absent, that is a warning, so that one which becomes an error is back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    severity: Option<Severity>,
    /// Those that were no errors, where a pattern fitted errors too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<FindingId>,
    /// The errors that followed from it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    symptoms: Vec<FindingId>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MuteChange {
    Add { id: String, why: String, lasting: Option<Duration> },
    Remove { id: String },
}

fn feed() -> Feed<Mute> {
    Feed::external("mutes")
}

fn cluster_of(target: &Target) -> &str {
    if target.server.is_empty() { NO_CLUSTER } else { &target.server }
}

impl Mute {
    fn names(&self, id: &FindingId) -> bool {
        fits(&self.id, &id.0)
    }

    fn covers(&self, id: &FindingId, severity: Severity) -> bool {
        let has_grown = severity == Severity::Error && self.warnings.contains(id);
        self.names(id) && severity >= self.severity.unwrap_or(Severity::Warning) && !has_grown
    }

    fn url(&self) -> &str {
        self.cluster.trim_end_matches('/')
    }

    /// Whether it is for this cluster and no other.
    fn is_only_for(&self, target: &Target, connection: &Connection) -> bool {
        self.url() == cluster_of(target) && self.via == connection.via
            || connection.contexts.contains(&self.cluster)
    }

    fn is_for(&self, target: &Target, connection: &Connection) -> bool {
        self.is_only_for(target, connection)
            || connection.contexts.iter().any(|it| fits_cluster(&self.cluster, it))
    }

    /// Of the findings as they are now. `None` if it names none of them.
    fn of_known(self, findings: &[Finding]) -> Option<Self> {
        let roots: Vec<_> = findings.iter().filter(|it| self.names(&it.id)).collect();
        let folded = findings.iter().flat_map(|it| it.effects.iter()).filter(|it| self.names(&it.id));
        let named: Vec<_> = roots
            .iter()
            .map(|it| (&it.id, it.severity))
            .chain(folded.map(|it| (&it.id, it.severity)))
            .collect();
        let worst = named.iter().map(|(_, severity)| *severity).min()?;
        let sorted = |ids: Vec<&FindingId>| {
            Vec::from_iter(std::collections::BTreeSet::from_iter(ids).into_iter().cloned())
        };
        let milder = named.iter().filter(|(_, severity)| worst == Severity::Error && *severity != worst);
        let symptoms =
            roots.iter().flat_map(|it| it.effects.iter()).filter(|it| it.severity == Severity::Error);
        Some(Self {
            severity: Some(worst),
            warnings: sorted(milder.map(|(id, _)| *id).collect()),
            symptoms: sorted(symptoms.map(|it| &it.id).collect()),
            ..self
        })
    }
}

/// Marks what is muted. Symptoms are folded by now, so a muted symptom cannot take its cause with it.
pub fn apply(cx: &Context, findings: &mut [Finding]) -> Option<Line> {
    let source = cx.hint(&feed());
    let connection = &cx.options.connection;
    // A pod knows its API server by another address than a laptop does.
    let is_published = |mute: &Mute| {
        (&mute.via, &connection.via) == (&None, &None)
            && cx.hint(&infrastructures()).iter().any(|it| it.status.url == mute.url())
    };
    let in_force: Vec<_> = (source.iter())
        .filter(|it| it.is_for(cx.target, connection) || is_published(it))
        .filter(|it| it.until.is_none_or(|until| !cx.has_passed(until)))
        .collect();
    findings.iter_mut().for_each(|finding| judge(finding, &in_force));
    match source.state() {
        SourceState::Stale { reason, .. } => {
            Some(Line::check(Tone::Warn, format!("Nothing is muted: {reason}")))
        }
        _ => None,
    }
}

fn judge(finding: &mut Finding, mutes: &[&Mute]) {
    let covering: Vec<_> = mutes.iter().filter(|it| it.covers(&finding.id, finding.severity)).collect();
    let is_known = |id: &FindingId| {
        covering.iter().any(|it| it.symptoms.contains(id))
            || mutes.iter().any(|it| it.covers(id, Severity::Error))
    };
    let new = finding.effects.iter().filter(|it| it.severity == Severity::Error && !is_known(&it.id));
    let new = std::collections::BTreeSet::from_iter(new.map(|it| &it.id));
    let is_back = match (covering.first(), mutes.iter().find(|it| it.names(&finding.id))) {
        (Some(mute), _) if new.is_empty() => {
            finding.muted = Some(Muted { why: mute.why.clone(), until: mute.until });
            return;
        }
        (Some(_), _) => format!("Its mute does not cover these errors below it: {}.", list(new, 3)),
        (None, Some(mute)) if mute.severity.is_none() => {
            "Its mute has no `severity`, and so covers no error. Mute it again to cover this.".to_owned()
        }
        (None, Some(_)) => "It was muted, but has become worse since.".to_owned(),
        (None, None) => return,
    };
    finding.evidence.insert(0, Line::toned(Tone::Warn, is_back));
}

pub fn check(env: &Env) -> Result<()> {
    path(env).map_or(Ok(()), |path| file::read(&path).map(drop))
}

/// Fills the source, and returns the work that keeps it current.
pub fn follow(path: Option<PathBuf>, store: Store) -> Result<impl Future<Output = ()>> {
    let stamp = |path: &Option<PathBuf>| path.as_ref()?.metadata().and_then(|it| it.modified()).ok();
    let mut seen = stamp(&path);
    fill(&store, path.as_deref().map(file::read).transpose()?.unwrap_or_default());
    Ok(async move {
        while let Some(file) = &path {
            tokio::time::sleep(INTERVAL).await;
            let now = stamp(&path);
            if std::mem::replace(&mut seen, now) != now {
                let read = file::read(file);
                fill(&store, read.clone().unwrap_or_default());
                read.err().into_iter().for_each(|error| store.set_stale(&feed().name, error));
            }
        }
    })
}

fn fill(store: &Store, mutes: Vec<Mute>) {
    store
        .fill(&feed(), mutes.into_iter().enumerate().map(|(at, it)| (Key::new("", &format!("{at:06}")), it)));
}

impl Session {
    /// Changes the file, and says in a few lines what came of it.
    pub fn change_mutes(&self, view: &View, change: &MuteChange) -> Result<Vec<Line>> {
        self.live_only()?;
        let no_folder =
            || Error::usage("there is no folder for the mutes").remedy("Set HOME or UPKEEL_MUTES.");
        let path = path(&self.env).ok_or_else(no_folder)?;
        let is_own = |it: &Mute| it.is_only_for(&view.target, &view.options.connection);
        let (mutes, lines) = match change {
            MuteChange::Add { id, why, lasting } => {
                let mute = new(view, id, why, *lasting)?;
                let lines = added(view, &mute);
                (file::change(&path, |it| is_own(it) && it.id == *id, Some(mute))?.0, lines)
            }
            MuteChange::Remove { id } => {
                match file::change(&path, |it| is_own(it) && fits(id, &it.id), None)? {
                    (left, 0) => return Err(not_muted(id, &left, view, &path)),
                    (left, removed) => (
                        left,
                        vec![Line::check(Tone::Good, format!("Removed {} of {id}.", count(removed, "mute")))],
                    ),
                }
            }
        };
        fill(&self.store, mutes);
        Ok(lines
            .into_iter()
            .chain([Line::toned(Tone::Dim, format!("The mutes are in {}.", path.display()))])
            .collect())
    }
}

fn new(view: &View, id: &str, why: &str, lasting: Option<Duration>) -> Result<Mute> {
    if why.trim().is_empty() {
        return Err(Error::usage("a mute needs a reason").remedy("Say why, for whoever finds it later."));
    }
    file::check_id(id).map_err(Error::usage)?;
    let end = |lasting| view.now().checked_add(lasting).and_then(|end| end.round(Unit::Second));
    let mute = Mute {
        id: id.to_owned(),
        cluster: cluster_of(&view.target).to_owned(),
        via: view.options.connection.via.clone(),
        why: crate::model::text::safe(why.trim()).into_owned(),
        until: lasting.map(end).transpose().map_err(|_| Error::usage("that time is too far away"))?,
        severity: None,
        warnings: Vec::new(),
        symptoms: Vec::new(),
    };
    match mute.clone().of_known(view.all_findings()) {
        Some(known) => Ok(known),
        // A pattern may be set ahead of planned work.
        None if id.ends_with('*') && view.doubt(Default::default()).is_none() => {
            check_area(id).map(|()| Mute { severity: Some(Severity::Error), ..mute })
        }
        None => Err(super::analyser::no_such_finding(&FindingId(id.to_owned()), view)),
    }
}

fn check_area(pattern: &str) -> Result<()> {
    let (stem, areas) =
        (pattern.trim_end_matches('*'), Vec::from_iter(Area::VARIANTS.iter().map(|area| format!("{area}."))));
    match areas.iter().any(|area| area.starts_with(stem) || stem.starts_with(area)) {
        true => Ok(()),
        false => Err(Error::usage(format!("no finding's id begins with {stem}"))
            .remedy(format!("An id begins with its area: {}", areas.join(" ")))),
    }
}

fn added(view: &View, mute: &Mute) -> Vec<Line> {
    let end = mute.until.map(|until| format!(" until {}", utc(until))).unwrap_or_default();
    let place =
        if view.target.context.is_empty() { String::new() } else { format!(" on {}", view.target.context) };
    let mut lines = vec![Line::check(Tone::Good, format!("Muted {}{place}{end}.", mute.id))];
    let is_above = |it: &&Finding| !mute.names(&it.id) && it.effects.iter().any(|it| mute.names(&it.id));
    lines.extend(
        view.findings().iter().filter(is_above).map(|it| format!("Its cause stays: {}", it.id).into()),
    );
    lines.extend(
        mute.clone().of_known(view.all_findings()).is_none().then(|| "No finding fits it now.".into()),
    );
    lines
}

fn not_muted(id: &str, mutes: &[Mute], view: &View, path: &std::path::Path) -> Error {
    let error = Error::usage(format!("this cluster has no mute {id}"));
    match mutes.iter().find(|it| it.is_for(&view.target, &view.options.connection) && fits(&it.id, id)) {
        Some(wider) if wider.cluster.contains('*') => error.remedy(format!(
            "A mute for the clusters {} covers it. Edit {}.",
            wider.cluster,
            path.display()
        )),
        Some(wider) => {
            error.remedy(format!("A wider one covers it: run `upkeel unmute {}`.", shell_word(&wider.id)))
        }
        None => error.remedy(format!("{} lists them all.", path.display())),
    }
}
