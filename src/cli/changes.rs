//! `changes`.

use std::time::Duration;

use clap::Args;
use jiff::SignedDuration;
use serde_json::json;

use super::args::duration;
use super::output::{Output, aligned};
use crate::app::{self, Setup};
use crate::model::findings::pane::Pane;
use crate::model::text::error::{Exit, Result};
use crate::model::text::{self, Line, Tone};

#[derive(Debug, Args)]
pub struct ChangesArgs {
    /// How far to look back, such as 30m or 48h
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "1h")]
    since: Duration,
}

/// What is known is a result even if some sources are not. No change may then mean anything.
pub async fn changes(setup: &Setup, args: &ChangesArgs, out: Output) -> Result<Exit> {
    let span = SignedDuration::try_from(args.since).unwrap_or(SignedDuration::MAX);
    let view = app::read_changes(setup, span).await?;
    let (changes, doubt) = (&view.changes, view.doubt(Pane::Findings));
    let table = || {
        let header = ["AGE", "OBJECT", "CHANGE", "BY"].map(Line::heading).to_vec();
        let rows = changes.iter().map(|change| {
            vec![
                text::age(change.time, view.now()).into(),
                change.object.to_string().into(),
                Line::from(&change.summary),
                Line::toned(Tone::Dim, change.by.clone().unwrap_or_default()),
            ]
        });
        if changes.is_empty() { Vec::new() } else { aligned([header].into_iter().chain(rows).collect()) }
    };
    out.result(|| json!({"items": changes, "sources": view.pane(Pane::Findings).sources_json()}), table);
    match &doubt {
        Some(doubt) => out.error(doubt),
        None if changes.is_empty() => out.say([format!(
            "The cluster has recorded no change in the last {}. Look further back with --since.",
            text::duration(span.as_secs())
        )
        .into()]),
        None => {}
    }
    Ok(doubt.filter(|_| changes.is_empty()).map_or(Exit::Done, |doubt| doubt.exit))
}
