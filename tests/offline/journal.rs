//! A journal that is damaged, or long.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::support::{Demo, Upkeel};

const FIX: &str = "fix argocd.credential-url/openshift-gitops/ksp-up-registry-auth --yes -o json";

fn repair(upkeel: &Upkeel) -> (String, PathBuf) {
    let id = upkeel.run(FIX).exits(0).json()["id"].as_str().unwrap().to_owned();
    let path = Path::new(&upkeel.vars["UPKEEL_STATE_DIR"]).join(format!("journal/{id}.jsonl"));
    (id, path)
}

#[test]
fn a_journal_that_is_cut_short_is_a_finding() {
    let Demo { upkeel, .. } = &Demo::serve("broken");
    let (id, path) = repair(upkeel);
    let whole = std::fs::read(&path).unwrap();
    let header = whole.iter().position(|&byte| byte == b'\n').unwrap();
    for (length, rule) in
        [(header + 20, "unfinished"), (header / 2, "journal-damaged"), (0, "journal-damaged")]
    {
        std::fs::write(&path, &whole[..length]).unwrap();
        let report = upkeel.run("check --report -").exits(1);
        report.says(&format!("upkeel.{rule}/{id}")).never_says("changed nothing");
        upkeel.run("history").never_says("changed nothing");
    }
}

#[test]
fn a_run_behind_many_later_ones_is_still_found() {
    let Demo { upkeel, .. } = &Demo::serve("broken");
    let (id, path) = repair(upkeel);
    let whole = std::fs::read_to_string(&path).unwrap();
    for n in 0..30 {
        let later =
            whole.replace(&id, &format!("later-{n}")).replacen(r#""started":"2"#, r#""started":"3"#, 1);
        std::fs::write(path.with_file_name(format!("later-{n}.jsonl")), later.replace("Repair", "Other"))
            .unwrap();
    }
    std::fs::write(&path, whole.split_inclusive('\n').take(3).collect::<String>()).unwrap();
    upkeel.run("check").says(&format!("upkeel.unfinished/{id}"));
    std::fs::write(&path, whole).unwrap();
    upkeel.run(&format!("undo {id} --yes")).exits(0);
    upkeel.run(&format!("undo {id} --yes")).exits(1).says("already undone");
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_journal_costs_check_no_memory() {
    let Demo { upkeel, .. } = &Demo::serve("broken");
    let peak_kib = || -> usize {
        // The demo's other faults keep it waiting.
        let mut check = upkeel.command(&["check", "--wait", "5m"]).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(check.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(said.any(|line| line.starts_with("Waiting for")));
        let status = std::fs::read_to_string(format!("/proc/{}/status", check.id())).unwrap();
        check.kill().and_then(|()| check.wait()).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    let (id, path) = repair(upkeel);
    let (whole, before) = (std::fs::read_to_string(&path).unwrap(), peak_kib());
    let long = whole.replacen("Repair", &"x".repeat(50_000), 1);
    for n in 0..800 {
        std::fs::write(path.with_file_name(format!("{n}.jsonl")), long.replacen(&id, &n.to_string(), 1))
            .unwrap();
    }
    let after = peak_kib();
    assert!(after < before + 20_000, "40 MB of journal took it from {before} to {after} KiB");
}
