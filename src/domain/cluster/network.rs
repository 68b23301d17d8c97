//! Services, Routes and Ingresses that lead nowhere. A namespace is judged again only when its wiring changes.

use std::collections::{BTreeMap, BTreeSet};

use super::objects::Objects;
use super::{dependents, failing, is_platform, policies};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::ingress::{Ingress, IngressClass, all_ingresses, ingress_classes};
use crate::model::objects::k8s::labels::{Labels, written};
use crate::model::objects::k8s::pod::{Pod, PodSpec};
use crate::model::objects::k8s::policy::{NetworkPolicy, network_policies};
use crate::model::objects::k8s::service::{PortRef, Service, ServiceType};
use crate::model::objects::k8s::workload::Workload;
use crate::model::objects::k8s::{INGRESS, SERVICE};
use crate::model::objects::openshift::ROUTE;
use crate::model::objects::openshift::routing::{Route, all_routes};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, list};
use crate::model::world::object::{Kind, Meta, Object, ObjectRef, Status};
use crate::model::world::source::{Lookup, Source};

rules! {
    Network;
    /// A Service selects no pod and no workload, though it is in use or a workload's labels come near.
    SELECTOR = "network.selector";
    /// A Service sends to a port that its pods do not declare, while they declare others.
    PORT = "network.port";
    /// A Service, Route or Ingress has no ready pod behind it. This is shown as a symptom of the workload.
    NO_PODS = "network.no-pods";
    /// A Route or an Ingress names a Service, or a port of one, that does not exist.
    BACKEND = "network.backend";
    /// A router refuses a Route, or no controller serves an Ingress's class.
    NOT_ADMITTED = "network.not-admitted";
    /// A Service of type LoadBalancer has had no address for ten minutes.
    NO_ADDRESS = "network.no-address";
}

/// The objects of one chart are created one after the other.
const MOMENT: i64 = 120;
const BALANCER: i64 = 600;

/// The findings of each namespace, and the sources that they were made from.
#[derive(Default)]
pub(super) struct Judged {
    by_namespace: BTreeMap<String, Vec<Finding>>,
    pods: Source<Pod>,
    workloads: [Source<Workload>; 3],
    services: Source<Service>,
    wiring: Wiring,
    /// Which sources were whole, and the revision of the classes.
    premises: (Vec<bool>, u64),
}

#[derive(Default, Clone)]
struct Wiring {
    routes: Source<Route>,
    ingresses: Source<Ingress>,
    classes: Source<IngressClass>,
    policies: Source<NetworkPolicy>,
}

/// The namespaces in which an item came, went, or changed in a way that matters.
fn touched<T: Object>(now: &Source<T>, before: &Source<T>, is_same: impl Fn(&T, &T) -> bool) -> Vec<String> {
    let changes = now
        .changes_since(before)
        .filter(|it| !it.old.as_ref().zip(it.new.as_ref()).is_some_and(|(old, new)| is_same(old, new)));
    changes.filter_map(|it| Some(it.new.or(it.old)?.meta().namespace.clone())).collect()
}

impl Judged {
    pub fn findings(&mut self, objects: &Objects) -> Vec<Finding> {
        let cx = objects.cx;
        let wiring = Wiring {
            routes: cx.read(&all_routes()),
            ingresses: cx.read(&all_ingresses()),
            classes: cx.hint(&ingress_classes()),
            policies: cx.read(&network_policies()),
        };
        let whole = [
            objects.pods.is_complete(),
            objects.services.is_complete(),
            wiring.classes.is_complete(),
            wiring.policies.is_complete(),
        ];
        let whole = whole.into_iter().chain(objects.workloads.iter().map(|(_, it)| it.is_complete()));
        let premises = (whole.collect(), wiring.classes.revision());
        if premises != self.premises {
            *self = Self { premises, ..Self::default() };
        }
        let mut namespaces: BTreeSet<String> = [
            touched(&objects.pods, &self.pods, |old, new| old.metadata.labels == new.metadata.labels),
            touched(&objects.services, &self.services, |_, _| false),
            touched(&wiring.routes, &self.wiring.routes, |_, _| false),
            touched(&wiring.ingresses, &self.wiring.ingresses, |_, _| false),
            touched(&wiring.policies, &self.wiring.policies, |_, _| false),
        ]
        .into_iter()
        .flatten()
        .collect();
        for ((_, now), before) in objects.workloads.iter().zip(&mut self.workloads) {
            namespaces.extend(touched(now, before, |old, new| {
                old.metadata.generation.is_some() && old.metadata.generation == new.metadata.generation
            }));
            *before = now.clone();
        }
        for namespace in namespaces {
            match wiring.judge(objects, &namespace) {
                found if found.is_empty() => self.by_namespace.remove(&namespace),
                found => self.by_namespace.insert(namespace, found),
            };
        }
        (self.pods, self.services, self.wiring) = (objects.pods.clone(), objects.services.clone(), wiring);
        let is_due = |it: &&Finding| {
            it.since
                .is_none_or(|since| cx.is_older(since, if it.rule == NO_ADDRESS { BALANCER } else { MOMENT }))
        };
        self.by_namespace.values().flatten().filter(is_due).cloned().collect()
    }
}

