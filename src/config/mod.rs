//! Where upkeel keeps its files, and the user's settings.

mod appearance;
mod contexts;
mod named;
mod notify;
mod remember;
mod settings;
mod stackit;

use std::path::PathBuf;

pub use self::appearance::{Appearance, Colours};
pub use self::contexts::{fits, fits_cluster};
pub use self::named::Collection;
pub use self::notify::Notify;
pub use self::remember::remember_theme;
pub use self::settings::{Settings, settings_file};
pub use self::stackit::StackitSettings;
use crate::model::input::env::Env;
use crate::model::text::error::{Error, Result};

/// Settings, themes and keymaps.
pub fn config_dir(env: &Env) -> Option<PathBuf> {
    own_dir(env, "UPKEEL_CONFIG_DIR", "XDG_CONFIG_HOME", ".config")
}

/// The journal and locks.
pub fn state_dir(env: &Env) -> Result<PathBuf> {
    own_dir(env, "UPKEEL_STATE_DIR", "XDG_STATE_HOME", ".local/state").ok_or_else(|| {
        Error::usage("there is no folder for the journal").remedy("Set HOME or UPKEEL_STATE_DIR.")
    })
}

fn own_dir(env: &Env, own: &str, xdg: &str, under_home: &str) -> Option<PathBuf> {
    env.path(own).or_else(|| Some(usual_dir(env, xdg, under_home)?.join("upkeel")))
}

fn usual_dir(env: &Env, xdg: &str, under_home: &str) -> Option<PathBuf> {
    let under_home = if cfg!(target_os = "macos") { "Library/Application Support" } else { under_home };
    env.path(xdg).filter(|dir| dir.is_absolute()).or_else(|| Some(env.home()?.join(under_home)))
}
