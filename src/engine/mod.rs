//! The only code that writes to the outside: read live, record the intent, apply, wait, record the result.

mod argocd;
mod files;
mod inquiry;
pub mod journal;
mod lab;
mod lease;
mod lock;
mod ops;
pub mod output;
pub mod pods;
mod rights;
pub mod slow;
mod stackit;
mod stop;
mod wait;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use futures::{StreamExt, stream};
use tokio::time::Instant;

pub use self::files::{create_file, open_private, write_file};
pub use self::inquiry::read_input;
pub use self::journal::Journal;
use self::journal::Recorder;
pub use self::lease::Lease;
pub use self::lock::Lock;
use self::ops::Prepared;
use self::stop::Stop;
use crate::client::kube::Cluster;
use crate::client::stackit::Access;
use crate::model::input::env::Env;
use crate::model::plans::journal::{Run, StepState};
use crate::model::plans::op::{Goal, Op, Step};
use crate::model::plans::plan::{Observation, Plan};
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone};

/// How often a write is prepared again after losing a race with another writer.
const ATTEMPTS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Write,
    DryRun,
    ReadOnly,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress {
    Step {
        index: usize,
        state: StepState,
    },
    /// What a step is doing or still waits for.
    Detail {
        index: usize,
        text: String,
    },
    Part {
        index: usize,
        part: Part,
    },
}

/// One of the things that a step works on side by side, and how far it has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Part {
    pub name: String,
    pub tone: Tone,
    pub state: String,
}

impl Part {
    pub fn line(&self) -> Line {
        Line::from("  ").join(Line::check(self.tone, format!("{}: {}", self.name, self.state)))
    }
}

type TellPart<'a> = &'a (dyn Fn(Part) + Send + Sync);

pub type Listener<'a> = &'a (dyn Fn(Progress) + Send + Sync);

#[derive(Debug, Clone)]
pub struct Finished {
    pub run: Run,
    pub exit: Exit,
}

#[derive(Clone)]
pub struct Engine {
    pub cluster: Option<Cluster>,
    pub stackit: Access,
    pub env: Env,
    pub state_dir: PathBuf,
    pub mode: Mode,
    /// `--timeout`, in place of each wait's own limit.
    pub timeout: Option<Duration>,
}

impl Engine {
    /// The API server's time, if there is one.
    pub fn now(&self) -> jiff::Timestamp {
        self.cluster.as_ref().map_or_else(jiff::Timestamp::now, |cluster| cluster.clock().now())
    }

    pub fn journal(&self) -> Journal {
        Journal::new(&self.state_dir)
    }

    /// Looks at each step live, and changes nothing.
    pub async fn preview(&self, plan: &Plan) -> Vec<Observation> {
        let denials = rights::denials(self, &plan.steps).await;
        let answers: Vec<_> =
            plan.steps.iter().zip(denials).map(|(step, denial)| self.observe(step, denial)).collect();
        stream::iter(answers).buffered(8).collect().await
    }

    async fn observe(&self, step: &Step, denial: Option<String>) -> Observation {
        match (ops::prepare(self, step, &drop, &drop).await, denial) {
            (Ok(Prepared::Done), _) => Observation::Done,
            (_, Some(denial)) => Observation::Forbidden(denial),
            (Ok(Prepared::Write(_) | Prepared::Wait), None) => Observation::Needed,
            (Err(stop), None) => stop.into(),
        }
    }

