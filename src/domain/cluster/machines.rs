//! Machines that yield no node.

use super::{Fault, failing};
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::Severity;
use crate::model::objects::openshift::MACHINE;
use crate::model::objects::openshift::machine::{Machine, machines};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;

rules! {
    Cluster;
    /// A Machine has failed, or has had no Node for 30 minutes. Those of one MachineSet are one finding.
    MACHINE_FAILS = "cluster.machine";
}

const JOIN: i64 = 30 * 60;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let fault = |Machine { metadata, status }: &Machine| {
        let is_late = || {
            status.node_ref.is_none() && metadata.created.is_some_and(|created| cx.is_older(created, JOIN))
        };
        let (state, advice) = match status.phase.as_str() {
            _ if metadata.deleted.is_some() => return None,
            "Failed" => (
                "has failed",
                "A failed Machine is never tried again. Mend the cause, and delete it so that its MachineSet makes another.",
            ),
            "Provisioned" if is_late() => (
                "has a server that does not join",
                "Look for its pending CSR, and read the server's console log.",
            ),
            "Provisioning" | "" if is_late() => {
                ("gets no server", "The log of the machine-controller in openshift-machine-api says more.")
            }
            _ => return None,
        };
        let (object, node) =
            (metadata.reference(&MACHINE), status.node_ref.as_ref().map(|node| node.name.clone()));
        let set = metadata.owners.first().map_or(&metadata.name, |owner| &owner.name);
        let mut finding = failing(MACHINE_FAILS, Severity::Error, &object, state)
            .about(set)
            .since(metadata.created.filter(|_| node.is_none()));
        finding.evidence.extend(status.error().map(|error| Line::toned(Tone::Bad, error)));
        let clues = [Clue::Word(metadata.name.clone()), node.map_or(Clue::MoreNodes, Clue::Kubelet)];
        let finding = finding.because(advice).affecting([object]).breaking(clues);
        Some(
            finding
                .needing((status.phase == "Provisioned").then(|| Clue::Kubelet(metadata.name.clone())))
                .into(),
        )
    };
    cx.read(&machines()).iter().filter_map(fault).collect()
}
