//! Logins that do not work, and the advice for each.

use std::os::unix::fs::PermissionsExt;

use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use serde_json::json;

use super::server::{Server, log_in, refusal};
use crate::support::Upkeel;

/// It takes the token `good`, and treats any other request as anonymous.
fn server() -> Server {
    Server::start(|request| {
        let is_known = request.headers().get(header::AUTHORIZATION).is_some_and(|it| it == "Bearer good");
        let message =
            format!("forbidden: User \"system:anonymous\" cannot get path {:?}", request.uri().path());
        (!is_known).then(|| refusal(StatusCode::FORBIDDEN, &message))
    })
}

#[test]
fn after_a_logout_it_says_so_and_picks_up_the_next_login() {
    let (server, upkeel) = (server(), Upkeel::default());
    log_in(&upkeel, json!({"server": server.url}), json!({}));
    upkeel.run("check").exits(3).says("not logged in").says("oc login").never_says("needs list");
    let mut console = upkeel.console("");
    console.shows("not logged in");
    log_in(&upkeel, json!({"server": server.url}), json!({"token": "good"}));
    console.shows("● live");
}

#[test]
fn empty_fields_do_not_displace_a_token_and_a_plugin_may_print_yaml() {
    let (server, upkeel) = (server(), Upkeel::default());
    let plugin = upkeel
        .write(".kube/login", "#!/bin/sh\nprintf 'status:\\n  token: good\\n  clientKeyData: \"\"\\n'\n");
    std::fs::set_permissions(plugin, std::fs::Permissions::from_mode(0o755)).unwrap();
    for user in [
        json!({"token": "good", "username": "", "password": ""}),
        json!({"token": "", "exec": {"command": "./login", "interactiveMode": ""}}),
    ] {
        log_in(&upkeel, json!({"server": server.url}), user);
        upkeel.run("get csr").exits(0);
    }
}

#[test]
fn the_advice_fits_the_fault() {
    let (server, upkeel) = (server(), Upkeel::default());
    // The second holds {"exp":1}.
    for (token, says) in [("MARK", "id-token is malformed"), ("MARK.eyJleHAiOjF9.MARK", "has expired")] {
        let user = json!({"auth-provider": {"name": "oidc", "config": {"id-token": token}}});
        log_in(&upkeel, json!({"server": server.url}), user);
        upkeel.run("check").exits(3).says(says).says("oc login").never_says("VPN").never_says("MARK");
    }
    log_in(
        &upkeel,
        json!({"server": server.url.replace("http", "https"), "insecure-skip-tls-verify": true}),
        json!({}),
    );
    upkeel.run("check").exits(3).says("speaks no TLS").never_says("VPN");

    for text in ["", "apiVersion: v1\nkind: Config\nclusters: []\n", "kind: Pod\n"] {
        upkeel.write("bare", text);
        upkeel.run("check --kubeconfig bare").exits(2).says("kubeconfig bare has no clusters");
    }

    let page = Server::start(|_| Some("<html>".into_response()));
    page.upkeel().run("check").exits(3).says("not the web console").never_says("VPN");
    let failing =
        Server::start(|_| Some(refusal(StatusCode::INTERNAL_SERVER_ERROR, "etcd: bad certificate")));
    failing.upkeel().run("check").exits(3).says("control plane").never_says("certificate-authority");
    let old = Server::start(|_| Some(axum::Json(json!({"groups": []})).into_response()));
    old.upkeel().run("check").exits(3).says("Kubernetes 1.27");
}
