//! What can be said of any cause.

use super::workloads::{IMAGE_PULL, UNSCHEDULABLE};
use super::{Case, MOMENT, PATIENCE, new_finding};
use crate::domain::crossplane::forest::{NO_CONFIG, Node};
use crate::domain::crossplane::state::{Health, Role};
use crate::model::findings::causality::{Clue, Link};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::argocd::APPLICATION;
use crate::model::objects::crossplane;
use crate::model::rule::rules;
use crate::model::text::{Line, list};
use crate::model::world::object::Kind;

rules! {
    Crossplane;
    /// An object is paused. That is an error if it blocks the object's deletion.
    PAUSED = "crossplane.paused";
    /// An object in a claim's tree reports an error that no other rule knows.
    FAILING = "crossplane.failing";
    /// A child that a claim or composite refers to does not exist.
    MISSING = "crossplane.missing";
    /// An object has been unready for ten minutes, with no error below it. That is a warning if its claim is
    /// Ready.
    NOT_READY = "crossplane.not-ready";
    /// A deletion fails, or has taken ten minutes.
    STUCK_DELETING = "crossplane.stuck-deleting";
    /// A Ready Object names a ProviderConfig that does not exist, so its target cannot be seen.
    PROVIDER_CONFIG = "crossplane.provider-config";
    /// A claim has been on its way for under ten minutes. This is information.
    IN_PROGRESS = "crossplane.in-progress";
}

/// Objects of one kind that fail with the same words have one cause, whatever it is. Failing
/// Applications stay apart, so that each can fold into the credential that it lacks.
pub fn likeness(finding: &Finding, node: &Node) -> Option<(String, Kind, String)> {
    let rule = finding.rule;
    let is_alone = rule == FAILING && finding.cause.kind == APPLICATION || is_progressing(node);
    let is_own = finding.cause == node.object || rule == MISSING;
    ([FAILING, MISSING, NOT_READY, IMAGE_PULL, UNSCHEDULABLE].contains(&rule) && is_own && !is_alone).then(
        || (rule.id.to_owned(), node.object.kind.clone(), node.state.text.replace(&node.object.name, "")),
    )
}

/// Argo CD says no more than this of an Application whose pods are lost.
fn is_progressing(node: &Node) -> bool {
    node.object.kind == APPLICATION && !node.is_remote && node.state.text.ends_with("Progressing")
}

pub fn paused(case: &Case) -> Option<Finding> {
    case.resource().filter(|resource| resource.is_paused() && case.node.role != Role::Other)?;
    let (severity, state) = match (case.node.is_deleting(), case.node.is_ready()) {
        (true, _) => (Severity::Error, "cannot be deleted while it is paused"),
        (_, true) => (Severity::Info, "is paused"),
        _ => (Severity::Warning, "is paused"),
    };
    let finding = case.finding(PAUSED, severity, format!("{} {state}", case.node.title())).because(format!(
        "The annotation {} stops every change to it, deletion included.",
        crossplane::PAUSED
    ));
    Some(if case.node.is_remote { finding } else { finding.fixed_by("Resume it") })
}

pub fn stuck_deleting(case: &Case) -> Option<Finding> {
    let resource = case.resource().filter(|_| case.node.is_deleting())?;
    if !case.node.state.is_own && !case.has_lasted(PATIENCE) {
        return None;
    }
    let summary = format!("{} is stuck deleting", case.node.title());
    let advice = if case.node.state.is_own {
        "Its controller lets go once that error is cleared."
    } else {
        "It reports no error, so check that the controller behind the finalizer is running."
    };
    let finding = case.finding(STUCK_DELETING, Severity::Error, summary);
    Some(
        finding
            .because(Line::field("Finalizers", list(&resource.metadata.finalizers, 5)))
            .because(format!("{advice} Removing a finalizer by hand leaves behind what it guards.")),
    )
}

pub fn missing(case: &Case) -> Option<Finding> {
    (case.node.state.health == Health::Missing).then_some(())?;
    let parent = &case.forest.nodes[case.node.parent?];
    // Crossplane records a reference before it creates the object.
    if !parent.is_ready() && !case.has_lasted(MOMENT) {
        return None;
    }
    let severity = if parent.is_ready() { Severity::Warning } else { Severity::Error };
    let summary = format!("{} is missing", case.node.title());
    Some(case.finding(MISSING, severity, summary).because(format!("{} refers to it.", parent.title())))
}

