//! Crossplane's kinds, and whatever a composition makes.

pub mod install;
pub mod platform;
mod resource;
pub mod support;

pub use resource::Resource;
use serde_json::Value;

use super::k8s::{CONFIG_MAP, SECRET};
use crate::model::text::json::items;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Kind, kinds};

const PACKAGES: &str = "pkg.crossplane.io";

kinds! {
    "cloud.stakater.com";
    KUBE_STACK_CONFIG = "KubeStackConfig";
    KUBE_STACK_PLUS = "KubeStackPlus";
}
kinds! {
    PACKAGES;
    CONFIGURATION = "Configuration";
    FUNCTION = "Function";
    LOCK = "Lock";
    PROVIDER = "Provider";
}
pub const PACKAGE_KINDS: [Kind; 3] = [CONFIGURATION, FUNCTION, PROVIDER];

pub const PAUSED: &str = "crossplane.io/paused";
pub const RECONCILE_REQUESTED: &str = "crossplane.io/reconcile-requested-at";
/// A child's name in its composition, which is what `Unready resources` lists.
pub const RESOURCE_NAME: &str = "crossplane.io/composition-resource-name";
pub const EXTERNAL_NAME: &str = "crossplane.io/external-name";
pub const ADDON_LABEL: &str = "kubestack.stakater.com/addon-name";
pub const PACKAGE_LABEL: &str = "pkg.crossplane.io/package";
pub const REVISION_LABEL: &str = "pkg.crossplane.io/revision";

/// Every object of one kind. However many trees hold the kind, this is one watch.
pub fn feed(kind: &Kind) -> Feed<Resource> {
    let feed = Feed::watch(format!("crossplane/{}", kind.qualified()), kind.clone());
    let has_no_status = *kind == SECRET || *kind == CONFIG_MAP || kind.group == "rbac.authorization.k8s.io";
    if has_no_status { feed.metadata_only() } else { feed }
}

/// The Deployments of Crossplane itself, in whichever namespace.
pub fn core_deployments() -> Feed<Resource> {
    Feed::watch("crossplane/core", super::k8s::DEPLOYMENT)
        .labels("app in (crossplane,crossplane-rbac-manager)")
}

pub fn revision_kind(package: &Kind) -> Kind {
    Kind { group: package.group.clone(), kind: format!("{}Revision", package.kind).into() }
}

/// A package's address without its tag and digest.
pub fn repository(image: &str) -> &str {
    let image = image.split_once('@').map_or(image, |(name, _)| name);
    image.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')).map_or(image, |(name, _)| name)
}

/// The host in a package's address. Crossplane v1 fills in a default where there is none.
pub fn registry(image: &str) -> Option<&str> {
    image.split_once('/').map(|(first, _)| first).filter(|first| first.contains(['.', ':']))
}

/// One field of each item of a list.
fn texts(list: &Value, field: &str) -> Vec<String> {
    items(list).filter_map(|item| item[field].as_str()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests;
