//! Client certificates of X.509 version 1, which `openssl x509 -req` writes by default. The API server
//! takes them, but rustls will not compare one with its key, so its TLS is set up without that step.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::client::ConfigExt;
use rustls::ClientConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use secrecy::ExposeSecret;

/// Any other error is handed back.
pub fn tls(config: &kube::Config, error: kube::Error) -> Result<ClientConfig, kube::Error> {
    let is_the_cause = matches!(&error, kube::Error::RustlsTls(error) if error.to_string().contains("UnsupportedCertVersion"));
    is_the_cause.then(|| build(config.clone())).flatten().ok_or(error)
}

fn build(mut config: kube::Config) -> Option<ClientConfig> {
    let auth = &mut config.auth_info;
    (auth.client_certificate, auth.client_key) = (None, None);
    let chain = BASE64_STANDARD.decode(auth.client_certificate_data.take()?).ok()?;
    let key = BASE64_STANDARD.decode(auth.client_key_data.take()?.expose_secret()).ok()?;
    let chain = CertificateDer::pem_slice_iter(&chain).collect::<Result<_, _>>().ok()?;

    let mut tls = config.rustls_client_config().ok()?;
    let key = tls
        .crypto_provider()
        .key_provider
        .load_private_key(PrivateKeyDer::from_pem_slice(&key).ok()?)
        .ok()?;
    tls.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(CertifiedKey::new(chain, key)));
    Some(tls)
}
