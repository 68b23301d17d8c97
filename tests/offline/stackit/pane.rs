use serde_json::{Value, json};

use super::Lab;
use super::relay::{Exchange, Treatment};
use crate::support::{Upkeel, eventually};

fn findings(lab: &Lab) -> Vec<String> {
    let report = lab.upkeel.run("check -o json").json();
    let ids = report["findings"].as_array().unwrap().iter().map(|finding| finding["id"].as_str().unwrap());
    ids.filter(|id| id.starts_with("stackit.")).map(str::to_owned).collect()
}

fn named(lab: &Lab, name: &str) -> Value {
    lab.items().into_iter().find(|item| item["name"] == name).unwrap()
}

/// Breaks the project, repairs it headless, then acts on a server by key.
pub fn repairs_and_actions() -> Vec<Exchange> {
    let lab = Lab::open("broken");
    let record = named(&lab, "api-int.cluster-a.example.com");
    let path = format!(
        "{{dns}}/zones/{}/rrsets/{}",
        record["zoneId"].as_str().unwrap(),
        record["id"].as_str().unwrap()
    );
    lab.relay.ask("PATCH", &path, json!({"records": [{"content": "10.0.0.195"}]}));
    lab.relay.ask("POST", "{iaas}/public-ips", json!({}));
    let pool = json!({"name": "ingress-http", "targetPort": 80, "activeHealthCheck": {"healthyThreshold": 2},
        "targets": [{"displayName": "worker-0", "ip": "10.0.0.20"}, {"displayName": "worker-1", "ip": "10.0.0.21"}]});
    lab.relay.ask("PUT", "{iaas}/load-balancers/lb-ext/target-pools/ingress-http", pool);

    let found = findings(&lab);
    assert_eq!(
        found,
        [
            "stackit.record-address/api-int.cluster-a.example.com",
            "stackit.target-without-server/10.0.0.9",
            "stackit.server-outside-pool/cluster-a-worker-2",
            "stackit.unused-ip/203.0.113.11",
        ]
    );
    for id in found {
        lab.upkeel.run(&format!("fix {id} --yes")).exits(0).says("$ stackit ");
    }
    assert_eq!(findings(&lab), [""; 0]);
    let balancer = lab.relay.ask("GET", "{iaas}/load-balancers/lb-ext", Value::Null);
    assert_eq!(balancer["targetPools"][1]["activeHealthCheck"]["healthyThreshold"], 2);

    let mut console = lab.upkeel.console("--pane stackit");
    console.shows("Node Ready").press("/cluster-a-worker-1\r").shows("Machine");
    console.press("l").shows("cluster-a-worker-1 login:").press("\x1b").stops_showing("login:");
    for (key, verb, state) in [
        ("r", "Reboot", "✓ ACTIVE"),
        ("S", "Stop", "INACTIVE"),
        ("s", "Start", "✓ ACTIVE"),
        ("Z", "Deallocate", "DEALLOCATED"),
    ] {
        console.press(key).shows("$ stackit server").shows("Checked against the live state").press("y");
        console.shows(&format!("Done: {verb}")).shows_row(&["Server", "cluster-a-worker-1", state]);
    }
    console
        .press("\x04")
        .shows("does not drain")
        .shows("to confirm:")
        .press("cluster-a-worker-1\r")
        .shows("Done: Delete");
    assert!(lab.items().iter().all(|item| item["name"] != "cluster-a-worker-1"));
    assert!(!console.transcript().contains("eyJpZ25pdGlvbi"), "user data reached the screen");
    lab.relay.take()
}

#[test]
fn faults_are_repaired_headless_and_servers_are_handled_by_key() {
    let exchanges = repairs_and_actions();
    let powers = exchanges.iter().filter(|it| it.method == "POST" && it.path.contains("/servers/"));
    assert!(powers.map(|it| it.path.rsplit('/').next().unwrap()).eq([
        "reboot",
        "stop",
        "start",
        "deallocate"
    ]));
}

