//! Repeats discovery. That finds new kinds, and doubles as the check that the server still answers:
//! a watch on a dead connection just stays quiet.

use std::time::Duration;

use http::StatusCode;
use tokio::sync::watch;

use super::{Store, Task};
use crate::client::kube::{Cluster, Discoverer};
use crate::model::error::Error;
use crate::model::object::Key;
use crate::model::objects::{cluster, discovery};
use crate::model::source::SourceState;

const INTERVAL: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(7);
/// The first reply is the whole document, over a new connection.
const FIRST_TIMEOUT: Duration = Duration::from_secs(10);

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
    loop {
        let was_up = *link.borrow() == Link::Up;
        let reply = discoverer.poll(if was_up { TIMEOUT } else { FIRST_TIMEOUT }).await;
        let state = match &reply {
            Err(error) if error.is(StatusCode::FORBIDDEN) => Link::Up,
            Err(error) if was_up && error.is(StatusCode::TOO_MANY_REQUESTS) => Link::Up,
            Err(error) => Link::Down(Error {
                exit: crate::model::error::Exit::CannotTell,
                ..error.explain(&cluster.target().server)
            }),
            Ok(_) => Link::Up,
        };
        // The link changes first, so that whoever wakes on the snapshot sees it.
        link.send_if_modified(|link| std::mem::replace(link, state.clone()) != state);
        match (reply, &state) {
            (_, Link::Down(error)) => {
                store.set_stale(&feed.name, &error.message);
                store.set_stale(&cluster::identity().name, &error.message);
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
        if state == Link::Up && !was_up {
            let (cluster, store) = (cluster.clone(), store.clone());
            let ask =
                async move { store.fill(&cluster::identity(), [(Key::default(), cluster.identity().await)]) };
            _identity = Some(Task::spawn(ask));
        }
        tokio::time::sleep(if state == Link::Up { INTERVAL } else { RETRY }).await;
    }
}
