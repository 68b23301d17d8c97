//! Removes the driver, but never from under a volume.

use serde_json::Value;

use super::{COMPONENT, trial};
use crate::model::error::{Error, Result};
use crate::model::json::{items, text};
use crate::model::manifest::{created_by, reference};
use crate::model::objects::cloud_provider::CSI_DRIVER;
use crate::model::objects::storage::{STORAGE_CLASS, VOLUME};
use crate::model::objects::workload::POD;
use crate::model::plan::Plan;
use crate::model::text::{Line, count, list};
use crate::runbook::Job;
use crate::runbook::provider::Settings;
use crate::runbook::scene::Scene;
use crate::runbook::site::{self, ProjectChoice};

pub struct Uninstall(pub Settings);

/// Persistent volumes by their claims, and those that pods hold inline.
fn volumes(scene: &Scene) -> Result<Vec<String>> {
    let (volumes, pods) = (scene.list(&VOLUME, "", ""), scene.list(&POD, "", ""));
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

impl Job for Uninstall {
    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.0.stackit, scene)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let mut plan = COMPONENT.plan("Uninstall the CSI driver".to_owned(), Vec::new());
        let volumes = volumes(scene)?;
        if !volumes.is_empty() {
            let (amount, names) = (count(volumes.len(), "volume"), list(&volumes, 4));
            return Err(Error::failed(format!("the driver still has {amount}: {names}"))
                .remedy("Without it they could be neither mounted nor deleted. Delete them first."));
        }
        if COMPONENT.hand_made(scene)?.is_some() {
            return Ok(plan);
        }
        plan.steps = trial::removal(scene)?;
        COMPONENT.remove(&self.0, scene, &mut plan)?;
        let classes = scene.list(&STORAGE_CLASS, "", "")?.iter();
        let foreign =
            classes.filter(|it| it["provisioner"] == CSI_DRIVER && created_by(it) != Some(COMPONENT.name));
        plan.notes.extend(
            foreign.map(|it| format!("{} is not upkeel's, and stays with no driver.", reference(it)).into()),
        );
        Ok(plan)
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        Vec::from_iter(COMPONENT.hand_made(scene).ok().flatten())
    }
}
