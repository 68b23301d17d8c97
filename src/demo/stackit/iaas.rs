//! Servers, images, networks, addresses, security groups, volumes and quotas.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::{
    Collection, Created, Parameters, Project, Refusal, Reply, Shared, balancers, merged, now, servers,
};
use crate::demo::{
    World,
    json::{Fields, merge},
};

pub const MOST_GROUPS: u64 = 30;
/// With their IOPS. STACKIT does not say which is the default, so here it is the slowest.
pub const CLASSES: [(&str, u64); 5] = [
    ("storage_premium_perf0", 120),
    ("storage_premium_perf1", 500),
    ("storage_premium_perf2", 1000),
    ("storage_premium_perf4", 2000),
    ("storage_premium_perf6", 5000),
];

pub fn router() -> Router<Arc<World>> {
    let classes = CLASSES.map(|(name, iops)| json!({"name": name, "iops": iops}));
    Router::new()
        .route("/volume-performance-classes", get(Json(json!({"items": classes}))))
        .route("/quotas", get(quotas))
        .route("/{collection}", get(list).post(create))
        .route("/{collection}/{id}", get(one).patch(update).delete(delete))
        .route("/networks/{id}/nics", get(interfaces))
        .route("/security-groups/{id}/rules", get(rules).post(add_rule))
}

pub fn refuse(status: StatusCode, why: &str) -> Refusal {
    (status, Json(json!({"code": status.as_u16(), "msg": why})))
}

pub fn not_found() -> Refusal {
    refuse(StatusCode::NOT_FOUND, "resource not found")
}

async fn create(
    State(world): Shared,
    Path(collection): Path<Collection>,
    Json(body): Json<Value>,
) -> Created {
    world.store.wake();
    let mut cloud = world.cloud();
    let id = cloud.new_id();
    let mut resource = merged(body, &json!({"id": id, "createdAt": now()}));
    let mut status = StatusCode::CREATED;
    match collection {
        Collection::Servers => resource = servers::create(&mut cloud, resource)?,
        Collection::Images => {
            cloud.apply(collection, &merged(resource, &json!({"status": "CREATING", "scope": "local"})));
            return Ok((
                status,
                Json(json!({"id": id, "uploadUrl": format!("{}/upload/{id}", world.stackit_url)})),
            ));
        }
        Collection::Networks => {
            let ipv4 = json!({"prefix": null, "prefixes": [resource["ipv4"]["prefix"]]});
            let routed = resource["routed"] == true;
            merge(&mut resource, &json!({"status": "CREATING", "routed": routed, "ipv4": ipv4}));
            cloud.schedule(collection, &id, 200, json!({"status": "CREATED"}));
            status = StatusCode::ACCEPTED;
        }
        Collection::PublicIps => {
            let is_free = |ip: &String| cloud.all(collection).iter().all(|taken| taken["ip"] != *ip);
            let ip = (10..255).map(|host| format!("203.0.113.{host}")).find(is_free);
            merge(&mut resource, &json!({"ip": ip, "createdAt": null}));
        }
        Collection::SecurityGroups => merge(&mut resource, &json!({"stateful": true, "rules": []})),
        Collection::Volumes => merge(&mut resource, &json!({"status": "AVAILABLE", "bootable": false})),
        _ => return Err(not_found()),
    }
    cloud.apply(collection, &resource);
    Ok((status, Json(present(&resource, &HashMap::new()))))
}

async fn update(
    State(world): Shared,
    Path((collection, id)): Path<(Collection, String)>,
    Json(body): Json<Value>,
) -> Reply {
    let mut cloud = world.cloud();
    cloud.patch(collection, &id, &body);
    cloud.get(collection, &id).cloned().map(Json).ok_or_else(not_found)
}

