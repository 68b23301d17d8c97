//! The API that both fronts call: a session on one target, its views, and its writes.

mod absence;
mod analyser;
mod changes;
mod contexts;
mod cost;
mod edit;
pub mod events;
mod findings;
pub mod fleet;
pub mod guide;
pub mod handover;
mod history;
mod inspect;
pub mod install;
mod listing;
mod logs;
mod mutes;
mod notify;
mod object;
mod offline;
mod pace;
pub mod pods;
mod probe;
mod read_only;
mod report;
mod reverts;
mod sleep;
mod snapshot;
mod together;
mod view;
mod why;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::FutureExt;
use futures::future::OptionFuture;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until};

use self::analyser::Analyser;
pub use self::changes::read as read_changes;
pub use self::contexts::KnownContext;
use self::contexts::Origin;
pub use self::edit::Trial;
pub use self::history::{History, read_history};
pub use self::listing::read_usage;
pub use self::logs::LiveLog;
pub use self::mutes::MuteChange;
pub use self::object::{Form, Inspection};
pub use self::offline::refusal as offline_refusal;
use self::pace::Pace;
pub use self::report::save_report;
pub use self::snapshot::save as save_snapshot;
#[cfg(test)]
pub use self::view::SourceView;
pub use self::view::{PaneView, View};
use crate::client::capture::Capture;
pub use crate::client::editor::is_running as is_editor_running;
use crate::client::kube::Cluster;
pub use crate::client::kube::kubeconfig::Selection;
pub use crate::client::process::detached::serve as detach_child;
pub use crate::client::process::guard::serve as guard_child;
use crate::client::stackit::{Stackit, Unusable};
pub use crate::collect::Link;
use crate::collect::{Collector, Store, Task};
use crate::config::{self, Settings};
use crate::domain::{self, Domain};
use crate::engine::Engine;
pub use crate::engine::{Finished, Listener, Mode, Part, Progress, output, slow};
use crate::model::findings::pane::Pane;
use crate::model::input::env::Env;
use crate::model::input::options::Options;
use crate::model::plans::op::{Decision, Op};
use crate::model::plans::plan::{Observation, Plan};
use crate::model::requests::request::{CsrChoice, Request};
use crate::model::text::error::{Error, Result};

/// How long a command waits for sources that show no progress.
const PATIENCE: Duration = Duration::from_secs(60);

/// Everything that flags, settings and the environment decide.
#[derive(Clone)]
pub struct Setup {
    pub env: Env,
    pub selection: Selection,
    pub options: Options,
    pub settings: Settings,
    pub mode: Mode,
    pub timeout: Option<Duration>,
    /// `--from`, which takes the place of the kubeconfig and of STACKIT.
    pub files: Option<Arc<Capture>>,
    /// Whether its sessions tell `notify.command` of each change, for as long as they run.
    pub keeps_notifying: bool,
    /// Set for one cluster of a fleet.
    pub membership: Option<fleet::Membership>,
}

impl Setup {
    /// The engine and the options for a connection, after the settings of its context.
    fn equip(&self, cluster: Option<Cluster>) -> Result<(Engine, Options)> {
        let named = self.selection.context.as_deref().unwrap_or_default();
        let context = cluster.as_ref().map_or(named, |cluster| &cluster.target().context);
        let options = Options { connection: self.connection(context), ..self.options.clone() };
        let options = self.settings.complete(context, options);
        let mode =
            if self.is_guarded() || self.settings.is_readonly(context) { Mode::ReadOnly } else { self.mode };
        let env = self.settings.environment(&options.connection.contexts, &self.env);
        let state_dir = config::state_dir(&self.env)?;
        let stackit = match (&self.files, &self.membership) {
            (Some(_), _) => Err(Unusable::Invalid(offline_refusal().message)),
            (None, Some(membership)) => membership.project.access.clone(),
            (None, None) => Stackit::open(&env),
        };
        Ok((Engine { stackit, env, cluster, state_dir, mode, timeout: self.timeout }, options))
    }
}

/// Its background work ends when the last clone is dropped.
#[derive(Clone)]
pub struct Session {
    env: Env,
    origin: Arc<Origin>,
    colour: Option<String>,
    store: Store,
    engine: Engine,
    options: Options,
    analyser: Arc<Mutex<Analyser>>,
    views: watch::Receiver<Arc<View>>,
    journal_changed: Arc<Notify>,
    _tasks: Arc<[Task]>,
}

