use jiff::Timestamp;
use serde_json::json;

use super::*;
use crate::model::input::options::Options;
use crate::model::objects::stackit::samples::{Sample, server};
use crate::model::objects::stackit::{OWNER_LABEL, Owner, ROLE_LABEL};
use crate::model::world::snapshot::Snapshot;
use crate::model::world::target::Target;

const SIX: &str = "control-plane-0 control-plane-1 control-plane-2 worker-0 worker-1 worker-2";

fn ask<T>(mut snapshot: Snapshot, api: &str, question: impl Fn(&Context) -> T) -> T {
    snapshot.set_state(&infrastructures().name, SourceState::not_installed());
    let target = Target { server: format!("https://{api}:6443"), ..Target::default() };
    question(&Context::new(&snapshot, &Options::default(), &target, Timestamp::UNIX_EPOCH))
}

fn hosts_of(sample: &Sample, api: &str) -> Vec<Host> {
    match ask(sample.snapshot(), api, cluster_hosts) {
        ClusterHosts::Paired { hosts, live: true } => hosts,
        other => panic!("{other:?}"),
    }
}

fn nodes(sample: &Sample) -> String {
    let hosts = hosts_of(sample, "api.cluster-a.example.com");
    hosts.iter().map(|host| host.node.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_cluster_built_from_the_guide_has_its_six_nodes_and_never_bootstrap_or_helper() {
    let sample = Sample::guide()
        .with_server(server("cluster-a-bootstrap", "10.0.0.5"))
        .with_api_target("bootstrap", "10.0.0.5")
        .with_server(server("helper", "10.0.0.6"))
        .with_server(server("cluster-a-helper", "10.0.0.7"))
        .with_server(server("cluster-a-database", "10.0.0.8"));
    assert_eq!(nodes(&sample), SIX);
    let worker = hosts_of(&sample, "API-int.cluster-a.example.com.").remove(3);
    assert_eq!(worker.ips, ["10.0.0.20".parse::<IpAddr>().unwrap()]);
    assert_eq!(worker.server.name, "cluster-a-worker-0");
}

#[test]
fn a_new_worker_counts_before_it_is_in_a_pool_but_only_on_the_clusters_network() {
    let mut elsewhere = server("cluster-a-worker-9", "10.0.0.31");
    elsewhere["nics"][0]["networkId"] = json!("other");
    let sample =
        Sample::guide().with_server(server("cluster-a-gpu-worker-0", "10.0.0.30")).with_server(elsewhere);
    assert_eq!(nodes(&sample), SIX.replace("worker-0", "gpu-worker-0 worker-0"));
}

#[test]
fn a_cluster_whose_name_extends_ours_keeps_its_servers_even_before_it_has_records() {
    let mut sample = Sample::guide().with_cluster("cluster-a-gpu", "example.com", 1);
    assert_eq!(nodes(&sample), SIX);
    assert_eq!(hosts_of(&sample, "api.cluster-a-gpu.example.com").len(), 6);
    sample.records.truncate(3);
    sample.balancers.truncate(2);
    assert_eq!(nodes(&sample), SIX);
}

#[test]
fn a_namesake_in_another_zone_is_told_apart_by_the_pools() {
    let sample = Sample::guide()
        .with_cluster("cluster-a", "example.org", 1)
        .with_server(server("cluster-a-worker-7", "10.0.1.27"));
    assert_eq!(nodes(&sample), SIX);
    let hosts = hosts_of(&sample, "api.cluster-a.example.org");
    assert!(hosts.iter().all(|host| host.ips[0].to_string().starts_with("10.0.1.")));
}

#[test]
fn a_server_that_inherits_a_targets_address_is_no_host() {
    let sample = Sample::guide()
        .with_api_target("bootstrap", "10.0.0.5")
        .with_server(server("cluster-a-database", "10.0.0.5"));
    assert_eq!(nodes(&sample), SIX);
}

#[test]
fn labels_outrank_names() {
    let labelled = |name: &str, domain: &str, role: &str| {
        let mut server = server(name, "10.0.0.40");
        server["labels"] = json!({OWNER_LABEL: Owner::of(domain), ROLE_LABEL: role});
        server
    };
    let sample = Sample::guide()
        .with_server(labelled("cluster-a-worker-5", "cluster-a.example.org", "worker"))
        .with_server(labelled("cluster-a-worker-6", "cluster-a.example.com", "helper"))
        .with_server(labelled("cluster-a-x", "cluster-a.example.com", "worker"));
    assert_eq!(nodes(&sample), format!("{SIX} x"));
}

#[test]
fn of_two_servers_with_one_name_only_the_pooled_one_is_a_host() {
    let sample = Sample::guide()
        .with_server(server("cluster-a-worker-0", "10.0.0.50"))
        .with_server(server("cluster-a-worker-3", "10.0.0.51"))
        .with_server(server("cluster-a-worker-3", "10.0.0.52"));
    assert_eq!(nodes(&sample), SIX);
    assert_eq!(hosts_of(&sample, "api.cluster-a.example.com")[3].ips[0].to_string(), "10.0.0.20");
}

#[test]
fn only_a_record_of_the_api_pairs_a_project() {
    for api in ["api.cluster-a.example.org", "api.cluster-b.example.com", "127.0.0.1", "192.0.2.1"] {
        let answer = ask(Sample::guide().snapshot(), api, cluster_hosts);
        assert!(matches!(answer, ClusterHosts::Unpaired { .. }), "{api}: {answer:?}");
        assert!(ask(Sample::guide().snapshot(), api, api_ips).is_empty());
    }
    let ips = ask(Sample::guide().snapshot(), "api.cluster-a.example.com", api_ips);
    assert_eq!(format!("{ips:?}"), "[10.0.0.195, 192.0.2.1]");
}

#[test]
fn sources_that_are_not_live_say_so() {
    let with = |source: &str, state: SourceState| {
        let mut snapshot = Sample::guide().snapshot();
        snapshot.set_state(source, state);
        ask(snapshot, "api.cluster-a.example.com", cluster_hosts)
    };
    let stale = SourceState::Stale { since: Timestamp::UNIX_EPOCH, reason: String::new() };
    let forbidden = SourceState::Forbidden { reason: String::new() };
    assert_eq!(with("stackit.servers", SourceState::Loading), ClusterHosts::Loading);
    assert!(matches!(with("stackit.servers", stale), ClusterHosts::Paired { live: false, .. }));
    assert_eq!(
        with("stackit.load-balancers", forbidden),
        ClusterHosts::Paired { hosts: vec![], live: false }
    );
}
