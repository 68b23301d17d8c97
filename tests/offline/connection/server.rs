//! An API server on loopback that holds nothing but what a test answers, and whose clock can be off.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use futures::FutureExt;
use jiff::fmt::rfc2822::DateTimePrinter;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::support::Upkeel;

const WATCH: std::time::Duration = std::time::Duration::from_secs(2);

pub struct Server {
    pub url: String,
    _runtime: tokio::runtime::Runtime,
}

impl Server {
    pub fn start(answer: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static) -> Self {
        Self::ahead_by(SignedDuration::ZERO, answer)
    }

    pub fn ahead_by(
        skew: SignedDuration,
        answer: impl Fn(&Request) -> Option<Response> + Send + Sync + 'static,
    ) -> Self {
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, answer) = (format!("http://{}", listener.local_addr().unwrap()), Arc::new(answer));
        let serve = move |request: Request| {
            let reply = if request.uri().query().is_some_and(|query| query.contains("watch=true")) {
                let end = tokio::time::sleep(WATCH).map(|()| std::io::Result::Ok("\n"));
                Body::from_stream(end.into_stream()).into_response()
            } else {
                answer(&request).unwrap_or_else(|| list(Vec::new()))
            };
            let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&(Timestamp::now() + skew));
            std::future::ready(([(header::DATE, date.unwrap())], reply))
        };
        runtime.spawn(axum::serve(listener, Router::new().fallback(serve)).into_future());
        Self { url, _runtime: runtime }
    }

    pub fn upkeel(&self) -> Upkeel {
        let upkeel = Upkeel::default();
        log_in(&upkeel, json!({"server": self.url}), json!({"token": "MARK"}));
        upkeel
    }
}

/// Replaces the kubeconfig in one step.
pub fn log_in(upkeel: &Upkeel, cluster: Value, user: Value) {
    let config = json!({
        "clusters": [{"name": "c", "cluster": cluster}], "users": [{"name": "u", "user": user}],
        "contexts": [{"name": "own", "context": {"cluster": "c", "user": "u"}}], "current-context": "own",
    });
    let draft = upkeel.write(".kube/draft", &config.to_string());
    std::fs::rename(&draft, draft.with_file_name("config")).unwrap();
}

pub fn list(items: Vec<Value>) -> Response {
    Json(json!({"metadata": {"resourceVersion": "1"}, "items": items})).into_response()
}

pub fn refusal(code: StatusCode, message: &str) -> Response {
    (code, Json(json!({"kind": "Status", "code": code.as_u16(), "message": message}))).into_response()
}

/// A group of aggregated discovery, from each resource's plural, kind and one verb.
pub fn group(name: &str, resources: &[(&str, &str, &str)]) -> Value {
    let resource = |(plural, kind, verb): &(&str, &str, &str)| json!({"resource": plural, "responseKind": {"kind": kind}, "scope": "Cluster", "verbs": [verb]});
    let resources: Vec<_> = resources.iter().map(resource).collect();
    json!({"metadata": {"name": name}, "versions": [{"version": "v1", "resources": resources}]})
}

/// The server's table of one object.
pub fn table(name: &str, age: &str) -> Response {
    Json(json!({
        "metadata": {"resourceVersion": "1"},
        "columnDefinitions": [{"name": "Name", "type": "string"}, {"name": "Last Seen", "type": "string"}],
        "rows": [{"cells": [name, age], "object": {"metadata": {"name": name, "uid": name}}}],
    }))
    .into_response()
}
