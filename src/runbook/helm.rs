//! Charts, through the user's `helm`. A release's state is read from its records, with no `helm` at all.

use std::path::Path;

use serde_json::Value;

use super::checklist::{Assessment, fail, pass, warn};
use super::steps;
use super::system::System;
use crate::model::objects::k8s::SECRET;
use crate::model::plans::command::Command;
use crate::model::plans::manifest::{CREATED_BY, created_by};
use crate::model::plans::op::Step;
use crate::model::text::error::{Error, Result};
use crate::model::text::hidden::Hidden;

const OLDEST: [u32; 3] = [3, 18, 0];
/// Helm's own limit covers the wait, but not the pull or the hooks.
const SLACK_SECONDS: u64 = 300;

#[derive(Debug, Clone, Default)]
pub struct Chart {
    pub release: String,
    pub namespace: String,
    /// An `oci://` reference, a path, or a name in `repo`.
    pub chart: String,
    pub repo: Option<String>,
    pub version: Option<String>,
    /// YAML texts. Later ones win.
    pub values: Vec<Hidden>,
    /// A Docker `config.json`, so that the user's own Helm logins stay as they are.
    pub registry_config: Option<Hidden>,
    pub flags: Vec<String>,
    /// Struck from what Helm prints.
    pub secrets: Vec<Hidden>,
}

/// The newest record of a release, whose `status` label is its state.
pub fn record<'a>(system: &System<'a>, namespace: &str, release: &str) -> Result<Option<&'a Value>> {
    let records = system.list_metadata(&SECRET, namespace, &format!("owner=helm,name={release}"))?;
    let revision = |record: &&Value| record["metadata"]["labels"]["version"].as_str()?.parse::<u32>().ok();
    Ok(records.iter().max_by_key(revision))
}

impl Chart {
    /// None for a release that is deployed: an install never upgrades.
    pub fn steps(&self, system: &System, summary: String, owner: &str, seconds: u64) -> Result<Vec<Step>> {
        let Self { release, namespace, .. } = self;
        let record = record(system, namespace, release)?;
        let status = record.and_then(|record| record["metadata"]["labels"]["status"].as_str());
        let mut steps = Vec::new();
        match record.zip(status) {
            Some((_, "deployed")) => return Ok(steps),
            // A killed Helm leaves this record, and refuses to go on while it is there.
            Some((record, status)) if status.starts_with("pending") && created_by(record) == Some(owner) => {
                let summary = format!("Clear the interrupted Helm operation on {release}");
                steps.push(Step { summary, ..steps::delete(record) });
            }
            Some((_, status)) if status.starts_with("pending") || status == "uninstalling" => {
                return Err(Error::failed(format!("Helm release {namespace}/{release} is {status}"))
                    .remedy(format!("Wait for it, or look with `helm history {release} -n {namespace}`.")));
            }
            _ => {}
        }
        let command = self.command(&["upgrade", "--install"]).on_cluster().within(seconds + SLACK_SECONDS);
        let command = command
            .args(["--kube-context", &system.cx.target.context, "--create-namespace", "--wait"])
            .args(["--timeout", &format!("{seconds}s"), "--labels", &format!("{CREATED_BY}={owner}")]);
        steps.push(steps::run(summary, command));
        Ok(steps)
    }

    pub fn is_of(&self, system: &System, owner: &str) -> Result<bool> {
        Ok(record(system, &self.namespace, &self.release)?.and_then(created_by) == Some(owner))
    }

    /// None unless this install made the release.
    pub fn removal(&self, system: &System, owner: &str, seconds: u64) -> Result<Option<Step>> {
        let Self { release, namespace, .. } = self;
        let command = Command::new("helm", ["uninstall", release, "--namespace", namespace, "--wait"])
            .args(["--kube-context", &system.cx.target.context, "--timeout", &format!("{seconds}s")]);
        let step = steps::run(
            format!("Uninstall chart {release}"),
            command.on_cluster().within(seconds + SLACK_SECONDS),
        );
        Ok(self.is_of(system, owner)?.then_some(step))
    }

    pub fn render(&self, dir: &Path) -> Step {
        let dir = dir.join(&self.release).display().to_string();
        let command = self.command(&["template"]).args(["--include-crds", "--output-dir", &dir]);
        steps::run(format!("Render chart {}", self.release), command)
    }

    fn command(&self, verb: &[&str]) -> Command {
        let mut command = Command::new("helm", verb.iter().copied()).hiding(self.secrets.clone());
        command = command.args([&self.release, &self.chart, "--namespace", &self.namespace]);
        for (flag, value) in [("--repo", &self.repo), ("--version", &self.version)] {
            command = command.args(value.iter().flat_map(|value| [flag, value]));
        }
        for (index, values) in self.values.iter().enumerate() {
            command = command.file("--values", &format!("values-{}.yaml", index + 1), values.clone());
        }
        if let Some(config) = &self.registry_config {
            command = command.file("--registry-config", "registry.json", config.clone());
        }
        command.args(&self.flags)
    }
}

pub fn check(system: &System) -> Assessment {
    if system.program("helm").is_ok_and(|path| path.is_none()) {
        return fail("helm is not on PATH. Install Helm 3.18 or newer");
    }
    match system.output(Command::new("helm", ["version", "--short"])).map(version_in) {
        Ok(Some(found)) if found < OLDEST => {
            fail(format!("{} is too old. Install Helm 3.18 or newer", dotted(found)))
        }
        Ok(Some(found)) => pass(dotted(found)),
        Ok(None) => warn("`helm version` prints no version"),
        Err(error) => fail(error.to_string()),
    }
}

/// The first `1.2.3` in a program's output.
pub fn version_in(text: &str) -> Option<[u32; 3]> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').find_map(|word| {
        let mut parts = word.split('.').map(|part| part.parse().ok());
        Some([parts.next()??, parts.next()??, parts.next()??])
    })
}

pub fn dotted([major, minor, patch]: [u32; 3]) -> String {
    format!("{major}.{minor}.{patch}")
}
