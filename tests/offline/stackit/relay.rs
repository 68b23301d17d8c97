//! Stands between upkeel and the simulated STACKIT.

use std::sync::{Arc, Mutex};

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use tokio::runtime::Runtime;

const PROJECT: &str = "5f1c7a52-9d3e-4b86-a0c4-2e7d61b9f083";

#[derive(Debug, Clone, Default)]
pub struct Exchange {
    pub method: String,
    pub path: String,
    pub query: String,
    pub request: Value,
    /// 0 until the request has been passed on.
    pub status: u16,
    pub reply: Value,
}

impl Exchange {
    pub fn is_write(&self) -> bool {
        !matches!(self.method.as_str(), "GET" | "HEAD") && self.path != "/token"
    }
}

pub enum Treatment {
    Pass,
    /// Answers with this status, in place of STACKIT.
    Refuse(u16),
    /// The connection breaks.
    Cut,
}

/// It sees each exchange before it is passed on, and again after. The second time it may edit the reply.
type Meddler = Box<dyn FnMut(&mut Exchange) -> Treatment + Send>;

struct Shared {
    upstream: String,
    url: String,
    client: reqwest::Client,
    meddler: Mutex<Meddler>,
    log: Mutex<Vec<Exchange>>,
    authorization: Mutex<String>,
}

pub struct Relay {
    pub url: String,
    shared: Arc<Shared>,
    runtime: Runtime,
}

#[expect(deprecated, reason = "ring is the one provider that is built")]
pub fn http() -> reqwest::Client {
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().no_proxy().build().unwrap()
}

impl Relay {
    pub fn start(upstream: &str) -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let shared = Arc::new(Shared {
            upstream: upstream.to_owned(),
            url: url.clone(),
            client: http(),
            meddler: Mutex::new(Box::new(|_| Treatment::Pass)),
            log: Mutex::default(),
            authorization: Mutex::default(),
        });
        // A task of its own finishes the exchange even if upkeel is killed during it.
        let detached = async |state, request| tokio::spawn(pass_on(state, request)).await.unwrap();
        runtime.spawn(
            axum::serve(listener, axum::Router::new().fallback(detached).with_state(shared.clone()))
                .into_future(),
        );
        Self { url, shared, runtime }
    }

    pub fn meddle(&self, meddler: impl FnMut(&mut Exchange) -> Treatment + Send + 'static) {
        *self.shared.meddler.lock().unwrap() = Box::new(meddler);
    }

    /// The exchanges that reached STACKIT since the last call.
    pub fn take(&self) -> Vec<Exchange> {
        std::mem::take(&mut self.shared.log.lock().unwrap())
    }

    pub fn writes(&self) -> Vec<Exchange> {
        self.take().into_iter().filter(Exchange::is_write).collect()
    }

    /// A request of somebody else's, with the token that upkeel used last.
    pub fn ask(&self, method: &str, path: &str, body: Value) -> Value {
        let path = path
            .replace("{iaas}", &format!("/v2/projects/{PROJECT}/regions/eu01"))
            .replace("{dns}", &format!("/v1/projects/{PROJECT}"))
            .replace("{storage}", &format!("/v2/project/{PROJECT}/regions/eu01"));
        let authorization = self.shared.authorization.lock().unwrap().clone();
        let request =
            self.shared.client.request(method.parse().unwrap(), format!("{}{path}", self.shared.upstream));
        let request = request.header(header::AUTHORIZATION, authorization).json(&body);
        self.runtime.block_on(async { request.send().await.unwrap().json().await.unwrap_or_default() })
    }

    /// The status and body of any request to this machine.
    pub fn send(&self, request: reqwest::RequestBuilder) -> Option<(u16, String)> {
        self.runtime.block_on(async {
            let response = request.send().await.ok()?;
            Some((response.status().as_u16(), response.text().await.ok()?))
        })
    }
}

async fn pass_on(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let (mut head, body) = request.into_parts();
    let Ok(body) = axum::body::to_bytes(body, usize::MAX).await else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let form =
        || url::form_urlencoded::parse(&body).map(|(name, value)| (name, Value::from(value))).collect();
    let mut exchange = Exchange {
        method: head.method.to_string(),
        path: head.uri.path().to_owned(),
        query: head.uri.query().unwrap_or_default().to_owned(),
        request: if head.uri.path() == "/token" {
            form()
        } else {
            serde_json::from_slice(&body).unwrap_or_default()
        },
        ..Exchange::default()
    };
    if let Some(response) = disturbance(&shared, &mut exchange) {
        return response;
    }
    if let Some(token) =
        head.headers.get(header::AUTHORIZATION).filter(|it| it.as_bytes().starts_with(b"Bearer"))
    {
        token.to_str().unwrap().clone_into(&mut shared.authorization.lock().unwrap());
    }
    head.headers.remove(header::HOST);
    let request = shared.client.request(head.method, format!("{}{}", shared.upstream, head.uri));
    let Ok(response) = request.headers(head.headers).body(body).send().await else {
        return StatusCode::BAD_GATEWAY.into_response();
    };
    let status = response.status();
    // The upload and S3 addresses that STACKIT hands out lead through here too.
    let text = response.text().await.unwrap_or_default().replace(&shared.upstream, &shared.url);
    let is_api = !exchange.path.starts_with("/s3/");
    exchange.status = status.as_u16();
    exchange.reply = serde_json::from_str(&text).ok().filter(|_| is_api).unwrap_or_default();
    shared.log.lock().unwrap().push(exchange.clone());
    disturbance(&shared, &mut exchange).unwrap_or_else(|| {
        (status, if exchange.reply.is_null() { text } else { exchange.reply.to_string() }).into_response()
    })
}

fn disturbance(shared: &Shared, exchange: &mut Exchange) -> Option<Response> {
    match shared.meddler.lock().unwrap()(exchange) {
        Treatment::Pass => None,
        Treatment::Refuse(status) => Some(StatusCode::from_u16(status).unwrap().into_response()),
        Treatment::Cut => {
            let broken = futures::stream::iter([Err::<Bytes, _>(std::io::Error::other("cut"))]);
            Some(Body::from_stream(broken).into_response())
        }
    }
}
