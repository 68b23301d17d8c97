use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::model::objects::k8s::SECRET;
use crate::model::plans::journal::Outcome;
use crate::model::plans::op::{Change, Op, Step};
use crate::model::world::object::Pinned;

fn plan(url: &str) -> Plan {
    let object = Pinned { object: SECRET.at("ns", "creds"), uid: "u".into(), resource_version: None };
    let step =
        Step::new("Edit", Op::Patch { object, changes: vec![Change::secret_setting("url", url, "new")] });
    Plan { resumable: true, ..Plan::new("Repair", vec![step.clone(), step]) }
}

fn only_run(journal: &Journal) -> Run {
    let mut contents = journal.read();
    assert_eq!((contents.runs.len(), contents.damaged), (1, Vec::new()));
    contents.runs.remove(0)
}

#[test]
fn a_killed_run_is_told_from_a_running_one_and_can_be_completed() {
    let dir = tempfile::tempdir().unwrap();
    let journal = Journal::new(dir.path());
    let mut recorder = journal.begin(&plan("old"), Timestamp::now()).unwrap();
    recorder.record(0, StepState::Done { written: None }).unwrap();
    let running = only_run(&journal);
    assert_eq!((running.outcome(), running.is_unfinished()), (Outcome::Running, false));
    let completion = Plan { resumes: Some(running.id), ..running.plan };
    assert!(journal.begin(&completion, Timestamp::now()).is_err());

    recorder.file.write_all(br#"{"at":"2026-03-01T12:00:00Z","step":1,"sta"#).unwrap();
    // A child that another test forks holds a copy of the lock for an instant, unless it is given up.
    recorder.file.unlock().unwrap();
    let killed = only_run(&journal);
    assert_eq!((killed.outcome(), killed.is_unfinished()), (Outcome::Interrupted, true));

    journal.begin(&completion, Timestamp::now()).unwrap().record(1, StepState::NotNeeded).unwrap();
    assert_eq!(only_run(&journal).outcome(), Outcome::Done);
}

#[test]
fn half_a_line_from_a_full_disk_does_not_swallow_the_next_intent() {
    let dir = tempfile::tempdir().unwrap();
    let journal = Journal::new(dir.path());
    let mut recorder = journal.begin(&plan("old"), Timestamp::now()).unwrap();
    let mut writable = std::mem::replace(&mut recorder.file, File::open(&recorder.path).unwrap());
    assert!(recorder.record(0, StepState::NotNeeded).is_err());
    writable.write_all(br#"{"at":"2026-03-01T12:"#).unwrap();
    recorder.file = writable;
    recorder.record(1, StepState::Started).unwrap();
    assert_eq!(only_run(&journal).steps, [StepState::Pending, StepState::Started]);
}

#[test]
fn files_are_private_and_hold_no_password() {
    let dir = tempfile::tempdir().unwrap();
    let path = Journal::new(dir.path())
        .begin(&plan("https://robot:hunter2@git.example.com"), Timestamp::now())
        .unwrap()
        .path;
    assert!(!std::fs::read_to_string(&path).unwrap().contains("hunter2"));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&path), mode(path.parent().unwrap())), (0o600, 0o700));
}

#[test]
fn one_damaged_or_newer_file_is_named_and_the_others_open() {
    let dir = tempfile::tempdir().unwrap();
    let journal = Journal::new(dir.path());
    journal.begin(&plan("old"), Timestamp::now()).unwrap();
    std::fs::write(journal.dir.join("newer.jsonl"), r#"{"version":2}"#).unwrap();
    std::fs::write(journal.dir.join("noise.jsonl"), [0xff, 0, b'\n']).unwrap();
    let contents = journal.read();
    let errors: Vec<_> = contents.damaged.iter().map(|damage| &damage.message).collect();
    assert_eq!((contents.runs.len(), errors.len()), (1, 2));
    assert!(
        errors[0].contains("newer.jsonl: a newer upkeel") && errors[1].contains("noise.jsonl"),
        "{errors:?}"
    );
}

#[test]
fn an_unfinished_run_stays_in_sight_wherever_its_file_is_cut() {
    let dir = tempfile::tempdir().unwrap();
    let journal = Journal::new(dir.path());
    let mut recorder = journal.begin(&plan("old"), Timestamp::now()).unwrap();
    recorder.record(0, StepState::Started).unwrap();
    recorder.record(0, StepState::Done { written: None }).unwrap();
    recorder.file.unlock().unwrap();
    let whole = std::fs::read(&recorder.path).unwrap();
    for length in (0..whole.len()).rev() {
        recorder.file.set_len(length as u64).unwrap();
        let Contents { runs, damaged } = journal.read();
        assert!(runs.iter().any(Run::is_unfinished) != (damaged.len() == 1), "cut at {length}");
    }
    std::fs::write(&recorder.path, [&whole[..], b"\0\0\0\n"].concat()).unwrap();
    let Contents { runs, damaged } = journal.read();
    assert!(runs[0].is_unfinished() && damaged[0].message.ends_with("line 4 is damaged"));
}

/// Whole means that every field of every sample is read, and written back the same.
#[test]
fn the_version_1_samples_open_whole() {
    fn is_within(sample: &serde_json::Value, read: &serde_json::Value) -> bool {
        match sample {
            serde_json::Value::Object(fields) => {
                fields.iter().all(|(key, value)| is_within(value, &read[key]))
            }
            serde_json::Value::Array(items) => {
                items.iter().enumerate().all(|(at, item)| is_within(item, &read[at]))
            }
            scalar => scalar == read,
        }
    }
    let journal = Journal { dir: Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/journal-v1") };
    let contents = journal.read();
    assert_eq!(contents.damaged, []);
    assert!(contents.runs.len() >= 3);
    let is_hidden = |step: &Step| matches!(step.op, Op::PatchHidden { .. });
    assert!(contents.runs.iter().any(|run| run.plan.steps.iter().any(is_hidden)));
    for run in contents.runs {
        let text = std::fs::read_to_string(journal.path(&run.id)).unwrap();
        let header: serde_json::Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        assert!(is_within(&header["plan"], &serde_json::to_value(&run.plan).unwrap()), "{}", run.id);
        assert_eq!(run.outcome(), Outcome::Done, "{}", run.id);
    }
}
