use crate::domain::crossplane::Crossplane;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "claim-not-ready",
    summary: "A claim stays unready",
    signs: &[
        "unready resources",
        "claim is waiting for composite",
        "cannot run function",
        "produced zero addresses",
        "deadlineexceeded",
        "composeresources",
        "reconcileerror",
        "reconcilepaused",
        "watchcircuitopen",
        "too many watch events",
        "is forbidden: user \"system:serviceaccount:crossplane",
        "cannot compose resources",
        "vault is sealed",
    ],
    opens_for: &["crossplane.", "sco."],
    steps: &[
        Step::check(
            "crossplane",
            "Is Crossplane running, with nothing paused?",
            Check::by::<Crossplane>(&["crossplane.stopped", "crossplane.paused"])
                .reading(&["crossplane/core"]),
        )
        .why("Without a controller at work, every status is left over from before.")
        .command("oc get deployment -n crossplane-system"),
        Step::check(
            "packages",
            "Are its providers and functions installed and answering?",
            Check::by::<Crossplane>(&[
                "crossplane.package-pull",
                "crossplane.duplicate-package",
                "crossplane.inactive-kind",
                "crossplane.function-down",
                "crossplane.function-timeout",
            ])
            .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("A composite is rendered by its functions, and its children are made by providers.")
        .command("oc get providers.pkg.crossplane.io,functions.pkg.crossplane.io"),
        Step::check(
            "rights",
            "Do the providers have their configs and rights?",
            Check::by::<Crossplane>(&["crossplane.provider-rights", "crossplane.provider-config"])
                .reading(&["crossplane/providerconfig"]),
        )
        .why("A provider that may not act leaves its objects unsynced for ever.")
        .command("oc get objects.kubernetes.crossplane.io"),
        Step::check(
            "pods",
            "Do the pods under the claims start?",
            Check::by::<Crossplane>(&[
                "crossplane.scc",
                "crossplane.image-pull",
                "crossplane.unschedulable",
                "crossplane.volume-pending",
            ])
            .reading(&["crossplane/pod", "crossplane/deployment"]),
        )
        .why("A chart or a package is not ready until its pods are.")
        .command("oc get pods -A --field-selector status.phase=Pending"),
        Step::check(
            "platform",
            "Does SCO have what it needs of the cluster?",
            Check::by::<Crossplane>(&[
                "sco.sealed",
                "sco.load-balancer",
                "sco.helm-credential",
                "sco.default-issuer",
                "sco.cidr",
            ])
            .reading(&[
                "crossplane/pod",
                "crossplane/service",
                "crossplane/externalsecret",
                "crossplane/issuer",
                "crossplane/network",
            ])
            .given("crossplane/kubestack", "There is no SCO claim."),
        )
        .why("These hold addons back with no error in any claim.")
        .command(
            "oc get pods -n stakater-openbao; oc get service -A; oc get externalsecret -n \
             crossplane-system",
        ),
        Step::check(
            "tree",
            "Is everything else under the claims ready?",
            Check::by::<Crossplane>(&["crossplane.*", "crossplane.in-progress"]).reading(&[
                "applications",
                "crossplane/providerconfig",
                "crossplane/pod",
                "crossplane/deployment",
            ]),
        )
        .why("A claim is ready only when all that it composes is, however deep.")
        .command("oc describe kubestackconfig,kubestackplus -n ksp-system"),
        Step::check(
            "log",
            "Is Crossplane's log free of errors about them?",
            Check::by::<Crossplane>(&["crossplane.log"])
                .reading(&[])
                .probing(|probe| matches!(probe, Probe::Log(_)), "Not needed: every claim is ready."),
        )
        .why("Some errors reach no status and no event.")
        .command("oc logs -n crossplane-system -l app=crossplane"),
    ],
};
