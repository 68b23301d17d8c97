//! Polls the firing alerts. They are a hint, so nobody waits long for them.

use std::pin::pin;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::Store;
use crate::client::alerts::{self, Outcome};
use crate::client::kube::Cluster;
use crate::model::objects::alert;
use crate::model::objects::k8s::discovery;
use crate::model::objects::openshift::ROUTE;
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::{Lookup, SourceData, SourceState};

const INTERVAL: Duration = Duration::from_secs(30);
/// The source is loading for no longer, which passes while the lists load. A later answer still counts.
const PATIENCE: Duration = Duration::from_millis(1500);

pub async fn keep(cluster: Cluster, store: Store) {
    let feed = alert::feed();
    let state = || store.snapshot().source(&feed).state().clone();
    let has_kinds =
        |snapshot: &Snapshot| *snapshot.source(&discovery::feed()).state() != SourceState::Loading;
    let mut snapshots = store.subscribe();
    let _ = snapshots.wait_for(has_kinds).await.map(drop);
    loop {
        let mut polling = pin!(poll(&cluster, &store));
        let outcome = match timeout(PATIENCE, &mut polling).await {
            Ok(outcome) => outcome,
            Err(_) => {
                if state() == SourceState::Loading {
                    store.set_state(
                        &feed.name,
                        SourceState::NotCollected { reason: "no answer yet".to_owned() },
                    );
                }
                polling.await
            }
        };
        // An alert that can no longer be seen may have ended, so none is kept.
        if let Some(state) = outcome.err().filter(|new| *new != state()) {
            store.edit(&feed.name, |data| *data = SourceData { state, ..SourceData::default() });
        }
        sleep(INTERVAL).await;
    }
}

async fn poll(cluster: &Cluster, store: &Store) -> Outcome<()> {
    let kinds = store.snapshot().source(&discovery::feed());
    match kinds.resource(&ROUTE) {
        Lookup::Found(_) => {}
        Lookup::Absent => return Err(SourceState::not_installed()),
        Lookup::Unknown => {
            return Err(SourceState::NotCollected { reason: "Routes cannot be read".to_owned() });
        }
    }
    let firing = alerts::send(alerts::request(cluster).await?).await?;
    store.fill(&alert::feed(), firing);
    Ok(())
}
