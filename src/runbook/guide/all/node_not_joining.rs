use super::sources::{MACHINES, NODES, WORKLOADS};
use crate::domain::cluster::workloads::{scheduling, startup};
use crate::domain::cluster::{Cluster, machines, nodes};
use crate::domain::csr::{Csrs, findings as csr};
use crate::domain::stackit::{Stackit, boot, leftovers, links, outages, servers};
use crate::model::requests::request::Probe;
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "node-not-joining",
    summary: "A node does not join, is lost, or has no logs",
    signs: &[
        "tls: internal error",
        ":10250",
        "csr pending",
        "pending csr",
        "node-bootstrapper",
        "kubelet-serving",
        "signervalidationfailure",
        "notready",
        "networkpluginnotready",
        "kubelet stopped posting",
        "no serving certificate available",
        "csr-",
        "diskpressure",
        "memorypressure",
        "schedulingdisabled",
    ],
    opens_for: &[
        nodes::MISSING,
        nodes::NOT_READY,
        nodes::PRESSURE,
        nodes::CORDONED,
        machines::MACHINE_FAILS,
        scheduling::NODE_TAINT,
        startup::NODE_NETWORK,
        servers::SERVER_STOPPED,
        servers::SERVER_MISSING,
        leftovers::DUPLICATE_NAME,
        links::FAILED,
        links::SERVER_WITHOUT_NODE,
    ],
    areas: &[Area::Csr],
    steps: &[
        Step::check(
            "server",
            "Is each STACKIT server running, and the only one of its name?",
            RuleCheck::by::<Stackit>(&[
                servers::SERVER_STOPPED,
                servers::SERVER_MISSING,
                links::FAILED,
                leftovers::DUPLICATE_NAME,
            ])
            .only(|finding| finding.cause.kind.kind == "Server")
            .reading(&[]),
        )
        .why("A stopped server takes its Node down, and two servers with one name compete for one Node.")
        .command("stackit server list"),
        Step::check(
            "api-int",
            "Does api-int lead to the control plane?",
            RuleCheck::by::<Stackit>(&[
                outages::RECORD_MISSING,
                links::RECORD_ADDRESS,
                outages::RECORD_WITHOUT_BALANCER,
            ])
            .only(|finding| finding.cause.name.starts_with("api-int"))
            .reading(&[]),
        )
        .why("A node gets its config, and reaches the API, by this name.")
        .command("stackit dns record-set list --zone-id ZONE"),
        Step::check(
            "ignition",
            "Has each new server got its Ignition config?",
            RuleCheck::by::<Stackit>(&[boot::IGNITION_FAILED])
                .reading(&[NODES])
                .probing(|probe| matches!(probe, Probe::Log(_)), "No server is known to be booting."),
        )
        .why("Without it there is no kubelet, and so no CSR.")
        .command("stackit server log SERVER-ID"),
        Step::check(
            "client",
            "Does each node have its client certificate?",
            RuleCheck::by::<Csrs>(&[csr::CLIENT_PENDING, csr::REFUSED, csr::FAILED, csr::UNSIGNED])
                .only(|finding| !finding.id.subject().starts_with("user/"))
                .reading(&[]),
        )
        .why("The first CSR lets the kubelet register. Without a Machine, nothing approves it by itself.")
        .command("oc get csr --field-selector spec.signerName=kubernetes.io/kube-apiserver-client-kubelet"),
        Step::check(
            "registered",
            "Does each server have its Node?",
            RuleCheck::by::<Stackit>(&[links::SERVER_WITHOUT_NODE])
                .reading(&[])
                .given(NODES, "upkeel is not connected to a cluster of this project."),
        )
        .why("A server that is stopped, or still booting, has none.")
        .command("stackit server list; oc get nodes"),
        Step::check(
            "serving",
            "Does each node have its serving certificate?",
            RuleCheck::by::<Csrs>(&[csr::SERVING_PENDING, csr::SERVING_MISSING]).reading(&[]),
        )
        .why("The second CSR is easily forgotten: the Node is Ready, but logs and exec fail.")
        .command("oc get csr --field-selector spec.signerName=kubernetes.io/kubelet-serving"),
        Step::check(
            "others",
            "Does no other request wait, such as that of a node's network agent?",
            RuleCheck::by::<Csrs>(&[]).and_the_rest(&[Area::Csr]).reading(&[]),
        )
        .why("OVN and Multus have certificates of their own, and a user's request needs a person's decision.")
        .command("oc get csr"),
        Step::check(
            "ready",
            "Is every expected Node there and Ready?",
            RuleCheck::by::<Cluster>(&[nodes::MISSING, nodes::NOT_READY]).reading_only(&[NODES]),
        )
        .why("--expect-node names a node that upkeel cannot know of.")
        .command("oc get nodes"),
        Step::check(
            "machines",
            "Has each Machine got its Node?",
            RuleCheck::by::<Cluster>(&[machines::MACHINE_FAILS])
                .reading_only(&[MACHINES])
                .given(MACHINES, "The cluster has no Machines."),
        )
        .why("A failed Machine has the cloud's own refusal, such as a quota.")
        .command("oc get machine -n openshift-machine-api"),
        Step::check(
            "usable",
            "Does each Node take pods?",
            RuleCheck::by::<Cluster>(&[
                nodes::PRESSURE,
                nodes::CORDONED,
                scheduling::NODE_TAINT,
                startup::NODE_NETWORK,
            ])
            .reading_only(&[NODES, WORKLOADS]),
        )
        .why("A Ready node may still be full, cordoned, tainted or without its network plugin.")
        .command("oc describe node NODE"),
    ],
};
