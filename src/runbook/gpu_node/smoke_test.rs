//! Runs `nvidia-smi` on the node. The finished pod stays as the record that it worked.

use serde_json::{Value, json};

use super::NAME;
use super::settings::Spec;
use crate::model::objects::gpu::RESOURCE;
use crate::model::objects::k8s::{NODE, POD};
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::manifest::created_by;
use crate::model::plans::op::install::Effect;
use crate::model::plans::op::{Step, added};
use crate::model::text::error::{Error, Result};
use crate::model::text::json::text;
use crate::model::text::{Line, Tone};
use crate::model::world::object::ObjectRef;
use crate::runbook::credential::Removal;
use crate::runbook::system::System;
use crate::runbook::{Next, leftovers, obstacles, steps};

pub const PHASE: &str = "nvidia-smi";
const NAMESPACE: &str = "gpu-test";
/// The uid of the Node that the pod was made for. A later node may have the same name.
const TESTED_NODE: &str = "upkeel/tested-node";
/// The image is several gigabytes.
const RUN_SECONDS: u64 = 20 * 60;

fn pod(node: &str) -> ObjectRef {
    POD.at(NAMESPACE, &format!("nvidia-smi-{node}"))
}

fn manifest(spec: &Spec, node: &Value) -> Value {
    let hostname = node["metadata"]["labels"]["kubernetes.io/hostname"].as_str().unwrap_or(spec.node());
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": pod(spec.node()).name, "namespace": NAMESPACE,
            "annotations": {TESTED_NODE: node["metadata"]["uid"], "openshift.io/required-scc": "restricted-v2"}},
        "spec": {
            "restartPolicy": "Never",
            "automountServiceAccountToken": false,
            "nodeSelector": {"kubernetes.io/hostname": hostname},
            "tolerations": [{"key": RESOURCE, "operator": "Exists"}],
            "securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}},
            "containers": [{
                "name": "nvidia-smi",
                "image": spec.test_image,
                "command": ["nvidia-smi"],
                "resources": {"limits": {RESOURCE: "1"}, "requests": {RESOURCE: "1"}},
                "securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}},
            }],
        },
    })
}

/// It comes early, so that its default ServiceAccount exists by the time of the pod.
pub fn namespace() -> Step {
    steps::namespace(NAMESPACE)
}

pub fn phase(spec: &Spec) -> Step {
    let outline = vec![
        added(format!("{}, with one {RESOURCE}, from {}", pod(spec.node()), spec.test_image)),
        "A failed pod of an earlier run is deleted first.".into(),
    ];
    steps::phase("Run nvidia-smi", PHASE, Effect::Irreversible, outline)
}

pub fn next(spec: &Spec, system: &System) -> Result<Next> {
    let (object, node) = (pod(spec.node()), NODE.named(spec.node()));
    let node = system.object(&node)?.ok_or_else(|| Error::failed(format!("{node} is gone")))?;
    let create = steps::create(manifest(spec, node));
    let Some(live) = system.object(&object)? else { return Ok(Next::Run(vec![create])) };
    let is_current = live["metadata"]["annotations"][TESTED_NODE] == node["metadata"]["uid"];
    let has_image = live["spec"]["containers"][0]["image"] == spec.test_image;
    match text(&live["status"]["phase"]) {
        _ if created_by(live) != Some(NAME) => {
            Err(Error::failed(format!("{object} exists, and upkeel did not create it")).remedy("Delete it."))
        }
        "Succeeded" if is_current => Ok(Next::Done),
        "Failed" if system.has_run(&create.summary) => Err(Error::failed(format!("{object} has failed"))),
        phase if !system.has_run(&create.summary) && (phase == "Failed" || !is_current || !has_image) => {
            Ok(Next::Run(steps::delete_and_wait(live, RUN_SECONDS).into()))
        }
        _ => Ok(Next::Wait {
            status: obstacles::pod(live).unwrap_or_else(|| "it runs".to_owned()),
            seconds: RUN_SECONDS,
        }),
    }
}

/// Nothing while there is no finished pod.
pub fn output(node: &str, system: &System) -> Vec<Line> {
    let object = pod(node);
    let live = system.object(&object).ok().flatten();
    if !live.is_some_and(|live| matches!(text(&live["status"]["phase"]), "Succeeded" | "Failed")) {
        return Vec::new();
    }
    match system.ask(Inquiry::Log(object.clone())) {
        Ok(log) => {
            [Line::heading("$ nvidia-smi")].into_iter().chain(text(log).lines().map(Line::from)).collect()
        }
        Err(error) => vec![Line::check(Tone::Warn, format!("cannot read the log of {object}: {error}"))],
    }
}

pub fn removal(system: &System, node: Option<&str>) -> Result<Removal> {
    let own = node.map(pod);
    let is_anothers = |it: &Value| own.as_ref().is_none_or(|own| it["metadata"]["name"] != own.name);
    let mut removal = match system.list_metadata(&POD, NAMESPACE, "")?.iter().any(is_anothers) {
        true => Removal::default(),
        false => leftovers::namespace(system, NAME, NAMESPACE)?,
    };
    let delete = own.map(|own| steps::delete_created(system, NAME, &own)).transpose()?.flatten();
    removal.steps.splice(..0, delete);
    Ok(removal)
}
