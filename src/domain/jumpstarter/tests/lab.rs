use serde_json::{Value, json};

use crate::domain::jumpstarter::fixtures::*;
use crate::domain::testing::World;
use crate::model::findings::finding::Severity;
use crate::model::plans::op::{Change, Op};

const API: &str = "jumpstarter.dev/v1alpha1";

fn exporter(name: &str, is_online: bool, state: &str) -> Value {
    let mut exporter = object(API, "Exporter", name, reporting("Online", is_online, "Seen", ""));
    exporter["metadata"]["labels"] = json!({"board": "rpi4"});
    exporter["status"]["exporterStatus"] = state.into();
    exporter
}

fn lease(status: Value) -> Value {
    let spec = json!({"clientRef": {"name": "ci"}, "selector": {"matchLabels": {"board": "rpi4"}}});
    object(API, "Lease", "job", json!({"spec": spec, "status": status}))
}

fn waiting(reason: &str) -> Value {
    lease(json!({"conditions": [condition("Pending", true, reason, "")]}))
}

#[test]
fn an_exporter_stuck_after_a_hook_is_blamed_for_the_waiting_lease() {
    for state in ["AfterLeaseHookFailed", "AfterLeaseHook"] {
        let finding = World::new([exporter("pi", true, state), waiting("NotReady")])
            .only("jumpstarter.exporter-stuck/lab/pi");
        assert_eq!((finding.severity, &*finding.affected[0].name), (Severity::Error, "job"));
        assert!(evidence(&finding).contains("restart the exporter"));
    }
    assert_eq!(World::new([exporter("pi", true, "AfterLeaseHook")]).ids(), [""; 0]);
}

#[test]
fn an_offline_exporter_is_an_error_only_when_a_lease_depends_on_it() {
    const ID: &str = "jumpstarter.exporter-offline/lab/pi";
    let alone = World::new([exporter("pi", false, "Available")]);
    assert_eq!(alone.only(ID).severity, Severity::Warning);
    assert_eq!(alone.clone().with(waiting("Offline")).only(ID).severity, Severity::Error);
    assert_eq!(alone.clone().patch("Exporter", "pi", json!({"spec": {"enabled": false}})).ids(), [""; 0]);

    let queueing = alone.clone().with(exporter("busy", true, "Available")).with(waiting("NotAvailable"));
    assert!(queueing.only(ID).affected.is_empty());
    let later = alone.clone().with(lease(json!({}))).patch(
        "Lease",
        "job",
        json!({"spec": {"beginTime": "2026-04-01T00:00:00Z"}}),
    );
    assert!(later.only(ID).affected.is_empty());
    let ended = alone.with(waiting("Offline")).patch("Lease", "job", json!({"status": {"ended": true}}));
    assert!(ended.only(ID).affected.is_empty());
}

#[test]
fn a_lease_that_holds_an_exporter_that_cannot_serve_can_be_released() {
    let holding = lease(json!({"exporterRef": {"name": "pi"}}));
    for (other, id) in [
        (exporter("pi", false, "LeaseReady"), "jumpstarter.exporter-offline/lab/pi"),
        (exporter("pi", true, "BeforeLeaseHookFailed"), "jumpstarter.exporter-stuck/lab/pi"),
        (exporter("other", true, "Available"), "jumpstarter.lease-orphaned/lab/job"),
    ] {
        let world = World::new([holding.clone(), other]);
        world.only(id);
        let release = [Change::new(&["spec", "release"], Value::Null, true)];
        assert!(matches!(&world.fix().steps[0].op, Op::Patch { changes, .. } if *changes == release));
    }
    assert_eq!(World::new([holding]).forbidding("jumpstarter-exporters").ids(), [""; 0]);
}

#[test]
fn selectors_decide_which_exporter_a_lease_waits_for() {
    for (operator, values, waits) in
        [("In", "rpi4", true), ("NotIn", "rpi4", false), ("Exists", "", true), ("DoesNotExist", "", false)]
    {
        let selector = json!({"matchLabels": null, "matchExpressions": [{"key": "board", "operator": operator, "values": [values]}]});
        let world = World::new([exporter("pi", false, ""), waiting("Offline")]).patch(
            "Lease",
            "job",
            json!({"spec": {"selector": selector}}),
        );
        let offline = world.findings().into_iter().find(|it| it.cause.name == "pi").unwrap();
        assert_eq!(offline.affected.len(), usize::from(waits), "{operator}");
    }
}