impl Session {
    /// Collects what `pane` needs. [`Pane::Findings`] needs everything.
    pub async fn start(setup: &Setup, pane: Pane) -> Result<Self> {
        let mut domains = domain::for_areas(&setup.options);
        domains.retain(|domain| pane == Pane::Findings || domain.pane() == pane);
        Self::with_domains(setup, domains).await
    }

    /// Its Claims pane holds the trees of `KIND/NAME`, of `KIND` or of all claims, unfolded.
    pub async fn trace(setup: &Setup, wanted: Option<String>) -> Result<Self> {
        Self::with_domains(setup, domain::for_trace(wanted)).await
    }

    async fn with_domains(setup: &Setup, domains: Vec<Box<dyn Domain>>) -> Result<Self> {
        let cluster = setup.connect().await?;
        let admission = setup.admission(cluster.as_ref()).await;
        let target = cluster.as_ref().map(|cluster| cluster.target().clone()).unwrap_or_default();
        let (engine, options) = setup.equip(cluster.clone())?;
        let colour = setup.settings.colour(&target.context).map(str::to_owned);
        // What is started from this session has a project and rights of its own.
        let origin =
            Arc::new(Origin { setup: Setup { membership: None, ..setup.clone() }, target: target.clone() });
        let store = Store::new(cluster.as_ref());
        probe::prepare(&store);
        notify::prepare(&store);
        let is_live = setup.files.is_none();
        let mutes = mutes::follow(mutes::path(&setup.env).filter(|_| is_live), store.clone())?;
        let notifier = notify::Notifier::new(setup, &target, &options.connection);
        let collector =
            Collector::start(store.clone(), cluster, engine.stackit.clone(), options.namespace.clone());
        let journal_changed = Arc::new(Notify::new());
        let history =
            history::follow(engine.journal(), target.server.clone(), store.clone(), journal_changed.clone());
        let history = OptionFuture::from(setup.files.is_none().then_some(history)).map(drop);
        let mut analyser = Analyser::new(domains, store.clone(), collector, options.clone(), target);
        analyser.project.clone_from(&admission.project);
        let (publisher, views) = watch::channel(analyser.refresh());
        let analyser = Arc::new(Mutex::new(analyser));
        let _tasks = Arc::new([
            Task::spawn(history),
            Task::spawn(mutes),
            Task::spawn(notify::follow(
                notifier.filter(|_| setup.keeps_notifying),
                store.clone(),
                views.clone(),
            )),
            Task::spawn(admission.keep(store.clone(), views.clone())),
            Task::spawn(keep_analysing(analyser.clone(), store.clone(), publisher)),
        ]);
        Ok(Self {
            env: setup.env.clone(),
            origin,
            colour,
            store,
            engine,
            options,
            analyser,
            views,
            journal_changed,
            _tasks,
        })
    }

    pub fn env(&self) -> &Env {
        &self.env
    }

    pub fn mode(&self) -> Mode {
        self.engine.mode
    }

    pub fn views(&self) -> watch::Receiver<Arc<View>> {
        self.views.clone()
    }

    /// The first view in which nothing is loading. If loading stalls, the view says what still is.
    pub async fn settled(&self) -> Arc<View> {
        let mut views = self.views();
        let limit = Instant::now() + PATIENCE * 10;
        loop {
            let view = views.borrow_and_update().clone();
            let deadline = limit.min(Instant::now() + PATIENCE);
            if view.is_settled()
                || !matches!(tokio::time::timeout_at(deadline, views.changed()).await, Ok(Ok(())))
            {
                return view;
            }
        }
    }

    /// The plan for a request, from what is known now. It touches no network.
    pub fn plan(&self, request: &Request) -> Result<Plan> {
        if let Request::Several(action, requests) = request {
            return together::plan(*action, requests, |request| self.plan(request))
                .map(|plan| self.priced(plan));
        }
        if let Request::Undo(id) = request {
            self.recall(id);
        }
        lock(&self.analyser).plan(request).map(|plan| self.priced(self.with_reverts(plan)))
    }

