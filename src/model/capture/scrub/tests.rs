use proptest::prelude::*;
use serde::Deserialize;
use serde_json::json;

use super::*;
use crate::model::objects::argocd::{Credential, SECRET_TYPE};
use crate::model::objects::cloud_provider::{self as provider, Files, ProviderWorkload};
use crate::model::objects::k8s::secret::{PullSecret, TlsSecret};
use crate::model::objects::openshift::config::InstallConfig;
use crate::model::seeded;

const MARK: &str = "Planted7secret";

fn scrubbed(mut object: Value) -> Value {
    Scrubber::default().object(&mut object);
    object
}

fn secret(data: &[(&str, &str)]) -> Value {
    let data: Value = data.iter().map(|(key, value)| (*key, BASE64_STANDARD.encode(value))).collect();
    json!({"kind": "Secret", "metadata": {"name": "a", "labels": {SECRET_TYPE: "repository"}}, "data": data})
}

fn values(secret: &Value) -> String {
    let decode = |value: &Value| String::from_utf8(BASE64_STANDARD.decode(value.as_str().unwrap()).unwrap());
    secret["data"].as_object().unwrap().values().map(|value| decode(value).unwrap()).collect()
}

#[test]
fn a_credential_reads_the_same_without_its_secrets() {
    let password = format!("{MARK}\n");
    let live = secret(&[
        ("url", " ghcr.io/a"),
        ("project", "p"),
        ("enableOCI", "true\n"),
        ("insecure", MARK),
        ("githubAppID", "12"),
        ("username", ""),
        ("password", &password),
        ("pin", "1234567"),
    ]);
    let saved = scrubbed(live.clone());
    assert_eq!(Credential::deserialize(&saved).unwrap(), Credential::deserialize(&live).unwrap());
    assert!(!values(&saved).contains(MARK) && !values(&saved).contains("1234567"), "{}", values(&saved));
}

#[test]
fn other_secrets_keep_their_keys_hosts_and_certificates() {
    let made = rcgen::generate_simple_self_signed(["a.example.com".to_owned()]).unwrap();
    let both = format!("{}{}", made.cert.pem(), made.signing_key.serialize_pem());
    let logins = json!({"auths": {format!("https://bot:{MARK}@ghcr.io"): {"auth": MARK}}}).to_string();
    let webhook = format!("https://hooks.example.com/{MARK}");
    let mut live =
        secret(&[("tls.crt", &both), ("tls.key", MARK), (".dockerconfigjson", &logins), ("url", &webhook)]);
    live["metadata"]["labels"] = json!({});
    let saved = scrubbed(live.clone());
    let [before, after] = [&live, &saved].map(|secret| TlsSecret::deserialize(secret).unwrap());
    assert!(after.certificate.is_some());
    assert_eq!((after.keys, after.certificate), (before.keys, before.certificate));
    assert_eq!(PullSecret::from(&saved).hosts, ["ghcr.io"]);
    assert!(!values(&saved).contains(MARK) && !values(&saved).contains("PRIVATE"), "{}", values(&saved));
}

#[test]
fn config_maps_and_workloads_keep_what_the_rules_read() {
    let map = scrubbed(
        json!({"kind": "ConfigMap", "metadata": {"name": "a"}, "binaryData": {"a": MARK}, "data": {
            "install-config": format!("pullSecret: {MARK}\nnetworking:\n  machineNetwork:\n  - cidr: 10.0.0.0/24\n"),
            "cloud.yaml": format!("global:\n  projectId: p\n  other: {MARK}\n"), "status": "complete", "a": MARK,
        }}),
    );
    assert_eq!(InstallConfig::deserialize(&map).unwrap().machine_networks.len(), 1);
    let config = provider::parse_config(&Files::from(&map).cloud_config.unwrap()).unwrap();
    assert_eq!(
        [provider::PROJECT_FIELD, provider::REGION_FIELD].map(|it| provider::setting(&config, it)),
        [Some("p"), None]
    );

    let container = json!({"command": ["sh", "-c", format!("ccm -p{MARK} --cloud-config /a --b={MARK}")],
                           "env": [{"name": KEY_PATH, "value": "/etc/key.json"}, {"name": "A", "value": MARK}]});
    let deployment = scrubbed(json!({"spec": {"template": {"spec": {"containers": [container]}}}}));
    let workload = ProviderWorkload::from(&deployment);
    assert_eq!((workload.has_config_flag, workload.key_file.as_deref()), (true, Some("key.json")));
    assert!(!format!("{map}{deployment}").contains(MARK), "{map}{deployment}");
}

#[test]
fn a_later_message_cannot_quote_a_secret() {
    let mut scrubber = Scrubber::default();
    scrubber.object(&mut secret(&[("password", MARK)]));
    let mut event = json!({"message": format!("login {MARK} ({}) failed", BASE64_STANDARD.encode(MARK))});
    scrubber.object(&mut event);
    assert_eq!(event["message"], "login *** (***) failed");
}

