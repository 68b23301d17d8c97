//! A repository URL, which may carry a password.

use std::fmt;
use std::ops::Range;

use crate::model::redact::{self, HIDDEN};

/// `Display` and `Debug` hide the password, so only [`RepoUrl::expose`] can leak one.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RepoUrl {
    raw: Box<str>,
}

impl RepoUrl {
    pub fn new(raw: &str) -> Self {
        Self { raw: raw.into() }
    }

    /// The text as it is stored, password included.
    pub fn expose(&self) -> &str {
        &self.raw
    }

    /// Removes this URL's password from a message that may quote it.
    pub fn scrub(&self, message: String) -> String {
        match password_in(&self.raw).map(|range| &self.raw[range]) {
            Some(password) => message.replace(&format!(":{password}@"), &format!(":{HIDDEN}@")),
            None => message,
        }
    }
}

/// Everything from the first colon of the authority to the last `@`. A password may hold any
/// character, so this hides too much rather than too little.
fn password_in(url: &str) -> Option<Range<usize>> {
    let start = url.find("://").filter(|&at| !url[..at].contains([':', '@'])).map_or(0, |at| at + 3);
    let colon = start + url[start..].find([':', '/'])?;
    let at = url.rmatch_indices('@').map(|(at, _)| at).find(|&at| !url[at..].starts_with("@sha256:"))?;
    (url[colon..].starts_with(':') && colon + 1 < at).then_some(colon + 1..at)
}

impl fmt::Display for RepoUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = self.raw.to_string();
        if let Some(password) = password_in(&self.raw) {
            shown.replace_range(password, HIDDEN);
        }
        f.pad(&redact::text(&shown))
    }
}

impl fmt::Debug for RepoUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}
