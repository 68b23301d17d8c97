//! Repeats discovery. That finds new kinds, and doubles as the check that the server still answers:
//! a watch on a server that hangs just stays quiet.

use std::time::Duration;

use http::StatusCode;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::{Store, Task};
use crate::client::kube::{ApiResult, Cluster, Discoverer};
use crate::model::objects::k8s::discovery::{self, ApiResource};
use crate::model::objects::k8s::identity;
use crate::model::text::error::{Error, Exit};
use crate::model::world::object::Key;
use crate::model::world::source::SourceState;

/// With `SILENCE`, it makes the ten seconds within which a frozen server shows as stale.
const INTERVAL: Duration = Duration::from_secs(3);
const SILENCE: Duration = Duration::from_secs(6);
const RETRY: Duration = Duration::from_secs(1);
/// For a server that sends other data meanwhile, and for the first reply, which is the whole document.
const TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Link {
    NoCluster,
    #[default]
    Connecting,
    Up,
    Down(Error),
}

pub async fn keep(cluster: Cluster, store: Store, link: watch::Sender<Link>) {
    let mut discoverer = Discoverer::new(cluster.clone());
    let (feed, mut _identity) = (discovery::feed(), None);
    let mut renewals = cluster.renewals();
    loop {
        let was_up = *link.borrow() == Link::Up;
        let reply = ask(&cluster, &mut discoverer, was_up).await;
        let state = match &reply {
            Err(error) if error.is(StatusCode::FORBIDDEN) => Link::Up,
            Err(error) if was_up && error.is(StatusCode::TOO_MANY_REQUESTS) => Link::Up,
            Err(error) => {
                Link::Down(Error { exit: Exit::CannotTell, ..error.explain(&cluster.target().server) })
            }
            Ok(_) => Link::Up,
        };
        // The link changes first, so that whoever wakes on the snapshot sees it.
        link.send_if_modified(|link| std::mem::replace(link, state.clone()) != state);
        match (reply, &state) {
            (_, Link::Down(error)) => {
                discoverer = Discoverer::new(cluster.clone());
                store.set_stale(&feed.name, &error.message);
                store.set_stale(&identity::feed().name, &error.message);
            }
            (Ok(Some(resources)), _) => {
                store.fill(&feed, resources.into_iter().map(|resource| (resource.key(), resource)))
            }
            (Err(error), _) if error.is(StatusCode::FORBIDDEN) => {
                let reason = "needs get on the URL /apis, which every logged-in user has".to_owned();
                store.set_state(&feed.name, SourceState::Forbidden { reason });
            }
            _ => {}
        }
        if state == Link::Up && (!was_up || renewals != cluster.renewals()) {
            renewals = cluster.renewals();
            let (cluster, store) = (cluster.clone(), store.clone());
            let ask =
                async move { store.fill(&identity::feed(), [(Key::default(), cluster.identity().await)]) };
            _identity = Some(Task::spawn(ask));
        }
        if state == Link::Up {
            let _ = timeout(INTERVAL, cluster.connection_lost()).await;
        } else {
            sleep(RETRY).await;
        }
    }
}

async fn ask(
    cluster: &Cluster,
    discoverer: &mut Discoverer,
    was_up: bool,
) -> ApiResult<Option<Vec<ApiResource>>> {
    if was_up {
        return cluster.unless_silent(SILENCE, discoverer.poll(TIMEOUT)).await;
    }
    cluster.has_started().await?;
    cluster.unless_silent(SILENCE * 2, discoverer.poll(TIMEOUT)).await
}
