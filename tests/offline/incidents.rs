//! Whole broken clusters as files, each with the cause that `check` must name first. The answers are model-labelled.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, SystemTime};

use regex_lite::Regex;
use serde_json::{Value, json};

use crate::support::Upkeel;

/// The moment that each file describes.
const CAPTURED: Duration = Duration::from_secs(1_798_718_400);

fn key(object: &Value) -> String {
    format!("{} {}/{}", object["kind"], object["namespace"].as_str().unwrap_or_default(), object["name"])
}

fn keys(objects: &Value) -> BTreeSet<String> {
    objects.as_array().into_iter().flatten().map(key).collect()
}

fn accepted(fault: &Value) -> BTreeSet<String> {
    keys(&fault["also_right"])
        .into_iter()
        .chain(fault["cause"].is_object().then(|| key(&fault["cause"])))
        .collect()
}

/// A dump is dated by its files, and a folder whose files are older than their objects by those.
fn findings(source: &Path) -> Vec<Value> {
    let upkeel = Upkeel::default();
    let copy = |file: &Path, modified| {
        let name = format!("case/{}", file.file_name().unwrap().to_str().unwrap());
        let path = upkeel.write(&name, &std::fs::read_to_string(file).unwrap());
        std::fs::File::open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH + modified).unwrap();
        path
    };
    let copies: Vec<_> = match std::fs::read_dir(source) {
        Ok(files) => files.map(|file| copy(&file.unwrap().path(), Duration::from_secs(1))).collect(),
        Err(_) => vec![copy(&source.with_added_extension("yaml"), CAPTURED)],
    };
    let checked =
        upkeel.run(&format!("check -o json --from {}", copies[0].parent().unwrap().display())).json();
    checked["findings"].as_array().unwrap().iter().filter(|it| it["severity"] != "info").cloned().collect()
}

fn mistake(case: &Value, found: &[Value]) -> Option<String> {
    let second = accepted(&case["second"]);
    let (others, own): (Vec<_>, Vec<_>) = found.iter().partition(|it| second.contains(&key(&it["cause"])));
    let Some(first) = own.first() else {
        return case["cause"].is_object().then(|| "nothing is reported".to_owned());
    };
    let said = json!([first["summary"], first["evidence"], first["fix"], first["cause"]]).to_string();
    let mut patterns = case["must_mention"].as_array().into_iter().flatten().map(|it| it.as_str().unwrap());
    if !accepted(case).contains(&key(&first["cause"])) {
        return Some(format!("{} comes first", first["id"]));
    }
    if let Some(unsaid) = patterns.find(|it| !Regex::new(&format!("(?i){it}")).unwrap().is_match(&said)) {
        return Some(format!("it does not say {unsaid}"));
    }
    if let Some(symptom) = own[1..].iter().find(|it| keys(&case["symptoms"]).contains(&key(&it["cause"]))) {
        return Some(format!("{} is not folded", symptom["id"]));
    }
    assert_eq!(key(&first["chain"][0]), key(&first["cause"]));
    (!second.is_empty() && others.is_empty()).then(|| "the second fault is lost".to_owned())
}

fn assert_solved(folder: &Path) {
    let index: Vec<Value> =
        serde_json::from_slice(&std::fs::read(folder.join("index.json")).unwrap()).unwrap();
    let judge = |case: &Value| {
        let slug = case["slug"].as_str().unwrap();
        Some(format!("{slug}: {}", mistake(case, &findings(&folder.join(slug)))?))
    };
    assert!(index.len() > 5);
    assert_eq!(index.iter().filter_map(judge).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_first_finding_names_the_cause_of_each_incident() {
    assert_solved(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/incidents"));
}

#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn and_of_each_cluster_that_openshifts_developers_captured() {
    assert_solved(&Path::new(&std::env::var_os("UPKEEL_UPSTREAM").unwrap()).join("captures"));
}
