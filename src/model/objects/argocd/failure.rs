//! What an Application's error message says went wrong.

use jiff::Timestamp;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The repository answered 401 or 403, or asked for a key.
    Denied,
    /// The AppProject does not allow the source or the destination.
    Project,
    /// Argo CD could not read the Secret that it selected.
    Lookup,
    /// The URL that Argo CD tried to fetch is not one.
    BadUrl,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub message: String,
    pub since: Option<Timestamp>,
    pub fault: Fault,
}

/// Fragments from registries, Git hosts and the libraries that talk to them, in lower case.
const DENIALS: [&str; 16] = [
    "unauthorized:",
    "403 forbidden",
    "403: denied",
    "status code 403",
    "status code: 403",
    "returned error: 403",
    "pull access denied",
    "insufficient_scope",
    "failed to fetch anonymous token",
    "basic credential not found",
    "authentication required",
    "authentication failed",
    "authorization failed",
    "could not read username",
    "ssh agent requested",
    "unable to authenticate",
];

/// Git hosts hide a private repository from a login that may not read it.
const HIDDEN_REPOSITORY: [&str; 2] = ["repository not found", "permission denied (publickey"];

/// The destination cluster and its webhooks can refuse too, which no repository credential cures.
const DESTINATION: [&str; 4] = [
    "failed to load live state",
    "error synchronizing cache state",
    "failed to apply",
    "synchronization tasks",
];

/// A 401 that stands alone, and not as a line number or part of a version.
fn quotes_status_401(message: &str) -> bool {
    let words = message.split_whitespace().map(|word| word.trim_matches([':', ',', '.', '(', ')', '"']));
    words.clone().zip(words.skip(1)).any(|(before, word)| {
        word == "401" && !matches!(before, "line" | "column" | "offset")
            || (before, word) == ("401", "unauthorized")
    })
}

impl Failure {
    pub fn is_about_hooks(&self) -> bool {
        self.message.contains("completed unsuccessfully")
    }

    pub fn new(message: String, since: Option<Timestamp>) -> Self {
        let lower = message.to_lowercase();
        let says = |fragments: &[&str]| fragments.iter().any(|fragment| lower.contains(fragment));
        let fault = if says(&["not permitted in project", "allowed destinations in project"]) {
            Fault::Project
        } else if says(&["strconv.parsebool", "strconv.parseint"]) && says(&["repository"]) {
            Fault::Lookup
        } else if says(&DESTINATION) {
            Fault::Other
        } else if says(&DENIALS) || says(&HIDDEN_REPOSITORY) || quotes_status_401(&lower) {
            Fault::Denied
        } else if says(&["invalid control character in url"]) {
            Fault::BadUrl
        } else {
            Fault::Other
        };
        Self { message, since, fault }
    }

    /// Whether a credential could cure it.
    pub fn is_about_access(&self) -> bool {
        matches!(self.fault, Fault::Denied | Fault::Lookup | Fault::BadUrl)
    }

    /// The message itself shows that no credential was sent.
    pub fn was_anonymous(&self) -> bool {
        self.says(&[
            "anonymous token",
            "basic credential not found",
            "could not read Username",
            "SSH agent requested",
        ])
    }

    /// The repo-server repeated it from its cache and did not try again.
    pub fn is_cached(&self) -> bool {
        self.says(&["(cached)"])
    }

    /// It is about something that the source pulls in, which the Application does not show.
    pub fn is_about_dependency(&self) -> bool {
        self.says(&[
            "helm dependencies",
            "helm dependency build",
            "helm chart dependencies",
            "git submodule",
            "kustomize build",
        ])
    }

    /// The repo-server could not be asked, so the message says nothing about the source.
    pub fn is_passing(&self) -> bool {
        self.fault == Fault::Other
            && self.says(&[
                "code = Unavailable",
                "code = Canceled",
                "code = DeadlineExceeded",
                "connection refused",
            ])
    }

    pub fn is_about_tasks(&self) -> bool {
        self.says(&["tasks completed unsuccessfully", "backoff limit"])
    }

    pub fn is_about_push(&self) -> bool {
        self.says(&["failed to commit hydrated manifests", "failed to push", "git push"])
    }

    fn says(&self, fragments: &[&str]) -> bool {
        fragments.iter().any(|fragment| self.message.contains(fragment))
    }

    /// Which of several sources the message names, counted from 0.
    pub fn source_index(&self) -> Option<usize> {
        self.message.split("source ").skip(1).find_map(|rest| {
            let (number, _) = rest.split_once(" of ")?;
            number.parse::<usize>().ok()?.checked_sub(1)
        })
    }
}
