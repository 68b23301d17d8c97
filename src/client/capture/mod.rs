//! A dump, a must-gather, an Insights archive or a snapshot in place of a cluster. It knows how much of each kind it holds.

mod api;
mod batch;
mod coverage;
mod dump;
mod files;
mod insights;
mod kinds;
mod layout;
mod load;
mod logs;
mod status;
mod store;
mod terminal;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::api::service;
use self::coverage::Coverage;
use self::logs::Logs;
use self::store::{ObjectStore, Stored};
use crate::model::capture::{Index, Provenance};
use crate::model::input::selector::Selector;
use crate::model::objects::alert::Alert;
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::world::feed::Query;
use crate::model::world::object::{Key, Kind};
use crate::model::world::source::SourceState;
use crate::model::world::target::Target;

pub struct Capture {
    pub provenance: Arc<Provenance>,
    pub target: Target,
    /// Only a snapshot has one.
    pub index: Option<Index>,
    pub kinds: BTreeMap<Kind, ApiResource>,
    /// `Live` if the cluster had no other kinds.
    pub kinds_state: SourceState,
    /// Those that were firing, if the files say.
    pub alerts: Option<Vec<(Key, Alert)>>,
    store: ObjectStore,
    coverage: Coverage,
    logs: Logs,
}

/// The answer to a query. Unless the state is known, the cluster may have had more.
pub struct Selected<'a> {
    pub state: SourceState,
    /// Whether it is live only if a plain `List` was no selection.
    pub is_presumed: bool,
    pub objects: Vec<(&'a Key, &'a Stored)>,
}

impl Capture {
    pub fn has_cluster(&self) -> bool {
        self.index.as_ref().is_none_or(|index| index.target.is_some())
    }

    pub fn select(&self, query: &Query) -> Selected<'_> {
        let is_namespaced = self.kinds.get(&query.kind).is_none_or(|resource| resource.namespaced);
        let recorded = self.coverage.recorded(query);
        let query = Query { namespace: query.namespace.clone().filter(|_| is_namespaced), ..query.clone() };
        let (labels, fields) = (query.labels.as_deref(), query.fields.as_deref());
        let selector = match Selector::parse(labels.unwrap_or_default(), fields.unwrap_or_default()) {
            Ok(selector) => selector,
            Err(reason) => {
                return Selected {
                    state: SourceState::NotCollected { reason },
                    is_presumed: false,
                    objects: Vec::new(),
                };
            }
        };
        let name = selector.name();
        let candidates = self.store.of(&query.kind, query.namespace.as_deref()).filter(|(key, object)| {
            name.is_none_or(|name| key.name == name) && (query.metadata_only || !object.is_metadata_only)
        });
        let is_selected = |object: &Stored| labels.or(fields).is_none() || selector.matches(&object.value());
        let objects: Vec<_> = candidates.filter(|(_, object)| is_selected(object)).collect();
        let is_unique = name.is_some() && (query.namespace.is_some() || !is_namespaced);
        let is_found = is_unique && !objects.is_empty();
        let plural = self
            .kinds
            .get(&query.kind)
            .map_or_else(|| kinds::plural(&query.kind.kind), |it| it.plural.to_string());
        let state = match (recorded, self.coverage.refusal(&query, &plural)) {
            (Some(state), _) => state.clone(),
            _ if is_found => SourceState::Live,
            (_, Some(reason)) => SourceState::NotCollected { reason: reason.to_owned() },
            _ if self.coverage.includes(&query) => SourceState::Live,
            _ if self.lacks(&query.kind) => SourceState::not_installed(),
            _ => SourceState::NotCollected { reason: self.coverage.shortfall(&query, objects.len()) },
        };
        let is_presumed = state == SourceState::Live
            && !is_found
            && self.coverage.includes(&query)
            && !self.coverage.proves(&query);
        Selected { state, is_presumed, objects }
    }

    /// Whether the cluster is known not to have had this kind.
    fn lacks(&self, kind: &Kind) -> bool {
        self.kinds_state == SourceState::Live
            && !self.kinds.contains_key(kind)
            && !self.kinds.contains_key(&ApiResource::group_down(&kind.group).kind)
            && ApiResource::built_in(kind).is_none()
    }
}
