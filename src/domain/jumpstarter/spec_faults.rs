//! Specs that the API server accepts and that still go wrong. Files, the editor and live
//! resources all go through these rules.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::endpoints::{Effective, Exposure, Part, REPLICA, base_domain, per_replica};
use super::platform::Platform;
use crate::model::input::yaml::Field;
use crate::model::objects::jumpstarter::spec::{Issuing, Spec};
use crate::model::rule::{Rule, rules};
use crate::model::text::list;

rules! {
    Jumpstarter;
    /// The controller has several replicas. Only the leader serves gRPC, so some connections are refused.
    CONTROLLER_REPLICAS = "jumpstarter.controller-replicas";
    /// Several routers share one host, which needs `$(replica)` in it.
    ROUTER_HOST = "jumpstarter.router-host";
    /// A gRPC Ingress needs TLS passthrough, or has it off without the backend protocol `GRPCS`.
    NO_PASSTHROUGH = "jumpstarter.passthrough";
    /// No IngressClass has the name that an endpoint uses. The default is the literal name `default`.
    NO_SUCH_CLASS = "jumpstarter.ingress-class";
    /// The operator makes no Route or Ingress for an endpoint, for want of that API or of a DNS name.
    ENDPOINT_SKIPPED = "jumpstarter.endpoint-skipped";
    /// Two controller or login endpoints of one type share one object, so one overwrites the other.
    ENDPOINT_OVERWRITTEN = "jumpstarter.endpoint-overwritten";
    /// A NodePort is out of range, taken twice, or inherited by the endpoint's other Service.
    NODE_PORT_REJECTED = "jumpstarter.node-port-rejected";
    /// Each router gets its own NodePort, but all of them advertise the first.
    NODE_PORT_SHIFT = "jumpstarter.node-port-shift";
    /// Nothing issues `login-tls`, or the router's wildcard does not cover the login host.
    LOGIN_CERTIFICATE = "jumpstarter.login-certificate";
    /// A value such as `30d` is no Go duration, and stops the operator.
    DURATION = "jumpstarter.duration";
    /// An instance enables cert-manager with neither `selfSigned` nor `issuerRef`.
    NO_ISSUER = "jumpstarter.no-issuer";
    /// The URL of an OIDC issuer is not https.
    OIDC_ISSUER = "jumpstarter.oidc-issuer";
    /// The spec sets a field that the operator never reads, or that another field overrides.
    IGNORED_FIELD = "jumpstarter.ignored-field";
}

pub const PASSTHROUGH: &str = "nginx.ingress.kubernetes.io/ssl-passthrough";
const BACKEND_PROTOCOL: &str = "nginx.ingress.kubernetes.io/backend-protocol";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SpecFault {
    pub rule: Rule,
    pub path: String,
    /// What will happen.
    pub effect: String,
    pub remedy: String,
}

fn fault(
    rule: Rule,
    path: impl Into<String>,
    effect: impl Into<String>,
    remedy: impl Into<String>,
) -> SpecFault {
    SpecFault { rule, path: path.into(), effect: effect.into(), remedy: remedy.into() }
}

pub struct Subject<'a> {
    pub manifest: Field<'a>,
    pub namespace: &'a str,
    pub spec: &'a Spec,
    pub endpoints: &'a [Effective],
    pub platform: &'a Platform,
}

impl Subject<'_> {
    /// Each endpoint once, however many routers share it.
    fn entries(&self) -> impl Iterator<Item = &Effective> {
        self.endpoints.iter().filter(|endpoint| !matches!(endpoint.part, Part::Router(1..)))
    }
}

const RULES: &[fn(&Subject) -> Vec<SpecFault>] = &[
    controller_replicas,
    shared_router_address,
    passthrough,
    passthrough_off,
    ingress_class,
    skipped_endpoints,
    no_endpoints,
    overwritten_endpoints,
    node_port_on_other_service,
    node_port_numbers,
    login_ingress,
    login_route,
    durations,
    no_issuer,
    oidc_without_https,
    ignored_fields,
];

