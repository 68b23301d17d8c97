//! Evicts a pod, which unlike a deletion honours its disruption budget.

use std::time::Duration;

use futures::FutureExt;
use http::{Method, StatusCode};
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::Prepared;
use crate::client::kube::JSON;
use crate::client::process::Tell;
use crate::engine::Engine;
use crate::engine::stop::Stop;
use crate::model::text::json::RawObject;
use crate::model::world::object::Pinned;

/// How long a budget may say no. A replacement has to become ready elsewhere first.
const PATIENCE: Duration = Duration::from_secs(20 * 60);
const PAUSE: Duration = Duration::from_secs(2);

pub async fn evict<'a>(engine: &'a Engine, pod: &'a Pinned, tell: Tell<'a>) -> Result<Prepared<'a>, Stop> {
    let (cluster, object) = (engine.cluster()?, &pod.object);
    // A StatefulSet's replacement has the same name, and runs elsewhere.
    let live = cluster.get(object).await?.filter(|live| live.uid() == pod.uid);
    if live.is_none_or(|live| live.is_deleting()) {
        return Ok(Prepared::Done);
    }
    let path = format!("{}/eviction", cluster.path(object).await?);
    let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction",
        "metadata": {"name": object.name, "namespace": object.namespace},
        "deleteOptions": {"preconditions": {"uid": pod.uid}}});
    let write = async move {
        let since = Instant::now();
        loop {
            match cluster.call(Method::POST, &path, Some((JSON, &eviction))).await {
                Err(error) if error.is(StatusCode::TOO_MANY_REQUESTS) => {
                    if since.elapsed() >= engine.timeout.unwrap_or(PATIENCE) {
                        return Err(Stop::Failed(format!("timed out: {error}")));
                    }
                    tell(format!("{object}: {error}"));
                }
                Err(error) if error.is(StatusCode::NOT_FOUND) => return Ok(None),
                reply => return reply.map(|_| None).map_err(Stop::writing),
            }
            sleep(PAUSE).await;
        }
    };
    Ok(Prepared::Write(write.boxed()))
}
