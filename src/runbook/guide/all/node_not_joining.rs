use super::sources::NODES;
use crate::domain::cluster::{Cluster, nodes};
use crate::domain::csr::{Csrs, findings as csr};
use crate::domain::stackit::{Stackit, boot, leftovers, links, outages};
use crate::model::requests::request::Probe;
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "node-not-joining",
    summary: "A node does not join, or has no logs",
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
    ],
    opens_for: &[
        nodes::MISSING,
        nodes::NOT_READY,
        nodes::PRESSURE,
        leftovers::DUPLICATE_NAME,
        links::FAILED,
        links::SERVER_WITHOUT_NODE,
    ],
    areas: &[Area::Csr],
    steps: &[
        Step::check(
            "server",
            "Is each STACKIT server sound, and the only one of its name?",
            RuleCheck::by::<Stackit>(&[links::FAILED, leftovers::DUPLICATE_NAME])
                .only(|finding| finding.cause.kind.kind == "Server")
                .reading(&[]),
        )
        .why("Two servers with one name compete for one Node.")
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
            "ready",
            "Is every expected Node there and Ready?",
            RuleCheck::by::<Cluster>(&[nodes::MISSING, nodes::NOT_READY]).reading_only(&[NODES]),
        )
        .why("--expect-node names a node that upkeel cannot know of.")
        .command("oc get nodes"),
    ],
};
