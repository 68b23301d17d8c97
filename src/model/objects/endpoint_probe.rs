//! What a DNS lookup and a TLS handshake found at an endpoint.

use std::net::IpAddr;

use jiff::Timestamp;

use super::certificate::CertificateFacts;
use crate::model::world::feed::Feed;
use crate::model::world::object::Key;

/// By [`Address::key`]. An item is `None` while its probe runs.
pub fn feed() -> Feed<Option<EndpointProbe>> {
    Feed::external("endpoint-probes")
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    pub fn key(&self) -> Key {
        Key::new(&self.host, &self.port.to_string())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EndpointProbe {
    pub at: Timestamp,
    /// Empty when DNS has no record.
    pub addresses: Result<Vec<IpAddr>, String>,
    /// `None` when there was no address to try.
    pub handshake: Option<Result<Handshake, String>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handshake {
    pub certificate: CertificateFacts,
    /// Whether it chains to a root of this machine, whatever names it holds.
    pub trusted: bool,
}
