//! Objects as the rows of a Table, which is what `oc get` and the console's lists ask for.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::Request;
use crate::model::text::age;
use crate::model::world::listing::printer::{self, Printed};

pub fn table<'a>(request: &Request, objects: impl IntoIterator<Item = &'a Value>, metadata: Value) -> Value {
    let columns = printer::columns(&request.api_version, &request.kind.kind);
    let definition = |column: &Printed| {
        json!({"name": column.name, "type": "string", "format": if column.name == "Name" { "name" } else { "" },
            "description": "", "priority": u8::from(column.is_wide)})
    };
    let row = |object: &Value| {
        let cell = |column: &Printed| match (column.cell)(object) {
            text if column.name == "Age" => text.parse().map_or(text, |since| age(since, Timestamp::now())),
            text => text,
        };
        let included = match request.parameter("includeObject") {
            "Object" => request.present(object),
            _ => {
                json!({"apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata", "metadata": object["metadata"]})
            }
        };
        json!({"cells": columns.iter().map(cell).collect::<Vec<_>>(), "object": included})
    };
    json!({"apiVersion": "meta.k8s.io/v1", "kind": "Table", "metadata": metadata,
        "columnDefinitions": columns.iter().map(definition).collect::<Vec<_>>(),
        "rows": objects.into_iter().map(row).collect::<Vec<_>>()})
}

/// One object, in the form that a get or a watch has asked for.
pub fn one(request: &Request, object: &Value) -> Value {
    if request.as_table {
        table(request, [object], json!({"resourceVersion": object["metadata"]["resourceVersion"]}))
    } else {
        request.present(object)
    }
}
