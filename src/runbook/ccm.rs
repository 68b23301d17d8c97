//! STACKIT's cloud controller manager, which gives Services of type LoadBalancer their balancers.

use serde_json::Value;

use super::form::{Answers, Question};
use super::inputs::{InputFile, Inputs};
use super::provider::{Component, Settings};
use super::scene::Scene;
use super::site::{self, ProjectChoice};
use super::{Check, Job, Runbook};
use crate::model::error::{Error, Result};
use crate::model::json::items;
use crate::model::manifest::reference;
use crate::model::objects::cloud_provider::{
    self as provider, CCM, CCM_IMAGE, CSI_NAMESPACE, SYSTEM_NAMESPACE,
};
use crate::model::objects::workload::{DEPLOYMENT, SERVICE};
use crate::model::pane::Pane;
use crate::model::plan::Plan;
use crate::model::text::{Line, Tone, list};
use crate::model::yaml::{Document, Problem};

/// It has no readiness probe, so without this a pod that is about to crash would count as available.
const STEADY_SECONDS: u64 = 10;
const CLEANUP_FINALIZER: &str = "service.kubernetes.io/load-balancer-cleanup";

pub const COMPONENT: Component = Component {
    name: "ccm",
    kind: "StackitCcm",
    namespace: SYSTEM_NAMESPACE,
    sibling_namespace: CSI_NAMESPACE,
    folder: "cloud-controller-manager",
    files: &["rbac.yaml", "service.yaml", "deployment.yaml"],
    image_name: CCM_IMAGE,
    deployment: CCM,
    needs_network: true,
};

pub struct Ccm;

impl Runbook for Ccm {
    fn name(&self) -> &'static str {
        COMPONENT.name
    }

    fn title(&self) -> &'static str {
        "STACKIT's cloud controller manager"
    }

    fn pane(&self) -> Pane {
        Pane::Stackit
    }

    fn templates(&self, _: &Inputs) -> Result<Vec<InputFile>> {
        Ok(vec![InputFile::new("ccm.yaml", include_str!("../../assets/init/ccm/ccm.yaml"))])
    }

    fn recognises(&self, document: &Document) -> bool {
        COMPONENT.recognises(document)
    }

    fn validate(&self, documents: &[Document]) -> Vec<Problem> {
        COMPONENT.validate(documents)
    }

    fn state(&self, scene: &Scene) -> Result<Line> {
        COMPONENT.state(scene)
    }

    fn form(&self, scene: &Scene) -> Vec<Question> {
        COMPONENT.questions(scene)
    }

    fn fill(&self, answers: &Answers) -> Vec<InputFile> {
        COMPONENT.fill(answers)
    }

    fn install(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(Install(Settings::read(inputs)?)))
    }

    fn uninstall(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(Uninstall(Settings::read(inputs)?)))
    }
}

/// A Service that names a class is another controller's.
fn balanced<'a>(scene: &Scene<'a>) -> Result<impl Iterator<Item = &'a Value> + use<'a>> {
    let is_its =
        |it: &&Value| it["spec"]["type"] == "LoadBalancer" && it["spec"]["loadBalancerClass"].is_null();
    Ok(scene.list(&SERVICE, "", "")?.iter().filter(is_its))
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

struct Install(Settings);

impl Job for Install {
    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.0.stackit, scene)
    }

    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        const NAME: &str = "Services";
        let services = balanced(scene).map(|all| match names(all.filter(|it| !has_balancer(it))) {
            none if none.is_empty() => Check::pass(NAME, "none waits for a load balancer"),
            some => Check::warn(NAME, format!("STACKIT will bill a new load balancer for each of {some}")),
        });
        COMPONENT.checks(&self.0, scene).into_iter().chain([Check::or_unknown(NAME, services)]).collect()
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let mut bundle = COMPONENT.bundle(&self.0, scene)?;
        let mut deployments =
            bundle.objects.iter_mut().filter(|it| reference(it) == DEPLOYMENT.at(SYSTEM_NAMESPACE, CCM));
        deployments.try_for_each(make_it_start)?;
        let steps = COMPONENT.steps(&self.0, &bundle, Vec::new(), scene)?;
        Ok(COMPONENT.plan(format!("Install the cloud controller manager {}", bundle.release), steps))
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        COMPONENT.diagnosis(scene)
    }

    fn closing(&self, _: &Scene) -> Vec<Line> {
        vec![Line::check(
            Tone::Good,
            "It is running, and gives each Service of type LoadBalancer a STACKIT balancer.",
        )]
    }
}

struct Uninstall(Settings);

impl Job for Uninstall {
    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.0.stackit, scene)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let mut plan = COMPONENT.plan("Uninstall the cloud controller manager".to_owned(), Vec::new());
        if COMPONENT.hand_made(scene)?.is_some() {
            return Ok(plan);
        }
        let served = names(balanced(scene)?.filter(|it| has_balancer(it)));
        if !served.is_empty() && scene.object(&DEPLOYMENT.at(SYSTEM_NAMESPACE, CCM))?.is_some() {
            return Err(Error::failed(format!("it still keeps the load balancers of {served}"))
                .remedy("Delete those Services first, or their balancers would stay and be billed."));
        }
        COMPONENT.remove(&self.0, scene, &mut plan)?;
        Ok(plan)
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        Vec::from_iter(COMPONENT.hand_made(scene).ok().flatten())
    }
}
