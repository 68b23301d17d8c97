//! Answers the Kubernetes client's reads from the files, in process. There is no socket.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use futures::{StreamExt, stream};
use http::{Method, StatusCode, header};
use jiff::Timestamp;
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::logs::LogName;
use super::{Capture, Selected};
use crate::client::kube::NOT_COLLECTED;
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::world::feed::Query;
use crate::model::world::source::SourceState;

type Parameters = BTreeMap<String, String>;

pub fn service(capture: Arc<Capture>) -> Router {
    let answer = async |State(capture): State<Arc<Capture>>, request: Request| {
        if request.method() != Method::GET {
            return refusal(StatusCode::METHOD_NOT_ALLOWED, "the files are read-only");
        }
        let (head, _) = request.into_parts();
        let reply = tokio::task::spawn_blocking(move || capture.answer(&head)).await;
        reply.unwrap_or_else(|_| refusal(NOT_COLLECTED, "the files could not be read"))
    };
    Router::new().fallback(answer).with_state(capture)
}

fn refusal(code: StatusCode, message: &str) -> Response {
    (code, Json(json!({"kind": "Status", "code": code.as_u16(), "message": message}))).into_response()
}

fn not_collected(what: &str, state: &SourceState) -> Response {
    refusal(NOT_COLLECTED, &format!("{what} not collected ({})", state.reason()))
}

/// A stream that says this much and then stays open, since the files never change.
fn then_quiet(text: String) -> Response {
    let chunks = stream::once(async { Ok::<_, Infallible>(text) }).chain(stream::pending());
    Body::from_stream(chunks).into_response()
}

impl Capture {
    fn answer(&self, request: &http::request::Parts) -> Response {
        let query = request.uri.query().unwrap_or_default();
        let parameters: Parameters = url::form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        let parts: Vec<_> = request
            .uri
            .path()
            .split('/')
            .skip(1)
            .map(|part| percent_decode_str(part).decode_utf8_lossy())
            .collect();
        let parts: Vec<&str> = parts.iter().map(|part| &**part).collect();
        let unknown = || refusal(NOT_COLLECTED, "that is not in the files");
        let (group, rest) = match &parts[..] {
            ["api", _, rest @ ..] => ("", rest),
            ["apis", group, _, rest @ ..] => (*group, rest),
            _ => return unknown(),
        };
        let (namespace, plural, rest) = match rest {
            ["namespaces", namespace, plural, rest @ ..] => (Some(*namespace), *plural, rest),
            [plural, rest @ ..] => (None, *plural, rest),
            [] => return unknown(),
        };
        if let (Some(namespace), "pods", [pod, "log"]) = (namespace, plural, rest) {
            return self.log(namespace, pod, &parameters);
        }
        let is_meant = |resource: &&ApiResource| resource.kind.group == group && resource.plural == plural;
        let Some(resource) = self.kinds.values().find(is_meant) else {
            return refusal(NOT_COLLECTED, &format!("{plural} were not collected"));
        };
        let accept = request.headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
        let query = Query {
            namespace: namespace.map(str::to_owned),
            labels: parameters.get("labelSelector").cloned(),
            fields: parameters.get("fieldSelector").cloned(),
            metadata_only: accept.is_some_and(|accept| accept.contains("as=PartialObjectMetadata")),
            ..Query::all(resource.kind.clone())
        };
        match rest {
            [] if parameters.contains_key("watch") => then_quiet(String::new()),
            [] => self.list(resource, &query),
            [name] => self.object(name, query),
            _ => unknown(),
        }
    }

    fn list(&self, resource: &ApiResource, query: &Query) -> Response {
        let Selected { state, objects, .. } = self.select(query);
        if objects.is_empty() && !state.is_known() {
            return not_collected(&format!("{} were", resource.qualified_plural()), &state);
        }
        let items: Vec<&str> = objects.iter().map(|(_, object)| &*object.json).collect();
        let body = format!(
            r#"{{"kind":"List","metadata":{{"resourceVersion":"1"}},"items":[{}]}}"#,
            items.join(",")
        );
        let mut reply = ([(header::CONTENT_TYPE, "application/json")], body).into_response();
        if let (false, Ok(warning)) = (state.is_known(), format!("299 - {:?}", state.reason()).parse()) {
            reply.headers_mut().insert(header::WARNING, warning);
        }
        reply
    }

    fn object(&self, name: &str, query: Query) -> Response {
        let what = query.kind.at(query.namespace.as_deref().unwrap_or_default(), name);
        let Selected { state, objects, .. } =
            self.select(&Query { fields: Some(format!("metadata.name={name}")), ..query });
        match objects.first() {
            Some((_, object)) => Json(object.value()).into_response(),
            None if state.is_known() => {
                refusal(StatusCode::NOT_FOUND, &format!("{what} was not in the cluster"))
            }
            None => not_collected(&format!("{what} was"), &state),
        }
    }

    fn log(&self, namespace: &str, pod: &str, parameters: &Parameters) -> Response {
        let is_set = |name: &str| parameters.get(name).is_some_and(|value| value == "true");
        let name = LogName {
            namespace: namespace.to_owned(),
            pod: pod.to_owned(),
            container: parameters.get("container").cloned().unwrap_or_default(),
            is_previous: is_set("previous"),
        };
        let text = match self.logs.read(&name) {
            Some(Ok(text)) => text,
            Some(Err(error)) => return refusal(NOT_COLLECTED, &format!("the log cannot be read: {error}")),
            None => return refusal(NOT_COLLECTED, "this log was not collected"),
        };
        let since = parameters.get("sinceTime").and_then(|time| time.parse::<Timestamp>().ok());
        let most = parameters.get("tailLines").and_then(|lines| lines.parse().ok()).unwrap_or(usize::MAX);
        // `oc` collects logs with the kubelet's time before each line.
        let shown = |line| match str::split_once(line, ' ').map(|(time, rest)| (time.parse().ok(), rest)) {
            Some((time @ Some(_), _)) if time < since => None,
            Some((Some(_), rest)) if !is_set("timestamps") => Some(rest),
            _ => Some(line),
        };
        let lines: Vec<&str> = text.lines().rev().take(most).filter_map(shown).collect();
        let text: String = lines.into_iter().rev().flat_map(|line| [line, "\n"]).collect();
        if is_set("follow") && !name.is_previous { then_quiet(text) } else { text.into_response() }
    }
}
