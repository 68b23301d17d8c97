//! The Machines that stand for nodes.

use serde::Deserialize;

use super::MACHINE;
use crate::model::objects::k8s::node::Address;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, objects, or_default};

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
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct NodeRef {
    pub name: String,
}

objects!(Machine);
