//! Every field of a Jumpstarter, so that a file can be checked with no cluster.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::model::input::options::{is_dns_label, is_dns_name};
use crate::model::objects::jumpstarter::API_VERSION;
use crate::model::objects::k8s::shape::Shape::{
    self, Any, Flag, Form, Integer, List, Map, Object, OneOf, Quantity, Text,
};

const MOST: i64 = i32::MAX as i64;
const COUNT: Shape = Integer(1, MOST);
const PORT: Shape = Integer(1, 65535);
/// The API server takes any text here. A rule of its own warns of what Go cannot read.
const DURATION: Shape = Text;
const NAME: Shape = Form(is_dns_name, "lower-case letters, digits, `-` and `.`, ending in a letter or digit");
const TEXTS: Shape = List(&Text);
const TEXT_MAP: Shape = Map(&Text);
const PULL_POLICY: Shape = OneOf(&["Always", "IfNotPresent", "Never"]);
const SWITCH: Shape = Object(&[("enabled", Flag)]);

pub const MANIFEST: Shape = Object(&[
    ("apiVersion!", OneOf(&[API_VERSION])),
    ("kind!", OneOf(&["Jumpstarter"])),
    ("metadata!", METADATA),
    ("spec!", SPEC),
    ("status", Any),
]);

const METADATA: Shape = Object(&[
    ("name!", NAME),
    ("namespace", Form(is_dns_label, "at most 63 lower-case letters, digits and `-`")),
    ("labels", TEXT_MAP),
    ("annotations", TEXT_MAP),
    ("finalizers", TEXTS),
    ("ownerReferences", Any),
    ("uid", Text),
    ("resourceVersion", Text),
    ("generation", Any),
    ("generateName", Text),
    ("selfLink", Text),
    ("creationTimestamp", Any),
    ("deletionTimestamp", Any),
    ("deletionGracePeriodSeconds", Any),
    ("managedFields", Any),
]);

const SPEC: Shape = Object(&[
    ("baseDomain", NAME),
    ("certManager", CERT_MANAGER),
    ("controller", CONTROLLER),
    ("routers", ROUTERS),
    ("authentication", AUTHENTICATION),
    ("exporterSets", EXPORTER_SETS),
    ("leasePolicy", Object(&[("maxTags", Integer(0, MOST))])),
    ("hiddenLabels", Object(&[("keys", TEXTS)])),
    ("deprecatedLabels", Object(&[("keys", TEXT_MAP)])),
]);

const CERT_MANAGER: Shape = Object(&[
    ("enabled", Flag),
    ("server", Object(&[("selfSigned", SELF_SIGNED), ("issuerRef", ISSUER_REF)])),
]);

const SELF_SIGNED: Shape = Object(&[
    ("enabled", Flag),
    ("caDuration", DURATION),
    ("certDuration", DURATION),
    ("renewBefore", DURATION),
]);

const ISSUER_REF: Shape = Object(&[
    ("name!", NAME),
    ("kind", OneOf(&["Issuer", "ClusterIssuer"])),
    ("group", Text),
    ("caBundle", Form(is_base64, "a PEM bundle in base64, on one line: base64 -w0 ca.crt")),
]);

const CONTROLLER: Shape = Object(&[
    ("image", Text),
    ("imagePullPolicy", PULL_POLICY),
    ("replicas", COUNT),
    ("resources", RESOURCES),
    ("podAnnotations", TEXT_MAP),
    ("grpc", GRPC),
    ("login", Object(&[("endpoints", ENDPOINTS), ("tls", Object(&[("secretName", NAME)]))])),
    ("restApi", Object(&[("endpoints", ENDPOINTS), ("tls", TLS)])),
    ("exporterOptions", Object(&[("offlineTimeout", DURATION)])),
]);

const ROUTERS: Shape = Object(&[
    ("image", Text),
    ("imagePullPolicy", PULL_POLICY),
    ("replicas", COUNT),
    ("resources", RESOURCES),
    ("podAnnotations", TEXT_MAP),
    ("grpc", GRPC),
    ("topologySpreadConstraints", List(&SPREAD)),
]);

const GRPC: Shape = Object(&[("endpoints", ENDPOINTS), ("tls", TLS), ("keepalive", KEEPALIVE)]);
const TLS: Shape = Object(&[("certSecret", NAME)]);

const KEEPALIVE: Shape = Object(&[
    ("intervalTime", DURATION),
    ("minTime", DURATION),
    ("timeout", DURATION),
    ("maxConnectionAge", DURATION),
    ("maxConnectionAgeGrace", DURATION),
    ("maxConnectionIdle", DURATION),
    ("permitWithoutStream", Flag),
]);

