//! What an Application has deployed, and how its last operation went.

use std::borrow::Cow;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::model::text::Tone;
use crate::model::world::object::{Kind, ObjectRef, or_default};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, strum::Display)]
pub enum Phase {
    /// The controller has not taken it up yet.
    Requested,
    Running,
    Retrying,
    Terminating,
    Succeeded,
    Failed,
    Error,
    #[default]
    Unknown,
}

impl Phase {
    pub(super) fn of(phase: &str, retries: u64) -> Self {
        match phase {
            "Running" if retries > 0 => Self::Retrying,
            "Running" => Self::Running,
            "Terminating" => Self::Terminating,
            "Succeeded" => Self::Succeeded,
            "Failed" => Self::Failed,
            "Error" => Self::Error,
            _ => Self::Unknown,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Requested | Self::Running => Tone::Accent,
            Self::Retrying | Self::Terminating | Self::Unknown => Tone::Warn,
            Self::Succeeded => Tone::Good,
            Self::Failed | Self::Error => Tone::Bad,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct LastOperation {
    pub phase: Phase,
    #[serde(rename = "startedAt")]
    pub started: Option<Timestamp>,
    #[serde(rename = "finishedAt")]
    pub finished: Option<Timestamp>,
    pub by: String,
    pub message: String,
}

/// One of an Application's resources, or a hook of its last sync that went wrong.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Managed {
    #[serde(flatten)]
    pub object: ObjectRef,
    pub sync: Cow<'static, str>,
    /// Since 3.0, Argo CD leaves it empty by default.
    pub health: Cow<'static, str>,
    /// The source no longer has it.
    #[serde(rename = "requiresPruning")]
    pub is_surplus: bool,
    #[serde(rename = "hook")]
    pub is_hook: bool,
    /// Whether the last sync failed on it.
    #[serde(rename = "failed")]
    pub has_failed: bool,
    pub message: String,
}

/// An entry of `status.resources`, or of a sync's results.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct RawManaged {
    group: String,
    kind: String,
    namespace: String,
    name: String,
    status: String,
    #[serde(deserialize_with = "or_default")]
    health: RawHealth,
    requires_pruning: bool,
    hook: bool,
    hook_type: String,
    hook_phase: String,
    message: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawHealth {
    status: String,
    message: String,
}

/// A cluster repeats these for each of its many resources, so they get no copy of their own.
fn word(text: &str) -> Cow<'static, str> {
    const COMMON: [&str; 14] = [
        "Synced",
        "Healthy",
        "apps",
        "Deployment",
        "Service",
        "ConfigMap",
        "Secret",
        "ServiceAccount",
        "rbac.authorization.k8s.io",
        "Role",
        "RoleBinding",
        "ClusterRole",
        "ClusterRoleBinding",
        "OutOfSync",
    ];
    COMMON.into_iter().find(|common| *common == text).map_or_else(|| text.to_owned().into(), Cow::Borrowed)
}

impl RawManaged {
    fn object(&self) -> ObjectRef {
        Kind { group: word(&self.group), kind: word(&self.kind) }.at(&self.namespace, &self.name)
    }

    fn has_failed(&self) -> bool {
        self.status == "SyncFailed" || matches!(&*self.hook_phase, "Failed" | "Error")
    }
}

impl Managed {
    /// `safe` strikes the secrets from a message.
    pub(super) fn all(
        listed: Vec<RawManaged>,
        results: &[RawManaged],
        safe: impl Fn(&str) -> String,
    ) -> Vec<Self> {
        let of = |raw: RawManaged| Self {
            object: raw.object(),
            message: if raw.health.status == "Healthy" { String::new() } else { safe(&raw.health.message) },
            sync: word(&raw.status),
            health: word(&raw.health.status),
            is_surplus: raw.requires_pruning && !raw.hook,
            is_hook: raw.hook,
            has_failed: false,
        };
        // `collect` would keep the raw list's allocation, which is twice the size.
        let mut all = Vec::with_capacity(listed.len());
        all.extend(listed.into_iter().map(of));
        for result in results.iter().filter(|result| result.has_failed()) {
            let object = result.object();
            let at = all.iter().position(|it: &Self| it.object == object).unwrap_or_else(|| {
                all.push(Self { object, is_hook: !result.hook_type.is_empty(), ..of(RawManaged::default()) });
                all.len() - 1
            });
            (all[at].has_failed, all[at].message) = (true, safe(&result.message));
        }
        all
    }

    pub fn is_out_of_sync(&self) -> bool {
        self.sync == "OutOfSync"
    }
}
