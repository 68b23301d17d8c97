//! The project's resources, each in the form that its API returns.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::demo::json::{Fields, merge};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
pub enum Collection {
    Servers,
    Images,
    Networks,
    PublicIps,
    SecurityGroups,
    Volumes,
    MachineTypes,
    Zones,
    /// Each has a `zoneId`, which the API leaves out.
    RecordSets,
    LoadBalancers,
    Buckets,
}

#[derive(Default)]
pub struct Project {
    resources: BTreeMap<Collection, Vec<Value>>,
}

/// What a resource is addressed by: its id, or its name where it has none.
fn key(resource: &Value) -> &str {
    resource["id"].as_str().unwrap_or(resource.text("/name"))
}

impl Project {
    pub fn all(&self, collection: Collection) -> &[Value] {
        self.resources.get(&collection).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, collection: Collection, wanted: &str) -> Option<&Value> {
        self.all(collection).iter().find(|resource| key(resource) == wanted)
    }

    /// Adds the resource, or merges it into the one with its key.
    pub fn apply(&mut self, collection: Collection, resource: &Value) {
        let resources = self.resources.entry(collection).or_default();
        match resources.iter_mut().find(|known| key(known) == key(resource)) {
            Some(known) => merge(known, resource),
            None => resources.push(resource.clone()),
        }
    }

    pub fn remove(&mut self, collection: Collection, unwanted: &str) {
        self.resources.entry(collection).or_default().retain(|resource| key(resource) != unwanted);
    }
}
