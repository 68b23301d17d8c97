//! The plan of an install, as the brownfield table decides it.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::bootstrap::Tool;
use super::files::{DEFAULT_SEAL, ENVIRONMENT_NAME, Files, claim};
use super::survey::{self, Situation, Survey, UNDER_WAY};
use super::{CROSSPLANE_NAMESPACE, NAME, NAMESPACE, secrets, verify};
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, KUBE_STACK_PLUS};
use crate::model::plans::manifest::created_by;
use crate::model::plans::op::Step;
use crate::model::plans::op::install::Effect;
use crate::model::plans::plan::Plan;
use crate::model::text::error::{Error, Result};
use crate::model::text::{Line, Tone};
use crate::model::world::object::Kind;
use crate::runbook::inputs::Inputs;
use crate::runbook::system::System;
use crate::runbook::{Job, Next, PreflightCheck, obstacles, steps};

pub const ENVIRONMENT_CONFIG: Kind = Kind::new("apiextensions.crossplane.io", "EnvironmentConfig");
const CLAIM_SECONDS: u64 = 3600;
const OFFERED: &str = "offered";
const READY: &str = "ready";

pub struct Install {
    pub files: Files,
    pub inputs: Inputs,
    claim_seconds: u64,
}

/// What is left to do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Work {
    pub prerequisites: bool,
    pub config: bool,
    pub plus: bool,
}

impl Install {
    pub fn new(files: Files, inputs: &Inputs) -> Result<Self> {
        let needed = [
            (&files.config, "KubeStackConfig claim (-c)"),
            (&files.plus, "KubeStackPlus claim (-f)"),
            (&files.registry, "registry file (--registry-secret)"),
            (&files.environment, "environment file (--environment-config)"),
        ];
        let missing: Vec<_> =
            needed.iter().filter(|(file, _)| file.is_none()).map(|(_, name)| *name).collect();
        if !missing.is_empty() && !inputs.has("dev-mode") {
            let remedy = match files.environment {
                Some(_) => "`upkeel init sco DIR` writes a template of each file.",
                None => {
                    "`upkeel init sco DIR` writes a template of each file. In env-config.yaml, set the base domain, \
                     the MetalLB addresses and the unseal method."
                }
            };
            return Err(Error::usage(format!("there is no {}", missing.join(", no "))).remedy(remedy));
        }
        // As for `ksp`, `--timeout` is meant for one chart, so it can only add to the claims' time.
        let claim_seconds = match inputs.flag("claim-timeout") {
            None => inputs.timeout.unwrap_or_default().max(CLAIM_SECONDS),
            Some(limit) => limit
                .parse::<jiff::SignedDuration>()
                .ok()
                .and_then(|limit| limit.as_secs().try_into().ok())
                .ok_or_else(|| Error::usage("--claim-timeout: write a duration such as 90s, 10m or 1h30m"))?,
        };
        Ok(Self { files, inputs: inputs.clone(), claim_seconds })
    }

    pub fn due_claims(&self, work: Work) -> impl Iterator<Item = Value> {
        let config = self.files.config.iter().filter(move |_| work.config);
        config.chain(self.files.plus.iter().filter(move |_| work.plus)).map(claim)
    }

    /// What the user cannot take back, or would not expect.
    fn warnings(&self, survey: &Survey) -> Vec<Line> {
        let (work, mut notes) = (self.work(survey), Vec::new());
        if work.plus && survey.plus.is_empty() {
            notes.push(format!(
                "The secret store will unseal by {}. That cannot be changed later.",
                self.files.seal()
            ));
        }
        if (work.config || work.plus) && self.files.parameter("certificate.type") == Some("byo") {
            notes.push(
                "SCO will switch the API server and the default router to its own certificates. A kubeconfig that \
                 trusts only the present CA then loses the cluster, this run's too: add the new root to it."
                    .to_owned(),
            );
        }
        notes.into_iter().map(|note| Line::toned(Tone::Warn, note)).collect()
    }

    pub fn work(&self, survey: &Survey) -> Work {
        let is_bare = matches!(survey.situation(), Situation::Bare | Situation::Resumed | Situation::Partial);
        let applies =
            |live: &[Value]| !self.inputs.has("dev-mode") && (live.is_empty() || self.inputs.has("force"));
        Work {
            prerequisites: is_bare || (self.inputs.has("no-detection") && survey.claims().next().is_none()),
            config: applies(survey.config),
            plus: applies(survey.plus),
        }
    }

    /// One that `ksp` or the platform made is theirs to shape.
    fn environment(&self, system: &System) -> Result<Option<Step>> {
        let Some(values) = self.files.environment_values() else { return Ok(None) };
        let mut data = values["clusterDefaults"].clone();
        if let Some(routers) = values.get("openbsdUnboundConfig") {
            data["openbsdUnboundConfig"] = routers.clone();
        }
        let object = json!({
            "apiVersion": "apiextensions.crossplane.io/v1beta1", "kind": "EnvironmentConfig",
            "metadata": {"name": ENVIRONMENT_NAME}, "data": data,
        });
        let is_ours =
            system.object(&ENVIRONMENT_CONFIG.named(ENVIRONMENT_NAME))?.and_then(created_by) == Some(NAME);
        Ok(Some(if is_ours { steps::apply(object) } else { steps::create(object) }))
    }

