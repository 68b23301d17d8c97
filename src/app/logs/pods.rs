//! Finds the containers behind a log's subject.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::Value;

use crate::client::kube::Cluster;
use crate::model::logs::{Origin, Subject};
use crate::model::objects::k8s::POD;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::{items, owned_text, text};
use crate::model::world::feed::Query;
use crate::model::world::object::ObjectRef;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Container {
    pub origin: Arc<Origin>,
    pub pod: ObjectRef,
    /// A StatefulSet's new pod has the old one's name.
    pub pod_uid: String,
    pub restarts: u64,
    pub started: Option<Timestamp>,
    pub state: State,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    /// With the reason, such as `CrashLoopBackOff`.
    Waiting(String),
    /// Also when the pod does not say.
    Running,
    Ended,
}

impl Container {
    /// What has happened since it was `earlier`, if this is another run.
    pub fn news_since(&self, earlier: &Self) -> Option<String> {
        if self.pod_uid != earlier.pod_uid {
            return Some("the pod was replaced".to_owned());
        }
        (self.restarts != earlier.restarts).then(|| format!("restart {}", self.restarts))
    }
}

/// The newest pods come first.
pub async fn containers(cluster: &Cluster, subject: &Subject) -> Result<Vec<Container>> {
    let explain = |error: crate::client::kube::ApiError| error.explain(&cluster.target().server);
    let (namespace, labels) = match subject {
        Subject::Labels(query) => (Some(query.namespace.clone()), query.labels.clone()),
        Subject::Object(object) => {
            let Some(live) = cluster.get(object).await.map_err(explain)? else { return Ok(Vec::new()) };
            if object.kind == POD {
                return Ok(of_pod(&live));
            }
            (object.namespace.clone(), selector(&live["spec"]["selector"]))
        }
    };
    // An empty selector would stand for every pod of the namespace.
    if labels.is_empty() {
        return Err(Error::failed(format!("{subject} selects no pods")));
    }
    let query = Query { namespace, labels: Some(labels), ..Query::all(POD) };
    let mut pods = cluster.list(&query).await.map_err(explain)?;
    pods.sort_by_key(|pod| std::cmp::Reverse(owned_text(&pod["metadata"]["creationTimestamp"])));
    Ok(pods.iter().flat_map(of_pod).collect())
}

/// A Service's selector is a plain map, and a Deployment's has `matchLabels` and `matchExpressions`.
fn selector(selector: &Value) -> String {
    let labels = selector.get("matchLabels").unwrap_or(selector).as_object().into_iter().flatten();
    let labels = labels.filter_map(|(key, value)| Some(format!("{key}={}", value.as_str()?)));
    let expressions = items(&selector["matchExpressions"]).map(|expression| {
        let (key, values) = (owned_text(&expression["key"]), items(&expression["values"]).map(owned_text));
        match text(&expression["operator"]).to_lowercase().as_str() {
            "exists" => key,
            "doesnotexist" => format!("!{key}"),
            operator => format!("{key} {operator} ({})", values.collect::<Vec<_>>().join(",")),
        }
    });
    labels.chain(expressions).collect::<Vec<_>>().join(",")
}

fn of_pod(pod: &Value) -> Vec<Container> {
    const LISTS: [(&str, &str); 3] = [
        ("containers", "containerStatuses"),
        ("initContainers", "initContainerStatuses"),
        ("ephemeralContainers", "ephemeralContainerStatuses"),
    ];
    let (metadata, is_pending) = (&pod["metadata"], pod["status"]["phase"] == "Pending");
    let container = |name: &Value, statuses: &str| {
        let status = items(&pod["status"][statuses]).find(|status| status["name"] == *name);
        let state = match status.map(|status| &status["state"]) {
            Some(state) if state["waiting"].is_object() => {
                State::Waiting(owned_text(&state["waiting"]["reason"]))
            }
            Some(state) if state["terminated"].is_object() => State::Ended,
            None if is_pending => State::Waiting("Pending".to_owned()),
            _ => State::Running,
        };
        Container {
            origin: Arc::new(Origin { pod: owned_text(&metadata["name"]), container: owned_text(name) }),
            pod: POD.at(text(&metadata["namespace"]), text(&metadata["name"])),
            pod_uid: owned_text(&metadata["uid"]),
            restarts: status.and_then(|status| status["restartCount"].as_u64()).unwrap_or(0),
            started: status.and_then(|status| text(&status["state"]["running"]["startedAt"]).parse().ok()),
            state,
        }
    };
    let container = &container;
    (LISTS.iter())
        .flat_map(|(specs, statuses)| {
            items(&pod["spec"][specs]).map(move |spec| container(&spec["name"], statuses))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn both_forms_of_selector_are_read() {
        assert_eq!(selector(&json!({"app": "a", "tier": "b"})), "app=a,tier=b");
        let expressions = json!([
            {"key": "x", "operator": "NotIn", "values": ["1", "2"]},
            {"key": "y", "operator": "Exists"},
            {"key": "z", "operator": "DoesNotExist"},
        ]);
        assert_eq!(selector(&json!({"matchExpressions": expressions})), "x notin (1,2),y,!z");
        assert_eq!(selector(&json!({"matchLabels": {"app": "a"}, "matchExpressions": []})), "app=a");
        assert_eq!(selector(&Value::Null), "");
    }
}
