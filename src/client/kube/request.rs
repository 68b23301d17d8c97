//! Sends one request, and sends it again only where the server is known not to have acted on it.

use std::time::{Duration, Instant};

use http::{Method, Request, Response, StatusCode, header};
use http_body_util::BodyExt;
use jiff::Timestamp;
use kube::client::Body;
use tracing::debug;

use super::{ApiError, ApiResult, Cluster};
use crate::client::http::retry_after;

/// How long a request may wait for a busy server, if it must stay below the deadline of the liveness check.
pub const SHORT_PATIENCE: Duration = Duration::from_secs(5);
/// As in client-go.
const MOST_RETRIES: u32 = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

pub type Headers<'a> = &'a [(header::HeaderName, &'a str)];

impl Cluster {
    /// A whole reply, within a deadline.
    pub async fn fetch(
        &self,
        method: Method,
        path: &str,
        headers: Headers<'_>,
        body: Vec<u8>,
        timeout: Duration,
    ) -> ApiResult<Response<Vec<u8>>> {
        // A deadline that passed during a pause would make a refused write look unanswered.
        let reply = async { read_body(self.send(method, path, headers, &body, timeout / 3).await?).await };
        // Boxed, or every future that makes a request would carry a copy, and together they fill the stack.
        Box::pin(self.within(timeout, reply)).await
    }

    /// All pauses together stay within `patience`.
    pub(super) async fn send(
        &self,
        method: Method,
        path: &str,
        headers: Headers<'_>,
        body: &[u8],
        mut patience: Duration,
    ) -> ApiResult<Response<Body>> {
        if self.session().expires.is_some_and(|expires| expires <= Timestamp::now()) {
            self.renew().await?;
        }
        let (mut retries, mut is_renewed) = (0, false);
        loop {
            let (error, asked) = match self.attempt(&method, path, headers, body).await {
                Ok(reply) if reply.status().is_success() || reply.status() == StatusCode::NOT_MODIFIED => {
                    return Ok(reply);
                }
                Ok(reply) => {
                    let reply = read_body(reply).await?;
                    let asked = retry_after(reply.headers()).map(|pause| pause.max(FIRST_PAUSE));
                    (ApiError::from_reply(reply.status(), reply.body()), asked)
                }
                Err(error) => (error, None),
            };
            if error.calls_for_renewal() && !is_renewed {
                debug!("retrying {method} {path} with the kubeconfig as it is now");
                self.renew().await?;
                is_renewed = true;
                continue;
            }
            let Some(pause) = pause(&method, &error, asked, retries).filter(|&pause| pause <= patience)
            else {
                return Err(error);
            };
            debug!("retrying {method} {path} in {} ms", pause.as_millis());
            tokio::time::sleep(pause).await;
            (retries, patience) = (retries + 1, patience - pause);
        }
    }

    pub(super) async fn attempt(
        &self,
        method: &Method,
        path: &str,
        headers: Headers<'_>,
        body: &[u8],
    ) -> ApiResult<Response<Body>> {
        let request = Request::builder().method(method).uri(path);
        let request = request.header(header::USER_AGENT, concat!("upkeel/", env!("CARGO_PKG_VERSION")));
        let request = headers.iter().fold(request, |request, (name, value)| request.header(name, *value));
        let request =
            request.body(Body::from(body.to_vec())).map_err(|error| ApiError::NotSent(error.to_string()))?;
        let sent = Instant::now();
        let reply = self.session().client.send(request).await.map_err(ApiError::from);
        let (server, millis) = (&self.target().server, sent.elapsed().as_millis());
        let reply = reply.inspect_err(|error| debug!("{method} {server}{path}: {error} ({millis} ms)"))?;
        debug!("{method} {server}{path}: {} ({millis} ms)", reply.status());
        // Such an error may be a balancer's, with a clock of its own.
        if !reply.status().is_server_error() {
            self.0.clock.observe(reply.headers(), sent);
        }
        Ok(reply)
    }
}

/// A 429 with no `Retry-After` is a real refusal of a write, such as an eviction that a budget forbids.
fn pause(method: &Method, error: &ApiError, asked: Option<Duration>, retries: u32) -> Option<Duration> {
    if !error.is(StatusCode::TOO_MANY_REQUESTS) || retries >= MOST_RETRIES {
        return None;
    }
    let own = (method == Method::GET).then(|| (FIRST_PAUSE * 2u32.pow(retries)).min(LONGEST_PAUSE));
    // The server is not busy then. It fills its cache of a kind, which takes far less than the second it asks for.
    let is_filling = error.to_string().contains("(re)initializing");
    if is_filling { own.or(asked) } else { asked.or(own) }
}

pub async fn read_body(response: Response<Body>) -> ApiResult<Response<Vec<u8>>> {
    let (head, mut body) = response.into_parts();
    // Collecting the frames first would hold the reply twice.
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        bytes.extend_from_slice(&frame?.into_data().unwrap_or_default());
    }
    Ok(Response::from_parts(head, bytes))
}
