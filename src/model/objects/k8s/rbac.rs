//! Role bindings.

use serde_json::Value;

use crate::model::objects::k8s::CLUSTER_ROLE_BINDING;
use crate::model::text::json::{items, owned_text};
use crate::model::world::feed::Feed;
use crate::model::world::object::With;

pub fn bindings() -> Feed<With<Binding>> {
    Feed::watch("crossplane/bindings", CLUSTER_ROLE_BINDING)
}

/// The service accounts of a binding, by namespace and name.
#[derive(Debug, Clone)]
pub struct Binding {
    pub role: String,
    pub accounts: Vec<(String, String)>,
}

impl From<&Value> for Binding {
    fn from(binding: &Value) -> Self {
        let accounts = items(&binding["subjects"]).filter(|subject| subject["kind"] == "ServiceAccount");
        Self {
            role: owned_text(&binding["roleRef"]["name"]),
            accounts: accounts
                .map(|subject| (owned_text(&subject["namespace"]), owned_text(&subject["name"])))
                .collect(),
        }
    }
}
