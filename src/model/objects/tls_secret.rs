//! A Secret, reduced to the names of its keys and its public certificate.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::workload::SECRET;
use crate::model::certificate::CertificateFacts;
use crate::model::feed::Feed;
use crate::model::object::{Meta, objects, or_default};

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
