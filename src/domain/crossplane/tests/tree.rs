use proptest::prelude::*;

use super::*;
use crate::domain::Domain;
use crate::model::objects::argocd::APPLICATION;
use crate::model::text::error::{Exit, Result};
use crate::model::world::source::SourceState;

const OBJECTS: &str = "crossplane/object.kubernetes.crossplane.io";

fn bucket(name: &str) -> Value {
    object("s3.example.org/v1", "Bucket", name)
}

fn trace(world: &World, wanted: &str) -> Result<Report> {
    let report = world.analyse(&mut Crossplane::tracing(Some(wanted.to_owned())));
    report.error.clone().map_or(Ok(report), Err)
}

#[test]
fn a_green_object_shows_the_401_under_it() {
    let app = denied(application("keycloak"));
    let object = wrapper("keycloak", &app).ready();
    let parent = composite("shop-x", &[&object]).ready();
    let config = provider_config("kubernetes", "InjectedIdentity");
    let world = world([claim(&parent).ready(), parent, object, app, config]);
    assert_eq!(
        outline(&report(&world)),
        [
            "✗ Shop/shop  Available",
            "└─✗ XShop/shop-x  Available",
            "  └─✗ Object/keycloak  Available",
            "    └─✗ Application/keycloak  pull failed: 401 Unauthorized"
        ]
    );
    let finding = only_finding(&world);
    assert_says(&finding, "crossplane.failing/application/argocd/keycloak", &["401", "SuccessfulCreate"]);
    assert_eq!(finding.explained_by, [APPLICATION.at("argocd", "keycloak")]);
    assert_eq!(affected(&finding), ["Shop team/shop"]);
    let items = report(&world).table.json();
    assert_eq!((items.len(), &items[0]["cause"]["kind"]), (1, &json!("Application")));
    assert_eq!(items[0]["progress"], json!({"ready": 3, "total": 4, "elapsedSeconds": null}));
    assert_eq!(items[0]["children"][0]["children"][0]["children"][0]["health"], "failing");
}

#[test]
fn a_row_shows_the_telling_end_of_a_long_error_and_the_rest_keep_it_whole() {
    let chain = "cannot observe the bucket: ".repeat(6);
    for (end, shown) in [
        ("response status code 401: unauthorized".to_owned(), "…401: unauthorized".to_owned()),
        ("é".repeat(40), format!("…{}", "é".repeat(40))),
    ] {
        let world = world([composite("a", &[]).erring(&format!("{chain}{end}"))]);
        let (pane, whole) = (report(&world), format!("ReconcileError: {chain}{end}"));
        assert_eq!(outline(&pane), [format!("✗ XShop/a  {shown}")]);
        let row = pane.table.rows.values().next().unwrap();
        assert!(
            row.search_text().contains(&whole)
                && row.detail().iter().any(|line| line.to_string().contains(&whole))
        );
        assert_eq!(row.json().unwrap()["status"], whole);
        assert!(outline(&trace(&world, "xshop/a").unwrap())[0].ends_with(&whole));
    }
}

#[test]
fn a_target_in_another_cluster_is_never_taken_for_a_local_one() {
    let (local, remote) = (application("keycloak"), denied(application("keycloak")));
    let object = wrapper("keycloak", &remote).set("status atProvider manifest", remote).ready();
    let mut world = under_claim(&[&object], &[&local]);
    world.objects[2] = provider_config("kubernetes", "Secret");
    let report = report(&world);
    assert_eq!(
        outline(&report)[3],
        "    └─✗ Application/keycloak  (remote copy) pull failed: 401 Unauthorized"
    );
    assert_eq!(report.table.rows.values().nth(3).unwrap().object(), None);
    let finding = only_finding(&world);
    assert_says(&finding, "crossplane.failing/object/keycloak", &["in another cluster"]);
    assert_eq!(finding.explained_by, []);
}

