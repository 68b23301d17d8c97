//! A TCP relay on loopback that can fall silent, and change or swallow what a client sends.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

type Meddler = Arc<dyn Fn(&mut Vec<u8>) + Send + Sync>;

#[derive(Default)]
struct State {
    /// Connections up to this number stay open, and pass nothing.
    silenced: AtomicUsize,
    connections: AtomicUsize,
    is_cut: AtomicBool,
    meddler: Mutex<Option<Meddler>>,
}

pub struct Relay {
    pub port: u16,
    state: Arc<State>,
}

impl Relay {
    pub fn to(server_port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Self { port: listener.local_addr().unwrap().port(), state: Arc::default() };
        let state = relay.state.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let number = state.connections.fetch_add(1, SeqCst) + 1;
                if state.is_cut.load(SeqCst) {
                    state.silenced.fetch_max(number, SeqCst);
                }
                let Ok(server) = TcpStream::connect(("127.0.0.1", server_port)) else { continue };
                let up = (client.try_clone().unwrap(), server.try_clone().unwrap(), true);
                for (from, into, is_request) in [up, (server, client, false)] {
                    let state = state.clone();
                    std::thread::spawn(move || state.pass(number, from, into, is_request));
                }
            }
        });
        relay
    }

    pub fn connections(&self) -> usize {
        self.state.connections.load(SeqCst)
    }

    /// As a firewall does that has forgotten them. New connections work.
    pub fn silence_open_connections(&self) {
        self.state.silenced.store(self.connections(), SeqCst);
    }

    /// A connection that is made while it is cut never speaks, even afterwards.
    pub fn cut(&self, is_cut: bool) {
        self.state.is_cut.store(is_cut, SeqCst);
        if is_cut {
            self.silence_open_connections();
        }
    }

    /// For plain HTTP, where a chunk is a request.
    pub fn meddle(&self, meddler: impl Fn(&mut Vec<u8>) + Send + Sync + 'static) {
        *self.state.meddler.lock().unwrap() = Some(Arc::new(meddler));
    }
}

impl State {
    fn pass(&self, number: usize, mut from: TcpStream, mut into: TcpStream, is_request: bool) {
        let (mut buffer, is_silent) = ([0; 1 << 14], || number <= self.silenced.load(SeqCst));
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let (mut chunk, meddler) = (buffer[..length].to_vec(), self.meddler.lock().unwrap().clone());
            meddler.iter().filter(|_| is_request).for_each(|meddle| meddle(&mut chunk));
            if !is_silent() && into.write_all(&chunk).is_err() {
                break;
            }
        }
        if is_request || !is_silent() {
            let _ = into.shutdown(Shutdown::Both);
        }
    }
}
