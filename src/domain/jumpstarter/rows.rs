//! An instance as a tree: its conditions with what each examines, then its endpoints.

use serde_json::{Value, json};

use super::chain::Link;
use super::endpoints::{Effective, base_domain};
use super::instance::{Freshness, Health, Instance, PartState};
use super::{Fault, probes};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer};
use crate::model::table::tree::Branch;
use crate::model::table::{Cell, Column, PlainEntry};
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::object::{ObjectRef, Status};

pub const COLUMNS: &[Column] = &[
    Column::new("NAME", 32),
    Column::new("STATE", 13),
    Column::new("DETAIL", 20).fills(),
    Column::new("AGE", 3).drop(1),
];

pub fn entry(
    depth: usize,
    id: String,
    name: impl Into<Line>,
    state: Line,
    note: impl Into<Line>,
    age: Cell,
) -> PlainEntry {
    let has_trouble = state.0.first().is_some_and(|span| matches!(span.tone, Tone::Bad | Tone::Warn));
    let branch = Some(Branch { depth, has_trouble, ..Branch::default() });
    PlainEntry {
        id,
        branch,
        cells: vec![name.into().into(), state.into(), note.into().into(), age],
        ..PlainEntry::default()
    }
}

/// Trouble shows on every row above it, and a sound condition or endpoint hides its objects.
pub fn fold_sound_rows(rows: &mut [PlainEntry]) {
    let mut below = [false; 4];
    for branch in rows.iter_mut().rev().filter_map(|row| row.branch.as_mut()) {
        branch.has_trouble |= std::mem::take(&mut below[branch.depth + 1]);
        below[branch.depth] |= branch.has_trouble;
        branch.starts_folded = branch.depth == 1 && !branch.has_trouble;
    }
}

/// The findings that name an object, worst first.
pub fn about<'a>(found: &'a [Fault], object: &ObjectRef) -> Vec<&'a Finding> {
    let findings = found.iter().map(|diagnosis| &diagnosis.finding);
    findings.filter(|finding| finding.cause == *object || finding.affected.contains(object)).collect()
}

/// Adds these findings to a row's detail, and the first fix among them to its keys.
pub fn explain(entry: &mut PlainEntry, findings: &[&Finding]) {
    for finding in findings {
        entry
            .detail
            .extend([Line::default(), Line::check(finding.severity.tone(), Line::heading(&finding.summary))]);
        entry.detail.extend(finding.evidence.iter().cloned());
        entry
            .detail
            .extend(finding.fix.iter().map(|fix| Line::toned(Tone::Accent, "Fix: ").join(&fix.summary)));
    }
    entry.offers.extend(findings.iter().find(|finding| finding.fix.is_some()).map(|it| Offer::fix(&it.id)));
}

fn log_key(logs: Option<LogQuery>) -> Option<Offer> {
    logs.map(|logs| Offer::new(Action::Logs, Intent::Logs(logs)))
}

pub fn of(it: &Instance, found: &[Fault]) -> Vec<PlainEntry> {
    let findings = about(found, &it.reference());
    let mut rows = vec![instance(it, &findings)];
    for link in &it.links {
        rows.extend(with_parts(condition(it, link, found), &link.parts, found));
    }
    for effective in &it.endpoints {
        let parts = behind(it, effective);
        rows.extend(with_parts(endpoint(it, effective, &parts, found), &parts, found));
    }
    rows
}

fn with_parts(row: PlainEntry, parts: &[PartState], found: &[Fault]) -> Vec<PlainEntry> {
    let below: Vec<_> = parts.iter().map(|part| part_row(&row.id, part, found)).collect();
    [row].into_iter().chain(below).collect()
}

fn verdict(it: &Instance, worst: Option<&Finding>) -> (Tone, &'static str) {
    let is_ready = it.ready().is_some_and(|ready| ready.status == Status::True);
    let is_seen = it.links.iter().flat_map(|link| &link.parts).all(|part| part.health != Health::Unknown);
    match (it.freshness(), worst.map(|finding| finding.severity)) {
        _ if it.resource.metadata.deleted.is_some() => (Tone::Warn, "deleting"),
        (Freshness::Empty, _) => (Tone::Bad, "no status"),
        (Freshness::Outdated { .. }, Some(Severity::Error)) => (Tone::Bad, "outdated"),
        (Freshness::Outdated { .. }, _) => (Tone::Warn, "outdated"),
        _ if !is_ready => (Tone::Bad, "not ready"),
        (_, Some(Severity::Error)) => (Tone::Bad, "says ready"),
        (_, Some(Severity::Warning)) => (Tone::Warn, "ready"),
        _ if !is_seen => (Tone::Dim, "says ready"),
        _ => (Tone::Good, "ready"),
    }
}

