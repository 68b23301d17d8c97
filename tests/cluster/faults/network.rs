//! The server is well, and the way to it is not.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};

use super::relay::Relay;
use crate::csr::{Ask, prepare};
use crate::support::{ControlPlane, PATIENCE, Upkeel, eventually};

fn through(plane: &ControlPlane, server: &str) -> Upkeel {
    let (upkeel, direct) = (Upkeel::default(), std::fs::read_to_string(plane.kubeconfig()).unwrap());
    upkeel.write(".kube/config", &direct.replace(&format!("https://127.0.0.1:{}", plane.port), server));
    upkeel
}

#[test]
#[ignore = "needs control-plane"]
fn a_silent_connection_turns_stale_and_what_was_missed_arrives() {
    let plane = ControlPlane::start(&[]);
    prepare(&plane);
    Ask::serving("w0", "DNS:w0").file(&plane, "csr-before");
    let relay = Relay::to(plane.port);
    let upkeel = through(&plane, &format!("https://127.0.0.1:{}", relay.port));
    let mut console = upkeel.console("--pane csr");
    console.shows("● live").shows_row(&["csr-before", "verified"]);
    // A second or third can come from a handshake that was slow.
    assert!(relay.connections() <= 3, "the watches do not share a connection");

    relay.cut(true);
    plane.kubectl(&["delete", "csr", "csr-before"]);
    Ask::serving("w1", "DNS:w1").file(&plane, "csr-after");
    let made = relay.connections();
    console.shows("✗ stale").shows("csr-before").press("ay").shows("Not possible").press("\x1b");
    eventually("an attempt to reconnect hangs", || relay.connections() > made);
    relay.cut(false);
    console.shows("● live").shows_row(&["csr-after", "verified"]).stops_showing("csr-before");
    assert_eq!(upkeel.journal(), "");
}

/// It speaks plain HTTP/1, so that the relay can read requests.
struct KubectlProxy(Child);

impl KubectlProxy {
    fn start(plane: &ControlPlane) -> (Self, u16) {
        let mut command = Command::new("kubectl");
        command.args(["proxy", "--port=0", "--kubeconfig"]).arg(plane.kubeconfig());
        let mut proxy = Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(proxy.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        (proxy, line.trim().rsplit(':').next().unwrap().parse().unwrap())
    }
}

impl Drop for KubectlProxy {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn asks_for_csrs(request: &[u8], parameter: &str) -> bool {
    request.starts_with(
        format!("GET /apis/certificates.k8s.io/v1/certificatesigningrequests?{parameter}").as_bytes(),
    )
}

#[test]
#[ignore = "needs control-plane"]
fn one_watch_expires_and_then_falls_silent() {
    let plane = ControlPlane::start(&[]);
    prepare(&plane);
    ["csr-a", "csr-b", "csr-c"].iter().for_each(|name| Ask::serving("w0", "DNS:w0").file(&plane, name));
    // A server remembers every version since its start.
    plane.signal_api_server("KILL");
    eventually("it has gone", || std::net::TcpStream::connect(("127.0.0.1", plane.port)).is_err());
    plane.restart();
    let (_proxy, port) = KubectlProxy::start(&plane);
    let relay = Relay::to(port);
    let mut console = through(&plane, &format!("http://127.0.0.1:{}", relay.port)).console("--pane csr");
    console.shows("● live").shows("csr-a").shows("csr-c").press("j").shows_row(&["▶", "csr-b"]);

    // The next watch asks for a version that the server has forgotten, and the list after it is held up.
    let ((arrived, arrival), (go_on, leave)) = (mpsc::channel(), mpsc::channel::<()>());
    let (leave, has_expired) = (Mutex::new(leave), AtomicBool::new(false));
    relay.meddle(move |request| {
        if asks_for_csrs(request, "watch") && !has_expired.swap(true, SeqCst) {
            *request = String::from_utf8_lossy(request).replacen('?', "?resourceVersion=1&", 1).into();
        } else if asks_for_csrs(request, "limit") {
            let _ = arrived.send(());
            let _ = leave.lock().unwrap().recv();
        }
    });
    arrival.recv_timeout(PATIENCE).unwrap();
    plane.kubectl(&["delete", "csr", "csr-a", "csr-c"]);
    let waiting = console.screen();
    assert!(["● live", "csr-a", "csr-c"].iter().all(|text| waiting.contains(text)), "{waiting}");
    drop(go_on);
    console.stops_showing("csr-a").stops_showing("csr-c").shows_row(&["▶", "csr-b"]);

    let is_deaf = Arc::new(AtomicBool::new(true));
    let swallows = is_deaf.clone();
    relay.meddle(move |request| {
        if swallows.load(SeqCst) && asks_for_csrs(request, "") {
            request.clear();
        }
    });
    console.shows("partly stale").shows("csr-b");
    is_deaf.store(false, SeqCst);
    Ask::serving("w1", "DNS:w1").file(&plane, "csr-d");
    console.shows("● live").shows("csr-d");
}
