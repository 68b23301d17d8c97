//! STACKIT's CSI driver for block storage: its SCC, its class, and a volume that proves it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Bundle, Component, InputKind, ROLLOUT_SECONDS, Settings, trial};
use crate::model::objects::cloud_provider::{
    CSI_CONTROLLER, CSI_DRIVER, CSI_IMAGE, CSI_NAMESPACE, CSI_NODE, NODE_SCC, SYSTEM_NAMESPACE, account_of,
};
use crate::model::objects::k8s::storage::{DEFAULT_CLASS, StorageClass};
use crate::model::objects::k8s::workload::Workload;
use crate::model::objects::k8s::{CSI_DRIVER_KIND, DAEMON_SET, POD, STORAGE_CLASS, VOLUME};
use crate::model::plans::manifest::{created_by, reference};
use crate::model::plans::op::{FieldPath, Step};
use crate::model::plans::plan::Plan;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::{items, text};
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::ObjectRef;
use crate::runbook::form::Question;
use crate::runbook::system::System;
use crate::runbook::{Next, scc, steps};

const NODES: &str = "nodes";
const DEFAULT_PATH: [&str; 3] = ["metadata", "annotations", DEFAULT_CLASS];
const BINDING_MODE: &str = "volumeBindingMode";

pub const COMPONENT: Component = Component {
    name: "csi",
    kind: InputKind::StackitCsi,
    title: "STACKIT's CSI driver for volumes",
    noun: "CSI driver",
    template: include_str!("../../../assets/init/csi/csi.yaml"),
    namespace: CSI_NAMESPACE,
    sibling_namespace: SYSTEM_NAMESPACE,
    folder: "csi-plugin",
    files: &[
        "controllerplugin-rbac.yaml",
        "controllerplugin.yaml",
        "csi-driver.yaml",
        "nodeplugin-rbac.yaml",
        "nodeplugin.yaml",
        "storageclass.yaml",
    ],
    image_name: CSI_IMAGE,
    deployment: CSI_CONTROLLER,
    needs_network: false,
};

fn default_classes(system: &System) -> Result<Vec<String>> {
    let defaults =
        system.list(&STORAGE_CLASS, "", "")?.iter().filter(|it| StorageClass::from(*it).is_default);
    Ok(defaults.map(|class| reference(class).name).collect())
}

fn part<'a>(bundle: &'a mut Bundle, what: &str, is_it: impl Fn(&Value) -> bool) -> Result<&'a mut Value> {
    let missing =
        || Error::usage(format!("the manifests have no {what}")).remedy("Check manifests and release.");
    bundle.objects.iter_mut().find(|object| is_it(object)).ok_or_else(missing)
}

fn node_plugin() -> ObjectRef {
    DAEMON_SET.at(CSI_NAMESPACE, CSI_NODE)
}

pub fn question(system: &System) -> Option<Question> {
    let help = "Whether claims that name no storage class get STACKIT's.";
    let has_none = default_classes(system).ok()?.is_empty();
    has_none.then(|| Question::choice("defaultClass", "Default class", help, &["yes", "no"]))
}

/// Most of a class cannot be changed, and the rest is the user's, so one that exists is kept as far as it can be.
pub fn class_steps(wanted: &Value, is_main: bool, settings: &Settings, system: &System) -> Result<Vec<Step>> {
    let (object, mut others) = (reference(wanted), default_classes(system)?);
    others.retain(|name| *name != object.name);
    // Of several classes in the manifests, only the driver's first can become the default.
    if !is_main {
        return Ok(vec![steps::create(wanted.clone())]);
    }
    if settings.default_class == Some(true) && !others.is_empty() {
        return Err(Error::usage(format!("defaultClass is true, but {} is the default", list(others, 3)))
            .remedy(format!("Remove its annotation {DEFAULT_CLASS}, or leave the field out.")));
    }
    let default = FieldPath::new(&DEFAULT_PATH);
    let Some(live) = system.object(&object)? else {
        let mut class = wanted.clone();
        if settings.default_class.unwrap_or(others.is_empty()) {
            default.set(&mut class, "true".into());
        }
        return Ok(vec![steps::create(class)]);
    };
    if live["provisioner"] != CSI_DRIVER {
        return Err(
            Error::failed(format!("{object} exists, and is another driver's")).remedy("Delete it first.")
        );
    }
    let change = settings.default_class.filter(|wanted| *wanted != StorageClass::from(live).is_default);
    if live[BINDING_MODE].as_str().unwrap_or("Immediate") != wanted[BINDING_MODE] {
        let mut class = live.clone();
        class[BINDING_MODE] = wanted[BINDING_MODE].clone();
        class["metadata"] = json!({"name": object.name});
        for field in ["labels", "annotations"].into_iter().filter(|field| live["metadata"][field].is_object())
        {
            class["metadata"][field] = live["metadata"][field].clone();
        }
        change.inspect(|wanted| default.set(&mut class, wanted.to_string().into()));
        let summary = format!("Delete {object}, to change its {BINDING_MODE}. Its volumes stay");
        return Ok(vec![Step { summary, ..steps::delete(live) }, steps::create(class)]);
    }
    Ok(Vec::from_iter(change.map(|wanted| {
        let summary = format!("Make {object} {}the default", if wanted { "" } else { "no longer " });
        steps::set(summary, live, &DEFAULT_PATH, wanted.to_string())
    })))
}

