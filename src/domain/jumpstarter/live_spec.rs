//! The validator's rules on a live resource, where the cluster can confirm or dismiss them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::endpoints::{Effective, Exposure, Part, REPLICA, per_replica};
use super::instance::{Freshness, Instance};
use super::spec_faults::{
    self, CONTROLLER_REPLICAS, DURATION, ENDPOINT_OVERWRITTEN, ENDPOINT_SKIPPED, LOGIN_CERTIFICATE,
    NO_ISSUER, NO_PASSTHROUGH, NO_SUCH_CLASS, NODE_PORT_REJECTED, NODE_PORT_SHIFT, OIDC_ISSUER, PASSTHROUGH,
    ROUTER_HOST, SpecFault, Subject,
};
use super::{Fault, status};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::input::yaml::Document;
use crate::model::objects::jumpstarter::JUMPSTARTER;
use crate::model::objects::k8s::ingress::{self, NGINX_CONTROLLER, Nginx};
use crate::model::plans::op::{Change, FieldPath, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::{Rule, rules};
use crate::model::text::{Line, Tone, list};
use crate::model::world::object::{ObjectRef, Pinned};

rules! {
    Jumpstarter;
    /// An endpoint needs TLS passthrough, and ingress-nginx runs without `--enable-ssl-passthrough`.
    NGINX_PASSTHROUGH = "jumpstarter.nginx-passthrough";
}

pub fn faults(it: &Instance) -> Vec<SpecFault> {
    let manifest = Document::of(it.name, json!({"spec": it.resource.raw_spec}));
    let Instance { namespace, spec, platform, endpoints, .. } = it;
    spec_faults::find(&Subject { manifest: manifest.root(), namespace, spec, endpoints, platform })
}

pub fn accepted_but_wrong(it: &Instance) -> Vec<Fault> {
    let mut by_rule: BTreeMap<Rule, Vec<SpecFault>> = BTreeMap::new();
    for fault in faults(it).into_iter().filter(|fault| !is_dismissed(it, fault)) {
        by_rule.entry(fault.rule).or_default().push(fault);
    }
    by_rule.into_iter().map(|(rule, faults)| diagnosis(it, rule, &faults)).collect()
}

fn is_dismissed(it: &Instance, fault: &SpecFault) -> bool {
    match fault.rule {
        // Newer operators run one replica whatever the spec says.
        CONTROLLER_REPLICAS => {
            let deployments = it.deployments();
            let running = deployments.find(it.namespace, &it.deployment_name(Part::Controller)).found();
            it.freshness() == Freshness::Current
                && running.is_some_and(|running| {
                    running.spec.replicas == Some(1)
                        && running.metadata.owners.iter().any(|owner| owner.uid == it.resource.metadata.uid)
                })
        }
        NO_PASSTHROUGH => grpc_ingresses(it).any(|endpoint| {
            let is_unserved = it.platform.ingress_classes.is_some()
                && endpoint.ingress_class().is_some_and(|class| it.platform.class(Some(class)).is_none());
            endpoint.path("ingress") == fault.path && (is_unserved || !nginx_of(it, endpoint).is_empty())
        }),
        LOGIN_CERTIFICATE => {
            let mut logins = it.endpoints.iter().filter(|endpoint| endpoint.part == Part::Login);
            let ingress =
                logins.find(|login| login.has(Exposure::Ingress) && login.path("ingress") == fault.path);
            ingress.is_some() && it.certificate_in("login-tls").is_some()
        }
        // The finding on the status names it.
        rule => status::FATAL.contains(&rule) && it.freshness() != Freshness::Current,
    }
}

fn diagnosis(it: &Instance, rule: Rule, faults: &[SpecFault]) -> Fault {
    let (severity, summary) = match rule {
        CONTROLLER_REPLICAS => (Severity::Warning, "has several controller replicas, and only one serves"),
        ROUTER_HOST => (Severity::Warning, "has routers that share one host"),
        NO_PASSTHROUGH => (Severity::Warning, "needs TLS passthrough from its ingress controller"),
        NO_SUCH_CLASS => (Severity::Warning, "names an IngressClass that does not exist"),
        ENDPOINT_SKIPPED => (Severity::Warning, "has an endpoint that is never served"),
        ENDPOINT_OVERWRITTEN => (Severity::Warning, "has endpoints that overwrite each other"),
        NODE_PORT_REJECTED => (Severity::Warning, "asks for a NodePort that may be rejected"),
        NODE_PORT_SHIFT => (Severity::Warning, "advertises one NodePort for all routers"),
        LOGIN_CERTIFICATE => (Severity::Warning, "has no certificate for its login host"),
        DURATION => (Severity::Warning, "has a duration that the operator cannot read"),
        NO_ISSUER => (Severity::Error, "has cert-manager on, but no issuer"),
        OIDC_ISSUER => (Severity::Warning, "has an OIDC issuer that is not https"),
        _ => (Severity::Info, "sets fields that have no effect"),
    };
    let mut finding = it.finding(rule, severity, format!("Jumpstarter {} {summary}", it.name));
    for fault in faults {
        finding = finding.because(
            Line::toned(Tone::Accent, &fault.path).join(format!(": {}. {}.", fault.effect, fault.remedy)),
        );
    }
    let repair = match rule {
        CONTROLLER_REPLICAS => {
            Some(patch(it, "Run one controller replica", &["controller", "replicas"], json!(1)))
        }
        ROUTER_HOST => host_per_router(it),
        _ => None,
    };
    Fault::fixable(finding, repair)
}

fn patch(it: &Instance, title: &str, below_spec: &[&str], to: Value) -> Plan {
    let (metadata, path) = (&it.resource.metadata, [&["spec"], below_spec].concat());
    let change = Change::new(&path, FieldPath::new(below_spec).get(&it.resource.raw_spec).clone(), to);
    let op = Op::Patch { object: Pinned::by_uid(&JUMPSTARTER, metadata), changes: vec![change] };
    let mut plan =
        Plan::new(title, vec![Step::new(format!("Set {} of {}", path.join("."), it.reference()), op)]);
    if metadata.annotation("argocd.argoproj.io/tracking-id").is_some() {
        plan.notes
            .push("Argo CD manages this resource and may revert the change. Make it in Git too.".into());
    }
    plan
}

fn host_per_router(it: &Instance) -> Option<Plan> {
    const PATH: [&str; 3] = ["routers", "grpc", "endpoints"];
    let mut endpoints = FieldPath::new(&PATH).get(&it.resource.raw_spec).clone();
    let mut hosts = Vec::new();
    for shared in it.endpoints.iter().filter(|endpoint| endpoint.part == Part::Router(0)) {
        let address = &shared.written.address;
        if address.is_empty() || address.contains(REPLICA) || shared.exposures == [Exposure::NodePort] {
            continue;
        }
        // There is no way to make several addresses of one IP address.
        shared.has_dns_host().then_some(())?;
        endpoints.get_mut(shared.index)?["address"] = per_replica(address).into();
        let host = per_replica(&shared.host);
        hosts.extend(it.spec.router_indexes().map(|index| host.replace(REPLICA, &index.to_string())));
    }
    let mut plan = patch(it, "Give each router a host of its own", &PATH, endpoints);
    let needs = if it.spec.cert_manager.enabled { "DNS" } else { "DNS, and any certificate of your own," };
    plan.notes.push(format!("{needs} must cover {}. The routers restart.", list(hosts, 6)).into());
    Some(plan)
}

fn grpc_ingresses<'a>(it: &'a Instance) -> impl Iterator<Item = &'a Effective> {
    it.endpoints.iter().filter(|endpoint| endpoint.part != Part::Login && endpoint.has(Exposure::Ingress))
}

