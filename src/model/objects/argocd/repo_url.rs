//! A repository URL, which may carry a password.

use std::fmt;
use std::ops::Range;

use super::{Place, go_url};
use crate::model::redact::{self, HIDDEN};

/// `Display` and `Debug` hide the password, which the text that other methods return still holds.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RepoUrl {
    raw: Box<str>,
    normal: Box<str>,
}

impl RepoUrl {
    pub fn new(raw: &str) -> Self {
        Self { raw: raw.into(), normal: normalise(raw).into() }
    }

    /// The text as it is stored, unless it holds a password or a token.
    pub fn plain(&self) -> Option<&str> {
        (self.to_string() == *self.raw).then_some(&self.raw)
    }

    /// The form in which Argo CD compares prefixes. It is empty if Go cannot parse the URL.
    pub fn normal(&self) -> &str {
        &self.normal
    }

    /// The form in which Argo CD compares whole URLs.
    pub fn identity(&self) -> &str {
        if self.normal.is_empty() { &self.raw } else { &self.normal }
    }

    pub fn is_padded(&self) -> bool {
        self.raw.trim() != &*self.raw
    }

    pub fn trimmed(&self) -> Self {
        Self::new(self.raw.trim())
    }

    /// It is read from the text that is shown, so no part of it is a password.
    pub fn place(&self) -> Place {
        Place::of(&self.to_string())
    }

    /// Removes this URL's password from a message that may quote it.
    pub fn scrub(&self, message: String) -> String {
        let passwords = [&self.raw, &self.normal].into_iter().filter_map(|url| Some(&url[password_in(url)?]));
        passwords.fold(message, |message, password| {
            message.replace(&format!(":{password}@"), &format!(":{HIDDEN}@"))
        })
    }
}

/// Argo CD's `NormalizeGitURL`.
fn normalise(url: &str) -> String {
    // Go maps each letter to one letter, whatever surrounds it.
    let mut url: String = url.trim().chars().filter_map(|c| c.to_lowercase().next()).collect();
    if url.rsplit_once('@').is_some_and(|(user, rest)| !user.contains(['/', ':']) && !rest.is_empty()) {
        url = format!("ssh://{}", url.replacen(':', "/", 1));
    }
    let printed = go_url::round_trip(url.strip_suffix(".git").unwrap_or(&url)).unwrap_or_default();
    printed.strip_prefix("ssh://").unwrap_or(&printed).to_owned()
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