pub fn steps(settings: &Settings, bundle: &mut Bundle, system: &System) -> Result<Vec<Step>> {
    part(bundle, "CSIDriver", |object| reference(object) == CSI_DRIVER_KIND.named(CSI_DRIVER))?;
    let plugin = part(bundle, "node plugin", |object| reference(object) == node_plugin())?.clone();
    let grant = scc::grant(system, NODE_SCC, CSI_NAMESPACE, account_of(&plugin["spec"]["template"]["spec"]))?;
    let is_class = |object: &Value| object["provisioner"] == CSI_DRIVER;
    let class = reference(part(bundle, "StorageClass of the driver", is_class)?).name;
    // A volume stays in its zone, so it must not be made before its pod has a node.
    for class in bundle.objects.iter_mut().filter(|it| is_class(it) && it[BINDING_MODE].is_null()) {
        class[BINDING_MODE] = "WaitForFirstConsumer".into();
    }
    let mut steps = vec![steps::namespace(CSI_NAMESPACE)];
    steps.extend(COMPONENT.steps(settings, bundle, grant, system)?);
    steps.push(steps::wait_phase("Wait until the node plugin runs on the nodes", NODES));
    steps.extend(trial::steps(settings, &plugin, &class, system)?);
    Ok(steps)
}

pub fn next(phase: &str, system: &System) -> Result<Next> {
    let plugin = system.object(&node_plugin())?;
    let plugin = plugin.ok_or_else(|| Error::failed(format!("{} does not exist", node_plugin())))?;
    if phase == NODES { rollout(plugin, system) } else { trial::next(phase, plugin, system) }
}

pub fn closing(system: &System) -> Vec<Line> {
    let classes = system.list(&STORAGE_CLASS, "", "").unwrap_or_default().iter();
    let line = |class: &Value| {
        let default = if StorageClass::from(class).is_default { ", the default" } else { "" };
        Line::field("Storage class", format!("{}{default}", reference(class).name))
    };
    let verdict =
        Line::check(Tone::Good, "The driver is running, and a test volume was bound, mounted and removed.");
    [verdict].into_iter().chain(classes.filter(|it| it["provisioner"] == CSI_DRIVER).map(line)).collect()
}

/// The plugin tolerates every taint, so a node that is down has a pod that will never be ready.
fn rollout(plugin: &Value, system: &System) -> Result<Next> {
    let nodes = system.cx.read(&crate::model::objects::k8s::node::nodes());
    let down = nodes.iter().filter(|node| !node.is_ready()).count() as u32;
    let plugin = Workload::deserialize(plugin).unwrap_or_default();
    let wanted = plugin.wanted().saturating_sub(down).max(1);
    let running = plugin.status.available_replicas.min(plugin.status.updated_replicas);
    let status = match plugin.metadata.generation {
        Some(generation) if plugin.status.observed_generation.unwrap_or(0) < generation => {
            "its controller has not seen it".to_owned()
        }
        _ if running >= wanted => return Ok(Next::Done),
        _ => format!("it runs on {running} of {wanted} nodes"),
    };
    Ok(Next::Wait { status, seconds: ROLLOUT_SECONDS })
}

/// Persistent volumes by their claims, and those that pods hold inline.
fn volumes(system: &System) -> Result<Vec<String>> {
    let (volumes, pods) = (system.list(&VOLUME, "", ""), system.list(&POD, "", ""));
    let is_its = |source: &Value| source["csi"]["driver"] == CSI_DRIVER;
    let name = |volume: &Value| match &volume["spec"]["claimRef"] {
        Value::Null => reference(volume).name,
        claim => {
            format!("{} of {}/{}", reference(volume).name, text(&claim["namespace"]), text(&claim["name"]))
        }
    };
    let persistent = volumes?.iter().filter(|it| is_its(&it["spec"]) && !trial::is_its_volume(it)).map(name);
    let inline = pods?.iter().filter(|pod| items(&pod["spec"]["volumes"]).any(is_its));
    Ok(persistent.chain(inline.map(|pod| format!("one in {}", reference(pod)))).collect())
}

/// Removes the driver, but never from under a volume.
pub fn remove(settings: &Settings, system: &System, plan: &mut Plan) -> Result<()> {
    let volumes = volumes(system)?;
    if !volumes.is_empty() {
        let (amount, names) = (count(volumes.len(), "volume"), list(&volumes, 4));
        return Err(Error::failed(format!("the driver still has {amount}: {names}"))
            .remedy("Without it they could be neither mounted nor deleted. Delete them first."));
    }
    if COMPONENT.hand_made(system)?.is_some() {
        return Ok(());
    }
    plan.steps = trial::removal(system)?;
    COMPONENT.remove(settings, system, plan)?;
    let classes = system.list(&STORAGE_CLASS, "", "")?.iter();
    let foreign =
        classes.filter(|it| it["provisioner"] == CSI_DRIVER && created_by(it) != Some(COMPONENT.name));
    plan.notes.extend(
        foreign.map(|it| format!("{} is not upkeel's, and stays with no driver.", reference(it)).into()),
    );
    Ok(())
}
