//! What of SCO a cluster has, and which row of the brownfield table that is.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{NAME, NAMESPACE};
pub use crate::model::objects::crossplane::install::{Component, Situation, UNDER_WAY, marker};
use crate::model::objects::crossplane::{FUNCTION, KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PROVIDER, install};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::plans::manifest::created_by;
use crate::model::text::error::Result;
use crate::model::text::json::{RawObject, text};
use crate::runbook::steps;
use crate::runbook::system::System;

/// The marker's field that says whether Argo CD was there before the install.
const ARGOCD: &str = "argocd";
/// The marker's field with the digest of the roots that a chart was given.
pub const TRUSTED_CA: &str = "trustedCa";

pub fn marker_manifest() -> Value {
    let metadata = json!({"name": marker().name, "namespace": marker().namespace});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"version": "1", "prerequisites": UNDER_WAY}})
}

pub struct Survey<'a> {
    pub present: Vec<Component>,
    /// The namespaces in which an Argo CD runs.
    pub argocd: BTreeSet<&'a str>,
    pub config: &'a [Value],
    pub plus: &'a [Value],
    marker: Option<&'a Value>,
}

impl<'a> Survey<'a> {
    /// CRDs outlive an uninstall, so a controller counts as present by its Deployment.
    pub fn take(system: &System<'a>) -> Result<Self> {
        let runs = |labels| system.list_metadata(&DEPLOYMENT, "", labels).map(|found| !found.is_empty());
        let is_kubernetes = |provider: &Value| {
            [&provider["metadata"]["name"], &provider["spec"]["package"]]
                .iter()
                .any(|name| text(name).contains("provider-kubernetes"))
        };
        let argocd = system.list_metadata(&DEPLOYMENT, "", install::ARGOCD_LABELS);
        let namespace = system.object(&steps::NAMESPACE.named(NAMESPACE));
        let offers_claims = system
            .serves(&KUBE_STACK_CONFIG)
            .and_then(|config| Ok(config && system.serves(&KUBE_STACK_PLUS)?));
        // Everything is asked before any answer is needed, so that the inquiries run side by side.
        let found = [
            (Component::Argocd, runs(install::ARGOCD_LABELS)),
            (Component::Crossplane, runs("app=crossplane")),
            (
                Component::ProviderKubernetes,
                system.list(&PROVIDER, "", "").map(|all| all.iter().any(is_kubernetes)),
            ),
            (Component::Functions, system.list_metadata(&FUNCTION, "", "").map(|all| !all.is_empty())),
            (Component::KspSystem, namespace.and_then(|namespace| Ok(offers_claims? && namespace.is_some()))),
        ];
        let (config, plus) = (system.list(&KUBE_STACK_CONFIG, "", ""), system.list(&KUBE_STACK_PLUS, "", ""));
        let marker = system.object(&marker())?.filter(|marker| created_by(marker) == Some(NAME));
        let mut present = Vec::new();
        for (component, is_there) in found {
            present.extend(is_there?.then_some(component));
        }
        let argocd = argocd?.iter().map(|it| it.namespace()).collect();
        Ok(Self { present, argocd, config: config?, plus: plus?, marker })
    }

    pub fn claims(&self) -> impl Iterator<Item = &'a Value> {
        self.config.iter().chain(self.plus)
    }

    pub fn missing(&self) -> Vec<Component> {
        install::missing(&self.present)
    }

    pub fn marked(&self, field: &str) -> Option<&'a str> {
        self.marker?["data"][field].as_str()
    }

    /// Whether an Argo CD runs that no install of SCO made. `is_brownfield` is the user's word for it.
    pub fn has_existing_argocd(&self, is_brownfield: bool) -> bool {
        let unmarked = || is_brownfield || self.situation() == Situation::Partial;
        !self.argocd.is_empty() && self.marked(ARGOCD).map_or_else(unmarked, |origin| origin == "existing")
    }

    pub fn next_marker(&self, is_brownfield: bool, trusted_ca: Option<String>) -> Value {
        let mut marker = marker_manifest();
        marker["data"][ARGOCD] =
            if self.has_existing_argocd(is_brownfield) { "existing" } else { "own" }.into();
        if let Some(digest) = trusted_ca {
            marker["data"][TRUSTED_CA] = digest.into();
        }
        marker
    }

    pub fn situation(&self) -> Situation {
        let marked = self.marked("prerequisites");
        Situation::of(&self.present, !self.config.is_empty(), !self.plus.is_empty(), marked)
    }
}
