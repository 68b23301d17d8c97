use proptest::prelude::*;

use super::requests::{attribute, der, ec_key, encode, name, rsa_key};
use super::*;
use crate::model::objects::k8s::csr::SigningRequest;
use crate::model::objects::stackit::samples::Sample;
use crate::model::seeded;
use crate::model::world::source::SourceState;

#[track_caller]
fn assert_verdict(world: &World, verdict: &str, reason: &str) {
    let item = &items(world)[0];
    assert!(
        item["verdict"] == verdict && item["reasons"].to_string().contains(reason),
        "wanted {verdict}, {reason:?}: {item:#}"
    );
}

fn good() -> Ask {
    Ask::serving("w0", &["w0", "10.0.0.20"])
}

/// The node `liar` reports whatever it asks for as its own address.
fn self_reported(address: &str) -> World {
    let mut world = cluster(&[Ask::serving("liar", &["liar", address])]);
    world.objects.push(node("liar", &["liar", address.trim_start_matches("DNS:")]));
    world
}

#[test]
fn real_kubelets_are_verified() {
    for ask in [
        good(),
        Ask::serving("w0", &["W0", "w0.example.com.", "10.0.0.20", "fd00:0::20"]),
        Ask::serving("w0", &["10.0.0.20"]),
        Ask::serving("w0", &["::ffff:10.0.0.20"]),
        good()
            .set("/spec/usages", json!(["key encipherment", "digital signature", "server auth"]))
            .with(|r| r.key = rsa_key(2048)),
        good().set("/spec/expirationSeconds", json!(367 * 86_400)),
        Ask::bootstrap("w0").by_node("w0"),
        Ask::bootstrap("new"),
        Ask::bootstrap("new")
            .by("system:bootstrap:abcdef", &["system:bootstrappers", "system:authenticated"]),
    ] {
        assert_verdict(&expecting(cluster(&[ask]), &["new"]), "verified", "The key is");
    }
}

#[test]
fn what_the_signer_would_issue_or_fail_wrongly_is_refused() {
    let hidden = || vec![name("kubernetes.default.svc")];
    for (ask, reason) in [
        (good().by("mallory", &["system:authenticated"]), "not its own"),
        (good().by_node("w1"), "not its own"),
        (good().by("system:node:w0", &["system:authenticated"]), "unexpected groups"),
        (good().by(BOOTSTRAPPER, &[]), "not its own"),
        (Ask::serving("w0", &["w0", "10.0.0.99"]), "not an address of Node w0"),
        (Ask::serving("w0", &["w1"]), "another node, w1"),
        (Ask::serving("gone", &["gone"]), "no Node gone"),
        (Ask::serving("w0", &[]), "signer would fail"),
        (Ask::serving("w0", &["w0", "email:a@example.com"]), "signer would fail"),
        (Ask::serving("w0", &["w0", "URI:spiffe://x"]), "signer would fail"),
        (good().with(|r| r.key = rsa_key(1024)), "RSA 1024"),
        (good().with(|r| r.key = rsa_key(2047)), "RSA 2047"),
        (good().with(|r| r.key = ec_key(&[0x2b, 0x81, 4, 0, 0x21])), "EC 224"),
        (good().with(|r| r.blocks = 2), "PEM block"),
        (good().with(|r| r.is_ca = true), "CA"),
        (good().with(|r| r.names.push(hidden())), "name of the API"),
        (good().with(|r| r.names[0].extend([der(0x89, &[b"?"]), name("kubernetes")])), ""),
        (
            Ask::serving("w0", &["kubernetes"]).with(|r| r.attributes.push(der(0x30, &[&[5, 0]]))),
            "cannot be decoded",
        ),
        (good().with(|r| r.subject.push(attribute("CN", 30, &[0, b'x']))), "unusual encoding"),
        (good().subject("O=system:nodes/OU=ops/CN=system:node:w0"), "more than O and CN"),
        (good().subject("O=system:nodes/CN=system:node:w1/CN=system:node:w0"), "several CNs"),
        (good().subject("O=example/CN=system:node:w0"), "signer would fail"),
        (
            good().set("/spec/usages", json!(["digital signature", "server auth", "client auth"])),
            "client auth is not allowed",
        ),
        (good().set("/spec/usages", json!(["server auth"])), "digital signature is missing"),
        (Ask::bootstrap(""), "a node's name"),
        (
            Ask::bootstrap("new").subject("O=system:nodes/O=system:masters/CN=system:node:new"),
            "privileged group system:masters",
        ),
        (Ask::bootstrap("new").with(|r| r.names.push(vec![name("new")])), "may not have SANs"),
        (Ask::bootstrap("new").by("mallory", &["system:authenticated"]), "not its own"),
        (Ask::bootstrap("new").by(BOOTSTRAPPER, &["system:authenticated"]), "unexpected groups"),
        (Ask::bootstrap("w0").by_node("w1"), "not its own"),
        (
            Ask::client("O=system:cluster-admins/CN=mallory", "mallory"),
            "privileged group system:cluster-admins",
        ),
        (Ask::client("CN=system:admin", "mallory"), "privileged user system:admin"),
        (Ask::client("O=system:nodes/CN=system:node:w0", "system:node:w0"), "privileged group"),
        (Ask::client("O=system:ovn-nodes/CN=system:ovn-node:w0", "system:node:w1"), "privileged"),
        (
            Ask::client("CN=system:serviceaccount:openshift-monitoring:x", "mallory")
                .named("system:openshift:openshift-monitoring-a", 1),
            "privileged",
        ),
    ] {
        assert_verdict(&expecting(cluster(&[ask]), &["new"]), "refuse", reason);
    }
}

