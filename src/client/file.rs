//! Reads a file that a user named, which may be a pipe, endless, or saved on Windows, and makes the
//! private files that other programs are given.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::model::input::yaml;

pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    std::fs::File::open(path).and_then(yaml::take_in)
}

pub fn text(path: &Path) -> io::Result<String> {
    yaml::text("", &bytes(path)?).map_err(|problem| io::Error::other(problem.message))
}

/// A temporary folder that only the user may enter.
pub fn private_folder(prefix: &str) -> io::Result<TempDir> {
    tempfile::Builder::new().prefix(prefix).permissions(Permissions::from_mode(0o700)).tempdir()
}

pub fn write_private(folder: &TempDir, name: &str, content: &str) -> io::Result<PathBuf> {
    let path = folder.path().join(name);
    std::fs::write(&path, content)?;
    std::fs::set_permissions(&path, Permissions::from_mode(0o600))?;
    Ok(path)
}
