//! `node`, `top` and the daily work on workloads.

use clap::{Args, Subcommand};

use super::args::WriteFlags;
use super::output::Output;
use super::top::{TopArgs, top};
use super::write;
use crate::app::{Finished, Session, Setup};
use crate::model::findings::pane::Pane;
use crate::model::input::selector::Selector;
use crate::model::objects::k8s::{CRON_JOB, DEPLOYMENT, NODE, POD};
use crate::model::plans::op::Op;
use crate::model::plans::op::drain::DrainOptions;
use crate::model::requests::daily::{Chosen, DailyRequest, Nodes, Switch};
use crate::model::requests::request::Request;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone};
use crate::model::world::object::Kind;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Cordon, drain, remove or replace nodes
    #[command(subcommand)]
    Node(NodeCommand),
    /// Print the CPU and memory that pods or nodes use, against their requests and limits
    Top(TopArgs),
    /// Roll a Deployment back to an earlier revision
    Rollback {
        /// The Deployment. Without -n, its name must be unique in the cluster
        #[arg(value_name = "deployment/NAME")]
        deployment: String,
        /// The revision [default: the last one that differs by more than a restart]
        #[arg(long, visible_alias = "to-revision", value_name = "REVISION")]
        to: Option<u64>,
        #[command(flatten)]
        write: WriteFlags,
    },
    /// Run a CronJob now, suspend it or resume it
    #[command(subcommand)]
    Cronjob(CronJobCommand),
    /// Delete a pod on a dead node, without waiting for its kubelet
    ForceDelete {
        /// The pod. Without -n, its name must be unique in the cluster
        pod: String,
        #[command(flatten)]
        write: WriteFlags,
    },
}

#[derive(Debug, Subcommand)]
pub enum NodeCommand {
    /// Keep new pods off nodes
    Cordon(NodeArgs),
    /// Let nodes take new pods again
    Uncordon(NodeArgs),
    /// Cordon nodes and evict their pods, within each disruption budget
    Drain(DrainArgs),
    #[command(flatten)]
    Workers(super::workers::Command),
}

#[derive(Debug, Args)]
pub struct NodeArgs {
    /// The nodes
    #[arg(value_name = "NAME", required_unless_present = "selector")]
    names: Vec<String>,
    /// The nodes with these labels, in place of names
    #[arg(short = 'l', long, value_name = "LABELS", conflicts_with = "names", value_parser = selector)]
    selector: Option<String>,
    #[command(flatten)]
    write: WriteFlags,
}

#[derive(Debug, Args)]
pub struct DrainArgs {
    #[command(flatten)]
    nodes: NodeArgs,
    /// Go ahead though pods of DaemonSets stay
    #[arg(long)]
    ignore_daemonsets: bool,
    /// Go ahead though data in emptyDir volumes is lost
    #[arg(long)]
    delete_emptydir_data: bool,
    /// Also evict pods that no controller makes again. Budgets still hold
    #[arg(long)]
    force: bool,
    /// The seconds that each pod gets to stop. If negative, the pod's own
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    grace_period: Option<i32>,
    /// Evict only the pods with these labels
    #[arg(long, value_name = "LABELS", value_parser = selector)]
    pod_selector: Option<String>,
}

#[derive(Debug, Subcommand)]
pub enum CronJobCommand {
    /// Start a Job from it now
    Run(CronJobArgs),
    /// Start no more Jobs on its schedule
    Suspend(CronJobArgs),
    /// Follow its schedule again
    Resume(CronJobArgs),
}

#[derive(Debug, Args)]
pub struct CronJobArgs {
    /// The CronJob. Without -n, its name must be unique in the cluster
    name: String,
    #[command(flatten)]
    write: WriteFlags,
}

/// An empty one, as from a variable that is not set, would select everything.
pub fn selector(text: &str) -> Result<String, String> {
    if text.trim_matches([' ', ',']).is_empty() {
        return Err("write labels such as app=web".to_owned());
    }
    Selector::parse(text, "").map(|_| text.to_owned())
}

/// From `NAME` or `KIND/NAME`, with the kind as `oc` takes it.
fn chosen(kind: &Kind, short: &str, text: &str, namespace: Option<&str>) -> Result<Chosen> {
    let word = kind.kind.to_lowercase();
    let (given, name) = text.split_once('/').unwrap_or((&word, text));
    let given = given.split('.').next().unwrap_or_default().to_lowercase();
    if name.is_empty() || name.contains('/') || ![&*word, &format!("{word}s"), short].contains(&&*given) {
        return Err(Error::usage(format!("{text} does not name a {kind}"))
            .remedy(format!("Write NAME or {word}/NAME. A namespace goes after -n.")));
    }
    Ok(Chosen { object: kind.at(namespace.unwrap_or_default(), name), uid: None })
}

