//! A child process as data: an argument list, never a shell.

use serde::{Deserialize, Serialize};

use crate::model::text::hidden::Hidden;
use crate::model::text::shell_word;

const DEFAULT_SECONDS: u64 = 120;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Arg {
    Text(String),
    /// The path of a private file that holds `content` while the process runs.
    File {
        file: String,
        content: Hidden,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Command {
    /// A path, or a name to look up in `UPKEEL_PATH` when that is set and else in `PATH`.
    pub program: String,
    pub args: Vec<Arg>,
    /// Whether it gets a kubeconfig, which holds the confirmed context and no other.
    pub uses_cluster: bool,
    pub seconds: u64,
    /// Whether what it does cannot be taken back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_irreversible: bool,
    /// Passwords that it was given, to be struck from whatever it prints.
    #[serde(skip)]
    pub secrets: Vec<Hidden>,
}

impl Command {
    pub fn new(program: &str, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { program: program.to_owned(), seconds: DEFAULT_SECONDS, ..Self::default() }.args(args)
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| Arg::Text(arg.into())));
        self
    }

    /// Adds a flag and the path of a private file with this content.
    pub fn file(self, flag: &str, name: &str, content: Hidden) -> Self {
        let mut command = self.args([flag]);
        command.args.push(Arg::File { file: name.to_owned(), content });
        command
    }

    pub fn on_cluster(self) -> Self {
        Self { uses_cluster: true, ..self }
    }

    pub fn within(self, seconds: u64) -> Self {
        Self { seconds, ..self }
    }

    pub fn hiding(mut self, secrets: impl IntoIterator<Item = Hidden>) -> Self {
        self.secrets.extend(secrets);
        self
    }

    /// For the reader. Private files appear by their names.
    pub fn line(&self) -> String {
        let args = self.args.iter().map(|(Arg::Text(word) | Arg::File { file: word, .. })| word);
        [&self.program].into_iter().chain(args).map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
    }
}
