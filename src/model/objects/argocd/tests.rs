use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::model::seeded;

/// The answers are those of Argo CD's `NormalizeGitURL`, run on Go 1.26.
#[test]
fn normalises_as_argo_cd_does() {
    for (given, normal) in [
        (" HTTPS://Git.Example.com/Team/App.GIT\n", "https://git.example.com/team/app"),
        ("https://h/a.git.git", "https://h/a.git"),
        ("https://h/a.git/", "https://h/a.git/"),
        ("git@h:team/app.git", "git@h/team/app"),
        ("git@h:22/team", "git@h/22/team"),
        ("ssh://git@h:22/team", "git@h:22/team"),
        ("ssh://git@h:team/app", ""),
        ("ssh://h/team", "h/team"),
        ("a@b@h:x", "a%40b@h/x"),
        ("git@h", "git@h"),
        ("ghcr.io/x@sha256:ab", "ghcr.io/x@sha256:ab"),
        ("h:5000/My Charts", "h:5000/my charts"),
        ("192.0.2.10:5000/x", ""),
        ("my_host:5000/x", ""),
        ("https://h/my team", "https://h/my%20team"),
        ("https://h/a%2Fb", "https://h/a%2fb"),
        ("https://h/a%2Fb c", "https://h/a/b%20c"),
        ("https://h/%C3%A9", "https://h/%c3%a9"),
        ("https://h/é", "https://h/%C3%A9"),
        ("https://É.example/İ", "https://%C3%A9.example/i"),
        ("https://h/ΟΔΟΣ", "https://h/%CE%BF%CE%B4%CE%BF%CF%83"),
        ("https://h/100%", ""),
        ("https://h/a(b)", "https://h/a(b)"),
        ("https://h/a(b) c", "https://h/a%28b%29%20c"),
        ("https://u%41:p!@h", "https://uA:p%21@h"),
        ("https://u:p@ss@h/x", "https://u:p%40ss@h/x"),
        ("https://u p@h", ""),
        ("https://h:/x", "https://h:/x"),
        ("https://h:8x", ""),
        ("https://h:1:2", ""),
        ("oci://h:1:2", "oci://h:1:2"),
        ("https://h x/", ""),
        ("https://[::1]:5000/x", "https://[::1]:5000/x"),
        ("[::1]:5000/x", ""),
        ("https://[1.2.3.4]/x", ""),
        ("https://[fe80::1%25en0]/x", "https://[fe80::1%25en0]/x"),
        ("https://h/x?", "https://h/x?"),
        ("https://h/x?a b#", "https://h/x?a b"),
        ("https://h/x#a b", "https://h/x#a%20b"),
        ("https://h/a\tb", ""),
        ("https://", "https:"),
        ("file:///srv/x", "file:///srv/x"),
        ("https:/x", "https:/x"),
        ("//", ""),
        ("a%3Ab c", "./a:b%20c"),
        (":x", ""),
        (".git", ""),
        ("ghcr.io/x\u{200b}", "ghcr.io/x%E2%80%8B"),
    ] {
        assert_eq!(RepoUrl::new(given).normal(), normal, "{given:?}");
    }
}

#[test]
fn only_a_login_is_hidden() {
    for (given, shown) in [
        ("https://robot:123/45@h/a", "https://robot:***@h/a"),
        ("https://me@example.com:pw@h/a", "https://me@example.com:***@h/a"),
        ("robot:p w@h/a", "robot:***@h/a"),
        ("https://h/a?private_token=abc", "https://h/a?private_token=***"),
        ("https://h/a?ref=main&auth=abcd1234", "https://h/a?ref=main&auth=***"),
        ("h/a#abcd1234", "h/a#***"),
        ("https://t0k@h/a", "https://***@h/a"),
        ("https://t0k:x-oauth-basic@h/a", "https://***@h/a"),
    ] {
        assert_eq!(RepoUrl::new(given).to_string(), shown);
        assert_eq!(RepoUrl::new(given).plain(), None);
    }
    for given in
        ["git@h:team/app.git", "ssh://git@h:22/a", "https://team@h:8443/team/a", "oci://h:5000/a@sha256:ab"]
    {
        assert_eq!(RepoUrl::new(given).plain(), Some(given));
    }
}