/// A Route or an Ingress, with the Service and port that it names.
struct Entrance<'a> {
    kind: Kind,
    meta: &'a Meta,
    service: &'a str,
    port: Option<PortRef>,
}

fn entrances<'a>(
    routes: &'a Source<Route>,
    ingresses: &'a Source<Ingress>,
    namespace: &'a str,
) -> Vec<Entrance<'a>> {
    // OpenShift makes a Route of each Ingress, and that would be the same fault twice.
    let routes = routes
        .within(namespace)
        .filter(|route| !route.metadata.owners.iter().any(|owner| owner.kind == "Ingress"));
    let routes =
        routes.map(|it| Entrance { kind: ROUTE, meta: &it.metadata, service: it.service(), port: it.port() });
    let ingresses = ingresses.within(namespace).flat_map(|it| {
        it.backends().map(|(service, port)| Entrance { kind: INGRESS, meta: &it.metadata, service, port })
    });
    routes.chain(ingresses).filter(|it| !it.service.is_empty() && it.meta.deleted.is_none()).collect()
}

impl Entrance<'_> {
    fn object(&self) -> ObjectRef {
        self.meta.reference(&self.kind)
    }

    fn without_pods(&self, severity: Severity) -> Finding {
        let finding = failing(NO_PODS, severity, &self.object(), "has nothing to send to");
        finding
            .breaking(dependents(self.meta))
            .needing([Clue::Object(SERVICE.at(&self.meta.namespace, self.service))])
    }

    fn backend(&self, objects: &Objects) -> Option<Finding> {
        let name = self.service;
        let (state, ports) = match (objects.services.find(&self.meta.namespace, name), &self.port) {
            (Lookup::Absent, _) => (format!("names Service {name}, which does not exist"), None),
            (Lookup::Found(service), Some(wanted)) if service.has_selector() => {
                // A Route's number is the port of the pods, and an Ingress's that of the Service.
                let has = service.spec.ports.iter().any(|port| match (wanted, port.target()) {
                    (PortRef::Name(wanted), _) => port.name == *wanted,
                    (PortRef::Number(wanted), _) if self.kind == INGRESS => port.port == *wanted,
                    (_, PortRef::Name(_)) => true,
                    (wanted, target) => *wanted == target,
                });
                let each = service
                    .spec
                    .ports
                    .iter()
                    .map(|it| format!("{} {} to {}", it.name, it.port, it.target()).trim().to_owned());
                (!has).then(|| {
                    (format!("names port {wanted}, which Service {name} does not serve"), Some(list(each, 6)))
                })?
            }
            _ => return None,
        };
        let mut finding = failing(BACKEND, Severity::Error, &self.object(), state).since(self.meta.created);
        finding.evidence.extend(ports.map(|ports| Line::field("Its ports", ports)));
        Some(finding.because("Requests get 503. Correct it, or the Service.").breaking(dependents(self.meta)))
    }
}

