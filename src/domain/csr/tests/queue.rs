use proptest::prelude::*;

use super::*;
use crate::model::plans::op::{Guard, Op};
use crate::model::plans::plan::Confirmation;
use crate::model::seeded;
use crate::model::world::object::Key;

fn w0(name: &str, age: i64) -> Ask {
    Ask::serving("w0", &["w0", "10.0.0.20"]).named(name, age)
}

fn approved_in_bulk(world: &World) -> Vec<String> {
    let steps = plan(world, &Request::ApproveVerified).unwrap().steps;
    steps
        .into_iter()
        .filter_map(|step| if let Op::Decide { csr, .. } = step.op { Some(csr.object.name) } else { None })
        .collect()
}

/// Names in order, with `~` for a dimmed row and `+N` for those that it supersedes.
fn listed(world: &World) -> String {
    let shown = |item: &Value| {
        let older = if item["supersedes"] == 0 { String::new() } else { format!("+{}", item["supersedes"]) };
        format!(
            "{}{}{older}",
            if item["superseded"] == true { "~" } else { "" },
            item["name"].as_str().unwrap()
        )
    };
    items(world).iter().map(shown).collect::<Vec<_>>().join(" ")
}

fn approve(name: &str, force: bool) -> Request {
    Request::Decide {
        decision: Decision::Approve,
        csrs: vec![CsrChoice { name: name.to_owned(), uid: None }],
        force,
    }
}

fn finding_ids(world: &World) -> Vec<String> {
    world.analyse(&mut Csrs::default()).findings.into_iter().map(|finding| finding.id.0).collect()
}

fn awaited(world: &World) -> Option<Vec<String>> {
    let mut domain = Csrs::default();
    world.settle(|cx| (domain.analyse(cx), domain.awaited(cx))).0.1
}

#[test]
fn a_pile_is_counted_and_its_newest_valid_request_is_taken() {
    let forged = w0("forged", 5).by("mallory", &[]);
    let world = cluster(&[
        w0("a", 900),
        w0("c", 100),
        w0("b", 500),
        forged,
        Ask::serving("w1", &["w1"]).named("d", 50),
        w0("old", 2000).issued(),
    ]);
    assert_eq!(listed(&world), "forged d c+2 ~b ~a old");
    assert_eq!(approved_in_bulk(&world), ["c", "d"]);
}

#[test]
fn a_granted_request_supersedes_only_what_came_before_it() {
    let world = cluster(&[w0("before", 900), w0("granted", 500).issued()]);
    assert_eq!(listed(&world), "~before granted");
    assert!(approved_in_bulk(&world).is_empty() && finding_ids(&world).is_empty());

    let world = cluster(&[w0("granted", 500).issued(), w0("same-second", 500)]);
    assert_eq!(approved_in_bulk(&world), ["same-second"]);
    let stolen = w0("stolen", 100).by("mallory", &[]).issued();
    assert_eq!(approved_in_bulk(&cluster(&[stolen, w0("own", 500)])), ["own"]);
}

#[test]
fn a_second_client_request_stays_in_sight_and_needs_its_own_confirmation() {
    let world = expecting(
        cluster(&[Ask::bootstrap("w0").named("a", 200).issued(), Ask::bootstrap("w0").named("b", 100)]),
        &["w0"],
    );
    assert_eq!(listed(&world), "b a");
    assert!(approved_in_bulk(&world).is_empty());
    assert_eq!(plan(&world, &approve("b", false)).unwrap().confirmation, Confirmation::TypeName("b".into()));
    assert_eq!(awaited(&world).unwrap(), ["w0 needs review of b"]);
}

