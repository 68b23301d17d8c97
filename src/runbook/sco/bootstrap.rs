//! What installs: the vendor's `ksp`, or `helm` and a chart plan.

use std::path::Path;

use super::charts::{self, Entry};
use super::files::{Role, claim, with_text};
use super::install::Install;
use super::survey::{Component, Survey};
use super::{NAME, secrets};
use crate::model::input::yaml::{self, to_yaml};
use crate::model::plans::command::Command;
use crate::model::plans::manifest::reference;
use crate::model::plans::op::Step;
use crate::model::text::error::{Error, Result};
use crate::model::text::hidden::Hidden;
use crate::model::text::list;
use crate::runbook::checklist::{Assessment, fail, or_unknown, pass, warn};
use crate::runbook::helm::{self, Chart};
use crate::runbook::system::System;
use crate::runbook::{PreflightCheck, steps};

const CHART_SECONDS: u64 = 300;
/// How many charts `ksp` installs is not public. It has its own limit for each.
const MOST_KSP_CHARTS: u64 = 30;
const FIRST_WITH_STATIC_SEAL: [u32; 3] = [2, 3, 4];
const FIRST_WITH_CERTIFICATE_FILES: [u32; 3] = [2, 9, 0];
const BROKEN_KSP: [[u32; 3]; 2] = [[2, 6, 0], [2, 7, 0]];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Ksp,
    Helm,
}

impl Install {
    pub fn tool(&self, system: &System) -> Result<Tool> {
        Ok(match self.inputs.flag("bootstrap") {
            Some("ksp") => Tool::Ksp,
            Some("helm") => Tool::Helm,
            _ => system.program("ksp")?.map_or(Tool::Helm, |_| Tool::Ksp),
        })
    }

    pub fn chart_seconds(&self) -> u64 {
        self.inputs.timeout.unwrap_or(CHART_SECONDS)
    }

    /// One run does all that is due. Only `ksp` knows the values that it adds to the claims.
    pub fn ksp_up(&self, system: &System, survey: &Survey) -> Step {
        let work = self.work(survey);
        // `ksp` stops at a cluster that it has half installed itself, too.
        let command = self.ksp(system, self.inputs.has("brownfield") || !survey.present.is_empty());
        let claims = self.due_claims(work).map(|claim| reference(&claim).to_string());
        let parts = work.prerequisites.then(|| "the prerequisites".to_owned()).into_iter().chain(claims);
        let command = Command {
            is_irreversible: work.plus && survey.plus.is_empty(),
            ..command.args(self.inputs.has("dev-mode").then_some("--dev-mode"))
        };
        steps::run(format!("Install with ksp: {}", list(parts, 3)), command)
    }

    pub fn helm_steps(&self, system: &System, survey: &Survey) -> Result<Vec<Step>> {
        let login = self.files.login();
        let credentials = login.map(|login| secrets::credentials(&login, self.argocd_namespace(system)));
        let charts = self.due_charts(system, survey)?.into_iter().flat_map(|(_, steps)| steps);
        Ok(credentials.into_iter().flatten().chain(charts).collect())
    }

    /// The charts that are still to install, each with its steps.
    pub fn due_charts(&self, system: &System, survey: &Survey) -> Result<Vec<(Entry, Vec<Step>)>> {
        let mut due = Vec::new();
        let charts = self.charts(system)?;
        let is_provided =
            |component: &Component| charts.iter().any(|(entry, _)| entry.provides == Some(*component));
        if survey.missing().contains(&Component::KspSystem) && !is_provided(&Component::KspSystem) {
            return Err(Error::usage(
                "no chart of the plan provides ksp-system, so no claim could be applied",
            )
            .remedy("Mark its chart with `provides: ksp-system`."));
        }
        for (entry, chart) in &charts {
            // Several charts can provide one component, and the first of them must not rule out the rest.
            let by_us = |component| -> Result<bool> {
                let mut providers = charts.iter().filter(|(other, _)| other.provides == Some(component));
                providers.try_fold(false, |found, (_, other)| Ok(found || other.is_of(system, NAME)?))
            };
            let is_ours = chart.is_of(system, NAME)?;
            let summary = match entry.provides {
                Some(part) if !is_ours && survey.present.contains(&part) && !by_us(part)? => continue,
                Some(part) => format!("Install {part} (release {})", chart.release),
                None => format!("Install release {}", chart.release),
            };
            due.push((entry.clone(), chart.steps(system, summary, NAME, self.chart_seconds())?));
        }
        due.retain(|(_, steps)| !steps.is_empty());
        Ok(due)
    }

    pub fn rendering(&self, dir: &Path, system: &System) -> Result<Vec<Step>> {
        Ok(match self.tool(system)? {
            Tool::Ksp => {
                let command = self.ksp(system, self.inputs.has("brownfield"));
                vec![steps::run("Render with ksp", command.args(["--dry-run", &dir.display().to_string()]))]
            }
            Tool::Helm => self.charts(system)?.iter().map(|(_, chart)| chart.render(dir)).collect(),
        })
    }

