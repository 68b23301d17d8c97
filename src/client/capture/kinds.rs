//! What discovery would have said, as far as the objects themselves tell.

use serde_json::Value;

use super::store::ObjectStore;
use crate::model::objects::k8s::CRD;
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::world::object::Kind;

/// A definition is a better witness than an object, so it comes later.
pub fn implied(store: &ObjectStore) -> impl Iterator<Item = ApiResource> {
    let seen = store.kinds().filter_map(|kind| Some(like(kind, &store.values(kind).next()?)));
    seen.chain(store.values(&CRD).filter_map(|definition| defined(&definition["spec"])))
}

fn like(kind: &Kind, object: &Value) -> ApiResource {
    let version = object["apiVersion"].as_str().and_then(|text| text.rsplit('/').next()).unwrap_or("v1");
    let is_namespaced = object["metadata"]["namespace"].as_str().is_some_and(|name| !name.is_empty());
    let guess = || ApiResource::new(kind.clone(), version.to_owned(), plural(&kind.kind), is_namespaced);
    let categories = Vec::from_iter(crossplane_category(&object["spec"], is_namespaced).map(str::to_owned));
    ApiResource { categories, ..ApiResource::built_in(kind).unwrap_or_else(guess) }
}

pub fn plural(kind: &str) -> String {
    let kind = kind.to_lowercase();
    match kind.strip_suffix('y') {
        _ if kind == "endpoints" => kind,
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if kind.ends_with(['s', 'x']) || kind.ends_with("ch") => format!("{kind}es"),
        _ => format!("{kind}s"),
    }
}

/// By the fields that Crossplane adds to each.
fn crossplane_category(spec: &Value, is_namespaced: bool) -> Option<&'static str> {
    let has = |fields: &[&str]| fields.iter().any(|field| !spec[field].is_null());
    let is_composed = has(&["compositionRef", "compositionSelector", "compositionUpdatePolicy"]);
    if has(&["resourceRefs", "crossplane"]) || is_composed && !is_namespaced {
        Some("composite")
    } else if is_namespaced && (is_composed || has(&["resourceRef", "compositeDeletePolicy"])) {
        Some("claim")
    } else {
        has(&["forProvider"]).then_some("managed")
    }
}

fn defined(spec: &Value) -> Option<ApiResource> {
    let names = &spec["names"];
    let texts = |list: &Value| serde_json::from_value(list.clone()).unwrap_or_default();
    let stored = spec["versions"].as_array()?.iter().find(|version| version["storage"] == true)?;
    let version = stored["name"].as_str()?;
    let kind = Kind::of(&format!("{}/{version}", spec["group"].as_str()?), names["kind"].as_str()?);
    Some(ApiResource {
        categories: texts(&names["categories"]),
        short_names: texts(&names["shortNames"]),
        ..ApiResource::new(
            kind,
            version.to_owned(),
            names["plural"].as_str()?.to_owned(),
            spec["scope"] == "Namespaced",
        )
    })
}
