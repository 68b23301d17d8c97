//! Finds, merges and resolves kubeconfig files by kubectl's rules, where kube's differ.

pub mod contexts;

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::config::{AuthInfo, KubeConfigOptions, Kubeconfig, KubeconfigError};
use secrecy::ExposeSecret;

use crate::client::file;
use crate::client::http::is_loopback;
use crate::model::env::Env;
use crate::model::error::{Error, Result};
use crate::model::hidden::Hidden;
use crate::model::plan::Target;
use crate::model::text::{closest, list};
use crate::model::yaml::{self, Problem};

const REMEDY: &str = "Correct it, name another file with --kubeconfig, or log in again with `oc login`.";

/// `--kubeconfig` and `--context`.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
}

pub struct Login {
    pub config: kube::Config,
    pub target: Target,
    pub namespace: Option<String>,
}

/// `None` when no file defines a context. There is no fallback to localhost or to a pod's account.
pub async fn load(env: &Env, selection: &Selection) -> Result<Option<Login>> {
    let files = files(env, selection);
    let mut merged = Kubeconfig::default();
    for file in &files {
        merged = merged.merge(read(file)?).map_err(|error| broken(file.display(), &problem(&error)))?;
    }
    if merged.contexts.is_empty() && selection.context.is_none() && merged.current_context.is_none() {
        return Ok(None);
    }
    let place = if files.is_empty() {
        "(none found)".to_owned()
    } else {
        list(files.iter().map(|file| file.display()), 3)
    };
    let name = choose_context(&merged, selection, &place)?;
    let context =
        merged.contexts.iter().find(|context| context.name == name).and_then(|named| named.context.clone());
    let context = context.unwrap_or_default();
    let user = context.user.unwrap_or_default();
    if !user.is_empty() && !merged.auth_infos.iter().any(|known| known.name == user) {
        return Err(broken(&place, &format!("context {name} names user {user}, which is not under `users`")));
    }
    let cluster = merged.clusters.iter_mut().find(|cluster| cluster.name == context.cluster);
    let Some(cluster) = cluster.and_then(|named| named.cluster.as_mut()) else {
        return Err(broken(
            &place,
            &format!("context {name} names cluster {}, which is not under `clusters`", context.cluster),
        ));
    };
    cluster.server =
        cluster.server.take().filter(|server| !server.is_empty()).map(|server| with_scheme(&server, "https"));
    let own_proxy = cluster.proxy_url.take().filter(|proxy| !proxy.is_empty());

    let unreadable = |problem: String| broken(&place, &problem);
    if cluster.certificate_authority_data.is_none() {
        cluster.certificate_authority_data =
            embedded(cluster.certificate_authority.take()).map_err(unreadable)?;
    }
    let auth = merged.auth_infos.iter_mut().find(|known| known.name == user);
    if let Some(auth) = auth.and_then(|named| named.auth_info.as_mut()) {
        if auth.client_certificate_data.is_none() {
            auth.client_certificate_data = embedded(auth.client_certificate.take()).map_err(unreadable)?;
        }
        if auth.client_key_data.is_none() {
            auth.client_key_data = embedded(auth.client_key.take()).map_err(unreadable)?.map(Into::into);
        }
    }

    let options = KubeConfigOptions { context: Some(name.clone()), ..KubeConfigOptions::default() };
    let config = kube::Config::from_custom_kubeconfig(merged, &options).await;
    let mut config = config.map_err(|error| broken(&place, &problem(&error)))?;
    tune(&mut config, own_proxy).map_err(|problem| broken(&place, &problem))?;
    let server = shown_server(&config.cluster_url);
    Ok(Some(Login { config, target: Target { context: name, server, user }, namespace: context.namespace }))
}

/// The files are read again, for a newer token. The context must still lead to the confirmed server.
pub fn pinned(env: &Env, selection: &Selection, target: &Target) -> Result<Hidden> {
    let mut config = Kubeconfig::default();
    for file in files(env, selection) {
        config = config.merge(read(&file)?).map_err(|error| broken(file.display(), &problem(&error)))?;
    }
    config.contexts.retain(|named| named.name == target.context);
    let context = config.contexts.first().and_then(|named| named.context.clone()).unwrap_or_default();
    config.clusters.retain(|named| named.name == context.cluster);
    config.auth_infos.retain(|named| Some(&named.name) == context.user.as_ref());
    config.current_context = Some(target.context.clone());
    let server = config.clusters.first().and_then(|named| named.cluster.as_ref()?.server.as_deref());
    let server = server.and_then(|server| with_scheme(server, "https").parse::<http::Uri>().ok());
    if server.is_none_or(|server| shown_server(&server) != target.server) {
        return Err(Error::failed(format!(
            "context {} no longer leads to {}",
            target.context, target.server
        )));
    }
    let json = serde_json::to_string(&config).map_err(|_| Error::failed("cannot copy the kubeconfig"))?;
    Ok(Hidden::new(json))
}

fn shown_server(url: &http::Uri) -> String {
    crate::model::redact::text(url.to_string().trim_end_matches('/')).into_owned()
}

/// A file named by the flag must exist. Those in `KUBECONFIG` need not.
pub fn files(env: &Env, selection: &Selection) -> Vec<PathBuf> {
    if let Some(file) = &selection.kubeconfig {
        return vec![file.clone()];
    }
    let candidates = match env.get("KUBECONFIG") {
        Some(paths) => std::env::split_paths(paths).collect(),
        None => Vec::from_iter(env.home().map(|home| home.join(".kube/config"))),
    };
    candidates.into_iter().filter(|file| file.try_exists().unwrap_or(true)).collect()
}

