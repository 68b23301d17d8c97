//! A repository URL, which may carry a password.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Place, go_url};
use crate::model::text::redact::{self, HIDDEN};

/// `Display` and `Debug` hide the password, which the text that other methods return still holds.
#[derive(Clone, PartialEq, Eq)]
pub struct RepoUrl {
    raw: Arc<str>,
    normal: Arc<str>,
    shown: Arc<str>,
    place: Arc<Place>,
}

impl RepoUrl {
    pub fn new(raw: &str) -> Self {
        let raw = Arc::<str>::from(raw);
        let shared = |text: String| if *text == *raw { raw.clone() } else { text.into() };
        let (normal, shown) = (shared(normalise(&raw)), shared(without_secrets(&raw)));
        Self { place: Arc::new(Place::of(&shown)), raw, normal, shown }
    }

    /// The text as it is stored, unless it holds a password or a token.
    pub fn plain(&self) -> Option<&str> {
        (self.shown == self.raw).then_some(&self.raw)
    }

    /// The text as it is stored, if at most a lone user name is hidden. That may be a token, so never show it.
    pub fn without_password(&self) -> Option<&str> {
        (self.plain().is_some() || self.hidden_user().is_some()).then_some(&self.raw)
    }

    fn hidden_user(&self) -> Option<&str> {
        let (before, after) = self.shown.split_once(&format!("://{HIDDEN}@"))?;
        let login = self.raw.strip_prefix(before)?.strip_prefix("://")?.strip_suffix(after)?;
        login.strip_suffix('@').filter(|user| !user.contains(':'))
    }

    /// Two hidden names look alike, and may still differ.
    pub fn has_user_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|url| url.hidden_user().unwrap_or(&url.place.user));
        ours.eq_ignore_ascii_case(theirs)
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
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Removes this URL's password and tokens from a message that may quote it.
    pub fn scrub(&self, message: String) -> String {
        let passwords = [&self.raw, &self.normal].into_iter().filter_map(|url| Some(&url[password_in(url)?]));
        let message = passwords.fold(message, |message, password| {
            message.replace(&format!(":{password}@"), &format!(":{HIDDEN}@"))
        });
        let tokens = [&self.raw, &self.normal].into_iter().flat_map(|url| redact::query_tokens(url.trim()));
        tokens.fold(message, |message, token| message.replace(token, HIDDEN))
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

fn without_secrets(url: &str) -> String {
    let mut shown = url.to_owned();
    // With this password the user name is the secret, which the redactor tells by it.
    if let Some(password) = password_in(url).filter(|it| &url[it.clone()] != "x-oauth-basic") {
        shown.replace_range(password, HIDDEN);
    }
    redact::without_query_tokens(&redact::text(&shown))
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
        f.pad(&self.shown)
    }
}

impl fmt::Debug for RepoUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.fmt(f)
    }
}
