use super::*;
use crate::model::objects::argocd::login::LoginResult;
use crate::model::objects::argocd::trials;
use crate::model::plans::op::Op;
use crate::model::plans::plan::Plan;
use crate::model::requests::request::{Intent, Probe, Request};

fn plan_in(world: &World) -> Plan {
    let id = report(world).findings.into_iter().find(|finding| finding.fix.is_some()).unwrap().id;
    world.plan(&mut ArgoCd::default(), &Request::Fix(id)).unwrap()
}

fn plan(objects: impl IntoIterator<Item = Value>) -> Plan {
    plan_in(&World::new(objects))
}

/// The diff of the steps that change Secrets.
fn edits(plan: &Plan) -> String {
    let edits = plan.steps.iter().filter(|step| matches!(step.op, Op::Patch { .. } | Op::CopySecret { .. }));
    text(&edits.flat_map(|step| step.op.diff()).collect::<Vec<_>>())
}

fn is_copy(plan: &Plan) -> bool {
    !plan.steps.iter().any(|step| matches!(step.op, Op::Patch { .. }))
        && matches!(plan.steps[0].op, Op::CopySecret { .. })
}

#[test]
fn the_fix_edits_restarts_refreshes_and_waits() {
    let plan = plan([
        secret("s", CHARTS),
        refused("a", REGISTRY),
        app("not-yet", REGISTRY),
        app("public", GIT),
        repo_server("elsewhere", "a-repo-server"),
        repo_server(HOME, "x7f3"),
    ]);
    assert_eq!(edits(&plan), format!("- data.url: {CHARTS}\n+ data.url: {REGISTRY}"));
    assert_eq!(
        plan.steps.iter().map(|step| step.summary.as_str()).collect::<Vec<_>>(),
        [
            "Correct url in Secret s",
            "Restart x7f3",
            "Hard-refresh 2 Applications",
            "Wait for the new repo-server",
            "Hard-refresh again if errors remain",
            "Wait for the errors to clear"
        ]
    );
    assert_eq!(
        text(&plan.notes),
        "✓ ghcr.io/stakater: anonymous → s, for 2 sources (a, not-yet)\n· No change for 1 other source.\n\
         · Chart dependencies and ApplicationSet generators were not tried."
    );
    assert!(matches!(&plan.steps[0].op, Op::Patch { object, .. } if object.resource_version.is_some()));
    assert!(plan.resumable && plan.lock.is_some());
}

#[test]
fn the_repo_server_is_found_by_name_or_missed_aloud() {
    let fault = || [secret("s", CHARTS), refused("a", REGISTRY)];
    let unlabelled = repo_server(HOME, "my-repo-server-2").with("metadata.labels", json!({}));
    assert_eq!(plan(fault().into_iter().chain([unlabelled])).steps[1].summary, "Restart my-repo-server-2");
    let without = plan(fault());
    assert!(text(&without.notes).contains("No repo-server Deployment") && without.steps.len() == 3);
}

#[test]
fn a_secret_is_added_where_an_edit_could_do_harm() {
    let elsewhere =
        app("old", CHARTS).with("metadata.namespace", "team").with("status.controllerNamespace", HOME);
    for others in [
        vec![secret("s", CHARTS), elsewhere],
        vec![template("s", CHARTS)],
        vec![secret("s", "ghcr.io")],
        vec![secret("s", CHARTS).with("immutable", true)],
        vec![secret("s", CHARTS), refused("b", "ghcr.io/stakater/registry")],
        vec![secret("s", &format!("robot:{PASSWORD}@{REGISTRY}"))],
    ] {
        let plan = plan(others.iter().cloned().chain([refused("a", REGISTRY)]));
        assert!(is_copy(&plan) && edits(&plan).contains(&format!("+ data.url: {REGISTRY}")), "{others:?}");
        assert!(
            matches!(&plan.steps[0].op, Op::CopySecret { labels, .. } if labels[SECRET_TYPE] == "repository")
        );
        assert!(!format!("{plan:?}").contains("hunter2"));
    }
}

#[test]
fn unseen_applications_may_use_the_old_url() {
    let plan = plan_in(&World::new([secret("s", CHARTS), refused("a", REGISTRY)]).forbidding("applications"));
    assert!(is_copy(&plan) && text(&plan.notes).contains("may not list"));
}

#[test]
fn a_credential_is_never_widened() {
    for (near, url) in [
        (secret("s", "quay.io/stakater/registry/charts"), REGISTRY),
        (secret("s", "ghcr.io:5000/stakater"), REGISTRY),
        (secret("s", "ghcr.io/another"), REGISTRY),
        (secret("s", GIT), "http://git.example.com/team/app"),
        (secret("s", CHARTS).setting("project", "other"), REGISTRY),
        (secret("s", REGISTRY).with("metadata.namespace", "team"), REGISTRY),
        (secret("s", GIT), "https://robot:pw@git.example.com/team/app"),
    ] {
        let world = World::new([near.clone(), refused("a", url)]);
        let finding = report(&world).findings.remove(0);
        assert_eq!(finding.fix, None, "{near}");
        assert!(world.plan(&mut ArgoCd::default(), &Request::Fix(finding.id)).is_err());
    }
}