#[test]
fn an_unsatisfiable_lease_is_reported_for_a_day() {
    let refused =
        lease(json!({"ended": true, "conditions": [condition("Unsatisfiable", true, "NoAccess", "")]}));
    let mut world = World::new([refused]);
    assert!(
        evidence(&world.only("jumpstarter.lease-unsatisfiable/lab/job"))
            .contains("No exporter has these labels")
    );
    world.now = "2026-03-03T00:00:00Z".parse().unwrap();
    assert_eq!(world.ids(), [""; 0]);
}

#[test]
fn tokens_are_judged_by_their_date_or_else_by_their_condition() {
    let severity = |client: Value| {
        World::new([object(API, "Client", "ci", client)]).findings().pop().map(|it| it.severity)
    };
    let until = |end: &str| json!({"status": {"tokenExpiresAt": format!("{end}T00:00:00Z")}});
    assert_eq!(severity(until("2026-02-01")), Some(Severity::Error));
    assert_eq!(severity(until("2026-03-20")), Some(Severity::Warning));
    assert_eq!(severity(until("2027-01-01")), None);
    assert_eq!(severity(reporting("TokenExpiring", true, "ExpiresWithin7Days", "")), Some(Severity::Warning));
    assert_eq!(severity(reporting("TokenExpiring", false, "Valid", "")), None);
}

fn previous(end: impl ToString) -> Value {
    let status = json!({"ended": true, "endTime": end.to_string(), "exporterRef": {"name": "pi"}});
    object(API, "Lease", "previous", json!({"status": status}))
}

#[test]
fn an_exporter_that_names_a_lease_that_is_over_is_stuck_all_the_same() {
    const ID: &str = "jumpstarter.exporter-stuck/lab/pi";
    let world = World::new([exporter("pi", true, "AfterLeaseHook"), waiting("NotReady")]).patch(
        "Exporter",
        "pi",
        json!({"status": {"leaseRef": {"name": "previous"}}}),
    );
    world.only(ID);
    assert_eq!(world.clone().with(previous("2026-03-01T00:00:00Z")).only(ID).severity, Severity::Error);
    let just_freed = previous(world.now);
    assert_eq!(world.with(just_freed).only(ID).severity, Severity::Warning);
}

#[test]
fn a_lease_that_waits_for_no_exporter_is_reported() {
    const ID: &str = "jumpstarter.lease-unsatisfiable/lab/job";
    let alone = World::new([waiting("Offline"), exporter("pi", true, "Available")]);
    alone.clone().patch("Exporter", "pi", json!({"metadata": {"labels": {"board": "other"}}})).only(ID);
    let disabled = alone.patch("Exporter", "pi", json!({"spec": {"enabled": false}}));
    disabled.only(ID);
    assert_eq!(disabled.forbidding("jumpstarter-exporters").ids(), [""; 0]);
}

#[test]
fn an_exporter_that_has_unregistered_is_offline() {
    let conditions =
        [condition("Online", true, "Seen", ""), condition("Registered", false, "Unregister", "")];
    World::new([exporter("pi", true, "Available"), waiting("Offline")])
        .patch("Exporter", "pi", json!({"status": {"conditions": conditions}}))
        .only("jumpstarter.exporter-offline/lab/pi");
}

#[test]
fn a_lease_on_an_exporter_that_cannot_serve_does_not_look_well() {
    let world = World::new([exporter("pi", false, ""), lease(json!({"exporterRef": {"name": "pi"}}))]);
    let table = world.analyse(&mut crate::domain::jumpstarter::Jumpstarter::default()).table;
    let rows: Vec<_> = table.rows.values().map(|row| row.search_text()).collect();
    assert!(rows.iter().any(|row| row.contains("✗ active")), "{rows:?}");
}

#[test]
fn an_exporter_that_says_online_but_has_long_been_silent_is_offline() {
    let seen = |at: &str| {
        World::new([exporter("pi", true, "Available")]).patch(
            "Exporter",
            "pi",
            json!({"status": {"lastSeen": at}}),
        )
    };
    assert_eq!(seen("2026-03-01T11:59:00Z").ids(), [""; 0]);
    let finding = seen("2026-03-01T11:50:00Z").only("jumpstarter.exporter-offline/lab/pi");
    assert!(evidence(&finding).contains("still says Online=True"));
}
