use super::sources::{
    CERTIFICATES, ISSUERS, JUMPSTARTER_OPERATOR, JUMPSTARTER_SERVERS, JUMPSTARTERS, TLS_SECRETS,
};
use crate::domain::jumpstarter::{Jumpstarter, causes, login_route, spec_faults, status};
use crate::model::rule::Area;
use crate::runbook::guide::{Guide, RuleCheck, Step};

pub static GUIDE: Guide = Guide {
    name: "jumpstarter-not-ready",
    summary: "Jumpstarter does not become ready",
    signs: &[
        "issuerready",
        "controllercertificateready",
        "routercertificatesready",
        "controllerdeploymentready",
        "routerdeploymentsready",
        "certmanageravailable",
        "certificatepending",
        "for \"jumpstarter-controller\"",
        "jumpstarter-controller",
    ],
    opens_for: &[login_route::LOGIN_ROUTE],
    areas: &[Area::Jumpstarter],
    steps: &[
        Step::check(
            "operator",
            "Does the operator run and finish its passes?",
            RuleCheck::by::<Jumpstarter>(&[
                status::OPERATOR_DOWN,
                status::STATUS,
                login_route::LOGIN_ROUTE,
                spec_faults::DURATION,
                spec_faults::NODE_PORT_REJECTED,
            ])
            .reading(&[JUMPSTARTER_OPERATOR])
            .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .why("A pass that fails writes no status, so the conditions are empty or old.")
        .command("oc get jumpstarter -A -o yaml"),
        Step::check(
            "issuer",
            "Is cert-manager there, with a ready issuer?",
            RuleCheck::by::<Jumpstarter>(&[
                causes::CERT_MANAGER,
                causes::ISSUER_NOT_READY,
                spec_faults::NO_ISSUER,
            ])
            .reading(&[ISSUERS])
            .given(CERTIFICATES, "No instance has a certificate from cert-manager."),
        )
        .why("Without an issuer there are no certificates, and no server starts.")
        .command("oc get clusterissuer,issuer -A"),
        Step::check(
            "certificates",
            "Are the certificates issued?",
            RuleCheck::by::<Jumpstarter>(&[
                causes::NOT_ISSUED,
                causes::TLS_SECRET,
                causes::ACME_INTERNAL_NAMES,
            ])
            .reading(&[CERTIFICATES, TLS_SECRETS])
            .given(TLS_SECRETS, "No instance has a certificate."),
        )
        .unless_failed("issuer")
        .why("The controller and each router mount one.")
        .command("oc get certificate -n NAMESPACE"),
        Step::check(
            "deployments",
            "Are the controller and the routers available?",
            RuleCheck::by::<Jumpstarter>(&[causes::SERVER_DOWN])
                .reading(&[JUMPSTARTER_SERVERS])
                .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .unless_failed("certificates")
        .why("Ready waits for every one of them.")
        .command("oc get deployment,pod -n NAMESPACE"),
        Step::check(
            "status",
            "Does the status agree with its parts?",
            RuleCheck::by::<Jumpstarter>(&[status::STATUS_LAGGING, status::NOT_READY])
                .reading(&[])
                .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .unless_failed("deployments")
        .why("The operator does not watch issuers, so Ready can stay False after a repair.")
        .command("oc get jumpstarter -A"),
        Step::check(
            "fields",
            "Does every field of the spec take effect?",
            RuleCheck::by::<Jumpstarter>(&[spec_faults::IGNORED_FIELD])
                .reading(&[])
                .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .why("The operator accepts some fields that it never reads.")
        .command("oc get jumpstarter -A -o yaml"),
    ],
};
