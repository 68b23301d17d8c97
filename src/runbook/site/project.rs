//! Which project holds the current cluster.

use serde_json::Value;

use super::SiteSettings;
use crate::model::objects::cert_manager::CLUSTER_ISSUER;
use crate::model::objects::k8s::CONFIG_MAP;
use crate::model::objects::stackit::Owner;
use crate::model::text::json::items;
use crate::runbook::stackit::{Folder, State};
use crate::runbook::system::System;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ProjectChoice {
    pub id: Option<String>,
    pub region: Option<String>,
    /// An object in the cluster may be wrong, so it counts only while the user has configured no project.
    pub is_fallback: bool,
}

/// The answer to [`crate::runbook::Job::project`]. Without one, the configured project is used.
pub fn project(settings: &SiteSettings, system: &System) -> Option<ProjectChoice> {
    let (id, region) = match &settings.project_id {
        Some(id) => (Some(id.clone()), None),
        None => recorded(settings, system).map(|state| (state.project, state.region)).unzip(),
    };
    let region = settings.region.clone().or(region);
    if id.is_some() || region.is_some() {
        return Some(ProjectChoice { id, region, is_fallback: false });
    }
    let (id, region) = in_cloud_config(system).or_else(|| Some((in_issuer(system)?, None)))?;
    Some(ProjectChoice { id: Some(id), region, is_fallback: true })
}

fn recorded(settings: &SiteSettings, system: &System) -> Option<State> {
    let folder = Folder::of_install(system, &Owner::of(&super::domain(settings, system).ok()?));
    State::parse(system.file(&folder.state_file()).ok()??)
}

fn id_in(value: &Value) -> Option<String> {
    value.as_str().filter(|id| uuid_like(id)).map(str::to_owned)
}

pub fn uuid_like(id: &str) -> bool {
    id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && id.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

fn in_cloud_config(system: &System) -> Option<(String, Option<String>)> {
    let map = system.object(&CONFIG_MAP.at("kube-system", "stackit-cloud-config")).ok()??;
    let config =
        crate::model::input::yaml::read_one("cloud.yaml", map["data"]["cloud.yaml"].as_str()?.as_bytes())
            .ok()?;
    let global = &config.value()["global"];
    Some((id_in(&global["projectId"])?, global["region"].as_str().map(str::to_owned)))
}

fn in_issuer(system: &System) -> Option<String> {
    let issuers = system.list(&CLUSTER_ISSUER, "", "").ok()?;
    let mut solvers = issuers.iter().flat_map(|issuer| items(&issuer["spec"]["acme"]["solvers"]));
    solvers.find_map(|solver| id_in(&solver["dns01"]["webhook"]["config"]["projectId"]))
}
