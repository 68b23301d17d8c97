//! Installs, as pure rules. A [`Runbook`] knows its input files; given valid ones it makes a [`Job`],
//! which turns what it sees of the world into a checklist and a plan. `app` does the looking and the running.

pub mod credential;
pub mod form;
mod gpu_node;
pub mod guide;
pub mod helm;
mod ingress_tls;
pub mod inputs;
mod jumpstarter;
pub mod leftovers;
pub mod obstacles;
pub mod olm;
mod provider;
pub mod scc;
mod sco;
pub mod site;
mod stackit;
pub mod steps;
pub mod system;
#[cfg(test)]
pub mod testing;

use std::path::PathBuf;

use serde::Serialize;

use self::form::{Answers, Question};
use self::inputs::{Flag, InputFile, Inputs};
use self::system::System;
use crate::model::findings::pane::Pane;
use crate::model::input::yaml::{Document, Problem};
use crate::model::plans::op::Step;
use crate::model::plans::plan::Plan;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone};

pub fn all() -> Vec<&'static dyn Runbook> {
    vec![
        &sco::Sco,
        &jumpstarter::Jumpstarter,
        &stackit::Stackit,
        &ingress_tls::IngressTls,
        &gpu_node::GpuNode,
        &provider::CCM,
        &provider::CSI,
    ]
}

pub trait Runbook: Sync {
    /// The `WHAT` of `upkeel install WHAT`.
    fn name(&self) -> &'static str;

    /// What it installs, in a few words.
    fn title(&self) -> &'static str;

    /// The pane whose `i` offers it first.
    fn pane(&self) -> Pane;

    /// Its own flags. `-f`, `--dry-run`, `--yes`, `--timeout` and `--confirm` are common to all.
    fn flags(&self) -> &'static [Flag] {
        &[]
    }

    /// The commented files that `init` writes. Only the flags of `inputs` are set.
    fn templates(&self, inputs: &Inputs) -> Result<Vec<InputFile>>;

    /// Whether a document is one of its inputs, by content alone.
    fn recognises(&self, document: &Document) -> bool;

    /// Checks recognised documents, alone and against each other. Any of them may be missing.
    fn validate(&self, documents: &[Document]) -> Vec<Problem>;

    /// Whether it is installed, in a few words, for the list under `i`.
    fn state(&self, system: &System) -> Result<Line>;

    /// The console's form, with defaults taken from the cluster.
    fn form(&self, system: &System) -> Vec<Question>;

    /// The input files that the answers stand for. They are validated like any others.
    fn fill(&self, answers: &Answers) -> Vec<InputFile>;

    /// `inputs` have passed [`Runbook::validate`]. A missing file or a wrong flag is a usage error.
    fn install(&self, inputs: &Inputs) -> Result<Box<dyn Job>>;

    fn uninstall(&self, inputs: &Inputs) -> Result<Box<dyn Job>>;
}

/// One install or uninstall. Each method is called again and again, until all that it asked of the system
/// has been seen, and only that last answer counts.
pub trait Job: Send + Sync {
    /// Preflight. A failed check stops the run before anything is changed.
    fn checklist(&self, _scene: &System) -> Vec<PreflightCheck> {
        Vec::new()
    }

    /// All that will be done, in order. Steps that a live look finds done are dropped before the user sees it,
    /// so applies and waits may be listed regardless. What cannot be known yet is a [`steps::phase`].
    fn plan(&self, system: &System) -> Result<Plan>;

    /// What else the plan could do, if the user says so.
    fn extra(&self, _scene: &System) -> Option<Extra> {
        None
    }

    /// What a phase of the confirmed plan does now. It is asked afresh until the answer is [`Next::Done`].
    fn next(&self, phase: &str, _scene: &System) -> Result<Next> {
        Err(Error::failed(format!("this install has no phase {phase}")))
    }

    /// The seconds that a phase may wait, where `--timeout` must not replace them.
    fn limit(&self, _phase: &str) -> Option<u64> {
        None
    }

    /// Lines to show beside the running steps, such as a tree that grows.
    fn live(&self, _scene: &System) -> Vec<Line> {
        Vec::new()
    }

    /// What holds things up, after a step has failed or timed out.
    fn diagnose(&self, _scene: &System) -> Vec<Line> {
        Vec::new()
    }

    /// What to tell the user at the end, also when there was nothing to do.
    fn closing(&self, _scene: &System) -> Vec<Line> {
        Vec::new()
    }

    /// Steps that render into `dir`, for `--dry-run DIR`. The plan's own manifests are saved anyway.
    fn render(&self, _dir: &std::path::Path, _scene: &System) -> Result<Vec<Step>> {
        Ok(Vec::new())
    }

    fn cluster(&self) -> Cluster {
        Cluster::Current
    }

    /// The STACKIT project to work in, if not the configured one.
    fn project(&self, _scene: &System) -> Option<site::ProjectChoice> {
        None
    }

    /// Whether the inputs name the target, so that `--yes` needs no `--confirm` beside it.
    fn inputs_name_the_target(&self) -> bool {
        false
    }
}

/// A question for a terminal. A yes to it stands for one of the runbook's switches.
#[derive(Debug, Clone)]
pub struct Extra {
    pub flag: &'static str,
    /// What it is about.
    pub lines: Vec<Line>,
    pub question: &'static str,
}

/// The cluster that a job's system and steps reach.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cluster {
    /// That of the user's context.
    Current,
    /// The job's own, once this kubeconfig exists, and none before. The user's is never touched.
    Own(PathBuf),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Next {
    /// These steps, and then the question again. They may do no more than the phase's effect allows.
    Run(Vec<Step>),
    /// The question again shortly. The phase fails if it has waited `seconds` since it last ran a step.
    Wait {
        status: String,
        seconds: u64,
    },
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PreflightResult {
    Pass,
    Warn,
    Fail,
}

/// One line of the preflight checklist.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PreflightCheck {
    pub name: String,
    pub verdict: PreflightResult,
    /// What was found and, unless it passed, what to do.
    pub detail: String,
}

impl PreflightCheck {
    pub fn pass(name: &str, detail: impl Into<String>) -> Self {
        Self { name: name.to_owned(), verdict: PreflightResult::Pass, detail: detail.into() }
    }

    pub fn warn(name: &str, detail: impl Into<String>) -> Self {
        Self { verdict: PreflightResult::Warn, ..Self::pass(name, detail) }
    }

    pub fn fail(name: &str, detail: impl Into<String>) -> Self {
        Self { verdict: PreflightResult::Fail, ..Self::pass(name, detail) }
    }

    pub fn required(name: &str, found: Result<String>) -> Self {
        found.map_or_else(|error| Self::fail(name, error.to_string()), |detail| Self::pass(name, detail))
    }

    /// A check that could not look is a warning, never a pass.
    pub fn or_unknown(name: &str, check: Result<Self>) -> Self {
        check.unwrap_or_else(|error| Self::warn(name, format!("cannot tell: {error}")))
    }

    pub fn line(&self) -> Line {
        let tone = match self.verdict {
            PreflightResult::Pass => Tone::Good,
            PreflightResult::Warn => Tone::Warn,
            PreflightResult::Fail => Tone::Bad,
        };
        Line::check(tone, Line::field(&self.name, &self.detail))
    }
}
