//! Writes that the server answers, though not as was hoped.

use serde_json::json;

use crate::support::{ControlPlane, eventually};

#[test]
#[ignore = "needs control-plane"]
fn a_pod_that_stays_terminating_and_a_refused_write_are_told_as_they_are() {
    let plane = ControlPlane::start(&[]);
    let pod = |name: &str, finalizers: &[&str]| {
        json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": "default", "finalizers": finalizers},
               "spec": {"containers": [{"name": "c", "image": "c"}]}})
    };
    let account = json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default", "namespace": "default"}});
    plane.apply(&[account, pod("held", &["example.com/hold"])]);
    plane.kubectl(&["delete", "pod", "held", "--wait=false"]);
    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":pods\r").shows_row(&["▶", "held"]);
    console.press("\x04").shows("to confirm").press("held\r").shows("finalizer example.com/hold holds it");
    plane.patch("pod/held", json!({"metadata": {"finalizers": null}}));
    console.shows("Done: Delete");

    // Its Service does not exist, so the API server calls nobody.
    plane.apply(&[pod("guarded", &[]), json!({
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration", "metadata": {"name": "gate"},
        "webhooks": [{"name": "gate.example.com", "sideEffects": "None", "admissionReviewVersions": ["v1"],
                      "clientConfig": {"service": {"name": "absent", "namespace": "default"}},
                      "rules": [{"apiGroups": [""], "apiVersions": ["v1"], "operations": ["DELETE"], "resources": ["pods"]}]}],
    })]);
    eventually("the webhook is in force", || {
        plane.try_kubectl(&["delete", "pod", "guarded", "--dry-run=server"], "").is_err()
    });
    console.shows_row(&["▶", "guarded"]).press("\x04").shows("to confirm").press("guarded\r");
    console.shows("refused, so nothing was changed");
}
