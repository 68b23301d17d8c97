//! Upstream's manifests, fetched at a tag or read from a local copy, with their namespaces and images set.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::removal::KINDS;
use super::{Component, Settings};
use crate::model::input::yaml::{self, Document};
use crate::model::objects::cloud_provider::runs;
use crate::model::objects::crossplane::repository;
use crate::model::objects::k8s::{DAEMON_SET, DEPLOYMENT};
use crate::model::plans::manifest::reference;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::text;
use crate::runbook::system::System;

const REPOSITORY: &str = "stackitcloud/cloud-provider-stackit";
const INDEX: &str = "kustomization.yaml";

enum Folder {
    Remote(String),
    Local(PathBuf),
}

impl Folder {
    /// The file's whole name, and its text if it exists.
    fn read<'a>(&self, name: &str, system: &System<'a>) -> Result<(String, Option<&'a str>)> {
        match self {
            Self::Remote(base) => {
                let url = format!("{base}/{name}");
                let remedy =
                    "Check release and the network, or set manifests to a local copy of the repository.";
                let text = system.download(&url).map_err(|error| error.remedy(remedy))?;
                Ok((url, Some(text)))
            }
            Self::Local(folder) => {
                Ok((folder.join(name).display().to_string(), system.file(&folder.join(name))?))
            }
        }
    }
}

pub fn origin(settings: &Settings, release: &str) -> String {
    settings
        .manifests
        .as_ref()
        .map_or(format!("{REPOSITORY} at {release}"), |path| path.display().to_string())
}

pub fn is_workload(object: &Value) -> bool {
    [DEPLOYMENT, DAEMON_SET].contains(&reference(object).kind)
}

/// What pods need comes before them.
pub fn load(
    component: &Component,
    settings: &Settings,
    release: &str,
    system: &System,
) -> Result<Vec<Value>> {
    let (folder, names) = match settings.manifests.as_deref() {
        Some(file) if file.extension().is_some_and(|it| it == "yaml" || it == "yml" || it == "json") => {
            (Folder::Local(PathBuf::new()), vec![file.display().to_string()])
        }
        local => {
            let base = format!(
                "https://raw.githubusercontent.com/{REPOSITORY}/{release}/deploy/{}",
                component.folder
            );
            let folder = local.map(|root| local_folder(component, root, system)).transpose()?;
            let folder = folder.map_or(Folder::Remote(base), Folder::Local);
            let names = file_names(component, &folder, system)?;
            (folder, names)
        }
    };
    // All are asked for before the first is needed, so that they are fetched together.
    let files: Vec<_> = names.iter().map(|name| folder.read(name, system)).collect();
    let mut objects = Vec::new();
    for file in files {
        let (name, text) = file?;
        let text = text.ok_or_else(|| Error::usage(format!("{name} does not exist")))?;
        for document in yaml::read(&name, text.as_bytes())? {
            objects.push(accepted(document)?);
        }
    }
    objects.sort_by_key(is_workload);
    Ok(objects)
}

/// The path may be the repository, its `deploy` folder, or the component's own.
fn local_folder(component: &Component, root: &Path, system: &System) -> Result<PathBuf> {
    for folder in [root.join("deploy").join(component.folder), root.join(component.folder), root.to_owned()] {
        for name in [INDEX].iter().chain(component.files.first()) {
            if system.file(&folder.join(name))?.is_some() {
                return Ok(folder);
            }
        }
    }
    Err(Error::usage(format!("manifests: {} has no deploy/{}", root.display(), component.folder))
        .remedy(format!("Give a copy of {REPOSITORY}, or one file that holds the objects.")))
}

