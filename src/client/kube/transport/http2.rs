//! One HTTP/2 connection, which ends itself, and so every request on it, when the server falls silent.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Poll, ready};
use std::time::Duration;

use bytes::Bytes;
use h2::client::SendRequest;
use h2::{Ping, PingPong, Reason};
use http::{Request, header, request};
use http_body::Frame;
use http_body_util::{BodyExt, StreamBody};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};
use tower::BoxError;

use super::{NotSent, Reply, Stream};

/// Longer than the pause between rounds of discovery, so a console that is well sends no ping.
const QUIET: Duration = Duration::from_secs(4);
const PING_TIMEOUT: Duration = Duration::from_secs(4);
/// kube-apiserver's limit, assumed until the server has told its own.
const STREAMS: usize = 100;
const STREAM_WINDOW: u32 = 2 << 20;
/// So wide that a reader who stalls cannot hold up the others.
const CONNECTION_WINDOW: u32 = 1 << 30;

/// When data last came.
struct Heard(Mutex<Instant>);

impl Default for Heard {
    fn default() -> Self {
        Self(Mutex::new(Instant::now()))
    }
}

impl Heard {
    fn at(&self) -> Instant {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, now: Instant) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = now;
    }

    /// Ends once nothing has come for this long, counted from now.
    async fn silence(&self, length: Duration) {
        let mut since = Instant::now();
        loop {
            sleep_until(since + length).await;
            if self.at() <= since {
                return;
            }
            since = self.at();
        }
    }
}

/// The signs of life of all connections to one server.
#[derive(Default)]
pub struct Pulse {
    heard: Heard,
    lost: Notify,
}

impl Pulse {
    /// On a slow line an answer may wait behind a long list, which is no silence.
    pub async fn silence(&self, length: Duration) {
        self.heard.silence(length).await;
    }

    /// Ends when a connection breaks under a request.
    pub async fn lost(&self) {
        self.lost.notified().await;
    }
}

#[derive(Default)]
struct State {
    pulse: Arc<Pulse>,
    heard: Heard,
    seats: AtomicUsize,
    is_closing: AtomicBool,
    fell_silent: AtomicBool,
}

pub struct Connection {
    sender: SendRequest<Bytes>,
    state: Arc<State>,
}

/// The right to one stream, held until its reply is dropped.
pub struct Seat(Connection);

pub enum Failure {
    /// The protocol guarantees that the server did not act on it, so even a write may be sent again.
    Unread,
    Broken(BoxError),
}

impl Connection {
    pub async fn open(stream: Stream, pulse: Arc<Pulse>) -> Result<Self, NotSent> {
        let mut builder = h2::client::Builder::new();
        builder.enable_push(false).initial_max_send_streams(STREAMS);
        builder.initial_window_size(STREAM_WINDOW).initial_connection_window_size(CONNECTION_WINDOW);
        let (sender, mut driver) = builder.handshake(stream).await.map_err(NotSent::because)?;
        let pings = driver.ping_pong().ok_or_else(|| NotSent::because("the connection takes no pings"))?;
        let state = Arc::new(State { pulse, ..State::default() });
        let shared = state.clone();
        tokio::spawn(async move {
            tokio::select! {
                biased;
                _ = &mut driver => {}
                () = heartbeat(pings, &shared.heard) => shared.fell_silent.store(true, Ordering::Relaxed),
            }
            shared.is_closing.store(true, Ordering::Relaxed);
        });
        Ok(Self { sender, state })
    }

    pub fn is_open(&self) -> bool {
        !self.state.is_closing.load(Ordering::Relaxed)
    }

    /// `None` when it is full. A request beyond the server's limit would wait for a watch to end.
    pub fn seat(&self) -> Option<Seat> {
        (self.state.seats.load(Ordering::Relaxed) < self.sender.current_max_send_streams()).then(|| {
            self.state.seats.fetch_add(1, Ordering::Relaxed);
            Seat(Self { sender: self.sender.clone(), state: self.state.clone() })
        })
    }
}

/// Ends when the server has neither sent data nor answered a ping.
async fn heartbeat(mut pings: PingPong, heard: &Heard) {
    loop {
        heard.silence(QUIET).await;
        tokio::select! {
            biased;
            pong = pings.ping(Ping::opaque()) => if pong.is_err() { return },
            () = heard.silence(PING_TIMEOUT) => return,
        }
    }
}

impl Seat {
    pub async fn send(mut self, mut head: request::Parts, body: Bytes) -> Result<Reply, Failure> {
        if !body.is_empty() {
            head.headers.insert(header::CONTENT_LENGTH, body.len().into());
        }
        let begun = self.0.sender.send_request(Request::from_parts(head, ()), body.is_empty());
        let (reply, mut upload) = begun.map_err(|_| self.retire())?;
        if !body.is_empty() {
            // If this fails, the reply tells why.
            let _ = upload.send_data(body, true);
        }
        let reply = reply.await.map_err(|error| match error.reason().filter(|_| error.is_remote()) {
            Some(Reason::NO_ERROR) if error.is_go_away() => self.retire(),
            Some(Reason::REFUSED_STREAM) => Failure::Unread,
            _ => Failure::Broken(self.broken(error)),
        })?;
        self.note_data();
        Ok(reply.map(|mut download| {
            let frames = futures::stream::poll_fn(move |cx| {
                Poll::Ready(ready!(download.poll_data(cx)).map(|data| {
                    let data = data.map_err(|error| self.broken(error))?;
                    self.note_data();
                    download.flow_control().release_capacity(data.len())?;
                    Ok(Frame::data(data))
                }))
            });
            StreamBody::new(frames).boxed_unsync()
        }))
    }

    fn note_data(&self) {
        let (state, now) = (&self.0.state, Instant::now());
        state.heard.note(now);
        state.pulse.heard.note(now);
    }

    fn retire(&self) -> Failure {
        self.0.state.is_closing.store(true, Ordering::Relaxed);
        Failure::Unread
    }

    fn broken(&self, error: h2::Error) -> BoxError {
        if error.is_reset() {
            return error.into();
        }
        self.0.state.pulse.lost.notify_one();
        if self.0.state.fell_silent.load(Ordering::Relaxed) {
            format!("no answer in {} s", (QUIET + PING_TIMEOUT).as_secs()).into()
        } else {
            "the connection was lost".into()
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.state.seats.fetch_sub(1, Ordering::Relaxed);
    }
}
