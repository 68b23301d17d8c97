//! A run as JSON for scripts, and as Markdown for a ticket.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::Step;
use super::reading::{Reading, StepResult, StepStatus};
use super::record::{Note, Record, Repair};
use crate::model::findings::markdown::Markdown;
use crate::model::text::Line;

pub fn json(reading: &Reading, record: &Record) -> Value {
    let step = |(step, seen): (&Step, &StepResult)| {
        let evidence = seen.findings.iter().flat_map(|finding| &finding.evidence);
        let evidence: Vec<_> = evidence.chain(&seen.doubts).chain(&seen.evidence).collect();
        json!({
            "id": step.id, "question": step.question, "verdict": seen.verdict, "evidence": evidence,
            "findings": seen.findings.iter().map(|finding| &finding.id).collect::<Vec<_>>(),
            "why": step.why, "command": step.command,
        })
    };
    let causes: Vec<_> =
        reading.causes(record.subject.as_ref()).into_iter().map(|(_, cause)| cause).collect();
    let open = |(question, reason): (&str, String)| json!({"question": question, "reason": reason});
    json!({
        "name": reading.guide.name, "summary": reading.guide.summary, "target": reading.target,
        "steps": reading.steps().map(step).collect::<Vec<_>>(),
        "cause": causes.first(), "fix": causes.first().map(|cause| &cause.fix), "findings": causes,
        "ruledOut": reading.ruled_out(),
        "notChecked": reading.not_checked().into_iter().map(open).collect::<Vec<_>>(),
        "notes": record.notes, "repairs": record.repairs,
    })
}

/// `origin` says where the objects came from, if not from a live cluster.
pub fn markdown(reading: &Reading, record: &Record, origin: Vec<String>, now: Timestamp) -> Markdown {
    let (guide, causes) = (reading.guide, reading.causes(record.subject.as_ref()));
    let mut report = Markdown::report(format!("Troubleshooting: {}", guide.summary), &reading.target, now);
    report
        .list(origin)
        .section("Result")
        .list(reading.after_repair(record).into_iter().chain([reading.headline(record)]));
    report.fields([
        ("Guide", guide.name.to_owned()),
        ("Only namespace", reading.namespace.clone().unwrap_or_default()),
        ("Started at", record.subject.as_ref().map(ToString::to_string).unwrap_or_default()),
    ]);
    if !causes.is_empty() {
        report.section("Findings");
        causes.iter().for_each(|(_, cause)| _ = report.finding(cause));
    }
    report.section("Steps");
    for (number, (step, seen)) in (1..).zip(reading.steps()) {
        report
            .subsection(format!("Step {number}: {}", step.question))
            .fields([("Verdict", seen.verdict.to_string()), ("Why it matters", step.why.to_owned())]);
        let found = seen
            .findings
            .iter()
            .map(|finding| Line::from(format!("{}: {}", finding.severity, finding.summary)));
        let evidence = found.chain(seen.doubts.iter().chain(&seen.evidence).cloned());
        report.block(evidence.chain([format!("$ {}", step.command).into()]));
    }
    report.section("What was tried");
    match record.repairs.as_slice() {
        [] => report.paragraph("No repair was run from this guide."),
        repairs => report.list(repairs.iter().map(Repair::line)),
    };
    if !record.notes.is_empty() {
        report.section("Notes");
    }
    for Note { at, step, text } in &record.notes {
        let number = guide.steps.iter().position(|own| Some(own.id) == step.as_deref());
        let place = number.map(|at| format!(", on step {}", at + 1)).unwrap_or_default();
        report.paragraph(format!("{}{place}", at.strftime("%Y-%m-%d %H:%M UTC"))).block([text]);
    }
    let failed = reading.steps().filter(|(_, seen)| seen.verdict == StepStatus::Failed);
    let failed = failed.map(|(step, _)| format!("Failed: {}", step.question));
    let open = reading
        .not_checked()
        .into_iter()
        .map(|(question, reason)| format!("Not checked: {question} {reason}"));
    let remaining: Vec<_> = failed.chain(open).collect();
    report.section("What remains");
    match remaining.is_empty() {
        true => report.paragraph("Every step has passed."),
        false => report.list(remaining),
    };
    report
}