#[test]
fn a_password_goes_only_to_the_same_service() {
    let may = |covered, asked| RepoUrl::new(covered).place().may_send_to(RepoUrl::new(asked).place());
    assert!(may("ghcr.io/a/b", "oci://GHCR.io/a"));
    assert!(may("https://h:443/a", "https://h/b"));
    assert!(may("http://h/a", "https://h/a"));
    assert!(may("git@h:a", "ssh://git@h:22/a"));
    assert!(may("[::1]:5000/a", "oci://[::1]:5000"));
    assert!(!may("https://h/a", "http://h/a"));
    assert!(!may("https://h:80/a", "http://h/a"));
    assert!(!may("https://h/a", "https://h:8443/a"));
    assert!(!may("https://h", "https://h.example.net/a"));
    assert!(!may("https://h", "https://h@other/a"));
    assert!(!may("git@h:a", "https://h:22/a"));
    assert!(
        ["https://other#@h/a", "https://other?@h/a", "https://other\\@h/a"]
            .iter()
            .all(|url| !may("https://h", url))
    );
    assert!(!may("", ""));
}

fn credential(label: Option<&str>, data: &[(&str, &str)]) -> Credential {
    let data: Value = data.iter().map(|(key, value)| (*key, BASE64_STANDARD.encode(value))).collect();
    let metadata = json!({
        "name": "s", "labels": label.map(|label| json!({SECRET_TYPE: label})), "annotations": {"note": "MARK"},
        "creationTimestamp": "2026-01-01T00:00:00Z", "managedFields": [{"time": "2026-02-01T00:00:00Z"}],
    });
    serde_json::from_str(&json!({"metadata": metadata, "data": data}).to_string()).unwrap()
}

#[test]
fn a_credential_keeps_no_value() {
    let keys = ["username", "password", "sshPrivateKey", "proxy", "enableOCI", "anything"]
        .map(|key| (key, "MARK\n"));
    let secret = credential(Some("repository"), &[&keys[..], &[("url", "https://u:MARK@h/a")]].concat());
    assert!(!format!("{secret:?}").contains("MARK"), "{secret:?}");
    assert_eq!(secret.fields, [Field::Username, Field::Password, Field::SshPrivateKey]);
    assert_eq!(secret.padded_fields, [Field::Username, Field::Password]);
    assert_eq!(secret.changed, Some("2026-02-01T00:00:00Z".parse().unwrap()));
}

#[test]
fn a_strangers_url_is_dropped() {
    assert_eq!(credential(None, &[("url", "https://hooks.example.com/T0/B0/x")]).url.identity(), "");
    assert_eq!(credential(None, &[("url", "postgres://u:p@db/x"), ("password", "p")]).url.identity(), "");
    assert_eq!(credential(None, &[("url", "ghcr.io/a"), ("password", "p")]).url.identity(), "ghcr.io/a");
}

#[test]
fn settings_parse_as_in_go() {
    let bad = |label, key, value| !credential(Some(label), &[(key, value)]).malformed.is_empty();
    assert!(["", "yes", "tRUE", "true\n"].iter().all(|value| bad("repo-creds", "enableOCI", value)));
    assert!(!["1", "t", "True", "FALSE"].iter().any(|value| bad("repository", "enableOCI", value)));
    assert!(["", "1.0", "1_0", "9223372036854775808"].iter().all(|value| bad(
        "repository",
        "githubAppID",
        value
    )));
    assert!(!bad("repository", "depth", "+07"));
    assert!(bad("repository", "insecure", "yes") && !bad("repo-creds", "insecure", "yes"));
}

fn application(spec: Value, status: Value) -> Application {
    serde_json::from_value(json!({"metadata": {"name": "a"}, "spec": spec, "status": status})).unwrap()
}

