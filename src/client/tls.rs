//! A TLS handshake that reports what the server presents. No application data is ever sent.

use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use ::http::Uri;
use hyper_util::client::legacy::connect::HttpConnector;
use jiff::Timestamp;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::verify_server_cert_signed_by_trust_anchor;
use rustls::crypto::{
    CryptoProvider, WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tower::ServiceExt;

use super::{dns, http};
use crate::model::input::env::Env;
use crate::model::objects::certificate::CertificateFacts;
use crate::model::objects::endpoint_probe::{EndpointProbe, Handshake};
use crate::model::text::error::{Error, Result, root_cause};

const TIMEOUT: Duration = Duration::from_secs(10);

/// Looks the host up, then shakes hands with it. Each half reports its own failure. The certificate is
/// judged at `now`.
pub async fn probe(env: &Env, host: &str, port: u16, now: Timestamp) -> EndpointProbe {
    let addresses = dns::resolve(env, host).await;
    let known = addresses.as_deref().unwrap_or_default();
    let handshake = if known.is_empty() && proxy(env, host).is_none() {
        None
    } else {
        let silent = || Error::failed(format!("no answer in {} s", TIMEOUT.as_secs()));
        let attempt = tokio::time::timeout(TIMEOUT, handshake(env, host, port, known, now)).await;
        Some(attempt.unwrap_or_else(|_| Err(silent())).map_err(|error| error.to_string()))
    };
    let addresses = addresses.map_err(|error| error.to_string());
    EndpointProbe { at: now, addresses, handshake }
}

async fn handshake(
    env: &Env,
    host: &str,
    port: u16,
    addresses: &[IpAddr],
    now: Timestamp,
) -> Result<Handshake> {
    let name = ServerName::try_from(host.to_owned()).map_err(|_| Error::usage("it is not a host name"))?;
    let unusable = || Error::failed("TLS cannot be set up");
    let provider = provider().ok_or_else(unusable)?;
    let algorithms = provider.signature_verification_algorithms;
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|_| unusable())?;
    let now = UnixTime::since_unix_epoch(now.as_duration().unsigned_abs());
    let recorder = Arc::new(TrustRecorder { roots: roots(env)?, algorithms, now, trusted: OnceLock::new() });
    let mut config =
        builder.dangerous().with_custom_certificate_verifier(recorder.clone()).with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];

    let stream = match proxy(env, host) {
        Some(proxy) => tunnel(proxy, host, port).await?,
        None => {
            let targets: Vec<_> = addresses.iter().map(|&ip| SocketAddr::new(ip, port)).collect();
            TcpStream::connect(&*targets).await.map_err(failed)?
        }
    };
    let stream = TlsConnector::from(Arc::new(config)).connect(name, stream).await.map_err(failed)?;
    let leaf = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
    let certificate = leaf.and_then(|der| CertificateFacts::from_der(der));
    Ok(Handshake {
        certificate: certificate.ok_or_else(|| Error::failed("its certificate cannot be read"))?,
        trusted: recorder.trusted.get() == Some(&true),
    })
}

fn provider() -> Option<Arc<CryptoProvider>> {
    http::install_crypto();
    CryptoProvider::get_default().cloned()
}

fn failed(error: std::io::Error) -> Error {
    Error::failed(error.to_string())
}

fn proxy<'a>(env: &'a Env, host: &str) -> Option<&'a str> {
    env.get("UPKEEL_PROXY").filter(|_| !http::is_loopback(host))
}

async fn tunnel(proxy: &str, host: &str, port: u16) -> Result<TcpStream> {
    let proxy = proxy.parse::<Uri>().ok().filter(|url| url.scheme_str() == Some("http"));
    let proxy = proxy.ok_or_else(|| super::proxy::invalid("UPKEEL_PROXY"))?;
    let target = if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    let target = target.parse::<Uri>().map_err(|_| Error::usage("it is not a host name"))?;
    let stream = super::proxy::tunnel(proxy, HttpConnector::new()).oneshot(target).await;
    let refused = |error| Error::failed(format!("the proxy gave no connection: {}", root_cause(&error)));
    Ok(stream.map_err(refused)?.into_inner())
}

