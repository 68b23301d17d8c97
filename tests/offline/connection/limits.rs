//! A busy server, and a machine with few files to spare.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde_json::json;

use super::server::{Server, refusal};
use crate::support::{BINARY, Upkeel};

/// How often upkeel asked who it is, which is a POST, and what it learnt. The first two get a 429.
fn ask_busy_server(retry_after: Option<&'static str>) -> (usize, serde_json::Value) {
    let posts = Arc::new(AtomicUsize::new(0));
    let counter = posts.clone();
    let server = Server::start(move |request| {
        request.uri().path().ends_with("/selfsubjectreviews").then(|| {
            if counter.fetch_add(1, SeqCst) >= 2 {
                return axum::Json(json!({"status": {"userInfo": {"username": "ada"}}})).into_response();
            }
            let header = retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
            (header, refusal(StatusCode::TOO_MANY_REQUESTS, "Too many requests")).into_response()
        })
    });
    let user = server.upkeel().run("check -o json").json()["target"]["user"].clone();
    (posts.load(SeqCst), user)
}

#[test]
fn a_write_is_repeated_when_the_server_says_when() {
    assert_eq!(ask_busy_server(Some("0")), (3, json!("ada")));
    assert_eq!(ask_busy_server(None), (1, json!("u")));
    assert_eq!(ask_busy_server(Some("3600")), (1, json!("u")));
}

#[test]
fn a_low_soft_limit_on_open_files_is_raised() {
    let upkeel = Upkeel::default();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -Sn 32 && exec \"$0\" --demo=healthy check", BINARY]);
    let output = shell.env_clear().envs(&upkeel.vars).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
