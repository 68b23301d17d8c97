//! What one object's own status says, before its children are considered.

use jiff::Timestamp;
use serde::Serialize;

use crate::model::objects::argocd::APPLICATION;
use crate::model::objects::crossplane::Resource;
use crate::model::objects::k8s::{POD, VOLUME_CLAIM};
use crate::model::text::Tone;
use crate::model::world::object::{Condition, Kind, Status};

/// The worst comes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    /// Not there, and not expected to be: deleted with its parent, or optional.
    Absent,
    /// It is shown in full elsewhere in the same tree.
    Repeated,
    Ready,
    /// It could not be read.
    Unknown,
    Paused,
    Waiting,
    Deleting,
    Missing,
    Failing,
}

impl Health {
    pub fn is_trouble(self) -> bool {
        self >= Self::Paused
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Absent | Self::Repeated => Tone::Dim,
            Self::Ready => Tone::Good,
            Self::Waiting | Self::Deleting => Tone::Accent,
            Self::Unknown | Self::Paused => Tone::Warn,
            Self::Missing | Self::Failing => Tone::Bad,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Claim,
    Composite,
    Managed,
    Package,
    Revision,
    /// Anything that Crossplane does not reconcile itself.
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct State {
    pub health: Health,
    /// The reason and the whole message.
    pub text: String,
    pub since: Option<Timestamp>,
    /// Whether the trouble is the object's own, whatever its children do.
    pub is_own: bool,
}

impl State {
    pub fn new(health: Health, text: impl Into<String>) -> Self {
        Self { health, text: text.into(), since: None, is_own: false }
    }

    fn of(health: Health, condition: &Condition) -> Self {
        let text = Some(condition.explanation()).filter(|text| !text.is_empty());
        let text = text.unwrap_or_else(|| format!("{} is {}", condition.r#type, condition.status));
        Self { since: condition.since, ..Self::new(health, text) }
    }

    fn own(self) -> Self {
        Self { is_own: true, ..self }
    }
}

/// The status of an object that has no state to report.
pub const EXISTS: &str = "Exists";

/// The telling end of a long chain of errors: from its HTTP status if it has one, else its last links.
pub fn gist(text: &str) -> String {
    const ROOM: usize = 90;
    let Some(excess) = text.len().checked_sub(ROOM).filter(|_| text.matches(": ").count() > 2) else {
        return text.to_owned();
    };
    let is_status = |at: &usize| {
        let word = text[*at..].split([' ', ':']).next().unwrap_or_default();
        matches!(word, "401" | "403" | "404" | "429" | "500" | "502" | "503")
    };
    let after = |separator: &'static str| text.match_indices(separator).map(|(at, found)| at + found.len());
    let start = after(" ")
        .filter(|at| *at >= excess)
        .find(is_status)
        .or_else(|| after(": ").find(|at| *at >= excess));
    match start.filter(|&start| start < text.len()) {
        Some(start) if text.starts_with("Deleting") => format!("Deleting: …{}", &text[start..]),
        Some(start) => format!("…{}", &text[start..]),
        None => text.to_owned(),
    }
}

pub fn judge(kind: &Kind, role: Role, resource: &Resource) -> State {
    let mut state = match role {
        Role::Package | Role::Revision => package(resource),
        Role::Claim | Role::Composite | Role::Managed => reconciled(resource),
        Role::Other if *kind == APPLICATION => application(resource),
        Role::Other if *kind == POD => pod(resource),
        Role::Other => plain(kind, resource),
    };
    if role != Role::Other && resource.is_paused() {
        let noticed = resource.unmet("Synced").filter(|synced| synced.reason == "ReconcilePaused");
        let paused = noticed.map(|synced| State::of(Health::Paused, synced));
        state = paused.unwrap_or_else(|| State::new(Health::Paused, "ReconcilePaused")).own();
    }
    if resource.metadata.deleted.is_some() {
        return deleting(resource, state);
    }
    state
}

fn deleting(resource: &Resource, before: State) -> State {
    let finalizers = &resource.metadata.finalizers;
    let held =
        if finalizers.is_empty() { String::new() } else { format!(" (held by {})", finalizers.join(", ")) };
    let notice = resource.unmet("Ready").map(|ready| ready.message.as_str()).filter(|text| !text.is_empty());
    let error = if before.is_own { Some(before.text.as_str()) } else { notice };
    State {
        health: if before.is_own { Health::Failing } else { Health::Deleting },
        text: error.map_or_else(|| format!("Deleting{held}"), |error| format!("Deleting: {error}{held}")),
        since: resource.metadata.deleted,
        is_own: before.is_own,
    }
}

/// Ready can be stale beside a failing Synced, so Synced comes first.
fn reconciled(resource: &Resource) -> State {
    let helm = resource.release.as_deref().filter(|release| !release.state.is_empty());
    let mut state = match (resource.unmet("Synced"), resource.conditions.get("Ready")) {
        (Some(synced), _) if synced.reason == "ReconcilePaused" => State::of(Health::Paused, synced).own(),
        (Some(synced), _) if synced.status == Status::False || !synced.message.is_empty() => {
            State::of(Health::Failing, synced).own()
        }
        (_, Some(ready)) if ready.status == Status::True => State::of(Health::Ready, ready),
        (_, Some(ready)) => State::of(Health::Waiting, ready),
        (_, None) => State::new(Health::Waiting, "No status yet"),
    };
    if let Some(release) = helm {
        state.text = format!("{}; Helm: {}", state.text, release.state);
        if release.state != "deployed" && !release.description.is_empty() {
            state.text = format!("{}: {}", state.text, release.description);
        }
        if release.state == "failed" {
            state.health = Health::Failing;
        } else if release.state != "deployed" && state.health == Health::Ready {
            state.health = Health::Waiting;
        }
    }
    state
}

/// Installed outranks Healthy, which can be older. Unknown is not True.
fn package(resource: &Resource) -> State {
    for name in ["Installed", "RevisionHealthy", "RuntimeHealthy", "Healthy"] {
        match resource.unmet(name) {
            Some(unmet) if unmet.message.is_empty() => return State::of(Health::Waiting, unmet),
            Some(unmet) if unmet.reason == "InactivePackageRevision" => {
                return State::of(Health::Waiting, unmet);
            }
            Some(unmet) if name == "Installed" || name == "RevisionHealthy" => {
                return State::of(Health::Failing, unmet).own();
            }
            Some(unmet) => return State::of(Health::Failing, unmet),
            None => {}
        }
    }
    let healthy = ["Healthy", "RevisionHealthy"].iter().find_map(|name| resource.conditions.get(name));
    healthy.map_or(State::new(Health::Waiting, "No status yet"), |healthy| State::of(Health::Ready, healthy))
}

fn application(resource: &Resource) -> State {
    let reason = |name| resource.conditions.get(name).map_or("", |condition| condition.reason.as_str());
    let (sync, health) = (reason("Synced"), reason("Healthy"));
    let text = [sync, health].into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(", ");
    let since = resource.unmet("Healthy").and_then(|healthy| healthy.since);
    let state = match (resource.conditions.get("Error"), sync, health) {
        (Some(error), ..) => State::of(Health::Failing, error).own(),
        (_, _, "Degraded") => State::new(Health::Failing, text).own(),
        (_, "Synced" | "OutOfSync", "Healthy" | "Suspended") => State::new(Health::Ready, text),
        (_, "", "") => State::new(Health::Waiting, "No status yet"),
        _ => State::new(Health::Waiting, text),
    };
    State { since: state.since.or(since), ..state }
}

fn pod(resource: &Resource) -> State {
    let since = resource.unmet("PodScheduled").or(resource.unmet("Ready")).and_then(|unmet| unmet.since);
    match resource.pod.as_ref().map(|pod| pod.trouble()) {
        Some(None) => {
            State::new(Health::Ready, if resource.phase == "Succeeded" { "Succeeded" } else { "Running" })
        }
        Some(Some(trouble)) if trouble.is_failure() => {
            State { since, ..State::new(Health::Failing, trouble.to_string()).own() }
        }
        Some(Some(trouble)) => State { since, ..State::new(Health::Waiting, trouble.to_string()) },
        None => State::new(Health::Waiting, "Pending"),
    }
}

fn plain(kind: &Kind, resource: &Resource) -> State {
    let conditions = &resource.conditions;
    let alarm =
        ["ReplicaFailure", "Failed", "Degraded", "Stalled"].into_iter().find(|name| conditions.is_true(name));
    if let Some(alarm) = alarm.and_then(|name| conditions.get(name)) {
        return State::of(Health::Failing, alarm).own();
    }
    if let Some(workload) = resource.workload.as_ref().filter(|_| kind.group == "apps") {
        // A rollout in which enough replicas stay up is no trouble.
        let is_up = workload.ready() >= workload.wanted()
            || (workload.ready() > 0 && conditions.is_true("Available"));
        let health = if is_up { Health::Ready } else { Health::Waiting };
        let since = conditions.get("Available").and_then(|available| available.since);
        let text = format!("{} of {} replicas ready", workload.ready(), workload.wanted());
        return State { since, ..State::new(health, text) };
    }
    if conditions.get("Synced").is_some() && conditions.get("Ready").is_some() {
        return reconciled(resource);
    }
    let summary =
        ["Ready", "Available", "Established", "Complete"].iter().find_map(|name| conditions.get(name));
    match (summary, resource.unmet("Synced"), resource.phase.as_str(), resource.load_balancer.as_deref()) {
        (Some(summary), ..) if summary.status == Status::True => State::of(Health::Ready, summary),
        (Some(unmet), ..) | (_, Some(unmet), ..) => {
            let is_error = ["Err", "Fail", "Invalid"].iter().any(|word| unmet.reason.contains(word));
            if is_error { State::of(Health::Failing, unmet).own() } else { State::of(Health::Waiting, unmet) }
        }
        (.., phase @ ("Failed" | "Lost" | "Error"), _) => State::new(Health::Failing, phase).own(),
        (.., "Pending", _) => State::new(Health::Waiting, "Pending"),
        (.., "", _) if *kind == VOLUME_CLAIM => State::new(Health::Waiting, "Pending"),
        (.., Some([])) => State::new(Health::Waiting, "Pending: no external address"),
        (.., "", _) => State::new(Health::Ready, EXISTS),
        (.., phase, _) => State::new(Health::Ready, phase),
    }
}
