use crate::domain::jumpstarter::Jumpstarter;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "jumpstarter-unreachable",
    summary: "Jumpstarter is ready, but clients or exporters cannot connect",
    signs: &[
        "statuscode.unavailable",
        "failed to connect to all addresses",
        "connection refused",
        "tls handshake error",
        "first record does not look like a tls handshake",
        "certificate_verify_failed",
        "ssl-passthrough",
        "afterleasehook",
        "token is expired",
        "grpc",
        "exporter",
        "lease pending",
    ],
    opens_for: &[
        "jumpstarter.controller-replicas",
        "jumpstarter.router-host",
        "jumpstarter.node-port-shift",
        "jumpstarter.node-port-unchanged",
        "jumpstarter.passthrough",
        "jumpstarter.nginx-",
        "jumpstarter.ingress-class",
        "jumpstarter.endpoint",
        "jumpstarter.login-",
        "jumpstarter.certificate-",
        "jumpstarter.exporter-",
        "jumpstarter.lease-",
        "jumpstarter.token-",
        "jumpstarter.oidc-",
        "jumpstarter.probe",
    ],
    steps: &[
        Step::check(
            "servers",
            "Do the controller and the routers run?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.cert-manager",
                "jumpstarter.issuer",
                "jumpstarter.no-issuer",
                "jumpstarter.certificate",
                "jumpstarter.tls-secret",
                "jumpstarter.acme-internal-names",
                "jumpstarter.deployment",
                "jumpstarter.not-ready",
            ])
            .reading(&["jumpstarter-deployments"])
            .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .why("Nothing can connect to an instance that is not ready.")
        .command("oc get jumpstarter -A"),
        Step::check(
            "replicas",
            "Does each connection reach a server that serves it?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.controller-replicas",
                "jumpstarter.router-host",
                "jumpstarter.node-port-shift",
            ])
            .reading(&[])
            .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .why("Only the leading controller serves gRPC, and each router needs an address of its own.")
        .command("oc get deployment -n NAMESPACE"),
        Step::check(
            "endpoints",
            "Is each endpoint exposed, with TLS passed through?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.endpoint",
                "jumpstarter.login-route",
                "jumpstarter.endpoint-skipped",
                "jumpstarter.endpoint-overwritten",
                "jumpstarter.ingress-class",
                "jumpstarter.node-port-unchanged",
                "jumpstarter.passthrough",
                "jumpstarter.nginx-passthrough",
            ])
            .reading(&["routes", "ingresses", "ingressclasses", "exposed-services", "nginx-"])
            .given("jumpstarters", "There is no Jumpstarter instance."),
        )
        .why("Ready does not look at Routes, Ingresses or Services.")
        .command("oc get route,ingress,service -n NAMESPACE"),
        Step::check(
            "certificates",
            "Are the certificates valid, loaded and for these hosts?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.certificate-expiry",
                "jumpstarter.certificate-names",
                "jumpstarter.certificate-not-loaded",
                "jumpstarter.login-secret",
                "jumpstarter.login-certificate",
            ])
            .reading(&["tls-secrets", "jumpstarter-pods"])
            .given("tls-secrets", "No instance has a certificate."),
        )
        .why("Ready only checks that the Secrets exist.")
        .command("oc get certificate,secret -n NAMESPACE"),
        Step::check(
            "reach",
            "Does each endpoint resolve and shake hands from here?",
            Check::by::<Jumpstarter>(&["jumpstarter.probe"])
                .reading(&[])
                .given("jumpstarters", "There is no Jumpstarter instance.")
                .probing(
                    |probe| matches!(probe, Probe::Endpoint(_)),
                    "No endpoint is exposed outside the cluster.",
                ),
        )
        .unless_failed("servers")
        .why("This is what a client on this machine meets.")
        .command("openssl s_client -alpn h2 -connect HOST:443"),
        Step::check(
            "lab",
            "Are the tokens valid, and the exporters online?",
            Check::by::<Jumpstarter>(&[
                "jumpstarter.token-expiry",
                "jumpstarter.oidc-issuer",
                "jumpstarter.exporter-offline",
                "jumpstarter.exporter-stuck",
                "jumpstarter.lease-orphaned",
                "jumpstarter.lease-unsatisfiable",
            ])
            .reading(&["jumpstarter-exporters", "jumpstarter-clients", "jumpstarter-leases"])
            .given("jumpstarter-exporters", "There is no exporter."),
        )
        .why("A lease that waits for an exporter looks like a connection that hangs.")
        .command("oc get exporters.jumpstarter.dev,leases.jumpstarter.dev -A"),
        Step::ask(
            "network",
            "Does the handshake also work from the client's or the exporter's host?",
            "Something on that host's way is at fault: its DNS, a firewall, or a proxy that ends TLS.",
        )
        .why("upkeel can only try from this machine.")
        .command("openssl s_client -alpn h2 -connect HOST:443"),
    ],
};
