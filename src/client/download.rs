//! Fetches a file, such as a release's manifests.

use reqwest::redirect::{Attempt, Policy};
use url::Url;

use super::http::{builder, is_loopback, send};
use crate::model::input::env::Env;
use crate::model::input::yaml;
use crate::model::text::error::{Error, Result, root_cause};

const MOST_REDIRECTS: usize = 5;

/// What is fetched gets applied with the user's rights, so it must not be open to change on the way.
fn is_protected(url: &Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && url.host_str().is_some_and(is_loopback))
}

/// Redirects are followed, since release hosts keep their files elsewhere. No credential is sent.
pub async fn start(env: &Env, address: &str) -> Result<reqwest::Response> {
    let unsafe_url =
        || Error::usage(format!("{address} is not an https URL")).remedy("Give one, or a local file.");
    let url = Url::parse(address).ok().filter(is_protected).ok_or_else(unsafe_url)?;
    let follow =
        |attempt: Attempt| match is_protected(attempt.url()) && attempt.previous().len() <= MOST_REDIRECTS {
            true => attempt.follow(),
            false => attempt.stop(),
        };
    let unreachable = |error| unreachable(address, &error);
    let client = builder(env)?.redirect(Policy::custom(follow)).build().map_err(unreachable)?;
    let reply = send(client.get(url)).await.map_err(unreachable)?;
    if !reply.status().is_success() {
        return Err(
            Error::failed(format!("{address} answered {}", reply.status())).remedy("Check the tag or URL.")
        );
    }
    Ok(reply)
}

fn unreachable(address: &str, error: &reqwest::Error) -> Error {
    Error::cannot_tell(format!("cannot fetch {address}: {}", root_cause(error)))
        .remedy("Check the network or proxy, or give a local file.")
}

pub async fn text(env: &Env, address: &str) -> Result<String> {
    let mut reply = start(env, address).await?;
    let mut bytes = Vec::new();
    while let Some(chunk) = reply.chunk().await.map_err(|error| unreachable(address, &error))? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > yaml::LONGEST {
            return Err(Error::failed(format!("{address} is larger than {} MiB", yaml::LONGEST >> 20)));
        }
    }
    Ok(yaml::text(address, &bytes)?)
}
