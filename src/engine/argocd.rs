//! Whether Applications can read their sources again.

use std::collections::{BTreeMap, BTreeSet};

use super::stop::Stop;
use super::wait::Reached;
use crate::client::kube::Cluster;
use crate::model::feed::Query;
use crate::model::object::ObjectRef;
use crate::model::objects::argocd::{APPLICATION, Application, Failure};
use crate::model::text::{count, list};

/// Above this many in a namespace, one list costs less than asking for each.
const MOST_SINGLE_READS: usize = 8;

/// An Application that has gone no longer fails.
pub async fn errors_cleared(cluster: &Cluster, applications: &[ObjectRef]) -> Result<Reached, Stop> {
    let live = read(cluster, applications).await?;
    let failing: Vec<_> = live.iter().filter_map(|app| Some((app, blocker(app)?))).collect();
    let Some((_, failure)) = failing.iter().min_by_key(|(app, _)| app.is_refreshing()) else {
        return Ok(Reached::Yes);
    };
    let names = list(failing.iter().map(|(app, _)| &app.metadata.name), 3);
    let why = if failing.iter().all(|(app, _)| app.is_refreshing()) {
        "Argo CD's controller has not refreshed them yet".to_owned()
    } else if failure.is_about_access() {
        failure.message.clone()
    } else {
        format!("access is no longer refused, but: {}", failure.message)
    };
    let total = count(applications.len(), "Application");
    Ok(Reached::NotYet(format!("{} of {total} still failing ({names}): {why}", failing.len())))
}

/// Any error of the comparison counts, since a repo-server that is restarting hides a 401 behind its own.
fn blocker(app: &Application) -> Option<&Failure> {
    app.condition.as_ref().or(app.error().filter(|failure| failure.is_about_access()))
}

async fn read(cluster: &Cluster, applications: &[ObjectRef]) -> Result<Vec<Application>, Stop> {
    let mut by_namespace = BTreeMap::<_, BTreeSet<&str>>::new();
    for app in applications {
        by_namespace.entry(app.namespace.as_deref().unwrap_or_default()).or_default().insert(&app.name);
    }
    let mut found = Vec::new();
    for (namespace, names) in by_namespace {
        if names.len() > MOST_SINGLE_READS {
            let all = cluster
                .list(&Query { namespace: Some(namespace.to_owned()), ..Query::all(APPLICATION) })
                .await?;
            found.extend(
                all.into_iter()
                    .filter(|app| app["metadata"]["name"].as_str().is_some_and(|name| names.contains(name))),
            );
            continue;
        }
        for name in names {
            found.extend(cluster.get(&APPLICATION.at(namespace, name)).await?);
        }
    }
    let decoded = found.into_iter().map(serde_json::from_value).collect::<Result<_, _>>();
    decoded.map_err(|_| Stop::Failed("an Application has an unexpected shape".to_owned()))
}
