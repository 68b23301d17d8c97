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
    let ending = follow(&session, deadline, &mut runs, out).await;
    let waiting = session.awaited(Pane::Csr).unwrap_or_default();
    let unseen = unseen(&session);
    let approved: Vec<_> = runs.iter().flat_map(approved_names).collect();
    out.result(
        || json!({"approved": approved, "waiting": waiting, "unseen": unseen, "runs": runs.iter().map(write::run_json).collect::<Vec<_>>()}),
        || vec![format!("Approved {}.", count(approved.len(), "request")).into()],
    );
    ending.map(|()| Exit::Done)
}

async fn follow(session: &Session, deadline: Instant, runs: &mut Vec<Run>, out: Output) -> Result<()> {
    let (mut views, mut told) = (session.views(), Vec::new());
    loop {
        views.mark_unchanged();
        let trouble = match approve_round(session, runs, out).await {
            Err(error) if error.exit == Exit::Usage => return Err(Error { exit: Exit::Failed, ..error }),
            round => round.err(),
        };
        let awaited = session.awaited(Pane::Csr);
        if trouble.is_none() && awaited.as_ref().is_some_and(Vec::is_empty) {
            out.say(joined(&unseen(session)));
            return Ok(());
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
        match trouble {
            Some(_) => tokio::time::sleep_until(next_try).await,
            None => drop(timeout_at(next_try, views.changed()).await),
        }
    }
}

/// The expected nodes that joined too long ago for their serving request to be there still.
fn unseen(session: &Session) -> Vec<String> {
    let view = session.views().borrow().clone();
    let suspects = view.pane(Pane::Csr).report.suspects.iter();
    suspects.filter(|it| it.id.rule() == "csr.serving-unseen").map(|it| it.cause.name.clone()).collect()
}

fn joined(unseen: &[String]) -> Vec<Line> {
    if unseen.is_empty() {
        return vec![Line::check(
            Tone::Good,
            "Every expected node is Ready and has its serving certificate.",
        )];
    }
    let caveat = format!(
        "No certificate was seen for {}, which joined before the oldest request that Kubernetes keeps.",
        list(unseen, 5)
    );
    vec![
        Line::check(Tone::Good, "Every expected node is Ready, and none has a request pending."),
        Line::check(Tone::Dim, caveat),
    ]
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
