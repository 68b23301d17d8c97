//! Tells a server that answers from one that is silent, gone or still starting.

use std::time::Duration;

use http::{Method, StatusCode};

use super::request::read_body;
use super::transport::hedged;
use super::{ApiError, ApiResult, Cluster};

const TIMEOUT: Duration = Duration::from_secs(10);
/// Until these have run, a server denies kinds that it has and rights that it gives. Its other checks may
/// fail for good in just the incidents that upkeel is opened for.
const START_HOOKS: [&str; 4] = [
    "crd-informer-synced",
    "kube-apiserver-autoregistration",
    "apiservice-discovery-controller",
    "rbac/bootstrap-roles",
];
/// How long a watch lasts, on a connection with a heartbeat and on one where only its end shows life.
const LONG_WATCH: Duration = Duration::from_secs(45);
const SHORT_WATCH: Duration = Duration::from_secs(5);

impl Cluster {
    pub async fn has_started(&self) -> ApiResult<()> {
        let ask = || {
            self.within(TIMEOUT, async {
                let path = "/readyz?exclude=etcd&exclude=etcd-readiness";
                read_body(self.attempt(&Method::GET, path, &[], &[]).await?).await
            })
        };
        let reply = match hedged(ask).await {
            Err(error) if error.calls_for_renewal() => {
                self.renew().await?;
                hedged(ask).await?
            }
            reply => reply?,
        };
        let checks = String::from_utf8_lossy(reply.body());
        if START_HOOKS.iter().any(|hook| checks.contains(&format!("[-]poststarthook/{hook} "))) {
            let message = "it is still starting".to_owned();
            return Err(ApiError::Refused { code: StatusCode::SERVICE_UNAVAILABLE, message });
        }
        Ok(())
    }

    /// Gives up on a request once nothing at all has come from the server for this long.
    pub async fn unless_silent<T>(
        &self,
        length: Duration,
        request: impl Future<Output = ApiResult<T>>,
    ) -> ApiResult<T> {
        tokio::select! {
            biased;
            reply = request => reply,
            () = self.0.pulse.silence(length) => Err(self.fell_silent(length)),
        }
    }

    pub async fn within<T>(
        &self,
        limit: Duration,
        request: impl Future<Output = ApiResult<T>>,
    ) -> ApiResult<T> {
        tokio::time::timeout(limit, request).await.unwrap_or_else(|_| Err(self.fell_silent(limit)))
    }

    pub async fn connection_lost(&self) {
        self.0.pulse.lost().await;
    }

    /// After how long the server should end a watch.
    pub fn watch_length(&self) -> Duration {
        if self.session().transport.is_some_and(|it| it.has_heartbeat()) { LONG_WATCH } else { SHORT_WATCH }
    }

    /// The next request must not wait on the same dead connection.
    pub fn fell_silent(&self, waited: Duration) -> ApiError {
        self.session().transport.inspect(|it| it.distrust());
        ApiError::silent(waited)
    }
}
