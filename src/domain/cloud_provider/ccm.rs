//! STACKIT's cloud controller manager.

use super::part::{Part, Running};
use crate::domain::Fault;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cloud_provider::{
    self as provider, CCM, NETWORK_FIELD, PROJECT_FIELD, REGION_FIELD,
};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::plans::op::{Change, Goal, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::rules;
use crate::model::world::context::Context;

rules! {
    Ccm;
    /// A Secret or ConfigMap that the controller manager mounts is missing.
    CREDENTIALS = "ccm.credentials";
    /// The controller manager's Secret lacks the key's file, or its `cloud.yaml` lacks a field.
    CONFIG = "ccm.config";
    /// The controller manager's image is for another Kubernetes minor version.
    VERSION = "ccm.version";
    /// The controller manager's pods have been down for three minutes.
    UNAVAILABLE = "ccm.unavailable";
    /// The controller manager's Deployment lacks `--cloud-config=`, so it panics at its start.
    NO_CONFIG_FLAG = "ccm.cloud-config";
}

const ROLLOUT_SECONDS: u64 = 300;

const PART: Part = Part {
    install: "ccm",
    title: "the cloud controller manager",
    loss: "Services of type LoadBalancer get no address, and their balancers miss changes of the nodes.",
    settings: &[PROJECT_FIELD, REGION_FIELD, NETWORK_FIELD],
    credentials_rule: CREDENTIALS,
    config_rule: CONFIG,
    version_rule: VERSION,
    unavailable_rule: UNAVAILABLE,
};

pub fn faults(cx: &Context) -> Vec<Fault> {
    let deployments = cx.read(&provider::deployments(CCM));
    let all: Vec<Running> = Running::all(DEPLOYMENT, deployments.iter()).collect();
    PART.faults(cx, &all, all.iter().filter_map(missing_flag).collect())
}

fn missing_flag(running: &Running) -> Option<Fault> {
    let (component, object) = (running.component, &running.object);
    (!component.has_config_flag).then_some(())?;
    let severity = if component.workload.wanted() == 0 { Severity::Warning } else { Severity::Error };
    let summary = "The cloud controller manager lacks --cloud-config= and crashes at start";
    let finding = Finding::new(NO_CONFIG_FLAG, severity, object.clone(), summary)
        .because("Without the flag it reads its configuration from nothing, and panics on a nil pointer.")
        .because(PART.loss)
        .since(running.meta.created)
        .with_logs(running.logs());
    let Some((before, after)) = component.flag_patch.clone() else {
        let advice =
            "Mount the ConfigMap with cloud.yaml, and add --cloud-config=PATH to the container's args.";
        return Some(finding.because(advice).into());
    };
    let changes = vec![Change::new(&["spec", "template", "spec", "containers"], before, after)];
    let rolled_out = Goal::RolledOut { deployment: object.clone() };
    let steps = vec![
        Step::new(
            format!("Add --cloud-config= to {object}"),
            Op::Patch { object: running.pinned(), changes },
        ),
        Step::wait(format!("Wait until {object} has rolled out"), rolled_out, ROLLOUT_SECONDS),
    ];
    let notes = vec![
        "Once it runs, each Service of type LoadBalancer gets a STACKIT balancer, which is billed.".into(),
    ];
    Some(Fault::fixed(finding, Plan { notes, ..Plan::new("Pass --cloud-config= to it", steps) }))
}
