//! Helm, for the charts that the demo knows. Installing one plays a section of a scenario file.

use std::{fs, sync::Arc, time::Duration};

use serde_json::{Value, json};

use super::{Call, Outcome};
use crate::demo::{
    World,
    json::{Fields, merge},
    outside::registry,
    write_file,
};

const INSTALL_TIME: Duration = Duration::from_millis(350);

/// One line a chart: the last part of its name, then the file and section that it plays.
const CHARTS: &[(&str, &str, &str)] = &[
    ("openshift-gitops", "argocd", "instance"),
    ("crossplane-operator", "crossplane", "core"),
    ("provider-kubernetes", "crossplane", "provider-kubernetes"),
    ("crossplane-functions", "crossplane", "functions"),
    ("crossplane-package-ksp-system", "crossplane", "ksp-system"),
    ("stackit-cert-manager-webhook", "ingress-tls", "webhook"),
];

pub async fn run(world: Arc<World>, call: Call) -> Outcome {
    let words: Vec<&str> = call.args.iter().map(String::as_str).collect();
    match words.as_slice() {
        ["version", ..] => Ok("v3.19.0\n".to_owned()),
        ["template", _, chart, ..] => {
            let (name, ..) = pull(chart, &call)?;
            let dir = call.cwd.join(call.flag("--output-dir").ok_or("--output-dir is required")?);
            let written = write_file(&dir.join(format!("{name}.yaml")), "# Simulated by the demo.\n");
            written.map(|()| String::new()).map_err(|error| error.to_string())
        }
        ["upgrade", "--install", release, chart, ..] => {
            let (_, file, section) = pull(chart, &call)?;
            let namespace = call.flag("--namespace").unwrap_or("default");
            let (label, value) =
                call.flag("--labels").and_then(|pair| pair.split_once('=')).unwrap_or(("owner", "helm"));
            // Like Helm, it reads the values first: their file goes when upkeel is killed.
            let text = call.flag("--values").map(fs::read_to_string).transpose();
            let text = text.map_err(|error| format!("Error: cannot read the values: {error}"))?;
            tokio::time::sleep(INSTALL_TIME).await;
            let variables =
                json!({"release": release, "namespace": namespace, "label": label, "value": value});
            world.play(file, section, &variables)?;
            let values: Value = serde_saphyr::from_str(&text.unwrap_or_default()).unwrap_or_default();
            if values["stackitSaAuthentication"]["enabled"] == true {
                let mut key = values["stackitSaAuthentication"].clone();
                merge(&mut key, &variables);
                world.play(file, "webhook-key", &key)?;
            }
            world.play("sco", "helm-record", &variables)?;
            Ok(format!("NAME: {release}\nSTATUS: deployed\n"))
        }
        ["uninstall", release, ..] => {
            let namespace = call.flag("--namespace").unwrap_or("default");
            let objects = ["Deployment.apps", "Secret"].into_iter().flat_map(|kind| world.store.list(kind));
            for object in objects.filter(|object| object.namespace() == namespace) {
                let is_record = object.label("owner") == "helm" && object.label("name") == *release;
                if is_record || object.annotation("meta.helm.sh/release-name") == *release {
                    world.store.delete(&object);
                }
            }
            Ok(format!("release \"{release}\" uninstalled\n"))
        }
        _ => Err("the demo's helm knows only `upgrade --install`, `uninstall`, `template` and `version`"
            .to_owned()),
    }
}

fn pull(chart: &str, call: &Call) -> Result<(&'static str, &'static str, &'static str), String> {
    if chart.starts_with("oci://ghcr.io/stakater/") {
        let text = call.flag("--registry-config").and_then(|file| fs::read_to_string(file).ok());
        let config: Value = serde_json::from_str(&text.unwrap_or_default()).unwrap_or_default();
        if !registry::accepts(config.text("/auths/ghcr.io/username"), config.text("/auths/ghcr.io/password"))
        {
            return Err(format!("Error: failed to pull {chart}: 401 Unauthorized"));
        }
    }
    let known = CHARTS.iter().find(|(name, ..)| chart.rsplit('/').next() == Some(name));
    known.copied().ok_or_else(|| format!("Error: {chart}: not found"))
}