#[test]
fn a_node_cannot_make_a_name_its_own_by_reporting_it() {
    for (address, reason) in [
        ("kubernetes", "name of the API"),
        ("Kubernetes.default.svc.", "name of the API"),
        ("api.cluster-a.example.com", "name of the API"),
        ("api-int.cluster-a.example.com", "name of the API"),
        ("api.elsewhere.example.com", "name of the API"),
        ("openshift", "name of the API"),
        ("w1.example.org", "another node, w1"),
        ("172.30.0.1", "address of the API"),
        ("*.example.com", "wildcard"),
        ("localhost", "loopback"),
        ("127.0.0.2", "loopback"),
        ("::1", "loopback"),
        ("etcd.openshift-etcd.svc", "Service"),
        ("oauth-openshift.apps.cluster-a.example.com", "Route"),
        ("DNS:10.0.0.20", "not a host name"),
        ("w0.example.com", "another node, w0"),
        ("10.0.0.20", "another node, w0"),
        ("10.0.0.30", "another node, soon"),
    ] {
        assert_verdict(&expecting(self_reported(address), &["soon=10.0.0.30"]), "refuse", reason);
    }
}

#[test]
fn the_plausible_but_unproven_needs_review() {
    let operator = "system:serviceaccount:openshift-monitoring:cluster-monitoring-operator";
    for (ask, reason) in [
        (Ask::bootstrap("stranger"), "not expected"),
        (Ask::bootstrap("w0"), "exists already"),
        (Ask::bootstrap("gone").by_node("gone"), "no Node gone"),
        (good().set("/spec/expirationSeconds", json!(400 * 86_400)), "367 days"),
        (Ask::client("O=developers/CN=dev", "dev"), "O=developers, CN=dev"),
        (Ask::client("O=system:ovn-nodes/CN=system:ovn-node:w0", "system:node:w0"), "platform component"),
        (Ask::client("O=system:multus/CN=system:multus:w0", "system:multus:w0"), "platform component"),
        (
            Ask::client("CN=system:serviceaccount:openshift-monitoring:x", operator)
                .named("system:openshift:openshift-monitoring-a", 1),
            "platform",
        ),
        (Ask::client("CN=web", "dev").set("/spec/signerName", json!("example.com/own")), "not a node's"),
    ] {
        assert_verdict(&expecting(cluster(&[ask]), &["w0"]), "review", reason);
    }
    assert_verdict(&self_reported("login.example.com"), "review", "Only the Node itself");
    let blind = self_reported("172.30.0.1").forbidding("services/default/kubernetes");
    assert_verdict(&blind, "review", "could be the API's");
    assert_verdict(&self_reported("203.0.113.7"), "review", "Outside the machineNetwork");
}

