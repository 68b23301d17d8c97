//! Many clusters at once. Each has a session of its own, so none can hold up or write to another.

mod choose;
mod project;
mod standing;
mod turns;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep, sleep_until};

pub(super) use self::project::SharedProject;
pub use self::standing::{Standing, State, short_name};
use self::turns::{Turn, Turns};
use super::{KnownContext, Session, Setup, View};
use crate::client::kube::{Cluster, Interaction};
use crate::collect::{Store, Task};
use crate::model::findings::pane::Pane;
use crate::model::input::options::{Connection, Options};
use crate::model::text::error::Result;
use crate::model::world::target::Target;

/// A failed login is tried again this seldom, since each try may alert the user's phone.
pub const RETRY: Duration = Duration::from_secs(300);
/// The changes of all clusters within this time are shown together.
const GAP: Duration = Duration::from_millis(40);

/// What a session has from the fleet that it is part of.
#[derive(Clone)]
pub struct Membership {
    pub(super) project: Arc<SharedProject>,
    pub(super) connection: Connection,
    /// `None` once the user has asked for this cluster: it then waits for no other, and may prompt.
    turns: Option<Arc<Turns>>,
}

impl Setup {
    /// One for each server among these contexts, groups and patterns, or with none among all contexts.
    /// Their sessions never prompt.
    pub fn fleet(&self, names: &[String]) -> Result<Vec<Setup>> {
        Ok(choose::members(self, names)?.into_iter().map(|(_, setup)| setup).collect())
    }

    /// Whether it is of a fleet, and any of the contexts that it stands for is read-only.
    pub(super) fn is_guarded(&self) -> bool {
        let mut contexts = self.membership.iter().flat_map(|it| &it.connection.contexts);
        contexts.any(|context| self.settings.is_readonly(context))
    }

    fn turns(&self) -> Option<&Arc<Turns>> {
        self.membership.as_ref()?.turns.as_ref()
    }

    pub(super) fn interaction(&self) -> Interaction {
        if self.turns().is_some() { Interaction::Detached } else { Interaction::Allowed }
    }

    /// Waits until the session may load. What is returned must run for as long as the session does.
    pub(super) async fn admission(&self, cluster: Option<&Cluster>) -> Admission {
        let turn = match self.turns().zip(cluster) {
            Some((turns, cluster)) => turns.take(cluster).await,
            None => None,
        };
        Admission { turn, project: self.membership.as_ref().map(|it| it.project.clone()) }
    }
}

pub(super) struct Admission {
    turn: Option<Turn>,
    pub project: Option<Arc<SharedProject>>,
}

impl Admission {
    pub async fn keep(self, store: Store, views: watch::Receiver<Arc<View>>) {
        let Self { turn, project: Some(project) } = self else { return };
        let load = async {
            if let Some(turn) = turn {
                turn.end_with_loading(views).await;
            }
        };
        tokio::join!(load, project.copy_into(store));
    }
}

/// Looks at all of them side by side, and answers in their order. A session that `look` starts waits for its
/// turn by itself. To keep memory low, `look` should drop it before it returns.
pub async fn check_each<F: Future>(setups: Vec<Setup>, look: impl Fn(Setup) -> F) -> Vec<F::Output> {
    futures::future::join_all(setups.into_iter().map(|setup| Box::pin(look(setup)))).await
}

/// The clusters of the fleet screen. Their sessions end with it.
pub struct Fleet {
    members: Vec<Member>,
    changed: Arc<Notify>,
    shown: Instant,
}

struct Member {
    known: KnownContext,
    setup: Setup,
    /// `None` while it connects.
    session: watch::Receiver<Option<Result<Session>>>,
    _task: Task,
}

impl Member {
    fn start(known: KnownContext, setup: Setup, running: Option<Session>, changed: &Arc<Notify>) -> Self {
        let (sender, session) = watch::channel(running.map(Ok));
        Self { _task: Task::spawn(follow(setup.clone(), sender, changed.clone())), known, setup, session }
    }

    fn standing(&self) -> Standing {
        let view = |session: &Session| session.views.borrow().clone();
        let found = self.session.borrow().as_ref().map(|it| it.as_ref().map(view).map_err(Clone::clone));
        Standing::of(self.known.target.clone(), self.setup.is_guarded(), found)
    }
}

