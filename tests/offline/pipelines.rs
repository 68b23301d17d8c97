//! `check` in pipelines: its flags and formats, muting, and being told.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Demo, Terminal, Upkeel, eventually};

const PENDING: &str = "csr.serving-pending/worker-2";

fn findings(upkeel: &Upkeel, flags: &str) -> Vec<Value> {
    upkeel.run(&format!("check -o json {flags}")).json()["findings"].as_array().unwrap().clone()
}

fn id(finding: &Value) -> &str {
    finding["id"].as_str().unwrap()
}

fn config(upkeel: &Upkeel, name: &str) -> std::path::PathBuf {
    let folder = std::path::PathBuf::from(&upkeel.vars["UPKEEL_CONFIG_DIR"]);
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

fn piped(program: &str, args: &[&str], input: &str) -> String {
    let mut child = Command::new(program)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}\n{input}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn areas_narrow_the_findings_and_the_sources_but_lose_no_symptom() {
    let demo = Demo::serve("broken");
    let upkeel = &demo.upkeel;
    assert!(upkeel.run("check").exits(1).stdout.starts_with("cluster-a  "));
    let only = upkeel.run("check --only csr -o json").json();
    assert!(only["findings"].as_array().unwrap().iter().all(|it| id(it).starts_with("csr.")));
    let required: Vec<_> =
        only["sources"].as_array().unwrap().iter().filter(|it| it["required"] == true).collect();
    assert!(
        !required.is_empty() && required.iter().all(|it| !it["name"].to_string().contains("appl")),
        "{required:?}"
    );
    // The claim's finding is folded into Argo CD's, and must not go with it.
    let rest = findings(upkeel, "--skip argocd");
    assert!(rest.iter().all(|it| !id(it).starts_with("argocd.")));
    assert!(rest.iter().any(|it| findings_lack(upkeel, id(it))), "no symptom came up");
    upkeel.run("check --only gpu").exits(0).says("Only these areas were checked: gpu");
    upkeel.run("check --only gpu --skip gpu").exits(2);
    upkeel.run("check --only gpus").exits(2);
    upkeel.run("get csr -o junit").exits(2);
}

fn findings_lack(upkeel: &Upkeel, wanted: &str) -> bool {
    static ALL: std::sync::OnceLock<Vec<Value>> = std::sync::OnceLock::new();
    ALL.get_or_init(|| findings(upkeel, "")).iter().all(|it| id(it) != wanted)
}

#[test]
fn a_muted_finding_stays_in_the_json_and_sets_no_exit_code() {
    let demo = Demo::serve("broken");
    let upkeel = &demo.upkeel;
    upkeel.run("check --only csr --fail-on warning").exits(1);
    upkeel.run("mute csr.serving-pending/worker-9 --why typo").exits(2).says("Did you mean");
    upkeel.run("mute csr.* --why rebuilding --for 7d").exits(0).says("Muted csr.* on cluster-a until");
    upkeel
        .run("check --only csr --fail-on warning")
        .exits(0)
        .says("0 findings, 0 errors, and")
        .says("rebuilding");
    for finding in findings(upkeel, "") {
        assert_eq!(finding["muted"]["why"] == "rebuilding", id(&finding).starts_with("csr."), "{finding}");
    }
    upkeel.run(&format!("unmute {PENDING}")).exits(2).says("upkeel unmute 'csr.*'");

    let file = config(upkeel, "mutes.yaml");
    let text = std::fs::read_to_string(&file).unwrap();
    let until = text.lines().find(|line| line.contains("until")).unwrap();
    for other in
        [text.replace("127.0.0.1", "elsewhere"), text.replace(until, "    until: 2020-01-01T00:00:00Z")]
    {
        std::fs::write(&file, other).unwrap();
        upkeel.run("check --only csr --fail-on warning").exits(1);
    }
    upkeel.run("unmute csr.*").exits(0);
    std::fs::write(&file, "mutes:\n  - id: x\n").unwrap();
    upkeel.run("check").exits(2).says("mutes.yaml");
}

#[test]
fn a_key_mutes_and_unmutes() {
    let demo = Demo::serve("broken");
    let mut console = Terminal::open(&demo.upkeel, "", (80, 24));
    console
        .shows("● live")
        .press("/worker-2 serving\r")
        .shows("(1 of")
        .press("m\r")
        .shows("a mute needs a reason");
    console.press("quiet, please\r").shows("1 muted finding").shows("muted: ");
    assert!(findings(&demo.upkeel, "--only csr").iter().any(|it| it["muted"]["why"] == "quiet, please"));
    demo.upkeel.console("fleet").shows("(1 muted)");
    console.press("m").shows("Unmute on cluster-a").press("\r").stops_showing("1 muted finding");
}

#[test]
fn a_watch_and_a_program_hear_of_each_change_once() {
    let demo = Demo::serve("broken");
    let (upkeel, told) = (&demo.upkeel, demo.upkeel.home().join("told"));
    let settle = |command: Value| {
        std::fs::write(
            config(upkeel, "settings.yaml"),
            json!({"notify": {"command": command, "quiet": 0}}).to_string(),
        )
    };
    let heard = || -> Vec<String> {
        let text = std::fs::read_to_string(&told).unwrap_or_default();
        let events = text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events
            .filter(|it| id(&it["finding"]) == PENDING)
            .map(|it| it["event"].as_str().unwrap().to_owned())
            .collect()
    };
    settle(json!("/bin/sh -c 'exit 9'")).unwrap();
    upkeel.run("check --only csr").says("was not told");
    settle(json!(["/bin/sh", "-c", format!("/bin/cat >> {}", told.display())])).unwrap();
    for _ in 0..2 {
        upkeel.run("check --only csr").never_says("was not told");
        assert_eq!(heard(), ["opened"]);
    }

    let mut watch = upkeel.command(&["check", "--only", "csr", "--watch", "-o", "json"]);
    let mut watch = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let events = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    let mut events = events.filter(|it| id(&it["finding"]) == PENDING);
    let opened = events.next().unwrap();
    assert!(opened["event"] == "opened" && opened["context"] == "cluster-a" && opened["time"].is_string());
    upkeel.run(&format!("fix {PENDING} --yes")).exits(0);
    assert_eq!(events.next().unwrap()["event"], "closed");
    eventually("the program hears of it", || heard() == ["opened", "closed"]);
    drop(events);
    assert!(watch.wait().unwrap().success(), "it ends when nobody reads");
}

#[test]
fn a_refused_finding_holds_up_no_other_and_a_narrower_check_neither_repeats_nor_closes_any() {
    let Demo { upkeel, .. } = &Demo::serve("broken");
    let script =
        r#"read -r event; case $event in *'"id":"argocd.'*) exit 1;; esac; printf '%s\n' "$event" >>told"#;
    let settings = json!({"notify": {"command": ["/bin/sh", "-c", script], "quiet": 0}});
    std::fs::write(config(upkeel, "settings.yaml"), settings.to_string()).unwrap();
    let told = || std::fs::read_to_string(upkeel.home().join("told")).unwrap();
    upkeel.run("check").says("failed (exit status: 1) on argocd.");
    let first = told();
    assert!(first.contains(PENDING), "{first}");
    for flags in ["--skip gpu", "--only gpu", "--only workload,network,certificate", ""] {
        upkeel.run(&format!("check {flags}"));
        assert_eq!(told(), first, "{flags}");
    }
    let mut without_project = upkeel.clone();
    without_project.vars.retain(|name, _| !name.starts_with("STACKIT_"));
    without_project.run("check");
    assert!(first.contains(r#""id":"stackit."#) && !told().contains(r#""event":"closed""#), "{}", told());
}

#[test]
fn the_console_raises_a_desktop_notification_for_what_is_new() {
    let demo = Demo::serve("healthy");
    std::fs::write(config(&demo.upkeel, "settings.yaml"), "notify: {desktop: true}\n").unwrap();
    let mut consoles = ["", "fleet"].map(|line| demo.upkeel.console(line));
    for console in &mut consoles {
        assert!(!console.shows("● live").transcript().contains("\x1b]9;"));
    }
    demo.signal("KILL");
    for console in consoles {
        eventually("it notifies", || console.transcript().contains("\x1b]9;upkeel cluster-a: Cannot tell"));
    }
}

#[test]
fn several_clusters_are_told_apart_and_a_dead_one_is_unknown() {
    let demos = ["healthy", "broken"].map(Demo::serve);
    let named = |demo: &Demo, name: &str| {
        let text = std::fs::read_to_string(&demo.upkeel.vars["KUBECONFIG"]).unwrap();
        text.replace("cluster-a", name)
    };
    let dead = "clusters: [{name: d, cluster: {server: 'http://127.0.0.1:1'}}]\ncontexts: [{name: dead, context: {cluster: d}}]\n";
    let upkeel = Upkeel::default();
    let files =
        [("good", named(&demos[0], "good")), ("bad", named(&demos[1], "bad")), ("dead", dead.to_owned())];
    let paths = std::env::join_paths(files.map(|(name, text)| upkeel.write(name, &text))).unwrap();
    let upkeel = upkeel.env("KUBECONFIG", paths);
    let all = upkeel.run("check --all-contexts -o json").exits(1).json();
    let mut states: Vec<_> = all["clusters"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["context"], it["state"]))
        .collect();
    states.sort();
    assert_eq!(states, [r#""bad" "failing""#, r#""dead" "unknown""#, r#""good" "ok""#]);
    upkeel.run("check --contexts good,dead").exits(3).says("1 cluster cannot be told: dead");
    upkeel.run("check --contexts good").exits(0);
    upkeel.run("check --contexts goood").exits(2);
    upkeel
        .run("check --context dead -o prometheus")
        .exits(3)
        .says("upkeel_state{context=\"dead\",state=\"unknown\"} 1");
}

#[test]
#[ignore = "needs python3, prometheus-node-exporter, curl"]
fn remote_text_stays_text_for_real_parsers() {
    let hostile = "a\"} 9\\\n]]></failure><x>&\u{1b}[2J\u{ffff}";
    let operator = json!({"apiVersion": "config.openshift.io/v1", "kind": "ClusterOperator", "metadata": {"name": hostile},
        "status": {"conditions": [{"type": "Available", "status": "False", "message": hostile, "lastTransitionTime": "2020-01-01T00:00:00Z"}]}});
    let upkeel = Upkeel::default();
    upkeel.write("dump.json", &json!({"apiVersion": "v1", "kind": "List", "items": [operator]}).to_string());

    let read = "import sys, xml.etree.ElementTree as x\nroot = x.parse(sys.stdin.buffer).getroot()\n\
                print(root.get('failures'), sorted({e.tag for e in root.iter()}), [']]></failure><x>&' in e.text for e in root.iter('failure')])";
    let xml = upkeel.run("check --from dump.json --only cluster -o junit").exits(1).stdout;
    let parsed = piped("python3", &["-c", read], &xml);
    assert!(
        parsed.starts_with("1 [") && parsed.trim().ends_with("[True]") && !parsed.contains("'x'"),
        "{parsed}"
    );

    let metrics = upkeel.run("check --from dump.json --only cluster -o prometheus").exits(1).stdout;
    let folder = upkeel.write("collector/upkeel.prom", &metrics).parent().unwrap().display().to_string();
    let address = format!("127.0.0.1:{}", crate::support::free_ports());
    let mut exporter = Command::new("prometheus-node-exporter");
    exporter.args([
        "--collector.disable-defaults",
        "--collector.textfile",
        "--collector.textfile.directory",
        &folder,
    ]);
    let mut exporter =
        exporter.args(["--web.listen-address", &address]).stderr(Stdio::null()).spawn().unwrap();
    let scrape = ["-s", "--noproxy", "*", "--retry", "30", "--retry-delay", "1", "--retry-connrefused"];
    let scraped =
        Command::new("curl").args(scrape).arg(format!("http://{address}/metrics")).output().unwrap();
    exporter.kill().and_then(|()| exporter.wait()).unwrap();
    let scraped = String::from_utf8(scraped.stdout).unwrap();
    assert!(scraped.contains("node_textfile_scrape_error 0"), "{scraped}\n{metrics}");
    assert_eq!(
        scraped.lines().filter(|line| line.starts_with("upkeel_finding{") && line.ends_with("} 1")).count(),
        1
    );
}

#[test]
fn a_login_that_fails_is_told_too() {
    let upkeel = Upkeel::default();
    let plugin = "{exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: 'false'}}";
    let kubeconfig = format!(
        "clusters: [{{name: a, cluster: {{server: 'https://127.0.0.1:1'}}}}]\nusers: [{{name: a, user: {plugin}}}]\n\
         contexts: [{{name: lab, context: {{cluster: a, user: a}}}}]\n"
    );
    upkeel.write("settings.yaml", "notify: {command: [sh, -c, 'cat >> told']}\n");
    let upkeel = upkeel.clone().env("KUBECONFIG", upkeel.write("kubeconfig", &kubeconfig));
    for flags in ["--all-contexts", "--context lab"] {
        upkeel.run(&format!("check {flags}")).exits(3);
        let told: Value =
            serde_json::from_slice(&std::fs::read(upkeel.home().join("told")).unwrap()).unwrap();
        assert_eq!(id(&told["finding"]), "upkeel.unreachable/lab");
    }
}