#[test]
fn a_namespaced_object_uses_its_own_namespace_and_name() {
    let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap"});
    let group = "kubernetes.m.crossplane.io/v1alpha1";
    let wrapper = object(group, "Object", "team/settings").set("spec forProvider manifest", manifest).ready();
    let config =
        object(group, "ClusterProviderConfig", "default").set("spec credentials source", "InjectedIdentity");
    let world = under_claim(&[&wrapper], &[&config, &object("v1", "ConfigMap", "team/settings")]);
    assert_eq!(outline(&report(&world))[3], "    └─✓ ConfigMap/settings  Exists");
}

#[test]
fn v2_references_are_followed_in_the_composites_namespace_at_every_level() {
    let refs = |kind: &str, group: &str| json!([{"apiVersion": group, "kind": kind, "name": "inner"}]);
    let app = |name: &str, refs: Value| {
        object("example.org/v1", "App", name).set("spec crossplane resourceRefs", refs).ready()
    };
    let world = world([
        app("team/outer", refs("App", "example.org/v1")),
        app("team/inner", refs("Bucket", "s3.example.org/v1")),
        bucket("team/inner").ready(),
        bucket("other/inner").erring("wrong one").with("Ready=False/Creating", ""),
    ]);
    let expected = ["✓ App/outer  Available", "└─✓ App/inner  Available", "  └─✓ Bucket/inner  Available"];
    assert_eq!(outline(&report(&world)), expected);
    assert_eq!(report(&world).findings, []);
}

#[test]
fn sco_claims_are_found_with_no_category() {
    let plus =
        object("cloud.stakater.com/v1alpha1", "KubeStackPlus", "ksp-system/a").erring("no composition");
    let items = report(&World::new([plus])).table.json();
    assert_eq!((&items[0]["synced"], &items[0]["ready"]), (&json!("False"), &Value::Null));
    assert_eq!(items[0]["status"], "ReconcileError: no composition");
}

#[test]
fn roles_are_told_by_shape_where_categories_are_lacking() {
    let sco = |kind, name| object("cloud.stakater.com/v1alpha1", kind, name);
    let (empty, managed) = (sco("XKubeStackConfig", "x").ready(), bucket("b").ready());
    let parent = sco("XKubeStackPlus", "y").set("spec resourceRefs", json!([reference(&managed)])).ready();
    let claims = [("KubeStackConfig", &empty), ("KubeStackPlus", &parent)]
        .map(|(kind, own)| sco(kind, "ksp-system/a").set("spec resourceRef", reference(own)).ready());
    let items = report(&World::new(claims.into_iter().chain([empty, parent, managed]))).table.json();
    let roles = [&items[0], &items[0]["children"][0], &items[1]["children"][0]["children"][0]]
        .map(|item| &item["role"]);
    assert_eq!(roles, ["claim", "composite", "managed"]);
}

#[test]
fn missing_and_forbidden_children_are_rows() {
    let (gone, unserved) = (bucket("gone"), object("nowhere.org/v1", "Queue", "q"));
    let hidden = wrapper("hidden", &bucket("b")).ready();
    let parent = composite("shop-x", &[&gone, &unserved, &hidden, &bucket("")])
        .set("spec writeConnectionSecretToRef", json!({"namespace": "team", "name": "login"}))
        .creating("");
    let world = world([claim(&parent), parent, hidden, bucket("other")]).forbidding(OBJECTS);
    assert_eq!(
        outline(&report(&world))[2..],
        [
            "  ├─✗ Bucket/gone  Missing: not found",
            "  ├─✗ Queue/q  Missing: the cluster has no kind queue.nowhere.org",
            &format!("  ├─! Object/hidden  Forbidden: needs list on {OBJECTS}"),
            "  ├─✗ Bucket/  Missing: not created yet",
            "  └─· Secret/login  Not written",
        ]
    );
}

