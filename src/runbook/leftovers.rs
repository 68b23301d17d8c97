//! Whether a namespace or a Secret that an install created can go with it.

use serde_json::Value;

use super::credential::Removal;
use super::steps;
use super::system::System;
use crate::model::objects::k8s::{
    CONFIG_MAP, CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, NAMESPACE, POD, SECRET, STATEFUL_SET, VOLUME_CLAIM,
};
use crate::model::plans::manifest::{created_by, reference};
use crate::model::text::error::Result;
use crate::model::text::json::{items, text};
use crate::model::text::list;
use crate::model::world::object::Kind;

const GONE_SECONDS: u64 = 600;
const WORKLOADS: [Kind; 6] = [DEPLOYMENT, DAEMON_SET, STATEFUL_SET, CRON_JOB, JOB, POD];
/// What else people put in a namespace.
const DATA: [Kind; 3] = [VOLUME_CLAIM, CONFIG_MAP, SECRET];
/// Kubernetes and the operators that upkeel installs. What another operator owns is somebody's work.
const KNOWN_OWNERS: [&str; 7] =
    ["", "apps", "batch", "operators.coreos.com", "nvidia.com", "nfd.openshift.io", "nfd.k8s-sigs.io"];

/// No steps if somebody else made it, or has put something there.
pub fn namespace(system: &System, owner: &str, name: &str) -> Result<Removal> {
    let Some(delete) = steps::delete_created(system, owner, &NAMESPACE.named(name))? else {
        return Ok(Removal::default());
    };
    // Every list is asked for before the first missing answer ends the round.
    let lists =
        Vec::from_iter(WORKLOADS.iter().chain(&DATA).map(|kind| system.list_metadata(kind, name, "")));
    let lists = lists.into_iter().collect::<Result<Vec<_>>>()?;
    let strangers =
        lists.into_iter().flatten().filter(|it| created_by(it) != Some(owner) && !is_automatic(it));
    Ok(match list(strangers.map(reference), 3) {
        none if none.is_empty() => Removal {
            steps: vec![delete, steps::wait_gone(NAMESPACE.named(name), GONE_SECONDS)],
            notes: Vec::new(),
        },
        strangers => Removal {
            steps: Vec::new(),
            notes: vec![format!("Namespace {name} stays for {strangers}.").into()],
        },
    })
}

fn is_automatic(object: &Value) -> bool {
    let (metadata, annotations) = (&object["metadata"], &object["metadata"]["annotations"]);
    let is_known = |owner: &Value| {
        KNOWN_OWNERS.contains(&text(&owner["apiVersion"]).split_once('/').map_or("", |(group, _)| group))
    };
    items(&metadata["ownerReferences"]).any(is_known)
        || ["kube-root-ca.crt", "openshift-service-ca.crt"].contains(&text(&metadata["name"]))
        || annotations["kubernetes.io/service-account.name"].is_string()
        || annotations["openshift.io/internal-registry-auth-token.service-account"].is_string()
}

/// The workloads of a namespace. A pod that has an owner counts as that owner.
pub fn workloads<'a>(system: &System<'a>, namespace: &str) -> Result<Vec<&'a Value>> {
    let mut all = system.list_kinds(&WORKLOADS, namespace)?;
    all.retain(|it| it["kind"] != "Pod" || items(&it["metadata"]["ownerReferences"]).count() == 0);
    Ok(all)
}

/// A pod can name a Secret in a volume, a projection or a variable.
pub fn mentions(value: &Value, name: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| mentions(item, name)),
        Value::Object(fields) => fields.values().any(|field| mentions(field, name)),
        other => other == name,
    }
}
