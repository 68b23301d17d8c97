//! STACKIT's CSI driver for block storage.

mod install;
mod trial;
mod uninstall;

use super::form::{Answers, Question};
use super::inputs::{InputFile, Inputs};
use super::provider::{Component, Settings};
use super::scene::Scene;
use super::{Job, Runbook};
use crate::model::error::Result;
use crate::model::objects::cloud_provider::{CSI_CONTROLLER, CSI_IMAGE, CSI_NAMESPACE, SYSTEM_NAMESPACE};
use crate::model::pane::Pane;
use crate::model::text::Line;
use crate::model::yaml::{Document, Problem};

pub const COMPONENT: Component = Component {
    name: "csi",
    kind: "StackitCsi",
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

pub struct Csi;

impl Runbook for Csi {
    fn name(&self) -> &'static str {
        COMPONENT.name
    }

    fn title(&self) -> &'static str {
        "STACKIT's CSI driver for volumes"
    }

    fn pane(&self) -> Pane {
        Pane::Stackit
    }

    fn templates(&self, _: &Inputs) -> Result<Vec<InputFile>> {
        Ok(vec![InputFile::new("csi.yaml", include_str!("../../../assets/init/csi/csi.yaml"))])
    }

    fn recognises(&self, document: &Document) -> bool {
        COMPONENT.recognises(document)
    }

    fn validate(&self, documents: &[Document]) -> Vec<Problem> {
        COMPONENT.validate(documents)
    }

    fn state(&self, scene: &Scene) -> Result<Line> {
        COMPONENT.state(scene)
    }

    fn form(&self, scene: &Scene) -> Vec<Question> {
        let mut questions = COMPONENT.questions(scene);
        if install::default_classes(scene).is_ok_and(|defaults| defaults.is_empty()) {
            let help = "Whether claims that name no storage class get STACKIT's.";
            questions.push(Question::choice("defaultClass", "Default class", help, &["yes", "no"]));
        }
        questions
    }

    fn fill(&self, answers: &Answers) -> Vec<InputFile> {
        COMPONENT.fill(answers)
    }

    fn install(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(install::Install(Settings::read(inputs)?)))
    }

    fn uninstall(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(uninstall::Uninstall(Settings::read(inputs)?)))
    }
}
