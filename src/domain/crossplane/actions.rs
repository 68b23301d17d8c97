//! What keys do on a node, and the plans behind them.

use serde_json::Value;

use super::forest::{Forest, Node};
use super::reader::{Found, Reader};
use super::rules::platform::{HELM_SECRET, REGISTRY_SECRET};
use super::state::Role;
use crate::model::objects::crossplane::platform::{self, EXTERNAL_SECRET, PUSH_SECRET};
use crate::model::objects::crossplane::{
    FUNCTION, PAUSED, PROVIDER, RECONCILE_REQUESTED, REVISION_LABEL, Resource,
};
use crate::model::objects::k8s::SECRET;
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::plans::op::{Change, Goal, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer, Request};
use crate::model::text::error::{Error, Result};
use crate::model::world::context::{Context, Need};
use crate::model::world::object::{ObjectRef, Pinned};
use crate::model::world::source::Lookup;

const ROLLOUT_SECONDS: u64 = 300;
const SYNC_SECONDS: u64 = 120;

pub fn offers(forest: &Forest, at: usize) -> Vec<Offer> {
    let node = &forest.nodes[at];
    let mut offers = vec![Offer::new(Action::Logs, Intent::Logs(logs(forest, at)))];
    if let Some(resource) = node.resource.as_ref().filter(|_| node.role != Role::Other && !node.is_remote) {
        let actions: &[_] =
            if resource.is_paused() { &[Action::Resume] } else { &[Action::Pause, Action::Reconcile] };
        offers.extend(actions.iter().map(|&action| {
            let (object, uid) = (node.object.clone(), resource.metadata.uid.clone());
            Offer::write(action, Request::Act { action, object, uid })
        }));
    }
    offers
}

pub fn crossplane_logs(forest: &Forest) -> LogQuery {
    // The vendor's guide also gives a component label, which the upstream chart's pods lack.
    LogQuery { namespace: forest.namespace.clone(), labels: "app=crossplane".to_owned() }
}

/// The log of whatever runs or reconciles the node.
fn logs(forest: &Forest, at: usize) -> LogQuery {
    let of_revision = |name: &str| LogQuery {
        namespace: forest.namespace.clone(),
        labels: format!("{REVISION_LABEL}={name}"),
    };
    let current = |node: &Node| {
        let revision = &node.resource.as_ref()?.package.as_ref()?.current_revision;
        (!revision.is_empty()).then(|| of_revision(revision))
    };
    let own = |node: &Node| match node.role {
        Role::Claim | Role::Composite => Some(crossplane_logs(forest)),
        // Crossplane does the pulling, so its log is the one that explains a package with no pod.
        Role::Package | Role::Revision
            if node.state.is_own || node.object.kind.kind.starts_with("Configuration") =>
        {
            Some(crossplane_logs(forest))
        }
        Role::Package => current(node),
        Role::Revision => Some(of_revision(&node.object.name)),
        Role::Managed => {
            forest.providers.get(&*node.object.kind.group).map(|name| of_revision(name)).or_else(|| {
                let name = format!("provider-{}", node.object.kind.group.split('.').next()?);
                let packages = forest.system.iter().map(|&at| &forest.nodes[at]);
                packages
                    .filter(|own| own.object.kind == PROVIDER && own.object.name.ends_with(&name))
                    .find_map(current)
            })
        }
        Role::Other => {
            let logs = node.resource.as_ref().filter(|_| !node.is_remote)?.workload.as_ref()?.logs();
            Some(LogQuery { namespace: node.object.namespace.clone()?, ..logs })
        }
    };
    let failed_function = || {
        let name = forest.nodes[at].state.text.split_once("cannot run Function \"")?.1.split('"').next()?;
        current(&forest.nodes[forest.package(&FUNCTION, name)?])
    };
    let nearest = || forest.ancestry(at).find_map(|at| own(&forest.nodes[at]));
    failed_function().or_else(nearest).unwrap_or_else(|| crossplane_logs(forest))
}

fn pin(object: &ObjectRef, resource: &Resource) -> Pinned {
    Pinned::by_uid(&object.kind, &resource.metadata)
}

