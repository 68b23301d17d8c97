use super::sources::{DEPLOYMENTS, EXTERNAL_SECRETS, HELM_RELEASES, PODS, SCO_CLAIMS};
use crate::domain::argocd::{ArgoCd, login, rule as argocd};
use crate::domain::crossplane::rules::{packages, platform, workloads};
use crate::domain::crossplane::{Crossplane, Prerequisites};
use crate::model::requests::request::Probe;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "registry-auth",
    summary: "Chart or image pulls are refused",
    signs: &[
        "401 unauthorized",
        "403 forbidden",
        "denied",
        "unauthorized: authentication required",
        "imagepullbackoff",
        "errimagepull",
        "failed to authorize",
        "pull access denied",
        "helm registry login",
        "secretsyncederror",
        "ghcr-helm-repo",
        "failed to fetch anonymous token",
    ],
    opens_for: &[
        platform::HELM_CREDENTIAL,
        workloads::IMAGE_PULL,
        login::LOGIN_REFUSED,
        argocd::CREDENTIAL_REJECTED,
    ],
    areas: &[],
    steps: &[
        Step::check(
            "login",
            "Does the registry accept the stored login?",
            RuleCheck::by::<ArgoCd>(&[argocd::CREDENTIAL_REJECTED, login::LOGIN_REFUSED])
                .reading(&[])
                .probing(
                    |probe| matches!(probe, Probe::Credential(_)),
                    "No credential is under suspicion, so none is sent.",
                ),
        )
        .why("If it does, the fault is in how the login is registered, and not in your access.")
        .command("helm registry login ghcr.io -u USER --password-stdin"),
        Step::check(
            "argocd",
            "Does Argo CD find a credential for each source?",
            RuleCheck::by::<ArgoCd>(&[
                argocd::CREDENTIAL_URL,
                argocd::CREDENTIAL_LABEL,
                argocd::CREDENTIAL_NAMESPACE,
                argocd::CREDENTIAL_PROJECT,
                argocd::CREDENTIAL_EMPTY,
                argocd::CREDENTIAL_MISSING,
                argocd::CREDENTIAL_TIE,
                argocd::CREDENTIAL_MALFORMED,
                argocd::CREDENTIAL_WHITESPACE,
                argocd::CREDENTIAL_HOST,
                argocd::CREDENTIAL_UNKNOWN,
                argocd::DEPENDENCY_CREDENTIAL,
                argocd::STALE_ERROR,
            ])
            .reading(&[]),
        )
        .why("With no matching credential the pull is anonymous.")
        .command("oc get secret -n openshift-gitops -l argocd.argoproj.io/secret-type"),
        Step::check(
            "helm",
            "Does provider-helm have its credential?",
            RuleCheck::by::<Crossplane>(&[platform::HELM_CREDENTIAL])
                .reading(&[EXTERNAL_SECRETS])
                .given(SCO_CLAIMS, "There is no SCO claim."),
        )
        .why("It is pushed to the secret store and read back, and both copies can be lost.")
        .command("oc get externalsecret ghcr-helm-repo -n crossplane-system"),
        Step::check(
            "packages",
            "Can Crossplane pull its packages and their images?",
            RuleCheck::by::<Crossplane>(&[packages::PACKAGE_PULL, workloads::IMAGE_PULL])
                .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("Packages need packagePullSecrets in Crossplane's namespace, and pods need imagePullSecrets.")
        .command("oc get providers.pkg.crossplane.io; oc get pods -n crossplane-system"),
        Step::check(
            "charts",
            "Can the pods of the installer's charts pull their images?",
            RuleCheck::by::<Prerequisites>(&[workloads::IMAGE_PULL])
                .reading(&[HELM_RELEASES, PODS])
                .given(HELM_RELEASES, "There is no Helm release."),
        )
        .why("A chart can download with one login while its images need another.")
        .command("oc get pods -n ksp-system"),
        Step::ask(
            "workstation",
            "Does `helm pull` of the chart work from your machine?",
            "Your own login is refused. Renew the token, or ask for access to the registry, and put \
             the new one into the registry secret file.",
        )
        .why("The installer pulls with the login in its file, which upkeel does not see here.")
        .command("helm pull oci://ghcr.io/stakater/registry/charts/crossplane-operator --version VERSION"),
    ],
};