async fn follow(setup: Setup, session: watch::Sender<Option<Result<Session>>>, changed: Arc<Notify>) {
    let running = || session.borrow().as_ref().and_then(|it| Some(it.as_ref().ok()?.views()));
    let mut views = loop {
        if let Some(views) = running() {
            break views;
        }
        let started = Box::pin(Session::start(&setup, Pane::Findings)).await;
        if let Some(error) = started.as_ref().err().filter(|_| setup.keeps_notifying) {
            setup.notify_once(&setup.view_of_failure(error.clone())).await;
        }
        let pause = if started.is_ok() { Duration::ZERO } else { RETRY };
        session.send_replace(Some(started));
        changed.notify_one();
        sleep(pause).await;
    };
    let mut told: Option<Arc<View>> = None;
    loop {
        let view = views.borrow_and_update().clone();
        if told.replace(view.clone()).is_none_or(|told| standing::differ(&told, &view)) {
            changed.notify_one();
        }
        if views.changed().await.is_err() {
            return;
        }
    }
}

impl Fleet {
    pub fn start(setup: &Setup, names: &[String]) -> Result<Self> {
        Self::around(setup, names, None)
    }

    /// `running` serves for its own cluster, if it shows all of that and may do no more than a member.
    fn around(setup: &Setup, names: &[String], running: Option<&Session>) -> Result<Self> {
        let changed = Arc::new(Notify::new());
        let member = |(known, setup): (KnownContext, Setup)| {
            let is_guarded = setup.is_guarded() && !known.is_readonly;
            let fits = |session: &&Session| {
                session.own_target() == Some(&known.target)
                    && session.options.namespace.is_none()
                    && !is_guarded
            };
            let running = running.filter(fits).cloned();
            Member::start(known, setup, running, &changed)
        };
        let members = choose::members(setup, names)?.into_iter().map(member).collect();
        Ok(Self { members, changed, shown: Instant::now() })
    }

    pub fn desktop_quiet(&self) -> Option<jiff::SignedDuration> {
        self.members.first()?.setup.settings.notify.desktop_quiet()
    }

    /// In an order that never changes. A place in it names a cluster to the other functions.
    pub fn standings(&self) -> Vec<Standing> {
        self.members.iter().map(Member::standing).collect()
    }

    /// Ends when the standings have changed.
    pub async fn changed(&mut self) {
        sleep_until(self.shown + GAP).await;
        self.changed.notified().await;
        self.shown = Instant::now();
    }

    /// The cluster's session, unless it must [log in](Self::log_in) first.
    pub fn session(&self, at: usize) -> Option<Session> {
        let member = self.members.get(at)?;
        let needs_plugin = member.known.has_plugin && matches!(member.standing().state, State::NeedsLogin(_));
        member.session.borrow().clone()?.ok().filter(|_| !needs_plugin)
    }

    /// Whether logging in runs a program, which may want the terminal.
    pub fn has_plugin(&self, at: usize) -> bool {
        self.members.get(at).is_some_and(|member| member.known.has_plugin)
    }

    /// Starts the cluster's session anew and at once. An exec plugin may use the terminal.
    pub async fn log_in(&mut self, at: usize) -> Result<Session> {
        let member = &mut self.members[at];
        let mut setup = member.setup.clone();
        setup.membership.iter_mut().for_each(|membership| membership.turns = None);
        let session = Box::pin(Session::start(&setup, Pane::Findings)).await?;
        *member = Member::start(member.known.clone(), setup, Some(session.clone()), &self.changed);
        Ok(session)
    }
}

impl Session {
    /// The fleet of this session's kubeconfig. The flags for its own cluster reach no other.
    pub fn fleet(&self, names: &[String]) -> Result<Fleet> {
        let mut setup = Setup { options: Options::default(), ..self.setup_now()? };
        setup.selection.context = self.own_target().map(|target| target.context.clone());
        Fleet::around(&setup, names, Some(self))
    }

    /// As the kubeconfig has it.
    fn own_target(&self) -> Option<&Target> {
        self.engine.cluster.as_ref().map(Cluster::target)
    }
}
