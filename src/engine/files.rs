//! Private folders and files for upkeel's own state.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use crate::model::error::Error;

pub fn private_dir(dir: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(dir)
}

/// Opens a file to read and append, creating it and its folder if need be.
pub fn open_private(path: &Path) -> io::Result<File> {
    path.parent().map(private_dir).transpose()?;
    OpenOptions::new().read(true).append(true).create(true).mode(0o600).open(path)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!("cannot write {}: {error}", path.display()))
        .remedy("upkeel changes nothing that it cannot record: free some space, or set UPKEEL_STATE_DIR.")
}
