//! `approve` and `deny`, and the watch that sees nodes through both waves of requests.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::args::{Approve, WriteFlags};
use super::output::Output;
use super::write;
use crate::app::{Session, Setup};
use crate::model::findings::pane::Pane;
use crate::model::input::options::ExpectedNode;
use crate::model::plans::journal::{Run, StepState};
use crate::model::plans::op::{Decision, Op};
use crate::model::plans::plan::Plan;
use crate::model::requests::request::{CsrChoice, Request};
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone, count, list};

const WATCH_TIMEOUT: Duration = Duration::from_secs(30 * 60);
const RETRY: Duration = Duration::from_secs(2);

pub async fn approve(setup: &Setup, args: &Approve, out: Output) -> Result<Exit> {
    if args.watch {
        return watch(setup, &args.write, out).await;
    }
    let request = if args.verified {
        Request::ApproveVerified
    } else {
        by_name(Decision::Approve, &args.names, args.force)
    };
    write::perform(setup, Pane::Csr, request, &args.write, out).await
}

pub fn by_name(decision: Decision, names: &[String], force: bool) -> Request {
    // `oc get csr -o name` puts the kind in front.
    let names: BTreeSet<_> = names.iter().filter_map(|name| name.rsplit('/').next()).collect();
    Request::Decide {
        decision,
        csrs: names.into_iter().map(|name| CsrChoice { name: name.to_owned(), uid: None }).collect(),
        force,
    }
}

async fn watch(setup: &Setup, flags: &WriteFlags, out: Output) -> Result<Exit> {
    let deadline = Instant::now() + flags.timeout.unwrap_or(WATCH_TIMEOUT);
    // `--timeout` bounds the whole watch, which also follows the signer.
    let session = Session::start(&Setup { timeout: None, ..setup.clone() }, Pane::Csr).await?;
    write::settled(&session, out).await;
    let mut first = session.plan(&Request::ApproveVerified)?;
    first.title = "Approve verified requests as they arrive".to_owned();
    first.notes.push(match session.awaited(Pane::Csr) {
        Some(_) => {
            "It goes on, with later verified requests too, until every expected node has joined.".into()
        }
        None => Line::check(
            Tone::Warn,
            "No node is expected, so it goes on until the timeout. Name nodes with --expect-node.",
        ),
    });
    if !write::review(&session, &first, flags, out).await? {
        return Ok(Exit::Done);
    }
    let mut runs = Vec::new();
    let mut kubelets = Kubelets { named: &setup.options.expected_nodes, answered: BTreeSet::new() };
    let ending = follow(&session, deadline, &mut runs, &mut kubelets, out).await;
    let waiting = session.awaited(Pane::Csr).unwrap_or_default();
    let unseen = kubelets.unseen(&session);
    let approved: Vec<_> = runs.iter().flat_map(approved_names).collect();
    out.result(
        || json!({"approved": approved, "waiting": waiting, "unseen": unseen, "runs": runs.iter().map(write::run_json).collect::<Vec<_>>()}),
        || vec![format!("Approved {}.", count(approved.len(), "request")).into()],
    );
    ending.map(|()| Exit::Done)
}

