//! Operators that the Operator Lifecycle Manager cannot install or update.

use super::{Fault, dependents, failing};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::NAMESPACE;
use crate::model::objects::olm::{
    CATALOG_SOURCE, Catalog, EXTENSION, INSTALL_PLAN, InstallPlan, OPERATOR_GROUP, OPERATOR_VERSION,
    OperatorVersion, SUBSCRIPTION, Subscription, catalogs, extensions, install_plans, operator_groups,
    original_versions, subscriptions,
};
use crate::model::plans::op::{Change, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, list};
use crate::model::world::context::Context;
use crate::model::world::object::{Meta, Pinned, Status, WithConditions};
use crate::model::world::source::{Lookup, Source};

rules! {
    Olm;
    /// A CatalogSource does not serve, or a Subscription names one that does not exist.
    CATALOG = "olm.catalog";
    /// A Subscription cannot be resolved, or its bundle cannot be unpacked or installed.
    UNRESOLVED = "olm.subscription";
    /// An InstallPlan waits for approval. That is a warning for a first install, and information for an update.
    APPROVAL = "olm.approval";
    /// A ClusterServiceVersion has failed, or has not succeeded within ten minutes.
    VERSION = "olm.version";
    /// A ClusterExtension is blocked, or has been retrying for ten minutes.
    EXTENSION_FAILS = "olm.extension";
    /// A namespace with operators has no OperatorGroup, or has several.
    GROUP = "olm.operator-group";
}

/// OLM gives an unpacking job this long, and a catalog's pod starts well within it.
const GRACE: i64 = 600;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let (catalogs, subscriptions, versions) =
        (cx.read(&catalogs()), cx.read(&subscriptions()), cx.read(&original_versions()));
    let mut faults: Vec<Fault> = catalogs.iter().filter_map(|it| catalog(cx, it)).map(Fault::from).collect();
    faults.extend(versions.iter().flat_map(|it| version(cx, it)).map(Fault::from));
    faults.extend(subscriptions.iter().flat_map(|it| subscription(cx, it, &catalogs)));
    faults.extend(cx.read(&extensions()).iter().filter_map(|it| extension(cx, it)).map(Fault::from));
    faults
}

/// `Progressing` is True when all is well, so only its reason tells.
fn extension(cx: &Context, WithConditions { metadata, status }: &WithConditions) -> Option<Finding> {
    let progress = status.conditions.get("Progressing")?;
    let is_final = ["Blocked", "InvalidConfiguration"].contains(&&*progress.reason);
    (is_final || progress.reason == "Retrying" && is_settled(cx, progress.since)).then_some(())?;
    let (severity, state) = match status.conditions.is_true("Installed") {
        true => (Severity::Warning, "cannot be updated"),
        false => (Severity::Error, "cannot be installed"),
    };
    let finding =
        failing(EXTENSION_FAILS, severity, &metadata.reference(&EXTENSION), state).since(progress.since);
    let advice = "Check its package, version and catalog, and the rights of its service account.";
    Some(
        finding
            .because(Line::toned(Tone::Bad, &progress.message))
            .because(advice)
            .breaking(dependents(metadata))
            .quoting(&progress.message),
    )
}

fn is_settled(cx: &Context, since: Option<jiff::Timestamp>) -> bool {
    since.is_none_or(|since| cx.is_older(since, GRACE))
}

fn catalog(cx: &Context, Catalog { metadata, status }: &Catalog) -> Option<Finding> {
    let state = status.connection_state.as_ref().map_or("", |it| &it.last_observed_state);
    let is_down = state == "TRANSIENT_FAILURE" || state.is_empty() && !status.message.is_empty();
    (is_down && is_settled(cx, metadata.created)).then_some(())?;
    let (object, address) =
        (metadata.reference(&CATALOG_SOURCE), status.connection_state.as_ref().map_or("", |it| &it.address));
    let detail =
        if status.message.is_empty() { format!("{state} at {address}") } else { status.message.clone() };
    let finding = failing(CATALOG, Severity::Warning, &object, "does not serve")
        .because(Line::toned(Tone::Bad, &detail))
        .because("One catalog that is down stops every install and update that could use it. Mend its pod, or remove it.")
        .breaking([Clue::Word(format!("{}/{}", metadata.name, metadata.namespace)), Clue::Word(metadata.key().to_string())]);
    Some(finding.needing([Clue::Object(object)]).quoting(&detail))
}

