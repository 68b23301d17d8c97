//! Live lists of any kind, and the choices that lead to them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::view::{PaneView, SourceView, with_unreadable_rows};
use super::{Session, lock};
use crate::collect::{Store, Task, table};
use crate::domain::Report;
use crate::domain::resources::rows::{Layout, Rows};
use crate::model::objects::k8s::discovery::{self, ApiResource};
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Need;
use crate::model::world::feed::Feed;
use crate::model::world::listing::printer::Printed;
use crate::model::world::listing::{HEADINGS, Heading, Listed, Listing, plural};
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::{Source, SourceState};

/// In a burst of changes, lists are shown this far apart.
const BURST_GAP: Duration = Duration::from_millis(80);

/// A source that lasts as long as somebody looks at it.
struct Borrowed {
    name: String,
    store: Store,
    watcher: Option<Task>,
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        self.watcher = None;
        self.store.remove(&self.name);
    }
}

impl Session {
    /// The namespace of `-n`.
    pub fn namespace(&self) -> Option<&str> {
        self.options.namespace.as_deref()
    }

    /// Shows the list whenever it changes, until it is dropped. It waits for each showing, so that none pile up.
    pub async fn follow_list<F: Future>(&self, listing: &Listing, show: impl Fn(PaneView) -> F) {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        let name = format!("list {}", OPENED.fetch_add(1, Ordering::Relaxed));
        let watcher = lock(&self.analyser).watch(&name, &table::watch(listing));
        let source = Borrowed { name, store: self.store.clone(), watcher };
        let (mut snapshots, mut rows, mut shown) = (self.store.subscribe(), Rows::default(), None);
        loop {
            let snapshot = snapshots.borrow_and_update().clone();
            let revision = snapshot.revision_of(&source.name);
            if shown.replace(revision) != Some(revision) {
                let view = view(listing, &source.name, &snapshot, &mut rows);
                let is_loading = view.is_loading();
                show(view).await;
                if !is_loading {
                    tokio::time::sleep(BURST_GAP).await;
                }
            }
            if snapshots.changed().await.is_err() {
                return;
            }
        }
    }

    /// What discovery knows now.
    pub fn kinds(&self) -> Source<ApiResource> {
        self.store.snapshot().source(&discovery::feed())
    }

    pub async fn kinds_once_loaded(&self) -> Source<ApiResource> {
        let is_loaded =
            |snapshot: &Snapshot| *snapshot.source(&discovery::feed()).state() != SourceState::Loading;
        let _ = self.store.subscribe().wait_for(is_loaded).await;
        self.kinds()
    }

    pub async fn namespaces(&self) -> Result<Vec<String>> {
        let cluster = self.cluster()?;
        cluster.namespace_names().await.map_err(|error| error.explain(&cluster.target().server))
    }
}

fn view(listing: &Listing, name: &str, snapshot: &Snapshot, rows: &mut Rows) -> PaneView {
    let source: Source<Listed> = snapshot.source(&Feed::external(name.to_owned()));
    let sent =
        snapshot.source(&Feed::<Vec<Heading>>::external(name.to_owned())).find("", HEADINGS).found().cloned();
    let first = source.iter().next();
    let heading =
        |it: &Printed| Heading { name: it.name.into(), priority: it.is_wide.into(), ..Heading::default() };
    let printed = || first.and_then(|it| it.printed_as).unwrap_or_default().iter().map(heading).collect();
    let layout = Layout {
        kind: listing.kind.clone(),
        headings: sent.unwrap_or_else(printed),
        shows_namespace: listing.namespace.is_none()
            && first.is_some_and(|it| !it.metadata.namespace.is_empty()),
    };
    let is_namespaced =
        snapshot.source(&discovery::feed()).resource(&listing.kind).found().is_some_and(|it| it.namespaced);
    let place =
        listing.namespace.as_ref().filter(|_| is_namespaced).map(|name| format!(" in namespace {name}"));
    let absent =
        format!("There {} no {}", if listing.name().is_some() { "is" } else { "are" }, listing.title());
    let selector = listing.selector().filter(|_| listing.name().is_none());
    let banner = Vec::from_iter(
        selector.map(|selector| Line::toned(Tone::Dim, format!("Only those with {selector}"))),
    );
    let empty = vec![format!("{absent}{}.", place.unwrap_or_default()).into()];
    let report = Report { table: rows.follow(layout, source), banner, empty, ..Report::default() };
    let sources =
        vec![SourceView { name: plural(&listing.kind), ..SourceView::of(snapshot, name, Need::Required) }];
    PaneView { report: with_unreadable_rows(Arc::new(report), &sources), sources }
}
