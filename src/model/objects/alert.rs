//! Firing alerts, as Prometheus and Alertmanager list them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::k8s;
use super::openshift::{CLUSTER_OPERATOR, POOL};
use crate::model::text::json::{items, owned_text, text};
use crate::model::text::redact;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Key, Kind, ObjectRef};

const LONGEST_MESSAGE: usize = 400;

pub fn feed() -> Feed<Alert> {
    Feed::external("alerts")
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alert {
    pub name: String,
    pub severity: String,
    pub namespace: String,
    /// What its labels name, the most telling first.
    pub objects: Vec<ObjectRef>,
    pub message: String,
    pub since: Option<Timestamp>,
}

/// From Prometheus' list of alerts or of rules, or from Alertmanager's. `None` if it is none of those.
pub fn firing(reply: &Value) -> Option<Vec<(Key, Alert)>> {
    let data = &reply["data"];
    [reply, &data["alerts"], &data["groups"]].into_iter().find(|list| list.is_array())?;
    let rules = items(&data["groups"]).flat_map(|group| items(&group["rules"]));
    let all = items(reply).chain(items(&data["alerts"])).chain(rules.flat_map(|rule| items(&rule["alerts"])));
    let alerts = all.filter(|it| it["state"] == "firing" || it["status"]["state"] == "active").map(Alert::of);
    // Such alerts as Watchdog always fire.
    let alerts = alerts.filter(|alert| !alert.name.is_empty() && alert.severity != "none");
    Some(alerts.map(|alert| (alert.key(), alert)).collect())
}

impl Alert {
    fn of(alert: &Value) -> Self {
        let (labels, annotations) = (&alert["labels"], &alert["annotations"]);
        let said = ["description", "message", "summary"].iter().find_map(|name| annotations[name].as_str());
        let said = redact::text(said.unwrap_or_default());
        let mut message = said.split_whitespace().collect::<Vec<_>>().join(" ");
        message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
        Self {
            name: owned_text(&labels["alertname"]),
            severity: owned_text(&labels["severity"]),
            namespace: owned_text(&labels["namespace"]),
            objects: named(labels),
            message,
            since: ["activeAt", "startsAt"].iter().find_map(|name| alert[name].as_str()?.parse().ok()),
        }
    }

    fn key(&self) -> Key {
        let objects: String = self.objects.iter().map(|object| format!(" {object}")).collect();
        Key::new("", &format!("{} {} {}{objects}", self.name, self.severity, self.namespace))
    }

    pub fn is_critical(&self) -> bool {
        self.severity == "critical"
    }
}

fn named(labels: &Value) -> Vec<ObjectRef> {
    let label = |name: &str| labels[name].as_str().filter(|value| !value.is_empty());
    let beside = |(name, kind): (&str, Kind)| Some(kind.at(label("namespace")?, label(name)?));
    let namespaced = [
        ("persistentvolumeclaim", k8s::VOLUME_CLAIM),
        ("deployment", k8s::DEPLOYMENT),
        ("statefulset", k8s::STATEFUL_SET),
        ("daemonset", k8s::DAEMON_SET),
        ("job_name", k8s::JOB),
        ("poddisruptionbudget", k8s::DISRUPTION_BUDGET),
        ("horizontalpodautoscaler", k8s::AUTOSCALER),
        ("resourcequota", k8s::RESOURCE_QUOTA),
    ];
    let (operator, pool) = (
        label("name").filter(|_| text(&labels["alertname"]).starts_with("ClusterOperator")),
        label("pool").filter(|_| labels["namespace"] == "openshift-machine-config-operator"),
    );
    let node = label("node").or(label("instance").filter(|_| labels["job"] == "node-exporter"));
    let global = [(operator, CLUSTER_OPERATOR), (pool, POOL), (node, k8s::NODE)];
    let global = global.into_iter().filter_map(|(name, kind)| Some(kind.named(name?)));
    let mut objects: Vec<_> = namespaced.into_iter().filter_map(beside).chain(global).collect();
    // Beside another label, these two mostly name the exporter and not the subject.
    if objects.is_empty() {
        objects.extend([("pod", k8s::POD), ("service", k8s::SERVICE)].into_iter().find_map(beside));
    }
    objects
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_fires_counts_in_each_form_and_its_subject_is_not_its_exporter() {
        let labels = json!({"alertname": "KubeDeploymentReplicasMismatch", "namespace": "shop",
            "deployment": "web", "pod": "kube-state-metrics-1", "severity": "warning"});
        let other = json!({"alertname": "Other"});
        let watchdog = json!({"state": "firing", "labels": {"alertname": "Watchdog", "severity": "none"}});
        let alerts =
            json!([{"state": "firing", "labels": labels}, {"state": "pending", "labels": other}, watchdog]);
        let managed = json!([{"status": {"state": "active"}, "labels": labels},
            {"status": {"state": "suppressed"}, "labels": other}]);
        let rules = json!({"data": {"groups": [{"rules": [{"type": "recording"}, {"alerts": alerts}]}]}});
        for reply in [json!({"data": {"alerts": alerts}}), rules, managed] {
            let objects: Vec<_> = firing(&reply).unwrap().into_iter().map(|(_, it)| it.objects).collect();
            assert_eq!(objects, [[k8s::DEPLOYMENT.at("shop", "web")]]);
        }
        assert_eq!(firing(&json!({"status": "error"})), None);
    }
}
