//! Visits the files of a folder or an archive. An archive is read as a stream, and never unpacked.

use std::cell::Cell;
use std::fs::{self, File, Metadata};
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use jiff::Timestamp;

use crate::model::capture::STANDARD_INPUT;
use crate::model::input::yaml::Problem;
use crate::model::text::error::{Error, Result};

/// How much the files may hold.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Bytes in one file of objects.
    pub file: u64,
    /// Bytes of all objects in memory.
    pub objects: usize,
    /// Bytes that an archive may expand to.
    pub expanded: u64,
    pub entries: usize,
}

impl Limits {
    pub const STATED: Self =
        Self { file: 256 << 20, objects: 1 << 30, expanded: 32 << 30, entries: 1_000_000 };
}

/// The tar crate reads an entry's long name and attributes whole, however long they claim to be.
const LONGEST_HEADER: u64 = 64 << 10;
const LONGEST_PADDING: u64 = 4 << 20;
const TAR_BLOCK: u64 = 512;
const DEEPEST_FOLDER: usize = 64;

pub struct Member<'a> {
    /// As messages name it.
    pub name: String,
    /// With the folders above the one that was given, which may be part of a must-gather's layout.
    pub path: String,
    /// Zero for a stream.
    pub size: u64,
    pub modified: Option<Timestamp>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    InFolder(PathBuf),
    InArchive(&'a mut dyn Read),
    /// The very file that the user named.
    Alone(&'a mut dyn Read),
}

impl Member<'_> {
    pub fn read(&mut self, limit: u64) -> io::Result<Vec<u8>> {
        // A stream must be read to learn that it is too long.
        let limit = if self.size == 0 { limit / 2 } else { limit };
        let too_large =
            || io::Error::new(io::ErrorKind::FileTooLarge, format!("it is larger than {} MiB", limit >> 20));
        if self.size > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(usize::try_from(self.size).unwrap_or(0));
        match &mut self.content {
            Content::InFolder(path) => File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?,
            Content::InArchive(reader) | Content::Alone(reader) => {
                reader.take(limit + 1).read_to_end(&mut bytes)?
            }
        };
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
    }
}

pub type Visit<'a> = &'a mut dyn FnMut(Member) -> Result<ControlFlow<()>>;

/// What could not be visited.
#[derive(Default)]
pub struct Missed {
    /// Each with its [`Member::path`].
    pub files: Vec<(String, Problem)>,
    /// Whether files may be missing whose names are unknown.
    pub is_cut_short: bool,
}

pub fn walk(path: &Path, limits: Limits, visit: Visit) -> Result<Missed> {
    let unreadable = |error: io::Error| {
        Error::usage(format!("cannot read {}: {error}", path.display()))
            .remedy("Give --from a dump, a must-gather, a snapshot, or a .tar.gz of one.")
    };
    let file = match path.as_os_str() == STANDARD_INPUT {
        true => io::stdin().as_fd().try_clone_to_owned().map(File::from),
        false => File::open(path),
    };
    let file = file.map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    let mut walk = Walk { root: path, limits, visit, entries: 0, missed: Missed::default() };
    let full = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if metadata.is_dir() {
        fs::read_dir(path).map_err(unreadable)?;
        walk.folder(&full, Path::new(""))?;
        return Ok(walk.missed);
    }
    let (start, reader) = peek(Box::new(file)).map_err(unreadable)?;
    let is_gzip = start.starts_with(b"\x1f\x8b");
    let (start, mut reader) = if is_gzip {
        peek(Box::new(MultiGzDecoder::new(reader))).map_err(unreadable)?
    } else {
        (start, reader)
    };
    let others: [&[u8]; 4] = [b"PK\x03\x04", b"\xfd7zXZ", b"BZh", b"\x28\xb5\x2f\xfd"];
    if others.iter().any(|magic| start.starts_with(magic)) {
        return Err(Error::usage(format!("{} is an archive, but not a .tar.gz", path.display()))
            .remedy("Unpack it, and give --from the folder."));
    }
    if start.get(257..262) == Some(b"ustar") {
        walk.archive(reader)?;
    } else {
        let _ = (walk.visit)(Member {
            name: path.display().to_string(),
            path: full.to_string_lossy().into_owned(),
            size: if is_gzip || !metadata.is_file() { 0 } else { metadata.len() },
            modified: modified(&metadata).filter(|_| metadata.is_file()),
            content: Content::Alone(&mut reader),
        })?;
    }
    Ok(walk.missed)
}

/// The first block, and a reader that still starts with it.
fn peek(mut reader: Box<dyn Read>) -> io::Result<(Vec<u8>, Box<dyn Read>)> {
    let mut start = Vec::new();
    reader.by_ref().take(TAR_BLOCK).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

fn modified(metadata: &Metadata) -> Option<Timestamp> {
    metadata.modified().ok()?.try_into().ok()
}

pub fn past_limit(root: &Path, what: &str) -> Error {
    Error::usage(format!("{}: {what}", root.display())).remedy("Give --from only the part that you need.")
}

struct Walk<'a> {
    root: &'a Path,
    limits: Limits,
    visit: Visit<'a>,
    entries: usize,
    missed: Missed,
}

