use crate::domain::argocd::ArgoCd;
use crate::domain::crossplane::Crossplane;
use crate::domain::crossplane::Setup;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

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
        "crossplane.image-pull",
        "sco.helm-credential",
        "argocd.credential-rejected",
        "argocd.login-refused",
    ],
    steps: &[
        Step::check(
            "login",
            "Does the registry accept the stored login?",
            Check::by::<ArgoCd>(&["argocd.credential-rejected"]).reading(&[]).probing(
                |probe| matches!(probe, Probe::Credential(_)),
                "No credential is under suspicion, so none is sent.",
            ),
        )
        .why("If it does, the fault is in how the login is registered, and not in your access.")
        .command("helm registry login ghcr.io -u USER --password-stdin"),
        Step::check(
            "argocd",
            "Does Argo CD find a credential for each source?",
            Check::by::<ArgoCd>(&[
                "argocd.credential-*",
                "argocd.dependency-credential",
                "argocd.stale-error",
            ])
            .reading(&[]),
        )
        .why("With no matching credential the pull is anonymous.")
        .command("oc get secret -n openshift-gitops -l argocd.argoproj.io/secret-type"),
        Step::check(
            "helm",
            "Does provider-helm have its credential?",
            Check::by::<Crossplane>(&["sco.helm-credential"])
                .reading(&["crossplane/externalsecret"])
                .given("crossplane/kubestack", "There is no SCO claim."),
        )
        .why("It is pushed to the secret store and read back, and both copies can be lost.")
        .command("oc get externalsecret ghcr-helm-repo -n crossplane-system"),
        Step::check(
            "packages",
            "Can Crossplane pull its packages and their images?",
            Check::by::<Crossplane>(&["crossplane.package-pull", "crossplane.image-pull"])
                .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("Packages need packagePullSecrets in Crossplane's namespace, and pods need imagePullSecrets.")
        .command("oc get providers.pkg.crossplane.io; oc get pods -n crossplane-system"),
        Step::check(
            "charts",
            "Can the pods of the installer's charts pull their images?",
            Check::by::<Setup>(&["crossplane.image-pull"])
                .reading(&["helm-releases", "crossplane/pod"])
                .given("helm-releases", "There is no Helm release."),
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
