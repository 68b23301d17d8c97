use crate::domain::basics::Basics;
use crate::domain::crossplane::Crossplane;
use crate::domain::day_two::DayTwo;
use crate::domain::stackit::Stackit;
use crate::model::finding::Finding;
use crate::model::request::Probe;
use crate::runbook::guide::{Check, Guide, Step};

pub static GUIDE: Guide = Guide {
    name: "dns-tls",
    summary: "Routes cannot be reached",
    signs: &[
        "no such host",
        "nxdomain",
        "could not resolve host",
        "application is not available",
        "x509: certificate signed by unknown authority",
        "x509: certificate is valid for",
        "x509: certificate has expired",
        "err_cert",
        "canarychecksrepetitivefailures",
        "ssl certificate problem",
        ".apps.",
    ],
    opens_for: &[
        "cluster.ingress-controller",
        "cluster.wildcard-dns",
        "cluster.router-tls",
        "sco.public-",
        "ingress-tls.default-",
        "stackit.record-",
        "stackit.balancer-error",
        "stackit.pool-down",
        "stackit.server-outside-pool",
    ],
    steps: &[
        Step::check(
            "dns",
            "Does the wildcard name resolve to the routers?",
            Check::by::<Basics>(&["cluster.wildcard-dns"]).reading(&["cluster-ingress"]).probing(
                |probe| matches!(probe, Probe::Names(_)),
                "The cluster has no OpenShift ingress domain.",
            ),
        )
        .why("Every Route's host is a name under *.apps.")
        .command("dig +short wildcard-check.$(oc get ingress.config cluster -o jsonpath={.spec.domain})"),
        Step::check(
            "cloud",
            "Do the STACKIT record, balancer and pools lead to the workers?",
            Check::by::<Stackit>(&[
                "stackit.record-missing",
                "stackit.record-address",
                "stackit.record-without-balancer",
                "stackit.balancer-error",
                "stackit.pool-down",
                "stackit.server-outside-pool",
            ])
            .only(is_on_the_way_in)
            .reading(&[]),
        )
        .why("Nothing keeps these in step with the cluster.")
        .command("stackit load-balancer describe lb-ext"),
        Step::check(
            "controller",
            "Is the ingress controller available?",
            Check::by::<Basics>(&["cluster.ingress-controller"])
                .reading(&[])
                .given("ingresscontrollers", "The cluster has no IngressController."),
        )
        .why("Its routers serve the Routes.")
        .command("oc get ingresscontroller -n openshift-ingress-operator -o yaml"),
        Step::check(
            "certificate",
            "Is the router's own certificate there, valid and for this domain?",
            Check::by::<DayTwo>(&["ingress-tls.default-*"])
                .reading_only(&["tls-secrets"])
                .given("ingresscontrollers", "The cluster has no IngressController."),
        )
        .why(
            "A default certificate that is missing, old or for another name breaks every Route that \
             has none.",
        )
        .command("oc get secret -n openshift-ingress"),
        Step::check(
            "tls",
            "Does a router answer with a certificate that is trusted here?",
            Check::by::<Basics>(&["cluster.router-tls"]).reading(&["cluster-ingress"]).probing(
                |probe| matches!(probe, Probe::Endpoint(_)),
                "The cluster has no OpenShift ingress domain.",
            ),
        )
        .unless_failed("dns")
        .why("This is what a browser on this machine meets.")
        .command("curl -vI https://$(oc get route console -n openshift-console -o jsonpath={.spec.host})"),
        Step::check(
            "public",
            "Does SCO's public name lead to its own router?",
            Check::by::<Crossplane>(&["sco.public-dns", "sco.public-router"])
                .reading(&["crossplane/service"])
                .probing(|probe| matches!(probe, Probe::Names(_)), "No SCO claim has a public domain."),
        )
        .why("The SCO console has a second wildcard and a second router.")
        .command("oc get service -n openshift-ingress"),
    ],
};

/// The API has records and pools of its own.
fn is_on_the_way_in(finding: &Finding) -> bool {
    let is_the_apis = |name: &str| name.starts_with("api") || name.starts_with("machine-config");
    let mut pools = finding.affected.iter().filter(|object| object.kind.kind == "TargetPool").peekable();
    match pools.peek() {
        Some(_) => pools.any(|pool| !is_the_apis(&pool.name)),
        None => finding.cause.kind.kind != "RecordSet" || !is_the_apis(&finding.cause.name),
    }
}
