//! What a request for a resource names.

use std::{collections::HashMap, sync::Arc};

use serde_json::{Value, json};

use super::{Failure, Kind, Store};

/// Parts that the path leaves out are empty.
pub struct Request {
    pub kind: Arc<Kind>,
    pub api_version: String,
    pub namespace: String,
    pub name: String,
    pub subresource: String,
    pub metadata_only: bool,
    pub as_table: bool,
    query: HashMap<String, String>,
}

impl Request {
    pub fn new(
        store: &Store,
        group: &str,
        version: &str,
        path: &[&str],
        query: HashMap<String, String>,
        accept: &str,
    ) -> Result<Self, Failure> {
        let (namespace, path) = match path {
            ["namespaces", _, "status"] => ("", path),
            ["namespaces", namespace, rest @ ..] if !rest.is_empty() => (*namespace, rest),
            _ => ("", path),
        };
        let step = |index: usize| path.get(index).copied().unwrap_or_default();
        let kind = (store.kinds().into_iter())
            .find(|kind| kind.group == group && kind.plural == step(0))
            .filter(|kind| kind.versions.iter().any(|served| served == version))
            .filter(|kind| !kind.cluster || namespace.is_empty())
            .ok_or_else(Failure::unknown_path)?;
        let known = match step(2) {
            "" | "status" => true,
            "approval" => kind.kind == "CertificateSigningRequest",
            "log" | "eviction" => kind.kind == "Pod",
            "proxy" => kind.kind == "Node" && step(3) == "healthz",
            _ => false,
        };
        if !known || path.len() > 3 + usize::from(step(2) == "proxy") {
            return Err(Failure::unknown_path());
        }
        Ok(Self {
            api_version: kind.api_version(version),
            kind,
            namespace: namespace.to_owned(),
            name: step(1).to_owned(),
            subresource: step(2).to_owned(),
            metadata_only: accept.contains("as=PartialObjectMetadata"),
            as_table: accept.contains("as=Table"),
            query,
        })
    }

    pub fn parameter(&self, name: &str) -> &str {
        self.query.get(name).map_or("", String::as_str)
    }

    pub fn flag(&self, name: &str) -> bool {
        matches!(self.parameter(name), "true" | "1")
    }

    pub fn is_dry_run(&self) -> bool {
        !self.parameter("dryRun").is_empty()
    }

    /// The object in the version and form that was asked for.
    pub fn present(&self, object: &Value) -> Value {
        if self.metadata_only {
            return json!({"apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata",
                "metadata": object["metadata"]});
        }
        let mut object = object.clone();
        object["apiVersion"] = self.api_version.as_str().into();
        object
    }
}
