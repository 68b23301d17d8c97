//! `why`, the Cluster pane and the first screen.

use serde_json::{Value, json};

use crate::support::{Terminal, Upkeel};

const INCIDENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/incidents");

fn on(case: &str, line: &str) -> String {
    format!("{line} --from {INCIDENTS}/{case}.yaml")
}

fn names(objects: &Value) -> Vec<&str> {
    objects.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn why_leads_from_the_cause_to_the_object_however_its_kind_is_written() {
    let upkeel = Upkeel::default();
    let why = |words: &str| upkeel.run(&on("dead-master", &format!("why {words}")));
    for words in
        ["co/openshift-apiserver", "clusteroperators.config.openshift.io openshift-apiserver -n default"]
    {
        let found = why(&format!("{words} -o json")).exits(1).json();
        assert_eq!(names(&found["findings"][0]["chain"]), ["master-0", "apiserver", "openshift-apiserver"]);
        assert!(found["sources"].is_array());
    }
    why("Pod/etcd-master-0")
        .exits(1)
        .says("└ Pod openshift-etcd/etcd-master-0")
        .never_says("ClusterVersion version");
    why("node/master-1").exits(3).says("Cannot tell").never_says("master-0");
}

#[test]
fn why_never_takes_a_wrong_name_for_a_healthy_object() {
    let upkeel = Upkeel::default();
    let why = |words: &str| upkeel.run(&format!("why {words} --demo=healthy"));
    why("node/worker-1").exits(0).says("No finding names Node worker-1.");
    assert_eq!(why("no/worker-1 -o json").exits(0).json()["findings"], json!([]));
    why("node/worker-99").exits(2).says("there is no Node worker-99");
    why("deploy/web -n openshift-gitops").exits(2).says("no Deployment web in namespace openshift-gitops");
    why("nodee/worker-1").exits(2).says("Did you mean Node?");
    for words in ["node", "node/", "/a", "a/b/c", "a/b c"] {
        why(words).exits(2).says("is not KIND/NAME");
    }
    upkeel.run("why node/a").exits(3).says("no kubeconfig");
}

#[test]
fn the_cluster_pane_has_the_version_and_then_what_is_unwell() {
    let items =
        |case| Upkeel::default().run(&on(case, "get cluster -o json")).exits(0).json()["items"].clone();
    let dead = items("dead-master");
    let state = |name: &str| {
        dead.as_array().unwrap().iter().find(|it| it["name"] == name).map(|it| it["state"].as_str().unwrap())
    };
    assert_eq!(
        ["version", "etcd", "master-0", "master-1", "apiserver"].map(state),
        ["Failing", "Degraded", "NotReady", "Ready", "Failing"].map(Some)
    );
    let place = |name| names(&dead).iter().position(|it| *it == name).unwrap();
    assert!(place("version") == 0 && place("apiserver") < place("master-1"));
    let version = &items("healthy-upgrade-in-progress")[0];
    assert_eq!(version["state"], "Updating");
    assert!(version["note"].as_str().unwrap().contains("Working towards"), "{version}");
}

#[test]
fn the_console_shows_the_chain_for_a_finding_a_pane_row_and_a_listed_object() {
    let mut console = Terminal::open(&Upkeel::default(), &on("dead-master", "--ascii"), (80, 24));
    console.shows("nodes 4/5").shows_row(&["master-0", "operators"]).shows("| ` ClusterVersion version");
    console.shows_row(&["Findings", "Claims", "CSRs", "STACKIT", "Cluster"]);
    console.press("7/openshift-apiserver/\r").shows("x Node master-0 is not Ready");
    console.shows("` Deployment openshift-apiserver/apiserver");
    console.press("W").shows("Why: Deployment").shows("cluster.node-not-ready/master-0");
    console.press("\r").stops_showing("Why: ").press("1:pods").shows("Pod").press("\r").shows("Pods (14)");
    console.press("/etcd-master-0\r").shows("` Pod openshift-etcd/etcd-master-0");
}

#[test]
fn a_good_day_shows_the_counts_and_what_expires_next() {
    let mut console = Terminal::open(&Upkeel::default(), "demo healthy", (80, 24));
    console.shows("No findings").shows_row(&["nodes ", "pods ", "next expiry: "]).shows("Expires next");
    console.press("7/worker-1\rW").shows("No finding names Node worker-1.");
}
