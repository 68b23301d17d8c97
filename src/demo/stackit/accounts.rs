//! Service accounts, their keys, and roles on the project.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::StatusCode,
    routing::{delete, get, patch, post},
};
use serde_json::{Value, json};

use super::{
    Collection, Created, PROJECT_ID, Parameters, Project, Refusal, Reply, Shared, auth, merged, now,
};
use crate::demo::{
    World,
    json::{Fields, suffix},
};

const ROLES: [&str; 5] = ["owner", "editor", "reader", "dns.admin", "dns.reader"];
/// STACKIT's IAM caches. Its Terraform provider waits 5 s after creating an account, and 10 s after a grant.
const CACHE_TIME: Duration = Duration::from_millis(500);

pub fn router() -> Router<Arc<World>> {
    let accounts = format!("/v2/projects/{PROJECT_ID}/service-accounts");
    Router::new()
        .route(&accounts, get(list).post(create))
        .route(&format!("{accounts}/{{email}}"), delete(remove))
        .route(&format!("{accounts}/{{email}}/access-tokens"), get(Json(json!({"items": []}))))
        .route(&format!("{accounts}/{{email}}/keys"), get(keys).post(issue))
        .route(&format!("{accounts}/{{email}}/keys/{{id}}"), delete(revoke))
        .route(&format!("/v2/project/{PROJECT_ID}/members"), get(members))
        .route(&format!("/v2/project/{PROJECT_ID}/roles"), get(roles))
        .route(&format!("/v2/{PROJECT_ID}/members"), patch(add_members))
        .route(&format!("/v2/{PROJECT_ID}/members/remove"), post(remove_members))
}

fn refusal(status: StatusCode, message: &str) -> Refusal {
    let body = json!({"timeStamp": now(), "path": "", "status": status.as_u16(),
        "error": status.canonical_reason(), "message": message});
    (status, Json(body))
}

fn account(project: &Project, email: &str) -> Result<Value, Refusal> {
    let found = project.all(Collection::ServiceAccounts).iter().find(|account| account["email"] == email);
    found.cloned().ok_or_else(|| refusal(StatusCode::NOT_FOUND, "service account not found"))
}

fn is_cached(project: &Project, email: &str) -> bool {
    project.account_changes.get(email).is_some_and(|changed| changed.elapsed() < CACHE_TIME)
}

fn keys_of(project: &Project, email: &str) -> Vec<Value> {
    let own = project.all(Collection::AccountKeys).iter().filter(|key| key["email"] == email);
    own.map(|key| merged(key.clone(), &json!({"email": null}))).collect()
}

async fn list(State(world): Shared) -> Json<Value> {
    Json(json!({"items": world.cloud().all(Collection::ServiceAccounts)}))
}

async fn create(State(world): Shared, Json(body): Json<Value>) -> Created {
    let name = body.text("/name");
    if name.len() > 20 || !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        return Err(refusal(StatusCode::BAD_REQUEST, "name is invalid"));
    }
    let mut project = world.cloud();
    let id = project.new_id();
    let email = format!("{name}-{}@sa.example.com", suffix(&id, 7));
    let account = json!({"id": id, "email": email, "projectId": PROJECT_ID, "internal": false});
    project.apply(Collection::ServiceAccounts, &account);
    project.account_changes.insert(email, Instant::now());
    Ok((StatusCode::CREATED, Json(account)))
}

async fn remove(State(world): Shared, Path(email): Path<String>) -> Result<(), Refusal> {
    let mut project = world.cloud();
    let account = account(&project, &email)?;
    for key in keys_of(&project, &email) {
        project.remove(Collection::AccountKeys, key.text("/id"));
    }
    project.remove(Collection::ServiceAccounts, account.text("/id"));
    Ok(())
}

async fn keys(State(world): Shared, Path(email): Path<String>) -> Reply {
    let project = world.cloud();
    account(&project, &email).map(|_| Json(json!({"items": keys_of(&project, &email)})))
}

async fn issue(State(world): Shared, Path(email): Path<String>, Json(body): Json<Value>) -> Created {
    let mut project = world.cloud();
    if is_cached(&project, &email) {
        return Err(refusal(StatusCode::FORBIDDEN, "access denied"));
    }
    let (account, id) = (account(&project, &email)?, project.new_id());
    let key = json!({"id": id, "active": true, "createdAt": now(), "keyType": "USER_MANAGED",
        "keyOrigin": "GENERATED", "keyAlgorithm": body["algorithm"].as_str().unwrap_or("RSA_2048")});
    project.apply(Collection::AccountKeys, &merged(key.clone(), &json!({"email": email})));
    let file = merged(auth::key_file(&format!("{}/token", world.stackit_url)), &key);
    let credentials = json!({"credentials": {"kid": id, "iss": email, "sub": account["id"]}});
    Ok((StatusCode::CREATED, Json(merged(file, &credentials))))
}

async fn revoke(State(world): Shared, Path((email, id)): Path<(String, String)>) -> Result<(), Refusal> {
    let mut project = world.cloud();
    account(&project, &email).map(|_| project.remove(Collection::AccountKeys, &id))
}

fn of_project(more: Value) -> Json<Value> {
    Json(merged(json!({"resourceId": PROJECT_ID, "resourceType": "project"}), &more))
}

async fn members(State(world): Shared, Query(query): Parameters) -> Json<Value> {
    let project = world.cloud();
    let granted = project.all(Collection::Members).iter().map(|it| merged(it.clone(), &json!({"id": null})));
    let all = granted.chain([json!({"subject": auth::EMAIL, "role": "owner"})]);
    let asked =
        all.filter(|member| query.get("subject").is_none_or(|subject| member["subject"] == **subject));
    of_project(json!({"members": asked.collect::<Vec<_>>()}))
}

async fn roles() -> Json<Value> {
    of_project(
        json!({"roles": ROLES.map(|name| json!({"name": name, "description": name, "permissions": []}))}),
    )
}

fn membership_id(member: &Value) -> String {
    format!("{} {}", member.text("/subject"), member.text("/role"))
}

async fn add_members(State(world): Shared, Json(body): Json<Value>) -> Reply {
    for member in body.items("/members") {
        if !ROLES.contains(&member.text("/role")) {
            return Err(refusal(StatusCode::BAD_REQUEST, "the role does not exist"));
        }
        let (mut project, email) = (world.cloud(), member.text("/subject"));
        if is_cached(&project, email) {
            return Err(refusal(StatusCode::BAD_REQUEST, "the subject does not exist"));
        }
        project.account_changes.insert(email.to_owned(), Instant::now());
        project.apply(Collection::Members, &merged(member.clone(), &json!({"id": membership_id(member)})));
    }
    Ok(of_project(json!({"members": body["members"]})))
}

async fn remove_members(State(world): Shared, Json(body): Json<Value>) -> Json<Value> {
    for member in body.items("/members") {
        world.cloud().remove(Collection::Members, &membership_id(member));
    }
    of_project(json!({"members": body["members"]}))
}
