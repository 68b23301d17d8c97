//! Runs the binary in an environment of its own, so that no test sees the developer's configuration.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use serde_json::Value;

use super::{Terminal, scratch};

pub const BINARY: &str = env!("CARGO_BIN_EXE_upkeel");

/// Clones share one home, and so one journal.
#[derive(Clone)]
pub struct Upkeel {
    pub vars: BTreeMap<String, OsString>,
    home: Arc<tempfile::TempDir>,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Default for Upkeel {
    fn default() -> Self {
        let home = Arc::new(scratch("home-"));
        Self { vars: BTreeMap::new(), home: home.clone() }
            .env("HOME", home.path())
            .env("TMPDIR", home.path())
            .env("UPKEEL_STATE_DIR", home.path().join("state"))
            .env("UPKEEL_CONFIG_DIR", home.path())
            .env("PATH", std::env::var_os("PATH").unwrap_or_default())
            .env("TERM", "xterm-256color")
    }
}

impl Upkeel {
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.vars.insert(name.to_owned(), value.as_ref().to_owned());
        self
    }

    /// Also the working folder, and the folder of `settings.yaml`.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.home().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).env_clear().envs(&self.vars).current_dir(self.home()).stdin(Stdio::null());
        command
    }

    /// The line is split at spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_args(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// On a pseudo-terminal of 120 by 40.
    pub fn console(&self, line: &str) -> Terminal {
        Terminal::open(self, line, (120, 40))
    }

    /// The text of every journal file.
    pub fn journal(&self) -> String {
        let files = std::fs::read_dir(Path::new(&self.vars["UPKEEL_STATE_DIR"]).join("journal"))
            .into_iter()
            .flatten();
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}", self.all());
        self
    }

    /// On either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.all().contains(text), "no {text:?} in:\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.all().contains(text), "{text:?} in:\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.all()))
    }

    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}
