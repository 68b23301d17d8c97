//! Deployments and Secrets, as far as several domains need them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::object::{Conditions, Kind, Meta, objects, or_default};
use crate::model::request::LogQuery;

pub const DEPLOYMENT: Kind = Kind::new("apps", "Deployment");
pub const NAMESPACE: Kind = Kind::new("", "Namespace");
pub const POD: Kind = Kind::new("", "Pod");
pub const SECRET: Kind = Kind::new("", "Secret");
pub const CONFIG_MAP: Kind = Kind::new("", "ConfigMap");
pub const SERVICE: Kind = Kind::new("", "Service");

#[derive(Debug, Clone, Deserialize)]
pub struct Deployment {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: DeploymentSpec,
    #[serde(default)]
    pub status: DeploymentStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct DeploymentSpec {
    pub replicas: Option<i32>,
    pub selector: Selector,
    pub template: PodTemplate,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Selector {
    #[serde(deserialize_with = "or_default")]
    pub match_labels: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct PodTemplate {
    pub metadata: Meta,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DeploymentStatus {
    pub observed_generation: Option<i64>,
    pub replicas: i32,
    pub updated_replicas: i32,
    pub available_replicas: i32,
    pub conditions: Conditions,
}

impl Deployment {
    /// What a rollout still waits for, by the rules of `kubectl rollout status`.
    pub fn rollout_pending(&self) -> Option<String> {
        let (wanted, status) = (self.spec.replicas.unwrap_or(1), &self.status);
        if status.observed_generation < self.metadata.generation {
            Some("its controller has not seen the change".to_owned())
        } else if status.updated_replicas < wanted {
            Some(format!("{} of {wanted} replicas are new", status.updated_replicas))
        } else if status.replicas > status.updated_replicas {
            Some("old replicas are still running".to_owned())
        } else if status.available_replicas < status.updated_replicas {
            Some(format!("{} of {wanted} new replicas are available", status.available_replicas))
        } else {
            None
        }
    }

    pub fn logs(&self) -> LogQuery {
        let labels = self.spec.selector.match_labels.iter().map(|(key, value)| format!("{key}={value}"));
        LogQuery { namespace: self.metadata.namespace.clone(), labels: labels.collect::<Vec<_>>().join(",") }
    }
}

objects!(Deployment);
