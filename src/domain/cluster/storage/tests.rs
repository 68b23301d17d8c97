use serde_json::{Value, json};

use crate::domain::cluster::Cluster;
use crate::domain::testing::{NOW, World, event, with};
use crate::model::findings::finding::{Finding, Severity};

const LONG_AGO: &str = "2026-01-01T00:00:00Z";

fn findings(objects: &[Value]) -> Vec<Finding> {
    World::new(objects.to_vec()).analyse(&mut Cluster::default()).findings
}

fn rules(objects: &[Value]) -> Vec<&'static str> {
    findings(objects).iter().map(|finding| finding.rule.id).collect()
}

fn class(name: &str, is_default: bool, mode: &str) -> Value {
    json!({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "provisioner": "any", "volumeBindingMode": mode,
        "metadata": {"name": name, "annotations": {"storageclass.kubernetes.io/is-default-class": is_default.to_string()}}})
}

fn claim(class: Option<&str>, created: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": {"storageClassName": class},
        "metadata": {"name": "data", "namespace": "a", "creationTimestamp": created}, "status": {"phase": "Pending"}})
}

#[test]
fn a_claim_is_stuck_once_it_has_failed_or_has_waited_in_vain() {
    let (prompt, lazy) = (class("a", true, "Immediate"), class("a", true, "WaitForFirstConsumer"));
    let (new, old) = (claim(Some("a"), NOW), claim(Some("a"), LONG_AGO));
    let failure = event(&new, "Warning", "quota");
    let of_its_predecessor = with(failure.clone(), "/involvedObject/uid", json!("earlier"));
    for (objects, is_stuck) in [
        (vec![prompt.clone(), new.clone()], false),
        (vec![prompt.clone(), new.clone(), of_its_predecessor], false),
        (vec![lazy, old.clone()], false),
        (vec![prompt.clone(), old], true),
        (vec![prompt.clone(), claim(Some("gone"), NOW)], true),
    ] {
        assert_eq!(rules(&objects), Vec::from_iter(is_stuck.then_some("storage.pvc-pending")));
    }
    let found = findings(&[prompt, event(&new, "Normal", "waiting"), failure, new]);
    assert_eq!(found[0].severity, Severity::Error);
    assert!(json!(found[0].evidence).to_string().contains("quota"));
}

#[test]
fn a_default_class_is_missed_only_where_storage_is_used() {
    let class = |name, is_default| class(name, is_default, "Immediate");
    assert_eq!(rules(&[]), [""; 0]);
    assert_eq!(rules(&[claim(None, NOW)]), ["storage.pvc-pending", "storage.no-default"]);
    assert!(findings(&[class("a", false)])[0].fix.is_some());
    assert!(findings(&[class("a", false), class("b", false)])[0].fix.is_none());
    assert_eq!(rules(&[class("a", true), class("b", true)]), ["storage.several-defaults"]);
}
