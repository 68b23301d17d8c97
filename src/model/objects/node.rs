//! Nodes, and the Machines that stand for them.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::model::feed::Feed;
use crate::model::object::{Conditions, Kind, Meta, objects, or_default};

pub const NODE: Kind = Kind::new("", "Node");
pub const MACHINE: Kind = Kind::new("machine.openshift.io", "Machine");

pub fn nodes() -> Feed<Node> {
    Feed::watch("nodes", NODE)
}

pub fn machines() -> Feed<Machine> {
    Feed::watch("machines", MACHINE)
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

/// Lower case, with no final dot.
pub fn plain_dns_name(name: &str) -> String {
    name.strip_suffix('.').unwrap_or(name).to_ascii_lowercase()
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

#[derive(Debug, Clone, Deserialize)]
pub struct Machine {
    pub metadata: Meta,
    #[serde(default)]
    pub status: MachineStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MachineStatus {
    #[serde(deserialize_with = "or_default")]
    pub addresses: Vec<Address>,
    pub node_ref: Option<NodeRef>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct NodeRef {
    pub name: String,
}

objects!(Node, Machine);
