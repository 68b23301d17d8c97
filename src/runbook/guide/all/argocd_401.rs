use super::sources::APP_PROJECTS;
use crate::domain::argocd::{ArgoCd, rule as argocd, syncs};
use crate::model::requests::request::Probe;
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "argocd-401",
    summary: "Applications fail with 401, or do not sync",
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
    opens_for: &[],
    areas: &[Area::Argocd],
    steps: &[
        Step::check(
            "url",
            "Is each credential registered for the URL that is asked for?",
            RuleCheck::by::<ArgoCd>(&[
                argocd::CREDENTIAL_URL,
                argocd::CREDENTIAL_WHITESPACE,
                argocd::CREDENTIAL_MISSING,
                argocd::CREDENTIAL_UNKNOWN,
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
            RuleCheck::by::<ArgoCd>(&[
                argocd::CREDENTIAL_LABEL,
                argocd::CREDENTIAL_NAMESPACE,
                argocd::CREDENTIAL_PROJECT,
                argocd::CREDENTIAL_EMPTY,
                argocd::CREDENTIAL_TIE,
                argocd::CREDENTIAL_MALFORMED,
                argocd::CREDENTIAL_HOST,
                argocd::DEPENDENCY_CREDENTIAL,
                argocd::PUSH_CREDENTIAL,
            ])
            .reading(&[]),
        )
        .why("A Secret needs the label, Argo CD's namespace, the right project and a password.")
        .command("oc get secret -n openshift-gitops -l argocd.argoproj.io/secret-type"),
        Step::check(
            "login",
            "Does the repository accept the login?",
            RuleCheck::by::<ArgoCd>(&[argocd::CREDENTIAL_REJECTED]).reading(&[]).probing(
                |probe| matches!(probe, Probe::Credential(_)),
                "No credential is under suspicion, so none is sent.",
            ),
        )
        .why("A matching credential can still be expired, or lack access to this path.")
        .command("helm registry login ghcr.io -u USER --password-stdin"),
        Step::check(
            "cache",
            "Is no error left over from before a correction?",
            RuleCheck::by::<ArgoCd>(&[argocd::STALE_ERROR, argocd::SYNC_GIVEN_UP]).reading(&[]),
        )
        .why(
            "The repository server caches logins and errors, so a corrected Secret does nothing until \
             it restarts.",
        )
        .command("oc get pods -n openshift-gitops -l app.kubernetes.io/component=repo-server"),
        Step::check(
            "other",
            "Are the Applications free of other errors?",
            RuleCheck::by::<ArgoCd>(&[
                argocd::PROJECT_RULE,
                argocd::APPLICATION_ERROR,
                argocd::SYNC_FAILED,
                syncs::SYNC_RETRYING,
                syncs::SYNC_STUCK,
            ])
            .and_the_rest(&[Area::Argocd])
            .reading(&[APP_PROJECTS]),
        )
        .why("A project's rule, or a repository server that is down, can look like a login failure.")
        .command("oc get application -A"),
    ],
};
