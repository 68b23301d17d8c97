//! Moves a node's pods away, by the rules of `oc adm drain --ignore-daemonsets --delete-emptydir-data`.

use serde_json::Value;

use super::NAME;
use crate::model::objects::k8s::VOLUME;
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::manifest::{created_by, pinned, reference};
use crate::model::plans::op::install::{Effect, InstallOp};
use crate::model::plans::op::{Op, Step, removed};
use crate::model::text::error::Result;
use crate::model::text::json::{RawObject, items, text};
use crate::model::text::{Line, Tone, list};
use crate::model::world::object::Conditions;
use crate::runbook::system::System;
use crate::runbook::{Next, steps};

pub const PHASE: &str = "drain";
const STOP_SECONDS: u64 = 20 * 60;

fn controller(pod: &Value) -> Option<&Value> {
    items(&pod["metadata"]["ownerReferences"]).find(|owner| owner["controller"] == true)
}

/// Those that have to leave. The others are finished, or belong to the node itself.
fn tenants<'a>(system: &System<'a>, node: &str) -> Result<Vec<&'a Value>> {
    let leaves = |pod: &&Value| {
        !matches!(text(&pod["status"]["phase"]), "Succeeded" | "Failed")
            && pod["metadata"]["annotations"]["kubernetes.io/config.mirror"].is_null()
            && controller(pod).is_none_or(|owner| owner["kind"] != "DaemonSet")
    };
    Ok(items(system.ask(Inquiry::PodsOn(node.to_owned()))?).filter(leaves).collect())
}

/// What would not come back on another node.
pub fn losses(system: &System, node: &str) -> Result<Vec<String>> {
    let pods = tenants(system, node)?
        .into_iter()
        .filter(|pod| controller(pod).is_none() && created_by(pod) != Some(NAME));
    let is_local = |volume: &&Value| {
        let terms = items(&volume["spec"]["nodeAffinity"]["required"]["nodeSelectorTerms"]);
        let mut values =
            terms.flat_map(|term| items(&term["matchExpressions"])).flat_map(|it| items(&it["values"]));
        volume["status"]["phase"] != "Available" && values.any(|value| value == node)
    };
    let volumes = system.list(&VOLUME, "", "")?.iter().filter(is_local);
    Ok(pods.chain(volumes).map(|lost| reference(lost).to_string()).collect())
}

pub fn phase(system: &System, node: &str) -> Result<Step> {
    let pods = tenants(system, node)?;
    let mut outline = vec![Line::toned(
        Tone::Dim,
        format!("$ oc adm drain {node} --ignore-daemonsets --delete-emptydir-data"),
    )];
    if !pods.is_empty() {
        outline.push(removed(list(pods.iter().map(|pod| reference(pod)), 12)));
    }
    Ok(steps::phase(format!("Drain {node}"), PHASE, Effect::Irreversible, outline))
}

pub fn next(system: &System, node: &Value) -> Result<Next> {
    let (stopping, running): (Vec<_>, Vec<_>) =
        tenants(system, node.name())?.into_iter().partition(|pod| pod.is_deleting());
    let evict = |pod: &&Value| {
        Step::new(format!("Evict {}", reference(pod)), Op::Install(InstallOp::Evict { pod: pinned(pod) }))
    };
    Ok(if !running.is_empty() {
        Next::Run(running.iter().map(evict).collect())
    } else if stopping.is_empty() || !Conditions::of(node).is_true("Ready") {
        // A dead kubelet never confirms that a pod has stopped.
        Next::Done
    } else {
        let status = format!("still stopping: {}", list(stopping.iter().map(|pod| reference(pod).key()), 3));
        Next::Wait { status, seconds: STOP_SECONDS }
    })
}
