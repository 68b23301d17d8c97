//! Whether Applications can read their sources again, and the sync that follows.

use std::collections::{BTreeMap, BTreeSet};

use futures::FutureExt;
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Engine;
use super::ops::Prepared;
use super::stop::Stop;
use super::wait::Reached;
use crate::client::kube::Cluster;
use crate::model::objects::argocd::{APP_PROJECT, APPLICATION, AppProject, Application, Failure};
use crate::model::text::{count, list};
use crate::model::world::feed::Query;
use crate::model::world::object::{ObjectRef, Pinned};

/// Above this many in a namespace, one list costs less than asking for each.
const MOST_SINGLE_READS: usize = 8;

/// An Application that has gone no longer fails.
pub async fn errors_cleared(cluster: &Cluster, applications: &[ObjectRef]) -> Result<Reached, Stop> {
    let live = read(cluster, applications).await?;
    let failing: Vec<_> = live.iter().filter_map(|(app, _)| Some((app, blocker(app)?))).collect();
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
    let state = format!("{} of {total} still failing ({names}): {why}", failing.len());
    // Argo CD has tried again and been answered, and waiting does not change the answer.
    let is_answered =
        |app: &Application| !app.is_refreshing() && app.condition.as_ref().is_some_and(|it| !it.is_passing());
    match failing.iter().all(|(app, _)| is_answered(app)) {
        true if failure.is_about_access() => Err(Stop::Failed(format!(
            "{state}. The password may be wrong or expired: `upkeel get argocd --probe` tells"
        ))),
        true => Err(Stop::Failed(state)),
        false => Ok(Reached::NotYet(state)),
    }
}

pub async fn synced(cluster: &Cluster, applications: &[ObjectRef]) -> Result<Reached, Stop> {
    let live = read(cluster, applications).await?;
    let total = count(applications.len(), "Application");
    let tell = |what: &str, message: fn(&Application) -> Option<&str>| {
        let found: Vec<_> =
            live.iter().filter_map(|(app, _)| Some((&app.metadata.name, message(app)?))).collect();
        let (names, why) = (list(found.iter().map(|(name, _)| name), 3), found.first()?.1);
        Some(format!("{} of {total} {what} ({names}): {why}", found.len()))
    };
    let running = tell("still syncing", |app| match app.running.as_ref()?.message.as_str() {
        "" => Some("Argo CD's controller has not reported on it yet"),
        message => Some(message),
    });
    let failed =
        tell("failed to sync", |app| Some(&app.last_sync.as_ref().filter(|_| app.has_given_up)?.message));
    match (running, failed) {
        (Some(state), _) => Ok(Reached::NotYet(state)),
        (None, Some(state)) => Err(Stop::Failed(state)),
        (None, None) => Ok(Reached::Yes),
    }
}

/// It makes the checks of Argo CD's server, which a write to the object bypasses.
pub async fn sync<'a>(
    engine: &'a Engine,
    pinned: &[Pinned],
    home: &str,
    at: Timestamp,
) -> Result<Prepared<'a>, Stop> {
    let (cluster, mark) = (engine.cluster()?, json!([{"name": "upkeel", "value": format!("{at:.3}")}]));
    let objects: Vec<_> = pinned.iter().map(|app| app.object.clone()).collect();
    let (mut projects, mut patches, mut held) = (BTreeMap::new(), Vec::new(), None);
    for (app, live) in read(cluster, &objects).await? {
        let was_previewed = pinned.iter().any(|pinned| pinned.uid == app.metadata.uid);
        let was_started = live["status"]["operationState"]["operation"]["info"] == mark;
        if !was_previewed || was_started || !app.has_given_up || app.metadata.deleted.is_some() {
            continue;
        }
        if !projects.contains_key(&app.project) {
            let project = cluster.get(&APP_PROJECT.at(home, &app.project)).await?;
            projects.insert(app.project.clone(), project.as_ref().map(decode::<AppProject>).transpose()?);
        }
        let project = projects.get(&app.project).and_then(Option::as_ref);
        match project.and_then(|project| project.forbids_sync(&app, engine.now())) {
            Some(why) => held = Some(Stop::Conflict(format!("no new sync for {}: {why}", app.metadata.name))),
            None => patches.push((app.reference(), operation(&live, &cluster.target().user, &mark))),
        }
    }
    if patches.is_empty() {
        return held.map_or(Ok(Prepared::Done), Err);
    }
    let write = async move {
        for (app, patch) in patches {
            cluster.merge_patch(&app, &patch).await.map_err(Stop::writing)?;
        }
        held.map_or(Ok(None), Err)
    };
    Ok(Prepared::Write(write.boxed()))
}

/// The controller reads options from the operation alone, and would resume an old state.
fn operation(live: &Value, user: &str, mark: &Value) -> Value {
    let (meta, policy, compared) = (&live["metadata"], &live["spec"]["syncPolicy"], &live["status"]["sync"]);
    let sync = json!({"revision": compared["revision"], "revisions": compared["revisions"], "syncOptions": policy["syncOptions"]});
    json!({
        "metadata": {"uid": meta["uid"], "resourceVersion": meta["resourceVersion"]},
        "operation": {"sync": sync, "retry": policy["retry"], "initiatedBy": {"username": user}, "info": mark},
        "status": {"operationState": null},
    })
}

/// Any error of the comparison counts, since a repo-server that is restarting hides a 401 behind its own.
fn blocker(app: &Application) -> Option<&Failure> {
    app.condition.as_ref().or(app.error().filter(|failure| failure.is_about_access()))
}

async fn read(cluster: &Cluster, applications: &[ObjectRef]) -> Result<Vec<(Application, Value)>, Stop> {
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
    found.into_iter().map(|live| Ok((decode(&live)?, live))).collect()
}

fn decode<'a, T: Deserialize<'a>>(live: &'a Value) -> Result<T, Stop> {
    T::deserialize(live)
        .map_err(|_| Stop::Failed(format!("{} has an unexpected shape", live["metadata"]["name"])))
}
