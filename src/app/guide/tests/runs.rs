//! What the user adds to a run: answers, skips, notes and repairs, and how they are stored and exported.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::causes::wrong_url;
use super::*;
use crate::app::guide::records::{load, save};

fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/guide-run-v1.json")
}

fn marking(step: &str, mark: Mark) -> Record {
    Record { marks: [(step.to_owned(), mark)].into(), ..record("") }
}

#[test]
fn a_question_is_asked_only_when_nothing_else_explains_the_symptom() {
    let asked = |world, record| read(&world, "registry-auth").marked(&record);
    assert_eq!(seen(&asked(healthy(), record("")), "workstation").verdict, StepStatus::Unanswered);
    assert_eq!(seen(&asked(wrong_url(), record("")), "workstation").verdict, StepStatus::Skipped);
    let denied = asked(healthy(), marking("workstation", Mark::No));
    assert!(
        denied.exit() == Exit::Failed
            && text(&denied, &record("")).contains("By your answer: Your own login")
    );
    assert_eq!(asked(healthy(), marking("workstation", Mark::Yes)).exit(), Exit::Done);
}

#[test]
fn no_mark_makes_a_check_pass() {
    let reading = || read(&wrong_url(), "claim-not-ready");
    assert_eq!(seen(&reading().marked(&marking("tree", Mark::Yes)), "tree").verdict, StepStatus::Failed);
    let skipped = reading().marked(&marking("tree", Mark::Skipped));
    assert!(
        skipped.exit() == Exit::CannotTell
            && text(&skipped, &record("")).contains("Cannot tell: no cause found")
    );
}

#[test]
fn unreadable_credentials_are_no_cause() {
    let reading =
        read(&wrong_url().forbidding("secrets").forbidding("secrets/openshift-gitops"), "argocd-401");
    let step = seen(&reading, "url");
    assert_eq!(step.findings[0].id.rule(), "argocd.credential-unknown");
    assert_eq!((step.verdict, reading.exit()), (StepStatus::CannotTell, Exit::CannotTell));
    assert!(reading.causes(None).is_empty());
}

#[test]
fn after_a_repair_the_checks_say_whether_the_symptom_is_gone() {
    let stored = load(&sample()).unwrap().unwrap();
    let said = |world| read(&world, "argocd-401").after_repair(&stored).unwrap().to_string();
    assert!(said(wrong_url()).contains("still there"));
    assert!(said(healthy()).contains("The symptom is gone"));
    assert!(said(healthy().forbidding("applications")).contains("Cannot tell yet"));
}

#[test]
fn a_stored_run_comes_back_private_and_without_a_pasted_password() {
    let mut stored = load(&sample()).unwrap().unwrap();
    assert_eq!((stored.step.as_deref(), stored.marks["cache"]), (Some("login"), Mark::Skipped));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("guides/run.json");
    save(&path, &stored).unwrap();
    assert_eq!(load(&path).unwrap().as_ref(), Some(&stored));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    stored.notes[0].text = "tried https://robot:hunter2@ghcr.io".to_owned();
    save(&path, &stored).unwrap();
    assert!(!std::fs::read_to_string(&path).unwrap().contains("hunter2"));
}

#[test]
fn a_damaged_or_newer_run_is_refused_by_name() {
    let (folder, whole) = (tempfile::tempdir().unwrap(), std::fs::read_to_string(sample()).unwrap());
    let path = folder.path().join("run.json");
    for (content, why) in [
        (whole[..40].to_owned(), "not JSON"),
        (whole.replace("\"version\": 1", "\"version\": 2"), "newer upkeel"),
        (whole.replace("\"skipped\"", "7"), "marks.cache"),
    ] {
        std::fs::write(&path, content).unwrap();
        let said = load(&path).unwrap_err().to_string();
        assert!(said.contains("run.json") && said.contains(why), "{said}");
    }
}

#[test]
fn a_report_has_every_part_and_no_markup_from_outside() {
    let (mut stored, world) = (load(&sample()).unwrap().unwrap(), wrong_url());
    stored.repairs[0].fault = "<img src=x> https://robot:hunter2@ghcr.io".to_owned();
    let reading = read(&world, "argocd-401").marked(&stored);
    let report = export::markdown(&reading, &stored, Vec::new(), world.now);
    let parts = [
        "api.cluster-a",
        "2026-03-01",
        "## Findings",
        "registry/charts",
        "## What was tried",
        "renewed",
        "## What remains",
    ];
    parts.iter().for_each(|part| assert!(report.text().contains(part), "no {part} in\n{}", report.text()));
    assert!(!report.text().contains("hunter2") && !report.text().contains(" <img"), "{}", report.text());
}
