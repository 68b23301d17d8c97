use super::*;
use crate::model::findings::finding::Severity::{Error, Warning};
use crate::model::plans::op::Op;
use crate::model::requests::request::Request;

const TIMED_OUT: &str =
    "ComparisonError: rpc error: code = DeadlineExceeded desc = context deadline exceeded";

fn after(sync: &str, operation: Value) -> Value {
    app("a", GIT)
        .with("status", json!({"sync": {"status": sync, "revision": "r1"}, "operationState": operation}))
}

fn automated(app: Value) -> Value {
    app.with("spec.syncPolicy.automated", json!({}))
}

fn failed(sync: &str, message: &str) -> Value {
    after(sync, json!({"phase": "Failed", "message": message}))
}

fn running(since: &str, retries: u64, message: &str) -> Value {
    after(
        "OutOfSync",
        json!({"phase": "Running", "startedAt": since, "retryCount": retries, "message": message}),
    )
}

#[test]
fn each_way_that_a_sync_goes_wrong_is_a_finding() {
    let noted = |app: Value, text: &str| {
        app.with("status.conditions", json!([{"type": "SyncError", "message": text}]))
    };
    let (attempt, yesterday) = ("Failed last sync attempt to [r1]: x", "2026-02-28T08:00:00Z");
    let moved_on = failed("OutOfSync", TIMED_OUT).with("status.operationState.syncResult.revision", "r0");
    for (app, wanted) in [
        (noted(failed("OutOfSync", TIMED_OUT), attempt), Some(("sync-given-up", Error, true))),
        (noted(failed("OutOfSync", DENIED), attempt), Some(("sync-given-up", Error, true))),
        (automated(failed("OutOfSync", TIMED_OUT)), Some(("sync-given-up", Error, true))),
        (automated(failed("OutOfSync", "failed to apply")), Some(("application-error", Error, true))),
        (
            noted(failed("OutOfSync", TIMED_OUT), "auto-sync will wipe out all resources"),
            Some(("application-error", Error, false)),
        ),
        (automated(moved_on), Some(("sync-failed", Warning, false))),
        (failed("OutOfSync", TIMED_OUT), Some(("sync-failed", Warning, false))),
        (
            automated(failed("Synced", "one or more objects failed to apply")),
            Some(("sync-failed", Warning, false)),
        ),
        (
            running(yesterday, 0, "waiting for healthy state of apps/Deployment/web"),
            Some(("sync-stuck", Error, false)),
        ),
        (
            running(yesterday, 0, "Sync operation blocked by sync window"),
            Some(("sync-stuck", Warning, false)),
        ),
        (running("2026-03-01T11:00:00Z", 0, ""), Some(("sync-stuck", Warning, false))),
        (
            running(yesterday, 40, "x. Retrying attempt #40 at 11:59AM."),
            Some(("sync-retrying", Error, false)),
        ),
        (running("2026-03-01T11:59:00Z", 1, ""), Some(("sync-retrying", Warning, false))),
        (running("2026-03-01T11:59:00Z", 0, ""), None),
        (after("Synced", json!({"phase": "Succeeded", "retryCount": 3})), None),
    ] {
        let findings = analyse([app.clone()]).findings;
        let found = findings
            .iter()
            .map(|it| (it.id.rule().trim_start_matches("argocd."), it.severity, it.fix.is_some()));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted), "{app}");
    }
}

#[test]
fn a_credential_fix_syncs_again_what_no_window_holds_back() {
    let last_sync = json!({"phase": "Error", "message": format!("ComparisonError: {DENIED}")});
    let tried = |name| refused(name, REGISTRY).with("status.operationState", last_sync.clone());
    let window =
        json!({"kind": "deny", "schedule": "0 11 * * *", "duration": "2h", "applications": ["frozen"]});
    let world = World::new([
        secret("s", CHARTS),
        automated(tried("free")),
        automated(tried("frozen")),
        automated(refused("never-tried", REGISTRY)),
        tried("manual"),
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject",
               "metadata": {"name": "default", "namespace": HOME}, "spec": {"syncWindows": [window]}}),
    ]);
    let plan =
        world.plan(&mut ArgoCd::default(), &Request::Fix(report(&world).findings[0].id.clone())).unwrap();
    let Op::Sync { applications, .. } = &plan.steps[plan.steps.len() - 2].op else { panic!("{plan:?}") };
    assert_eq!(Vec::from_iter(applications.iter().map(|app| &app.object.name)), ["free"]);
    assert!(text(&plan.notes).contains("No new sync for frozen: the sync window"), "{plan:?}");
}
