//! Writes the chosen theme into `settings.yaml`, and leaves every other line as it is.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::model::input::env::Env;
use crate::model::input::yaml;
use crate::model::text::error::{Error, Result};

/// Returns the file's path.
pub fn remember_theme(name: &str, env: &Env) -> Result<PathBuf> {
    let no_folder = || Error::failed("there is no settings folder").remedy("Set HOME or UPKEEL_CONFIG_DIR.");
    let path = super::settings_file(env)?.ok_or_else(no_folder)?;
    // Dotfiles are often links, which must stay links.
    let path = path.canonicalize().unwrap_or(path);
    let file = path.display().to_string();
    let failure = |error: io::Error| Error::failed(format!("cannot save {file}: {error}"));
    let before = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => "version: 1\n".to_owned(),
        read => yaml::text(&file, &read.map_err(failure)?)?,
    };
    replace(&path, &with_theme(&file, &before, name)?).map_err(failure)?;
    Ok(path)
}

fn with_theme(file: &str, before: &str, name: &str) -> Result<String> {
    let mut wanted = yaml::read_one(file, before.as_bytes())?.into_value();
    wanted.as_object_mut().map(|fields| fields.insert("theme".to_owned(), name.into()));
    let line = format!("theme: {}", Value::from(name));
    let mut lines: Vec<&str> = before.lines().collect();
    match lines.iter_mut().find(|line| line.starts_with("theme:")) {
        Some(old) => *old = &line,
        None => lines.push(&line),
    }
    let after = lines.join("\n") + "\n";
    if yaml::read_one(file, after.as_bytes()).is_ok_and(|document| *document.value() == wanted) {
        return Ok(after);
    }
    Err(Error::failed(format!("{file} is laid out in a way that upkeel does not edit"))
        .remedy(format!("Write `{line}` in it.")))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_theme_changes() {
        let with = |before| with_theme("s", before, "nord").ok();
        assert_eq!(with("# mine\ntheme: dark\nbell: true").unwrap(), "# mine\ntheme: \"nord\"\nbell: true\n");
        assert_eq!(with("readonly: true # always").unwrap(), "readonly: true # always\ntheme: \"nord\"\n");
        assert_eq!([with("{readonly: true}"), with("theme:\n  dark\n"), with("a: [")], [None, None, None]);
    }

    #[test]
    fn a_linked_file_stays_linked() {
        let dir = tempfile::tempdir().unwrap();
        let (real, link) = (dir.path().join("real.yaml"), dir.path().join("settings.yaml"));
        std::fs::write(&real, "bell: true\n").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        remember_theme("dark", &Env::from_iter([("UPKEEL_CONFIG_DIR", dir.path().to_str().unwrap())]))
            .unwrap();
        assert!(link.is_symlink() && std::fs::read_to_string(real).unwrap().contains("dark"));
    }
}
