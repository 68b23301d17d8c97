//! Removes the two claims and their namespace, and with them every tenant.

use std::collections::BTreeSet;

use serde_json::Value;

use super::NAMESPACE;
use super::preflight::openshift;
use super::verify::{self, DEFINITION};
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PAUSED};
use crate::model::plans::manifest::reference;
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::text::error::Result;
use crate::model::text::json::{RawObject, items, text};
use crate::model::text::{Line, Tone};
use crate::model::world::object::{Kind, ObjectRef};
use crate::runbook::checklist::fail;
use crate::runbook::system::System;
use crate::runbook::{Job, PreflightCheck, steps};

const DELETION_SECONDS: u64 = 1800;
const WRAPPERS: [Kind; 2] =
    [Kind::new("kubernetes.crossplane.io", "Object"), Kind::new("helm.crossplane.io", "Release")];

pub struct Uninstall {
    pub trace: bool,
}

/// The `NAME` of OpenShift's `api.NAME.DOMAIN`.
pub fn openshift_name(system: &System) -> Result<Option<String>> {
    let infrastructure = system.object(&openshift("Infrastructure", "cluster"))?;
    let published = infrastructure.map(|infrastructure| text(&infrastructure["status"]["apiServerURL"]));
    let name = |url: &str| Some(url.strip_prefix("https://api.")?.split_once('.')?.0.to_owned());
    Ok(published.and_then(name).or_else(|| name(&system.cx.target.server)))
}

fn cluster_name(system: &System) -> Result<String> {
    let configs = system.list(&KUBE_STACK_CONFIG, NAMESPACE, "")?;
    let slug =
        configs.first().and_then(|config| config["spec"]["parameters"]["name"].as_str()).map(str::to_owned);
    Ok(slug.or(openshift_name(system)?).unwrap_or_else(|| system.cx.target.context.clone()))
}

fn target(to: &Value) -> ObjectRef {
    Kind::of(text(&to["apiVersion"]), text(&to["kind"])).at(text(&to["namespace"]), text(&to["name"]))
}

fn children(composite: &Value) -> impl Iterator<Item = ObjectRef> {
    let spec = &composite["spec"];
    items(&spec["resourceRefs"]).chain(items(&spec["crossplane"]["resourceRefs"])).map(target)
}

/// All that goes with a kind's claims and can linger, outermost first. A composite vanishes before what it
/// composed too, and only a finalizer keeps that there.
fn leaving<'a>(system: &System<'a>, claim_kind: &Kind) -> Result<Vec<(ObjectRef, &'a Value)>> {
    let claims = system.list(claim_kind, NAMESPACE, "")?.iter().map(|claim| (reference(claim), claim));
    let composites = composites(system, claim_kind)?;
    let mut found: Vec<_> = claims.chain(composites.iter().cloned()).collect();
    for (_, composite) in composites {
        let is_held = |object: &&Value| {
            let (metadata, uid) = (&object["metadata"], &composite["metadata"]["uid"]);
            items(&metadata["finalizers"]).next().is_some()
                && items(&metadata["ownerReferences"]).any(|owner| owner["uid"] == *uid)
        };
        for kind in children(composite).map(|child| child.kind).collect::<BTreeSet<_>>() {
            let held = system.list_metadata(&kind, "", "")?.iter().filter(is_held);
            found.extend(held.map(|object| (reference(object), object)));
        }
    }
    // After an interruption their composite has gone, and only the label leads to them.
    for kind in WRAPPERS {
        let ours = system.list_metadata(&kind, "", &format!("crossplane.io/claim-namespace={NAMESPACE}"))?;
        let deleting = ours.iter().filter(|object| object.is_deleting());
        found.extend(deleting.map(|object| (reference(object), object)));
    }
    Ok(found)
}

