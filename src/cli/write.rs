//! The path of every command that writes: plan, preview, confirm, run, report.

use std::collections::BTreeSet;
use std::io::IsTerminal;

use serde_json::{Value, json};

use super::args::WriteFlags;
use super::output::Output;
use crate::app::{Finished, Progress, Session, Setup, slow};
use crate::model::findings::pane::Pane;
use crate::model::plans::journal::{Run, StepState};
use crate::model::plans::op::Step;
use crate::model::plans::plan::{Confirmation, Observation, Plan};
use crate::model::requests::request::Request;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone, list, shell_word};
use crate::model::world::source::SourceState;

/// `pane` says which sources the request needs.
pub async fn perform(
    setup: &Setup,
    pane: Pane,
    request: Request,
    flags: &WriteFlags,
    out: Output,
) -> Result<Exit> {
    let session = Session::start(setup, pane).await?;
    settled(&session, out).await;
    if let Some(operation) = session.operation(&request) {
        drop(session);
        return Box::pin(super::install::operate(setup, operation, &[], flags, out)).await;
    }
    let plan = session.planned(&request).await?;
    Ok(carry_out(&session, &request, &plan, flags, out).await?.map_or(Exit::Done, |finished| finished.exit))
}

/// `None` after a dry run, or with nothing to do.
pub async fn carry_out(
    session: &Session,
    request: &Request,
    plan: &Plan,
    flags: &WriteFlags,
    out: Output,
) -> Result<Option<Finished>> {
    if plan.steps.is_empty() {
        let text = || plan.notes.iter().cloned().chain(["Nothing to do.".into()]).collect();
        out.result(|| plan_json(plan, &[]), text);
        return Ok(None);
    }
    // These name an object, but whoever wrote them may not know that data would go with it.
    if matches!(request, Request::App(_) | Request::Daily(_)) && session.permit(plan).is_ok() {
        named(&plan.confirmation, flags, false).inspect_err(|_| out.say(plan.notes.clone()))?;
    }
    if !review(session, plan, flags, out).await? {
        return Ok(None);
    }
    let finished = run(session, request, plan, out).await?;
    out.result(|| run_json(&finished.run), || vec![outcome_line(&finished)]);
    Ok(Some(finished))
}

pub async fn settled(session: &Session, out: Output) {
    let awaited = || {
        let view = session.views().borrow().clone();
        let loading = view.pane(Pane::Findings).sources.iter().filter(|it| it.state == SourceState::Loading);
        let partners =
            loading.map(|it| if it.name.starts_with("stackit.") { slow::STACKIT } else { slow::CLUSTER });
        list(BTreeSet::from_iter(partners), 2)
    };
    slow::announced(session.settled(), awaited, |text| out.say([waiting_line(&text)])).await;
}

fn waiting_line(text: &str) -> Line {
    Line::toned(Tone::Dim, format!("… {text}"))
}

/// Shows the plan and gets consent. False after a dry run.
pub async fn review(session: &Session, plan: &Plan, flags: &WriteFlags, out: Output) -> Result<bool> {
    let awaited = || list(BTreeSet::from_iter(plan.steps.iter().map(|step| slow::partner_in(&step.op))), 2);
    let observations =
        slow::announced(session.preview(plan), awaited, |text| out.say([waiting_line(&text)])).await;
    let text = || {
        [
            vec![Line::heading(&plan.title)],
            plan.target_lines(),
            vec![Line::default()],
            plan.preview_lines(&observations),
        ]
        .concat()
    };
    // A finding's or a run's id names its target.
    let permission = session.permit(plan).and_then(|()| named(&plan.confirmation, flags, true));
    consent(permission, &plan.confirmation, flags, out, || plan_json(plan, &observations), text).await
}

