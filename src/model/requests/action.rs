//! The one table of actions. Keymaps, help and the footer all read it.

use strum::EnumMessage;

/// The variant's kebab-case name is its name in a keymap, `message` its label in the footer, and
/// `detailed_message` its line in the help.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::VariantArray,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    #[strum(message = "fix", detailed_message = "Preview the fix, then run it")]
    Fix,
    #[strum(
        message = "troubleshoot",
        detailed_message = "Start the guide for this row, or choose one by symptom"
    )]
    Troubleshoot,
    #[strum(message = "why", detailed_message = "Show why this row is failing, from the cause down to it")]
    Why,
    #[strum(message = "skip", detailed_message = "Skip a guide's step")]
    SkipStep,
    #[strum(message = "note", detailed_message = "Add a note to a guide's step")]
    AddNote,
    #[strum(message = "approve", detailed_message = "Approve the selected CSR")]
    Approve,
    #[strum(message = "approve verified", detailed_message = "Approve each node's newest verified CSR")]
    ApproveVerified,
    #[strum(message = "deny", detailed_message = "Deny the selected CSR")]
    Deny,
    #[strum(message = "release", detailed_message = "Release the selected Jumpstarter lease")]
    Release,
    #[strum(message = "install", detailed_message = "Install or uninstall something, with a form")]
    Install,
    #[strum(message = "edit", detailed_message = "Edit the object, in $KUBE_EDITOR or $EDITOR if one is set")]
    Edit,
    #[strum(
        message = "probe",
        detailed_message = "Try the selected credential or endpoint, or run a guide's checks again"
    )]
    Probe,
    #[strum(message = "logs", detailed_message = "Follow the log")]
    Logs,
    #[strum(message = "start", detailed_message = "Start the selected server")]
    Start,
    #[strum(message = "stop", detailed_message = "Stop the selected server")]
    Stop,
    #[strum(
        message = "deallocate",
        detailed_message = "Stop the selected server, and pay only for its volumes"
    )]
    Deallocate,
    #[strum(
        message = "restart",
        detailed_message = "Restart the selected workload, or reboot the selected server"
    )]
    Reboot,
    #[strum(message = "delete", detailed_message = "Delete the selected or marked objects")]
    Delete,
    #[strum(message = "Crossplane's logs", detailed_message = "Read Crossplane's own log")]
    CrossplaneLogs,
    #[strum(message = "pause", detailed_message = "Stop Crossplane reconciling the selected object")]
    Pause,
    #[strum(message = "resume", detailed_message = "Resume a paused object")]
    Resume,
    #[strum(message = "reconcile", detailed_message = "Ask Crossplane to reconcile the selected object now")]
    Reconcile,
    #[strum(message = "open", detailed_message = "Read the whole detail")]
    Open,
    #[strum(message = "YAML", detailed_message = "Show the object, with secrets hidden")]
    Yaml,
    #[strum(message = "describe", detailed_message = "Describe the object, with its conditions and events")]
    Describe,
    #[strum(
        message = "reveal",
        detailed_message = "Show or hide a Secret's values, in its YAML or description"
    )]
    Reveal,
    #[strum(
        message = "other editor",
        detailed_message = "Edit in the other editor: the console's, or $EDITOR"
    )]
    EditOther,
    #[strum(message = "scale", detailed_message = "Set the number of replicas")]
    Scale,
    #[strum(message = "command", detailed_message = "Open the palette of resources and actions")]
    Palette,
    #[strum(message = "mark", detailed_message = "Mark the row, or unmark it")]
    Mark,
    #[strum(message = "mark range", detailed_message = "Mark every row from the last mark to this one")]
    MarkRange,
    #[strum(message = "owner", detailed_message = "Go to the object's owner")]
    Owner,
    #[strum(message = "related", detailed_message = "Go to a related object")]
    Related,
    #[strum(message = "namespace", detailed_message = "Show one namespace, or all")]
    Namespace,
    #[strum(message = "sort", detailed_message = "Sort by the next column")]
    SortNext,
    #[strum(message = "sort back", detailed_message = "Sort by the previous column")]
    SortPrevious,
    #[strum(message = "reverse", detailed_message = "Reverse the order")]
    SortReverse,
    #[strum(message = "next match", detailed_message = "Go to the next match of a search")]
    SearchNext,
    #[strum(message = "previous match", detailed_message = "Go to the previous match of a search")]
    SearchPrevious,
    #[strum(message = "filter", detailed_message = "Filter by words, ~regex, label=value or column=value")]
    Filter,
    #[strum(message = "back", detailed_message = "Clear the marks or the filter, or go back")]
    Back,
    #[strum(message = "confirm", detailed_message = "Confirm, in a dialog")]
    Confirm,
    #[strum(message = "up", detailed_message = "Move up")]
    Up,
    #[strum(message = "down", detailed_message = "Move down")]
    Down,
    #[strum(message = "page up", detailed_message = "Move up a page")]
    PageUp,
    #[strum(message = "page down", detailed_message = "Move down a page")]
    PageDown,
    #[strum(message = "top", detailed_message = "Go to the first row")]
    Top,
    #[strum(message = "bottom", detailed_message = "Go to the last row")]
    Bottom,
    #[strum(message = "fold", detailed_message = "Fold a tree's row, or go to its parent")]
    Fold,
    #[strum(message = "unfold", detailed_message = "Unfold a tree's row, or go to its first child")]
    Unfold,
    #[strum(message = "fold all", detailed_message = "Fold or unfold the whole tree")]
    FoldAll,
    #[strum(
        message = "failing",
        detailed_message = "Show only what is failing in a tree, or everything again"
    )]
    FailingOnly,
    #[strum(message = "cause", detailed_message = "Jump to the deepest cause, then to the next one")]
    JumpToCause,
    #[strum(message = "timeline", detailed_message = "Show when conditions changed")]
    Timeline,
    #[strum(message = "previous run", detailed_message = "In a log, show the run before the last restart")]
    PreviousRun,
    #[strum(message = "timestamps", detailed_message = "In a log, show or hide each line's time")]
    Timestamps,
    #[strum(message = "wrap", detailed_message = "In a log, wrap long lines or cut them")]
    Wrap,
    #[strum(
        message = "matches only",
        detailed_message = "In a log, show only the lines that the search finds"
    )]
    MatchesOnly,
    #[strum(message = "save", detailed_message = "Save a log or a guide's report, or the picked theme")]
    Save,
    #[strum(message = "history", detailed_message = "Show the journal of what upkeel has changed")]
    History,
    #[strum(message = "undo", detailed_message = "In the journal, preview the reverse of the selected run")]
    Undo,
    #[strum(message = "next pane", detailed_message = "Go to the next pane")]
    NextPane,
    #[strum(message = "previous pane", detailed_message = "Go to the previous pane")]
    PreviousPane,
    #[strum(message = "findings", detailed_message = "Go to Findings")]
    PaneFindings,
    #[strum(message = "claims", detailed_message = "Go to Claims")]
    PaneClaims,
    #[strum(message = "Jumpstarter", detailed_message = "Go to Jumpstarter")]
    PaneJumpstarter,
    #[strum(message = "CSRs", detailed_message = "Go to CSRs")]
    PaneCsr,
    #[strum(message = "Argo CD", detailed_message = "Go to Argo CD")]
    PaneArgocd,
    #[strum(message = "STACKIT", detailed_message = "Go to STACKIT")]
    PaneStackit,
    #[strum(message = "cluster", detailed_message = "Go to Cluster")]
    PaneCluster,
    #[strum(message = "copy", detailed_message = "Copy the row's name, or the text that is open")]
    Copy,
    #[strum(message = "themes", detailed_message = "Try the themes, and pick one")]
    Themes,
    #[strum(message = "suspend", detailed_message = "Go to the shell, until fg")]
    Suspend,
    #[strum(message = "help", detailed_message = "Show this help")]
    Help,
    #[strum(message = "quit", detailed_message = "Quit")]
    Quit,
    // These may share a key with an action above. See `Action::rows`.
    #[strum(
        message = "shell",
        detailed_message = "Open a shell in the selected pod, or on the selected Node"
    )]
    Shell,
    #[strum(
        message = "forward",
        detailed_message = "Forward a local port to the selected pod, Service or workload"
    )]
    PortForward,
    #[strum(message = "cordon", detailed_message = "Cordon the selected Node, or uncordon it")]
    Cordon,
    #[strum(message = "drain", detailed_message = "Move the pods off the selected Node")]
    Drain,
    #[strum(message = "replace", detailed_message = "Replace the selected worker with a new server")]
    ReplaceNode,
    #[strum(message = "remove", detailed_message = "Remove the selected worker, with its server")]
    RemoveNode,
    #[strum(
        message = "force delete",
        detailed_message = "Delete the selected pod without waiting for its dead Node"
    )]
    ForceDelete,
    #[strum(message = "run now", detailed_message = "Start a Job from the selected CronJob")]
    RunNow,
    #[strum(message = "suspend", detailed_message = "Suspend the selected CronJob, or resume it")]
    SuspendSchedule,
    #[strum(message = "roll back", detailed_message = "Roll the selected Deployment or Application back")]
    Rollback,
    #[strum(message = "sync", detailed_message = "Sync the selected Application")]
    Sync,
    #[strum(message = "refresh", detailed_message = "Compare the selected Application with its source again")]
    Refresh,
    #[strum(message = "terminate", detailed_message = "End the selected Application's running sync")]
    Terminate,
    #[strum(
        message = "credentials",
        detailed_message = "Show Argo CD's credentials, or the Applications' state again"
    )]
    Credentials,
    #[strum(message = "add client", detailed_message = "Add a Jumpstarter client, and write its config file")]
    AddClient,
    #[strum(
        message = "add exporter",
        detailed_message = "Add a Jumpstarter exporter, and write its config file"
    )]
    AddExporter,
    #[strum(
        message = "config file",
        detailed_message = "Write the config file of the selected client or exporter"
    )]
    WriteConfig,
    #[strum(message = "extend", detailed_message = "Extend the selected Jumpstarter lease")]
    Extend,
    #[strum(message = "mute", detailed_message = "Mute the selected finding, or unmute it")]
    Mute,
    #[strum(message = "by CPU", detailed_message = "Sort pods or Nodes by their use of CPU")]
    SortByCpu,
    #[strum(message = "by memory", detailed_message = "Sort pods or Nodes by their use of memory")]
    SortByMemory,
}

