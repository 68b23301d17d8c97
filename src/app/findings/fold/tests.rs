use jiff::Timestamp;
use proptest::prelude::*;

use super::*;
use crate::model::findings::finding::Severity::{Error, Info, Warning};
use crate::model::rule::{Area, Rule};
use crate::model::text::list;
use crate::model::world::object::Kind;

fn thing(name: &str) -> ObjectRef {
    Kind::new("", "Thing").named(name)
}

fn finding(severity: Severity, cause: &str, affected: &[&str], explained_by: &[&str]) -> Finding {
    let rule = Rule { area: Area::Upkeel, id: "upkeel.test", means: "" };
    let finding =
        Finding::new(rule, severity, thing(cause), cause).affecting(affected.iter().map(|name| thing(name)));
    Finding { explained_by: explained_by.iter().map(|name| thing(name)).collect(), ..finding }
}

fn general(severity: Severity, cause: &str, needs: &[&str]) -> Finding {
    let mut finding = finding(severity, cause, &[], &[]).breaking([Clue::Object(thing(cause))]);
    finding.causality.insight = Insight::General;
    finding.needing(needs.iter().map(|name| Clue::Object(thing(name))))
}

fn folded(findings: Vec<Finding>) -> Vec<String> {
    let names = |f: &Finding| {
        format!("{} {}: {}", f.severity, f.cause.name, list(f.affected.iter().map(|it| &it.name), 9))
    };
    fold(findings).iter().map(names).collect()
}

#[test]
fn symptoms_fold_through_each_other_in_any_order() {
    let secret = finding(Error, "secret", &["app"], &[]);
    let claim = finding(Error, "app", &["claim"], &["app"]);
    let tenant = finding(Error, "tenant", &[], &["claim"]);
    for order in [[&secret, &claim, &tenant], [&tenant, &claim, &secret]] {
        assert_eq!(folded(order.map(Finding::clone).into()), ["error secret: app, claim, tenant"]);
    }
}

#[test]
fn a_symptom_that_is_only_named_stays_unless_all_of_it_is_explained_as_severely() {
    let claim = finding(Error, "claim", &[], &["a", "b"]);
    assert_eq!(folded(vec![finding(Error, "secret", &["a"], &[]), claim.clone()]).len(), 2);
    assert_eq!(folded(vec![finding(Warning, "secret", &["a", "b"], &[]), claim]).len(), 2);
}

#[test]
fn a_cause_takes_the_severity_of_its_worst_effect_unless_it_is_expected() {
    let (node, app, route) =
        (general(Info, "node", &[]), general(Warning, "app", &["node"]), general(Error, "route", &["app"]));
    let found = fold(vec![route.clone(), app.clone(), node.clone()]);
    assert_eq!(
        found[0].chain.iter().map(|link| &*link.object.name).collect::<Vec<_>>(),
        ["node", "app", "route"]
    );
    assert_eq!((found.len(), found[0].severity), (1, Error));
    assert_eq!(folded(vec![route, app, node.expected()]), ["info node: app, route"]);
}

#[test]
fn what_failed_well_before_a_cause_is_not_its_symptom() {
    let at = |minutes: i64| Timestamp::from_second(minutes * 60).ok();
    let node = general(Error, "node", &[]).since(at(100)).begun();
    assert_eq!(folded(vec![node.clone(), general(Error, "operator", &["node"]).since(at(95))]).len(), 1);
    assert_eq!(folded(vec![node, general(Error, "operator", &["node"]).since(at(10))]).len(), 2);
}

#[test]
fn a_vendors_finding_stands_for_the_same_fault_and_gives_way_only_if_it_is_shallow() {
    let (vendor, pod) =
        (finding(Error, "vendor", &["app"], &[]), general(Error, "app", &["node"]).because("It crashes."));
    let found = fold(vec![pod.clone(), vendor]);
    assert_eq!((found.len(), &*found[0].cause.name), (1, "vendor"));
    assert!(found[0].evidence.contains(&"It crashes.".into()));
    assert_eq!(folded(vec![pod.clone(), finding(Warning, "app", &[], &[])]).len(), 2);
    let shallow = finding(Error, "app", &["instance"], &[]).shallow();
    assert_eq!(folded(vec![pod, shallow, general(Error, "node", &[])]), ["error node: app, instance"]);
}

proptest! {
    #![proptest_config(crate::model::seeded())]
    #[test]
    fn no_finding_is_lost_and_no_error_is_played_down(
        shape in prop::collection::vec((0..3usize, prop::collection::vec(0..8usize, 0..3), any::<bool>()), 1..8)
    ) {
        let names: Vec<String> = (0..8).map(|at| at.to_string()).collect();
        let make = |(at, (severity, needs, is_general)): (usize, &(usize, Vec<usize>, bool))| {
            let (severity, needs): (_, Vec<&str>) = ([Error, Warning, Info][*severity], needs.iter().map(|&it| &*names[it]).collect());
            if *is_general { general(severity, &names[at], &needs) } else { finding(severity, &names[at], &needs, &needs) }
        };
        let all: Vec<_> = shape.iter().enumerate().map(make).collect();
        let roots = fold(all.clone());
        for finding in &all {
            let stands_for = |root: &Finding| root.stands_for(&finding.id) && root.severity <= finding.severity;
            prop_assert!(roots.iter().any(stands_for), "{}", finding.id);
        }
    }
}
