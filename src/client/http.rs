//! The HTTP client for everything but the Kubernetes API.

use std::net::IpAddr;
use std::time::Duration;

use reqwest::{Certificate, ClientBuilder, NoProxy, Proxy, redirect};

use crate::model::env::Env;
use crate::model::error::{Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(30);
const LOOPBACK: &str = "localhost,127.0.0.0/8,::1";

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
        .no_proxy();
    for proxy in proxies(env)? {
        builder = builder.proxy(proxy);
    }
    if let Some(path) = env.path("UPKEEL_CA_FILE") {
        let unusable = |why: String| {
            Error::usage(format!("UPKEEL_CA_FILE: {}: {why}", path.display()))
                .remedy("Name a file of PEM certificates.")
        };
        let pem = super::file::text(&path).map_err(|error| unusable(error.to_string()))?;
        let roots =
            Certificate::from_pem_bundle(pem.as_bytes()).map_err(|error| unusable(error.to_string()))?;
        builder = builder.tls_certs_merge(roots);
    }
    Ok(builder)
}

fn proxies(env: &Env) -> Result<Vec<Proxy>> {
    let invalid = |name: &str| {
        Error::usage(format!("{name} is not a proxy URL")).remedy("Write it as http://HOST:PORT.")
    };
    if let Some(url) = env.get("UPKEEL_PROXY") {
        let proxy = Proxy::all(url).map_err(|_| invalid("UPKEEL_PROXY"))?;
        return Ok(vec![proxy.no_proxy(NoProxy::from_string(LOOPBACK))]);
    }
    let direct = format!("{LOOPBACK},{}", env.first(&["NO_PROXY", "no_proxy"]).unwrap_or_default());
    let https = env
        .first(&["HTTPS_PROXY", "https_proxy"])
        .map(|url| Proxy::https(url).map_err(|_| invalid("HTTPS_PROXY")));
    let http = env
        .first(&["HTTP_PROXY", "http_proxy"])
        .map(|url| Proxy::http(url).map_err(|_| invalid("HTTP_PROXY")));
    https.into_iter().chain(http).map(|proxy| Ok(proxy?.no_proxy(NoProxy::from_string(&direct)))).collect()
}

pub fn is_loopback(host: &str) -> bool {
    host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
}
