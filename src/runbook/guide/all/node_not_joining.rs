use crate::domain::basics::Basics;
use crate::domain::csr::Csrs;
use crate::domain::stackit::Stackit;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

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
        "csr.",
        "cluster.node-",
        "stackit.server-without-node",
        "stackit.duplicate-name",
        "stackit.failed",
    ],
    steps: &[
        Step::check(
            "server",
            "Is each STACKIT server sound, and the only one of its name?",
            Check::by::<Stackit>(&["stackit.failed", "stackit.duplicate-name"])
                .only(|finding| finding.cause.kind.kind == "Server")
                .reading(&[]),
        )
        .why("Two servers with one name compete for one Node.")
        .command("stackit server list"),
        Step::check(
            "api-int",
            "Does api-int lead to the control plane?",
            Check::by::<Stackit>(&[
                "stackit.record-missing",
                "stackit.record-address",
                "stackit.record-without-balancer",
            ])
            .only(|finding| finding.cause.name.starts_with("api-int"))
            .reading(&[]),
        )
        .why("A node gets its config, and reaches the API, by this name.")
        .command("stackit dns record-set list --zone-id ZONE"),
        Step::check(
            "ignition",
            "Has each new server got its Ignition config?",
            Check::by::<Stackit>(&["stackit.ignition"])
                .reading(&["nodes"])
                .probing(|probe| matches!(probe, Probe::Log(_)), "No server is known to be booting."),
        )
        .why("Without it there is no kubelet, and so no CSR.")
        .command("stackit server log SERVER-ID"),
        Step::check(
            "client",
            "Does each node have its client certificate?",
            Check::by::<Csrs>(&["csr.client-pending", "csr.refused", "csr.failed", "csr.unsigned"])
                .only(|finding| !finding.id.subject().starts_with("user/"))
                .reading(&[]),
        )
        .why("The first CSR lets the kubelet register. Without a Machine, nothing approves it by itself.")
        .command("oc get csr --field-selector spec.signerName=kubernetes.io/kube-apiserver-client-kubelet"),
        Step::check(
            "registered",
            "Does each server have its Node?",
            Check::by::<Stackit>(&["stackit.server-without-node"])
                .reading(&[])
                .given("nodes", "upkeel is not connected to a cluster of this project."),
        )
        .why("A server that is stopped, or still booting, has none.")
        .command("stackit server list; oc get nodes"),
        Step::check(
            "serving",
            "Does each node have its serving certificate?",
            Check::by::<Csrs>(&["csr.serving-pending", "csr.serving-missing"]).reading(&[]),
        )
        .why("The second CSR is easily forgotten: the Node is Ready, but logs and exec fail.")
        .command("oc get csr --field-selector spec.signerName=kubernetes.io/kubelet-serving"),
        Step::check(
            "ready",
            "Is every expected Node there and Ready?",
            Check::by::<Basics>(&["cluster.node-missing", "cluster.node-not-ready"]).reading(&["nodes"]),
        )
        .why("--expect-node names a node that upkeel cannot know of.")
        .command("oc get nodes"),
    ],
};
