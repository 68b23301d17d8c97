//! STACKIT's cloud controller manager and CSI driver: their names, their versions and what they mount.

use serde::Deserialize;
use serde_json::Value;

use super::crossplane::repository;
use super::k8s::rbac::Binding;
use super::k8s::workload::Workload;
use super::k8s::{CONFIG_MAP, DAEMON_SET, DEPLOYMENT, ROLE_BINDING, SECRET};
use crate::model::input::yaml;
use crate::model::text::json::{items, text};
use crate::model::text::redact;
use crate::model::world::context::Context;
use crate::model::world::feed::Feed;
use crate::model::world::mask;
use crate::model::world::object::{Kind, With};

pub const SYSTEM_NAMESPACE: &str = "kube-system";
pub const CSI_NAMESPACE: &str = "stackit-csi-driver";
pub const CCM: &str = "stackit-cloud-controller-manager";
pub const CSI_CONTROLLER: &str = "csi-stackit-controllerplugin";
pub const CSI_NODE: &str = "csi-stackit-nodeplugin";
pub const CSI_DRIVER: &str = "block-storage.csi.stackit.cloud";
/// The last part of each image's repository.
pub const CCM_IMAGE: &str = "cloud-controller-manager";
pub const CSI_IMAGE: &str = "stackit-csi-plugin";
pub const CLOUD_SECRET: &str = "stackit-cloud-secret";
pub const CLOUD_CONFIG: &str = "stackit-cloud-config";
pub const KEY_FILE: &str = "sa_key.json";
pub const CONFIG_FILE: &str = "cloud.yaml";
pub const CONFIG_FLAG: &str = "--cloud-config";
pub const NODE_SCC: &str = "privileged";
pub const PROJECT_FIELD: [&str; 2] = ["global", "projectId"];
pub const REGION_FIELD: [&str; 2] = ["global", "region"];
pub const NETWORK_FIELD: [&str; 2] = ["loadBalancer", "networkId"];

/// The Deployments of this name, in any namespace.
pub fn deployments(name: &str) -> Feed<With<ProviderWorkload>> {
    Feed::watch("cloud-provider/deployments", DEPLOYMENT).only(name)
}

pub fn node_plugins() -> Feed<With<ProviderWorkload>> {
    Feed::watch("cloud-provider/daemonsets", DAEMON_SET).only(CSI_NODE)
}

pub fn all_files(kind: &Kind) -> Feed<With<Files>> {
    Feed::watch(format!("cloud-provider/{}s", kind.qualified()), kind.clone())
}

/// The Secret or ConfigMap of this name.
pub fn files(kind: &Kind, namespace: &str, name: &str) -> Feed<With<Files>> {
    all_files(kind).within(namespace).only(name)
}

pub fn role_bindings() -> Feed<With<Binding>> {
    Feed::watch("cloud-provider/rolebindings", ROLE_BINDING)
}

