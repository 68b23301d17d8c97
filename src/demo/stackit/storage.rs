//! Object storage's management API.

use std::sync::{Arc, MutexGuard};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::{delete, get, post},
};
use serde_json::{Value, json};

use super::{Collection, Created, PROJECT_ID, Parameters, Project, REGION, Refusal, Reply, Shared, merged};
use crate::demo::{
    World,
    json::{Fields, sha256},
};

pub fn router() -> Router<Arc<World>> {
    Router::new()
        .route("/", get(status).post(enable))
        .route("/buckets", get(buckets))
        .route("/bucket/{name}", get(bucket).post(create_bucket).delete(delete_bucket))
        .route("/credentials-groups", get(groups))
        .route("/credentials-group", post(create_group))
        .route("/credentials-group/{id}", delete(delete_group))
        .route("/access-keys", get(keys))
        .route("/access-key", post(create_key))
        .route("/access-key/{id}", delete(delete_key))
}

fn refuse(status: StatusCode, key: &str, why: &str) -> Refusal {
    (status, Json(json!({"detail": [{"key": key, "msg": why}]})))
}

fn not_found(what: &str) -> Refusal {
    refuse(StatusCode::NOT_FOUND, &format!("{what}.not_found"), &format!("The {what} could not be found"))
}

fn reply(fields: Value) -> Json<Value> {
    Json(merged(json!({"project": PROJECT_ID}), &fields))
}

fn enabled(world: &World) -> Result<MutexGuard<'_, Project>, Refusal> {
    let is_enabled =
        |cloud: &MutexGuard<Project>| cloud.has_object_storage || !cloud.all(Collection::Buckets).is_empty();
    Some(world.cloud()).filter(is_enabled).ok_or_else(|| not_found("project"))
}

async fn status(State(world): Shared) -> Reply {
    enabled(&world).map(|_| reply(json!({"scope": "PUBLIC"})))
}

async fn enable(State(world): Shared) -> Json<Value> {
    world.cloud().has_object_storage = true;
    reply(json!({"scope": "PUBLIC"}))
}

fn located(world: &World, bucket: &Value) -> Value {
    let url = format!("{}/s3/{}", world.stackit_url, bucket.text("/name"));
    json!({"name": bucket["name"], "region": REGION, "objectLockEnabled": false, "urlPathStyle": url, "urlVirtualHostedStyle": url})
}

async fn buckets(State(world): Shared) -> Reply {
    let all: Vec<_> =
        enabled(&world)?.all(Collection::Buckets).iter().map(|bucket| located(&world, bucket)).collect();
    Ok(reply(json!({"buckets": all})))
}

async fn bucket(State(world): Shared, Path(name): Path<String>) -> Reply {
    let cloud = enabled(&world)?;
    Ok(reply(
        json!({"bucket": located(&world, cloud.get(Collection::Buckets, &name).ok_or_else(|| not_found("bucket"))?)}),
    ))
}

async fn create_bucket(State(world): Shared, Path(name): Path<String>) -> Created {
    let mut cloud = enabled(&world)?;
    if cloud.get(Collection::Buckets, &name).is_some() {
        return Err(refuse(StatusCode::CONFLICT, "bucket.exists", "The name is taken"));
    }
    cloud.apply(Collection::Buckets, &json!({"name": name}));
    Ok((StatusCode::CREATED, reply(json!({"bucket": name}))))
}

async fn delete_bucket(State(world): Shared, Path(name): Path<String>) -> Reply {
    let mut cloud = enabled(&world)?;
    cloud.get(Collection::Buckets, &name).ok_or_else(|| not_found("bucket"))?;
    if cloud.objects.keys().any(|key| key.starts_with(&format!("{name}/"))) {
        return Err(refuse(StatusCode::UNPROCESSABLE_ENTITY, "bucket.not_empty", "The bucket is not empty"));
    }
    cloud.remove(Collection::Buckets, &name);
    Ok(reply(json!({"bucket": name})))
}

fn shown_group(group: &Value) -> Value {
    let urn = format!("urn:sgws:identity::1:group/{}", group.text("/id"));
    json!({"credentialsGroupId": group["id"], "displayName": group["name"], "urn": urn})
}

async fn groups(State(world): Shared) -> Reply {
    let all: Vec<_> = enabled(&world)?.all(Collection::CredentialsGroups).iter().map(shown_group).collect();
    Ok(reply(json!({"credentialsGroups": all})))
}

async fn create_group(State(world): Shared, Json(body): Json<Value>) -> Created {
    let mut cloud = enabled(&world)?;
    let group = json!({"id": cloud.new_id(), "name": body["displayName"]});
    cloud.apply(Collection::CredentialsGroups, &group);
    Ok((StatusCode::CREATED, reply(json!({"credentialsGroup": shown_group(&group)}))))
}

async fn delete_group(State(world): Shared, Path(id): Path<String>) -> Reply {
    let mut cloud = enabled(&world)?;
    cloud.get(Collection::CredentialsGroups, &id).ok_or_else(|| not_found("group"))?;
    if cloud.all(Collection::AccessKeys).iter().any(|key| key["group"] == id) {
        return Err(refuse(StatusCode::UNPROCESSABLE_ENTITY, "group.not_empty", "The group has keys"));
    }
    cloud.remove(Collection::CredentialsGroups, &id);
    Ok(reply(json!({"credentialsGroupId": id})))
}

async fn keys(State(world): Shared, Query(query): Parameters) -> Reply {
    let cloud = enabled(&world)?;
    let own = cloud
        .all(Collection::AccessKeys)
        .iter()
        .filter(|key| key["group"] == json!(query.get("credentials-group")));
    let shown =
        own.map(|key| json!({"keyId": key["id"], "displayName": "****", "expires": key.text("/expires")}));
    Ok(reply(json!({"accessKeys": shown.collect::<Vec<_>>()})))
}

async fn create_key(State(world): Shared, Query(query): Parameters, Json(body): Json<Value>) -> Created {
    let mut cloud = enabled(&world)?;
    let group =
        query.get("credentials-group").filter(|id| cloud.get(Collection::CredentialsGroups, id).is_some());
    let (group, id) = (group.ok_or_else(|| not_found("group"))?, cloud.new_id());
    let access_key = sha256(&id)[..20].to_uppercase();
    cloud.apply(
        Collection::AccessKeys,
        &json!({"id": id, "group": group, "accessKey": access_key, "expires": body["expires"]}),
    );
    let key = json!({"project": PROJECT_ID, "keyId": id, "displayName": "****", "accessKey": access_key,
        "secretAccessKey": format!("demo-s3-secret-{}", &sha256(&access_key)[..24]), "expires": body["expires"]});
    Ok((StatusCode::CREATED, Json(key)))
}

async fn delete_key(State(world): Shared, Path(id): Path<String>) -> Reply {
    let mut cloud = enabled(&world)?;
    cloud.get(Collection::AccessKeys, &id).ok_or_else(|| not_found("key"))?;
    cloud.remove(Collection::AccessKeys, &id);
    Ok(reply(json!({"keyId": id})))
}
