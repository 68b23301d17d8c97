//! The cloud controller manager and the CSI driver.

use serde_json::{Value, json};

use super::CloudProvider;
use crate::domain::testing::{NOW, World, event, with};
use crate::model::findings::finding::Finding;

const LONG_AGO: &str = "2026-01-01T00:00:00Z";
const CONFIG: &str = "{global: {projectId: p, region: eu01}, loadBalancer: {networkId: net}}";

fn findings(objects: &[Value]) -> Vec<Finding> {
    World::new(objects.to_vec()).analyse(&mut CloudProvider).findings
}

fn rules(objects: &[Value]) -> Vec<String> {
    findings(objects).iter().map(|finding| finding.id.rule().to_owned()).collect()
}

fn workload(kind: &str, namespace: &str, name: &str) -> Value {
    let container = json!({"image": "x/cloud-controller-manager", "args": ["--cloud-config=/c/cloud.yaml"],
        "env": [{"name": "STACKIT_SERVICE_ACCOUNT_KEY_PATH", "value": "/k/sa_key.json"}],
        "volumeMounts": [{"name": "c", "mountPath": "/c"}]});
    let volumes = json!([{"name": "c", "configMap": {"name": "stackit-cloud-config"}},
        {"name": "k", "secret": {"secretName": "stackit-cloud-secret"}}]);
    json!({"apiVersion": "apps/v1", "kind": kind,
        "metadata": {"name": name, "namespace": namespace, "creationTimestamp": LONG_AGO},
        "spec": {"template": {"spec": {"containers": [container], "volumes": volumes}}}, "status": {"availableReplicas": 1}})
}

fn ccm() -> Value {
    workload("Deployment", "kube-system", "stackit-cloud-controller-manager")
}

fn secret(file: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "data": {file: "a2V5"},
        "metadata": {"name": "stackit-cloud-secret", "namespace": "kube-system"}})
}

fn config(text: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"cloud.yaml": text},
        "metadata": {"name": "stackit-cloud-config", "namespace": "kube-system"}})
}

#[test]
fn pods_that_are_down_are_reported_under_their_cause_or_else_by_themselves() {
    let (key, down) = (secret("sa_key.json"), with(ccm(), "/status/availableReplicas", json!(0)));
    let starting = with(down.clone(), "/metadata/creationTimestamp", json!(NOW));
    let flagless = with(down.clone(), "/spec/template/spec/containers/0/args", json!([]));
    let placeholder = config(&CONFIG.replace("net}", "<network id>}"));
    for (objects, wanted) in [
        (vec![ccm(), key.clone(), config(CONFIG)], &[][..]),
        (vec![starting, key.clone(), config(CONFIG)], &[]),
        (vec![down.clone(), key.clone(), config(CONFIG)], &["ccm.unavailable"]),
        (vec![flagless, key.clone(), config(CONFIG)], &["ccm.cloud-config"]),
        (vec![down.clone(), config(CONFIG)], &["ccm.credentials"]),
        (vec![down.clone(), secret("sa.json"), config(CONFIG)], &["ccm.config"]),
        (vec![down.clone(), key.clone(), placeholder], &["ccm.config"]),
        (vec![down, key, config("[")], &["ccm.config"]),
    ] {
        assert_eq!(rules(&objects), wanted);
    }
}

#[test]
fn a_secret_that_cannot_be_seen_is_not_called_missing() {
    let world = World::new([ccm(), config(CONFIG)])
        .forbidding("cloud-provider/secrets/kube-system/stackit-cloud-secret");
    assert_eq!(world.analyse(&mut CloudProvider).findings, []);
}

#[test]
fn the_flag_has_no_fix_that_would_journal_a_secret_or_name_no_file() {
    let container = "/spec/template/spec/containers/0";
    let flagless = with(ccm(), &format!("{container}/args"), json!(["--v=1"]));
    let has_fix =
        |deployment| findings(&[deployment, secret("sa_key.json"), config(CONFIG)])[0].fix.is_some();
    assert!(has_fix(flagless.clone()));
    for (field, value) in [
        ("env/0/name", json!("STACKIT_SERVICE_ACCOUNT_TOKEN")),
        ("env/0/name", json!("STACKIT_SERVICE_ACCOUNT_KEY")),
        ("args", json!(["-c", "exec ccm"])),
        ("volumeMounts", json!([])),
    ] {
        assert!(!has_fix(with(flagless.clone(), &format!("{container}/{field}"), value)), "{field}");
    }
}

#[test]
fn a_look_alike_in_another_namespace_is_handed_neither_the_key_nor_the_nodes() {
    for (namespace, is_fixed) in [("stackit-csi-driver", true), ("tenant", false)] {
        let plugin = workload("DaemonSet", namespace, "csi-stackit-nodeplugin");
        let refusal = event(&plugin, "Warning", "unable to validate against any security context constraint");
        let found = findings(&[plugin, refusal, secret("sa_key.json"), config(CONFIG)]);
        let found: Vec<_> = found.iter().map(|it| (it.id.rule(), it.fix.is_some())).collect();
        assert_eq!(found, [("csi.scc", is_fixed), ("csi.credentials", is_fixed)]);
    }
}
