use super::sources::{CATALOGS, OPERATOR_VERSIONS, SUBSCRIPTIONS};
use crate::domain::cluster::{Cluster, olm};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "olm-install",
    summary: "An operator from OLM does not install or update",
    signs: &[
        "resolutionfailed",
        "constraints not satisfiable",
        "constraintsnotsatisfiable",
        "no operators found",
        "bundleunpackfailed",
        "toomanyoperatorgroups",
        "operator group",
        "requiresapproval",
        "installplan",
        "catalogsource",
        "installcheckfailed",
        "requirementsnotmet",
    ],
    opens_for: &[],
    areas: &[Area::Olm],
    steps: &[
        Step::check(
            "catalog",
            "Does each catalog serve?",
            RuleCheck::by::<Cluster>(&[olm::CATALOG]).reading_only(&[CATALOGS, SUBSCRIPTIONS]),
        )
        .why("One catalog that is down stops every Subscription that can see it.")
        .command("oc get catalogsource,pods -n openshift-marketplace"),
        Step::check(
            "group",
            "Does each namespace with operators have exactly one OperatorGroup?",
            RuleCheck::by::<Cluster>(&[olm::GROUP]).reading_only(&[SUBSCRIPTIONS, OPERATOR_VERSIONS]),
        )
        .why("With none, or with two, nothing is installed there.")
        .command("oc get operatorgroup -A"),
        Step::check(
            "resolved",
            "Can each Subscription be resolved?",
            RuleCheck::by::<Cluster>(&[olm::UNRESOLVED]).reading_only(&[SUBSCRIPTIONS]),
        )
        .why("OLM resolves a namespace as a whole, so one bad Subscription stops the others.")
        .command("oc describe subscription.operators.coreos.com NAME -n NAMESPACE"),
        Step::check(
            "approved",
            "Does no InstallPlan wait for approval?",
            RuleCheck::by::<Cluster>(&[olm::APPROVAL]).reading_only(&[SUBSCRIPTIONS]),
        )
        .why("One Subscription with manual approval makes every plan of its namespace wait.")
        .command("oc get installplan -A"),
        Step::check(
            "installed",
            "Has each ClusterServiceVersion succeeded?",
            RuleCheck::by::<Cluster>(&[])
                .and_the_rest(&[Area::Olm])
                .reading_only(&[OPERATOR_VERSIONS, SUBSCRIPTIONS]),
        )
        .why("Its status names the requirement or the Deployment that it waits for.")
        .command("oc get clusterserviceversion -A -l '!olm.copiedFrom'"),
    ],
};
