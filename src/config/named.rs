//! Themes and keymaps: found by name or by path, and laid over the built-in default.

use std::path::Path;

use crate::model::env::Env;
use crate::model::error::{Error, Result};
use crate::model::text::list;
use crate::model::yaml::{self, Document, Problem};

const VERSION: u64 = 1;

pub struct Collection {
    /// `themes` or `keymaps`.
    pub folder: &'static str,
    /// Names and contents, the default first.
    pub built_in: &'static [(&'static str, &'static str)],
}

impl Collection {
    /// The default, then the choice. A file in the user's folder hides a built-in one of its name.
    pub fn layers(&self, choice: Option<&str>, env: &Env) -> Result<Vec<Document>> {
        let built_in =
            |(name, text): &(&str, &str)| parse(&format!("{}/{name}.yaml", self.folder), text.as_bytes());
        let mut layers = self.built_in.iter().take(1).map(built_in).collect::<Result<Vec<_>>>()?;
        let name = choice.unwrap_or("default");
        let own = super::config_dir(env).map(|dir| dir.join(self.folder).join(format!("{name}.yaml")));
        layers.push(if name.contains(['/', '.']) {
            read(Path::new(name))?
        } else if let Some(own) = own.filter(|own| own.exists()) {
            read(&own)?
        } else {
            let known = list(self.built_in.iter().map(|(name, _)| name), 20);
            let unknown = || {
                Error::usage(format!("{} has no {name}", self.folder))
                    .remedy(format!("Give a file's path, or one of: {known}."))
            };
            built_in(self.built_in.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?)?
        });
        Ok(layers)
    }
}

fn read(path: &Path) -> Result<Document> {
    let file = path.display().to_string();
    parse(&file, &std::fs::read(path).map_err(|error| Problem::in_file(&file, error.to_string()))?)
}

fn parse(file: &str, bytes: &[u8]) -> Result<Document> {
    let document = yaml::read_one(file, bytes)?;
    if !document.value().is_object() {
        return Err(document.error("", "this must be a mapping. Write one `name: value` a line").into());
    }
    if document.at("version").is_set() && document.value()["version"] != VERSION {
        return Err(document.error("version", "this upkeel reads version 1 only. Upgrade it").into());
    }
    Ok(document)
}
