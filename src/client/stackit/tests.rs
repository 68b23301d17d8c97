use std::collections::VecDeque;
use std::os::unix::fs::PermissionsExt;
use std::sync::Mutex;

use axum::extract::Request;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::*;

/// Gives the scripted replies in order, and grants numbered tokens.
struct Script {
    url: String,
    /// `METHOD URI TOKEN` of each request but those for tokens.
    seen: Arc<Mutex<Vec<String>>>,
}

impl Script {
    async fn start(token_seconds: i64, replies: impl IntoIterator<Item = (u16, Value)>) -> Self {
        let replies = Arc::new(Mutex::new(replies.into_iter().collect::<VecDeque<_>>()));
        let (seen, tokens) = (Arc::new(Mutex::new(Vec::new())), Arc::new(Mutex::new(0)));
        let log = seen.clone();
        let answer = move |request: Request| {
            let (status, body) = if request.uri().path() == "/token" {
                let mut tokens = tokens.lock().unwrap();
                *tokens += 1;
                (200, json!({"access_token": format!("t{tokens}"), "expires_in": token_seconds}))
            } else {
                let token = request.headers()["authorization"].to_str().unwrap().replace("Bearer ", "");
                log.lock().unwrap().push(format!("{} {} {token}", request.method(), request.uri()));
                replies.lock().unwrap().pop_front().unwrap_or((200, json!({"items": []})))
            };
            async move { (StatusCode::from_u16(status).unwrap(), axum::Json(body)) }
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
        Self { url, seen }
    }

    fn client(&self, login: &[(&str, &str)]) -> Arc<Stackit> {
        let endpoints = ["IAAS", "DNS", "LOAD_BALANCER", "OBJECT_STORAGE"]
            .map(|service| (format!("STACKIT_{service}_CUSTOM_ENDPOINT"), self.url.clone()));
        let token_url = format!("{}/token", self.url);
        let rest = [("STACKIT_PROJECT_ID", "p"), ("STACKIT_TOKEN_BASEURL", &token_url)];
        let rest = rest.iter().chain(login).map(|(name, value)| (name.to_string(), value.to_string()));
        Stackit::open(&endpoints.into_iter().chain(rest).collect()).unwrap()
    }

    fn with_key(&self) -> Arc<Stackit> {
        self.client(&[("STACKIT_SERVICE_ACCOUNT_KEY", &key_file(&pem("PRIVATE KEY", &pkcs8())))])
    }

    fn seen(&self) -> Vec<String> {
        self.seen.lock().unwrap().clone()
    }

    fn tokens(&self) -> Vec<String> {
        self.seen().iter().map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect()
    }
}

fn pkcs8() -> Vec<u8> {
    let text = include_str!("../../../assets/demo/demo-only-rsa-key.txt");
    BASE64_STANDARD.decode(text.lines().filter(|line| !line.starts_with('#')).collect::<String>()).unwrap()
}

fn pem(label: &str, der: &[u8]) -> String {
    format!("-----BEGIN {label}-----\r\n{}\r\n-----END {label}-----\r\n", BASE64_STANDARD.encode(der))
}

fn key_file(pem: &str) -> String {
    json!({"credentials": {"kid": "k", "iss": "ops@sa.example.com", "sub": "s", "aud": "a", "privateKey": pem}})
        .to_string()
}

fn open(vars: &[(&str, &str)]) -> Result<Project, Unusable> {
    Stackit::open(&vars.iter().copied().collect()).map(|client| client.project())
}

#[test]
fn without_a_project_or_a_login_it_is_not_configured() {
    for vars in [&[][..], &[("STACKIT_PROJECT_ID", "p")], &[("STACKIT_SERVICE_ACCOUNT_TOKEN", "t")]] {
        assert!(
            matches!(open(vars), Err(Unusable::NotConfigured(how)) if how.contains("stackit auth login"))
        );
    }
}

#[test]
fn a_key_may_be_pkcs1_or_come_from_its_own_variable() {
    // PKCS#8 wraps the PKCS#1 key in 26 bytes.
    let pkcs1 = pem("RSA PRIVATE KEY", &pkcs8()[26..]);
    let (embedded, bare) = (key_file(&pkcs1), key_file(""));
    let project = ("STACKIT_PROJECT_ID", "p");
    assert_eq!(
        open(&[project, ("STACKIT_SERVICE_ACCOUNT_KEY", &embedded)]).unwrap().account,
        "ops@sa.example.com"
    );
    assert!(
        open(&[project, ("STACKIT_SERVICE_ACCOUNT_KEY", &bare), ("STACKIT_PRIVATE_KEY", &pkcs1)]).is_ok()
    );
}

#[test]
fn bad_settings_are_named_and_never_quoted() {
    let broken = key_file(&pem("PRIVATE KEY", b"hunter2")).replace("aHVudGVyMg==", "hunter2");
    for (name, value, expected) in [
        ("STACKIT_SERVICE_ACCOUNT_KEY", "{hunter2", "STACKIT_SERVICE_ACCOUNT_KEY:1: "),
        ("STACKIT_SERVICE_ACCOUNT_KEY", r#"{"a": "hunter2"}"#, "has no credentials.kid"),
        ("STACKIT_SERVICE_ACCOUNT_KEY", &broken, "unencrypted RSA key"),
        ("STACKIT_SERVICE_ACCOUNT_KEY_PATH", &broken, "holds a key, not a path"),
        ("STACKIT_SERVICE_ACCOUNT_TOKEN", "hunter2\nmore", "line break"),
        ("STACKIT_DNS_CUSTOM_ENDPOINT", "hunter2:80", "STACKIT_DNS_CUSTOM_ENDPOINT is not a URL"),
        ("STACKIT_REGION", "../hunter2", "STACKIT_REGION may hold only"),
    ] {
        let Err(Unusable::Invalid(why)) = open(&[("STACKIT_PROJECT_ID", "p"), (name, value)]) else {
            panic!("{name} was accepted");
        };
        assert!(why.contains(expected) && !why.contains("hunter2"), "{why}");
    }
}

#[test]
#[cfg(not(target_os = "macos"))]
fn the_clis_active_profile_gives_what_no_variable_does() {
    let home = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = home.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    write(".config/stackit/cli-config.json", r#"{"project_id": "default", "region": ""}"#);
    write(".config/stackit/profiles/lab/cli-config.json", r#"{"project_id": "lab", "region": "eu02"}"#);
    write(".config/stackit/cli-profile.txt", "lab\n");
    write(".stackit/credentials.json", r#"{"STACKIT_SERVICE_ACCOUNT_TOKEN": "t"}"#);
    let with = |name: &str, value: &str| {
        let project = open(&[("HOME", home.path().to_str().unwrap()), (name, value)]).unwrap();
        format!("{} {}", project.id, project.region)
    };
    assert_eq!(with("OTHER", ""), "lab eu02");
    assert_eq!(with("STACKIT_PROJECT_ID", "mine"), "mine eu02");
    assert_eq!(with("STACKIT_CLI_PROFILE", "missing"), "default eu01");
}

#[tokio::test]
async fn the_clis_login_gives_the_token() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("stackit");
    let text = r#"#!/bin/sh
[ "$*" = "auth get-access-token --output-format json" ] && echo '{"access_token": "from-cli"}'"#;
    std::fs::write(&program, text).unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o700)).unwrap();
    let script = Script::start(0, []).await;
    script.client(&[("PATH", folder.path().to_str().unwrap())]).volumes().await.unwrap();
    assert_eq!(script.seen(), ["GET /v2/projects/p/regions/eu01/volumes from-cli"]);
}

#[tokio::test]
async fn one_token_serves_all_requests_until_it_is_about_to_expire() {
    let script = Script::start(3600, []).await;
    let client = script.with_key();
    futures::try_join!(client.volumes(), client.images(), client.networks()).unwrap();
    assert_eq!(script.tokens(), ["t1", "t1", "t1"]);

    let script = Script::start(0, []).await;
    let client = script.with_key();
    client.volumes().await.and(client.volumes().await).unwrap();
    assert_eq!(script.tokens(), ["t1", "t2"]);
}

#[tokio::test]
async fn a_rejected_token_is_renewed_once() {
    let rejected = (401, json!({"status": 401, "message": "Unauthenticated token"}));
    let script = Script::start(3600, vec![rejected; 3]).await;
    let client = script.with_key();
    let failure = client.volumes().await.unwrap_err();
    assert_eq!(failure.message, "The IaaS API answered 401 Unauthorized: Unauthenticated token");
    client.volumes().await.unwrap();
    assert_eq!(script.tokens(), ["t1", "t2", "t2", "t3"]);
}

#[tokio::test]
async fn reads_back_off_but_a_create_is_repeated_only_when_it_was_turned_away() {
    let script =
        Script::start(3600, [429, 503, 200, 429, 502].map(|code| (code, json!({"items": []})))).await;
    let client = script.with_key();
    client.volumes().await.unwrap();
    let failure = client.send(Service::Iaas.post(&["servers"], json!({}))).await.unwrap_err();
    assert!(failure.cause.is_unclear());
    assert_eq!(script.seen().len(), 5);
}

#[tokio::test]
async fn every_page_is_read_and_deleted_objects_are_left_out() {
    let zone = |id: &str, state: &str| json!({"id": id, "state": state, "novelty": [1], "error": null});
    let script = Script::start(
        3600,
        [
            (
                200,
                json!({"totalPages": 2, "zones": [zone("a", "DELETE_SUCCEEDED"), zone("b", "HIBERNATING")]}),
            ),
            (200, json!({"totalPages": 2, "zones": [zone("c", "CREATE_SUCCEEDED")]})),
            (200, json!({"loadBalancers": [{"name": "x", "externalAddress": ""}], "nextPageId": "a b"})),
            (200, json!({"nextPageId": ""})),
        ],
    )
    .await;
    let client = script.with_key();
    let zones = client.zones().await.unwrap();
    assert_eq!(zones.iter().map(|zone| zone.id.as_str()).collect::<Vec<_>>(), ["b", "c"]);
    assert_eq!(client.balancers().await.unwrap().len(), 1);
    assert!(script.seen()[1].contains("page=2") && script.seen()[3].contains("pageId=a+b"));
}

#[tokio::test]
async fn a_private_address_that_the_list_omits_is_asked_for() {
    let list = json!({"loadBalancers": [{"name": "lb-int", "status": "STATUS_READY"}]});
    let script = Script::start(3600, [(200, list), (200, json!({"privateAddress": "10.0.0.195"}))]).await;
    let balancers = script.with_key().balancers().await.unwrap();
    assert_eq!(balancers[0].address(), "10.0.0.195".parse().ok());
}

#[tokio::test]
async fn rejected_s3_keys_do_not_hide_a_public_object() {
    let answer = |request: Request| {
        let is_signed = request.headers().contains_key("authorization");
        async move { if is_signed { StatusCode::FORBIDDEN } else { StatusCode::OK } }
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url_path_style = format!("http://{}/ignition", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(answer)).into_future());
    let login = [
        ("STACKIT_SERVICE_ACCOUNT_TOKEN", "t"),
        ("UPKEEL_S3_ACCESS_KEY", "a"),
        ("UPKEEL_S3_SECRET_KEY", "s"),
    ];
    let bucket = crate::model::objects::stackit::Bucket { name: "ignition".to_owned(), url_path_style };
    let left = Script::start(0, []).await.client(&login).leftover(&bucket).await;
    assert!(left.has_object && left.is_public && left.failure.unwrap().contains("403"));
}

#[tokio::test]
async fn a_reply_that_is_not_the_list_is_no_empty_project() {
    let looping = (200, json!({"nextPageId": "same"}));
    let replies = [(200, json!({})), (200, json!({"items": [{"nics": 7}]})), looping.clone(), looping];
    let client = Script::start(3600, replies).await.with_key();
    assert!(client.servers().await.unwrap_err().message.contains("`items` cannot be read"));
    assert!(client.servers().await.unwrap_err().message.contains("`items[0].nics`"));
    assert!(client.balancers().await.unwrap_err().message.contains("without end"));
}

#[tokio::test]
async fn errors_are_explained_without_the_user_data_that_they_quote() {
    let replies = [
        (400, json!({"code": 400, "msg": format!("userData {} is too long", "c2VjcmV0".repeat(20))})),
        (422, json!({"detail": [{"key": "bucket.not_empty", "msg": "not empty"}]})),
        (403, json!({"error": {"code": 403, "message": "no role"}})),
    ];
    let client = Script::start(3600, replies).await.with_key();
    for ending in ["userData *** is too long", ": not empty", ": no role"] {
        assert!(client.volumes().await.unwrap_err().message.ends_with(ending), "{ending}");
    }
}

#[tokio::test]
async fn no_request_is_made_from_an_empty_id_or_to_a_remote_address_named_by_a_local_api() {
    let script = Script::start(3600, []).await;
    let client = script.with_key();
    assert!(client.send(Service::Iaas.delete(&["servers", ""])).await.is_err());
    assert!(client.handed_url(Service::Iaas, "https://upload.example.com/x").is_err());
    assert!(client.handed_url(Service::Iaas, &script.url).is_ok());
    assert!(script.seen().is_empty());
}

#[test]
fn only_an_unconditional_grant_to_everyone_is_public() {
    let policy = |principal: Value, condition: Value| {
        json!({"Statement": [{"Effect": "Allow", "Principal": principal, "Action": "s3:GetObject",
            "Condition": condition}]})
    };
    assert!(s3::admits_anyone(&policy(json!("*"), Value::Null)));
    assert!(s3::admits_anyone(&policy(json!({"AWS": ["*"]}), Value::Null)));
    assert!(!s3::admits_anyone(&policy(json!({"SGWS": "urn:sgws:identity::1:root"}), Value::Null)));
    assert!(!s3::admits_anyone(&policy(json!("*"), json!({"IpAddress": {"aws:SourceIp": "10.0.0.0/24"}}))));
}

#[tokio::test]
async fn a_private_key_and_an_s3_secret_are_hidden_by_their_value() {
    let script = Script::start(3600, []).await;
    let bucket =
        crate::model::objects::stackit::Bucket { name: "b".to_owned(), url_path_style: script.url.clone() };
    let keys = s3::S3Keys { access_key: "id".to_owned(), secret: "Zq7-of-the-bucket".to_owned().into() };
    script.with_key().s3(&bucket, Some(keys)).unwrap();
    let quoted = format!("{} and Zq7-of-the-bucket", BASE64_STANDARD.encode(pkcs8()));
    assert_eq!(crate::model::text::redact::text(&quoted), "*** and ***");
}
