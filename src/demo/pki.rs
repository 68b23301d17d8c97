//! The demo's certificate authority, made anew at each start.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use rcgen::{
    BasicConstraints, Certificate, CertificateParams, CertificateSigningRequestParams, CertifiedIssuer,
    DistinguishedName, DnType, Error, IsCa, KeyPair,
};
use rustls::{ServerConfig, pki_types::PrivatePkcs8KeyDer};

const DAY: u64 = 24 * 60 * 60;

pub struct Pki {
    authority: CertifiedIssuer<'static, KeyPair>,
    /// Shared by every server certificate.
    key: KeyPair,
}

impl Pki {
    pub fn new() -> Result<Self, Error> {
        let mut params = subject("upkeel demo CA", None, &[])?;
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        set_validity(&mut params, 3650);
        Ok(Self {
            authority: CertifiedIssuer::self_signed(params, KeyPair::generate()?)?,
            key: KeyPair::generate()?,
        })
    }

    pub fn ca_pem(&self) -> String {
        self.authority.pem()
    }

    pub fn key_pem(&self) -> String {
        self.key.serialize_pem()
    }

    /// A server certificate for `key_pem`.
    pub fn certificate(&self, names: &[&str], days: u64) -> Result<Certificate, Error> {
        let mut params = subject(names.first().unwrap_or(&"demo"), None, names)?;
        set_validity(&mut params, days);
        params.signed_by(&self.key, &self.authority)
    }

    pub fn sign_request(&self, pem: &str) -> Result<String, Error> {
        let mut request = CertificateSigningRequestParams::from_pem(pem)?;
        request.params.is_ca = IsCa::ExplicitNoCa;
        set_validity(&mut request.params, 30);
        Ok(request.signed_by(&self.authority)?.pem())
    }

    pub fn server_config(&self, names: &[&str]) -> Option<ServerConfig> {
        self.presenting(self.certificate(names, 90).ok()?.der().clone())
    }

    /// For a certificate that [`Self::certificate`] made.
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, which loopback does not need")]
    pub fn presenting(
        &self,
        certificate: rustls::pki_types::CertificateDer<'static>,
    ) -> Option<ServerConfig> {
        let chain = vec![certificate];
        ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions()
            .ok()?
            .with_no_client_auth()
            .with_single_cert(chain, PrivatePkcs8KeyDer::from(self.key.serialize_der()).into())
            .ok()
    }
}

/// A signing request with a key of its own. `names` are DNS names or IP addresses.
pub fn request(common_name: &str, organization: &str, names: &[&str]) -> Result<String, Error> {
    subject(common_name, Some(organization), names)?.serialize_request(&KeyPair::generate()?)?.pem()
}

/// The common name that a signing request asks for.
pub fn requested_name(pem: &str) -> Option<String> {
    use x509_parser::prelude::{FromDer, X509CertificationRequest, parse_x509_pem};
    let (_, block) = parse_x509_pem(pem.as_bytes()).ok()?;
    let (_, request) = X509CertificationRequest::from_der(&block.contents).ok()?;
    let name = request.certification_request_info.subject.iter_common_name().last()?;
    name.as_str().ok().map(str::to_owned)
}

fn subject(
    common_name: &str,
    organization: Option<&str>,
    names: &[&str],
) -> Result<CertificateParams, Error> {
    let mut params = CertificateParams::new(names.iter().map(|name| name.to_string()).collect::<Vec<_>>())?;
    params.distinguished_name = DistinguishedName::new();
    if let Some(organization) = organization {
        params.distinguished_name.push(DnType::OrganizationName, organization);
    }
    params.distinguished_name.push(DnType::CommonName, common_name);
    Ok(params)
}

/// Starts a month back, so that no certificate is newer than the pods of a scenario.
fn set_validity(params: &mut CertificateParams, days: u64) {
    let now =
        rcgen::date_time_ymd(1970, 1, 1) + Duration::from_secs(Timestamp::now().as_second().unsigned_abs());
    params.not_before = now - Duration::from_secs(30 * DAY);
    params.not_after = now + Duration::from_secs(days * DAY);
}