impl Wiring {
    fn judge(&self, objects: &Objects, namespace: &str) -> Vec<Finding> {
        let entrances = entrances(&self.routes, &self.ingresses, namespace);
        let workloads: Vec<_> = objects.workloads_in(namespace).collect();
        let mut findings = Vec::new();
        for service in objects.services.within(namespace).filter(|it| it.metadata.deleted.is_none()) {
            let users: Vec<_> = entrances.iter().filter(|it| it.service == service.metadata.name).collect();
            let template = workloads
                .iter()
                .map(|(_, it)| &it.spec.template)
                .find(|it| service.selects(&it.metadata.labels));
            let pod = || objects.pods.within(namespace).find(|pod| service.selects(&pod.metadata.labels));
            // Admission may add containers to a pod, so its template is only the first guess.
            let fault = match template {
                Some(template) if wrong_port(service, &template.spec, false).is_none() => None,
                _ => match pod().map(|pod| &pod.spec).or(template.map(|it| &it.spec)) {
                    Some(spec) => wrong_port(service, spec, !users.is_empty()),
                    None => selects_nothing(objects, service, &workloads, !users.is_empty()),
                },
            };
            if let Some(fault) = fault {
                findings.extend(
                    users.iter().map(|it| it.without_pods(fault.severity).since(service.metadata.created)),
                );
                findings.push(fault.since(service.metadata.created).breaking(names(service)));
            } else if let Some(route) = users.iter().find(|it| it.kind == ROUTE)
                && let Some(labels) = pod().map(|pod| &pod.metadata.labels)
            {
                findings.extend(policies::keeps_routers_out(&self.policies, service, labels, route.object()));
            }
            findings.extend(no_address(service));
        }
        findings.extend(entrances.iter().filter_map(|entrance| entrance.backend(objects)));
        findings.extend(self.routes.within(namespace).filter_map(refused));
        findings.extend(self.ingresses.within(namespace).filter_map(|ingress| self.classless(ingress)));
        findings
    }

    fn classless(&self, ingress: &Ingress) -> Option<Finding> {
        let (meta, class) = (&ingress.metadata, ingress.spec.ingress_class_name.as_deref()?);
        // cert-manager's own Ingresses take their class from the issuer, which is then the cause.
        let is_solver = meta.label("acme.cert-manager.io/http01-solver").is_some()
            || meta.owners.iter().any(|it| it.kind == "Challenge");
        (matches!(self.classes.find("", class), Lookup::Absent)
            && ingress.status.address().is_none()
            && !is_solver)
            .then(|| {
                failing(
                    NOT_ADMITTED,
                    Severity::Error,
                    &meta.reference(&INGRESS),
                    format!("names the class {class}, which does not exist"),
                )
                .since(meta.created)
                .because(Line::field("Classes", list(self.classes.iter().map(|it| &it.metadata.name), 6)))
                .because("No controller serves it. Correct its ingressClassName.")
                .breaking(dependents(meta))
            })
    }
}

/// How a message would name the Service.
fn names(Service { metadata, spec, .. }: &Service) -> Vec<Clue> {
    let host = format!("{}.{}", metadata.name, metadata.namespace);
    let hosts = ["", ".svc", ".svc.cluster.local"].map(|end| format!("{host}{end}"));
    let addresses =
        spec.cluster_ips.iter().chain([&spec.cluster_ip]).filter(|ip| ip.contains(['.', ':'])).cloned();
    hosts.into_iter().chain(addresses).map(Clue::Word).chain(dependents(metadata)).collect()
}

fn selects_nothing(
    objects: &Objects,
    service: &Service,
    workloads: &[(&Kind, &Workload)],
    is_used: bool,
) -> Option<Finding> {
    let (meta, selector) = (&service.metadata, &service.spec.selector);
    // An operator's Service may wait for a pod that is given a role, and a leftover harms nobody.
    if !service.has_selector() || !meta.owners.is_empty() && !is_used {
        return None;
    }
    let is_near = |workload: &Workload| {
        let labels = &workload.spec.template.metadata.labels;
        let shares = selector.iter().any(|(key, value)| labels.get(key) == Some(value));
        let is_served = || objects.services.within(&meta.namespace).any(|other| other.selects(labels));
        workload.wanted() > 0 && (workload.metadata.name == meta.name || (shares || is_used) && !is_served())
    };
    let near =
        workloads.iter().filter(|(_, it)| is_near(it)).min_by_key(|(_, it)| it.metadata.name != meta.name);
    let is_certain = objects.pods.is_complete() && objects.workloads.iter().all(|(_, it)| it.is_complete());
    if near.is_none() && !(is_used && is_certain) || is_platform(&meta.namespace) && !is_used {
        return None;
    }
    let severity = if is_used { Severity::Error } else { Severity::Warning };
    let mut finding = failing(SELECTOR, severity, &meta.reference(&SERVICE), "selects no pod")
        .because(Line::field("Selector", written(selector)));
    finding.evidence.extend(near.map(|(kind, it)| {
        Line::from(format!(
            "The pods of {kind} {} have the labels {}.",
            it.metadata.name,
            written(&it.spec.template.metadata.labels)
        ))
    }));
    Some(finding.because("So it has no endpoints. Make the selector and the pods' labels agree."))
}

