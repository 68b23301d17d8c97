//! Servers, images, networks, addresses, security groups, volumes and quotas.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::{Collection, Parameters, Refusal, Reply, Shared};
use crate::demo::{
    World,
    json::{Fields, merge},
};

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/quotas", get(quotas))
        .route("/{collection}", get(list))
        .route("/{collection}/{id}", get(one))
}

fn not_found() -> Refusal {
    (StatusCode::NOT_FOUND, Json(json!({"code": 404, "msg": "resource not found"})))
}

async fn list(
    State(world): Shared,
    Path(collection): Path<Collection>,
    Query(query): Parameters,
) -> Json<Value> {
    let selector = query.get("label_selector").map_or("", String::as_str);
    let selected = |resource: &&Value| {
        selector
            .split(',')
            .filter_map(|pair| pair.split_once('='))
            .all(|(key, value)| resource["labels"][key] == value)
    };
    let cloud = world.cloud();
    let items = cloud.all(collection).iter().filter(selected).map(|resource| present(resource, &query));
    Json(json!({"items": items.collect::<Vec<_>>()}))
}

async fn one(
    State(world): Shared,
    Path((collection, id)): Path<(Collection, String)>,
    Query(query): Parameters,
) -> Reply {
    world.cloud().get(collection, &id).map(|resource| Json(present(resource, &query))).ok_or_else(not_found)
}

fn present(resource: &Value, query: &HashMap<String, String>) -> Value {
    let mut resource = resource.clone();
    if query.get("details").is_none_or(|details| details != "true") {
        merge(&mut resource, &json!({"nics": null, "userData": null}));
    }
    resource
}

async fn quotas(State(world): Shared) -> Json<Value> {
    let cloud = world.cloud();
    let count = |collection| cloud.all(collection).len() as u64;
    let sum =
        |collection, amount: &dyn Fn(&Value) -> u64| cloud.all(collection).iter().map(amount).sum::<u64>();
    let machines = |field: &str| {
        sum(Collection::Servers, &|server| {
            let machine = cloud.get(Collection::MachineTypes, server.text("/machineType"));
            machine.and_then(|machine| machine[field].as_u64()).unwrap_or(0)
        })
    };
    let quotas = [
        ("vcpu", 200, machines("vcpus")),
        ("ram", 819_200, machines("ram")),
        ("gigabytes", 4000, sum(Collection::Volumes, &|volume| volume["size"].as_u64().unwrap_or(0))),
        ("volumes", 100, count(Collection::Volumes)),
        ("networks", 10, count(Collection::Networks)),
        ("nics", 100, sum(Collection::Servers, &|server| server.items("/nics").len() as u64)),
        ("publicIps", 10, count(Collection::PublicIps)),
        ("securityGroups", 30, count(Collection::SecurityGroups)),
        (
            "securityGroupRules",
            300,
            sum(Collection::SecurityGroups, &|group| group.items("/rules").len() as u64),
        ),
        ("snapshots", 100, 0),
        ("backups", 100, 0),
        ("backupGigabytes", 4000, 0),
    ];
    let quotas =
        quotas.into_iter().map(|(name, limit, usage)| (name, json!({"limit": limit, "usage": usage})));
    Json(json!({"quotas": quotas.collect::<Value>()}))
}
