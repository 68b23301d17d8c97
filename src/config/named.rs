//! Themes and keymaps: found by name or by path, and laid over the built-in default.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::model::input::env::Env;
use crate::model::input::yaml::{self, Document, Problem};
use crate::model::text::error::{Error, Result};
use crate::model::text::list;

const VERSION: u64 = 1;
const EXTENSIONS: [&str; 2] = ["yaml", "yml"];
/// Picks a k9s skin even if a theme has its name.
const K9S: &str = "k9s:";

pub struct Collection {
    /// `themes` or `keymaps`.
    pub folder: &'static str,
    /// Names and contents, the default first.
    pub built_in: &'static [(&'static str, &'static str)],
    /// A folder among k9s's settings whose files belong too.
    pub k9s_folder: Option<&'static str>,
}

impl Collection {
    /// The default, the built-in one that the choice names as its `base`, then the choice.
    pub fn layers(&self, choice: Option<&str>, env: &Env) -> Result<Vec<Document>> {
        let chosen = self.find(choice.unwrap_or("default"), env)?;
        let mut layers = Vec::from_iter(self.embedded("default").transpose()?);
        if chosen.at("base").is_set() && !chosen.at("k9s").is_set() {
            let known = list(self.built_in.iter().map(|(name, _)| name), 20);
            let base = chosen.at("base").text().and_then(|name| self.embedded(name));
            layers.push(base.ok_or_else(|| chosen.error("base", format!("write one of {known}")))??);
        }
        layers.push(chosen);
        Ok(layers)
    }

    /// The built-in ones, the user's, then those of k9s.
    pub fn names(&self, env: &Env) -> Vec<String> {
        let mut names: Vec<String> = self.built_in.iter().map(|(name, _)| (*name).to_owned()).collect();
        let mut own = names_in(self.own_dir(env));
        own.retain(|name| !names.contains(name));
        names.extend(own);
        names.extend(names_in(self.k9s_dir(env)).iter().map(|name| format!("{K9S}{name}")));
        names
    }

    /// A file in the user's folder hides a built-in one of its name.
    fn find(&self, name: &str, env: &Env) -> Result<Document> {
        let file_in = |dir: Option<PathBuf>, name: &str| {
            let dir = dir.filter(|_| !name.contains('/'))?;
            let mut paths = EXTENSIONS.iter().map(|extension| dir.join(format!("{name}.{extension}")));
            paths.find(|path| path.exists()).map(|path| read(&path))
        };
        file_in(self.own_dir(env), name)
            .or_else(|| self.embedded(name))
            .or_else(|| file_in(self.k9s_dir(env), name.strip_prefix(K9S).unwrap_or(name)))
            .or_else(|| name.contains(['/', '.']).then(|| read(Path::new(name))))
            .unwrap_or_else(|| {
                Err(Error::usage(format!("{} has no {name}", self.folder))
                    .remedy(format!("Give a file's path, or one of: {}.", list(self.names(env), 20))))
            })
    }

    fn embedded(&self, name: &str) -> Option<Result<Document>> {
        let (_, text) = self.built_in.iter().find(|(known, _)| *known == name)?;
        Some(parse(&format!("{}/{name}.yaml", self.folder), text.as_bytes()))
    }

    fn own_dir(&self, env: &Env) -> Option<PathBuf> {
        Some(super::config_dir(env)?.join(self.folder))
    }

    fn k9s_dir(&self, env: &Env) -> Option<PathBuf> {
        let usual = || Some(super::usual_dir(env, "XDG_CONFIG_HOME", ".config")?.join("k9s"));
        Some(env.path("K9S_CONFIG_DIR").or_else(usual)?.join(self.k9s_folder?))
    }
}

fn names_in(dir: Option<PathBuf>) -> Vec<String> {
    let entries = dir.and_then(|dir| std::fs::read_dir(dir).ok()).into_iter().flatten().flatten();
    let name = |file: String| {
        let (name, extension) = file.rsplit_once('.')?;
        EXTENSIONS.contains(&extension).then(|| name.to_owned())
    };
    let names: BTreeSet<_> =
        entries.filter_map(|entry| name(entry.file_name().into_string().ok()?)).collect();
    names.into_iter().collect()
}

fn read(path: &Path) -> Result<Document> {
    let file = path.display().to_string();
    parse(
        &file,
        &std::fs::File::open(path)
            .and_then(yaml::take_in)
            .map_err(|error| Problem::in_file(&file, error.to_string()))?,
    )
}

fn parse(file: &str, bytes: &[u8]) -> Result<Document> {
    let document = yaml::read_one(file, bytes)?;
    if !document.value().is_object() {
        return Err(document.error("", "this must be a mapping. Write one `name: value` a line").into());
    }
    if document.at("version").parse::<Option<u64>>()?.is_some_and(|version| version != VERSION) {
        return Err(document.error("version", "this upkeel reads version 1 only. Upgrade it").into());
    }
    Ok(document)
}
