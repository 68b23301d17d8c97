//! What the user's flags and settings tell the rules.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use crate::model::text::area::Area;

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// `-n`: show only this namespace's rows, and the findings that touch it.
    pub namespace: Option<String>,
    /// The areas that `check --only` and `--skip` leave out.
    pub skipped: Vec<Area>,
    /// `check --only stackit`, to which the lack of a project is no answer.
    pub needs_project: bool,
    pub connection: Connection,
    pub argocd_namespace: Option<String>,
    pub expected_nodes: Vec<ExpectedNode>,
    /// Nodes whose server has just been woken, and whose kubelet has not reported since.
    pub returning_nodes: Vec<String>,
    pub machine_networks: Vec<ipnet::IpNet>,
    /// Where Jumpstarter's `jmp` looks for its config files.
    pub jumpstarter_dir: Option<std::path::PathBuf>,
    /// `changes --since`: read every record of change, and keep those this young.
    pub changes_since: Option<jiff::SignedDuration>,
}

/// How the cluster is reached, beyond its address.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Connection {
    /// Every context that leads to it. `oc project` makes one for each namespace.
    pub contexts: Vec<String>,
    /// Its proxy or TLS server name. One address behind two proxies may be two clusters.
    pub via: Option<String>,
    /// What a printed command needs to go to the same cluster, each flag after a space.
    pub flags: String,
}

impl Options {
    pub fn checks_any(&self, areas: &[Area]) -> bool {
        areas.iter().any(|area| !self.skipped.contains(area))
    }

    /// Cluster-scoped objects, whose namespace is empty, are always shown.
    pub fn shows(&self, namespace: &str) -> bool {
        namespace.is_empty() || self.namespace.as_deref().is_none_or(|only| only == namespace)
    }
}

/// `NAME` or `NAME=IP`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct ExpectedNode {
    pub name: String,
    pub ip: Option<IpAddr>,
}

impl FromStr for ExpectedNode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, ip) = text.split_once('=').map_or((text, None), |(name, ip)| (name, Some(ip)));
        if !is_dns_name(name) {
            return Err(format!("{name:?} is not a node name: use lower-case letters, digits, '-' and '.'"));
        }
        let parse =
            |ip: &str| ip.parse().map_err(|_| format!("{ip:?} is not an IP address: write NAME or NAME=IP"));
        Ok(Self { name: name.to_owned(), ip: ip.map(parse).transpose()? })
    }
}

impl TryFrom<String> for ExpectedNode {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A bare number is seconds, and a day has 24 hours.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<u32>().ok().map(|seconds| Duration::from_secs(seconds.into()));
    let with_units = || {
        let span = text.parse::<jiff::Span>().ok()?;
        span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok()
    };
    let in_range = |duration: &Duration| duration.as_secs() <= u32::MAX.into();
    seconds.or_else(with_units).filter(in_range).ok_or("write a duration such as 90s, 10m, 1h30m or 7d")
}

/// An RFC 1123 subdomain, as Kubernetes requires of most names.
pub fn is_dns_name(name: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty()
            && !label.starts_with('-')
            && !label.ends_with('-')
            && label.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-')
    };
    name.len() <= 253 && name.split('.').all(is_label)
}

/// One part of a DNS name.
pub fn is_dns_label(name: &str) -> bool {
    is_dns_name(name) && !name.contains('.') && name.len() <= 63
}

/// Lower case, with no final dot.
pub fn plain_dns_name(name: &str) -> String {
    name.strip_suffix('.').unwrap_or(name).to_ascii_lowercase()
}
