//! Lists one source, then follows its changes, and starts again whenever that fails.

use std::convert::Infallible;
use std::time::Duration;

use http::{Method, StatusCode, header};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use super::{Link, Store, table};
use crate::client::kube::{ApiError, ApiResult, Cluster, JSON, METADATA_LIST, collection_path};
use crate::model::objects::k8s::discovery::{self, ApiResource};
use crate::model::text::list;
use crate::model::world::feed::{Item, Query, Watch};
use crate::model::world::listing::{HEADINGS, Heading};
use crate::model::world::object::{Key, or_default};
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::{Lookup, SourceData, SourceState};

/// A small first page puts rows on the screen early.
const FIRST_PAGE: usize = 100;
/// A page is held whole, so pages grow with the list, and only to about this size.
const PAGE_BYTES: usize = 1 << 20;
const LIST_TIMEOUT: Duration = Duration::from_secs(45);
/// A watch that outlasts its end by this long has lost its connection.
const WATCH_GRACE: Duration = Duration::from_secs(4);
const RETRY: Duration = Duration::from_secs(1);
const SLOW_RETRY: Duration = Duration::from_secs(5);
const METADATA: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";

pub struct Watcher {
    pub name: String,
    pub watch: Watch,
    pub cluster: Cluster,
    pub store: Store,
    pub fallback_namespace: Option<String>,
}

#[derive(Deserialize)]
struct Page<'a> {
    #[serde(default)]
    metadata: Header,
    #[serde(borrow, alias = "rows", deserialize_with = "or_default")]
    items: Vec<&'a RawValue>,
    #[serde(rename = "columnDefinitions")]
    headings: Option<Vec<Heading>>,
}

/// The part of any object's or list's metadata that the watcher itself needs.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Header {
    name: String,
    namespace: String,
    resource_version: String,
    r#continue: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AnyObject {
    metadata: Header,
    code: u16,
}

#[derive(Deserialize)]
struct Event<'a> {
    r#type: EventType,
    #[serde(borrow)]
    object: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum EventType {
    Added,
    Modified,
    Deleted,
    Bookmark,
    Error,
}

enum Update {
    Put(Key, Item),
    Unreadable(Key, String),
    Remove(Key),
}

impl Watcher {
    pub async fn run(self, mut link: watch::Receiver<Link>) {
        let mut snapshots = self.store.subscribe();
        loop {
            let state = link.borrow_and_update().clone();
            if let Link::Down(error) = state {
                self.store.set_stale(&self.name, error.message);
                if link.changed().await.is_err() {
                    return;
                }
                continue;
            }
            let served = self.served(&snapshots.borrow_and_update());
            let work = async {
                match &served {
                    // Boxed, as are its rare parts, so that a watcher holds only the state that it is in.
                    Ok(resource) => Box::pin(self.keep_live(resource)).await,
                    Err(state) => self.store.set_state(&self.name, state.clone()),
                }
                std::future::pending::<()>().await;
            };
            let kind_changed = async {
                if ApiResource::built_in(&self.watch.query.kind).is_some() {
                    std::future::pending::<()>().await;
                }
                // Waking on every change of the snapshot would make each update cost one wake a source.
                let pause = if served == Err(SourceState::Loading) { Duration::ZERO } else { RETRY };
                while snapshots.changed().await.is_ok()
                    && self.served(&snapshots.borrow_and_update()) == served
                {
                    sleep(pause).await;
                }
            };
            tokio::select! {
                () = work => {}
                () = kind_changed => {}
                closed = async { link.wait_for(|link| matches!(link, Link::Down(_))).await.is_err() } => if closed { return },
            }
        }
    }

    /// The resource to watch, or the state that the source has without one.
    fn served(&self, snapshot: &Snapshot) -> Result<ApiResource, SourceState> {
        let kind = &self.watch.query.kind;
        if let Some(resource) = ApiResource::built_in(kind) {
            return Ok(resource);
        }
        let discovery = snapshot.source(&discovery::feed());
        match (discovery.resource(kind), discovery.state()) {
            // A new group moves the others down the list, which is no reason to list them again.
            (Lookup::Found(resource), _) => Ok(ApiResource { position: 0, ..resource.clone() }),
            (Lookup::Absent, _) => Err(SourceState::not_installed()),
            (Lookup::Unknown, SourceState::Live) => {
                let reason = format!("the API group {} is down", kind.group);
                Err(match snapshot.data(&self.name).map(|data| &data.state) {
                    Some(SourceState::Stale { since, .. }) => SourceState::Stale { since: *since, reason },
                    _ => SourceState::Stale { since: self.store.clock.now(), reason },
                })
            }
            (Lookup::Unknown, state) => Err(state.clone()),
        }
    }

