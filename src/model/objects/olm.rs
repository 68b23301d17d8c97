//! The Operator Lifecycle Manager's objects.

use serde::Deserialize;

use crate::model::world::feed::Feed;
use crate::model::world::object::{Bare, Conditions, Meta, WithConditions, kinds, objects, or_default};

kinds! {
    "operators.coreos.com";
    CATALOG_SOURCE = "CatalogSource";
    OPERATOR_VERSION = "ClusterServiceVersion";
    INSTALL_PLAN = "InstallPlan";
    OPERATOR_GROUP = "OperatorGroup";
    SUBSCRIPTION = "Subscription";
}

kinds! {
    "packages.operators.coreos.com";
    PACKAGE_MANIFEST = "PackageManifest";
}

kinds! {
    "olm.operatorframework.io";
    EXTENSION = "ClusterExtension";
}

pub fn operator_versions(namespace: &str) -> Feed<OperatorVersion> {
    Feed::watch("gpu-operator-versions", OPERATOR_VERSION).within(namespace)
}

/// OLM copies each of them into every namespace that its operator serves.
pub fn original_versions() -> Feed<OperatorVersion> {
    Feed::watch("clusterserviceversions", OPERATOR_VERSION).labels("!olm.copiedFrom")
}

pub fn extensions() -> Feed<WithConditions> {
    Feed::watch("clusterextensions", EXTENSION)
}

pub fn subscriptions() -> Feed<Subscription> {
    Feed::watch("subscriptions", SUBSCRIPTION)
}

pub fn catalogs() -> Feed<Catalog> {
    Feed::watch("catalogsources", CATALOG_SOURCE)
}

pub fn install_plans() -> Feed<InstallPlan> {
    Feed::watch("installplans", INSTALL_PLAN)
}

pub fn operator_groups() -> Feed<Bare> {
    Feed::watch("operatorgroups", OPERATOR_GROUP).metadata_only()
}

#[derive(Debug, Clone, Deserialize)]
pub struct OperatorVersion {
    pub metadata: Meta,
    #[serde(default, deserialize_with = "or_default")]
    pub status: VersionStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct VersionStatus {
    pub phase: String,
    pub message: String,
    pub reason: String,
    pub last_transition_time: Option<jiff::Timestamp>,
    #[serde(deserialize_with = "or_default")]
    pub requirement_status: Vec<Requirement>,
}

objects!(OperatorVersion);

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Requirement {
    pub kind: String,
    pub name: String,
    pub status: String,
    pub message: String,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Subscription {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: SubscriptionSpec,
    #[serde(default, deserialize_with = "or_default")]
    pub status: SubscriptionStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SubscriptionSpec {
    pub name: String,
    pub channel: String,
    pub source: String,
    pub source_namespace: String,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SubscriptionStatus {
    pub conditions: Conditions,
    #[serde(rename = "installedCSV")]
    pub installed: String,
    pub install_plan_ref: Option<Meta>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Catalog {
    pub metadata: Meta,
    #[serde(default, deserialize_with = "or_default")]
    pub status: CatalogStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CatalogStatus {
    pub message: String,
    pub connection_state: Option<Connection>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Connection {
    pub address: String,
    pub last_observed_state: String,
}

/// Its steps hold whole manifests, and are not kept.
#[derive(Debug, Clone, Deserialize)]
pub struct InstallPlan {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: PlanSpec,
    #[serde(default, deserialize_with = "or_default")]
    pub status: PlanStatus,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct PlanSpec {
    pub approved: bool,
    #[serde(rename = "clusterServiceVersionNames", deserialize_with = "or_default")]
    pub versions: Vec<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct PlanStatus {
    pub phase: String,
    pub message: String,
    pub conditions: Conditions,
}

objects!(Subscription, Catalog, InstallPlan);
