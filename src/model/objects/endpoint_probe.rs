//! What a DNS lookup and a TLS handshake found at an endpoint.

use std::net::IpAddr;

use jiff::Timestamp;

use crate::model::certificate::CertificateFacts;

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
