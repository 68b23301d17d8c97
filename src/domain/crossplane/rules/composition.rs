//! Faults between a claim, its composite, the functions and the providers.

use super::{Case, MOMENT, between};
use crate::domain::crossplane::forest::Node;
use crate::domain::crossplane::reader::Found;
use crate::domain::crossplane::state::{EXISTS, Health, Role};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::FUNCTION;
use crate::model::objects::crossplane::support::{self, MANAGED_DEFINITION};
use crate::model::objects::k8s::{CLUSTER_ROLE_BINDING, DEPLOYMENT, SERVICE_ACCOUNT, rbac};
use crate::model::rule::rules;
use crate::model::text::{Line, list};
use crate::model::world::context::Need;
use crate::model::world::object::{Kind, Status};

rules! {
    Crossplane;
    /// A composite has been Ready for two minutes, and its claim is not.
    STALE_CLAIM = "crossplane.stale-claim";
    /// A composite waits for a child that never gets a condition.
    NEVER_READY = "crossplane.never-ready";
    /// A child floods its composite with events.
    THROTTLED = "crossplane.throttled";
    /// A composition function is not installed or cannot be reached. If its pod is at fault, the pod is the
    /// finding.
    FUNCTION_DOWN = "crossplane.function-down";
    /// Calls of a function time out, though it may still report Ready.
    FUNCTION_TIMEOUT = "crossplane.function-timeout";
    /// A composed kind has no CRD, because its ManagedResourceDefinition is not activated.
    INACTIVE_KIND = "crossplane.inactive-kind";
    /// A provider is forbidden something, often because a binding lacks the hash in its account's name.
    PROVIDER_RIGHTS = "crossplane.provider-rights";
}

/// Crossplane writes `a`, `a, b`, `a, b, and c` or `a, b, c, and 4 more`.
fn unready_names(message: &str) -> impl Iterator<Item = &str> {
    let names = message.split_once("Unready resources: ").map_or("", |(_, names)| names);
    names.split(',').flat_map(|part| part.split(" and ")).map(str::trim)
}

pub fn never_ready(case: &Case) -> Option<Finding> {
    (case.node.role == Role::Composite && case.node.state.health == Health::Waiting).then_some(())?;
    let names: Vec<_> = unready_names(&case.node.state.text).collect();
    let is_silent = |child: &&Node| {
        let kind = &child.object.kind.kind;
        // A function may know how to judge other kinds, and merely be slow.
        let never_reports = kind == "EnvironmentConfig" || kind.ends_with("ProviderConfig");
        child.state.text == EXISTS
            && child.resource_name().is_some_and(|name| names.contains(&name))
            && (never_reports || case.has_lasted(MOMENT))
    };
    let silent: Vec<_> = case.children().filter(is_silent).collect();
    let summary =
        format!("{} waits for a condition that {} never gets", case.node.title(), silent.first()?.title());
    let named = silent
        .iter()
        .map(|child| format!("{} ({})", child.resource_name().unwrap_or_default(), child.title()));
    let named = list(named, 3);
    Some(
        case.finding(NEVER_READY, Severity::Error, summary)
            .because(format!(
                "No Ready condition is ever set on {named}. The child is fine; waiting will not help."
            ))
            .because("The composition must mark it ready itself, as with readinessChecks: [{type: None}]."),
    )
}

pub fn stale_claim(case: &Case) -> Option<Finding> {
    (case.node.role == Role::Claim && case.node.state.health == Health::Waiting).then_some(())?;
    let composite =
        case.children().find(|child| child.role == Role::Composite && child.state.health == Health::Ready)?;
    composite.state.since.is_none_or(|since| case.cx.is_older(since, MOMENT)).then_some(())?;
    let summary = format!("{} has not followed its Ready composite", case.node.title());
    let finding = case
        .finding(STALE_CLAIM, Severity::Warning, summary)
        .since(composite.state.since)
        .because(format!(
            "{} is Ready, so the claim's status is stale and no child is at fault.",
            composite.title()
        ))
        .because("Restarting the Crossplane pod has cleared this.");
    Some(if case.forest.core().is_some() { finding.fixed_by("Restart Crossplane") } else { finding })
}

