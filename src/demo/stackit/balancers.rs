//! Load balancers.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::{Collection, PROJECT_ID, Parameters, REGION, Refusal, Reply, Shared};
use crate::demo::World;

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/quota", get(quota))
        .route("/load-balancers", get(list))
        .route("/load-balancers/{name}", get(one))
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