pub fn act(action: Action, object: &ObjectRef, resource: &Resource, cx: &Context) -> Result<Plan> {
    let path = ["metadata", "annotations", PAUSED];
    let before = resource.metadata.annotation(PAUSED);
    let patch = |to: Value| Op::Patch {
        object: pin(object, resource),
        changes: vec![Change::new(&path, before, to)],
    };
    let (verb, op, note) = match (action, resource.is_paused()) {
        (Action::Pause, false) => (
            "Pause",
            patch("true".into()),
            "Crossplane will neither update nor delete it. Its children keep being reconciled.",
        ),
        (Action::Resume, true) if resource.metadata.deleted.is_some() => {
            ("Resume", patch(Value::Null), "It is being deleted: the deletion will now go ahead.")
        }
        (Action::Resume, true) => {
            ("Resume", patch(Value::Null), "Whatever changed while it was paused will be applied.")
        }
        (Action::Reconcile, false) => (
            "Reconcile",
            Op::Nudge {
                objects: vec![pin(object, resource)],
                annotation: RECONCILE_REQUESTED.to_owned(),
                value: format!("{:.0}", cx.now),
            },
            "Its controller looks at it now instead of at its next poll.",
        ),
        (Action::Resume, false) => return Err(Error::failed(format!("{object} is not paused"))),
        _ => return Err(Error::failed(format!("{object} is paused")).remedy("Resume it first.")),
    };
    let title = format!("{verb} {object}");
    Ok(Plan { notes: vec![note.into()], ..Plan::new(&title, vec![Step::new(&title, op)]) })
}

pub fn restart_crossplane(forest: &Forest, cx: &Context) -> Result<Plan> {
    let (deployment, resource) =
        forest.core().ok_or_else(|| Error::failed("Crossplane's Deployment was not found"))?;
    let steps = vec![
        Step::new(
            format!("Restart {deployment}"),
            Op::Restart { workload: pin(deployment, resource), at: cx.now },
        ),
        Step::wait(
            "Wait for its new pod",
            Goal::RolledOut { deployment: deployment.clone() },
            ROLLOUT_SECONDS,
        ),
    ];
    let note = "No claim or composite is reconciled until the new pod runs. What they made keeps running.";
    Ok(Plan { notes: vec![note.into()], ..Plan::new("Restart Crossplane", steps) })
}

pub fn restore_helm_credential(forest: &Forest, cx: &Context) -> Result<Plan> {
    let (reader, namespace) = (Reader::new(cx), &forest.namespace);
    let mut steps = Vec::new();
    match cx.hint(&platform::secrets_named(HELM_SECRET)).find(namespace, HELM_SECRET) {
        Lookup::Found(_) => {}
        Lookup::Absent => steps.push(copy_registry_secret(namespace, cx)?),
        Lookup::Unknown => {
            return Err(Error::cannot_tell(format!("cannot tell whether Secret {HELM_SECRET} exists")));
        }
    }
    for kind in [PUSH_SECRET, EXTERNAL_SECRET] {
        let object = kind.at(namespace, HELM_SECRET);
        let Found::Object(resource) = reader.find(&object, Need::Hint) else {
            return Err(Error::failed(format!("{object} was not found")));
        };
        let (annotation, value) = ("force-sync".to_owned(), cx.now.as_second().to_string());
        let nudge = Op::Nudge { objects: vec![pin(&object, &resource)], annotation, value };
        steps.push(Step::new(format!("Force a sync of {object}"), nudge));
        let goal = Goal::Condition { object, condition: "Ready".to_owned() };
        steps.push(Step::wait(format!("Wait for the {kind} to sync"), goal, SYNC_SECONDS));
    }
    Ok(Plan::new(format!("Restore the Helm credential {HELM_SECRET}"), steps))
}

fn copy_registry_secret(namespace: &str, cx: &Context) -> Result<Step> {
    let sources = cx.hint(&platform::secrets_named(REGISTRY_SECRET));
    let wanted = cx.options.argocd_namespace.as_deref();
    let mut candidates =
        sources.iter().filter(|secret| wanted.is_none_or(|only| secret.metadata.namespace == only));
    let (Some(source), None) = (candidates.next(), candidates.next()) else {
        let error = Error::failed(format!("there is not exactly one Secret {REGISTRY_SECRET} to copy"));
        return Err(error.remedy("Name its namespace with --argocd-namespace."));
    };
    let pairs = |pairs: &[(&str, &str)]| {
        pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect()
    };
    let copy = Op::CopySecret {
        from: Pinned::by_version(&SECRET, &source.metadata),
        namespace: Some(namespace.to_owned()),
        name: HELM_SECRET.to_owned(),
        labels: pairs(&[("app.kubernetes.io/component", HELM_SECRET), ("app.kubernetes.io/name", namespace)]),
        settings: pairs(&[("enableOCI", "true"), ("name", HELM_SECRET), ("type", "helm")]),
        hidden: Default::default(),
    };
    Ok(Step::new(format!("Recreate Secret {namespace}/{HELM_SECRET} from {}", source.metadata.key()), copy))
}
