//! A real API server in a fleet, beside a STACKIT project that is not its own.

use serde_json::json;

use crate::support::{ControlPlane, Demo};

#[test]
#[ignore = "needs control-plane"]
fn a_row_follows_its_server_and_takes_nothing_from_another_clusters_project() {
    let (plane, demo) = (ControlPlane::start(&[]), Demo::serve("outage"));
    demo.upkeel.run("check").exits(1).says("is stopped");
    let lab = demo.upkeel.clone().env("KUBECONFIG", plane.kubeconfig());
    lab.run("check --context lab").exits(0).never_says("is stopped").says("which holds cluster-a");

    // Under another name, the same address counts as another server.
    let cluster = |name: &str, server_name: &str| {
        let (server, roots) =
            (format!("https://127.0.0.1:{}", plane.port), plane.dir().join("certs/apiserver.crt"));
        json!({"name": name, "cluster": {"server": server, "certificate-authority": roots, "tls-server-name": server_name}})
    };
    let kubeconfig = |token: &str| {
        let context = |name: &str| json!({"name": name, "context": {"cluster": name, "user": name}});
        let user = |name: &str, token: &str| json!({"name": name, "user": {"token": token}});
        let all = json!({
            "clusters": [cluster("lab", "127.0.0.1"), cluster("expired", "kubernetes")],
            "users": [user("lab", "admin-token"), user("expired", token)],
            "contexts": [context("lab"), context("expired")],
        });
        lab.write("contexts", &all.to_string())
    };
    let mut console = lab.clone().env("KUBECONFIG", kubeconfig("last-weeks")).console("fleet");
    console.shows_row(&["lab", "● live", " 0 "]).shows_row(&[
        "expired",
        "needs login",
        "rejected the credentials",
    ]);

    // `oc login` in another terminal is enough.
    kubeconfig("admin-token");
    console.shows("2 with no error").shows("No findings.");
    plane.signal_api_server("STOP");
    console.shows_row(&["lab", "unreachable", " ? "]).stops_showing("No findings.");
    plane.signal_api_server("CONT");
    console.shows("2 with no error");
}
