//! Reads a file that a user named, which may be a pipe, endless, or saved on Windows.

use std::io;
use std::path::Path;

use crate::model::input::yaml;

pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    std::fs::File::open(path).and_then(yaml::take_in)
}

pub fn text(path: &Path) -> io::Result<String> {
    yaml::text("", &bytes(path)?).map_err(|problem| io::Error::other(problem.message))
}
