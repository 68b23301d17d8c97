use super::sources::{BALANCERS, BUCKET_CONTENTS, RECORDS, SERVERS};
use crate::domain::stackit::{Stackit, boot, leftovers, links, outages};
use crate::model::requests::request::Probe;
use crate::runbook::guide::{Guide, RuleCheck, Step};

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
    opens_for: &[
        boot::IGNITION_FAILED,
        boot::IGNITION_OBJECT,
        leftovers::BOOTSTRAP_SERVER,
        links::TARGET_WITHOUT_SERVER,
    ],
    areas: &[],
    steps: &[
        Step::check(
            "servers",
            "Are the servers and the balancers sound?",
            RuleCheck::by::<Stackit>(&[links::FAILED, links::BALANCER_ERROR, leftovers::DUPLICATE_NAME])
                .reading(&[])
                .given(SERVERS, "The project has no server."),
        )
        .why("A balancer that has failed can still say that it is pending.")
        .command("stackit server list; stackit load-balancer list"),
        Step::check(
            "object",
            "Is the Ignition URL still backed by its object?",
            RuleCheck::by::<Stackit>(&[boot::IGNITION_OBJECT])
                .reading(&[BUCKET_CONTENTS])
                .given(SERVERS, "The project has no server."),
        )
        .why("The bootstrap server's user data holds only a link to bootstrap.ign.")
        .command("stackit object-storage bucket list"),
        Step::check(
            "records",
            "Do api and api-int point at their balancers?",
            RuleCheck::by::<Stackit>(&[
                outages::RECORD_MISSING,
                links::RECORD_ADDRESS,
                outages::RECORD_WITHOUT_BALANCER,
            ])
            .only(|finding| finding.cause.name.starts_with("api"))
            .reading(&[])
            .given(RECORDS, "The project has no DNS record. OpenShift needs api, api-int and *.apps."),
        )
        .why(
            "The control plane fetches its config from api-int, and a balancer's private address can \
             change.",
        )
        .command("stackit dns record-set list --zone-id ZONE"),
        Step::check(
            "pools",
            "Do the pools list the right servers?",
            RuleCheck::by::<Stackit>(&[
                outages::POOL_DOWN,
                links::SERVER_OUTSIDE_POOL,
                links::TARGET_WITHOUT_SERVER,
            ])
            .reading(&[])
            .given(BALANCERS, "The project has no load balancer."),
        )
        .why("Ports 6443 and 22623 must reach the bootstrap server first, then the control plane.")
        .command("stackit load-balancer describe lb-int"),
        Step::check(
            "console",
            "Do the consoles show that Ignition got its config?",
            RuleCheck::by::<Stackit>(&[boot::IGNITION_FAILED])
                .reading(&[])
                .probing(|probe| matches!(probe, Probe::Log(_)), "No server is known to be booting."),
        )
        .why("Until then the console is the only place where a server says anything.")
        .command("stackit server log SERVER-ID"),
        Step::check(
            "finished",
            "Has the bootstrap finished, and its server gone?",
            RuleCheck::by::<Stackit>(&[leftovers::BOOTSTRAP_SERVER])
                .reading(&[])
                .given(SERVERS, "The project has no server."),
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
