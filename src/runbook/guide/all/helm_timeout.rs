use crate::domain::basics::Basics;
use crate::domain::crossplane::Crossplane;
use crate::domain::crossplane::Setup;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "helm-timeout",
    summary: "A chart never becomes ready",
    signs: &[
        "timed out waiting for the condition",
        "context deadline exceeded",
        "installation failed",
        "upgrade failed",
        "another operation (install/upgrade/rollback) is in progress",
        "pending-install",
        "insufficient cpu",
        "insufficient memory",
        "nodes are available",
        "failedscheduling",
        "crashloopbackoff",
    ],
    opens_for: &["helm.", "crossplane.unschedulable"],
    steps: &[
        Step::check(
            "pods",
            "Do the pods of the installer's charts start?",
            Check::by::<Setup>(&["crossplane.*", "crossplane.in-progress"])
                .reading(&["helm-releases", "crossplane/pod", "crossplane/deployment"])
                .given("helm-releases", "There is no Helm release."),
        )
        .why(
            "A slow image, too few resources or a pending volume is the usual reason. Only the first \
             is cured by a longer --timeout.",
        )
        .command("oc get pods -n NAMESPACE -o wide"),
        Step::check(
            "composed",
            "Do the pods of the charts under the claims start?",
            Check::by::<Crossplane>(&[
                "crossplane.scc",
                "crossplane.image-pull",
                "crossplane.unschedulable",
                "crossplane.volume-pending",
            ])
            .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("provider-helm waits for them in the same way.")
        .command("oc get releases.helm.crossplane.io"),
        Step::check(
            "nodes",
            "Is every Node Ready?",
            Check::by::<Basics>(&["cluster.node-not-ready"]).reading(&["nodes"]),
        )
        .why("A Node that is not Ready takes no pods.")
        .command("oc get nodes"),
        Step::check(
            "release",
            "Is every Helm release deployed?",
            Check::by::<Setup>(&["helm.release"])
                .reading(&["helm-releases"])
                .given("helm-releases", "There is no Helm release."),
        )
        .why("A release that is left pending blocks every later try.")
        .command("helm list -A --all"),
        Step::check(
            "managed",
            "Is every release of provider-helm ready?",
            Check::by::<Crossplane>(&["crossplane.failing", "crossplane.not-ready"])
                .only(|finding| finding.cause.kind.kind == "Release")
                .reading(&[])
                .given("crossplane/release", "No claim has a Helm release."),
        )
        .why("Its status has Helm's own error.")
        .command("oc describe releases.helm.crossplane.io"),
    ],
};
