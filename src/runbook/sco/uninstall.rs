//! Removes the two claims and their namespace, and with them every tenant.

use serde_json::Value;

use super::NAMESPACE;
use super::preflight::openshift;
use super::verify::{self, DEFINITION};
use crate::model::error::Result;
use crate::model::manifest::reference;
use crate::model::object::{Kind, ObjectRef};
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PAUSED};
use crate::model::plan::{Confirmation, Plan};
use crate::model::text::{Line, Tone};
use crate::runbook::inputs::Inputs;
use crate::runbook::obstacles::{items, text};
use crate::runbook::scene::Scene;
use crate::runbook::{Check, Job, steps};

const DELETION_SECONDS: u64 = 1800;

pub struct Uninstall {
    trace: bool,
}

impl Uninstall {
    pub fn new(inputs: &Inputs) -> Self {
        Self { trace: inputs.trace }
    }
}

/// The `NAME` of OpenShift's `api.NAME.DOMAIN`.
pub fn openshift_name(scene: &Scene) -> Result<Option<String>> {
    let infrastructure = scene.object(&openshift("Infrastructure", "cluster"))?;
    let published = infrastructure.map(|infrastructure| text(&infrastructure["status"]["apiServerURL"]));
    let name = |url: &str| Some(url.strip_prefix("https://api.")?.split_once('.')?.0.to_owned());
    Ok(published.and_then(name).or_else(|| name(&scene.cx.target.server)))
}

fn cluster_name(scene: &Scene) -> Result<String> {
    let configs = scene.list(&KUBE_STACK_CONFIG, NAMESPACE, "")?;
    let slug =
        configs.first().and_then(|config| config["spec"]["parameters"]["name"].as_str()).map(str::to_owned);
    Ok(slug.or(openshift_name(scene)?).unwrap_or_else(|| scene.cx.target.context.clone()))
}

/// The composites behind a kind's claims, outermost first. They are found through their definition too,
/// since a claim vanishes before them and an interrupted uninstall must still wait for them.
fn composites(scene: &Scene, claim_kind: &Kind) -> Result<Vec<ObjectRef>> {
    let definitions = scene.list(&DEFINITION, "", "")?;
    let kind_of = |definition: &Value, names: &str| {
        Kind::of(
            &format!("{}/", text(&definition["spec"]["group"])),
            text(&definition["spec"][names]["kind"]),
        )
    };
    let target = |to: &Value| {
        Kind::of(text(&to["apiVersion"]), text(&to["kind"])).at(text(&to["namespace"]), text(&to["name"]))
    };
    let claims = scene.list(claim_kind, NAMESPACE, "")?;
    let mut wanted: Vec<_> = claims.iter().map(|claim| target(&claim["spec"]["resourceRef"])).collect();
    for definition in definitions.iter().filter(|definition| kind_of(definition, "claimNames") == *claim_kind)
    {
        let all = scene.list(&kind_of(definition, "names"), "", "")?.iter();
        wanted.extend(
            all.filter(|composite| composite["spec"]["claimRef"]["namespace"] == NAMESPACE).map(reference),
        );
    }
    let mut found = Vec::new();
    while !wanted.is_empty() {
        let object = wanted.remove(0);
        if object.name.is_empty() || found.contains(&object) {
            continue;
        }
        let Some(composite) = scene.object(&object)? else { continue };
        let spec = &composite["spec"];
        let children =
            items(&spec["resourceRefs"]).chain(items(&spec["crossplane"]["resourceRefs"])).map(target);
        wanted.extend(
            children.filter(|child| definitions.iter().any(|known| kind_of(known, "names") == child.kind)),
        );
        found.push(object);
    }
    Ok(found)
}

impl Job for Uninstall {
    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        let claims = [KUBE_STACK_PLUS, KUBE_STACK_CONFIG]
            .map(|kind| scene.list(&kind, NAMESPACE, "").unwrap_or_default());
        let paused =
            claims.into_iter().flatten().filter(|claim| claim["metadata"]["annotations"][PAUSED] == "true");
        let refusal =
            |claim| format!("{} is paused, so its deletion would hang. Resume it first", reference(claim));
        paused.map(|claim| Check::fail("Claims", refusal(claim))).collect()
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let mut plan = Plan::new("Uninstall Stakater Cloud Orchestrator", Vec::new());
        for kind in [KUBE_STACK_PLUS, KUBE_STACK_CONFIG] {
            let claims = scene.list(&kind, NAMESPACE, "")?;
            plan.steps.extend(claims.iter().map(steps::delete));
            let leaving = claims.iter().map(reference).chain(composites(scene, &kind)?);
            plan.steps.extend(leaving.map(|object| steps::wait_gone(object, DELETION_SECONDS)));
        }
        if let Some(namespace) = scene.object(&steps::NAMESPACE.named(NAMESPACE))? {
            plan.steps
                .extend([steps::delete(namespace), steps::wait_gone(reference(namespace), DELETION_SECONDS)]);
        }
        if !plan.steps.is_empty() {
            let name = cluster_name(scene)?;
            let warning = format!(
                "This destroys all tenants of {name}: every organisation, project and provisioned resource. \
                 Have backups first."
            );
            plan.notes.push(Line::toned(Tone::Bad, warning));
            plan.confirmation = Confirmation::TypeName(name);
        }
        Ok(plan)
    }

    fn live(&self, scene: &Scene) -> Vec<Line> {
        if self.trace { verify::tree(scene) } else { Vec::new() }
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        verify::causes(scene)
    }

    fn closing(&self, _: &Scene) -> Vec<Line> {
        vec!["SCO is not installed. Crossplane, Argo CD, the registry Secrets and the unseal key are never removed.".into()]
    }
}