    /// The same, once the sources that nothing but this plan reads have loaded.
    pub async fn planned(&self, request: &Request) -> Result<Plan> {
        let (mut snapshots, deadline) = (self.store.subscribe(), Instant::now() + PATIENCE);
        loop {
            snapshots.mark_unchanged();
            let plan = self.plan(request);
            if !self.is_plan_loading()
                || !matches!(tokio::time::timeout_at(deadline, snapshots.changed()).await, Ok(Ok(())))
            {
                return plan;
            }
        }
    }

    /// Whether the latest plan was made without a source that it asked for.
    pub fn is_plan_loading(&self) -> bool {
        lock(&self.analyser).is_plan_loading
    }

    /// What the pane's domain still waits for. `None` if it expects nothing.
    pub fn awaited(&self, pane: Pane) -> Option<Vec<String>> {
        lock(&self.analyser).awaited(pane)
    }

    pub async fn preview(&self, plan: &Plan) -> Vec<Observation> {
        if self.is_offline() {
            return vec![
                Observation::Unknown("files cannot show what is there now".to_owned());
                plan.steps.len()
            ];
        }
        self.engine.preview(plan).await
    }

    /// Reads the polled sources again, after a write to them.
    pub fn poll_now(&self) {
        lock(&self.analyser).poll_now();
    }

    /// Whether this session may run the plan at all.
    pub fn permit(&self, plan: &Plan) -> Result<()> {
        self.live_only().and_then(|()| self.engine.permit(plan))?;
        self.origin.setup.permit_cloud_writes(plan, &plan.target.server)
    }

    /// Runs a plan that the user has confirmed, if the reasons for it still hold.
    pub async fn run(&self, request: &Request, plan: &Plan, listener: Listener<'_>) -> Result<Finished> {
        self.permit(plan)?;
        if self.plan(&narrowed(request, plan))?.basis != plan.basis {
            return Err(Error::failed(
                "what this plan rests on has changed since the preview, so nothing was written",
            )
            .remedy("Review it again."));
        }
        let finished = self.engine.run(plan, listener).await;
        self.journal_changed.notify_one();
        if plan.steps.iter().any(|step| matches!(step.op, Op::Stackit(_))) {
            self.poll_now();
        }
        finished
    }
}

/// Approvals are checked again for the previewed requests, and not for whichever are the newest by now.
fn narrowed(request: &Request, plan: &Plan) -> Request {
    let approved = plan.steps.iter().filter_map(|step| match &step.op {
        Op::Decide { csr, decision: Decision::Approve, .. } => {
            Some(CsrChoice { name: csr.object.name.clone(), uid: Some(csr.uid.clone()) })
        }
        _ => None,
    });
    let csrs: Vec<_> = approved.collect();
    if csrs.is_empty() || matches!(request, Request::Decide { .. }) {
        return request.clone();
    }
    Request::Decide { decision: Decision::Approve, csrs, force: false }
}

fn lock(analyser: &Mutex<Analyser>) -> MutexGuard<'_, Analyser> {
    analyser.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn keep_analysing(analyser: Arc<Mutex<Analyser>>, store: Store, publisher: watch::Sender<Arc<View>>) {
    let (mut snapshots, mut pace) = (store.subscribe(), Pace::default());
    loop {
        snapshots.mark_unchanged();
        let started = Instant::now();
        let (view, expires) = {
            let mut analyser = lock(&analyser);
            (analyser.refresh(), analyser.expires())
        };
        publisher.send_if_modified(|shown| !Arc::ptr_eq(&std::mem::replace(shown, view.clone()), &view));
        // Slow rules in a burst of changes must leave time for everything else.
        if started.elapsed() > Duration::from_millis(5) {
            sleep(started.elapsed().min(Duration::from_millis(500))).await;
        }
        // One source leads to the next while they load, so a gap then would add up.
        let next_turn = view.is_settled().then(|| pace.turn(started));
        if let Some(next_turn) = next_turn.filter(|&turn| turn > Instant::now()) {
            sleep_until(next_turn).await;
        }
        let until_expiry =
            expires.map(|at| store.clock.now().duration_until(at).try_into().unwrap_or_default());
        let _ = tokio::time::timeout(until_expiry.unwrap_or(Duration::MAX), snapshots.changed()).await;
    }
}
