//! Two servers behind one kubeconfig: switching between them, and the settings of each.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::json;

use crate::support::{Demo, Upkeel};

/// It asks on the terminal, which works only if the console has let go of that.
const PLUGIN: &str = r#"#!/bin/sh
printf 'Passcode: ' >&2
read -r code
[ "$code" = 4711 ] || exit 1
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "t"}}'
"#;

fn server(demo: &Demo) -> String {
    demo.upkeel.run("config -o json").exits(0).json()["cluster"]["server"].as_str().unwrap().to_owned()
}

/// `one` is the first server. `two`, `two/prod` and `two/sso` are the second.
fn in_front_of(first: &Demo, second: &Demo) -> (Upkeel, PathBuf) {
    let upkeel = Upkeel::default();
    let plugin = upkeel.write("plugin", PLUGIN);
    std::fs::set_permissions(&plugin, std::fs::Permissions::from_mode(0o700)).unwrap();
    let context = |name, cluster, user| json!({"name": name, "context": {"cluster": cluster, "user": user}});
    let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": plugin, "interactiveMode": "Always"});
    let kubeconfig = json!({
        "apiVersion": "v1", "kind": "Config", "current-context": "one",
        "clusters": [{"name": "1", "cluster": {"server": server(first)}}, {"name": "2", "cluster": {"server": server(second)}}],
        "users": [{"name": "plain", "user": {}}, {"name": "sso", "user": {"exec": exec}}],
        "contexts": [context("one", "1", "plain"), context("two", "2", "plain"), context("two/prod", "2", "plain"),
                     context("two/sso", "2", "sso")],
    });
    upkeel.write(
        "settings.yaml",
        "contexts:\n  '*/prod': {readonly: true, colour: red}\n  onee: {readonly: true}\n",
    );
    let path = upkeel.write("kubeconfig", &kubeconfig.to_string());
    (upkeel.env("KUBECONFIG", &path), path)
}

fn has_issued(demo: &Demo, name: &str) -> bool {
    let listed = demo.upkeel.run("get csr -o json").json();
    listed["items"].as_array().unwrap().iter().any(|item| item["name"] == name && item["state"] != "pending")
}

#[test]
fn a_switch_carries_nothing_from_one_cluster_to_the_next() {
    // Both hold the same names, so that a stray write would succeed.
    let (first, second) = (Demo::serve("broken"), Demo::serve("broken"));
    let (upkeel, kubeconfig) = in_front_of(&first, &second);
    let before = std::fs::read(&kubeconfig).unwrap();
    let hosts = [&first, &second].map(|demo| server(demo).replace("http://", ""));
    let header_has = |text: String| move |screen: &str| screen.lines().next().unwrap().contains(&text);
    let listed = upkeel.run("get csr -o json").json();
    let mut items = listed["items"].as_array().unwrap().iter();
    let csr = items.find(|item| item["verdict"] == "verified").unwrap()["name"].as_str().unwrap();

    let mut console = upkeel.console("--pane csr --expect-node only-on-one");
    console.shows("● live").shows("only-on-one").press(":ctx\r");
    console.shows_row(&["▶", "one", "current"]).shows_row(&["two/prod", "read-only", &hosts[1]]).press("j\r");
    console.until("it is on the second", header_has(hosts[1].clone())).shows("● live");
    console.shows_row(&["▶", csr, "verified"]).stops_showing("only-on-one");
    console.press("a").shows_row(&["Server", &hosts[1]]).press("y").shows("Done: Approve");
    assert_eq!([&first, &second].map(|demo| has_issued(demo, csr)), [false, true]);

    // Back on the first, its own rows and flags return, and the other's run cannot be undone.
    console.press(":ctx one\r").until("it is on the first", header_has(hosts[0].clone()));
    console.shows_row(&[csr, "pending"]).shows("only-on-one");
    console.press("H").shows_row(&["done", "two", "Approve"]).press("u").shows("That run was on two");
    console.press("\x1b").press(":ctx two/prod\r").shows("READ-ONLY").shows("● live");
    console.press("1").shows_row(&["▶", "ksp-up-registry-auth"]).press("f").shows("upkeel is read-only");

    console.press("\x1b").press(":ctx two/sso\r").shows("Passcode:");
    assert!(console.is_restored());
    console.press("0000\r").shows("Cannot switch to two/sso").shows("READ-ONLY").press("\x1b");
    console.press(":ctx two/sso\r").until("it asks again", |screen| screen.matches("Passcode:").count() == 2);
    console.press("4711\r").shows_row(&["upkeel", "two/sso", "● live"]).stops_showing("READ-ONLY");
    assert_eq!(console.press("q").exit_code(), 0);
    assert_eq!(std::fs::read(&kubeconfig).unwrap(), before);

    // The command line obeys the same settings.
    let fix = "fix argocd.credential-url/openshift-gitops/ksp-up-registry-auth --yes --context two/prod";
    upkeel.run(fix).exits(1).says("read-only");
    let shown = upkeel.run("config --context two/prod -o json").exits(0).says("onee fits no context").json();
    assert_eq!((&shown["cluster"]["readonly"], &shown["cluster"]["colour"]), (&json!(true), &json!("red")));
    upkeel.run("config --context two/sso").exits(0).never_says("Passcode");
    upkeel.run("config --context twoo").exits(2).says("Did you mean two?");
}

