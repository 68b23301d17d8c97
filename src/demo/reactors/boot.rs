//! A server that boots from `worker.ign` while the cluster runs asks for its client certificate.

use std::time::Duration;

use serde_json::{Value, json};

use super::signer::REQUESTS;
use crate::demo::{
    World,
    json::{Fields, decode},
    pki,
    stackit::Collection,
};

const BOOT_TIME: Duration = Duration::from_millis(1000);
/// A node boots the image of the install, whose Ignition is older than an upgraded cluster's.
const KNOWN_VERSIONS: [&str; 5] = ["3.0.0", "3.1.0", "3.2.0", "3.3.0", "3.4.0"];

pub fn react(world: &World) {
    let servers = world.cloud().all(Collection::Servers).to_vec();
    // Until then, the stand-in installer lets the nodes join.
    if servers.iter().all(|server| !server.text("/name").ends_with("-bootstrap")) {
        for server in servers.iter().filter(|it| matches!(it.text("/status"), "CREATING" | "ACTIVE")) {
            boot(world, server);
        }
    }
}

fn boot(world: &World, server: &Value) -> Option<()> {
    let config: Value = serde_json::from_str(&decode(server.text("/userData"))).ok()?;
    let node = config.text("/storage/files/0/contents/source").strip_prefix("data:,")?;
    let pointer = decode(config.text("/ignition/config/merge/0/source").strip_prefix("data:;base64,")?);
    let infrastructure = world.store.get("Infrastructure.config.openshift.io", "", "cluster")?;
    let source = infrastructure.text("/status/apiServerInternalURI").replace(":6443", ":22623/config/worker");
    let is_own = |request: &std::sync::Arc<Value>| {
        request.text("/metadata/creationTimestamp") > server.text("/createdAt")
            && pki::requested_name(&decode(request.text("/spec/request")))
                == Some(format!("system:node:{node}"))
    };
    let merged: Value = serde_json::from_str(&pointer).ok()?;
    let asks = pointer.contains(&source)
        && KNOWN_VERSIONS.contains(&merged.text("/ignition/version"))
        && world.store.get("Node", "", node).is_none()
        && world.after(format!("boot {}", server.text("/id")), BOOT_TIME)
        && !world.store.list(REQUESTS).iter().any(is_own);
    asks.then(|| world.play("csr", "client-request", &json!({"node": node})).ok())?
}
