//! Other projects' CRDs: the real ones from `$UPKEEL_UPSTREAM`, or else ones without a schema, made up from `crds.txt`.

use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};

use super::upstream;

/// `name` is a folder of upstream's `crds/`, such as `argocd`, or one kind in it, such as `openshift/networks.yaml`.
pub fn manifests(name: &str) -> Vec<String> {
    note_the_test();
    let manifests = match upstream() {
        Some(upstream) => read(&upstream.join("crds").join(name)),
        None => made_up(name).iter().map(Value::to_string).collect(),
    };
    assert!(!manifests.is_empty(), "no CRDs are called {name}");
    manifests
}

/// CI runs the tests on this list a second time, without the real CRDs.
fn note_the_test() {
    if let (Some(list), Some(test)) =
        (std::env::var_os("UPKEEL_TEST_CRD_USERS"), std::thread::current().name())
    {
        let mut list = std::fs::File::options().create(true).append(true).open(list).unwrap();
        list.write_all(format!("{test}\n").as_bytes()).unwrap();
    }
}

/// The text of a file, or of each file in a folder.
pub fn read(path: &Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(files) => files.flat_map(|file| read(&file.unwrap().path())).collect(),
        Err(_) => vec![std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"))],
    }
}

pub fn made_up(name: &str) -> Vec<Value> {
    let (folder, file) = name.split_once('/').unwrap_or((name, ""));
    let rows = include_str!("crds.txt").lines().filter_map(|line| line.strip_prefix(&format!("{folder} ")));
    // A file's name ends in the plural of its kind.
    let plural = file.trim_end_matches(".yaml").rsplit(['_', '-']).next().unwrap();
    rows.map(definition).filter(|crd| file.is_empty() || crd["spec"]["names"]["plural"] == plural).collect()
}

fn definition(row: &str) -> Value {
    let columns: Vec<_> = row.split(' ').collect();
    let [name, kind, scope, versions, subresources, short_names, categories] = columns[..] else {
        panic!("crds.txt: {row}")
    };
    let list =
        |column: &str| column.split(',').filter(|it| *it != "-").map(str::to_owned).collect::<Vec<_>>();
    let (plural, group) = name.split_once('.').unwrap();
    let subresources: serde_json::Map<_, _> =
        list(subresources).into_iter().map(|it| (it, json!({}))).collect();
    let version = |(index, version)| {
        json!({"name": version, "served": true, "storage": index == 0, "subresources": subresources,
               "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}})
    };
    let versions: Vec<_> = list(versions).into_iter().enumerate().map(version).collect();
    let names = json!({"kind": kind, "plural": plural, "shortNames": list(short_names), "categories": list(categories)});
    json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": name},
           "spec": {"group": group, "scope": scope, "names": names, "versions": versions}})
}
