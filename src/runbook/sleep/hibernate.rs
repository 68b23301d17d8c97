//! Deallocates a settled cluster's servers, the control plane last.

use jiff::{SignedDuration, Timestamp};

use super::{CORDONED, Choice, is_node_of, is_reached, label, other_cluster, power, wait_until_deallocated};
use crate::model::objects::k8s::node::{Node, nodes};
use crate::model::objects::k8s::{NODE, SECRET, identity};
use crate::model::objects::stackit::{Billable, CloudKind, Cluster, Inventory, Member, Role, Sleep, Usage};
use crate::model::plans::inquiry::Inquiry;
use crate::model::plans::op::stackit::Power;
use crate::model::plans::op::{Change, Op, Step};
use crate::model::plans::plan::{Confirmation, Plan};
use crate::model::requests::operation::Hibernate;
use crate::model::text::error::{Error, Result};
use crate::model::text::json::text;
use crate::model::text::{Line, Tone, age, count, list};
use crate::model::world::object::Pinned;
use crate::runbook::checklist::{fail, pass, warn};
use crate::runbook::health::{self, told, whole};
use crate::runbook::inputs::Inputs;
use crate::runbook::site::ProjectChoice;
use crate::runbook::system::System;
use crate::runbook::{self, Extra, Job, PreflightCheck, PreflightResult, etcd_backup};

const HOUR: i64 = 3600;
/// Red Hat supports no longer a sleep.
const LONGEST: SignedDuration = SignedDuration::from_hours(90 * 24);
const SIGNER: (&str, &str) = ("openshift-kube-apiserver-operator", "kube-apiserver-to-kubelet-signer");

pub struct Hibernating {
    choice: Choice,
    wish: Hibernate,
}

impl Hibernating {
    pub fn new(wish: &Hibernate, inputs: &Inputs) -> Result<Self> {
        Ok(Self { choice: Choice::new(wish.cluster.as_ref(), inputs)?, wish: wish.clone() })
    }

    fn checks(&self, system: &System, cluster: &Cluster) -> Vec<PreflightCheck> {
        let (cx, force) = (system.cx, self.wish.force);
        let judge = |name: &str, found: Result<Vec<String>>, well: &str, risk: &str| {
            let assessment =
                match found.unwrap_or_else(|error| vec![format!("cannot tell: {}", error.message)]) {
                    none if none.is_empty() => pass(well),
                    faults if force => warn(format!("{}. {risk}", told(&faults))),
                    faults => fail(format!("{}. {risk}. --force goes ahead all the same", told(&faults))),
                };
            assessment.named(name)
        };
        if begun(system, cluster).is_some() {
            return Vec::new();
        }
        let reached = match cluster.has_quorum() {
            true => is_reached(system, cluster),
            false => Err(Error::cannot_tell("most of its control plane is not running")),
        };
        match reached {
            Ok(true) => {}
            Ok(false) => return vec![fail(other_cluster(system, cluster).to_string()).named("Cluster")],
            Err(error) => {
                let risk = "Nothing shows that it is settled, or by when it must wake";
                return vec![judge("Cluster", Err(error), "", risk)];
            }
        }
        let version = health::version(cx);
        let young = version.clone().map(|version| {
            let installed = version.status.history.last().and_then(|it| it.completion_time);
            match installed {
                Some(installed) if cx.is_older(installed, 24 * HOUR) => Vec::new(),
                Some(installed) => vec![format!(
                    "it was installed {} ago, which is less than 24 hours",
                    age(installed, cx.now)
                )],
                None => vec!["its install is not complete".to_owned()],
            }
        });
        let upgrading = version.map(|it| {
            Vec::from_iter(
                (it.is_applying() || it.pending().is_some())
                    .then(|| format!("it is on its way to {}", it.goal())),
            )
        });
        let strangers = whole(cx.read(&nodes()), "the Nodes").map(|nodes| {
            let others = nodes.iter().filter(|node| !cluster.sleepers().any(|it| is_node_of(node, it)));
            others
                .map(|node| format!("{} has no working server in this project", node.metadata.name))
                .collect()
        });
        let mut checks = vec![
            judge(
                "Age",
                young,
                "it is past the first rotation of its certificates",
                "Its first certificates would expire in its sleep, and its control plane may not come back",
            ),
            judge(
                "Version",
                upgrading,
                "no upgrade is under way",
                "A half-upgraded cluster may not come back",
            ),
            judge(
                "Operators",
                health::unsettled_operators(cx),
                "all are settled",
                "They may not recover on waking",
            ),
            judge(
                "Pools",
                health::unsettled_pools(cx),
                "all are updated",
                "A node that is stopped in an update may not boot",
            ),
            judge("Nodes", health::unready_nodes(cx), "all are Ready", "A wake waits for every node"),
            judge("Servers", strangers, "every Node has one here", "It would be left without its cluster"),
            judge(
                "Certificates",
                deadline(system).map(|_| Vec::new()),
                "their expiry is known",
                "It may sleep for too long",
            ),
        ];
        // The date and the price must not be pushed off a small screen.
        if checks.iter().all(|it| it.verdict == PreflightResult::Pass) {
            checks = vec![
                pass("it is over a day old, and its operators, pools and nodes are settled").named("Cluster"),
            ];
        }
        let user = cx.read(&identity::feed()).iter().next().and_then(|it| it.user.clone());
        checks.extend(user.filter(|user| !user.starts_with("system:")).map(|user| {
            let text = "may log in through the cluster's own OAuth, which is down until the nodes are back";
            warn(format!("{user} {text}. Have the installer's kubeconfig at hand for the wake"))
                .named("Login")
        }));
        checks
    }
}