/// A container may listen on a port that it does not declare, so this needs every port of the Service to miss.
fn wrong_port(service: &Service, pod: &PodSpec, is_used: bool) -> Option<Finding> {
    let (meta, targets) =
        (&service.metadata, service.spec.ports.iter().map(|port| port.target()).collect::<Vec<_>>());
    let is_declared = |target: &PortRef| match target {
        PortRef::Name(name) => pod.ports().any(|port| *port.name == **name),
        PortRef::Number(number) => {
            pod.ports().next().is_none() || pod.ports().any(|port| port.container_port == *number)
        }
    };
    if targets.is_empty()
        || targets.iter().any(is_declared)
        || service.spec.cluster_ip == "None"
        || is_platform(&meta.namespace)
    {
        return None;
    }
    let severity = if is_used { Severity::Error } else { Severity::Warning };
    let state = format!("sends to port {}, which its pods do not declare", list(&targets, 3));
    let declared =
        list(pod.ports().map(|port| format!("{} {}", port.name, port.container_port).trim().to_owned()), 6);
    let finding = failing(PORT, severity, &meta.reference(&SERVICE), state)
        .because(Line::field("They declare", declared));
    Some(finding.because("Correct its targetPort. If the pods do listen there, declare the port."))
}

fn no_address(service: &Service) -> Option<Finding> {
    let meta = &service.metadata;
    (service.spec.r#type == ServiceType::LoadBalancer && service.status.address().is_none()).then(|| {
        let finding = failing(NO_ADDRESS, Severity::Warning, &meta.reference(&SERVICE), "gets no external address").since(meta.created);
        // It still serves inside the cluster, so it explains only what waits for the address.
        let finding = Finding { causality: Default::default(), ..finding }.in_state("gets no external address").breaking(dependents(meta));
        finding.because("A cloud controller manager or MetalLB gives it one. Check that one runs, and the Service's events.")
    })
}

fn refused(route: &Route) -> Option<Finding> {
    let refusal = route.admission().filter(|admitted| admitted.status == Status::False)?;
    let advice = match refusal.reason.as_str() {
        "HostAlreadyClaimed" => "An older Route has its host. Change the host, or delete that Route.",
        _ => "Correct the Route.",
    };
    let finding =
        failing(NOT_ADMITTED, Severity::Error, &route.metadata.reference(&ROUTE), "is refused by the router");
    Some(
        finding
            .because(Line::toned(Tone::Bad, refusal.explanation()))
            .because(advice)
            .breaking(dependents(&route.metadata)),
    )
}

pub(super) fn lacks_ready_pods(objects: &Objects, service: &Service) -> bool {
    let mut pods = objects.pods.within(&service.metadata.namespace);
    service.has_selector()
        && objects.pods.is_complete()
        && !pods.any(|pod| pod.is_ready() && service.selects(&pod.metadata.labels))
}

/// The Services that lose their last pod with this workload, and the Routes and Ingresses to those.
pub(super) fn without_pods(
    objects: &Objects,
    workload: &ObjectRef,
    labels: &Labels,
    severity: Severity,
) -> Vec<Finding> {
    let (cx, namespace) = (objects.cx, workload.key().namespace);
    let (routes, ingresses) = (cx.read(&all_routes()), cx.read(&all_ingresses()));
    let is_empty = |service: &&Service| {
        service.selects(labels)
            && !objects
                .pods
                .within(&namespace)
                .any(|pod| pod.is_ready() && service.selects(&pod.metadata.labels))
    };
    let mut findings = Vec::new();
    for service in objects.services.within(&namespace).filter(is_empty) {
        let finding = failing(NO_PODS, severity, &service.metadata.reference(&SERVICE), "has no ready pod");
        findings.push(finding.breaking(names(service)).needing([Clue::Object(workload.clone())]));
        let users = entrances(&routes, &ingresses, &namespace)
            .into_iter()
            .filter(|it| it.service == service.metadata.name);
        findings.extend(users.map(|entrance| entrance.without_pods(severity)));
    }
    findings
}
