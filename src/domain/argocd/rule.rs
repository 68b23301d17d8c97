//! The causes that this domain tells apart.

use super::nearest::Miss;
use crate::model::finding::Severity;

/// It displays as its part of a finding's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Rule {
    #[strum(to_string = "credential-url")]
    Url,
    #[strum(to_string = "credential-label")]
    Label,
    #[strum(to_string = "credential-namespace")]
    Namespace,
    #[strum(to_string = "credential-project")]
    Scope,
    #[strum(to_string = "credential-empty")]
    Empty,
    #[strum(to_string = "credential-missing")]
    Missing,
    #[strum(to_string = "credential-rejected")]
    Rejected,
    #[strum(to_string = "credential-tie")]
    Tie,
    #[strum(to_string = "credential-malformed")]
    Malformed,
    #[strum(to_string = "credential-whitespace")]
    Whitespace,
    #[strum(to_string = "credential-host")]
    Host,
    #[strum(to_string = "credential-unknown")]
    Unknown,
    #[strum(to_string = "dependency-credential")]
    Dependency,
    #[strum(to_string = "push-credential")]
    Push,
    #[strum(to_string = "project-rule")]
    Project,
    #[strum(to_string = "stale-error")]
    Stale,
    #[strum(to_string = "old-sync-error")]
    OldSync,
    #[strum(to_string = "sync-given-up")]
    GivenUp,
    #[strum(to_string = "sync-failed")]
    SyncFailed,
    #[strum(to_string = "application-error")]
    Error,
    #[strum(to_string = "degraded")]
    Degraded,
}

impl Rule {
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
