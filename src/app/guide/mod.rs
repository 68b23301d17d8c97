//! Runs guides on a session: it reads their verdicts, runs the probes that they ask for, and keeps their records.

mod records;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::{Session, lock};
use crate::model::findings::markdown::Markdown;
use crate::model::objects::excerpt::{self, Excerpt, Log};
use crate::model::objects::k8s::POD;
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::requests::request::Probe;
use crate::model::text::error::{Error, Result};
use crate::model::text::redact;
use crate::model::world::feed::{Item, Query};
use crate::runbook::guide::Tried;
pub use crate::runbook::guide::export::{self, json};
pub use crate::runbook::guide::reading::{Reading, StepResult, StepStatus, names};
pub use crate::runbook::guide::record::{Ending, Mark, Note, Record, Repair};
pub use crate::runbook::guide::{ALL, Guide, Method, find, for_finding, search};

/// A burst of changes is read at most this often.
const PAUSE: Duration = Duration::from_millis(250);
const LONGEST_QUIET: Duration = Duration::from_secs(5);
const LOG_LINES: usize = 2000;
/// A replica that is not the leader says nothing, so more than one is read.
const MOST_PODS: usize = 3;

impl Session {
    fn read_guide(&self, guide: &'static Guide, done: &[Probe]) -> Reading {
        let tried = Tried { done: done.to_vec(), is_offline: self.is_offline() };
        lock(&self.analyser).consult(&tried, |state| Reading::of(guide, state))
    }

    /// Runs the probes that the reading waits for, and says whether there were any.
    async fn run_pending(&self, reading: &Reading, done: &mut Vec<Probe>) -> bool {
        let pending: Vec<_> = reading.seen.iter().flat_map(|seen| seen.pending.clone()).collect();
        self.probe_each(pending.clone()).await;
        let has_run = !pending.is_empty();
        done.extend(pending);
        has_run
    }

    /// Every check that needs no answer, once.
    pub async fn run_guide(&self, guide: &'static Guide) -> Reading {
        let mut done = Vec::new();
        self.settled().await;
        loop {
            let reading = self.read_guide(guide, &done);
            let has_probed = self.run_pending(&reading, &mut done).await;
            // A probe's result can make a rule read a further source.
            if has_probed {
                self.until_loaded().await;
            } else {
                return reading.cut_short();
            }
        }
    }

    async fn until_loaded(&self) {
        let is_settled = || lock(&self.analyser).refresh().is_settled();
        let loading = async {
            while !is_settled() {
                sleep(PAUSE / 5).await;
            }
        };
        let _ = timeout(super::PATIENCE, loading).await;
    }

    /// Reports each change of the verdicts, for ever. Each probe runs once.
    pub async fn follow_guide(&self, guide: &'static Guide, tell: impl Fn(Reading)) {
        let (mut views, mut done, mut told) = (self.views(), Vec::new(), None);
        loop {
            views.mark_unchanged();
            let reading = self.read_guide(guide, &done);
            if told.as_ref() != Some(&reading) {
                tell(reading.clone());
            }
            if !self.run_pending(&reading, &mut done).await {
                sleep(PAUSE).await;
                let _ = timeout(LONGEST_QUIET, views.changed()).await;
            }
            told = Some(reading);
        }
    }

    pub fn export_guide(&self, reading: &Reading, record: &Record, path: &Path) -> Result<()> {
        super::report::save_report(path, &self.guide_report(reading, record))
    }

    pub fn guide_report(&self, reading: &Reading, record: &Record) -> Markdown {
        let files = self.views.borrow().provenance.clone();
        let origin =
            files.iter().flat_map(|files| [Some(files.summary()), files.caveat().map(str::to_owned)]);
        let skipped = files.iter().flat_map(|files| &files.skipped).map(|file| format!("Skipped {file}"));
        export::markdown(reading, record, origin.flatten().chain(skipped).collect(), self.now())
    }

    pub(super) async fn take_excerpt(&self, log: &Log) {
        let lines = match log {
            Log::Pods(query) => self.pod_lines(query).await,
            Log::Console(server) => {
                self.console_log(server).await.map(|lines| lines.into_iter().map(String::from).collect())
            }
        };
        let excerpt = Item::new(Excerpt(lines.map_err(|error| error.message)));
        self.store.edit(&excerpt::feed().name, |data| drop(data.items.insert(log.key(), excerpt)));
    }

    async fn pod_lines(&self, query: &LogQuery) -> Result<Vec<String>> {
        let cluster =
            self.engine.cluster.as_ref().ok_or_else(|| Error::cannot_tell("there is no kubeconfig"))?;
        let LogQuery { namespace, labels } = query;
        let pods =
            Query { namespace: Some(namespace.clone()), labels: Some(labels.clone()), ..Query::all(POD) };
        let read = async {
            let mut text = String::new();
            for pod in cluster.list(&pods).await?.iter().take(MOST_PODS) {
                let [name, container] = [&pod["metadata"], &pod["spec"]["containers"][0]]
                    .map(|named| named["name"].as_str().unwrap_or_default());
                let path = cluster.path(&POD.at(namespace, name)).await?;
                let path = format!("{path}/log?container={container}&tailLines={LOG_LINES}");
                let mut lines = cluster.lines(&path, "*/*").await?;
                while let Some(batch) = lines.next().await? {
                    text.push_str(&batch);
                }
            }
            Ok::<_, crate::client::kube::ApiError>(text)
        };
        let text = read.await.map_err(|error| error.explain(&cluster.target().server))?;
        // A private key spans lines, so the text is redacted whole.
        Ok(redact::text(&text).lines().map(str::to_owned).collect())
    }
}