/// The minor in `v1.34.11`, `v1.34.2+abc` or `release-v1.34`.
pub fn minor(version: &str) -> Option<u32> {
    let rest = version.trim_start_matches("release-").trim_start_matches('v').strip_prefix("1.")?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

pub fn kubernetes_minor(cx: &Context) -> Option<u32> {
    minor(cx.read(&super::k8s::identity::feed()).iter().next()?.kubernetes_version.as_deref()?)
}

pub fn tag(image: &str) -> Option<&str> {
    image[repository(image).len()..].strip_prefix(':')?.split('@').next()
}

pub fn runs(container: &Value, image_name: &str) -> bool {
    repository(text(&container["image"])).rsplit('/').next() == Some(image_name)
}

fn words(container: &Value) -> impl Iterator<Item = &str> {
    items(&container["command"]).chain(items(&container["args"])).flat_map(|arg| text(arg).split_whitespace())
}

pub fn has_config_flag(container: &Value) -> bool {
    let words: Vec<&str> = words(container).collect();
    let has_value = |(at, word): (usize, &&str)| match word.strip_prefix(CONFIG_FLAG) {
        Some("") => words.get(at + 1).is_some_and(|next| !next.starts_with('-')),
        Some(rest) => rest.len() > 1 && rest.starts_with('='),
        None => false,
    };
    words.iter().enumerate().any(has_value)
}

/// Adds the flag, in place of one with no value.
pub fn pass_config(container: &mut Value, path: &str) {
    let kept = items(&container["args"]).filter(|arg| text(arg).trim_end_matches('=') != CONFIG_FLAG);
    container["args"] = kept.cloned().chain([format!("{CONFIG_FLAG}={path}").into()]).collect();
}

/// Where a container of this pod finds `cloud.yaml`.
pub fn config_path(pod: &Value, container: &Value) -> Option<String> {
    let maps: Vec<&Value> = items(&pod["volumes"]).filter(|volume| volume["configMap"].is_object()).collect();
    let named = maps.iter().find(|volume| volume["configMap"]["name"] == CLOUD_CONFIG);
    let volume = named.or(maps.first().filter(|_| maps.len() == 1))?;
    let file = match volume["configMap"]["items"].as_array() {
        Some(chosen) => text(&chosen.iter().find(|item| item["key"] == CONFIG_FILE)?["path"]),
        None => CONFIG_FILE,
    };
    let mount = items(&container["volumeMounts"]).find(|mount| mount["name"] == volume["name"])?;
    let folder = text(&mount["mountPath"]).trim_end_matches('/');
    match mount["subPath"].as_str() {
        Some(only) => (only == file).then(|| folder.to_owned()),
        None => Some(format!("{folder}/{file}")),
    }
}

/// The Secrets and ConfigMaps without which a pod cannot start.
pub fn mounted(pod: &Value) -> Vec<(Kind, String)> {
    let source = |volume: &Value| {
        let sources = [(SECRET, &volume["secret"], "secretName"), (CONFIG_MAP, &volume["configMap"], "name")];
        let (kind, source, key) = sources.into_iter().find(|(_, source, _)| source.is_object())?;
        (source["optional"] != true).then(|| (kind, text(&source[key]).to_owned()))
    };
    items(&pod["volumes"]).filter_map(source).collect()
}

pub fn account_of(pod: &Value) -> &str {
    pod["serviceAccountName"].as_str().or(pod["serviceAccount"].as_str()).unwrap_or("default")
}

/// A Deployment or DaemonSet of the provider.
#[derive(Debug, Clone)]
pub struct ProviderWorkload {
    pub workload: Workload,
    pub account: String,
    pub mounts: Vec<(Kind, String)>,
    /// The provider's own, among the sidecars.
    pub image: String,
    /// The name of the file that it reads its key from.
    pub key_file: Option<String>,
    pub has_config_flag: bool,
    /// Its containers as they are, and with the missing flag. A patch holds them whole and is journalled,
    /// so there is none if they hold a secret.
    pub flag_patch: Option<(Value, Value)>,
}

impl From<&Value> for ProviderWorkload {
    fn from(object: &Value) -> Self {
        let pod = &object["spec"]["template"]["spec"];
        let at =
            items(&pod["containers"]).position(|it| runs(it, CCM_IMAGE) || runs(it, CSI_IMAGE)).unwrap_or(0);
        let container = &pod["containers"][at];
        let key_path = items(&container["env"]).find(|it| it["name"] == "STACKIT_SERVICE_ACCOUNT_KEY_PATH");
        let has_config_flag = has_config_flag(container);
        Self {
            workload: Workload::deserialize(object).unwrap_or_default(),
            account: account_of(pod).to_owned(),
            mounts: mounted(pod),
            image: text(&container["image"]).to_owned(),
            key_file: key_path.and_then(|it| it["value"].as_str()?.rsplit('/').next()).map(str::to_owned),
            has_config_flag,
            flag_patch: if has_config_flag { None } else { flag_patch(pod, at) },
        }
    }
}

fn flag_patch(pod: &Value, at: usize) -> Option<(Value, Value)> {
    let before = &pod["containers"];
    let mut shown = before.clone();
    mask::object(&mut shown);
    let mut variables = items(before).flat_map(|container| items(&container["env"]));
    let has_key = variables.any(|it| it["value"].is_string() && text(&it["name"]).ends_with("_KEY"));
    // A shell would not pass a further argument on.
    if shown != *before || has_key || words(&before[at]).any(|word| word == "-c") {
        return None;
    }
    let (mut after, path) = (before.clone(), config_path(pod, &before[at])?);
    pass_config(after.get_mut(at)?, &path);
    Some((before.clone(), after))
}

/// The names of the files in a Secret or ConfigMap, and the text of a ConfigMap's `cloud.yaml`.
#[derive(Debug, Clone)]
pub struct Files {
    pub names: Vec<String>,
    pub cloud_config: Option<String>,
}

impl From<&Value> for Files {
    fn from(object: &Value) -> Self {
        // The items of a list lack their kind, and only a Secret has a type.
        let config = object["data"][CONFIG_FILE].as_str().filter(|_| object["type"].is_null());
        Self {
            names: object["data"].as_object().into_iter().flat_map(|data| data.keys().cloned()).collect(),
            cloud_config: config.map(|text| redact::text(text).into_owned()),
        }
    }
}

pub fn parse_config(text: &str) -> Option<Value> {
    Some(yaml::read_one(CONFIG_FILE, text.as_bytes()).ok()?.into_value()).filter(Value::is_object)
}

/// A field of `cloud.yaml`, unless it is empty or still a `<placeholder>`.
pub fn setting<'a>(config: &'a Value, [section, key]: [&str; 2]) -> Option<&'a str> {
    config[section][key].as_str().filter(|value| !value.trim().is_empty() && !value.starts_with('<'))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn versions_and_tags() {
        let minors = ["v1.34.11", "v1.34.2+abc", "release-v1.34", "1.34"].map(minor);
        assert_eq!(minors, [Some(34); 4]);
        assert_eq!(["latest", "v2.1.0", "v1.", ""].map(minor), [None; 4]);
        assert_eq!(tag("host:5000/a/b:v1.2@sha256:0f"), Some("v1.2"));
        assert_eq!(["host:5000/a/b", "a/b@sha256:0f"].map(tag), [None; 2]);
    }

    #[test]
    fn the_flag_counts_only_with_a_value() {
        let has = |args: &[&str]| has_config_flag(&json!({"args": args}));
        assert!(
            has(&["--cloud-config=/a"]) && has(&["--cloud-config", "/a"]) && has(&["ccm --cloud-config=/a"])
        );
        assert!(!has(&[]) && !has(&["--cloud-config="]) && !has(&["--cloud-config", "--v=2"]));
        assert!(!has(&["--cloud-config-file=/a"]));
    }

    #[test]
    fn the_path_follows_the_mount() {
        let path = |map: Value, mount: Value| {
            config_path(
                &json!({"volumes": [{"name": "c", "configMap": map}]}),
                &json!({"volumeMounts": [mount]}),
            )
        };
        let (plain, folder) = (json!({"name": "any"}), json!({"name": "c", "mountPath": "/cfg/"}));
        let renamed = json!({"name": "any", "items": [{"key": "cloud.yaml", "path": "x.yaml"}]});
        let file = json!({"name": "c", "mountPath": "/c.yaml", "subPath": "cloud.yaml"});
        assert_eq!(path(plain.clone(), folder.clone()).unwrap(), "/cfg/cloud.yaml");
        assert_eq!(path(renamed, folder).unwrap(), "/cfg/x.yaml");
        assert_eq!(path(plain.clone(), file).unwrap(), "/c.yaml");
        assert_eq!(path(plain, json!({"name": "other", "mountPath": "/cfg"})), None);
    }
}