pub fn throttled(case: &Case) -> Option<Finding> {
    let circuit = case.node.condition("Responsive").filter(|circuit| circuit.status == Status::False)?;
    let noisy = circuit.message.split_once("events from ").and_then(|(_, rest)| rest.split(' ').next());
    let noisy = noisy.map(|name| name.trim_end_matches('.'));
    let child = case.children().find(|child| Some(child.title().as_str()) == noisy);
    let cause = child.unwrap_or(case.node).object.clone();
    let summary = format!("{} floods {} with events", noisy.unwrap_or("A child"), case.node.title());
    let finding = super::new_finding(THROTTLED, Severity::Warning, cause, summary);
    Some(finding.since(circuit.since).affecting([case.node.object.clone()]).because(circuit.explanation()).because(
        "Crossplane drops those events, so the composite lags. It can stay unready after its children are \
         Ready, until its next periodic reconcile. Find what keeps changing the child.",
    ))
}

/// The Function that a composite failed to call with one of these words, and the complaint.
fn failed_call(case: &Case, words: &[&str]) -> Option<(String, String)> {
    (case.node.role == Role::Composite && case.node.state.is_own).then_some(())?;
    let named = |complaint: String| {
        let plain = complaint.replace('\\', "");
        let starts = ["cannot run Function \"", "client connection for Function \""];
        Some((starts.iter().find_map(|start| between(&plain, start, "\""))?.to_owned(), complaint))
    };
    let (name, complaint) = case.complaints("ComposeResources").into_iter().find_map(named)?;
    words.iter().any(|word| complaint.contains(word)).then_some((name, complaint))
}

fn quoting(finding: Finding, case: &Case, complaint: &str) -> Finding {
    if complaint == case.node.state.text { finding } else { finding.because(Line::field("Event", complaint)) }
}

pub fn function_down(case: &Case) -> Option<Finding> {
    const NOT_DNS: &str = "The error reads like a DNS fault, but the Function's Service has no ready pod.";
    let (name, complaint) =
        failed_call(case, &["produced zero addresses", "code = Unavailable", "cannot find"])?;
    let tree = case.forest.package(&FUNCTION, &name);
    let mut nodes = tree.into_iter().flat_map(|at| &case.forest.nodes[case.forest.subtree(at)]);
    let deployment = nodes.find(|node| node.object.kind == DEPLOYMENT);
    let is_up = deployment.is_some_and(|deployment| deployment.state.health == Health::Ready);
    let down = tree.and_then(|at| case.forest.nodes[at].cause).filter(|_| !is_up).map(|at| case.moved_to(at));
    if let Some(finding) =
        down.as_ref().and_then(Case::diagnose).filter(|found| found.severity != Severity::Info)
    {
        let calls = format!("{} cannot run Function {name}. {NOT_DNS}", case.node.title());
        return Some(finding.because(calls).affecting([FUNCTION.named(&name), case.node.object.clone()]));
    }
    let (state, advice) = match &down {
        Some(down) => {
            ("has no ready pod", format!("{NOT_DNS} {}: {}", down.node.title(), down.node.state.text))
        }
        None if matches!(case.reader.find(&FUNCTION.named(&name), Need::Hint), Found::Absent) => {
            ("is not installed", "Install it, or correct functionRef in the Composition.".to_owned())
        }
        None if is_up => (
            "runs, but Crossplane cannot reach it",
            "Its pod is ready, so the cause is elsewhere: check its Service, DNS and NetworkPolicies."
                .to_owned(),
        ),
        None => (
            "cannot be reached",
            "Check that the Function is installed and that its pod is ready.".to_owned(),
        ),
    };
    // The same text shows briefly whenever a Function starts.
    let severity = if case.has_lasted(MOMENT) { Severity::Error } else { Severity::Warning };
    let summary = format!("Function {name} {state}");
    let finding = case.blaming(FUNCTION.named(&name), FUNCTION_DOWN, severity, summary);
    Some(quoting(finding, case, &complaint).because(advice).affecting([case.node.object.clone()]))
}

