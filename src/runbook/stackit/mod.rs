//! OpenShift on STACKIT, from an empty project to `install-complete`.

mod balancer_file;
mod dependents;
mod files;
mod form;
mod install;
mod phases;
pub mod preflight;
mod quotas;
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
pub use self::quotas::quotas;
pub use self::spec::{DEFAULT_DISK, DEFAULT_MACHINE_TYPE, Machine, WORKER_CLASS};
pub use self::state::{Folder, State};
use super::form::{Answers, Question};
use super::inputs::{Flag, InputFile, Inputs, Takes, Verb};
use super::system::System;
use super::{Job, Runbook};
use crate::model::findings::pane::Pane;
use crate::model::input::yaml::{Document, Problem};
use crate::model::objects::stackit::Inventory;
use crate::model::plans::inquiry::Inquiry;
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone, list};

const FILE_NAME: &str = "stackit.yaml";

const FLAGS: &[Flag] = &[
    Flag::new(
        &[Verb::Uninstall],
        "cluster",
        Takes::Text("NAME"),
        "Which cluster, when there is no file and the project has several",
    ),
    Flag::new(
        &[Verb::Uninstall],
        uninstall::DELETE_VOLUMES,
        Takes::Nothing,
        "Also delete the volumes of the cluster's claims, and the data on them",
    ),
];

pub struct Stackit;

impl Runbook for Stackit {
    fn name(&self) -> &'static str {
        "stackit"
    }

    fn title(&self) -> &'static str {
        "OpenShift on STACKIT"
    }

    fn pane(&self) -> Pane {
        Pane::Stackit
    }

    fn flags(&self) -> &'static [Flag] {
        FLAGS
    }

    fn templates(&self, _: &Inputs) -> Result<Vec<InputFile>> {
        Ok(vec![InputFile::new(FILE_NAME, include_str!("../../../assets/init/stackit/stackit.yaml"))])
    }

    fn recognises(&self, document: &Document) -> bool {
        Sort::of(document).is_some()
    }

    fn validate(&self, documents: &[Document]) -> Vec<Problem> {
        validate::all(documents)
    }

    fn state(&self, system: &System) -> Result<Line> {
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

    fn form(&self, system: &System) -> Vec<Question> {
        form::questions(system)
    }

    fn fill(&self, answers: &Answers) -> Vec<InputFile> {
        vec![InputFile::new(FILE_NAME, form::file(answers))]
    }

    fn install(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(install::Install(spec::Spec::new(inputs)?)))
    }

    fn uninstall(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(uninstall::Uninstall::new(inputs)?))
    }
}

fn inventory(system: &System) -> Result<Inventory> {
    system.look_as(Inquiry::StackitInventory)
}
