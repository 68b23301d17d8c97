//! `config`: where upkeel keeps things, and the values in force. It contacts nothing and runs no plugin.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::output::{Output, aligned};
use crate::app::{Mode, Setup};
use crate::config::{self, Appearance};
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::redact::without_login;
use crate::model::text::{Line, Tone, closest};

pub fn show(setup: &Setup, appearance: &Appearance, out: Output) -> Result<Exit> {
    let contexts = setup.contexts()?;
    let names: Vec<_> = contexts.iter().map(|known| known.target.context.as_str()).collect();
    let current = contexts.iter().find(|known| known.is_current);
    if let (None, Some(name)) = (current, &setup.selection.context) {
        let remedy = closest(name, names).map(|near| format!("Did you mean {near}?"));
        return Err(Error { remedy, ..Error::usage(format!("the kubeconfig has no context {name}")) });
    }
    let context = current.map_or("", |known| &known.target.context);
    let options = setup.settings.complete(context, setup.options.clone());
    let nodes = options.expected_nodes.iter().map(|node| match node.ip {
        Some(ip) => format!("{}={ip}", node.name),
        None => node.name.clone(),
    });
    let (own, state) = (config::config_dir(&setup.env), config::state_dir(&setup.env).ok());
    let inside = |dir: &Option<PathBuf>, name| dir.as_ref().map(|dir| dir.join(name).display().to_string());
    let variable = |name| setup.env.get(name);
    let data = json!({
        "paths": {
            "settings": config::settings_file(&setup.env)?.map(|file| file.display().to_string()),
            "themes": inside(&own, "themes"),
            "keymaps": inside(&own, "keymaps"),
            "journal": inside(&state, "journal"),
            "installs": inside(&state, "installs"),
            "logs": inside(&state, "logs"),
            "kubeconfig": setup.kubeconfig_files().iter().map(|file| file.display().to_string()).collect::<Vec<_>>(),
        },
        "console": {
            "theme": appearance.theme.as_deref().unwrap_or("default"),
            "keymap": appearance.keymap.as_deref().unwrap_or("default"),
            "colours": appearance.colours.to_string(),
            "ascii": appearance.ascii,
            "mouse": appearance.mouse,
            "bell": appearance.bell,
        },
        "cluster": {
            "context": current.map(|known| &known.target.context),
            "server": current.map(|known| &known.target.server),
            "user": current.map(|known| &known.target.user),
            "readonly": setup.mode == Mode::ReadOnly || setup.settings.is_readonly(context),
            "colour": setup.settings.colour(context),
            "namespace": options.namespace,
            "argocdNamespace": options.argocd_namespace,
            "expectNodes": nodes.collect::<Vec<_>>(),
            "machineNetworks": options.machine_networks,
            "stackitProject": setup.settings.stackit(&setup.connection(context).contexts).map(|own| &own.project_id.0),
        },
        "groups": setup.settings.groups(),
        "network": {
            "caFile": variable("UPKEEL_CA_FILE"),
            "proxy": setup.env.first(&["UPKEEL_PROXY", "HTTPS_PROXY", "https_proxy"]).map(without_login),
            "dnsServer": variable("UPKEEL_DNS_SERVER"),
        },
    });
    out.result(|| data.clone(), || lines(&data));
    // A misspelt name would leave a cluster writable in silence.
    out.say(setup.settings.strays(&names).map(|stray| {
        let hint = closest(stray, names.iter().copied()).map(|near| format!(" Did you mean {near}?"));
        let text = format!(
            "The settings' entry {stray} fits no context of this kubeconfig.{}",
            hint.unwrap_or_default()
        );
        Line::check(Tone::Warn, text)
    }));
    Ok(Exit::Done)
}

fn lines(data: &Value) -> Vec<Line> {
    let entries = |value: &Value| value.as_object().cloned().unwrap_or_else(Map::new);
    let mut rows = Vec::new();
    for (section, fields) in entries(data).into_iter().filter(|(_, fields)| !entries(fields).is_empty()) {
        rows.push(vec![Line::heading(&section)]);
        for (name, value) in entries(&fields) {
            let is_absent =
                section == "paths" && value.as_str().is_some_and(|path| !PathBuf::from(path).exists());
            let shown = match words(&value) {
                none if none.is_empty() => Line::toned(Tone::Dim, "none"),
                text => Line::from(text).and(Tone::Dim, if is_absent { "  (not there yet)" } else { "" }),
            };
            rows.push(vec![format!("  {name}").into(), shown]);
        }
    }
    aligned(rows)
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
