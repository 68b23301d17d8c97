//! From the names that a user gives to one context for each server.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::turns::Turns;
use super::{Membership, SharedProject};
use crate::app::{KnownContext, Setup, mutes};
use crate::config::{Settings, StackitSettings, fits};
use crate::model::text::error::{Error, Result};
use crate::model::text::{closest, list};

/// In the order of their names.
pub fn members(setup: &Setup, names: &[String]) -> Result<Vec<(KnownContext, Setup)>> {
    if setup.files.is_some() {
        return Err(Error::usage("--from takes the place of one cluster, so there is no fleet")
            .remedy("Leave out --from."));
    }
    // It would vouch for a node of that name on every cluster.
    if !setup.options.expected_nodes.is_empty() {
        return Err(Error::usage("--expect-node is about one cluster")
            .remedy("Put `expectNodes` under that context in the settings."));
    }
    let (settings, known) = (&setup.settings, setup.contexts()?);
    if known.is_empty() {
        return Err(Error::cannot_tell("there is no kubeconfig that names a cluster")
            .remedy("Log in with `oc login`, or name a file with --kubeconfig."));
    }
    // Otherwise each cluster would report this file's mistake as its own outage.
    mutes::check(&setup.env)?;
    let turns = Arc::<Turns>::default();
    let mut projects: Vec<(Option<&StackitSettings>, Arc<SharedProject>)> = Vec::new();
    let mut members = Vec::new();
    for chosen in one_for_each_server(named(&known, names, settings)?, settings) {
        let mut member = setup.clone();
        member.selection.context = Some(chosen.target.context.clone());
        let connection = member.connection_among(&known, &chosen.target.context);
        let own = settings.stackit(&connection.contexts);
        let project = match projects.iter().find(|(other, _)| *other == own) {
            Some((_, project)) => project.clone(),
            None => {
                let project =
                    Arc::new(SharedProject::open(&settings.environment(&connection.contexts, &setup.env)));
                projects.push((own, project.clone()));
                project
            }
        };
        member.membership = Some(Membership { project, connection, turns: Some(turns.clone()) });
        members.push((chosen.clone(), member));
    }
    Ok(members)
}

/// A name that stands for nothing is an error, or a cluster would go unchecked in silence.
fn named<'a>(
    known: &'a [KnownContext],
    names: &[String],
    settings: &Settings,
) -> Result<Vec<&'a KnownContext>> {
    let contexts = || known.iter().map(|known| known.target.context.as_str());
    let fits_any = |pattern: &str| contexts().any(|context| fits(pattern, context));
    let mut patterns: Vec<&str> = Vec::new();
    for name in names {
        let group = settings.groups().get(name);
        if let Some(lost) = group.into_iter().flatten().find(|member| !fits_any(member)) {
            let remedy = closest(lost, contexts())
                .map_or("Log in to it, or take it out of the group.".to_owned(), did_you_mean);
            let message =
                format!("the settings' group {name} names {lost}, and the kubeconfig has no such context");
            return Err(Error::usage(message).remedy(remedy));
        }
        if group.is_none() && !fits_any(name) {
            let all = || settings.groups().keys().map(String::as_str).chain(contexts());
            let remedy = closest(name, all()).map_or(format!("There are {}.", list(all(), 8)), did_you_mean);
            return Err(Error::usage(format!("there is no context or group {name}")).remedy(remedy));
        }
        patterns.extend(group.into_iter().flatten().chain([name]).map(String::as_str));
    }
    let is_named = |known: &&KnownContext| patterns.iter().any(|it| fits(it, &known.target.context));
    Ok(known.iter().filter(|known| names.is_empty() || is_named(known)).collect())
}

fn did_you_mean(near: &str) -> String {
    format!("Did you mean {near}?")
}

fn one_for_each_server<'a>(named: Vec<&'a KnownContext>, settings: &Settings) -> Vec<&'a KnownContext> {
    let mut by_server: BTreeMap<_, Vec<&KnownContext>> = BTreeMap::new();
    for known in named {
        // A context whose server cannot be read is a row of its own, which says what is wrong.
        by_server.entry(known.route.as_ref().ok_or(&known.target.context)).or_default().push(known);
    }
    let best = |alike: Vec<&'a KnownContext>| {
        alike.into_iter().min_by_key(|known| {
            let name = &known.target.context;
            // Those that `oc project` and `oc login` made have slashes, and an old one's token may have expired.
            (!settings.describes(name), !known.is_current, name.contains('/'), known.has_plugin, name.len())
        })
    };
    let mut chosen: Vec<_> = by_server.into_values().filter_map(best).collect();
    chosen.sort_by_key(|known| &known.target.context);
    chosen
}