#[test]
fn nothing_is_verified_on_sources_that_are_not_known() {
    let stale = || SourceState::Stale { since: NOW.parse().unwrap(), reason: String::new() };
    for ask in [good(), Ask::bootstrap("new")] {
        let world = || expecting(cluster(std::slice::from_ref(&ask)), &["new"]);
        assert_verdict(&world().forbidding("nodes"), "review", "forbidden");
        assert_verdict(&world().with_state("nodes", SourceState::Loading), "review", "loading");
        assert_verdict(&world().with_state("machines", stale()), "review", "Machines (stale)");
        assert_verdict(&world().forbidding("machines"), "verified", "Not compared");
        assert!(plan(&world().forbidding("nodes"), &Request::ApproveVerified).is_err());
    }
    let bare = cluster(&[good()]).forbidding("configmaps/kube-system/cluster-config-v1");
    assert_verdict(&bare, "verified", "No machineNetwork is known");
}

#[test]
fn names_that_a_cloud_derives_from_the_address_are_verified() {
    let names = ["ip-10-0-0-7.ec2.internal", "ec2-10-0-0-7.compute.example.com", "n.example.com", "10.0.0.7"];
    let mut world = cluster(&[Ask::serving("n", &names)]);
    world.objects.push(node("n", &names));
    assert_verdict(&world, "verified", "Every SAN");
}

#[test]
fn a_known_address_must_match() {
    assert_verdict(&expecting(cluster(&[good()]), &["w0=10.0.0.20"]), "verified", "IPs match");
    assert_verdict(&expecting(cluster(&[good()]), &["w0=10.0.0.77"]), "refuse", "gives 10.0.0.77");
}

#[test]
fn an_address_of_another_family_needs_review_until_it_is_given() {
    let world = || cluster(&[Ask::serving("w0", &["w0", "10.0.0.20", "fd00::20"])]);
    assert_verdict(&expecting(world(), &["w0=10.0.0.20"]), "review", "--expect-node w0=fd00::20");
    assert_verdict(&expecting(world(), &["w0=10.0.0.20", "w0=fd00::20"]), "verified", "IPs match");
    assert_verdict(&expecting(world(), &["w0=10.0.0.20", "w0=fd00::77"]), "refuse", "fd00::77");
}

#[test]
fn the_installers_default_network_counts_only_if_a_node_is_in_it() {
    let with = |cidr: &str, neighbour: &str| {
        let config = json!({"apiVersion": "v1", "kind": "ConfigMap",
            "metadata": {"name": "cluster-config-v1", "namespace": "kube-system"},
            "data": {"install-config": format!("networking: {{machineNetwork: [{{cidr: {cidr}}}]}}")}});
        let ask = Ask::serving("a", &["a", "192.168.1.20"]).json();
        World::new([config, ask, node("a", &["a", "192.168.1.20"]), node("b", &[neighbour])])
    };
    assert_verdict(&with("10.0.0.0/16", "192.168.1.21"), "verified", "No machineNetwork is known");
    assert_verdict(&with("10.0.0.0/16", "10.0.3.4"), "review", "Outside the machineNetwork");
    assert_verdict(&with("10.1.0.0/16", "192.168.1.21"), "review", "Outside the machineNetwork");
}