pub fn find(subject: &Subject) -> Vec<SpecFault> {
    RULES.iter().flat_map(|rule| rule(subject)).collect()
}

fn controller_replicas(it: &Subject) -> Vec<SpecFault> {
    let replicas = it.spec.controller_replicas();
    let origin = if it.spec.controller.replicas.is_none() { " by default" } else { "" };
    let effect = format!(
        "{replicas} controller replicas run{origin}, but only the leader serves gRPC, so some connections are refused"
    );
    let found = fault(CONTROLLER_REPLICAS, "spec.controller.replicas", effect, "Set it to 1");
    Vec::from_iter((replicas > 1).then_some(found))
}

fn shared_router_address(it: &Subject) -> Vec<SpecFault> {
    let replicas = it.spec.router_replicas();
    let origin = if it.spec.routers.replicas.is_none() { " (the default)" } else { "" };
    let shared = it.entries().filter(|endpoint| {
        let address = &endpoint.written.address;
        replicas > 1 && endpoint.part == Part::Router(0) && !address.is_empty() && !address.contains(REPLICA)
    });
    let describe = |endpoint: &Effective| {
        let (path, address) = (endpoint.path("address"), endpoint.address());
        if endpoint.exposures == [Exposure::NodePort] {
            let effect = format!(
                "each of the {replicas} routers{origin} gets its own NodePort, but all are advertised as {address}"
            );
            let remedy = "Set routers.replicas to 1, or give each router a host that forwards to its port";
            return fault(NODE_PORT_SHIFT, path, effect, remedy);
        }
        let effect = format!(
            "{replicas} routers{origin} share the host {}, so a client and its exporter can reach different ones",
            endpoint.host
        );
        let example = if endpoint.has_dns_host() { &endpoint.written.address } else { "router.example.com" };
        let remedy = format!("Write {}, or set routers.replicas to 1", per_replica(example));
        fault(ROUTER_HOST, path, effect, remedy)
    };
    shared.map(describe).collect()
}

/// Only a cluster can show the flag, so an annotation that the user wrote counts as having checked.
fn passthrough(it: &Subject) -> Vec<SpecFault> {
    let unchecked = it.entries().filter(|endpoint| {
        let mut annotations =
            Exposure::Ingress.settings(&endpoint.written).into_iter().flat_map(|way| way.annotations.keys());
        endpoint.part != Part::Login
            && endpoint.has(Exposure::Ingress)
            && !annotations.any(|name| name.contains("passthrough"))
    });
    let effect = "gRPC over an Ingress needs TLS passthrough, which ingress-nginx ignores unless it runs with \
                  --enable-ssl-passthrough; exporters then cannot connect";
    let remedy = format!("Check that flag, then record it with the annotation {PASSTHROUGH}: \"true\"");
    unchecked.map(|endpoint| fault(NO_PASSTHROUGH, endpoint.path("ingress"), effect, &remedy)).collect()
}

/// The operator sets the backend protocol GRPC, which is plain text, and relies on passthrough to skip it.
fn passthrough_off(it: &Subject) -> Vec<SpecFault> {
    let plain = it.entries().filter(|endpoint| {
        let protocol = endpoint.ingress_annotation(BACKEND_PROTOCOL);
        endpoint.part != Part::Login
            && endpoint.ingress_annotation(PASSTHROUGH) == Some("false")
            && !protocol.is_some_and(|protocol| protocol.eq_ignore_ascii_case("GRPCS"))
    });
    let effect =
        "passthrough is off, so ingress-nginx sends plain text to a TLS port and exporters cannot connect";
    let remedy = format!("Set it to \"true\", or add {BACKEND_PROTOCOL}: GRPCS");
    plain
        .map(|endpoint| fault(NO_PASSTHROUGH, endpoint.path("ingress.annotations"), effect, &remedy))
        .collect()
}

