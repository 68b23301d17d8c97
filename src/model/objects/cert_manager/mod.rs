//! cert-manager's issuers and certificates.

pub mod acme;

use jiff::Timestamp;
use serde::Deserialize;

use self::acme::AcmeIssuer;
use crate::model::world::feed::Feed;
use crate::model::world::object::{
    Conditions, Meta, Reported, Status, WithConditions, kinds, objects, or_default,
};

pub const GROUP: &str = "cert-manager.io";
kinds! {
    GROUP;
    ISSUER = "Issuer";
    CLUSTER_ISSUER = "ClusterIssuer";
    CERTIFICATE = "Certificate";
    CERTIFICATE_REQUEST = "CertificateRequest";
}

pub fn issuers(namespace: &str) -> Feed<Issuer> {
    Feed::watch("issuers", ISSUER).within(namespace)
}

pub fn cluster_issuers() -> Feed<Issuer> {
    Feed::watch("clusterissuers", CLUSTER_ISSUER)
}

pub fn all_issuers() -> Feed<Issuer> {
    Feed::watch("issuers", ISSUER)
}

pub fn requests() -> Feed<WithConditions> {
    Feed::watch("certificaterequests", CERTIFICATE_REQUEST)
}

pub fn all_certificates() -> Feed<Certificate> {
    Feed::watch("certificates", CERTIFICATE)
}

pub fn certificates(namespace: &str) -> Feed<Certificate> {
    Feed::watch("certificates", CERTIFICATE).within(namespace)
}

/// An Issuer or a ClusterIssuer.
#[derive(Debug, Clone, Deserialize)]
pub struct Issuer {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: IssuerSpec,
    #[serde(default)]
    pub status: Reported,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct IssuerSpec {
    pub acme: Option<AcmeIssuer>,
    pub ca: Option<CaIssuer>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CaIssuer {
    pub secret_name: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Certificate {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: CertificateSpec,
    #[serde(default)]
    pub status: CertificateStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CertificateStatus {
    pub conditions: Conditions,
    pub not_after: Option<Timestamp>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CertificateSpec {
    #[serde(deserialize_with = "or_default")]
    pub dns_names: Vec<String>,
    pub secret_name: String,
    pub issuer_ref: IssuerRef,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct IssuerRef {
    pub kind: String,
    pub name: String,
}

impl IssuerRef {
    /// `namespace` is that of the object that holds the reference.
    pub fn names(&self, issuer: &Issuer, namespace: &str) -> bool {
        let home = if self.kind == CLUSTER_ISSUER.kind { "" } else { namespace };
        self.name == issuer.metadata.name && home == issuer.metadata.namespace
    }
}

impl Certificate {
    /// Why the last attempt to issue it failed. `Ready` only says that the Secret is missing.
    pub fn failure(&self) -> Option<String> {
        let issuing = self.status.conditions.get("Issuing")?;
        (issuing.status == Status::False).then(|| issuing.explanation())
    }
}

objects!(Issuer, Certificate);
