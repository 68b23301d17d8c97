use crate::domain::stackit::Stackit;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "bootstrap-stuck",
    summary: "The bootstrap of a new cluster does not finish",
    signs: &[
        "ignition",
        "22623",
        "api-int",
        "bootstrap-complete",
        "bootstrap failed to complete",
        "failed to wait for bootstrapping",
        "waiting for kubernetes api",
        "get result: internal server error",
        "bootstrap.ign",
        "status_pending",
    ],
    opens_for: &["stackit.bootstrap-", "stackit.ignition", "stackit.target-without-server"],
    steps: &[
        Step::check(
            "servers",
            "Are the servers and the balancers sound?",
            Check::by::<Stackit>(&["stackit.failed", "stackit.balancer-error", "stackit.duplicate-name"])
                .reading(&[])
                .given("stackit.servers", "The project has no server."),
        )
        .why("A balancer that has failed can still say that it is pending.")
        .command("stackit server list; stackit load-balancer list"),
        Step::check(
            "object",
            "Is the Ignition URL still backed by its object?",
            Check::by::<Stackit>(&["stackit.ignition-object"])
                .reading(&["stackit.bucket-contents"])
                .given("stackit.servers", "The project has no server."),
        )
        .why("The bootstrap server's user data holds only a link to bootstrap.ign.")
        .command("stackit object-storage bucket list"),
        Step::check(
            "records",
            "Do api and api-int point at their balancers?",
            Check::by::<Stackit>(&[
                "stackit.record-missing",
                "stackit.record-address",
                "stackit.record-without-balancer",
            ])
            .only(|finding| finding.cause.name.starts_with("api"))
            .reading(&[])
            .given(
                "stackit.records",
                "The project has no DNS record. OpenShift needs api, api-int and *.apps.",
            ),
        )
        .why(
            "The control plane fetches its config from api-int, and a balancer's private address can \
             change.",
        )
        .command("stackit dns record-set list --zone-id ZONE"),
        Step::check(
            "pools",
            "Do the pools list the right servers?",
            Check::by::<Stackit>(&[
                "stackit.pool-down",
                "stackit.server-outside-pool",
                "stackit.target-without-server",
            ])
            .reading(&[])
            .given("stackit.load-balancers", "The project has no load balancer."),
        )
        .why("Ports 6443 and 22623 must reach the bootstrap server first, then the control plane.")
        .command("stackit load-balancer describe lb-int"),
        Step::check(
            "console",
            "Do the consoles show that Ignition got its config?",
            Check::by::<Stackit>(&["stackit.ignition"])
                .reading(&[])
                .probing(|probe| matches!(probe, Probe::Log(_)), "No server is known to be booting."),
        )
        .why("Until then the console is the only place where a server says anything.")
        .command("stackit server log SERVER-ID"),
        Step::check(
            "finished",
            "Has the bootstrap finished, and its server gone?",
            Check::by::<Stackit>(&["stackit.bootstrap-server"])
                .reading(&[])
                .given("stackit.servers", "The project has no server."),
        )
        .why("It usually takes under an hour.")
        .command("openshift-install wait-for bootstrap-complete --dir DIR"),
        Step::ask(
            "fresh",
            "Were the Ignition configs made in an empty folder, under 24 hours before the first boot?",
            "The certificates in them have expired, or come from an earlier run. Make new configs in \
             an empty folder, and create the servers again.",
        )
        .why(
            "The installer's first certificates last a day, and it reuses the hidden state file of an \
             earlier run.",
        )
        .command("ls -la DIR"),
    ],
};
