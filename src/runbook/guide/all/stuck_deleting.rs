use crate::domain::basics::Basics;
use crate::domain::crossplane::Crossplane;
use crate::domain::crossplane::Setup;
use crate::model::finding::Severity;
use crate::runbook::guide::{Check, Guide, Step};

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
    opens_for: &["crossplane.stuck-deleting", "cluster.namespace-stuck", "helm.uninstall"],
    steps: &[
        Step::check(
            "controllers",
            "Are Crossplane and its providers still at work?",
            Check::by::<Crossplane>(&[
                "crossplane.stopped",
                "crossplane.paused",
                "crossplane.provider-config",
                "crossplane.provider-rights",
            ])
            .reading(&["crossplane/core"]),
        )
        .why("Only its own controller takes a finalizer off, and not while the object is paused.")
        .command("oc get deployment -n crossplane-system"),
        Step::check(
            "claims",
            "Does everything under the claims go when it is deleted?",
            Check::by::<Crossplane>(&["crossplane.stuck-deleting", "crossplane.in-progress"])
                .only(|finding| finding.severity != Severity::Info || finding.summary.ends_with("deleted"))
                .reading(&[]),
        )
        .why("A claim waits for its deepest child.")
        .command("oc get claim,composite,managed -A"),
        Step::check(
            "helm",
            "Is no Helm release left half uninstalled?",
            Check::by::<Setup>(&["helm.uninstall"]).reading(&["helm-releases"]),
        )
        .why("Helm waits for its hooks and for what it deletes.")
        .command("helm list -A --uninstalling"),
        Step::check(
            "namespaces",
            "Does every deleted namespace go away?",
            Check::by::<Basics>(&["cluster.namespace-stuck"]).reading(&["terminating-namespaces"]),
        )
        .why("A namespace's conditions name what is left in it.")
        .command("oc get namespace --field-selector status.phase=Terminating -o yaml"),
    ],
};
