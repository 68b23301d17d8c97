//! A project built by hand from the install guide, as the APIs would return it.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::model::objects::stackit;
use crate::model::world::feed::Feed;
use crate::model::world::object::Key;
use crate::model::world::snapshot::Snapshot;

#[derive(Clone, Default)]
pub struct Sample {
    pub servers: Vec<Value>,
    pub balancers: Vec<Value>,
    pub records: Vec<Value>,
    pub public_ips: Vec<Value>,
    pub leftovers: Vec<stackit::Leftover>,
}

pub fn server(name: &str, ip: &str) -> Value {
    json!({"id": format!("id-{name}-{ip}"), "name": name, "status": "ACTIVE", "machineType": "c2a.8d",
        "userData": "c2VjcmV0", "createdAt": "2026-02-01T00:00:00Z",
        "nics": [{"nicId": format!("nic-{ip}"), "networkId": "net", "ipv4": ip}]})
}

pub fn record(name: &str, ip: &str) -> Value {
    json!({"id": format!("id-{name}"), "zoneId": "zone", "name": format!("{name}."), "type": "A", "ttl": 60,
        "state": "CREATE_SUCCEEDED", "records": [{"content": ip}]})
}

fn balancer(name: &str, address: (&str, String), pools: &[(&str, u16, &[Value])]) -> Value {
    let listeners: Vec<_> =
        pools.iter().map(|(name, port, _)| json!({"port": port, "targetPool": name})).collect();
    let pools: Vec<_> = pools
        .iter()
        .map(|(name, port, targets)| json!({"name": name, "targetPort": port, "targets": targets}))
        .collect();
    json!({"name": name, "status": "STATUS_READY", address.0: address.1, "networks": [{"networkId": "net"}],
        "listeners": listeners, "targetPools": pools})
}

impl Sample {
    /// The cluster that `domain::testing::World` is connected to.
    pub fn guide() -> Self {
        Self::default().with_cluster("cluster-a", "example.com", 0)
    }

    /// Its addresses are `10.0.NUMBER.*`: 10 to 12 for the control plane, and 20 to 22 for the workers.
    pub fn with_cluster(mut self, name: &str, zone: &str, number: u8) -> Self {
        let mut nodes = |role: &str, first: u8| -> Vec<Value> {
            let node = |index: u8| {
                let ip = format!("10.0.{number}.{}", first + index);
                self.servers.push(server(&format!("{name}-{role}-{index}"), &ip));
                json!({"displayName": format!("{role}-{index}"), "ip": ip})
            };
            (0..3).map(node).collect()
        };
        let (masters, workers) = (nodes("control-plane", 10), nodes("worker", 20));
        let (private, public) = (format!("10.0.{number}.195"), format!("192.0.2.{}", number + 1));
        let suffix = if number == 0 { String::new() } else { format!("-{number}") };
        self.balancers.push(balancer(
            &format!("lb-int{suffix}"),
            ("privateAddress", private.clone()),
            &[("api", 6443, &masters), ("machine-config-server", 22623, &masters)],
        ));
        self.balancers.push(balancer(
            &format!("lb-ext{suffix}"),
            ("externalAddress", public.clone()),
            &[("api", 6443, &masters), ("ingress-http", 80, &workers), ("ingress-https", 443, &workers)],
        ));
        for (prefix, ip) in [("api", &public), ("api-int", &private), ("*.apps", &public)] {
            self.records.push(record(&format!("{prefix}.{name}.{zone}"), ip));
        }
        self.public_ips.push(json!({"id": format!("ip-{number}"), "ip": public, "networkInterface": null}));
        self
    }

    pub fn with_server(mut self, server: Value) -> Self {
        self.servers.push(server);
        self
    }

    /// Lists a target in the three pools of the first cluster's control plane.
    pub fn with_api_target(mut self, name: &str, ip: &str) -> Self {
        for (balancer, pool) in [(0, 0), (0, 1), (1, 0)] {
            let targets = self.balancers[balancer]["targetPools"][pool]["targets"].as_array_mut().unwrap();
            targets.insert(0, json!({"displayName": name, "ip": ip}));
        }
        self
    }

    pub fn snapshot(&self) -> Snapshot {
        fn fill<T: DeserializeOwned + PartialEq + Send + Sync + 'static>(
            snapshot: &mut Snapshot,
            feed: &Feed<T>,
            items: &[Value],
        ) {
            let entry = |item: &Value| {
                let id = item["id"].as_str().or(item["name"].as_str()).unwrap();
                (Key::new("", id), serde_json::from_value(item.clone()).unwrap())
            };
            snapshot.fill(feed, items.iter().map(entry));
        }
        let mut snapshot = Snapshot::default();
        let project = json!({"id": "project", "region": "eu01", "account": "ops@sa.stackit.cloud"});
        let zone =
            json!({"id": "zone", "name": "lab", "dnsName": "example.com", "state": "CREATE_SUCCEEDED"});
        let network =
            json!({"id": "net", "name": "lab", "status": "CREATED", "ipv4": {"prefixes": ["10.0.0.0/16"]}});
        fill(&mut snapshot, &stackit::project(), &[project]);
        fill(&mut snapshot, &stackit::zones(), &[zone]);
        fill(&mut snapshot, &stackit::networks(), &[network]);
        fill(&mut snapshot, &stackit::servers(), &self.servers);
        fill(&mut snapshot, &stackit::balancers(), &self.balancers);
        fill(&mut snapshot, &stackit::records(), &self.records);
        fill(&mut snapshot, &stackit::public_ips(), &self.public_ips);
        let leftovers = self.leftovers.iter().map(|left| (Key::new("", &left.bucket), left.clone()));
        snapshot.fill(&stackit::leftovers(), leftovers);
        snapshot
    }
}
