//! The public facts of an X.509 certificate.

use std::net::IpAddr;

use jiff::Timestamp;
use serde::Serialize;
use x509_parser::prelude::{FromDer, GeneralName, Pem, X509Certificate, X509Error};

use crate::model::input::options::plain_dns_name;
use crate::model::text::duration;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CertificateFacts {
    /// DNS names and IP addresses. Clients ignore the common name, so it is not among them.
    pub names: Vec<String>,
    pub issuer: String,
    pub serial: String,
    pub not_before: Timestamp,
    pub not_after: Timestamp,
}

impl CertificateFacts {
    /// The first certificate, which in a chain is the server's own.
    pub fn from_pem(pem: &[u8]) -> Option<Self> {
        Self::from_der(certificates(pem).first()?)
    }

    pub fn from_der(der: &[u8]) -> Option<Self> {
        let (_, certificate) = X509Certificate::from_der(der).ok()?;
        let alternatives = certificate.subject_alternative_name().ok()?;
        let names = alternatives.iter().flat_map(|names| &names.value.general_names).filter_map(host_of);
        let validity = certificate.validity();
        Some(Self {
            names: names.collect(),
            issuer: certificate.issuer().to_string(),
            serial: certificate.raw_serial_as_string(),
            not_before: Timestamp::from_second(validity.not_before.timestamp()).ok()?,
            not_after: Timestamp::from_second(validity.not_after.timestamp()).ok()?,
        })
    }

    pub fn covers(&self, host: &str) -> bool {
        self.names.iter().any(|name| name_covers(name, host))
    }

    /// `expires in 9d`, `expired 3h ago`.
    pub fn expiry(&self, now: Timestamp) -> String {
        match self.not_after.as_second() - now.as_second() {
            left if left > 0 => format!("expires in {}", duration(left)),
            past => format!("expired {} ago", duration(-past)),
        }
    }
}

/// Each certificate of a PEM text, as DER.
pub fn certificates(pem: &[u8]) -> Vec<Vec<u8>> {
    let blocks = Pem::iter_from_buffer(pem).map_while(Result::ok);
    blocks.filter(|block| block.label == "CERTIFICATE").map(|block| block.contents).collect()
}

/// Whether signatures lead from the first certificate of `chain`, through its others, to one of `roots`.
pub fn chains_to(chain: &[u8], roots: &[u8]) -> bool {
    fn parsed(all: &[Vec<u8>]) -> Vec<X509Certificate<'_>> {
        all.iter().filter_map(|der| Some(X509Certificate::from_der(der).ok()?.1)).collect()
    }
    // An algorithm that cannot be verified here must not refuse a chain that clients accept.
    let signs = |issuer: &X509Certificate, signed: &X509Certificate| {
        signed.issuer().as_raw() == issuer.subject().as_raw()
            && matches!(
                signed.verify_signature(Some(issuer.public_key())),
                Ok(()) | Err(X509Error::SignatureUnsupportedAlgorithm)
            )
    };
    let (chain, roots) = (certificates(chain), certificates(roots));
    let (chain, roots) = (parsed(&chain), parsed(&roots));
    let path = std::iter::successors(chain.first(), |signed| chain.iter().find(|it| signs(it, signed)));
    path.take(chain.len()).any(|signed| roots.iter().any(|root| signs(root, signed)))
}

fn host_of(name: &GeneralName) -> Option<String> {
    match name {
        GeneralName::DNSName(name) => Some(plain_dns_name(name)),
        GeneralName::IPAddress(bytes) => {
            let v4 = <[u8; 4]>::try_from(*bytes).map(IpAddr::from);
            v4.or_else(|_| <[u8; 16]>::try_from(*bytes).map(IpAddr::from)).ok().map(|ip| ip.to_string())
        }
        _ => None,
    }
}

/// A wildcard stands for exactly one label, and never for part of an address.
pub fn name_covers(name: &str, host: &str) -> bool {
    if let Ok(ip) = host.parse::<IpAddr>() {
        return name.parse() == Ok(ip);
    }
    let (name, host) = (plain_dns_name(name), plain_dns_name(host));
    match name.strip_prefix("*.") {
        Some(parent) => host.split_once('.').is_some_and(|(label, rest)| !label.is_empty() && rest == parent),
        None => name == host,
    }
}

/// A self-signed certificate, valid between the first days of two years.
#[cfg(test)]
pub fn sample_pem(names: &[&str], from: i32, until: i32) -> String {
    let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
    let mut params = rcgen::CertificateParams::new(names).unwrap();
    params.not_before = rcgen::date_time_ymd(from, 1, 1);
    params.not_after = rcgen::date_time_ymd(until, 1, 1);
    params.self_signed(&rcgen::KeyPair::generate().unwrap()).unwrap().pem()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_covers_one_label() {
        for (host, covered) in [
            ("login.apps.example.com", true),
            ("LOGIN.apps.example.com.", true),
            ("login.js.apps.example.com", false),
            ("apps.example.com", false),
            (".apps.example.com", false),
        ] {
            assert_eq!(name_covers("*.apps.example.com", host), covered, "{host}");
        }
        assert!(!name_covers("*.0.2.1", "192.0.2.1"));
    }

    #[test]
    fn names_addresses_and_dates_are_read() {
        let pem = sample_pem(&["grpc.example.com", "2001:db8::1"], 2025, 2027);
        let facts = CertificateFacts::from_pem(pem.as_bytes()).unwrap();
        assert!(facts.covers("grpc.example.com") && facts.covers("2001:db8:0::1"));
        assert!(!facts.covers("router.example.com"));
        assert_eq!(facts.expiry("2026-12-22T00:00:00Z".parse().unwrap()), "expires in 10d");
        assert_eq!(facts.expiry("2027-01-01T03:00:00Z".parse().unwrap()), "expired 3h ago");
        assert_eq!(CertificateFacts::from_pem(b"not a certificate"), None);
    }
}
