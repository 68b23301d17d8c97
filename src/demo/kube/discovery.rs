//! Aggregated and legacy discovery.

use std::sync::Arc;

use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{Failure, Kind};

const AGGREGATED: &str = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

struct Group<'a> {
    name: &'a str,
    versions: Vec<(&'a str, Vec<&'a Kind>)>,
}

pub fn answer(kinds: &[Arc<Kind>], path: &[&str], accept: &str) -> Result<Response, Failure> {
    let groups = groups(kinds);
    let named = || groups.iter().filter(|group| !group.name.is_empty());
    let group = |name: &str| groups.iter().find(|group| group.name == name).ok_or_else(Failure::unknown_path);
    let wants_aggregated = accept.contains("as=APIGroupDiscoveryList");
    let body = match path {
        ["api"] if wants_aggregated => return Ok(aggregated(group("").into_iter())),
        ["apis"] if wants_aggregated => return Ok(aggregated(named())),
        ["api"] => json!({"kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": []}),
        ["apis"] => {
            json!({"apiVersion": "v1", "kind": "APIGroupList", "groups": named().map(legacy).collect::<Vec<_>>()})
        }
        ["apis", name] => legacy(group(name)?),
        ["api", version] => resources(group("")?, version)?,
        ["apis", name, version] => resources(group(name)?, version)?,
        _ => return Err(Failure::unknown_path()),
    };
    Ok(Json(body).into_response())
}

fn groups(kinds: &[Arc<Kind>]) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for kind in kinds {
        let index = groups.iter().position(|group| group.name == kind.group).unwrap_or_else(|| {
            groups.push(Group { name: &kind.group, versions: Vec::new() });
            groups.len() - 1
        });
        let versions = &mut groups[index].versions;
        for version in &kind.versions {
            match versions.iter_mut().find(|(name, _)| name == version) {
                Some((_, members)) => members.push(kind),
                None => versions.push((version, vec![kind])),
            }
        }
    }
    groups
}

fn aggregated<'a>(groups: impl Iterator<Item = &'a Group<'a>>) -> Response {
    let version = |(version, kinds): &(&str, Vec<&Kind>)| {
        let resources = kinds.iter().map(|kind| {
            json!({"resource": kind.plural, "singularResource": kind.kind.to_lowercase(), "scope": kind.scope(),
                "responseKind": {"group": kind.group, "version": version, "kind": kind.kind},
                "verbs": kind.verbs(), "shortNames": kind.short, "categories": kind.categories})
        });
        json!({"version": version, "freshness": "Current", "resources": resources.collect::<Vec<_>>()})
    };
    let items = groups.map(|group| {
        json!({"metadata": {"name": group.name}, "versions": group.versions.iter().map(version).collect::<Vec<_>>()})
    });
    let list = json!({"apiVersion": "apidiscovery.k8s.io/v2", "kind": "APIGroupDiscoveryList", "metadata": {},
        "items": items.collect::<Vec<_>>()});
    ([(header::CONTENT_TYPE, AGGREGATED)], list.to_string()).into_response()
}

fn legacy(group: &Group) -> Value {
    let versions: Vec<_> = (group.versions.iter())
        .map(|(version, _)| json!({"groupVersion": format!("{}/{version}", group.name), "version": version}))
        .collect();
    json!({"apiVersion": "v1", "kind": "APIGroup", "name": group.name,
        "preferredVersion": versions.first(), "versions": versions})
}

fn resources(group: &Group, version: &str) -> Result<Value, Failure> {
    let (_, kinds) =
        group.versions.iter().find(|(name, _)| *name == version).ok_or_else(Failure::unknown_path)?;
    let resources = kinds.iter().map(|kind| {
        json!({"name": kind.plural, "singularName": kind.kind.to_lowercase(), "namespaced": !kind.cluster,
            "kind": kind.kind, "verbs": kind.verbs(), "shortNames": kind.short, "categories": kind.categories})
    });
    Ok(json!({"apiVersion": "v1", "kind": "APIResourceList",
        "groupVersion": kinds.first().map(|kind| kind.api_version(version)),
        "resources": resources.collect::<Vec<_>>()}))
}