/// kube's own reader has no limits, and its messages quote the lines around a fault, tokens included.
fn read(file: &Path) -> Result<Kubeconfig> {
    let name = file.display().to_string();
    let bytes = file::bytes(file).map_err(|error| broken(&name, &error.to_string()))?;
    let misread = |problem: Problem| Error::usage(format!("kubeconfig {problem}")).remedy(REMEDY);
    let mut config = Kubeconfig::default();
    for document in yaml::read(&name, &bytes).map_err(misread)? {
        let more = document.parse().map_err(misread)?;
        config = config.merge(more).map_err(|error| broken(&name, &problem(&error)))?;
    }
    let folder = file.parent().unwrap_or(file);
    let anchor = |path: &mut Option<String>| {
        *path =
            path.take().filter(|path| !path.is_empty()).map(|path| folder.join(path).display().to_string());
    };
    // `oc logout` and `kubectl config unset` leave this empty, and then a later file decides.
    config.current_context.take_if(|name| name.is_empty());
    // Go reads an empty string as unset, and base64 across lines.
    for cluster in config.clusters.iter_mut().filter_map(|named| named.cluster.as_mut()) {
        cluster.tls_server_name.take_if(|name| name.is_empty());
        anchor(&mut cluster.certificate_authority);
        cluster.certificate_authority_data = cluster.certificate_authority_data.as_deref().and_then(one_line);
    }
    for user in config.auth_infos.iter_mut().filter_map(|named| named.auth_info.as_mut()) {
        [&mut user.client_certificate, &mut user.client_key, &mut user.token_file]
            .into_iter()
            .for_each(anchor);
        // A bare name is looked up on PATH.
        let command = user.exec.as_mut().map(|exec| &mut exec.command);
        if let Some(command) =
            command.filter(|command| command.as_ref().is_some_and(|name| name.contains('/')))
        {
            anchor(command);
        }
        user.client_certificate_data = user.client_certificate_data.as_deref().and_then(one_line);
        user.client_key_data =
            user.client_key_data.take().and_then(|key| one_line(key.expose_secret())).map(Into::into);
    }
    Ok(config)
}

/// A PEM file as the base64 of its `-data` field.
fn embedded(path: Option<String>) -> Result<Option<String>, String> {
    let read = |path: String| file::text(path.as_ref()).map_err(|error| format!("{path}: {error}"));
    Ok(path.map(read).transpose()?.map(|pem| BASE64_STANDARD.encode(pem)))
}

fn one_line(base64: &str) -> Option<String> {
    Some(base64.split_whitespace().collect::<String>()).filter(|joined| !joined.is_empty())
}

fn choose_context(config: &Kubeconfig, selection: &Selection, place: &str) -> Result<String> {
    let known = || config.contexts.iter().map(|context| context.name.as_str());
    let choices = match list(known(), 8) {
        none if none.is_empty() => "Log in with `oc login`.".to_owned(),
        names => format!("Choose one with --context: {names}."),
    };
    match selection.context.as_ref().or(config.current_context.as_ref()) {
        None => Err(Error::usage(format!("kubeconfig {place} has no current-context")).remedy(choices)),
        Some(name) if known().any(|context| context == name) => Ok(name.clone()),
        Some(name) => Err(Error::usage(format!("kubeconfig {place} has no context {name}"))
            .remedy(closest(name, known()).map_or(choices, |near| format!("Did you mean {near}?")))),
    }
}

fn tune(config: &mut kube::Config, own_proxy: Option<String>) -> Result<(), String> {
    let is_local = config.cluster_url.host().is_some_and(is_loopback);
    let is_plain = config.cluster_url.scheme_str() == Some("http");

    // `proxy-url` always applies. HTTPS_PROXY, which kube has read, spares loopback and plain HTTP.
    let inherited = config.proxy_url.take().filter(|_| !is_local && !is_plain).map(|proxy| proxy.to_string());
    let proxy = own_proxy.or(inherited).map(|proxy| with_scheme(&proxy, "http").parse());
    config.proxy_url = proxy.transpose().map_err(|_| "proxy-url is not a URL")?;

    if is_plain && !is_local {
        config.auth_info = AuthInfo::default();
    }
    let auth = &mut config.auth_info;
    auth.token.take_if(|token| token.expose_secret().is_empty());
    if let Some(file) = auth.token_file.take() {
        match file::text(file.as_ref()) {
            Ok(token) => auth.token = Some(token.trim().into()),
            Err(_) if auth.token.is_some() => {}
            Err(error) => return Err(format!("tokenFile {file}: {error}")),
        }
    }
    // A block scalar or a paste leaves a line break at the end, and kube panics on one.
    auth.token = auth.token.take().map(|token| token.expose_secret().trim().into());
    if auth.token.as_ref().is_some_and(|token| token.expose_secret().contains(char::is_control)) {
        return Err("the token holds a line break".to_owned());
    }
    Ok(())
}

fn with_scheme(url: &str, scheme: &str) -> String {
    if url.contains("://") { url.to_owned() } else { format!("{scheme}://{url}") }
}

fn broken(place: impl std::fmt::Display, problem: &str) -> Error {
    Error::usage(format!("kubeconfig {place}: {problem}")).remedy(REMEDY)
}

pub fn problem(error: &KubeconfigError) -> String {
    match error {
        KubeconfigError::MissingClusterUrl => "the cluster has no `server`".to_owned(),
        KubeconfigError::ParseCertificates(_) => "certificate-authority is not PEM".to_owned(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests;