fn instance(it: &Instance, findings: &[&Finding]) -> PlainEntry {
    let (meta, worst) = (&it.resource.metadata, findings.first().copied());
    let (tone, state) = verdict(it, worst);
    let domain =
        base_domain(it.spec, it.namespace, it.platform).unwrap_or_else(|| "no base domain".to_owned());
    let layout = format!("{domain}, {}", count(it.spec.router_replicas() as usize, "router"));
    let note = worst.filter(|worst| worst.severity != Severity::Info).map_or(&layout, |worst| &worst.summary);
    let name = Line::heading(meta.key().to_string());
    let mut row = entry(0, meta.uid.clone(), name, Line::state(tone, state), note, Cell::Age(meta.created));
    row.detail = vec![Line::heading(it.reference().to_string()).and(Tone::Dim, format!("  {layout}"))];
    explain(&mut row, findings);
    row.detail.push(Line::default());
    row.detail.extend(it.links.iter().map(Link::line));
    row.offers.extend(log_key(it.operator_logs()));
    row.json = Some(json!({
        "kind": "Jumpstarter",
        "namespace": it.namespace,
        "name": it.name,
        "state": state,
        "message": note,
        "conditions": it.links.iter().filter_map(|link| link.condition.as_ref()).collect::<Vec<_>>(),
        "endpoints": it.endpoints.iter().map(|endpoint| endpoint_json(it, endpoint)).collect::<Vec<_>>(),
    }));
    PlainEntry { object: Some(it.reference()), meta: Some(it.resource.metadata.clone().into()), ..row }
}

fn condition(it: &Instance, link: &Link, found: &[Fault]) -> PlainEntry {
    let (tone, state) = link.state();
    let id = format!("{}/{}", it.resource.metadata.uid, link.stage);
    let since = link.condition.as_ref().and_then(|condition| condition.since);
    let mut row =
        entry(1, id, link.stage.to_string(), Line::state(tone, state), link.message(), Cell::Age(since));
    let said = link
        .condition
        .as_ref()
        .map_or("nothing".to_owned(), |it| format!("{}, {}", it.status, it.explanation()));
    row.detail = vec![Line::heading(link.stage.to_string()), Line::field("Operator", said)];
    row.detail.extend(link.parts.iter().map(PartState::line));
    let shown = link.parts.iter().find(|part| part.health == Health::Bad).or(link.parts.last());
    if link.is_false() || link.is_broken() {
        explain(&mut row, &Vec::from_iter(found.first().map(|worst| &worst.finding)));
    }
    row.offers.extend(log_key(shown.and_then(|part| part.logs.clone()).or_else(|| it.operator_logs())));
    let existing = shown.filter(|part| part.health != Health::Missing);
    PlainEntry { object: Some(existing.map_or_else(|| it.reference(), |part| part.object.clone())), ..row }
}

fn part_row(parent: &str, part: &PartState, found: &[Fault]) -> PlainEntry {
    let (tone, state) = part.state();
    let name = Line::toned(Tone::Dim, format!("{} ", part.object.kind)).join(&part.object.name);
    let id = format!("{parent}/{}", part.title());
    let mut row = entry(2, id, name, Line::state(tone, state), &part.note, Cell::Age(part.since));
    row.detail = vec![Line::heading(part.object.to_string()), Line::check(tone, &part.note)];
    explain(&mut row, &about(found, &part.object));
    if let Some(branch) = &mut row.branch {
        branch.cause = found.iter().any(|it| it.finding.cause == part.object).then_some(1);
    }
    row.offers.extend(log_key(part.logs.clone()));
    PlainEntry { object: Some(part.object.clone()).filter(|_| part.health != Health::Missing), ..row }
}

/// What carries an endpoint, and the Secret with its certificate.
fn behind(it: &Instance, endpoint: &Effective) -> Vec<PartState> {
    let secret = endpoint.secret(it.name, it.spec).map(|name| it.secret(&name));
    it.carriers(endpoint).into_iter().chain(secret).collect()
}

