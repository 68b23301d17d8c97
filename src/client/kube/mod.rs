//! The Kubernetes API, as plain requests. kube supplies TLS settings, credentials and OIDC.

mod clock;
mod discovery;
mod error;
mod exec;
pub mod kubeconfig;
mod liveness;
mod namespaces;
mod objects;
mod offline;
mod old_certificate;
mod request;
mod stream;
mod transport;
mod upgrade;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use http::{Method, header};
use jiff::Timestamp;
use secrecy::SecretString;
use serde_json::Value;

pub use self::clock::Clock;
pub use self::discovery::{Discoverer, aggregated_group};
pub use self::error::{ApiError, ApiResult, LOG_IN_AGAIN};
pub use self::exec::Interaction;
use self::kubeconfig::{Login, Selection};
pub use self::objects::{METADATA_LIST, Right, collection_path};
pub use self::offline::NOT_COLLECTED;
pub use self::stream::Lines;
use self::transport::{Pulse, Transport};
pub use self::upgrade::{Channel, Process, ProcessEnd, Streams, chunks};
use super::capture::Capture;
use crate::model::input::env::Env;
use crate::model::objects::k8s::discovery::ApiResource;
use crate::model::text::error::{Error, Result};
use crate::model::text::hidden::Hidden;
use crate::model::world::object::Kind;
use crate::model::world::target::Target;

pub const JSON: &str = "application/json";
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// Many watches fail together when a token expires, and one new login serves them all.
const RENEWAL_GAP: Duration = Duration::from_secs(2);
/// A plugin that keeps failing is run ever more seldom, up to this, since each try may alert the user's phone.
const LONGEST_RENEWAL_GAP: Duration = Duration::from_secs(300);

/// A connection to one server, through one context, for as long as upkeel runs.
#[derive(Clone)]
pub struct Cluster(Arc<Shared>);

struct Shared {
    env: Env,
    selection: Selection,
    interaction: Interaction,
    target: Target,
    namespace: Option<String>,
    session: Mutex<Session>,
    pulse: Arc<Pulse>,
    clock: Clock,
    survey: tokio::sync::Mutex<namespaces::Survey>,
    renewal: tokio::sync::Mutex<Renewal>,
    renewals: AtomicU64,
    resources: Mutex<std::collections::BTreeMap<Kind, ApiResource>>,
    capture: Option<Arc<Capture>>,
}

#[derive(Default)]
struct Renewal {
    last: Option<Instant>,
    /// Since when it fails, and why it did last.
    failure: Option<(Instant, ApiError)>,
}

impl Renewal {
    /// The last failure, while it is too soon to run a plugin again.
    fn standing_failure(&self, now: Instant) -> Option<ApiError> {
        let (last, (since, error)) = self.last.zip(self.failure.as_ref())?;
        let gap = last.saturating_duration_since(*since).min(LONGEST_RENEWAL_GAP);
        (now < last + gap).then(|| error.clone())
    }
}

#[derive(Clone)]
struct Session {
    client: kube::Client,
    /// `None` when files answer.
    transport: Option<Transport>,
    expires: Option<Timestamp>,
    token: Option<SecretString>,
}

impl Cluster {
    /// `None` when there is no kubeconfig. It sends no request, but an exec plugin may use the terminal.
    pub async fn connect(env: &Env, selection: &Selection, interaction: Interaction) -> Result<Option<Self>> {
        let Some(login) = kubeconfig::load(env, selection)? else { return Ok(None) };
        let (target, namespace) = (login.target.clone(), login.namespace.clone());
        let pulse = Arc::<Pulse>::default();
        Ok(Some(Self(Arc::new(Shared {
            session: Mutex::new(Box::pin(open(login, env, interaction, &pulse)).await?),
            pulse,
            clock: Clock::default(),
            survey: tokio::sync::Mutex::default(),
            env: env.clone(),
            selection: Selection { context: Some(target.context.clone()), ..selection.clone() },
            interaction: interaction.later(),
            target,
            namespace,
            renewal: tokio::sync::Mutex::default(),
            renewals: Default::default(),
            resources: Mutex::default(),
            capture: None,
        }))))
    }

    /// The user here is the kubeconfig's name for it.
    pub fn target(&self) -> &Target {
        &self.0.target
    }

    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    /// A kubeconfig for a child process, with this connection's context and no other.
    pub fn pinned_kubeconfig(&self) -> Result<Hidden> {
        kubeconfig::pinned(&self.0.env, &self.0.selection, &self.0.target)
    }