#[test]
fn a_refused_request_needs_force_and_its_name() {
    let world = cluster(&[Ask::client("O=system:cluster-admins/CN=x", "mallory").named("evil", 5)]);
    assert!(plan(&world, &approve("evil", false)).unwrap_err().to_string().contains("--force"));
    assert_eq!(
        plan(&world, &approve("evil", true)).unwrap().confirmation,
        Confirmation::TypeName("evil".into())
    );
    assert!(approved_in_bulk(&world).is_empty());
    let fix = plan(&world, &Request::Fix(FindingId(finding_ids(&world).concat()))).unwrap();
    assert!(matches!(
        fix.steps[..],
        [crate::model::plans::op::Step { op: Op::Decide { decision: Decision::Deny, .. }, .. }]
    ));
}

#[test]
fn every_dangerous_request_has_its_name_typed() {
    let world = cluster(&[
        Ask::client("CN=system:admin", "mallory").named("a", 5),
        Ask::bootstrap("w0").named("b", 5),
    ]);
    let csrs = ["a", "b"].map(|name| CsrChoice { name: name.to_owned(), uid: None }).into();
    let plan = plan(&world, &Request::Decide { decision: Decision::Approve, csrs, force: true }).unwrap();
    assert_eq!(plan.confirmation, Confirmation::TypeName("a b".into()));
}

#[test]
fn a_node_is_not_taken_to_have_a_certificate_that_it_cannot_have() {
    let denied =
        cluster(&[w0("a", 60).set("/status/conditions", json!([{"type": "Denied", "status": "True"}]))]);
    assert_eq!(finding_ids(&denied), ["csr.serving-missing/w0"]);
    assert_eq!(awaited(&expecting(denied, &["w0"])).unwrap(), ["w0 needs its serving request"]);

    let (mut world, mut young) = (cluster(&[]), node("young", &[]));
    young["metadata"]["creationTimestamp"] = json!(ago(600));
    world.objects.push(young);
    assert!(finding_ids(&world).is_empty());
    world.objects.push(json!({"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure", "metadata": {"name": "cluster"}}));
    assert_eq!(finding_ids(&world), ["csr.serving-missing/young"]);
}

#[test]
fn an_approval_is_pinned_and_guarded() {
    let world =
        expecting(cluster(&[Ask::bootstrap("new").set("/metadata/resourceVersion", json!("41"))]), &["new"]);
    let step = &plan(&world, &approve("csr", false)).unwrap().steps[0];
    assert!(
        matches!(&step.op, Op::Decide { csr, .. } if csr.resource_version.as_deref() == Some("41") && !csr.uid.is_empty())
    );
    assert!(matches!(&step.guards[..], [Guard::Absent { object }] if object.key() == Key::new("", "new")));

    let csrs = vec![CsrChoice { name: "csr".into(), uid: Some("earlier".into()) }];
    let error =
        plan(&world, &Request::Decide { decision: Decision::Approve, csrs, force: true }).unwrap_err();
    assert!(error.message.contains("created again"));
}

#[test]
fn a_join_is_followed_through_both_waves() {
    let (client, serving) =
        (Ask::bootstrap("new").named("c", 300), Ask::serving("new", &["new"]).named("s", 10));
    let at = |asks: &[Ask], ready: Option<&str>| {
        let mut world = expecting(cluster(asks), &["new", "w0"]);
        world.objects.extend(ready.map(|ready| {
            let mut node = node("new", &["new"]);
            (node["metadata"]["creationTimestamp"], node["status"]["conditions"][0]["status"]) =
                (json!(ago(200)), json!(ready));
            node
        }));
        (awaited(&world).unwrap().concat(), finding_ids(&world).concat())
    };
    let expect = |waits: &str, finding: &str| (waits.to_owned(), finding.to_owned());
    assert_eq!(at(&[], None), expect("new needs its client request", ""));
    assert_eq!(
        at(std::slice::from_ref(&client), None),
        expect("new needs approval of c", "csr.client-pending/new")
    );
    let client = client.issued();
    assert_eq!(at(std::slice::from_ref(&client), None), expect("new needs its Node to register", ""));
    assert_eq!(
        at(std::slice::from_ref(&client), Some("True")),
        expect("new needs its serving request", "csr.serving-missing/new")
    );
    assert_eq!(
        at(&[client.clone(), serving.clone()], Some("True")),
        expect("new needs approval of s", "csr.serving-pending/new")
    );
    assert_eq!(
        at(&[client.clone(), serving.clone().issued()], Some("False")),
        expect("new needs its Node to be Ready", "")
    );
    assert_eq!(at(&[client, serving.issued()], Some("True")), expect("", ""));
    assert_eq!(awaited(&cluster(&[])), None);
}

