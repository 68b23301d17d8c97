//! The namespace with its key and `cloud.yaml`, the SCC, the driver, and a volume that proves it.

use serde_json::Value;

use super::{COMPONENT, trial};
use crate::model::error::{Error, Result};
use crate::model::manifest::reference;
use crate::model::object::ObjectRef;
use crate::model::objects::cloud_provider::{
    CSI_DRIVER, CSI_NAMESPACE, CSI_NODE, DAEMON_SET, NODE_SCC, account_of,
};
use crate::model::objects::crossplane::platform::StorageClass;
use crate::model::objects::storage::{CSI_DRIVER_KIND, DEFAULT_CLASS, STORAGE_CLASS};
use crate::model::op::setup::Effect;
use crate::model::op::{Change, FieldPath, Op};
use crate::model::plan::{Plan, Step};
use crate::model::text::{Line, Tone, list};
use crate::runbook::provider::{Bundle, ROLLOUT_SECONDS, Settings};
use crate::runbook::scene::Scene;
use crate::runbook::site::{self, ProjectChoice};
use crate::runbook::{Check, Job, Next, scc, steps};

const NODES: &str = "nodes";
const DEFAULT_PATH: [&str; 3] = ["metadata", "annotations", DEFAULT_CLASS];

pub struct Install(pub Settings);

pub fn default_classes(scene: &Scene) -> Result<Vec<String>> {
    let defaults = scene.list(&STORAGE_CLASS, "", "")?.iter().filter(|it| StorageClass::from(*it).is_default);
    Ok(defaults.map(|class| reference(class).name).collect())
}

fn part<'a>(bundle: &'a mut Bundle, what: &str, is_it: impl Fn(&Value) -> bool) -> Result<&'a mut Value> {
    let missing =
        || Error::usage(format!("the manifests have no {what}")).remedy("Check manifests and release.");
    bundle.objects.iter_mut().find(|object| is_it(object)).ok_or_else(missing)
}

fn class_of(bundle: &mut Bundle) -> Result<&mut Value> {
    part(bundle, "StorageClass of the driver", |object| object["provisioner"] == CSI_DRIVER)
}

fn node_plugin() -> ObjectRef {
    DAEMON_SET.at(CSI_NAMESPACE, CSI_NODE)
}

impl Install {
    /// Unasked, only a new class becomes the default, and only of a cluster that has none.
    fn choose_default(&self, class: &mut Value, scene: &Scene) -> Result<Option<Step>> {
        let (object, mut others) = (reference(class), default_classes(scene)?);
        others.retain(|name| *name != object.name);
        if self.0.default_class == Some(true) && !others.is_empty() {
            return Err(Error::usage(format!(
                "defaultClass is true, but {} is the default",
                list(others, 3)
            ))
            .remedy(format!("Remove its annotation {DEFAULT_CLASS}, or leave the field out.")));
        }
        let Some(live) = scene.object(&object)? else {
            if self.0.default_class.unwrap_or(others.is_empty()) {
                FieldPath::new(&DEFAULT_PATH).set(class, "true".into());
            }
            return Ok(None);
        };
        if live["provisioner"] != CSI_DRIVER {
            return Err(
                Error::failed(format!("{object} exists, and is another driver's")).remedy("Delete it first.")
            );
        }
        let change = self.0.default_class.filter(|wanted| *wanted != StorageClass::from(live).is_default);
        Ok(change.map(|wanted| {
            let now = FieldPath::new(&DEFAULT_PATH).get(live).clone();
            let changes = vec![Change::new(&DEFAULT_PATH, now, wanted.to_string())];
            let summary = format!("Make {object} {}the default", if wanted { "" } else { "no longer " });
            Step::new(summary, Op::Patch { object: steps::pinned(live), changes })
        }))
    }
}

impl Job for Install {
    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.0.stackit, scene)
    }

    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        COMPONENT.checks(&self.0, scene)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let mut bundle = COMPONENT.bundle(&self.0, scene)?;
        part(&mut bundle, "CSIDriver", |object| reference(object) == CSI_DRIVER_KIND.named(CSI_DRIVER))?;
        let plugin = part(&mut bundle, "node plugin", |object| reference(object) == node_plugin())?.clone();
        let grant =
            scc::grant(scene, NODE_SCC, CSI_NAMESPACE, account_of(&plugin["spec"]["template"]["spec"]))?;
        let class = class_of(&mut bundle)?;
        let (default, class) = (self.choose_default(class, scene)?, reference(class).name);

        let mut steps = vec![steps::namespace(CSI_NAMESPACE)];
        steps.extend(COMPONENT.steps(&self.0, &bundle, grant, scene)?);
        steps.push(steps::phase(
            "Wait until the node plugin runs on the nodes",
            NODES,
            Effect::Waits,
            Vec::new(),
        ));
        steps.extend(default);
        steps.extend(trial::steps(&self.0, &plugin, &class, scene)?);
        Ok(COMPONENT.plan(format!("Install the CSI driver {}", bundle.release), steps))
    }

    fn next(&self, phase: &str, scene: &Scene) -> Result<Next> {
        let plugin = scene.object(&node_plugin())?;
        let plugin = plugin.ok_or_else(|| Error::failed(format!("{} does not exist", node_plugin())))?;
        if phase == NODES { rollout(plugin, scene) } else { trial::next(phase, plugin, scene) }
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        COMPONENT.diagnosis(scene)
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        let classes = scene.list(&STORAGE_CLASS, "", "").unwrap_or_default().iter();
        let line = |class: &Value| {
            let default = if StorageClass::from(class).is_default { ", the default" } else { "" };
            Line::field("Storage class", format!("{}{default}", reference(class).name))
        };
        let verdict = Line::check(
            Tone::Good,
            "The driver is running, and a test volume was bound, mounted and removed.",
        );
        [verdict].into_iter().chain(classes.filter(|it| it["provisioner"] == CSI_DRIVER).map(line)).collect()
    }
}

/// The plugin tolerates every taint, so a node that is down has a pod that will never be ready.
fn rollout(plugin: &Value, scene: &Scene) -> Result<Next> {
    let nodes = scene.cx.read(&crate::model::objects::node::nodes());
    let down = nodes.iter().filter(|node| !node.is_ready()).count() as u64;
    let number = |field: &str| plugin["status"][field].as_u64().unwrap_or(0);
    let wanted = number("desiredNumberScheduled").saturating_sub(down).max(1);
    let running = number("numberAvailable").min(number("updatedNumberScheduled"));
    let status = match plugin["metadata"]["generation"].as_u64() {
        Some(generation) if number("observedGeneration") < generation => {
            "its controller has not seen it".to_owned()
        }
        _ if running >= wanted => return Ok(Next::Done),
        _ => format!("it runs on {running} of {wanted} nodes"),
    };
    Ok(Next::Wait { status, seconds: ROLLOUT_SECONDS })
}