#[test]
fn an_unread_child_is_never_healthy_and_a_loading_one_blames_nobody() {
    let object = wrapper("hidden", &bucket("b")).ready();
    let waiting = under_claim(&[&object], &[]);
    let id = "crossplane.not-ready/xshop/shop-x";
    assert_says(
        &only_finding(&waiting.clone().forbidding(OBJECTS)),
        id,
        &["could not be read: Object/hidden"],
    );
    let mut loading = waiting.clone();
    loading.fixed.edit(OBJECTS, |data| data.state = SourceState::Loading);
    assert_eq!(report(&loading).findings, []);

    let parent = composite("shop-x", &[&object]).ready();
    let green = world([claim(&parent).ready(), parent, object]).forbidding(OBJECTS);
    assert_eq!(outline(&report(&green))[0], "! Shop/shop  Available");
}

#[test]
fn a_tenant_who_may_not_list_everywhere_reads_their_own_namespace() {
    let mut world = under_claim(&[], &[]).forbidding("crossplane/shop.example.org");
    world.options.namespace = Some("team".to_owned());
    assert!(outline(&report(&world))[0].contains("Shop/shop"));
}

#[test]
fn a_cycle_ends() {
    let (a, b) = (composite("a", &[&composite("b", &[])]), composite("b", &[&composite("a", &[])]));
    assert_eq!(
        outline(&report(&world([a.ready(), b.ready()]))),
        ["✓ XShop/a  Available", "└─✓ XShop/b  Available", "  └─· XShop/a  Cycle: it is its own ancestor"]
    );
}

#[test]
fn a_shared_child_is_shown_once_and_explains_both_parents() {
    let shared = bucket("shared").erring("quota exceeded");
    let (left, right) =
        (composite("left", &[&shared]).creating(""), composite("right", &[&shared]).creating(""));
    let world = under_claim(&[&left, &right], &[&shared]);
    assert_eq!(outline(&report(&world))[5], "    └─✗ Bucket/shared  Shown above");
    assert_eq!(only_finding(&world).cause.name, "shared");
}

#[test]
fn a_deletion_shows_what_holds_it() {
    let deleting = |object: Value| object.set("metadata deletionTimestamp", JUST_NOW);
    let held = deleting(bucket("full")).set("metadata finalizers", json!(["s3/finalizer"]));
    let held = held.erring("bucket is not empty").with("Ready=False/Deleting", "");
    let parent = deleting(composite("shop-x", &[&bucket("gone"), &held]).creating(""));
    // The claim has vanished before its children.
    let world = world([parent.set("spec claimRef", reference(&claim(&held))), held]);
    assert_eq!(
        outline(&report(&world)),
        [
            "✗ XShop/shop-x  Deleting",
            "├─· Bucket/gone  Deleted",
            "└─✗ Bucket/full  Deleting: ReconcileError: bucket is not empty (held by s3/finalizer)"
        ]
    );
    assert_says(
        &only_finding(&world),
        "crossplane.stuck-deleting/bucket/full",
        &["s3/finalizer", "not empty"],
    );
}

#[test]
fn a_release_shows_its_helm_state() {
    let release = object("helm.crossplane.io/v1beta1", "Release", "web")
        .set("spec forProvider", json!({"chart": {"name": "web"}, "values": {"password": "hunter2"}}))
        .set("status atProvider", json!({"state": "failed", "releaseDescription": "hook failed"}))
        .creating("");
    let world = under_claim(&[&release], &[]);
    assert_eq!(outline(&report(&world))[2], "  └─✗ Release/web  Creating; Helm: failed: hook failed");
    assert!(!format!("{:?}", report(&world).table.rows.values().next()).contains("hunter2"));
}

