//! The contexts that the kubeconfig files define, without logging in to any.

use kube::config::Kubeconfig;

use super::{Selection, broken, files, problem, read, shown_server, with_scheme};
use crate::model::env::Env;
use crate::model::error::Result;
use crate::model::plan::Target;

#[derive(Default)]
pub struct Contexts {
    /// By name, each with whether it logs in through an exec plugin.
    pub all: Vec<(Target, bool)>,
    pub current: Option<String>,
}

pub fn contexts(env: &Env, selection: &Selection) -> Result<Contexts> {
    let mut config = Kubeconfig::default();
    for file in files(env, selection) {
        config = config.merge(read(&file)?).map_err(|error| broken(file.display(), &problem(&error)))?;
    }
    let described = config.contexts.iter().map(|named| {
        let context = named.context.clone().unwrap_or_default();
        let cluster = config.clusters.iter().find(|known| known.name == context.cluster);
        let server = cluster
            .and_then(|named| with_scheme(named.cluster.as_ref()?.server.as_ref()?, "https").parse().ok());
        let user = context.user.unwrap_or_default();
        let login = config.auth_infos.iter().find(|known| known.name == user);
        let has_plugin =
            login.and_then(|named| named.auth_info.as_ref()).is_some_and(|auth| auth.exec.is_some());
        let server = server.map(|server| shown_server(&server)).unwrap_or_default();
        (Target { context: named.name.clone(), server, user }, has_plugin)
    });
    let mut all: Vec<_> = described.collect();
    all.sort_by(|a, b| a.0.context.cmp(&b.0.context));
    Ok(Contexts { all, current: config.current_context })
}
