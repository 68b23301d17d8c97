//! `settings.yaml`. Every field is optional, and flags win over it.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use ipnet::IpNet;
use serde::Deserialize;

use crate::model::env::Env;
use crate::model::error::Result;
use crate::model::options::{ExpectedNode, Options};
use crate::model::yaml::{self, Problem};

const VERSION: u64 = 1;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    version: Option<u64>,
    pub theme: Option<String>,
    pub keymap: Option<String>,
    pub colours: Option<super::Colours>,
    pub ascii: Option<bool>,
    pub mouse: Option<bool>,
    pub bell: bool,
    readonly: bool,
    contexts: BTreeMap<String, ContextSettings>,
}

/// What is true of one cluster must not leak to another, so these have no global form.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct ContextSettings {
    readonly: bool,
    argocd_namespace: Option<String>,
    expect_nodes: Vec<ExpectedNode>,
    machine_networks: Vec<IpNet>,
}

impl Settings {
    pub fn load(env: &Env) -> Result<Self> {
        let Some(path) = super::config_dir(env).map(|dir| dir.join("settings.yaml")) else {
            return Ok(Self::default());
        };
        let file = path.display().to_string();
        match std::fs::read(&path) {
            Ok(bytes) => Self::parse(&file, &bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(Problem::in_file(&file, error.to_string()).into()),
        }
    }

    fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let document = yaml::read_one(file, bytes)?;
        if document.value()["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err(document
                .error("version", "these settings are for a newer upkeel. Upgrade it")
                .into());
        }
        let settings: Self = document.parse()?;
        if settings.version == Some(0) {
            return Err(document.error("version", "there is no such version. Write `version: 1`").into());
        }
        Ok(settings)
    }

    pub fn is_readonly(&self, context: &str) -> bool {
        self.readonly || self.contexts.get(context).is_some_and(|own| own.readonly)
    }

    pub fn complete(&self, context: &str, mut options: Options) -> Options {
        if let Some(own) = self.contexts.get(context).cloned() {
            options.argocd_namespace = options.argocd_namespace.or(own.argocd_namespace);
            options.machine_networks.extend(own.machine_networks);
            let flagged: Vec<_> = options.expected_nodes.iter().map(|node| node.name.clone()).collect();
            options
                .expected_nodes
                .extend(own.expect_nodes.into_iter().filter(|node| !flagged.contains(&node.name)));
        }
        options
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_1_sample_opens_whole() {
        let settings = Settings::parse("s", include_bytes!("../../tests/samples/settings-v1.yaml")).unwrap();
        assert_eq!(
            (settings.theme.as_deref(), settings.keymap.as_deref()),
            (Some("default"), Some("default"))
        );
        assert!(settings.is_readonly("production") && !settings.is_readonly("lab"));
        let flags =
            Options { expected_nodes: vec!["worker-3=10.0.0.99".parse().unwrap()], ..Options::default() };
        let options = settings.complete("lab", flags);
        assert_eq!(options.argocd_namespace.as_deref(), Some("argocd"));
        assert_eq!(options.machine_networks, ["10.0.0.0/24".parse().unwrap()]);
        assert_eq!(
            options.expected_nodes,
            ["worker-3=10.0.0.99".parse().unwrap(), "worker-4".parse().unwrap()]
        );
        assert!(settings.complete("production", Options::default()).expected_nodes.is_empty());
    }

    #[test]
    fn mistakes_name_the_line_and_field() {
        for (text, says) in [
            ("theme: x\nreadonyl: true\n", "readonly"),
            ("version: 2\nnovel: true\n", "newer upkeel"),
            ("contexts:\n  lab:\n    expectNodes: [Worker_1]\n", "expectNodes"),
        ] {
            let message = Settings::parse("settings.yaml", text.as_bytes()).unwrap_err().to_string();
            assert!(message.contains("settings.yaml") && message.contains(says), "{message}");
        }
    }
}
