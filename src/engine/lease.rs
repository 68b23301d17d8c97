//! Keeps upkeels on different machines from installing on one cluster, with a Lease that the holder renews.

use std::time::Duration;

use http::{Method, StatusCode, header};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::lock::{Holder, Lock};
use crate::client::kube::{ApiResult, Cluster, JSON};
use crate::model::text::error::{Error, Result};
use crate::model::text::json::items;

/// Every cluster has this namespace, and an uninstall never removes it.
const LEASES: &str = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases";
const NAME: &str = "upkeel-install";
const HOLDER: &str = "upkeel/holder";
const SECONDS: i64 = 40;
const RENEWAL: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(8);

pub struct Lease {
    cluster: Cluster,
    holder: Holder,
}

enum Claim {
    Ours,
    Theirs(String),
}

impl Lease {
    /// `None` if the user may not write Leases, which an install does not otherwise need.
    pub async fn acquire(cluster: &Cluster, lock: &Lock) -> Result<Option<Self>> {
        let lease = Self { cluster: cluster.clone(), holder: lock.holder.clone() };
        let claim = match lease.claim().await {
            // Another upkeel was a moment faster, and can now be named.
            Err(error) if error.is(StatusCode::CONFLICT) => lease.claim().await,
            claim => claim,
        };
        match claim {
            Ok(Claim::Ours) => Ok(Some(lease)),
            Ok(Claim::Theirs(holder)) => Err(Error::failed(format!(
                "another upkeel is at work here: {holder}"
            ))
            .remedy(format!("Wait for it to end. If it was killed, its lock ends within {SECONDS} s."))),
            Err(error) if error.is(StatusCode::FORBIDDEN) || error.is(StatusCode::NOT_FOUND) => Ok(None),
            Err(error) => Err(error.explain(&cluster.target().server)),
        }
    }

    /// Ends, with the new holder, only if an outage let the Lease run out and another upkeel took it.
    pub async fn keep(&self) -> String {
        loop {
            sleep(RENEWAL).await;
            if let Ok(Claim::Theirs(holder)) = self.claim().await {
                return holder;
            }
        }
    }

    /// If this fails, the Lease runs out by itself.
    pub async fn release(self) {
        if let Ok(Some(live)) = self.read().await
            && self.is_ours(&live)
        {
            let only_if = json!({"preconditions": {"resourceVersion": live["metadata"]["resourceVersion"]}});
            let _ = self.write(Method::DELETE, &format!("{LEASES}/{NAME}"), &only_if).await;
        }
    }

    /// The id is that of a lock file which we hold, so an earlier upkeel that used it is dead.
    fn is_ours(&self, live: &Value) -> bool {
        live["spec"]["holderIdentity"] == self.holder.id.as_str()
    }

    async fn claim(&self) -> ApiResult<Claim> {
        let (live, now) = (self.read().await?, self.cluster.clock().now());
        let mut lease = json!({
            "apiVersion": "coordination.k8s.io/v1", "kind": "Lease",
            "metadata": {"name": NAME, "annotations": {HOLDER: json!(self.holder).to_string()}},
            "spec": {"holderIdentity": self.holder.id, "leaseDurationSeconds": SECONDS,
                     "renewTime": format!("{now:.6}")},
        });
        match live {
            None => self.write(Method::POST, LEASES, &lease).await?,
            Some(live) if self.is_ours(&live) || has_run_out(&live, now) => {
                lease["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"].clone();
                self.write(Method::PUT, &format!("{LEASES}/{NAME}"), &lease).await?;
            }
            Some(live) => {
                let holder = live["metadata"]["annotations"][HOLDER].as_str().unwrap_or_default();
                return Ok(Claim::Theirs(Holder::describe(holder.as_bytes())));
            }
        }
        Ok(Claim::Ours)
    }

    async fn read(&self) -> ApiResult<Option<Value>> {
        match self.cluster.read(&format!("{LEASES}/{NAME}"), JSON, TIMEOUT).await {
            Err(error) if error.is(StatusCode::NOT_FOUND) => Ok(None),
            reply => reply.map(Some),
        }
    }

    async fn write(&self, method: Method, path: &str, body: &Value) -> ApiResult<()> {
        let headers = [(header::ACCEPT, JSON), (header::CONTENT_TYPE, JSON)];
        self.cluster.fetch(method, path, &headers, body.to_string().into(), TIMEOUT).await.map(drop)
    }
}

/// The server stamps `managedFields`, so the clocks of the two machines need not agree.
fn has_run_out(live: &Value, now: Timestamp) -> bool {
    let time = |value: &Value| value.as_str()?.parse::<Timestamp>().ok();
    let writes = items(&live["metadata"]["managedFields"]);
    let renewed = writes.filter_map(|write| time(&write["time"])).max().or(time(&live["spec"]["renewTime"]));
    let lasts = SignedDuration::from_secs(live["spec"]["leaseDurationSeconds"].as_i64().unwrap_or(SECONDS));
    renewed.is_none_or(|renewed| renewed.duration_until(now) > lasts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_servers_clock_decides_when_a_lease_runs_out() {
        let lease = |renew_time: &str| {
            json!({"metadata": {"managedFields": [{"time": "2026-01-01T12:00:00Z"}]},
                   "spec": {"leaseDurationSeconds": 40, "renewTime": renew_time}})
        };
        for holders_clock in ["2026-01-01T11:00:00Z", "2026-01-01T13:00:00Z"] {
            assert!(!has_run_out(&lease(holders_clock), "2026-01-01T12:00:40Z".parse().unwrap()));
            assert!(has_run_out(&lease(holders_clock), "2026-01-01T12:00:41Z".parse().unwrap()));
        }
    }
}