async fn delete(
    State(world): Shared,
    Path((collection, id)): Path<(Collection, String)>,
) -> Result<StatusCode, Refusal> {
    world.store.wake();
    let mut cloud = world.cloud();
    if cloud.get(collection, &id).ok_or_else(not_found)?["status"] == "ATTACHED" {
        return Err(refuse(StatusCode::CONFLICT, "the volume is in use"));
    }
    let mut holders = cloud.all(Collection::Servers).iter().chain(cloud.all(Collection::LoadBalancers));
    if matches!(collection, Collection::Networks | Collection::SecurityGroups)
        && holders.any(|holder| holder.to_string().contains(&id))
    {
        return Err(refuse(StatusCode::CONFLICT, "resource is in use"));
    }
    match collection {
        Collection::Servers => servers::delete(&mut cloud, &id),
        Collection::Networks => {
            cloud.patch(collection, &id, &json!({"status": "DELETING"}));
            cloud.schedule(collection, &id, 200, Value::Null);
            return Ok(StatusCode::ACCEPTED);
        }
        _ => cloud.remove(collection, &id),
    }
    Ok(StatusCode::NO_CONTENT)
}

async fn interfaces(State(world): Shared, Path(network): Path<String>) -> Json<Value> {
    let cloud = world.cloud();
    let listed = cloud.all(Collection::Servers).iter().flat_map(|server| {
        let own = server.items("/nics").iter().filter(|nic| nic["networkId"] == network);
        own.map(
            |nic| json!({"id": nic["nicId"], "ipv4": nic["ipv4"], "device": server["id"], "type": "server"}),
        )
    });
    Json(json!({"items": listed.collect::<Vec<_>>()}))
}

async fn rules(State(world): Shared, Path(group): Path<String>) -> Reply {
    let cloud = world.cloud();
    Ok(Json(json!({"items": cloud.get(Collection::SecurityGroups, &group).ok_or_else(not_found)?["rules"]})))
}

async fn add_rule(State(world): Shared, Path(group): Path<String>, Json(body): Json<Value>) -> Created {
    let mut cloud = world.cloud();
    let mut rules =
        cloud.get(Collection::SecurityGroups, &group).ok_or_else(not_found)?.items("/rules").to_vec();
    let stored = json!({"id": cloud.new_id(), "ethertype": "IPv4", "protocol": {"name": body["protocol"]}});
    let rule = merged(body, &stored);
    rules.push(rule.clone());
    cloud.patch(Collection::SecurityGroups, &group, &json!({"rules": rules}));
    Ok((StatusCode::CREATED, Json(rule)))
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

pub fn groups_in_use(cloud: &Project) -> u64 {
    let count = |collection| cloud.all(collection).len() as u64;
    count(Collection::SecurityGroups) + balancers::GROUPS * count(Collection::LoadBalancers)
}

async fn quotas(State(world): Shared) -> Json<Value> {
    let cloud = world.cloud();
    let count = |collection| cloud.all(collection).len() as u64;
    let sum =
        |collection, amount: &dyn Fn(&Value) -> u64| cloud.all(collection).iter().map(amount).sum::<u64>();
    let hidden_machines = balancers::MACHINES * count(Collection::LoadBalancers);
    let machines = |field: &str| {
        let size = |name: &str| cloud.get(Collection::MachineTypes, name).and_then(|it| it[field].as_u64());
        sum(Collection::Servers, &|server| size(server.text("/machineType")).unwrap_or(0))
            + hidden_machines * size(balancers::FLAVOR).unwrap_or(0)
    };
    let quotas = [
        ("vcpu", 200, machines("vcpus")),
        ("ram", 819_200, machines("ram")),
        ("gigabytes", 4000, sum(Collection::Volumes, &|volume| volume["size"].as_u64().unwrap_or(0))),
        ("volumes", 100, count(Collection::Volumes)),
        ("networks", 10, count(Collection::Networks)),
        (
            "nics",
            100,
            hidden_machines + sum(Collection::Servers, &|server| server.items("/nics").len() as u64),
        ),
        ("publicIps", 10, count(Collection::PublicIps)),
        ("securityGroups", MOST_GROUPS, groups_in_use(&cloud)),
        (
            "securityGroupRules",
            300,
            sum(Collection::SecurityGroups, &|group| group.items("/rules").len() as u64)
                + sum(Collection::LoadBalancers, &|balancer| {
                    balancers::GROUPS * balancer.items("/listeners").len() as u64
                }),
        ),
        ("snapshots", 100, 0),
        ("backups", 100, 0),
        ("backupGigabytes", 4000, 0),
    ];
    let quotas =
        quotas.into_iter().map(|(name, limit, usage)| (name, json!({"limit": limit, "usage": usage})));
    Json(json!({"quotas": quotas.collect::<Value>()}))
}