const ENDPOINTS: Shape = List(&Object(&[
    (
        "address",
        Form(is_address, "a lower-case host, IPv4 or [IPv6] address, with no scheme: HOST or HOST:PORT"),
    ),
    ("route", WAY),
    (
        "ingress",
        Object(&[("enabled", Flag), ("class", Text), ("annotations", TEXT_MAP), ("labels", TEXT_MAP)]),
    ),
    ("nodeport", WAY_WITH_PORT),
    ("loadBalancer", WAY_WITH_PORT),
    ("clusterIP", WAY),
]));

const WAY: Shape = Object(&[("enabled", Flag), ("annotations", TEXT_MAP), ("labels", TEXT_MAP)]);
const WAY_WITH_PORT: Shape =
    Object(&[("enabled", Flag), ("port", PORT), ("annotations", TEXT_MAP), ("labels", TEXT_MAP)]);

const RESOURCES: Shape = Object(&[
    ("requests", Map(&Quantity)),
    ("limits", Map(&Quantity)),
    ("claims", List(&Object(&[("name!", Text), ("request", Text)]))),
]);

const SPREAD: Shape = Object(&[
    ("maxSkew!", COUNT),
    ("topologyKey!", Text),
    ("whenUnsatisfiable!", OneOf(&["DoNotSchedule", "ScheduleAnyway"])),
    ("labelSelector", Object(&[("matchLabels", TEXT_MAP), ("matchExpressions", List(&REQUIREMENT))])),
    ("matchLabelKeys", TEXTS),
    ("minDomains", COUNT),
    ("nodeAffinityPolicy", Text),
    ("nodeTaintsPolicy", Text),
]);

const REQUIREMENT: Shape = Object(&[("key!", Text), ("operator!", Text), ("values", TEXTS)]);

const AUTHENTICATION: Shape = Object(&[
    ("internal", Object(&[("enabled", Flag), ("prefix", PREFIX), ("tokenLifetime", DURATION)])),
    ("k8s", SWITCH),
    ("autoProvisioning", SWITCH),
    ("jwt", List(&JWT)),
]);

const PREFIX: Shape = Form(|text| text.chars().count() <= 50, "at most 50 characters long");

const JWT: Shape = Object(&[
    ("issuer!", JWT_ISSUER),
    ("claimMappings!", CLAIM_MAPPINGS),
    ("claimValidationRules", List(&CLAIM_RULE)),
    ("userValidationRules", List(&Object(&[("expression!", Text), ("message", Text)]))),
    ("certificateAuthoritySecret", KEY_REF),
    ("certificateAuthorityConfigMap", KEY_REF),
]);

const JWT_ISSUER: Shape = Object(&[
    ("url!", Text),
    ("audiences!", TEXTS),
    ("audienceMatchPolicy", Text),
    ("certificateAuthority", Text),
    ("discoveryURL", Text),
    ("egressSelectorType", Text),
]);

const CLAIM_MAPPINGS: Shape = Object(&[
    ("username!", PREFIXED_CLAIM),
    ("groups", PREFIXED_CLAIM),
    ("uid", Object(&[("claim", Text), ("expression", Text)])),
    ("extra", List(&Object(&[("key!", Text), ("valueExpression!", Text)]))),
]);

const PREFIXED_CLAIM: Shape = Object(&[("claim", Text), ("prefix", Text), ("expression", Text)]);
const CLAIM_RULE: Shape =
    Object(&[("claim", Text), ("requiredValue", Text), ("expression", Text), ("message", Text)]);
const KEY_REF: Shape = Object(&[("name!", NAME), ("key", Text)]);

const EXPORTER_SETS: Shape = Object(&[
    ("image", Text),
    ("imagePullPolicy", PULL_POLICY),
    ("resources", RESOURCES),
    ("provisioners", List(&PROVISIONER)),
]);

const PROVISIONER: Shape = Object(&[
    (
        "name!",
        Form(|text| text.len() <= 63 && is_dns_name(text), "a lower-case DNS name of at most 63 characters"),
    ),
    ("enabled", Flag),
    ("image", Text),
    ("replicas", COUNT),
    ("resources", RESOURCES),
]);

fn is_base64(text: &str) -> bool {
    BASE64_STANDARD.decode(text).is_ok()
}

fn is_address(text: &str) -> bool {
    let is_port = |port: &str| port.bytes().all(|b| b.is_ascii_digit()) && port.parse::<u16>().is_ok();
    let host = text.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(text, |(host, _)| host);
    if let Some(inner) = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return inner.parse::<std::net::Ipv6Addr>().is_ok();
    }
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    host.starts_with(|c| is_plain(c) || c == '$')
        && host.ends_with(|c| is_plain(c) || c == ')')
        && host.chars().all(|c| is_plain(c) || "-.$()".contains(c))
}
