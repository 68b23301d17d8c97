//! `snapshot`, `--from` and `check`'s report and wait, on the demo and on files.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{Demo, Terminal, Upkeel};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/snapshot-v1");

/// All but the evidence, which can hold an age.
fn essence(mut checked: Value) -> Vec<Value> {
    let findings = checked["findings"].as_array_mut().unwrap();
    findings
        .iter_mut()
        .for_each(|finding| finding["evidence"] = finding["evidence"].as_array().unwrap().len().into());
    std::mem::take(findings)
}

/// Leaves the journal of a run that stopped after its first write.
fn interrupt_a_repair(upkeel: &Upkeel) {
    let server = upkeel.run("check -o json").json()["target"]["server"].take();
    let whole = include_str!("../samples/journal-v1/20261225-093331-d8dea.jsonl");
    let start: String = whole.split_inclusive('\n').take(3).collect();
    let journal = Path::new(&upkeel.vars["UPKEEL_STATE_DIR"]).join("journal/20261225-093331-d8dea.jsonl");
    upkeel
        .write(journal.to_str().unwrap(), &start.replace("http://127.0.0.1:44421", server.as_str().unwrap()));
}

#[test]
fn a_snapshot_gives_every_finding_of_the_demo_and_contacts_nothing() {
    let demo = Demo::serve("broken");
    let upkeel = demo.upkeel.clone();
    interrupt_a_repair(&upkeel);
    upkeel.run("snapshot saved").exits(0).never_says("differ");
    let live = essence(upkeel.run("check -o json").exits(1).json());
    let cloud = upkeel.run("get stackit -o json").exits(0).json()["items"].take();
    upkeel.run("snapshot saved").exits(2).says("not a new or empty folder");
    drop(demo);

    let trap = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", trap.local_addr().unwrap());
    let config = json!({"current-context": "a", "clusters": [{"name": "a", "cluster": {"server": url}}],
                        "contexts": [{"name": "a", "context": {"cluster": "a"}}]});
    let kubeconfig = upkeel.write("kubeconfig", &config.to_string());
    let upkeel = upkeel.env("KUBECONFIG", kubeconfig).env("UPKEEL_PROXY", &url);
    let checked = upkeel.run("check --from saved -o json").exits(1).says("Offline and read-only");
    assert_eq!(essence(checked.json()), live);
    for pane in ["argocd", "jumpstarter", "csr", "stackit", "findings"] {
        assert!(live.iter().any(|finding| finding["pane"] == pane), "{pane}");
    }
    assert_eq!(upkeel.run("get stackit --from saved -o json").exits(0).json()["items"], cloud);
    let fixable = live.iter().find(|finding| finding["fix"].is_object()).unwrap()["id"].as_str().unwrap();
    for line in [&format!("fix {fixable} --yes"), "approve --verified --yes", "get argocd --probe"] {
        upkeel.run(&format!("{line} --from saved")).exits(1).says("offline and read-only");
    }
    upkeel.run("guide argocd-401 --from saved").exits(1).says("Wrong URL in credential");
    upkeel.run("guide dns-tls --from saved").exits(3);
    upkeel.run("check --from saved --wait 1m").exits(2);
    upkeel.run("snapshot again --from saved").exits(0).never_says("differ");
    let mut console = upkeel.console("--from saved");
    console.shows_row(&["OFFLINE", "READ-ONLY", "as of"]).press("i").shows("upkeel is offline").press("q");
    assert_eq!(console.exit_code(), 0);
    trap.set_nonblocking(true).unwrap();
    assert!(trap.accept().is_err());
    let index = std::fs::metadata(upkeel.home().join("saved/upkeel-snapshot.json")).unwrap();
    assert_eq!(index.permissions().mode() & 0o777, 0o600);

    std::fs::write(upkeel.home().join("saved/objects/Secret.core.json"), "{\"items\": [").unwrap();
    let damaged =
        upkeel.run("get argocd --from saved -o json").says("Skipped objects/Secret.core.json").json();
    assert!(damaged["items"].as_array().unwrap().iter().all(|item| item["match"] == "unknown"), "{damaged}");
}

#[test]
fn a_snapshot_of_version_1_opens_at_its_own_time() {
    let upkeel = Upkeel::default();
    let checked = upkeel.run_args(&["check", "--from", SAMPLE, "-o", "json"]).exits(1).never_says("Skipped");
    let checked =
        checked.says("argocd.credential-url/openshift-gitops/ksp-up-registry-auth").says("\"stackit.");
    let checked = checked.says("upkeel.unfinished/20261225-093331-d8dea");
    let is_understood =
        |source: &Value| !source["reason"].as_str().unwrap_or_default().contains("cannot read");
    assert!(checked.json()["sources"].as_array().unwrap().iter().all(is_understood));
    assert_eq!(checked.json()["from"]["captured"], "2026-12-25T15:41:21.871186148Z");
}

