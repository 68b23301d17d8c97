//! The part of a kubelet that serves logs, for a real API server to proxy to.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

type Run = Vec<(Timestamp, String)>;

#[derive(Default)]
struct State {
    /// The runs of each `POD/CONTAINER`, the current one last.
    runs: Mutex<BTreeMap<String, Vec<Run>>>,
    /// Followed streams end when this changes.
    epoch: AtomicUsize,
    is_flooding: AtomicBool,
    open: AtomicUsize,
}

pub struct Kubelet {
    pub port: u16,
    state: Arc<State>,
}

impl Kubelet {
    #[expect(deprecated, reason = "the product uses this provider too")]
    pub fn start() -> Self {
        let own = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivateKeyDer::try_from(own.signing_key.serialize_der()).unwrap();
        let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![own.cert.der().clone()], key).unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let kubelet = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let state = kubelet.state.clone();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (state, tls) = (state.clone(), ServerConnection::new(config.clone()).unwrap());
                std::thread::spawn(move || {
                    state.open.fetch_add(1, Ordering::SeqCst);
                    let _ = serve(&state, StreamOwned::new(tls, socket));
                    state.open.fetch_sub(1, Ordering::SeqCst);
                });
            }
        });
        kubelet
    }

    pub fn log(&self, container: &str, text: &str) {
        let mut runs = self.state.runs.lock().unwrap();
        let run = runs.entry(container.to_owned()).or_insert(vec![Run::new()]).last_mut().unwrap();
        run.extend(text.lines().map(|line| (Timestamp::now(), line.to_owned())));
    }

    pub fn restart(&self, container: &str) {
        self.state.runs.lock().unwrap().get_mut(container).unwrap().push(Run::new());
        self.hang_up();
    }

    pub fn hang_up(&self) {
        self.state.epoch.fetch_add(1, Ordering::SeqCst);
    }

    /// Every followed stream gets lines as fast as it takes them.
    pub fn flood(&self) {
        self.state.is_flooding.store(true, Ordering::SeqCst);
    }

    pub fn open_streams(&self) -> usize {
        self.state.open.load(Ordering::SeqCst)
    }
}

fn serve(state: &State, mut stream: StreamOwned<ServerConnection, TcpStream>) -> std::io::Result<()> {
    let head = BufReader::new(&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let request = head.collect::<Vec<_>>().concat();
    let url =
        url::Url::parse(&format!("https://kubelet{}", request.split(' ').nth(1).unwrap_or("/"))).unwrap();
    let query: BTreeMap<_, _> = url.query_pairs().into_owned().collect();
    // The path is /containerLogs/NAMESPACE/POD/CONTAINER.
    let container = url.path().splitn(4, '/').last().unwrap_or_default();
    let run = || {
        let runs = state.runs.lock().unwrap();
        let run =
            runs.get(container).and_then(|runs| runs.iter().rev().nth(query.contains_key("previous").into()));
        run.cloned().unwrap_or_default()
    };
    let stamped = |at: Timestamp, text: &str| match query.contains_key("timestamps") {
        true => format!("{at:.9} {text}\n"),
        false => format!("{text}\n"),
    };
    let (epoch, since) =
        (state.epoch.load(Ordering::SeqCst), query.get("sinceTime").map(|at| at.parse().unwrap()));
    let mut sent = query.get("tailLines").map_or(0, |tail| run().len().saturating_sub(tail.parse().unwrap()));
    stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
    stream.sock.set_read_timeout(Some(Duration::from_millis(20)))?;
    loop {
        let lines = run();
        if state.epoch.load(Ordering::SeqCst) != epoch {
            break;
        }
        let fresh = lines.iter().skip(sent).filter(|(at, _)| Some(*at) >= since);
        stream.write_all(fresh.map(|(at, text)| stamped(*at, text)).collect::<String>().as_bytes())?;
        sent = lines.len();
        if !query.contains_key("follow") {
            break;
        } else if state.is_flooding.load(Ordering::SeqCst) {
            stream.write_all(stamped(Timestamp::now(), "flood").repeat(500).as_bytes())?;
        } else if stream.sock.peek(&mut [0]).is_ok() {
            // The reader has hung up.
            break;
        }
    }
    stream.conn.send_close_notify();
    stream.flush()
}
