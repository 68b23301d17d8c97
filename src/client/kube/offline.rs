//! A connection whose other end is a set of files.

use std::sync::{Arc, Mutex};

use http::StatusCode;

use super::kubeconfig::Selection;
use super::{ApiError, Cluster, Session, Shared};
use crate::client::capture::{self, Capture};
use crate::model::input::env::Env;
use crate::model::world::object::Kind;
use crate::model::world::source::SourceState;

/// The status of a read that the files cannot answer. A 404 would say that the cluster had no such thing.
pub const NOT_COLLECTED: StatusCode = StatusCode::FAILED_DEPENDENCY;

impl Cluster {
    /// It has no environment, so nothing can lead it to a kubeconfig.
    pub fn offline(capture: Arc<Capture>) -> Self {
        let client = kube::Client::new(capture::service(capture.clone()), "default");
        Self(Arc::new(Shared {
            env: Env::default(),
            interaction: super::Interaction::Never,
            selection: Selection::default(),
            target: capture.target.clone(),
            namespace: None,
            session: Mutex::new(Session { client, transport: None, expires: None, token: None }),
            survey: tokio::sync::Mutex::default(),
            pulse: Arc::default(),
            clock: Default::default(),
            renewal: tokio::sync::Mutex::default(),
            renewals: Default::default(),
            resources: Mutex::new(capture.kinds.clone()),
            capture: Some(capture),
        }))
    }

    /// The files behind this connection, if it is to no server.
    pub fn capture(&self) -> Option<&Arc<Capture>> {
        self.0.capture.as_ref()
    }
}

pub fn unknown_kind(capture: &Capture, kind: &Kind) -> ApiError {
    let (code, why) = match capture.kinds_state {
        SourceState::Live => (StatusCode::NOT_FOUND, "the cluster had no such kind"),
        _ => (NOT_COLLECTED, "not collected"),
    };
    ApiError::Refused { code, message: format!("{}: {why}", kind.qualified()) }
}
