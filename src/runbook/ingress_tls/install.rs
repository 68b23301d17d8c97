//! cert-manager, the webhook, the certificate, and only then the router.

use std::path::Path;

use super::certificate::{self, WILDCARD};
use super::settings::{Authority, Spec};
use super::webhook::{Home, OPERATOR};
use super::{AREA, NAME, router};
use crate::domain::day_two;
use crate::model::error::{Error, Result};
use crate::model::op::setup::Effect;
use crate::model::plan::{Plan, Step};
use crate::model::text::{Line, Tone, list};
use crate::runbook::scene::Scene;
use crate::runbook::site::{self, Part, ProjectChoice, Site};
use crate::runbook::{Check, Job, Next, obstacles, steps};

const CERT_MANAGER: &str = "cert-manager";
const KEY: &str = "key";
const ISSUE: &str = "issue";

pub struct Install(pub Spec);

fn zone(site: &Site, domain: &str) -> Result<String> {
    let zones: Vec<_> = site.inventory.zones.iter().filter(|zone| !zone.state.is_leaving()).collect();
    match zones.iter().filter(|zone| zone.covers(domain)).max_by_key(|zone| zone.dns_name.len()) {
        Some(zone) => Ok(format!("{} holds {domain}", zone.domain())),
        None => {
            let has = if zones.is_empty() {
                "none".to_owned()
            } else {
                list(zones.iter().map(|zone| zone.domain()), 4)
            };
            Err(Error::failed(format!("{domain} is outside the project's zones. It has {has}"))
                .remedy("Set stackit.projectId to the project that owns the zone."))
        }
    }
}

impl Job for Install {
    fn checklist(&self, scene: &Scene) -> Vec<Check> {
        let (Ok(domain), Ok(site), Ok(home)) =
            (router::domain(scene), Site::find(&self.0.site, scene), Home::find(scene))
        else {
            return Vec::new();
        };
        let mut checks = site.checks(&[Part::Project]);
        checks.push(Check::required("Zone", zone(&site, domain)));
        checks.extend(home.checks(&self.0, scene));
        checks.push(Check::required("Issuer", certificate::check_issuer(&self.0, scene)));
        checks.push(Check::required("Certificate", certificate::check(scene, domain)));
        checks
    }

    fn plan(&self, scene: &Scene) -> Result<Plan> {
        let (spec, domain) = (&self.0, router::domain(scene)?);
        let (site, home) = (Site::find(&spec.site, scene)?, Home::find(scene)?);
        let wait = |summary: &str, phase| steps::phase(summary, phase, Effect::Waits, Vec::new());
        let switch = router::switch(router::live(scene)?);
        let mut notes = Vec::new();
        if spec.authority == Authority::Staging {
            notes.push(Line::check(Tone::Warn, "Browsers do not trust a staging certificate. Install again with `issuer: production` once this works."));
        }
        if switch.is_some() {
            notes.push("The routers restart, and the console and the login server after them.".into());
        }
        let mut steps = OPERATOR.steps(scene, home.has_cert_manager())?;
        steps.push(wait("Wait until cert-manager runs", CERT_MANAGER));
        steps.extend(home.steps(spec, scene)?);
        steps.push(wait("Check that the webhook mounts its key", KEY));
        steps.extend(certificate::steps(spec, scene, &site.project().id, domain)?);
        steps.push(wait("Wait until the certificate is issued", ISSUE));
        steps.extend(switch.into_iter().chain([router::rollout_phase()]));
        Ok(Plan {
            notes,
            lock: Some(NAME.to_owned()),
            ..Plan::new(format!("Install a certificate for *.{domain}"), steps)
        })
    }

    fn next(&self, phase: &str, scene: &Scene) -> Result<Next> {
        match phase {
            _ if phase == OPERATOR.package => OPERATOR.progress(scene),
            CERT_MANAGER => Home::find(scene)?.readiness(scene),
            KEY => Home::find(scene)?.verify_key(scene),
            ISSUE => certificate::issuance(scene),
            router::PHASE => router::rollout(scene, true),
            _ => Err(Error::failed(format!("this install has no phase {phase}"))),
        }
    }

    fn live(&self, scene: &Scene) -> Vec<Line> {
        certificate::tree(scene.cx)
    }

    fn diagnose(&self, scene: &Scene) -> Vec<Line> {
        let mut lines = obstacles::in_namespace(scene, OPERATOR.namespace);
        lines
            .extend(Home::find(scene).iter().flat_map(|home| obstacles::in_namespace(scene, home.namespace)));
        for finding in day_two::findings(scene.cx, AREA) {
            lines.push(Line::check(finding.severity.tone(), finding.summary));
            lines.extend(finding.evidence.into_iter().map(|line| Line::from("  ").join(line)));
        }
        if router::live(scene).is_ok_and(|live| router::default_secret(live) != Some(WILDCARD)) {
            lines.push("The router keeps the certificate that it had.".into());
        }
        lines
    }

    fn closing(&self, scene: &Scene) -> Vec<Line> {
        let mut lines = Vec::from_iter(
            router::served(scene, WILDCARD)
                .map(|served| Line::field("Certificate", format!("{served}. cert-manager renews it"))),
        );
        if router::live(scene).ok().and_then(router::default_secret) == Some(WILDCARD) {
            lines.push(Line::field(
                "To go back",
                "`upkeel undo` on the run that made it the default, or `upkeel uninstall ingress-tls`",
            ));
        }
        lines
    }

    fn render(&self, dir: &Path, scene: &Scene) -> Result<Vec<Step>> {
        Ok(vec![Home::find(scene)?.chart(&self.0.chart).render(dir)])
    }

    fn project(&self, scene: &Scene) -> Option<ProjectChoice> {
        site::project(&self.0.site, scene)
    }
}
