//! A source that is not live says so, and never reads as empty or healthy.

use serde_json::{Value, json};

use crate::csr::{Ask, prepare};
use crate::support::ControlPlane;

fn state_of<'a>(output: &'a Value, source: &str) -> &'a Value {
    &output["sources"].as_array().unwrap().iter().find(|entry| entry["name"] == source).unwrap()["state"]
}

#[test]
#[ignore = "needs control-plane"]
fn missing_rights_and_missing_kinds_are_told_apart() {
    let plane = ControlPlane::start(&[]);
    let checked = plane.upkeel().run("check -o json").exits(0).json();
    assert_eq!([state_of(&checked, "applications"), state_of(&checked, "nodes")], ["not-installed", "live"]);

    let limited = plane.limited_upkeel();
    assert_eq!(
        state_of(&limited.run("check -o json").exits(3).json(), "certificatesigningrequests"),
        "forbidden"
    );
    limited.run("check").exits(3).says("Cannot tell").never_says("No findings");
    limited.run("get csr").exits(3).says("needs list and watch on certificatesigningrequests");
    limited.run("approve --verified --yes").exits(3);

    let mut console = limited.console("");
    console.shows("forbidden").shows("Cannot tell");
    assert!(!console.transcript().contains("No findings") && !console.screen().contains("● live"));
    console.press("5").shows("not installed");
    plane.install_crds(&["argocd"]);
    console.stops_showing("not installed").shows("forbidden");
    plane.grant(json!([{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}]));
    console.shows("● live").stops_showing("forbidden");
    plane.kubectl(&["delete", "crd", "applications.argoproj.io"]);
    console.shows("not installed");
}

/// The server answers 429 until it has filled its cache of a new kind.
#[test]
#[ignore = "needs control-plane"]
fn kinds_that_were_just_installed_can_be_read() {
    let plane = ControlPlane::start(&["argocd", "crossplane", "jumpstarter"]);
    let checked = plane.upkeel().run("check -o json").exits(0).json();
    assert_eq!(state_of(&checked, "applications"), "live");
}

#[test]
#[ignore = "needs control-plane"]
fn an_outage_keeps_the_rows_refuses_writes_and_heals() {
    let plane = ControlPlane::start(&[]);
    prepare(&plane);
    Ask::serving("w0", "DNS:w0").file(&plane, "csr-before");
    let upkeel = plane.upkeel();
    let mut console = upkeel.console("--pane csr");
    console.shows("● live").shows_row(&["csr-before", "verified"]);

    plane.signal_api_server("STOP");
    console.shows("✗ stale").shows("csr-before").press("?").shows("Help").press("\x1b");
    plane.signal_api_server("CONT");
    console.shows("● live");

    plane.signal_api_server("KILL");
    console.shows("✗ stale").shows("csr-before").press("ay").shows("Not possible").press("\x1b");
    plane.restart();
    plane.kubectl(&["delete", "csr", "csr-before"]);
    Ask::serving("w1", "DNS:w1").file(&plane, "csr-after");
    console.shows("● live").shows_row(&["csr-after", "verified"]).stops_showing("csr-before");
    assert_eq!(upkeel.journal(), "");
}

#[test]
#[ignore = "needs control-plane"]
fn a_new_token_is_picked_up_and_a_new_context_is_not() {
    let plane = ControlPlane::start(&[]);
    let upkeel = plane.upkeel();
    let valid = std::fs::read_to_string(plane.kubeconfig()).unwrap();
    let file = upkeel.write("config", &valid.replace("admin-token", "expired"));
    let mut console = upkeel.clone().env("KUBECONFIG", file).console("");
    console.shows("rejected the credentials").shows("oc login");
    // A token for another server must not be sent to this one, nor that server followed.
    let other = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = other.local_addr().unwrap().to_string();
    upkeel.write("config", &valid.replace(&format!("127.0.0.1:{}", plane.port), &address));
    let rejections = || {
        let metrics = plane.kubectl(&["get", "--raw", "/metrics"]);
        let line = metrics.lines().find(|line| line.starts_with("authentication_attempts{result=\"error\"}"));
        line.and_then(|line| line.rsplit(' ').next()?.parse::<u32>().ok()).unwrap()
    };
    let before = rejections();
    crate::support::eventually("the file has been read again", || rejections() > before + 12);
    other.set_nonblocking(true).unwrap();
    assert!(other.accept().is_err() && console.screen().contains("rejected the credentials"));

    upkeel.write("config", &valid.replace("current-context: lab", "current-context: elsewhere"));
    console.shows("● live").shows_row(&["upkeel", "lab", "admin"]);
}
