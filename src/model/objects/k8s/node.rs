//! Nodes.

use std::collections::BTreeMap;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::NODE;
use crate::model::input::options::plain_dns_name;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Conditions, Meta, objects, or_default};

pub fn nodes() -> Feed<Node> {
    Feed::watch("nodes", NODE)
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    pub r#type: String,
    pub address: String,
}

impl Address {
    pub fn ip(&self) -> Option<IpAddr> {
        let is_ip = matches!(self.r#type.as_str(), "InternalIP" | "ExternalIP");
        is_ip.then(|| self.address.parse().ok()).flatten().map(|ip: IpAddr| ip.to_canonical())
    }

    pub fn dns_name(&self) -> Option<String> {
        matches!(self.r#type.as_str(), "Hostname" | "InternalDNS" | "ExternalDNS")
            .then(|| plain_dns_name(&self.address))
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Node {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: NodeSpec,
    #[serde(default)]
    pub status: NodeStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct NodeSpec {
    pub unschedulable: bool,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct NodeStatus {
    /// The kubelet reports these itself, so they prove little.
    #[serde(deserialize_with = "or_default")]
    pub addresses: Vec<Address>,
    pub conditions: Conditions,
    #[serde(deserialize_with = "or_default")]
    pub allocatable: BTreeMap<String, String>,
}

impl Node {
    pub fn is_ready(&self) -> bool {
        self.status.conditions.is_true("Ready")
    }

    pub fn is_control_plane(&self) -> bool {
        let has = |role| self.metadata.label(&format!("node-role.kubernetes.io/{role}")).is_some();
        has("master") || has("control-plane")
    }

    /// Whether its MachineConfigPool has begun to give it a new configuration, which ends in a reboot.
    pub fn is_updating(&self) -> bool {
        let noted = |name| self.metadata.annotation(&format!("machineconfiguration.openshift.io/{name}"));
        match noted("state") {
            Some("Degraded" | "Unreconcilable") => false,
            Some("Rebooting") => true,
            state => {
                noted("currentConfig") != noted("desiredConfig")
                    && (self.spec.unschedulable || state == Some("Working"))
            }
        }
    }
}

objects!(Node);