/// The rows that alone take an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rows {
    Pods,
    Nodes,
    Workloads,
    CronJobs,
    Applications,
    Csrs,
    Lab,
    Servers,
    Findings,
    Tree,
    Journal,
    Log,
    Guide,
}

impl Action {
    /// Only a log reads these, so they may share a key with an action on a row.
    pub const IN_LOGS: [Self; 2] = [Self::PreviousRun, Self::Timestamps];

    /// Empty if any view may take it. Two actions may share a key if no row takes both.
    pub fn rows(self) -> &'static [Rows] {
        use Rows::*;
        match self {
            Self::Shell | Self::SortByCpu | Self::SortByMemory => &[Pods, Nodes],
            Self::PortForward => &[Pods, Workloads],
            Self::ForceDelete => &[Pods],
            Self::Cordon | Self::Drain => &[Nodes],
            Self::ReplaceNode | Self::RemoveNode => &[Nodes, Servers],
            Self::RunNow | Self::SuspendSchedule => &[CronJobs],
            Self::Rollback => &[Workloads, Applications],
            Self::Sync | Self::Refresh | Self::Terminate | Self::Credentials => &[Applications],
            Self::Approve | Self::ApproveVerified | Self::Deny => &[Csrs],
            Self::Release | Self::AddClient | Self::AddExporter | Self::WriteConfig | Self::Extend => &[Lab],
            Self::Start | Self::Reboot => &[Servers, Workloads],
            Self::Mute => {
                &[Findings, Pods, Nodes, Workloads, CronJobs, Applications, Csrs, Lab, Servers, Tree]
            }
            Self::FailingOnly | Self::JumpToCause => &[Tree],
            Self::AddNote => &[Guide],
            Self::Undo => &[Journal],
            Self::MatchesOnly => &[Log],
            _ => &[],
        }
    }

    /// Whether a key that it shares means it only on a row that takes it.
    pub fn gives_way(self) -> bool {
        self > Self::Quit
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// Its label on a server's row.
    pub fn server_label(self) -> &'static str {
        if self == Self::Reboot { "reboot" } else { self.label() }
    }

    pub fn help(self) -> &'static str {
        self.get_detailed_message().unwrap_or_default()
    }
}
