//! The plan of an install, as the brownfield table decides it.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::files::{DEFAULT_SEAL, ENVIRONMENT_NAME, Files, claim};
use super::survey::{self, Situation, Survey, UNDER_WAY};
use super::{CROSSPLANE_NAMESPACE, NAME, NAMESPACE, secrets, verify};
use crate::model::error::{Error, Result};
use crate::model::manifest::created_by;
use crate::model::object::Kind;
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, KUBE_STACK_PLUS};
use crate::model::op::setup::Effect;
use crate::model::op::{Change, Op};
use crate::model::plan::{Plan, Step};
use crate::model::text::{Line, Tone};
use crate::runbook::inputs::Inputs;
use crate::runbook::scene::Scene;
use crate::runbook::{Check, Job, Next, obstacles, steps};

pub const ENVIRONMENT_CONFIG: Kind = Kind::new("apiextensions.crossplane.io", "EnvironmentConfig");
const CLAIM_SECONDS: u64 = 3600;
const OFFERED: &str = "offered";
const READY: &str = "ready";

pub struct Install {
    pub files: Files,
    pub inputs: Inputs,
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
        Ok(Self { files, inputs: inputs.clone() })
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
    fn environment(&self, scene: &Scene) -> Result<Option<Step>> {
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
            scene.object(&ENVIRONMENT_CONFIG.named(ENVIRONMENT_NAME))?.and_then(created_by) == Some(NAME);
        Ok(Some(if is_ours { steps::apply(object) } else { steps::create(object) }))
    }

    fn offered(&self, scene: &Scene) -> Result<Next> {
        for kind in [KUBE_STACK_CONFIG, KUBE_STACK_PLUS] {
            if !scene.serves(&kind)? {
                let status = format!("the cluster does not serve {kind} yet");
                return Ok(Next::Wait { status, seconds: self.chart_seconds() });
            }
        }
        let marker =
            scene.object(&survey::marker())?.filter(|marker| marker["data"]["prerequisites"] == UNDER_WAY);
        Ok(marker.map_or(Next::Done, |marker| {
            let changes = vec![Change::new(&["data", "prerequisites"], UNDER_WAY, "done")];
            let patch = Op::Patch { object: steps::pinned(marker), changes };
            Next::Run(vec![Step::new("Note that the prerequisites are done", patch)])
        }))
    }
}

impl Job for Install {
    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        self.preflight(scene)
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let survey = Survey::take(scene)?;
        let (work, files) = (self.work(&survey), &self.files);
        let mut plan = Plan::new("Install Stakater Cloud Orchestrator", Vec::new());
        plan.basis = vec![format!("{:?}", survey.situation())];
        let steps = &mut plan.steps;
        if work != Work::default() {
            steps.extend(secrets::extra(files));
        }
        if work.prerequisites {
            let summary = "Note in the cluster that this install has begun".to_owned();
            steps.push(Step { summary, ..steps::apply(survey::marker_manifest()) });
            steps.extend(secrets::helm_credential(files, steps::apply));
            steps.extend(self.bootstrap(scene, &survey)?);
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
            steps.extend(secrets::left_out(files, self.argocd_namespace(scene), scene)?);
        }
        // Without this object the first KubeStackPlus would take the default method, for good.
        let seal_is_unset = || -> Result<bool> {
            Ok(files.seal() != DEFAULT_SEAL
                && scene.object(&ENVIRONMENT_CONFIG.named(ENVIRONMENT_NAME))?.is_none())
        };
        if work.prerequisites || work.config || (work.plus && seal_is_unset()?) {
            steps.extend(self.environment(scene)?);
        }
        steps.extend(files.config.iter().filter(|_| work.config).map(claim).map(steps::apply));
        let plus = files.plus.iter().filter(|_| work.plus).map(claim).map(steps::apply);
        // The secret store starts with the first KubeStackPlus, and keeps its unseal method for good.
        steps.extend(plus.map(|step| if survey.plus.is_empty() { steps::irreversible(step) } else { step }));
        if !self.inputs.has("dev-mode") {
            steps.push(steps::phase("Wait until both claims are Ready", READY, Effect::Waits, Vec::new()));
        }
        if work.plus && survey.plus.is_empty() {
            let note =
                format!("The secret store will unseal by {}. That cannot be changed later.", files.seal());
            plan.notes.push(Line::toned(Tone::Warn, note));
        }
        Ok(plan)
    }

    fn next(&self, phase: &str, scene: &Scene) -> Result<Next> {
        match phase {
            OFFERED => self.offered(scene),
            _ => verify::readiness(scene, self.inputs.timeout.unwrap_or(CLAIM_SECONDS)),
        }
    }

    fn live(&self, scene: &Scene) -> Vec<Line> {
        if self.inputs.trace { verify::tree(scene) } else { Vec::new() }
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        let charts = self.charts(scene).unwrap_or_default();
        let namespaces = charts.iter().map(|(_, chart)| chart.namespace.as_str());
        let namespaces: BTreeSet<_> = namespaces.chain([CROSSPLANE_NAMESPACE, NAMESPACE]).collect();
        let mut lines = verify::causes(scene);
        lines.extend(namespaces.into_iter().flat_map(|namespace| obstacles::in_namespace(scene, namespace)));
        lines
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        if self.inputs.has("dev-mode") {
            return vec![
                "The prerequisites are installed. Run it without --dev-mode to apply the claims.".into(),
            ];
        }
        verify::summary(scene)
            .unwrap_or_else(|error| vec![Line::check(Tone::Warn, format!("cannot verify: {error}"))])
    }

    fn render(&self, dir: &Path, scene: &Scene) -> Result<Vec<Step>> {
        if self.work(&Survey::take(scene)?).prerequisites {
            self.rendering(dir, scene)
        } else {
            Ok(Vec::new())
        }
    }
}
