//! What STACKIT and OpenShift ask of an install beyond well-formed requests.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Lab;
use super::relay::{Exchange, Treatment};

const WORKER: &str = "kind: GpuNode\nversion: 1\nname: worker-3\nmachineType: c2a.8d\n";
const IGNITION: &str = "ignitionFile: cluster-a/worker.ign\n";

fn created(writes: &[Exchange], collection: &str) -> Vec<Value> {
    let own = writes.iter().filter(|it| it.method == "POST" && it.path.ends_with(collection));
    own.map(|it| it.request.clone()).collect()
}

/// `HOST ZONE CLASS` for each new server.
fn servers(writes: &[Exchange]) -> Vec<String> {
    let line = |it: &Value| {
        let words = [&it["name"], &it["availabilityZone"], &it["bootVolume"]["performanceClass"]];
        words
            .map(|word| word.as_str().unwrap_or("-"))
            .join(" ")
            .replace("cluster-a-", "")
            .replace("storage_premium_", "")
    };
    created(writes, "/servers").iter().map(line).collect()
}

fn edit_replies(lab: &Lab, pointer: &'static str, edit: impl Fn(&mut Value) + Send + 'static) {
    lab.relay.meddle(move |exchange| {
        exchange.reply.pointer_mut(pointer).map(&edit);
        Treatment::Pass
    });
}

/// As if one silent target were enough, which a worker without a router always is.
fn silence_targets(lab: &Lab) {
    edit_replies(lab, "/loadBalancers", |all| {
        for balancer in all.as_array_mut().unwrap().iter_mut().filter(|it| it["status"] == "STATUS_READY") {
            balancer["status"] = json!("STATUS_ERROR");
            balancer["errors"] = json!([{"type": "TYPE_TARGET_NOT_ACTIVE", "description": "not active"}]);
        }
    });
}

fn add_worker(lab: &Lab, more: &str) -> crate::support::Ran {
    lab.upkeel.write("worker.yaml", &format!("{WORKER}{more}"));
    lab.upkeel.run("install gpu-node -f worker.yaml --yes --timeout 60s").exits(0)
}

#[test]
fn a_default_cluster_is_spread_routed_and_probed_though_its_balancers_never_turn_ready() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", "");
    silence_targets(&lab);
    lab.install("cluster-a").exits(0).says("registry starts Removed").never_says("metro");
    let writes = lab.relay.writes();
    assert!(writes[0].path.ends_with("/zones"));
    assert_eq!(
        servers(&writes),
        [
            "bootstrap eu01-1 perf4",
            "control-plane-0 eu01-1 perf4",
            "control-plane-1 eu01-2 perf4",
            "control-plane-2 eu01-3 perf4",
            "worker-0 eu01-1 perf2",
            "worker-1 eu01-2 perf2",
            "worker-2 eu01-3 perf2"
        ]
    );
    assert_eq!(created(&writes, "/networks")[0]["routed"], true);
    // The bootstrap server's removal has rewritten these pools.
    let balancers = lab.relay.ask("GET", "{iaas}/load-balancers", Value::Null);
    for balancer in [&balancers["loadBalancers"][0], &balancers["loadBalancers"][1]] {
        let probe = &balancer["targetPools"][0]["activeHealthCheck"]["httpHealthChecks"];
        assert_eq!((&probe["path"], &probe["tls"]["enabled"]), (&json!("/readyz"), &json!(true)));
        assert_eq!(balancer["listeners"][0]["tcp"]["idleTimeout"], "3600s");
        assert!(balancer["targetPools"][1]["activeHealthCheck"].is_null());
    }
    add_worker(&lab, IGNITION).says("has taken the change");
    assert_eq!(servers(&lab.relay.writes()), ["worker-3 eu01-1 perf2"]);
}

#[test]
fn silent_targets_are_an_error_unless_workers_without_a_router_explain_them() {
    let lab = Lab::open("healthy");
    silence_targets(&lab);
    let findings = lab.upkeel.run("check -o json").exits(1).json()["findings"].clone();
    let severity = |balancer: &str| {
        let id = |it: &&Value| {
            it["id"]
                .as_str()
                .is_some_and(|id| id.starts_with("stackit.balancer-error") && id.ends_with(balancer))
        };
        findings.as_array().unwrap().iter().find(id).map(|it| it["severity"].clone())
    };
    assert_eq!(
        ["lb-int", "lb-ext"].map(severity),
        [Some(json!("error")), Some(json!("warning"))],
        "{findings:#}"
    );
}

#[test]
fn a_lone_control_plane_node_keeps_the_ingress_pools() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", "controlPlane: {count: 1, machineType: c2a.4d}\nworkers: {count: 2}\n");
    lab.install("cluster-a").exits(0).says("c2a.4d is below the 8 vCPUs");
    add_worker(&lab, IGNITION).says("the routers run on the control plane");
    assert!(lab.resources().contains(&"LoadBalancer cluster-a-lb-ext 1 1 1".to_owned()));
}

