//! Finds the Argo CD that runs an Application, and reads that instance's credentials.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::nearest::Neighbours;
use super::select::Index;
use crate::model::objects::argocd::{self, Application, Credential};
use crate::model::objects::k8s::workload::Workload;
use crate::model::world::context::{Context, Need};
use crate::model::world::source::{Source, SourceState};

/// OpenShift GitOps's namespace, and upstream's.
const USUAL_NAMESPACES: [&str; 2] = ["openshift-gitops", "argocd"];

fn is_forbidden<T: Send + Sync + 'static>(source: &Source<T>) -> bool {
    matches!(source.state(), SourceState::Forbidden { .. })
}

/// The Applications of the whole cluster, or of the namespaces that the user may list.
pub fn applications(cx: &Context) -> Vec<Source<Application>> {
    let named = cx.options.argocd_namespace.iter().chain(&cx.options.namespace).map(String::as_str);
    let named: BTreeSet<&str> = named.collect();
    let everywhere = cx.hint(&argocd::applications());
    // Files that hold only some namespaces still give all of those at once.
    let is_narrowed = everywhere.state().is_restricted() && cx.options.namespace.is_some();
    if !is_forbidden(&everywhere) && !is_narrowed {
        return vec![cx.read(&argocd::applications())];
    }
    if named.is_empty() {
        // Applications may be anywhere, so a few namespaces cannot make up for the whole cluster.
        let partial = cx.read(&argocd::applications());
        let readable = partial.iter().map(|app| app.metadata.namespace.as_str());
        let likely: BTreeSet<_> = USUAL_NAMESPACES.into_iter().chain(readable).collect();
        return likely
            .into_iter()
            .map(|namespace| cx.hint(&argocd::applications().within(namespace)))
            .collect();
    }
    if cx.options.namespace.is_none() {
        // Naming Argo CD's namespace does not say that it has no Applications elsewhere.
        cx.read(&argocd::applications());
    }
    named.into_iter().map(|namespace| cx.read(&argocd::applications().within(namespace))).collect()
}

/// Whether those are all the Applications of the cluster.
pub fn sees_all(cx: &Context) -> bool {
    cx.hint(&argocd::applications()).is_complete()
}

/// All that decides which instance an Application belongs to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    /// A controller has written its namespace into the status.
    Reported(String),
    Unreported {
        namespace: String,
        project: String,
    },
}

impl Placement {
    pub fn of(app: &Application) -> Self {
        match app.controller_namespace.as_str() {
            "" => {
                Self::Unreported { namespace: app.metadata.namespace.clone(), project: app.project.clone() }
            }
            namespace => Self::Reported(namespace.to_owned()),
        }
    }
}

/// The control-plane namespace of each placement for which it can be told.
pub fn locate<'a>(
    cx: &Context,
    placements: impl Iterator<Item = &'a Placement> + Clone,
) -> BTreeMap<Placement, String> {
    let reported = placements.clone().filter_map(|placement| match placement {
        Placement::Reported(namespace) => Some(namespace.clone()),
        Placement::Unreported { .. } => None,
    });
    let mut installed = None;
    let mut home = |placement: &Placement| match (placement, &cx.options.argocd_namespace) {
        (Placement::Reported(namespace), _) | (_, Some(namespace)) => Some(namespace.clone()),
        (Placement::Unreported { namespace, project }, None) => {
            let installed = installed.get_or_insert_with(|| installations(cx, reported.clone().collect()));
            choose(cx, installed.as_ref()?, namespace, project)
        }
    };
    placements.filter_map(|placement| Some((placement.clone(), home(placement)?))).collect()
}

/// The namespaces that hold an Argo CD. `None` while that is still being read.
fn installations(cx: &Context, mut found: BTreeSet<String>) -> Option<BTreeSet<String>> {
    let (servers, projects) = (cx.hint(&argocd::repo_servers()), cx.hint(&argocd::projects()));
    if [servers.state(), projects.state()].contains(&&SourceState::Loading) {
        return None;
    }
    found.extend(servers.iter().map(|server| server.metadata.namespace.clone()));
    found.extend(projects.iter().map(|project| project.metadata.namespace.clone()));
    if found.is_empty() {
        let usual = USUAL_NAMESPACES.into_iter().filter(|namespace| repo_server(cx, namespace).is_some());
        found.extend(usual.map(str::to_owned));
    }
    Some(found)
}

