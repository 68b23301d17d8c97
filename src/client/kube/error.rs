//! Why a request failed, in the terms that decide what to do next.

use std::fmt;
use std::time::Duration;

use http::StatusCode;
use kube::client::{AuthError, oidc_errors};

use super::transport::NotSent;
use crate::model::text::error::{Error, root_cause};

/// The remedy for every way of not being logged in.
pub const LOG_IN_AGAIN: &str = "Log in again with `oc login`.";
const REJECTED: &str = "the server rejected the credentials";
/// How a 403 reads for a request with no credential, which is what `oc logout` leaves.
const ANONYMOUS: &str = "forbidden: User \"system:anonymous\" cannot ";
const UNTRUSTED: &str = "invalid peer certificate";
const NOT_JSON: &str = "the reply is not from a Kubernetes API";
/// For a request that got no status: a part of the cause, and what to do about it. The first that fits counts.
const REMEDIES: [(&str, &str); 8] = [
    (
        "certificate expired",
        "Check this machine's clock. If it is right, the server's certificate needs renewing.",
    ),
    ("certificate not valid yet", "Check this machine's clock."),
    (UNTRUSTED, "Check the kubeconfig's certificate-authority and server name."),
    ("proxy", "Check the kubeconfig's proxy-url, or HTTPS_PROXY and NO_PROXY."),
    ("corrupt message", "That port speaks no TLS. Check the kubeconfig's `server`."),
    (NOT_JSON, "Check that the kubeconfig's `server` is the API, and not the web console."),
    ("Too many open files", "Raise the hard limit on open files: `ulimit -Hn` shows it."),
    ("", "Check the network or VPN, or choose another cluster with --context."),
];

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
        let message = status["message"].as_str().map_or_else(|| code.to_string(), str::to_owned);
        match code {
            StatusCode::UNAUTHORIZED => Self::no_login(REJECTED),
            StatusCode::FORBIDDEN if message.contains(ANONYMOUS) => {
                Self::no_login("the kubeconfig has no credential that the server takes")
            }
            _ => Self::Refused { code, message },
        }
    }

    /// Every way of not being logged in counts as a 401, since each changes nothing and has the same remedy.
    pub(super) fn no_login(why: &str) -> Self {
        Self::Refused { code: StatusCode::UNAUTHORIZED, message: why.to_owned() }
    }

    /// Whether a newer kubeconfig could help. The server has not acted on such a request.
    pub(super) fn calls_for_renewal(&self) -> bool {
        self.is(StatusCode::UNAUTHORIZED) || self.is_untrusted()
    }

    fn is_untrusted(&self) -> bool {
        matches!(self, Self::NotSent(cause) if cause.contains(UNTRUSTED))
    }

    pub fn silent(waited: Duration) -> Self {
        Self::NoAnswer(format!("no answer in {} s", waited.as_secs()))
    }

    pub fn not_json() -> Self {
        Self::NoAnswer(NOT_JSON.to_owned())
    }

    /// The failure as a short message with its remedy.
    pub fn explain(&self, server: &str) -> Error {
        match self {
            Self::Refused { code: StatusCode::UNAUTHORIZED, message } => {
                let message = match message.as_str() {
                    REJECTED => format!("{server} rejected the credentials"),
                    why => format!("not logged in to {server}: {why}"),
                };
                Error::cannot_tell(message).remedy(LOG_IN_AGAIN)
            }
            Self::Refused { code, message } if !code.is_server_error() => Error::failed(message),
            Self::Refused { message, .. } => Error::cannot_tell(format!("{server} cannot serve: {message}"))
                .remedy("Try again in a moment. If it lasts, look at the control plane."),
            Self::NotSent(cause) | Self::NoAnswer(cause) => {
                let verb = if self.is_untrusted() { "trust" } else { "reach" };
                let remedy = REMEDIES.iter().find(|(part, _)| cause.contains(part));
                let remedy = remedy.map(|(_, remedy)| (*remedy).to_owned());
                Error { remedy, ..Error::cannot_tell(format!("cannot {verb} {server}: {cause}")) }
            }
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
        let cause = cause
            .split(" (os error")
            .next()
            .unwrap_or_default()
            .replace("deadline has elapsed", "no answer in time");
        match find::<AuthError>(&error) {
            Some(error) => Self::no_login(login_problem(error)),
            None if find::<NotSent>(&error).is_some() => Self::NotSent(cause),
            None => Self::NoAnswer(cause),
        }
    }
}

/// The error itself or its first cause of that type.
pub fn find<'a, T: std::error::Error + 'static>(
    error: &'a (dyn std::error::Error + 'static),
) -> Option<&'a T> {
    std::iter::successors(Some(error), |error| error.source()).find_map(|error| error.downcast_ref())
}

fn login_problem(error: &AuthError) -> &'static str {
    use oidc_errors::Error::{IdToken, IdTokenMissing, Refresh, RefreshInit};
    match error {
        AuthError::Oidc(IdTokenMissing) => "the user's auth-provider has no id-token",
        AuthError::Oidc(IdToken(_)) => "the user's OIDC id-token is malformed",
        AuthError::Oidc(RefreshInit(_)) => "the user's OIDC id-token has expired, and cannot be refreshed",
        AuthError::Oidc(Refresh(_)) => "the user's OIDC id-token has expired, and the issuer gave no new one",
        _ => "the user's token or auth-provider gives no usable credential",
    }
}

/// kube's messages about credentials and proxies can quote them, so only their kind is told.
pub fn setup_problem(error: &kube::Error) -> String {
    match error {
        kube::Error::Auth(error) => login_problem(error).to_owned(),
        kube::Error::ProxyProtocolUnsupported { .. } => {
            "its proxy must be an http, https or socks5 URL".to_owned()
        }
        kube::Error::RustlsTls(error) => error.to_string(),
        kube::Error::InferKubeconfig(error) => super::kubeconfig::problem(error),
        _ => "its settings are invalid".to_owned(),
    }
}