async fn follow(
    session: &Session,
    deadline: Instant,
    runs: &mut Vec<Run>,
    kubelets: &mut Kubelets<'_>,
    out: Output,
) -> Result<()> {
    let (mut views, mut told) = (session.views(), Vec::new());
    loop {
        views.mark_unchanged();
        let trouble = match approve_round(session, runs, out).await {
            Err(error) if error.exit == Exit::Usage => return Err(Error { exit: Exit::Failed, ..error }),
            round => round.err(),
        };
        let mut awaited = session.awaited(Pane::Csr);
        let asks_kubelets = trouble.is_none() && awaited.as_ref().is_some_and(Vec::is_empty);
        if asks_kubelets {
            let silent = kubelets.ask(session).await?;
            if silent.is_empty() {
                let which = if kubelets.named.is_empty() { "expected" } else { "named" };
                let text = format!("Every {which} node is Ready and has its serving certificate.");
                out.say([Line::check(Tone::Good, text)]);
                return Ok(());
            }
            awaited = Some(silent);
        }
        let waiting: Vec<String> =
            trouble.iter().map(Error::to_string).chain(awaited.into_iter().flatten()).collect();
        out.say(
            waiting
                .iter()
                .filter(|line| !told.contains(*line))
                .map(|line| Line::toned(Tone::Dim, format!("… {line}"))),
        );
        told = waiting;
        if Instant::now() >= deadline {
            let timed_out = Error::failed(format!("timed out: {}", list(&told, 5)));
            return if told.is_empty() { Ok(()) } else { Err(timed_out) };
        }
        let next_try = deadline.min(Instant::now() + RETRY);
        if trouble.is_some() || asks_kubelets {
            tokio::time::sleep_until(next_try).await;
        } else {
            drop(timeout_at(next_try, views.changed()).await);
        }
    }
}

/// A node that joined long ago has no request left, so only its kubelet can show that it has a certificate.
struct Kubelets<'a> {
    /// If the user names nodes, no others are asked.
    named: &'a [ExpectedNode],
    answered: BTreeSet<String>,
}

impl Kubelets<'_> {
    fn unseen(&self, session: &Session) -> Vec<String> {
        let view = session.views().borrow().clone();
        let suspects = view.pane(Pane::Csr).report.suspects.iter();
        let nodes =
            suspects.filter(|it| it.id.rule() == "csr.serving-unseen").map(|it| it.cause.name.clone());
        let counts = |node: &String| self.named.is_empty() || self.named.iter().any(|it| it.name == *node);
        nodes.filter(|node| counts(node) && !self.answered.contains(node)).collect()
    }

    /// What is still waited for.
    async fn ask(&mut self, session: &Session) -> Result<Vec<String>> {
        let unseen = self.unseen(session);
        let silent = session.silent_kubelets(unseen.clone()).await?;
        self.answered.extend(unseen.into_iter().filter(|node| silent.iter().all(|(it, _)| it != node)));
        Ok(silent.iter().map(|(node, why)| format!("{node} needs its kubelet to answer: {why}")).collect())
    }
}

/// A usage error is one that waiting will not cure.
async fn approve_round(session: &Session, runs: &mut Vec<Run>, out: Output) -> Result<()> {
    let mut plan: Plan = session.plan(&Request::ApproveVerified)?;
    // The cache may still show as pending what the last round approved.
    let approved = |op: &Op| {
        runs.iter()
            .flat_map(|run| run.plan.steps.iter().zip(&run.steps))
            .any(|(step, state)| step.op == *op && state.succeeded())
    };
    plan.steps.retain(|step| step.op.writes() && !approved(&step.op));
    if plan.steps.is_empty() {
        return Ok(());
    }
    let finished = write::run(session, &Request::ApproveVerified, &plan, out).await?;
    let refusal = finished
        .run
        .steps
        .iter()
        .find(|state| matches!(state, StepState::Failed { .. }) && finished.exit == Exit::Failed);
    let failure =
        match (refusal.and_then(StepState::reason), finished.run.steps.iter().find_map(StepState::reason)) {
            (Some(refusal), _) => Some(Error::usage(refusal)),
            (None, passing) => passing.map(Error::failed),
        };
    runs.push(finished.run);
    failure.map_or(Ok(()), Err)
}

fn approved_names(run: &Run) -> impl Iterator<Item = &str> {
    run.plan.steps.iter().zip(&run.steps).filter_map(|(step, state)| match (&step.op, state) {
        (Op::Decide { csr, .. }, StepState::Done { .. }) => Some(csr.object.name.as_str()),
        _ => None,
    })
}
