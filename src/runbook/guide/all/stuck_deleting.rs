use super::sources::{CROSSPLANE, HELM_RELEASES, TERMINATING};
use crate::domain::cluster::{Cluster, namespaces};
use crate::domain::crossplane::rules::{composition, general, workloads};
use crate::domain::crossplane::{Crossplane, Prerequisites, prerequisites};
use crate::model::findings::finding::Severity;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "stuck-deleting",
    summary: "An uninstall hangs",
    signs: &[
        "terminating",
        "finalizer",
        "some resources are remaining",
        "because it is being terminated",
        "namespacedeletiondiscoveryfailure",
        "object is being deleted",
        "in-use by",
        "deletiontimestamp",
    ],
    opens_for: &[namespaces::STUCK, general::STUCK_DELETING, prerequisites::UNINSTALL],
    areas: &[],
    steps: &[
        Step::check(
            "controllers",
            "Are Crossplane and its providers still at work?",
            RuleCheck::by::<Crossplane>(&[
                workloads::STOPPED,
                general::PAUSED,
                general::PROVIDER_CONFIG,
                composition::PROVIDER_RIGHTS,
            ])
            .reading(&[CROSSPLANE]),
        )
        .why("Only its own controller takes a finalizer off, and not while the object is paused.")
        .command("oc get deployment -n crossplane-system"),
        Step::check(
            "claims",
            "Does everything under the claims go when it is deleted?",
            RuleCheck::by::<Crossplane>(&[general::STUCK_DELETING, general::IN_PROGRESS])
                .only(|finding| finding.severity != Severity::Info || finding.summary.ends_with("deleted"))
                .reading(&[]),
        )
        .why("A claim waits for its deepest child.")
        .command("oc get claim,composite,managed -A"),
        Step::check(
            "helm",
            "Is no Helm release left half uninstalled?",
            RuleCheck::by::<Prerequisites>(&[prerequisites::UNINSTALL]).reading(&[HELM_RELEASES]),
        )
        .why("Helm waits for its hooks and for what it deletes.")
        .command("helm list -A --uninstalling"),
        Step::check(
            "namespaces",
            "Does every deleted namespace go away?",
            RuleCheck::by::<Cluster>(&[namespaces::STUCK]).reading_only(&[TERMINATING]),
        )
        .why("A namespace's conditions name what is left in it.")
        .command("oc get namespace --field-selector status.phase=Terminating -o yaml"),
    ],
};
