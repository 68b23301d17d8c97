//! What changed, from what the cluster has recorded anyway. So it needs no earlier run, and works on files.

mod platform;
mod rollouts;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};

use crate::model::findings::change::Change;
use crate::model::findings::finding::{Finding, Severity};
use crate::model::objects::argocd::{APPLICATION, Application, applications};
use crate::model::objects::k8s::node::nodes;
use crate::model::objects::k8s::{self, NODE};
use crate::model::objects::openshift::{self, CLUSTER_OPERATOR, CLUSTER_VERSION, POOL, config, pool};
use crate::model::objects::records::{self, Revision, Writes};
use crate::model::text::{Line, duration};
use crate::model::world::context::{Context, Need};
use crate::model::world::derived::Derived;
use crate::model::world::feed::Feed;
use crate::model::world::object::{Key, Kind, ObjectRef, With};

const WORKLOADS: [Kind; 3] = [k8s::DEPLOYMENT, k8s::STATEFUL_SET, k8s::DAEMON_SET];
const CONFIG: [Kind; 2] = [k8s::CONFIG_MAP, k8s::SECRET];
/// Further kinds whose edits are known to break things.
const SETTINGS: [Kind; 8] = [
    k8s::SERVICE,
    k8s::INGRESS,
    k8s::NETWORK_POLICY,
    k8s::RESOURCE_QUOTA,
    k8s::LIMIT_RANGE,
    k8s::DISRUPTION_BUDGET,
    openshift::ROUTE,
    openshift::INGRESS_CONTROLLER,
];
const CLUSTER_SETTINGS: [Kind; 4] =
    [k8s::MUTATING_WEBHOOKS, k8s::VALIDATING_WEBHOOKS, openshift::MACHINE_CONFIG, openshift::PROXY];

const MOST_RECENT: usize = 20;
/// Each may start a few watches in its namespace.
const MOST_FINDINGS: usize = 10;
const MOST_BESIDE: usize = 3;
/// How long before a fault a change may have led to it. An update takes longer to reach every part.
const LEAD: SignedDuration = SignedDuration::from_hours(1);
const UPDATE_LEAD: SignedDuration = SignedDuration::from_hours(3);
/// Times this close belong to one act.
const MOMENT: SignedDuration = SignedDuration::from_secs(10);

fn change(time: Timestamp, object: &ObjectRef, summary: impl Into<String>) -> Change {
    Change { time, object: object.clone(), summary: summary.into(), by: None }
}

fn newest_first(mut changes: Vec<Change>) -> Vec<Change> {
    changes.sort_by(|a, b| (Reverse(a.time), &a.object).cmp(&(Reverse(b.time), &b.object)));
    changes.dedup();
    changes
}

fn within<T>(feed: Feed<T>, namespace: Option<&str>) -> Feed<T> {
    namespace.into_iter().fold(feed, Feed::within)
}

/// The Applications by their last sync, the newest first.
pub type LastSyncs = Derived<Application, (Reverse<Timestamp>, Key)>;

/// The latest few, from sources that the rules read anyway.
pub fn recent(cx: &Context, last: &mut LastSyncs) -> Vec<Change> {
    let source = cx.hint(&applications());
    last.follow(&source, |app| {
        let sync = app.history.last().filter(|_| cx.options.shows(&app.metadata.namespace))?;
        Some((Reverse(sync.time), app.metadata.key()))
    });
    let synced =
        last.values().take(MOST_RECENT).filter_map(|(_, it)| source.find(&it.namespace, &it.name).found());
    let syncs = synced.filter_map(|app| platform::syncs(app).next());
    let mut changes = newest_first(syncs.chain(platform::all(cx, Need::Hint)).collect());
    changes.truncate(MOST_RECENT);
    changes
}

/// All that is this young.
pub fn since(cx: &Context, span: SignedDuration) -> Vec<Change> {
    let (mut changes, namespace) = (platform::all(cx, Need::Required), cx.options.namespace.as_deref());
    let apps = cx.read(&applications());
    changes
        .extend(apps.iter().filter(|it| cx.options.shows(&it.metadata.namespace)).flat_map(platform::syncs));
    let edited = |kind: &Kind, namespace: Option<&str>, need| -> Vec<Change> {
        let written = cx.read_as(&within(records::writes(kind), namespace), need);
        written.iter().flat_map(|object| edits(kind, object)).collect()
    };
    changes.extend(CONFIG.iter().flat_map(|kind| edited(kind, namespace, Need::Required)));
    changes.extend(SETTINGS.iter().flat_map(|kind| edited(kind, namespace, Need::Hint)));
    changes.extend(CLUSTER_SETTINGS.iter().flat_map(|kind| edited(kind, None, Need::Hint)));
    for kind in &WORKLOADS {
        let revisions = cx.read(&within(records::revisions(kind), namespace));
        let mut workloads: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for (revision, owner) in revisions.iter().filter_map(|it| Some((it, owner(it)?))) {
            workloads.entry(owner).or_default().0.push(revision);
        }
        for edit in edited(kind, namespace, Need::Required) {
            workloads.entry(edit.object.clone()).or_default().1.push(edit);
        }
        for (workload, (revisions, edits)) in workloads.into_iter().filter(|(it, _)| it.kind == *kind) {
            changes.extend(rollouts::of(&workload, revisions, edits));
        }
    }
    changes.retain(|change| cx.now.duration_since(change.time) <= span);
    newest_first(changes)
}

