//! A repository Secret without its secrets: plain settings, and which keys are set.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use serde::Deserialize;
use strum::VariantArray;

use super::RepoUrl;
use crate::model::objects::k8s::SECRET;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, ObjectRef, objects, or_default};

pub const SECRET_TYPE: &str = "argocd.argoproj.io/secret-type";

pub fn credentials() -> Feed<Credential> {
    let types: Vec<_> = SecretType::VARIANTS.iter().map(ToString::to_string).collect();
    Feed::watch("secrets", SECRET).labels(format!("{SECRET_TYPE} in ({})", types.join(",")))
}

/// The Secrets of one namespace that may have been meant as credentials, but that Argo CD cannot see.
pub fn unlabelled_secrets(namespace: &str) -> Feed<Credential> {
    let known = SecretType::VARIANTS.iter().map(ToString::to_string).chain(["cluster".to_owned()]);
    let labels: Vec<_> = known.map(|value| format!("{SECRET_TYPE}!={value}")).collect();
    Feed::watch("argocd-unlabelled-secrets", SECRET).within(namespace).labels(labels.join(",")).fields(
        "type!=helm.sh/release.v1,type!=kubernetes.io/tls,type!=kubernetes.io/dockercfg,\
         type!=kubernetes.io/dockerconfigjson,type!=kubernetes.io/service-account-token",
    )
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SecretType {
    Repository,
    RepoCreds,
    RepositoryWrite,
    RepoWriteCreds,
}

impl SecretType {
    /// A template covers every URL that starts with its own.
    pub fn is_template(self) -> bool {
        matches!(self, Self::RepoCreds | Self::RepoWriteCreds)
    }

    pub fn is_for_pushes(self) -> bool {
        matches!(self, Self::RepositoryWrite | Self::RepoWriteCreds)
    }
}

/// The keys that make Argo CD treat a Secret as holding credentials.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Field {
    Username,
    Password,
    BearerToken,
    SshPrivateKey,
    TlsClientCertData,
    GithubAppPrivateKey,
    AzureServicePrincipalClientSecret,
    UseAzureWorkloadIdentity,
}

/// A boolean or a number that Go cannot parse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Malformed {
    pub key: &'static str,
    /// The value, if only whitespace spoils it. Anything else could be a misplaced secret.
    pub padded: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Raw")]
pub struct Credential {
    pub metadata: Meta,
    /// `None` without a label that Argo CD knows.
    pub secret_type: Option<SecretType>,
    pub url: RepoUrl,
    pub project: String,
    /// Its `type` key: `git`, `helm` or `oci`.
    pub repo_type: Option<String>,
    pub enable_oci: Option<String>,
    pub plain_http: bool,
    pub fields: Vec<Field>,
    /// Of the user name, password and token, those with whitespace around them.
    pub padded_fields: Vec<Field>,
    /// Argo CD uses this key, yet does not count it when it selects a Secret.
    pub has_google_key: bool,
    pub malformed: Vec<Malformed>,
    pub immutable: bool,
    /// What would put it back after an edit.
    pub manager: Option<String>,
    pub changed: Option<Timestamp>,
}

impl Credential {
    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    pub fn reference(&self) -> ObjectRef {
        self.metadata.reference(&SECRET)
    }

    pub fn is_template(&self) -> bool {
        self.secret_type.is_some_and(SecretType::is_template)
    }

    pub fn has_login(&self) -> bool {
        !self.fields.is_empty()
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    pub fn is_oci_enabled(&self) -> bool {
        self.enable_oci.as_deref().and_then(go_bool) == Some(true)
    }
}

objects!(Credential);

const FLAGS: [&str; 4] =
    ["enableOCI", "insecureOCIForceHttp", "forceHttpBasicAuth", "useAzureWorkloadIdentity"];
const NUMBERS: [&str; 2] = ["githubAppID", "githubAppInstallationID"];
const REPOSITORY_FLAGS: [&str; 4] =
    ["insecureIgnoreHostKey", "insecure", "enableLfs", "webhookManifestCacheWarmDisabled"];

/// Whether this is a switch or a number in a key that takes one, and so cannot be a secret.
pub fn is_setting(key: &str, value: &str) -> bool {
    let is_flag = FLAGS.contains(&key) || REPOSITORY_FLAGS.contains(&key);
    is_flag && go_bool(value.trim()).is_some()
        || (NUMBERS.contains(&key) || key == "depth") && value.trim().parse::<i64>().is_ok()
}

fn go_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "TRUE" | "True" => Some(true),
        "0" | "f" | "F" | "false" | "FALSE" | "False" => Some(false),
        _ => None,
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Raw {
    metadata: RawMeta,
    #[serde(default, deserialize_with = "or_default")]
    data: BTreeMap<String, Option<String>>,
    #[serde(default, deserialize_with = "or_default")]
    immutable: bool,
}

#[derive(Deserialize)]
struct RawMeta {
    #[serde(flatten)]
    meta: Meta,
    #[serde(default, rename = "managedFields", deserialize_with = "or_default")]
    writes: Vec<RawWrite>,
}

#[derive(Deserialize)]
struct RawWrite {
    time: Option<Timestamp>,
    #[serde(default)]
    manager: String,
}

/// The decoded values, which live only as long as the projection takes.
struct Values(BTreeMap<String, String>);

impl Values {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    fn has(&self, field: Field) -> bool {
        match (field, self.text(field.into())) {
            (Field::UseAzureWorkloadIdentity, value) => go_bool(value) == Some(true),
            (_, value) => !value.is_empty(),
        }
    }

