use super::*;
use crate::domain::Domain;
use crate::model::objects::argocd::Application;
use crate::model::world::context::{Context, Need};
use crate::model::world::feed::Item;
use crate::model::world::object::Key;
use crate::model::world::source::SourceState;

fn within(namespace: &str, object: Value) -> Value {
    object.with("metadata.namespace", namespace)
}

fn project(namespace: &str, admits: &[&str]) -> Value {
    json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject",
           "metadata": {"name": "default", "namespace": namespace}, "spec": {"sourceNamespaces": admits}})
}

/// The sources that one more run needs, once everything has loaded.
fn needs(world: &World, need: Need) -> Vec<String> {
    let mut domain = ArgoCd::default();
    let (_, snapshot) = world.settle(|cx| domain.analyse(cx));
    let cx = Context::new(&snapshot, &world.options, &world.target, world.now);
    domain.analyse(&cx);
    cx.into_inputs().reads.into_iter().filter(|(_, read)| read.need == need).map(|(name, _)| name).collect()
}

#[test]
fn each_application_gets_the_credentials_of_its_own_instance() {
    let mut world = World::new([
        repo_server(HOME, "openshift-gitops-repo-server"),
        repo_server("blue", "blue-repo-server"),
        project("blue", &["team-*"]),
        secret("main", GIT),
        within("blue", secret("blue", GIT)),
        within("team-a", secret("ignored", GIT)),
        within("blue", app("own", GIT)),
        within("lost", app("lost", GIT)),
        within("team-a", app("admitted", GIT)),
        within("team-a", app("reported", GIT)).with("status.controllerNamespace", HOME),
    ]);
    assert_eq!(column(&report(&world), "credential"), json!(["blue", null, "blue", "main"]));
    assert_eq!(column(&report(&world), "match")[1], "unknown");
    world.options.argocd_namespace = Some("blue".to_owned());
    assert_eq!(column(&report(&world), "credential"), json!(["blue", "blue", "blue", "main"]));
    world.options.namespace = Some("lost".to_owned());
    assert_eq!(column(&report(&world), "application"), json!(["lost"]));
}

#[test]
fn the_only_instance_runs_applications_of_any_namespace() {
    let unlabelled = repo_server(HOME, "x-repo-server").with("metadata.labels", json!({}));
    for sign in [repo_server(HOME, "x"), project(HOME, &[]), unlabelled] {
        let report = analyse([
            sign,
            secret("main", GIT),
            within("team", secret("own", GIT)),
            within("team", app("a", GIT)),
        ]);
        assert_eq!(column(&report, "credential"), json!(["main"]));
    }
}

#[test]
fn unreadable_secrets_are_unknown_and_never_none() {
    let world = World::new([secret("s", CHARTS), refused("a", REGISTRY), app("b", GIT)]);
    let forbidden = world.clone().forbidding("secrets").forbidding("secrets/openshift-gitops");
    assert_eq!(column(&report(&forbidden), "match"), json!(["unknown", "unknown"]));
    assert_eq!(ids(&report(&forbidden)), ["argocd.credential-unknown/openshift-gitops"]);
    assert!(needs(&forbidden, Need::Required).contains(&"secrets".to_owned()));

    let loading = report(&world.with_state("secrets", SourceState::Loading));
    assert_eq!((column(&loading, "match"), loading.findings.len()), (json!(["unknown", "unknown"]), 0));
}

#[test]
fn rights_in_argo_cds_namespace_are_enough() {
    let mut world = World::new([secret("s", CHARTS), refused("a", REGISTRY)]).forbidding("secrets");
    assert_eq!(ids(&report(&world)), ["argocd.credential-url/openshift-gitops/s"]);
    assert_eq!(needs(&world, Need::Required), ["applications", "secrets/openshift-gitops"]);
    world = world.forbidding("applications");
    world.options.argocd_namespace = Some(HOME.to_owned());
    assert_eq!(ids(&report(&world)), ["argocd.credential-url/openshift-gitops/s"]);
    assert!(needs(&world, Need::Required).contains(&"applications".to_owned()), "others may be failing");
    world.options.namespace = Some(HOME.to_owned());
    assert_eq!(needs(&world, Need::Required), ["applications/openshift-gitops", "secrets/openshift-gitops"]);
}

#[test]
fn little_is_read_where_nothing_is_wrong() {
    assert_eq!([Need::Required, Need::Hint].map(|need| needs(&World::new([]), need).len()), [1, 0]);
    let matched = app("a", GIT).with("status.controllerNamespace", HOME);
    assert_eq!(
        needs(&World::new([matched, secret("s", GIT), repo_server(HOME, "r")]), Need::Hint),
        ["argocd-probes", "argocd-repo-servers"]
    );
}

#[test]
fn a_change_costs_one_row_and_gives_what_a_fresh_start_would() {
    let url = |n: usize| format!("https://git.example.com/team/{n}");
    let apps = (0..500).map(|n| app(&format!("app-{n}"), &url(n)));
    let world = World::new(apps.chain((0..200).map(|n| secret(&format!("s-{n}"), &url(n)))));
    let mut domain = ArgoCd::default();
    let (mut before, mut snapshot) = world.settle(|cx| domain.analyse(cx));
    // The first leaves its credential unused, and the second takes it up again.
    for (replacement, rows) in
        [(Some(refused("app-7", &url(999))), 501), (Some(app("app-7", &url(7))), 500), (None, 500)]
    {
        snapshot.edit("applications", |data| {
            let item = replacement.map(|app| Item::new(serde_json::from_value::<Application>(app).unwrap()));
            data.items = data.items.alter(|_| item, Key::new(HOME, "app-7"));
        });
        let cx = Context::new(&snapshot, &world.options, &world.target, world.now);
        let (after, fresh) = (domain.analyse(&cx), ArgoCd::default().analyse(&cx));
        assert!(before.table.rows.diff(&after.table.rows).count() <= 3);
        assert!(after.table.rows.keys().eq(fresh.table.rows.keys()));
        assert_eq!((after.table.rows.len(), &after.findings), (rows, &fresh.findings));
        before = after;
    }
}
