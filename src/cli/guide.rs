//! `guide`: the list, and a run that asks nothing.

use std::path::PathBuf;

use clap::Args;
use jiff::Timestamp;
use serde_json::json;

use super::output::{Format, Output, aligned};
use crate::app::guide::{self, Guide, Reading, Record};
use crate::app::{Session, Setup};
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone};

const EXAMPLES: &str = "\
Examples:
  upkeel guide                                  List the guides
  upkeel guide --search 'tls: internal error'   Find the guide for a message
  upkeel guide argocd-401                       Walk through one; with no terminal, print its result
  upkeel guide storage --report ticket.md       Run it and write Markdown for a ticket";
const MOST_FINDINGS: usize = 5;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct GuideArgs {
    /// The guide to run. Without it, they are listed
    pub name: Option<String>,
    /// List only the guides that fit a symptom or an error message, the best first
    #[arg(long, value_name = "TEXT", conflicts_with = "name", allow_hyphen_values = true)]
    pub search: Option<String>,
    /// Print the result even on a terminal, and also write it to this file as Markdown. With -, print only that
    #[arg(long, value_name = "FILE", requires = "name")]
    pub report: Option<PathBuf>,
    /// Print the result even on a terminal, with the answers, skips and notes of the unfinished run
    #[arg(long, requires = "name")]
    pub resume: bool,
}

impl GuideArgs {
    pub fn guide(&self) -> Result<Option<&'static Guide>> {
        self.name.as_deref().map(guide::find).transpose()
    }

    pub fn wants_console(&self, out: Output) -> bool {
        out.format == Format::Table && self.report.is_none() && !self.resume
    }
}

pub fn list(args: &GuideArgs, out: Output) -> Exit {
    let guides = guide::search(args.search.as_deref().unwrap_or_default());
    let item = |guide: &&Guide| json!({"name": guide.name, "summary": guide.summary});
    let text = || {
        let header = (!guides.is_empty()).then(|| ["NAME", "SYMPTOM"].map(Line::heading).to_vec());
        let rows = guides.iter().map(|guide| vec![guide.name.into(), guide.summary.into()]);
        aligned(header.into_iter().chain(rows).collect())
    };
    out.result(|| json!({"items": guides.iter().map(item).collect::<Vec<_>>()}), text);
    out.say(guides.is_empty().then(|| "No guide fits that. `upkeel check` runs every rule.".into()));
    Exit::Done
}

pub async fn run(setup: &Setup, guide: &'static Guide, args: &GuideArgs, out: Output) -> Result<Exit> {
    let file = args.report.as_ref().filter(|path| path.as_os_str() != "-");
    file.map_or(Ok(()), |path| setup.check_report(path))?;
    let session = Session::start(setup, Pane::Findings).await?;
    let record = match args.resume {
        true => session.guide_record(guide.name)?.ok_or_else(|| {
            Error::usage(format!("{} has no unfinished run on this target", guide.name))
                .remedy("Leave out --resume.")
        })?,
        false => Record::new(guide.name, Timestamp::now()),
    };
    let reading = session.run_guide(guide).await.marked(&record);
    let view = session.views().borrow().clone();
    let doubt = view.doubt(Pane::Findings);
    if let Some(mistake) = doubt.clone().filter(|doubt| doubt.exit == Exit::Usage) {
        return Err(mistake);
    }
    match args.report.is_some() && file.is_none() {
        true => out.raw(session.guide_report(&reading, &record).text()),
        false => out.result(|| guide::json(&reading, &record), || lines(&reading, &record, &view)),
    }
    if let Some(doubt) = doubt.filter(|doubt| reading.is_in_doubt() && doubt.remedy.is_some()) {
        out.error(&doubt);
    }
    if let Some(path) = file {
        session.export_guide(&reading, &record, path)?;
        out.say([format!("Wrote {}.", path.display()).into()]);
    }
    Ok(reading.exit())
}

fn lines(reading: &Reading, record: &Record, view: &crate::app::View) -> Vec<Line> {
    let mut lines =
        vec![Line::heading(format!("{}: {}", reading.guide.name, reading.guide.summary)), Line::default()];
    for (number, (step, seen)) in (1..).zip(reading.steps()) {
        lines.push(seen.label().and(Tone::Heading, format!(" {number}. {}", step.question)));
        let body = step.lines(seen, 0..MOST_FINDINGS, record).into_iter();
        lines.extend(body.map(|line| Line::from("    ").join(line)).chain([Line::default()]));
    }
    let command = |cause: &Finding| Some(super::read::fix_command(cause, view));
    lines.extend(reading.conclusion(record, command));
    lines.extend(record.notes_on(None).map(|note| Line::field("Note", &note.text)));
    lines
}
