//! Crossplane itself and its packages: their revisions, dependencies and Deployments.

use std::collections::HashMap;
use std::sync::Arc;

use super::forest::Node;
use super::reader::Reader;
use super::state::{Health, Role, State};
use super::walk::present;
use crate::model::objects::crossplane::support::{self, Dependency, Locked};
use crate::model::objects::crossplane::{
    self, CONFIGURATION, PACKAGE_LABEL, REVISION_LABEL, Resource, repository,
};
use crate::model::objects::k8s::DEPLOYMENT;
use crate::model::world::object::ObjectRef;

const USUAL_NAMESPACE: &str = "crossplane-system";

type Entry = (ObjectRef, Arc<Resource>);

pub struct Packages {
    pub namespace: String,
    core: Vec<Entry>,
    packages: Vec<Entry>,
    revisions: Vec<Entry>,
    deployments: Vec<Arc<Resource>>,
    lock: Vec<Locked>,
}

impl Packages {
    pub fn read(reader: &Reader) -> Self {
        let list = |role| reader.all(role, None);
        // Read even with no Crossplane kind served: its pod is what installs them.
        let core = reader.cx.hint(&crossplane::core_deployments());
        let namespace =
            core.iter().next().map_or(USUAL_NAMESPACE, |core| &core.metadata.namespace).to_owned();
        let (packages, mut deployments, mut lock) = (list(Role::Package), Vec::new(), Vec::new());
        if !packages.is_empty() {
            deployments.extend(reader.cx.hint(&crossplane::feed(&DEPLOYMENT).within(&namespace)).shared());
            lock.extend(reader.cx.hint(&support::locks()).iter().flat_map(|lock| lock.fields.0.clone()));
        }
        let core = core.shared().map(|deployment| (deployment.metadata.reference(&DEPLOYMENT), deployment));
        Self { namespace, core: core.collect(), packages, revisions: list(Role::Revision), deployments, lock }
    }

    pub fn roots(&self) -> Vec<Entry> {
        self.core.iter().chain(&self.packages).cloned().collect()
    }

    pub fn providers(&self) -> HashMap<String, String> {
        let revisions =
            self.revisions.iter().filter_map(|(object, own)| Some((object, own.package.as_ref()?)));
        let active = revisions.filter(|(_, package)| package.is_active);
        active
            .flat_map(|(object, package)| {
                package.groups.iter().map(|group| (group.clone(), object.name.clone()))
            })
            .collect()
    }

    pub fn children(&self, reader: &Reader, node: &Node, resource: &Resource) -> Vec<Node> {
        let Some(package) = &resource.package else { return Vec::new() };
        match node.role {
            Role::Revision => self.deployments_of(reader, &[&node.object.name]),
            Role::Package => {
                let kind = crossplane::revision_kind(&node.object.kind);
                let is_current = |(object, own): &&Entry| {
                    let is_active = own.package.as_ref().is_some_and(|revision| revision.is_active);
                    let is_own = own.metadata.label(PACKAGE_LABEL) == Some(&node.object.name);
                    object.kind == kind && (object.name == package.current_revision || (is_own && is_active))
                };
                let revisions = self.revisions.iter().filter(is_current).cloned();
                let mut children: Vec<_> =
                    revisions.map(|(object, own)| present(reader, object, own)).collect();
                if children.is_empty() && node.object.kind != CONFIGURATION {
                    children = self.deployments_of(reader, &[&package.current_revision, &node.object.name]);
                }
                let locked = self.lock.iter().filter(|locked| locked.revision == package.current_revision);
                let dependencies = locked.flat_map(|locked| &locked.dependencies);
                children.extend(dependencies.map(|dependency| self.dependency(reader, dependency)));
                children
            }
            _ => Vec::new(),
        }
    }

    /// A runtime config can rename a revision's Deployment, but its owner and selector stay.
    fn deployments_of(&self, reader: &Reader, names: &[&String]) -> Vec<Node> {
        let belongs = |deployment: &&Arc<Resource>| {
            let selector =
                deployment.workload.iter().flat_map(|workload| &workload.spec.selector.match_labels);
            let selected =
                selector.filter(|(key, _)| key.starts_with(REVISION_LABEL.trim_end_matches("revision")));
            let owners = deployment.metadata.owners.iter().map(|owner| &owner.name);
            let mut known = owners.chain(selected.map(|(_, value)| value)).chain([&deployment.metadata.name]);
            known.any(|name| names.contains(&name))
        };
        let own = self.deployments.iter().filter(belongs).cloned();
        own.map(|deployment| present(reader, deployment.metadata.reference(&DEPLOYMENT), deployment))
            .collect()
    }

    fn dependency(&self, reader: &Reader, dependency: &Dependency) -> Node {
        let source = repository(&dependency.source);
        let locked = self.lock.iter().find(|locked| repository(&locked.source) == source);
        let provides = |(_, own): &&Entry| {
            own.package.as_ref().is_some_and(|package| {
                locked.is_some_and(|locked| locked.revision == package.current_revision)
                    || repository(&package.image) == source
            })
        };
        match self.packages.iter().find(provides).cloned() {
            Some((object, resource)) => present(reader, object, resource),
            // Whether that is a fault is for the package's conditions to say: resolution may be off.
            None => {
                let state =
                    State::new(Health::Absent, format!("Not installed; wanted {}", dependency.constraints));
                Node::new(dependency.kind.named(source), Role::Package, None, state)
            }
        }
    }
}
