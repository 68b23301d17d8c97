use super::sources::{JUMPSTARTER_PODS, JUMPSTARTER_SERVERS, JUMPSTARTERS, LAB, TLS_SECRETS, WAYS_IN};
use crate::domain::jumpstarter::{
    Jumpstarter, causes, lab, live_spec, login_route, probes, serving, spec_faults, status,
};
use crate::model::requests::request::Probe;
use crate::runbook::guide::{Guide, RuleCheck, Step};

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
        spec_faults::CONTROLLER_REPLICAS,
        spec_faults::ROUTER_HOST,
        spec_faults::NO_PASSTHROUGH,
        spec_faults::NO_SUCH_CLASS,
        spec_faults::ENDPOINT_SKIPPED,
        spec_faults::ENDPOINT_OVERWRITTEN,
        spec_faults::NODE_PORT_SHIFT,
        spec_faults::LOGIN_CERTIFICATE,
        spec_faults::OIDC_ISSUER,
        lab::EXPORTER_OFFLINE,
        lab::EXPORTER_STUCK,
        lab::LEASE_ORPHANED,
        lab::LEASE_UNSATISFIABLE,
        lab::TOKEN_EXPIRY,
        live_spec::NGINX_PASSTHROUGH,
        probes::PROBE,
        serving::ENDPOINT,
        serving::NODE_PORT_UNCHANGED,
        serving::LOGIN_SECRET,
        serving::CERTIFICATE_EXPIRY,
        serving::CERTIFICATE_NAMES,
        serving::CERTIFICATE_NOT_LOADED,
    ],
    areas: &[],
    steps: &[
        Step::check(
            "servers",
            "Do the controller and the routers run?",
            RuleCheck::by::<Jumpstarter>(&[
                causes::CERT_MANAGER,
                causes::ISSUER_NOT_READY,
                spec_faults::NO_ISSUER,
                causes::NOT_ISSUED,
                causes::TLS_SECRET,
                causes::ACME_INTERNAL_NAMES,
                causes::SERVER_DOWN,
                status::NOT_READY,
            ])
            .reading(&[JUMPSTARTER_SERVERS])
            .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .why("Nothing can connect to an instance that is not ready.")
        .command("oc get jumpstarter -A"),
        Step::check(
            "replicas",
            "Does each connection reach a server that serves it?",
            RuleCheck::by::<Jumpstarter>(&[
                spec_faults::CONTROLLER_REPLICAS,
                spec_faults::ROUTER_HOST,
                spec_faults::NODE_PORT_SHIFT,
            ])
            .reading(&[])
            .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .why("Only the leading controller serves gRPC, and each router needs an address of its own.")
        .command("oc get deployment -n NAMESPACE"),
        Step::check(
            "endpoints",
            "Is each endpoint exposed, with TLS passed through?",
            RuleCheck::by::<Jumpstarter>(&[
                serving::ENDPOINT,
                login_route::LOGIN_ROUTE,
                spec_faults::ENDPOINT_SKIPPED,
                spec_faults::ENDPOINT_OVERWRITTEN,
                spec_faults::NO_SUCH_CLASS,
                serving::NODE_PORT_UNCHANGED,
                spec_faults::NO_PASSTHROUGH,
                live_spec::NGINX_PASSTHROUGH,
            ])
            .reading(&[WAYS_IN])
            .given(JUMPSTARTERS, "There is no Jumpstarter instance."),
        )
        .why("Ready does not look at Routes, Ingresses or Services.")
        .command("oc get route,ingress,service -n NAMESPACE"),
        Step::check(
            "certificates",
            "Are the certificates valid, loaded and for these hosts?",
            RuleCheck::by::<Jumpstarter>(&[
                serving::CERTIFICATE_EXPIRY,
                serving::CERTIFICATE_NAMES,
                serving::CERTIFICATE_NOT_LOADED,
                serving::LOGIN_SECRET,
                spec_faults::LOGIN_CERTIFICATE,
            ])
            .reading(&[TLS_SECRETS, JUMPSTARTER_PODS])
            .given(TLS_SECRETS, "No instance has a certificate."),
        )
        .why("Ready only checks that the Secrets exist.")
        .command("oc get certificate,secret -n NAMESPACE"),
        Step::check(
            "reach",
            "Does each endpoint resolve and shake hands from here?",
            RuleCheck::by::<Jumpstarter>(&[probes::PROBE])
                .reading(&[])
                .given(JUMPSTARTERS, "There is no Jumpstarter instance.")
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
            RuleCheck::by::<Jumpstarter>(&[
                lab::TOKEN_EXPIRY,
                spec_faults::OIDC_ISSUER,
                lab::EXPORTER_OFFLINE,
                lab::EXPORTER_STUCK,
                lab::LEASE_ORPHANED,
                lab::LEASE_UNSATISFIABLE,
            ])
            .reading(&[LAB])
            .given(LAB, "There is no exporter."),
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