#[test]
fn exactly_acms_own_subjects_need_review_and_are_never_denied() {
    for (subject, verdict) in [
        ("O=@c1/CN=@c1:x7", "review"),
        ("O=@c1/O=@managed-clusters/CN=@c1:x7", "review"),
        ("O=@cluster:c1:addon:search/O=@addon:search/CN=@cluster:c1:addon:search:agent:a", "review"),
        ("O=@c2/CN=@c1:x7", "refuse"),
        ("O=@managed-clusters/CN=@c1:x7", "refuse"),
        ("O=@c1/O=system:masters/CN=@c1:x7", "refuse"),
        ("O=@c1/CN=system:admin", "refuse"),
        ("O=@cluster:c1:addon:search/O=@addon:other/CN=@cluster:c1:addon:search:agent:a", "refuse"),
    ] {
        let world =
            cluster(&[Ask::client(&subject.replace('@', "system:open-cluster-management:"), "someone")]);
        assert_verdict(&world, verdict, if verdict == "review" { "cluster c1" } else { "privileged" });
        assert_eq!(world.analyse(&mut Csrs::default()).findings[0].fix.is_some(), verdict == "refuse");
    }
}

#[test]
fn a_machine_vouches_only_for_a_recent_first_join() {
    let with_machine = |age, node_ref: Value| {
        let mut world = cluster(&[Ask::bootstrap("new")]);
        world.objects.push(json!({"apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine",
            "metadata": {"name": "m", "namespace": "openshift-machine-api", "creationTimestamp": ago(age)},
            "status": {"nodeRef": node_ref, "addresses": [{"type": "InternalDNS", "address": "new"}]}}));
        world
    };
    assert_verdict(&with_machine(600, json!(null)), "verified", "Machine m");
    assert_verdict(&with_machine(3 * 3600, json!(null)), "review", "two hours");
    assert_verdict(&with_machine(600, json!({"name": "new"})), "review", "already has a Node");
}

#[test]
fn stackit_servers_vouch_only_for_their_own_cluster() {
    let paired = |ask: Ask| World { fixed: Sample::guide().snapshot(), ..World::new([ask.json()]) };
    assert_verdict(&paired(Ask::bootstrap("worker-1")), "verified", "STACKIT server cluster-a-worker-1");
    assert_verdict(&paired(Ask::bootstrap("bootstrap")), "review", "not expected");
    assert_verdict(&paired(Ask::bootstrap("helper")), "review", "not expected");

    let mut elsewhere = paired(Ask::bootstrap("worker-1"));
    elsewhere.target.server = "https://api.cluster-b.example.com:6443".to_owned();
    assert_verdict(&elsewhere, "review", "not expected");

    let mut moved = paired(Ask::serving("worker-1", &["10.0.0.222"]));
    moved.objects.push(node("worker-1", &["10.0.0.222"]));
    assert_verdict(&moved, "refuse", "STACKIT server cluster-a-worker-1 gives");
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn a_verified_request_names_nothing_but_its_node(
        names in prop::collection::vec(prop::sample::select(vec!["w0", "w0.example.com", "10.0.0.20", "w1", "10.0.0.21", "kubernetes", "x"]), 0..4),
        requestor in prop::sample::select(vec!["w0", "w1"]),
    ) {
        let is_own = !names.is_empty() && requestor == "w0" && names.iter().all(|name| name.contains("w0") || name.ends_with(".20"));
        let verdict = items(&cluster(&[Ask::serving("w0", &names).by_node(requestor)]))[0]["verdict"].clone();
        prop_assert_eq!(verdict, if is_own { "verified" } else { "refuse" });
    }

    /// The bytes of a name that the signer could read are never lost without a trace.
    #[test]
    fn damage_never_hides_a_name(at in any::<prop::sample::Index>(), byte in any::<u8>()) {
        let mut bytes = Ask::serving("w0", &["w0", "kubernetes"]).pkcs10.der();
        let at = at.index(bytes.len());
        let is_in_an_oid = (1..=10).any(|back| at >= back && bytes[at - back] == 6 && usize::from(bytes[at - back + 1]) + 2 > back);
        bytes[at] = byte;
        let request = SigningRequest::from(encode(&bytes, 1));
        prop_assert!(is_in_an_oid || !request.oddities.is_empty() || request.alternative_names().len() == 2, "{request:?}");
    }
}
