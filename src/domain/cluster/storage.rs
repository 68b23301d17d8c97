//! Volume claims and storage classes, of any driver.

use crate::domain::Fault;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::k8s::event::{events, telling_event};
use crate::model::objects::k8s::storage::{
    Claim, DEFAULT_CLASS, StorageClass, Unbound, claims, storage_classes,
};
use crate::model::objects::k8s::{STORAGE_CLASS, VOLUME_CLAIM};
use crate::model::plans::op::{Change, Op, Step};
use crate::model::plans::plan::Plan;
use crate::model::rule::rules;
use crate::model::text::{Line, list};
use crate::model::world::context::Context;
use crate::model::world::object::{Pinned, With};
use crate::model::world::source::Source;

rules! {
    Storage;
    /// A volume claim has a warning event, has no class, or has waited two minutes.
    PVC_PENDING = "storage.pvc-pending";
    /// No StorageClass is the default, though there is a class or a claim.
    NO_DEFAULT = "storage.no-default";
    /// More than one StorageClass is the default. This is information.
    SEVERAL_DEFAULTS = "storage.several-defaults";
}

/// How long a driver may take to make a volume.
const PROVISION_SECONDS: i64 = 120;

type Classes = Source<With<StorageClass>>;

pub fn faults(cx: &Context) -> Vec<Fault> {
    let (claims, classes) = (cx.read(&claims()), cx.read(&storage_classes()));
    let pending: Vec<_> =
        claims.iter().filter(|it| it.fields.is_pending && it.metadata.deleted.is_none()).collect();
    let stuck = pending.iter().filter_map(|claim| stuck(cx, claim, &classes));
    stuck.chain(no_default(&classes, &pending)).chain(several_defaults(&classes)).collect()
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
    finding.explained_by.push(object);
    Some(finding.because("A pod that mounts it cannot start.").since(meta.created).into())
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
