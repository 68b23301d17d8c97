//! `get` and `history`.

use serde_json::json;

use super::output::{Output, aligned, items, table_lines};
use super::write::run_json;
use crate::app::{self, Session, Setup, View};
use crate::model::findings::chain;
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::plans::journal::Outcome;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone, list, shell_word};

/// The same id is often on several clusters, so the command repeats the flags that chose this one.
pub fn fix_command(finding: &Finding, view: &View) -> Line {
    if view.provenance.is_some() {
        // Files do not say which context leads to their cluster.
        return Line::field("Id", &finding.id.0);
    }
    Line::field("", format!("upkeel fix {}{}", shell_word(&finding.id.0), view.options.connection.flags))
}

pub fn finding_lines(finding: &Finding, view: &View) -> Vec<Line> {
    let mut body = finding.evidence.to_vec();
    body.extend(chain::tree(finding));
    body.push(Line::field("Cause", finding.cause.to_string()));
    if !finding.affected.is_empty() {
        let names = list(finding.affected.iter().map(|object| &object.name), 5);
        body.push(Line::field("Affects", format!("{}: {names}", finding.affected.len())));
    }
    for span in body.iter_mut().flat_map(|line| &mut line.0) {
        for program in ["`upkeel", "`oc", "`kubectl"] {
            span.text = span
                .text
                .replace(&format!("{program} "), &format!("{program}{} ", view.options.connection.flags));
        }
    }
    match &finding.fix {
        Some(fix) => body.extend([Line::field("Fix", &fix.summary), fix_command(finding, view)]),
        None => body.push(Line::field("Id", &finding.id.0)),
    }
    let title = Line::state(finding.severity.tone(), format!("{}: ", finding.severity))
        .and(Tone::Heading, &finding.summary);
    [title]
        .into_iter()
        .chain(body.into_iter().map(|line| Line::from("    ").join(line)))
        .chain([Line::default()])
        .collect()
}

pub async fn get(setup: &Setup, pane: Pane, out: Output) -> Result<Exit> {
    let view = Session::start(setup, pane).await?.settled().await;
    Ok(print_pane(&view, pane, out))
}

pub async fn probe(setup: &Setup, pane: Pane, out: Output) -> Result<Exit> {
    if !matches!(pane, Pane::Argocd | Pane::Claims | Pane::Jumpstarter) {
        return Err(Error::usage(format!("{pane} has nothing to probe"))
            .remedy("Probe argocd, claims or jumpstarter."));
    }
    let session = Session::start(setup, pane).await?;
    session.live_only()?;
    let view = session.probe_pane(pane).await;
    Ok(print_pane(&view, pane, out))
}

/// Rows that are known are a result even if some of their columns are not. No rows may mean anything.
pub fn print_pane(view: &View, pane: Pane, out: Output) -> Exit {
    let (shown, doubt) = (view.pane(pane), view.doubt(pane));
    let table = &shown.report.table;
    let is_empty = items(table).next().is_none();
    let text = || if is_empty { Vec::new() } else { table_lines(table, view.now()) };
    out.result(|| json!({"items": table.json(), "sources": shown.sources_json()}), text);
    match &doubt {
        Some(doubt) => out.error(doubt),
        None if is_empty => out.say(shown.report.empty.clone()),
        None => {}
    }
    if doubt.is_some() && is_empty { Exit::CannotTell } else { Exit::Done }
}

pub fn history(setup: &Setup, out: Output) -> Result<Exit> {
    let contents = app::read_history(&setup.env)?;
    let context = setup.selection.context.as_ref();
    let runs: Vec<_> = contents
        .runs
        .iter()
        .filter(|run| context.is_none_or(|only| *only == run.plan.target.context))
        .collect();
    let text = || {
        let header = ["ID", "STARTED", "CONTEXT", "USER", "OUTCOME", "WHAT"].map(Line::heading).to_vec();
        let rows = runs.iter().map(|run| {
            let tone = match run.outcome() {
                Outcome::Done => Tone::Good,
                Outcome::Running => Tone::Accent,
                Outcome::Failed | Outcome::Interrupted => Tone::Bad,
            };
            let (target, started) = (&run.plan.target, format!("{:.0}", run.started));
            let outcome = Line::state(tone, run.outcome());
            vec![
                (&run.id.0).into(),
                started.into(),
                (&target.context).into(),
                (&target.user).into(),
                outcome,
                (&run.plan.title).into(),
            ]
        });
        if runs.is_empty() && !contents.damaged.is_empty() {
            Vec::new()
        } else if let Some(only) = context.filter(|_| runs.is_empty()) {
            vec![
                format!(
                    "upkeel has changed nothing in context {only}. Without --context, every run is listed."
                )
                .into(),
            ]
        } else if runs.is_empty() {
            vec!["upkeel has changed nothing yet.".into()]
        } else {
            aligned([header].into_iter().chain(rows).collect())
        }
    };
    out.result(|| json!({"items": runs.iter().map(|run| run_json(run)).collect::<Vec<_>>()}), text);
    contents.damaged.iter().for_each(|damage| out.error(&damage.clone().into()));
    Ok(if contents.damaged.is_empty() { Exit::Done } else { Exit::CannotTell })
}
