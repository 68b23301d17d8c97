//! ClusterOperators. Most failures of one are symptoms, and its messages say of what.

use super::objects::Objects;
use super::version::Stage;
use super::{Fault, between, failing, nodes, router};
use crate::model::findings::causality::{Clue, Harm};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::NODE;
use crate::model::objects::openshift::operator::{ClusterOperator, operators};
use crate::model::objects::openshift::{CLUSTER_OPERATOR, INGRESS_CONTROLLER};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::object::Condition;

rules! {
    Cluster;
    /// A ClusterOperator is unavailable or degraded. In an update, OpenShift's own limits of 20 and 40 minutes apply.
    OPERATOR = "cluster.operator";
    /// Operators fail to get through the cluster's proxy.
    PROXY_FAILS = "cluster.proxy";
}

const CONTROL_PLANE: [&str; 5] =
    ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "openshift-apiserver"];
/// The parts of an operator's reason that say that it could not use a Route.
const THROUGH_ROUTERS: [&str; 5] =
    ["RouteHealth", "OAuthServerRoute", "ReadyIngressNodes", "RouterCerts", "DefaultRoute"];
const MOST_LINES: usize = 6;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let stage = Stage::of(cx);
    cx.read(&operators()).iter().filter_map(|operator| judge(cx, operator, stage)).map(Fault::from).collect()
}

fn judge(cx: &Context, operator: &ClusterOperator, stage: Stage) -> Option<Finding> {
    let (unavailable, degraded, name) =
        (operator.unavailable(), operator.degraded(), operator.metadata.name.as_str());
    let conditions: Vec<&Condition> = unavailable.into_iter().chain(degraded).collect();
    let since = conditions.iter().map(|condition| condition.since).min()?;
    let has_lasted = |it: Option<&Condition>, minutes: i64| {
        it.is_some_and(|it| it.since.is_none_or(|since| cx.is_older(since, minutes * 60)))
    };
    let is_late = match stage {
        Stage::Installing => false,
        Stage::Updating => has_lasted(unavailable, 20) || has_lasted(degraded, 40),
        _ => has_lasted(unavailable, 2) || has_lasted(degraded, 5),
    };
    let severity = if is_late { Severity::Error } else { Severity::Info };
    let state = if unavailable.is_some() { "is not available" } else { "is degraded" };
    let mut finding =
        failing(OPERATOR, severity, &operator.metadata.reference(&CLUSTER_OPERATOR), state).since(since);
    let mut lines: Vec<&str> = conditions.iter().flat_map(|condition| condition.message.lines()).collect();
    lines.dedup_by_key(|line| line.split_once(": ").map_or(*line, |(_, rest)| rest));
    finding.evidence.extend(lines.iter().take(MOST_LINES).map(|line| Line::toned(Tone::Bad, *line)));
    let reasons = conditions.iter().map(|it| &*it.reason).collect::<Vec<_>>().join("::");
    let message = lines.join("\n");
    finding.evidence.push(
        if is_late {
            advice(name, &reasons, &message)
        } else {
            "That can be normal for this long.".to_owned()
        }
        .into(),
    );
    finding.causality.harm = match name {
        _ if CONTROL_PLANE.contains(&name) => Harm::ControlPlane,
        "authentication" | "ingress" => Harm::LoginAndIngress,
        _ => Harm::Other,
    };
    let has = |part: &str| reasons.contains(part);
    let of = |name: &str| Clue::Object(CLUSTER_OPERATOR.named(name));
    let controller = between(&message, "The \"", "\" ingress controller")
        .map(|it| Clue::Object(INGRESS_CONTROLLER.at("openshift-ingress-operator", it)));
    let finding = finding
        .needing(controller)
        .needing((has("RequiredPools") || has("DegradedPool")).then_some(Clue::Pools))
        .quoting(&message)
        .needing(router::proxy_clue(cx, &message))
        .needing(THROUGH_ROUTERS.into_iter().any(has).then_some(Clue::Routers))
        .needing(operator.namespaces().map(Clue::Namespace))
        .needing((name == "control-plane-machine-set").then_some(Clue::ControlPlaneNodes))
        .needing((name == "machine-api").then_some(Clue::MoreNodes))
        .needing((has("GarbageCollector") && message.contains("monitoring")).then(|| of("monitoring")))
        .needing((message.contains(":53:") && !message.contains("no such host")).then_some(Clue::ClusterDns))
        .needing(message.contains("etcdserver:").then(|| of("etcd")));
    Some(finding)
}

fn advice(name: &str, reasons: &str, message: &str) -> String {
    match name {
        "image-registry" if reasons.contains("StorageNotConfigured") => {
            "The registry has no storage. Set spec.storage in configs.imageregistry.operator.openshift.io/cluster, or set its managementState to Removed."
        }
        "image-registry" if reasons.contains("ImagePruner") => "Read the log of the last image-pruner Job, and delete that Job once it is mended.",
        "monitoring" if reasons.contains("InvalidConfiguration") => "Correct config.yaml in the ConfigMap that the message names.",
        "etcd" if message.contains("members are available") => "Restart no other control-plane node until this member is back.",
        _ => return format!("`oc describe clusteroperator {name}` lists its objects, and its operator's log says more."),
    }
    .to_owned()
}

/// The causes that only the operators' messages tell of.
pub(super) fn blamed(objects: &Objects, faults: &[Fault]) -> Vec<Finding> {
    let failing_operators =
        faults.iter().map(|it| &it.finding).filter(|it| it.rule == OPERATOR && it.severity != Severity::Info);
    let mut blamed = Vec::new();
    for (operator, line) in failing_operators
        .flat_map(|it| it.causality.messages().flat_map(str::lines).map(move |line| (it, line)))
    {
        let quoted = |finding: Finding| finding.since(operator.since).because(Line::toned(Tone::Bad, line));
        for (name, _) in line.split("node \"").skip(1).filter_map(|rest| rest.split_once("\" not ready")) {
            if objects.nodes.find("", name).found().is_none() {
                let finding = failing(
                    nodes::NOT_READY,
                    Severity::Error,
                    &NODE.named(name),
                    "is not Ready, as its operators report",
                );
                let finding =
                    quoted(finding.about(name)).because("The Node itself is not among what could be read.");
                blamed.push(finding.breaking([Clue::Word(name.to_owned()), Clue::ControlPlaneNodes]));
            }
        }
        if let Some(Clue::Object(proxy)) = router::proxy_clue(objects.cx, line) {
            let (state, advice) =
                match router::apps_through_proxy(objects.cx).filter(|domain| line.contains(domain)) {
                    Some(domain) => (
                        "sends the cluster's own Routes to the proxy",
                        format!("Add .{domain} to spec.noProxy, or let the proxy reach it."),
                    ),
                    None => (
                        "names a proxy that fails",
                        "Check that the proxy runs, and that the nodes reach it.".to_owned(),
                    ),
                };
            blamed.push(quoted(failing(PROXY_FAILS, Severity::Error, &proxy, state)).because(advice));
        } else if !faults.iter().any(|it| it.finding.causality.breaks.contains(&Clue::Routers)) {
            blamed.extend(router::unreachable(objects, line).map(|finding| finding.since(operator.since)));
        }
    }
    blamed
}
