//! The vendor's `ksp`, as far as its documents describe it: `version`, and `up` for the prerequisites.

use std::{fs, sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{Call, Outcome};
use crate::demo::{World, json::Fields, outside::registry, write_file};

const PER_CHART: Duration = Duration::from_millis(350);
const CHARTS: [(&str, &str); 5] = [
    ("argocd", "instance"),
    ("crossplane", "core"),
    ("crossplane", "provider-kubernetes"),
    ("crossplane", "functions"),
    ("crossplane", "ksp-system"),
];

pub async fn run(world: Arc<World>, call: Call) -> Outcome {
    match call.args.first().map(String::as_str) {
        Some("version") => return Ok("ksp v2.8.1\n".to_owned()),
        Some("up") => {}
        _ => return Err("the demo's ksp knows only `up` and `version`".to_owned()),
    }
    if let Some(dir) = call.flag("--dry-run") {
        let render = |(_, chart)| {
            write_file(&call.cwd.join(dir).join(format!("{chart}.yaml")), "# Simulated by the demo.\n")
        };
        return CHARTS
            .into_iter()
            .try_for_each(render)
            .map(|()| String::new())
            .map_err(|error| error.to_string());
    }
    // The vendor's guide runs `ksp up --dev-mode` with no file at all.
    let url = call.flag("--registry-secret").map(|file| log_in(&call, file)).transpose()?;
    for (file, section) in CHARTS {
        tokio::time::sleep(PER_CHART).await;
        world.play(file, section, &json!({}))?;
    }
    if let Some(url) = url {
        world.play("argocd", "credential", &json!({"url": url}))?;
    }
    Ok("Prerequisites installed\n".to_owned())
}

/// The charts' URL of a registry file whose login is right.
fn log_in(call: &Call, file: &str) -> Result<String, String> {
    let text = fs::read_to_string(call.cwd.join(file)).map_err(|error| error.to_string())?;
    let login: Value = serde_saphyr::from_str(&text).map_err(|_| "the registry file is not YAML")?;
    let passwords = [login.text("/registry/token"), login.text("/registry/password")];
    let password = passwords.into_iter().find(|password| !password.is_empty()).unwrap_or_default();
    if !registry::accepts(login.text("/registry/username"), password) {
        return Err("Error: logging in to ghcr.io: 401 Unauthorized".to_owned());
    }
    Ok(login.text("/registry/gitopsChartsUrl").to_owned())
}
