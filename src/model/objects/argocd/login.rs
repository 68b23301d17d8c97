//! Trying a login against a chart registry or a Git repository: where, with what, and the answer.

use serde::Serialize;

use super::{Place, RepoUrl, Scheme};
use crate::model::text::hidden::Hidden;
use crate::model::text::{Line, Tone};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Login {
    Basic { username: Hidden, password: Hidden },
    Bearer(Hidden),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    Oci,
    HelmIndex,
    Git,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repository {
    pub protocol: Protocol,
    pub plain_http: bool,
    /// The host, and the port if one is written.
    pub address: String,
    /// For a registry it includes the chart. If it is empty there, only the login is tried.
    pub path: String,
}

impl Repository {
    /// `url` may start with `oci://`, and `chart` may be empty.
    pub fn registry(url: &RepoUrl, chart: &str) -> Self {
        let place = url.place();
        let path = format!("{}/{chart}", place.path).trim_matches('/').to_lowercase();
        Self { path, ..Self::new(Protocol::Oci, place) }
    }

    pub fn new(protocol: Protocol, place: &Place) -> Self {
        let address =
            if place.port.is_empty() { place.host.clone() } else { format!("{}:{}", place.host, place.port) };
        Self { protocol, plain_http: place.scheme == Scheme::Http, address, path: place.path.clone() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum LoginResult {
    Running,
    /// The login works, and may read the repository.
    Accepted,
    Rejected,
    /// The login was not rejected, but may not read this repository.
    NoAccess,
    NotFound,
    /// Anyone may read it, so no password was sent.
    Public,
    /// It would not be safe, or upkeel does not speak the protocol.
    NotTried,
    Unreachable,
    /// The answer says nothing about the login.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Trial {
    pub verdict: LoginResult,
    pub detail: String,
}

impl LoginResult {
    pub fn because(self, detail: impl Into<String>) -> Trial {
        Trial { verdict: self, detail: detail.into() }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Running => Tone::Accent,
            Self::Accepted | Self::Public => Tone::Good,
            Self::Rejected | Self::NoAccess => Tone::Bad,
            Self::NotFound | Self::NotTried | Self::Unreachable | Self::Unknown => Tone::Warn,
        }
    }
}

impl Trial {
    pub fn line(&self) -> Line {
        Line::state(self.verdict.tone(), format!("Probe {}: ", self.verdict)).join(&self.detail)
    }
}