fn ingress_class(it: &Subject) -> Vec<SpecFault> {
    let unserved = |endpoint: &Effective| {
        let (class, path) = (endpoint.ingress_class()?, endpoint.path("ingress.class"));
        let Some(classes) = &it.platform.ingress_classes else {
            let effect = "the class is literally `default`, not the cluster's default, so unless an \
                          IngressClass has that name no controller serves the Ingress";
            return (class == "default")
                .then(|| fault(NO_SUCH_CLASS, path, effect, "Name your IngressClass"));
        };
        let effect = format!("no IngressClass is named {class}, so no controller serves the Ingress");
        let remedy = match classes.as_slice() {
            [] => "Install an ingress controller".to_owned(),
            _ => format!("Use {}", list(classes.iter().map(|class| &class.name), 5)),
        };
        it.platform.class(Some(class)).is_none().then(|| fault(NO_SUCH_CLASS, path, effect, remedy))
    };
    it.entries().filter_map(unserved).collect()
}

fn skipped_endpoints(it: &Subject) -> Vec<SpecFault> {
    let skipped = |endpoint: &Effective| {
        let way = endpoint.exposures.iter().find(|way| way.routes_by_host())?;
        let (field, effect, remedy) = if *way == Exposure::Route && it.platform.routes == Some(false) {
            (
                "route",
                "this cluster has no Route API, so the Route is silently skipped".to_owned(),
                "Use an Ingress",
            )
        } else if endpoint.written.address.contains(REPLICA) && !matches!(endpoint.part, Part::Router(_)) {
            let effect = format!("$(replica) is only replaced for routers, so the {way} is silently skipped");
            ("address", effect, "Remove it")
        } else if endpoint.host.parse::<std::net::Ipv4Addr>().is_ok() {
            let effect = format!("the {way} picks its backend by DNS name, so it never serves an IP address");
            ("address", effect, "Use a host name, or a NodePort or LoadBalancer")
        } else if !endpoint.has_dns_host() {
            let effect = format!("the host is not a DNS name, so the {way} is silently skipped");
            ("address", effect, "Use a host name, or a NodePort or LoadBalancer")
        } else {
            return None;
        };
        Some(fault(ENDPOINT_SKIPPED, endpoint.path(field), effect, remedy))
    };
    it.entries().filter_map(skipped).collect()
}

/// Only OpenShift supplies a base domain, so a file alone proves nothing.
fn no_endpoints(it: &Subject) -> Vec<SpecFault> {
    let is_exposed =
        |part| it.entries().any(|endpoint| endpoint.part == part && !endpoint.exposures.is_empty());
    let is_stranded = it.platform.routes == Some(false)
        && base_domain(it.spec, it.namespace, it.platform).is_none()
        && !(is_exposed(Part::Controller) && is_exposed(Part::Router(0)));
    let effect = "with no baseDomain the operator defaults no endpoint, so the controller or the routers get no Service";
    let remedy = "Set it, or give each an address and a way to reach it";
    Vec::from_iter(is_stranded.then(|| fault(ENDPOINT_SKIPPED, "spec.baseDomain", effect, remedy)))
}

fn overwritten_endpoints(it: &Subject) -> Vec<SpecFault> {
    let overwrites = |later: &Effective| {
        let earlier = || it.entries().filter(|other| other.part == later.part && other.index < later.index);
        let what = match later.exposures.as_slice() {
            [] => earlier().any(|other| other.exposures.is_empty()).then(|| "Route or Ingress".to_owned()),
            ways => ways.iter().find(|way| earlier().any(|other| other.has(**way))).map(Exposure::to_string),
        }?;
        let effect = format!(
            "two {} endpoints get one {what} of the same name, so this one overwrites the other",
            later.part.name()
        );
        Some(fault(ENDPOINT_OVERWRITTEN, later.path(""), effect, "Keep one endpoint of each type"))
    };
    it.entries().filter(|endpoint| !matches!(endpoint.part, Part::Router(_))).filter_map(overwrites).collect()
}

