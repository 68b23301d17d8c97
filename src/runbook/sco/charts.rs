//! The chart plan: the user's list of charts for `--bootstrap helm`. The vendor's own list is not public.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::files::{Files, host};
use super::survey::Component;
use crate::model::input::options::is_dns_name;
use crate::model::input::yaml::{Document, Problem, to_yaml};
use crate::model::text::error::Result;
use crate::model::text::hidden::Hidden;
use crate::runbook::helm::Chart;
use crate::runbook::inputs::{Inputs, has_placeholder};

const VERSION: &str = "upkeel/v1";
const LONGEST_RELEASE_NAME: usize = 53;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Entry {
    release: String,
    namespace: String,
    chart: String,
    repo: Option<String>,
    version: Option<String>,
    pub provides: Option<Component>,
    #[serde(default)]
    values: Map<String, Value>,
    /// Whether the environment file is passed as values too.
    #[serde(default)]
    environment_values: bool,
    /// The value that takes the text of `--trusted-ca`.
    pub trusted_ca_value: Option<String>,
    #[serde(default)]
    plain_http: bool,
    ca_file: Option<String>,
}

pub fn problems(plan: &Document) -> Vec<Problem> {
    let mut problems = plan.root().unknown_keys(&["apiVersion", "kind", "charts"]);
    if plan.at("apiVersion").text() != Some(VERSION) {
        problems.push(
            plan.error("apiVersion", format!("this upkeel reads chart plans of {VERSION}. Write that")),
        );
    }
    if plan.at("charts").items().is_empty() {
        problems.push(plan.error("charts", "no chart is listed. Write a list of them"));
    }
    let mut releases = Vec::new();
    for field in plan.at("charts").items() {
        let entry = match field.parse::<Entry>() {
            Ok(entry) => entry,
            Err(problem) => {
                problems.push(problem);
                continue;
            }
        };
        let mut require = |key: &str, holds: fn(&str) -> bool, message: &str| {
            if field.key(key).text().is_some_and(|text| !holds(text) && !has_placeholder(text)) {
                problems.push(field.key(key).error(message));
            }
        };
        let is_release = |name: &str| is_dns_name(name) && name.len() <= LONGEST_RELEASE_NAME;
        require("release", is_release, "write up to 53 lower-case letters, digits and '-'");
        require("namespace", is_dns_name, "write lower-case letters, digits and '-'");
        for key in ["chart", "repo", "version"] {
            let is_word = |text: &str| !text.is_empty() && !text.starts_with('-');
            require(key, is_word, "it is empty, or Helm would take it for a flag. Correct it");
            let has_no_login = |text: &str| !host(text).contains('@');
            require(
                key,
                has_no_login,
                "a login here would show in Helm's arguments. Put it in the registry file",
            );
        }
        if entry.version.is_none() && entry.chart.starts_with("oci://") {
            problems.push(field.key("version").warning("with no version, Helm takes the newest. Pin one"));
        }
        if releases.contains(&(entry.release.clone(), entry.namespace.clone())) {
            problems.push(field.key("release").error("this release is listed twice. Rename or remove one"));
        }
        releases.push((entry.release, entry.namespace));
    }
    problems
}

/// The charts of all plans in their order, but with those that provide no prerequisite last.
pub fn read(plans: &[Document], files: &Files, inputs: &Inputs) -> Result<Vec<(Entry, Chart)>> {
    let mut charts: Vec<(Entry, Chart)> = Vec::new();
    for plan in plans {
        for entry in plan.at("charts").parse::<Vec<Entry>>()? {
            let chart = entry.chart(plan, files, inputs);
            // The file of `--extra-charts` may lie in the folder of `-f` too.
            if !charts
                .iter()
                .any(|(_, known)| (&known.release, &known.namespace) == (&chart.release, &chart.namespace))
            {
                charts.push((entry, chart));
            }
        }
    }
    charts.sort_by_key(|(entry, _)| entry.provides.is_none());
    Ok(charts)
}

impl Entry {
    fn chart(&self, plan: &Document, files: &Files, inputs: &Inputs) -> Chart {
        let path = |path: &str| inputs.path(plan, path).display().to_string();
        let login = files.login();
        let at_registry = login.as_ref().filter(|login| login.host() == host(&self.chart));
        let mut flags = Vec::new();
        if self.plain_http || at_registry.is_some_and(|login| login.url.starts_with("http://")) {
            flags.push("--plain-http".to_owned());
        }
        flags.extend(self.ca_file.iter().flat_map(|file| ["--ca-file".to_owned(), path(file)]));
        if let Some((key, file)) = self.trusted_ca_value.as_ref().zip(inputs.flag("trusted-ca")) {
            flags.extend(["--set-file".to_owned(), format!("{key}={file}")]);
        }
        let environment = files.environment_values().filter(|_| self.environment_values);
        let own = (!self.values.is_empty()).then(|| self.values.clone().into());
        let is_local = ["./", "../", "~/"].iter().any(|start| self.chart.starts_with(start));
        Chart {
            release: self.release.clone(),
            namespace: self.namespace.clone(),
            chart: if is_local { path(&self.chart) } else { self.chart.clone() },
            repo: self.repo.clone(),
            version: self.version.clone(),
            values: environment.iter().chain(&own).map(|values| Hidden::new(to_yaml(values))).collect(),
            registry_config: at_registry.map(|login| login.docker_config()),
            flags,
            secrets: files.passwords(),
        }
    }
}
