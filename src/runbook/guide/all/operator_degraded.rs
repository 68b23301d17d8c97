use super::sources::{NODES, OPERATORS, POOLS, VERSIONS, WORKLOADS};
use crate::domain::cluster::{Cluster, nodes, operators, pools, router};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "operator-degraded",
    summary: "A ClusterOperator is degraded or not available",
    signs: &[
        "clusteroperator",
        "clusteroperatordegraded",
        "clusteroperatordown",
        "cluster operator",
        "proxyconnect",
        "etcdmembersdegraded",
        "staticpodsdegraded",
        "nodecontrollerdegraded",
        "storagenotconfigured",
    ],
    opens_for: &[],
    areas: &[Area::Cluster],
    steps: &[
        Step::check(
            "nodes",
            "Is every Node Ready?",
            RuleCheck::by::<Cluster>(&[nodes::NOT_READY, nodes::PRESSURE]).reading_only(&[NODES]),
        )
        .why("One lost node degrades each operator that runs a pod on every node.")
        .command("oc get nodes"),
        Step::check(
            "pools",
            "Is no pool degraded?",
            RuleCheck::by::<Cluster>(&[pools::POOL_DEGRADED, pools::BAD_CONFIG])
                .reading_only(&[POOLS, NODES]),
        )
        .why("The machine-config operator only repeats what its pools say.")
        .command("oc get machineconfigpool"),
        Step::check(
            "pods",
            "Do the platform's own pods run?",
            RuleCheck::by::<Cluster>(&[]).and_the_rest(&[Area::Workload]).reading_only(&[WORKLOADS]).only(
                |finding| finding.cause.namespace.as_ref().is_some_and(|it| it.starts_with("openshift-")),
            ),
        )
        .why("An operator's message seldom says why its pods fail.")
        .command("oc get pods -A --field-selector status.phase!=Succeeded"),
        Step::check(
            "reach",
            "Do the operators reach their own Routes?",
            RuleCheck::by::<Cluster>(&[
                router::APPS_UNREACHABLE,
                router::CONTROLLER_DOWN,
                operators::PROXY_FAILS,
            ])
            .reading(&[OPERATORS]),
        )
        .why("Login, the console and ingress test themselves through DNS, the balancer and the proxy.")
        .command("oc get ingresscontroller -n openshift-ingress-operator; oc get proxy cluster -o yaml"),
        Step::check(
            "operators",
            "Is each ClusterOperator in order, and nothing else amiss in the platform?",
            RuleCheck::by::<Cluster>(&[operators::OPERATOR])
                .and_the_rest(&[Area::Cluster])
                .reading(&[OPERATORS, VERSIONS]),
        )
        .why("Its conditions have its own account, and its related objects say where to look.")
        .command("oc describe clusteroperator NAME"),
    ],
};
