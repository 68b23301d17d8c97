//! The CRDs that cluster tests make up.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{crds, upstream};

fn facts(crd: &Value) -> String {
    let (spec, names) = (&crd["spec"], &crd["spec"]["names"]);
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let version = |it: &Value| {
        json!([it["name"], it["served"], it["storage"], it["subresources"]["status"]]).to_string()
    };
    let versions: BTreeSet<_> = list(&spec["versions"]).iter().map(version).collect();
    let aliases = [list(&names["shortNames"]), list(&names["categories"])];
    json!([crd["metadata"]["name"], names["kind"], spec["scope"], aliases, versions]).to_string()
}

#[test]
#[ignore = "needs UPKEEL_UPSTREAM"]
fn they_have_the_names_scopes_and_versions_of_the_real_ones() {
    for folder in std::fs::read_dir(upstream().unwrap().join("crds")).unwrap().map(Result::unwrap) {
        let real = crds::read(&folder.path());
        let real: BTreeSet<_> =
            real.iter().map(|text| facts(&serde_saphyr::from_str(text).unwrap())).collect();
        assert_eq!(real, crds::made_up(folder.file_name().to_str().unwrap()).iter().map(facts).collect());
    }
}
