//! The Jumpstarter operator's resource, and the pods that it runs.

pub mod lab;
pub mod router_access;
pub mod spec;

use serde::Deserialize;
use serde_json::Value;

use super::k8s::pod::Pod;
use super::k8s::workload::Workload;
use super::k8s::{CONFIG_MAP, DEPLOYMENT, POD};
use crate::model::world::feed::Feed;
use crate::model::world::object::{Bare, Meta, Reported, kinds, objects, or_default};

kinds! {
    "operator.jumpstarter.dev";
    JUMPSTARTER = "Jumpstarter";
}
pub const API_VERSION: &str = "operator.jumpstarter.dev/v1alpha1";
pub const CRD_NAME: &str = "jumpstarters.operator.jumpstarter.dev";
pub const OPERATOR_DEPLOYMENT: &str = "jumpstarter-operator-controller-manager";

pub fn instances() -> Feed<Jumpstarter> {
    Feed::watch("jumpstarters", JUMPSTARTER)
}

/// Its namespace depends on how it was installed.
pub fn operators() -> Feed<Workload> {
    Feed::watch("deployments", DEPLOYMENT).only(OPERATOR_DEPLOYMENT)
}

pub fn deployments(namespace: &str) -> Feed<Workload> {
    Feed::watch("jumpstarter-deployments", DEPLOYMENT).within(namespace)
}

pub fn pods(namespace: &str) -> Feed<Pod> {
    Feed::watch("jumpstarter-pods", POD).within(namespace).labels("component in (controller,router)")
}

pub fn config_maps(namespace: &str) -> Feed<Bare> {
    Feed::watch("jumpstarter-configmaps", CONFIG_MAP).within(namespace).metadata_only()
}

#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Raw")]
pub struct Jumpstarter {
    pub metadata: Meta,
    pub spec: spec::Spec,
    /// As stored, for the validator and for patches. It has no field for a secret.
    pub raw_spec: Value,
    pub status: Reported,
}

#[derive(Deserialize)]
struct Raw {
    metadata: Meta,
    #[serde(default)]
    spec: Value,
    #[serde(default, deserialize_with = "or_default")]
    status: Reported,
}

impl TryFrom<Raw> for Jumpstarter {
    type Error = serde_json::Error;

    fn try_from(Raw { metadata, spec, status }: Raw) -> Result<Self, Self::Error> {
        Ok(Self { metadata, spec: spec::Spec::read(&spec)?, raw_spec: spec, status })
    }
}

objects!(Jumpstarter);