fn choose(cx: &Context, installed: &BTreeSet<String>, namespace: &str, project: &str) -> Option<String> {
    if installed.is_empty() || installed.contains(namespace) {
        return Some(namespace.to_owned());
    }
    let projects = cx.hint(&argocd::projects());
    let admits = |home: &&String| {
        installed.len() == 1
            || projects.find(home, project).found().is_some_and(|project| project.admits(namespace))
    };
    match installed.iter().filter(admits).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}

/// By its labels, or else by its name.
pub fn repo_server(cx: &Context, namespace: &str) -> Option<Arc<Workload>> {
    let labelled = cx.hint(&argocd::repo_servers());
    let found = labelled.shared().find(|server| server.metadata.namespace == namespace);
    if found.is_some() || *labelled.state() == SourceState::Loading {
        return found;
    }
    let all = cx.hint(&argocd::deployments(namespace));
    let by_label =
        |server: &Arc<Workload>| server.metadata.label("app.kubernetes.io/component") == Some("repo-server");
    all.shared()
        .find(by_label)
        .or_else(|| all.shared().find(|server| server.metadata.name.contains("repo-server")))
}

/// The name of the `ArgoCD` object or Helm release behind a repo-server.
pub fn name_of(server: &Workload) -> &str {
    let owner = server.metadata.owners.iter().find(|owner| owner.kind == "ArgoCD");
    let name = &server.metadata.name;
    owner.map_or_else(|| name.strip_suffix("-repo-server").unwrap_or(name), |owner| &owner.name)
}

/// The sources behind an [`Instance`].
pub struct Secrets {
    labelled: Source<Credential>,
    unlabelled: Source<Credential>,
}

impl Secrets {
    /// Unlabelled Secrets are read only where some source has no credential.
    pub fn read(cx: &Context, namespace: &str, with_unlabelled: bool) -> Self {
        let mut labelled = cx.hint(&argocd::credentials());
        if labelled.state().is_restricted() {
            labelled = cx.read(&argocd::credentials().within(namespace));
        }
        let is_covered =
            cx.hint(&argocd::credentials()).state().is_restricted() && !labelled.state().is_restricted();
        cx.read_as(&argocd::credentials(), if is_covered { Need::Hint } else { Need::Required });
        let unlabelled = with_unlabelled.then(|| cx.hint(&argocd::unlabelled_secrets(namespace)));
        Self { labelled, unlabelled: unlabelled.unwrap_or_default() }
    }

    pub fn revisions(&self) -> [u64; 2] {
        [self.labelled.revision(), self.unlabelled.revision()]
    }
}

/// One Argo CD's credentials, indexed.
#[derive(Debug)]
pub struct Instance {
    pub namespace: String,
    pub revisions: [u64; 2],
    /// The state of the Secrets, if they cannot all be read.
    pub blind: Option<SourceState>,
    pub credentials: Vec<Arc<Credential>>,
    pub pulls: Index,
    pub pushes: Index,
    pub neighbours: Neighbours,
}

impl Instance {
    pub fn new(namespace: &str, secrets: &Secrets) -> Self {
        let (credentials, elsewhere): (Vec<_>, Vec<_>) =
            secrets.labelled.shared().partition(|secret| secret.metadata.namespace == namespace);
        let everything = credentials.iter().cloned().chain(secrets.unlabelled.shared()).chain(elsewhere);
        Self {
            namespace: namespace.to_owned(),
            revisions: secrets.revisions(),
            blind: (!secrets.labelled.is_complete()).then(|| secrets.labelled.state().clone()),
            pulls: Index::for_pulls(&credentials),
            pushes: Index::for_pushes(&credentials),
            neighbours: Neighbours::new(everything),
            credentials,
        }
    }
}
