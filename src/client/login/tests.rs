use std::sync::{Arc, Mutex};

use axum::Router;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::model::objects::argocd::RepoUrl;
use crate::model::text::hidden::Hidden;

/// A server on loopback, and each request that it got as `path?query authorization`.
struct Server {
    address: String,
    seen: Arc<Mutex<Vec<String>>>,
}

async fn serve(answer: impl Fn(&str, &str) -> Response + Clone + Send + Sync + 'static) -> Server {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = Server { address: listener.local_addr().unwrap().to_string(), seen: Arc::default() };
    let seen = server.seen.clone();
    let handler = move |request: Request| async move {
        let sent = request.headers().get("authorization").map_or("", |value| value.to_str().unwrap());
        let sent = match sent.strip_prefix("Basic ") {
            Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap(),
            None => sent.to_owned(),
        };
        seen.lock().unwrap().push(format!("{} {sent}", request.uri()));
        answer(&request.uri().to_string(), &sent)
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(handler)).into_future());
    server
}

impl Server {
    async fn verdict(&self, protocol: Protocol, path: &str, password: &str) -> LoginResult {
        let repository =
            Repository { protocol, plain_http: true, address: self.address.clone(), path: path.to_owned() };
        check(&Env::default(), &repository, &login(password)).await.verdict
    }

    fn has_seen(&self, text: &str) -> bool {
        self.seen.lock().unwrap().iter().any(|request| request.contains(text))
    }
}

fn login(password: &str) -> Login {
    Login::Basic { username: Hidden::new("robot"), password: Hidden::new(password) }
}

fn reply(status: u16, header: &'static str, value: &str) -> Response {
    (StatusCode::from_u16(status).unwrap(), [(header, value.to_owned())]).into_response()
}

fn status(status: u16) -> Response {
    reply(status, "content-type", "text/plain")
}

async fn registry(realm: String) -> Server {
    serve(move |path, sent| match (path, sent) {
        ("/v2/", "Bearer login") | ("/v2/team/web/tags/list?n=1", "Bearer team") => status(200),
        (_, "Bearer team") => status(404),
        _ => reply(401, "www-authenticate", &format!(r#"bearer service="a, b",realm="{realm}""#)),
    })
    .await
}

#[tokio::test]
async fn the_token_flow_tells_a_bad_password_from_a_bad_path() {
    let tokens = serve(|path, sent| match sent {
        "robot:good" if path.contains("scope=repository%3Ateam") => {
            r#"{"access_token": "team"}"#.into_response()
        }
        "robot:good" => r#"{"token": "login"}"#.into_response(),
        _ => status(403),
    })
    .await;
    let registry = registry(format!("http://{}/token", tokens.address)).await;
    for (path, password, verdict) in [
        ("team/web", "good", LoginResult::Accepted),
        ("", "good", LoginResult::Accepted),
        ("team/web", "bad", LoginResult::Rejected),
        ("other/web", "good", LoginResult::NoAccess),
        ("team/typo", "good", LoginResult::NotFound),
    ] {
        assert_eq!(registry.verdict(Protocol::Oci, path, password).await, verdict, "{path} {password}");
    }
    let unmarked = Repository::registry(&RepoUrl::new(&format!("oci://{}/team", registry.address)), "web");
    assert_eq!(check(&Env::default(), &unmarked, &login("good")).await.verdict, LoginResult::Accepted);
    assert!(tokens.has_seen("/token?service=a%2C+b robot:good") && !registry.has_seen("robot"));
}

#[tokio::test]
async fn a_password_is_never_sent_in_the_clear() {
    // Everything that is not for loopback would arrive here.
    let proxy = serve(|_, _| status(200)).await;
    let env = Env::from_iter([("UPKEEL_PROXY", format!("http://{}", proxy.address))]);
    let registry = registry("http://tokens.example.com/token".to_owned()).await;
    for (protocol, address) in [
        (Protocol::Oci, registry.address.as_str()),
        (Protocol::Oci, "registry.example.com"),
        (Protocol::Git, "git.example.com"),
        (Protocol::Git, "localhost@git.example.com"),
    ] {
        let repository =
            Repository { protocol, plain_http: true, address: address.to_owned(), path: "a".to_owned() };
        assert_eq!(
            check(&env, &repository, &login("good")).await.verdict,
            LoginResult::NotTried,
            "{address}"
        );
    }
    assert!(!proxy.has_seen(""));
}

#[tokio::test]
async fn a_password_follows_no_redirect() {
    let elsewhere = serve(|_, _| status(200)).await;
    let location = format!("http://{}/a/index.yaml", elsewhere.address);
    let mover = serve(move |_, _| reply(307, "location", &location)).await;
    let registry = registry(format!("http://{}/token", mover.address)).await;
    assert_eq!(mover.verdict(Protocol::HelmIndex, "a", "good").await, LoginResult::Unknown);
    assert_eq!(registry.verdict(Protocol::Oci, "a", "good").await, LoginResult::Unknown);
    assert!(!elsewhere.has_seen(""));
}

#[tokio::test]
async fn git_and_helm_indexes() {
    let server = serve(|path, sent| match (path.split('?').next().unwrap(), sent) {
        ("/app/info/refs", _) => reply(301, "location", "/app.git/info/refs?service=git-upload-pack"),
        ("/public/index.yaml", _) | ("/index.yaml", "robot:good") => status(200),
        ("/portal/index.yaml" | "/portal/info/refs", _) => reply(200, "content-type", "text/html"),
        ("/app.git/info/refs", "robot:good") => {
            reply(200, "content-type", "application/x-git-upload-pack-advertisement")
        }
        ("/locked/info/refs", "robot:good") => status(403),
        (_, "robot:good") => status(404),
        _ => status(401),
    })
    .await;
    for (protocol, path, password, verdict) in [
        (Protocol::Git, "app", "good", LoginResult::Accepted),
        (Protocol::Git, "app", "bad", LoginResult::Rejected),
        (Protocol::Git, "locked", "good", LoginResult::NoAccess),
        (Protocol::Git, "typo", "good", LoginResult::NotFound),
        (Protocol::Git, "portal", "good", LoginResult::Unknown),
        (Protocol::HelmIndex, "", "good", LoginResult::Accepted),
        (Protocol::HelmIndex, "", "bad", LoginResult::Rejected),
        (Protocol::HelmIndex, "portal", "good", LoginResult::Unknown),
        (Protocol::HelmIndex, "public", "unsent", LoginResult::Public),
    ] {
        assert_eq!(server.verdict(protocol, path, password).await, verdict, "{path} {password}");
    }
    assert!(!server.has_seen("unsent"));
}