    async fn keep_live(&self, resource: &ApiResource) {
        let query = &self.watch.query;
        loop {
            let Err(mut error) = self.follow(resource, std::slice::from_ref(query), SourceState::Live).await;
            if error.is(StatusCode::FORBIDDEN) {
                let Err(partial) = Box::pin(self.forbidden(resource)).await else { continue };
                error = partial;
            }
            if error.is(StatusCode::NOT_FOUND) && ApiResource::built_in(&query.kind).is_none() {
                self.store.set_state(&self.name, SourceState::not_installed());
            } else {
                self.store.set_stale(&self.name, error.explain(&self.cluster.target().server).message);
            }
            sleep(RETRY).await;
        }
    }

    /// Shows the namespaces that the user has rights in, until those change. The source stays forbidden.
    async fn forbidden(&self, resource: &ApiResource) -> ApiResult<()> {
        let query = &self.watch.query;
        let place = match &query.namespace {
            Some(namespace) => format!(" in namespace {namespace}"),
            None if resource.namespaced => " in all namespaces".to_owned(),
            None => String::new(),
        };
        let reason = format!("needs list and watch on {}{place}", resource.qualified_plural());
        let readable = || self.cluster.readable_namespaces(resource, self.fallback_namespace.as_deref());
        let names =
            if resource.namespaced && query.namespace.is_none() { readable().await } else { Vec::new() };
        if !names.is_empty() {
            let verb = if names.len() == 1 { "is" } else { "are" };
            let state =
                SourceState::Forbidden { reason: format!("{reason}; only {} {verb} shown", list(&names, 3)) };
            let narrow = |name: &String| Query { namespace: Some(name.clone()), ..query.clone() };
            let queries: Vec<_> = names.iter().map(narrow).collect();
            let rights_changed = async {
                sleep(SLOW_RETRY).await;
                while !self.cluster.may_list(resource, query).await && readable().await == names {
                    sleep(SLOW_RETRY).await;
                }
            };
            tokio::select! {
                Err(error) = self.follow(resource, &queries, state) => if !error.is(StatusCode::FORBIDDEN) {
                    return Err(error);
                },
                () = rights_changed => return Ok(()),
            }
        }
        self.store.set_state(&self.name, SourceState::Forbidden { reason });
        sleep(SLOW_RETRY).await;
        Ok(())
    }

    /// The queries are for different namespaces, and fill the source together.
    async fn follow(
        &self,
        resource: &ApiResource,
        queries: &[Query],
        state: SourceState,
    ) -> ApiResult<Infallible> {
        loop {
            let (mut listed, mut watches) = (SourceData::default(), Vec::new());
            for query in queries {
                let version = Box::pin(self.list(resource, query, &mut listed)).await?;
                watches.push(Box::pin(self.watch_from(resource, query, version)));
            }
            self.store.edit(&self.name, |data| *data = SourceData { state: state.clone(), ..listed });
            let error = futures::future::select_all(watches).await.0;
            tracing::debug!("the watch of source {} ended: {error}", self.name);
            if error.is(StatusCode::FORBIDDEN) || error.is(StatusCode::METHOD_NOT_ALLOWED) {
                // A user who may list but not watch is served by listing again.
                sleep(SLOW_RETRY).await;
            } else if error.is(StatusCode::TOO_MANY_REQUESTS) {
                sleep(RETRY).await;
            } else if error.is(StatusCode::GONE) {
                sleep(RETRY / 10).await;
            } else {
                return Err(error);
            }
        }
    }

    /// A first list shows page by page. A later one is swapped in whole, so rows never flicker.
    async fn list(
        &self,
        resource: &ApiResource,
        query: &Query,
        listed: &mut SourceData,
    ) -> ApiResult<String> {
        let is_first =
            self.store.snapshot().data(&self.name).is_none_or(|data| data.state == SourceState::Loading);
        let accept = [(header::ACCEPT, form(query, METADATA_LIST))];
        let (mut next, mut limit) = (String::new(), FIRST_PAGE);
        loop {
            let path =
                collection_path(resource, query, &[("limit", &limit.to_string()), ("continue", &next)]);
            let reply = self.cluster.fetch(Method::GET, &path, &accept, Vec::new(), LIST_TIMEOUT).await?;
            let page: Page = serde_json::from_slice(reply.body()).map_err(|_| ApiError::not_json())?;
            page.items.iter().for_each(|object| self.decode(object).0.apply(listed));
            let most = page.items.len() * PAGE_BYTES / reply.body().len();
            limit = (listed.items.len() / 2).min(most).max(FIRST_PAGE);
            listed.items.extend(page.headings.map(|headings| (Key::new("", HEADINGS), Item::new(headings))));
            next = page.metadata.r#continue;
            if next.is_empty() {
                return Ok(page.metadata.resource_version);
            }
            if is_first {
                self.store.edit(&self.name, |data| *data = listed.clone());
            }
        }
    }