    /// An error means that nothing was written.
    pub async fn run(&self, plan: &Plan, listener: Listener<'_>) -> Result<Finished> {
        self.permit(plan)?;
        let _lock = plan.lock.as_ref().map(|name| self.lock(plan, name)).transpose()?;
        // Half a repair can be worse than none, so a missing right stops its chain before it starts.
        let tell = |text| listener(Progress::Detail { index: 0, text });
        let denials =
            slow::announced(rights::denials(self, &plan.steps), || slow::CLUSTER.to_owned(), tell).await;
        let chains = plan.steps.iter().zip(&denials);
        let mut stopped: BTreeSet<usize> =
            chains.filter(|(_, denial)| denial.is_some()).map(|(step, _)| step.chain).collect();
        let mut recorder = self.journal().begin(plan, self.now())?;
        let (mut exit, mut timed_out_since) = (Exit::Done, None);

        for (index, (step, denial)) in plan.steps.iter().zip(denials).enumerate() {
            let state = match (recorder.state(index), denial) {
                (earlier, _) if earlier.succeeded() => {
                    listener(Progress::Step { index, state: earlier });
                    continue;
                }
                (_, Some(denial)) => Err(Stop::Forbidden(denial)),
                _ if stopped.contains(&step.chain) => Ok(StepState::Skipped),
                _ => {
                    listener(Progress::Step { index, state: StepState::Started });
                    self.perform(step, index, &mut recorder, &mut timed_out_since, listener).await
                }
            };
            let state = state.unwrap_or_else(|stop| {
                stopped.insert(step.chain);
                exit = if exit == Exit::Failed { exit } else { stop.exit() };
                stop.into()
            });
            // The step is over whether or not that can be noted, and the next write will refuse to start.
            if let Err(error) = recorder.record(index, state.clone()) {
                let text = format!("its result is not in the journal: {}", error.message);
                listener(Progress::Detail { index, text });
            }
            listener(Progress::Step { index, state });
        }
        Ok(Finished { run: recorder.finish(), exit })
    }

    /// Takes the plan's lock for work that spans several runs. It is held until it is dropped.
    pub fn lock(&self, plan: &Plan, name: &str) -> Result<Lock> {
        lock::acquire(&self.state_dir, &self.env, plan, name)
    }

    /// Whether a wait on this goal would end at once.
    pub async fn has_reached(&self, goal: &Goal) -> bool {
        wait::progress(self, goal).await == Ok(wait::Reached::Yes)
    }

    /// Read-only mode, dry runs and the binding to one target are enforced here and nowhere else.
    pub fn permit(&self, plan: &Plan) -> Result<()> {
        let server = self.cluster.as_ref().map_or("", |cluster| &cluster.target().server);
        match self.mode {
            Mode::ReadOnly => Err(Error::failed("upkeel is read-only, so nothing was changed")
                .remedy("Start it without --readonly or the readonly setting to make changes.")),
            Mode::DryRun => Err(Error::failed("this is a dry run, so nothing was changed")),
            Mode::Write if plan.target.server != server => {
                Err(Error::failed(format!("this plan is for {}, not for {server}", plan.target.server)))
            }
            Mode::Write => Ok(()),
        }
    }

    async fn perform(
        &self,
        step: &Step,
        index: usize,
        recorder: &mut Recorder,
        timed_out_since: &mut Option<Instant>,
        listener: Listener<'_>,
    ) -> Result<StepState, Stop> {
        let tell = |text| listener(Progress::Detail { index, text });
        if let Op::Wait { goal, seconds } = &step.op {
            // Waits that time out one after another share one clock, or a dead signer would cost a limit each.
            let since = timed_out_since.take().unwrap_or_else(Instant::now);
            let limit = self.timeout.unwrap_or(Duration::from_secs(*seconds));
            let waited = wait::until(self, goal, step.unless.as_ref(), (since, limit), &tell).await;
            *timed_out_since = (waited.is_err() && since.elapsed() >= limit).then_some(since);
            return waited.map(|()| StepState::Done { written: None });
        }
        let tell_part = |part| listener(Progress::Part { index, part });
        let partner = || slow::partner_in(&step.op).to_owned();
        for _ in 0..ATTEMPTS {
            let Prepared::Write(write) =
                slow::announced(ops::prepare(self, step, &tell, &tell_part), partner, tell).await?
            else {
                let was_ours = recorder.state(index).may_have_written();
                return Ok(if was_ours { StepState::Done { written: None } } else { StepState::NotNeeded });
            };
            recorder.record(index, StepState::Started).map_err(|error| Stop::Failed(error.to_string()))?;
            let awaited = || if slow::tells_its_progress(&step.op) { String::new() } else { partner() };
            match slow::announced(write, awaited, tell).await {
                Err(Stop::Raced) => drop(recorder.record(index, StepState::Pending)),
                result => return result.map(|written| StepState::Done { written }),
            }
        }
        Err(Stop::Raced)
    }

    fn cluster(&self) -> Result<&Cluster, Stop> {
        self.cluster.as_ref().ok_or_else(|| Stop::Unreachable("there is no kubeconfig".to_owned()))
    }
}

#[cfg(test)]
mod tests;