#[test]
fn a_ready_node_that_waits_is_told_why_logs_fail() {
    let finding = &cluster(&[w0("a", 900), w0("b", 60)]).analyse(&mut Csrs::default()).findings[0];
    assert!(json!(finding.evidence).to_string().contains("tls: internal error"));
    assert_eq!((finding.affected.len(), finding.fix.as_ref().unwrap().summary.as_str()), (2, "approve b"));
}

#[test]
fn the_signer_is_quoted_when_it_fails_and_missed_when_it_is_silent() {
    let approved = json!({"type": "Approved", "status": "True", "lastTransitionTime": ago(600)});
    let failure = json!({"type": "Failed", "status": "True", "reason": "SignerValidationFailure", "message": "subject organization is not system:nodes"});
    let world = cluster(&[w0("a", 900).set("/status/conditions", json!([approved, failure]))]);
    let item = &items(&world)[0];
    assert_eq!((&item["state"], &item["verdict"]), (&json!("failed"), &json!(null)));
    assert!(item["reasons"][0].as_str().unwrap().ends_with("is not system:nodes"));
    assert_eq!(finding_ids(&world), ["csr.failed/w0", "csr.serving-missing/w0"]);
    assert_eq!(
        finding_ids(&cluster(&[w0("a", 900).set("/status/conditions", json!([approved]))])),
        ["csr.unsigned/signer"]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]
    #[test]
    fn following_changes_equals_starting_over(edits in prop::collection::vec((0..5i64, 0..5u8), 1..12)) {
        let (mut asks, mut follower) = (std::collections::BTreeMap::new(), Csrs::default());
        for (version, (id, kind)) in edits.into_iter().enumerate() {
            let ask = w0(&format!("csr-{id}"), 100 - id / 2).set("/metadata/uid", json!(version.to_string()));
            let ask = ask.set("/metadata/resourceVersion", json!(version.to_string()));
            match kind {
                0 => asks.remove(&id),
                1 => asks.insert(id, ask.issued()),
                2 => asks.insert(id, ask.by("mallory", &[])),
                _ => asks.insert(id, ask),
            };
            let mut world = cluster(&asks.values().cloned().collect::<Vec<_>>());
            world.objects.retain(|object| kind != 4 || object["kind"] != "Node");
            let (followed, fresh) = (world.analyse(&mut follower), world.analyse(&mut Csrs::default()));
            prop_assert_eq!(followed.table.json(), fresh.table.json());
            prop_assert_eq!(followed.findings, fresh.findings);
        }
    }
}

#[test]
fn an_age_is_not_taken_for_a_certificate() {
    let report = expecting(cluster(&[w0("a", 60).issued()]), &["w0", "w1"]).analyse(&mut Csrs::default());
    let unseen: Vec<_> = report.suspects.iter().map(|it| it.id.0.as_str()).collect();
    assert_eq!(unseen, ["csr.serving-unseen/w1"]);
}

#[test]
fn a_network_agent_that_waits_for_minutes_is_a_warning() {
    for subject in ["O=system:ovn-nodes/CN=system:ovn-node:w0", "O=system:multus/CN=system:multus:w0"] {
        let ask = |name, age| Ask::client(subject, "system:node:w0").named(name, age);
        let warns = |asks: &[Ask]| {
            finding_ids(&cluster(asks)).contains(&"csr.network-pending/user/system:node:w0".to_owned())
        };
        assert!(warns(&[ask("a", 18_000), ask("b", 10)]));
        assert!(!warns(&[ask("a", 60)]) && !warns(&[ask("a", 18_000), ask("b", 10).issued()]));
    }
}
