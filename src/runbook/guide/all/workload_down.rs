use super::sources::{NODES, WORKLOADS};
use crate::domain::cluster::workloads::{self, crashes, images, scheduling, startup};
use crate::domain::cluster::{Cluster, admission};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "workload-down",
    summary: "A workload is down: its pods crash, wait or are refused",
    signs: &[
        "oomkilled",
        "out of memory",
        "exit code 137",
        "crashloopbackoff",
        "back-off restarting failed container",
        "exceeded quota",
        "failed quota",
        "violates podsecurity",
        "failedcreate",
        "failedscheduling",
        "nodes are available",
        "insufficient cpu",
        "insufficient memory",
        "imagepullbackoff",
        "errimagepull",
        "manifest unknown",
        "createcontainerconfigerror",
        "probe failed",
        "progressdeadlineexceeded",
        "backofflimitexceeded",
        "failedcreatepodsandbox",
    ],
    opens_for: &[],
    areas: &[Area::Workload],
    steps: &[
        Step::check(
            "admitted",
            "Does the API server admit the pods?",
            RuleCheck::by::<Cluster>(&[
                admission::QUOTA,
                admission::LIMITS,
                admission::SECURITY,
                admission::REFUSED,
            ])
            .reading_only(&[WORKLOADS]),
        )
        .why("A quota, a limit range or a policy refuses a pod before it exists, so only its workload tells.")
        .command("oc get events -A --field-selector reason=FailedCreate"),
        Step::check(
            "scheduled",
            "Does each pod have a node that works?",
            RuleCheck::by::<Cluster>(&[scheduling::UNSCHEDULABLE, workloads::LOST_NODE])
                .reading_only(&[WORKLOADS, NODES]),
        )
        .why("The scheduler counts the nodes that it has ruled out, each for its first reason.")
        .command("oc get pods -A --field-selector status.phase=Pending -o wide"),
        Step::check(
            "images",
            "Can the nodes pull the images?",
            RuleCheck::by::<Cluster>(&[images::IMAGE, images::PULL_SECRET]).reading_only(&[WORKLOADS]),
        )
        .why("The pod's event has the registry's own answer.")
        .command("oc get events -A --field-selector reason=Failed"),
        Step::check(
            "setup",
            "Does each pod get its Secrets, ConfigMaps, volumes and network?",
            RuleCheck::by::<Cluster>(&[
                startup::MISSING,
                startup::CANNOT_START,
                startup::VOLUME,
                startup::SANDBOX,
            ])
            .reading_only(&[WORKLOADS]),
        )
        .why("Until then no container starts, and there is no log.")
        .command("oc describe pod POD -n NAMESPACE"),
        Step::check(
            "running",
            "Do the containers keep running?",
            RuleCheck::by::<Cluster>(&[crashes::OUT_OF_MEMORY, crashes::PROBE, crashes::CRASH])
                .reading_only(&[WORKLOADS]),
        )
        .why("The memory limit, a probe and the program itself each end a container in their own way.")
        .command("oc logs POD -n NAMESPACE --previous"),
        Step::check(
            "ready",
            "Does each workload become ready, and each Job finish?",
            RuleCheck::by::<Cluster>(&[]).and_the_rest(&[Area::Workload]).reading_only(&[WORKLOADS]),
        )
        .why("A pod that runs and is not ready gets no traffic, and holds up its rollout.")
        .command("oc get deployment,statefulset,daemonset,job -A"),
    ],
};
