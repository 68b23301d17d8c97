//! Load balancers.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::{get, put},
};
use serde_json::{Value, json};

use super::{Collection, PROJECT_ID, Parameters, REGION, Refusal, Reply, Shared, merged};
use crate::demo::{World, json::Fields};

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/quota", get(quota))
        .route("/load-balancers", get(list).post(create))
        .route("/load-balancers/{name}", get(one).delete(delete))
        .route("/load-balancers/{name}/target-pools/{pool}", put(replace_pool))
}

fn not_found() -> Refusal {
    (StatusCode::NOT_FOUND, Json(json!({"code": 5, "message": "load balancer not found", "details": []})))
}

async fn list(State(world): Shared, Query(query): Parameters) -> Json<Value> {
    let number = |name: &str| query.get(name).and_then(|text| text.parse::<usize>().ok());
    let (start, size) = (number("pageId").unwrap_or(0), number("pageSize").unwrap_or(100).max(1));
    let cloud = world.cloud();
    let all = cloud.all(Collection::LoadBalancers);
    let mut page = json!({"loadBalancers": all.iter().skip(start).take(size).collect::<Vec<_>>()});
    if start.saturating_add(size) < all.len() {
        page["nextPageId"] = (start + size).to_string().into();
    }
    Json(page)
}

async fn one(State(world): Shared, Path(name): Path<String>) -> Reply {
    world.cloud().get(Collection::LoadBalancers, &name).cloned().map(Json).ok_or_else(not_found)
}

async fn quota(State(world): Shared) -> Json<Value> {
    let used = world.cloud().all(Collection::LoadBalancers).len();
    Json(
        json!({"projectId": PROJECT_ID, "region": REGION, "maxLoadBalancers": 10, "usedLoadBalancers": used}),
    )
}

async fn create(State(world): Shared, Json(body): Json<Value>) -> Reply {
    let (mut cloud, name) = (world.cloud(), body.text("/name").to_owned());
    if cloud.get(Collection::LoadBalancers, &name).is_some() {
        return Err((
            StatusCode::CONFLICT,
            Json(json!({"code": 6, "message": "already exists", "details": []})),
        ));
    }
    let address = super::servers::free_address(&cloud, body.text("/networks/0/networkId"), 200);
    let has_address = body["externalAddress"].is_null()
        || cloud.all(Collection::PublicIps).iter().any(|reserved| reserved["ip"] == body["externalAddress"]);
    // As on STACKIT, a bad address shows only later, and the status stays pending.
    let outcome = match has_address && address.is_some() {
        true => json!({"status": "STATUS_READY"}),
        false => {
            json!({"errors": [{"type": "TYPE_FIP_NOT_CONFIGURED", "description": "the address cannot be used"}]})
        }
    };
    let stored =
        json!({"status": "STATUS_PENDING", "region": REGION, "version": "1", "privateAddress": address});
    let balancer = merged(body, &stored);
    cloud.apply(Collection::LoadBalancers, &balancer);
    cloud.transition(Collection::LoadBalancers, &name, &json!({}), 600, outcome);
    Ok(Json(balancer))
}

async fn replace_pool(
    State(world): Shared,
    Path((name, pool)): Path<(String, String)>,
    Json(body): Json<Value>,
) -> Reply {
    let mut cloud = world.cloud();
    let mut pools =
        cloud.get(Collection::LoadBalancers, &name).ok_or_else(not_found)?.items("/targetPools").to_vec();
    *pools.iter_mut().find(|known| known["name"] == pool).ok_or_else(not_found)? = body.clone();
    let changed =
        json!({"targetPools": pools, "version": cloud.next_number().to_string(), "status": "STATUS_PENDING"});
    cloud.transition(Collection::LoadBalancers, &name, &changed, 200, json!({"status": "STATUS_READY"}));
    Ok(Json(body))
}

async fn delete(State(world): Shared, Path(name): Path<String>) -> Json<Value> {
    world.cloud().transition(
        Collection::LoadBalancers,
        &name,
        &json!({"status": "STATUS_TERMINATING"}),
        300,
        Value::Null,
    );
    Json(json!({}))
}