    pub fn charts(&self, system: &System) -> Result<Vec<(Entry, Chart)>> {
        let mut plans = self.files.charts.clone();
        if plans.is_empty() {
            let why =
                if self.inputs.flag("bootstrap") == Some("helm") { "" } else { "ksp is not on PATH, and " };
            return Err(Error::usage(format!("{why}there is no chart plan for helm")).remedy(
                "Install the vendor's ksp, or write a plan with `upkeel init sco DIR --bootstrap helm` and give it with -f.",
            ));
        }
        if let Some(path) = self.inputs.flag("extra-charts") {
            let plan = yaml::read_one(path, system.file(Path::new(path))?.unwrap_or_default().as_bytes())?;
            if Role::of(&plan) != Some(Role::Charts) {
                return Err(plan
                    .error("kind", "with helm, --extra-charts takes a `kind: ChartPlan` file")
                    .into());
            }
            yaml::refusal(&super::validate::all(std::slice::from_ref(&plan))).map_or(Ok(()), Err)?;
            plans.push(plan);
        }
        let charts = charts::read(&plans, &self.files, &self.inputs)?;
        if self.inputs.has("trusted-ca") && charts.iter().all(|(entry, _)| entry.trusted_ca_value.is_none()) {
            return Err(Error::usage("no chart of the plan takes --trusted-ca")
                .remedy("Name the value that should hold it in a chart's `trustedCaValue`."));
        }
        Ok(charts)
    }

    /// It gets private copies of the files that upkeel has checked. The extra secrets are left out,
    /// since upkeel creates those itself and so can promise to keep the unseal key.
    fn ksp(&self, system: &System, is_brownfield: bool) -> Command {
        let (files, seconds) = (&self.files, self.chart_seconds());
        let mut command =
            Command::new("ksp", ["up", "--no-prompt", "--kubecontext", &system.cx.target.context]);
        let login = ["registry.username", "registry.password", "registry.token"];
        for (flag, name, content) in [
            ("-c", "kubestack-config-claim.yaml", files.config.as_ref().map(claim)),
            ("-f", "kubestack-plus-claim.yaml", files.plus.as_ref().map(claim)),
            (
                "--registry-secret",
                "registry-secret.yaml",
                files.registry.as_ref().map(|file| with_text(file, &login)),
            ),
            ("--environment-config", "env-config.yaml", files.environment_values()),
        ] {
            if let Some(content) = content {
                command = command.file(flag, name, Hidden::new(to_yaml(&content)));
            }
        }
        for flag in ["extra-charts", "trusted-ca"] {
            command = command
                .args(self.inputs.flag(flag).into_iter().flat_map(|path| [format!("--{flag}"), path.into()]));
        }
        let switches = ["force", "no-detection", "skip-openshift-version-check"].into_iter();
        let switches =
            switches.filter(|flag| self.inputs.has(flag)).chain(is_brownfield.then_some("brownfield"));
        let needs_namespace = is_brownfield || system.cx.options.argocd_namespace.is_some();
        command
            .args(switches.map(|flag| format!("--{flag}")))
            .args(
                needs_namespace
                    .then(|| ["--argocd-namespace", self.argocd_namespace(system)])
                    .into_iter()
                    .flatten(),
            )
            .args(["--timeout", &format!("{seconds}s")])
            .on_cluster()
            .within(seconds.saturating_mul(MOST_KSP_CHARTS))
            .hiding(files.passwords())
    }

    pub fn check_tool(&self, system: &System) -> PreflightCheck {
        match self
            .tool(system)
            .and_then(|tool| (tool == Tool::Ksp).then(|| self.check_ksp(system)).transpose())
        {
            Ok(Some(ksp)) => ksp.named("ksp"),
            Ok(None) => helm::check(system).named("Helm"),
            Err(error) => or_unknown(Err(error)).named("Installer"),
        }
    }

    fn check_ksp(&self, system: &System) -> Result<Assessment> {
        if system.program("ksp")?.is_none() {
            return Ok(fail("it is not on PATH. Install it, or use --bootstrap helm"));
        }
        let absent = ["kubectl", "helm"]
            .into_iter()
            .filter(|name| system.program(name).is_ok_and(|path| path.is_none()));
        let absent = list(absent, 2);
        let is_static = self.files.seal() == "static";
        let Some(version) = helm::version_in(system.output(Command::new("ksp", ["version"]))?) else {
            let risk = if is_static { ". Before 2.3.4 it ignores static unseal" } else { "" };
            return Ok(warn(format!("`ksp version` prints no version{risk}")));
        };
        let shown = helm::dotted(version);
        Ok(if BROKEN_KSP.contains(&version) {
            fail(format!("{shown} is known to fail midway. Install 2.8.1"))
        } else if is_static && version < FIRST_WITH_STATIC_SEAL {
            fail(format!("{shown} ignores static unseal, which cannot be put right later. Install 2.8.1"))
        } else if self.has_certificate_files() && version < FIRST_WITH_CERTIFICATE_FILES {
            fail(format!("{shown} needs a clusterIssuer with privateCA. Name one, or install 2.9.0"))
        } else if !absent.is_empty() {
            warn(format!("{shown}; it needs {absent} on PATH too"))
        } else {
            pass(shown)
        })
    }
}
