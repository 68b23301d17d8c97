//! Private folders and files for upkeel's own state.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::model::text::error::Error;

pub fn private_dir(dir: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(dir)
}

/// Opens a file to read and append, creating it and its folder if need be.
pub fn open_private(path: &Path) -> io::Result<File> {
    path.parent().map(private_dir).transpose()?;
    OpenOptions::new().read(true).append(true).create(true).mode(0o600).open(path)
}

/// Atomic, and private to the user. It replaces what is there, so a place that the user names goes to `output`.
pub fn write_file(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    put(path, content.as_ref(), |draft| draft.persist(path))
}

/// Like [`write_file`], but it fails if anything has that name, even a link to nothing.
pub fn create_file(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    put(path, content.as_ref(), |draft| draft.persist_noclobber(path))
}

fn put(
    path: &Path,
    content: &[u8],
    persist: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>,
) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    private_dir(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    persist(draft)?;
    // Not every file system can sync a folder, and the file is whole either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::failed(format!("cannot write {}: {error}", path.display()))
        .remedy("upkeel changes nothing that it cannot record: free some space, or set UPKEEL_STATE_DIR.")
}
