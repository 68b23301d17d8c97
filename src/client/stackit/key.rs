//! A service account key, and the signed assertion that buys a token.

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use ring::rand::{SecureRandom, SystemRandom};
use ring::signature::{RSA_PKCS1_SHA512, RsaKeyPair};
use serde_json::{Value, json};
use url::Url;

use super::settings::{Settings, Unusable, url_named};
use crate::model::input::yaml;
use crate::model::text::error::Error;
use crate::model::text::redact;

const ASSERTION_SECONDS: i64 = 3600;

pub struct Key {
    pub email: String,
    pub token_url: Url,
    id: String,
    subject: String,
    audience: Value,
    pair: RsaKeyPair,
}

impl Key {
    /// `origin` names the file or variable in errors, which quote none of its content.
    pub fn parse(origin: &str, json: &str, pem: Option<&str>, settings: &Settings) -> Result<Self, Unusable> {
        let invalid = |why: &str| {
            Unusable::Invalid(format!("{origin} {why}. Use the JSON file that STACKIT gave for the key."))
        };
        let file = yaml::read_one(origin, json.as_bytes()).map_err(Error::from)?;
        let credentials = file.at("credentials");
        let optional = |field: &str| credentials.key(field).text().filter(|text| !text.is_empty());
        let text = |field: &str| {
            optional(field).map(str::to_owned).ok_or_else(|| invalid(&format!("has no credentials.{field}")))
        };
        let (id, email, subject) = (text("kid")?, text("iss")?, text("sub")?);
        let pem = pem.or(optional("privateKey")).ok_or_else(|| {
            Unusable::Invalid(format!("{origin} holds no private key. Name it in STACKIT_PRIVATE_KEY_PATH."))
        })?;
        let token_url = match &settings.token_url {
            Some(url) => url.clone(),
            None => url_named(
                &format!("credentials.tokenEndpoint in {origin}"),
                optional("tokenEndpoint").unwrap_or(&settings.fallback_token_url),
            )?,
        };
        redact::remember(pem);
        let pair = key_pair(pem).ok_or_else(|| {
            Unusable::Invalid(format!(
                "The private key for {origin} cannot be used. It must be an unencrypted RSA key in PEM form, \
                 of 2048 to 4096 bits."
            ))
        })?;
        Ok(Self { email, token_url, id, subject, audience: credentials.key("aud").value().clone(), pair })
    }

    pub fn assertion(&self, now: i64) -> Option<String> {
        let random = SystemRandom::new();
        let part = |value: Value| BASE64_URL_SAFE_NO_PAD.encode(value.to_string());
        let header = part(json!({"alg": "RS512", "typ": "JWT", "kid": self.id}));
        let claims = part(json!({"iss": self.email, "sub": self.subject, "aud": self.audience,
            "jti": uuid(&random)?, "iat": now, "exp": now + ASSERTION_SECONDS}));
        let signed = format!("{header}.{claims}");
        let mut signature = vec![0; self.pair.public().modulus_len()];
        self.pair.sign(&RSA_PKCS1_SHA512, &random, signed.as_bytes(), &mut signature).ok()?;
        Some(format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature)))
    }
}

/// PKCS#8 or PKCS#1, whatever the PEM label says.
fn key_pair(pem: &str) -> Option<RsaKeyPair> {
    let body: String = pem.split("-----").nth(2)?.split_whitespace().collect();
    let der = BASE64_STANDARD.decode(body).ok()?;
    RsaKeyPair::from_pkcs8(&der).or_else(|_| RsaKeyPair::from_der(&der)).ok()
}

fn uuid(random: &SystemRandom) -> Option<String> {
    let mut bytes = [0; 16];
    random.fill(&mut bytes).ok()?;
    bytes[6] = bytes[6] & 0x0f | 0x40;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let hex = format!("{:032x}", u128::from_be_bytes(bytes));
    Some([&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-"))
}
