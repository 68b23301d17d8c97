//! Waits for the claims, and then checks what the vendor's guide says to check.

use serde_json::Value;

use super::{CROSSPLANE_NAMESPACE, NAMESPACE};
use crate::domain::crossplane::Crossplane;
use crate::domain::{Domain, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::crossplane::{KUBE_STACK_CONFIG, KUBE_STACK_PLUS};
use crate::model::objects::k8s::POD;
use crate::model::plans::manifest::reference;
use crate::model::table::Row;
use crate::model::table::tree::Guide;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::RawObject;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::{Conditions, Kind, Status};
use crate::runbook::system::System;
use crate::runbook::{Next, obstacles};

pub const DEFINITION: Kind = Kind::new("apiextensions.crossplane.io", "CompositeResourceDefinition");
const MOST_CAUSES: usize = 8;

/// Ready can be left over from before a change, or from before the claim stopped syncing.
fn unreadiness(claim: &Value) -> Option<String> {
    let (conditions, generation) = (Conditions::of(claim), claim["metadata"]["generation"].as_i64());
    let unsynced = conditions.get("Synced").filter(|synced| synced.status == Status::False);
    match (unsynced, conditions.get("Ready")) {
        _ if claim.is_deleting() => Some("it is being deleted".to_owned()),
        (Some(synced), _) => Some(synced.explanation()),
        (_, None) => Some("Crossplane has not seen it yet".to_owned()),
        (_, Some(ready)) if ready.status != Status::True => Some(ready.explanation()),
        (_, Some(ready)) => (ready.observed_generation.is_some_and(|seen| Some(seen) < generation))
            .then(|| "Crossplane has not seen the change yet".to_owned()),
    }
}

pub fn is_ready(claim: &Value) -> bool {
    unreadiness(claim).is_none()
}

pub fn readiness(system: &System, seconds: u64) -> Result<Next> {
    let found = [KUBE_STACK_CONFIG, KUBE_STACK_PLUS].map(|kind| (system.list(&kind, "", ""), kind));
    for (claims, kind) in found {
        if claims.clone()?.is_empty() {
            return Err(Error::failed(format!("the {kind} claim does not exist")));
        }
        if let Some((claim, why)) = claims?.iter().find_map(|claim| Some((claim, unreadiness(claim)?))) {
            return Ok(Next::Wait { status: format!("{} is not Ready: {why}", reference(claim)), seconds });
        }
    }
    Ok(Next::Done)
}

pub fn summary(system: &System) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    let mut domain = None;
    for kind in [KUBE_STACK_CONFIG, KUBE_STACK_PLUS] {
        for claim in system.list(&kind, "", "")? {
            domain = domain.or(claim["spec"]["parameters"]["domain"].as_str());
            lines.push(match unreadiness(claim) {
                None => Line::check(Tone::Good, format!("{} is Ready", reference(claim))),
                Some(why) => Line::check(Tone::Warn, format!("{} is not Ready: {why}", reference(claim))),
            });
        }
    }
    let mut tally = |objects: &[Value], is_sound: fn(&Value) -> bool, noun: &str, state: &str| {
        let unsound: Vec<_> =
            objects.iter().filter(|object| !is_sound(object)).map(|object| object.name()).collect();
        let all = count(objects.len(), noun);
        lines.push(match (objects.len(), unsound.len()) {
            (0, _) => Line::check(Tone::Dim, format!("{all} {state}")),
            (_, 0) => Line::check(Tone::Good, format!("{all} {state}")),
            (_, bad) => Line::check(Tone::Warn, format!("{bad} of {all} not {state}: {}", list(unsound, 3))),
        });
    };
    for namespace in [NAMESPACE, CROSSPLANE_NAMESPACE] {
        tally(
            system.list(&POD, namespace, "")?,
            |pod| obstacles::pod(pod).is_none(),
            "pod",
            &format!("ready in {namespace}"),
        );
    }
    tally(
        system.list(&DEFINITION, "", "")?,
        |definition| Conditions::of(definition).is_true("Established"),
        "XRD",
        "established",
    );
    let base = domain.and_then(|domain| domain.strip_prefix("apps."));
    lines.extend(base.map(|base| {
        format!("The console is https://cloud-orchestrator.public.{base}, once *.public.{base} points at the public router.").into()
    }));
    Ok(lines)
}

fn trace(system: &System) -> Report {
    Crossplane::tracing(None).analyse(system.cx)
}

/// Each node's name and status. Trees that are not ready come first, since a small screen shows few lines.
pub fn tree(system: &System) -> Vec<Line> {
    let report = trace(system);
    let rows: Vec<&Row> = report.table.rows.values().collect();
    let mut trees: Vec<_> =
        rows.chunk_by(|_, next| next.branch().is_some_and(|branch| branch.depth > 0)).collect();
    trees.sort_by_key(|tree| !tree.iter().any(|row| row.branch().is_some_and(|branch| branch.has_trouble)));
    let rows = trees.concat();
    let guides = Guide::of(rows.iter().map(|row| row.branch().map_or(0, |branch| branch.depth)));
    let line = |(row, guide): (&Row, Guide)| {
        let mut cells = row.cells().into_iter().map(|cell| cell.line(system.cx.now));
        let (name, status) = (cells.next().unwrap_or_default(), cells.next_back().unwrap_or_default());
        Line::toned(Tone::Dim, guide.text()).join(name).join("  ").join(status)
    };
    rows.into_iter().zip(guides).map(line).collect()
}

/// The deepest causes in the trees of the claims and the packages.
pub fn causes(system: &System) -> Vec<Line> {
    let mut findings = trace(system).findings;
    findings.sort_by_key(|finding| finding.severity);
    let brief = |mut finding: Finding| {
        finding.evidence.truncate(2);
        obstacles::explained(Finding { severity: finding.severity.min(Severity::Warning), ..finding })
    };
    findings.into_iter().take(MOST_CAUSES).flat_map(brief).collect()
}