fn roots(env: &Env) -> Result<RootCertStore> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if let Some(path) = env.path("UPKEEL_CA_FILE") {
        let extra = CertificateDer::pem_file_iter(&path).map_err(|error| http::bad_ca_file(&path, error))?;
        roots.add_parsable_certificates(extra.flatten());
    }
    Ok(roots)
}

/// Notes whether the chain is trusted, and lets the handshake go on either way: a bad
/// certificate is what the user wants to see. The server must still hold its key.
#[derive(Debug)]
struct TrustRecorder {
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
    now: UnixTime,
    trusted: OnceLock<bool>,
}

impl ServerCertVerifier for TrustRecorder {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let verdict = ParsedCertificate::try_from(leaf).and_then(|leaf| {
            verify_server_cert_signed_by_trust_anchor(
                &leaf,
                &self.roots,
                chain,
                self.now,
                self.algorithms.all,
            )
        });
        self.trusted.get_or_init(|| verdict.is_ok());
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, leaf, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, leaf, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use rustls::ServerConfig;
    use rustls::pki_types::PrivateKeyDer;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpListener;
    use tokio_rustls::TlsAcceptor;

    use super::*;

    const HOST: &str = "grpc.lab.example.com";

    /// A TLS server and its certificate. With a `greeting` it first plays a proxy.
    async fn serve(greeting: Option<&'static str>) -> (u16, String) {
        let made = rcgen::generate_simple_self_signed([HOST.to_owned()]).unwrap();
        let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
        let config = ServerConfig::builder_with_provider(provider().unwrap());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key).unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(config));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        tokio::spawn(async move {
            while let Ok((mut stream, _)) = listener.accept().await {
                if let Some(greeting) = greeting {
                    let mut head = Vec::new();
                    while !head.ends_with(b"\r\n\r\n") {
                        head.push(stream.read_u8().await.unwrap());
                    }
                    assert!(head.starts_with(format!("CONNECT {HOST}:443 ").as_bytes()));
                    stream.write_all(greeting.as_bytes()).await.unwrap();
                }
                let _ = acceptor.accept(stream).await;
            }
        });
        (port, made.cert.pem())
    }

    fn with(env: &Env, name: &str, value: &str) -> Env {
        env.vars().chain([(name, value)]).collect()
    }

    #[tokio::test]
    async fn an_untrusted_certificate_is_reported_and_a_root_makes_it_trusted() {
        let (env, (port, pem)) = (dns::tests::serve().await, serve(None).await);
        let seen = probe(&env, HOST, port, Timestamp::now()).await.handshake.unwrap().unwrap();
        assert!(seen.certificate.covers(HOST) && !seen.trusted);

        let root = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&root, pem).unwrap();
        let env = with(&env, "UPKEEL_CA_FILE", root.path().to_str().unwrap());
        assert!(probe(&env, HOST, port, Timestamp::now()).await.handshake.unwrap().unwrap().trusted);
    }

    #[tokio::test]
    async fn a_host_with_no_record_is_not_contacted() {
        let seen = probe(&dns::tests::serve().await, "missing.example.com", 443, Timestamp::now()).await;
        assert_eq!((seen.addresses, seen.handshake), (Ok(Vec::new()), None));
    }

    #[tokio::test]
    async fn the_proxy_carries_the_handshake_or_says_why_not() {
        let env = dns::tests::serve().await;
        let through = async |greeting| {
            let proxy = format!("http://127.0.0.1:{}", serve(Some(greeting)).await.0);
            probe(&with(&env, "UPKEEL_PROXY", &proxy), HOST, 443, Timestamp::now()).await.handshake.unwrap()
        };
        assert!(through("HTTP/1.1 200 OK\r\n\r\n").await.unwrap().certificate.covers(HOST));
        let refused = through("HTTP/1.1 502 Bad Gateway\r\n\r\n").await;
        assert!(refused.unwrap_err().starts_with("the proxy gave no connection"));
    }
}
