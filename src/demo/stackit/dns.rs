//! Zones and record sets.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::{Collection, Created, Parameters, Project, Refusal, Reply, Shared, merged, now};
use crate::demo::World;
use crate::demo::json::Fields;

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/", get(zones).post(create_zone))
        .route("/{zone}", get(zone).delete(delete_zone))
        .route("/{zone}/rrsets", get(record_sets).post(create_record_set))
        .route("/{zone}/rrsets/{id}", get(record_set).patch(update_record_set).delete(delete_record_set))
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
    merged(resource.clone(), &json!({"zoneId": null}))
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

const MILLIS: u64 = 200;
/// A zone's name is unique across all projects, and no list shows another's.
const ANOTHER_PROJECTS: &str = "taken.runs.onstackit.cloud";

fn is_present(resource: &&Value) -> bool {
    resource["state"] != "DELETE_SUCCEEDED"
}

fn taken(what: &str) -> Refusal {
    (StatusCode::CONFLICT, Json(json!({"message": format!("{what} already exists"), "error": "conflict"})))
}

fn begin(cloud: &mut Project, collection: Collection, body: Value) -> Value {
    let id = cloud.new_id();
    let stored = json!({"id": id, "state": "CREATING", "active": true, "creationStarted": now(),
        "creationFinished": now(), "updateStarted": now(), "updateFinished": now()});
    let resource = merged(body, &stored);
    cloud.apply(collection, &resource);
    cloud.schedule(collection, &id, MILLIS, json!({"state": "CREATE_SUCCEEDED"}));
    present(&resource)
}

/// What is deleted stays readable.
fn end(cloud: &mut Project, collection: Collection, id: &str) -> Created {
    cloud.get(collection, id).filter(is_present).ok_or_else(|| not_found("it was"))?;
    cloud.patch(collection, id, &json!({"state": "DELETING"}));
    cloud.schedule(collection, id, MILLIS, json!({"state": "DELETE_SUCCEEDED"}));
    Ok((StatusCode::ACCEPTED, Json(json!({"message": "deleting"}))))
}

fn with_ids(cloud: &mut Project, body: &Value) -> Vec<Value> {
    body.items("/records")
        .iter()
        .map(|record| json!({"id": cloud.new_id(), "content": record["content"]}))
        .collect()
}

async fn create_zone(State(world): Shared, Json(body): Json<Value>) -> Created {
    let mut cloud = world.cloud();
    let domain = body.text("/dnsName").trim_end_matches('.').to_owned();
    if domain == ANOTHER_PROJECTS
        || cloud.all(Collection::Zones).iter().filter(is_present).any(|zone| zone["dnsName"] == domain)
    {
        return Err(taken("zone"));
    }
    let defaults = json!({"dnsName": domain, "type": "primary", "visibility": "public", "acl": "0.0.0.0/0,::/0",
        "primaryNameServer": "ns1.stackit.cloud", "serialNumber": 1, "defaultTTL": 3600, "expireTime": 1_209_600,
        "negativeCache": 60, "refreshTime": 3600, "retryTime": 600});
    let zone = begin(&mut cloud, Collection::Zones, merged(body, &defaults));
    for (kind, content) in [
        ("NS", "ns1.stackit.cloud."),
        ("SOA", "ns1.stackit.cloud. hostmaster.stackit.cloud. 1 3600 600 1209600 60"),
    ] {
        let records = [json!({"id": cloud.new_id(), "content": content})];
        let set = json!({"zoneId": zone["id"], "name": format!("{domain}."), "type": kind, "ttl": 3600, "records": records});
        begin(&mut cloud, Collection::RecordSets, set);
    }
    Ok((StatusCode::ACCEPTED, Json(json!({"zone": zone}))))
}

async fn delete_zone(State(world): Shared, Path(id): Path<String>) -> Created {
    let mut cloud = world.cloud();
    let sets = cloud.all(Collection::RecordSets).iter().filter(|set| set["zoneId"] == id).filter(is_present);
    for set in sets.map(|set| set.text("/id").to_owned()).collect::<Vec<_>>() {
        end(&mut cloud, Collection::RecordSets, &set).map(drop)?;
    }
    end(&mut cloud, Collection::Zones, &id)
}

async fn create_record_set(
    State(world): Shared,
    Path(zone): Path<String>,
    Json(body): Json<Value>,
) -> Created {
    let mut cloud = world.cloud();
    let domain = cloud
        .get(Collection::Zones, &zone)
        .filter(is_present)
        .ok_or_else(|| not_found("zone"))?
        .text("/dnsName");
    let name = match body.text("/name") {
        name if name.ends_with('.') => name.to_owned(),
        name => format!("{name}.{domain}."),
    };
    let is_twin = |set: &Value| is_present(&set) && set["name"] == name && set["type"] == body["type"];
    if cloud.find(Collection::RecordSets, is_twin).is_some() {
        return Err(taken("record set"));
    }
    let stored = json!({"zoneId": zone, "name": name, "records": with_ids(&mut cloud, &body)});
    let set = begin(&mut cloud, Collection::RecordSets, merged(merged(json!({"ttl": 3600}), &body), &stored));
    Ok((StatusCode::ACCEPTED, Json(json!({"rrset": set}))))
}

async fn update_record_set(
    State(world): Shared,
    Path((_, id)): Path<(String, String)>,
    Json(body): Json<Value>,
) -> Created {
    let mut cloud = world.cloud();
    cloud.get(Collection::RecordSets, &id).filter(is_present).ok_or_else(|| not_found("record set"))?;
    let mut change = merged(json!({"state": "UPDATING"}), &body);
    if body["records"].is_array() {
        change["records"] = with_ids(&mut cloud, &body).into();
    }
    cloud.patch(Collection::RecordSets, &id, &change);
    cloud.schedule(Collection::RecordSets, &id, MILLIS, json!({"state": "UPDATE_SUCCEEDED"}));
    Ok((StatusCode::ACCEPTED, Json(json!({"message": "updating"}))))
}

async fn delete_record_set(State(world): Shared, Path((_, id)): Path<(String, String)>) -> Created {
    end(&mut world.cloud(), Collection::RecordSets, &id)
}
