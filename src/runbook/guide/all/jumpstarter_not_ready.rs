use crate::domain::jumpstarter::Jumpstarter;
use crate::runbook::guide::{Check, Guide, Step};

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
    opens_for: &["jumpstarter.", "jumpstarter.login-route"],
    steps: &[
        Step::check(
            "operator",
            "Does the operator run and finish its passes?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.operator",
                "jumpstarter.status",
                "jumpstarter.login-route",
                "jumpstarter.duration",
                "jumpstarter.node-port-rejected",
            ])
            .reading(&["deployments/"])
            .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .why("A pass that fails writes no status, so the conditions are empty or old.")
        .command("oc get jumpstarter -A -o yaml"),
        Step::check(
            "issuer",
            "Is cert-manager there, with a ready issuer?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.cert-manager",
                "jumpstarter.issuer",
                "jumpstarter.no-issuer",
            ])
            .reading(&["issuers", "clusterissuers"])
            .given("certificates", "No instance has a certificate from cert-manager."),
        )
        .why("Without an issuer there are no certificates, and no server starts.")
        .command("oc get clusterissuer,issuer -A"),
        Step::check(
            "certificates",
            "Are the certificates issued?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.certificate",
                "jumpstarter.tls-secret",
                "jumpstarter.acme-internal-names",
            ])
            .reading(&["certificates", "tls-secrets"])
            .given("tls-secrets", "No instance has a certificate."),
        )
        .unless_failed("issuer")
        .why("The controller and each router mount one.")
        .command("oc get certificate -n NAMESPACE"),
        Step::check(
            "deployments",
            "Are the controller and the routers available?",
            Check::by::<Jumpstarter>(&["jumpstarter.deployment"])
                .reading(&["jumpstarter-deployments"])
                .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .unless_failed("certificates")
        .why("Ready waits for every one of them.")
        .command("oc get deployment,pod -n NAMESPACE"),
        Step::check(
            "status",
            "Does the status agree with its parts?",
            Check::by::<Jumpstarter>(&["jumpstarter.status-lagging", "jumpstarter.not-ready"])
                .reading(&[])
                .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .unless_failed("deployments")
        .why("The operator does not watch issuers, so Ready can stay False after a repair.")
        .command("oc get jumpstarter -A"),
    ],
};
