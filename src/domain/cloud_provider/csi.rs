//! STACKIT's CSI driver.

use super::part::{Part, Running, creation};
use crate::domain::Fault;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cloud_provider::{
    self as provider, CSI_CONTROLLER, CSI_NAMESPACE, NODE_SCC, PROJECT_FIELD, REGION_FIELD,
};
use crate::model::objects::k8s::event::{events, telling_event};
use crate::model::objects::k8s::{DAEMON_SET, DEPLOYMENT};
use crate::model::objects::openshift::scc;
use crate::model::plans::op::{Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::rules;
use crate::model::text::Line;
use crate::model::world::context::Context;

rules! {
    Csi;
    /// A Secret or ConfigMap that the driver mounts is missing, or is in `kube-system` only.
    CREDENTIALS = "csi.credentials";
    /// The driver's Secret lacks the key's file, or its `cloud.yaml` lacks a field.
    CONFIG = "csi.config";
    /// The driver's image is for another Kubernetes minor version.
    VERSION = "csi.version";
    /// The driver's pods have been down for three minutes.
    UNAVAILABLE = "csi.unavailable";
    /// OpenShift refuses the pods of the driver's node plugin.
    SCC = "csi.scc";
}

const PART: Part = Part {
    install: "csi",
    title: "the CSI driver",
    loss: "No STACKIT volume is created, attached or mounted.",
    settings: &[PROJECT_FIELD, REGION_FIELD],
    credentials_rule: CREDENTIALS,
    config_rule: CONFIG,
    version_rule: VERSION,
    unavailable_rule: UNAVAILABLE,
};

pub fn faults(cx: &Context) -> Vec<Fault> {
    let (controllers, nodes) =
        (cx.read(&provider::deployments(CSI_CONTROLLER)), cx.read(&provider::node_plugins()));
    let all: Vec<Running> =
        Running::all(DEPLOYMENT, controllers.iter()).chain(Running::all(DAEMON_SET, nodes.iter())).collect();
    let plugins = all.iter().filter(|it| it.object.kind == DAEMON_SET);
    PART.faults(cx, &all, plugins.filter_map(|plugin| refused_by_scc(cx, plugin)).collect())
}

/// A pod that is refused never exists, so only its DaemonSet's event tells.
fn refused_by_scc(cx: &Context, plugin: &Running) -> Option<Fault> {
    let (component, namespace) = (plugin.component, &plugin.meta.namespace);
    (component.workload.status.replicas == 0
        || component.workload.status.replicas < component.workload.wanted())
    .then_some(())?;
    let events = cx.read(&events(&DAEMON_SET).within(namespace));
    let event = telling_event(&events, plugin.meta)
        .filter(|it| it.message.contains("security context constraint"))?;
    // The event outlasts its cause by an hour.
    let bindings = cx.hint(&provider::role_bindings().within(namespace));
    let is_account = |(home, name): &(String, String)| {
        (home == namespace || home.is_empty()) && *name == component.account
    };
    let mut bindings = bindings.iter().map(|it| &it.fields);
    (!bindings.any(|it| it.role == scc::role(NODE_SCC) && it.accounts.iter().any(is_account)))
        .then_some(())?;

    let account = &component.account;
    let summary = format!("OpenShift refuses the CSI node plugin: {account} lacks the SCC {NODE_SCC}");
    let finding = Finding::new(SCC, Severity::Error, plugin.object.clone(), summary)
        .because("It needs the node's devices and the kubelet's folder. Until it runs, no volume is mounted.")
        .because(Line::field("Event", &event.message))
        .since(plugin.meta.created);
    // Anybody can name a DaemonSet so, and must not be handed the nodes by a keypress.
    if namespace != CSI_NAMESPACE {
        let command = format!("oc adm policy add-scc-to-user {NODE_SCC} -z {account} -n {namespace}");
        return Some(finding.because(format!("If you trust {namespace}: {command}")).into());
    }
    let title = format!("Grant the SCC {NODE_SCC} to {namespace}/{account}");
    let restart = Op::Restart { workload: plugin.pinned(), at: cx.now };
    let steps = vec![
        creation(title.clone(), scc::binding(NODE_SCC, namespace, account)),
        Step::new(format!("Make {} try again now", plugin.object), restart),
    ];
    let notes = vec!["A pod with this constraint has full control of its node.".into()];
    Some(Fault::fixed(finding, Plan { notes, ..Plan::new(title, steps) }))
}
