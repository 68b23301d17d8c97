use super::*;
use crate::model::findings::finding::Severity;
use crate::model::text::Tone;

#[test]
fn twenty_401s_are_one_finding() {
    let apps = (0..20).map(|n| refused(&format!("addon-{n:02}"), REGISTRY));
    let report = analyse(apps.chain([
        secret("auth", CHARTS),
        app("public", GIT),
        repo_server(HOME, "blue-repo-server"),
    ]));
    assert_eq!(ids(&report), ["argocd.credential-url/openshift-gitops/auth"]);
    let finding = &report.findings[0];
    assert_eq!(
        (finding.severity, finding.cause.to_string()),
        (Severity::Error, format!("Secret {HOME}/auth"))
    );
    assert_eq!((finding.affected.len(), report.badge), (20, Some((Tone::Bad, 20))));
    assert_eq!(
        text(&finding.evidence[..3]),
        "20 Applications ask for  ghcr.io/stakater\n\
         auth covers              ghcr.io/stakater/registry/charts\n                                         ^^^^^^^^^^^^^^^^"
    );
    assert!(finding.fix.as_ref().unwrap().summary.starts_with("Correct the URL, restart blue-repo-server,"));
    assert_eq!(report.table.rows.values().filter(|row| !row.offers().is_empty()).count(), 20);
}

#[test]
fn each_near_miss_is_named() {
    let other = |path, value| secret("s", GIT).with(path, value);
    for (near, url, miss, reason) in [
        (secret("s", CHARTS), REGISTRY, "longer-path", "url"),
        (template("s", CHARTS), REGISTRY, "longer-path", "url"),
        (secret("s", "ghcr.io"), REGISTRY, "shorter-path", "url"),
        (secret("s", "oci://ghcr.io/stakater"), REGISTRY, "scheme", "url"),
        (template("s", "ghcr.io"), "oci://ghcr.io/stakater", "scheme", "url"),
        (secret("s", "git@git.example.com:team/app.git").setting("sshPrivateKey", "k"), GIT, "scheme", "url"),
        (secret("s", "ghcr.io/stakater/"), REGISTRY, "slash", "url"),
        (template("s", "ghcr.io/stakater/"), REGISTRY, "slash", "url"),
        (secret("s", "ghcr.io:443/stakater"), REGISTRY, "port", "url"),
        (secret("s", "https://ci@git.example.com/team/app"), GIT, "user", "url"),
        (secret("s", "ghcr.io/stakater\u{200b}"), REGISTRY, "whitespace", "url"),
        (secret("s", "ghcr.io/ stakater"), REGISTRY, "whitespace", "url"),
        (template("s", "192.0.2.10:5000"), "192.0.2.10:5000/charts", "unparseable", "url"),
        (secret("s", GIT).setting("project", "other"), GIT, "project", "project"),
        (secret("s", GIT).labelled(None), GIT, "label", "label"),
        (secret("s", GIT).labelled(Some("repositories")), GIT, "label", "label"),
        (other("metadata.namespace", "team"), GIT, "namespace", "namespace"),
        (bare_secret("s", GIT), GIT, "no-password", "empty"),
    ] {
        let quiet = analyse([near.clone(), app("a", url)]);
        assert_eq!(quiet.table.json()[0]["nearest"]["misses"], json!([miss]), "{near}");
        assert!(quiet.findings.is_empty(), "a public repository with no error is no fault: {near}");
        let failing = analyse([near, refused("a", url)]);
        assert_eq!(failing.findings[0].id.rule(), format!("argocd.credential-{reason}"), "{miss}");
        assert_eq!(failing.findings[0].cause.name, "s");
    }
}

#[test]
fn the_secret_on_the_charts_path_is_nearest() {
    let decoys = [
        secret("a-other", "ghcr.io/stakater/other"),
        secret("b-scoped", REGISTRY).setting("project", "other"),
        secret("c-elsewhere", CHARTS).with("metadata.namespace", "a-team"),
        secret("d-host", "quay.io/stakater"),
    ];
    let report = analyse(decoys.into_iter().chain([secret("meant", CHARTS), refused("a", REGISTRY)]));
    assert_eq!(report.findings[0].cause.name, "meant");
}

