//! Volume claims and storage classes, of any driver.

use std::collections::BTreeSet;

use super::objects::Objects;
use super::{dependents, failing};
use crate::domain::Fault;
use crate::model::findings::causality::Clue;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::event::{events, telling_event};
use crate::model::objects::k8s::node::Node;
use crate::model::objects::k8s::pod::Pod;
use crate::model::objects::k8s::storage::{
    Claim, DEFAULT_CLASS, StorageClass, Unbound, claims, storage_classes, volumes,
};
use crate::model::objects::k8s::workload::Workload;
use crate::model::objects::k8s::{CSI_DRIVER_KIND, DAEMON_SET, STORAGE_CLASS, VOLUME, VOLUME_CLAIM};
use crate::model::plans::op::{Change, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::rules;
use crate::model::text::{Line, Tone, list};
use crate::model::world::context::Context;
use crate::model::world::object::{Pinned, With};
use crate::model::world::source::Source;

rules! {
    Storage;
    /// A volume claim has a warning event, has no class, or has waited two minutes.
    PVC_PENDING = "storage.pvc-pending";
    /// A claim's volume no longer exists.
    LOST = "storage.lost";
    /// A container fails for want of space, and its pod has one volume claim.
    FULL = "storage.full";
    /// A volume can be attached only to nodes that its pod cannot use, as when it is in another zone.
    OUT_OF_REACH = "storage.out-of-reach";
    /// A pod needs a storage driver that does not run on its node, as when the driver does not tolerate a taint.
    NO_PLUGIN = "storage.no-plugin";
    /// No StorageClass is the default, though there is a class or a claim.
    NO_DEFAULT = "storage.no-default";
    /// More than one StorageClass is the default. This is information.
    SEVERAL_DEFAULTS = "storage.several-defaults";
}

/// How long a driver may take to make a volume.
const PROVISION_SECONDS: i64 = 120;

type Classes = Source<With<StorageClass>>;

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let (claims, classes) = (cx.read(&claims()), cx.read(&storage_classes()));
    let pending: Vec<_> =
        claims.iter().filter(|it| it.fields.is_pending && it.metadata.deleted.is_none()).collect();
    let stuck = pending.iter().filter_map(|claim| stuck(cx, claim, &classes));
    let lost = claims.iter().filter(|claim| claim.fields.is_lost).map(lost);
    stuck.chain(lost).chain(no_default(&classes, &pending)).chain(several_defaults(&classes)).collect()
}

fn stuck(cx: &Context, claim: &With<Claim>, classes: &Classes) -> Option<Fault> {
    let (meta, name) = (&claim.metadata, claim.fields.class.as_deref());
    let events = cx.hint(&events(&VOLUME_CLAIM));
    let event = telling_event(&events, meta);
    let has_failed = event.is_some_and(|event| event.is_warning);
    let why = Unbound::of(meta, name, classes);
    let is_late = || meta.created.is_none_or(|created| cx.is_older(created, PROVISION_SECONDS));
    (why.is_certain() || has_failed || !matches!(why, Unbound::NotNeeded(_)) && is_late()).then_some(())?;
    let (object, summary) =
        (meta.reference(&VOLUME_CLAIM), format!("Volume claim {} stays pending", meta.key()));
    let mut finding =
        Finding::new(PVC_PENDING, Severity::Error, object.clone(), summary).because(why.to_string());
    finding.evidence.extend(event.map(|it| Line::field("Event", format!("{}: {}", it.reason, it.message))));
    if let Unbound::NotProvisioned(class) = why {
        // A driver that answers with an error is running.
        finding = finding.needing(driver_words(&class.fields.provisioner).filter(|_| !has_failed));
    }
    finding =
        finding.in_state("stays pending").breaking(dependents(meta).chain([Clue::Object(object.clone())]));
    finding.explained_by.push(object);
    Some(finding.because("A pod that mounts it cannot start.").since(meta.created).into())
}

