//! Files in places that the user names. None replaces an input, or content that upkeel did not write.
//!
//! A file's last line is a comment with a digest of the rest, which tells upkeel's own unchanged output from
//! anything else, also on another machine.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::files::{create_file, write_file};
use crate::model::text::digest::sha256;
use crate::model::text::error::{Error, Result};
use crate::model::world::mask;

/// No output of upkeel's is this long.
const LONGEST: u64 = 256 << 20;

#[derive(Debug, Clone, Copy)]
pub enum Syntax {
    Markdown,
    Yaml,
    Roff,
}

impl Syntax {
    fn signature(self, body: &[u8]) -> String {
        let text = format!("Written by upkeel, sha256 {}", &sha256(body)[..16]);
        match self {
            Self::Markdown => format!("<!-- {text} -->\n"),
            Self::Yaml => format!("# {text}\n"),
            Self::Roff => format!(".\\\" {text}\n"),
        }
    }
}

pub struct OutputFile {
    path: PathBuf,
    content: Vec<u8>,
}

impl OutputFile {
    pub fn new(path: PathBuf, syntax: Syntax, content: impl Into<Vec<u8>>) -> Self {
        let mut content = content.into();
        if !content.ends_with(b"\n") {
            content.push(b'\n');
        }
        content.extend(syntax.signature(&content).bytes());
        Self { path, content }
    }
}

/// The files below `from`, each bound for the same place below `to`, with its secrets masked.
/// One that is not text cannot be masked, and is left out.
pub fn copies(from: &Path, to: &Path) -> io::Result<Vec<OutputFile>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, path) = (entry.path(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() {
            files.extend(copies(&source, &path)?);
            continue;
        }
        let Ok(text) = String::from_utf8(fs::read(source)?) else { continue };
        let content = mask::rendered(&text).into_bytes();
        // Helm writes YAML documents whatever a template's name ends in.
        let is_yaml =
            content.starts_with(b"---\n") || path.extension().is_some_and(|it| it == "yaml" || it == "yml");
        files.push(if is_yaml {
            OutputFile::new(path, Syntax::Yaml, content)
        } else {
            OutputFile { path, content }
        });
    }
    Ok(files)
}

/// Writes nothing unless every file may be written.
pub fn save(files: &[OutputFile], inputs: &[PathBuf]) -> Result<()> {
    let ways: Vec<_> =
        files.iter().map(|file| way(&file.path, &file.content, inputs)).collect::<Result<_>>()?;
    files.iter().zip(ways).try_for_each(|(OutputFile { path, content }, way)| {
        let written = match way {
            Way::Create => create_file(path, content),
            Way::Replace(real) => write_file(&real, content),
            Way::Append => {
                File::options().append(true).open(path).and_then(|mut file| file.write_all(content))
            }
        };
        written.map_err(|error| refusal(path, error))
    })
}

/// Lets a command refuse before it does its work.
pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    way(path, &[], inputs).map(drop)
}

enum Way {
    Create,
    /// The file behind any links, which stay links.
    Replace(PathBuf),
    /// To a pipe, a terminal, or wherever upkeel's own streams lead.
    Append,
}

fn way(path: &Path, content: &[u8], inputs: &[PathBuf]) -> Result<Way> {
    let existing = match fs::metadata(path) {
        Err(_) if path.is_symlink() => return Err(refusal(path, "it is a link that leads nowhere")),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Way::Create),
        found => found.map_err(|error| refusal(path, error))?,
    };
    let is_it = |other: Metadata| (other.dev(), other.ino()) == (existing.dev(), existing.ino());
    let is_own_stream = [io::stdout().as_fd(), io::stderr().as_fd()].iter().any(|stream| {
        stream.try_clone_to_owned().and_then(|stream| File::from(stream).metadata()).is_ok_and(is_it)
    });
    let kind = existing.file_type();
    if kind.is_file() && inputs.iter().flat_map(fs::metadata).any(is_it) {
        return Err(refusal(path, "it is an input of this command"));
    } else if is_own_stream || kind.is_fifo() || kind.is_char_device() {
        return Ok(Way::Append);
    } else if !kind.is_file() {
        return Err(refusal(path, if kind.is_dir() { "it is a folder" } else { "it is not a file" }));
    }
    let mut old = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut old));
    let real = read.and_then(|_| path.canonicalize()).map_err(|error| refusal(path, error))?;
    if old.is_empty() || old == content || is_signed(&old) {
        return Ok(Way::Replace(real));
    }
    Err(Error::usage(format!("{} exists, and holds content that upkeel did not write", path.display()))
        .remedy("Name another place, or remove that file."))
}

fn is_signed(content: &[u8]) -> bool {
    let last = content.split_inclusive(|&byte| byte == b'\n').next_back().unwrap_or_default();
    let body = &content[..content.len() - last.len()];
    [Syntax::Markdown, Syntax::Yaml, Syntax::Roff]
        .iter()
        .any(|syntax| syntax.signature(body).as_bytes() == last)
}

fn refusal(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::usage(format!("cannot write {}: {why}", path.display())).remedy("Name another place.")
}