    async fn watch_from(&self, resource: &ApiResource, query: &Query, mut version: String) -> ApiError {
        loop {
            let not_before = Instant::now() + RETRY;
            if let Err(error) = self.watch_once(resource, query, &mut version).await {
                return error;
            }
            sleep_until(not_before).await;
        }
    }

    async fn watch_once(&self, resource: &ApiResource, query: &Query, version: &mut String) -> ApiResult<()> {
        let length = self.cluster.watch_length();
        let seconds = length.as_secs().to_string();
        let parameters = [
            ("watch", "true"),
            ("allowWatchBookmarks", "true"),
            ("timeoutSeconds", &seconds),
            ("resourceVersion", version),
        ];
        let path = collection_path(resource, query, &parameters);
        let end = Instant::now() + length;
        let deadline = || end.max(Instant::now()) + WATCH_GRACE;
        let silent = |_| self.cluster.fell_silent(length + WATCH_GRACE);
        let opening = self.cluster.lines(&path, form(query, METADATA));
        let mut lines = timeout_at(deadline(), opening).await.map_err(silent)??;
        while let Some(batch) = timeout_at(deadline(), lines.next()).await.map_err(silent)?? {
            let mut updates = Vec::new();
            let mut events = batch.lines().filter(|line| !line.trim().is_empty());
            let outcome = events
                .try_for_each(|line| self.read_event(line, version).map(|update| updates.extend(update)));
            if !updates.is_empty() {
                self.store.edit(&self.name, |data| updates.into_iter().for_each(|update| update.apply(data)));
            }
            outcome?;
        }
        Ok(())
    }

    fn read_event(&self, line: &str, version: &mut String) -> ApiResult<Option<Update>> {
        let event: Event = serde_json::from_str(line).map_err(|_| ApiError::not_json())?;
        let (update, seen) = match event.r#type {
            EventType::Added | EventType::Modified => {
                let (update, seen) = self.decode(event.object);
                (Some(update), seen)
            }
            EventType::Deleted if self.watch.query.as_table => match self.decode(event.object) {
                (Update::Put(key, _) | Update::Unreadable(key, _) | Update::Remove(key), seen) => {
                    (Some(Update::Remove(key)), seen)
                }
            },
            EventType::Deleted => {
                let header = any_object(event.object).metadata;
                (Some(Update::Remove(Key::new(&header.namespace, &header.name))), header.resource_version)
            }
            EventType::Bookmark => (None, any_object(event.object).metadata.resource_version),
            EventType::Error => {
                let code =
                    StatusCode::from_u16(any_object(event.object).code).unwrap_or(StatusCode::BAD_GATEWAY);
                return Err(ApiError::from_reply(code, event.object.get().as_bytes()));
            }
        };
        if !seen.is_empty() {
            *version = seen;
        }
        Ok(update)
    }

    /// An object of an unexpected shape is one marked item. serde's message could quote a secret.
    fn decode(&self, object: &RawValue) -> (Update, String) {
        let decoded = match self.watch.query.as_table {
            true => table::decode(object.get(), self.store.clock.now()),
            false => (self.watch.decode)(object.get()),
        };
        match decoded {
            Ok(decoded) => (Update::Put(decoded.key, decoded.item), decoded.resource_version),
            Err(_) => {
                let header = any_object(object).metadata;
                let reason = "one of its fields has an unexpected type".to_owned();
                (
                    Update::Unreadable(Key::new(&header.namespace, &header.name), reason),
                    header.resource_version,
                )
            }
        }
    }
}

fn form(query: &Query, metadata: &'static str) -> &'static str {
    match query {
        Query { as_table: true, .. } => table::ACCEPT,
        Query { metadata_only: true, .. } => metadata,
        _ => JSON,
    }
}

fn any_object(object: &RawValue) -> AnyObject {
    serde_json::from_str(object.get()).unwrap_or_default()
}

impl Update {
    fn apply(self, data: &mut SourceData) {
        match self {
            Self::Put(key, item) => {
                data.unreadable.remove(&key);
                data.items.insert(key, item);
            }
            Self::Unreadable(key, reason) => {
                data.items.remove(&key);
                data.unreadable.insert(key, reason);
            }
            Self::Remove(key) => {
                data.items.remove(&key);
                data.unreadable.remove(&key);
            }
        }
    }
}
