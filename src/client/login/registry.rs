//! The OCI distribution login: first as `helm registry login` does it, then for one repository.

use reqwest::header::WWW_AUTHENTICATE;
use reqwest::{Client, Response, StatusCode, Url};
use serde_json::Value;

use super::{Answer, get, is_local, unexpected};
use crate::model::objects::argocd::login::{Login, LoginResult};
use crate::model::text::hidden::Hidden;

const LARGEST_TOKEN_REPLY: usize = 1 << 20;

enum Challenge {
    Basic,
    /// The token service, with the registry's `service` in its query.
    Token(Url),
}

pub async fn check(client: &Client, mut root: Url, name: &str, login: &Login) -> Answer {
    root.set_path("/v2/");
    let ping = match get(client, &root, None).await {
        // Like other clients, it takes plain HTTP from a registry on this machine.
        Err(trial) if is_local(&root) && root.scheme() == "https" => {
            let port = root.port_or_known_default();
            root.set_scheme("http").and_then(|()| root.set_port(port)).map_err(|()| trial.clone())?;
            let is_registry =
                |ping: &Response| matches!(ping.status(), StatusCode::OK | StatusCode::UNAUTHORIZED);
            get(client, &root, None).await.ok().filter(is_registry).ok_or(trial)?
        }
        ping => ping?,
    };
    let (host, mut tags) = (root.authority(), root.clone());
    tags.set_path(&format!("/v2/{name}/tags/list"));
    tags.set_query(Some("n=1"));
    let is_open = ping.status().is_success();
    let refusal = if is_open && !name.is_empty() { get(client, &tags, None).await? } else { ping };
    let challenge = match refusal.status() {
        status if status.is_success() => {
            return Ok(LoginResult::Public.because(format!("{host} asks for no login")));
        }
        StatusCode::NOT_FOUND if is_open => {
            return Ok(LoginResult::NotFound.because(format!("{host} asks for no login, and has no {name}")));
        }
        StatusCode::UNAUTHORIZED => challenge(&refusal)?,
        _ => return Ok(unexpected(&refusal)),
    };

    let rejected = || LoginResult::Rejected.because(format!("{host} refuses the user name and password"));
    if !is_open {
        match read(client, &root, &challenge, None, login).await? {
            None => return Ok(rejected()),
            Some(response) if !response.status().is_success() => return Ok(unexpected(&response)),
            Some(_) if name.is_empty() => {
                return Ok(LoginResult::Accepted.because(format!("{host} accepts the login")));
            }
            Some(_) => {}
        }
    }
    let accepts = format!("{host} accepts the login");
    Ok(match read(client, &tags, &challenge, Some(name), login).await? {
        None if is_open => rejected(),
        None => LoginResult::NoAccess
            .because(format!("{accepts}, but it may not read {name}, or that does not exist")),
        Some(response) => match response.status() {
            status if status.is_success() => {
                LoginResult::Accepted.because(format!("{accepts}, and it may read {name}"))
            }
            StatusCode::NOT_FOUND => LoginResult::NotFound.because(format!("{accepts}, but has no {name}")),
            _ => unexpected(&response),
        },
    })
}

fn is_refusal(response: &Response) -> bool {
    matches!(response.status(), StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN)
}

/// `None` if the registry or its token service refuses.
async fn read(
    client: &Client,
    url: &Url,
    challenge: &Challenge,
    name: Option<&str>,
    login: &Login,
) -> Answer<Option<Response>> {
    let login = match challenge {
        Challenge::Basic => login.clone(),
        Challenge::Token(service) => {
            let mut service = service.clone();
            service
                .query_pairs_mut()
                .extend_pairs(name.map(|name| ("scope", format!("repository:{name}:pull"))));
            match get(client, &service, Some(login)).await? {
                response if is_refusal(&response) => return Ok(None),
                response if response.status().is_success() => token(response).await?,
                response => return Err(unexpected(&response)),
            }
        }
    };
    Ok(Some(get(client, url, Some(&login)).await?).filter(|response| !is_refusal(response)))
}

async fn token(mut response: Response) -> Answer<Login> {
    let mut body = Vec::new();
    while let (true, Ok(Some(chunk))) = (body.len() < LARGEST_TOKEN_REPLY, response.chunk().await) {
        body.extend(chunk);
    }
    let reply: Value = serde_json::from_slice(&body).unwrap_or_default();
    let is_token = |text: &&str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
    let token = ["token", "access_token"].into_iter().find_map(|key| reply[key].as_str().filter(is_token));
    let missing = || LoginResult::Unknown.because(format!("{} sent no token", response.url().authority()));
    token.map(|token| Login::Bearer(Hidden::new(token))).ok_or_else(missing)
}

fn challenge(refusal: &Response) -> Answer<Challenge> {
    let offers =
        refusal.headers().get_all(WWW_AUTHENTICATE).into_iter().filter_map(|value| value.to_str().ok());
    let is_bearer =
        |offer: &&str| offer.get(..7).is_some_and(|scheme| scheme.eq_ignore_ascii_case("bearer "));
    let Some(offer) = offers.into_iter().find(is_bearer) else { return Ok(Challenge::Basic) };
    let registry = refusal.url();
    let refuse = |why: &str| {
        LoginResult::NotTried.because(format!("{} names a token service {why}", registry.authority()))
    };
    let realm = parameter(offer, "realm").and_then(|realm| Url::parse(realm).ok());
    let mut service = realm
        .filter(|realm| realm.username().is_empty() && realm.password().is_none())
        .ok_or_else(|| refuse("that is no plain URL"))?;
    if is_local(&service) && !is_local(registry) {
        return Err(refuse("on this machine, which gets no password"));
    }
    if service.scheme() != "https" && !(service.scheme() == "http" && is_local(&service)) {
        return Err(refuse("without HTTPS, which would expose the password"));
    }
    service.query_pairs_mut().extend_pairs(parameter(offer, "service").map(|name| ("service", name)));
    Ok(Challenge::Token(service))
}

fn parameter<'a>(challenge: &'a str, name: &str) -> Option<&'a str> {
    let pairs = regex_lite::Regex::new(r#"(\w+)\s*=\s*(?:"([^"]*)"|([^\s,]*))"#).ok()?;
    let pair = pairs.captures_iter(challenge).find(|pair| pair[1].eq_ignore_ascii_case(name))?;
    Some(pair.get(2).or(pair.get(3))?.as_str())
}
