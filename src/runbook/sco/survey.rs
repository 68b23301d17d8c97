//! What of SCO a cluster has, and which row of the brownfield table that is.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{NAME, NAMESPACE};
use crate::model::error::Result;
use crate::model::manifest::created_by;
use crate::model::object::ObjectRef;
use crate::model::objects::crossplane::{FUNCTION, KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PROVIDER};
use crate::model::objects::workload::{CONFIG_MAP, DEPLOYMENT};
use crate::runbook::obstacles::text;
use crate::runbook::scene::Scene;
use crate::runbook::steps;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Component {
    #[strum(to_string = "Argo CD")]
    Argocd,
    Crossplane,
    #[strum(to_string = "provider-kubernetes")]
    ProviderKubernetes,
    #[strum(to_string = "Crossplane functions")]
    Functions,
    #[strum(to_string = "ksp-system")]
    KspSystem,
}

/// The platform can install its own Argo CD, so that is never missing.
const REQUIRED: [Component; 4] =
    [Component::Crossplane, Component::ProviderKubernetes, Component::Functions, Component::KspSystem];

/// Tells an install that upkeel left half done from one that somebody else did, on any machine.
pub fn marker() -> ObjectRef {
    CONFIG_MAP.at("kube-system", "upkeel-sco-install")
}

pub const UNDER_WAY: &str = "under-way";

pub fn marker_manifest() -> Value {
    let metadata = json!({"name": marker().name, "namespace": marker().namespace});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"version": "1", "prerequisites": UNDER_WAY}})
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Situation {
    Bare,
    /// upkeel began the prerequisites, or installed them before an uninstall.
    Resumed,
    Partial,
    NoClaims,
    OnlyConfig,
    Complete,
    Invalid,
}

pub struct Survey<'a> {
    pub present: Vec<Component>,
    pub config: &'a [Value],
    pub plus: &'a [Value],
    marker: Option<&'a Value>,
}

impl<'a> Survey<'a> {
    /// CRDs outlive an uninstall, so a controller counts as present by its Deployment.
    pub fn take(scene: &Scene<'a>) -> Result<Self> {
        let runs = |labels| scene.list_metadata(&DEPLOYMENT, "", labels).map(|found| !found.is_empty());
        let is_kubernetes = |provider: &Value| {
            [&provider["metadata"]["name"], &provider["spec"]["package"]]
                .iter()
                .any(|name| text(name).contains("provider-kubernetes"))
        };
        let namespace = scene.object(&steps::NAMESPACE.named(NAMESPACE));
        let offers_claims =
            scene.serves(&KUBE_STACK_CONFIG).and_then(|config| Ok(config && scene.serves(&KUBE_STACK_PLUS)?));
        // Everything is asked before any answer is needed, so that the looks run side by side.
        let found = [
            (Component::Argocd, runs("app.kubernetes.io/part-of=argocd")),
            (Component::Crossplane, runs("app=crossplane")),
            (
                Component::ProviderKubernetes,
                scene.list(&PROVIDER, "", "").map(|all| all.iter().any(is_kubernetes)),
            ),
            (Component::Functions, scene.list_metadata(&FUNCTION, "", "").map(|all| !all.is_empty())),
            (Component::KspSystem, namespace.and_then(|namespace| Ok(offers_claims? && namespace.is_some()))),
        ];
        let (config, plus) = (scene.list(&KUBE_STACK_CONFIG, "", ""), scene.list(&KUBE_STACK_PLUS, "", ""));
        let marker = scene.object(&marker())?.filter(|marker| created_by(marker) == Some(NAME));
        let mut present = Vec::new();
        for (component, is_there) in found {
            present.extend(is_there?.then_some(component));
        }
        Ok(Self { present, config: config?, plus: plus?, marker })
    }

    pub fn claims(&self) -> impl Iterator<Item = &'a Value> {
        self.config.iter().chain(self.plus)
    }

    pub fn missing(&self) -> Vec<Component> {
        REQUIRED.into_iter().filter(|component| !self.present.contains(component)).collect()
    }

    pub fn situation(&self) -> Situation {
        let is_under_way = self.marker.is_some_and(|marker| marker["data"]["prerequisites"] == UNDER_WAY);
        let was_uninstalled = self.marker.is_some() && self.missing() == [Component::KspSystem];
        match (self.config.is_empty(), self.plus.is_empty()) {
            (true, false) => Situation::Invalid,
            (false, false) => Situation::Complete,
            _ if self.present.is_empty() => Situation::Bare,
            _ if is_under_way || was_uninstalled => Situation::Resumed,
            _ if !self.missing().is_empty() => Situation::Partial,
            (true, true) => Situation::NoClaims,
            (false, true) => Situation::OnlyConfig,
        }
    }
}
