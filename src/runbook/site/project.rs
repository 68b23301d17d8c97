//! Which project holds the current cluster.

use serde_json::Value;

use super::SiteSettings;
use crate::model::json::items;
use crate::model::objects::cert_manager::CLUSTER_ISSUER;
use crate::model::objects::stackit::Owner;
use crate::model::objects::workload::CONFIG_MAP;
use crate::runbook::scene::Scene;
use crate::runbook::stackit::{Folder, State};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ProjectChoice {
    pub id: Option<String>,
    pub region: Option<String>,
    /// An object in the cluster may be wrong, so it counts only while the user has configured no project.
    pub is_fallback: bool,
}

/// The answer to [`crate::runbook::Job::project`]. Without one, the configured project is used.
pub fn project(settings: &SiteSettings, scene: &Scene) -> Option<ProjectChoice> {
    let (id, region) = match &settings.project_id {
        Some(id) => (Some(id.clone()), None),
        None => recorded(settings, scene).map(|state| (state.project, state.region)).unzip(),
    };
    let region = settings.region.clone().or(region);
    if id.is_some() || region.is_some() {
        return Some(ProjectChoice { id, region, is_fallback: false });
    }
    let (id, region) = in_cloud_config(scene).or_else(|| Some((in_issuer(scene)?, None)))?;
    Some(ProjectChoice { id: Some(id), region, is_fallback: true })
}

fn recorded(settings: &SiteSettings, scene: &Scene) -> Option<State> {
    let folder = Folder::of_install(scene, &Owner::of(&super::domain(settings, scene).ok()?));
    State::parse(scene.file(&folder.state_file()).ok()??)
}

fn id_in(value: &Value) -> Option<String> {
    value.as_str().filter(|id| uuid_like(id)).map(str::to_owned)
}

pub fn uuid_like(id: &str) -> bool {
    id.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && id.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
}

fn in_cloud_config(scene: &Scene) -> Option<(String, Option<String>)> {
    let map = scene.object(&CONFIG_MAP.at("kube-system", "stackit-cloud-config")).ok()??;
    let config =
        crate::model::yaml::read_one("cloud.yaml", map["data"]["cloud.yaml"].as_str()?.as_bytes()).ok()?;
    let global = &config.value()["global"];
    Some((id_in(&global["projectId"])?, global["region"].as_str().map(str::to_owned)))
}

fn in_issuer(scene: &Scene) -> Option<String> {
    let issuers = scene.list(&CLUSTER_ISSUER, "", "").ok()?;
    let mut solvers = issuers.iter().flat_map(|issuer| items(&issuer["spec"]["acme"]["solvers"]));
    solvers.find_map(|solver| id_in(&solver["dns01"]["webhook"]["config"]["projectId"]))
}