    /// A template has fewer settings than a repository, and its other keys are never parsed.
    fn malformed(&self, is_template: bool) -> Vec<Malformed> {
        let check = |key: &'static str, parses: fn(&str) -> bool| {
            let value = self.get(key).filter(|value| !parses(value))?;
            Some(Malformed { key, padded: parses(value.trim()).then(|| value.to_owned()) })
        };
        let flags = FLAGS.into_iter().chain(REPOSITORY_FLAGS.into_iter().filter(|_| !is_template));
        let numbers = NUMBERS.into_iter().chain((!is_template).then_some("depth"));
        (flags.filter_map(|key| check(key, |value| go_bool(value).is_some())))
            .chain(numbers.filter_map(|key| check(key, |value| value.parse::<i64>().is_ok())))
            .collect()
    }
}

fn manager(meta: &Meta, writes: &[RawWrite]) -> Option<String> {
    let owner = meta.owners.first().map(|owner| format!("{} {}", owner.kind, owner.name));
    let release = || meta.annotation("meta.helm.sh/release-name").map(|name| format!("Helm release {name}"));
    let application = || {
        let name = meta.annotation("argocd.argoproj.io/tracking-id")?.split(':').next()?;
        Some(format!("Application {name}"))
    };
    let tool =
        || meta.label("app.kubernetes.io/managed-by").filter(|&tool| tool != "upkeel").map(str::to_owned);
    // These controllers leave no other mark on what they reconcile.
    let is_controller = |name: &&String| {
        ["crossplane", "provider-kubernetes", "argocd-controller"].iter().any(|known| name.contains(known))
    };
    let writer = || writes.iter().map(|write| &write.manager).find(is_controller).cloned();
    owner.or_else(release).or_else(application).or_else(tool).or_else(writer)
}

impl TryFrom<Raw> for Credential {
    type Error = String;

    fn try_from(
        Raw { metadata: RawMeta { meta: mut metadata, writes }, data, immutable }: Raw,
    ) -> Result<Self, String> {
        let decode = |(key, value): (String, Option<String>)| match BASE64_STANDARD
            .decode(value.unwrap_or_default())
        {
            Ok(bytes) => Ok((key, String::from_utf8_lossy(&bytes).into_owned())),
            Err(_) => Err(format!("data.{key} is not base64")),
        };
        let mut values = Values(data.into_iter().map(decode).collect::<Result<_, _>>()?);
        let secret_type: Option<SecretType> =
            metadata.label(SECRET_TYPE).and_then(|label| label.parse().ok());
        let fields: Vec<_> = Field::VARIANTS.iter().copied().filter(|&field| values.has(field)).collect();
        // Any other Secret's `url` can itself be the secret, as a webhook's is.
        let could_be_one =
            !fields.is_empty() && RepoUrl::new(values.text("url")).without_password().is_some();
        if secret_type.is_none() && !(could_be_one && values.get("url").is_some()) {
            values.0.clear();
        }
        let is_padded = |&field: &Field| values.text(field.into()).trim() != values.text(field.into());
        let manager = manager(&metadata, &writes);
        metadata.annotations.clear();
        Ok(Self {
            secret_type,
            url: RepoUrl::new(values.text("url")),
            project: values.text("project").to_owned(),
            repo_type: values.get("type").map(str::to_owned),
            enable_oci: values
                .get("enableOCI")
                .filter(|value| go_bool(value.trim()).is_some())
                .map(str::to_owned),
            plain_http: go_bool(values.text("insecureOCIForceHttp")) == Some(true),
            padded_fields: [Field::Username, Field::Password, Field::BearerToken]
                .into_iter()
                .filter(is_padded)
                .collect(),
            fields,
            has_google_key: !values.text("gcpServiceAccountKey").is_empty(),
            malformed: values.malformed(secret_type.is_some_and(SecretType::is_template)),
            immutable,
            manager,
            changed: writes.iter().filter_map(|write| write.time).max().or(metadata.created),
            metadata,
        })
    }
}