    pub(super) fn env(&self) -> &Env {
        &self.0.env
    }

    /// The bearer token that the API server is sent, if the login is by token and acts as nobody else.
    pub(super) fn token(&self) -> Option<SecretString> {
        self.session().token
    }

    /// How often the credential was read again. Each time, it may have become another user's.
    pub fn renewals(&self) -> u64 {
        self.0.renewals.load(Ordering::Relaxed)
    }

    /// The context's namespace.
    pub fn namespace(&self) -> Option<&str> {
        self.0.namespace.as_deref()
    }

    /// One request and its JSON reply.
    pub async fn call(&self, method: Method, path: &str, body: Option<(&str, &Value)>) -> ApiResult<Value> {
        let mut headers = vec![(header::ACCEPT, JSON)];
        headers.extend(body.map(|(content_type, _)| (header::CONTENT_TYPE, content_type)));
        let body = body.map(|(_, body)| body.to_string().into_bytes()).unwrap_or_default();
        let reply = self.fetch(method, path, &headers, body, REQUEST_TIMEOUT).await?;
        serde_json::from_slice(reply.body()).map_err(|_| ApiError::not_json())
    }

    pub async fn read(&self, path: &str, accept: &str, timeout: Duration) -> ApiResult<Value> {
        let reply = self.fetch(Method::GET, path, &[(header::ACCEPT, accept)], Vec::new(), timeout).await?;
        serde_json::from_slice(reply.body()).map_err(|_| ApiError::not_json())
    }

    fn session(&self) -> Session {
        self.0.session.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Reads the kubeconfig again, since a login or the CA may have changed. Another server is never followed.
    async fn renew(&self) -> ApiResult<()> {
        let shared = &self.0;
        let mut renewal = shared.renewal.lock().await;
        if renewal.last.is_some_and(|last| last.elapsed() < RENEWAL_GAP) {
            return renewal.failure.as_ref().map_or(Ok(()), |(_, error)| Err(error.clone()));
        }
        let login = kubeconfig::load(&shared.env, &shared.selection).ok().flatten();
        let has_plugin = login.as_ref().is_some_and(|login| login.config.auth_info.exec.is_some());
        renewal.standing_failure(Instant::now()).filter(|_| has_plugin).map_or(Ok(()), Err)?;
        renewal.last = Some(Instant::now());
        if let Some(login) = login.filter(|login| login.target.server == shared.target.server) {
            let session = Box::pin(open(login, &shared.env, shared.interaction, &shared.pulse)).await;
            let (session, now) =
                (session.map_err(|error| ApiError::no_login(&error.to_string())), Instant::now());
            let since = renewal.failure.as_ref().map_or(now, |(since, _)| *since);
            *renewal =
                Renewal { last: Some(now), failure: session.as_ref().err().map(|it| (since, it.clone())) };
            *shared.session.lock().unwrap_or_else(PoisonError::into_inner) = session?;
            shared.renewals.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }
}

async fn open(mut login: Login, env: &Env, interaction: Interaction, pulse: &Arc<Pulse>) -> Result<Session> {
    super::http::install_crypto();
    let expires = exec::resolve(&mut login.config.auth_info, env, interaction).await?;
    let auth = &login.config.auth_info;
    let token = auth.token.clone().filter(|_| auth.impersonate.is_none());
    Transport::new(&login.config, pulse.clone())
        .and_then(|transport| {
            Ok(Session {
                client: transport.client(&login.config)?,
                transport: Some(transport),
                expires,
                token,
            })
        })
        .map_err(|error| {
            Error::usage(format!(
                "context {} cannot be used: {}",
                login.target.context,
                error::setup_problem(&error)
            ))
            .remedy("Correct the kubeconfig, or log in again with `oc login`.")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugin_waits_as_long_as_it_has_failed_but_no_more_than_five_minutes() {
        let since = Instant::now();
        let waits = |failed, waited| {
            let last = since + Duration::from_secs(failed);
            let renewal = Renewal { last: Some(last), failure: Some((since, ApiError::no_login(""))) };
            renewal.standing_failure(last + Duration::from_secs(waited)).is_some()
        };
        assert_eq!(
            [waits(0, 2), waits(40, 39), waits(40, 40), waits(9000, 300)],
            [false, true, false, false]
        );
    }
}
