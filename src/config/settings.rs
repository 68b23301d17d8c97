//! `settings.yaml`. Every field is optional, and flags win over it.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::StackitSettings;
use super::contexts::{ContextSettings, fits, fits_cluster};
use crate::model::input::env::Env;
use crate::model::input::options::Options;
use crate::model::input::yaml::{self, Problem};
use crate::model::text::error::{Error, Result};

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
    pub notify: super::Notify,
    readonly: bool,
    contexts: BTreeMap<String, ContextSettings>,
    groups: BTreeMap<String, Vec<String>>,
}

/// `settings.yaml`, or `settings.yml` if that is the one there. `None` if there is no settings folder.
pub fn settings_file(env: &Env) -> Result<Option<PathBuf>> {
    let Some(dir) = super::config_dir(env) else { return Ok(None) };
    let (yaml, yml) = (dir.join("settings.yaml"), dir.join("settings.yml"));
    let is_one_file = yaml.canonicalize().is_ok_and(|real| yml.canonicalize().is_ok_and(|it| it == real));
    match [&yaml, &yml].map(|path| path.symlink_metadata().is_ok()) {
        [true, true] if !is_one_file => {
            Err(Error::usage(format!("{} has both settings.yaml and settings.yml", dir.display()))
                .remedy("Move the settings into one of them, and remove the other."))
        }
        [false, true] => Ok(Some(yml)),
        _ => Ok(Some(yaml)),
    }
}

/// The file, or a folder above it, if that is a link to nothing.
fn dangling_link(path: &Path) -> Option<&Path> {
    path.ancestors().find(|part| part.is_symlink() && !part.exists())
}

impl Settings {
    /// Settings that cannot be read may say `readonly`, so only those that are not there count as empty.
    pub fn load(env: &Env) -> Result<Self> {
        let Some(path) = settings_file(env)? else { return Ok(Self::default()) };
        let file = path.display().to_string();
        let why = match (std::fs::File::open(&path).and_then(yaml::take_in), dangling_link(&path)) {
            (Ok(bytes), _) => return Self::parse(&file, &bytes),
            (Err(_), Some(link)) => format!("the link {} leads nowhere", link.display()),
            (Err(error), None) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            (Err(error), None) => error.to_string(),
        };
        Err(Problem::in_file(&file, format!("{why}. Repair or remove it")).into())
    }

    fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let document = yaml::read_one(file, bytes)?;
        if document.at("version").parse::<Option<u64>>()?.is_some_and(|version| version > VERSION) {
            return Err(document
                .error("version", "these settings are for a newer upkeel. Upgrade it")
                .into());
        }
        let settings: Self = document.parse()?;
        if settings.version == Some(0) {
            return Err(document.error("version", "there is no such version. Write `version: 1`").into());
        }
        for (name, field) in document.at("contexts").entries() {
            if name.contains('*')
                && settings.contexts.get(name).is_some_and(ContextSettings::describes_a_cluster)
            {
                let cure = "a pattern can set only readonly, colour and stackit. Put the rest under a context's whole name";
                return Err(field.error(cure).into());
            }
        }
        for (name, field) in document.at("groups").entries() {
            if settings.groups.get(name).is_some_and(Vec::is_empty) {
                return Err(field.error("this group is empty. List its contexts, or remove it").into());
            }
        }
        Ok(settings)
    }

    pub fn is_readonly(&self, context: &str) -> bool {
        self.readonly || self.entries(context).any(|(_, own)| own.readonly)
    }

    /// The names and patterns under `contexts` that say `readonly`.
    pub fn readonly_entries(&self) -> impl Iterator<Item = &str> {
        self.contexts.iter().filter(|(_, own)| own.readonly).map(|(name, _)| name.as_str())
    }

    pub fn colour(&self, context: &str) -> Option<&str> {
        self.closest(&[context.to_owned()], fits, |own| own.colour.as_ref()).map(|colour| colour.0.as_str())
    }

    /// For the contexts of one cluster, of which the first is in use. An entry for any of them beats a wider one.
    pub fn stackit(&self, contexts: &[String]) -> Option<&StackitSettings> {
        self.closest(contexts, fits_cluster, |own| own.stackit.as_ref())
    }

    /// The environment with the cluster's own STACKIT project and login, if it has any.
    pub fn environment(&self, contexts: &[String], env: &Env) -> Env {
        self.stackit(contexts).map_or_else(|| env.clone(), |own| own.applied_to(env))
    }

    /// Whether the context has an entry of its own that says something about its cluster.
    pub fn describes(&self, context: &str) -> bool {
        self.contexts.get(context).is_some_and(|own| own.describes_a_cluster() || own.stackit.is_some())
    }

    /// Each group's contexts and patterns.
    pub fn groups(&self) -> &BTreeMap<String, Vec<String>> {
        &self.groups
    }

    /// Of the entries that set it, the first context's own decides, then a whole name, then the longest pattern.
    fn closest<T>(
        &self,
        contexts: &[String],
        fits: fn(&str, &str) -> bool,
        setting: fn(&ContextSettings) -> Option<&T>,
    ) -> Option<&T> {
        let fitting = self
            .contexts
            .iter()
            .filter(|(name, _)| contexts.iter().any(|it| !it.is_empty() && fits(name, it)));
        let set = fitting.filter_map(|(name, own)| Some((name, setting(own)?)));
        let rank = |name: &String| {
            (contexts.first() == Some(name), contexts.contains(name), name.replace('*', "").len())
        };
        Some(set.max_by_key(|(name, _)| rank(name))?.1)
    }

    /// The entries under `contexts` that fit none of these names.
    pub fn strays<'a>(&'a self, contexts: &'a [&str]) -> impl Iterator<Item = &'a String> {
        self.contexts.keys().filter(|name| !contexts.iter().any(|context| fits(name, context)))
    }

    /// The entry that was most likely meant to give this context a project.
    pub fn misspelt_project<'a>(&'a self, context: &str, all: &'a [&str]) -> Option<&'a str> {
        let with_project = self.strays(all).filter(|name| self.contexts[*name].stackit.is_some());
        crate::model::text::closest(context, with_project.map(String::as_str))
    }

    fn entries<'a>(&'a self, context: &str) -> impl Iterator<Item = (&'a String, &'a ContextSettings)> {
        self.contexts.iter().filter(move |(name, _)| !context.is_empty() && fits(name, context))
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
        assert_eq!(
            (settings.colours, settings.ascii, settings.mouse, settings.bell),
            (Some(crate::config::Colours::Indexed), Some(true), Some(false), true)
        );
        assert_eq!(settings.colour("production"), Some("red"));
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
    fn any_fitting_entry_protects_a_context_and_the_closest_colours_it() {
        let text = "contexts:\n  '*': {colour: 208}\n  '*/prod/*': {readonly: true, color: red}\n  \
                    a/prod/b: {readonly: false, colour: '#ff00aa'}\n";
        let settings = Settings::parse("s", text.as_bytes()).unwrap();
        let names = ["lab", "x/prod/y", "a/prod/b", ""];
        assert_eq!(names.map(|name| settings.is_readonly(name)), [false, true, true, false]);
        assert_eq!(
            names.map(|name| settings.colour(name)),
            [Some("208"), Some("red"), Some("#ff00aa"), None]
        );
        assert!(settings.strays(&["lab", "x/prod/y"]).eq(["a/prod/b"]));
    }

    #[test]
    fn a_login_of_a_context_hides_the_environments_and_a_project_alone_keeps_it() {
        let text = "contexts:\n  'prod*': {stackit: {projectId: p}}\n  \
                    prod-eu: {stackit: {projectId: e, region: eu02, serviceAccountKeyPath: ~/e.json}}\n  \
                    lab: {stackit: {projectId: mine, serviceAccountKeyPath: keys/lab.json}}\n";
        let settings = Settings::parse("s", text.as_bytes()).unwrap();
        let env = Env::from_iter([
            ("HOME", "/home/me"),
            ("UPKEEL_CONFIG_DIR", "/settings"),
            ("STACKIT_PROJECT_ID", "mine"),
            ("STACKIT_SERVICE_ACCOUNT_TOKEN", "token"),
            ("UPKEEL_S3_SECRET_KEY", "s3"),
        ]);
        let names = [
            "STACKIT_PROJECT_ID",
            "STACKIT_REGION",
            "STACKIT_SERVICE_ACCOUNT_KEY_PATH",
            "STACKIT_SERVICE_ACCOUNT_TOKEN",
            "UPKEEL_S3_SECRET_KEY",
        ];
        for (context, values) in [
            ("other", ["mine", "", "", "token", "s3"]),
            ("prod-us", ["p", "", "", "token", ""]),
            ("prod-eu", ["e", "eu02", "/home/me/e.json", "", ""]),
            ("lab", ["mine", "", "/settings/keys/lab.json", "", "s3"]),
        ] {
            let own = settings.environment(&[context.to_owned()], &env);
            assert_eq!(names.map(|name| own.get(name).unwrap_or_default()), values, "{context}");
        }
    }

    #[test]
    fn a_cluster_keeps_its_project_under_any_of_its_contexts() {
        let text = "contexts:\n  '*': {stackit: {projectId: any}}\n  admin: {stackit: {projectId: prod}}\n  \
                    a: {stackit: {projectId: own}}\n";
        let settings = Settings::parse("s", text.as_bytes()).unwrap();
        let project = |contexts: [&str; 2]| {
            settings.stackit(&contexts.map(str::to_owned)).unwrap().project_id.0.clone()
        };
        assert_eq!([["shop/x/me", "admin"], ["a", "admin"], ["b", "c"]].map(project), ["prod", "own", "any"]);
        assert_eq!(settings.misspelt_project("admn", &["admn"]), Some("admin"));
        assert_eq!(settings.misspelt_project("admn", &["admn", "admin"]), None);
    }

    #[test]
    fn mistakes_name_the_line_and_field() {
        for (text, says) in [
            ("theme: x\nreadonyl: true\n", "readonly"),
            ("contexts:\n  lab: {colour: rde}\n", "not a colour"),
            ("contexts:\n  lab*: {expectNodes: [worker-1]}\n", "whole name"),
            ("groups:\n  prod: []\n", "group is empty"),
            ("contexts:\n  lab: {stackit: {region: eu01}}\n", "projectId"),
            ("contexts:\n  lab: {stackit: {projectId: a/b}}\n", "letters, digits and dashes"),
            (
                "contexts:\n  lab: {stackit: {projectId: a, serviceAccountKeyPath: '{\"id\": 1}'}}\n",
                "no path",
            ),
            ("version: 2\nnovel: true\n", "newer upkeel"),
            ("contexts:\n  lab:\n    expectNodes: [Worker_1]\n", "expectNodes"),
        ] {
            let message = Settings::parse("settings.yaml", text.as_bytes()).unwrap_err().to_string();
            assert!(message.contains("settings.yaml") && message.contains(says), "{message}");
        }
    }
}
