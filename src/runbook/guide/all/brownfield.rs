use crate::domain::crossplane::Setup;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "brownfield",
    summary: "An SCO install is partial or invalid",
    signs: &[
        "invalid cluster state",
        "kubestackplus exists",
        "no kubestackconfig",
        "without kubestackconfig",
        "partial state",
        "partial: the cluster",
        "missing prerequisites",
        "--brownfield",
    ],
    opens_for: &["sco.invalid-state", "sco.partial", "sco.claim-missing"],
    steps: &[
        Step::check(
            "order",
            "Does every KubeStackPlus have a KubeStackConfig?",
            Check::by::<Setup>(&["sco.invalid-state"]).reading(&["crossplane/kubestack"]),
        )
        .why("The installer refuses to go on from the second claim without the first.")
        .command("oc get kubestackconfig,kubestackplus -n ksp-system"),
        Step::check(
            "parts",
            "Are the prerequisites all there, or all absent?",
            Check::by::<Setup>(&["sco.partial"]).reading(&[
                "sco/",
                "crossplane/kubestack",
                "crossplane/core",
                "crossplane/provider.",
                "crossplane/function.",
            ]),
        )
        .why("SCO needs Crossplane, provider-kubernetes, the functions and ksp-system.")
        .command("helm list -A; oc get providers.pkg.crossplane.io,functions.pkg.crossplane.io"),
        Step::check(
            "releases",
            "Is every Helm release deployed?",
            Check::by::<Setup>(&["helm.release"])
                .reading(&["helm-releases"])
                .given("helm-releases", "There is no Helm release."),
        )
        .why("An interrupted install leaves a release pending or failed.")
        .command("helm list -A --all"),
        Step::check(
            "claims",
            "Are both claims applied?",
            Check::by::<Setup>(&["sco.claim-missing"])
                .reading(&[
                    "sco/",
                    "crossplane/kubestack",
                    "crossplane/core",
                    "crossplane/provider.",
                    "crossplane/function.",
                ])
                .given("sco/namespace", "ksp-system is not installed."),
        )
        .unless_failed("parts")
        .why("Installing again applies only the claim that is missing.")
        .command("oc get kubestackconfig,kubestackplus -n ksp-system"),
    ],
};