/// The record of a run that broke off. Its checks have passed, and its own work would now fail them.
fn begun(system: &System, cluster: &Cluster) -> Option<Sleep> {
    let is_down = |member: &Member| !member.server.status.is_ready() && Sleep::of(member.server).is_some();
    cluster.sleep().filter(|sleep| {
        !cluster.has_quorum()
            || sleep.woken.is_none()
                && (cluster.sleepers().any(is_down) || !system.cx.is_older(sleep.since, 2 * HOUR))
    })
}

/// Once this signer has expired, the API server can no longer reach the kubelets.
fn deadline(system: &System) -> Result<Timestamp> {
    let secrets = system.list_metadata(&SECRET, SIGNER.0, "")?;
    let signer = secrets.iter().map(|it| &it["metadata"]).find(|it| it["name"] == SIGNER.1);
    let expiry = signer
        .and_then(|it| text(&it["annotations"]["auth.openshift.io/certificate-not-after"]).parse().ok());
    let expiry: Timestamp = expiry
        .ok_or_else(|| Error::cannot_tell(format!("no Secret {}/{} tells its expiry", SIGNER.0, SIGNER.1)))?;
    Ok(system.cx.now.checked_add(LONGEST).map_or(expiry, |latest| latest.min(expiry)))
}

fn cordon(node: &Node) -> Step {
    let changes = vec![
        Change::new(&["spec", "unschedulable"], (), true),
        Change::new(&["metadata", "annotations", CORDONED], node.metadata.annotation(CORDONED), "true"),
    ];
    let patch = Op::Patch { object: Pinned::by_uid(&NODE, &node.metadata), changes };
    Step::new(format!("Cordon {}", node.metadata.name), patch)
}

/// What STACKIT goes on billing for this cluster.
fn still_billed(system: &System, inventory: &Inventory, cluster: &Cluster) -> Line {
    let is_member = |id: &str| cluster.members.iter().any(|it| it.server.id == id);
    let fronts = inventory.balancers.iter().filter(|balancer| {
        let mut targets = balancer.target_pools.iter().flat_map(|pool| &pool.targets);
        cluster.has(balancer)
            || targets.any(|at| cluster.members.iter().any(|it| balancer.reaches(it.server, at.ip)))
    });
    let routers = inventory
        .networks
        .iter()
        .filter(|network| cluster.members.iter().any(|it| it.server.is_on(&network.id)));
    let addresses =
        fronts.clone().filter_map(|it| it.external_address).chain(routers.filter_map(|it| it.ipv4.public_ip));
    let names: Vec<_> = fronts.map(|it| it.name.clone()).chain(addresses.map(|ip| ip.to_string())).collect();
    let is_marked = |it: &Billable| {
        inventory
            .summaries(it.kind())
            .iter()
            .any(|found| it.is(&found.item) && found.item.owner == Some(cluster.owner()))
    };
    let stays = |it: &Billable| match it.usage {
        Usage::Server { .. } => {
            is_member(&it.id) && !cluster.sleepers().any(|member| member.server.id == it.id)
        }
        Usage::Volume { .. } => it.server.as_deref().is_some_and(is_member),
        Usage::Balancer { .. } | Usage::PublicIp => names.contains(&it.name) || is_marked(it),
        _ => is_marked(it),
    };
    let billed: Vec<_> = inventory.billables().into_iter().filter(stays).collect();
    let mut kinds: Vec<CloudKind> = billed.iter().map(Billable::kind).collect();
    kinds.dedup();
    let amounts =
        kinds.iter().map(|kind| count(billed.iter().filter(|it| it.kind() == *kind).count(), kind.noun()));
    let things = list(amounts, usize::MAX);
    Line::field("Still billed", format!("{}, for {things}", system.prices().estimate(billed).total_words()))
}

fn wake_by(sleep: &Sleep) -> Line {
    match sleep.last_day() {
        Some(day) => Line::field("Wake it by", Line::toned(Tone::Warn, day)),
        None => Line::check(Tone::Warn, "The date by which it must wake is not known."),
    }
}

