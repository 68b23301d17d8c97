//! Several demos, and servers that do not answer, behind one kubeconfig.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{Demo, Terminal, Upkeel};

const CREDENTIAL: &str = "Wrong URL in credential";
const ISSUER: &str = "ClusterIssuer lab-ca";
const SERVING: &str = "worker-2 is waiting";

/// As `pass` and `ssh` do, it asks on the terminal itself, whatever its standard streams are.
const PLUGIN: &str = r#"#!/bin/sh
printf 'Passcode: ' >/dev/tty || exit 1
read -r code </dev/tty
[ "$code" = 4711 ] || exit 1
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "t"}}'
"#;
const QUIET_PLUGIN: &str = r#"#!/bin/sh
echo '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "t"}}'
"#;

fn server(demo: &Demo) -> String {
    demo.upkeel.run("config -o json").exits(0).json()["cluster"]["server"].as_str().unwrap().to_owned()
}

/// Each context is a name, a server and a user: `plain`, `sso` or `cached`. The first is the current one.
fn with_contexts(upkeel: Upkeel, contexts: &[(&str, &str, &str)]) -> Upkeel {
    let plugin = |name: &str, script: &str| {
        let path = upkeel.write(name, script);
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o700)).unwrap();
        let exec = json!({"apiVersion": "client.authentication.k8s.io/v1", "command": path, "interactiveMode": "IfAvailable"});
        json!({"name": name, "user": {"exec": exec}})
    };
    let clusters: Vec<_> =
        contexts.iter().map(|it| json!({"name": it.0, "cluster": {"server": it.1}})).collect();
    let named: Vec<_> =
        contexts.iter().map(|it| json!({"name": it.0, "context": {"cluster": it.0, "user": it.2}})).collect();
    let users = [json!({"name": "plain", "user": {}}), plugin("sso", PLUGIN), plugin("cached", QUIET_PLUGIN)];
    let kubeconfig =
        json!({"current-context": contexts[0].0, "clusters": clusters, "contexts": named, "users": users});
    let (path, home) = (upkeel.write("contexts", &kubeconfig.to_string()), upkeel.home().to_owned());
    upkeel.env("KUBECONFIG", path).env("UPKEEL_CONFIG_DIR", home)
}