#[test]
fn an_install_that_began_in_the_metro_zone_goes_on_there() {
    let lab = Lab::open("empty");
    lab.describe("cluster-a", "controlPlane: {availabilityZones: [eu01-m]}\n");
    lab.relay.meddle(|it| {
        if it.request["name"] == "cluster-a-control-plane-2" {
            Treatment::Refuse(400)
        } else {
            Treatment::Pass
        }
    });
    lab.install("cluster-a").exits(1);
    lab.relay.meddle(|_| Treatment::Pass);
    lab.relay.take();
    lab.describe("cluster-a", "");
    lab.install("cluster-a").exits(0).says("about twice as much");
    let rest = servers(&lab.relay.writes());
    assert!(rest.len() == 4 && rest.iter().all(|line| line.contains("eu01-m")), "{rest:?}");
}

#[test]
fn a_late_node_follows_its_cluster_and_gets_an_ignition_version_that_the_old_image_knows() {
    let lab = Lab::open("fresh");
    add_worker(&lab, "");
    let writes = lab.relay.writes();
    assert_eq!(servers(&writes), ["worker-3 eu01-m perf2"]);
    let decoded = |text: &Value| -> Value {
        let text = text.as_str().unwrap().trim_start_matches("data:;base64,");
        serde_json::from_slice(&BASE64_STANDARD.decode(text).unwrap()).unwrap()
    };
    let stub = decoded(&created(&writes, "/servers")[0]["userData"]);
    assert_eq!(decoded(&stub["ignition"]["config"]["merge"][0]["source"])["ignition"]["version"], "3.2.0");
    lab.upkeel.write("gpu.yaml", "kind: GpuNode\nversion: 1\n");
    lab.upkeel.run("install gpu-node -f gpu.yaml --dry-run").exits(0).says("n2.14d.g1 in eu01-1");
}

#[test]
fn a_network_area_needs_a_range_and_the_balancers_need_security_groups() {
    let lab = Lab::open("empty");
    edit_replies(&lab, "", |reply| {
        if reply["areaId"].is_string() {
            (reply["areaId"], reply["internetAccess"]) =
                (json!("0b6f1c1e-52a4-4c0e-9d0c-3f6f0f4f7a11"), json!(false));
        }
    });
    let preview = |more: &str| {
        lab.describe("cluster-a", more);
        lab.upkeel.run("install stackit -f cluster-a.yaml --dry-run")
    };
    preview("").exits(1).says("Give a free one in network.cidr");
    let ranged = "network: {cidr: 10.7.0.0/24}\nworkers: {performanceClass: storage_premium_perf0}\n";
    preview(ranged).exits(0).says("no internet access").says("below the 300 IOPS");
    for number in 0..27 {
        lab.relay.ask("POST", "{iaas}/security-groups", json!({"name": format!("group-{number}")}));
    }
    preview(ranged).exits(1).says("securityGroups needs 4, and 3 are left");
}

#[test]
fn a_zone_of_another_project_stops_the_install_before_anything_is_made() {
    let lab = Lab::open("empty");
    let file = lab.describe("cluster-a", "").with_extension("yaml");
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, text.replace("example.com", "taken.runs.onstackit.cloud")).unwrap();
    lab.install("cluster-a").exits(1).says("choose another baseDomain");
    assert_eq!(lab.relay.writes().len(), 1);
    std::fs::write(&file, text).unwrap();
    lab.upkeel.run("install stackit -f cluster-a.yaml --dry-run").exits(0);
}

#[test]
fn the_watch_asks_the_kubelet_of_a_node_whose_request_is_gone() {
    let lab = Lab::open("healthy");
    let watch = |kubelet: &str, more: &str| {
        let patch = serde_json::json!({"metadata": {"annotations": {"demo.upkeel.dev/kubelet": kubelet}}});
        let request = super::relay::http().patch(lab.api_url("/api/v1/nodes/control-plane-0"));
        lab.relay
            .send(request.header("content-type", "application/merge-patch+json").body(patch.to_string()))
            .unwrap();
        lab.upkeel.run(&format!("approve --verified --watch --yes --timeout 1s{more}"))
    };
    watch("", "").exits(0).says("has its serving certificate");
    let ran =
        watch("no-certificate", " -o json").exits(1).says("control-plane-0 needs its kubelet to answer");
    assert_eq!(ran.json()["unseen"], serde_json::json!(["control-plane-0"]));
    watch("forbidden", "").exits(3).says("nodes/proxy").never_says("has its serving certificate");
    watch("forbidden", " --expect-node worker-1").exits(0).says("Every named node");
}