/// Adds to each of the first findings what changed on its chain shortly before it began.
pub fn add(cx: &Context, findings: &mut [Finding]) {
    let is_shown = |it: &Finding| {
        it.named().any(|object| cx.options.shows(object.namespace.as_deref().unwrap_or_default()))
    };
    let faults = findings.iter_mut().filter(|it| it.severity != Severity::Info && is_shown(it));
    for (began, finding) in faults.filter_map(|it| Some((it.since?, it))).take(MOST_FINDINGS) {
        let mut changes: Vec<_> = finding.chain.iter().flat_map(|link| around(cx, &link.object)).collect();
        changes.retain(|change| {
            let lead = if [CLUSTER_VERSION, POOL].contains(&change.object.kind) { UPDATE_LEAD } else { LEAD };
            (-MOMENT..=lead).contains(&began.duration_since(change.time))
        });
        let line = |change: &Change| {
            let lead = duration(began.duration_since(change.time).as_secs());
            Line::field("Changed", Line::from(format!("{lead} before: ")).join(change.line()))
        };
        // Even an empty addition would copy the shared evidence.
        if !changes.is_empty() {
            finding.evidence.extend(newest_first(changes).iter().take(MOST_BESIDE).map(line));
        }
    }
}

/// The changes of an object and of what it is made from. It reads no other namespace.
fn around(cx: &Context, object: &ObjectRef) -> Vec<Change> {
    let (kind, key) = (&object.kind, object.key());
    let mut changes = edits_of(cx, object);
    if WORKLOADS.contains(kind) {
        let source = cx.hint(&records::revisions(kind).within(&key.namespace));
        let revisions: Vec<_> = source.iter().filter(|it| owner(it).as_ref() == Some(object)).collect();
        let current = revisions.iter().copied().max_by_key(|it| (it.fields.number, it.metadata.created));
        changes = rollouts::of(object, revisions, changes);
        changes.extend(current.iter().flat_map(|it| &it.fields.config).flat_map(|it| edits_of(cx, it)));
    } else if *kind == APPLICATION {
        // What was synced before a fault began does not change with each update of an Application.
        let source = cx.peek(&applications());
        changes.extend(source.find(&key.namespace, &key.name).found().into_iter().flat_map(platform::syncs));
    } else if *kind == NODE {
        // That it stopped being Ready is the fault itself.
        let source = cx.hint(&nodes());
        let node = source.find("", &key.name).found();
        changes.extend(node.and_then(platform::joined));
        if let Some(node) = node.filter(|node| node.is_updating() || node.config_fault().is_some()) {
            let pools = cx.hint(&pool::pools());
            changes.extend(pools.iter().filter(|it| it.has(node, &pools)).filter_map(platform::pool_update));
        }
    } else if *kind == POOL {
        changes.extend(cx.hint(&pool::pools()).find("", &key.name).found().and_then(platform::pool_update));
    }
    if [NODE, POOL, CLUSTER_OPERATOR, CLUSTER_VERSION].contains(kind)
        || key.namespace.starts_with("openshift-")
    {
        // An install has changed nothing that worked before.
        let versions = cx.hint(&config::versions());
        changes.extend(versions.iter().filter(|it| it.status.history.len() > 1).flat_map(platform::updates));
    }
    changes
}

fn owner(revision: &With<Revision>) -> Option<ObjectRef> {
    Some(revision.metadata.owners.first()?.reference(&revision.metadata.namespace))
}

fn edits_of(cx: &Context, object: &ObjectRef) -> Vec<Change> {
    let (kind, key) = (&object.kind, object.key());
    if ![&WORKLOADS[..], &CONFIG, &SETTINGS, &CLUSTER_SETTINGS].iter().any(|kinds| kinds.contains(kind)) {
        return Vec::new();
    }
    let source = cx.hint(&within(records::writes(kind), object.namespace.as_deref()));
    source.find(&key.namespace, &key.name).found().map(|it| edits(kind, it)).unwrap_or_default()
}

fn edits(kind: &Kind, With { metadata, fields }: &With<Writes>) -> Vec<Change> {
    if fields.is_routine {
        return Vec::new();
    }
    let object = metadata.reference(kind);
    // The controller manager only keeps its books on what others have made.
    let writes = fields.latest.iter().filter(|(_, by)| by != "kube-controller-manager");
    let (first, later): (Vec<_>, Vec<_>) =
        writes.partition(|(time, _)| metadata.created.is_some_and(|created| *time <= created));
    let creator = first.first().map(|(_, by)| by.clone());
    let created = metadata.created.map(|time| Change { by: creator, ..change(time, &object, "created") });
    let edited = later
        .into_iter()
        .map(|(time, by)| Change { by: Some(by.clone()), ..change(*time, &object, "edited") });
    edited.chain(created).collect()
}
