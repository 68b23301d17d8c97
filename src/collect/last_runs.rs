//! Fetches the end of a crashing container's log, once for each restart.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use http::{Method, header};
use url::form_urlencoded::byte_serialize;

use super::{Store, Task, offline};
use crate::client::kube::Cluster;
use crate::model::objects::k8s::POD;
use crate::model::objects::k8s::pod::pods;
use crate::model::objects::last_run::{self, LastLines};
use crate::model::world::object::Key;
use crate::model::world::source::SourceState;

const MOST_LOGS: usize = 20;
/// `check` waits this long at most. A kubelet that is gone never answers.
const PATIENCE: Duration = Duration::from_secs(2);
/// An archive is read again up to the log.
const PATIENCE_WITH_FILES: Duration = Duration::from_secs(30);
/// More than are kept, so that a private key among them is seen whole.
const TAIL_LINES: usize = 100;
const LONGEST_TAIL: usize = 1 << 20;

/// A pod's uid, and a restart count.
type Run = (String, u32);

#[derive(Default)]
pub struct LastRuns {
    /// By their source. `None` for those past the limit.
    asked: BTreeMap<String, Option<(Run, Option<Task>)>>,
}

impl LastRuns {
    /// The lines of an earlier run stay until those of the next are there.
    pub fn want(&mut self, wanted: &BTreeSet<&str>, cluster: &Cluster, store: &Store) {
        for (name, _) in self.asked.extract_if(.., |name, _| !wanted.contains(name.as_str())) {
            store.remove(&name);
        }
        let (pods, mut taken) = (store.snapshot().source(&pods()), self.asked.values().flatten().count());
        for &name in wanted {
            let Some([namespace, pod, container]) = last_run::subject(name) else { continue };
            let feed = last_run::feed(namespace, pod, container);
            let slot = self.asked.entry(name.to_owned()).or_default();
            let found = pods.find(namespace, pod).found();
            let found = found.and_then(|pod| Some((pod, pod.containers().find(|it| it.name == container)?)));
            // If the pod has gone meanwhile, the rules are about to run again.
            let Some((found, status)) = found else { continue };
            let run = (found.metadata.uid.clone(), status.restart_count);
            match slot {
                Some((known, _)) if *known == run => continue,
                Some(_) => {}
                None if taken < MOST_LOGS => taken += 1,
                None => {
                    let reason = format!("only {MOST_LOGS} logs are read");
                    store.set_state(name, SourceState::NotCollected { reason });
                    continue;
                }
            }
            if let Some(capture) = cluster.capture().filter(|capture| capture.index.is_some()) {
                offline::restore(capture, store, feed);
                *slot = Some((run, None));
                continue;
            }
            let query = format!(
                "container={}&previous={}&tailLines={TAIL_LINES}&limitBytes={LONGEST_TAIL}",
                byte_serialize(container.as_bytes()).collect::<String>(),
                !status.has_stopped(),
            );
            let (cluster, store, pod) = (cluster.clone(), store.clone(), POD.at(namespace, pod));
            let fetch = async move {
                let patience = if cluster.capture().is_some() { PATIENCE_WITH_FILES } else { PATIENCE };
                let read = async {
                    let path = format!("{}/log?{query}", cluster.path(&pod).await?);
                    cluster
                        .fetch(Method::GET, &path, &[(header::ACCEPT, "*/*")], Vec::new(), patience * 10)
                        .await
                };
                let give_up =
                    |reason: String| store.set_state(&feed.name, SourceState::NotCollected { reason });
                // Only this wait is given up. A request that timed out would cast doubt on the connection.
                match tokio::time::timeout(patience, read).await {
                    Ok(Ok(reply)) if reply.body().len() < LONGEST_TAIL => {
                        let lines = LastLines::of(&String::from_utf8_lossy(reply.body()));
                        store.fill(&feed, [(Key::default(), lines)]);
                    }
                    Ok(Ok(_)) => give_up("its last lines are too long".to_owned()),
                    Ok(Err(error)) => give_up(error.to_string()),
                    Err(_) => give_up(format!("no answer in {} s", patience.as_secs())),
                }
            };
            *slot = Some((run, Some(Task::spawn(fetch))));
        }
    }
}
