//! Which questions the files answer in full. Only there does finding nothing prove anything.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::Folder;
use crate::model::feed::Query;
use crate::model::object::Kind;
use crate::model::objects::workload::NAMESPACE;
use crate::model::source::SourceState;
use crate::model::text::{count, list};

/// `oc adm inspect` follows references to single objects of these groups, so a folder of them is a sample.
const SAMPLED_GROUPS: [&str; 5] = [
    "rbac.authorization.k8s.io",
    "apiextensions.k8s.io",
    "admissionregistration.k8s.io",
    "security.openshift.io",
    "apps",
];

#[derive(Default)]
pub struct Coverage {
    /// The namespaces in which a kind is whole. The empty name stands for all, and for cluster scope.
    whole: BTreeMap<Kind, BTreeSet<String>>,
    /// What a snapshot says that it asked for.
    listings: Vec<(Query, SourceState)>,
}

impl Coverage {
    pub fn add(&mut self, kind: &Kind, namespace: &str) {
        self.whole.entry(kind.clone()).or_default().insert(namespace.to_owned());
    }

    /// `kubectl get` does not record what it was asked. A list holds several namespaces only with `-A`,
    /// and one with a single namespace may have come from `-n`.
    pub fn add_list(&mut self, places: &BTreeSet<(Kind, String)>) {
        let namespaces: BTreeSet<_> =
            places.iter().map(|(_, name)| name).filter(|name| !name.is_empty()).collect();
        for (kind, namespace) in places {
            self.add(kind, if namespaces.len() > 1 { "" } else { namespace });
        }
    }

    /// `oc adm inspect` writes a file an object, whether it was given a kind or one name.
    pub fn add_folder(&mut self, folder: &Folder, kind: &Kind, objects: usize, is_must_gather: bool) {
        let is_sampled = SAMPLED_GROUPS.contains(&&*kind.group)
            || *kind == NAMESPACE
            || kind.group.is_empty() && !folder.namespace.is_empty();
        if !is_sampled && (objects > 1 || is_must_gather) {
            self.add(kind, &folder.namespace);
        }
    }

    pub fn record(&mut self, query: Query, state: SourceState) {
        self.listings.push((query, state));
    }

    /// A kind that is whole in every namespace is whole. Namespaces without the system's own are a selection.
    pub fn join_namespaces(&mut self, all: &BTreeSet<&str>) {
        if !(all.contains("kube-system") && all.contains("default")) {
            self.whole.remove(&NAMESPACE);
        }
        if self.includes(&Query::all(NAMESPACE)) {
            for namespaces in self.whole.values_mut() {
                if all.iter().all(|name| namespaces.contains(*name)) {
                    namespaces.insert(String::new());
                }
            }
        }
    }

    pub fn recorded(&self, query: &Query) -> Option<&SourceState> {
        self.listings.iter().find(|(asked, _)| asked == query).map(|(_, state)| state)
    }

    pub fn includes(&self, query: &Query) -> bool {
        let is_whole_in = |name: &str| self.whole.get(&query.kind).is_some_and(|whole| whole.contains(name));
        let is_wider = |wide: &Query| {
            let parts = [
                (&wide.namespace, &query.namespace),
                (&wide.labels, &query.labels),
                (&wide.fields, &query.fields),
            ];
            wide.kind == query.kind
                && (query.metadata_only || !wide.metadata_only)
                && parts.iter().all(|(wide, asked)| wide.is_none() || wide == asked)
        };
        is_whole_in("")
            || query.namespace.as_deref().is_some_and(is_whole_in)
            || self.listings.iter().any(|(asked, state)| *state == SourceState::Live && is_wider(asked))
    }

    /// Why a query that found this many objects may have missed some.
    pub fn shortfall(&self, query: &Query, found: usize) -> String {
        match self.whole.get(&query.kind).filter(|_| query.namespace.is_none()) {
            Some(namespaces) if namespaces.len() > 2 => {
                format!("the files have only {}", count(namespaces.len(), "namespace"))
            }
            Some(namespaces) => format!("the files have only namespace {}", list(namespaces, 2)),
            None if found > 0 => "the files have only some".to_owned(),
            None => "not in the files".to_owned(),
        }
    }
}