/// No source is down here, so nothing else would say that a green wrapper's target went unseen.
pub fn no_provider_config(case: &Case) -> Option<Finding> {
    let config = case.node.state.text.strip_prefix(NO_CONFIG)?;
    (case.forest.nodes[case.node.parent?].state.health == Health::Ready).then_some(())?;
    let finding = case.finding(PROVIDER_CONFIG, Severity::Warning, format!("{config} is missing")).because(
        "Without it the provider cannot reconcile the Objects that name it, so their Ready is stale.",
    );
    Some(finding.about(config.to_lowercase().replace(' ', "/")))
}

pub fn failing(case: &Case) -> Option<Finding> {
    (case.node.state.health == Health::Failing).then_some(())?;
    let (title, place) = (case.node.title(), if case.node.is_remote { " in another cluster" } else { "" });
    let is_stale = case.node.is_ready() && case.resource()?.unmet("Synced").is_some();
    let state = if is_stale { "no longer syncs" } else { "is failing" };
    let mut finding = case.finding(FAILING, Severity::Error, format!("{title} {state}{place}"));
    if is_stale {
        finding = finding.because("Ready=True is left over from before: changes are not being applied.");
    }
    let wrapper =
        case.node.parent.map(|parent| &case.forest.nodes[parent]).filter(|parent| parent.is_ready());
    if let Some(wrapped) = wrapper.and_then(|wrapper| wrapper.resource.as_ref()?.wrapped.as_ref())
        && wrapped.readiness == "SuccessfulCreate"
    {
        finding =
            finding.because("Its Object is Ready only because SuccessfulCreate ignores the target's state.");
    }
    Some(deferring(case, finding))
}

pub fn waiting(case: &Case) -> Option<Finding> {
    let root = &case.forest.nodes[case.node.root];
    let follows_soon = case.node.role == Role::Claim && case.children().any(Node::is_ready);
    if follows_soon && !case.node.is_deleting() {
        return None;
    }
    if case.node.state.health == Health::Waiting && case.has_lasted(PATIENCE) {
        let severity = if root.is_ready() { Severity::Warning } else { Severity::Error };
        let finding =
            case.finding(NOT_READY, severity, format!("{} does not become ready", case.node.title()));
        let below = case.forest.nodes[case.forest.subtree(case.at)].iter();
        let unread = list(below.filter(|node| node.state.health == Health::Unknown).map(Node::title), 3);
        let advice = match unread.as_str() {
            "" => "Nothing below it reports an error. Its events and its controller's log may say more."
                .to_owned(),
            unread => format!("The cause may lie in what could not be read: {unread}."),
        };
        let deployed = is_progressing(case.node).then(|| Clue::Application(case.node.object.name.clone()));
        let mut finding = deferring(case, finding.because(advice)).needing(deployed);
        if !root.is_ready() && root.object != finding.cause {
            finding.causality.holds_up =
                Some(Link { object: root.object.clone(), state: "is not ready".to_owned() });
        }
        return Some(finding);
    }
    let state = if root.is_deleting() { "is being deleted" } else { "is still coming up" };
    let summary = format!("{} {state}", root.title());
    let finding = new_finding(IN_PROGRESS, Severity::Info, root.object.clone(), summary);
    let progress = format!("{} of {} ready", root.below.ready, root.below.total);
    let waits = format!("{}: {}", case.node.title(), case.node.state.text);
    Some(
        finding
            .since(root.state.since)
            .because(Line::field("Progress", progress))
            .because(Line::field("Waits for", waits)),
    )
}

/// Another domain may know this kind better.
fn deferring(case: &Case, mut finding: Finding) -> Finding {
    if case.node.role == Role::Other && !case.node.is_remote {
        finding.explained_by.push(case.node.object.clone());
    }
    if case.node.is_remote {
        finding
    } else {
        finding.needing([Clue::Object(case.node.object.clone())]).quoting(&case.node.state.text)
    }
}