fn version(cx: &Context, OperatorVersion { metadata, status }: &OperatorVersion) -> Vec<Finding> {
    let is_well =
        ["Succeeded", "Replacing", "Deleting"].contains(&&*status.phase) || status.reason == "Copied";
    // One whose pod restarts leaves Succeeded for a moment, and OLM gives that five minutes.
    let is_lasting = || status.last_transition_time.is_none_or(|since| cx.is_older(since, GRACE / 2));
    let is_late = || is_settled(cx, metadata.created) && is_lasting();
    let is_final = status.phase == "Failed" && status.reason != "ComponentUnhealthy";
    if is_well || status.phase.is_empty() || !is_final && !is_late() {
        return Vec::new();
    }
    let object = metadata.reference(&OPERATOR_VERSION);
    let state = if status.phase == "Failed" { "has failed" } else { "does not finish installing" };
    let mut finding = failing(VERSION, Severity::Error, &object, state)
        .since(status.last_transition_time)
        .because(Line::toned(Tone::Bad, format!("{}: {}", status.reason, status.message)));
    let unmet =
        status.requirement_status.iter().filter(|it| it.status != "Present" && it.status != "Satisfied");
    finding.evidence.extend(
        unmet
            .take(5)
            .map(|it| Line::field("Unmet", format!("{} {}: {} {}", it.kind, it.name, it.status, it.message))),
    );
    finding.evidence.extend((status.reason == "UnsupportedOperatorGroup").then(|| {
        "Make the OperatorGroup's target namespaces fit one of the operator's install modes.".into()
    }));
    let group = ["TooManyOperatorGroups", "NoOperatorGroup"]
        .contains(&&*status.reason)
        .then(|| groups(cx, metadata, status.reason == "NoOperatorGroup"));
    let finding = finding
        .needing(group.iter().map(|it| Clue::Object(it.cause.clone())))
        .needing([Clue::Object(object)])
        .quoting(&status.message);
    [finding].into_iter().chain(group).collect()
}

fn groups(cx: &Context, beside: &Meta, has_none: bool) -> Finding {
    let (namespace, groups) = (&beside.namespace, cx.hint(&operator_groups()));
    let newest = groups.within(namespace).max_by_key(|it| it.metadata.created).filter(|_| !has_none);
    let finding = match newest {
        Some(group) => failing(
            GROUP,
            Severity::Error,
            &group.metadata.reference(&OPERATOR_GROUP),
            "is one OperatorGroup too many",
        )
        .because(Line::field("Groups", list(groups.within(namespace).map(|it| &it.metadata.name), 5))),
        None => failing(
            GROUP,
            Severity::Error,
            &NAMESPACE.named(namespace),
            if has_none { "has no OperatorGroup" } else { "has several OperatorGroups" },
        ),
    };
    finding.about(namespace).because("No operator works in a namespace unless it has exactly one.")
}

