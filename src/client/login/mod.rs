//! Tries a login against an OCI registry, a Helm index or Git over HTTPS. The password goes to that
//! host and to the token service that a registry names, never in the clear and never after a redirect.

mod registry;
#[cfg(test)]
mod tests;

use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, LOCATION};
use reqwest::{Client, Response, StatusCode, Url};

use super::http::{self, is_loopback};
use crate::model::input::env::Env;
use crate::model::objects::argocd::login::{Login, LoginResult, Protocol, Repository, Trial};
use crate::model::text::error::root_cause;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
const MOST_REDIRECTS: usize = 3;

/// An early end is as much an answer as a late one, so that `?` can give it.
type Answer<T = Trial> = Result<T, Trial>;

pub async fn check(env: &Env, repository: &Repository, login: &Login) -> Trial {
    let attempt = async {
        let unusable = |why: String| LoginResult::Unknown.because(why);
        let builder = http::builder(env).map_err(|error| unusable(error.to_string()))?;
        let client =
            builder.timeout(REQUEST_TIMEOUT).build().map_err(|error| unusable(root_cause(&error)))?;
        let origin = origin(repository)?;
        match repository.protocol {
            Protocol::Oci => registry::check(&client, origin, &repository.path, login).await,
            Protocol::HelmIndex | Protocol::Git => check_file(&client, origin, repository, login).await,
        }
    };
    attempt.await.unwrap_or_else(|trial| trial)
}

fn origin(Repository { plain_http, address, .. }: &Repository) -> Answer<Url> {
    let scheme = if *plain_http { "http" } else { "https" };
    let is_plain = address.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c));
    let url = Url::parse(&format!("{scheme}://{address}")).ok().filter(|_| is_plain);
    let url = url.ok_or_else(|| LoginResult::NotTried.because(format!("{address} is not a host")))?;
    if *plain_http && !is_local(&url) {
        return Err(LoginResult::NotTried
            .because(format!("{address} uses plain HTTP, which would expose the password")));
    }
    Ok(url)
}

fn is_local(url: &Url) -> bool {
    url.host_str().is_some_and(is_loopback)
}

async fn get(client: &Client, url: &Url, login: Option<&Login>) -> Answer<Response> {
    let request = match (client.get(url.clone()), login) {
        (request, None) => request,
        (request, Some(Login::Bearer(token))) => request.bearer_auth(token.expose()),
        (request, Some(Login::Basic { username, password })) => {
            request.basic_auth(username.expose(), Some(password.expose()))
        }
    };
    http::send(request).await.map_err(|error| match error.is_builder() {
        true => LoginResult::Rejected
            .because("the token holds a character that cannot be sent, such as a newline"),
        false => LoginResult::Unreachable.because(format!(
            "cannot reach {}: {}",
            url.authority(),
            root_cause(&error.without_url())
        )),
    })
}

fn header(response: &Response, name: reqwest::header::HeaderName) -> &str {
    response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// For a status that says nothing about the login.
fn unexpected(response: &Response) -> Trial {
    let (host, status) = (response.url().authority(), response.status());
    let remark = if status.is_redirection() { ", and a password follows no redirect" } else { "" };
    LoginResult::Unknown.because(format!("{host} answered {status}{remark}"))
}

/// Reads Helm's `index.yaml` or Git's list of references.
async fn check_file(client: &Client, mut url: Url, repository: &Repository, login: &Login) -> Answer {
    let (is_git, name) = (repository.protocol == Protocol::Git, &repository.path);
    let file = if is_git { "/info/refs" } else { "/index.yaml" };
    url.set_path(format!("{name}{file}").trim_start_matches('/'));
    url.set_query(is_git.then_some("service=git-upload-pack"));
    // A login page also answers 200.
    let is_the_file = |response: &Response| {
        let kind = header(response, CONTENT_TYPE);
        response.status() == StatusCode::OK
            && if is_git { kind.contains("git-upload-pack") } else { !kind.contains("html") }
    };
    // GitLab redirects a URL that lacks `.git`. Such moves are followed first, with no password.
    let mut anonymous = get(client, &url, None).await?;
    for _ in 0..MOST_REDIRECTS {
        let moved =
            url.join(header(&anonymous, LOCATION)).ok().filter(|_| anonymous.status().is_redirection());
        let is_same_file = |moved: &Url| {
            moved.scheme() == url.scheme()
                && moved.authority() == url.authority()
                && moved.path().ends_with(file)
        };
        let Some(moved) = moved.filter(is_same_file) else { break };
        url = moved;
        anonymous = get(client, &url, None).await?;
    }
    let host = url.authority();
    if is_the_file(&anonymous) {
        return Ok(LoginResult::Public.because(format!("{host} serves /{name}{file} without a login")));
    }
    let response = get(client, &url, Some(login)).await?;
    Ok(match response.status() {
        _ if is_the_file(&response) => {
            LoginResult::Accepted.because(format!("{host} accepts the login for /{name}"))
        }
        StatusCode::OK => {
            LoginResult::Unknown.because(format!("{host} answered with something other than {file}"))
        }
        StatusCode::UNAUTHORIZED => LoginResult::Rejected.because(format!("{host} refuses the login (401)")),
        StatusCode::FORBIDDEN => {
            LoginResult::NoAccess.because(format!("{host} does not let this login read /{name} (403)"))
        }
        StatusCode::NOT_FOUND => {
            LoginResult::NotFound.because(format!("{host} has no /{name}{file}, or hides it from this login"))
        }
        _ => unexpected(&response),
    })
}
