//! Lists the kinds that the server serves. Asking again is cheap while nothing changes.

use std::collections::BTreeMap;
use std::sync::PoisonError;
use std::time::Duration;

use http::{Method, Response, StatusCode, header};
use serde_json::Value;

use super::request::{SHORT_PATIENCE, read_body};
use super::{ApiError, ApiResult, Cluster};
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::text::json::{RawObject, items, owned_text, text};
use crate::model::world::object::Kind;

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
                          application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";

pub struct Discoverer {
    cluster: Cluster,
    etag: Option<String>,
}

impl Discoverer {
    pub fn new(cluster: Cluster) -> Self {
        Self { cluster, etag: None }
    }

    /// `None` when nothing has changed since the last successful poll.
    pub async fn poll(&mut self, timeout: Duration) -> ApiResult<Option<Vec<ApiResource>>> {
        let known_etag = self.etag.take();
        let reply = self.ask("/apis", known_etag.as_deref(), timeout).await?;
        if reply.status() == StatusCode::NOT_MODIFIED {
            self.etag = known_etag;
            return Ok(None);
        }
        let named = groups(&reply)?;
        let core = groups(&self.ask("/api", None, timeout).await?)?;
        self.etag = reply.headers().get(header::ETAG).and_then(|etag| etag.to_str().ok()).map(str::to_owned);
        let mut by_kind = BTreeMap::new();
        for (group, position) in items(&core).chain(items(&named)).zip(1..) {
            for resource in aggregated_group(group) {
                by_kind.insert(resource.kind.clone(), ApiResource { position, ..resource });
            }
        }
        let resources = by_kind.values().cloned().collect();
        *self.cluster.0.resources.lock().unwrap_or_else(PoisonError::into_inner) = by_kind;
        Ok(Some(resources))
    }

    async fn ask(&self, path: &str, etag: Option<&str>, timeout: Duration) -> ApiResult<Response<Vec<u8>>> {
        let mut headers = vec![(header::ACCEPT, AGGREGATED)];
        headers.extend(etag.map(|etag| (header::IF_NONE_MATCH, etag)));
        let reply = self.cluster.send(Method::GET, path, &headers, &[], SHORT_PATIENCE);
        Box::pin(self.cluster.within(timeout, async { read_body(reply.await?).await })).await
    }
}

fn groups(reply: &Response<Vec<u8>>) -> ApiResult<Value> {
    let mut list: Value = serde_json::from_slice(reply.body()).unwrap_or_default();
    if list["groups"].is_array() {
        let message =
            "the server has no aggregated discovery: upkeel needs Kubernetes 1.27 (OpenShift 4.14) or later";
        return Err(ApiError::Refused { code: StatusCode::NOT_ACCEPTABLE, message: message.to_owned() });
    }
    list.get_mut("items").map(Value::take).filter(Value::is_array).ok_or_else(ApiError::not_json)
}

/// One resource a kind: at its best version, and one that can be listed if there is one.
pub fn aggregated_group(group: &Value) -> Vec<ApiResource> {
    let name = group.name();
    let mut resources = Vec::new();
    // Versions come best first.
    for version in items(&group["versions"]) {
        if version["freshness"] == "Stale" {
            resources.push(ApiResource::group_down(name));
        }
        let entries = items(&version["resources"]);
        resources.extend(entries.filter_map(|entry| resource(name, text(&version["version"]), entry)));
    }
    resources.sort_by_key(|resource| (resource.kind.kind.clone(), !resource.is_listable));
    resources.dedup_by(|later, first| later.kind == first.kind);
    resources
}

fn resource(group: &str, version: &str, entry: &Value) -> Option<ApiResource> {
    let kind = entry["responseKind"]["kind"].as_str().filter(|kind| !kind.is_empty())?;
    let kind = Kind { group: group.to_owned().into(), kind: kind.to_owned().into() };
    let (plural, namespaced) = (owned_text(&entry["resource"]), entry["scope"] == "Namespaced");
    Some(ApiResource {
        categories: items(&entry["categories"]).map(owned_text).collect(),
        short_names: items(&entry["shortNames"]).map(owned_text).collect(),
        is_listable: entry["verbs"].as_array().is_none_or(|verbs| verbs.iter().any(|verb| verb == "list")),
        ..ApiResource::new(kind, version.to_owned(), plural, namespaced)
    })
}
