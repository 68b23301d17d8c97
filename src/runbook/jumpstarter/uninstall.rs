//! Deletes an instance. What else goes has to be asked for.

use serde_json::Value;

use super::install::{given_instance, place};
use super::operator::{self, PACKAGE};
use super::{NAME, NAMESPACE};
use crate::model::input::yaml::Document;
use crate::model::objects::jumpstarter::{JUMPSTARTER, router_access};
use crate::model::objects::k8s::{CLUSTER_ROLE, CLUSTER_ROLE_BINDING, SECRET};
use crate::model::plans::manifest::{created_by, reference};
use crate::model::plans::op::Step;
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::text::error::{Error, Result};
use crate::model::text::json::RawObject;
use crate::model::text::{Line, list};
use crate::model::world::object::ObjectRef;
use crate::runbook::inputs::Inputs;
use crate::runbook::system::System;
use crate::runbook::{Job, olm, steps};

const AUTH_SECRETS: [&str; 2] = ["jumpstarter-controller-secret", "jumpstarter-router-secret"];
const GONE_SECONDS: u64 = 120;

pub struct Uninstall {
    file: Option<Document>,
    name: Option<String>,
    deletes_secrets: bool,
    deletes_operator: bool,
}

struct Target<'a> {
    instance: Option<&'a Value>,
    /// Every other instance of the cluster.
    others: Vec<ObjectRef>,
    namespace: String,
}

impl Uninstall {
    pub fn new(inputs: &Inputs) -> Result<Self> {
        Ok(Self {
            file: given_instance(inputs)?,
            name: inputs.flag("name").map(str::to_owned),
            deletes_secrets: inputs.has("delete-secrets"),
            deletes_operator: inputs.has("delete-operator"),
        })
    }

    fn target<'a>(&self, system: &System<'a>) -> Result<Target<'a>> {
        let flag = system.namespace;
        let filed = self.file.as_ref().map(|file| place(file, flag)).transpose()?;
        let namespace = filed.as_ref().and_then(|object| object.namespace.as_deref()).or(flag);
        let names = [filed.as_ref().map(|object| &object.name), self.name.as_ref()];
        let is_meant = |live: &&Value| {
            let object = reference(live);
            namespace.is_none_or(|wanted| object.namespace.as_deref() == Some(wanted))
                && names.iter().flatten().all(|wanted| object.name == **wanted)
        };
        // A user who may only touch one namespace can still remove the instance in it.
        let scope = namespace.filter(|_| !self.deletes_operator).unwrap_or_default();
        let (meant, others): (Vec<&Value>, Vec<&Value>) =
            system.list(&JUMPSTARTER, scope, "")?.iter().partition(is_meant);
        if meant.len() > 1 {
            let found = list(meant.iter().map(|live| reference(live).key()), 5);
            return Err(Error::usage(format!("there are several instances: {found}"))
                .remedy("Choose one with -n, --name or -f."));
        }
        let instance = meant.first().copied();
        let namespace = instance.and_then(|live| live["metadata"]["namespace"].as_str()).or(namespace);
        let others = others.into_iter().map(reference).collect();
        Ok(Target { instance, others, namespace: namespace.unwrap_or(NAMESPACE).to_owned() })
    }

    fn leftovers(&self, system: &System, namespace: &str) -> Vec<Line> {
        let mut lines = Vec::new();
        // Not being allowed to look is no reason to stay silent.
        if !self.deletes_secrets && auth_secrets(system, namespace).map_or(true, |found| !found.is_empty()) {
            lines.push(format!(
                "The Secrets {} in {namespace} outlive the instance, so its tokens stay valid for a later one. \
                 `upkeel uninstall jumpstarter -n {namespace} --delete-secrets` removes them.",
                AUTH_SECRETS.join(" and ")
            ));
        }
        if !self.deletes_operator && operator::deployment(system).is_ok_and(|found| found.is_some()) {
            lines.push("The operator stays. --delete-operator removes it.".to_owned());
        }
        lines.into_iter().map(Line::from).collect()
    }
}

fn auth_secrets(system: &System, namespace: &str) -> Result<Vec<Step>> {
    let all = system.list_metadata(&SECRET, namespace, "")?.iter();
    let own = all.filter(|secret| AUTH_SECRETS.iter().any(|name| secret["metadata"]["name"] == *name));
    Ok(own.map(steps::delete).collect())
}

fn operator_removal(system: &System, lab: &str) -> Result<Vec<Step>> {
    if let Some(subscription) = olm::subscribed(system, PACKAGE)? {
        return olm::unsubscribe(system, subscription);
    }
    let Some(deployment) = operator::deployment(system)? else { return Ok(Vec::new()) };
    let mut steps = Vec::from_iter(system.object(&deployment)?.map(steps::delete));
    let is_its = |listed: &&Value| listed.name().starts_with("jumpstarter-operator-");
    for kind in [CLUSTER_ROLE_BINDING, CLUSTER_ROLE] {
        steps.extend(system.list_metadata(&kind, "", "")?.iter().filter(is_its).map(steps::delete));
    }
    let home = system.object(&steps::NAMESPACE.named(&deployment.key().namespace))?;
    let is_ours =
        |home: &&Value| created_by(home) == Some(NAME) && is_its(home) && home["metadata"]["name"] != lab;
    steps.extend(home.filter(is_ours).map(steps::delete));
    Ok(steps)
}

impl Job for Uninstall {
    fn plan(&self, system: &System) -> Result<Plan> {
        let Target { instance, others, namespace } = self.target(system)?;
        let in_use = |what: &str, by: &ObjectRef| {
            Error::failed(format!("{by} still needs {what}")).remedy("Uninstall it first.")
        };
        let mut plan = Plan::new("Uninstall Jumpstarter", Vec::new());
        // It goes first, so that a second run still finds the namespace by its instance.
        if others.iter().all(|other| other.key().namespace != namespace) {
            for object in router_access::objects(&namespace) {
                match steps::delete_created(system, NAME, &object) {
                    Ok(step) => plan.steps.extend(step),
                    Err(_) => {
                        plan.notes.push(format!("{object} cannot be read, and stays if it exists.").into())
                    }
                }
            }
        }
        if let Some(live) = instance {
            plan.title = format!("Uninstall {}", reference(live));
            plan.steps.extend(steps::delete_and_wait(live, GONE_SECONDS));
            plan.notes.push("Its controller, routers and endpoints go. The namespace, Exporters, Clients and Leases stay.".into());
        }
        if self.deletes_secrets {
            if let Some(neighbour) = others.iter().find(|other| other.key().namespace == namespace) {
                return Err(in_use("these Secrets", neighbour));
            }
            plan.steps.extend(auth_secrets(system, &namespace)?);
            plan.notes
                .push("Without the two Secrets, every token of an exporter or a client is void.".into());
        }
        if self.deletes_operator {
            if let Some(other) = others.first() {
                return Err(in_use("the operator", other));
            }
            plan.steps.extend(operator_removal(system, &namespace)?);
            plan.notes.push("The CRDs stay, since every Exporter and Client would go with them.".into());
        }
        plan.notes.extend(self.leftovers(system, &namespace));
        if plan.steps.is_empty() {
            plan.notes.clear();
        }
        Ok(Plan { confirmation: Confirmation::TypeName(namespace), lock: Some(NAME.to_owned()), ..plan })
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        self.target(system).map(|target| self.leftovers(system, &target.namespace)).unwrap_or_default()
    }

    fn inputs_name_the_target(&self) -> bool {
        true
    }
}