/// One pod of a must-gather, with a log and a time of its own.
fn must_gather(upkeel: &Upkeel) {
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": "app"}]},
                     "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}],
                                "containerStatuses": [{"name": "app", "ready": true, "state": {"running": {}}}]},
                     "metadata": {"name": "web", "namespace": "shop", "creationTimestamp": "2020-05-01T09:00:00Z"}});
    let list = json!({"apiVersion": "v1", "kind": "PodList", "items": [pod]});
    upkeel.write("mg/image/namespaces/shop/core/pods.yaml", &list.to_string());
    upkeel.write("mg/image/namespaces/shop/core/events.yaml", "items:\n\t- broken");
    let log =
        "2020-05-01T11:59:00.1Z listening\n2020-05-01T11:59:30.1Z cannot reach https://bot:hunter2@db\n";
    upkeel.write("mg/image/namespaces/shop/pods/web/app/app/logs/current.log", log);
    upkeel.write("mg/timestamp", "2020-05-01 14:00:00.5 +0200 CEST m=+0.2\n");
}

#[test]
fn the_console_reads_a_must_gathers_objects_and_logs() {
    let upkeel = Upkeel::default();
    must_gather(&upkeel);
    upkeel
        .run("check --from mg")
        .exits(3)
        .says("Skipped image/namespaces/shop/core/events.yaml:2")
        .says("Cannot tell");
    let mut console = upkeel.console("--from mg");
    console.shows_row(&["1 skipped", "as of 2020-05-01 12:00 UTC"]);
    console.press(":pods\r").shows_row(&["shop", "web", "3h"]).shows("only namespace shop");
    console.press("y").shows("name: web").press("\x1b");
    console.press("l").shows("cannot reach https://bot:***@db");
}

#[test]
fn what_is_no_dump_is_refused() {
    let upkeel = Upkeel::default();
    upkeel.write("notes.yaml", "a: b\n");
    upkeel.write("new/upkeel-snapshot.json", r#"{"version": 99}"#);
    upkeel.run("check --from absent").exits(2).says("cannot read absent");
    upkeel.run("check --from notes.yaml").exits(2).says("notes.yaml: it holds no Kubernetes object");
    upkeel.run("check --from new").exits(2).says("version 99");
    upkeel.run("--demo check --from notes.yaml").exits(2).says("takes the place of a cluster");
    upkeel.run("snapshot none").exits(3).says("no kubeconfig");
    assert!(!upkeel.home().join("none").exists());
}

#[test]
fn check_gives_up_at_its_limit_and_reports_what_was_tried() {
    let demo = Demo::serve("broken");
    let upkeel = &demo.upkeel;
    upkeel.run("approve --verified --yes").exits(0);
    let args =
        ["check", "--wait", "1s", "--report", "out/ticket.md", "--note", "see <b>this</b>, token=hunter2"];
    upkeel.run_args(&args).exits(1).says("Waiting for").says("Gave up after 1s");
    let report = std::fs::read_to_string(upkeel.home().join("out/ticket.md")).unwrap();
    let (findings, rest) = report.split_once("## What was tried").unwrap();
    assert!(
        findings.contains("**Server:**") && findings.contains("ghcr.io/stakater/registry/charts"),
        "{report}"
    );
    for part in [
        "**Outcome:** done",
        "## Notes\n\n```text\nsee <b>this</b>, token=***\n```",
        "## What remains\n\n- error",
    ] {
        assert!(rest.contains(part), "no {part:?} in {report}");
    }
    upkeel.run("check --report out").exits(2).says("is a folder");
    upkeel.run("check -n team-shop --report -").says("- Only namespace team-shop was looked at.");
    upkeel.run("guide argocd-401 --report -").exits(1).says("**Server:**").never_says("Wrote");
}

fn read(upkeel: &Upkeel, name: &str) -> String {
    std::fs::read_to_string(upkeel.home().join(name)).unwrap()
}

fn dump(items: &[Value]) -> String {
    serde_saphyr::to_string(&json!({"apiVersion": "v1", "items": items, "kind": "List"})).unwrap()
}

fn node(name: &str, ready: &str) -> Value {
    let ready = json!({"type": "Ready", "status": ready, "lastTransitionTime": "2020-01-01T00:00:00Z"});
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}, "status": {"conditions": [ready]}})
}

#[test]
fn a_report_replaces_only_an_unchanged_report() {
    let (upkeel, text) = (Upkeel::default(), dump(&[node("a", "True")]));
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, upkeel.home().join(name)).unwrap();
    let path = upkeel.write("dump.yaml", &text);
    upkeel.write("notes.md", "mine");
    std::fs::hard_link(path, upkeel.home().join("hard")).unwrap();
    for (to, name) in
        [("dump.yaml", "soft"), ("notes.md", "to-notes"), ("gone", "dangling"), ("r.md", "latest")]
    {
        link(to, name);
    }
    for command in ["check", "guide storage"] {
        let report = |file: &str| upkeel.run(&format!("{command} --from dump.yaml --report {file}"));
        for file in ["dump.yaml", "./soft", "hard"] {
            report(file).exits(2).says("it is an input");
        }
        for file in ["notes.md", "to-notes"] {
            report(file).exits(2).says("upkeel did not write");
        }
        report("dangling").exits(2).says("leads nowhere");
        report("/dev/stdout").exits(3).says("**Written by:**");
        upkeel.write("empty.md", "");
        for file in ["r.md", "r.md", "latest", "empty.md"] {
            report(file).exits(3);
            assert!(read(&upkeel, file).contains("**Written by:**"));
        }
    }
    assert!(upkeel.home().join("latest").is_symlink() && !upkeel.home().join("gone").exists());
    let edited = format!("My findings:\n{}", read(&upkeel, "r.md"));
    upkeel.write("r.md", &edited);
    upkeel.run("check --from dump.yaml --report r.md").exits(2);
    assert_eq!(["dump.yaml", "notes.md", "r.md"].map(|file| read(&upkeel, file)), [&text, "mine", &edited]);
}

