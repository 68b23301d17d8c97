//! A machine whose client certificate is issued registers its Node, then asks for a serving certificate.

use std::time::Duration;

use serde_json::{Value, json};

use super::signer::REQUESTS;
use crate::demo::{
    World,
    json::{Fields, decode},
    pki,
    stackit::Collection,
};

/// Set on a request once its kubelet has used it, so that a Node that is deleted stays deleted.
const USED: &str = "demo.upkeel.dev/joined";

pub fn react(world: &World) {
    for request in world.store.list(REQUESTS) {
        if request["spec"]["signerName"] == "kubernetes.io/kube-apiserver-client-kubelet"
            && request.text("/spec/username").ends_with(":node-bootstrapper")
            && !request.text("/status/certificate").is_empty()
            && request.annotation(USED).is_empty()
        {
            join(world, &request);
        }
    }
}

fn join(world: &World, request: &Value) -> Option<()> {
    let subject = pki::requested_name(&decode(request.text("/spec/request")))?;
    let node = subject.strip_prefix("system:node:")?;
    let role = if node.starts_with("control-plane") { "master" } else { "worker" };
    let variables = json!({"node": node, "role": role, "ip": address(world, node)?, "age": "0s"});
    if world.store.get("Node", "", node).is_none() {
        world.play("csr", "node", &variables).ok()?;
    }
    if world.after(format!("serve {}", request.uid()), Duration::from_millis(700)) {
        world.play("csr", "serving-request", &variables).ok()?;
        world.store.patch(request, &json!({"metadata": {"annotations": {USED: "true"}}}));
    }
    Some(())
}

/// The address of the server `<cluster>-<node>`. With no such server, nothing is there to join.
fn address(world: &World, node: &str) -> Option<String> {
    let cloud = world.cloud();
    let servers = cloud.all(Collection::Servers).iter();
    // `worker-0` also ends the name of `gpu-worker-0`.
    let server = servers
        .filter(|server| server.text("/name").ends_with(&format!("-{node}")))
        .min_by_key(|server| server.text("/name").len())?;
    Some(server.text("/nics/0/ipv4").to_owned())
}
