//! The command line. Scripts depend on these names.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::guide::GuideArgs;
use super::install::args::{INSTALL, Init, Install, UNINSTALL};
use super::output::Format;
use crate::config::{Appearance, Settings};
use crate::demo::Scenario;
use crate::model::findings::pane::Pane;
use crate::model::input::env::Env;
pub use crate::model::input::options::duration;
use crate::model::input::options::{ExpectedNode, is_dns_name};

const AFTER_HELP: &str = "\
Examples:
  upkeel                      Open the console on the current context
  upkeel demo                 Try it on simulated servers
  upkeel check -o json        Print the findings
  upkeel approve --verified --watch --expect-node worker-3=10.0.0.23

Exit codes: 0 done, 1 an error was found or a step failed, 2 wrong usage or input, 3 could not tell.";

/// Says what is wrong with OpenShift on STACKIT, SCO and Jumpstarter, and repairs it after a preview.
#[derive(Debug, Parser)]
#[command(name = "upkeel", version, after_help = AFTER_HELP, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub console: ConsoleFlags,
    #[command(flatten)]
    pub global: GlobalFlags,
}

#[derive(Debug, Args)]
pub struct ConsoleFlags {
    /// What to open on: findings, claims, jumpstarter, csr, argocd, stackit, cluster, or a resource such as pods
    #[arg(long)]
    pub pane: Option<String>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalFlags {
    /// The kubeconfig file, in place of KUBECONFIG and ~/.kube/config
    #[arg(long, global = true, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// The context, in place of the current one
    #[arg(long, global = true, visible_alias = "kubecontext", value_name = "NAME")]
    pub context: Option<String>,
    /// Log in with the service account of the pod that upkeel runs in
    #[arg(long, global = true, conflicts_with_all = ["kubeconfig", "context", "demo"])]
    pub in_cluster: bool,
    /// Show this namespace only
    #[arg(short, long, global = true, value_parser = namespace)]
    pub namespace: Option<String>,
    /// Argo CD's own namespace, if it cannot be found
    #[arg(long, global = true, value_name = "NAMESPACE", value_parser = namespace)]
    pub argocd_namespace: Option<String>,
    /// A node that may join, and its address if known. Repeatable
    #[arg(long, global = true, value_name = "NAME[=IP]")]
    pub expect_node: Vec<ExpectedNode>,
    /// Refuse every change
    #[arg(long, global = true)]
    pub readonly: bool,
    /// Read a dump, a must-gather, an Insights archive, a snapshot or a .tar.gz of one, in place of a cluster. - is standard input
    #[arg(long, global = true, value_name = "PATH")]
    pub from: Option<PathBuf>,
    /// Use simulated servers
    #[arg(long, global = true, value_enum, value_name = "SCENARIO")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "broken")]
    #[arg(conflicts_with_all = ["kubeconfig", "context"])]
    pub demo: Option<Scenario>,
    /// A theme's name or file, or a k9s skin
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub theme: Option<String>,
    /// default, vim, emacs, or a keymap's name or file
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub keymap: Option<String>,
    /// Draw the console with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    pub no_mouse: bool,
    /// Log requests, retries and source states to standard error, or to a file in the console
    #[arg(short, long, global = true)]
    pub verbose: bool,
    /// The format of results
    #[arg(short, long, global = true, value_enum, default_value = "table", value_name = "FORMAT")]
    pub output: Format,
}

impl GlobalFlags {
    pub fn appearance(&self, settings: &Settings, env: &Env) -> Appearance {
        let set = Appearance::of(settings, env);
        Appearance {
            theme: self.theme.clone().or(set.theme),
            keymap: self.keymap.clone().or(set.keymap),
            ascii: self.ascii || set.ascii,
            mouse: !self.no_mouse && set.mouse,
            ..set
        }
    }
}

/// What every command that writes takes.
#[derive(Debug, Clone, Default, Args)]
pub struct WriteFlags {
    /// Print the plan and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Do not ask for confirmation
    #[arg(short, long, visible_alias = "no-prompt")]
    pub yes: bool,
    /// The name that would have to be typed, for use beside --yes
    #[arg(long, value_name = "NAME")]
    pub confirm: Option<String>,
    /// How long to wait for a result, such as 90s or 10m
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    pub timeout: Option<Duration>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Open the console on simulated servers
    Demo {
        #[arg(value_enum, default_value = "broken", conflicts_with_all = ["kubeconfig", "context"])]
        scenario: Scenario,
        /// Run only the servers, and print the variables that point upkeel at them
        #[arg(long)]
        serve: bool,
        #[command(flatten)]
        console: ConsoleFlags,
    },
    /// Open the console on many clusters: a row for each, and all their findings
    Fleet(super::fleet::FleetArgs),
    /// Print the findings
    Check(super::check::CheckArgs),
    /// Print the findings that explain one object, each with the way from its cause
    Why(super::why::WhyArgs),
    /// Save what upkeel sees, redacted, for --from
    Snapshot {
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Print a pane's rows
    Get {
        #[arg(value_enum)]
        pane: Pane,
        /// Also try what the rows offer: Argo CD credentials, the SCO console's name, Jumpstarter endpoints
        #[arg(long)]
        probe: bool,
    },
    /// Print the tree of a claim, a composite or a package, down to the real fault
    Trace(Trace),
    /// List what changed in the cluster, newest first: rollouts, edits, syncs, updates and nodes
    Changes(super::changes::ChangesArgs),
    /// Approve certificate signing requests
    Approve(Approve),
    /// Deny certificate signing requests
    Deny {
        /// The requests, from `upkeel get csr`
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
        #[command(flatten)]
        write: WriteFlags,
    },
    /// Run a finding's fix
    Fix {
        /// The finding's id, from `upkeel check`
        id: String,
        #[command(flatten)]
        write: WriteFlags,
    },
    /// Go from a symptom to its cause, step by step
    Guide(GuideArgs),
    /// Write the input files for an install, from your answers or as commented templates
    Init(Init),
    /// Check input files, alone and against each other, with no cluster
    Validate {
        /// Files or folders. Their kind is told by content
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Check the target, preview an install, then run or resume it
    Install(Install<INSTALL>),
    /// Preview the removal of an install, then run it
    Uninstall(Install<UNINSTALL>),
    #[command(flatten)]
    Pods(super::pods::Command),
    #[command(flatten)]
    Daily(super::daily::Command),
    #[command(flatten)]
    Argocd(super::argocd::Command),
    #[command(flatten)]
    Lab(super::lab::Command),
    #[command(flatten)]
    Cost(super::cost::Command),
    #[command(flatten)]
    Life(super::life::Command),
    #[command(flatten)]
    Handover(super::handover::Command),
    #[command(flatten)]
    Mute(super::mute::Command),
    /// List what upkeel has changed
    History,
    /// Reverse a run
    Undo {
        /// The run's id, from `upkeel history`
        id: String,
        #[command(flatten)]
        write: WriteFlags,
    },
    /// Show the folders, and the settings in force
    Config,
    /// Print the man page, or write every command's into a folder
    Man {
        /// The folder, such as ~/.local/share/man/man1
        dir: Option<PathBuf>,
    },
    /// Print shell completions
    Completion {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct Trace {
    /// What to trace. A kind alone traces all of its objects, and nothing traces all claims
    #[arg(value_name = "KIND[/NAME]")]
    pub object: Option<String>,
    /// The name, if it is not joined to the kind
    pub name: Option<String>,
    /// Print it again on every change, until it is deleted
    #[arg(short, long)]
    pub watch: bool,
    /// Leave out what is ready
    #[arg(long)]
    pub failing: bool,
    /// Also print when conditions changed
    #[arg(long)]
    pub timeline: bool,
}

#[derive(Debug, Args)]
pub struct Approve {
    /// The requests, from `upkeel get csr`
    #[arg(value_name = "NAME", required_unless_present = "verified")]
    pub names: Vec<String>,
    /// Approve each node's newest verified request, and no other
    #[arg(long, conflicts_with_all = ["names", "force"])]
    pub verified: bool,
    /// Go on until every expected node is Ready and has its serving certificate [timeout: 30m]
    #[arg(long, requires = "verified", conflicts_with = "names")]
    pub watch: bool,
    /// Approve named requests whose verdict is refuse
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub write: WriteFlags,
}

impl Command {
    pub fn write_flags(&self) -> Option<WriteFlags> {
        match self {
            Self::Approve(Approve { write, .. })
            | Self::Deny { write, .. }
            | Self::Fix { write, .. }
            | Self::Undo { write, .. } => Some(write.clone()),
            Self::Install(args) => Some(args.write_flags()),
            Self::Uninstall(args) => Some(args.write_flags()),
            Self::Pods(command) => command.write_flags(),
            Self::Daily(command) => command.write_flags(),
            Self::Argocd(command) => command.write_flags(),
            Self::Lab(command) => command.write_flags(),
            Self::Cost(command) => command.write_flags(),
            Self::Life(command) => command.write_flags(),
            Self::Handover(command) => command.write_flags(),
            _ => None,
        }
    }
}

fn namespace(text: &str) -> Result<String, &'static str> {
    is_dns_name(text)
        .then(|| text.to_owned())
        .ok_or("a namespace has lower-case letters, digits and '-' only")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn force_and_watch_go_only_where_they_are_safe() {
        let parses = |line: &str| Cli::try_parse_from(line.split(' ')).is_ok();
        assert!(parses("upkeel --kubecontext a approve x --force --no-prompt --timeout 1h30m"));
        assert!(parses("upkeel --demo approve --verified --watch --expect-node a --expect-node b=10.0.0.2"));
        for line in [
            "approve",
            "approve --verified --force",
            "approve x --verified",
            "approve x --watch",
            "fix x --timeout -5s",
        ] {
            assert!(!parses(&format!("upkeel {line}")), "{line}");
        }
    }
}