    fn offered(&self, system: &System) -> Result<Next> {
        for kind in [KUBE_STACK_CONFIG, KUBE_STACK_PLUS] {
            if !system.serves(&kind)? {
                let status = format!("the cluster does not serve {kind} yet");
                return Ok(Next::Wait { status, seconds: self.chart_seconds() });
            }
        }
        let marker =
            system.object(&survey::marker())?.filter(|marker| marker["data"]["prerequisites"] == UNDER_WAY);
        let note =
            |it| steps::set("Note that the prerequisites are done", it, &["data", "prerequisites"], "done");
        Ok(Next::run(Vec::from_iter(marker.map(note))))
    }
}

impl Job for Install {
    fn checklist(&self, system: &System) -> Vec<PreflightCheck> {
        self.preflight(system)
    }

    fn plan(&self, system: &System) -> Result<Plan> {
        let survey = Survey::take(system)?;
        let (work, files) = (self.work(&survey), &self.files);
        for flag in ["extra-charts", "trusted-ca"] {
            if let Some(path) = self.inputs.flag(flag)
                && system.modified(Path::new(path))?.is_none()
            {
                return Err(Error::usage(format!("--{flag}: there is no file {path}")));
            }
        }
        let mut plan = Plan::new("Install Stakater Cloud Orchestrator", Vec::new());
        (plan.basis, plan.notes) = (vec![format!("{:?}", survey.situation())], self.warnings(&survey));
        let steps = &mut plan.steps;
        let by_ksp = work != Work::default() && self.tool(system)? == Tool::Ksp;
        if work != Work::default() {
            steps.extend(secrets::extra(files));
        }
        if work.prerequisites {
            let marker =
                survey.next_marker(self.inputs.has("brownfield"), self.roots_in_a_chart(system, &survey)?);
            let summary = "Note in the cluster that this install has begun".to_owned();
            steps.push(Step { summary, ..steps::apply(marker) });
            steps.extend(secrets::helm_credential(files, steps::apply));
            steps.extend(if by_ksp {
                vec![self.ksp_up(system, &survey)]
            } else {
                self.helm_steps(system, &survey)?
            });
            let outline =
                vec![Line::toned(Tone::Dim, format!("then {} notes that this is done", survey::marker()))];
            steps.push(steps::phase(
                "Wait until the claim kinds are served",
                OFFERED,
                Effect::Writes,
                outline,
            ));
            steps.push(steps::namespace(NAMESPACE));
        }
        if work.config && !work.prerequisites && survey.config.is_empty() {
            steps.extend(secrets::left_out(files, self.argocd_namespace(system), system)?);
        }
        // Without this object the first KubeStackPlus would take the default method, for good.
        let seal_is_unset = || -> Result<bool> {
            Ok(files.seal() != DEFAULT_SEAL
                && system.object(&ENVIRONMENT_CONFIG.named(ENVIRONMENT_NAME))?.is_none())
        };
        if work.prerequisites || work.config || (work.plus && seal_is_unset()?) {
            steps.extend(self.environment(system)?);
        }
        if by_ksp && !work.prerequisites {
            steps.push(self.ksp_up(system, &survey));
        }
        for claim in self.due_claims(work) {
            let is_new = survey.claims().all(|live| live["kind"] != claim["kind"]);
            match (is_new, by_ksp) {
                (true, true) => {}
                // The secret store starts with the first KubeStackPlus, and keeps its unseal method for good.
                (true, false) if claim["kind"] == *KUBE_STACK_PLUS.kind => {
                    steps.push(steps::irreversible(steps::apply(claim)))
                }
                // Of `ksp up --force`, the vendor promises only that it overrides the KubeStackConfig.
                _ => steps.push(steps::apply(claim)),
            }
        }
        if !self.inputs.has("dev-mode") {
            steps.push(steps::wait_phase("Wait until both claims are Ready", READY));
        }
        Ok(plan)
    }

    fn next(&self, phase: &str, system: &System) -> Result<Next> {
        match phase {
            OFFERED => self.offered(system),
            _ => verify::readiness(system, self.claim_seconds),
        }
    }

    fn limit(&self, phase: &str) -> Option<u64> {
        (phase == READY).then_some(self.claim_seconds)
    }

    fn live(&self, system: &System) -> Vec<Line> {
        if self.inputs.trace { verify::tree(system) } else { Vec::new() }
    }

    fn diagnose(&self, system: &System) -> Vec<Line> {
        let charts = self.charts(system).unwrap_or_default();
        let namespaces = charts.iter().map(|(_, chart)| chart.namespace.as_str());
        let namespaces: BTreeSet<_> = namespaces.chain([CROSSPLANE_NAMESPACE, NAMESPACE]).collect();
        let mut lines = verify::causes(system);
        lines.extend(namespaces.into_iter().flat_map(|namespace| obstacles::in_namespace(system, namespace)));
        lines
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        if self.inputs.has("dev-mode") {
            return vec![
                "The prerequisites are installed. Run it without --dev-mode to apply the claims.".into(),
            ];
        }
        verify::summary(system)
            .unwrap_or_else(|error| vec![Line::check(Tone::Warn, format!("cannot verify: {error}"))])
    }

    fn render(&self, dir: &Path, system: &System) -> Result<Vec<Step>> {
        if self.work(&Survey::take(system)?).prerequisites {
            self.rendering(dir, system)
        } else {
            Ok(Vec::new())
        }
    }
}