#[test]
fn a_parent_that_was_seen_first_cannot_quote_its_childs_secret() {
    let (mut scrubber, mut parent) = (Scrubber::default(), json!({"status": {"message": "bad: hunter-two"}}));
    scrubber.object(&mut parent);
    scrubber.object(&mut json!({"spec": {"forProvider": {"values": {"password": "hunter-two"}}}}));
    scrubber.messages(&mut parent);
    assert_eq!(parent["status"]["message"], "bad: ***");
}

#[test]
fn a_token_in_a_query_is_hidden_alike_live_and_in_a_snapshot() {
    for start in ["https://h/a?auth=", "https://u:pw@h/a?x=1&auth=", "h/a#"] {
        let (url, message) = (format!("{start}{MARK}"), format!("refused {MARK}"));
        let saved = scrubbed(json!({"url": url, "message": message}));
        let live = RepoUrl::new(&url);
        assert_eq!(RepoUrl::new(saved["url"].as_str().unwrap()).to_string(), live.to_string());
        let shown = format!("{saved} {live} {}", live.scrub(message));
        assert!(!shown.contains(MARK), "{shown}");
    }
}

#[test]
fn a_claim_keeps_only_what_the_rules_read() {
    let composite = json!({"apiVersion": "a/v1", "kind": "X", "name": "x"});
    let parameters = json!({"name": "a", "login": MARK, "network": {"podCIDR": "10.0.0.0/14", "b": MARK}});
    let claim = scrubbed(json!({"kind": "KubeStackConfig",
        "spec": {"resourceRef": composite, "parameters": parameters, "hook": [MARK]},
        "status": {"copy": MARK, "conditions": [{"type": "Ready", "message": "waiting"}]}}));
    assert_eq!(claim["spec"]["resourceRef"], composite);
    assert_eq!(claim["spec"]["parameters"]["network"]["podCIDR"], "10.0.0.0/14");
    assert_eq!(claim["status"]["conditions"][0]["message"], "waiting");
    let unbound = scrubbed(json!({"kind": "Shop", "spec": {"parameters": {"name": MARK}}}));
    let other = scrubbed(json!({"spec": {"user_data": MARK, "cloudInit": MARK, "env": [MARK]}}));
    assert!(!format!("{claim}{unbound}{other}").contains(MARK), "{claim}{unbound}{other}");
}

#[test]
fn a_key_pasted_after_a_signing_request_goes() {
    let pem = format!("request\n-----BEGIN PRIVATE KEY-----\n{MARK}\n-----END PRIVATE KEY-----");
    let csr = scrubbed(json!({"spec": {"request": BASE64_STANDARD.encode(pem)}}));
    assert_eq!(csr["spec"]["request"], BASE64_STANDARD.encode("request\n***"));
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn no_secret_survives_at_any_depth(
        secret in "Q[A-Za-z0-9]{7,20}",
        place in 0..12usize,
        above in prop::collection::vec(prop::sample::select(vec!["spec", "status", "template", "manifest", "a"]), 0..4),
    ) {
        let places = [
            json!({"metadata": {"annotations": {"a": secret}}}),
            json!({"env": [{"name": "A", "value": secret}]}),
            json!({"helm": {"parameters": [{"name": "a", "value": secret}]}}),
            json!({"values": {"a": [secret]}}),
            json!({"forProvider": {"a": secret}}),
            json!({"manifest": {"kind": "Secret", "stringData": {"url": secret}}}),
            json!({"userDataBase64": secret}),
            json!({"source": format!("data:,{secret}")}),
            json!({"script": format!("a\nb {secret}")}),
            json!({"url": format!("https://{secret}@a.example.com"), "b": format!("https://a?c&b={secret}")}),
            json!({"url": format!("a:{secret}@a.example.com/b"), "message": format!("no {secret}")}),
            json!({"args": ["--a", secret, format!("--b={secret}")]}),
        ];
        let object = above.iter().fold(places[place].clone(), |inner, key| json!({*key: inner}));
        let saved = scrubbed(object).to_string();
        prop_assert!(!saved.contains(&secret), "{saved}");
    }

    #[test]
    fn urls_compare_as_they_did(passwords in ["P[ab]", "P[ab]"], path in "(/[ab]){0,2}") {
        let mut scrubber = Scrubber::default();
        let live = [(&passwords[0], "/a"), (&passwords[1], &*path)].map(|(it, path)| format!("https://u:{it}@h.example.com{path}"));
        let saved = live.clone().map(|url| scrubber.plain(&url));
        prop_assert_eq!(saved[0].starts_with(&saved[1]), live[0].starts_with(&live[1]));
        prop_assert_eq!(RepoUrl::new(&saved[0]).to_string(), RepoUrl::new(&live[0]).to_string());
        prop_assert!(!saved[0].contains(&passwords[0]) && RepoUrl::new(&saved[0]).plain().is_none());
    }
}
