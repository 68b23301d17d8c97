//! Where a repository URL points, as a person would read it. Argo CD's matching does not use this.

use crate::model::text::is_control;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scheme {
    Https,
    Http,
    Ssh,
    Oci,
    /// A registry, written as Helm's OCI support wants it.
    Bare,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub scheme: Scheme,
    pub user: String,
    /// In lower case.
    pub host: String,
    pub port: String,
    /// As written, with no slash at either end.
    pub path: String,
    pub ends_in_slash: bool,
    /// `host/path` without the details that people overlook, so that URLs meant alike come out alike.
    pub outline: String,
}

impl Place {
    pub(super) fn of(url: &str) -> Self {
        let url = url.trim();
        let (scheme, rest) =
            url.split_once("://").filter(|(scheme, _)| !scheme.contains(['/', '@'])).unwrap_or(("", url));
        // Whatever ends the host for any parser ends it here, or `https://a#@b` would pass for host b.
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#', '\\']).unwrap_or(rest.len()));
        let (user, address) = authority.rsplit_once('@').unwrap_or(("", authority));
        let scheme = match scheme.to_ascii_lowercase().as_str() {
            "https" => Scheme::Https,
            "http" => Scheme::Http,
            "oci" => Scheme::Oci,
            "ssh" => Scheme::Ssh,
            "" if user.is_empty() || user.contains(':') => Scheme::Bare,
            "" => Scheme::Ssh,
            _ => Scheme::Other,
        };
        let literal_ends = address.rfind(']').unwrap_or(0);
        let colon = address[literal_ends..].find(':').map_or(address.len(), |at| literal_ends + at);
        let (host, after) = (&address[..colon], address.get(colon + 1..).unwrap_or_default());
        // In `user@host:path` the colon starts the path.
        let is_short_ssh = scheme == Scheme::Ssh && !url.contains("://");
        let (port, path) =
            if is_short_ssh { ("", format!("{after}{path}")) } else { (after, path.to_owned()) };
        Self {
            scheme,
            user: user.to_owned(),
            host: host.to_ascii_lowercase(),
            port: port.to_owned(),
            path: path.trim_matches('/').to_owned(),
            outline: outline(host, path.trim_matches('/')),
            ends_in_slash: url.ends_with('/'),
        }
    }

    /// The port that a connection would use.
    pub fn port_used(&self) -> &str {
        match (self.port.as_str(), self.scheme) {
            ("", Scheme::Ssh) => "22",
            ("", Scheme::Http) => "80",
            ("", _) => "443",
            (port, _) => port,
        }
    }

    /// Whether a password meant for this place may go to `other`: to the same service, and no less protected.
    pub fn may_send_to(&self, other: &Self) -> bool {
        let upgrades = self.scheme == Scheme::Http && self.port.is_empty() && other.port_used() == "443";
        let is_as_safe = match (self.scheme, other.scheme) {
            (Scheme::Other, _) | (_, Scheme::Other) => false,
            (ours, theirs @ (Scheme::Ssh | Scheme::Http)) | (ours @ Scheme::Ssh, theirs) => ours == theirs,
            _ => true,
        };
        !self.host.is_empty()
            && self.host == other.host
            && is_as_safe
            && (upgrades || self.port_used() == other.port_used())
    }
}

fn outline(host: &str, path: &str) -> String {
    let mut outline = format!("{host}/{path}").to_lowercase().replace("%20", "");
    outline.retain(|c| !c.is_whitespace() && !is_control(c));
    let outline = outline.trim_end_matches('/');
    outline.strip_suffix(".git").unwrap_or(outline).to_owned()
}
