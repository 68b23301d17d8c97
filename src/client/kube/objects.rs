//! Requests about single objects, and about the user's identity and rights.

use std::fmt;
use std::sync::PoisonError;
use std::time::Duration;

use http::{Method, StatusCode};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{ApiError, ApiResult, Cluster, Discoverer, JSON, REQUEST_TIMEOUT};
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::objects::k8s::identity::Identity;
use crate::model::objects::k8s::{NAMESPACE, NODE, SECRET};
use crate::model::text::redact;
use crate::model::world::feed::Query;
use crate::model::world::object::{Kind, ObjectRef};

const KUBELET_TIMEOUT: Duration = Duration::from_secs(5);
const PROJECT: Kind = Kind::new("project.openshift.io", "Project");
/// Names come from other objects' fields, so they must not be able to change the path.
const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b':');

pub const METADATA_LIST: &str =
    "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

/// One RBAC permission.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Right {
    pub verb: &'static str,
    pub group: String,
    pub resource: String,
    pub subresource: &'static str,
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for Right {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.verb, self.resource)?;
        let parts = [
            ("/", self.subresource),
            (" named ", &self.name),
            (" in API group ", &self.group),
            (", namespace ", &self.namespace),
        ];
        parts
            .iter()
            .filter(|(_, part)| !part.is_empty())
            .try_for_each(|(joint, part)| write!(f, "{joint}{part}"))
    }
}

fn version_path(group: &str, version: &str) -> String {
    if group.is_empty() { format!("/api/{version}") } else { format!("/apis/{group}/{version}") }
}

fn scope_path(resource: &ApiResource, namespace: Option<&str>) -> String {
    let base = version_path(&resource.kind.group, &resource.version);
    match namespace.filter(|_| resource.namespaced) {
        Some(namespace) => {
            format!("{base}/namespaces/{}/{}", utf8_percent_encode(namespace, SEGMENT), resource.plural)
        }
        None => format!("{base}/{}", resource.plural),
    }
}

/// The path of a list or a watch, with the query's selectors and these parameters.
pub fn collection_path(resource: &ApiResource, query: &Query, parameters: &[(&str, &str)]) -> String {
    let mut pairs = url::form_urlencoded::Serializer::new(String::new());
    pairs.extend_pairs(query.labels.iter().map(|selector| ("labelSelector", selector)));
    pairs.extend_pairs(query.fields.iter().map(|selector| ("fieldSelector", selector)));
    pairs.extend_pairs(parameters.iter().filter(|(_, value)| !value.is_empty()));
    format!("{}?{}", scope_path(resource, query.namespace.as_deref()), pairs.finish())
}

impl Cluster {
    /// A kind that the server does not serve is a 404.
    pub async fn resource(&self, kind: &Kind) -> ApiResult<ApiResource> {
        let cached =
            |kind: &Kind| self.0.resources.lock().unwrap_or_else(PoisonError::into_inner).get(kind).cloned();
        if let Some(resource) = ApiResource::built_in(kind).or_else(|| cached(kind)) {
            return Ok(resource);
        }
        if let Some(capture) = self.capture() {
            return Err(super::offline::unknown_kind(capture, kind));
        }
        Discoverer::new(self.clone()).poll(REQUEST_TIMEOUT).await?;
        cached(kind).ok_or_else(|| match cached(&ApiResource::group_down(&kind.group).kind) {
            Some(_) => ApiError::NotSent(format!("the API group {} is down", kind.group)),
            None => ApiError::Refused {
                code: StatusCode::NOT_FOUND,
                message: format!("the cluster has no kind {}", kind.qualified()),
            },
        })
    }

    pub async fn path(&self, object: &ObjectRef) -> ApiResult<String> {
        if matches!(object.name.as_str(), "" | "." | "..") {
            return Err(ApiError::NotSent(format!("{:?} is not an object's name", object.name)));
        }
        let scope = scope_path(&self.resource(&object.kind).await?, object.namespace.as_deref());
        Ok(format!("{scope}/{}", utf8_percent_encode(&object.name, SEGMENT)))
    }

