//! The kinds that the API server serves.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::model::world::feed::Feed;
use crate::model::world::object::{Key, Kind};
use crate::model::world::source::{Lookup, Source};

/// One item a kind, at its preferred version. A group that is down is an [`ApiResource::is_down`] item.
pub fn feed() -> Feed<ApiResource> {
    Feed::external("discovery")
}

/// A dump does not hold the short names that its server gave.
const SHORT_NAMES: &str = "cj=CronJob cm=ConfigMap co=ClusterOperator csr=CertificateSigningRequest \
    csv=ClusterServiceVersion deploy=Deployment ds=DaemonSet hpa=HorizontalPodAutoscaler ing=Ingress \
    mcp=MachineConfigPool no=Node ns=Namespace pdb=PodDisruptionBudget po=Pod pv=PersistentVolume \
    pvc=PersistentVolumeClaim rs=ReplicaSet sa=ServiceAccount sc=StorageClass sts=StatefulSet svc=Service \
    app=Application cert=Certificate sub=Subscription";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ApiResource {
    #[serde(flatten)]
    pub kind: Kind,
    pub version: Cow<'static, str>,
    pub plural: Cow<'static, str>,
    pub namespaced: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub short_names: Vec<String>,
    /// Reviews and bindings can only be created.
    #[serde(rename = "listable")]
    pub is_listable: bool,
    /// Its group's place in the server's list, from 1, which decides between equal names. 0 if unknown.
    #[serde(default)]
    pub position: usize,
}

impl ApiResource {
    pub fn new(
        kind: Kind,
        version: impl Into<Cow<'static, str>>,
        plural: impl Into<Cow<'static, str>>,
        namespaced: bool,
    ) -> Self {
        Self {
            kind,
            version: version.into(),
            plural: plural.into(),
            namespaced,
            categories: Vec::new(),
            short_names: Vec::new(),
            is_listable: true,
            position: 0,
        }
    }

    /// Stands for a whole group whose kinds could not be listed.
    pub fn group_down(group: &str) -> Self {
        Self::new(Kind { group: group.to_owned().into(), kind: "".into() }, "", "", false)
    }

    pub fn is_down(&self) -> bool {
        self.kind.kind.is_empty()
    }

    pub fn key(&self) -> Key {
        Key::new(&self.kind.group, &self.kind.kind)
    }

    /// Takes what kubectl takes: a kind, plural or short name, alone or with `.group` or `.version.group`.
    pub fn answers_to(&self, typed: &str) -> bool {
        let (word, group) = typed.split_once('.').map_or((typed, None), |(word, group)| (word, Some(group)));
        let usual = SHORT_NAMES.split(' ').filter_map(|pair| pair.split_once('='));
        let usual = usual.filter(|(_, kind)| self.short_names.is_empty() && *kind == self.kind.kind);
        let names = [&*self.kind.kind, &*self.plural].into_iter().chain(usual.map(|(short, _)| short));
        let mut names = names.chain(self.short_names.iter().map(String::as_str));
        let is_version = |it: &str| it.starts_with('v') && it[1..].starts_with(|c: char| c.is_ascii_digit());
        let is_own = |group: &str| {
            group == self.kind.group
                || group.split_once('.').is_some_and(|(it, rest)| is_version(it) && rest == self.kind.group)
        };
        !self.is_down() && names.any(|name| name.eq_ignore_ascii_case(word)) && group.is_none_or(is_own)
    }

    /// `secrets`, `applications.argoproj.io`.
    pub fn qualified_plural(&self) -> String {
        match &*self.kind.group {
            "" => self.plural.to_string(),
            group => format!("{}.{group}", self.plural),
        }
    }

    /// Kinds that every cluster has, whose first list need not wait for discovery.
    pub fn built_in(kind: &Kind) -> Option<Self> {
        let (plural, namespaced) = match (&*kind.group, &*kind.kind) {
            ("", "Node") => ("nodes", false),
            ("", "Namespace") => ("namespaces", false),
            ("", "Secret") => ("secrets", true),
            ("", "ConfigMap") => ("configmaps", true),
            ("", "Service") => ("services", true),
            ("", "Pod") => ("pods", true),
            ("", "Event") => ("events", true),
            ("apps", "Deployment") => ("deployments", true),
            ("certificates.k8s.io", "CertificateSigningRequest") => ("certificatesigningrequests", false),
            _ => return None,
        };
        Some(Self::new(kind.clone(), "v1", plural, namespaced))
    }
}

impl Source<ApiResource> {
    pub fn resource(&self, kind: &Kind) -> Lookup<&ApiResource> {
        match self.find(&kind.group, &kind.kind) {
            Lookup::Absent if self.is_down(kind) => Lookup::Unknown,
            other => other,
        }
    }

    pub fn is_down(&self, kind: &Kind) -> bool {
        self.find(&kind.group, "").found().is_some()
    }
}