#[test]
fn packages_have_revisions_and_dependencies() {
    let dependencies = json!([{"package": "r.example/helm", "type": "Provider"},
        {"package": "r.example/sql", "kind": "Provider", "constraints": ">=v1"}]);
    let lock = json!([{"name": "base-1a2b3c", "source": "r.example/base", "dependencies": dependencies},
        {"name": "helm-1a2b3c", "source": "r.example/helm"}]);
    let old =
        revision("Provider", "helm").set("metadata name", "helm-old").set("spec desiredState", "Inactive");
    let world = world([
        package("Configuration", "base", "r.example/base:v1"),
        package("Provider", "helm", "mirror.example/helm:v1"),
        revision("Configuration", "base"),
        revision("Provider", "helm"),
        old,
        deployment("helm-1a2b3c", 1),
        object("pkg.crossplane.io/v1beta1", "Lock", "lock").set("packages", lock),
    ]);
    let report = trace(&world, "configuration/base").unwrap();
    assert_eq!(report.table.columns[3].title, "INSTALLED");
    assert_eq!(
        outline(&report),
        [
            "✓ Configuration/base  HealthyPackageRevision",
            "├─✓ ConfigurationRevision/base-1a2b3c  HealthyPackageRevision",
            "├─✓ Provider/helm  HealthyPackageRevision",
            "│ └─✓ ProviderRevision/helm-1a2b3c  HealthyPackageRevision",
            "│   └─✓ Deployment/helm-1a2b3c  1 of 1 replicas ready",
            "└─· Provider/r.example/sql  Not installed; wanted >=v1",
        ]
    );
}

#[test]
fn a_name_is_resolved_as_kubectl_would() {
    let mut world = under_claim(&[], &[]);
    for wanted in ["shop/shop", "Shops/shop", "shop.example.org/shop", "shops.v1.example.org/shop", "shop"] {
        assert_eq!(outline(&trace(&world, wanted).unwrap()).len(), 2, "{wanted}");
    }
    world.objects.push(world.objects[0].clone().set("metadata namespace", "other"));
    for (wanted, exit, text) in [
        ("shop/shop", Exit::Usage, "exists in other, team"),
        ("shop/shpo", Exit::Failed, "Did you mean shop?"),
        ("shpo/shop", Exit::Usage, "Did you mean Shop?"),
        ("shop/team/shop", Exit::Usage, "-n"),
        ("/", Exit::Usage, "KIND/NAME"),
    ] {
        let error = trace(&world, wanted).unwrap_err();
        assert!(error.exit == exit && error.to_string().contains(text), "{wanted}: {error:?}");
    }
    let hidden = world.forbidding("crossplane/shop.example.org");
    assert_eq!(trace(&hidden, "shop/shop").unwrap_err().exit, Exit::CannotTell);
}

#[test]
fn the_timeline_keeps_changes_that_the_object_has_forgotten() {
    let mut domain = Crossplane::default();
    let mut last = Value::Null;
    for (time, condition) in
        [("01", "Ready=False/Creating"), ("02", "Ready=True/Available"), ("03", "Ready=False/Unavailable")]
    {
        let changed = composite("a", &[]).at(&format!("2026-03-01T11:{time}:00Z"), condition, "");
        last = world([changed]).analyse(&mut domain).table.json().remove(0);
    }
    let statuses: Vec<_> =
        last["timeline"].as_array().unwrap().iter().map(|change| &change["status"]).collect();
    assert_eq!(statuses, ["Unavailable", "Available", "Creating", ""]);
    assert_eq!(last["progress"]["elapsedSeconds"], 57 * 60);
}

#[test]
fn a_young_claim_is_progress_and_an_old_one_is_stuck() {
    let young = |name| bucket(name).with("Synced=True/Ok", "").at(JUST_NOW, "Ready=False/Creating", "");
    let finding = only_finding(&under_claim(&[&young("a"), &young("b")], &[]));
    assert_says(&finding, "crossplane.in-progress/shop/team/shop", &["info", "0 of 4 ready"]);
    let finding =
        only_finding(&under_claim(&[&bucket("one").creating(""), &bucket("two").creating("")], &[]));
    assert_says(&finding, "crossplane.not-ready/bucket/one", &["error"]);
    assert_eq!(affected(&finding), ["Bucket two", "Shop team/shop"]);
}

