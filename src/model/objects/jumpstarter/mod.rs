//! The Jumpstarter operator's resource, and the pods that it runs.

pub mod lab;
pub mod router_access;
pub mod spec;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::cert_manager::Reported;
use super::workload::{CONFIG_MAP, DEPLOYMENT, Deployment, POD};
use crate::model::feed::Feed;
use crate::model::object::{Bare, Kind, Meta, objects, or_default};

pub const JUMPSTARTER: Kind = Kind::new("operator.jumpstarter.dev", "Jumpstarter");
pub const API_VERSION: &str = "operator.jumpstarter.dev/v1alpha1";
pub const CRD_NAME: &str = "jumpstarters.operator.jumpstarter.dev";
pub const OPERATOR_DEPLOYMENT: &str = "jumpstarter-operator-controller-manager";

pub fn instances() -> Feed<Jumpstarter> {
    Feed::watch("jumpstarters", JUMPSTARTER)
}

/// Its namespace depends on how it was installed.
pub fn operators() -> Feed<Deployment> {
    Feed::watch("deployments", DEPLOYMENT).only(OPERATOR_DEPLOYMENT)
}

pub fn deployments(namespace: &str) -> Feed<Deployment> {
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

#[derive(Debug, Clone, Deserialize)]
#[serde(from = "RawPod")]
pub struct Pod {
    pub metadata: Meta,
    /// When its running container started, which is when it read its certificate.
    pub started: Option<Timestamp>,
    /// Why it does not run.
    pub trouble: Option<String>,
}

#[derive(Deserialize)]
struct RawPod {
    metadata: Meta,
    #[serde(default)]
    status: Value,
}

impl From<RawPod> for Pod {
    fn from(RawPod { metadata, status }: RawPod) -> Self {
        let state = &status["containerStatuses"][0]["state"];
        let time = |value: &Value| value.as_str()?.parse().ok();
        let explain = |value: &Value| {
            let reason = value["reason"].as_str()?;
            Some(value["message"].as_str().map_or(reason.to_owned(), |text| format!("{reason}: {text}")))
        };
        let mut conditions = status["conditions"].as_array().into_iter().flatten();
        let unscheduled = conditions.find(|it| it["type"] == "PodScheduled" && it["status"] == "False");
        Self {
            started: time(&state["running"]["startedAt"]).or(time(&status["startTime"])).or(metadata.created),
            trouble: explain(&state["waiting"]).or_else(|| unscheduled.and_then(explain)),
            metadata,
        }
    }
}

objects!(Jumpstarter, Pod);
