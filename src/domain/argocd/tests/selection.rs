use proptest::prelude::*;

use super::*;
use crate::model::objects::argocd::RepoUrl;
use crate::model::seeded;

/// Model-labelled cases, whose answers come from running Argo CD's own lookup.
#[test]
fn agrees_with_argo_cd_on_every_case() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../../../tests/cases/argocd-credentials.json")).unwrap();
    assert!(cases.len() > 30);
    for case in cases {
        let secrets = case["secrets"].as_array().unwrap().iter().map(|given| {
            let object = bare_secret(given["name"].as_str().unwrap(), "")
                .labelled(given["secretType"].as_str())
                .with("metadata.namespace", given["namespace"].as_str().unwrap_or(HOME));
            let data = given["data"].as_object().unwrap().iter();
            data.fold(object, |object, (key, value)| object.setting(key, value.as_str().unwrap()))
        });
        let report = analyse(secrets.chain([app("a", "").with("spec", case["app"].clone())]));
        let (item, name) = (&report.table.json()[0], &case["name"]);
        if let Some(tied) = case["anyOf"].as_array() {
            assert_eq!(
                (&item["match"], &item["candidates"]),
                (&json!("ambiguous"), &case["anyOf"]),
                "{name}"
            );
            assert!(tied.contains(&item["credential"]), "{name}");
        } else {
            assert_eq!(item["credential"], case["expect"], "{name}");
            assert_eq!(item["match"], if case["expect"].is_null() { "none" } else { "found" }, "{name}");
        }
        let fails = ids(&report).iter().any(|id| id.starts_with("argocd.credential-malformed/"));
        assert_eq!(fails, case["lookupError"] == true, "{name}");
    }
}

fn selected(secrets: impl IntoIterator<Item = Value>) -> (Value, Value) {
    let item = analyse(secrets.into_iter().chain([app("a", GIT)])).table.json().remove(0);
    (item["match"].clone(), item["credential"].clone())
}

#[test]
fn an_empty_winner_has_no_fallback() {
    let none = (json!("none"), json!(null));
    let host = || template("host", "https://git.example.com");
    assert_eq!(
        selected([host(), bare_secret("team", "https://git.example.com/team").labelled(Some("repo-creds"))]),
        none
    );
    assert_eq!(
        selected([secret("shared", GIT), bare_secret("own", GIT).setting("project", "default")]),
        none
    );
    assert_eq!(selected([host(), bare_secret("user", GIT).setting("username", "robot")]).1, "user");
    assert_eq!(
        selected([host(), bare_secret("azure", GIT).setting("useAzureWorkloadIdentity", "false")]).1,
        "host"
    );
}

#[test]
fn a_tie_matters_only_where_the_outcome_differs() {
    let bare = || [bare_secret("a", GIT), bare_secret("b", GIT)];
    assert_eq!(selected(bare()).0, "none");
    assert_eq!(selected(bare().into_iter().chain([template("t", GIT)])), (json!("found"), json!("t")));
    assert_eq!(selected([bare_secret("a", GIT), secret("b", GIT)]), (json!("ambiguous"), json!("b")));
}

#[test]
fn pulls_never_use_write_credentials_and_projects_are_not_trimmed() {
    assert_eq!(selected([secret("w", GIT).labelled(Some("repository-write"))]).0, "none");
    assert_eq!(selected([secret("p", GIT).setting("project", "default\n")]).0, "none");
    assert_eq!(selected([template("t", GIT).setting("project", "other")]).1, "t");
}

#[derive(Debug, Clone)]
struct Given {
    url: &'static str,
    project: &'static str,
    is_template: bool,
    has_login: bool,
}

/// Argo CD's lookup as it is written: a scan, whose answer depends on the order.
fn scan<'a>(secrets: impl Iterator<Item = (usize, &'a Given)> + Clone, url: &str) -> Option<usize> {
    let mut found = None;
    for (at, secret) in secrets.clone().filter(|(_, secret)| !secret.is_template) {
        if RepoUrl::new(secret.url).identity() == RepoUrl::new(url).identity() && secret.project != "other" {
            found = Some((at, secret));
            if secret.project == "default" {
                break;
            }
        }
    }
    if !found.is_some_and(|(_, secret)| secret.has_login) {
        let mut longest = 0;
        found = None;
        for (at, secret) in secrets.filter(|(_, secret)| secret.is_template) {
            let prefix = RepoUrl::new(secret.url);
            if RepoUrl::new(url).normal().starts_with(prefix.normal()) && prefix.normal().len() > longest {
                (longest, found) = (prefix.normal().len(), Some((at, secret)));
            }
        }
    }
    found.filter(|(_, secret)| secret.has_login).map(|(at, _)| at)
}

const URLS: [&str; 7] =
    ["", "https://h", "https://h/a", "https://H/a.git", "https://h/ab", "10.0.0.1:5/a", "h/a"];

fn given() -> impl Strategy<Value = Given> {
    let parts = (
        prop::sample::select(&URLS[..]),
        prop::sample::select(&["", "default", "other"][..]),
        any::<[bool; 2]>(),
    );
    parts.prop_map(|(url, project, [is_template, has_login])| Given { url, project, is_template, has_login })
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn the_index_answers_as_a_scan_in_any_order(secrets in prop::collection::vec(given(), 0..7), url in prop::sample::select(&URLS[1..])) {
        let objects = secrets.iter().enumerate().map(|(at, given)| {
            let make = if given.has_login { secret } else { bare_secret };
            let label = if given.is_template { "repo-creds" } else { "repository" };
            make(&at.to_string(), given.url).labelled(Some(label)).setting("project", given.project)
        });
        let item = analyse(objects.chain([app("a", url).with("status.controllerNamespace", HOME)])).table.json().remove(0);
        let rotations = (0..secrets.len().max(1)).map(|by| secrets.iter().enumerate().cycle().skip(by).take(secrets.len()));
        for answer in rotations.map(|order| json!(scan(order, url).map(|at| at.to_string()))) {
            let is_tied = item["match"] == "ambiguous" && (answer.is_null() || item["candidates"].as_array().unwrap().contains(&answer));
            prop_assert!(is_tied || item["credential"] == answer, "{item} but {answer}");
        }
    }
}
