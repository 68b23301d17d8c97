//! `cloud.yaml`. One that was given or is in the cluster is kept, and only completed.

use serde_json::{Value, json};

use super::{Component, Settings};
use crate::model::input::yaml::to_yaml;
use crate::model::objects::cloud_provider::{
    CLOUD_CONFIG, CONFIG_FILE, NETWORK_FIELD, PROJECT_FIELD, REGION_FIELD, parse_config, setting,
};
use crate::model::objects::k8s::CONFIG_MAP;
use crate::model::plans::op::{FieldPath, Step};
use crate::model::text::error::Result;
use crate::runbook::checklist::{Assessment, required};
use crate::runbook::site::Site;
use crate::runbook::steps;
use crate::runbook::system::System;

pub struct CloudConfig {
    pub text: String,
    pub project: String,
    pub region: String,
    network: Option<String>,
}

impl CloudConfig {
    pub fn find(component: &Component, settings: &Settings, system: &System) -> Result<Self> {
        let in_cluster = |namespace| -> Result<Option<(&str, Value)>> {
            let text =
                system.object(&CONFIG_MAP.at(namespace, CLOUD_CONFIG))?.map(|map| &map["data"][CONFIG_FILE]);
            Ok(text.and_then(Value::as_str).and_then(|text| Some((text, parse_config(text)?))))
        };
        let (own, sibling) = (in_cluster(component.namespace), in_cluster(component.sibling_namespace));
        let live = own?.or(sibling.ok().flatten());
        let mut config =
            settings.cloud_config.clone().or(live.clone().map(|(_, config)| config)).unwrap_or(json!({}));
        let stackit = &settings.stackit;
        // A network belongs to one project and region.
        for (field, given) in [(PROJECT_FIELD, &stackit.project_id), (REGION_FIELD, &stackit.region)] {
            if let Some(given) = given.as_deref().filter(|given| setting(&config, field) != Some(given)) {
                if setting(&config, field).is_some() && setting(&config, NETWORK_FIELD).is_some() {
                    FieldPath::new(&NETWORK_FIELD).set(&mut config, "".into());
                }
                FieldPath::new(&field).set(&mut config, given.into());
            }
        }
        complete(&mut config, component, settings, system)?;
        let get = |field| setting(&config, field).map(str::to_owned);
        Ok(Self {
            project: get(PROJECT_FIELD).unwrap_or_default(),
            region: get(REGION_FIELD).unwrap_or_default(),
            network: get(NETWORK_FIELD),
            text: live
                .filter(|(_, live)| *live == config)
                .map_or_else(|| to_yaml(&config), |(text, _)| text.to_owned()),
        })
    }

    pub fn check(component: &Component, settings: &Settings, system: &System) -> Assessment {
        let told =
            Self::find(component, settings, system).map(|Self { project, region, network, .. }| {
                let network = network.filter(|_| component.needs_network).map(|id| format!(", network {id}"));
                format!("{project} in {region}{}", network.unwrap_or_default())
            });
        required(told)
    }

    pub fn step(&self, component: &Component) -> Step {
        steps::apply(json!({
            "apiVersion": "v1", "kind": "ConfigMap",
            "metadata": {"name": CLOUD_CONFIG, "namespace": component.namespace},
            "data": {CONFIG_FILE: self.text},
        }))
    }
}

/// STACKIT is asked only if something is missing, so a cluster that has it all needs no login.
fn complete(config: &mut Value, component: &Component, settings: &Settings, system: &System) -> Result<()> {
    let lacks = |config: &Value, field| setting(config, field).is_none();
    let named = settings.stackit.network.as_deref();
    if let Some(id) = named.filter(|named| crate::runbook::site::uuid_like(named)) {
        FieldPath::new(&NETWORK_FIELD).set(config, id.into());
    }
    let is_network_open = named.is_some_and(|named| setting(config, NETWORK_FIELD) != Some(named))
        || (component.needs_network && lacks(config, NETWORK_FIELD));
    if !is_network_open && !lacks(config, PROJECT_FIELD) && !lacks(config, REGION_FIELD) {
        return Ok(());
    }
    let site = Site::find(&settings.stackit, system)?;
    // Finding the cluster's servers is also the proof that this is their project.
    let network = site.network()?;
    let project = site.project();
    for (field, value) in
        [(PROJECT_FIELD, &project.id), (REGION_FIELD, &project.region), (NETWORK_FIELD, &network.id)]
    {
        FieldPath::new(&field).set(config, value.as_str().into());
    }
    Ok(())
}