impl Job for Hibernating {
    fn checklist(&self, system: &System) -> Vec<PreflightCheck> {
        let Ok(inventory) = system.ask_as(Inquiry::StackitInventory) else { return Vec::new() };
        self.choice.among(&inventory).map(|cluster| self.checks(system, &cluster)).unwrap_or_default()
    }

    fn plan(&self, system: &System) -> Result<Plan> {
        let inventory: Inventory = system.ask_as(Inquiry::StackitInventory)?;
        let (cx, project, cluster) = (system.cx, &inventory.project, self.choice.among(&inventory)?);
        let begun = begun(system, &cluster);
        let is_past_cordons = begun.is_some()
            && cluster.sleepers().any(|it| !it.server.status.is_ready() && it.role.becomes_node());
        let answers = cluster.has_quorum() && !is_past_cordons && is_reached(system, &cluster) == Ok(true);
        let sleep = begun.clone().map(|sleep| sleep.woken_at(None)).unwrap_or_else(|| {
            let date = answers.then(|| deadline(system).ok()).flatten();
            Sleep::new(cx.now, date, answers.then_some(&*cx.target.server))
        });

        let mut steps = Vec::new();
        // The run that began it may have been one with no backup.
        if self.wish.backup && (begun.is_none() || answers) {
            let silent =
                || Error::failed(format!("etcd cannot be backed up, since {} does not answer", cluster.name));
            steps.push(answers.then(|| etcd_backup::step(cx)).ok_or_else(silent)??);
        }
        // A helper that is off already is not started by the wake.
        let woken_later =
            cluster.sleepers().filter(|it| it.role.becomes_node() || it.server.status.is_ready());
        steps.extend(woken_later.map(|it| label(project, it.server, "asleep", sleep.labels())));
        if answers {
            let nodes = whole(cx.read(&nodes()), "the Nodes")?;
            let own = nodes.iter().filter(|node| cluster.sleepers().any(|it| is_node_of(node, it)));
            steps.extend(own.filter(|node| !node.spec.unschedulable).map(cordon));
        }
        for is_control_plane in [false, true] {
            let group = || {
                let group =
                    cluster.sleepers().filter(|it| (it.role == Role::ControlPlane) == is_control_plane);
                group.map(|it| it.server).filter(|server| !server.status.is_deallocated())
            };
            steps.extend(group().flat_map(|server| power(project, server, Power::Deallocate)));
            steps.extend(group().map(wait_until_deallocated));
        }
        if cluster.is_asleep() && cluster.sleepers().all(|it| it.server.status.is_deallocated()) {
            steps.clear();
        }
        let mut plan = super::plan(format!("Hibernate {}", cluster.name), project, &cluster, steps);
        plan.basis.extend(
            self.checks(system, &cluster).iter().filter(|it| it.has_failed()).map(|it| it.name.clone()),
        );
        if !plan.steps.is_empty() {
            let warning = "All that runs on it is down until it wakes. Its hardware is given up, and must be free again then.";
            plan.notes = vec![
                Line::check(Tone::Warn, warning),
                wake_by(&sleep),
                still_billed(system, &inventory, &cluster),
            ];
            let is_too_late = self.wish.backup && !answers;
            plan.notes.extend(is_too_late.then(|| {
                Line::check(Tone::Warn, "Its servers are stopping already, so this run takes no backup.")
            }));
        }
        Ok(Plan { confirmation: Confirmation::TypeName(cluster.name.clone()), ..plan })
    }

    fn extra(&self, system: &System) -> Option<Extra> {
        let inventory = system.ask_as(Inquiry::StackitInventory).ok()?;
        let cluster = self.choice.among(&inventory).ok()?;
        let checks = self.checks(system, &cluster);
        let can_run = !checks.is_empty() && !checks.iter().any(PreflightCheck::has_failed);
        (!self.wish.backup && can_run && cluster.has_quorum() && is_reached(system, &cluster) == Ok(true))
            .then(etcd_backup::offer)
    }

    fn closing(&self, system: &System) -> Vec<Line> {
        let Ok(inventory) = system.ask_as(Inquiry::StackitInventory) else { return Vec::new() };
        let Ok(cluster) = self.choice.among(&inventory) else { return Vec::new() };
        let Some(sleep) = cluster.sleep() else { return Vec::new() };
        let state = format!("{0} is asleep. `upkeel wake --cluster {0}` wakes it.", cluster.name);
        vec![state.into(), wake_by(&sleep), still_billed(system, &inventory, &cluster)]
    }

    fn cluster(&self) -> runbook::Cluster {
        runbook::Cluster::OwnOrCurrent(self.choice.kubeconfig.clone())
    }

    fn project(&self, _: &System) -> Option<ProjectChoice> {
        self.choice.project.clone()
    }
}
