use crate::domain::day_two::DayTwo;
use crate::domain::jumpstarter::Jumpstarter;
use crate::runbook::guide::{Check, Guide, Step};

const ACME: &[&str] = &["clusterissuers", "issuers", "certificates", "acme-"];

pub static GUIDE: Guide = Guide {
    name: "certificate-not-issued",
    summary: "An ACME order hangs",
    signs: &[
        "challenge propagation",
        "not yet propagated",
        "issuing certificate as secret does not exist",
        "urn:ietf:params:acme",
        "rejectedidentifier",
        "invalidcontact",
        "ratelimited",
        "acme.stackit.de",
        "_acme-challenge",
        "failed to register acme account",
        "order is in \"",
    ],
    opens_for: &["ingress-tls."],
    steps: &[
        Step::check(
            "issuer",
            "Has the ACME issuer registered its account?",
            Check::by::<DayTwo>(&["ingress-tls.email", "ingress-tls.project", "ingress-tls.issuer"])
                .reading_only(ACME)
                .given("certificates", "No certificate is asked of an ACME issuer."),
        )
        .why("Let's Encrypt refuses a placeholder address, and nothing is ordered without an account.")
        .command("oc get clusterissuer,issuer -A"),
        Step::check(
            "webhook",
            "Does STACKIT's webhook run, with its key?",
            Check::by::<DayTwo>(&["ingress-tls.webhook", "ingress-tls.webhook-key"])
                .reading_only(&["clusterissuers", "issuers", "dns-webhooks", "tls-secrets/cert-manager"])
                .given("dns-webhooks", "No issuer uses it."),
        )
        .why(
            "It writes the challenge record. Its chart mounts the key only with \
             stackitSaAuthentication.enabled.",
        )
        .command("oc get deployment stackit-cert-manager-webhook -n cert-manager -o yaml"),
        Step::check(
            "zone",
            "Is each name in one of the project's zones?",
            Check::by::<DayTwo>(&["ingress-tls.zone"])
                .reading_only(&["clusterissuers", "issuers", "certificates", "stackit."])
                .given("stackit.project", "No ACME certificate needs a zone, or STACKIT is not configured."),
        )
        .why("The webhook can write _acme-challenge only there.")
        .command("stackit dns zone list"),
        Step::check(
            "order",
            "Do the challenges and the orders go through?",
            Check::by::<DayTwo>(&["ingress-tls.challenge", "ingress-tls.order"])
                .reading_only(ACME)
                .given("certificates", "No certificate is asked of an ACME issuer."),
        )
        .why("The Challenge's reason says what it waits for.")
        .command("oc describe order,challenge -A"),
        Step::check(
            "issued",
            "Is no ACME certificate overdue?",
            Check::by::<DayTwo>(&["ingress-tls.not-issued"])
                .reading_only(ACME)
                .given("certificates", "No certificate is asked of an ACME issuer."),
        )
        .unless_failed("order")
        .why("After a failure cert-manager waits an hour or more before it tries again.")
        .command("oc get certificate -A"),
        Step::check(
            "jumpstarter",
            "Does Jumpstarter ask only for names that ACME can issue?",
            Check::by::<Jumpstarter>(&["jumpstarter.acme-internal-names", "jumpstarter.certificate"])
                .reading(&["certificates"])
                .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .why("Operators before v0.8.1 also ask for cluster-internal names.")
        .command("oc get certificate -n NAMESPACE -o yaml"),
    ],
};
