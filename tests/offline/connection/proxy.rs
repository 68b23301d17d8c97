//! `NO_PROXY` from end to end. The server is named 0.0.0.0, which leads to this machine's loopback listener
//! without counting as loopback.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::json;

use super::server::log_in;
use crate::support::Upkeel;

/// It refuses everything, and keeps how each connection began.
struct Listener {
    port: u16,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Listener {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let this = Self { port: listener.local_addr().unwrap().port(), heard: Arc::default() };
        let heard = this.heard.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let mut bytes = [0; 4096];
                let length = stream.read(&mut bytes).unwrap_or_default();
                heard.lock().unwrap().push(String::from_utf8_lossy(&bytes[..length]).into_owned());
                let _ = stream.write_all(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n");
            }
        });
        this
    }

    fn heard(&self) -> Option<String> {
        self.heard.lock().unwrap().first().cloned()
    }
}

/// `NO_PROXY`, and whether the proxy is taken.
const CASES: [(&str, bool); 8] = [
    ("0.0.0.0", false),
    ("0.0.0.0:PORT", false),
    ("0.0.0.0:443", true),
    ("10.0.0.0/33, 0.0.0.0/8", false),
    ("localhost,*", false),
    ("a.test,,b.test", true),
    ("a.test 0.0.0.0", true),
    ("https://0.0.0.0:PORT", true),
];

fn follows_no_proxy(run: impl Fn(&Upkeel)) {
    for (list, takes_proxy) in CASES {
        let (server, proxy) = (Listener::start(), Listener::start());
        let upkeel = Upkeel::default()
            .env("HTTPS_PROXY", format!("bob:p%40ss@127.0.0.1:{}", proxy.port))
            .env("NO_PROXY", list.replace("PORT", &server.port.to_string()));
        let url = format!("https://0.0.0.0:{}", server.port);
        log_in(&upkeel, json!({"server": url, "insecure-skip-tls-verify": true}), json!({"token": "MARK"}));
        run(&upkeel);
        assert_eq!(
            (proxy.heard().is_some(), server.heard().is_some()),
            (takes_proxy, !takes_proxy),
            "{list}"
        );
        assert!(proxy.heard().is_none_or(|head| head.contains("Basic Ym9iOnBAc3M=")));
    }
}

#[test]
fn the_kubernetes_client_follows_no_proxy() {
    follows_no_proxy(|upkeel| drop(upkeel.run("get csr").exits(3).never_says("p%40ss")));
}

#[test]
#[ignore = "needs kubectl"]
fn kubectl_does_the_same() {
    follows_no_proxy(|upkeel| {
        Command::new("kubectl").args(["get", "--raw", "/"]).env_clear().envs(&upkeel.vars).output().unwrap();
    });
}
