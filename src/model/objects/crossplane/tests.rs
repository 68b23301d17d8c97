use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::platform::AddressPool;
use super::*;
use crate::model::objects::k8s::secret::PullSecret;

#[test]
fn a_wrapped_secret_leaves_only_its_name() {
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "data": {"a": "aHVudGVyMg=="},
        "stringData": {"b": "swordfish"},
        "metadata": {"name": "db", "namespace": "team", "annotations": {"note": "swordfish"}}});
    let message = "cannot apply: Invalid value: hunter2, aHVudGVyMg==, swordfish, c3dvcmRmaXNo";
    let object = Resource::deserialize(json!({"metadata": {"name": "wrapper"},
        "spec": {"forProvider": {"manifest": secret}},
        "status": {"atProvider": {"manifest": secret}, "conditions": [{"type": "Synced", "message": message}]}}));
    let object = object.unwrap();
    assert_eq!(object.conditions.0[0].message, "cannot apply: Invalid value: ***, ***, ***, ***");
    let kept = format!("{object:?}");
    assert!(!kept.contains("swordfish") && !kept.contains("aHVudGVy"), "{kept}");
    assert_eq!(object.wrapped.unwrap().target, SECRET.at("team", "db"));
    assert!(feed(&SECRET).watch.unwrap().query.metadata_only);
}

#[test]
fn a_quoted_secret_is_in_neither_the_tree_nor_the_yaml() {
    let secret = json!({"apiVersion": "v1", "kind": "Secret",
        "stringData": {"a": "MARK\nx\"y", "b": "MARK&<", "c": "first\nMARK-second\n", "d": "MARK4"}});
    let release = json!({"chart": {}, "values": {"db": [{"password": "MARK5"}], "image": "nginx"},
        "set": [{"name": "auth.token", "value": "MARK6"}, {"name": "pw", "value": "MARK7"}]});
    for (wanted, message) in [
        (
            json!({"manifest": secret}),
            r#"nginx "MARK\nx\"y" MARK\\nx\\\"y MARK\u0026\u003c MARK-second MARK4"#,
        ),
        (release, "nginx rejects MARK5 and MARK6"),
    ] {
        let mut wrapper = json!({"metadata": {"name": "wrapper"}, "spec": {"forProvider": wanted},
            "status": {"atProvider": {"releaseDescription": message}, "conditions": [{"message": message}]}});
        let kept = format!("{:?}", Resource::deserialize(&wrapper).unwrap());
        crate::model::world::mask::object(&mut wrapper);
        for shown in [kept, wrapper.to_string()] {
            assert!(!shown.contains("MARK") && shown.contains("nginx "), "{shown}");
        }
    }
}

#[test]
fn addresses_of_packages() {
    for image in ["r.example:5000/org/p", "r.example:5000/org/p:v1", "r.example:5000/org/p:v1@sha256:ab"] {
        assert_eq!((repository(image), registry(image)), ("r.example:5000/org/p", Some("r.example:5000")));
    }
    assert_eq!(registry("crossplane-contrib/provider-helm:v1"), None);
}

#[test]
fn a_pull_secret_leaves_only_its_hosts() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let file = json!({"auths": {"https://GHCR.io/v2/": {"auth": "aHVudGVyMg=="}}}).to_string();
    let secret = PullSecret::from(&json!({"data": {".dockerconfigjson": BASE64_STANDARD.encode(file)}}));
    assert_eq!(secret.hosts, ["ghcr.io"]);
}

#[test]
fn a_pool_counts_ranges_and_networks() {
    let pool = |addresses: Value| AddressPool::from(&json!({"spec": {"addresses": addresses}}));
    assert_eq!(pool(json!(["10.0.0.8/30", "10.0.1.1 - 10.0.1.3", "10.0.2.9-10.0.2.1", "junk"])).size(), 7);
    assert_eq!(pool(json!(["::/0", "::/0"])).size(), u128::MAX);
}

fn any_json() -> impl Strategy<Value = Value> {
    let key = "resourceRefs?|crossplane|forProvider|atProvider|manifest|chart|conditions|kind|apiVersion\
               |name|status|selector|matchLabels|template|containers|package|lastTransitionTime|metadata";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i8>().prop_map(Value::from),
        "[a-z/]{0,4}".prop_map(Value::from)
    ];
    leaf.prop_recursive(4, 32, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(crate::model::seeded())]

    #[test]
    fn an_object_of_any_shape_is_readable(spec in any_json(), status in any_json()) {
        let object = json!({"metadata": {"name": "x"}, "spec": spec, "status": status});
        prop_assert!(Resource::deserialize(object).is_ok());
    }
}
