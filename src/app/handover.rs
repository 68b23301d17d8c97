//! What cannot be read back from a cluster or its project, as one file: a tar archive, encrypted with age.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use age::DecryptError;
use secrecy::SecretString;
use serde::{Deserialize, Serialize};

use super::Setup;
use crate::client::kube::kubeconfig::{self, Selection};
use crate::config::state_dir;
use crate::engine::{Journal, create_file, write_file};
use crate::model::objects::stackit::Owner;
use crate::model::text::error::{Error, Result};
use crate::model::text::list;
use crate::runbook::stackit::{Folder, State};

const VERSION: u64 = 1;
const INDEX: &str = "upkeel-export.json";
const CLUSTER: &str = "cluster";
const JOURNAL: &str = "journal";
const INSTALLS: &str = "installs/stackit";
/// A larger file is a download, which can be had again.
const LARGEST_FILE: u64 = 64 << 20;
const LARGEST_EXPORT: u64 = 512 << 20;
/// age's own choices follow the speed of each machine, so a slow one could refuse a fast one's file.
const WORK_FACTOR: u8 = 18;
const MOST_WORK: u8 = 22;

#[derive(Serialize, Deserialize)]
struct Index {
    version: u64,
    cluster: Owner,
}

/// It has no `Debug`, since it holds keys.
pub struct Bundle {
    owner: Owner,
    /// By their names in the archive.
    entries: BTreeMap<PathBuf, Vec<u8>>,
}

pub struct Sealed {
    name: String,
    bytes: Vec<u8>,
}

pub struct Import<'a> {
    pub folder: PathBuf,
    writes: Vec<(PathBuf, &'a [u8])>,
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::failed(format!("{}: {error}", path.display()))
}

/// The install in this folder, if there is one.
fn install_in(path: PathBuf) -> Option<Folder> {
    let unknown = Folder { path, owner: Owner::of("") };
    let state = State::parse(&crate::client::file::text(&unknown.state_file()).ok()?)?;
    Some(Folder { owner: state.cluster, ..unknown })
}

fn server_of(setup: &Setup, selection: &Selection) -> Option<String> {
    Some(kubeconfig::load(&setup.env, selection).ok()??.target.server)
}

fn server_in(setup: &Setup, folder: &Folder) -> Option<String> {
    server_of(setup, &Selection { kubeconfig: Some(folder.kubeconfig()), ..Selection::default() })
}

fn choose(setup: &Setup, name: Option<&str>, directory: Option<&Path>) -> Result<Folder> {
    if let Some(path) = directory {
        let none = || {
            Error::usage(format!("{} holds no install", path.display()))
                .remedy("Name the `directory` of its input file.")
        };
        return install_in(path.to_owned()).ok_or_else(none);
    }
    let folders = std::fs::read_dir(state_dir(&setup.env)?.join(INSTALLS)).into_iter().flatten().flatten();
    let mut all: Vec<_> = folders.filter_map(|entry| install_in(entry.path())).collect();
    all.sort_by(|a, b| a.owner.cmp(&b.owner));
    let (known, current) = (list(all.iter().map(|it| &it.owner), 8), server_of(setup, &setup.selection));
    let is_only = all.len() == 1;
    all.retain(|it| match name {
        Some(name) => it.owner.cluster_name() == name || it.owner.to_string() == name,
        None => is_only || current.is_some() && server_in(setup, it) == current,
    });
    match (all.pop(), all.is_empty()) {
        (Some(only), true) => Ok(only),
        _ if known.is_empty() => Err(Error::usage("this machine has installed no cluster")
            .remedy("If the input file sets `directory`, give that with --directory.")),
        _ => Err(Error::usage("it is not clear which cluster to export")
            .remedy(format!("Name one with --cluster: {known}."))),
    }
}

