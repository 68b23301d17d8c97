//! Why a request failed, in words that hold no secret.

use std::fmt;

use reqwest::{Response, StatusCode};
use serde_json::Value;

use super::Reply;
use crate::model::text::error::{Error, root_cause};
use crate::model::text::json::items;
use crate::model::text::redact::{self, HIDDEN};

const LONGEST_MESSAGE: usize = 400;
/// No word or id is this long, but user data that a validation error quotes is.
const LONGEST_WORD: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Status(StatusCode),
    /// The request never left.
    Unreachable,
    /// The request went out, and no usable answer came.
    NoAnswer,
    Login,
    /// An earlier reply held something that no request can be made from.
    Invalid,
}

impl Cause {
    /// Whether a write may have happened all the same.
    pub fn is_unclear(self) -> bool {
        match self {
            Self::Status(status) => status.is_server_error() || status == StatusCode::REQUEST_TIMEOUT,
            other => other == Self::NoAnswer,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
    pub has_timed_out: bool,
}

impl Failure {
    pub fn new(cause: Cause, message: impl AsRef<str>) -> Self {
        Self { cause, message: redact::text(message.as_ref()).into_owned(), has_timed_out: false }
    }

    pub fn is(&self, status: StatusCode) -> bool {
        self.cause == Cause::Status(status)
    }

    pub fn is_gone(&self) -> bool {
        self.is(StatusCode::NOT_FOUND) || self.is(StatusCode::GONE)
    }

    /// The URL stays out of the message, since its query may be a signature.
    pub fn of_transport(who: &str, error: &reqwest::Error) -> Self {
        let host = error.url().and_then(|url| url.host_str()).map(|host| format!(" at {host}"));
        let (cause, verb) = if error.is_connect() {
            (Cause::Unreachable, "cannot be reached")
        } else {
            (Cause::NoAnswer, "gave no answer")
        };
        let why = if error.is_timeout() { "timed out".to_owned() } else { root_cause(error) };
        let message = format!("{who}{} {verb}: {why}", host.unwrap_or_default());
        Self { has_timed_out: error.is_timeout(), ..Self::new(cause, message) }
    }

    pub fn of_status(who: &str, status: StatusCode, detail: &str) -> Self {
        let words =
            detail.split_whitespace().map(|word| if word.len() > LONGEST_WORD { HIDDEN } else { word });
        let detail: String = words.collect::<Vec<_>>().join(" ").chars().take(LONGEST_MESSAGE).collect();
        let separator = if detail.is_empty() { "" } else { ": " };
        Self::new(Cause::Status(status), format!("{who} answered {status}{separator}{detail}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure.cause {
            Cause::Unreachable | Cause::Login => Self::cannot_tell(failure.message),
            cause if cause.is_unclear() || failure.is(StatusCode::TOO_MANY_REQUESTS) => {
                Self::cannot_tell(failure.message)
            }
            _ => Self::failed(failure.message),
        }
    }
}

/// The body of a successful reply. An empty one is null.
pub async fn json_of(who: &str, sent: reqwest::Result<Response>) -> Reply {
    let response = sent.map_err(|error| Failure::of_transport(who, &error))?;
    let status = response.status();
    let body = response.bytes().await.map_err(|error| Failure::of_transport(who, &error))?;
    let json = if body.trim_ascii().is_empty() { Ok(Value::Null) } else { serde_json::from_slice(&body) };
    match json {
        _ if !status.is_success() => {
            Err(Failure::of_status(who, status, &explain(&json.unwrap_or_default())))
        }
        Ok(json) => Ok(json),
        Err(_) => {
            Err(Failure::new(Cause::NoAnswer, format!("{who} answered with something other than JSON")))
        }
    }
}

/// Each service words its errors in its own way.
fn explain(body: &Value) -> String {
    let details = items(&body["detail"]).map(|detail| &detail["msg"]);
    let fields = [
        &body["msg"],
        &body["message"],
        &body["error"]["message"],
        &body["error"],
        &body["error_description"],
    ];
    let mut texts: Vec<&str> = fields.into_iter().chain(details).filter_map(Value::as_str).collect();
    texts.retain(|text| !text.is_empty());
    texts.dedup();
    texts.join("; ")
}
