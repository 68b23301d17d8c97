//! How the help groups the actions.

use strum::VariantArray;

use crate::model::findings::pane::Pane;
use crate::model::requests::action::Action::{self, *};

pub enum Scope {
    Everywhere,
    Pane(Pane),
    /// A screen whose own footer lists its keys.
    Screen,
}

pub struct Topic {
    pub title: &'static str,
    pub scope: Scope,
    pub actions: &'static [Action],
}

const fn topic(title: &'static str, scope: Scope, actions: &'static [Action]) -> Topic {
    Topic { title, scope, actions }
}

pub const TOPICS: &[Topic] = &[
    topic(
        "Move",
        Scope::Everywhere,
        &[Down, Up, PageDown, PageUp, Top, Bottom, NextPane, PreviousPane, Open, Back],
    ),
    topic(
        "Find",
        Scope::Everywhere,
        &[
            Palette,
            Filter,
            SearchNext,
            SearchPrevious,
            Namespace,
            SortPrevious,
            SortNext,
            SortReverse,
            Owner,
            Related,
        ],
    ),
    topic("Read", Scope::Everywhere, &[Why, Mute, Yaml, Describe, Logs, Reveal, Probe, History, Copy]),
    topic(
        "Change",
        Scope::Everywhere,
        &[Fix, Troubleshoot, Install, Edit, EditOther, Scale, Reboot, Delete, Mark, MarkRange],
    ),
    topic(
        "Claims",
        Scope::Pane(Pane::Claims),
        &[
            Fold,
            Unfold,
            FoldAll,
            FailingOnly,
            JumpToCause,
            Timeline,
            CrossplaneLogs,
            Pause,
            Resume,
            Reconcile,
        ],
    ),
    topic(
        "Jumpstarter",
        Scope::Pane(Pane::Jumpstarter),
        &[Release, Extend, AddClient, AddExporter, WriteConfig],
    ),
    topic("Argo CD", Scope::Pane(Pane::Argocd), &[Sync, Refresh, Terminate, Credentials]),
    topic(
        "Workloads",
        Scope::Pane(Pane::Cluster),
        &[Shell, PortForward, ForceDelete, Rollback, RunNow, SuspendSchedule, SortByCpu, SortByMemory],
    ),
    topic("Nodes", Scope::Pane(Pane::Cluster), &[Cordon, Drain, ReplaceNode, RemoveNode]),
    topic("CSRs", Scope::Pane(Pane::Csr), &[Approve, ApproveVerified, Deny]),
    topic("STACKIT", Scope::Pane(Pane::Stackit), &[Start, Stop, Deallocate]),
    topic("Console", Scope::Everywhere, &[Themes, Suspend, Help, Quit]),
    topic("Guides", Scope::Screen, &[SkipStep, AddNote]),
    topic("Logs", Scope::Screen, &[PreviousRun, Timestamps, Wrap, MatchesOnly, Save]),
    topic(
        "Panes",
        Scope::Screen,
        &[PaneFindings, PaneClaims, PaneJumpstarter, PaneCsr, PaneArgocd, PaneStackit, PaneCluster],
    ),
];

/// The first to go where room is short. The long help still has them.
pub const SELDOM: &[Action] = &[
    PageDown,
    PageUp,
    SearchNext,
    SearchPrevious,
    SortReverse,
    Reveal,
    EditOther,
    MarkRange,
    Themes,
    Suspend,
];

/// Opposites share a line where room is short.
pub const PAIRS: &[(Action, Action, &str)] = &[
    (Down, Up, "down, up"),
    (PageDown, PageUp, "page"),
    (Top, Bottom, "top, bottom"),
    (NextPane, PreviousPane, "pane"),
    (SearchNext, SearchPrevious, "next, previous"),
    (SortPrevious, SortNext, "sort column"),
    (Owner, Related, "owner, related"),
    (Fold, Unfold, "fold, unfold"),
    (Pause, Resume, "pause, resume"),
    (SortByCpu, SortByMemory, "by CPU, memory"),
];

/// What no topic has, so that the help can never lack an action.
pub fn others() -> Vec<Action> {
    let is_listed = |action: &Action| TOPICS.iter().any(|topic| topic.actions.contains(action));
    Action::VARIANTS.iter().copied().filter(|action| !is_listed(action)).collect()
}
