//! The operator's conditions, in the order in which each depends on those before it.

use super::endpoints::Part;
use super::instance::{Instance, PartState};
use crate::model::objects::cert_manager::{CLUSTER_ISSUER, ISSUER};
use crate::model::objects::jumpstarter::spec::Issuing;
use crate::model::text::{Line, Tone};
use crate::model::world::object::{Condition, ObjectRef, Status};

/// Each is named after its condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::Display)]
pub enum Stage {
    CertManagerAvailable,
    IssuerReady,
    ControllerCertificateReady,
    RouterCertificatesReady,
    ControllerDeploymentReady,
    RouterDeploymentsReady,
    ExporterSetControllersReady,
    Ready,
}

#[derive(Debug, Clone)]
pub struct Link {
    pub stage: Stage,
    /// What the operator last said.
    pub condition: Option<Condition>,
    /// What upkeel sees now.
    pub parts: Vec<PartState>,
}

impl Link {
    pub fn is_false(&self) -> bool {
        self.condition.as_ref().is_some_and(|condition| condition.status != Status::True)
    }

    pub fn is_broken(&self) -> bool {
        self.parts.iter().any(PartState::is_broken)
    }

    pub fn state(&self) -> (Tone, String) {
        match &self.condition {
            Some(it) if it.status == Status::True && self.is_broken() => {
                (Tone::Warn, "True, stale".to_owned())
            }
            Some(it) => (it.status.tone(), it.status.to_string()),
            None => (Tone::Dim, "not set".to_owned()),
        }
    }

    pub fn message(&self) -> String {
        match (self.parts.iter().find(|part| part.is_broken()), &self.condition) {
            (Some(part), _) => format!("{}: {}", part.title(), part.note),
            (None, Some(condition)) if condition.message.is_empty() => condition.reason.clone(),
            (None, Some(condition)) => condition.message.clone(),
            (None, None) => String::new(),
        }
    }

    pub fn line(&self) -> Line {
        Line::check(self.state().0, format!("{:<27} ", self.stage)).and(Tone::Dim, self.message())
    }
}

/// The issuer that signs the servers' certificates.
pub fn signing_issuer(it: &Instance) -> Option<ObjectRef> {
    match it.spec.issuing() {
        Issuing::External(issuer) if issuer.kind == "ClusterIssuer" => {
            Some(CLUSTER_ISSUER.named(&issuer.name))
        }
        Issuing::External(issuer) => Some(ISSUER.at(it.namespace, &issuer.name)),
        Issuing::SelfSigned => Some(ISSUER.at(it.namespace, &format!("{}-ca-issuer", it.name))),
        Issuing::Off | Issuing::NoIssuer => None,
    }
}

/// The operator never removes a condition, so those of features that are off are left out.
pub fn links(it: &Instance) -> Vec<Link> {
    let routers = || it.spec.router_indexes().map(Part::Router);
    let issued =
        |part| it.mounted_secret(part).into_iter().flat_map(|name| [it.certificate(&name), it.secret(&name)]);
    let mut stages = Vec::new();
    if it.spec.cert_manager.enabled {
        stages.extend([
            (Stage::CertManagerAvailable, Vec::new()),
            (Stage::IssuerReady, issuer_parts(it)),
            (Stage::ControllerCertificateReady, issued(Part::Controller).collect()),
            (Stage::RouterCertificatesReady, routers().flat_map(issued).collect()),
        ]);
    }
    let manual =
        |part| it.mounted_secret(part).filter(|_| !it.spec.cert_manager.enabled).map(|name| it.secret(&name));
    let running = |part| it.deployment(&it.deployment_name(part));
    stages.extend([
        (
            Stage::ControllerDeploymentReady,
            manual(Part::Controller).into_iter().chain([running(Part::Controller)]).collect(),
        ),
        (
            Stage::RouterDeploymentsReady,
            manual(Part::Router(0)).into_iter().chain(routers().map(running)).collect(),
        ),
    ]);
    let provisioners = it.spec.exporter_sets.provisioners.iter().filter(|it| it.enabled != Some(false));
    let sets: Vec<PartState> = provisioners
        .map(|provisioner| {
            it.deployment(&format!("{}-exporterset-{}", it.name, provisioner.name.replace('.', "-")))
        })
        .collect();
    stages.extend((!sets.is_empty()).then_some((Stage::ExporterSetControllersReady, sets)));
    stages.push((Stage::Ready, Vec::new()));
    let condition = |stage: Stage| it.resource.status.conditions.get(stage.into()).cloned();
    stages.into_iter().map(|(stage, parts)| Link { stage, condition: condition(stage), parts }).collect()
}

fn issuer_parts(it: &Instance) -> Vec<PartState> {
    let mut parts = Vec::new();
    if matches!(it.spec.issuing(), Issuing::SelfSigned) {
        let ca = format!("{}-ca", it.name);
        let root = ISSUER.at(it.namespace, &format!("{}-selfsigned-issuer", it.name));
        parts.extend([it.issuer(root), it.certificate(&ca), it.secret(&ca)]);
    }
    parts.extend(signing_issuer(it).map(|issuer| it.issuer(issuer)));
    parts
}
