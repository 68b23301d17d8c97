//! Jumpstarter's files, and its install and pane on the demo.

use serde_json::{Value, json};

use crate::support::{Demo, Upkeel};

const HEAD: &str =
    "apiVersion: operator.jumpstarter.dev/v1alpha1\nkind: Jumpstarter\nmetadata:\n  name: js\nspec:\n";

fn probes(upkeel: &Upkeel) -> Vec<Value> {
    let listed = upkeel.run("get jumpstarter --probe -o json").exits(0).json();
    let endpoints = listed["items"][0]["endpoints"].as_array().unwrap().iter();
    endpoints.map(|endpoint| endpoint["probe"][1]["result"].clone()).collect()
}

#[test]
fn an_unknown_field_exits_2_and_warnings_alone_exit_0() {
    let upkeel = Upkeel::default();
    upkeel.write("typo.yaml", &format!("{HEAD}  controller:\n    replica: 1\n"));
    upkeel.run("validate typo.yaml").exits(2).says("typo.yaml:7").says("Did you mean `replicas`?");
    upkeel.write("defaults.yaml", &format!("{HEAD}  baseDomain: example.com\n"));
    upkeel.run("validate defaults.yaml").exits(0).says("only the leader serves gRPC");
}

#[test]
fn the_fresh_demo_installs_from_its_inputs_once() {
    let demo = Demo::serve("fresh");
    let (upkeel, install) =
        (&demo.upkeel, format!("install jumpstarter -f {}", demo.inputs("jumpstarter").display()));
    upkeel.run(&format!("{install} --yes")).exits(0).says("ClusterServiceVersion").says("is ready");
    assert_eq!(upkeel.run("check -o json").exits(0).json()["findings"], json!([]));
    upkeel.run(&install).exits(0);
    upkeel.run("uninstall jumpstarter --delete-operator --yes").exits(0).says("outlive");
    upkeel.run("install jumpstarter --operator-manifest v0.8.1 --yes").exits(0).says("github.com");
    assert_eq!(upkeel.run("check -o json").exits(0).json()["findings"], json!([]));
}

#[test]
fn the_namespace_flag_names_the_target() {
    let demo = Demo::serve("healthy");
    let upkeel = &demo.upkeel;
    upkeel.run("uninstall jumpstarter -n default --delete-secrets --yes").exits(0).says("Nothing to do");
    upkeel.run("uninstall jumpstarter -n jumpstarter-lab --dry-run").exits(0).says("Delete Jumpstarter");
    let install = upkeel.run("install jumpstarter -n second --dry-run").exits(0);
    install.says("Apply Jumpstarter second/jumpstarter");
}

#[test]
fn get_prints_the_whole_tree() {
    let listed = Upkeel::default().run("--demo get jumpstarter").exits(0);
    listed.says("IssuerReady").says("└─ClusterIssuer lab-ca").says("Endpoint router-1").says("Exporters");
}

#[test]
fn the_form_installs_with_the_clusters_defaults() {
    let mut console = Upkeel::default().console("demo fresh --pane jumpstarter");
    console.shows("operator is not installed").press("i").shows("inputs/jumpstarter").press("\x15");
    console.shows_row(&["Base domain", "jumpstarter-lab.apps.cluster-a.example.com"]).press("\r");
    console.shows("by OLM").press("y").shows("login-jumpstarter-lab.apps.cluster-a.example.com:443 by Route");
}

#[test]
fn a_probe_reaches_the_servers_only_while_they_run() {
    assert_eq!(probes(&Demo::serve("healthy").upkeel), ["passed"; 4]);
    assert_eq!(probes(&Demo::serve("broken").upkeel), ["failed", "passed", "failed", "failed"]);
}