fn node_port_on_other_service(it: &Subject) -> Vec<SpecFault> {
    let clash = |endpoint: &Effective| {
        endpoint.node_port().filter(|_| endpoint.part != Part::Login)?;
        let other = endpoint.exposures.iter().find(|way| **way != Exposure::NodePort)?;
        let effect = format!(
            "the Service for `{}` inherits this nodePort, the API server rejects it, and the operator stops there",
            other.key()
        );
        let remedy = "Move the NodePort to an endpoint of its own, or drop its port";
        Some(fault(NODE_PORT_REJECTED, endpoint.path("nodeport.port"), effect, remedy))
    };
    it.entries().filter_map(clash).collect()
}

fn node_port_numbers(it: &Subject) -> Vec<SpecFault> {
    let (mut taken, mut faults) = (BTreeMap::new(), Vec::<SpecFault>::new());
    for (endpoint, port) in it.endpoints.iter().filter_map(|endpoint| Some((endpoint, endpoint.node_port()?)))
    {
        let (path, part) = (endpoint.path("nodeport.port"), endpoint.part.name());
        let why = match taken.insert(port, part.clone()) {
            _ if !(30000..=32767).contains(&port) => "outside the usual range 30000-32767".to_owned(),
            Some(other) => format!("which {other} has too"),
            None => continue,
        };
        if faults.iter().all(|fault| fault.path != path) {
            let effect = format!("{part} gets NodePort {port}, {why}, so the API server rejects its Service");
            let remedy = "Choose a free port in that range; each router adds its index to it";
            faults.push(fault(NODE_PORT_REJECTED, path, effect, remedy));
        }
    }
    faults
}

fn login_ingress(it: &Subject) -> Vec<SpecFault> {
    let uses_default = it.spec.cert_manager.enabled && it.spec.controller.login.tls.secret_name.is_none();
    let is_issued = |endpoint: &Effective| {
        ["cert-manager.io/cluster-issuer", "cert-manager.io/issuer", "kubernetes.io/tls-acme"]
            .iter()
            .any(|name| endpoint.ingress_annotation(name).is_some())
    };
    let bare = it.entries().filter(|endpoint| {
        uses_default
            && endpoint.part == Part::Login
            && endpoint.has(Exposure::Ingress)
            && !is_issued(endpoint)
    });
    let effect =
        "nothing issues the Secret login-tls, so login gets the ingress controller's fallback certificate";
    let remedy = "Add the annotation cert-manager.io/cluster-issuer, or set controller.login.tls.secretName";
    bare.map(|endpoint| fault(LOGIN_CERTIFICATE, endpoint.path("ingress"), effect, remedy)).collect()
}

fn login_route(it: &Subject) -> Vec<SpecFault> {
    let uncovered = |endpoint: &Effective| {
        let host = &endpoint.host;
        // With no cluster to ask, OpenShift's convention is the best guess.
        let is_covered = it.platform.router_covers(host).unwrap_or(host.split('.').nth(1) == Some("apps"));
        let apps = it.platform.apps_domain.as_deref().unwrap_or("apps.CLUSTER");
        let effect = format!(
            "login at {host} gets the router's certificate, whose wildcard *.{apps} covers one label only, \
             and the operator issues none for it"
        );
        let remedy =
            format!("Name a Secret in controller.login.tls.secretName, or use a host directly under {apps}");
        (!is_covered).then(|| fault(LOGIN_CERTIFICATE, endpoint.path("address"), effect, remedy))
    };
    let applies = it.spec.controller.login.tls.secret_name.is_none() && it.platform.routes != Some(false);
    let routes =
        it.entries().filter(|endpoint| endpoint.part == Part::Login && endpoint.has(Exposure::Route));
    routes.filter(|endpoint| applies && endpoint.has_dns_host()).filter_map(uncovered).collect()
}

