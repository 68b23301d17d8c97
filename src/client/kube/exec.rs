//! Exec credential plugins. kube would run one three times at the start, and later over the console's screen.

use std::process::Stdio;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use kube::config::{AuthInfo, ExecConfig, ExecInteractiveMode};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;

use crate::client::process::detached;
use crate::model::input::env::Env;
use crate::model::input::yaml;
use crate::model::text::error::{Error, Result};
use crate::model::text::redact;

const UNATTENDED_TIMEOUT: Duration = Duration::from_secs(60);
/// A plugin that takes longer most likely waits for a login in a browser.
const DETACHED_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interaction {
    /// The plugin may print, and may prompt if standard input is a terminal.
    Allowed,
    /// It has no terminal, but may open a browser.
    Never,
    /// It has no terminal and no display at all.
    Detached,
}

impl Interaction {
    /// For the logins after the first.
    pub(super) fn later(self) -> Self {
        if self == Self::Allowed { Self::Never } else { self }
    }
}

#[derive(Deserialize)]
struct ExecCredential {
    status: Credential,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Credential {
    token: Option<SecretString>,
    client_certificate_data: Option<String>,
    client_key_data: Option<String>,
    expiration_timestamp: Option<Timestamp>,
}

impl Credential {
    fn without_empty_fields(self) -> Self {
        let token = self.token.map(|token| token.expose_secret().trim().to_owned());
        Self {
            // kube panics on a token that does not fit in a header.
            token: token
                .filter(|token| !token.is_empty() && !token.contains(char::is_control))
                .map(Into::into),
            client_certificate_data: self.client_certificate_data.filter(|pem| !pem.is_empty()),
            client_key_data: self.client_key_data.filter(|pem| !pem.is_empty()),
            ..self
        }
    }
}

/// Replaces the user's plugin with the credential that it prints, and returns when that expires.
pub async fn resolve(auth: &mut AuthInfo, env: &Env, interaction: Interaction) -> Result<Option<Timestamp>> {
    let expires = ask_plugin(auth, env, interaction).await?;
    let secrets = [&auth.token, &auth.password, &auth.client_key_data].into_iter().flatten();
    secrets.for_each(|secret| redact::remember(secret.expose_secret()));
    auth.auth_provider.iter().for_each(|provider| redact::remember_fields(&json!(provider.config)));
    Ok(expires)
}

async fn ask_plugin(auth: &mut AuthInfo, env: &Env, interaction: Interaction) -> Result<Option<Timestamp>> {
    let has_credential = auth.token.is_some() || auth.client_key.is_some() || auth.client_key_data.is_some();
    let Some(plugin) = auth.exec.take().filter(|_| !has_credential) else { return Ok(None) };
    let credential = run(&plugin, env, interaction).await?;
    auth.token = credential.token;
    auth.client_certificate_data = credential.client_certificate_data.map(|pem| BASE64_STANDARD.encode(pem));
    auth.client_key_data = credential.client_key_data.map(|pem| BASE64_STANDARD.encode(pem).into());
    Ok(credential.expiration_timestamp)
}

async fn run(plugin: &ExecConfig, env: &Env, interaction: Interaction) -> Result<Credential> {
    let program = plugin.command.as_deref().unwrap_or_default();
    let failed =
        |why: &str| Error::cannot_tell(format!("the kubeconfig's credential plugin {program} {why}"));
    let (may_print, is_detached) =
        (interaction == Interaction::Allowed, interaction == Interaction::Detached);
    let open_it = "To log in, open this cluster from the fleet, or name it with --context.";
    let may_prompt = may_print
        && plugin.interactive_mode != Some(ExecInteractiveMode::Never)
        && std::io::IsTerminal::is_terminal(&std::io::stdin());
    if plugin.interactive_mode == Some(ExecInteractiveMode::Always) && !may_prompt {
        let remedy = if is_detached { open_it } else { "Start upkeel again in a terminal." };
        return Err(failed("needs the terminal").remedy(remedy));
    }
    let mut info = json!({"apiVersion": plugin.api_version, "kind": "ExecCredential", "spec": {"interactive": may_prompt}});
    if let Some(cluster) = &plugin.cluster {
        info["spec"]["cluster"] = json!(cluster);
    }
    let own_env = plugin.env.iter().flatten().filter_map(|var| Some((var.get("name")?, var.get("value")?)));
    let hint = plugin.install_hint.as_deref().unwrap_or("Install it, or correct `exec.command`.").trim();
    let not_started = |error: std::io::Error| failed(&format!("did not start: {error}")).remedy(hint);
    let mut command = match may_print {
        true => tokio::process::Command::new(program),
        false => detached::command(program).map_err(not_started)?,
    };
    command.args(plugin.args.iter().flatten()).envs(env.vars()).envs(own_env);
    if is_detached {
        detached::hide_desktop(&mut command);
    }
    let child = command
        .env("KUBERNETES_EXEC_INFO", info.to_string())
        .stdin(if may_prompt { Stdio::inherit() } else { Stdio::null() })
        .stderr(if may_print { Stdio::inherit() } else { Stdio::null() })
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .map_err(not_started)?;
    let limit = match interaction {
        Interaction::Allowed => Duration::MAX,
        Interaction::Never => UNATTENDED_TIMEOUT,
        Interaction::Detached => DETACHED_TIMEOUT,
    };
    let run_it = if is_detached { open_it } else { "Run it by hand to see why." };
    let output = tokio::time::timeout(limit, child.wait_with_output()).await;
    let output = output.map_err(|_| failed("did not finish").remedy(run_it))?;
    let output = output.map_err(|error| failed(&format!("failed: {error}")))?;
    if !may_print && output.status.code() == Some(detached::NOT_STARTED.into()) {
        return Err(failed("did not start").remedy(hint));
    }
    if !output.status.success() {
        return Err(failed(&format!("failed ({})", output.status)).remedy(run_it));
    }
    // kubectl takes YAML as well as JSON.
    let printed = yaml::read_one(program, &output.stdout).and_then(|reply| reply.parse::<ExecCredential>());
    printed
        .ok()
        .map(|reply| reply.status.without_empty_fields())
        .filter(|credential| credential.token.is_some() || credential.client_key_data.is_some())
        .ok_or_else(|| failed("printed no ExecCredential").remedy(run_it))
}
