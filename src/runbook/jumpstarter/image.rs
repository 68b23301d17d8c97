//! The servers' image. The CRD's default is built from upstream's main branch, whatever the operator's release.

use serde_json::Value;

use super::operator::{self, OperatorSource, PACKAGE};
use crate::model::objects::jumpstarter::spec::Spec;
use crate::model::objects::olm::PACKAGE_MANIFEST;
use crate::model::plans::manifest::reference;
use crate::model::text::json::{items, text};
use crate::runbook::checklist::{Assessment, pass, warn};
use crate::runbook::system::System;

pub const REPOSITORY: &str = "quay.io/jumpstarter-dev/jumpstarter-controller";

/// Images are tagged without the release's `v`.
pub fn tag(release: Option<&str>) -> &str {
    release.unwrap_or(operator::RELEASE).trim_start_matches('v')
}

/// The release of the operator that is there or will be, if that can be told.
pub fn operator_release(system: &System, supply: &OperatorSource) -> Option<String> {
    let release = match supply {
        OperatorSource::Subscribe(subscription) => subscribed(system, subscription),
        OperatorSource::Subscribed(object) => subscribed(system, system.object(object).ok()??),
        OperatorSource::Running(object) => of_deployment(system.object(object).ok()??),
        OperatorSource::Nothing => of_deployment(system.object(&operator::deployment(system).ok()??).ok()??),
        OperatorSource::Apply { origin, objects } => {
            let deployment = operator::operator_in(objects)?;
            let in_url = || origin.split_once("/releases/download/")?.1.split('/').next();
            of_deployment(objects.iter().find(|object| reference(object) == deployment)?).or_else(in_url)
        }
    };
    release.map(|release| tag(Some(release)).to_owned())
}

fn of_deployment(deployment: &Value) -> Option<&str> {
    let images = items(&deployment["spec"]["template"]["spec"]["containers"]).map(|it| text(&it["image"]));
    let own = images.filter(|image| image.contains(PACKAGE));
    own.filter_map(tag_of).find(|tag| operator::is_tag(tag))
}

fn tag_of(image: &str) -> Option<&str> {
    Some(image.split('@').next()?.rsplit('/').next()?.split_once(':')?.1)
}

fn subscribed<'a>(system: &System<'a>, subscription: &'a Value) -> Option<&'a str> {
    let (spec, status) = (&subscription["spec"], &subscription["status"]);
    let offered = || {
        let package = system.object(&PACKAGE_MANIFEST.at(text(&spec["sourceNamespace"]), PACKAGE)).ok()??;
        let channel = spec["channel"].as_str().or(package["status"]["defaultChannel"].as_str())?;
        items(&package["status"]["channels"]).find(|it| it["name"] == channel)?["currentCSV"].as_str()
    };
    let named = [&status["installedCSV"], &status["currentCSV"], &spec["startingCSV"]];
    named.into_iter().find_map(Value::as_str).or_else(offered)?.strip_prefix(PACKAGE)?.strip_prefix('.')
}

/// Sets each image that the manifest leaves out. An instance that exists keeps the one that it runs.
pub fn pin(manifest: &mut Value, live: Option<&Value>, release: Option<&str>) {
    for part in ["controller", "routers"] {
        if manifest["spec"][part]["image"].is_null() {
            let running = live.and_then(|live| live["spec"][part]["image"].as_str());
            let pinned = format!("{REPOSITORY}:{}", tag(release));
            manifest["spec"][part]["image"] = running.unwrap_or(&pinned).into();
        }
    }
}

pub fn check(spec: &Spec, release: Option<&str>) -> Assessment {
    let tags = [&spec.controller, &spec.routers].map(|part| match &part.image {
        Some(image) => tag_of(image).unwrap_or(image),
        None => "latest",
    });
    let remedy = "Set controller.image and routers.image to the operator's release";
    match (release, tags.into_iter().find(|tag| Some(*tag) != release)) {
        (Some(release), Some(other)) => {
            warn(format!("the servers run {other}, and the operator is {release}. {remedy}"))
        }
        (None, Some(tag)) => warn(format!("{tag}; cannot tell whether the operator is that release")),
        (_, None) => pass(format!("{}, as the operator", tags[0])),
    }
}
