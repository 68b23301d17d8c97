//! Object storage's management API.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Value, json};

use super::{Collection, PROJECT_ID, Refusal, Reply, Shared};
use crate::demo::World;

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/", get(Json(json!({"project": PROJECT_ID, "scope": "PUBLIC"}))))
        .route("/buckets", get(list))
        .route("/bucket/{name}", get(one))
}

fn not_found() -> Refusal {
    (
        StatusCode::NOT_FOUND,
        Json(json!({"detail": [{"key": "bucket.not_found", "msg": "The bucket could not be found"}]})),
    )
}

async fn list(State(world): Shared) -> Json<Value> {
    Json(json!({"project": PROJECT_ID, "buckets": world.cloud().all(Collection::Buckets)}))
}

async fn one(State(world): Shared, Path(name): Path<String>) -> Reply {
    let cloud = world.cloud();
    let bucket = cloud.get(Collection::Buckets, &name).ok_or_else(not_found)?;
    Ok(Json(json!({"project": PROJECT_ID, "bucket": bucket})))
}
