//! The user's own text editor, on a private file.

use std::sync::atomic::{AtomicBool, Ordering};

use super::file::{private_folder, write_private};
use crate::model::input::env::Env;
use crate::model::text::error::{Error, Result};

const VARIABLES: [&str; 2] = ["KUBE_EDITOR", "EDITOR"];

static IS_RUNNING: AtomicBool = AtomicBool::new(false);

/// While it is, Ctrl-C at the terminal is meant for the editor.
pub fn is_running() -> bool {
    IS_RUNNING.load(Ordering::SeqCst)
}

pub fn is_chosen(env: &Env) -> bool {
    env.first(&VARIABLES).is_some()
}

/// The text as the editor left it. The editor has the terminal meanwhile.
pub async fn edit(env: &Env, name: &str, text: &str) -> Result<String> {
    let remedy = "Correct $KUBE_EDITOR or $EDITOR.";
    let words = shlex::split(env.first(&VARIABLES).unwrap_or("vi")).unwrap_or_default();
    let (program, arguments) = words
        .split_first()
        .ok_or_else(|| Error::failed("the editor's command cannot be read").remedy(remedy))?;
    let unusable = |error: std::io::Error| Error::failed(format!("cannot use a temporary file: {error}"));
    // The editor's swap and backup files go with the folder.
    let folder = private_folder("upkeel-edit-").map_err(unusable)?;
    let name: String =
        name.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
    let file = write_private(&folder, &format!("{name}.yaml"), text).map_err(unusable)?;

    let mut editor = tokio::process::Command::new(program);
    IS_RUNNING.store(true, Ordering::SeqCst);
    let status =
        editor.args(arguments).arg(&file).env_clear().envs(env.vars()).kill_on_drop(true).status().await;
    IS_RUNNING.store(false, Ordering::SeqCst);
    let status =
        status.map_err(|error| Error::failed(format!("cannot start {program}: {error}")).remedy(remedy))?;
    if !status.success() {
        return Err(Error::failed(format!("{program} ended with {status}, so its text was not taken")));
    }
    super::file::text(&file)
        .map_err(|error| Error::failed(format!("cannot read what {program} saved: {error}")))
}
