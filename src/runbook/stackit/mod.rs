//! OpenShift on STACKIT, from an empty project to `install-complete`.

mod balancer_file;
mod changes;
mod cost;
mod dependents;
mod difference;
mod files;
mod fixed;
mod form;
mod install;
mod phases;
mod pools;
pub mod preflight;
mod quotas;
mod remains;
mod spec;
mod state;
mod survey;
#[cfg(test)]
mod tests;
mod uninstall;
mod validate;
pub mod waves;
pub mod zones;

use std::collections::BTreeSet;

use self::files::Sort;
pub use self::files::overlap;
pub use self::quotas::quotas;
pub use self::spec::{DEFAULT_DISK, DEFAULT_MACHINE_TYPE, Machine, Names, Spec, WORKER_CLASS, default_class};
pub use self::state::{Folder, State};
pub use self::uninstall::Uninstall;
pub use self::validate::pull_secret_fault;
use super::Runbook;
use super::inputs::{Flag, InputFile, Inputs, Takes};
use super::system::System;
use crate::model::findings::pane::Pane;
use crate::model::objects::stackit::Inventory;
use crate::model::plans::inquiry::Inquiry;
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone, list};

const FILE_NAME: &str = "stackit.yaml";

const FLAGS: &[Flag] = &[
    Flag::uninstall(
        "cluster",
        Takes::Text("NAME"),
        "Which cluster, when there is no file and the project has several",
    ),
    Flag::uninstall(
        uninstall::DELETE_VOLUMES,
        Takes::Nothing,
        "Also delete the volumes of the cluster's claims, and the data on them",
    ),
];

pub const RUNBOOK: Runbook = Runbook {
    name: "stackit",
    title: "OpenShift on STACKIT",
    pane: Pane::Stackit,
    flags: FLAGS,
    templates,
    recognises: |document| Sort::of(document).is_some(),
    validate: validate::all,
    state,
    form: form::questions,
    fill: |answers| vec![InputFile::new(FILE_NAME, form::file(answers))],
    install: |inputs| Ok(Box::new(install::Install(spec::Spec::new(inputs)?))),
    uninstall: |inputs| Ok(Box::new(uninstall::Uninstall::new(inputs)?)),
};

/// That of the cluster which the inputs describe, if there are any.
pub fn folder(inputs: &Inputs) -> Result<Option<Folder>> {
    (!inputs.documents.is_empty()).then(|| Ok(spec::Spec::new(inputs)?.folder)).transpose()
}

fn templates(_: &Inputs) -> Result<Vec<InputFile>> {
    Ok(vec![InputFile::new(FILE_NAME, include_str!("../../../assets/init/stackit/stackit.yaml"))])
}

fn state(system: &System) -> Result<Line> {
    let inventory = inventory(system)?;
    let owners: BTreeSet<_> = inventory
        .servers
        .iter()
        .filter(|server| !server.is_added())
        .filter_map(|server| server.labels.owner())
        .collect();
    Ok(match list(owners.iter().map(|owner| owner.cluster_name()), 3) {
        names if names.is_empty() => Line::toned(Tone::Dim, "no cluster of upkeel's in the project"),
        names => format!("the project has {names}").into(),
    })
}

fn inventory(system: &System) -> Result<Inventory> {
    system.ask_as(Inquiry::StackitInventory)
}
