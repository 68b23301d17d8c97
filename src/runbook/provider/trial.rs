//! Proves the driver: a claim binds, and a pod writes to its volume. Both are then removed.

use serde_json::{Value, json};

use super::csi::COMPONENT;
use super::removal::GONE_SECONDS;
use super::{Settings, mirrored};
use crate::model::objects::cloud_provider::{CSI_DRIVER, CSI_NAMESPACE, ProviderWorkload};
use crate::model::objects::k8s::event::{events, telling_event};
use crate::model::objects::k8s::{CSI_DRIVER_KIND, POD, VOLUME, VOLUME_CLAIM};
use crate::model::plans::manifest::{created_by, reference};
use crate::model::plans::op::install::Effect;
use crate::model::plans::op::{FieldPath, Step};
use crate::model::text::error::{Error, Result};
use crate::model::text::json::text;
use crate::model::world::object::{Kind, Meta, ObjectRef};
use crate::runbook::system::System;
use crate::runbook::{Next, obstacles, steps};

const NAME: &str = "upkeel-volume-test";
const IMAGE: &str = "registry.access.redhat.com/ubi9/ubi-micro:latest";
/// On the CSIDriver, the image that passed. A second run then has nothing to prove.
const PASSED: [&str; 3] = ["metadata", "annotations", "upkeel/tested-with"];
const MOUNT: &str = "mount";
const CLEAN_UP: &str = "clean-up";
const SECONDS: u64 = 600;

fn object(kind: Kind) -> ObjectRef {
    kind.at(CSI_NAMESPACE, NAME)
}

fn claim(class: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": NAME, "namespace": CSI_NAMESPACE},
        "spec": {"accessModes": ["ReadWriteOnce"], "storageClassName": class, "resources": {"requests": {"storage": "1Gi"}}},
    })
}

/// It runs as an ordinary workload would, and not with the constraint of the admin who creates it.
fn pod(image: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Pod",
        "metadata": {"name": NAME, "namespace": CSI_NAMESPACE, "annotations": {"openshift.io/required-scc": "restricted-v2"}},
        "spec": {
            "restartPolicy": "Never",
            "automountServiceAccountToken": false,
            "containers": [{
                "name": "test", "image": image,
                "command": ["/bin/sh", "-c", "echo upkeel > /pvc/test && test -s /pvc/test"],
                "terminationMessagePolicy": "FallbackToLogsOnError",
                "volumeMounts": [{"name": "pvc", "mountPath": "/pvc"}],
            }],
            "volumes": [{"name": "pvc", "persistentVolumeClaim": {"claimName": NAME}}],
        },
    })
}

fn has_passed(plugin: &Value, system: &System) -> Result<bool> {
    let driver = system.object(&CSI_DRIVER_KIND.named(CSI_DRIVER))?;
    Ok(driver
        .is_some_and(|driver| *FieldPath::new(&PASSED).get(driver) == ProviderWorkload::from(plugin).image))
}

pub fn is_its_volume(volume: &Value) -> bool {
    let claim = &volume["spec"]["claimRef"];
    claim["namespace"] == CSI_NAMESPACE && claim["name"] == NAME
}

/// Only the driver can delete the volume, so that is waited for.
pub fn removal(system: &System) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for object in [object(POD), object(VOLUME_CLAIM)] {
        if let Some(live) = system.object(&object)? {
            if created_by(live) != Some(COMPONENT.name) {
                return Err(Error::failed(format!("{object} is not upkeel's"))
                    .remedy("Delete it, or give it another name."));
            }
            steps.extend([steps::delete(live), steps::wait_gone(object, GONE_SECONDS)]);
        }
    }
    for volume in system.list(&VOLUME, "", "")?.iter().filter(|volume| is_its_volume(volume)) {
        if volume["spec"]["persistentVolumeReclaimPolicy"] != "Delete" {
            let path = ["spec", "persistentVolumeReclaimPolicy"];
            steps.insert(0, steps::set("Let the test volume go with its claim", volume, &path, "Delete"));
        }
        steps.push(steps::wait_gone(reference(volume), GONE_SECONDS));
    }
    Ok(steps)
}

pub fn steps(settings: &Settings, plugin: &Value, class: &str, system: &System) -> Result<Vec<Step>> {
    let leftovers = removal(system)?;
    if has_passed(plugin, system)? {
        return Ok(leftovers);
    }
    let image = settings.test_image.clone().unwrap_or_else(|| mirrored(IMAGE, &settings.mirrors));
    // The pod of an earlier run may have failed, or have used another version.
    let earlier = system.object(&object(POD))?.into_iter();
    let mut steps: Vec<_> = earlier.flat_map(|pod| steps::delete_and_wait(pod, GONE_SECONDS)).collect();
    let outline =
        vec!["Notes the result on the CSIDriver, and deletes the pod, the claim and its volume.".into()];
    steps.extend([
        steps::create(claim(class)),
        steps::create(pod(&image)),
        steps::wait_phase("Wait until the claim is bound and the pod has written to it", MOUNT),
        steps::phase("Remove the test", CLEAN_UP, Effect::Irreversible, outline),
    ]);
    Ok(steps)
}

pub fn next(phase: &str, plugin: &Value, system: &System) -> Result<Next> {
    if phase == MOUNT {
        return progress(system);
    }
    let mut steps = removal(system)?;
    let driver = system.object(&CSI_DRIVER_KIND.named(CSI_DRIVER))?;
    if let Some(driver) = driver.filter(|_| has_passed(plugin, system) == Ok(false)) {
        let image = ProviderWorkload::from(plugin).image;
        steps.insert(0, steps::set("Note that the test passed", driver, &PASSED, image));
    }
    Ok(Next::run(steps))
}

fn progress(system: &System) -> Result<Next> {
    let (claim, pod) = (system.object(&object(VOLUME_CLAIM)), system.object(&object(POD)));
    let (Some(claim), Some(pod)) = (claim?, pod?) else {
        return Err(Error::failed("the test's claim or pod has been deleted"));
    };
    let (stuck, status) = match (claim["status"]["phase"] == "Bound", text(&pod["status"]["phase"])) {
        (true, "Succeeded") => return Ok(Next::Done),
        (_, "Failed") => {
            let ending = &pod["status"]["containerStatuses"][0]["state"]["terminated"]["message"];
            let why = ending.as_str().or(pod["status"]["message"].as_str()).unwrap_or("see its log");
            return Err(Error::failed(format!(
                "{} could not write to its volume: {}",
                object(POD),
                why.trim()
            )));
        }
        (false, _) => (claim, "the claim is not bound".to_owned()),
        (true, _) => {
            (pod, format!("the claim is bound; the pod: {}", obstacles::pod(pod).unwrap_or("running".into())))
        }
    };
    let meta: Meta = serde_json::from_value(stuck["metadata"].clone()).unwrap_or_default();
    let events = system.cx.hint(&events(&reference(stuck).kind).within(CSI_NAMESPACE));
    let warning = telling_event(&events, &meta).filter(|event| event.is_warning);
    let status =
        warning.map_or(status.clone(), |event| format!("{status}. {}: {}", event.reason, event.message));
    Ok(Next::Wait { status, seconds: SECONDS })
}
