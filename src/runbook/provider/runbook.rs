//! The one runbook of both components.

use super::{Component, InputKind, Settings, ccm, csi};
use crate::model::error::Result;
use crate::model::pane::Pane;
use crate::model::plan::Plan;
use crate::model::text::Line;
use crate::model::yaml::{Document, Problem};
use crate::runbook::form::{Answers, Question};
use crate::runbook::inputs::{InputFile, Inputs};
use crate::runbook::scene::Scene;
use crate::runbook::site::{self, ProjectChoice};
use crate::runbook::{Check, Job, Next, Runbook};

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

    fn state(&self, scene: &Scene) -> Result<Line> {
        self.summary(scene)
    }

    fn form(&self, scene: &Scene) -> Vec<Question> {
        let mut questions = self.questions(scene);
        questions.extend((self.kind == InputKind::StackitCsi).then(|| csi::question(scene)).flatten());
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
    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.1.stackit, scene)
    }

    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        let mut checks = self.0.checks(&self.1, scene);
        checks.extend((self.0.kind == InputKind::StackitCcm).then(|| ccm::services_check(scene)));
        checks
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let Self(component, settings) = self;
        let mut bundle = component.bundle(settings, scene)?;
        let steps = match component.kind {
            InputKind::StackitCcm => ccm::steps(settings, &mut bundle, scene)?,
            InputKind::StackitCsi => csi::steps(settings, &mut bundle, scene)?,
        };
        Ok(component.plan(format!("Install the {} {}", component.noun, bundle.release), steps))
    }

    /// Only the driver has phases.
    fn next(&self, phase: &str, scene: &Scene) -> Result<Next> {
        csi::next(phase, scene)
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        self.0.diagnosis(scene)
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        match self.0.kind {
            InputKind::StackitCcm => ccm::closing(),
            InputKind::StackitCsi => csi::closing(scene),
        }
    }
}

struct Uninstall(Component, Settings);

impl Job for Uninstall {
    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.1.stackit, scene)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let Self(component, settings) = self;
        let mut plan = component.plan(format!("Uninstall the {}", component.noun), Vec::new());
        match component.kind {
            InputKind::StackitCcm => ccm::remove(settings, scene, &mut plan)?,
            InputKind::StackitCsi => csi::remove(settings, scene, &mut plan)?,
        }
        Ok(plan)
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        Vec::from_iter(self.0.hand_made(scene).ok().flatten())
    }
}
