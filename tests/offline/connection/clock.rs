//! The server's clock is an hour from this machine's.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::server::{Server, group, list, table};

/// It holds a CSR that was approved so many minutes ago by its own clock, and is not signed.
fn server(hours: i64, minutes_ago: i64) -> Server {
    let skew = SignedDuration::from_hours(hours);
    let then = format!("{:.0}", Timestamp::now() + skew - SignedDuration::from_mins(minutes_ago));
    let key = rcgen::KeyPair::generate().unwrap();
    let request = rcgen::CertificateParams::default().serialize_request(&key).unwrap().pem().unwrap();
    let csr = json!({
        "metadata": {"name": "csr-a", "uid": "a", "creationTimestamp": then},
        "spec": {"signerName": "kubernetes.io/kubelet-serving", "username": "system:node:w0",
                 "request": BASE64_STANDARD.encode(request)},
        "status": {"conditions": [{"type": "Approved", "status": "True", "lastTransitionTime": then}]},
    });
    Server::ahead_by(skew, move |request| match request.uri().path() {
        "/apis/certificates.k8s.io/v1/certificatesigningrequests" => Some(list(vec![csr.clone()])),
        "/apis" => Some(list(vec![group("example.com", &[("widgets", "Widget", "list")])])),
        "/apis/example.com/v1/widgets" => Some(table("widget-a", "4h")),
        _ => None,
    })
}

#[test]
fn rules_go_by_the_servers_clock() {
    for hours in [1, -1] {
        server(hours, 20).upkeel().run("check -o json").says("csr.unsigned");
        server(hours, 0).upkeel().run("check -o json").never_says("csr.unsigned");
    }
}

#[test]
fn ages_go_by_the_servers_clock() {
    for hours in [1, -1] {
        let server = server(hours, 20);
        server.upkeel().run("get csr").says(" 20m");
        let mut console = server.upkeel().console("--pane csr");
        console.shows_row(&["csr-a", " 20m"]).shows("● live");
        console.press(":widgets\r").shows_row(&["widget-a", " 4h"]);
        drop(server);
        console.until("it is stale for seconds", |screen| {
            let age = screen.split("✗ stale ").nth(1).and_then(|rest| rest.split([' ', '\n', ':']).next());
            age.is_some_and(|age| age.ends_with('s') && age != "0s" && !age.contains('m'))
        });
    }
}
