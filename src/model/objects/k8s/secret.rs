//! Secrets, reduced to what is public of them: the names of their keys, a certificate, the hosts of a login.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::Value;

use super::SECRET;
use crate::model::objects::certificate::CertificateFacts;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, With, objects, or_default};

pub const SOURCE: &str = "tls-secrets";
pub const TLS_TYPE: &str = "kubernetes.io/tls";

pub fn secrets(namespace: &str) -> Feed<TlsSecret> {
    Feed::watch(SOURCE, SECRET).within(namespace)
}

#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Raw")]
pub struct TlsSecret {
    pub metadata: Meta,
    pub has_tls_type: bool,
    /// The keys whose value is not empty.
    pub keys: BTreeSet<String>,
    pub certificate: Option<CertificateFacts>,
}

impl TlsSecret {
    /// The first key that a server needs and this Secret lacks.
    pub fn missing_key(&self) -> Option<&'static str> {
        ["tls.crt", "tls.key"].into_iter().find(|key| !self.keys.contains(*key))
    }

    /// Why OpenShift would not serve a certificate from it.
    pub fn flaw(&self) -> Option<String> {
        match self.has_tls_type {
            true => self.missing_key().map(|key| format!("has no {key}")),
            false => Some(format!("is not of type {TLS_TYPE}")),
        }
    }
}

#[derive(Deserialize)]
struct Raw {
    metadata: Meta,
    r#type: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    data: BTreeMap<String, Option<String>>,
}

impl From<Raw> for TlsSecret {
    fn from(Raw { metadata, r#type, mut data }: Raw) -> Self {
        data.retain(|_, value| value.as_ref().is_some_and(|value| !value.is_empty()));
        let pem = data.get("tls.crt").and_then(|value| BASE64_STANDARD.decode(value.as_ref()?).ok());
        let certificate = pem.and_then(|pem| CertificateFacts::from_pem(&pem));
        Self {
            metadata,
            has_tls_type: r#type.as_deref() == Some(TLS_TYPE),
            keys: data.into_keys().collect(),
            certificate,
        }
    }
}

objects!(TlsSecret);

pub fn pull_secret(namespace: &str, name: &str) -> Feed<With<PullSecret>> {
    Feed::watch("crossplane/pull-secret", SECRET).within(namespace).only(name)
}

/// Only the hosts that a pull secret has a login for.
#[derive(Debug, Clone)]
pub struct PullSecret {
    pub hosts: Vec<String>,
}

impl From<&Value> for PullSecret {
    fn from(secret: &Value) -> Self {
        let file = |key: &str| -> Option<Value> {
            serde_json::from_slice(&BASE64_STANDARD.decode(secret["data"][key].as_str()?).ok()?).ok()
        };
        let logins =
            file(".dockerconfigjson").map(|file| file["auths"].clone()).or_else(|| file(".dockercfg"));
        let host = |address: &str| {
            let address = address.split_once("://").map_or(address, |(_, rest)| rest);
            let address = address.rsplit_once('@').map_or(address, |(_, rest)| rest);
            address.split_once('/').map_or(address, |(host, _)| host).to_lowercase()
        };
        let logins = logins.as_ref().and_then(Value::as_object).into_iter().flatten();
        Self { hosts: logins.map(|(address, _)| host(address)).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_value_is_kept() {
        let json = r#"{"metadata": {"name": "a"}, "data": {"tls.key": "aHVudGVyMg==", "tls.crt": ""}}"#;
        let secret: TlsSecret = serde_json::from_str(json).unwrap();
        assert_eq!(secret.missing_key(), Some("tls.crt"));
        let kept = format!("{secret:?}");
        assert!(kept.contains("tls.key") && !kept.contains("aHVudGVyMg") && !kept.contains("hunter2"));
    }
}
