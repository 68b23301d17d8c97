//! Writes that are cut short, and two upkeels at one install.

use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::csr::{Ask, prepare};
use crate::support::{ControlPlane, Upkeel, eventually};

/// No file may grow past `bytes`. The system kills a process in the write that tries, or refuses the write.
fn with_room_for(upkeel: &Upkeel, bytes: usize, is_killed: bool, line: &str) -> (Option<i32>, String) {
    let script = format!(
        "{} exec prlimit --core=0 --fsize={bytes} \"$0\" {line}",
        if is_killed { "" } else { "trap '' XFSZ;" }
    );
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_upkeel")]).env_clear().envs(&upkeel.vars);
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
#[ignore = "needs control-plane, prlimit"]
fn the_disk_fills_or_upkeel_dies_within_each_line_of_the_journal() {
    let plane = ControlPlane::start(&[]);
    prepare(&plane);
    let mut rounds = (10..).map(|round| {
        let names = [format!("csr-{round}a"), format!("csr-{round}b")];
        names.iter().for_each(|name| Ask::serving("w0", "DNS:w0").file(&plane, name));
        (plane.upkeel(), names.join(" "))
    });
    let denials =
        |names: &str| plane.get(&format!("csr {names}")).to_string().matches(r#""type":"Denied""#).count();

    let (whole, names) = rounds.next().unwrap();
    whole.run(&format!("deny {names} --yes")).exits(0);
    let journal = whole.journal();
    // The plan, then an intent and a result for each request.
    let ends: Vec<_> = journal.match_indices('\n').map(|(at, _)| at).collect();
    assert_eq!(ends.len(), 5, "{journal}");

    for (line, end) in ends.into_iter().enumerate() {
        for is_killed in [false, true] {
            let (upkeel, names) = rounds.next().unwrap();
            let (code, said) = with_room_for(&upkeel, end - 25, is_killed, &format!("deny {names} --yes"));
            assert_eq!(code, (!is_killed).then_some(i32::from(line < 4)), "{said}");
            assert!(is_killed || said.contains("cannot write"), "{said}");
            assert_eq!(denials(&names), line / 2, "only what has a whole intent is written");
            let history = upkeel.run("history -o json").exits(0).json();
            let outcome = if line == 0 { Value::Null } else { json!("interrupted") };
            assert_eq!(history["items"][0]["outcome"], outcome, "{history}");

            upkeel.run(&format!("deny {names} --yes")).exits(0);
            assert_eq!(denials(&names), 2);
        }
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs control-plane"]
fn a_second_install_is_told_who_holds_the_lock() {
    const LEASE: &str = "lease/upkeel-install -n kube-system";
    const INSTALL: &str = "install jumpstarter --yes --timeout 1s";
    let plane = ControlPlane::start(&["olm", "openshift", "cert-manager"]);
    plane.apply(&[
        json!({"apiVersion": "config.openshift.io/v1", "kind": "Ingress", "metadata": {"name": "cluster"},
                         "spec": {"domain": "apps.example.com"}}),
    ]);
    let leases = || plane.kubectl(&["get", "leases", "-n", "kube-system", "-o", "yaml"]);
    // With no OLM to answer it, an install waits. Each home is a machine of its own.
    let begin = |upkeel: &Upkeel| {
        let log = std::fs::File::create(upkeel.home().join("log")).unwrap();
        let mut command = upkeel.command(&["install", "jumpstarter", "--yes"]);
        let running = Running(command.stdout(Stdio::null()).stderr(log).spawn().unwrap());
        eventually("it holds the Lease", || leases().contains(&format!("\"process\":{},", running.0.id())));
        running
    };
    let (here, there) = (plane.upkeel().env("USER", "first"), plane.upkeel());

    let first = begin(&here);
    let holder = format!("(process {}) has been running \"Install", first.0.id());
    for second in [&here, &there] {
        second.run(INSTALL).exits(1).says("another upkeel is at work here: first on ").says(&holder);
    }
    assert_eq!(there.journal(), "");
    there.run("install jumpstarter --dry-run").exits(0);

    // Only its own machine can know that it is dead.
    drop(first);
    there.run(INSTALL).exits(1).says(&holder);
    here.run(INSTALL).exits(1).says("OLM is resolving");
    assert!(!leases().contains("upkeel-install"));

    // As after an outage that outlasts the Lease.
    let mut first = begin(&here);
    let signal =
        |name: &str, id: u32| Command::new("kill").args(["-s", name, &id.to_string()]).status().unwrap();
    signal("STOP", first.0.id());
    plane.patch(LEASE, json!({"spec": {"leaseDurationSeconds": 1}}));
    eventually("another takes over", || there.run(INSTALL).all().contains("OLM is resolving"));
    let _second = begin(&there);
    signal("CONT", first.0.id());
    eventually("the first gives way", || first.0.try_wait().unwrap().is_some());
    let said = std::fs::read_to_string(here.home().join("log")).unwrap();
    assert!(first.0.wait().unwrap().code() == Some(1) && leases().contains("upkeel-install"), "{said}");
}
