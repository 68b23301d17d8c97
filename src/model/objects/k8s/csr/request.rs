//! The PKCS#10 request inside a CSR.
//!
//! The signer reads it with another parser, so whatever two parsers could read differently is an
//! oddity, and no request with one is verified. The API server has already checked the signature.

use std::fmt;
use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use x509_parser::cri_attributes::ParsedCriAttribute;
use x509_parser::oid_registry as oid;
use x509_parser::prelude::{
    FromDer, GeneralName, ParsedExtension, SubjectPublicKeyInfo, X509CertificationRequest, X509Extension,
    X509Name,
};

const BEGIN: &str = "-----BEGIN CERTIFICATE REQUEST-----";
const END: &str = "-----END CERTIFICATE REQUEST-----";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum PublicKey {
    Rsa(usize),
    Ec(usize),
    Ed25519,
    #[default]
    Unknown,
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rsa(bits) => write!(f, "RSA {bits}"),
            Self::Ec(bits) => write!(f, "EC {bits}"),
            Self::Ed25519 => f.write_str("Ed25519"),
            Self::Unknown => f.write_str("of an unknown type"),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "String")]
pub struct SigningRequest {
    pub common_names: Vec<String>,
    /// The certificate's groups.
    pub organizations: Vec<String>,
    /// Such as `OU=ops`.
    pub other_attributes: Vec<String>,
    pub dns_names: Vec<String>,
    pub ips: Vec<IpAddr>,
    /// Such as `email:a@example.com`.
    pub other_names: Vec<String>,
    pub key: PublicKey,
    pub oddities: Vec<&'static str>,
}

/// From `spec.request`, which is PEM in base64.
impl From<String> for SigningRequest {
    fn from(encoded: String) -> Self {
        let mut request = Self::default();
        if request.read(&encoded).is_none() {
            request.oddities.push("it cannot be decoded");
        }
        request
    }
}

impl SigningRequest {
    /// Of several, the last one names the user.
    pub fn common_name(&self) -> &str {
        self.common_names.last().map_or("", String::as_str)
    }

