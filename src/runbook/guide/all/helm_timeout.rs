use super::sources::{DEPLOYMENTS, HELM_RELEASES, NODES, PODS, RELEASE_OBJECTS};
use crate::domain::cluster::{Cluster, nodes};
use crate::domain::crossplane::rules::{general, workloads};
use crate::domain::crossplane::{Crossplane, Prerequisites, prerequisites};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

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
    opens_for: &[workloads::UNSCHEDULABLE],
    areas: &[Area::Helm],
    steps: &[
        Step::check(
            "pods",
            "Do the pods of the installer's charts start?",
            RuleCheck::by::<Prerequisites>(&[general::IN_PROGRESS])
                .and_the_rest(&[Area::Crossplane])
                .reading(&[HELM_RELEASES, PODS, DEPLOYMENTS])
                .given(HELM_RELEASES, "There is no Helm release."),
        )
        .why(
            "A slow image, too few resources or a pending volume is the usual reason. Only the first \
             is cured by a longer --timeout.",
        )
        .command("oc get pods -n NAMESPACE -o wide"),
        Step::check(
            "composed",
            "Do the pods of the charts under the claims start?",
            RuleCheck::by::<Crossplane>(&[
                workloads::SCC,
                workloads::IMAGE_PULL,
                workloads::UNSCHEDULABLE,
                workloads::VOLUME_PENDING,
            ])
            .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("provider-helm waits for them in the same way.")
        .command("oc get releases.helm.crossplane.io"),
        Step::check(
            "nodes",
            "Is every Node Ready?",
            RuleCheck::by::<Cluster>(&[nodes::NOT_READY]).reading_only(&[NODES]),
        )
        .why("A Node that is not Ready takes no pods.")
        .command("oc get nodes"),
        Step::check(
            "release",
            "Is every Helm release deployed?",
            RuleCheck::by::<Prerequisites>(&[prerequisites::RELEASE])
                .reading(&[HELM_RELEASES])
                .given(HELM_RELEASES, "There is no Helm release."),
        )
        .why("A release that is left pending blocks every later try.")
        .command("helm list -A --all"),
        Step::check(
            "managed",
            "Is every release of provider-helm ready?",
            RuleCheck::by::<Crossplane>(&[general::FAILING, general::NOT_READY])
                .only(|finding| finding.cause.kind.kind == "Release")
                .reading(&[])
                .given(RELEASE_OBJECTS, "No claim has a Helm release."),
        )
        .why("Its status has Helm's own error.")
        .command("oc describe releases.helm.crossplane.io"),
    ],
};