/// Whose certificate a client gets, and whether it is good for the host.
fn certificate(it: &Instance, endpoint: &Effective) -> (Tone, String) {
    use super::endpoints::{Exposure, Part};
    let Some(secret) = endpoint.secret(it.name, it.spec) else {
        return match (endpoint.part, it.platform.router_covers(&endpoint.host)) {
            (Part::Login, Some(false)) if endpoint.has(Exposure::Route) => {
                (Tone::Warn, "the router's certificate does not cover it".to_owned())
            }
            (Part::Login, _) if endpoint.has(Exposure::Route) => {
                (Tone::Plain, "the router's certificate".to_owned())
            }
            (Part::Login, _) if endpoint.has(Exposure::Ingress) => {
                (Tone::Plain, "the ingress controller's certificate".to_owned())
            }
            (Part::Login, _) => (Tone::Plain, "no TLS".to_owned()),
            _ => (Tone::Dim, "a certificate that no client can verify".to_owned()),
        };
    };
    match it.certificate_in(&secret) {
        Some(facts) if !facts.covers(&endpoint.host) => (Tone::Warn, format!("{secret} does not cover it")),
        Some(facts) if it.cx.has_passed(facts.not_after) => {
            (Tone::Bad, format!("{secret} {}", facts.expiry(it.cx.now)))
        }
        Some(facts) => (Tone::Plain, format!("{secret} {}", facts.expiry(it.cx.now))),
        None => (Tone::Plain, format!("{secret} is {}", it.secret(&secret).state().1)),
    }
}

fn endpoint(it: &Instance, endpoint: &Effective, parts: &[PartState], found: &[Fault]) -> PlainEntry {
    let (trust, certificate) = certificate(it, endpoint);
    let is_skipped = endpoint
        .exposures
        .iter()
        .any(|way| endpoint.objects(it.namespace, it.platform).iter().all(|(made, _)| made != way));
    let probed = probes::verdicts(it, endpoint);
    let tones = parts
        .iter()
        .map(|part| part.state().0)
        .chain([trust])
        .chain(probed.iter().map(|(tone, _)| *tone))
        .chain((is_skipped || parts.is_empty()).then_some(Tone::Warn));
    let tones: Vec<Tone> = tones.collect();
    let tone = [Tone::Bad, Tone::Warn, Tone::Dim]
        .into_iter()
        .find(|tone| tones.contains(tone))
        .unwrap_or(Tone::Good);
    let ways =
        if endpoint.exposures.is_empty() { "not exposed".to_owned() } else { list(&endpoint.exposures, 5) };
    let id = format!("{}/{}/{}", it.resource.metadata.uid, endpoint.part.name(), endpoint.index);
    let name = Line::toned(Tone::Dim, "Endpoint ").join(endpoint.part.name());
    let telling = probed.iter().find(|(tone, _)| *tone != Tone::Good).or(probed.last());
    let (remark_tone, remark) = telling.map_or((Tone::Dim, &certificate), |(tone, text)| (*tone, text));
    let note = Line::from(endpoint.address()).and(remark_tone, format!("  {remark}"));
    let mut row = entry(1, id, name, Line::state(tone, &ways), note, "".into());
    let origin = if endpoint.is_defaulted { "the operator's default".to_owned() } else { endpoint.path("") };
    row.detail = vec![
        Line::heading(endpoint.address()).and(Tone::Dim, format!("  from {origin}")),
        Line::field("Certificate", Line::toned(trust, certificate)),
    ];
    row.detail.extend(probed.iter().map(|(tone, text)| Line::check(*tone, text)));
    row.detail.extend(parts.iter().map(PartState::line));
    row.offers.extend(probes::offer(endpoint));
    if tone != Tone::Good {
        let causes = parts.iter().flat_map(|part| about(found, &part.object));
        explain(&mut row, &Vec::from_iter(causes.take(1)));
    }
    let existing = parts.iter().find(|part| part.health != Health::Missing);
    PlainEntry { object: existing.map(|part| part.object.clone()), ..row }
}

fn endpoint_json(it: &Instance, endpoint: &Effective) -> Value {
    let secret = endpoint.secret(it.name, it.spec);
    let object = |part: &PartState| json!({"kind": part.object.kind.kind, "name": part.object.name, "state": part.state().1});
    let verdict = |(tone, message): &(Tone, String)| {
        let result = match tone {
            Tone::Bad => "failed",
            Tone::Warn => "warning",
            _ => "passed",
        };
        json!({"result": result, "message": message})
    };
    json!({
        "component": endpoint.part.name(),
        "address": endpoint.address(),
        "defaulted": endpoint.is_defaulted,
        "exposure": endpoint.exposures.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "objects": it.carriers(endpoint).iter().map(object).collect::<Vec<_>>(),
        "certificate": secret.as_ref().and_then(|name| it.certificate_in(name)),
        "secret": secret,
        "probe": probes::verdicts(it, endpoint).iter().map(verdict).collect::<Vec<_>>(),
    })
}
