//! Zones and record sets.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::{Collection, Parameters, Refusal, Reply, Shared};
use crate::demo::{World, json::merge};

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/", get(zones))
        .route("/{zone}", get(zone))
        .route("/{zone}/rrsets", get(record_sets))
        .route("/{zone}/rrsets/{id}", get(record_set))
}

fn not_found(what: &str) -> Refusal {
    (StatusCode::NOT_FOUND, Json(json!({"message": format!("{what} not found"), "error": "not found"})))
}

async fn zones(State(world): Shared, Query(query): Parameters) -> Json<Value> {
    page("zones", world.cloud().all(Collection::Zones).iter(), &query)
}

async fn zone(State(world): Shared, Path(id): Path<String>) -> Reply {
    world
        .cloud()
        .get(Collection::Zones, &id)
        .map(|zone| Json(json!({"zone": zone})))
        .ok_or_else(|| not_found("zone"))
}

async fn record_sets(State(world): Shared, Path(zone): Path<String>, Query(query): Parameters) -> Reply {
    let cloud = world.cloud();
    cloud.get(Collection::Zones, &zone).ok_or_else(|| not_found("zone"))?;
    Ok(page("rrSets", cloud.all(Collection::RecordSets).iter().filter(|set| set["zoneId"] == zone), &query))
}

async fn record_set(State(world): Shared, Path((zone, id)): Path<(String, String)>) -> Reply {
    let cloud = world.cloud();
    let set = cloud.get(Collection::RecordSets, &id).filter(|set| set["zoneId"] == zone);
    set.map(|set| Json(json!({"rrset": present(set)}))).ok_or_else(|| not_found("record set"))
}

fn present(resource: &Value) -> Value {
    let mut resource = resource.clone();
    merge(&mut resource, &json!({"zoneId": null}));
    resource
}

fn page<'a>(
    field: &str,
    all: impl Iterator<Item = &'a Value>,
    query: &HashMap<String, String>,
) -> Json<Value> {
    let admits = |resource: &&Value| {
        query.iter().all(|(filter, value)| match filter.split_once('[') {
            Some((name, "eq]")) => {
                resource[name] == *value || value.parse::<bool>().is_ok_and(|flag| resource[name] == flag)
            }
            Some((name, "neq]")) => resource[name] != *value,
            _ => true,
        })
    };
    let number =
        |name: &str| query.get(name).and_then(|text| text.parse::<usize>().ok()).filter(|number| *number > 0);
    let (page, size) = (number("page").unwrap_or(1), number("pageSize").unwrap_or(100));
    let matching: Vec<_> = all.filter(admits).collect();
    let items: Vec<_> =
        matching.chunks(size).nth(page - 1).into_iter().flatten().map(|item| present(item)).collect();
    Json(json!({field: items, "itemsPerPage": size, "totalItems": matching.len(),
        "totalPages": matching.len().div_ceil(size)}))
}
