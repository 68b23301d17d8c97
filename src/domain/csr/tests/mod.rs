mod queue;
mod requests;
mod verdicts;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use self::requests::Pkcs10;
use super::*;
use crate::domain::testing::{NOW, World};

const BOOTSTRAPPER: &str = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";

fn ago(seconds: i64) -> String {
    (NOW.parse::<Timestamp>().unwrap() - SignedDuration::from_secs(seconds)).to_string()
}

fn node(name: &str, addresses: &[&str]) -> Value {
    let kind = |address: &str| {
        if address.parse::<std::net::IpAddr>().is_ok() { "InternalIP" } else { "InternalDNS" }
    };
    let addresses: Vec<_> =
        addresses.iter().map(|address| json!({"type": kind(address), "address": address})).collect();
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "creationTimestamp": ago(86_400)},
           "status": {"addresses": addresses, "conditions": [{"type": "Ready", "status": "True"}]}})
}

#[derive(Clone)]
struct Ask {
    pkcs10: Pkcs10,
    object: Value,
}

impl Ask {
    fn new(signer: &str, usage: &str, subject: &str) -> Self {
        let object = json!({"apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest",
            "metadata": {"name": "csr", "creationTimestamp": ago(60)},
            "spec": {"signerName": format!("kubernetes.io/{signer}"), "usages": ["digital signature", usage]}});
        Self { pkcs10: Pkcs10::new(subject), object }
    }

    fn serving(node: &str, names: &[&str]) -> Self {
        let ask =
            Self::new("kubelet-serving", "server auth", &format!("O=system:nodes/CN=system:node:{node}"));
        ask.by_node(node)
            .with(|pkcs10| pkcs10.names = vec![names.iter().map(|name| requests::name(name)).collect()])
    }

    fn bootstrap(node: &str) -> Self {
        let groups = [
            "system:serviceaccounts",
            "system:serviceaccounts:openshift-machine-config-operator",
            "system:authenticated",
        ];
        Self::new(
            "kube-apiserver-client-kubelet",
            "client auth",
            &format!("O=system:nodes/CN=system:node:{node}"),
        )
        .by(BOOTSTRAPPER, &groups)
    }

    fn client(subject: &str, user: &str) -> Self {
        Self::new("kube-apiserver-client", "client auth", subject).by(user, &["system:authenticated"])
    }

    fn by(self, user: &str, groups: &[&str]) -> Self {
        self.set("/spec/username", json!(user)).set("/spec/groups", json!(groups))
    }

    fn by_node(self, node: &str) -> Self {
        self.by(&format!("system:node:{node}"), &["system:nodes", "system:authenticated"])
    }

    fn subject(self, subject: &str) -> Self {
        self.with(|pkcs10| pkcs10.subject = Pkcs10::new(subject).subject)
    }

    fn with(mut self, edit: impl FnOnce(&mut Pkcs10)) -> Self {
        edit(&mut self.pkcs10);
        self
    }

    fn set(mut self, pointer: &str, value: Value) -> Self {
        *pointer.split('/').skip(1).fold(&mut self.object, |object, key| &mut object[key]) = value;
        self
    }

    fn named(self, name: &str, age: i64) -> Self {
        self.set("/metadata/name", json!(name)).set("/metadata/creationTimestamp", json!(ago(age)))
    }

    fn issued(self) -> Self {
        self.set(
            "/status",
            json!({"conditions": [{"type": "Approved", "status": "True"}], "certificate": "eA=="}),
        )
    }

    fn json(&self) -> Value {
        self.clone().set("/spec/request", json!(self.pkcs10.encoded())).object
    }
}

/// Two workers, and what OpenShift publishes about its API and network.
fn cluster(asks: &[Ask]) -> World {
    let mut world = World::from_yaml(
        "{apiVersion: v1, kind: Service, metadata: {name: kubernetes, namespace: default}, spec: {clusterIPs: [172.30.0.1]}}\n---\n\
         {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-config-v1, namespace: kube-system},\n\
          data: {install-config: 'networking: {machineNetwork: [{cidr: 10.0.0.0/24}, {cidr: \"fd00::/64\"}]}'}}\n",
    );
    world.objects.extend([
        node("w0", &["w0", "w0.example.com", "10.0.0.20", "fd00::20"]),
        node("w1", &["w1", "10.0.0.21"]),
    ]);
    world.objects.extend(asks.iter().map(Ask::json));
    world
}

fn expecting(mut world: World, nodes: &[&str]) -> World {
    world.options.expected_nodes = nodes.iter().map(|node| node.parse().unwrap()).collect();
    world
}

fn items(world: &World) -> Vec<Value> {
    world.analyse(&mut Csrs::default()).table.json()
}

fn plan(world: &World, request: &Request) -> Result<Plan> {
    world.plan(&mut Csrs::default(), request)
}
