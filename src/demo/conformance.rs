//! Checks the scenarios against the real CRDs in `$UPKEEL_UPSTREAM`.

use std::{collections::HashMap, fs, path::PathBuf};

use serde_json::{Value, json};

use super::{
    Scenario,
    json::Fields,
    kube::Kind,
    tests::{objects, world},
};

fn upstream_definitions() -> HashMap<String, Value> {
    let folders =
        fs::read_dir(PathBuf::from(std::env::var_os("UPKEEL_UPSTREAM").unwrap()).join("crds")).unwrap();
    let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    let definitions = files.map(|file| {
        let path = file.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let definition: Value =
            serde_saphyr::from_str(&text).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        (Kind::from_definition(&definition).id(), definition)
    });
    definitions.collect()
}

/// Turns a structural schema into a JSON schema that, like strict validation, rejects unknown fields.
fn strict(schema: &Value) -> Value {
    let keywords = schema.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let mut schema: Value = keywords.map(|(key, value)| (key.as_str(), value.clone())).collect();
    // A few patterns are in a syntax that only Go reads.
    if schema["pattern"].is_string()
        && jsonschema::draft7::new(&json!({"pattern": schema["pattern"]})).is_err()
    {
        schema["pattern"] = "".into();
    }
    let is_open = schema["x-kubernetes-preserve-unknown-fields"] == true
        || schema["x-kubernetes-embedded-resource"] == true;
    if let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        properties.values_mut().for_each(|property| *property = strict(property));
        if !is_open {
            schema["additionalProperties"] = false.into();
        }
    }
    for nested in ["items", "additionalProperties"] {
        if schema[nested].is_object() {
            schema[nested] = strict(&schema[nested]);
        }
    }
    // The API server fills in defaults before it looks for what is required.
    let required = schema.items("/required").iter();
    let required: Value =
        required.filter(|name| schema["properties"][name.text("")]["default"].is_null()).cloned().collect();
    schema["required"] = required;
    if schema["nullable"] == true { json!({"anyOf": [schema, {"type": "null"}]}) } else { schema }
}

#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn scenario_objects_are_valid_against_the_real_definitions() {
    let definitions = upstream_definitions();
    let mut validators = HashMap::new();
    let mut problems = Vec::new();
    for scenario in [Scenario::Healthy, Scenario::Outage, Scenario::Broken] {
        for object in objects(&world(scenario).0) {
            let Some(definition) = definitions.get(&object.kind_id()) else { continue };
            let validator = validators.entry(object.kind_id()).or_insert_with(|| {
                let is_used = |version: &&Value| {
                    object.text("/apiVersion").ends_with(&format!("/{}", version.text("/name")))
                };
                let version =
                    definition.items("/spec/versions").iter().find(is_used).expect("a served version");
                let mut schema = strict(version.at("/schema/openAPIV3Schema"));
                schema["properties"]["metadata"] = json!({});
                jsonschema::draft7::new(&schema).unwrap()
            });
            problems.extend(validator.iter_errors(&object).map(|error| {
                format!(
                    "{scenario}: {} {}{}: {error}",
                    object.kind_id(),
                    object.name(),
                    error.instance_path()
                )
            }));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
    assert!(validators.len() > 20, "only {} kinds were checked", validators.len());
}
