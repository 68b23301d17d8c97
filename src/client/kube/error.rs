//! Why a request failed, in the terms that decide what to do next.

use std::fmt;
use std::time::Duration;

use http::StatusCode;

use super::transport::NotSent;
use crate::model::error::{Error, root_cause};

pub type ApiResult<T> = Result<T, ApiError>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ApiError {
    Refused {
        code: StatusCode,
        message: String,
    },
    /// No connection was made, so nothing can have changed.
    NotSent(String),
    /// The request may have arrived.
    NoAnswer(String),
}

impl ApiError {
    pub fn is(&self, status: StatusCode) -> bool {
        matches!(self, Self::Refused { code, .. } if *code == status)
    }

    pub fn from_reply(code: StatusCode, body: &[u8]) -> Self {
        let status: serde_json::Value = serde_json::from_slice(body).unwrap_or_default();
        Self::Refused {
            code,
            message: status["message"].as_str().map_or_else(|| code.to_string(), str::to_owned),
        }
    }

    pub fn silent(waited: Duration) -> Self {
        Self::NoAnswer(format!("no answer in {} s", waited.as_secs()))
    }

    pub fn not_json() -> Self {
        Self::NoAnswer("the reply is not from a Kubernetes API".to_owned())
    }

    /// The failure as a short message with its remedy.
    pub fn explain(&self, server: &str) -> Error {
        match self {
            _ if self.is(StatusCode::UNAUTHORIZED) => {
                Error::cannot_tell(format!("{server} rejected the credentials"))
                    .remedy("Log in again with `oc login`.")
            }
            Self::Refused { code, message } if !code.is_server_error() => Error::failed(message),
            _ if self.to_string().contains("certificate") => {
                Error::cannot_tell(format!("cannot trust {server}: {self}"))
                    .remedy("Check the kubeconfig's certificate-authority and server name.")
            }
            _ => Error::cannot_tell(format!("cannot reach {server}: {self}"))
                .remedy("Check the network or VPN, or choose another cluster with --context."),
        }
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Refused { message, .. } | Self::NotSent(message) | Self::NoAnswer(message)) = self;
        f.write_str(message)
    }
}

impl From<kube::Error> for ApiError {
    fn from(error: kube::Error) -> Self {
        let cause = root_cause(&error);
        let cause = cause.split(" (os error").next().unwrap_or_default().to_owned();
        let mut causes =
            std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        match &error {
            kube::Error::Auth(_) => Self::NotSent(setup_problem(&error)),
            _ if causes.any(|cause| cause.is::<NotSent>()) => Self::NotSent(cause),
            _ => Self::NoAnswer(cause),
        }
    }
}

/// kube's messages about credentials and proxies can quote them, so only their kind is told.
pub fn setup_problem(error: &kube::Error) -> String {
    match error {
        kube::Error::Auth(_) => "its user's token or auth-provider gives no usable credential".to_owned(),
        kube::Error::ProxyProtocolUnsupported { .. } => {
            "its proxy must be an http, https or socks5 URL".to_owned()
        }
        kube::Error::RustlsTls(error) => error.to_string(),
        kube::Error::InferKubeconfig(error) => super::kubeconfig::problem(error),
        _ => "its settings are invalid".to_owned(),
    }
}
