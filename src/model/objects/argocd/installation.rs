//! The objects that show where an Argo CD is installed.

use serde::Deserialize;

use super::windows::{SyncWindow, glob};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::objects::k8s::workload::Workload;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Meta, WithConditions, kinds, objects, or_default};

kinds! {
    "argoproj.io";
    APP_PROJECT = "AppProject";
    APPLICATION_SET = "ApplicationSet";
}

pub fn application_sets() -> Feed<WithConditions> {
    Feed::watch("applicationsets", APPLICATION_SET)
}

pub fn projects() -> Feed<AppProject> {
    Feed::watch("appprojects", APP_PROJECT)
}

pub fn repo_servers() -> Feed<Workload> {
    Feed::watch("argocd-repo-servers", DEPLOYMENT)
        .labels("app.kubernetes.io/component=repo-server,app.kubernetes.io/part-of=argocd")
}

/// For a repo-server without those labels, and for users who may list only one namespace.
pub fn deployments(namespace: &str) -> Feed<Workload> {
    Feed::watch("argocd-deployments", DEPLOYMENT).within(namespace)
}

#[derive(Debug, Clone, Deserialize)]
pub struct AppProject {
    pub metadata: Meta,
    #[serde(default)]
    pub spec: ProjectSpec,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ProjectSpec {
    /// Patterns for the other namespaces whose Applications may use the project.
    #[serde(deserialize_with = "or_default")]
    pub source_namespaces: Vec<String>,
    #[serde(deserialize_with = "or_default")]
    pub sync_windows: Vec<SyncWindow>,
}

impl AppProject {
    pub fn admits(&self, namespace: &str) -> bool {
        self.spec.source_namespaces.iter().any(|pattern| {
            let expression = match pattern.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
                Some(expression) => expression.to_owned(),
                None => glob(pattern),
            };
            regex_lite::Regex::new(&expression).is_ok_and(|regex| regex.is_match(namespace))
        })
    }
}

objects!(AppProject);