#[test]
fn a_scope_is_kept() {
    let scoped = plan([
        secret("s", CHARTS).setting("project", "default"),
        refused("a", REGISTRY),
        app("b", REGISTRY).with("spec.project", "other"),
    ]);
    assert!(text(&scoped.notes).contains("for 1 source (a)") && text(&scoped.notes).contains("sourceRepos"));
    assert!(!edits(&scoped).contains("project"));

    // The scoped Secret of another project keeps winning there.
    let unscoped = plan([
        secret("s", CHARTS),
        secret("theirs", REGISTRY).setting("project", "other"),
        refused("a", REGISTRY),
        app("b", REGISTRY).with("spec.project", "other"),
    ]);
    assert!(text(&unscoped.notes).contains("No change for 1 other source"));
}

#[test]
fn a_rejected_credential_is_retried_only_with_a_reason() {
    let world = World::new([secret("s", GIT), refused("a", GIT)]);
    let finding = report(&world).findings.remove(0);
    let Intent::Probe(Probe::Credential(probe)) = &finding.offers[0].intent else { panic!("{finding:?}") };
    let after = |verdict: LoginResult| {
        report(&world.clone().with_items(&trials(), [(probe.key(), verdict.because("the host said so"))]))
            .findings
            .remove(0)
    };
    assert!(
        finding.fix.is_none()
            && after(LoginResult::Rejected).fix.is_none()
            && after(LoginResult::Accepted).fix.is_some()
    );
    assert!(text(&after(LoginResult::Rejected).evidence).contains("Probe rejected: the host said so"));
}

#[test]
fn a_probe_goes_only_to_the_secrets_own_host() {
    let target = |secret, url| {
        let report = analyse([secret, refused("web", url)]);
        let offer = report.table.rows.values().next().unwrap().offers().pop()?;
        let Intent::Probe(Probe::Credential(probe)) = offer.intent else { return None };
        probe.repository.ok().map(|to| format!("{:?} {}/{}", to.protocol, to.address, to.path))
    };
    assert_eq!(target(secret("s", CHARTS), REGISTRY).unwrap(), "Oci ghcr.io/stakater/registry/charts/web");
    assert_eq!(target(template("s", "oci://h"), "oci://h/a/b").unwrap(), "Oci h/a/b");
    assert_eq!(target(secret("s", "https://h:8443/c"), "https://h:8443/c").unwrap(), "HelmIndex h:8443/c");
    assert_eq!(target(secret("s", GIT), GIT).unwrap(), "Git git.example.com/team/app");
    for url in [
        "https://git.example.com.example.net/a",
        "https://git.example.com@example.net/a",
        "https://git.example.com:81/a",
    ] {
        assert_eq!(target(template("s", "https://git.example.com"), url), None, "{url}");
    }
}

#[test]
fn an_owner_is_warned_of() {
    let owners = json!([{"kind": "ExternalSecret", "name": "registry"}]);
    let plan = plan([secret("s", CHARTS).with("metadata.ownerReferences", owners), refused("a", REGISTRY)]);
    assert!(text(&plan.notes).contains("! s is owned by ExternalSecret registry, which may undo this edit"));
    let written =
        secret("s", CHARTS).with("metadata.managedFields", json!([{"manager": "provider-kubernetes/x"}]));
    assert!(
        text(&self::plan([written, refused("a", REGISTRY)]).notes).contains("owned by provider-kubernetes/x")
    );
}

#[test]
fn smaller_faults_have_fixes_too() {
    let fixed = |near, app| edits(&plan([near, app]));
    assert_eq!(
        fixed(secret("s", "oci://ghcr.io/stakater").setting("type", "oci"), refused("a", REGISTRY)),
        "+ data.enableOCI: true\n- data.type: oci\n+ data.type: helm\n\
         - data.url: oci://ghcr.io/stakater\n+ data.url: ghcr.io/stakater"
    );
    assert_eq!(
        fixed(secret("s", "ghcr.io/stakater\n").setting("enableOCI", "true\n"), app("a", REGISTRY)),
        "- data.enableOCI: \"true\\n\"\n+ data.enableOCI: true\n- data.url: \"ghcr.io/stakater\\n\"\n+ data.url: ghcr.io/stakater"
    );
    assert_eq!(
        fixed(secret("s", GIT).labelled(None), refused("a", GIT)),
        format!("+ metadata.labels.{SECRET_TYPE}: repository")
    );
    assert_eq!(fixed(secret("s", GIT), app("a", GIT).failing("could not read Username")), "");
}

#[test]
fn a_lone_user_name_is_repaired_and_probed_without_being_shown() {
    let url = "https://MARK@git.example.com/team/app";
    let other = url.replace("MARK", "other");
    for near in [secret("s", GIT), secret("s", &other), secret("s", GIT).with("immutable", true)] {
        let plan = plan([near, refused("a", url)]);
        let real = match &plan.steps[0].op {
            Op::PatchHidden { values, .. } => values,
            Op::CopySecret { hidden, .. } => &hidden["url"],
            op => panic!("{op:?}"),
        };
        assert!(real.expose().contains(url));
        assert!(!format!("{plan:?} {}", json!(plan)).contains("MARK"));
    }
    let report = analyse([secret("s", url), refused("a", url)]);
    let mut offers = report.table.rows.values().flat_map(|row| row.offers());
    assert!(
        offers.any(|it| matches!(it.intent, Intent::Probe(Probe::Credential(it)) if it.repository.is_ok()))
    );
    assert!(!plan([secret("s", url).labelled(None), refused("a", url)]).steps.is_empty());
}

#[test]
fn a_template_that_matches_only_a_user_name_is_a_finding() {
    let report = analyse([
        template("s", "https://git.example.com"),
        app("a", "https://git.example.com@example.net/a"),
    ]);
    assert!(ids(&report).iter().any(|id| id.contains("host")), "{:?}", ids(&report));
}
