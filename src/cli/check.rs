//! `check`: the findings, at once or when no error is left, and as a report.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::args::duration;
use super::output::Output;
use super::read::finding_lines;
use crate::app::{self, Link, Session, Setup, View};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{self, Line, Tone, count, list};

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Wait this long for the last error to go, such as 90s or 10m
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    wait: Option<Duration>,
    /// Also write a redacted Markdown report for a ticket. With -, print only that
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// A note for the report. Repeatable
    #[arg(long, value_name = "TEXT", requires = "report")]
    note: Vec<String>,
}

pub async fn check(setup: &Setup, args: &CheckArgs, out: Output) -> Result<Exit> {
    if args.wait.is_some() && setup.provenance().is_some() {
        return Err(
            Error::usage("files do not change, so there is nothing to wait for").remedy("Leave out --wait.")
        );
    }
    if let Some(path) = args.report.as_ref().filter(|path| path.as_os_str() != "-") {
        setup.check_report(path)?;
    }
    let session = Session::start(setup, Pane::Findings).await?;
    let view = match args.wait {
        Some(limit) => wait(&session, limit, out).await,
        None => session.settled().await,
    };
    let report = || session.report(&view, &args.note);
    match args.report.as_deref() {
        Some(path) if path.as_os_str() == "-" => out.raw(report().text()),
        Some(path) => {
            print(&view, out);
            app::save_report(path, &report())?;
            out.say([format!("The report is in {}.", path.display()).into()]);
        }
        None => print(&view, out),
    }
    out.say(session.limits(&view));
    if let Some(doubt) = view.doubt(Pane::Findings) {
        out.error(&doubt);
    }
    Ok(verdict(&view))
}

fn errors(findings: &[Finding]) -> Vec<&Finding> {
    findings.iter().filter(|finding| finding.severity == Severity::Error).collect()
}

fn verdict(view: &View) -> Exit {
    verdict_on(view, view.findings())
}

pub fn verdict_on(view: &View, findings: &[Finding]) -> Exit {
    let doubt = view.doubt(Pane::Findings).map_or(Exit::Done, |doubt| doubt.exit);
    if errors(findings).is_empty() || doubt == Exit::Usage { doubt } else { Exit::Failed }
}

/// Not being able to tell is no reason to stop waiting: the API server may be on its way back.
async fn wait(session: &Session, limit: Duration, out: Output) -> Arc<View> {
    let (deadline, mut views, mut said) = (Instant::now() + limit, session.views(), String::new());
    let mut view = session.settled().await;
    let has_no_target =
        |view: &View| view.link == Link::NoCluster && view.pane(Pane::Stackit).is_not_installed();
    while verdict(&view) != Exit::Done && !has_no_target(&view) {
        let awaited = match errors(view.findings())[..] {
            [] => "Waiting until everything can be read.".to_owned(),
            ref left => format!(
                "Waiting for {}: {}",
                count(left.len(), "error"),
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
            Ok(next) if Instant::now() < deadline || verdict(&next) == Exit::Done => view = next,
            _ => {
                let seconds = limit.as_secs().try_into().unwrap_or(i64::MAX);
                out.say([Line::check(Tone::Bad, format!("Gave up after {}.", text::duration(seconds)))]);
                break;
            }
        }
    }
    view
}

fn print(view: &View, out: Output) {
    print_findings(view, view.findings(), view.pane(Pane::Findings).report.empty.clone(), out);
}

/// `none` is said only if there is no finding and everything could be read.
pub fn print_findings(view: &View, findings: &[Finding], none: Vec<Line>, out: Output) {
    let pane = view.pane(Pane::Findings);
    let text = || match findings {
        [] if view.doubt(Pane::Findings).is_some() => {
            vec![Line::check(Tone::Warn, "Cannot tell: not everything could be read.")]
        }
        [] => none,
        findings => {
            let tally =
                format!("{}, {}.", count(findings.len(), "finding"), count(errors(findings).len(), "error"));
            findings.iter().flat_map(finding_lines).chain([tally.into()]).collect()
        }
    };
    let data = || {
        let mut data = json!({"findings": findings, "sources": pane.sources_json(), "target": view.target});
        view.provenance.iter().for_each(|files| data["from"] = json!(files));
        data
    };
    out.result(data, text);
}
