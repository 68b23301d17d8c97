//! The Operator Lifecycle Manager's objects.

use serde::Deserialize;

use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, kinds, objects, or_default};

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

pub fn operator_versions(namespace: &str) -> Feed<OperatorVersion> {
    Feed::watch("gpu-operator-versions", OPERATOR_VERSION).within(namespace)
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
}

objects!(OperatorVersion);
