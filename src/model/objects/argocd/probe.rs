//! A request to try one Secret against one source, and where its result is kept.

use super::login::{Protocol, Repository, Trial};
use super::{AppSource, Credential, Field, Scheme};
use crate::model::objects::k8s::SECRET;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Key, Pinned};

/// By [`CredentialProbe::key`].
pub fn trials() -> Feed<Trial> {
    Feed::external("argocd-probes")
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CredentialProbe {
    /// The version whose URL was found to cover the repository. No other version's password is sent.
    pub secret: Pinned,
    /// Or why the password must not, or cannot, be tried.
    pub repository: Result<Repository, &'static str>,
}

impl CredentialProbe {
    pub fn new(secret: &Credential, source: &AppSource) -> Self {
        Self { secret: Pinned::by_version(&SECRET, &secret.metadata), repository: repository(secret, source) }
    }

    /// A result belongs to one version of the Secret.
    pub fn key(&self) -> Key {
        let version = self.secret.resource_version.as_deref().unwrap_or_default();
        Key::new(&format!("{}@{version}", self.secret.uid), &format!("{:?}", self.repository))
    }
}

fn repository(secret: &Credential, source: &AppSource) -> Result<Repository, &'static str> {
    let place = source.url.place();
    if source.url.without_password().is_none() {
        return Err("the Application's URL holds a login of its own");
    }
    if !secret.url.place().may_send_to(place) {
        return Err("the Secret's URL names another host, port or transport, so its password is not sent");
    }
    if place.scheme == Scheme::Ssh || !(secret.has(Field::Password) || secret.has(Field::BearerToken)) {
        return Err("upkeel tries only passwords and bearer tokens, over HTTPS");
    }
    let registry = |chart| {
        let repository = Repository::registry(&source.url, chart);
        Repository { plain_http: repository.plain_http || secret.plain_http, ..repository }
    };
    Ok(match place.scheme {
        Scheme::Oci => registry(""),
        _ if source.chart.is_empty() => Repository::new(Protocol::Git, place),
        scheme if scheme == Scheme::Bare || secret.is_oci_enabled() => registry(&source.chart),
        _ => Repository::new(Protocol::HelmIndex, place),
    })
}
