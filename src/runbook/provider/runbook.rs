//! The one runbook of both components.

use super::{Component, InputKind, Settings, ccm, csi};
use crate::model::findings::pane::Pane;
use crate::model::input::yaml::{Document, Problem};
use crate::model::plans::plan::Plan;
use crate::model::text::Line;
use crate::model::text::error::Result;
use crate::runbook::form::{Answers, Question};
use crate::runbook::inputs::{InputFile, Inputs};
use crate::runbook::site::{self, ProjectChoice};
use crate::runbook::system::System;
use crate::runbook::{Job, Next, PreflightCheck, Runbook};

impl Runbook for Component {
    fn name(&self) -> &'static str {
        self.name
    }

    fn title(&self) -> &'static str {
        self.title
    }

    fn pane(&self) -> Pane {
        Pane::Stackit
    }

    fn templates(&self, _: &Inputs) -> Result<Vec<InputFile>> {
        Ok(vec![self.input_file(self.template)])
    }

    fn recognises(&self, document: &Document) -> bool {
        document.kind() == <&str>::from(self.kind) || super::settings::is_cloud_config(document)
    }

    fn validate(&self, documents: &[Document]) -> Vec<Problem> {
        self.all_problems(documents)
    }

    fn state(&self, system: &System) -> Result<Line> {
        self.summary(system)
    }

    fn form(&self, system: &System) -> Vec<Question> {
        let mut questions = self.questions(system);
        questions.extend((self.kind == InputKind::StackitCsi).then(|| csi::question(system)).flatten());
        questions
    }

    fn fill(&self, answers: &Answers) -> Vec<InputFile> {
        vec![self.input_file(self.answered(answers))]
    }

    fn install(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(Install(*self, Settings::read(inputs)?)))
    }

    fn uninstall(&self, inputs: &Inputs) -> Result<Box<dyn Job>> {
        Ok(Box::new(Uninstall(*self, Settings::read(inputs)?)))
    }
}

impl Component {
    fn input_file(&self, text: impl Into<String>) -> InputFile {
        InputFile::new(&format!("{}.yaml", self.name), text)
    }
}

struct Install(Component, Settings);

impl Job for Install {
    fn project(&self, system: &System) -> Option<ProjectChoice> {
        site::project(&self.1.stackit, system)
    }

    fn checklist(&self, system: &System) -> Vec<PreflightCheck> {
        let mut checks = self.0.checks(&self.1, system);
        checks.extend((self.0.kind == InputKind::StackitCcm).then(|| ccm::services_check(system)));
        checks
    }

    fn plan(&self, system: &System) -> Result<Plan> {
        let Self(component, settings) = self;
        let mut bundle = component.bundle(settings, system)?;
        let steps = match component.kind {
            InputKind::StackitCcm => ccm::steps(settings, &mut bundle, system)?,
            InputKind::StackitCsi => csi::steps(settings, &mut bundle, system)?,
        };
        Ok(component.plan(format!("Install the {} {}", component.noun, bundle.release), steps))
    }

    /// Only the driver has phases.
    fn next(&self, phase: &str, system: &System) -> Result<Next> {
        csi::next(phase, system)
    }

    fn diagnose(&self, system: &System) -> Vec<Line> {
        self.0.diagnosis(system)
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        match self.0.kind {
            InputKind::StackitCcm => ccm::closing(),
            InputKind::StackitCsi => csi::closing(system),
        }
    }
}

struct Uninstall(Component, Settings);

impl Job for Uninstall {
    fn project(&self, system: &System) -> Option<ProjectChoice> {
        site::project(&self.1.stackit, system)
    }

    fn plan(&self, system: &System) -> Result<Plan> {
        let Self(component, settings) = self;
        let mut plan = component.plan(format!("Uninstall the {}", component.noun), Vec::new());
        match component.kind {
            InputKind::StackitCcm => ccm::remove(settings, system, &mut plan)?,
            InputKind::StackitCsi => csi::remove(settings, system, &mut plan)?,
        }
        Ok(plan)
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        Vec::from_iter(self.0.hand_made(system).ok().flatten())
    }
}
