use super::sources::{CROSSPLANE, HELM_RELEASES, SCO_CLAIMS, SCO_NAMESPACE, SCO_PARTS};
use crate::domain::crossplane::{Prerequisites, prerequisites};
use crate::runbook::guide::{Guide, RuleCheck, Step};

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
    opens_for: &[prerequisites::INVALID_STATE, prerequisites::PARTIAL, prerequisites::CLAIM_MISSING],
    areas: &[],
    steps: &[
        Step::check(
            "order",
            "Does every KubeStackPlus have a KubeStackConfig?",
            RuleCheck::by::<Prerequisites>(&[prerequisites::INVALID_STATE]).reading(&[SCO_CLAIMS]),
        )
        .why("The installer refuses to go on from the second claim without the first.")
        .command("oc get kubestackconfig,kubestackplus -n ksp-system"),
        Step::check(
            "parts",
            "Are the prerequisites all there, or all absent?",
            RuleCheck::by::<Prerequisites>(&[prerequisites::PARTIAL])
                .reading(&[SCO_PARTS, SCO_CLAIMS, CROSSPLANE]),
        )
        .why("SCO needs Crossplane, provider-kubernetes, the functions and ksp-system.")
        .command("helm list -A; oc get providers.pkg.crossplane.io,functions.pkg.crossplane.io"),
        Step::check(
            "releases",
            "Is every Helm release deployed?",
            RuleCheck::by::<Prerequisites>(&[prerequisites::RELEASE])
                .reading(&[HELM_RELEASES])
                .given(HELM_RELEASES, "There is no Helm release."),
        )
        .why("An interrupted install leaves a release pending or failed.")
        .command("helm list -A --all"),
        Step::check(
            "claims",
            "Are both claims applied?",
            RuleCheck::by::<Prerequisites>(&[prerequisites::CLAIM_MISSING])
                .reading(&[SCO_PARTS, SCO_CLAIMS, CROSSPLANE])
                .given(SCO_NAMESPACE, "ksp-system is not installed."),
        )
        .unless_failed("parts")
        .why("Installing again applies only the claim that is missing.")
        .command("oc get kubestackconfig,kubestackplus -n ksp-system"),
    ],
};