fn file_names(component: &Component, folder: &Folder, system: &System) -> Result<Vec<String>> {
    let (name, Some(text)) = folder.read(INDEX, system)? else {
        return Ok(component.files.iter().map(|&name| name.to_owned()).collect());
    };
    let index = yaml::read_one(&name, text.as_bytes())?;
    let remedy = "upkeel runs no kustomize. Set manifests to a file with the output of `oc kustomize`";
    let is_plain = |key: &str| ["apiVersion", "kind", "resources"].contains(&key);
    if let Some((_, field)) = index.root().entries().into_iter().find(|(key, _)| !is_plain(key)) {
        return Err(field.error(remedy).into());
    }
    let file = |entry: &yaml::Field| match entry.text() {
        Some(name)
            if !name.starts_with('.')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) =>
        {
            Ok(name.to_owned())
        }
        _ => Err(entry.error(format!("this is not a file beside it. {remedy}")).into()),
    };
    index.at("resources").items().iter().map(file).collect()
}

/// Only kinds that `uninstall` looks for are installed.
fn accepted(document: Document) -> Result<Value> {
    let object = reference(document.value());
    if !KINDS.iter().any(|(kind, _)| *kind == object.kind) {
        return Err(document
            .error("kind", "this install takes no object of this kind. Apply it yourself")
            .into());
    }
    if object.name.is_empty() {
        return Err(document.error("metadata.name", "it is missing").into());
    }
    Ok(document.into_value())
}

fn items_mut<'a>(object: &'a mut Value, pointer: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.pointer_mut(pointer).and_then(Value::as_array_mut).into_iter().flatten()
}

pub fn adapt(
    objects: &mut [Value],
    component: &Component,
    settings: &Settings,
    release: &str,
    region: &str,
) -> Result<()> {
    let accounts = objects.iter().filter(|object| object["kind"] == "ServiceAccount");
    let accounts: Vec<Value> = accounts.map(|account| account["metadata"]["name"].clone()).collect();
    let mut has_deployment = false;
    for object in objects {
        let found = reference(object);
        if KINDS.contains(&(found.kind.clone(), true)) {
            object["metadata"]["namespace"] = component.namespace.into();
        } else if let Some(metadata) = object["metadata"].as_object_mut() {
            metadata.shift_remove("namespace");
        }
        for subject in items_mut(object, "/subjects") {
            if subject["kind"] == "ServiceAccount" && accounts.contains(&subject["name"]) {
                subject["namespace"] = component.namespace.into();
            }
        }
        for list in ["/spec/template/spec/initContainers", "/spec/template/spec/containers"] {
            for container in items_mut(object, list).filter(|container| container["image"].is_string()) {
                let mut image = text(&container["image"]).to_owned();
                // Upstream's tags name a branch, and not always that of the release.
                if runs(container, component.image_name) {
                    image = format!("{}:{release}", repository(&image));
                    has_deployment |= found.kind == DEPLOYMENT && found.name == component.deployment;
                }
                container["image"] = mirrored(&image, &settings.mirrors).into();
                let variables = items_mut(container, "/env");
                for variable in
                    variables.filter(|it| it["name"] == "STACKIT_REGION" && it["value"].is_string())
                {
                    variable["value"] = region.into();
                }
            }
        }
    }
    let Component { deployment, image_name, .. } = component;
    has_deployment.then_some(()).ok_or_else(|| {
        Error::usage(format!(
            "{} has no Deployment {deployment} that runs {image_name}",
            origin(settings, release)
        ))
        .remedy("Check manifests and release in the input file.")
    })
}

/// The longest start that ends at a `/` wins.
pub fn mirrored(image: &str, mirrors: &BTreeMap<String, String>) -> String {
    let fitting = mirrors.iter().filter_map(|(from, to)| {
        let from = from.trim_end_matches('/');
        let rest =
            image.strip_prefix(from).filter(|rest| rest.starts_with('/') || from == repository(image))?;
        Some((rest, to.trim_end_matches('/')))
    });
    fitting.min_by_key(|(rest, _)| rest.len()).map_or(image.to_owned(), |(rest, to)| format!("{to}{rest}"))
}
