//! What extends the API server, and can stop it from answering: webhooks and aggregated APIs.

use serde::Deserialize;

use super::labels::LabelSelector;
use super::{API_SERVICE, MUTATING_WEBHOOKS, SERVICE, VALIDATING_WEBHOOKS};
use crate::model::world::feed::Feed;
use crate::model::world::object::{Kind, Meta, ObjectRef, Reported, objects, or_default};

pub fn webhook_configurations() -> [(Kind, Feed<WebhookConfiguration>); 2] {
    [("mutating-webhooks", MUTATING_WEBHOOKS), ("validating-webhooks", VALIDATING_WEBHOOKS)]
        .map(|(name, kind)| (kind.clone(), Feed::watch(name, kind)))
}

pub fn api_services() -> Feed<ApiService> {
    Feed::watch("apiservices", API_SERVICE)
}

#[derive(Debug, Clone, Deserialize)]
pub struct WebhookConfiguration {
    pub metadata: Meta,
    #[serde(default, deserialize_with = "or_default")]
    pub webhooks: Vec<Webhook>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Webhook {
    pub name: String,
    pub client_config: Backend,
    failure_policy: String,
    #[serde(deserialize_with = "or_default")]
    rules: Vec<Scope>,
    #[serde(deserialize_with = "or_default")]
    pub namespace_selector: LabelSelector,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct Scope {
    #[serde(deserialize_with = "or_default")]
    resources: Vec<String>,
}

impl Webhook {
    /// Whether a write is refused while the webhook cannot be called.
    pub fn fails_closed(&self) -> bool {
        self.failure_policy != "Ignore"
    }

    pub fn resources(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().flat_map(|rule| &rule.resources).map(String::as_str)
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Backend {
    service: Option<ServiceRef>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
struct ServiceRef {
    namespace: String,
    name: String,
}

impl Backend {
    /// `None` for a URL, and for an API that the API server serves itself.
    pub fn service(&self) -> Option<ObjectRef> {
        self.service.as_ref().map(|service| SERVICE.at(&service.namespace, &service.name))
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct ApiService {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: Backend,
    #[serde(default)]
    pub status: Reported,
}

objects!(WebhookConfiguration, ApiService);