pub fn function_timeout(case: &Case) -> Option<Finding> {
    let (name, complaint) = failed_call(case, &["DeadlineExceeded", "context deadline exceeded"])?;
    let summary = format!("Calls to Function {name} time out");
    let finding = case.blaming(FUNCTION.named(&name), FUNCTION_TIMEOUT, Severity::Error, summary);
    Some(
        quoting(finding, case, &complaint)
            .affecting([case.node.object.clone()])
            .because("Changes are no longer applied, even where Ready is still True.")
            .because(
                "Check the load on the function and on Crossplane. A restart has helped only for a while.",
            ),
    )
}

/// A provider's kind has no CRD until its ManagedResourceDefinition is activated.
pub fn inactive_kind(case: &Case) -> Option<Finding> {
    let text = case.node.state.text.replace('\\', "");
    let kind = match between(&text, "no matches for kind \"", "\"") {
        Some(kind) => Kind::of(between(&text, "in version \"", "\"")?, kind),
        None => (case.node.state.health == Health::Missing).then(|| case.node.object.kind.clone())?,
    };
    (!case.reader.serves(&kind) && case.reader.serves(&MANAGED_DEFINITION)).then_some(())?;
    let definitions = case.cx.hint(&support::managed_definitions());
    let inactive = definitions.iter().find(|it| it.fields.kind == kind && !it.fields.is_active)?;
    let (cause, name) = (inactive.metadata.reference(&MANAGED_DEFINITION), &inactive.metadata.name);
    let summary = format!("The kind {} is installed, but not activated", kind.qualified());
    Some(
        case.blaming(cause, INACTIVE_KIND, Severity::Error, summary)
            .because(format!("ManagedResourceDefinition {name} is Inactive, so the kind has no CRD."))
            .because(format!("Add {name} to spec.activate of a ManagedResourceActivationPolicy.")),
    )
}

pub fn provider_rights(case: &Case) -> Option<Finding> {
    // An Application's or a target's own controller is no provider.
    (case.node.state.is_own && case.node.role != Role::Other).then_some(())?;
    let text = case.node.state.text.replace('\\', "");
    let (namespace, account) =
        between(&text, "User \"system:serviceaccount:", "\" cannot ")?.split_once(':')?;
    let stem = without_hash(account);
    let is_near = |(space, name): &&(String, String)| space == namespace && without_hash(name) == stem;
    let bindings = case.cx.hint(&rbac::bindings());
    // Crossplane's own bindings follow each revision by themselves.
    let users_own = bindings.iter().filter(|binding| !binding.metadata.name.starts_with("crossplane:"));
    let mut stale =
        users_own.filter(|binding| binding.fields.accounts.iter().all(|(_, name)| name != account));
    let near = stale.find_map(|binding| Some((binding, &binding.fields.accounts.iter().find(is_near)?.1)));
    let rule = PROVIDER_RIGHTS;
    let mut finding = match near {
        Some((binding, named)) => {
            let summary =
                format!("ClusterRoleBinding {} names the wrong service account", binding.metadata.name);
            case.blaming(binding.metadata.reference(&CLUSTER_ROLE_BINDING), rule, Severity::Error, summary)
                .because(Line::field("Binds", format!("{named} to {}", binding.fields.role)))
                .because(Line::field("Provider is", account))
        }
        None => {
            let summary = format!("Service account {account} lacks a right");
            case.blaming(SERVICE_ACCOUNT.at(namespace, account), rule, Severity::Error, summary)
                .because("Bind it to a role that allows this.")
        }
    };
    if stem != account {
        finding = finding.because(
            "The hash changes with each revision, so fix the account's name in a DeploymentRuntimeConfig \
             and bind that.",
        );
    }
    Some(finding.affecting([case.culprit().clone()]))
}

fn without_hash(name: &str) -> &str {
    let is_hash = |word: &str| word.len() >= 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.rsplit_once('-').filter(|(_, end)| is_hash(end)).map_or(name, |(stem, _)| stem)
}
