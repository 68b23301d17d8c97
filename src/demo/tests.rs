use std::{collections::HashMap, time::Duration};

use hickory_resolver::proto::{
    op::{Message, Query, ResponseCode},
    rr::{Name, RecordType},
};
use serde_json::Value;

use super::{json::Fields, outside::registry, *};

/// A loaded scenario with no servers. Its folder lives as long as the second value.
pub fn world(scenario: Scenario) -> (Arc<World>, TempDir) {
    let dir = tempfile::tempdir().unwrap();
    let world = World::new(dir.path().to_owned(), String::new(), String::new()).unwrap();
    scenario::load(&world, scenario).unwrap();
    (Arc::new(world), dir)
}

#[expect(deprecated, reason = "ring is the one provider that is built")]
pub fn http() -> reqwest::ClientBuilder {
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(60))
}

/// Serves on loopback until the test ends, and gives the URL.
pub async fn serve(router: axum::Router) -> String {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    url
}

pub fn objects(world: &World) -> Vec<Arc<Value>> {
    world.store.kinds().iter().flat_map(|kind| world.store.list(&kind.id())).collect()
}

async fn started(scenario: Scenario) -> (Demo, HashMap<String, String>) {
    let demo = start(scenario).await.unwrap();
    let env = demo.env().into_iter().collect();
    (demo, env)
}

#[test]
fn every_scenario_comes_to_rest() {
    for scenario in [Scenario::Empty, Scenario::Fresh, Scenario::Healthy, Scenario::Outage, Scenario::Broken]
    {
        let (world, _dir) = world(scenario);
        let revisions = world.store.subscribe();
        world.hurry(true);
        reactors::settle(&world);
        assert!(!revisions.has_changed().unwrap(), "the reactors keep writing in {scenario}");
    }
}

#[test]
fn nothing_is_unready_in_healthy() {
    let (world, _dir) = world(Scenario::Healthy);
    for object in objects(&world).iter().filter(|object| object["status"]["ended"] != true) {
        for kind in ["Ready", "Synced", "Available", "Healthy"] {
            assert!(object.condition(kind).is_none() || object.is(kind), "{object}");
        }
        assert!(object.condition("ComparisonError").is_none(), "{object}");
    }
}

#[tokio::test]
async fn dropping_the_demo_stops_its_servers_and_removes_its_folder() {
    let (demo, env) = started(Scenario::Empty).await;
    assert!(!Path::new(&env["KUBECONFIG"]).exists(), "empty has no cluster yet");
    let address = env["UPKEEL_PROXY"].trim_start_matches("http://");
    let mut connection = tokio::net::TcpStream::connect(address).await.unwrap();
    drop(demo);
    assert!(!Path::new(&env["UPKEEL_STATE_DIR"]).exists());
    let closed = tokio::io::AsyncReadExt::read_u8(&mut connection);
    assert!(tokio::time::timeout(Duration::from_secs(60), closed).await.unwrap().is_err());
}

#[tokio::test]
async fn the_registry_takes_one_login_and_unknown_hosts_do_not_exist() {
    let (_demo, env) = started(Scenario::Empty).await;
    let authority = reqwest::Certificate::from_pem(&fs::read(&env["UPKEEL_CA_FILE"]).unwrap()).unwrap();
    let proxy = reqwest::Proxy::all(&env["UPKEEL_PROXY"]).unwrap();
    let client = http().proxy(proxy).tls_certs_only([authority]).build().unwrap();
    let tags = "https://ghcr.io/v2/stakater/registry/charts/keycloak/tags/list";

    let anonymous = client.get(tags).send().await.unwrap();
    assert_eq!(anonymous.status(), 401);
    assert!(anonymous.headers()["www-authenticate"].to_str().unwrap().contains("https://ghcr.io/token"));
    let login =
        |password| client.get("https://ghcr.io/token").basic_auth(registry::USERNAME, Some(password)).send();
    assert_eq!(login("wrong").await.unwrap().status(), 403);
    let token: Value = login(registry::PASSWORD).await.unwrap().json().await.unwrap();
    assert_eq!(client.get(tags).bearer_auth(token.text("/token")).send().await.unwrap().status(), 200);

    assert!(client.get("https://unknown.invalid/").send().await.is_err());
}

#[tokio::test]
async fn dns_answers_from_the_record_sets() {
    let (_demo, env) = started(Scenario::Fresh).await;
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    socket.connect(&env["UPKEEL_DNS_SERVER"]).await.unwrap();
    for (name, address) in [
        ("API-int.cluster-a.example.com.", Some("10.0.0.200")),
        ("grpc.lab.apps.cluster-a.example.com.", Some("203.0.113.10")),
        ("apps.cluster-a.example.com.", None),
    ] {
        let mut query = Message::query();
        query.add_query(Query::query(Name::from_ascii(name).unwrap(), RecordType::A));
        socket.send(&query.to_vec().unwrap()).await.unwrap();
        let mut buffer = [0; 512];
        let length = socket.recv(&mut buffer).await.unwrap();
        let reply = Message::from_vec(&buffer[..length]).unwrap();
        assert_eq!(reply.answers.first().map(|record| record.data.to_string()).as_deref(), address, "{name}");
        assert_eq!(reply.metadata.response_code == ResponseCode::NXDomain, address.is_none());
    }
}
