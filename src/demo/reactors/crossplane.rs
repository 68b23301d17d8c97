//! Crossplane and provider-kubernetes. Nothing is composed here: the scenario names each child, and
//! readiness travels up from the targets of Objects to composites and claims.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::demo::{
    World,
    json::{Fields, owner_reference},
    kube::Kind,
};

pub fn react(world: &World) {
    let definitions = world.store.list("CompositeResourceDefinition.apiextensions.crossplane.io");
    definitions
        .iter()
        .filter(|definition| !definition.is("Established"))
        .for_each(|new| establish(world, new));
    reconcile(world, "Object.kubernetes.crossplane.io", mirror);
    reconcile(world, "Release.helm.m.crossplane.io", |world, release| report(world, release, None));
    for (names, step) in [("names", compose as fn(&World, &Value)), ("claimNames", bind)] {
        for spec in definitions.iter().map(|definition| &definition["spec"]) {
            reconcile(world, &format!("{}.{}", spec[names].text("/kind"), spec.text("/group")), step);
        }
    }
}

fn reconcile(world: &World, kind: &str, step: fn(&World, &Value)) {
    for object in world.store.list(kind) {
        if object.annotation("crossplane.io/paused") == "true" {
            let message = "Reconciliation (including deletion) is paused via the pause annotation";
            world.store.set_condition(&object, "Synced", false, "ReconcilePaused", message);
        } else {
            step(world, &object);
        }
    }
}

fn establish(world: &World, definition: &Value) {
    let spec = &definition["spec"];
    let offers = [
        ("names", "composite", "Established", "WatchingCompositeResource"),
        ("claimNames", "claim", "Offered", "WatchingCompositeResourceClaim"),
    ];
    for (names, category, condition, reason) in offers.into_iter().filter(|offer| spec[offer.0].is_object()) {
        let kind = Kind {
            group: spec.text("/group").to_owned(),
            versions: spec
                .items("/versions")
                .iter()
                .map(|version| version.text("/name").to_owned())
                .collect(),
            kind: spec[names].text("/kind").to_owned(),
            plural: spec[names].text("/plural").to_owned(),
            cluster: category == "composite" && spec["scope"] != "Namespaced",
            short: Vec::new(),
            categories: vec![category.to_owned()],
        };
        let mut generated = kind.definition();
        generated["metadata"]["ownerReferences"] = json!([owner_reference(definition)]);
        world.store.set_condition(definition, condition, world.store.apply(&generated).is_ok(), reason, "");
    }
}

/// Creates an Object's target and reports what becomes of it.
fn mirror(world: &World, object: &Value) {
    let manifest = object.at("/spec/forProvider/manifest");
    let created = world.store.find(manifest).map_or_else(
        || {
            let mut owned = manifest.clone();
            crate::demo::json::merge(
                &mut owned,
                &json!({"metadata": {"ownerReferences": [owner_reference(object)]}}),
            );
            world.store.apply(&owned)
        },
        Ok,
    );
    let target = match created {
        Ok(target) => target,
        Err(failure) => {
            let message = format!("observe failed: cannot get object: {}", failure.message);
            return world.store.set_condition(object, "Synced", false, "ReconcileError", &message);
        }
    };
    if object.at("/status/atProvider/manifest/metadata/resourceVersion")
        != target.at("/metadata/resourceVersion")
    {
        world.store.edit(object, |object| object["status"]["atProvider"] = json!({"manifest": *target}));
    }
    let ready = match object.text("/spec/readiness/policy") {
        "" | "SuccessfulCreate" => true,
        _ if target["kind"] == "Application" => {
            target.text("/status/sync/status") == "Synced"
                && target.text("/status/health/status") == "Healthy"
        }
        _ => target.is("Ready"),
    };
    report(world, object, (!ready).then_some(("Unavailable", "")));
}

fn compose(world: &World, composite: &Value) {
    let references =
        composite.items("/spec/resourceRefs").iter().chain(composite.items("/spec/crossplane/resourceRefs"));
    let mut unready: Vec<String> = references
        .filter_map(|reference| match follow(world, composite, reference) {
            Some(child)
                if child.is("Ready") || matches!(child.text("/kind"), "EnvironmentConfig" | "Secret") =>
            {
                None
            }
            Some(child) => Some(child.annotation("crossplane.io/composition-resource-name").to_owned()),
            None => Some(reference.text("/name").to_owned()),
        })
        .collect();
    unready.sort();
    let names = match unready.len() {
        0..=3 => unready.join(", "),
        count => format!("{}, and {} more", unready[..3].join(", "), count - 3),
    };
    let message = format!("Unready resources: {names}");
    report(world, composite, (!unready.is_empty()).then_some(("Creating", &message)));
}

fn bind(world: &World, claim: &Value) {
    let ready =
        follow(world, claim, &claim["spec"]["resourceRef"]).is_some_and(|composite| composite.is("Ready"));
    let waiting = ("Waiting", "Claim is waiting for composite resource to become Ready");
    report(world, claim, (!ready).then_some(waiting));
}

fn follow(world: &World, parent: &Value, reference: &Value) -> Option<Arc<Value>> {
    let namespaces = [reference.text("/namespace"), parent.namespace()];
    namespaces
        .iter()
        .find_map(|namespace| world.store.get(&reference.kind_id(), namespace, reference.text("/name")))
}

fn report(world: &World, object: &Value, unready: Option<(&str, &str)>) {
    let (reason, message) = unready.unwrap_or(("Available", ""));
    world.store.set_condition(object, "Synced", true, "ReconcileSuccess", "");
    world.store.set_condition(object, "Ready", unready.is_none(), reason, message);
}