/// Shows a preview and asks, unless `permission` or the lack of a terminal refuses. False after a dry run.
pub async fn consent(
    permission: Result<()>,
    confirmation: &Confirmation,
    flags: &WriteFlags,
    out: Output,
    data: impl FnOnce() -> Value,
    text: impl FnOnce() -> Vec<Line>,
) -> Result<bool> {
    let permission = permission.and_then(|()| match flags.yes || can_ask() {
        true => Ok(()),
        false => Err(Error::usage("there is no terminal to confirm on, so nothing was changed")
            .remedy("Add --yes to run this plan.")),
    });
    if let Err(refusal) = permission {
        out.result(data, text);
        return if flags.dry_run { Ok(false) } else { Err(refusal) };
    }
    out.say(text().into_iter().chain([Line::default()]));
    if !flags.yes && !confirmed("Go ahead?", confirmation, out).await {
        return Err(Error::failed("cancelled, so nothing was changed"));
    }
    Ok(true)
}

/// `--yes` alone would destroy whichever cluster happens to be current, unless the command itself says which.
pub fn named(confirmation: &Confirmation, flags: &WriteFlags, is_yes_enough: bool) -> Result<()> {
    let Confirmation::TypeName(name) = confirmation else { return Ok(()) };
    match &flags.confirm {
        Some(given) if given != name => {
            Err(Error::usage(format!("this is {name}, not {given}, so nothing was changed"))
                .remedy("Check the context, or choose another with --context."))
        }
        None if flags.yes && !is_yes_enough => {
            Err(Error::usage("--yes is not enough here, so nothing was changed")
                .remedy(format!("If {name} is the one that you mean, add --confirm {}.", shell_word(name))))
        }
        _ => Ok(()),
    }
}

pub fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

pub async fn confirmed(question: &str, confirmation: &Confirmation, out: Output) -> bool {
    out.say([Line::heading(match confirmation {
        Confirmation::Key => format!("{question} [y/N]"),
        Confirmation::TypeName(name) => format!("Type {name} to go ahead:"),
    })]);
    let answer = tokio::task::spawn_blocking(|| std::io::stdin().lines().next()?.ok()).await.ok().flatten();
    answer.is_some_and(|answer| match confirmation {
        Confirmation::Key => matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"),
        Confirmation::TypeName(name) => answer.trim() == name,
    })
}

pub async fn run(session: &Session, request: &Request, plan: &Plan, out: Output) -> Result<Finished> {
    session.run(request, plan, &|progress| out.say(progress_line(plan, progress))).await
}

pub fn progress_line(plan: &Plan, progress: Progress) -> Option<Line> {
    match progress {
        Progress::Step { state: StepState::Started, .. } => None,
        Progress::Step { index, state } => Some(plan.steps.get(index)?.progress_line(&state)),
        Progress::Part { part, .. } => Some(part.line()),
        Progress::Detail { index, text } => {
            Some(waiting_line(&format!("{}: {text}", plan.steps.get(index)?.summary)))
        }
    }
}

pub fn outcome_line(Finished { run, exit }: &Finished) -> Line {
    let (tone, word) = if *exit == Exit::Done { (Tone::Good, "Done") } else { (Tone::Bad, "Failed") };
    Line::check(tone, format!("{word}: {} (run {})", run.plan.title, run.id))
}

pub fn plan_json(plan: &Plan, observations: &[Observation]) -> Value {
    let steps = plan
        .steps
        .iter()
        .enumerate()
        .map(|(index, step)| step_json(plan, step, json!(observations.get(index))));
    json!({"title": plan.title, "target": plan.target, "notes": plan.notes,
        "cost": plan.cost.as_ref().map(|cost| cost.json()), "steps": steps.collect::<Vec<_>>()})
}

pub fn run_json(run: &Run) -> Value {
    let steps: Vec<_> = run
        .plan
        .steps
        .iter()
        .zip(&run.steps)
        .map(|(step, state)| step_json(&run.plan, step, json!(state)))
        .collect();
    json!({
        "id": run.id, "started": run.started, "outcome": run.outcome(), "unfinished": run.is_unfinished(),
        "title": run.plan.title, "target": run.plan.target, "undoes": run.plan.undoes,
        "parts": run.parts.iter().map(run_json).collect::<Vec<_>>(), "steps": steps,
    })
}

pub fn step_json(plan: &Plan, step: &Step, status: Value) -> Value {
    json!({
        "summary": step.summary, "state": status["state"], "reason": status["reason"], "irreversible": plan.cannot_undo(step),
        "diff": step.op.diff(), "commands": step.op.commands(), "op": step.op,
    })
}
