use super::sources::{
    CERTIFICATES, DNS_WEBHOOKS, ISSUERS, JUMPSTARTERS, ORDERS_AND_CHALLENGES, PROJECT, WEBHOOK_SECRETS, ZONES,
};
use crate::domain::cluster::Cluster;
use crate::domain::ingress_tls::{IngressTls, acme};
use crate::domain::jumpstarter::{Jumpstarter, causes};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "certificate-not-issued",
    summary: "A Certificate is not issued, or an ACME order hangs",
    signs: &[
        "challenge propagation",
        "not yet propagated",
        "issuing certificate as secret does not exist",
        "urn:ietf:params:acme",
        "rejectedidentifier",
        "invalidcontact",
        "ratelimited",
        "issuernotfound",
        "referenced issuer",
        "acme.stackit.de",
        "_acme-challenge",
        "failed to register acme account",
        "order is in \"",
    ],
    opens_for: &[],
    areas: &[Area::IngressTls, Area::Certificate],
    steps: &[
        Step::check(
            "issuer",
            "Has the ACME issuer registered its account?",
            RuleCheck::by::<IngressTls>(&[acme::EMAIL, acme::PROJECT, acme::NO_ACCOUNT])
                .reading_only(&[ISSUERS, CERTIFICATES, ORDERS_AND_CHALLENGES])
                .given(CERTIFICATES, "No certificate is asked of an ACME issuer."),
        )
        .why("Let's Encrypt refuses a placeholder address, and nothing is ordered without an account.")
        .command("oc get clusterissuer,issuer -A"),
        Step::check(
            "webhook",
            "Does STACKIT's webhook run, with its key?",
            RuleCheck::by::<IngressTls>(&[acme::WEBHOOK_DOWN, acme::WEBHOOK_KEY])
                .reading_only(&[ISSUERS, DNS_WEBHOOKS, WEBHOOK_SECRETS])
                .given(DNS_WEBHOOKS, "No issuer uses it."),
        )
        .why(
            "It writes the challenge record. Its chart mounts the key only with \
             stackitSaAuthentication.enabled.",
        )
        .command("oc get deployment stackit-cert-manager-webhook -n cert-manager -o yaml"),
        Step::check(
            "zone",
            "Is each name in one of the project's zones?",
            RuleCheck::by::<IngressTls>(&[acme::ZONE])
                .reading_only(&[ISSUERS, CERTIFICATES, ZONES])
                .given(PROJECT, "No ACME certificate needs a zone, or STACKIT is not configured."),
        )
        .why("The webhook can write _acme-challenge only there.")
        .command("stackit dns zone list"),
        Step::check(
            "order",
            "Do the challenges and the orders go through?",
            RuleCheck::by::<IngressTls>(&[acme::CHALLENGE_STUCK, acme::ORDER_FAILED])
                .reading_only(&[ISSUERS, CERTIFICATES, ORDERS_AND_CHALLENGES])
                .given(CERTIFICATES, "No certificate is asked of an ACME issuer."),
        )
        .why("The Challenge's reason says what it waits for.")
        .command("oc describe order,challenge -A"),
        Step::check(
            "issued",
            "Is no ACME certificate overdue?",
            RuleCheck::by::<IngressTls>(&[acme::NOT_ISSUED])
                .reading_only(&[ISSUERS, CERTIFICATES, ORDERS_AND_CHALLENGES])
                .given(CERTIFICATES, "No certificate is asked of an ACME issuer."),
        )
        .unless_failed("order")
        .why("After a failure cert-manager waits an hour or more before it tries again.")
        .command("oc get certificate -A"),
        Step::check(
            "jumpstarter",
            "Does Jumpstarter ask only for names that ACME can issue?",
            RuleCheck::by::<Jumpstarter>(&[causes::ACME_INTERNAL_NAMES, causes::NOT_ISSUED])
                .reading(&[CERTIFICATES])
                .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .why("Operators before v0.8.1 also ask for cluster-internal names.")
        .command("oc get certificate -n NAMESPACE -o yaml"),
        Step::check(
            "others",
            "Has every other Certificate its issuer, and been issued?",
            RuleCheck::by::<Cluster>(&[])
                .and_the_rest(&[Area::Certificate])
                .reading_only(&[ISSUERS, CERTIFICATES])
                .given(CERTIFICATES, "There is no Certificate."),
        )
        .why("An issuerRef with no kind means an Issuer in the Certificate's own namespace.")
        .command("oc get certificate,certificaterequest,issuer,clusterissuer -A"),
    ],
};
