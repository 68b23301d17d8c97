use super::sources::{
    APPLICATIONS, CROSSPLANE, DEPLOYMENTS, EXTERNAL_SECRETS, PODS, PROVIDER_CONFIGS, SCO_CLAIMS,
    SCO_SURROUNDINGS, SERVICES,
};
use crate::domain::crossplane::rules::{composition, general, packages, platform, workloads};
use crate::domain::crossplane::{Crossplane, log};
use crate::model::requests::request::Probe;
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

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
    opens_for: &[],
    areas: &[Area::Crossplane, Area::Sco],
    steps: &[
        Step::check(
            "crossplane",
            "Is Crossplane running, with nothing paused?",
            RuleCheck::by::<Crossplane>(&[workloads::STOPPED, general::PAUSED]).reading(&[CROSSPLANE]),
        )
        .why("Without a controller at work, every status is left over from before.")
        .command("oc get deployment -n crossplane-system"),
        Step::check(
            "packages",
            "Are its providers and functions installed and answering?",
            RuleCheck::by::<Crossplane>(&[
                packages::PACKAGE_PULL,
                packages::DUPLICATE_PACKAGE,
                composition::INACTIVE_KIND,
                composition::FUNCTION_DOWN,
                composition::FUNCTION_TIMEOUT,
            ])
            .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("A composite is rendered by its functions, and its children are made by providers.")
        .command("oc get providers.pkg.crossplane.io,functions.pkg.crossplane.io"),
        Step::check(
            "rights",
            "Do the providers have their configs and rights?",
            RuleCheck::by::<Crossplane>(&[composition::PROVIDER_RIGHTS, general::PROVIDER_CONFIG])
                .reading(&[PROVIDER_CONFIGS]),
        )
        .why("A provider that may not act leaves its objects unsynced for ever.")
        .command("oc get objects.kubernetes.crossplane.io"),
        Step::check(
            "pods",
            "Do the pods under the claims start?",
            RuleCheck::by::<Crossplane>(&[
                workloads::SCC,
                workloads::IMAGE_PULL,
                workloads::UNSCHEDULABLE,
                workloads::VOLUME_PENDING,
            ])
            .reading(&[PODS, DEPLOYMENTS]),
        )
        .why("A chart or a package is not ready until its pods are.")
        .command("oc get pods -A --field-selector status.phase=Pending"),
        Step::check(
            "platform",
            "Does SCO have what it needs of the cluster?",
            RuleCheck::by::<Crossplane>(&[
                platform::SEALED,
                platform::NO_ADDRESS,
                platform::HELM_CREDENTIAL,
                platform::DEFAULT_ISSUER,
                platform::CIDR,
            ])
            .reading(&[PODS, SERVICES, EXTERNAL_SECRETS, SCO_SURROUNDINGS])
            .given(SCO_CLAIMS, "There is no SCO claim."),
        )
        .why("These hold addons back with no error in any claim.")
        .command(
            "oc get pods -n stakater-openbao; oc get service -A; oc get externalsecret -n \
             crossplane-system",
        ),
        Step::check(
            "tree",
            "Is everything else under the claims ready?",
            RuleCheck::by::<Crossplane>(&[general::IN_PROGRESS])
                .and_the_rest(&[Area::Crossplane, Area::Sco])
                .reading(&[APPLICATIONS, PROVIDER_CONFIGS, PODS, DEPLOYMENTS]),
        )
        .why("A claim is ready only when all that it composes is, however deep.")
        .command("oc describe kubestackconfig,kubestackplus -n ksp-system"),
        Step::check(
            "log",
            "Is Crossplane's log free of errors about them?",
            RuleCheck::by::<Crossplane>(&[log::LOG])
                .reading(&[])
                .probing(|probe| matches!(probe, Probe::Log(_)), "Not needed: every claim is ready."),
        )
        .why("Some errors reach no status and no event.")
        .command("oc logs -n crossplane-system -l app=crossplane"),
    ],
};
