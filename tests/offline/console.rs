//! The console as a program: the demo's repairs by key, the start screen, and how it ends.

use crate::support::{Demo, Terminal, Upkeel};

#[test]
fn both_repairs_work_in_the_demo_and_the_screen_recovers() {
    let mut console = Terminal::open(&Upkeel::default(), "demo", (80, 24));
    console.shows("DEMO").shows("● live").shows_row(&["▶", "ksp-up-registry-auth", "20 apps", "fix"]);
    console.press("f").shows("+ data.url: ghcr.io/stakater").press("y").shows("Done: ");
    console.until("the credential's finding has gone", |screen| {
        !screen.contains("Credential") && !screen.contains("✗20")
    });

    console
        .press("4")
        .shows_row(&["▶", "worker-2", "pending", "verified"])
        .press("ay")
        .shows_row(&["▶", "worker-2", "issued"]);
    console.press("1").shows("╭ Findings").stops_showing("waiting for its serving");

    console
        .press("5/keycl")
        .shows("(1 of ")
        .press("\r")
        .shows("clear filter")
        .press("\x1b")
        .stops_showing("(1 of ");
    console
        .press("?/approve\r")
        .shows("Approve the selected CSR")
        .press("\x1b")
        .press("\x1b")
        .stops_showing("Approve the selected CSR");
    console.resize(160, 48).until("the frame is redrawn", |screen| {
        screen.lines().nth(2).is_some_and(|top| top.chars().count() == 160)
    });
    console.resize(20, 5).shows("upkeel needs").resize(80, 24).shows("Argo CD");
    assert_eq!(console.press("q").exit_code(), 0);
    assert!(console.is_restored());
}

#[test]
fn the_broken_demo_has_a_fault_in_every_pane_and_the_healthy_one_none() {
    let upkeel = Upkeel::default();
    let checked = upkeel.run("check --demo -o json").exits(1).json();
    for pane in ["jumpstarter", "csr", "argocd", "stackit"] {
        assert!(
            checked["findings"].as_array().unwrap().iter().any(|finding| finding["pane"] == pane),
            "{pane}"
        );
    }
    assert!(checked["findings"][0]["affected"].to_string().contains("KubeStackPlus"));
    upkeel.run("check --demo -n opnshift-gitops").exits(2).says("no namespace opnshift-gitops");
    assert_eq!(upkeel.run("check --demo=healthy -o json").exits(0).json()["findings"], serde_json::json!([]));
    assert_eq!(std::fs::read_dir(upkeel.home()).unwrap().count(), 0, "the demo leaves nothing behind");
}

#[test]
fn the_same_repairs_work_headless_in_the_demo() {
    let demo = Demo::serve("broken");
    let upkeel = &demo.upkeel;
    let id = "argocd.credential-url/openshift-gitops/ksp-up-registry-auth";
    upkeel.run("check").exits(1).says(&format!("upkeel fix {id}"));
    upkeel.run(&format!("fix {id}x --yes")).exits(2).says("Did you mean");
    upkeel.run(&format!("fix {id} --yes")).exits(0);
    upkeel.run("approve --verified --watch --yes").exits(0).says("Approved 1 request.");
    upkeel.run("check").never_says(id).never_says("serving certificate");
    upkeel.run("history").exits(0).says("ksp-up-registry-auth").says("Approve csr-");
}

#[test]
fn with_no_kubeconfig_the_start_screen_offers_stackit_and_the_demo() {
    let upkeel = Upkeel::default();
    upkeel.run("check").exits(3).says("no kubeconfig").says("upkeel demo").never_says("No findings");
    upkeel.run("get csr").exits(3);
    upkeel.run("get stackit").exits(0).says("STACKIT_PROJECT_ID");
    upkeel.run("").exits(2).says("needs a terminal");

    let mut console = upkeel.console("");
    console.shows("There is no kubeconfig").press("6").shows("STACKIT_PROJECT_ID");
    console.press("1\r").shows("DEMO").shows("ksp-up-registry-auth");
    assert_eq!(console.press("\x03").exit_code(), 0);
    assert!(console.is_restored());
}

#[test]
fn a_signal_restores_the_terminal_and_removes_the_demo() {
    for (signal, code) in [("TERM", 143), ("INT", 130), ("HUP", 129)] {
        let upkeel = Upkeel::default();
        let mut console = upkeel.console("demo healthy");
        assert!(!console.shows("No findings").is_restored());
        assert_eq!(console.signal(signal).exit_code(), code);
        assert!(console.is_restored());
        assert_eq!(std::fs::read_dir(upkeel.home()).unwrap().count(), 0);
    }
}

#[test]
fn broken_files_stop_it_before_the_screen_is_taken() {
    let upkeel = Upkeel::default();
    upkeel.run("--theme nothing").exits(2).says("default");
    upkeel.run("check --kubeconfig gone").exits(2).says("gone");
    upkeel.write(".kube/config", "users:\n- name: a\n  user:\n    token: MARK\n   oops: [\n");
    let mut console = upkeel.console("");
    assert_eq!(console.exit_code(), 2);
    let shown = console.transcript();
    assert!(
        shown.contains(".kube/config:5") && !shown.contains("MARK") && !shown.contains("\x1b[?1049h"),
        "{shown}"
    );
}

#[test]
fn an_outage_is_one_finding_and_one_key_mends_it_all() {
    let Demo { upkeel, .. } = &Demo::serve("outage");
    let checked = upkeel.run("check -o json").exits(1).json();
    let [finding] = checked["findings"].as_array().unwrap().as_slice() else { panic!("{checked:#}") };
    assert_eq!(finding["summary"], "Server cluster-a-worker-1 is stopped");
    let kinds = |list: &str| Vec::from_iter(finding[list].as_array().unwrap().iter().map(|it| &it["kind"]));
    assert_eq!(kinds("chain"), ["Server", "Node", "StatefulSet", "Application", "KubeStackPlus"]);
    for kind in ["ClusterOperator", "DaemonSet", "Deployment", "Pod", "Application", "KubeStackPlus"] {
        assert!(kinds("affected").iter().any(|it| *it == kind), "{kind} in {finding:#}");
    }

    let mut console = Terminal::open(upkeel, "", (80, 24));
    console.shows_row(&["▶", "cluster-a-worker-1", "fix"]).press("f").shows("Checked against the live state");
    console.press("y").shows("Done: ");
    crate::support::eventually("nothing is left", || {
        upkeel.run("check -o json").json()["findings"] == serde_json::json!([])
    });
}
