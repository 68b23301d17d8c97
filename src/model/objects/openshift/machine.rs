//! The Machines that stand for nodes.

use serde::Deserialize;

use super::MACHINE;
use crate::model::objects::k8s::node::Address;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, Reported, Status, objects, or_default};

pub fn machines() -> Feed<Machine> {
    Feed::watch("machines", MACHINE)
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
    pub phase: String,
    error_message: Option<String>,
    #[serde(deserialize_with = "or_default")]
    provider_status: Reported,
}

impl MachineStatus {
    /// In the cloud's own words.
    pub fn error(&self) -> Option<&str> {
        let unmet = self
            .provider_status
            .conditions
            .0
            .iter()
            .find(|it| it.status == Status::False && !it.message.is_empty());
        self.error_message.as_deref().or(unmet.map(|condition| &*condition.message))
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct NodeRef {
    pub name: String,
}

objects!(Machine);