fn subscription(cx: &Context, it: &Subscription, catalogs: &Source<Catalog>) -> Vec<Fault> {
    let Subscription { metadata, spec, status } = it;
    let (object, holding) =
        (metadata.reference(&SUBSCRIPTION), |name| status.conditions.holding(name, Status::True));
    let pending = holding("InstallPlanPending");
    let plans = if pending.is_some() || status.installed.is_empty() {
        cx.hint(&install_plans())
    } else {
        Source::default()
    };
    let plan =
        status.install_plan_ref.as_ref().and_then(|own| plans.find(&metadata.namespace, &own.name).found());
    if let Some(plan) = plan.filter(|plan| plan.status.phase == "RequiresApproval" && !plan.spec.approved) {
        return vec![approval(it, plan)];
    }
    let names = ["ResolutionFailed", "BundleUnpackFailed", "InstallPlanFailed", "InstallPlanMissing"];
    let stuck = || {
        pending
            .or(holding("CatalogSourcesUnhealthy"))
            .filter(|_| status.installed.is_empty() && is_settled(cx, metadata.created))
    };
    let Some(failure) = names.into_iter().find_map(holding).or_else(stuck) else {
        let lacks_group = || {
            cx.hint(&operator_groups()).is_complete()
                && cx.hint(&operator_groups()).within(&metadata.namespace).next().is_none()
        };
        let is_idle = status.installed.is_empty() && is_settled(cx, metadata.created) && lacks_group();
        return Vec::from_iter(is_idle.then(|| groups(cx, metadata, true).affecting([object]).into()));
    };
    let of_plan = plan.iter().flat_map(|plan| {
        plan.status.conditions.0.iter().map(|it| &*it.message).chain([&*plan.status.message])
    });
    let message = [&*failure.message]
        .into_iter()
        .chain(of_plan)
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    // An operator that is installed keeps running.
    let (severity, state) = match status.installed.is_empty() {
        true => (Severity::Error, format!("cannot install {}", spec.name)),
        false => (Severity::Warning, format!("cannot update {}", spec.name)),
    };
    let advice = match &message {
        it if it.contains("no operators found") => format!(
            "Check the package {}, the channel {} and the catalog {}.",
            spec.name, spec.channel, spec.source
        ),
        it if it.contains("not referenced by a subscription") => {
            "A ClusterServiceVersion is left from an earlier Subscription. Delete both, and subscribe again."
                .to_owned()
        }
        _ if failure.r#type == "BundleUnpackFailed" => format!(
            "Mend the pull, then delete the failed Job and its ConfigMap in {}.",
            spec.source_namespace
        ),
        _ => "The log of the catalog-operator says more.".to_owned(),
    };
    let catalog = CATALOG_SOURCE.at(&spec.source_namespace, &spec.source);
    let cause = match catalogs.find(&spec.source_namespace, &spec.source) {
        Lookup::Absent => Some(
            failing(CATALOG, severity, &catalog, "does not exist")
                .because(Line::field("Catalogs", list(catalogs.iter().map(|it| it.metadata.key()), 6)))
                .because("Correct the source and sourceNamespace of the Subscription."),
        ),
        _ if message.contains("no operator group") => Some(groups(cx, metadata, true)),
        _ if message.contains("more than one operator group") => Some(groups(cx, metadata, false)),
        _ => None,
    };
    let is_catalogs =
        failure.reason != "ConstraintsNotSatisfiable" || message.contains("no operators found from catalog");
    let finding = failing(UNRESOLVED, severity, &object, state)
        .since(failure.since)
        .because(Line::toned(Tone::Bad, &message))
        .because(advice)
        .breaking(dependents(metadata))
        .needing(cause.iter().map(|it| Clue::Object(it.cause.clone())))
        // One Subscription that cannot be resolved fails all of its namespace with the same message.
        .needing(
            culprit(&message)
                .filter(|name| *name != metadata.name)
                .map(|name| Clue::Object(SUBSCRIPTION.at(&metadata.namespace, name))),
        )
        .quoting(if is_catalogs { &message } else { "" })
        .needing(is_catalogs.then_some(Clue::Object(catalog)));
    [finding].into_iter().chain(cause).map(Fault::from).collect()
}

fn culprit(message: &str) -> Option<&str> {
    message
        .split("subscription ")
        .skip(1)
        .find_map(|rest| rest.split_once(" exists"))
        .map(|(name, _)| name)
        .filter(|name| !name.contains(' '))
}

fn approval(subscription: &Subscription, InstallPlan { metadata, spec, .. }: &InstallPlan) -> Fault {
    let severity = if subscription.status.installed.is_empty() { Severity::Warning } else { Severity::Info };
    let versions = list(&spec.versions, 6);
    let finding = failing(
        APPROVAL,
        severity,
        &metadata.reference(&INSTALL_PLAN),
        format!("waits for approval of {versions}"),
    )
    .since(metadata.created)
    .affecting([subscription.metadata.reference(&SUBSCRIPTION)])
    .because("One Subscription with manual approval makes every plan of its namespace wait.")
    .breaking(dependents(&subscription.metadata).filter(|_| severity != Severity::Info));
    let patch = Op::Patch {
        object: Pinned::by_uid(&INSTALL_PLAN, metadata),
        changes: vec![Change::new(&["spec", "approved"], false, true)],
    };
    let title = format!("Approve the install of {versions}");
    let mut plan = Plan::new(&title, vec![Step::new(&title, patch)]);
    plan.notes.push(
        "The operators get the rights that their bundles ask for. OLM cannot take an update back.".into(),
    );
    Fault::fixed(finding, plan)
}
