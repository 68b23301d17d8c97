//! Which questions the files answer in full. Only there does finding nothing prove anything.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::layout::Folder;
use super::terminal::Refusal;
use crate::model::objects::k8s::NAMESPACE;
use crate::model::text::{count, list};
use crate::model::world::feed::Query;
use crate::model::world::object::Kind;
use crate::model::world::source::SourceState;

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
    /// The namespaces in which a kind is whole, or may be. The empty name stands for all, and for cluster scope.
    whole: Places,
    /// Those of them that do not rest on a plain `List`, which may be a selection by name or label.
    proven: Places,
    /// What a snapshot says that it asked for, and whether that rests on a plain `List`.
    listings: Vec<(Query, SourceState, bool)>,
    /// The server's errors, each with the time of its file.
    refusals: Vec<(Refusal, Option<Timestamp>)>,
    /// The time of each kind's newest whole list.
    listed: BTreeMap<Kind, Option<Timestamp>>,
}

type Places = BTreeMap<Kind, BTreeSet<String>>;

/// `kubectl get` does not record what it was asked. A list holds several namespaces only with `-A`,
/// and one with a single namespace may have come from `-n`.
pub fn reach_of_list(places: BTreeSet<(Kind, String)>) -> BTreeSet<(Kind, String)> {
    let namespaces: BTreeSet<_> =
        places.iter().map(|(_, name)| name).filter(|name| !name.is_empty()).collect();
    if namespaces.len() > 1 {
        places.into_iter().map(|(kind, _)| (kind, String::new())).collect()
    } else {
        places
    }
}

/// `oc adm inspect` writes a file an object, whether it was given a kind or one name.
pub fn is_whole_folder(folder: &Folder, kind: &Kind, objects: usize, is_must_gather: bool) -> bool {
    let is_sampled = SAMPLED_GROUPS.contains(&&*kind.group)
        || *kind == NAMESPACE
        || kind.group.is_empty() && !folder.namespace.is_empty();
    !is_sampled && (objects > 1 || is_must_gather)
}

impl Coverage {
    pub fn add(&mut self, kind: &Kind, namespace: &str, is_proven: bool, modified: Option<Timestamp>) {
        for places in [Some(&mut self.whole), is_proven.then_some(&mut self.proven)].into_iter().flatten() {
            places.entry(kind.clone()).or_default().insert(namespace.to_owned());
        }
        let listed = self.listed.entry(kind.clone()).or_default();
        *listed = modified.max(*listed);
    }

    pub fn refuse(&mut self, refusal: Refusal, modified: Option<Timestamp>) {
        self.refusals.push((refusal, modified));
    }

    /// The reason, if the server refused this query or a part of it, and no later file makes up for that.
    pub fn refusal(&self, query: &Query, plural: &str) -> Option<&str> {
        let Kind { group, .. } = &query.kind;
        let fits = |Refusal { resource, namespace, .. }: &Refusal| {
            resource.split_once('.').unwrap_or((resource, "")) == (plural, group)
                && (namespace.is_empty() || query.namespace.as_ref().is_none_or(|asked| asked == namespace))
        };
        let is_outdated = |time| self.listed.get(&query.kind).is_some_and(|listed| listed > time);
        let standing = self.refusals.iter().find(|(refusal, time)| fits(refusal) && !is_outdated(time));
        standing.map(|(refusal, _)| &*refusal.reason)
    }

    pub fn record(&mut self, query: Query, state: SourceState, is_presumed: bool) {
        self.listings.push((query, state, is_presumed));
    }

    /// A kind that is whole in every namespace is whole. Namespaces without the system's own are a selection.
    pub fn join_namespaces(&mut self, all: &BTreeSet<&str>) {
        if !(all.contains("kube-system") && all.contains("default")) {
            self.whole.remove(&NAMESPACE);
            self.proven.remove(&NAMESPACE);
        }
        for places in [&mut self.whole, &mut self.proven] {
            let has_all = places.contains_key(&NAMESPACE);
            for namespaces in places.values_mut().filter(|_| has_all) {
                if all.iter().all(|name| namespaces.contains(*name)) {
                    namespaces.insert(String::new());
                }
            }
        }
    }

    pub fn recorded(&self, query: &Query) -> Option<&SourceState> {
        self.listings.iter().find(|(asked, ..)| asked == query).map(|(_, state, _)| state)
    }

    pub fn includes(&self, query: &Query) -> bool {
        self.answers(query, &self.whole, true)
    }

    /// Whether it is included even if every plain `List` was a selection.
    pub fn proves(&self, query: &Query) -> bool {
        self.answers(query, &self.proven, false)
    }

    fn answers(&self, query: &Query, places: &Places, may_presume: bool) -> bool {
        let is_whole_in = |name: &str| places.get(&query.kind).is_some_and(|whole| whole.contains(name));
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
            || self.listings.iter().any(|(asked, state, is_presumed)| {
                *state == SourceState::Live && is_wider(asked) && (may_presume || !is_presumed)
            })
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
