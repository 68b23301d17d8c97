use crate::domain::argocd::ArgoCd;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "argocd-401",
    summary: "Applications fail with 401",
    signs: &[
        "failed to load target state",
        "comparisonerror",
        "response status code 401",
        "failed to generate manifest",
        "helm pull",
        "is not permitted in project",
        "authentication required",
        "repository not accessible",
        "401",
    ],
    opens_for: &["argocd."],
    steps: &[
        Step::check(
            "url",
            "Is each credential registered for the URL that is asked for?",
            Check::by::<ArgoCd>(&[
                "argocd.credential-url",
                "argocd.credential-whitespace",
                "argocd.credential-missing",
                "argocd.credential-unknown",
            ])
            .reading(&[]),
        )
        .why(
            "Argo CD matches the URL that an Application declares, not the chart's path. With no \
             match, the pull is anonymous.",
        )
        .command("oc get application -A -o custom-columns=NAME:.metadata.name,URL:.spec.source.repoURL"),
        Step::check(
            "secret",
            "Can Argo CD see and use those Secrets?",
            Check::by::<ArgoCd>(&[
                "argocd.credential-*",
                "argocd.dependency-credential",
                "argocd.push-credential",
            ])
            .reading(&[]),
        )
        .why("A Secret needs the label, Argo CD's namespace, the right project and a password.")
        .command("oc get secret -n openshift-gitops -l argocd.argoproj.io/secret-type"),
        Step::check(
            "login",
            "Does the repository accept the login?",
            Check::by::<ArgoCd>(&["argocd.credential-rejected"]).reading(&[]).probing(
                |probe| matches!(probe, Probe::Credential(_)),
                "No credential is under suspicion, so none is sent.",
            ),
        )
        .why("A matching credential can still be expired, or lack access to this path.")
        .command("helm registry login ghcr.io -u USER --password-stdin"),
        Step::check(
            "cache",
            "Is no error left over from before a correction?",
            Check::by::<ArgoCd>(&["argocd.stale-error", "argocd.sync-given-up"]).reading(&[]),
        )
        .why(
            "The repository server caches logins and errors, so a corrected Secret does nothing until \
             it restarts.",
        )
        .command("oc get pods -n openshift-gitops -l app.kubernetes.io/component=repo-server"),
        Step::check(
            "other",
            "Are the Applications free of other errors?",
            Check::by::<ArgoCd>(&["argocd.project-rule", "argocd.application-error", "argocd.sync-*"])
                .reading(&["appprojects"]),
        )
        .why("A project's rule, or a repository server that is down, can look like a login failure.")
        .command("oc get application -A"),
    ],
};