/// The ingress-nginx workloads that serve an endpoint's class.
fn nginx_of(it: &Instance, endpoint: &Effective) -> Vec<(ObjectRef, Nginx)> {
    let class = it.platform.class(endpoint.ingress_class());
    let by_convention = || (endpoint.ingress_class() == Some("nginx")).then_some(NGINX_CONTROLLER);
    let Some(controller) = class.map(|class| class.controller.as_str()).or_else(by_convention) else {
        return Vec::new();
    };
    let serving = |(kind, feed)| {
        let workloads = it.cx.hint::<Nginx>(&feed);
        let is_controller = |nginx: &&Nginx| {
            nginx.controller == controller
                && nginx.metadata.label("app.kubernetes.io/component").is_none_or(|it| it == "controller")
        };
        let found = workloads.iter().filter(is_controller);
        found.map(|nginx| (nginx.metadata.reference(&kind), nginx.clone())).collect::<Vec<_>>()
    };
    ingress::nginx_workloads().into_iter().flat_map(serving).collect()
}

pub fn nginx_without_passthrough(it: &Instance) -> Vec<Fault> {
    let mut hosts: BTreeMap<ObjectRef, Vec<&str>> = BTreeMap::new();
    for endpoint in
        grpc_ingresses(it).filter(|endpoint| endpoint.ingress_annotation(PASSTHROUGH) != Some("false"))
    {
        for (workload, _) in nginx_of(it, endpoint).into_iter().filter(|(_, nginx)| !nginx.passes_tls_through)
        {
            hosts.entry(workload).or_default().push(&endpoint.host);
        }
    }
    let describe = |(workload, hosts): (ObjectRef, Vec<&str>)| {
        let advice = format!(
            "Add --enable-ssl-passthrough to the arguments of {workload}. In its Helm chart, that is controller.extraArgs."
        );
        Finding::new(NGINX_PASSTHROUGH, Severity::Error, workload, "ingress-nginx runs without --enable-ssl-passthrough")
            .affecting([it.reference()])
            .because(format!(
                "nginx ends TLS for {} and forwards plain text, so handshakes fail and exporters cannot connect. Ready does not look at Ingresses.",
                list(hosts, 4)
            ))
            .because(advice)
            .into()
    };
    hosts.into_iter().map(describe).collect()
}
