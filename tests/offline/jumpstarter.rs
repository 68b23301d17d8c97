//! Jumpstarter's files, and its install and pane on the demo.

use serde_json::{Value, json};

use crate::support::{Demo, Upkeel, eventually};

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

#[test]
fn the_example_domain_of_init_is_an_error_wherever_it_is_left() {
    let upkeel = Upkeel::default();
    for expose in ["route", "ingress", "nodeport", "loadbalancer"] {
        upkeel.run(&format!("init jumpstarter {expose} --expose {expose}")).exits(0);
        upkeel.run(&format!("validate {expose}")).exits(2).says("spec.baseDomain").says("example domain");
        upkeel.run(&format!("install jumpstarter -f {expose}")).exits(2).says("example domain");
        let text = std::fs::read_to_string(upkeel.home().join(expose).join("jumpstarter.yaml")).unwrap();
        assert_eq!(text.matches("image: quay.io/jumpstarter-dev/jumpstarter-controller:0.8.1").count(), 2);
        upkeel.write("half.yaml", &text.replace("baseDomain: jumpstarter.", "baseDomain: own."));
        upkeel.run("validate half.yaml").exits(2).says("endpoints[0].address");
        let own =
            text.replace("jumpstarter.example.", "js.example.").replace(".cluster.example.", ".a.example.");
        upkeel.write("own.yaml", &own);
        upkeel.run("validate own.yaml").exits(0);
    }
}

#[test]
#[ignore = "needs kubectl"]
fn a_login_route_with_a_secret_is_accepted_because_the_router_may_read_it() {
    let demo = Demo::serve("fresh");
    let upkeel = &demo.upkeel;
    let kubectl = |line: &str| {
        let mut command = std::process::Command::new("kubectl");
        command.args(line.split(' ')).args(["-n", "lab"]).env("KUBECONFIG", &upkeel.vars["KUBECONFIG"]);
        let output = command.env("HOME", upkeel.home()).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
    };
    let install =
        "install jumpstarter -n lab --expose route --base-domain lab.example.com --yes --timeout 20s";
    upkeel.run(install).exits(1).says("Secret lab/login-tls does not exist").says("nothing was changed");

    let objects = json!({"apiVersion": "v1", "kind": "List", "items": [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "lab"}},
        {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login-tls"}, "type": "kubernetes.io/tls",
         "stringData": {"tls.crt": "a", "tls.key": "b"}},
    ]});
    kubectl(&format!(
        "create --validate=false -f {}",
        upkeel.write("own.json", &objects.to_string()).display()
    ));
    upkeel.run(install).exits(0).says("Apply RoleBinding lab/jumpstarter-login-certificate").says("is ready");

    kubectl("delete --wait=false rolebinding/jumpstarter-login-certificate route/login-route");
    upkeel.run("check").exits(1).says("rejects the login Route").says("has no Role");
    upkeel.run("fix jumpstarter.login-route/lab/login-route --yes").exits(0);
    eventually("the Route is back", || upkeel.run("check").code == 0);
    upkeel
        .run("uninstall jumpstarter --yes")
        .exits(0)
        .says("Delete Role lab/")
        .says("Delete RoleBinding lab/");
}
