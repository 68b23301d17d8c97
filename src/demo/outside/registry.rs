//! `ghcr.io`: an OCI registry with the token flow and one login. Every chart below `stakater/` exists.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::json;

use crate::demo::{
    World,
    json::{decode, sha256},
};

pub const USERNAME: &str = "demo-customer";
pub const PASSWORD: &str = "demo-registry-password";
const TOKEN: &str = "demo-registry-token";
const MANIFEST: &str = "application/vnd.oci.image.manifest.v1+json";

pub fn accepts(username: &str, password: &str) -> bool {
    username == USERNAME && password == PASSWORD
}

pub fn router() -> Router<Arc<World>> {
    Router::new().route("/token", get(token)).route("/v2/", get(ping)).route("/v2/{*path}", get(repository))
}

fn authorization<'a>(headers: &'a HeaderMap, scheme: &str) -> Option<&'a str> {
    headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix(scheme).map(str::trim)
}

async fn token(headers: HeaderMap) -> Response {
    match authorization(&headers, "Basic").map(decode) {
        Some(login)
            if login.split_once(':').is_some_and(|(username, password)| accepts(username, password)) =>
        {
            Json(json!({"token": TOKEN})).into_response()
        }
        Some(_) => error(StatusCode::FORBIDDEN, "DENIED", "denied"),
        None => error(StatusCode::UNAUTHORIZED, "UNAUTHORIZED", "authentication required"),
    }
}

async fn ping(headers: HeaderMap) -> Response {
    challenge(&headers, "user/image").unwrap_or_else(|| Json(json!({})).into_response())
}

async fn repository(Path(path): Path<String>, headers: HeaderMap) -> Response {
    let Some((name, rest)) = path.rsplit_once("/manifests/").or_else(|| path.rsplit_once("/tags/")) else {
        return error(StatusCode::NOT_FOUND, "UNSUPPORTED", "the demo serves only tags and manifests");
    };
    if let Some(challenge) = challenge(&headers, name) {
        return challenge;
    }
    if !name.starts_with("stakater/") {
        return error(StatusCode::FORBIDDEN, "DENIED", "requested access to the resource is denied");
    }
    if rest == "list" {
        return Json(json!({"name": name, "tags": ["1.4.0", "1.4.2"]})).into_response();
    }
    let blob = |kind: &str| json!({"mediaType": kind, "digest": format!("sha256:{}", sha256(format!("{path} {kind}"))), "size": 512});
    let manifest = json!({"schemaVersion": 2, "mediaType": MANIFEST,
        "config": blob("application/vnd.cncf.helm.config.v1+json"),
        "layers": [blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip")]})
    .to_string();
    let digest = format!("sha256:{}", sha256(&manifest));
    ([("content-type", MANIFEST), ("docker-content-digest", &digest)], manifest).into_response()
}

fn challenge(headers: &HeaderMap, name: &str) -> Option<Response> {
    (authorization(headers, "Bearer") != Some(TOKEN)).then(|| {
        let challenge = format!(
            r#"Bearer realm="https://ghcr.io/token",service="ghcr.io",scope="repository:{name}:pull""#
        );
        let body = error(StatusCode::UNAUTHORIZED, "UNAUTHORIZED", "authentication required");
        ([(header::WWW_AUTHENTICATE, challenge)], body).into_response()
    })
}

fn error(status: StatusCode, code: &str, message: &str) -> Response {
    (status, Json(json!({"errors": [{"code": code, "message": message}]}))).into_response()
}