    /// The whole live object, secrets included. `None` if it or its kind does not exist.
    pub async fn get(&self, object: &ObjectRef) -> ApiResult<Option<Value>> {
        match async { self.call(Method::GET, &self.path(object).await?, None).await }.await {
            Err(error) if error.is(StatusCode::NOT_FOUND) => Ok(None),
            Ok(secret) if object.kind == SECRET => {
                redact::remember_secret(&secret);
                Ok(Some(secret))
            }
            reply => reply.map(Some),
        }
    }

    /// The API server reaches a kubelet over TLS, which fails while that has no serving certificate.
    pub async fn reach_kubelet(&self, node: &str) -> ApiResult<()> {
        let path = format!("{}/proxy/healthz", self.path(&NODE.named(node)).await?);
        self.fetch(Method::GET, &path, &[], Vec::new(), KUBELET_TIMEOUT).await.map(drop)
    }

    /// The names of the namespaces, or else of the OpenShift projects that the user has rights in.
    pub async fn namespace_names(&self) -> ApiResult<Vec<String>> {
        let list = |kind| async { self.list(&Query { metadata_only: true, ..Query::all(kind) }).await };
        let all = match list(NAMESPACE).await {
            Err(error) if error.is(StatusCode::FORBIDDEN) => list(PROJECT).await.or(Err(error)),
            all => all,
        };
        Ok(all?.iter().filter_map(|it| Some(it["metadata"]["name"].as_str()?.to_owned())).collect())
    }

    /// A short list, in one request.
    pub async fn list(&self, query: &Query) -> ApiResult<Vec<Value>> {
        let path = collection_path(&self.resource(&query.kind).await?, query, &[]);
        let accept = if query.metadata_only { METADATA_LIST } else { JSON };
        let mut list = self.read(&path, accept, REQUEST_TIMEOUT).await?;
        match list.get_mut("items").map(Value::take) {
            Some(Value::Array(items)) => {
                items.iter().filter(|_| query.kind == SECRET).for_each(redact::remember_secret);
                Ok(items)
            }
            Some(Value::Null) => Ok(Vec::new()),
            _ => Err(ApiError::not_json()),
        }
    }

    pub async fn create(&self, object: &ObjectRef, manifest: &Value) -> ApiResult<Value> {
        let scope = scope_path(&self.resource(&object.kind).await?, object.namespace.as_deref());
        self.call(Method::POST, &format!("{scope}?fieldManager=upkeel"), Some((JSON, manifest))).await
    }

    pub async fn merge_patch(&self, object: &ObjectRef, patch: &Value) -> ApiResult<Value> {
        let path = format!("{}?fieldManager=upkeel", self.path(object).await?);
        self.call(Method::PATCH, &path, Some(("application/merge-patch+json", patch))).await
    }

    pub async fn may(&self, right: &Right) -> ApiResult<bool> {
        let review = json!({
            "apiVersion": "authorization.k8s.io/v1", "kind": "SelfSubjectAccessReview",
            "spec": {"resourceAttributes": {
                "verb": right.verb, "group": right.group, "resource": right.resource,
                "subresource": right.subresource, "namespace": right.namespace, "name": right.name,
            }},
        });
        let path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
        let reply = self.call(Method::POST, path, Some((JSON, &review))).await?;
        reply["status"]["allowed"].as_bool().ok_or_else(ApiError::not_json)
    }

    /// What the server will not tell stays empty.
    pub async fn identity(&self) -> Identity {
        let review = json!({"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"});
        let (review, version) = tokio::join!(
            self.call(
                Method::POST,
                "/apis/authentication.k8s.io/v1/selfsubjectreviews",
                Some((JSON, &review))
            ),
            self.call(Method::GET, "/version", None),
        );
        let field =
            |reply: ApiResult<Value>, pointer| Some(reply.ok()?.pointer(pointer)?.as_str()?.to_owned());
        Identity {
            user: field(review, "/status/userInfo/username"),
            kubernetes_version: field(version, "/gitVersion"),
        }
    }
}
