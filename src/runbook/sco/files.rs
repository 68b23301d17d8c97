//! The input files, told apart by content, and the values that the install takes from them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::NAMESPACE;
use crate::model::input::yaml::{Document, Field};
use crate::model::plans::op::FieldPath;
use crate::model::text::hidden::Hidden;

pub const UNSEAL_NAMESPACE: &str = "stakater-openbao";
pub const UNSEAL_SECRET: &str = "openbao-unseal-key";
pub const ENVIRONMENT_NAME: &str = "cluster-defaults";
pub const DEFAULT_SEAL: &str = "awskms";

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Role {
    #[strum(to_string = "KubeStackConfig claim")]
    Config,
    #[strum(to_string = "KubeStackPlus claim")]
    Plus,
    #[strum(to_string = "registry file")]
    Registry,
    #[strum(to_string = "environment file")]
    Environment,
    #[strum(to_string = "secrets file")]
    Secrets,
    #[strum(to_string = "chart plan")]
    Charts,
}

impl Role {
    pub fn of(document: &Document) -> Option<Self> {
        let has = |key| document.value().get(key).is_some();
        let is = |role: &Self| role.kind().is_some_and(|kind| kind.eq_ignore_ascii_case(document.kind()));
        match document.kind() {
            "" if has("registry") => Some(Self::Registry),
            "" if has("clusterDefaults") || document.value()["name"] == ENVIRONMENT_NAME => {
                Some(Self::Environment)
            }
            "" if has("secrets") => Some(Self::Secrets),
            _ => [Self::Config, Self::Plus, Self::Charts].into_iter().find(is),
        }
    }

    pub fn kind(self) -> Option<&'static str> {
        match self {
            Self::Config => Some("KubeStackConfig"),
            Self::Plus => Some("KubeStackPlus"),
            Self::Charts => Some("ChartPlan"),
            Self::Registry | Self::Environment | Self::Secrets => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Files {
    pub config: Option<Document>,
    pub plus: Option<Document>,
    pub registry: Option<Document>,
    pub environment: Option<Document>,
    pub secrets: Vec<Document>,
    pub charts: Vec<Document>,
}

impl Files {
    pub fn sort(documents: &[Document]) -> Self {
        let all = |role| documents.iter().filter(move |document| Role::of(document) == Some(role)).cloned();
        Self {
            config: all(Role::Config).next(),
            plus: all(Role::Plus).next(),
            registry: all(Role::Registry).next(),
            environment: all(Role::Environment).next(),
            secrets: all(Role::Secrets).collect(),
            charts: all(Role::Charts).collect(),
        }
    }

    pub fn parameter(&self, path: &str) -> Option<&str> {
        self.config.as_ref()?.at("spec.parameters").at(path).text()
    }

    pub fn cluster_default(&self, path: &str) -> Option<&str> {
        self.environment.as_ref()?.at("clusterDefaults").at(path).text()
    }

    pub fn variant(&self) -> &str {
        self.parameter("variant").or(self.cluster_default("variant")).unwrap_or("scobasic")
    }

    pub fn seal(&self) -> &str {
        self.cluster_default("seal.type").unwrap_or(DEFAULT_SEAL)
    }

    pub fn unseal_secret(&self) -> &str {
        self.cluster_default("seal.static.secretName").unwrap_or(UNSEAL_SECRET)
    }

    pub fn extra_secrets(&self) -> impl Iterator<Item = Field<'_>> {
        self.secrets.iter().flat_map(|document| document.at("secrets").items())
    }

    pub fn is_unseal_key(&self, secret: &Field) -> bool {
        secret.key("namespace").text() == Some(UNSEAL_NAMESPACE)
            && secret
                .key("name")
                .text()
                .is_some_and(|name| [UNSEAL_SECRET, self.unseal_secret()].contains(&name))
    }

    pub fn login(&self) -> Option<Login> {
        let registry = self.registry.as_ref()?.at("registry");
        let text = |key| registry.key(key).text().map(str::trim).filter(|text| !text.is_empty());
        Some(Login {
            url: text("url")?.trim_end_matches('/').to_owned(),
            charts_url: text("gitopsChartsUrl")?.to_owned(),
            username: text("username")?.to_owned(),
            password: Hidden::new(text("token").or(text("password"))?),
        })
    }

    /// The environment file, with its labels kept as text.
    pub fn environment_values(&self) -> Option<Value> {
        let labels =
            ["clusterDefaults.seal.static.currentKeyId", "clusterDefaults.seal.static.previousKeyId"];
        Some(with_text(self.environment.as_ref()?, &labels))
    }

    /// Every value that a child program must not get to print.
    pub fn passwords(&self) -> Vec<Hidden> {
        let given =
            self.registry.iter().flat_map(|file| [file.at("registry.password"), file.at("registry.token")]);
        let given = given.filter_map(|field| field.text().map(|text| Hidden::new(text.trim())));
        given.chain(self.login().map(|login| Hidden::new(login.basic()))).collect()
    }
}

/// An unseal key is the base64 text of 32 bytes.
pub fn is_well_formed_key(key: &[u8]) -> bool {
    BASE64_STANDARD.decode(key.trim_ascii()).is_ok_and(|key| key.len() == 32)
}

/// A document's value, where these fields are text however much they look like numbers.
pub fn with_text(document: &Document, paths: &[&str]) -> Value {
    let mut value = document.value().clone();
    for path in paths {
        if let Some(text) = document.at(path).text() {
            FieldPath::dotted(path).set(&mut value, text.into());
        }
    }
    value
}

/// A mapping whose values are all text, such as labels.
pub fn text_map(field: &Field) -> Value {
    field.entries().into_iter().map(|(key, value)| (key, value.text().unwrap_or_default())).collect()
}

/// The guide's claims name no namespace.
pub fn claim(document: &Document) -> Value {
    let mut claim =
        with_text(document, &["metadata.name", "spec.parameters.name", "spec.parameters.openshiftVersion"]);
    FieldPath::new(&["metadata", "namespace"]).set(&mut claim, NAMESPACE.into());
    if document.at("metadata.labels").is_set() {
        claim["metadata"]["labels"] = text_map(&document.at("metadata.labels"));
    }
    claim
}

pub struct Login {
    pub url: String,
    pub charts_url: String,
    pub username: String,
    pub password: Hidden,
}

impl Login {
    pub fn host(&self) -> &str {
        host(&self.url)
    }

    fn basic(&self) -> String {
        BASE64_STANDARD.encode(format!("{}:{}", self.username, self.password.expose()))
    }

    pub fn docker_config(&self) -> Hidden {
        let entry =
            json!({"username": self.username, "password": self.password.expose(), "auth": self.basic()});
        Hidden::new(json!({"auths": {self.host(): entry}}).to_string())
    }
}

/// With its port.
pub fn host(url: &str) -> &str {
    url.split_once("://").map_or(url, |(_, rest)| rest).split('/').next().unwrap_or_default()
}
