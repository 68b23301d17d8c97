//! `-v` and `UPKEEL_LOG`.

use std::os::unix::fs::PermissionsExt;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use axum::http::StatusCode;

use super::server::{Server, refusal};
use crate::support::Demo;

/// It is busy once, and then fails with a message that holds a password and an escape code.
fn server() -> Server {
    let was_busy = AtomicBool::new(false);
    Server::start(move |request| match request.uri().path() {
        "/apis" if !was_busy.swap(true, SeqCst) => Some(refusal(StatusCode::TOO_MANY_REQUESTS, "busy")),
        "/api/v1/nodes" => Some(refusal(StatusCode::BAD_GATEWAY, "https://bot:MARK@etcd\n\x1b[2Jis down")),
        _ => None,
    })
}

#[test]
fn a_command_logs_requests_retries_and_states_to_standard_error() {
    let server = server();
    let ran = server.upkeel().run("-v check -o json").never_says("MARK").never_says("\x1b");
    for line in [
        &format!("GET {}/apis: 429 Too Many Requests (", server.url),
        "retrying GET /apis in 100 ms",
        &format!("GET {}/apis: 200 OK (", server.url),
        "source discovery is live",
        "is stale: ",
        "https://bot:***@etcd",
    ] {
        assert!(ran.stderr.contains(line), "no {line:?} in:\n{}", ran.stderr);
    }
    assert!(ran.json()["sources"].is_array());
    server.upkeel().env("UPKEEL_LOG", "1").run("check").says("200 OK");
    server.upkeel().env("UPKEEL_LOG", "0").run("check").never_says("200 OK");
}

#[test]
fn requests_to_stackit_are_logged_without_their_credentials() {
    let demo = Demo::serve("healthy");
    let ran = demo.upkeel.run("check -v");
    let logged =
        |method: &str, end: &str| ran.stderr.lines().any(|it| it.contains(method) && it.contains(end));
    assert!(logged(" POST ", "/token: 200 OK") && logged(" GET ", "/servers: 200 OK"), "{}", ran.stderr);
    ran.never_says("eyJ").never_says("Bearer").never_says("Signature").never_says("assertion");
}

#[test]
fn the_console_logs_to_a_private_file_and_says_where() {
    let server = server();
    let upkeel = server.upkeel();
    let mut console = upkeel.console("-v");
    console.shows("partly stale").press(":quit\r");
    assert_eq!(console.exit_code(), 0);
    let transcript = console.transcript();
    let path = transcript.split("The debug log is in ").nth(1).unwrap().lines().next().unwrap().trim();
    let log = std::fs::read_to_string(path).unwrap();
    assert!(
        log.contains("502 Bad Gateway") && !log.contains("MARK") && !transcript.contains("200 OK"),
        "{log}"
    );
    assert_eq!(std::fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}
