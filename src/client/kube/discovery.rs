//! Lists the kinds that the server serves. Asking again is cheap while nothing changes.

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use futures::{StreamExt, stream};
use http::{Method, StatusCode, header};
use serde_json::Value;

use super::{ApiError, ApiResult, Cluster};
use crate::model::json::{items, owned_text, text};
use crate::model::object::Kind;
use crate::model::objects::discovery::ApiResource;

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,\
                          application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json";
/// Without aggregated discovery every group costs a request, so that is repeated rarely.
const LEGACY_INTERVAL: Duration = Duration::from_secs(30);

pub struct Discoverer {
    cluster: Cluster,
    etag: Option<String>,
    legacy: Option<(Value, Instant)>,
}

impl Discoverer {
    pub fn new(cluster: Cluster) -> Self {
        Self { cluster, etag: None, legacy: None }
    }

    /// `None` when nothing has changed since the last successful poll.
    pub async fn poll(&mut self, timeout: Duration) -> ApiResult<Option<Vec<ApiResource>>> {
        let (known_etag, legacy) = (self.etag.take(), self.legacy.take());
        let mut headers = vec![(header::ACCEPT, AGGREGATED)];
        headers.extend(known_etag.as_deref().map(|etag| (header::IF_NONE_MATCH, etag)));
        let reply = self.cluster.fetch(Method::GET, "/apis", &headers, Vec::new(), timeout).await?;
        if reply.status() == StatusCode::NOT_MODIFIED {
            self.etag = known_etag;
            return Ok(None);
        }
        let groups: Value = serde_json::from_slice(reply.body()).map_err(|_| ApiError::not_json())?;
        let resources = if groups["items"].is_array() {
            let core = self.cluster.fetch(Method::GET, "/api", &headers[..1], Vec::new(), timeout).await?;
            let core: Value = serde_json::from_slice(core.body()).map_err(|_| ApiError::not_json())?;
            self.etag =
                reply.headers().get(header::ETAG).and_then(|etag| etag.to_str().ok()).map(str::to_owned);
            items(&core["items"]).chain(items(&groups["items"])).flat_map(aggregated_group).collect()
        } else if !groups["groups"].is_array() {
            return Err(ApiError::not_json());
        } else if legacy
            .as_ref()
            .is_some_and(|(known, at)| *known == groups && at.elapsed() < LEGACY_INTERVAL)
        {
            self.legacy = legacy;
            return Ok(None);
        } else {
            let resources = self.group_by_group(&groups).await;
            self.legacy = Some((groups, Instant::now()));
            resources
        };
        // Versions come best first, and a map keeps the last of equal keys.
        let by_kind =
            resources.into_iter().rev().map(|resource: ApiResource| (resource.kind.clone(), resource));
        let mut cache = self.cluster.0.resources.lock().unwrap_or_else(PoisonError::into_inner);
        *cache = by_kind.collect();
        Ok(Some(cache.values().cloned().collect()))
    }

    async fn group_by_group(&self, groups: &Value) -> Vec<ApiResource> {
        let mut versions = vec![(String::new(), "v1".to_owned())];
        for group in items(&groups["groups"]) {
            let preferred = owned_text(&group["preferredVersion"]["version"]);
            let others = items(&group["versions"])
                .map(|version| owned_text(&version["version"]))
                .filter(|v| *v != preferred);
            let best_first =
                std::iter::once(preferred.clone()).chain(others).filter(|version| !version.is_empty());
            versions.extend(best_first.map(|version| (owned_text(&group["name"]), version)));
        }
        let lists =
            versions.into_iter().map(|(group, version)| legacy_version(self.cluster.clone(), group, version));
        stream::iter(lists).buffered(8).concat().await
    }
}

async fn legacy_version(cluster: Cluster, group: String, version: String) -> Vec<ApiResource> {
    match cluster.call(Method::GET, &super::objects::version_path(&group, &version), None).await {
        Ok(list) => items(&list["resources"])
            .filter(|entry| !text(&entry["name"]).contains('/'))
            .map(|entry| {
                resource(
                    &group,
                    &version,
                    entry,
                    [&entry["kind"], &entry["name"]],
                    entry["namespaced"] == true,
                )
            })
            .collect(),
        Err(_) => vec![ApiResource::group_down(&group)],
    }
}

pub fn aggregated_group(group: &Value) -> Vec<ApiResource> {
    let name = owned_text(&group["metadata"]["name"]);
    let mut resources = Vec::new();
    for version in items(&group["versions"]) {
        if version["freshness"] == "Stale" {
            resources.push(ApiResource::group_down(&name));
        }
        for entry in
            items(&version["resources"]).filter(|entry| !text(&entry["responseKind"]["kind"]).is_empty())
        {
            let names = [&entry["responseKind"]["kind"], &entry["resource"]];
            resources.push(resource(
                &name,
                text(&version["version"]),
                entry,
                names,
                entry["scope"] == "Namespaced",
            ));
        }
    }
    resources
}

fn resource(
    group: &str,
    version: &str,
    entry: &Value,
    [kind, plural]: [&Value; 2],
    namespaced: bool,
) -> ApiResource {
    let kind = Kind { group: group.to_owned().into(), kind: owned_text(kind).into() };
    ApiResource {
        categories: items(&entry["categories"]).map(owned_text).collect(),
        short_names: items(&entry["shortNames"]).map(owned_text).collect(),
        is_listable: entry["verbs"].as_array().is_none_or(|verbs| verbs.iter().any(|verb| verb == "list")),
        ..ApiResource::new(kind, version.to_owned(), owned_text(plural), namespaced)
    }
}