#[test]
fn a_folder_of_output_is_written_again_but_never_over_other_content() {
    let demo = Demo::serve("fresh");
    let upkeel = &demo.upkeel;
    let render = format!("install sco -f {} --dry-run out", demo.inputs("sco").display());
    fn files(path: std::path::PathBuf) -> Vec<std::path::PathBuf> {
        let inside = std::fs::read_dir(&path).map(|entries| entries.flat_map(|it| files(it.unwrap().path())));
        inside.map_or_else(|_| vec![path.clone()], Iterator::collect)
    }
    for line in [&render, "man out"] {
        upkeel.run(line).exits(0);
        upkeel.run(line).exits(0);
        let mut written = files(upkeel.home().join("out"));
        written.sort();
        // The first and the last are upkeel's own and another program's.
        let (first, last) = (&written[0], written.last().unwrap());
        for (mine, other) in [(first, last), (last, first)] {
            std::fs::write(mine, "mine").unwrap();
            std::fs::remove_file(other).unwrap();
            upkeel.run(line).exits(2).says("upkeel did not write");
            assert!(std::fs::read(mine).unwrap() == b"mine" && !other.exists());
        }
        std::fs::remove_dir_all(upkeel.home().join("out")).unwrap();
    }
}

#[test]
fn a_newer_dump_outdates_an_older_one() {
    let upkeel = Upkeel::default();
    let old = upkeel.write("dumps/old.yaml", &dump(&[node("a", "True"), node("deleted", "False")]));
    std::fs::File::open(old).unwrap().set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    upkeel.run("check --from dumps").says("cluster.node-not-ready/deleted");
    upkeel.write("dumps/new.yaml", &dump(&[node("a", "True")]));
    upkeel.run("check --from dumps").exits(3).never_says("deleted").says("left out 1 object");
}

#[test]
fn what_a_plain_list_lacks_is_named_only_beside_a_failing_status() {
    let upkeel = Upkeel::default();
    let classes = dump(&[json!({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass",
                                "metadata": {"name": "slow"}, "provisioner": "a"})]);
    upkeel.write("plain.yaml", &classes);
    upkeel.write("typed.yaml", &classes.replace("kind: List", "kind: StorageClassList"));
    upkeel.run("check --from typed.yaml").says("storage.no-default");
    upkeel.run("check --from plain.yaml").exits(3).never_says("storage.no-default");
    upkeel.run("snapshot saved --from plain.yaml").exits(0).never_says("differ");

    let check = |available: &str| {
        let router = json!({"apiVersion": "operator.openshift.io/v1", "kind": "IngressController",
            "metadata": {"name": "default", "namespace": "openshift-ingress-operator"},
            "spec": {"defaultCertificate": {"name": "wildcard"}},
            "status": {"domain": "apps.example.com", "conditions": [{"type": "Available", "status": available}]}});
        let other = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b", "namespace": "openshift-ingress"}});
        upkeel.write("router.yaml", &dump(&[router, other]));
        upkeel.run("check --from router.yaml")
    };
    check("True").exits(3).never_says("ingress-tls.default-missing");
    check("False").exits(1).says("ingress-tls.default-missing");
}

#[test]
fn a_dump_is_read_from_a_pipe_and_the_consoles_keys_from_the_terminal() {
    let upkeel = Upkeel::default();
    let path =
        upkeel.write("dump", &format!("$ oc get no -o yaml\nWarning: old\n{}", dump(&[node("a", "False")])));
    let mut check = upkeel.command(&["check", "--from", "-", "-o", "json"]);
    let output = check.stdin(std::fs::File::open(path).unwrap()).output().unwrap();
    let checked: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(checked["findings"][0]["id"], "cluster.node-not-ready/a");
    assert!(String::from_utf8_lossy(&output.stderr).contains("passed over 2 lines"));
    upkeel.run("check --from -").exits(2).says("holds nothing");

    upkeel.write("run", &format!("cat dump | '{}' --from -", env!("CARGO_BIN_EXE_upkeel")));
    let mut console = Terminal::of_program(&upkeel, "sh", "run", (80, 24));
    console.shows("OFFLINE").press(":nodes\r").shows("NAME").press("y").shows("kind: Node");
    assert_eq!(console.press("\x03").exit_code(), 0);
    assert!(console.is_restored());
}
