//! `--from` and `snapshot`.

use std::path::Path;

use serde_json::json;

use super::args::Cli;
use super::output::Output;
use crate::app::{self, Setup};
use crate::model::error::{Error, Exit, Result};
use crate::model::pane::Pane;
use crate::model::text::{Line, Tone, count, list, shell_word};

const MOST_NAMED: usize = 20;

/// Points the setup at the files of `--from`, if there are any.
pub async fn open(cli: &Cli, setup: Setup, is_demo: bool) -> Result<Setup> {
    let Some(path) = &cli.global.from else { return Ok(setup) };
    if is_demo || cli.global.context.is_some() {
        return Err(
            Error::usage("--from takes the place of a cluster").remedy("Leave out --context and the demo.")
        );
    }
    if cli.command.as_ref().is_some_and(|command| command.write_flags().is_some()) {
        return Err(app::offline_refusal());
    }
    let (setup, out) = (setup.on_files(path).await?, Output::new(cli.global.output, &Default::default()));
    if let Some(files) = setup.provenance() {
        let skipped = files.skipped.iter().take(MOST_NAMED).map(|problem| format!("Skipped {problem}"));
        let more =
            files.skipped.len().checked_sub(MOST_NAMED + 1).map(|more| format!("Skipped {} more.", more + 1));
        let lines =
            [files.summary()].into_iter().chain(files.caveat().map(str::to_owned)).chain(skipped).chain(more);
        out.say(lines.map(Line::from));
    }
    Ok(setup)
}

pub async fn snapshot(setup: &Setup, dir: &Path, out: Output) -> Result<Exit> {
    let saved = app::save_snapshot(setup, dir).await?;
    let (view, path) = (&saved.view, dir.display().to_string());
    let data = || {
        json!({"path": path, "objects": saved.objects, "findings": view.findings().len(),
               "differing": saved.differing, "sources": view.pane(Pane::Findings).sources_json()})
    };
    let text = || {
        let (objects, findings) = (count(saved.objects, "object"), count(view.findings().len(), "finding"));
        vec![
            Line::check(Tone::Good, format!("Saved {objects} in {path}, redacted. They give {findings}.")),
            "Names, hosts, messages and ordinary spec fields stay: read it before you share it.".into(),
            format!("Open it with `upkeel --from {}`.", shell_word(&path)).into(),
        ]
    };
    out.result(data, text);
    let gaps =
        view.doubt(Pane::Findings).map(|doubt| format!("It lacks what could not be read: {}", doubt.message));
    let differing = (!saved.differing.is_empty()).then(|| {
        format!(
            "These differ from the target's, which may have changed meanwhile: {}",
            list(&saved.differing, 10)
        )
    });
    out.say(gaps.into_iter().chain(differing).map(|warning| Line::check(Tone::Warn, warning)));
    Ok(Exit::Done)
}
