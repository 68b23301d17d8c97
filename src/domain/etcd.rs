//! The steps that are left in the replacement of a control-plane node. Each is a finding whose fix takes that step.

use super::{Domain, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::objects::k8s::node::{Node, nodes};
use crate::model::objects::openshift::ETCD;
use crate::model::objects::openshift::etcd::{Etcd, GUIDE, ReplacementStep, etcds};
use crate::model::plans::plan::Plan;
use crate::model::requests::operation::{NodeChange, Operation};
use crate::model::requests::request::Request;
use crate::model::rule::{Area, rules};
use crate::model::text::error::Result;
use crate::model::world::context::Context;

rules! {
    Cluster;
    /// A control-plane node is down or being replaced, and etcd cannot do without its member, mostly because
    /// another member is down too. Only guides show this.
    NO_SPARE_MEMBER = "cluster.etcd-quorum";
    /// A step in the replacement of a control-plane node is still to be taken. Until the replacement has begun,
    /// only guides show this.
    REPLACEMENT_STEP = "cluster.control-plane-replacement";
}

pub struct EtcdMembers;

impl Domain for EtcdMembers {
    fn areas(&self) -> &'static [Area] {
        &[Area::Cluster]
    }

    fn pane(&self) -> Pane {
        Pane::Findings
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        let (all, etcds) = (cx.hint(&nodes()), cx.hint(&etcds()));
        let control_plane: Vec<_> = all.iter().filter(|node| node.is_control_plane()).collect();
        let etcd = etcds.find("", "cluster").found();
        let begun = etcd.and_then(Etcd::replacement).map(|it| it.node);
        let lost = || control_plane.iter().find(|node| !node.is_ready() && !node.is_updating());
        let unhealthy =
            || etcd?.members()?.unhealthy.into_iter().find(|it| all.find("", it).found().is_none());
        let name = begun.clone().or_else(|| lost().map(|node| node.metadata.name.clone())).or_else(unhealthy);
        let Some(name) = name.filter(|_| all.is_complete()) else { return Report::default() };
        let Some(etcd) = etcd else {
            let unread = no_spare(&name, "the Etcd named cluster cannot be read");
            return Report { suspects: vec![unread], ..Report::default() };
        };
        let next =
            etcd.next_step(control_plane.iter().copied().find(|it: &&Node| it.metadata.name == name), cx.now);
        let mut suspects: Vec<_> =
            ReplacementStep::ALL.into_iter().filter(|it| *it >= next).map(|it| step(&name, it)).collect();
        // The guard is off meanwhile, which nobody should forget.
        let findings = Vec::from_iter(begun.map(|_| suspects.remove(0)));
        if let Some(why) = etcd.obstacle(&name, &control_plane) {
            suspects = vec![no_spare(&name, &why)];
        }
        Report { findings, suspects, ..Report::default() }
    }

    fn plan(&self, _: &Request, _: &Context) -> Option<Result<Plan>> {
        None
    }
}

fn no_spare(node: &str, why: &str) -> Finding {
    Finding::new(
        NO_SPARE_MEMBER,
        Severity::Error,
        ETCD.named("cluster"),
        format!("{node} cannot be replaced: {why}"),
    )
    .about(node)
    .because("upkeel never takes a second member out. Bring the other nodes back first.")
    .because("If most control-plane nodes are gone for good, restore the cluster from an etcd backup.")
}

fn step(node: &str, step: ReplacementStep) -> Finding {
    let (summary, advice) = match step {
        ReplacementStep::Backup => (
            format!("{node} is down, and upkeel knows of no etcd backup from the last day"),
            "If the node can come back, start or repair it, and etcd recovers by itself. With a backup of your own, skip this step.",
        ),
        ReplacementStep::GuardOff => (
            format!("The replacement of {node} has not begun"),
            "While its quorum guard is on, the etcd operator rolls nothing out to a control plane that lacks a node.",
        ),
        ReplacementStep::RemoveMember => (
            format!("{node} is being replaced, and is still a member of etcd"),
            "Without the Machine API, nothing removes a dead member.",
        ),
        ReplacementStep::Delete => (
            format!("{node} is being replaced, and its old Node still exists"),
            "The old server, its Node and its etcd certificates go before the new server takes the name.",
        ),
        ReplacementStep::Create => (
            format!("{node} is being replaced, and the new node is not in etcd yet"),
            "The etcd operator adds the member once the new node has joined.",
        ),
        ReplacementStep::GuardOn => (
            format!("etcd's quorum guard is still off for the replacement of {node}"),
            "Without the guard, an update may take down more members than etcd can spare.",
        ),
    };
    let change = NodeChange { step: Some(step), ..NodeChange::of(node) };
    Finding::new(REPLACEMENT_STEP, Severity::Error, ETCD.named("cluster"), summary)
        .about(format!("{node}/{step}"))
        .because(advice)
        .because(format!("`upkeel guide {GUIDE}` shows all the steps."))
        .fixed_by_operation(step.title(node), Operation::ReplaceNode(change))
}
