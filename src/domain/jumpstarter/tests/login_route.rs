use serde_json::json;

use crate::domain::jumpstarter::fixtures::*;
use crate::model::objects::jumpstarter::router_access;

const ID: &str = "jumpstarter.login-route/lab/login-route";

#[test]
fn a_rejected_login_route_is_one_finding_with_both_causes() {
    let working = healthy()
        .spec(json!({"controller": {"login": {"tls": {"secretName": "own"}}}}))
        .with(tls_secret("own", &["login.apps.example.com"], 2025, 2030));
    assert_eq!(working.ids(), [""; 0]);

    let opaque = working.without("Route", "login-route").patch("Jumpstarter", "js", json!({"status": null}));
    let said = evidence(&opaque.only(ID));
    assert!(said.contains("is not of type kubernetes.io/tls") && said.contains("has no Role"), "{said}");
    assert!(evidence(&opaque.clone().without("Secret", "own").only(ID)).contains("does not exist"));

    let typed = opaque.patch("Secret", "own", json!({"type": "kubernetes.io/tls"}));
    let granted =
        |secret| router_access::manifests("lab", secret).into_iter().fold(typed.clone(), Breakable::with);
    assert_eq!(granted("another").only(ID).fix.unwrap().summary, "Let the router read Secret own");
    assert_eq!(granted("own").ids(), ["jumpstarter.status/lab/js"]);
}
