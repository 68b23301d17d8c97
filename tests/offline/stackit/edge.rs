//! `ingress-tls` and `gpu-node` on the demo.

use std::process::{Child, Stdio};
use std::sync::{Arc, LazyLock, Mutex};

use serde_json::{Value, json};

use super::Lab;
use super::openapi::Specs;
use super::relay::{Exchange, Treatment};
use crate::support::{Ran, Upkeel};

const WORKER: &str = "kind: GpuNode\nversion: 1\nname: worker-3\nmachineType: c2a.8d\n";

impl Lab {
    fn add(&self, what: &str, flags: &str) -> Ran {
        self.upkeel.run(&format!("install {what} -f {} {flags}", self.demo.inputs(what).display()))
    }

    /// Runs `gpu-node` again until it ends by itself. Returns how often it was killed, and its exit code.
    fn killed_after_each_write(&self, verb: &str, input: &str) -> Option<(usize, i32)> {
        let running: Arc<Mutex<Option<Child>>> = Arc::default();
        let victim = running.clone();
        self.relay.meddle(move |exchange| {
            if !exchange.is_write() || exchange.status == 0 {
                return Treatment::Pass;
            }
            victim.lock().unwrap().as_mut().unwrap().kill().unwrap();
            Treatment::Cut
        });
        let attempt = || {
            let mut command = self.upkeel.command(&[verb, "gpu-node", "-f", input, "--yes"]);
            *running.lock().unwrap() =
                Some(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
            let mut status = None;
            crate::support::eventually("it ends", || {
                status = running.lock().unwrap().as_mut().unwrap().try_wait().unwrap();
                status.is_some()
            });
            status.unwrap().code()
        };
        std::iter::repeat_with(attempt).take(9).enumerate().find_map(|(kills, code)| Some((kills, code?)))
    }

    fn findings(&self) -> Value {
        self.upkeel.run("check -o json").exits(0).json()["findings"].clone()
    }
}

static CALLS: LazyLock<Vec<Exchange>> = LazyLock::new(install_and_uninstall_both);

#[test]
fn both_install_once_and_leave_nothing() {
    LazyLock::force(&CALLS);
}

#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn their_calls_match_the_openapi_files() {
    assert_eq!(Specs::read().check_all(&CALLS), [].into());
}

fn install_and_uninstall_both() -> Vec<Exchange> {
    let lab = Lab::open("fresh");
    let (before, findings) = (lab.resources(), lab.findings());
    lab.add("ingress-tls", "--yes").exits(0).says("Challenge for").never_says("PRIVATE KEY");
    lab.add("gpu-node", "--yes").exits(0).says("NVIDIA L40S");
    assert_eq!(lab.findings(), findings);
    lab.upkeel.run("snapshot saved").exits(0);
    assert_eq!(lab.upkeel.run("check --from saved -o json").json()["findings"], findings);
    let mut exchanges = lab.relay.take();
    for what in ["ingress-tls", "gpu-node"] {
        lab.add(what, "").exits(0).says("Nothing to do");
    }
    assert!(lab.relay.writes().is_empty());
    for what in ["ingress-tls", "gpu-node"] {
        lab.upkeel.run(&format!("uninstall {what} --yes")).exits(0).says("Delete Subscription");
        lab.upkeel.run(&format!("uninstall {what}")).exits(0).says("Nothing to do");
    }
    assert_eq!((lab.resources(), lab.findings()), (before, findings));
    exchanges.extend(lab.relay.take());
    exchanges
}

#[test]
fn a_worker_joins_and_leaves_the_pools_though_killed_after_every_write() {
    let lab = Lab::open("fresh");
    let before = lab.resources();
    lab.upkeel.write("worker.yaml", WORKER);
    let persist = |verb| lab.killed_after_each_write(verb, "worker.yaml");
    assert_eq!(persist("install"), Some((3, 0)));
    let added: Vec<_> = lab.resources().into_iter().filter(|line| !before.contains(line)).collect();
    assert_eq!(
        added,
        ["LoadBalancer lb-ext 3 4 4", "Server cluster-a-worker-3", "Volume cluster-a-worker-3-boot"]
    );
    assert_eq!(persist("uninstall"), Some((3, 0)));
    assert_eq!(lab.resources(), before);
    lab.upkeel
        .run("uninstall gpu-node --node worker-3")
        .exits(0)
        .says("Nothing to do")
        .says("no node or server worker-3");
}

#[test]
fn a_gpu_node_leaves_with_its_operators_though_killed_after_every_write() {
    let lab = Lab::open("fresh");
    let state = || (lab.resources(), lab.findings());
    let before = state();
    lab.add("gpu-node", "--yes").exits(0);
    let ending = lab.killed_after_each_write("uninstall", lab.demo.inputs("gpu-node").to_str().unwrap());
    assert!(matches!(ending, Some((1.., 0))), "{ending:?}");
    assert_eq!(state(), before);
    lab.upkeel.run("uninstall gpu-node").exits(0).says("Nothing to do");
}

#[test]
fn what_cannot_work_is_refused_before_any_write() {
    let lab = Lab::open("fresh");
    lab.upkeel.write("master.ign", &json!({"ignition": {"config": {"merge": [{"source": "https://api-int.b.example.com/config/worker"}]}}}).to_string());
    for (fields, why) in [
        ("machineType: n2.14d.g9", "Try n2.14d.g1"),
        ("availabilityZone: eu01-7", "no availability zone eu01-7"),
        ("diskGB: 900000", "gigabytes needs 900000"),
        ("name: worker-0", "this install did not create it"),
        ("ignitionFile: master.ign", "is for another cluster"),
        ("stackit: {network: nowhere}", "no network nowhere"),
    ] {
        lab.upkeel.write("node.yaml", &format!("kind: GpuNode\nversion: 1\n{fields}\n"));
        lab.upkeel.run("install gpu-node -f node.yaml --yes").exits(1).says(why);
    }
    lab.upkeel.run("uninstall gpu-node --node worker-0 --yes").exits(1).says("only the nodes that it added");
    assert!(lab.relay.writes().is_empty());
}

#[test]
fn the_project_comes_from_the_installs_record() {
    let lab = Lab::open("empty");
    lab.add("stackit", "--yes").exits(0);
    let upkeel = lab.upkeel.clone().env("STACKIT_PROJECT_ID", "");
    upkeel.write("worker.yaml", WORKER);
    upkeel.run("install gpu-node -f worker.yaml --yes").exits(0).says("worker.ign").says("cluster-a-network");
    upkeel.run("uninstall gpu-node --yes").exits(0).says("Delete server cluster-a-worker-3");
}

#[test]
fn the_templates_need_only_an_email_address() {
    let upkeel = Upkeel::default();
    for what in ["gpu-node", "ingress-tls"] {
        upkeel.run(&format!("init {what} {what}")).exits(0);
        upkeel.write("typo.yaml", &format!("kind: {}\n", what.replace('-', "").to_uppercase()));
        assert!(upkeel.run("validate typo.yaml").all().contains("typo.yaml:1: kind: write "));
    }
    upkeel.run("validate gpu-node").exits(0);
    upkeel.run("validate ingress-tls").exits(2).says("ingress-tls.yaml:5: email");
}
