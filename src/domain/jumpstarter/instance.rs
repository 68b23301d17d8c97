//! One Jumpstarter, and the live state of each object that belongs to it.

use jiff::Timestamp;

use super::chain::{self, Link};
use super::endpoints::{self, Effective, Exposure, Part};
use super::platform::Platform;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::cert_manager::{self, CERTIFICATE, CLUSTER_ISSUER, Certificate, Issuer};
use crate::model::objects::certificate::CertificateFacts;
use crate::model::objects::jumpstarter::spec::Spec;
use crate::model::objects::jumpstarter::{self, JUMPSTARTER, Jumpstarter};
use crate::model::objects::k8s::pod::{LogQuery, Pod};
use crate::model::objects::k8s::workload::Workload;
use crate::model::objects::k8s::{DEPLOYMENT, SECRET, ingress, secret, service};
use crate::model::objects::openshift::routing;
use crate::model::rule::Rule;
use crate::model::text::{Line, Tone, list};
use crate::model::world::context::Context;
use crate::model::world::object::{Condition, Conditions, ObjectRef, Status};
use crate::model::world::source::{Lookup, Source};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Health {
    Good,
    /// It exists and has not been judged yet.
    Pending,
    Missing,
    Bad,
    /// The operator takes it for sound, and clients do not.
    Expired,
    Unknown,
}

/// An object and its live state.
#[derive(Debug, Clone)]
pub struct PartState {
    pub object: ObjectRef,
    pub health: Health,
    pub note: String,
    pub since: Option<Timestamp>,
    pub logs: Option<LogQuery>,
}

impl PartState {
    pub fn is_broken(&self) -> bool {
        matches!(self.health, Health::Missing | Health::Bad)
    }

    pub fn title(&self) -> String {
        format!("{} {}", self.object.kind, self.object.name)
    }

    pub fn state(&self) -> (Tone, &'static str) {
        match self.health {
            Health::Good => (Tone::Good, "ready"),
            Health::Pending => (Tone::Warn, "pending"),
            Health::Missing => (Tone::Bad, "missing"),
            Health::Bad => (Tone::Bad, "not ready"),
            Health::Expired => (Tone::Bad, "expired"),
            Health::Unknown => (Tone::Dim, "unknown"),
        }
    }

    pub fn line(&self) -> Line {
        Line::check(self.state().0, format!("{}: {}", self.title(), self.note))
    }
}

type Judgement = (Health, String, Option<Timestamp>);

fn part<T: Send + Sync + 'static>(
    cx: &Context,
    source: &Source<T>,
    object: ObjectRef,
    judge: impl FnOnce(&T) -> Judgement,
) -> PartState {
    let key = object.key();
    let (health, note, since) = match source.find(&key.namespace, &key.name) {
        Lookup::Found(item) => judge(item),
        Lookup::Absent => (Health::Missing, "it does not exist".to_owned(), None),
        Lookup::Unknown => (Health::Unknown, format!("cannot tell: {}", source.state().label(cx.now)), None),
    };
    PartState { object, health, note, since, logs: None }
}