#[test]
fn a_fix_is_refused_when_a_new_server_has_taken_the_address_meanwhile() {
    let lab = Lab::open("broken");
    let mut has_read_a_pool = false;
    lab.relay.meddle(move |exchange| {
        has_read_a_pool |= exchange.path.contains("/load-balancers/");
        if has_read_a_pool && exchange.path.ends_with("/servers") && exchange.status == 200 {
            exchange.reply["items"][0]["nics"][0]["ipv4"] = json!("10.0.0.9");
        }
        Treatment::Pass
    });
    lab.upkeel.run("fix stackit.target-without-server/10.0.0.9 --yes").exits(1).says("now belongs to server");
    lab.relay.meddle(|_| Treatment::Pass);
    lab.upkeel.run("--readonly fix stackit.target-without-server/10.0.0.9 --yes").exits(1).says("read-only");
    assert!(lab.relay.writes().is_empty());
}

#[test]
fn one_failing_service_leaves_the_others_and_is_never_an_all_clear() {
    let lab = Lab::open("healthy");
    let upkeel = lab.upkeel.clone().env("KUBECONFIG", "none");
    upkeel.run("check").exits(0);
    lab.relay.meddle(|it| {
        if it.path.ends_with("/load-balancers") { Treatment::Refuse(403) } else { Treatment::Pass }
    });
    upkeel.run("get stackit").says("cluster-a-worker-0").says("api-int.cluster-a").never_says("lb-ext");
    let report = upkeel.run("check -o json").exits(3).says("The load balancer API answered 403").json();
    assert_eq!(report["findings"], json!([]));
    lab.relay.meddle(|_| Treatment::Refuse(403));
    upkeel.run("get stackit").exits(3);
}

#[test]
fn without_settings_it_says_how_to_configure_it() {
    let upkeel = Upkeel::default().env("PATH", "");
    upkeel.run("get stackit").exits(0).says("STACKIT_PROJECT_ID");
    upkeel.run("uninstall stackit").exits(2).says("STACKIT is not configured");
}

#[test]
fn a_node_follows_its_server_and_a_stopped_or_deleted_one_is_an_error() {
    let lab = Lab::open("healthy");
    let id = named(&lab, "cluster-a-worker-1")["id"].as_str().unwrap().to_owned();
    let node_is = |status: &str| {
        let is_it = |it: &Value| it["type"] == "Ready" && it["status"] == status;
        let conditions = || lab.object("/api/v1/nodes/worker-1")["status"]["conditions"].clone();
        eventually(status, || conditions().as_array().unwrap().iter().any(is_it));
    };
    let only_error = |id: &str| {
        let report = lab.upkeel.run("check -o json").exits(1).json();
        assert!(!report["findings"].to_string().contains("cluster.node-not-ready"), "{report:#}");
        let errors = report["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
        let [error] = Vec::from_iter(errors)[..] else { panic!("{report:#}") };
        assert!(error["id"] == id && error["affected"].to_string().contains("worker-1"), "{error:#}");
    };
    lab.relay.ask("POST", &format!("{{iaas}}/servers/{id}/stop"), Value::Null);
    eventually("it has stopped", || named(&lab, "cluster-a-worker-1")["state"] == "INACTIVE");
    node_is("Unknown");
    only_error(&format!("stackit.server-stopped/{id}"));
    lab.upkeel.run(&format!("fix stackit.server-stopped/{id} --yes")).exits(0);
    node_is("True");
    lab.upkeel.run("check").exits(0);

    lab.relay.ask("DELETE", &format!("{{iaas}}/servers/{id}"), Value::Null);
    node_is("Unknown");
    only_error("stackit.server-missing/cluster-a-worker-1");
}

#[test]
fn a_failed_or_unread_image_network_volume_or_bucket_is_no_all_clear() {
    let lab = Lab::open("healthy");
    for (list, state) in [("/images", "ERROR"), ("/networks", "FAILED"), ("/volumes", "ERROR")] {
        lab.relay.meddle(move |it| {
            if it.path.ends_with(list) && it.status == 200 {
                it.reply["items"][0]["status"] = json!(state);
            }
            Treatment::Pass
        });
        lab.upkeel.run("check").exits(1).says("stackit.failed/");
    }
    for part in ["/images", "/networks", "/volumes", "/s3/"] {
        lab.relay
            .meddle(move |it| if it.path.contains(part) { Treatment::Refuse(400) } else { Treatment::Pass });
        lab.upkeel.run("check").exits(3).says("answered 400");
    }
}