/// The composites behind a kind's claims, outermost first. They are found through their definition too,
/// since a claim vanishes before them and an interrupted uninstall must still wait for them.
fn composites<'a>(system: &System<'a>, claim_kind: &Kind) -> Result<Vec<(ObjectRef, &'a Value)>> {
    let definitions = system.list(&DEFINITION, "", "")?;
    let kind_of = |definition: &Value, names: &str| {
        Kind::of(
            &format!("{}/", text(&definition["spec"]["group"])),
            text(&definition["spec"][names]["kind"]),
        )
    };
    let claims = system.list(claim_kind, NAMESPACE, "")?;
    let mut wanted: Vec<_> = claims.iter().map(|claim| target(&claim["spec"]["resourceRef"])).collect();
    for definition in definitions.iter().filter(|definition| kind_of(definition, "claimNames") == *claim_kind)
    {
        let all = system.list(&kind_of(definition, "names"), "", "")?.iter();
        wanted.extend(
            all.filter(|composite| composite["spec"]["claimRef"]["namespace"] == NAMESPACE).map(reference),
        );
    }
    let mut found: Vec<(ObjectRef, &Value)> = Vec::new();
    while !wanted.is_empty() {
        let object = wanted.remove(0);
        if object.name.is_empty() || found.iter().any(|(known, _)| *known == object) {
            continue;
        }
        let Some(composite) = system.object(&object)? else { continue };
        wanted.extend(
            children(composite)
                .filter(|child| definitions.iter().any(|known| kind_of(known, "names") == child.kind)),
        );
        found.push((object, composite));
    }
    Ok(found)
}

impl Job for Uninstall {
    fn checklist(&self, system: &System) -> Vec<PreflightCheck> {
        let mut refusals = BTreeSet::new();
        for kind in [KUBE_STACK_PLUS, KUBE_STACK_CONFIG] {
            let all = system.list(&kind, "", "").unwrap_or_default().iter();
            refusals.extend(all.filter(|claim| claim["metadata"]["namespace"] != NAMESPACE).map(|claim| {
                format!(
                    "{} is outside {NAMESPACE}, and would be left without its platform. Delete it first",
                    reference(claim)
                )
            }));
            let leaving = leaving(system, &kind).unwrap_or_default().into_iter();
            let paused = leaving.filter(|(_, live)| live["metadata"]["annotations"][PAUSED] == "true");
            refusals.extend(paused.map(|(object, _)| {
                format!("{object} is paused, so its deletion would hang. Resume it first")
            }));
        }
        refusals.into_iter().map(|refusal| fail(refusal).named("Claims")).collect()
    }

    fn plan(&self, system: &System) -> Result<Plan> {
        let mut plan = Plan::new("Uninstall Stakater Cloud Orchestrator", Vec::new());
        let mut awaited = BTreeSet::new();
        for kind in [KUBE_STACK_PLUS, KUBE_STACK_CONFIG] {
            let claims = system.list(&kind, NAMESPACE, "")?;
            plan.steps.extend(claims.iter().map(steps::delete));
            let leaving = leaving(system, &kind)?.into_iter().map(|(object, _)| object);
            let leaving = leaving.filter(|object| awaited.insert(object.clone()));
            plan.steps.extend(leaving.map(|object| steps::wait_gone(object, DELETION_SECONDS)));
        }
        if let Some(namespace) = system.object(&steps::NAMESPACE.named(NAMESPACE))? {
            plan.steps.extend(steps::delete_and_wait(namespace, DELETION_SECONDS));
        }
        if !plan.steps.is_empty() {
            let name = cluster_name(system)?;
            let warning = format!(
                "This destroys all tenants of {name}: every organisation, project and provisioned resource. \
                 Have backups first."
            );
            plan.notes.push(Line::toned(Tone::Bad, warning));
            plan.confirmation = Confirmation::TypeName(name);
        }
        Ok(plan)
    }

    fn live(&self, system: &System) -> Vec<Line> {
        if self.trace { verify::tree(system) } else { Vec::new() }
    }

    fn diagnose(&self, system: &System) -> Vec<Line> {
        verify::causes(system)
    }

    fn closing(&self, _: &System) -> Vec<Line> {
        vec!["SCO is not installed. Crossplane, Argo CD, the registry Secrets and the unseal key are never removed.".into()]
    }
}
