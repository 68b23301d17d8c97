//! Where an object leads: its owners, what it holds, and what its fields name.

use serde_json::Value;

use super::{items, text};
use crate::model::objects::argocd::APPLICATION;
use crate::model::objects::k8s::{
    CONFIG_MAP, EVENT, NAMESPACE, NODE, POD, SECRET, SERVICE, SERVICE_ACCOUNT, STORAGE_CLASS, VOLUME,
    VOLUME_CLAIM,
};
use crate::model::plans::manifest::reference;
use crate::model::world::listing::Listing;
use crate::model::world::object::Kind;
use crate::model::world::relation::{Relation, Tie};

/// Fields that name an object of a fixed kind, by themselves or in their `name`.
const NAMING: &[(&str, Kind)] = &[
    ("nodeName", NODE),
    ("serviceAccountName", SERVICE_ACCOUNT),
    ("secretName", SECRET),
    ("secret", SECRET),
    ("secretRef", SECRET),
    ("secretKeyRef", SECRET),
    ("imagePullSecrets", SECRET),
    ("packagePullSecrets", SECRET),
    ("writeConnectionSecretToRef", SECRET),
    ("configMap", CONFIG_MAP),
    ("configMapRef", CONFIG_MAP),
    ("configMapKeyRef", CONFIG_MAP),
    ("claimName", VOLUME_CLAIM),
    ("volumeName", VOLUME),
    ("storageClassName", STORAGE_CLASS),
    ("service", SERVICE),
    ("serviceName", SERVICE),
    ("compositionRef", Kind::new("apiextensions.crossplane.io", "Composition")),
];

/// Owners first, then what it holds. The object must have been redacted.
pub fn of(object: &Value) -> Vec<Relation> {
    let own = reference(object);
    let namespace = own.namespace.as_deref().unwrap_or_default();
    let mut owners: Vec<_> = items(object, "/metadata/ownerReferences").iter().collect();
    owners.sort_by_key(|owner| owner["controller"] != true);
    let claims = ["/spec/claimRef", "/spec/crossplane/claimRef", "/involvedObject", "/regarding"];
    let owners = owners.into_iter().chain(claims.iter().filter_map(|pointer| object.pointer(pointer)));
    let owners = owners.filter_map(|owner| typed(owner, namespace)).chain(application(object));
    let mut found: Vec<_> = owners.map(|listing| Relation::new(Tie::Owner, "owner", listing)).collect();
    found.extend(contents(object, &own.kind).map(|listing| Relation::new(Tie::Contents, "holds", listing)));

    for field in ["spec", "roleRef", "subjects", "imagePullSecrets"] {
        named(field, &object[field], namespace, &mut found);
    }
    if own.kind == APPLICATION {
        let deployed = items(object, "/status/resources").iter().filter_map(|it| typed(it, ""));
        found.extend(deployed.map(|listing| Relation::new(Tie::Other, "deploys", listing)));
    }
    if let Some(node) = text(object, "/spec/username").strip_prefix("system:node:") {
        found.push(Relation::new(Tie::Other, "requestor", Listing::only(&NODE.named(node))));
    }
    let events = Listing::all(EVENT, own.namespace.clone())
        .fields(format!("involvedObject.uid={}", text(object, "/metadata/uid")));
    found.push(Relation::new(Tie::Other, "events", events));
    if !namespace.is_empty() {
        found.push(Relation::new(Tie::Other, "namespace", Listing::only(&NAMESPACE.named(namespace))));
    }
    let mut distinct: Vec<Relation> = Vec::new();
    for relation in found {
        if !distinct.iter().any(|earlier| earlier.listing == relation.listing) {
            distinct.push(relation);
        }
    }
    distinct
}

/// Argo CD writes `APP:group/Kind:namespace/name`, or `NAMESPACE_APP:…` for an Application outside its own namespace.
fn application(object: &Value) -> Option<Listing> {
    let (name, _) =
        object["metadata"]["annotations"]["argocd.argoproj.io/tracking-id"].as_str()?.split_once(':')?;
    let (namespace, name) = name.split_once('_').unwrap_or(("", name));
    Some(Listing::only(&APPLICATION.at(namespace, name)))
}

fn contents(object: &Value, kind: &Kind) -> Option<Listing> {
    let (name, namespace) = (text(object, "/metadata/name"), reference(object).namespace);
    match (&*kind.group, &*kind.kind) {
        ("", "Namespace") | ("project.openshift.io", "Project") => {
            Some(Listing::all(POD, Some(name.to_owned())))
        }
        ("", "Node") => Some(Listing::all(POD, None).fields(format!("spec.nodeName={name}"))),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => {
            let api_version = format!("{}/", text(object, "/spec/group"));
            Some(Listing::all(Kind::of(&api_version, text(object, "/spec/names/kind")), None))
        }
        _ if kind.runs_pods() => {
            Some(Listing::all(POD, namespace).labels(selector(&object["spec"]["selector"])?))
        }
        _ => None,
    }
}

/// `None` for a selector that chooses nothing in particular.
fn selector(selector: &Value) -> Option<String> {
    let pairs = selector.get("matchLabels").unwrap_or(selector).as_object().into_iter().flatten();
    let pairs = pairs.filter_map(|(key, value)| Some(format!("{key}={}", value.as_str()?)));
    let expressions = items(selector, "/matchExpressions").iter().map(|expression| {
        let values: Vec<_> = items(expression, "/values").iter().filter_map(Value::as_str).collect();
        match (text(expression, "/key"), text(expression, "/operator")) {
            (key, "Exists") => key.to_owned(),
            (key, "DoesNotExist") => format!("!{key}"),
            (key, operator) => format!("{key} {} ({})", operator.to_lowercase(), values.join(",")),
        }
    });
    Some(pairs.chain(expressions).collect::<Vec<_>>().join(",")).filter(|all| !all.is_empty())
}

/// A reference that says its own kind.
fn typed(field: &Value, home: &str) -> Option<Listing> {
    let (kind, name) = (field["kind"].as_str()?, field["name"].as_str()?);
    let group = field["apiGroup"].as_str().or(field["group"].as_str()).map(|group| format!("{group}/"));
    let kind = match (field["apiVersion"].as_str().or(group.as_deref()), kind) {
        (_, "User" | "Group") if group.is_some() => return None,
        (Some(api_version), _) => Kind::of(api_version, kind),
        (None, "Issuer" | "ClusterIssuer") => Kind::of("cert-manager.io/", kind),
        (None, _) if field.get("namespace").is_some() || ["Service", "Node"].contains(&kind) => {
            Kind::of("", kind)
        }
        (None, _) => return None,
    };
    Some(Listing::only(&kind.at(field["namespace"].as_str().unwrap_or(home), name)))
}

fn named(key: &str, field: &Value, home: &str, found: &mut Vec<Relation>) {
    let by_key = || {
        let (_, kind) = NAMING.iter().find(|(known, _)| *known == key)?;
        let name = field.as_str().or(field["name"].as_str()).filter(|name| !name.is_empty())?;
        Some(Listing::only(&kind.at(field["namespace"].as_str().unwrap_or(home), name)))
    };
    found.extend(typed(field, home).or_else(by_key).map(|listing| Relation::new(Tie::Other, key, listing)));
    match field {
        Value::Array(list) => list.iter().for_each(|item| named(key, item, home, found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| named(key, field, home, found)),
        _ => {}
    }
}
