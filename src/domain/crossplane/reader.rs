//! Finds objects by reference. Each kind is read once, however many nodes have it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::state::Role;
use crate::model::objects::argocd::{self, APPLICATION};
use crate::model::objects::crossplane::{self, KUBE_STACK_CONFIG, KUBE_STACK_PLUS, PACKAGE_KINDS, Resource};
use crate::model::objects::k8s::POD;
use crate::model::objects::k8s::discovery::{self, ApiResource};
use crate::model::world::context::{Context, Need};
use crate::model::world::feed::Feed;
use crate::model::world::object::{Kind, ObjectRef};
use crate::model::world::source::{Lookup, Source, SourceState};

pub enum Found {
    Object(Arc<Resource>),
    Absent,
    /// The API server has no such kind.
    Unserved,
    Unknown(SourceState),
}

type Scope = (Kind, Option<String>, Need);

pub struct Reader<'a> {
    pub cx: &'a Context<'a>,
    pub discovery: Source<ApiResource>,
    sources: RefCell<BTreeMap<Scope, Source<Resource>>>,
    roles: HashMap<Kind, Role>,
}

impl<'a> Reader<'a> {
    pub fn new(cx: &'a Context<'a>) -> Self {
        let discovery = cx.read(&discovery::feed());
        let roles = discovery.iter().filter_map(|resource| Some((resource.kind.clone(), role(resource)?)));
        // A group that is down lists no kinds, which must not pass for having no packages or claims.
        let known = PACKAGE_KINDS.map(|kind| (kind, Role::Package)).into_iter();
        let known = known.chain([KUBE_STACK_CONFIG, KUBE_STACK_PLUS].map(|kind| (kind, Role::Claim)));
        let unlisted = known.filter(|(kind, _)| discovery.is_down(kind));
        Self { cx, roles: roles.chain(unlisted).collect(), discovery, sources: RefCell::default() }
    }

    pub fn role(&self, kind: &Kind) -> Role {
        self.roles.get(kind).copied().unwrap_or(Role::Other)
    }

    /// In the order of their names.
    pub fn kinds(&self, role: Role) -> Vec<Kind> {
        let mut kinds: Vec<_> =
            self.roles.iter().filter(|(_, own)| **own == role).map(|(kind, _)| kind.clone()).collect();
        kinds.sort();
        kinds
    }

    pub fn serves(&self, kind: &Kind) -> bool {
        self.is_namespaced(kind).found().is_some()
    }

    pub fn is_namespaced(&self, kind: &Kind) -> Lookup<bool> {
        match (self.discovery.resource(kind), ApiResource::built_in(kind)) {
            (Lookup::Found(resource), _) => Lookup::Found(resource.namespaced),
            (_, Some(resource)) => Lookup::Found(resource.namespaced),
            (Lookup::Absent, None) => Lookup::Absent,
            (Lookup::Unknown, None) => Lookup::Unknown,
        }
    }

    /// At least the objects of this kind in `namespace`, or all that the user may see.
    pub fn source(&self, kind: &Kind, namespace: Option<&str>, need: Need) -> Source<Resource> {
        let namespace = namespace.filter(|_| self.is_namespaced(kind) == Lookup::Found(true));
        let scope = (kind.clone(), namespace.map(str::to_owned), need);
        let read = || match namespace {
            // A cluster has too many pods to watch them all.
            Some(namespace) if *kind == POD => {
                self.cx.read_as(&crossplane::feed(kind).within(namespace), need)
            }
            _ => self.widest(crossplane::feed(kind), namespace, need),
        };
        self.sources.borrow_mut().entry(scope).or_insert_with(read).clone()
    }

    /// The objects of every kind that has this role.
    pub fn all(&self, role: Role, namespace: Option<&str>) -> Vec<(ObjectRef, Arc<Resource>)> {
        let mut all = Vec::new();
        for kind in self.kinds(role) {
            let source = self.source(&kind, namespace, Need::Required);
            all.extend(source.shared().map(|resource| (resource.metadata.reference(&kind), resource)));
        }
        all
    }

    /// A tenant may not list a kind in every namespace, but may in their own. Files may hold only that one.
    fn widest<T: Send + Sync + 'static>(
        &self,
        feed: Feed<T>,
        namespace: Option<&str>,
        need: Need,
    ) -> Source<T> {
        let is_restricted = self.cx.hint(&feed).state().is_restricted();
        match namespace.filter(|_| is_restricted) {
            Some(namespace) => self.cx.read_as(&feed.within(namespace), need),
            None => self.cx.read_as(&feed, need),
        }
    }

    /// A reference with no namespace is in its parent's, unless the kind is cluster-scoped.
    pub fn place(&self, reference: &ObjectRef, parent: Option<&str>) -> ObjectRef {
        let namespace = reference.namespace.as_deref().or(parent);
        let namespace = namespace.filter(|_| self.is_namespaced(&reference.kind) != Lookup::Found(false));
        reference.kind.at(namespace.unwrap_or_default(), &reference.name)
    }

    pub fn find(&self, object: &ObjectRef, need: Need) -> Found {
        let namespace = object.namespace.as_deref();
        match self.is_namespaced(&object.kind) {
            Lookup::Absent => Found::Unserved,
            Lookup::Unknown => Found::Unknown(self.discovery.state().clone()),
            Lookup::Found(_) if object.kind == APPLICATION => {
                let applications = self.widest(argocd::applications(), namespace, need);
                found(&applications, object, |application| Arc::new(Resource::from(&*application)))
            }
            Lookup::Found(_) => {
                found(&self.source(&object.kind, namespace, need), object, |resource| resource)
            }
        }
    }
}

fn found<T: Send + Sync + 'static>(
    source: &Source<T>,
    object: &ObjectRef,
    project: impl Fn(Arc<T>) -> Arc<Resource>,
) -> Found {
    match source.find_shared(&object.key()) {
        Lookup::Found(item) => Found::Object(project(item)),
        Lookup::Absent if matches!(source.state(), SourceState::NotInstalled { .. }) => Found::Unserved,
        Lookup::Absent => Found::Absent,
        Lookup::Unknown => Found::Unknown(source.state().clone()),
    }
}

fn role(resource: &ApiResource) -> Option<Role> {
    let kind = &resource.kind;
    let is = |category: &str| resource.categories.iter().any(|own| own == category);
    if is("composite") {
        Some(Role::Composite)
    } else if is("claim") || [KUBE_STACK_CONFIG, KUBE_STACK_PLUS].contains(kind) {
        Some(Role::Claim)
    } else if PACKAGE_KINDS.contains(kind) {
        Some(Role::Package)
    } else if kind.group == "pkg.crossplane.io" && kind.kind.ends_with("Revision") {
        Some(Role::Revision)
    } else if is("managed")
        || (kind.group.ends_with(".crossplane.io") && matches!(&*kind.kind, "Object" | "Release"))
    {
        Some(Role::Managed)
    } else {
        None
    }
}