fn by_condition(conditions: &Conditions, name: &str) -> Judgement {
    match conditions.get(name) {
        Some(it) if it.status == Status::True => (Health::Good, it.explanation(), it.since),
        Some(it) => (Health::Bad, it.explanation(), it.since),
        None => (Health::Bad, format!("it has no {name} condition yet"), None),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freshness {
    Current,
    Empty,
    Outdated { observed: i64, generation: i64 },
}

pub struct Instance<'a> {
    pub cx: &'a Context<'a>,
    pub resource: &'a Jumpstarter,
    pub spec: &'a Spec,
    pub name: &'a str,
    pub namespace: &'a str,
    pub platform: &'a Platform,
    pub endpoints: Vec<Effective>,
    pub links: Vec<Link>,
}

impl<'a> Instance<'a> {
    pub fn new(cx: &'a Context<'a>, resource: &'a Jumpstarter, platform: &'a Platform) -> Self {
        let (spec, name, namespace) = (&resource.spec, &resource.metadata.name, &resource.metadata.namespace);
        let endpoints = endpoints::effective(name, namespace, spec, platform);
        let mut instance =
            Self { cx, resource, spec, name, namespace, platform, endpoints, links: Vec::new() };
        instance.links = chain::links(&instance);
        instance
    }

    pub fn reference(&self) -> ObjectRef {
        self.resource.metadata.reference(&JUMPSTARTER)
    }

    /// A finding whose cause is the instance itself.
    pub fn finding(&self, rule: Rule, severity: Severity, summary: impl Into<String>) -> Finding {
        Finding::new(rule, severity, self.reference(), summary)
    }

    pub fn ready(&self) -> Option<&Condition> {
        self.resource.status.conditions.get("Ready")
    }

    /// Only Ready is written every time: a disabled feature's conditions keep an old generation.
    pub fn freshness(&self) -> Freshness {
        match (self.ready().map(|ready| ready.observed_generation), self.resource.metadata.generation) {
            (None, _) => Freshness::Empty,
            (Some(Some(observed)), Some(generation)) if observed < generation => {
                Freshness::Outdated { observed, generation }
            }
            _ => Freshness::Current,
        }
    }

    /// The gRPC servers.
    pub fn servers(&self) -> impl Iterator<Item = Part> + use<> {
        std::iter::once(Part::Controller).chain(self.spec.router_indexes().map(Part::Router))
    }

    pub fn mounted_secret(&self, part: Part) -> Option<String> {
        part.mounted_secret(self.name, self.spec)
    }

    pub fn deployment_name(&self, part: Part) -> String {
        format!("{}-{}", self.name, part.name())
    }

    pub fn deployments(&self) -> Source<Workload> {
        self.cx.read(&jumpstarter::deployments(self.namespace))
    }

    pub fn secrets(&self) -> Source<secret::TlsSecret> {
        self.cx.read(&secret::secrets(self.namespace))
    }

    pub fn certificates(&self) -> Source<Certificate> {
        self.cx.hint(&cert_manager::certificates(self.namespace))
    }

    pub fn issuers(&self, issuer: &ObjectRef) -> Source<Issuer> {
        if issuer.kind == CLUSTER_ISSUER {
            self.cx.read(&cert_manager::cluster_issuers())
        } else {
            self.cx.read(&cert_manager::issuers(self.namespace))
        }
    }

    pub fn certificate_in(&self, secret: &str) -> Option<CertificateFacts> {
        self.secrets().find(self.namespace, secret).found()?.certificate.clone()
    }

    pub fn pods_of(&self, deployment: &Workload) -> Vec<Pod> {
        let is_its = |pod: &&Pod| pod.metadata.deleted.is_none() && deployment.selects(&pod.metadata);
        self.cx.hint(&jumpstarter::pods(self.namespace)).iter().filter(is_its).cloned().collect()
    }

    pub fn issuer(&self, issuer: ObjectRef) -> PartState {
        part(self.cx, &self.issuers(&issuer), issuer, |it| by_condition(&it.status.conditions, "Ready"))
    }

    pub fn certificate(&self, name: &str) -> PartState {
        part(self.cx, &self.certificates(), CERTIFICATE.at(self.namespace, name), |certificate| {
            let (health, note, since) = by_condition(&certificate.status.conditions, "Ready");
            (health, certificate.failure().unwrap_or(note), since)
        })
    }

    pub fn secret(&self, name: &str) -> PartState {
        part(self.cx, &self.secrets(), SECRET.at(self.namespace, name), |secret| {
            let (health, note) = match (secret.missing_key(), &secret.certificate) {
                (Some(key), _) => (Health::Bad, format!("it has no {key}")),
                (None, Some(facts)) if self.cx.has_passed(facts.not_after) => {
                    (Health::Expired, facts.expiry(self.cx.now))
                }
                (None, Some(facts)) if facts.names.is_empty() => (Health::Good, facts.expiry(self.cx.now)),
                (None, Some(facts)) => {
                    (Health::Good, format!("{}, for {}", facts.expiry(self.cx.now), list(&facts.names, 6)))
                }
                (None, None) => (Health::Pending, "its tls.crt is not a readable certificate".to_owned()),
            };
            (health, note, secret.metadata.created)
        })
    }

    pub fn deployment(&self, name: &str) -> PartState {
        let deployments = self.deployments();
        let state = part(self.cx, &deployments, DEPLOYMENT.at(self.namespace, name), |deployment| {
            let (health, note, since) = by_condition(&deployment.status.conditions, "Available");
            let trouble =
                || self.pods_of(deployment).into_iter().find_map(|pod| Some(pod.trouble()?.to_string()));
            let refused = deployment.refusal().map(Condition::explanation);
            match health {
                Health::Good => {
                    (health, format!("{} available", deployment.status.available_replicas), since)
                }
                _ => (health, refused.or_else(trouble).unwrap_or(note), since),
            }
        });
        PartState { logs: deployments.find(self.namespace, name).found().map(Workload::logs), ..state }
    }

    /// The Routes, Ingresses and Services of an endpoint.
    pub fn carriers(&self, endpoint: &Effective) -> Vec<PartState> {
        let objects = endpoint.objects(self.namespace, self.platform).into_iter();
        objects.map(|(way, object)| self.carrier(way, object)).collect()
    }

    fn carrier(&self, way: Exposure, object: ObjectRef) -> PartState {
        let (cx, namespace) = (self.cx, self.namespace);
        match way {
            Exposure::Route => part(cx, &cx.read(&routing::routes(namespace)), object, |route| {
                let (health, note) = match route.admission() {
                    Some(verdict) if verdict.status == Status::True => (Health::Good, "admitted".to_owned()),
                    Some(verdict) => (Health::Bad, verdict.explanation()),
                    None => (Health::Pending, "no router has admitted it yet".to_owned()),
                };
                (health, note, route.metadata.created)
            }),
            // Many ingress controllers serve an Ingress without ever giving it an address.
            Exposure::Ingress => part(cx, &cx.read(&ingress::ingresses(namespace)), object, |ingress| {
                let (health, note) = match ingress.status.address() {
                    Some(at) => (Health::Good, format!("at {at}")),
                    None => (Health::Unknown, "it exists, but shows no address".to_owned()),
                };
                (health, note, ingress.metadata.created)
            }),
            _ => part(cx, &cx.read(&service::services(namespace)), object, |service| {
                let port = service.spec.ports.first().cloned().unwrap_or_default();
                let (health, note) = match (way, service.status.address(), port.node_port) {
                    (Exposure::LoadBalancer, Some(at), _) => {
                        (Health::Good, format!("at {at}, port {}", port.port))
                    }
                    (Exposure::LoadBalancer, None, _) => {
                        (Health::Pending, "it has no address yet".to_owned())
                    }
                    (_, _, Some(node_port)) => (Health::Good, format!("node port {node_port}")),
                    _ => (Health::Good, format!("port {}", port.port)),
                };
                (health, note, service.metadata.created)
            }),
        }
    }

    /// The operator's own Deployment.
    pub fn operator(&self) -> Lookup<PartState> {
        let operators = self.cx.hint(&jumpstarter::operators());
        let running = operators.iter().max_by_key(|it| it.status.conditions.is_true("Available"));
        match running {
            Some(operator) => {
                let (mut health, mut note, since) = by_condition(&operator.status.conditions, "Available");
                if operator.spec.replicas == Some(0) {
                    (health, note) = (Health::Bad, "it is scaled to 0".to_owned());
                }
                let object = operator.metadata.reference(&DEPLOYMENT);
                Lookup::Found(PartState { object, health, note, since, logs: Some(operator.logs()) })
            }
            None if operators.is_complete() => Lookup::Absent,
            None => Lookup::Unknown,
        }
    }

    pub fn operator_logs(&self) -> Option<LogQuery> {
        self.operator().found()?.logs
    }
}