#[test]
fn causes_are_told_apart() {
    let edited = secret("s", GIT).with("metadata.creationTimestamp", "2026-03-01T11:55:00Z");
    let compared = |at| refused("a", GIT).with("status.reconciledAt", at);
    let failing = |message| app("a", GIT).failing(message);
    let last_sync = json!({"phase": "Error", "message": format!("ComparisonError: {DENIED}")});
    let synced =
        app("a", GIT).with("status", json!({"sync": {"status": "Synced"}, "operationState": last_sync}));
    let hook =
        json!({"phase": "Failed", "message": "one or more synchronization tasks completed unsuccessfully"});
    let hooked = app("a", GIT).with("status", json!({"sync": {"status": "Synced"}, "operationState": hook}));
    let s = || vec![secret("s", GIT)];
    for (secrets, app, id, state, severity) in [
        (s(), hooked, "application-error/a", "failing", Severity::Error),
        (
            vec![secret("s", "https://git.example.com/x")],
            refused("a", GIT),
            "credential-missing/git.example.com/team/app",
            "unmatched",
            Severity::Error,
        ),
        (s(), refused("a", GIT), "credential-rejected/s", "rejected", Severity::Error),
        (
            vec![edited.clone()],
            compared("2026-03-01T11:59:00Z"),
            "credential-rejected/s",
            "rejected",
            Severity::Error,
        ),
        (vec![edited.clone()], compared("2026-03-01T11:50:00Z"), "stale-error/s", "stale", Severity::Error),
        (
            vec![edited],
            failing("Manifest generation error (cached): 401 Unauthorized"),
            "stale-error/s",
            "stale",
            Severity::Error,
        ),
        (s(), failing("failed to fetch anonymous token: 401"), "stale-error/s", "stale", Severity::Error),
        (s(), synced, "old-sync-error", "stale", Severity::Info),
        (
            vec![secret("s", GIT), secret("t", GIT)],
            app("a", GIT),
            "credential-tie/s",
            "ambiguous",
            Severity::Warning,
        ),
        (
            vec![secret("s", GIT), secret("t", GIT)],
            refused("a", GIT),
            "credential-tie/s",
            "ambiguous",
            Severity::Error,
        ),
        (
            s(),
            failing("repo is not permitted in project 'default'"),
            "project-rule/default",
            "project",
            Severity::Error,
        ),
        (
            vec![bare_secret("s", GIT).setting("username", "u")],
            refused("a", GIT),
            "credential-empty/s",
            "incomplete",
            Severity::Error,
        ),
        (
            vec![secret("s", &format!("{GIT}\n"))],
            app("a", GIT),
            "credential-whitespace/s",
            "malformed",
            Severity::Warning,
        ),
        (
            vec![template("s", "https://git.example.co")],
            app("a", GIT),
            "credential-host/s",
            "exposed",
            Severity::Warning,
        ),
        (
            s(),
            failing("failed to build helm dependencies: 401 Unauthorized"),
            "dependency-credential/a",
            "failing",
            Severity::Error,
        ),
        (
            vec![secret("s", &format!("{GIT}/"))],
            failing("connection refused"),
            "application-error/a",
            "failing",
            Severity::Error,
        ),
        (
            s(),
            app("a", GIT).with("status.health.status", "Degraded"),
            "degraded",
            "degraded",
            Severity::Warning,
        ),
    ] {
        let report = analyse(secrets.into_iter().chain([app]));
        assert_eq!(text(&ids(&report)).replace("/openshift-gitops", ""), format!("argocd.{id}"));
        assert_eq!(
            (column(&report, "state"), report.findings[0].severity),
            (json!([state]), severity),
            "{id}"
        );
    }
}

#[test]
fn a_newline_after_the_password_is_pointed_out() {
    let report = analyse([secret("s", GIT).setting("password", "pw\n"), refused("a", GIT)]);
    assert!(text(&report.findings[0].evidence).contains("Its password starts or ends with whitespace"));
}

#[test]
fn one_error_in_many_applications_is_one_finding() {
    let down = |name| app(name, GIT).failing("dial tcp 10.0.0.1:8081: connection refused");
    let report =
        analyse([down("a"), down("b"), app("c", GIT).with("spec.source", json!(null)).failing("no source")]);
    assert_eq!(report.findings.iter().map(|finding| finding.affected.len()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(column(&report, "application"), json!(["a", "b"]));
}

#[test]
fn the_failing_source_of_several_is_blamed() {
    let sources = json!([{"repoURL": GIT, "ref": "values"}, {"repoURL": REGISTRY, "chart": "x"}]);
    let states = |message: &str| {
        column(
            &analyse([
                app("a", "").with("spec.sources", sources.clone()).failing(message),
                secret("s", CHARTS),
            ]),
            "state",
        )
    };
    assert_eq!(states("for source 2 of 2: 401 Unauthorized"), json!(["anonymous", "unmatched"]));
    assert_eq!(states("for source 1 of 2: authentication required"), json!(["unmatched", "anonymous"]));
    assert_eq!(states("https://git.example.com: authentication required"), json!(["unmatched", "anonymous"]));
    assert_eq!(states("401 Unauthorized"), json!(["anonymous", "unmatched"]));
}

#[test]
fn a_hydrators_push_does_not_use_pull_credentials() {
    let hydrating = |message: &str| {
        app("a", "")
            .with(
                "spec.sourceHydrator",
                json!({"drySource": {"repoURL": GIT}, "syncSource": {"targetBranch": "env"}}),
            )
            .with("status.sourceHydrator.currentOperation", json!({"phase": "Failed", "message": message}))
    };
    let push = analyse([
        template("t", GIT),
        hydrating("Failed to hydrate: failed to push: could not read Username"),
    ]);
    assert_eq!(push.findings[0].id.rule(), "argocd.push-credential");
    assert!(text(&push.findings[0].evidence).contains("made as: anonymous"));
    let pull = analyse([
        secret("w", GIT).labelled(Some("repository-write")),
        hydrating("Failed to hydrate: authentication required"),
    ]);
    assert_eq!((pull.findings[0].id.rule(), &pull.findings[0].fix), ("argocd.credential-label", &None));
}

#[test]
fn no_password_reaches_a_row_or_a_finding() {
    let with_password = |path: &str| format!("https://robot:{PASSWORD}@git.example.com/{path}");
    let report = analyse([
        app("a", &with_password("a")).failing(&format!("get {}: 401 Unauthorized", with_password("a"))),
        refused("b", "https://git.example.com/b"),
        refused("c", &with_password("c").replace("git.", "other.")),
        secret("s", &with_password("a/longer")),
        secret("t", &with_password("b")),
        secret("unused", &with_password("z")),
    ]);
    let rows = report
        .table
        .rows
        .values()
        .map(|row| format!("{:?}", (row.cells(), row.detail(), row.json(), row.search_text())));
    let everything = format!("{:?} {}", report.findings, text(&rows.collect::<Vec<_>>())).to_lowercase();
    assert_eq!(report.findings.len(), 3);
    assert!(!everything.contains("hunter2") && everything.contains("robot:***@"), "{everything}");
}