fn ids(checked: &Value) -> Vec<&str> {
    checked["findings"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect()
}

fn header_has(text: &str) -> impl Fn(&str) -> bool {
    move |screen| screen.lines().next().unwrap().contains(text)
}

#[test]
fn a_fault_on_two_clusters_is_one_row_and_its_fix_goes_to_the_chosen_one() {
    let (first, second) = (Demo::serve("broken"), Demo::serve("broken"));
    let (one, two) = (server(&first), server(&second));
    let made_by_oc = format!("shop/{}/admin", one.replace("http://", "").replace('.', "-"));
    let contexts = [("two", &*two, "cached"), ("one", &*one, "plain"), (&*made_by_oc, &*one, "plain")];
    let upkeel = with_contexts(Upkeel::default(), &contexts);
    upkeel.write("settings.yaml", "contexts: {'shop/*': {readonly: true}}");

    let mut console = upkeel.console("fleet");
    console.shows_row(&["2 clusters", "2 failing"]);
    for name in ["one", "two"] {
        console.shows_row(&[name, "● live", "4.21", " 2 ", CREDENTIAL]);
    }
    console.shows_row(&[ISSUER, "one, two"]);
    let screen = console.screen();
    assert!(screen.find(ISSUER) < screen.find(SERVING), "errors come first:\n{screen}");
    console.press("f").shows("That works in one cluster");

    console
        .press("\t/worker-2\r")
        .shows_row(&["▶", SERVING, "one, two"])
        .press("\r")
        .shows("On which cluster?");
    console.press("j").shows_row(&["▶", SERVING, "two"]);
    // With its server held still, the cluster can only open on what is known already.
    second.signal("STOP");
    console.press("\r").shows("esc fleet").shows_row(&["▶", SERVING, "fix"]);
    second.signal("CONT");
    console.until("it is on the second", header_has(&two[7..])).until("it is live", header_has("● live"));
    console.press("f").shows("On two: Approve").press("y").shows("Done: Approve");
    console.press("\x1b").shows("2 clusters").until("only one is left", |screen| {
        !screen.lines().any(|line| line.contains(SERVING) && line.contains("two"))
    });
    console.shows_row(&["▶", SERVING, "one"]);
    let waits =
        |demo: &Demo| ids(&demo.upkeel.run("check -o json").json()).contains(&"csr.serving-pending/worker-2");
    assert_eq!([&first, &second].map(waits), [true, false]);

    // The context that was merged into `one` still protects it.
    console.press("\r").until("it is on the first", header_has(&one[7..])).shows("READ-ONLY");
    assert_eq!(console.press("q").exit_code(), 0);
    assert!(console.is_restored());
}

#[test]
fn a_cluster_that_is_dead_frozen_or_wants_a_login_is_one_row_and_prompts_only_when_opened() {
    let (well, guarded) = (Demo::serve("healthy"), Demo::serve("healthy"));
    let frozen = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = |listener: &TcpListener| format!("http://{}", listener.local_addr().unwrap());
    let dead = url(&TcpListener::bind("127.0.0.1:0").unwrap());
    let (well_url, guarded_url, frozen_url) = (server(&well), server(&guarded), url(&frozen));
    let contexts = [
        ("well", &*well_url, "plain"),
        ("dead", &*dead, "plain"),
        ("frozen", &*frozen_url, "plain"),
        ("guarded", &*guarded_url, "sso"),
        ("mistyped", "http://127.0.0.1:1", "nobody"),
    ];
    let mut console = Terminal::open(&with_contexts(Upkeel::default(), &contexts), "fleet", (80, 24));
    console.shows_row(&["well", "● live", " 0 "]).shows_row(&["dead", "unreachable", " ? "]);
    console.shows_row(&["guarded", "needs login"]).shows_row(&["mistyped", "unusable"]);
    console.shows_row(&["frozen", "unreachable", "no answer"]).shows("4 clusters not fully read");
    assert!(!console.transcript().contains("Passcode"));

    console.press("/guarded\r").shows("(1 of 5)").press("\r").shows("Passcode:");
    console.press("0000\r").shows("Cannot open guarded").press("\x1b").stops_showing("Cannot open");
    console.press("\r").until("it asks again", |screen| screen.matches("Passcode:").count() == 2);
    console.press("4711\r").shows_row(&["upkeel", "guarded", "● live"]);
    console.press("\x1b").shows("5 clusters").shows_row(&["▶", "guarded", "● live"]);
    console.press("\r").shows("esc fleet");
    assert_eq!(console.transcript().matches("Passcode").count(), 2);
}

#[test]
fn a_console_opens_a_group_and_a_name_that_fits_nothing_is_refused() {
    let demo = Demo::serve("healthy");
    let url = server(&demo);
    let contexts = [
        ("lab", &*url, "plain"),
        ("prod-a", "http://127.0.0.1:1", "plain"),
        ("prod-b", "http://127.0.0.1:2", "plain"),
    ];
    let upkeel = with_contexts(Upkeel::default(), &contexts);
    upkeel.write("settings.yaml", "groups:\n  production: ['prod-*']\n  old: [lab, prod-c]\n");

    let mut console = upkeel.console("");
    console
        .shows("● live")
        .press(":fleet production\r")
        .shows("2 clusters")
        .shows_row(&["prod-b", "unreachable"]);
    console.press("\x1b").until("it is back", header_has("● live"));
    console.press(":fleet\r").shows("3 clusters").shows_row(&["lab", "● live"]).press("\x1b");
    console.press(":fleet old\r").shows("group old names prod-c");

    for (line, says) in [
        ("fleet prodution", "Did you mean production?"),
        ("fleet --expect-node worker-9", "--expect-node is about one cluster"),
    ] {
        assert_eq!(upkeel.console(line).shows(says).exit_code(), 2);
    }
    upkeel.run("fleet").exits(2).says("check --all-contexts");
}

#[test]
fn a_context_has_its_own_project_and_login_and_another_cluster_gets_none_of_its_findings() {
    const LEFT_OVER: &str = "stackit.target-without-server/10.0.0.9";
    let demo = Demo::serve("broken");
    let (url, mut upkeel) = (server(&demo), demo.upkeel.clone());
    let mut take = |name: &str| upkeel.vars.remove(name).unwrap().into_string().unwrap();
    let own = json!({
        "projectId": take("STACKIT_PROJECT_ID"),
        "serviceAccountKeyPath": take("STACKIT_SERVICE_ACCOUNT_KEY_PATH"),
        "privateKeyPath": take("STACKIT_PRIVATE_KEY_PATH"),
    });
    let upkeel = upkeel.env("STACKIT_SERVICE_ACCOUNT_KEY", "another account's");
    let contexts =
        [("lab", &*url, "plain"), ("bare", &*url, "plain"), ("gone", "http://127.0.0.1:1", "plain")];
    let upkeel = with_contexts(upkeel, &contexts);
    upkeel.write(
        "settings.yaml",
        &json!({"contexts": {"lab": {"stackit": own}, "gone": {"stackit": own}}}).to_string(),
    );

    let has_it = |context: &str| {
        ids(&upkeel.run(&format!("check -o json --context {context}")).json()).contains(&LEFT_OVER)
    };
    assert_eq!(["lab", "bare", "gone"].map(has_it), [true, true, false]);
    let checked = upkeel.run("check --contexts bare -o json").json();
    assert!(
        ids(&checked["clusters"][0]).contains(&LEFT_OVER),
        "the project is the cluster's, under any name"
    );
    upkeel.run("check --context gone").exits(3).says("Left out as not this cluster's: 1 finding");
    upkeel.run(&format!("fix {LEFT_OVER} --dry-run")).says("This is part of cluster cluster-a.");

    // The two share one poll of the project, and a repair shows in the fleet.
    let mut console = upkeel.console("fleet");
    console.shows("2 clusters").shows_row(&["gone", "unreachable"]).shows_row(&["lab", "● live"]);
    console.press("\t/bootstrap\r").shows_row(&["▶", "A deleted bootstrap server", "lab"]).press("\r");
    console.shows("esc fleet").press("f").shows("part of cluster cluster-a").press("y").shows("Done: ");
    console.press("\x1b").shows("No row matches the filter");
}

#[test]
fn what_is_said_and_set_for_one_cluster_holds_for_it_alone_under_any_of_its_names() {
    const PENDING: &str = "csr.serving-pending/worker-2";
    let (first, second) = (Demo::serve("broken"), Demo::serve("broken"));
    let (one, two) = (server(&first), server(&second));
    let contexts = [("dev", &*two, "plain"), ("lab", &*one, "plain"), ("shop/lab/me", &*one, "plain")];
    let upkeel = with_contexts(Upkeel::default(), &contexts);
    upkeel.run("check --only csr").says(&format!("upkeel fix {PENDING}\n"));
    for flags in ["--context lab", "--all-contexts", "--all-contexts -o junit"] {
        upkeel.run(&format!("check --only csr {flags}")).says(&format!("upkeel fix {PENDING} --context lab"));
    }
    upkeel.run("check --only stackit").exits(3).says("no STACKIT project");

    upkeel.write("settings.yaml", "contexts: {lab: {readonly: true}, dve: {stackit: {projectId: a}}}");
    upkeel.run("check --only csr").says("give dve a STACKIT project");
    upkeel.write("mutes.yaml", "mutes: [{id: '*', cluster: lab, why: switched off, severity: error}]");
    upkeel.run("check --context shop/lab/me").exits(0);
    upkeel
        .run("check --contexts lab")
        .exits(0)
        .says("1 cluster in order: lab")
        .says("Muted findings do not count");
    upkeel.run("check").exits(1);
    let mut console = upkeel.console("fleet shop*");
    console.shows("None is open, and").shows("switched off").shows("read-only");
    assert!(!console.screen().contains("in order"));

    upkeel.write("mutes.yaml", "version: 2");
    upkeel.run("check --all-contexts").exits(2).says("mutes.yaml");
}

#[test]
fn a_plugin_that_renews_a_login_cannot_reach_the_terminal() {
    let demo = Demo::serve("healthy");
    let upkeel = with_contexts(Upkeel::default(), &[("lab", &server(&demo), "cached")]);
    let expired = QUIET_PLUGIN.replace(r#""t"}"#, r#""t", "expirationTimestamp": "2020-01-01T00:00:00Z"}"#);
    upkeel.write("cached", &format!("{expired}(printf Passcode >/dev/tty) 2>/dev/null\necho run >>runs\n"));
    let console = upkeel.console("");
    let runs = || std::fs::read_to_string(upkeel.home().join("runs")).unwrap_or_default().lines().count();
    crate::support::eventually("it is renewed", || runs() > 2);
    assert_eq!(console.transcript().matches("Passcode").count(), 1);
}
