//! A must-gather's pod logs. They stay where they are until one is asked for.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::files::{self, Content, Limits, Member};

/// Of a longer log, only the end is read.
const LONGEST: u64 = 16 << 20;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct LogName {
    pub namespace: String,
    pub pod: String,
    pub container: String,
    pub is_previous: bool,
}

enum LogFile {
    InFolder(PathBuf),
    InArchive(String),
}

pub struct Logs {
    root: PathBuf,
    files: BTreeMap<LogName, (LogFile, u64)>,
}

impl Logs {
    pub fn new(root: PathBuf) -> Self {
        Self { root, files: BTreeMap::new() }
    }

    /// When `oc` fails to read a log it leaves an empty file, and tries again under another name.
    pub fn add(&mut self, name: LogName, member: Member) {
        let file = match member.content {
            Content::InFolder(path) => LogFile::InFolder(path),
            Content::InArchive(_) | Content::Alone(_) => LogFile::InArchive(member.path),
        };
        if self.files.get(&name).is_none_or(|(_, size)| *size < member.size) {
            self.files.insert(name, (file, member.size));
        }
    }

    /// `None` if it was not collected. With no container named, it is the pod's first.
    pub fn read(&self, wanted: &LogName) -> Option<io::Result<String>> {
        let fits = |name: &LogName| {
            (&name.namespace, &name.pod, name.is_previous)
                == (&wanted.namespace, &wanted.pod, wanted.is_previous)
                && (wanted.container.is_empty() || name.container == wanted.container)
        };
        let (_, (file, size)) = self.files.iter().find(|(name, _)| fits(name))?;
        let start = size.saturating_sub(LONGEST);
        Some(self.read_from(file, start).map(|bytes| {
            let text = String::from_utf8_lossy(&bytes);
            text.split_once('\n')
                .filter(|_| start > 0)
                .map_or(&*text, |(_, whole_lines)| whole_lines)
                .to_owned()
        }))
    }

    fn read_from(&self, file: &LogFile, start: u64) -> io::Result<Vec<u8>> {
        let rest = |reader: &mut dyn Read| {
            let mut bytes = Vec::new();
            reader.take(LONGEST).read_to_end(&mut bytes).map(|_| bytes)
        };
        match file {
            LogFile::InFolder(path) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(start))?;
                rest(&mut file)
            }
            LogFile::InArchive(_) if !self.root.is_file() => {
                Err(io::Error::other("the archive cannot be read again"))
            }
            LogFile::InArchive(path) => {
                let mut found = Err(io::Error::other("the archive has changed"));
                let mut visit = |member: Member| match member.content {
                    Content::InArchive(reader) if member.path == *path => {
                        found = io::copy(&mut reader.take(start), &mut io::sink()).and_then(|_| rest(reader));
                        Ok(ControlFlow::Break(()))
                    }
                    _ => Ok(ControlFlow::Continue(())),
                };
                files::walk(&self.root, Limits::STATED, &mut visit).map_err(io::Error::other)?;
                found
            }
        }
    }
}
