//! The parts of an SCO install, and which row of the brownfield table they make.

use serde::Deserialize;

use crate::model::objects::k8s::CONFIG_MAP;
use crate::model::world::object::ObjectRef;

pub const NAMESPACE: &str = "ksp-system";
pub const UNDER_WAY: &str = "under-way";
pub const ARGOCD_LABELS: &str = "app.kubernetes.io/part-of=argocd";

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

pub fn missing(present: &[Component]) -> Vec<Component> {
    REQUIRED.into_iter().filter(|component| !present.contains(component)).collect()
}

/// Tells an install that upkeel left half done from one that somebody else did, on any machine.
pub fn marker() -> ObjectRef {
    CONFIG_MAP.at("kube-system", "upkeel-sco-install")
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

impl Situation {
    /// `marked` is the `prerequisites` field of the [`marker`], if there is one.
    pub fn of(present: &[Component], has_config: bool, has_plus: bool, marked: Option<&str>) -> Self {
        let missing = missing(present);
        let was_uninstalled = marked.is_some() && missing == [Component::KspSystem];
        match (has_config, has_plus) {
            (false, true) => Self::Invalid,
            (true, true) => Self::Complete,
            _ if present.is_empty() => Self::Bare,
            _ if marked == Some(UNDER_WAY) || was_uninstalled => Self::Resumed,
            _ if !missing.is_empty() => Self::Partial,
            (false, false) => Self::NoClaims,
            (true, false) => Self::OnlyConfig,
        }
    }
}