#[test]
fn an_install_goes_on_behind_other_screens_and_holds_the_console_to_its_cluster() {
    let first = Demo::serve("fresh");
    let (upkeel, kubeconfig) = (first.upkeel.clone(), PathBuf::from(&first.upkeel.vars["KUBECONFIG"]));
    let text = std::fs::read_to_string(&kubeconfig).unwrap();
    let other = "contexts:\n- {name: other, context: {cluster: cluster-a, user: 'kube:admin'}}\n";
    std::fs::write(&kubeconfig, text.replace("contexts:\n", other)).unwrap();

    let mut console = upkeel.console("--pane jumpstarter");
    console.shows("● live").press("i").shows("Input files").press("\r").shows("[ Cancel ]").press("y");
    console.shows("[ Hide ]");
    // With the servers held still, the install cannot end before the keys are read.
    first.signal("STOP");
    console.press("\x1b").stops_showing("[ Hide ]").shows("Install Jumpstarter");
    console.press(":ctx other\r").shows("A change is still running here");
    console.press("q").shows("Press the key again").press("H").shows("Journal");
    first.signal("CONT");
    console.shows("Done: Install Jumpstarter").press("\x1b").press("i").shows("[ Close ]");
}

#[test]
fn a_repair_is_undone_from_the_journal_and_the_demo_serves_a_followed_log() {
    let mut console = Upkeel::default().console("demo");
    console.shows("● live").shows_row(&["▶", "ksp-up-registry-auth", "fix"]);
    console.press("3").shows("l logs").press("l").shows("Waiting for TLS secret").shows("following");
    let beats = console.screen().matches("healthz").count();
    console.until("a line is added", |screen| screen.matches("healthz").count() > beats).press("\x1b");

    console.press("1f").shows("[ Cancel ]").press("y").shows("Done: ");
    console
        .press("H")
        .shows_row(&["▶", "✓ done", "ksp-up-registry-auth"])
        .shows("+ data.url: ghcr.io/stakater");
    console.press("u").shows("This reverses run").press("y").shows_row(&["▶", "undone"]);
    console.shows_row(&["✓ done", "Undo: "]).press("u").shows("already undone");
    console.press("\x1b").press("\x1b").press("1").shows("Wrong URL in credential");
}