pub fn gather(setup: &Setup, name: Option<&str>, directory: Option<&Path>) -> Result<Bundle> {
    let folder = choose(setup, name, directory)?;
    let mut entries = BTreeMap::new();
    for path in folder.lasting_files() {
        match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            read => {
                let name = Path::new(CLUSTER).join(path.strip_prefix(&folder.path).unwrap_or(&path));
                entries.insert(name, read.map_err(at(&path))?);
            }
        }
    }
    // A run before the cluster existed has no target, but names the cluster's mark or folder.
    let server = server_in(setup, &folder).map(|server| serde_json::Value::from(server).to_string());
    let marks: Vec<_> =
        [folder.owner.to_string(), format!("{}/", folder.path.display())].into_iter().chain(server).collect();
    for path in Journal::new(&state_dir(&setup.env)?).files_that_name(&marks)? {
        let bytes = std::fs::read(&path).map_err(at(&path))?;
        entries.insert(Path::new(JOURNAL).join(path.file_name().unwrap_or_default()), bytes);
    }
    Ok(Bundle { owner: folder.owner, entries })
}

pub fn check_is_free(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(_) => {
            Err(Error::usage(format!("{} exists", path.display()))
                .remedy("Choose another name, or remove it."))
        }
        Err(_) => Ok(()),
    }
}

pub fn read(path: &Path) -> Result<Sealed> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_EXPORT).read_to_end(&mut bytes));
    read.map_err(|error| Error::usage(format!("{}: {error}", path.display())))?;
    Ok(Sealed { name: path.display().to_string(), bytes })
}

impl Sealed {
    pub fn open(&self, passphrase: SecretString) -> Result<Bundle> {
        let refused = |why: &str, remedy: &str| {
            Error::usage(format!("{} {why}, so nothing was changed", self.name)).remedy(remedy)
        };
        let damaged =
            || refused("is damaged, or is no export of upkeel's", "Have it exported and sent again.");
        let mut identity = age::scrypt::Identity::new(passphrase);
        identity.set_max_work_factor(MOST_WORK);
        let archive = age::decrypt(&identity, &self.bytes).map_err(|error| match error {
            DecryptError::DecryptionFailed | DecryptError::KeyDecryptionFailed => {
                refused("does not open with this passphrase", "Check the passphrase.")
            }
            _ => damaged(),
        })?;
        let mut entries = unpack(&archive).map_err(|_| damaged())?;
        let index: serde_json::Value = entries
            .remove(Path::new(INDEX))
            .and_then(|it| serde_json::from_slice(&it).ok())
            .ok_or_else(damaged)?;
        if index["version"].as_u64() > Some(VERSION) {
            return Err(refused("is from a newer upkeel", "Upgrade upkeel."));
        }
        let Index { cluster, .. } = Index::deserialize(index).map_err(|_| damaged())?;
        let is_known = |name: &PathBuf| {
            is_plain(name)
                && name.iter().count() > 1
                && [CLUSTER, JOURNAL].iter().any(|it| name.starts_with(it))
        };
        if !entries.keys().all(is_known) || !crate::model::input::options::is_dns_name(&cluster.to_string()) {
            return Err(damaged());
        }
        Ok(Bundle { owner: cluster, entries })
    }
}

/// Whether it stays below the folder that it is joined to.
fn is_plain(name: &Path) -> bool {
    name.components().all(|part| matches!(part, Component::Normal(_)))
}

fn unpack(archive: &[u8]) -> io::Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut entries = BTreeMap::new();
    for entry in tar::Archive::new(archive).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        if !entry.header().entry_type().is_file() || entry.size() > LARGEST_FILE {
            return Err(ErrorKind::InvalidData.into());
        }
        entry.read_to_end(&mut bytes)?;
        entries.insert(entry.path()?.into_owned(), bytes);
    }
    Ok(entries)
}

impl Bundle {
    pub fn cluster_name(&self) -> &str {
        self.owner.cluster_name()
    }

