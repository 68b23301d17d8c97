use super::platform::{failed_external_secret, sco};
use super::*;
use crate::model::plans::plan::Plan;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Request};

fn intent(world: &World, row: usize, action: Action) -> Option<Intent> {
    let offers = report(world).table.rows.values().nth(row).unwrap().offers();
    offers.into_iter().find(|offer| offer.action == action).map(|offer| offer.intent)
}

fn plan(world: &World, request: &Request) -> Plan {
    world.plan(&mut Crossplane::default(), request).unwrap()
}

fn operations(plan: &Plan) -> Vec<Value> {
    plan.steps.iter().map(|step| json!(step.op)).collect()
}

#[test]
fn pause_and_resume_set_and_remove_the_annotation() {
    let running = world([composite("a", &[]).ready()]);
    let Some(Intent::Write(pause)) = intent(&running, 0, Action::Pause) else { panic!() };
    assert_eq!(operations(&plan(&running, &pause))[0]["changes"][0]["to"], "true");
    assert_eq!(intent(&running, 0, Action::Resume), None);

    let paused =
        world([composite("a", &[]).ready().set("metadata annotations crossplane.io/paused", "true")]);
    assert_eq!(intent(&paused, 0, Action::Reconcile), None);
    assert!(paused.plan(&mut Crossplane::default(), &pause).is_err());
    let change = &operations(&plan(&paused, &Request::Fix(only_finding(&paused).id)))[0]["changes"][0];
    assert_eq!((&change["from"], &change["to"]), (&json!("true"), &Value::Null));
}

#[test]
fn a_pause_that_blocks_a_deletion_is_an_error() {
    let held = composite("a", &[]).set("metadata annotations crossplane.io/paused", "true");
    let finding = only_finding(&world([held.set("metadata deletionTimestamp", JUST_NOW)]));
    assert_says(&finding, "crossplane.paused/xshop/a", &["error", "cannot be deleted"]);
}

#[test]
fn an_action_never_reaches_a_later_object_of_the_same_name() {
    let Some(Intent::Write(reconcile)) = intent(&world([composite("a", &[])]), 0, Action::Reconcile) else {
        panic!()
    };
    let operation = operations(&plan(&world([composite("a", &[])]), &reconcile)).remove(0);
    assert_eq!(operation["annotation"], "crossplane.io/reconcile-requested-at");
    let replaced = world([composite("a", &[]).set("metadata uid", "later")]);
    assert!(replaced.plan(&mut Crossplane::default(), &reconcile).is_err());
}

#[test]
fn a_stale_claim_restarts_crossplane_and_not_its_rbac_manager() {
    let parent = composite("shop-x", &[]).ready();
    let world = world([
        claim(&parent),
        parent,
        deployment("crossplane-rbac-manager", 1),
        deployment("crossplane", 1),
    ]);
    let steps = operations(&plan(&world, &Request::Fix(only_finding(&world).id)));
    assert_eq!(
        [&steps[0]["type"], &steps[0]["workload"]["name"], &steps[1]["goal"]["type"]],
        ["restart", "crossplane", "rolled-out"]
    );
}

#[test]
fn logs_are_those_of_whatever_reconciles_the_row() {
    let definitions =
        json!([{"kind": "CustomResourceDefinition", "name": "objects.kubernetes.crossplane.io"}]);
    let revision = revision("Provider", "k8s").set("status objectRefs", definitions);
    let (target, core) = (application("a"), deployment("crossplane", 1).set("metadata namespace", "upbound"));
    let world = under_claim(&[&wrapper("a", &target)], &[&revision, &target, &core]);
    let logs = |row| match intent(&world, row, Action::Logs) {
        Some(Intent::Logs(query)) => format!("{} {}", query.namespace, query.labels),
        other => panic!("{other:?}"),
    };
    assert_eq!(logs(0), "upbound app=crossplane");
    assert_eq!([logs(2), logs(3)], ["upbound pkg.crossplane.io/revision=k8s-1a2b3c"; 2]);
}

#[test]
fn the_helm_credential_is_copied_then_pushed_then_read_back() {
    let push = object("external-secrets.io/v1alpha1", "PushSecret", "crossplane-system/ghcr-helm-repo");
    let source = object("v1", "Secret", "openshift-gitops/ksp-up-registry-auth");
    let mut world = sco([failed_external_secret(), push, source]);
    let fix = Request::Fix(only_finding(&world).id);
    let steps = operations(&plan(&world, &fix));
    assert_eq!(
        Vec::from_iter(steps.iter().map(|op| &op["type"])),
        ["copy-secret", "nudge", "wait", "nudge", "wait"]
    );
    assert_eq!(steps[0]["namespace"], "crossplane-system");
    assert_eq!(
        [&steps[1]["objects"][0]["kind"], &steps[3]["objects"][0]["kind"]],
        ["PushSecret", "ExternalSecret"]
    );
    assert_eq!(steps[1]["value"], world.now.as_second().to_string());

    world.objects.push(object("v1", "Secret", "crossplane-system/ghcr-helm-repo"));
    assert_eq!(plan(&world, &fix).steps.len(), 4, "an existing Secret is never replaced");
}
