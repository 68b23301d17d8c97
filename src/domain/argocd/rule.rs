//! The causes that this domain tells apart.

use super::nearest::Miss;
use crate::model::findings::finding::Severity;
use crate::model::rule::{Rule, rules};

rules! {
    Argocd;
    /// The URL of the nearest Secret differs by its path, scheme, port, user, a slash or whitespace.
    CREDENTIAL_URL = "argocd.credential-url";
    /// The Secret that would match lacks Argo CD's label.
    CREDENTIAL_LABEL = "argocd.credential-label";
    /// The Secret that would match is outside Argo CD's namespace.
    CREDENTIAL_NAMESPACE = "argocd.credential-namespace";
    /// The Secret that would match is scoped to another project.
    CREDENTIAL_PROJECT = "argocd.credential-project";
    /// A credential lacks the password, user name or SSH key that its source needs.
    CREDENTIAL_EMPTY = "argocd.credential-empty";
    /// A pull is refused, and no Secret comes near its URL.
    CREDENTIAL_MISSING = "argocd.credential-missing";
    /// A credential is sent, and the repository refuses it.
    CREDENTIAL_REJECTED = "argocd.credential-rejected";
    /// Several credentials match equally well. That is a warning until a pull fails.
    CREDENTIAL_TIE = "argocd.credential-tie";
    /// A boolean or a number in a credential does not parse, so the lookup fails.
    CREDENTIAL_MALFORMED = "argocd.credential-malformed";
    /// A credential's URL matches once it is trimmed, but is fetched untrimmed.
    CREDENTIAL_WHITESPACE = "argocd.credential-whitespace";
    /// The prefix of a `repo-creds` credential also covers another host.
    CREDENTIAL_HOST = "argocd.credential-host";
    /// A pull is refused, and the Secrets cannot be read.
    CREDENTIAL_UNKNOWN = "argocd.credential-unknown";
    /// The pull of a chart dependency, submodule or remote base is refused.
    DEPENDENCY_CREDENTIAL = "argocd.dependency-credential";
    /// The hydrator's push is refused.
    PUSH_CREDENTIAL = "argocd.push-credential";
    /// The AppProject does not permit an Application's source or destination.
    PROJECT_RULE = "argocd.project-rule";
    /// An error comes from a pull that did not use the present Secret.
    STALE_ERROR = "argocd.stale-error";
    /// Only the record of the last sync still has an error, whose cause has gone. This is information.
    OLD_SYNC_ERROR = "argocd.old-sync-error";
    /// An Application's source can be read, but automated sync has failed on this revision and does not try
    /// it again.
    SYNC_GIVEN_UP = "argocd.sync-given-up";
    /// An Application's source can be read, but its last sync has failed.
    SYNC_FAILED = "argocd.sync-failed";
    /// An Application reports an error that no other rule knows. Equal messages make one finding.
    APPLICATION_ERROR = "argocd.application-error";
    /// Argo CD reports an Application's health as Degraded.
    DEGRADED = "argocd.degraded";
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Url,
    Label,
    Namespace,
    Scope,
    Empty,
    Missing,
    Rejected,
    Tie,
    Malformed,
    Whitespace,
    Host,
    Unknown,
    Dependency,
    Push,
    Project,
    Stale,
    OldSync,
    GivenUp,
    SyncFailed,
    Error,
    Degraded,
}

impl Reason {
    pub fn rule(self) -> Rule {
        match self {
            Self::Url => CREDENTIAL_URL,
            Self::Label => CREDENTIAL_LABEL,
            Self::Namespace => CREDENTIAL_NAMESPACE,
            Self::Scope => CREDENTIAL_PROJECT,
            Self::Empty => CREDENTIAL_EMPTY,
            Self::Missing => CREDENTIAL_MISSING,
            Self::Rejected => CREDENTIAL_REJECTED,
            Self::Tie => CREDENTIAL_TIE,
            Self::Malformed => CREDENTIAL_MALFORMED,
            Self::Whitespace => CREDENTIAL_WHITESPACE,
            Self::Host => CREDENTIAL_HOST,
            Self::Unknown => CREDENTIAL_UNKNOWN,
            Self::Dependency => DEPENDENCY_CREDENTIAL,
            Self::Push => PUSH_CREDENTIAL,
            Self::Project => PROJECT_RULE,
            Self::Stale => STALE_ERROR,
            Self::OldSync => OLD_SYNC_ERROR,
            Self::GivenUp => SYNC_GIVEN_UP,
            Self::SyncFailed => SYNC_FAILED,
            Self::Error => APPLICATION_ERROR,
            Self::Degraded => DEGRADED,
        }
    }

    pub fn of_miss(miss: Miss) -> Self {
        match miss {
            Miss::Namespace => Self::Namespace,
            Miss::Label => Self::Label,
            Miss::Project => Self::Scope,
            Miss::NoPassword => Self::Empty,
            _ => Self::Url,
        }
    }

    /// A source's `state` in JSON and in its row.
    pub fn state(self) -> &'static str {
        match self {
            Self::Url | Self::Label | Self::Namespace | Self::Scope | Self::Missing => "unmatched",
            Self::Empty => "incomplete",
            Self::Rejected => "rejected",
            Self::Tie => "ambiguous",
            Self::Malformed | Self::Whitespace => "malformed",
            Self::Host => "exposed",
            Self::Unknown => "unknown",
            Self::Project => "project",
            Self::Stale | Self::OldSync => "stale",
            Self::Dependency | Self::Push | Self::Error | Self::GivenUp | Self::SyncFailed => "failing",
            Self::Degraded => "degraded",
        }
    }

    pub fn severity(self, is_failing: bool) -> Severity {
        match self {
            Self::OldSync => Severity::Info,
            // An error here would make `check` say "found one" where the truth is "cannot tell".
            Self::Unknown => Severity::Warning,
            Self::Malformed | Self::GivenUp => Severity::Error,
            _ if is_failing => Severity::Error,
            _ => Severity::Warning,
        }
    }
}