fn durations(it: &Subject) -> Vec<SpecFault> {
    let spec = it.manifest.key("spec");
    let groups = ["certManager.server.selfSigned", "controller.grpc.keepalive", "routers.grpc.keepalive"];
    let grouped = groups.iter().flat_map(|path| spec.at(path).entries()).map(|(_, field)| field);
    let single = ["authentication.internal.tokenLifetime", "controller.exporterOptions.offlineTimeout"];
    let unreadable = |field: Field| {
        let text = field.value().as_str().filter(|text| !is_go_duration(text))?;
        let remedy = match text.strip_suffix('d').and_then(|days| days.parse::<u32>().ok()) {
            Some(days) => format!("Write {}h", u64::from(days) * 24),
            None => "Use the units h, m and s, as in 1h30m".to_owned(),
        };
        let effect =
            "this is not a Go duration, so the operator cannot read the resource and stops reconciling";
        Some(fault(DURATION, field.path(), effect, remedy))
    };
    grouped.chain(single.map(|path| spec.at(path))).filter_map(unreadable).collect()
}

pub fn is_go_duration(text: &str) -> bool {
    static FORM: LazyLock<Option<regex_lite::Regex>> = LazyLock::new(|| {
        regex_lite::Regex::new(r"^[-+]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$").ok()
    });
    FORM.as_ref().is_some_and(|form| form.is_match(text))
}

fn no_issuer(it: &Subject) -> Vec<SpecFault> {
    let effect = "cert-manager is on with neither selfSigned nor an issuerRef, so no certificate is issued and no pod starts";
    let path = "spec.certManager.server.selfSigned.enabled";
    let found = fault(NO_ISSUER, path, effect, "Set it to true, or add an issuerRef");
    Vec::from_iter(matches!(it.spec.issuing(), Issuing::NoIssuer).then_some(found))
}

fn oidc_without_https(it: &Subject) -> Vec<SpecFault> {
    let urls = it.manifest.at("spec.authentication.jwt").items().into_iter().map(|jwt| jwt.at("issuer.url"));
    let plain = urls.filter(|url| url.text().is_some_and(|url| !url.starts_with("https://")));
    let effect = "an OIDC issuer must be an https URL, so the controller accepts none of its tokens";
    plain
        .map(|url| fault(OIDC_ISSUER, url.path(), effect, "Write it exactly as the tokens' iss claim"))
        .collect()
}

fn ignored_fields(it: &Subject) -> Vec<SpecFault> {
    const NEVER: &str = "the operator never reads this field";
    let mut ignored: Vec<(String, &str)> = [
        "spec.routers.grpc.keepalive",
        "spec.controller.exporterOptions.offlineTimeout",
        "spec.controller.restApi",
    ]
    .map(|path| (path.to_owned(), NEVER))
    .into();
    let fixed =
        "the operator never reads this field: gRPC listens on 8082, routers on 8083 and login on 8086";
    ignored.extend(it.entries().map(|endpoint| (endpoint.path("loadBalancer.port"), fixed)));
    if it.spec.cert_manager.enabled {
        let effect = "cert-manager is on and its certificate wins, so this Secret is never used";
        ignored.extend(
            ["controller", "routers"].map(|part| (format!("spec.{part}.grpc.tls.certSecret"), effect)),
        );
    } else {
        let effect = "certManager.enabled is false, so this issuer is never used";
        ignored.push(("spec.certManager.server.issuerRef".to_owned(), effect));
    }
    if matches!(it.spec.issuing(), Issuing::External(_))
        && it.spec.cert_manager.server.self_signed.enabled == Some(true)
    {
        let effect = "issuerRef wins, so no self-signed CA is made";
        ignored.push(("spec.certManager.server.selfSigned.enabled".to_owned(), effect));
    }
    let is_written = |path: &str| {
        let value = it.manifest.at(path).value();
        !value.is_null() && !value.is_array()
    };
    ignored.retain(|(path, _)| is_written(path));
    ignored.into_iter().map(|(path, effect)| fault(IGNORED_FIELD, path, effect, "Remove it")).collect()
}
