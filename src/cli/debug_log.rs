//! The debug log of `-v` and `UPKEEL_LOG`: requests, retries and the states of sources.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use crate::config::state_dir;
use crate::model::input::env::Env;
use crate::model::text::error::{Error, Result};
use crate::model::text::safe;

/// Once it is set, lines go there and no longer to standard error.
static FILE: OnceLock<File> = OnceLock::new();

pub fn start(is_verbose: bool, env: &Env) {
    if is_verbose || env.get("UPKEEL_LOG").is_some_and(|value| !["0", "off", "false"].contains(&value)) {
        // The HTTP libraries would log headers and frames.
        let only_ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::DEBUG);
        let lines = tracing_subscriber::fmt::layer().with_target(false).with_level(false);
        let lines = lines.with_writer(|| Redactor).log_internal_errors(false);
        let _ = tracing::subscriber::set_global_default(
            tracing_subscriber::registry().with(only_ours).with(lines),
        );
    }
}

/// Sends the log, if it is on, to a new file that only the user can read, and returns its path.
pub fn divert(env: &Env) -> Result<Option<PathBuf>> {
    if !tracing::enabled!(Level::DEBUG) {
        return Ok(None);
    }
    let folder = state_dir(env)?;
    let create = || -> io::Result<_> {
        std::fs::create_dir_all(&folder)?;
        let prefix = jiff::Timestamp::now().strftime("debug-%Y%m%d-%H%M%S-").to_string();
        Ok(tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".log")
            .append(true)
            .tempfile_in(&folder)?
            .keep()?)
    };
    let (file, path) = create().map_err(|error| {
        Error::failed(format!("cannot write the debug log in {}: {error}", folder.display()))
            .remedy("Set UPKEEL_STATE_DIR to a folder that you may write to.")
    })?;
    FILE.get_or_init(|| file);
    Ok(Some(path))
}

/// It is handed one whole event at a time.
struct Redactor;

impl Write for Redactor {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = format!("{}\n", safe(String::from_utf8_lossy(event).trim_end()));
        match FILE.get() {
            Some(mut file) => file.write_all(line.as_bytes())?,
            None => io::stderr().write_all(line.as_bytes())?,
        }
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
