//! Plants secrets in every syntax, and searches all that upkeel shows or stores.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{ControlPlane, Demo, Upkeel};

/// Every planted secret holds it.
const MARK: &str = "Zq7";
/// Only the Secret that holds it gives it away.
const QUOTED: &str = "a&Zq7 quoted";
const FILE: &str = r#"level=quiet
DB_PASSWORD="Zq7a"
password = "Zq7b"
token: Zq7c
apiKey: Zq7d
db.pass=Zq7e
privateKey: |
  Zq7f
  Zq7g
json={\"clientSecret\":\"Zq7h\"}
<password>Zq7i</password>
run --set db.pass=Zq7j --token Zq7k
Authorization: Basic Zq7l
db=Server=h;Password=Zq7m;Database=d
HTTPS_PROXY=bob:Zq7n@proxy:3128
repo=https://Zq7o@git.example.com/a
last=line
"#;

#[track_caller]
fn is_clean(what: &str, text: &str) {
    let encoded = BASE64_STANDARD.encode(QUOTED);
    assert!(!text.contains(MARK) && !text.contains(&encoded), "a secret in {what}:\n{text}");
}

fn all_text(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| all_text(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

fn object(api_version: &str, kind: &str, name: &str, mut rest: Value) -> Value {
    (rest["apiVersion"], rest["kind"]) = (api_version.into(), kind.into());
    (rest["metadata"]["name"], rest["metadata"]["namespace"]) = (name.into(), "default".into());
    rest
}

#[test]
#[ignore = "needs control-plane"]
fn no_planted_secret_reaches_any_output() {
    let plane = ControlPlane::start(&["argocd"]);
    let (upkeel, encoded) = (plane.upkeel(), BASE64_STANDARD.encode(QUOTED));
    let message = format!("secret \"db\" not found; got {QUOTED}, {encoded} and a%26Zq7+quoted in {FILE}");
    let application = json!({
        "spec": {"project": "default", "source": {"repoURL": "https://git.example.com/shop", "path": "."},
                 "destination": {"server": "https://kubernetes.default.svc"}},
        "status": {"sync": {"status": "Unknown"}, "conditions": [{"type": "ComparisonError", "message": message}]},
    });
    let credential = json!({
        "metadata": {"labels": {"argocd.argoproj.io/secret-type": "repository"}},
        "stringData": {"url": "https://git.example.com/other", "username": "robot", "password": QUOTED},
    });
    plane.apply(&[
        object("argoproj.io/v1alpha1", "Application", "shop", application),
        object("v1", "Secret", "other", credential),
        object("v1", "ConfigMap", "settings", json!({"data": {"file": FILE}})),
    ]);

    let mut console = upkeel.console("");
    console.shows("Findings").press(":cm default\r").shows_row(&["▶", "settings"]);
    console
        .press("y")
        .shows("last=line")
        .shows("DB_PASSWORD=\"***\"")
        .press("d")
        .shows("Fields")
        .shows("last=line");
    console.press("e").shows("Valid, with 0 changes");
    let rows = console.screen();
    let row_of = |text| rows.lines().position(|row| row.contains(text)).unwrap();
    console.press(&"\x1b[B".repeat(row_of("level=quiet") - row_of("kind: ConfigMap")));
    console.press("\x05er").shows("Valid, with 1 change").press("\x13").shows("+ level=quieter");
    console.press("y").shows("Done: Edit");
    assert_eq!(plane.get("cm/settings -n default")["data"]["file"], FILE.replace("quiet", "quieter"));
    is_clean("the console", &console.transcript());
    let journal = upkeel.journal();
    assert!(journal.contains("Edit ConfigMap") && !journal.contains("level="), "{journal}");
    is_clean("the journal", &journal);

    for command in [
        "check -o table",
        "check -o wide",
        "check -o json",
        "check -o yaml",
        "check --report -",
        "get argocd -o json",
    ] {
        is_clean(command, &upkeel.run(command).says("shop").all());
    }
    upkeel.run("check -o wide").says("secret \"db\" not found; got ***, *** and ***");
    upkeel.run("snapshot saved").exits(0);
    let saved = all_text(&upkeel.home().join("saved"));
    assert!(saved.contains("last=line"));
    is_clean("the snapshot", &saved);
}

#[test]
fn config_hides_a_proxys_password() {
    for proxy in ["bob:Zq7@127.0.0.1:1", "bob:Zq7/ @Zq7@localhost", "http://Zq7@localhost:1"] {
        let upkeel = Upkeel::default().env("HTTPS_PROXY", proxy);
        upkeel.run("config").exits(0).says("***@").never_says(MARK);
        upkeel.run("config -o json").exits(0).says("***@").never_says(MARK);
    }
}

#[test]
#[ignore = "needs helm"]
fn a_dry_run_with_the_real_helm_and_an_install_keep_no_secret() {
    let demo = Demo::serve("fresh");
    let (inputs, upkeel) = (demo.inputs("sco"), &demo.upkeel);
    for name in
        ["kubestack-config-claim", "kubestack-plus-claim", "registry-secret", "extra-secrets", "env-config"]
    {
        let text = std::fs::read_to_string(inputs.join(format!("{name}.yaml"))).unwrap();
        let text = text.replace("clusterDefaults:\n", "clusterDefaults:\n  smtp: {pass: Zq7-mail}\n");
        upkeel.write(&format!("in/{name}.yaml"), &text);
    }
    is_clean("an install", &upkeel.run("install sco -f in --dry-run").exits(0).says("pass: ").all());

    upkeel.write("chart/Chart.yaml", "apiVersion: v2\nname: chart\nversion: 1.0.0\n");
    upkeel.write(
        "chart/templates/all.yaml",
        "kind: Secret\napiVersion: v1\nmetadata: {name: a}\ndata:\n  any: {{ b64enc .Values.any }}\n\
         stringData: {other: Zq7}\n---\nkind: ConfigMap\napiVersion: v1\nmetadata: {name: b}\ndata:\n  \
         kept: in sight\n  copy: {{ .Values.any }}\n  mail: {{ .Values.clusterDefaults.smtp.pass }}\n",
    );
    let chart = json!({"release": "ksp-system", "provides": "ksp-system", "namespace": "ksp-system", "chart": "./chart",
                       "environmentValues": true, "values": {"any": "Zq7-value"}});
    upkeel.write(
        "plan.json",
        &json!({"apiVersion": "upkeel/v1", "kind": "ChartPlan", "charts": [chart]}).to_string(),
    );
    let with_helm = upkeel.clone().env("UPKEEL_PATH", std::env::var_os("PATH").unwrap());
    with_helm.run("install sco -f in -f plan.json --bootstrap helm --dry-run out").exits(0).never_says(MARK);
    let written = all_text(&upkeel.home().join("out"));
    assert!(
        written.contains("kept: in sight") && !written.contains(&BASE64_STANDARD.encode("Zq7-value")),
        "{written}"
    );
    is_clean("the dry run's files", &written);

    upkeel.run("install sco -f in --yes").exits(0).never_says(MARK);
    assert!(upkeel.journal().contains("\"smtp\""));
    is_clean("the journal", &upkeel.journal());
}

#[test]
#[ignore = "needs control-plane"]
fn a_very_long_line_can_be_searched_and_survives_an_edit() {
    let plane = ControlPlane::start(&[]);
    let long = format!("{}needle{}", "word ".repeat(60_000), " word".repeat(1000));
    plane.apply(&[object("v1", "ConfigMap", "big", json!({"data": {"long": long}}))]);
    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":cm default\r").shows_row(&["▶", "big"]);
    console.press("y").shows("word word").press("/needl\r").shows("1 of 1").shows("needle");
    console
        .press("e")
        .shows("Valid, with 0 changes")
        .press("immutable: false\r")
        .shows("Checked when you save");
    console.press("\x13").shows("+ immutable: false").press("y").shows("Done: Edit");
    assert_eq!(plane.get("cm/big -n default")["data"]["long"], long);
}

#[test]
fn a_message_cannot_quote_the_kubeconfigs_token() {
    const LOGIN_TOKEN: &str = "Zq7-of-the-kubeconfig";
    let demo = Demo::serve("healthy");
    let path = &demo.upkeel.vars["KUBECONFIG"];
    let mut config: Value = serde_saphyr::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let server = config["clusters"][0]["cluster"]["server"].as_str().unwrap().replace("http:", "https:");
    config["clusters"][0]["cluster"]["server"] = format!("{server}/{LOGIN_TOKEN}").into();
    config["users"][0]["user"] = json!({"token": LOGIN_TOKEN});
    std::fs::write(path, config.to_string()).unwrap();
    demo.upkeel.run("check").says(&format!("{server}/***")).never_says(MARK);
}
