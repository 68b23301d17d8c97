//! A tree as JSON. Scripts depend on these names.

use serde_json::{Value, json};

use super::{TIMELINE_LENGTH, headline};
use crate::domain::crossplane::{Analysis, timeline};

pub fn root(analysis: &Analysis, at: usize) -> Value {
    let forest = &analysis.forest;
    let mut item = tree(analysis, at);
    let cause = forest.nodes[at].cause.map(|cause| &forest.nodes[cause]);
    item["cause"] = json!(cause.map(|cause| {
            let object = &cause.object;
            json!({"kind": object.kind.kind, "namespace": object.namespace, "name": object.name, "status": cause.state.text})
        }));
    let route = analysis.diagnosis.routes.get(&at);
    item["publicDNS"] = json!(route.and_then(|route| Some(&route.verdict.as_ref()?.1)));
    item["timeline"] = json!(timeline::changes(forest, at, TIMELINE_LENGTH));
    item
}

fn tree(analysis: &Analysis, at: usize) -> Value {
    let (forest, node) = (&analysis.forest, &analysis.forest.nodes[at]);
    let [synced, ready] = headline(node);
    let resource = node.resource.as_deref();
    let unmet = [synced, ready].into_iter().flatten().find(|condition| !condition.message.is_empty());
    json!({
        "kind": node.object.kind.kind,
        "group": node.object.kind.group,
        "namespace": node.object.namespace,
        "name": node.object.name,
        "role": node.role,
        "resourceName": node.resource_name(),
        "remote": node.is_remote,
        "synced": synced.map(|condition| condition.status),
        "ready": ready.map(|condition| condition.status),
        "message": unmet.map_or("", |condition| &condition.message),
        "health": node.state.health,
        "status": node.state.text,
        "needsAttention": analysis.has_trouble[at],
        "isCause": node.is_cause,
        "conditions": resource.map_or(&[][..], |resource| &resource.conditions.0),
        "finalizers": resource.map_or(&[][..], |resource| &resource.metadata.finalizers),
        "progress": {"ready": node.below.ready, "total": node.below.total, "elapsedSeconds": node.elapsed(forest.now)},
        "children": forest.children(at).map(|child| tree(analysis, child)).collect::<Vec<_>>(),
    })
}
