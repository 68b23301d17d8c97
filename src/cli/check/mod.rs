//! `check`: the findings of one cluster or many, at once or when no error is left, and as a report.

mod args;
mod checked;
mod formats;
mod watch;

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, timeout_at};

pub use self::args::CheckArgs;
pub use self::checked::print_findings;
use self::checked::{Checked, State, all_clear, data, fails, heading, lines};
use super::output::{Format, Output};
use crate::app::{self, Link, Session, Setup, View};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{self, Line, Tone, count, list};

pub async fn check(setup: &Setup, args: &CheckArgs, out: Output) -> Result<Exit> {
    args.refusal(setup, out).map_or(Ok(()), Err)?;
    match (args.is_of_many(), args.watch) {
        (false, false) => one(&args.narrow(setup)?, args, out).await,
        (false, true) => watch::one(&args.narrow(setup)?, out).await,
        (true, is_watching) => {
            let setups =
                setup.fleet(&args.contexts)?.iter().map(|it| args.narrow(it)).collect::<Result<_>>()?;
            if is_watching { watch::many(setups, out).await } else { many(setups, args, out).await }
        }
    }
}

async fn one(setup: &Setup, args: &CheckArgs, out: Output) -> Result<Exit> {
    let report_file = args.report.as_ref().filter(|path| path.as_os_str() != "-");
    report_file.map(|path| setup.check_report(path)).transpose()?;
    let session = match Session::start(setup, Pane::Findings).await {
        // A collector that found no file, or an empty one, would raise no alert.
        Err(error) if error.exit == Exit::CannotTell => {
            print_file(&[Checked::unstarted(setup, error.clone()).await], args.fail_on(), out)?;
            return Err(error);
        }
        started => started?,
    };
    let checked = Checked::of(setup, &session, outcome(&session, args, out).await).await;
    let view = checked.view.clone();
    if args.report.is_some() && report_file.is_none() {
        out.raw(session.report(&view, &args.note).text());
    } else if !print_file(std::slice::from_ref(&checked), args.fail_on(), out)? {
        let text = || {
            heading(&view.target)
                .filter(|_| view.provenance.is_none())
                .into_iter()
                .chain(lines(&view, view.all_findings(), all_clear(&view)))
                .collect()
        };
        out.result(|| data(&view, view.all_findings()), text);
    }
    if let Some(path) = report_file {
        app::save_report(path, &session.report(&view, &args.note))?;
        out.say([format!("The report is in {}.", path.display()).into()]);
    }
    out.say(checked.remarks.clone());
    checked.doubt().inspect(|doubt| out.error(doubt));
    Ok(verdict(&view, args.fail_on()))
}

async fn many(setups: Vec<Setup>, args: &CheckArgs, out: Output) -> Result<Exit> {
    let look = |setup: Setup| async move {
        match Session::start(&setup, Pane::Findings).await {
            Ok(session) => {
                Checked::of(&setup, &session, outcome(&session, args, out).await).await.lightened()
            }
            Err(error) => Checked::unstarted(&setup, error).await,
        }
    };
    let (checked, fail_on) = (app::fleet::check_each(setups, look).await, args.fail_on());
    let named =
        |state| Vec::from_iter(checked.iter().filter(|it| it.state(fail_on) == state).map(Checked::name));
    let [ok, failing, unknown] = [State::Ok, State::Failing, State::Unknown].map(named);
    if !print_file(&checked, fail_on, out)? {
        let groups = [
            (Tone::Bad, "failing", &failing),
            (Tone::Warn, "cannot be told", &unknown),
            (Tone::Good, "in order", &ok),
        ];
        let tally = groups.into_iter().filter(|(.., names)| !names.is_empty()).map(|(tone, word, names)| {
            Line::check(tone, format!("{} {word}: {}", count(names.len(), "cluster"), list(names, 10)))
        });
        let muted = checked.iter().flat_map(Checked::findings).filter(|it| it.muted.is_some()).count();
        let muted =
            (muted > 0).then(|| Line::toned(Tone::Dim, format!("Muted findings do not count: {muted}.")));
        let tally = tally.chain(muted);
        let text = || {
            checked
                .iter()
                .flat_map(|it| it.lines().into_iter().chain([Line::default()]))
                .chain(tally)
                .collect()
        };
        out.result(|| json!({"clusters": Vec::from_iter(checked.iter().map(|it| it.json(fail_on)))}), text);
    }
    if out.format != Format::Table && out.format != Format::Wide {
        out.say(checked.iter().flat_map(|it| {
            it.remarks.iter().map(|line| Line::from(format!("{}: ", it.name())).join(line.clone()))
        }));
    }
    Ok(match (failing.is_empty(), unknown.is_empty()) {
        (false, _) => Exit::Failed,
        (true, false) => Exit::CannotTell,
        (true, true) => Exit::Done,
    })
}

/// False unless the format is one of those that only `check` has.
fn print_file(checked: &[Checked], fail_on: Severity, out: Output) -> Result<bool> {
    out.raw(&match out.format {
        Format::Junit => {
            formats::junit(checked, fail_on).map_err(|error| Error::failed(error.to_string()))?
        }
        Format::Prometheus => formats::prometheus(checked, fail_on),
        _ => return Ok(false),
    });
    Ok(true)
}

fn has_no_target(view: &View) -> bool {
    view.link == Link::NoCluster && view.pane(Pane::Stackit).is_not_installed()
}

fn verdict(view: &View, fail_on: Severity) -> Exit {
    verdict_on(view, view.findings(), fail_on)
}

pub fn verdict_on(view: &View, findings: &[Finding], fail_on: Severity) -> Exit {
    let doubt = view.doubt(Pane::Findings).map_or(Exit::Done, |doubt| doubt.exit);
    if findings.iter().any(|it| fails(it, fail_on)) && doubt != Exit::Usage { Exit::Failed } else { doubt }
}

async fn outcome(session: &Session, args: &CheckArgs, out: Output) -> Arc<View> {
    match args.wait {
        Some(limit) => wait(session, limit, args.fail_on(), out).await,
        None => session.settled().await,
    }
}

/// Not being able to tell is no reason to stop waiting: the API server may be on its way back.
async fn wait(session: &Session, limit: Duration, fail_on: Severity, out: Output) -> Arc<View> {
    let (deadline, mut views, mut said) = (Instant::now() + limit, session.views(), String::new());
    let mut view = session.settled().await;
    while verdict(&view, fail_on) != Exit::Done && !has_no_target(&view) {
        let awaited = match Vec::from_iter(view.findings().iter().filter(|it| fails(it, fail_on)))[..] {
            [] => "Waiting until everything can be read.".to_owned(),
            ref left => format!(
                "Waiting for {}: {}",
                count(left.len(), if fail_on == Severity::Error { "error" } else { "finding" }),
                list(left.iter().map(|it| &it.id), 3)
            ),
        };
        if std::mem::replace(&mut said, awaited) != said {
            out.say([Line::from(&said)]);
        }
        let next = async {
            if views.changed().await.is_err() {
                std::future::pending::<()>().await;
            }
            session.settled().await
        };
        match timeout_at(deadline, next).await {
            Ok(next) if Instant::now() < deadline || verdict(&next, fail_on) == Exit::Done => view = next,
            _ => {
                let seconds = limit.as_secs().try_into().unwrap_or(i64::MAX);
                out.say([Line::check(Tone::Bad, format!("Gave up after {}.", text::duration(seconds)))]);
                break;
            }
        }
    }
    view
}
