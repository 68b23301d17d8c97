//! Carries requests to the API server. They share one HTTP/2 connection, so one sign of life vouches for
//! every watch. A server or proxy that speaks only HTTP/1 gets a connection for each.

mod dial;
mod http2;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::{BoxFuture, Shared};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use http::{Request, Response};
use http_body_util::BodyExt;
use http_body_util::combinators::UnsyncBoxBody;
use hyper_util::client::legacy::Client;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use kube::client::{Body, ConfigExt};
use tower::{BoxError, ServiceBuilder, service_fn};
use tower_http::decompression::DecompressionLayer;

use self::dial::{Connector, Dialer, Protocol, Stream};
pub use self::http2::Pulse;
use self::http2::{Connection, Failure, Seat};
use crate::model::error::root_cause;

/// The server turns requests away unread when it closes a connection, as it does after each 401.
const ATTEMPTS: usize = 8;
/// An attempt made during an outage may hang long after the server is back.
const HEDGE: Duration = Duration::from_secs(2);

type Reply = Response<UnsyncBoxBody<bytes::Bytes, BoxError>>;
type Http1 = Client<Connector, Body>;

/// The request did not reach the server.
#[derive(Debug, Clone)]
pub struct NotSent(pub String);

impl std::fmt::Display for NotSent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NotSent {}

impl NotSent {
    fn because(error: impl Into<BoxError>) -> Self {
        Self(root_cause(&*error.into()))
    }
}

#[derive(Clone)]
pub struct Transport {
    dialer: Arc<Dialer>,
    pulse: Arc<Pulse>,
    pool: Arc<Mutex<Pool>>,
}

#[derive(Default)]
struct Pool {
    /// More than one only when the server's limit on streams is reached.
    shared: Vec<Connection>,
    opening: Option<Shared<BoxFuture<'static, Result<(), NotSent>>>>,
    http1: Option<Http1>,
}

enum Route {
    Shared(Seat),
    Own(Box<Http1>),
}

impl Transport {
    pub fn new(config: &kube::Config, pulse: Arc<Pulse>) -> Result<Self, kube::Error> {
        Ok(Self { dialer: Arc::new(Dialer::new(config)?), pulse, pool: Arc::default() })
    }

    /// kube adds the server's address and the credentials.
    pub fn client(&self, config: &kube::Config) -> Result<kube::Client, kube::Error> {
        let transport = self.clone();
        let service = ServiceBuilder::new()
            .layer(config.base_uri_layer())
            .layer(DecompressionLayer::new().gzip(!config.disable_compression))
            .option_layer(config.auth_layer()?)
            .layer(config.extra_headers_layer()?)
            .service(service_fn(move |request| transport.clone().send(request).boxed()));
        Ok(kube::Client::new(service, config.default_namespace.clone()))
    }

    /// Whether a connection that falls silent is noticed without help.
    pub fn has_heartbeat(&self) -> bool {
        self.dialer.is_tls() && self.pool().http1.is_none()
    }

    /// Later requests get a new connection. Those under way go on.
    pub fn distrust(&self) {
        let mut pool = self.pool();
        pool.shared.clear();
        pool.http1 = pool.http1.take().map(|_| self.http1());
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn send(self, request: Request<Body>) -> Result<Reply, BoxError> {
        let (head, body) = request.into_parts();
        let body = body.collect_bytes().await?;
        for _ in 0..ATTEMPTS {
            match self.route().await? {
                Route::Own(client) => {
                    let reply = client.request(Request::from_parts(head, body.into())).await?;
                    return Ok(reply.map(|body| body.map_err(BoxError::from).boxed_unsync()));
                }
                Route::Shared(seat) => match seat.send(head.clone(), body.clone()).await {
                    Ok(reply) => return Ok(reply),
                    Err(Failure::Unread) => {}
                    Err(Failure::Broken(error)) => return Err(error),
                },
            }
        }
        Err(NotSent("it keeps closing the connection".to_owned()).into())
    }

    async fn route(&self) -> Result<Route, NotSent> {
        for _ in 0..ATTEMPTS * 4 {
            let opening = {
                let mut pool = self.pool();
                if pool.http1.is_some() || !self.dialer.is_tls() {
                    return Ok(Route::Own(Box::new(pool.http1.get_or_insert_with(|| self.http1()).clone())));
                }
                pool.shared.retain(Connection::is_open);
                if let Some(seat) = pool.shared.iter().find_map(Connection::seat) {
                    return Ok(Route::Shared(seat));
                }
                // A task of its own, since the request that began it may be dropped while others wait.
                let open =
                    || tokio::spawn(self.clone().open()).map(|ended| ended.map_err(NotSent::because)?);
                pool.opening.get_or_insert_with(|| open().boxed().shared()).clone()
            };
            opening.await?;
        }
        Err(NotSent("it has no room for another request".to_owned()))
    }

    async fn open(self) -> Result<(), NotSent> {
        let opened = match hedged(|| self.dialer.dial(Protocol::Http2)).await {
            Ok((stream, Protocol::Http2)) => Connection::open(stream, self.pulse.clone()).await.map(Some),
            other => other.map(|_| None),
        };
        let mut pool = self.pool();
        pool.opening = None;
        match opened? {
            Some(connection) => pool.shared.push(connection),
            None => pool.http1 = Some(self.http1()),
        }
        Ok(())
    }

    fn http1(&self) -> Http1 {
        let dialer = self.dialer.clone();
        let connect = service_fn(move |_| {
            let dialer = dialer.clone();
            async move { dialer.dial(Protocol::Http1).await.map(|(stream, _)| TokioIo::new(stream)) }
        });
        Client::builder(TokioExecutor::new()).pool_timer(TokioTimer::new()).build(Connector::new(connect))
    }
}

/// Begins the same harmless work again and again, until one attempt ends.
pub async fn hedged<F: Future>(attempt: impl Fn() -> F) -> F::Output {
    let mut attempts = FuturesUnordered::new();
    loop {
        attempts.push(attempt());
        if let Ok(Some(ended)) = tokio::time::timeout(HEDGE, attempts.next()).await {
            return ended;
        }
    }
}
