use super::*;
use crate::support::with_controller;

const GIVEN_UP: &str = "argocd.sync-given-up/delivery";
const APP: &str = "application/web -n delivery";

#[test]
#[ignore = "needs control-plane"]
fn a_sync_that_has_given_up_is_started_again_only_outside_a_deny_window() {
    let plane = ControlPlane::start(&["argocd"]);
    let mut app = application("web", REGISTRY, "web");
    app["spec"]["syncPolicy"] =
        json!({"automated": {"prune": true}, "syncOptions": ["ServerSideApply=true"], "retry": {"limit": 2}});
    let ended = |phase: &str, message: &str| json!({"operation": {"sync": {}}, "phase": phase, "message": message, "startedAt": "2026-03-01T12:00:00Z"});
    app["status"] = json!({
        "sync": {"status": "OutOfSync", "revision": "1.0.0"},
        "operationState": ended("Error", "ComparisonError: context deadline exceeded"),
        "conditions": [{"type": "SyncError", "message": "Failed last sync attempt to [1.0.0]"}],
    });
    let window = json!({"kind": "deny", "schedule": "* * * * *", "duration": "1h", "applications": ["w*"]});
    let project = json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject",
                         "metadata": {"name": "default", "namespace": HOME}, "spec": {"syncWindows": [window]}});
    plane.apply(&[namespace(HOME), project, app]);
    let (upkeel, fix) = (plane.upkeel(), format!("fix {GIVEN_UP} --yes"));
    upkeel.run("check").exits(1).says(GIVEN_UP);
    upkeel.run(&fix).exits(1).says("of project default denies it");

    // One who cannot list the projects gets no preview of the windows, and still no sync.
    plane.grant(json!([
        {"apiGroups": ["argoproj.io"], "resources": ["applications"], "verbs": ["get", "list", "watch", "patch"]},
        {"apiGroups": ["argoproj.io"], "resources": ["appprojects"], "verbs": ["get"]},
    ]));
    plane.limited_upkeel().run(&fix).exits(1).says("no new sync for web");
    assert!(plane.get(APP)["operation"].is_null());

    plane.patch("appproject/default -n delivery", json!({"spec": {"syncWindows": null}}));
    let mut asked = Vec::new();
    let controller = || {
        let mut app = plane.get(APP);
        if app["operation"].is_object() && app["status"]["operationState"].is_null() {
            asked.push(app["operation"].take());
            let status = json!({"sync": {"status": "Synced"}, "conditions": null, "operationState": ended("Succeeded", "")});
            plane.patch(APP, json!({"operation": null, "status": status}));
        }
    };
    with_controller(controller, || upkeel.run(&fix)).exits(0).says("argocd app sync delivery/web");
    let [operation] = &asked[..] else { panic!("{asked:?}") };
    assert_eq!(operation["sync"], json!({"revision": "1.0.0", "syncOptions": ["ServerSideApply=true"]}));
    assert_eq!(operation["retry"], json!({"limit": 2}));
    upkeel.run("check").exits(0).says("No findings");
}
