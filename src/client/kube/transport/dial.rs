//! Opens a connection to the API server: TCP, the proxy if there is one, and TLS.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::future::BoxFuture;
use futures::{FutureExt, TryFutureExt};
use http::{HeaderValue, Uri};
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::legacy::connect::{Connected, Connection, HttpConnector};
use hyper_util::rt::TokioIo;
use kube::client::ConfigExt;
use rustls::ClientConfig;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_rustls::TlsConnector;
use tower::util::BoxCloneSyncService;
use tower::{BoxError, ServiceExt, service_fn};

use super::NotSent;
use crate::client::kube::old_certificate;

const TIMEOUT: Duration = Duration::from_secs(8);

pub trait Io: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

pub type Stream = Box<dyn Io>;
pub type Connector = BoxCloneSyncService<Uri, TokioIo<Stream>, NotSent>;

impl Connection for Stream {
    fn connected(&self) -> Connected {
        Connected::new()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Http1,
    Http2,
}

pub struct Dialer {
    server: Uri,
    /// The kubeconfig's `tls-server-name`.
    server_name: Option<String>,
    proxy: Option<Uri>,
    tls: ClientConfig,
}

impl Dialer {
    pub fn new(config: &kube::Config) -> Result<Self, kube::Error> {
        let is_unknown =
            |proxy: &Uri| !matches!(proxy.scheme_str(), Some("http" | "https" | "socks5" | "socks5h"));
        if let Some(proxy) = config.proxy_url.clone().filter(is_unknown) {
            return Err(kube::Error::ProxyProtocolUnsupported { proxy_url: Box::new(proxy) });
        }
        Ok(Self {
            server: config.cluster_url.clone(),
            server_name: config.tls_server_name.clone(),
            proxy: config.proxy_url.clone(),
            tls: config.rustls_client_config().or_else(|error| old_certificate::tls(config, error))?,
        })
    }

    pub fn is_tls(&self) -> bool {
        self.server.scheme_str() == Some("https")
    }

    /// Offers protocols up to `best`, and tells which one the server chose.
    pub async fn dial(&self, best: Protocol) -> Result<(Stream, Protocol), NotSent> {
        let whole = async {
            let stream = self.reach()?.await?;
            if !self.is_tls() {
                return Ok((stream, Protocol::Http1));
            }
            secure(self.tls.clone(), self.server_name.as_deref().unwrap_or(host(&self.server)), stream, best)
                .await
        };
        match tokio::time::timeout(TIMEOUT, whole).await {
            Ok(dialled) => dialled.map_err(NotSent::because),
            Err(_) => Err(NotSent(format!("no connection in {} s", TIMEOUT.as_secs()))),
        }
    }

    fn reach(&self) -> Result<BoxFuture<'static, Result<Stream, BoxError>>, BoxError> {
        let server = self.server.clone();
        let Some(proxy) = self.proxy.clone() else { return Ok(tcp(server).boxed()) };
        let login = login(&proxy);
        if matches!(proxy.scheme_str(), Some("socks5" | "socks5h")) {
            let mut socks = SocksV5::new(proxy, self.proxy_connector());
            if let Some((user, password)) = login {
                socks = socks.with_auth(user, password);
            }
            return Ok(socks.oneshot(server).map_ok(TokioIo::into_inner).err_into().boxed());
        }
        let mut tunnel = Tunnel::new(proxy, self.proxy_connector());
        if let Some((user, password)) = login {
            let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")));
            tunnel = tunnel.with_auth(HeaderValue::try_from(basic)?);
        }
        Ok(tunnel.oneshot(server).map_ok(TokioIo::into_inner).err_into().boxed())
    }

    fn proxy_connector(&self) -> Connector {
        let tls = self.tls.clone();
        Connector::new(service_fn(move |proxy: Uri| {
            let tls = tls.clone();
            let reach = async move {
                let mut stream = tcp(proxy.clone()).await?;
                if proxy.scheme_str() == Some("https") {
                    stream = secure(tls, host(&proxy), stream, Protocol::Http1).await?.0;
                }
                Ok::<_, BoxError>(TokioIo::new(stream))
            };
            reach.map_err(NotSent::because)
        }))
    }
}

async fn tcp(address: Uri) -> Result<Stream, BoxError> {
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    connector.set_nodelay(true);
    // It is shared out among a name's addresses, so that a dead one does not use up the time.
    connector.set_connect_timeout(Some(TIMEOUT));
    Ok(Box::new(connector.oneshot(address).await?.into_inner()))
}

async fn secure(
    mut tls: ClientConfig,
    name: &str,
    stream: Stream,
    best: Protocol,
) -> Result<(Stream, Protocol), BoxError> {
    tls.alpn_protocols = match best {
        Protocol::Http2 => vec![b"h2".into(), b"http/1.1".into()],
        Protocol::Http1 => vec![b"http/1.1".into()],
    };
    let name = ServerName::try_from(name.to_owned())?;
    let stream = TlsConnector::from(Arc::new(tls)).connect(name, stream).await?;
    let chosen =
        if stream.get_ref().1.alpn_protocol() == Some(b"h2") { Protocol::Http2 } else { Protocol::Http1 };
    Ok((Box::new(stream), chosen))
}

fn host(url: &Uri) -> &str {
    url.host().unwrap_or_default().trim_matches(['[', ']'])
}

fn login(proxy: &Uri) -> Option<(String, String)> {
    let (login, _) = proxy.authority()?.as_str().rsplit_once('@')?;
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    Some((decoded(user), decoded(password)))
}
