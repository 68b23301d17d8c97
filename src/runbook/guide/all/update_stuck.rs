use super::sources::{BUDGETS, NODES, OPERATORS, POOLS, VERSIONS, WORKLOADS};
use crate::domain::cluster::{Cluster, drain, operators, pools, version};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "update-stuck",
    summary: "An update of the cluster or of a pool is stuck",
    signs: &[
        "disruption budget",
        "failed to drain",
        "cannot evict pod",
        "unexpected on-disk state",
        "content mismatch",
        "requiredpoolsfailed",
        "renderdegraded",
        "nodedegraded",
        "releaseaccepted",
        "unable to apply",
        "upgradeable=false",
        "precondition",
    ],
    opens_for: &[],
    areas: &[Area::Upgrade],
    steps: &[
        Step::check(
            "release",
            "Has the cluster accepted the release?",
            RuleCheck::by::<Cluster>(&[version::REFUSED]).reading_only(&[VERSIONS]),
        )
        .why("A release that is refused changes nothing, and the version seems to stand still.")
        .command("oc adm upgrade"),
        Step::check(
            "drain",
            "Can the nodes be drained?",
            RuleCheck::by::<Cluster>(&[drain::DRAIN_BLOCKED]).reading_only(&[NODES, WORKLOADS, BUDGETS]),
        )
        .why("A pool tries to evict for ever, and never names the disruption budget that refuses.")
        .command("oc get poddisruptionbudget -A"),
        Step::check(
            "pools",
            "Does each pool take its configuration?",
            RuleCheck::by::<Cluster>(&[
                pools::BAD_CONFIG,
                pools::POOL_DEGRADED,
                pools::POOL_PAUSED,
                pools::POOL_STALLED,
            ])
            .reading_only(&[POOLS, NODES]),
        )
        .why("Cordoned and unready nodes count against a pool's maxUnavailable.")
        .command("oc get machineconfigpool"),
        Step::check(
            "operators",
            "Is each ClusterOperator in order?",
            RuleCheck::by::<Cluster>(&[operators::OPERATOR]).reading_only(&[OPERATORS, VERSIONS]),
        )
        .why("The update goes from operator to operator, and waits for each.")
        .command("oc get clusteroperator"),
        Step::check(
            "progress",
            "Does the update go on?",
            RuleCheck::by::<Cluster>(&[]).and_the_rest(&[Area::Upgrade]).reading_only(&[VERSIONS]),
        )
        .why("The ClusterVersion names what it waits for.")
        .command("oc adm upgrade status"),
        Step::check(
            "next",
            "Is the way to the next update free?",
            RuleCheck::by::<Cluster>(&[version::NO_UPDATES, version::NOT_UPGRADEABLE])
                .reading_only(&[VERSIONS, OPERATORS]),
        )
        .why("Neither harms a running cluster.")
        .command("oc adm upgrade --include-not-recommended"),
    ],
};
