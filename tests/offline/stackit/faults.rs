//! However an install is disturbed, it ends with the same resources.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};

use super::relay::{Exchange, Treatment};
use super::{HELPER, Lab, installed};
use crate::support::PATIENCE;

/// Which write it is. An image or a key that is replaced counts as the same one.
fn identity(exchange: &Exchange) -> String {
    let is_replaceable =
        ["/upload/", "/images/", "/access-key/"].iter().any(|part| exchange.path.contains(part));
    let path = if is_replaceable { exchange.path.rsplit_once('/').unwrap().0 } else { &exchange.path };
    format!(
        "{} {path} {} {}",
        exchange.method, exchange.request["name"], exchange.request["labels"]["upkeel-name"]
    )
}

fn bootstrap_creations(lab: &Lab) -> usize {
    lab.relay.writes().iter().filter(|it| it.request["name"] == "cluster-a-bootstrap").count()
}

/// Runs the command until it ends by itself, and returns how often it was killed.
fn kill_around_each_write(lab: &Lab, verb: &str) -> usize {
    let running: Arc<Mutex<Option<Child>>> = Arc::default();
    let (victim, mut met) = (running.clone(), BTreeSet::new());
    lab.relay.meddle(move |exchange| {
        if !(exchange.is_write() && met.insert((identity(exchange), exchange.status == 0))) {
            return Treatment::Pass;
        }
        victim.lock().unwrap().as_mut().unwrap().kill().unwrap();
        Treatment::Cut
    });
    let log = lab.upkeel.home().join("log");
    for kills in 0..200 {
        let mut command = lab.upkeel.command(&[verb, "stackit", "-f", "cluster-a.yaml", "--yes"]);
        command.stdout(Stdio::null()).stderr(std::fs::File::create(&log).unwrap());
        *running.lock().unwrap() = Some(command.spawn().unwrap());
        let deadline = std::time::Instant::now() + PATIENCE;
        let status = loop {
            if let Some(status) = running.lock().unwrap().as_mut().unwrap().try_wait().unwrap() {
                break status;
            }
            assert!(std::time::Instant::now() < deadline, "{}", std::fs::read_to_string(&log).unwrap());
            std::thread::sleep(std::time::Duration::from_millis(10));
        };
        if let Some(code) = status.code() {
            assert_eq!(code, 0, "{}", std::fs::read_to_string(&log).unwrap());
            return kills;
        }
    }
    panic!("it never ends");
}

#[test]
fn killed_before_and_after_every_write_to_stackit() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", HELPER);
    assert!(kill_around_each_write(&lab, "install") >= 2 * 34);
    assert_eq!((lab.resources(), bootstrap_creations(&lab)), (installed(true), 1));
    assert!(kill_around_each_write(&lab, "uninstall") >= 2 * 19);
    assert_eq!(lab.resources(), [""; 0]);
}

/// This reaches the writes that the relay cannot see: files, the installer and approvals.
#[test]
fn killed_after_every_step() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", "");
    let mut met = BTreeSet::new();
    loop {
        let mut command = lab.upkeel.command(&["install", "stackit", "-f", "cluster-a.yaml", "--yes"]);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let (mut said, mut has_begun) = (String::new(), false);
        let reached_a_new_step = lines.any(|line| {
            said += &format!("{line}\n");
            has_begun |= line.starts_with("1. ");
            has_begun && line.trim_start().starts_with('✓') && met.insert(line)
        });
        if !reached_a_new_step {
            assert!(child.wait().unwrap().success(), "{said}");
            break;
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(met.len() >= 40, "{met:#?}");
    assert_eq!((lab.resources(), bootstrap_creations(&lab)), (installed(false), 1));
}

#[test]
fn the_reply_to_each_create_is_lost() {
    for loss in [|| Treatment::Cut, || Treatment::Refuse(502)] {
        let lab = Lab::open("empty");
        lab.describe("cluster-a", HELPER);
        let mut met = BTreeSet::new();
        lab.relay.meddle(move |it| {
            if it.is_write() && it.status != 0 && met.insert(identity(it)) { loss() } else { Treatment::Pass }
        });
        lab.install("cluster-a").exits(0);
        assert_eq!((lab.resources(), bootstrap_creations(&lab)), (installed(true), 1));
    }
}

#[test]
fn each_write_is_turned_away_once_and_one_create_fails_outright() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", "");
    let mut met = BTreeSet::new();
    lab.relay.meddle(move |exchange| match exchange.is_write() && met.insert(identity(exchange)) {
        true if exchange.path.starts_with("/upload/") || exchange.request["name"] == "cluster-a-worker-1" => {
            Treatment::Refuse(503)
        }
        true => Treatment::Refuse(429),
        false => Treatment::Pass,
    });
    lab.install("cluster-a").exits(0);
    assert_eq!(lab.resources(), installed(false));
}

#[test]
fn a_silent_service_is_named_while_it_is_awaited_and_is_not_asked_again() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", "");
    let attempt = |variable: &str| {
        // It takes connections, and nobody serves them.
        let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let upkeel = lab.upkeel.clone().env(variable, format!("http://{}", silent.local_addr().unwrap()));
        upkeel
            .run("install stackit -f cluster-a.yaml --yes")
            .exits(3)
            .says("waiting for STACKIT")
            .says("timed out");
        silent.set_nonblocking(true).unwrap();
        silent.incoming().map_while(Result::ok).count()
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let frozen = crate::support::Demo::serve("fresh");
            frozen.signal("STOP");
            let ran = frozen.upkeel.run(&format!("install ccm -f {} --yes", frozen.inputs("ccm").display()));
            frozen.signal("CONT");
            assert_eq!(ran.exits(3).says("waiting for the cluster").all().matches("no answer").count(), 1);
        });
        let login = scope.spawn(|| attempt("STACKIT_TOKEN_BASEURL"));
        assert_eq!((attempt("STACKIT_DNS_CUSTOM_ENDPOINT"), login.join().unwrap()), (1, 1));
    });
}
