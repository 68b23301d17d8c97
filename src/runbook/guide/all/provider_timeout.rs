use crate::domain::crossplane::Crossplane;
use crate::model::finding::Finding;
use crate::runbook::guide::{Check, Guide, Step};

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
        "crossplane.package-pull",
        "crossplane.duplicate-package",
        "crossplane.scc",
        "crossplane.function-down",
    ],
    steps: &[
        Step::check(
            "crossplane",
            "Is Crossplane running?",
            Check::by::<Crossplane>(&["crossplane.stopped"]).reading(&["crossplane/core"]),
        )
        .why("Crossplane itself installs the packages.")
        .command("oc get deployment -n crossplane-system"),
        Step::check(
            "pull",
            "Does the registry hand out every package?",
            Check::by::<Crossplane>(&["crossplane.package-pull"]).reading(&[]),
        )
        .why("A refused download looks like a slow one, and Healthy=True can outlast it.")
        .command("oc get providers.pkg.crossplane.io,functions.pkg.crossplane.io"),
        Step::check(
            "duplicate",
            "Does each package have its CRDs to itself?",
            Check::by::<Crossplane>(&["crossplane.duplicate-package"]).reading(&[]),
        )
        .why("Of two packages with the same CRDs, the second never becomes healthy.")
        .command("oc get providerrevisions.pkg.crossplane.io"),
        Step::check(
            "admitted",
            "Does OpenShift admit their pods?",
            Check::by::<Crossplane>(&["crossplane.scc"])
                .only(is_about_a_package)
                .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("A fixed UID outside the namespace's range leaves a Deployment with no pod.")
        .command("oc describe deployment -n crossplane-system"),
        Step::check(
            "pods",
            "Do their pods get a node and an image?",
            Check::by::<Crossplane>(&[
                "crossplane.image-pull",
                "crossplane.unschedulable",
                "crossplane.volume-pending",
            ])
            .only(is_about_a_package)
            .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("Crossplane fetches the package, but the node pulls the image, with another login.")
        .command("oc get pods -n crossplane-system -o wide"),
        Step::check(
            "healthy",
            "Is every package healthy otherwise?",
            Check::by::<Crossplane>(&["crossplane.*", "crossplane.in-progress"])
                .only(is_about_a_package)
                .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("The revision's conditions and events hold the message.")
        .command("oc describe providers.pkg.crossplane.io,providerrevisions.pkg.crossplane.io"),
    ],
};

/// Or about Crossplane's own Deployments, without which no package is installed.
fn is_about_a_package(finding: &Finding) -> bool {
    finding.id.rule().starts_with("crossplane.function")
        || finding.affected.iter().chain([&finding.cause]).any(|object| {
            object.kind.group == "pkg.crossplane.io"
                || object.kind.group == "apps" && object.name.starts_with("crossplane")
        })
}