    pub fn subject(&self) -> String {
        // Quotes keep a value from passing for several attributes.
        let attribute =
            |name: &str, value: &String| match value.contains([',', '=', '"']) || value.trim() != value {
                true => format!("{name}={value:?}"),
                false => format!("{name}={value}"),
            };
        let organizations = self.organizations.iter().map(|group| attribute("O", group));
        let common_names = self.common_names.iter().map(|name| attribute("CN", name));
        organizations
            .chain(self.other_attributes.iter().cloned())
            .chain(common_names)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn alternative_names(&self) -> Vec<String> {
        let dns_names = self.dns_names.iter().map(|name| format!("DNS:{name}"));
        dns_names
            .chain(self.ips.iter().map(|ip| format!("IP:{ip}")))
            .chain(self.other_names.iter().cloned())
            .collect()
    }

    fn read(&mut self, encoded: &str) -> Option<()> {
        let pem = BASE64_STANDARD.decode(encoded).ok()?;
        let pem = String::from_utf8_lossy(&pem);
        let (before, rest) = pem.split_once(BEGIN)?;
        let (body, after) = rest.split_once(END)?;
        if !before.trim().is_empty() || !after.trim().is_empty() {
            self.oddities.push("it holds more than one PEM block, or other text");
        }
        let der = BASE64_STANDARD.decode(body.split_ascii_whitespace().collect::<String>()).ok()?;
        let (trailing, request) = X509CertificationRequest::from_der(&der).ok()?;
        let info = &request.certification_request_info;
        self.key = public_key(&info.subject_pki);
        self.read_subject(&info.subject);
        // The signer reads every extension request, where the parser's own helper reads the first.
        for attribute in info.iter_attributes() {
            match attribute.parsed_attribute() {
                ParsedCriAttribute::ExtensionRequest(requested) => {
                    requested.extensions.iter().for_each(|extension| self.read_extension(extension));
                    if !is_one_plain_list(attribute.value, requested.extensions.len()) {
                        self.oddities.push("its extensions are not one plain list");
                    }
                }
                _ if attribute.oid == oid::OID_PKCS9_EXTENSION_REQUEST => {
                    self.oddities.push("its extensions cannot be decoded")
                }
                _ => {}
            }
        }
        let attributes = elements(info.raw).and_then(|fields| Some(elements(fields.get(3)?)?.len()));
        if !trailing.is_empty() || attributes != Some(info.attributes().len()) {
            self.oddities.push("a part of it cannot be decoded");
        }
        Some(())
    }

    fn read_subject(&mut self, subject: &X509Name) {
        let listed = elements(subject.as_raw())
            .and_then(|sets| sets.iter().map(|set| Some(elements(set)?.len())).sum());
        if listed != Some(subject.iter_attributes().count()) {
            self.oddities.push("a part of its subject cannot be decoded");
        }
        for attribute in subject.iter_attributes() {
            let Ok(value) = attribute.as_str() else {
                self.oddities.push("its subject has a value in an unusual encoding");
                continue;
            };
            match attribute.attr_type() {
                kind if *kind == oid::OID_X509_COMMON_NAME => self.common_names.push(value.to_owned()),
                kind if *kind == oid::OID_X509_ORGANIZATION_NAME => self.organizations.push(value.to_owned()),
                kind if *kind == oid::OID_X509_ORGANIZATIONAL_UNIT => {
                    self.other_attributes.push(format!("OU={value:?}"))
                }
                kind => self.other_attributes.push(format!("{}={value:?}", kind.to_id_string())),
            }
        }
    }

    fn read_extension(&mut self, extension: &X509Extension) {
        match extension.parsed_extension() {
            ParsedExtension::SubjectAlternativeName(names) => {
                names.general_names.iter().for_each(|name| self.read_name(name));
                if elements(extension.value).map(|listed| listed.len()) != Some(names.general_names.len()) {
                    self.oddities.push("some of its alternative names cannot be decoded");
                }
            }
            ParsedExtension::BasicConstraints(constraints) if constraints.ca => {
                self.oddities.push("it asks to be a CA")
            }
            _ if extension.oid == oid::OID_X509_EXT_SUBJECT_ALT_NAME => {
                self.oddities.push("its alternative names cannot be decoded")
            }
            _ => {}
        }
    }

    fn read_name(&mut self, name: &GeneralName) {
        let ip = |bytes: &[u8]| {
            <[u8; 4]>::try_from(bytes)
                .map(IpAddr::from)
                .or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from))
        };
        match name {
            GeneralName::DNSName(name) => self.dns_names.push((*name).to_owned()),
            GeneralName::IPAddress(bytes) => match ip(bytes) {
                Ok(ip) => self.ips.push(ip.to_canonical()),
                Err(_) => self.other_names.push("IP:malformed".to_owned()),
            },
            GeneralName::RFC822Name(address) => self.other_names.push(format!("email:{address}")),
            GeneralName::URI(uri) => self.other_names.push(format!("URI:{uri}")),
            _ => self.other_names.push("another kind of name".to_owned()),
        }
    }
}

/// The members of a DER sequence or set, whatever they hold. x509-parser stops quietly at the first
/// member that it cannot read, so its counts are checked against these.
fn elements(der: &[u8]) -> Option<Vec<&[u8]>> {
    use x509_parser::asn1_rs::Any;
    let (mut rest, mut members) = (Any::from_der(der).ok()?.1.data, Vec::new());
    while !rest.is_empty() {
        let (after, _) = Any::from_der(rest).ok()?;
        members.push(rest.get(..rest.len() - after.len())?);
        rest = after;
    }
    Some(members)
}

fn is_one_plain_list(values: &[u8], extensions: usize) -> bool {
    matches!(elements(values).as_deref(), Some([list]) if elements(list).is_some_and(|listed| listed.len() == extensions))
}

fn public_key(info: &SubjectPublicKeyInfo) -> PublicKey {
    let curve = info.algorithm.parameters.as_ref().and_then(|parameters| parameters.as_oid().ok());
    match (info.parsed(), curve.map(|curve| curve.to_id_string()).as_deref()) {
        _ if info.algorithm.algorithm == oid::OID_SIG_ED25519 => PublicKey::Ed25519,
        (Ok(x509_parser::public_key::PublicKey::RSA(key)), _)
            if key.try_exponent().is_ok_and(|exponent| exponent >= 3) =>
        {
            let digits = key.modulus.iter().skip_while(|&&byte| byte == 0);
            PublicKey::Rsa(
                digits
                    .enumerate()
                    .map(|(at, byte)| if at == 0 { 8 - byte.leading_zeros() as usize } else { 8 })
                    .sum(),
            )
        }
        (_, Some("1.3.132.0.33")) => PublicKey::Ec(224),
        (_, Some("1.2.840.10045.3.1.7")) => PublicKey::Ec(256),
        (_, Some("1.3.132.0.34")) => PublicKey::Ec(384),
        (_, Some("1.3.132.0.35")) => PublicKey::Ec(521),
        _ => PublicKey::Unknown,
    }
}
