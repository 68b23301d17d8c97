use super::sources::{CROSSPLANE, DEPLOYMENTS, PODS};
use crate::domain::crossplane::Crossplane;
use crate::domain::crossplane::rules::{composition, general, packages, workloads};
use crate::model::findings::finding::Finding;
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "provider-timeout",
    summary: "A provider or function never becomes healthy",
    signs: &[
        "unpackingpackage",
        "cannot unpack package",
        "unhealthypackagerevision",
        "cannot establish control of object",
        "already controlled by providerrevision",
        "security context constraint",
        "runasuser: invalid value",
        "incompatible dependencies",
        "timeout waiting for provider",
        "provider installation timeout",
    ],
    opens_for: &[
        composition::FUNCTION_DOWN,
        packages::PACKAGE_PULL,
        packages::DUPLICATE_PACKAGE,
        workloads::SCC,
    ],
    areas: &[],
    steps: &[
        Step::check(
            "crossplane",
            "Is Crossplane running?",
            RuleCheck::by::<Crossplane>(&[workloads::STOPPED]).reading(&[CROSSPLANE]),
        )
        .why("Crossplane itself installs the packages.")
        .command("oc get deployment -n crossplane-system"),
        Step::check(
            "pull",
            "Does the registry hand out every package?",
            RuleCheck::by::<Crossplane>(&[packages::PACKAGE_PULL]).reading(&[]),
        )
        .why("A refused download looks like a slow one, and Healthy=True can outlast it.")
        .command("oc get providers.pkg.crossplane.io,functions.pkg.crossplane.io"),
        Step::check(
            "duplicate",
            "Does each package have its CRDs to itself?",
            RuleCheck::by::<Crossplane>(&[packages::DUPLICATE_PACKAGE]).reading(&[]),
        )
        .why("Of two packages with the same CRDs, the second never becomes healthy.")
        .command("oc get providerrevisions.pkg.crossplane.io"),
        Step::check(
            "admitted",
            "Does OpenShift admit their pods?",
            RuleCheck::by::<Crossplane>(&[workloads::SCC])
                .only(is_about_a_package)
                .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("A fixed UID outside the namespace's range leaves a Deployment with no pod.")
        .command("oc describe deployment -n crossplane-system"),
        Step::check(
            "pods",
            "Do their pods get a node and an image?",
            RuleCheck::by::<Crossplane>(&[
                workloads::IMAGE_PULL,
                workloads::UNSCHEDULABLE,
                workloads::VOLUME_PENDING,
            ])
            .only(is_about_a_package)
            .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("Crossplane fetches the package, but the node pulls the image, with another login.")
        .command("oc get pods -n crossplane-system -o wide"),
        Step::check(
            "healthy",
            "Is every package healthy otherwise?",
            RuleCheck::by::<Crossplane>(&[general::IN_PROGRESS])
                .and_the_rest(&[Area::Crossplane])
                .only(is_about_a_package)
                .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("The revision's conditions and events hold the message.")
        .command("oc describe providers.pkg.crossplane.io,providerrevisions.pkg.crossplane.io"),
    ],
};

/// Or about Crossplane's own Deployments, without which no package is installed.
fn is_about_a_package(finding: &Finding) -> bool {
    [composition::FUNCTION_DOWN, composition::FUNCTION_TIMEOUT].contains(&finding.rule)
        || finding.affected.iter().chain([&finding.cause]).any(|object| {
            object.kind.group == "pkg.crossplane.io"
                || object.kind.group == "apps" && object.name.starts_with("crossplane")
        })
}