impl Walk<'_> {
    fn count(&mut self) -> Result<()> {
        self.entries += 1;
        if self.entries > self.limits.entries {
            return Err(past_limit(self.root, &format!("it holds more than {} files", self.limits.entries)));
        }
        Ok(())
    }

    fn miss(&mut self, path: &str, name: &str, why: impl ToString) {
        self.missed.files.push((path.to_owned(), Problem::in_file(name, why.to_string())));
    }

    fn cut_short(&mut self, name: &Path, why: impl ToString) {
        self.miss("", &name.to_string_lossy(), why);
        self.missed.is_cut_short = true;
    }

    fn folder(&mut self, full: &Path, inner: &Path) -> Result<()> {
        if inner.components().count() > DEEPEST_FOLDER {
            return Err(past_limit(
                self.root,
                &format!("folders are nested more than {DEEPEST_FOLDER} deep"),
            ));
        }
        let listed =
            fs::read_dir(full).and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = listed.map_err(|error| self.cut_short(inner, error)).unwrap_or_default();
        names.sort();
        for name in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")) {
            self.count()?;
            let (full, inner) = (full.join(name), inner.join(name));
            let (path, name) = (full.to_string_lossy().into_owned(), inner.to_string_lossy().into_owned());
            match fs::symlink_metadata(&full) {
                Ok(metadata) if metadata.is_dir() => self.folder(&full, &inner)?,
                Ok(metadata) if metadata.is_file() => {
                    let (size, modified) = (metadata.len(), modified(&metadata));
                    let _ = (self.visit)(Member {
                        name,
                        path,
                        size,
                        modified,
                        content: Content::InFolder(full),
                    })?;
                }
                // Someone else's bundle must not lead to the reader's own files.
                Ok(_) => self.miss(&path, &name, NOT_A_FILE),
                Err(error) => self.miss(&path, &name, error),
            }
        }
        Ok(())
    }

    fn archive(&mut self, reader: Box<dyn Read>) -> Result<()> {
        let allowance = Cell::new(LONGEST_HEADER);
        let mut archive = tar::Archive::new(LimitedReader { reader, allowance: &allowance });
        let read = self.entries_of(&mut archive, &allowance).and_then(|outcome| {
            // gzip's checksum comes after the archive's end.
            if outcome == Ok(ControlFlow::Continue(())) {
                io::copy(&mut archive.into_inner().reader.take(LONGEST_PADDING), &mut io::sink())?;
            }
            Ok(outcome)
        });
        match read {
            Ok(outcome) => outcome.map(drop),
            Err(error) if error.kind() == io::ErrorKind::QuotaExceeded => {
                Err(past_limit(self.root, "an entry of the archive has an oversized header"))
            }
            Err(_) => {
                self.cut_short(self.root, "the archive is damaged or cut short, so files may be missing");
                Ok(())
            }
        }
    }

    fn entries_of(
        &mut self,
        archive: &mut tar::Archive<LimitedReader>,
        allowance: &Cell<u64>,
    ) -> io::Result<Result<ControlFlow<()>>> {
        let mut expanded = 0u64;
        for entry in archive.entries()? {
            let mut entry = entry?;
            expanded = expanded.saturating_add(entry.size()).saturating_add(LONGEST_HEADER - allowance.get());
            if expanded > self.limits.expanded {
                let what = format!("the archive expands to more than {} GiB", self.limits.expanded >> 30);
                return Ok(Err(past_limit(self.root, &what)));
            }
            allowance.set(entry.size());
            match self.count().and_then(|()| self.entry(&mut entry)) {
                Ok(ControlFlow::Continue(())) => io::copy(&mut entry, &mut io::sink())?,
                outcome => return Ok(outcome),
            };
            allowance.set(LONGEST_HEADER);
        }
        Ok(Ok(ControlFlow::Continue(())))
    }

    fn entry(&mut self, entry: &mut tar::Entry<LimitedReader>) -> Result<ControlFlow<()>> {
        let path = String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
        let kind = entry.header().entry_type();
        // macOS adds a `._name` beside each file.
        let is_hidden = path.rsplit('/').next().is_some_and(|name| name.starts_with('.'));
        if path.starts_with('/') || path.split('/').any(|part| part == "..") {
            self.miss("", &path, "its path leads outside the archive");
        } else if kind.is_file() && !is_hidden {
            let seconds = entry.header().mtime().ok().and_then(|seconds| seconds.try_into().ok());
            let modified = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
            let (name, size) = (path.clone(), entry.size());
            return (self.visit)(Member { name, path, size, modified, content: Content::InArchive(entry) });
        } else if !(kind.is_dir() || kind.is_pax_global_extensions() || is_hidden) {
            self.miss(&path, &path, NOT_A_FILE);
        }
        Ok(ControlFlow::Continue(()))
    }
}

const NOT_A_FILE: &str = "it is a link or a special file, which upkeel does not follow";

/// Gives out no more bytes than it has been allowed.
struct LimitedReader<'a> {
    reader: Box<dyn Read>,
    allowance: &'a Cell<u64>,
}

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let allowed = buffer.len().min(usize::try_from(self.allowance.get()).unwrap_or(usize::MAX));
        if allowed == 0 && !buffer.is_empty() {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let read = self.reader.read(&mut buffer[..allowed])?;
        // The tar crate would take an end between two entries for the archive's own.
        if read == 0 && allowed > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.allowance.set(self.allowance.get() - read as u64);
        Ok(read)
    }
}
