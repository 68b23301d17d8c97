//! The archive that the Insights operator uploads. It samples the cluster, so what it lacks is unknown.

use std::path::Path;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use serde_json::Value;

use crate::model::objects::{k8s, olm, openshift};
use crate::model::world::object::Kind;

/// Whether only such an archive has this file.
pub fn is_mark(path: &str) -> bool {
    let parts: Vec<_> = path.split('/').collect();
    matches!(parts[..], [.., "insights-operator", "gathers.json"] | [.., "config", "id"])
}

/// What the file at this place holds.
pub fn kind(path: &str) -> Option<Kind> {
    Some(match path.strip_suffix(".json")?.split('/').collect::<Vec<_>>()[..] {
        [.., "config", "version"] => openshift::CLUSTER_VERSION,
        [.., "config", "infrastructure"] => openshift::INFRASTRUCTURE,
        [.., "config", "ingress"] => openshift::CLUSTER_INGRESS,
        [.., "config", "network"] => openshift::NETWORK,
        [.., "config", "proxy"] => openshift::PROXY,
        [.., "config", "clusteroperator", _] => openshift::CLUSTER_OPERATOR,
        [.., "operator.openshift.io", "ingresscontroller", _, _] => openshift::INGRESS_CONTROLLER,
        [.., "config", "machineconfigpools", _] => openshift::POOL,
        [.., "config", "machines", _, _] => openshift::MACHINE,
        [.., "config", "node", _] => k8s::NODE,
        [.., "config", "pod", _, _] => k8s::POD,
        [.., "conditional", "namespaces", _, "pods", _, _] => k8s::POD,
        [.., "config", "pdbs", _, _] => k8s::DISRUPTION_BUDGET,
        [.., "config", "persistentvolumes", _] => k8s::VOLUME,
        [.., "config", "storage", "storageclasses", _] => k8s::STORAGE_CLASS,
        [.., "config", "mutatingwebhookconfigurations", _] => k8s::MUTATING_WEBHOOKS,
        [.., "config", "validatingwebhookconfigurations", _] => k8s::VALIDATING_WEBHOOKS,
        [.., "config", "subscriptions", _, _] => olm::SUBSCRIPTION,
        _ => return None,
    })
}

/// The file with the `kind` and `apiVersion` that Go's typed clients leave out. `None` if it needs none.
pub fn typed(path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let Kind { group, kind } = kind(path)?;
    let object = serde_json::from_slice::<Value>(bytes).ok();
    let mut object = object.filter(|it| it["metadata"]["name"].is_string() && it["kind"].is_null())?;
    object["apiVersion"] = format!("{group}/v1").trim_start_matches('/').into();
    object["kind"] = kind.into();
    serde_json::to_vec(&object).ok()
}

/// From a name such as `insights-2026-03-01-120000.tar.gz`.
pub fn recorded_time(archive: &Path) -> Option<Timestamp> {
    let time = archive.file_name()?.to_str()?.strip_prefix("insights-")?.get(..17)?;
    Offset::UTC.to_timestamp(DateTime::strptime("%Y-%m-%d-%H%M%S", time).ok()?).ok()
}
