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
