//! Nodes.

use std::fmt;
use std::net::IpAddr;

use jiff::Timestamp;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::NODE;
use super::quantity::Amounts;
use crate::model::input::options::plain_dns_name;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Conditions, Meta, Status, objects, or_default};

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
    #[serde(deserialize_with = "or_default")]
    pub taints: Vec<Taint>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: String,
    time_added: Option<Timestamp>,
}

impl Taint {
    /// Whether it keeps pods off by somebody's choice, and not because of the node's state.
    pub fn is_lasting(&self) -> bool {
        self.effect != "PreferNoSchedule" && !self.key.starts_with("node.kubernetes.io/")
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.key, if self.value.is_empty() { "" } else { "=" }, self.value)
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct NodeStatus {
    /// The kubelet reports these itself, so they prove little.
    #[serde(deserialize_with = "or_default")]
    pub addresses: Vec<Address>,
    pub conditions: Conditions,
    pub allocatable: Amounts,
    #[serde(rename = "volumesAttached", deserialize_with = "or_default")]
    pub volumes_attached: Vec<IgnoredAny>,
}

impl Node {
    pub fn is_ready(&self) -> bool {
        self.status.conditions.is_true("Ready")
    }

    /// The node controller sets Unknown when the kubelet has fallen silent.
    pub fn is_silent(&self) -> bool {
        let ready = self.status.conditions.get("Ready");
        ready.is_some_and(|ready| ready.status == Status::Unknown || ready.reason == "NodeStatusUnknown")
    }

    pub fn takes_pods(&self) -> bool {
        let is_short = ["DiskPressure", "MemoryPressure", "PIDPressure"]
            .iter()
            .any(|it| self.status.conditions.is_true(it));
        self.is_ready() && !self.spec.unschedulable && !is_short
    }

    pub fn cordoned_since(&self) -> Option<Timestamp> {
        self.spec.taints.iter().find(|taint| taint.key == "node.kubernetes.io/unschedulable")?.time_added
    }

    pub fn is_autoscaled(&self) -> bool {
        let is_mark = |key: &String| key.contains("autoscal") || key.starts_with("karpenter.");
        self.metadata.labels.keys().chain(self.metadata.annotations.keys()).any(is_mark)
    }

    /// What the machine-config operator has noted on it.
    fn noted(&self, name: &str) -> Option<&str> {
        self.metadata.annotation(&format!("machineconfiguration.openshift.io/{name}"))
    }

    /// Whether its pool has asked for a drain that is not done.
    pub fn is_draining(&self) -> bool {
        let wanted = self.noted("desiredDrain");
        wanted.is_some_and(|it| it.starts_with("drain-")) && wanted != self.noted("lastAppliedDrain")
            || self.spec.unschedulable && self.config_fault().is_some_and(|it| it.contains("failed to drain"))
    }

    /// Why it cannot take its pool's configuration.
    pub fn config_fault(&self) -> Option<&str> {
        matches!(self.noted("state")?, "Degraded" | "Unreconcilable")
            .then(|| self.noted("reason").unwrap_or_default())
    }

    pub fn is_control_plane(&self) -> bool {
        let has = |role| self.metadata.label(&format!("node-role.kubernetes.io/{role}")).is_some();
        has("master") || has("control-plane")
    }

    /// Whether its MachineConfigPool has begun to give it a new configuration, which ends in a reboot.
    pub fn is_updating(&self) -> bool {
        let noted = |name| self.noted(name);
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
