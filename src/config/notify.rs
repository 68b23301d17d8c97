//! The settings under `notify`.

use jiff::SignedDuration;
use serde::Deserialize;

use crate::model::input::options::duration;

/// A crash loop's longest pause is five minutes.
const QUIET: SignedDuration = SignedDuration::from_mins(6);

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notify {
    /// A program and its arguments.
    #[serde(deserialize_with = "words")]
    pub command: Vec<String>,
    desktop: bool,
    quiet: Option<Quiet>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Quiet(SignedDuration);

impl TryFrom<serde_json::Value> for Quiet {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        duration(&text)?.try_into().map(Self).map_err(|_| "this is too long")
    }
}

impl Notify {
    /// How long a finding must stay away to count as closed.
    pub fn quiet(&self) -> SignedDuration {
        self.quiet.map_or(QUIET, |quiet| quiet.0)
    }

    /// The same, if the console is to raise desktop notifications.
    pub fn desktop_quiet(&self) -> Option<SignedDuration> {
        self.desktop.then(|| self.quiet())
    }
}

/// A list, or one line that is split as a shell would split it.
fn words<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    let words = match serde_json::Value::deserialize(from)? {
        serde_json::Value::String(line) => shlex::split(&line),
        list => Vec::deserialize(list).ok(),
    };
    words.ok_or_else(|| {
        serde::de::Error::custom("write a program and its arguments, as one line or a list of texts")
    })
}
