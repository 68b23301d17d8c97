//! Waits for a goal by asking the server, never the cache.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Engine;
use super::ops::same_object;
use super::stop::Stop;
use crate::client::kube::Cluster;
use crate::model::object::{Conditions, ObjectRef};
use crate::model::objects::workload::Deployment;
use crate::model::op::{Goal, Pinned};
use crate::model::text::duration;

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reached {
    Yes,
    /// With what is still missing.
    NotYet(String),
}

/// An error other than [`Stop::Unreachable`] means that the goal will never be reached.
pub async fn look(engine: &Engine, goal: &Goal) -> Result<Reached, Stop> {
    match goal {
        Goal::Issued { csr } => issued(engine.cluster()?, csr).await,
        Goal::RolledOut { deployment } => rolled_out(engine.cluster()?, deployment).await,
    }
}

pub async fn until(
    engine: &Engine,
    goal: &Goal,
    unless: Option<&Goal>,
    (since, limit): (Instant, Duration),
    tell: &(dyn Fn(String) + Send + Sync),
) -> Result<(), Stop> {
    let (mut pause, mut told) = (FIRST_PAUSE, String::new());
    loop {
        if let Some(unless) = unless
            && look(engine, unless).await == Ok(Reached::Yes)
        {
            return Ok(());
        }
        let missing = match look(engine, goal).await {
            Ok(Reached::Yes) => return Ok(()),
            Ok(Reached::NotYet(missing)) | Err(Stop::Unreachable(missing)) => missing,
            Err(stop) => return Err(stop),
        };
        if since.elapsed() >= limit {
            let waited = duration(limit.as_secs().try_into().unwrap_or(i64::MAX));
            return Err(Stop::Failed(format!("timed out after {waited}: {missing}")));
        }
        if missing != told {
            tell(missing.clone());
            told = missing;
        }
        sleep(pause).await;
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

async fn issued(cluster: &Cluster, csr: &Pinned) -> Result<Reached, Stop> {
    let live = same_object(cluster, csr).await?;
    let conditions: Conditions =
        serde_json::from_value(live["status"]["conditions"].clone()).unwrap_or_default();
    if let Some(failure) = conditions.get("Failed") {
        return Err(Stop::Failed(format!("the signer failed it: {}", failure.explanation())));
    }
    let is_issued = live["status"]["certificate"].as_str().is_some_and(|certificate| !certificate.is_empty());
    Ok(if is_issued {
        Reached::Yes
    } else {
        Reached::NotYet("approved, but the signer has not issued it".to_owned())
    })
}

async fn rolled_out(cluster: &Cluster, object: &ObjectRef) -> Result<Reached, Stop> {
    let live =
        cluster.get(object).await?.ok_or_else(|| Stop::Failed(format!("{object} no longer exists")))?;
    let deployment: Deployment = serde_json::from_value(live)
        .map_err(|_| Stop::Failed(format!("{object} has an unexpected shape")))?;
    Ok(deployment.rollout_pending().map_or(Reached::Yes, Reached::NotYet))
}
