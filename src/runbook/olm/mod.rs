//! Installs an operator through the Operator Lifecycle Manager, and removes it again.

mod operator;

use serde_json::{Value, json};

pub use self::operator::Operator;
use super::checklist::{Assessment, pass, warn};
use super::system::System;
use super::{Next, steps};
use crate::model::objects::olm::{
    CATALOG_SOURCE, INSTALL_PLAN, OPERATOR_GROUP, OPERATOR_VERSION, SUBSCRIPTION,
};
use crate::model::plans::manifest::reference;
use crate::model::plans::op::Step;
use crate::model::text::error::Result;
use crate::model::text::json::{RawObject, items, text};
use crate::model::text::list;
use crate::model::world::object::{Conditions, Status};

const WAIT_SECONDS: u64 = 600;

#[derive(Debug, Clone, Copy)]
pub struct Catalog {
    pub name: &'static str,
    pub namespace: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Approval {
    Automatic,
    Manual,
}

/// A Subscription that is named after its package.
pub fn subscription(
    package: &str,
    channel: &str,
    catalog: Catalog,
    namespace: &str,
    approval: Approval,
) -> Value {
    json!({
        "apiVersion": "operators.coreos.com/v1alpha1",
        "kind": "Subscription",
        "metadata": {"name": package, "namespace": namespace},
        "spec": {
            "name": package,
            "channel": channel,
            "source": catalog.name,
            "sourceNamespace": catalog.namespace,
            "installPlanApproval": approval.to_string(),
        },
    })
}

/// The Subscription to a package, whatever it is called and wherever it is.
pub fn subscribed<'a>(system: &System<'a>, package: &str) -> Result<Option<&'a Value>> {
    Ok(system
        .list(&SUBSCRIPTION, "", "")?
        .iter()
        .find(|subscription| subscription["spec"]["name"] == package))
}

pub fn catalog_check(system: &System, subscription: &Value) -> Result<Assessment> {
    let spec = &subscription["spec"];
    let catalog = CATALOG_SOURCE.at(text(&spec["sourceNamespace"]), text(&spec["source"]));
    let state =
        system.object(&catalog)?.map(|found| text(&found["status"]["connectionState"]["lastObservedState"]));
    Ok(match state {
        Some("READY") => pass(format!("{} is ready", catalog.key())),
        Some(state) => warn(format!("{} is not ready {state}", catalog.key()).trim_end()),
        None => warn(format!("there is no {catalog}, so OLM will not find the operator")),
    })
}

/// OLM needs exactly one OperatorGroup beside a Subscription. With no `targets`, it watches all namespaces.
pub fn subscribe(system: &System, subscription: Value, targets: &[&str]) -> Result<Vec<Step>> {
    let (namespace, name) = (subscription.namespace(), text(&subscription["spec"]["name"]));
    let mut steps = vec![steps::namespace(namespace)];
    if system.list_metadata(&OPERATOR_GROUP, namespace, "")?.is_empty() {
        steps.push(steps::create(json!({
            "apiVersion": "operators.coreos.com/v1",
            "kind": "OperatorGroup",
            "metadata": {"name": name, "namespace": namespace},
            "spec": if targets.is_empty() { json!({}) } else { json!({"targetNamespaces": targets}) },
        })));
    }
    steps.push(steps::apply(subscription));
    Ok(steps)
}

/// The answer of a phase that waits until the package's ClusterServiceVersion has succeeded.
pub fn progress(system: &System, package: &str, may_approve: bool) -> Result<Next> {
    let wait = |status: String| Ok(Next::Wait { status, seconds: WAIT_SECONDS });
    let Some(subscription) = subscribed(system, package)? else {
        return wait(format!("there is no Subscription to {package} yet"));
    };
    let (namespace, status) = (subscription.namespace(), &subscription["status"]);
    if let Some(csv) = version(system, subscription)? {
        let (name, state) = (csv.name(), &csv["status"]);
        return match state["phase"].as_str().unwrap_or("new") {
            "Succeeded" => Ok(Next::Done),
            phase => wait(
                format!("{name} is {phase}: {}", text(&state["message"]))
                    .trim_end_matches([':', ' '])
                    .to_owned(),
            ),
        };
    }
    let plan_name = status["installPlanRef"]["name"].as_str().or(status["installplan"]["name"].as_str());
    let plan = plan_name.map(|name| system.object(&INSTALL_PLAN.at(namespace, name))).transpose()?.flatten();
    match plan {
        Some(plan) if plan["spec"]["approved"] != true => Ok(approval(plan, package, may_approve)),
        Some(plan) if plan["status"]["phase"] == "Failed" => wait(format!(
            "{} failed: {}",
            reference(plan),
            Conditions::of(plan).0.iter().map(|it| it.explanation()).collect::<String>()
        )),
        _ => {
            let complaint = Conditions::of(subscription).0.into_iter().find(|it| it.status == Status::True);
            wait(complaint.map_or("OLM is resolving the Subscription".to_owned(), |it| {
                format!("{}: {}", it.r#type, it.explanation())
            }))
        }
    }
}

/// The installed version counts, even while an upgrade waits.
fn version<'a>(system: &System<'a>, subscription: &Value) -> Result<Option<&'a Value>> {
    let namespace = subscription.namespace();
    for name in ["installedCSV", "currentCSV"].iter().filter_map(|key| subscription["status"][key].as_str()) {
        if let Some(csv) = system.object(&OPERATOR_VERSION.at(namespace, name))? {
            return Ok(Some(csv));
        }
    }
    Ok(None)
}

/// OLM puts all pending changes of a namespace into one plan, and only ours were asked for.
fn approval(plan: &Value, package: &str, may_approve: bool) -> Next {
    let object = reference(plan);
    let versions = || items(&plan["spec"]["clusterServiceVersionNames"]).map(text);
    let others: Vec<&str> = versions().filter(|name| !name.starts_with(&format!("{package}."))).collect();
    if may_approve && others.is_empty() {
        return Next::Run(vec![steps::set(format!("Approve {object}"), plan, &["spec", "approved"], true)]);
    }
    let shared = if others.is_empty() { "" } else { ", which covers other operators too," };
    let status = format!(
        "{object} for {}{shared} waits for approval: oc patch installplan {} -n {} --type merge -p '{{\"spec\":{{\"approved\":true}}}}'",
        list(versions(), 4),
        object.name,
        object.key().namespace,
    );
    Next::Wait { status, seconds: WAIT_SECONDS }
}

/// Deleting a Subscription leaves its operator running, so the ClusterServiceVersion goes too. CRDs stay.
pub fn unsubscribe(system: &System, subscription: &Value) -> Result<Vec<Step>> {
    Ok([subscription].into_iter().chain(version(system, subscription)?).map(steps::delete).collect())
}
