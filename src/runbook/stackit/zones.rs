//! Chooses the availability zone of a server that names none. STACKIT's own choice is the metro zone, which
//! mirrors a server across buildings at twice the price.

use std::collections::BTreeSet;

use super::spec::Machine;
use super::survey::Survey;
use crate::model::objects::stackit::{Catalogue, Resource, Server};
use crate::model::plans::inquiry::Inquiry;
use crate::model::text::error::{Error, Result};
use crate::runbook::system::System;

pub fn is_metro(zone: &str) -> bool {
    zone.ends_with("-m")
}

/// Sorted, and never empty. `key` is the setting that makes them unnecessary.
fn single_zones(system: &System, key: &str) -> Result<Vec<String>> {
    let catalogue: Catalogue = system.ask_as(Inquiry::StackitCatalogue)?;
    let mut zones = catalogue.availability_zones.unwrap_or_default();
    zones.retain(|zone| !is_metro(zone));
    zones.sort();
    if zones.is_empty() {
        return Err(Error::cannot_tell("the region's single availability zones could not be read")
            .remedy(format!("Try again, or name them in {key}.")));
    }
    Ok(zones)
}

/// The servers of each role take the single zones in turn. An install that has begun elsewhere goes on there.
pub(super) fn at_install(survey: &Survey, machine: &Machine) -> Result<String> {
    if let Some(zone) = &machine.availability_zone {
        return Ok(zone.clone());
    }
    let spec = survey.spec;
    let in_turn = |zones: &[String], machine: &Machine| {
        let index = spec.with_role(machine.role).position(|peer| peer.hostname == machine.hostname);
        zones.iter().cycle().nth(index.unwrap_or(0)).cloned().unwrap_or_default()
    };
    let placed = |machine| {
        let link = spec.names.server(machine);
        let server = survey.inventory.servers.iter().find(|server| link.matches(&server.summary()))?;
        Some((machine, server.availability_zone.clone())).filter(|(_, zone)| !zone.is_empty())
    };
    let begun: Vec<_> =
        spec.machines.iter().filter(|it| it.availability_zone.is_none()).filter_map(placed).collect();
    let taken = Vec::from_iter(BTreeSet::from_iter(begun.iter().map(|(_, zone)| zone.clone())));
    if let Some(metro) = taken.iter().find(|zone| is_metro(zone)) {
        return Ok(metro.clone());
    }
    let single = single_zones(survey.system, "availabilityZones")?;
    let is_spread = begun.iter().all(|(machine, zone)| in_turn(&single, machine) == *zone);
    Ok(in_turn(if is_spread { &single } else { &taken }, machine))
}

/// The emptiest zone among those of its peers. A GPU is in one building, so the metro zone has none.
pub fn beside(peers: &[&Server], has_gpu: bool, system: &System) -> Result<String> {
    let zones = || peers.iter().map(|server| server.availability_zone.as_str());
    let usable = zones().filter(|zone| !(zone.is_empty() || has_gpu && is_metro(zone)));
    match usable.min_by_key(|zone| (zones().filter(|other| other == zone).count(), *zone)) {
        Some(zone) => Ok(zone.to_owned()),
        None => Ok(single_zones(system, "availabilityZone")?.remove(0)),
    }
}
