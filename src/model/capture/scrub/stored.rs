//! What a snapshot keeps of a Secret's or a ConfigMap's data: which keys are set, and the plain settings.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Scrubber;
use crate::model::capture::elided_length;
use crate::model::objects::argocd::{Credential, is_setting};
use crate::model::objects::certificate::CertificateFacts;
use crate::model::objects::cloud_provider as provider;
use crate::model::objects::k8s::secret::PullSecret;
use crate::model::objects::openshift::config::InstallConfig;
use crate::model::text::redact::{HIDDEN, is_secret_name};

/// Keys of ConfigMaps in which an installer records how far it has come.
const MILESTONES: [&str; 2] = ["status", "prerequisites"];

/// `None` for any other kind.
pub(super) fn plain_data(object: &Value, scrubber: &mut Scrubber) -> Option<Value> {
    let entries =
        object["data"].as_object()?.iter().map(|(key, value)| (key, value.as_str().unwrap_or_default()));
    if object["kind"] == "ConfigMap" {
        return Some(entries.map(|(key, value)| (key.clone(), in_config_map(object, key, value))).collect());
    }
    if object["kind"] != "Secret" {
        return None;
    }
    // The projection has a URL only if the Secret is one of Argo CD's, or looks meant for it.
    let is_repository = Credential::deserialize(object)
        .is_ok_and(|secret| secret.secret_type.is_some() || secret.url.plain() != Some(""));
    let stand_in = |(key, encoded): (&String, &str)| {
        let value = decoded(encoded);
        let kept = match key.as_str() {
            _ if value.trim().is_empty() || elided_length(value.as_bytes()).is_some() => value,
            "url" | "project" | "type" if is_repository => scrubber.plain(&value),
            key if is_repository && is_setting(key, &value) => value,
            ".dockerconfigjson" => json!({"auths": logins(object)}).to_string(),
            ".dockercfg" => logins(object).to_string(),
            key => {
                if is_secret_name(key) {
                    scrubber.remember(&value);
                }
                certificates(&value).unwrap_or_else(|| padded_like(&value))
            }
        };
        (key.clone(), BASE64_STANDARD.encode(kept))
    };
    Some(entries.map(stand_in).collect())
}

fn decoded(base64: &str) -> String {
    String::from_utf8_lossy(&BASE64_STANDARD.decode(base64).unwrap_or_default()).into_owned()
}

fn in_config_map(map: &Value, key: &str, value: &str) -> String {
    let is_word = value.len() <= 16 && value.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    match key {
        "install-config" => {
            let networks =
                InstallConfig::deserialize(map).map(|config| config.machine_networks).unwrap_or_default();
            let networks: Vec<_> = networks.iter().map(|cidr| json!({"cidr": cidr})).collect();
            json!({"networking": {"machineNetwork": networks}}).to_string()
        }
        provider::CONFIG_FILE => provider::parse_config(value).map_or(HIDDEN.to_owned(), |config| {
            let mut kept = json!({});
            for field @ [section, key] in
                [provider::PROJECT_FIELD, provider::REGION_FIELD, provider::NETWORK_FIELD]
            {
                kept[section][key] = provider::setting(&config, field).into();
            }
            kept.to_string()
        }),
        _ if value.is_empty() || MILESTONES.contains(&key) && is_word => value.to_owned(),
        _ => HIDDEN.to_owned(),
    }
}

fn logins(secret: &Value) -> Value {
    PullSecret::from(secret).hosts.into_iter().map(|host| (host, json!({"auth": HIDDEN}))).collect()
}

/// A stray newline after a password is a finding.
fn padded_like(value: &str) -> String {
    let pad = |trimmed: &str, pad| if trimmed.len() < value.len() { pad } else { "" };
    format!("{}{HIDDEN}{}", pad(value.trim_start(), " "), pad(value.trim_end(), "\n"))
}

/// The certificates in a PEM file, which may hold their key as well.
pub(super) fn certificates(pem: &str) -> Option<String> {
    const BEGIN: &str = "-----BEGIN CERTIFICATE-----";
    const END: &str = "-----END CERTIFICATE-----";
    let blocks = pem
        .split(BEGIN)
        .skip(1)
        .filter_map(|rest| Some(format!("{BEGIN}{}{END}\n", rest.split_once(END)?.0)));
    let real = blocks.filter(|block| CertificateFacts::from_pem(block.as_bytes()).is_some());
    Some(real.collect::<String>()).filter(|all| !all.is_empty())
}

/// A signing request is public, but the API server accepts one with its key pasted after it.
pub(super) fn drop_private_key(request: &mut Value) {
    let pem = decoded(request.as_str().unwrap_or_default());
    if pem.contains("PRIVATE KEY") {
        *request = BASE64_STANDARD.encode(&*crate::model::text::redact::text(&pem)).into();
    } else {
        crate::model::text::redact::strings(request);
    }
}