fn lost(With { metadata, fields }: &With<Claim>) -> Fault {
    let finding = failing(
        LOST,
        Severity::Error,
        &metadata.reference(&VOLUME_CLAIM),
        format!("has lost its volume {}", fields.volume),
    );
    finding
        .because(
            "Create that PersistentVolume again for the same disk, or restore the data into a new claim.",
        )
        .into()
}

/// The words that a driver's name shares with the names of its workloads.
pub(super) fn driver_words(name: &str) -> impl Iterator<Item = Clue> + use<> {
    const COMMON: [&str; 12] = [
        "csi",
        "com",
        "k8s",
        "org",
        "storage",
        "driver",
        "drivers",
        "openshift",
        "cluster",
        "kube",
        "system",
        "block",
    ];
    let words = name.split(['.', '-', '/']).filter(|word| word.len() > 2 && !COMMON.contains(word));
    words.map(|word| Clue::StorageDriver(word.to_owned())).collect::<Vec<_>>().into_iter()
}

pub(super) fn missing_plugin(objects: &Objects, driver: &str, node: &str) -> Finding {
    let (words, sets) = (
        driver_words(driver).collect::<Vec<_>>(),
        objects.workloads.iter().filter(|(kind, _)| *kind == DAEMON_SET),
    );
    let shared = |set: &Workload| {
        driver_words(&set.metadata.key().to_string()).filter(|word| words.contains(word)).count()
    };
    let is_plugin = |set: &&Workload| {
        set.spec.template.spec.containers.iter().any(|it| it.name.contains("registrar")) && shared(set) > 0
    };
    let plugin = sets.flat_map(|(_, sets)| sets.iter()).filter(is_plugin).max_by_key(|set| shared(set));
    let Some((plugin, found)) = plugin.zip(objects.nodes.find("", node).found()) else {
        let finding = failing(
            NO_PLUGIN,
            Severity::Warning,
            &CSI_DRIVER_KIND.named(driver),
            format!("does not run on {node}"),
        );
        return finding.because("Install the driver, or check its node plugin's DaemonSet.").needing(words);
    };
    let spec = &plugin.spec.template.spec;
    let why = match found.spec.taints.iter().find(|taint| taint.is_lasting() && !spec.tolerates(taint)) {
        Some(taint) => format!("It does not tolerate the node's taint {taint}. Add a toleration."),
        None if !spec.allows(&found.metadata.labels) => "Its node selector leaves that node out.".to_owned(),
        None => {
            "Its pod there has not registered with the kubelet. Read the log of the registrar.".to_owned()
        }
    };
    let object = plugin.metadata.reference(&DAEMON_SET);
    let finding = failing(
        NO_PLUGIN,
        Severity::Warning,
        &object,
        format!("does not serve the storage driver {driver} on {node}"),
    );
    finding.because(why).needing([Clue::Object(object)])
}

pub(super) fn full_volume(pod: &Pod, message: &str) -> Option<Finding> {
    let lower = message.to_lowercase();
    let is_full = ["no space left", "disk is full", "disk quota exceeded", "low disk space"]
        .iter()
        .any(|sign| lower.contains(sign));
    let [claim] = pod.claims().collect::<Vec<_>>()[..] else { return None };
    is_full.then(|| {
        failing(FULL, Severity::Error, &VOLUME_CLAIM.at(&pod.metadata.namespace, claim), "is full")
            .because(Line::toned(Tone::Bad, message))
            .because("Raise spec.resources.requests.storage if its class allows expansion, or delete data from it.")
    })
}

