//! Client certificates of X.509 version 1, which `openssl x509 -req` writes by default. The API server
//! takes them, but rustls will not compare one with its key, so this client is built without that step.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use hyper_rustls::{FixedServerNameResolver, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use kube::client::ConfigExt;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use secrecy::ExposeSecret;
use tower::{BoxError, ServiceBuilder};

pub fn is_the_cause(error: &kube::Error) -> bool {
    matches!(error, kube::Error::RustlsTls(error) if error.to_string().contains("UnsupportedCertVersion"))
}

/// Any other error is handed back.
pub fn client(config: kube::Config, error: kube::Error) -> Result<kube::Client, kube::Error> {
    (is_the_cause(&error) && config.proxy_url.is_none()).then(|| build(config)).flatten().ok_or(error)
}

fn build(mut config: kube::Config) -> Option<kube::Client> {
    let read = |data: Option<&str>, file: Option<String>| match data {
        Some(data) => BASE64_STANDARD.decode(data).ok(),
        None => std::fs::read(file?).ok(),
    };
    let auth = &mut config.auth_info;
    let chain = read(auth.client_certificate_data.take().as_deref(), auth.client_certificate.take())?;
    let key =
        read(auth.client_key_data.take().as_ref().map(ExposeSecret::expose_secret), auth.client_key.take())?;
    let chain = CertificateDer::pem_slice_iter(&chain).collect::<Result<_, _>>().ok()?;

    let mut tls = config.rustls_client_config().ok()?;
    let key = tls
        .crypto_provider()
        .key_provider
        .load_private_key(PrivateKeyDer::from_pem_slice(&key).ok()?)
        .ok()?;
    tls.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(CertifiedKey::new(chain, key)));
    let mut connector = HttpsConnectorBuilder::new().with_tls_config(tls).https_only();
    if let Some(name) = config.tls_server_name.clone() {
        connector = connector.with_server_name_resolver(FixedServerNameResolver::new(name.try_into().ok()?));
    }
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_connect_timeout(config.connect_timeout);
    let service = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .option_layer(config.auth_layer().ok()?)
        .layer(config.extra_headers_layer().ok()?)
        .map_err(BoxError::from)
        .service(Client::builder(TokioExecutor::new()).build(connector.enable_http1().wrap_connector(tcp)));
    Some(kube::Client::new(service, config.default_namespace))
}
