//! Calls a runbook's rule until everything that it asks for has been seen.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::{StreamExt, stream};
use tokio::time::{Instant, timeout_at};

use crate::client::kube::kubeconfig::Selection;
use crate::client::kube::{Cluster, Interaction};
use crate::client::stackit::{Stackit, Unusable};
use crate::collect::{Collector, Store};
use crate::engine::Engine;
use crate::model::context::{Context, Need, Read};
use crate::model::error::Result;
use crate::model::look::Look;
use crate::model::options::Options;
use crate::model::plan::Target;
use crate::model::snapshot::Snapshot;
use crate::model::source::SourceState;
use crate::runbook;
use crate::runbook::scene::{Scene, Seen};

/// How long a rule waits for sources that are still loading.
const PATIENCE: Duration = Duration::from_secs(45);
const LOOKS_AT_ONCE: usize = 8;

pub struct Observer {
    options: Options,
    namespace: Option<String>,
    wanted_cluster: runbook::Cluster,
    state: Mutex<State>,
}

struct State {
    engine: Engine,
    store: Store,
    /// Started when a rule first reads a source.
    collector: Option<Collector>,
    reads: BTreeMap<String, Read>,
    ran: Vec<String>,
}

impl Observer {
    pub fn new(mut engine: Engine, mut options: Options, wanted_cluster: runbook::Cluster) -> Self {
        if wanted_cluster != runbook::Cluster::Current {
            engine.cluster = None;
        }
        let state = State {
            store: Store::new(engine.cluster.as_ref()),
            engine,
            collector: None,
            reads: BTreeMap::new(),
            ran: Vec::new(),
        };
        // `-n` narrows what is shown, and must not hide anything from an install.
        let namespace = options.namespace.take();
        Self { options, namespace, wanted_cluster, state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn engine(&self) -> Engine {
        self.state().engine.clone()
    }

    pub fn target(&self) -> Target {
        self.engine().cluster.map(|cluster| cluster.target().clone()).unwrap_or_default()
    }

    pub fn note_run(&self, summary: &str) {
        let mut state = self.state();
        state.ran.push(summary.to_owned());
        state.collector.iter().for_each(|collector| collector.stackit.refresh());
    }

    /// Connects to the job's own cluster, once its kubeconfig has appeared.
    pub async fn follow_cluster(&self) -> Result<()> {
        let engine = self.engine();
        if let runbook::Cluster::Own(path) = &self.wanted_cluster
            && engine.cluster.is_none()
            && path.exists()
        {
            let selection = Selection { kubeconfig: Some(path.clone()), context: None };
            let cluster = Cluster::connect(&engine.env, &selection, Interaction::Never).await?;
            let mut state = self.state();
            (state.store, state.collector, state.engine.cluster) =
                (Store::new(cluster.as_ref()), None, cluster);
        }
        Ok(())
    }

    /// Turns to the STACKIT project that the job names, with the user's own login.
    pub async fn follow_project(&self, job: &dyn runbook::Job) {
        let Some(choice) = self.ask(&mut Seen::default(), |scene| job.project(scene)).await else { return };
        let mut state = self.state();
        let is_configured = !matches!(state.engine.stackit, Err(Unusable::NotConfigured(_)));
        if !(choice.is_fallback && is_configured) {
            let chosen = [("STACKIT_PROJECT_ID", &choice.id), ("STACKIT_REGION", &choice.region)];
            let chosen = chosen.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
            state.engine.stackit = Stackit::open(&state.engine.env.vars().chain(chosen).collect());
            (state.collector, state.store) = (None, Store::new(state.engine.cluster.as_ref()));
        }
    }

    pub async fn ask<T>(&self, seen: &mut Seen, rule: impl Fn(&Scene) -> T) -> T {
        self.ask_within(PATIENCE, seen, rule).await
    }

    pub async fn ask_within<T>(&self, patience: Duration, seen: &mut Seen, rule: impl Fn(&Scene) -> T) -> T {
        let deadline = Instant::now() + patience;
        loop {
            let mut snapshots = self.state().store.subscribe();
            let snapshot = snapshots.borrow_and_update().clone();
            let (answer, wanted, is_loading) = self.attempt(&snapshot, seen, &rule);
            if !wanted.is_empty() {
                let engine = &self.engine();
                let looks: Vec<_> = wanted
                    .into_iter()
                    .map(|look| async move {
                        let answer = engine.look(&look).await;
                        (look, answer)
                    })
                    .collect();
                seen.0.extend(stream::iter(looks).buffered(LOOKS_AT_ONCE).collect::<Vec<_>>().await);
            } else if !is_loading || timeout_at(deadline, snapshots.changed()).await.is_err() {
                return answer;
            }
        }
    }

    fn attempt<T>(
        &self,
        snapshot: &Snapshot,
        seen: &Seen,
        rule: &impl Fn(&Scene) -> T,
    ) -> (T, Vec<Look>, bool) {
        let (target, ran) = (self.target(), self.state().ran.clone());
        let state_dir = self.state().engine.state_dir.clone();
        let cx = Context::new(snapshot, &self.options, &target, self.engine().now());
        let mut scene = Scene::new(&cx, seen, &ran);
        scene.namespace = self.namespace.as_deref();
        scene.state_dir = &state_dir;
        let (answer, wanted) = (rule(&scene), scene.into_wanted());
        let reads = cx.into_inputs().reads;
        // An external source that only adds detail, such as a probe's, may never be filled.
        let mut awaited =
            reads.iter().filter(|(_, read)| read.watch.is_some() || read.need == Need::Required);
        let is_loading = awaited
            .any(|(name, _)| snapshot.data(name).is_none_or(|data| data.state == SourceState::Loading));
        if !reads.is_empty() {
            self.state().collect(reads);
        }
        (answer, wanted, is_loading)
    }
}

impl State {
    fn collect(&mut self, reads: BTreeMap<String, Read>) {
        self.reads.extend(reads);
        let start = || {
            Collector::start(
                self.store.clone(),
                self.engine.cluster.clone(),
                self.engine.stackit.clone(),
                None,
            )
        };
        let watches =
            self.reads.iter().filter_map(|(name, read)| Some((name.as_str(), read.watch.as_ref()?)));
        let collector = self.collector.get_or_insert_with(start);
        collector.stackit.want(&|source| self.reads.contains_key(source));
        collector.want(&watches.collect());
    }
}
