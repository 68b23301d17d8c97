//! The HTTP client for everything but the Kubernetes API.

use std::fmt::Display;
use std::net::IpAddr;
use std::path::Path;
use std::time::{Duration, Instant};

use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Certificate, ClientBuilder, Proxy, RequestBuilder, Response, redirect};
use tracing::debug;

use super::proxy;
use crate::model::input::env::Env;
use crate::model::text::error::{Error, Result, root_cause};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(30);

/// reqwest and kube both need this before they build a client.
#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but needs no second C library")]
pub fn install_crypto() {
    // It fails only when a provider is there already.
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// A client that takes its proxy and extra roots from `env` alone. It follows no redirect, since
/// that could take a request to a host that the user never named.
pub fn builder(env: &Env) -> Result<ClientBuilder> {
    install_crypto();
    let mut builder = reqwest::Client::builder()
        .user_agent(concat!("upkeel/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .read_timeout(READ_TIMEOUT)
        .proxy(proxies(env)?);
    if let Some(path) = env.path("UPKEEL_CA_FILE") {
        let pem = super::file::text(&path).map_err(|error| bad_ca_file(&path, error))?;
        let roots =
            Certificate::from_pem_bundle(pem.as_bytes()).map_err(|error| bad_ca_file(&path, error))?;
        builder = builder.tls_certs_merge(roots);
    }
    Ok(builder)
}

pub fn bad_ca_file(path: &Path, why: impl Display) -> Error {
    Error::usage(format!("UPKEEL_CA_FILE: {}: {why}", path.display()))
        .remedy("Name a file of PEM certificates.")
}

/// The pause that a busy server asks for.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    headers.get(RETRY_AFTER)?.to_str().ok()?.trim().parse().ok().map(Duration::from_secs)
}

fn proxies(env: &Env) -> Result<Proxy> {
    let named = |names: &[&str]| match env.first(names) {
        Some(url) if Proxy::all(url).is_err() => Err(proxy::invalid(names[0])),
        url => Ok(url.map(str::to_owned)),
    };
    if let Some(own) = named(&["UPKEEL_PROXY"])? {
        return Ok(Proxy::custom(move |url| (!is_loopback(url.host_str()?)).then(|| own.clone())));
    }
    let (https, http, env) = (named(&proxy::HTTPS)?, named(&proxy::HTTP)?, env.clone());
    Ok(Proxy::custom(move |url| {
        let is_exempt = proxy::is_exempt(&env, url.host_str()?, url.port_or_known_default()?);
        if url.scheme() == "https" { &https } else { &http }.clone().filter(|_| !is_exempt)
    }))
}

/// Sends the request, and notes it in the debug log. Its query stays out, since that may be a signature.
pub async fn send(request: RequestBuilder) -> reqwest::Result<Response> {
    let (client, request) = request.build_split();
    let (request, sent) = (request?, Instant::now());
    let url = request.url();
    let what = format!("{} {}{}", request.method(), url.origin().ascii_serialization(), url.path());
    let reply = client.execute(request).await;
    let outcome = match &reply {
        Ok(reply) => reply.status().to_string(),
        Err(error) => std::error::Error::source(error).map_or_else(|| "failed".to_owned(), root_cause),
    };
    debug!("{what}: {outcome} ({} ms)", sent.elapsed().as_millis());
    reply
}

pub fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
}

#[cfg(test)]
mod tests {
    use axum::http::{HeaderMap, Uri, header};

    use super::*;

    /// 0.0.0.0 leads to the loopback listener without counting as loopback. The listener is also the proxy.
    #[tokio::test]
    async fn no_proxy_is_read_as_for_the_cluster_and_the_proxy_gets_its_login() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let tell = async |uri: Uri, headers: HeaderMap| {
            format!("{} {}", uri.host().is_some(), headers.contains_key(header::PROXY_AUTHORIZATION))
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(tell)).into_future());
        for (list, takes_proxy) in [(format!("0.0.0.0:{port}"), false), ("0.0.0.0:443".to_owned(), true)] {
            let env = Env::from_iter([("http_proxy", format!("u:p@127.0.0.1:{port}")), ("no_proxy", list)]);
            let request = builder(&env).unwrap().build().unwrap().get(format!("http://0.0.0.0:{port}"));
            let told = send(request).await.unwrap().text().await.unwrap();
            assert_eq!(told, format!("{takes_proxy} {takes_proxy}"));
        }
    }
}