#[test]
fn a_rollout_in_an_old_application_is_no_error() {
    let rolling = application("web").set("status health status", "Progressing");
    let severity = |application: Value| {
        let object = wrapper("web", &application).ready();
        let parent = composite("shop-x", &[&object]).ready();
        let config = provider_config("kubernetes", "InjectedIdentity");
        only_finding(&world([parent, object, application, config])).severity.to_string()
    };
    assert_eq!(severity(rolling.clone().set("status health lastTransitionTime", JUST_NOW)), "info");
    assert_eq!(severity(rolling), "warning");
}

#[test]
fn ready_means_nothing_while_crossplane_is_stopped() {
    let stopped = deployment("crossplane", 0).set("spec replicas", 0);
    let finding = only_finding(&world([composite("a", &[]).ready(), stopped]));
    assert_says(&finding, "crossplane.stopped/deployment/crossplane-system/crossplane", &["error", "stale"]);
}

#[test]
fn two_thousand_nodes_read_as_few_sources_as_twenty() {
    let sources = |pairs: usize| {
        let targets: Vec<_> =
            (0..pairs).map(|n| object("v1", "ConfigMap", &format!("space-{n}/c"))).collect();
        let objects: Vec<_> =
            targets.iter().enumerate().map(|(n, target)| wrapper(&format!("o{n}"), target).ready()).collect();
        let world = under_claim(&Vec::from_iter(&objects), &Vec::from_iter(&targets));
        let (report, snapshot) = world.settle(|cx| Crossplane::default().analyse(cx));
        assert_eq!(report.table.rows.len(), 2 + 2 * pairs);
        let cx =
            crate::model::world::context::Context::new(&snapshot, &world.options, &world.target, world.now);
        Crossplane::default().analyse(&cx);
        cx.into_inputs().reads.into_keys().collect::<Vec<_>>()
    };
    assert_eq!(sources(1000), sources(10));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..crate::model::seeded() })]

    /// Whatever refers to whatever, each composite is shown, row ids differ, and a failure is found.
    #[test]
    fn any_graph_is_walked_once(edges in prop::collection::vec(prop::collection::vec(0..8usize, 0..6), 7)) {
        let node = |(n, children): (usize, &Vec<usize>)| {
            let children: Vec<_> = children.iter().map(|child| composite(&format!("n{child}"), &[])).collect();
            let own = composite(&format!("n{n}"), &Vec::from_iter(&children));
            if n == 3 { own.erring("broken") } else { own.ready() }
        };
        let report = report(&world(edges.iter().enumerate().map(node)));
        let lines = outline(&report).join("\n");
        let is_shown = |n| lines.contains(&format!("XShop/n{n} "));
        prop_assert!((0..7).all(is_shown));
        let ids: std::collections::HashSet<_> = report.table.rows.values().map(|row| row.id().to_owned()).collect();
        prop_assert_eq!(ids.len(), report.table.rows.len());
        prop_assert!(ids.len() <= 7 * (1 + edges.iter().map(Vec::len).sum::<usize>()));
        prop_assert!(report.findings.iter().any(|finding| finding.cause.name == "n3"));
    }
}

#[test]
fn green_wrappers_with_no_provider_config_are_one_warning() {
    let [first, second] = ["a", "b"].map(|name| wrapper(name, &application(name)).ready());
    let parent = composite("shop-x", &[&first, &second]).ready();
    let finding = only_finding(&world([claim(&parent).ready(), parent, first, second]));
    let id = "crossplane.provider-config/providerconfig/default";
    assert_says(&finding, id, &["warning: ProviderConfig default is missing"]);
    assert_eq!(finding.affected.len(), 2);
}

#[test]
fn a_release_that_helm_has_not_deployed_is_not_ready() {
    let release = object("helm.crossplane.io/v1beta1", "Release", "db")
        .set("spec forProvider chart name", "db")
        .set("status atProvider state", "pending-upgrade")
        .ready();
    let finding = only_finding(&under_claim(&[&release], &[]));
    assert_says(&finding, "crossplane.not-ready/release/db", &["Helm: pending-upgrade"]);
}
