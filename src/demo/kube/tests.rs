use reqwest::Client;
use serde_json::Value;

use super::*;
use crate::demo::{
    Scenario,
    json::Fields,
    tests::{http, serve, world},
};

const MAPS: &str = "/api/v1/namespaces/default/configmaps";

struct Api {
    world: Arc<World>,
    url: String,
    client: Client,
}

impl Api {
    async fn start() -> Self {
        let (world, _) = world(Scenario::Fresh);
        Self { url: serve(router(world.clone())).await, world, client: http().build().unwrap() }
    }

    async fn send(&self, method: Method, path: &str, body: Value) -> (u16, Value) {
        let response =
            self.client.request(method, format!("{}{path}", self.url)).json(&body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    async fn get(&self, path: &str) -> Value {
        self.send(Method::GET, path, Value::Null).await.1
    }

    fn add_map(&self, name: &str, colour: &str) -> Arc<Value> {
        let metadata = json!({"name": name, "namespace": "default", "labels": {"colour": colour}});
        self.world
            .store
            .apply(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata}))
            .unwrap()
    }

    async fn watch(&self, query: &str) -> Vec<Value> {
        let url = format!("{}{MAPS}?watch=true&timeoutSeconds=0&{query}", self.url);
        let text = self.client.get(url).send().await.unwrap().text().await.unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[tokio::test]
async fn pages_and_a_watch_from_their_revision_miss_nothing() {
    let api = Api::start().await;
    (0..2500).for_each(|index| drop(api.add_map(&format!("m{index:04}"), "red")));
    let first = api.get(&format!("{MAPS}?limit=2000")).await;
    api.add_map("a-late", "red");
    api.add_map("m0001", "blue");
    api.world.store.delete(&first["items"][2]);
    let token = percent_encoding::utf8_percent_encode(
        first.text("/metadata/continue"),
        percent_encoding::NON_ALPHANUMERIC,
    );
    let second = api.get(&format!("{MAPS}?limit=2000&continue={token}")).await;
    assert_eq!((first.items("/items").len(), second.items("/items").len()), (2000, 500));
    assert_eq!(second.text("/metadata/continue"), "");

    let revision = second.text("/metadata/resourceVersion");
    let events = api.watch(&format!("labelSelector=colour%3Dred&resourceVersion={revision}")).await;
    let seen: Vec<_> = events.iter().map(|event| (event.text("/type"), event["object"].name())).collect();
    assert_eq!(seen, [("ADDED", "a-late"), ("DELETED", "m0001"), ("DELETED", "m0002")]);
    assert_eq!(api.watch("resourceVersion=999999").await[0]["object"]["code"], 410);
}

#[tokio::test]
async fn stale_writes_conflict_and_dry_runs_change_nothing() {
    let api = Api::start().await;
    let stale = api.add_map("one", "red");
    let current = api.add_map("one", "blue");
    let path = format!("{MAPS}/one");
    assert_eq!(api.send(Method::PUT, &path, Value::clone(&stale)).await.0, 409);
    assert_eq!(api.send(Method::PATCH, &path, json!({"metadata": {"uid": "other"}})).await.0, 409);
    assert_eq!(api.send(Method::DELETE, &path, json!({"preconditions": {"uid": "other"}})).await.0, 409);
    assert_eq!(
        api.send(Method::POST, MAPS, json!({"metadata": {"name": "one"}})).await.1["reason"],
        "AlreadyExists"
    );
    assert_eq!(api.send(Method::POST, MAPS, json!({})).await.0, 422);
    assert_eq!(api.send(Method::PATCH, &path, json!([1])).await.0, 400);
    let (_, preview) =
        api.send(Method::PATCH, &format!("{path}?dryRun=All"), json!({"data": {"a": "b"}})).await;
    assert_eq!(preview["data"]["a"], "b");
    assert_eq!(api.get(&path).await, *current);
}

#[tokio::test]
async fn finalizers_hold_an_object_and_what_it_owns() {
    let api = Api::start().await;
    let (_, owner) =
        api.send(Method::POST, MAPS, json!({"metadata": {"generateName": "o-", "finalizers": ["x"]}})).await;
    let owned = json!({"metadata": {"name": "owned", "ownerReferences": [{"uid": owner.uid()}]}});
    api.send(Method::POST, MAPS, owned).await;
    let path = format!("{MAPS}/{}", owner.name());
    assert!(api.send(Method::DELETE, &path, json!({})).await.1.is_deleting());
    assert_eq!(api.get(MAPS).await.items("/items").len(), 2);
    api.send(Method::PATCH, &path, json!({"metadata": {"finalizers": null}})).await;
    assert_eq!(api.get(MAPS).await.items("/items").len(), 0);
}

#[tokio::test]
async fn a_request_is_decided_once_and_only_through_its_subresource() {
    let api = Api::start().await;
    api.world.play("csr", "client-request", &json!({"node": "worker-9"})).unwrap();
    let requests = "/apis/certificates.k8s.io/v1/certificatesigningrequests";
    let path = format!("{requests}/{}", api.get(requests).await["items"][0].name());
    let decision = |kind| json!({"status": {"conditions": [{"type": kind, "status": "True"}]}});
    assert!(!api.send(Method::PATCH, &path, decision("Approved")).await.1.is("Approved"));
    assert!(api.send(Method::PATCH, &format!("{path}/approval"), decision("Denied")).await.1.is("Denied"));
    assert_eq!(api.send(Method::PATCH, &format!("{path}/approval"), decision("Approved")).await.0, 422);
}

#[tokio::test]
async fn a_definition_adds_its_kind_to_discovery_until_it_is_deleted() {
    let api = Api::start().await;
    let (group, versions) = ("example.com".into(), vec!["v1".into()]);
    let kind = Kind { group, versions, kind: "Widget".into(), plural: "widgets".into(), ..Kind::default() };
    let definition = api.world.store.apply(&kind.definition()).unwrap();
    assert_eq!(api.get("/apis/example.com/v1").await["resources"][0]["name"], "widgets");
    let aggregated = api.client.get(format!("{}/apis", api.url)).header("accept", "as=APIGroupDiscoveryList");
    assert!(aggregated.send().await.unwrap().text().await.unwrap().contains(r#""resource":"widgets""#));
    api.world.store.delete(&definition);
    assert_eq!(api.get("/apis/example.com/v1/widgets").await["code"], 404);
}