impl NodeArgs {
    fn nodes(&self) -> Result<Nodes> {
        let named = self.names.iter().map(|name| chosen(&NODE, "no", name, None));
        Ok(match &self.selector {
            Some(labels) => Nodes::Labelled(labels.clone()),
            None => Nodes::Chosen(named.collect::<Result<_>>()?),
        })
    }
}

impl DrainArgs {
    fn options(&self) -> DrainOptions {
        DrainOptions {
            ignore_daemonsets: self.ignore_daemonsets,
            delete_emptydir_data: self.delete_emptydir_data,
            force: self.force,
            grace_period: self.grace_period.and_then(|seconds| seconds.try_into().ok()),
            pod_selector: self.pod_selector.clone().unwrap_or_default(),
            is_removal: false,
        }
    }
}

impl Command {
    pub fn write_flags(&self) -> Option<WriteFlags> {
        use CronJobCommand::{Resume, Run, Suspend};
        use NodeCommand::{Cordon, Drain, Uncordon, Workers};
        match self {
            Self::Top(_) => None,
            Self::Node(Workers(command)) => command.write_flags(),
            Self::Node(Cordon(args) | Uncordon(args) | Drain(DrainArgs { nodes: args, .. })) => {
                Some(args.write.clone())
            }
            Self::Cronjob(Run(args) | Suspend(args) | Resume(args)) => Some(args.write.clone()),
            Self::Rollback { write, .. } | Self::ForceDelete { write, .. } => Some(write.clone()),
        }
    }

    pub async fn run(&self, setup: &Setup, out: Output) -> Result<Exit> {
        let namespace = setup.options.namespace.as_deref();
        let cron_job = |args: &CronJobArgs| chosen(&CRON_JOB, "cj", &args.name, namespace);
        let request = match self {
            Self::Top(args) => return top(setup, args, out).await,
            Self::Node(NodeCommand::Workers(command)) => return command.run(setup, out).await,
            Self::Node(NodeCommand::Cordon(args)) => DailyRequest::Cordon(args.nodes()?, Switch::On),
            Self::Node(NodeCommand::Uncordon(args)) => DailyRequest::Cordon(args.nodes()?, Switch::Off),
            Self::Node(NodeCommand::Drain(args)) => {
                DailyRequest::Drain(args.nodes.nodes()?, Some(args.options()))
            }
            Self::Rollback { deployment, to, .. } => {
                // To `oc`, revision 0 is the one before.
                DailyRequest::Rollback(
                    chosen(&DEPLOYMENT, "deploy", deployment, namespace)?,
                    to.filter(|&it| it > 0),
                )
            }
            Self::Cronjob(CronJobCommand::Run(args)) => DailyRequest::RunNow(cron_job(args)?),
            Self::Cronjob(CronJobCommand::Suspend(args)) => {
                DailyRequest::Suspend(cron_job(args)?, Switch::On)
            }
            Self::Cronjob(CronJobCommand::Resume(args)) => {
                DailyRequest::Suspend(cron_job(args)?, Switch::Off)
            }
            Self::ForceDelete { pod, .. } => DailyRequest::ForceDelete(chosen(&POD, "po", pod, namespace)?),
        };
        perform(setup, request, &self.write_flags().unwrap_or_default(), out).await
    }
}

async fn perform(setup: &Setup, daily: DailyRequest, flags: &WriteFlags, out: Output) -> Result<Exit> {
    let session = Session::start(setup, Pane::Cluster).await?;
    write::settled(&session, out).await;
    let request = Request::Daily(daily.clone());
    let plan = match (session.planned(&request).await, daily) {
        // What it would lead to helps to choose the flags.
        (Err(refusal), DailyRequest::Drain(nodes, Some(options))) => {
            let options =
                DrainOptions { ignore_daemonsets: true, delete_emptydir_data: true, force: true, ..options };
            let waived = session.plan(&Request::Daily(DailyRequest::Drain(nodes, Some(options))));
            out.say(waived.into_iter().flat_map(|plan| plan.notes));
            return Err(refusal);
        }
        (plan, _) => plan?,
    };
    let Some(Finished { run, exit }) = write::carry_out(&session, &request, &plan, flags, out).await? else {
        return Ok(Exit::Done);
    };
    let is_drain = plan.steps.iter().any(|step| matches!(step.op, Op::Drain { .. }));
    let mut steps = plan.steps.iter().zip(&run.steps);
    if is_drain && steps.any(|(step, state)| matches!(step.op, Op::Patch { .. }) && state.may_have_written())
    {
        out.say([Line::toned(Tone::Dim, format!("The cordon stays. `upkeel undo {}` lifts it.", run.id))]);
    }
    Ok(exit)
}
