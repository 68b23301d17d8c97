//! The parts of a Jumpstarter's spec that rules reason about, with the CRD's defaults.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::model::objects::openshift::routing::Named;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub base_domain: String,
    pub cert_manager: CertManager,
    pub controller: Component,
    pub routers: Component,
    pub authentication: Authentication,
    pub exporter_sets: ExporterSets,
}

/// Where the gRPC servers' certificates come from.
#[derive(Debug, Clone, Copy)]
pub enum Issuing<'a> {
    Off,
    SelfSigned,
    External(&'a IssuerRef),
    /// cert-manager is on, with neither mode.
    NoIssuer,
}

impl Spec {
    pub fn read(spec: &Value) -> serde_json::Result<Self> {
        Ok(Option::deserialize(without_nulls(spec))?.unwrap_or_default())
    }

    pub fn controller_replicas(&self) -> u32 {
        self.controller.replicas.unwrap_or(2)
    }

    pub fn router_replicas(&self) -> u32 {
        self.routers.replicas.unwrap_or(3)
    }

    /// The routers' indexes. A slip of the keyboard must not cost a billion rows.
    pub fn router_indexes(&self) -> std::ops::Range<u32> {
        0..self.router_replicas().min(256)
    }

    pub fn issuing(&self) -> Issuing<'_> {
        let server = &self.cert_manager.server;
        match &server.issuer_ref {
            _ if !self.cert_manager.enabled => Issuing::Off,
            Some(issuer) => Issuing::External(issuer),
            None if server.self_signed.enabled == Some(false) => Issuing::NoIssuer,
            None => Issuing::SelfSigned,
        }
    }
}

/// The API server drops a null as if it had not been written.
pub fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, value)| !value.is_null());
            set.map(|(key, value)| (key.clone(), without_nulls(value))).collect()
        }
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        other => other.clone(),
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct CertManager {
    pub enabled: bool,
    pub server: Server,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Server {
    pub self_signed: SelfSigned,
    pub issuer_ref: Option<IssuerRef>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct SelfSigned {
    pub enabled: Option<bool>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct IssuerRef {
    pub name: String,
    pub kind: String,
}

/// The controller or the routers. Only the controller has a login.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Component {
    pub image: Option<String>,
    pub replicas: Option<u32>,
    pub grpc: Listener,
    pub login: Listener,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Listener {
    pub endpoints: Vec<Endpoint>,
    pub tls: Tls,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tls {
    /// For gRPC.
    pub cert_secret: Option<String>,
    /// For login.
    pub secret_name: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Endpoint {
    pub address: String,
    pub route: Option<Way>,
    pub ingress: Option<Way>,
    pub nodeport: Option<Way>,
    pub load_balancer: Option<Way>,
    #[serde(rename = "clusterIP")]
    pub cluster_ip: Option<Way>,
}

/// The settings of one way to expose an endpoint.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Way {
    pub enabled: bool,
    pub class: Option<String>,
    pub port: Option<u16>,
    pub annotations: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Authentication {
    pub jwt: Vec<Jwt>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Jwt {
    pub certificate_authority_secret: Option<KeyRef>,
    pub certificate_authority_config_map: Option<Named>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct KeyRef {
    pub name: String,
    pub key: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct ExporterSets {
    pub provisioners: Vec<Provisioner>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Provisioner {
    pub name: String,
    pub enabled: Option<bool>,
}
