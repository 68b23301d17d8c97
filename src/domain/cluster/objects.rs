//! The large sources that several subjects share, with what is unwell in them set apart.

use std::collections::BTreeSet;

use super::index::Index;
use super::version::Stage;
use crate::model::objects::k8s::JOB;
use crate::model::objects::k8s::event::{Event, all_warnings};
use crate::model::objects::k8s::node::{Node, nodes};
use crate::model::objects::k8s::pod::{Phase, Pod, pods};
use crate::model::objects::k8s::service::{Service, all_services};
use crate::model::objects::k8s::workload::{Job, Workload, jobs, workloads};
use crate::model::world::context::Context;
use crate::model::world::object::{Kind, Meta, ObjectRef, With};
use crate::model::world::source::{Lookup, Source};

#[derive(Default)]
pub struct Indexes {
    /// By their workload.
    unwell_pods: Index<ObjectRef, Pod>,
    short_workloads: [Index<ObjectRef, Workload>; 3],
    open_jobs: Index<ObjectRef, Job>,
    /// By the kind's name, since events often leave its group out.
    warnings: Index<(String, String, String), With<Event>>,
    busy_nodes: Index<(), Node>,
    /// Kept only while a node is busy.
    pods_by_node: Index<String, Pod>,
}

pub struct Objects<'a> {
    pub cx: &'a Context<'a>,
    pub stage: Stage,
    pub nodes: Source<Node>,
    pub pods: Source<Pod>,
    pub workloads: [(Kind, Source<Workload>); 3],
    pub jobs: Source<Job>,
    pub services: Source<Service>,
    indexes: &'a Indexes,
}

impl<'a> Objects<'a> {
    pub fn read(cx: &'a Context<'a>, indexes: &'a mut Indexes) -> Self {
        let (nodes, pods, jobs) = (cx.read(&nodes()), cx.read(&pods()), cx.read(&jobs()));
        let workloads = workloads().map(|(kind, feed)| (kind, cx.read(&feed)));
        indexes
            .busy_nodes
            .follow(&nodes, |node| (node.spec.unschedulable || node.is_draining()).then_some(()));
        let placed =
            if indexes.busy_nodes.keys().next().is_some() { pods.clone() } else { Source::default() };
        indexes.pods_by_node.follow(&placed, |pod| Some(pod.spec.node_name.clone()));
        indexes.unwell_pods.follow(&pods, |pod| is_unwell(pod).then(|| pod.workload()));
        indexes.open_jobs.follow(&jobs, |job| (!job.is_complete()).then(|| job.metadata.reference(&JOB)));
        for (index, (kind, source)) in indexes.short_workloads.iter_mut().zip(&workloads) {
            let is_short =
                |it: &Workload| it.ready() < it.wanted() || it.refusal().is_some() || it.stall().is_some();
            index.follow(source, |workload| is_short(workload).then(|| workload.metadata.reference(kind)));
        }
        // Events are many, so they are read only while something is unwell.
        let is_unwell = indexes.unwell().next().is_some();
        let warnings = if is_unwell { cx.hint(&all_warnings()) } else { Source::default() };
        indexes.warnings.follow(&warnings, |event| Some(event_key(&event.fields.about)));
        Self {
            cx,
            stage: Stage::of(cx),
            nodes,
            pods,
            workloads,
            jobs,
            services: cx.read(&all_services()),
            indexes,
        }
    }

    /// The workloads, Jobs and lone pods that deserve a look.
    pub fn unwell(&self) -> BTreeSet<&'a ObjectRef> {
        self.indexes.unwell().collect()
    }

    pub fn unwell_pods(&self, workload: &ObjectRef) -> Vec<&'a Pod> {
        self.indexes.unwell_pods.get(workload).collect()
    }

    /// Those that are cordoned or being drained.
    pub fn busy_nodes(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.indexes.busy_nodes.get(&())
    }

    pub fn pods_on(&self, busy: &Node) -> impl Iterator<Item = &'a Pod> + use<'a> {
        self.indexes.pods_by_node.get(&busy.metadata.name)
    }

    pub fn workload(&self, object: &ObjectRef) -> Lookup<&Workload> {
        let (key, mut sources) = (object.key(), self.workloads.iter());
        let source = sources.find(|(kind, _)| *kind == object.kind);
        source.map_or(Lookup::Unknown, |(_, source)| source.find(&key.namespace, &key.name))
    }

    pub fn workloads_in<'b>(&'b self, namespace: &'b str) -> impl Iterator<Item = (&'b Kind, &'b Workload)> {
        self.workloads
            .iter()
            .flat_map(move |(kind, source)| source.within(namespace).map(move |it| (kind, it)))
    }

    pub fn node_of(&self, pod: &Pod) -> Option<&Node> {
        self.nodes.find("", &pod.spec.node_name).found()
    }

    /// The latest warning about the object for one of these reasons.
    pub fn warning(&self, kind: &Kind, about: &Meta, wanted: impl Fn(&Event) -> bool) -> Option<&'a Event> {
        let events = self.indexes.warnings.get(&event_key(&about.reference(kind))).map(|event| &event.fields);
        // The kubelet knows a static pod under another uid than the API server does.
        let is_static = about.owners.iter().any(|owner| owner.kind == "Node");
        events
            .filter(|event| (is_static || event.is_about(about)) && wanted(event))
            .max_by_key(|event| event.last)
    }
}

impl Indexes {
    fn unwell(&self) -> impl Iterator<Item = &ObjectRef> {
        self.unwell_pods
            .keys()
            .chain(self.short_workloads.iter().flat_map(Index::keys))
            .chain(self.open_jobs.keys())
    }
}

fn event_key(object: &ObjectRef) -> (String, String, String) {
    (object.kind.kind.to_string(), object.namespace.clone().unwrap_or_default(), object.name.clone())
}

fn is_unwell(pod: &Pod) -> bool {
    let restarts = || {
        pod.containers()
            .any(|it| it.restart_count >= 3 && it.last_exit().is_some_and(|exit| exit.exit_code != 0))
    };
    pod.metadata.deleted.is_some()
        || pod.trouble().is_some()
        || pod.status.phase != Phase::Succeeded && restarts()
}
