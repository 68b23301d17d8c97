//! STACKIT's cloud controller manager, which gives Services of type LoadBalancer their balancers.

use serde_json::Value;

use super::{Bundle, Component, InputKind, Settings};
use crate::model::objects::cloud_provider::{
    self as provider, CCM, CCM_IMAGE, CSI_NAMESPACE, SYSTEM_NAMESPACE,
};
use crate::model::objects::k8s::{DEPLOYMENT, SERVICE};
use crate::model::plans::manifest::reference;
use crate::model::plans::op::Step;
use crate::model::plans::plan::Plan;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::items;
use crate::model::text::{Line, Tone, list};
use crate::runbook::checklist::{Assessment, or_unknown, pass, warn};
use crate::runbook::system::System;

/// It has no readiness probe, so without this a pod that is about to crash would count as available.
const STEADY_SECONDS: u64 = 10;
const CLEANUP_FINALIZER: &str = "service.kubernetes.io/load-balancer-cleanup";

pub const COMPONENT: Component = Component {
    name: "ccm",
    kind: InputKind::StackitCcm,
    title: "STACKIT's cloud controller manager",
    noun: "cloud controller manager",
    template: include_str!("../../../assets/init/ccm/ccm.yaml"),
    namespace: SYSTEM_NAMESPACE,
    sibling_namespace: CSI_NAMESPACE,
    folder: "cloud-controller-manager",
    files: &["rbac.yaml", "service.yaml", "deployment.yaml"],
    image_name: CCM_IMAGE,
    deployment: CCM,
    needs_network: true,
};

/// A Service that names a class is another controller's.
fn balanced<'a>(system: &System<'a>) -> Result<impl Iterator<Item = &'a Value> + use<'a>> {
    let is_its =
        |it: &&Value| it["spec"]["type"] == "LoadBalancer" && it["spec"]["loadBalancerClass"].is_null();
    Ok(system.list(&SERVICE, "", "")?.iter().filter(is_its))
}

fn has_balancer(service: &Value) -> bool {
    items(&service["metadata"]["finalizers"]).any(|finalizer| finalizer == CLEANUP_FINALIZER)
}

fn names<'a>(services: impl Iterator<Item = &'a Value>) -> String {
    list(services.map(|service| reference(service).key()), 4)
}

/// Without `--cloud-config` it panics at start, whatever the manifests say.
fn make_it_start(deployment: &mut Value) -> Result<()> {
    deployment["spec"]["minReadySeconds"] = STEADY_SECONDS.into();
    let pod = deployment["spec"]["template"]["spec"].clone();
    let containers =
        deployment["spec"]["template"]["spec"]["containers"].as_array_mut().into_iter().flatten();
    for container in containers.filter(|it| provider::runs(it, CCM_IMAGE) && !provider::has_config_flag(it)) {
        let unmounted = || Error::usage(format!("Deployment {CCM} of the manifests mounts no cloud.yaml"));
        provider::pass_config(container, &provider::config_path(&pod, container).ok_or_else(unmounted)?);
    }
    Ok(())
}

pub fn services_check(system: &System) -> Assessment {
    let services = balanced(system).map(|all| match names(all.filter(|it| !has_balancer(it))) {
        none if none.is_empty() => pass("none waits for a load balancer"),
        some => warn(format!("STACKIT will bill a new load balancer for each of {some}")),
    });
    or_unknown(services)
}

pub fn steps(settings: &Settings, bundle: &mut Bundle, system: &System) -> Result<Vec<Step>> {
    let mut deployments =
        bundle.objects.iter_mut().filter(|it| reference(it) == DEPLOYMENT.at(SYSTEM_NAMESPACE, CCM));
    deployments.try_for_each(make_it_start)?;
    COMPONENT.steps(settings, bundle, Vec::new(), system)
}

pub fn closing() -> Vec<Line> {
    vec![Line::check(
        Tone::Good,
        "It is running, and gives each Service of type LoadBalancer a STACKIT balancer.",
    )]
}

pub fn remove(settings: &Settings, system: &System, plan: &mut Plan) -> Result<()> {
    if COMPONENT.hand_made(system)?.is_some() {
        return Ok(());
    }
    let served = names(balanced(system)?.filter(|it| has_balancer(it)));
    if !served.is_empty() && system.object(&DEPLOYMENT.at(SYSTEM_NAMESPACE, CCM))?.is_some() {
        return Err(Error::failed(format!("it still keeps the load balancers of {served}"))
            .remedy("Delete those Services first, or their balancers would stay and be billed."));
    }
    COMPONENT.remove(settings, system, plan)
}
