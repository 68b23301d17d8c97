//! Builders for small clusters, and ways to read a report.

mod actions;
mod field_reports;
mod platform;
mod tree;

use serde_json::{Value, json};

use super::Crossplane;
use crate::domain::Report;
use crate::domain::testing::World;
use crate::model::findings::finding::Finding;
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::table::tree::Guide;
use crate::model::world::object::Kind;

const LONG_AGO: &str = "2026-03-01T11:00:00Z";
const JUST_NOW: &str = "2026-03-01T11:59:50Z";

trait Build: Sized {
    /// Sets the field at a path whose keys are separated by spaces.
    fn set(self, path: &str, value: impl Into<Value>) -> Value;

    /// Adds a condition written as `Type=Status/Reason`.
    fn at(self, time: &str, condition: &str, message: &str) -> Value;

    fn with(self, condition: &str, message: &str) -> Value {
        self.at(LONG_AGO, condition, message)
    }

    fn ready(self) -> Value {
        self.with("Synced=True/ReconcileSuccess", "").with("Ready=True/Available", "")
    }

    fn creating(self, message: &str) -> Value {
        self.with("Synced=True/ReconcileSuccess", "").with("Ready=False/Creating", message)
    }

    fn erring(self, message: &str) -> Value {
        self.with("Synced=False/ReconcileError", message)
    }
}

impl Build for Value {
    fn set(mut self, path: &str, value: impl Into<Value>) -> Value {
        *path.split(' ').fold(&mut self, |parent, key| &mut parent[key]) = value.into();
        self
    }

    fn at(self, time: &str, condition: &str, message: &str) -> Value {
        let [name, status, reason] = condition.split(['=', '/']).collect::<Vec<_>>()[..] else { panic!() };
        let mut conditions = self["status"]["conditions"].as_array().cloned().unwrap_or_default();
        conditions.retain(|condition| condition["type"] != name);
        conditions.push(json!({"type": name, "status": status, "reason": reason, "message": message, "lastTransitionTime": time}));
        self.set("status conditions", conditions)
    }
}

/// `name` may be `namespace/name`.
fn object(api_version: &str, kind: &str, name: &str) -> Value {
    let object = json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "creationTimestamp": LONG_AGO}});
    match name.split_once('/') {
        Some((namespace, name)) => object.set("metadata namespace", namespace).set("metadata name", name),
        None => object,
    }
}

fn reference(object: &Value) -> Value {
    let reference = json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "name": object["metadata"]["name"]});
    object["metadata"]["namespace"].as_str().map_or(reference.clone(), |own| reference.set("namespace", own))
}

fn composite(name: &str, children: &[&Value]) -> Value {
    let references: Vec<_> = children.iter().map(|child| reference(child)).collect();
    object("example.org/v1", "XShop", name).set("spec resourceRefs", references)
}

fn claim(composite: &Value) -> Value {
    object("example.org/v1", "Shop", "team/shop")
        .set("spec resourceRef", reference(composite))
        .with("Synced=True/ReconcileSuccess", "")
        .with("Ready=False/Waiting", "Claim is waiting for composite resource to become Ready")
}

fn wrapper(name: &str, manifest: &Value) -> Value {
    object("kubernetes.crossplane.io/v1alpha2", "Object", name)
        .set("spec forProvider manifest", manifest.clone())
}

fn provider_config(group: &str, source: &str) -> Value {
    object(&format!("{group}.crossplane.io/v1"), "ProviderConfig", "default")
        .set("spec credentials source", source)
}

fn application(name: &str) -> Value {
    object("argoproj.io/v1alpha1", "Application", &format!("argocd/{name}"))
        .set("status sync status", "Synced")
        .set("status health status", "Healthy")
}

fn denied(application: Value) -> Value {
    application
        .set("status sync status", "Unknown")
        .with("ComparisonError=True/", "pull failed: 401 Unauthorized")
}

fn package(kind: &str, name: &str, image: &str) -> Value {
    object("pkg.crossplane.io/v1", kind, name)
        .set("spec package", image)
        .set("status currentRevision", format!("{name}-1a2b3c"))
        .with("Installed=True/ActivePackageRevision", "")
        .with("Healthy=True/HealthyPackageRevision", "")
}

fn revision(kind: &str, package: &str) -> Value {
    object("pkg.crossplane.io/v1", &format!("{kind}Revision"), &format!("{package}-1a2b3c"))
        .set("metadata labels pkg.crossplane.io/package", package)
        .set("spec", json!({"image": "image", "desiredState": "Active"}))
        .with("RevisionHealthy=True/HealthyPackageRevision", "")
}

fn deployment(name: &str, ready: i32) -> Value {
    object("apps/v1", "Deployment", &format!("crossplane-system/{name}"))
        .set("metadata labels app", name)
        .set("spec", json!({"replicas": 1, "selector": {"matchLabels": {"app": name}}, "template": {}}))
        .set("status readyReplicas", ready)
}

fn pod(name: &str) -> Value {
    object("v1", "Pod", name).set("spec containers", json!([{"name": "main"}])).set("status phase", "Pending")
}

fn world(objects: impl IntoIterator<Item = Value>) -> World {
    let mut world = World::new(objects);
    for (kind, plural, category, namespaced) in [
        ("Shop", "shops", "claim", true),
        ("XShop", "xshops", "composite", false),
        ("App", "apps", "composite", true),
    ] {
        let resource = ApiResource::new(Kind::new("example.org", kind), "v1", plural, namespaced);
        world.resources.push(ApiResource { categories: vec![category.to_owned()], ..resource });
    }
    world
}

/// The objects under a composite that is being created, under a claim.
fn under_claim(children: &[&Value], others: &[&Value]) -> World {
    let parent = composite("shop-x", children).creating("");
    let rest = children.iter().chain(others).map(|&object| object.clone());
    world([claim(&parent), parent, provider_config("kubernetes", "InjectedIdentity")].into_iter().chain(rest))
}

fn report(world: &World) -> Report {
    world.analyse(&mut Crossplane::default())
}

/// Each row as its guide, its name and its own status.
fn outline(report: &Report) -> Vec<String> {
    let rows = || report.table.rows.values();
    let guides = Guide::of(rows().map(|row| row.branch().unwrap().depth));
    let line = |(row, guide): (&crate::model::table::Row, Guide)| {
        let cells: Vec<_> =
            row.cells().into_iter().map(|cell| cell.line(Default::default()).to_string()).collect();
        format!("{}{}  {}", guide.text(), cells[0], cells.last().unwrap().split(" ← ").next().unwrap())
    };
    rows().zip(guides).map(line).collect()
}

#[track_caller]
fn only_finding(world: &World) -> Finding {
    let mut findings = report(world).findings;
    assert_eq!(findings.len(), 1, "{findings:#?}");
    findings.remove(0)
}

#[track_caller]
fn assert_says(finding: &Finding, id: &str, phrases: &[&str]) {
    assert_eq!(finding.id.0, id, "{finding:#?}");
    let lines: Vec<_> = finding.evidence.iter().map(ToString::to_string).collect();
    let text = format!("{}: {}\n{}", finding.severity, finding.summary, lines.join("\n"));
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no {phrase:?} in\n{text}"));
}

fn affected(finding: &Finding) -> Vec<String> {
    finding.affected.iter().map(ToString::to_string).collect()
}
