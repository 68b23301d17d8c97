use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::signature::{RSA_PKCS1_SHA256, RSA_PKCS1_SHA512, RsaEncoding};
use serde_json::json;

use super::*;
use crate::demo::{
    Scenario,
    json::Fields,
    tests::{http, serve, world},
};

async fn log_in(url: &str, encoding: &'static dyn RsaEncoding) -> Value {
    let account = &auth::key_file("")["credentials"];
    let part = |value: Value| URL_SAFE_NO_PAD.encode(value.to_string());
    let claims = json!({"iss": account["iss"], "sub": account["sub"], "aud": account["aud"], "jti": "1",
        "exp": jiff::Timestamp::now().as_second() + 3600});
    let signed = format!("{}.{}", part(json!({"alg": "RS512", "kid": account["kid"]})), part(claims));
    let mut signature = [0; 256];
    let random = ring::rand::SystemRandom::new();
    auth::key_pair().unwrap().sign(encoding, &random, signed.as_bytes(), &mut signature).unwrap();
    let assertion = format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature));
    let form = [("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"), ("assertion", &assertion)];
    http()
        .build()
        .unwrap()
        .post(format!("{url}/token"))
        .form(&form)
        .send()
        .await
        .unwrap()
        .json()
        .await
        .unwrap()
}

async fn get(url: String, token: &str) -> Value {
    http().build().unwrap().get(url).bearer_auth(token).send().await.unwrap().json().await.unwrap()
}

#[tokio::test]
async fn only_a_signed_assertion_opens_the_project() {
    let url = serve(router(world(Scenario::Fresh).0)).await;
    let servers = format!("{url}/v2/projects/{PROJECT_ID}/regions/{REGION}/servers");
    assert_eq!(log_in(&url, &RSA_PKCS1_SHA256).await["error"], "invalid_grant");
    assert_eq!(get(servers.clone(), "made-up").await["status"], 401);

    let login = log_in(&url, &RSA_PKCS1_SHA512).await;
    let token = login.text("/access_token");
    assert!(get(servers.clone(), token).await["items"][0]["nics"].is_null());
    assert_eq!(get(format!("{servers}?details=true"), token).await.text("/items/0/nics/0/ipv4"), "10.0.0.10");
}

#[tokio::test]
async fn record_sets_are_paged_and_filtered() {
    let url = serve(router(world(Scenario::Fresh).0)).await;
    let login = log_in(&url, &RSA_PKCS1_SHA512).await;
    let token = login.text("/access_token");
    let zones = format!("{url}/v1/projects/{PROJECT_ID}/zones");
    let zone = get(format!("{zones}?dnsName[eq]=example.com&state[neq]=DELETE_SUCCEEDED"), token).await;
    let sets = format!("{zones}/{}/rrsets", zone.text("/zones/0/id"));
    let last = get(format!("{sets}?pageSize=2&page=2"), token).await;
    assert_eq!((last["totalPages"].as_u64(), last.items("/rrSets").len()), (Some(2), 1));
    assert_eq!(get(format!("{sets}?name[eq]=api.cluster-a.example.com."), token).await["totalItems"], 1);
}