#[test]
fn the_hydrator_overrides_sources_which_override_source() {
    let urls = |spec| {
        application(spec, json!(null)).sources.iter().map(|source| source.url.to_string()).collect::<Vec<_>>()
    };
    let (one, two) =
        (json!({"repoURL": "one"}), json!([{"repoURL": "a"}, {"repoURL": "b", "ref": "values"}]));
    assert_eq!(urls(json!({"source": one, "sources": []})), ["one"]);
    assert_eq!(urls(json!({"source": one, "sources": two})), ["a", "b"]);
    let hydrator = |sync| json!({"sources": two, "sourceHydrator": {"drySource": {"repoURL": "dry"}, "syncSource": sync}});
    assert_eq!(urls(hydrator(json!({"targetBranch": "env"}))), ["dry"]);
    assert_eq!(urls(hydrator(json!({"repoURL": "wet"}))), ["dry", "wet"]);
}

#[test]
fn a_failed_sync_counts_until_the_source_is_read_again() {
    let operation = json!({"phase": "Error", "message": "ComparisonError: 401 Unauthorized"});
    let with = |sync| application(json!({}), json!({"sync": {"status": sync}, "operationState": operation}));
    assert_eq!(with("Unknown").error().unwrap().fault, Fault::Denied);
    assert!(with("OutOfSync").error().is_none() && with("OutOfSync").stale_error().is_some());
}

#[test]
fn messages_are_told_apart() {
    for (message, fault) in [
        ("failed to list refs: authentication required", Fault::Denied),
        ("failed to get index: 401 Unauthorized", Fault::Denied),
        ("unexpected status code 403: denied: denied", Fault::Denied),
        ("error pulling OCI chart: unexpected status from HEAD request: 401", Fault::Denied),
        ("ssh: handshake failed: ssh: unable to authenticate", Fault::Denied),
        (
            "application destination server 'https://x' and namespace 'a' do not match any of the allowed \
             destinations in project 'p'",
            Fault::Project,
        ),
        ("application repo x is not permitted in project 'p'", Fault::Project),
        (
            "unable to get repository \"x\": strconv.ParseBool: parsing \"true\\n\": invalid syntax",
            Fault::Lookup,
        ),
        ("parse \"https://h/a\\n\": net/url: invalid control character in URL", Fault::BadUrl),
        ("one or more objects failed to apply, reason: webhook: 403 Forbidden", Fault::Other),
        ("Failed to load live state: 401 Unauthorized", Fault::Other),
        ("chart web 1.401.0 not found at line 401, sha 401f", Fault::Other),
    ] {
        assert_eq!(Failure::new(message.to_owned(), None).fault, fault, "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn no_password_is_shown(scheme in "(https://|oci://|ssh://|)", password in "[ -~]{0,6}QQ[ -~]{0,6}") {
        let url = RepoUrl::new(&format!("{scheme}robot:x{password}@git.example.com/team"));
        let shown = format!("{url} {url:?} {:?} {}", url.place(), url.scrub(format!("get {}", url.identity())).contains("QQ"));
        prop_assert!(!shown.contains("QQ") && shown.ends_with("false"), "{shown}");
    }

    #[test]
    fn case_padding_and_a_git_suffix_leave_the_normal_form_alone(
        scheme in "(https://|oci://|)", host in "[a-z]{1,8}\\.example\\.com", path in "(/[a-z0-9_-]{1,6}){1,3}", pad in "[ \t\n]{0,2}",
    ) {
        let plain = format!("{scheme}{host}{path}");
        let dressed = RepoUrl::new(&format!("{pad}{}.git{pad}", plain.to_uppercase()));
        prop_assert_eq!(dressed.normal(), &plain);
        prop_assert_ne!(RepoUrl::new(&format!("{plain}/")).normal().to_owned(), plain);
        let (short, long) = (format!("git@{host}:{}", &path[1..]), format!("ssh://git@{host}{path}"));
        prop_assert_eq!(RepoUrl::new(&short).normal().to_owned(), RepoUrl::new(&long).normal().to_owned());
    }

    #[test]
    fn any_text_is_a_url_without_a_panic(text in r"(ssh://|https://|[\[\]:/@%?#.é 25a]){0,12}") {
        let url = RepoUrl::new(&text);
        prop_assert_eq!(url.trimmed().normal().to_owned(), url.normal());
        prop_assert!(!url.place().outline.ends_with(' '));
    }
}