#[test]
fn a_read_only_context_protects_its_cluster_from_installs_and_cloud_writes() {
    let demo = Demo::serve("empty");
    let upkeel = demo.upkeel.clone().env("UPKEEL_CONFIG_DIR", demo.upkeel.home());
    let file = demo.inputs("stackit").join("stackit.yaml");
    let stackit =
        |upkeel: &Upkeel, verb: &str| upkeel.run(&format!("{verb} stackit -f {} --yes", file.display()));
    let protect =
        |entry: &str| upkeel.write("settings.yaml", &format!("contexts: {{'{entry}': {{readonly: true}}}}"));
    let cluster = |name, server: &str| json!({"name": name, "cluster": {"server": server}});
    let context = |name, cluster| json!({"name": name, "context": {"cluster": cluster}});
    let kubeconfig = json!({
        "current-context": "one",
        "clusters": [cluster("1", demo.upkeel.vars["STACKIT_IAAS_CUSTOM_ENDPOINT"].to_str().unwrap()), cluster("a", "https://api.cluster-a.example.com:6443"),
                     cluster("b", "https://api.cluster-b.example.com:6443")],
        "contexts": [context("one", "1"), context("viewer", "1"), context("live", "a"), context("other", "b")],
    });
    let upkeel = upkeel.clone().env("KUBECONFIG", upkeel.write("contexts", &kubeconfig.to_string()));

    protect("*");
    stackit(&upkeel, "install").exits(1).says("read-only");
    protect("other");
    stackit(&upkeel, "install").exits(0);
    let before = upkeel.journal();
    for entry in ["*", "live", "viewer", "*/api-cluster-a-example-com:6443/*"] {
        protect(entry);
        stackit(&upkeel, "uninstall").exits(1).says("read-only");
    }
    protect("*");
    stackit(&upkeel.clone().env("KUBECONFIG", "absent"), "uninstall").exits(1).says("read-only");
    protect("other");
    let broken = upkeel.clone().env("KUBECONFIG", upkeel.write("broken", "["));
    stackit(&broken, "uninstall").exits(2).says("cannot tell whether this cluster is read-only");
    assert_eq!(upkeel.journal(), before);
    protect("other");
    stackit(&upkeel, "uninstall").exits(0);
}

#[test]
fn an_install_is_refused_on_a_cluster_that_another_context_protects() {
    let demo = Demo::serve("fresh");
    let (upkeel, _) = in_front_of(&demo, &demo);
    let file = demo.inputs("jumpstarter");
    upkeel
        .run(&format!("install jumpstarter -f {} --yes", file.display()))
        .exits(1)
        .says("`*/prod` read-only");
}

#[test]
fn a_fix_in_the_cloud_is_refused_without_the_read_only_context_too() {
    let demo = Demo::serve("broken");
    let upkeel = demo.upkeel.clone().env("UPKEEL_CONFIG_DIR", demo.upkeel.home()).env("KUBECONFIG", "absent");
    let findings = upkeel.run("check -o json").json()["findings"].take();
    let id =
        findings.as_array().unwrap().iter().find(|it| it["fix"].is_object()).unwrap()["id"].as_str().unwrap();
    upkeel.write("settings.yaml", "contexts: {'*': {readonly: true}}");
    upkeel.run(&format!("fix {id} --yes")).exits(1).says("read-only");
}

#[test]
fn settings_that_may_say_readonly_are_never_ignored() {
    let demo = Demo::serve("broken");
    let (home, link) = (demo.upkeel.home(), |to, name| std::os::unix::fs::symlink(to, name).unwrap());
    let approve = |dir: &str| {
        demo.upkeel.clone().env("UPKEEL_CONFIG_DIR", home.join(dir)).run("approve --verified --yes")
    };
    demo.upkeel.write("a/settings.yml", "readonly: true\n");
    approve("a").exits(1).says("read-only");
    demo.upkeel.write("a/settings.yaml", "bell: true\n");
    approve("a").exits(2).says("both settings.yaml and settings.yml");
    for name in ["b/settings.yaml", "c/settings.yml", "d/linked"] {
        std::fs::create_dir(home.join(name).parent().unwrap()).unwrap();
        link("unmounted", home.join(name));
    }
    for dir in ["b", "c", "d/linked", "d/linked/upkeel"] {
        approve(dir).exits(2).says("leads nowhere");
    }
    std::fs::create_dir_all(home.join("e/settings.yaml")).unwrap();
    approve("e").exits(2).says("settings.yaml");
    approve("none").exits(0);
}