/// Narrows the nodes to those that can attach the pod's volumes. A volume that leaves none is the cause.
pub(super) fn out_of_reach(objects: &Objects, pod: &Pod, nodes: &mut Vec<&Node>) -> Option<Finding> {
    let (claims, volumes) = (objects.cx.read(&claims()), objects.cx.hint(&volumes()));
    for claim in pod.claims().filter_map(|name| claims.find(&pod.metadata.namespace, name).found()) {
        let Some(reach) =
            volumes.find("", &claim.fields.volume).found().and_then(|it| it.fields.reach.as_ref())
        else {
            continue;
        };
        let key = reach.node_selector_terms.iter().flat_map(|term| &term.match_expressions).next();
        let places = |nodes: &[&Node], key: &str| {
            list(nodes.iter().filter_map(|it| it.metadata.label(key)).collect::<BTreeSet<_>>(), 5)
        };
        let detail = key.map(|it| {
            format!(
                "It needs {} to be {}. The pod's nodes have {}.",
                it.key,
                list(&it.values, 3),
                places(nodes, &it.key)
            )
        });
        nodes.retain(|node| reach.matches(&node.metadata.labels));
        if nodes.is_empty() {
            let mut finding = failing(
                OUT_OF_REACH,
                Severity::Error,
                &VOLUME.named(&claim.fields.volume),
                "is where its pod cannot run",
            );
            finding.evidence.extend(detail.map(Line::from));
            return Some(finding.affecting([claim.metadata.reference(&VOLUME_CLAIM)]).because(
                "The scheduler calls this a volume node affinity conflict. Let the pod run there, add a node there, or move the data. \
                 A class with WaitForFirstConsumer prevents it.",
            ));
        }
    }
    None
}

/// A cluster with no class and no claim may simply need no storage.
fn no_default(classes: &Classes, pending: &[&With<Claim>]) -> Option<Fault> {
    (classes.is_complete() && !classes.iter().any(|class| class.fields.is_default)).then_some(())?;
    let waiting = pending.iter().filter(|claim| claim.fields.class.is_none());
    let waiting: Vec<_> = waiting.map(|claim| claim.metadata.reference(&VOLUME_CLAIM)).collect();
    let all: Vec<_> = classes.iter().collect();
    let cause =
        all.first().map(|class| class.metadata.reference(&STORAGE_CLASS)).or(waiting.first().cloned())?;
    let finding = Finding::new(NO_DEFAULT, Severity::Warning, cause, "There is no default StorageClass")
        .because("A volume claim that names no class stays pending.")
        .affecting(waiting)
        .about("cluster");
    Some(match all.as_slice() {
        [] => finding
            .because("The cluster has no class at all. On STACKIT, `upkeel install csi` adds one.")
            .into(),
        [With { metadata, .. }] => {
            let change = Change::new(
                &["metadata", "annotations", DEFAULT_CLASS],
                metadata.annotation(DEFAULT_CLASS),
                "true",
            );
            let title = format!("Make {} the default StorageClass", metadata.name);
            let patch = Op::Patch { object: Pinned::by_uid(&STORAGE_CLASS, metadata), changes: vec![change] };
            Fault::fixed(finding, Plan::new(&title, vec![Step::new(&title, patch)]))
        }
        all => {
            let names = list(all.iter().map(|class| &class.metadata.name), 6);
            finding.because(format!("Annotate one of {names} with {DEFAULT_CLASS}=true.")).into()
        }
    })
}

fn several_defaults(classes: &Classes) -> Option<Fault> {
    let defaults: Vec<_> = classes.iter().filter(|it| it.fields.is_default).map(|it| &it.metadata).collect();
    let newest = defaults.iter().max_by_key(|meta| (meta.created, std::cmp::Reverse(&meta.name)))?;
    (defaults.len() > 1).then(|| {
        let summary = format!("There are {} default StorageClasses", defaults.len());
        Finding::new(SEVERAL_DEFAULTS, Severity::Info, newest.reference(&STORAGE_CLASS), summary)
            .because(format!("A claim that names no class gets the newest of them, {}.", newest.name))
            .affecting(defaults.iter().map(|meta| meta.reference(&STORAGE_CLASS)))
            .into()
    })
}

#[cfg(test)]
mod tests;