    pub fn runs(&self) -> usize {
        self.entries.keys().filter(|name| name.starts_with(JOURNAL)).count()
    }

    pub fn files(&self) -> usize {
        self.entries.len() - self.runs()
    }

    fn pack(&self) -> io::Result<Vec<u8>> {
        let index = serde_json::to_vec(&Index { version: VERSION, cluster: self.owner.clone() })?;
        let mut archive = tar::Builder::new(Vec::new());
        for (name, bytes) in [(&PathBuf::from(INDEX), &index)].into_iter().chain(&self.entries) {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(0o600);
            archive.append_data(&mut header, name, bytes.as_slice())?;
        }
        archive.into_inner()
    }

    pub fn save(&self, path: &Path, passphrase: SecretString) -> Result<()> {
        let mut recipient = age::scrypt::Recipient::new(passphrase);
        recipient.set_work_factor(WORK_FACTOR);
        let sealed =
            self.pack().and_then(|archive| age::encrypt(&recipient, &archive).map_err(io::Error::other));
        sealed.and_then(|bytes| create_file(path, &bytes)).map_err(at(path))
    }

    /// Refused whole if a file of the cluster is here with other content. A run's longer record wins.
    pub fn import(&self, setup: &Setup, directory: Option<&Path>) -> Result<Import<'_>> {
        let state = state_dir(&setup.env)?;
        let folder = Folder::new(directory.map(Path::to_owned), &state.join(INSTALLS), &self.owner);
        let (mut writes, mut conflicts) = (Vec::new(), Vec::new());
        for (name, bytes) in &self.entries {
            let path =
                name.strip_prefix(CLUSTER).map_or_else(|_| state.join(name), |rest| folder.path.join(rest));
            match std::fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => writes.push((path, bytes.as_slice())),
                Err(error) => return Err(at(&path)(error)),
                Ok(here) if here == *bytes => {}
                Ok(here) if name.starts_with(JOURNAL) => {
                    writes.extend(bytes.starts_with(&here).then_some((path, bytes.as_slice())))
                }
                Ok(_) => conflicts.push(path.display().to_string()),
            }
        }
        if !conflicts.is_empty() {
            return Err(Error::failed(format!(
                "this machine has other versions of {}, so nothing was changed",
                list(conflicts, 3)
            ))
            .remedy(format!(
                "If the export is the one to keep, move {} away first.",
                folder.path.display()
            )));
        }
        // The folder counts as an install only once it is whole.
        writes.sort_by_key(|(path, _)| *path == folder.state_file());
        Ok(Import { folder: folder.path, writes })
    }
}

impl Import<'_> {
    pub fn count(&self) -> usize {
        self.writes.len()
    }

    pub fn carry_out(&self) -> Result<()> {
        self.writes.iter().try_for_each(|(path, bytes)| write_file(path, bytes).map_err(at(path)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_that_names_another_place_is_refused() {
        let opens = |owner: &str, name: &str| {
            let owner = serde_json::from_value(owner.into()).unwrap();
            let archive = Bundle { owner, entries: [(name.into(), b"x".to_vec())].into() }.pack().unwrap();
            let mut recipient = age::scrypt::Recipient::new("p".into());
            recipient.set_work_factor(2);
            Sealed { name: String::new(), bytes: age::encrypt(&recipient, &archive).unwrap() }
                .open("p".into())
                .is_ok()
        };
        assert!(opens("lab.0a1b2c3d", "cluster/auth/kubeconfig"));
        for (owner, name) in [
            ("../../.ssh", "cluster/config"),
            ("/etc", "cluster/a"),
            ("lab.0a1b2c3d", "locks/a"),
            ("lab.0a1b2c3d", "journal"),
        ] {
            assert!(!opens(owner, name), "{owner} {name}");
        }
        assert!(!is_plain(Path::new("cluster/../../a")) && !is_plain(Path::new("/cluster/a")));
    }
}
