//! Jumpstarter: why an instance is not ready, or only says that it is, and who waits for which exporter.

pub mod causes;
mod chain;
pub mod endpoints;
#[cfg(test)]
pub mod fixtures;
mod instance;
pub mod lab;
mod lab_rows;
mod leases;
pub mod live_spec;
pub mod login_route;
mod members;
pub mod platform;
pub mod probes;
mod rows;
pub mod schema;
pub mod serving;
pub mod spec_faults;
pub mod status;
#[cfg(test)]
mod tests;
pub mod validate;

use std::sync::Arc;

use self::instance::Instance;
use self::lab::Lab;
use self::platform::Platform;
use super::{Domain, Fault, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::input::yaml::Document;
use crate::model::objects::jumpstarter;
use crate::model::objects::jumpstarter::lab::{LEASE, Member};
use crate::model::plans::edit::Editable;
use crate::model::plans::plan::Plan;
use crate::model::requests::action::Action;
use crate::model::requests::lab::LabRequest;
use crate::model::requests::request::{Intent, Offer, Request};
use crate::model::rule::Area;
use crate::model::table::{Row, Table};
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::source::SourceState;

/// Each rule looks at one instance. To add one, write a function and list it here.
const RULES: &[fn(&Instance) -> Vec<Fault>] = &[
    causes::first_broken_link,
    login_route::rejected,
    status::not_reconciled,
    status::lagging,
    status::operator_down,
    live_spec::accepted_but_wrong,
    live_spec::nginx_without_passthrough,
    serving::unserved_endpoints,
    serving::unchanged_node_ports,
    serving::login_secret,
    serving::expiring_certificates,
    serving::uncovered_hosts,
    serving::renewed_certificates,
];

fn diagnose(instance: &Instance) -> Vec<Fault> {
    // The operator leaves a deleted instance alone, so its parts are meant to be going.
    let rules = RULES.iter().filter(|_| instance.resource.metadata.deleted.is_none());
    let mut found: Vec<Fault> = rules.flat_map(|rule| rule(instance)).collect();
    found.sort_by_key(|diagnosis| diagnosis.finding.severity);
    found
}

fn edit_key(instance: &Instance) -> Offer {
    let platform = instance.platform.clone();
    let validator = Arc::new(move |document: &Document| validate::validate(document, &platform));
    Offer::new(Action::Edit, Intent::Edit(Editable { object: instance.reference(), validator }))
}

#[derive(Default)]
pub struct Jumpstarter {
    faults: Vec<Fault>,
}

impl Jumpstarter {
    /// Instances can share a cause, such as a ClusterIssuer.
    fn keep(&mut self, new: Fault) {
        match self.faults.iter_mut().find(|known| known.finding.id == new.finding.id) {
            Some(known) => known.finding.affected.extend(new.finding.affected),
            None => self.faults.push(new),
        }
    }
}

impl Domain for Jumpstarter {
    fn areas(&self) -> &'static [Area] {
        &[Area::Jumpstarter]
    }

    fn pane(&self) -> Pane {
        Pane::Jumpstarter
    }

    fn analyse(&mut self, cx: &Context) -> Report {
        self.faults.clear();
        let resources = cx.read(&jumpstarter::instances());
        let shown: Vec<_> = resources.iter().filter(|it| cx.options.shows(&it.metadata.namespace)).collect();
        let platform = if shown.is_empty() { Platform::default() } else { Platform::observe(cx) };
        let (mut entries, mut suspects, mut probes) = (Vec::new(), Vec::new(), Vec::new());
        for resource in shown {
            let instance = Instance::new(cx, resource, &platform);
            let mut found = diagnose(&instance);
            let edit = edit_key(&instance);
            probes.extend(instance.endpoints.iter().filter_map(probes::of));
            suspects.extend(probes::failures(&instance));
            entries.extend(rows::of(&instance, &found).into_iter().map(|mut row| {
                row.offers.push(edit.clone());
                row
            }));
            let is_its_own = |it: &&mut Fault| it.finding.cause == instance.reference();
            found.iter_mut().filter(is_its_own).for_each(|it| it.finding.offers.push(edit.clone()));
            found.into_iter().for_each(|diagnosis| self.keep(diagnosis));
        }
        let lab = Lab::read(cx);
        let found = lab.diagnose();
        entries.extend(lab_rows::of(&lab, &found));
        self.faults.extend(found);
        rows::fold_sound_rows(&mut entries);

        let findings: Vec<Finding> = self.faults.iter().map(|it| it.finding.clone()).collect();
        let tally = |severity: Severity| {
            let count = findings.iter().filter(|finding| finding.severity == severity).count();
            (count > 0).then_some((severity.tone(), count))
        };
        let absent = match resources.state() {
            SourceState::NotInstalled { .. } => "The Jumpstarter operator is not installed.",
            _ => "There is no Jumpstarter instance.",
        };
        // Once there is one of a kind, its row suggests the key.
        let additions =
            [(Member::Client, lab.clients().count()), (Member::Exporter, lab.exporters().count())]
                .map(|(member, known)| Offer { suggested: known == 0, ..lab_rows::add_key(member) });
        Report {
            offers: if entries.is_empty() { Vec::new() } else { additions.into() },
            table: Table::new(rows::COLUMNS, entries.into_iter().map(Row::new)),
            badge: tally(Severity::Error).or_else(|| tally(Severity::Warning)),
            empty: vec![
                absent.into(),
                Line::toned(
                    Tone::Dim,
                    "`upkeel install jumpstarter` sets it up, as does `i` in the console.",
                ),
            ],
            findings,
            suspects,
            probes,
            ..Report::default()
        }
    }

    fn plan(&self, request: &Request, cx: &Context) -> Option<Result<Plan>> {
        match request {
            Request::Fix(_) => Fault::plan(self.faults.iter().cloned(), request),
            Request::Act { action: Action::Release, object, uid } if object.kind == LEASE => {
                Some(Lab::read(cx).release(object, uid))
            }
            Request::Lab(request) => {
                let lab = Lab::read(cx);
                Some(match request {
                    LabRequest::Add { member, name, labels, file } => {
                        members::add(&lab, *member, name, labels, file)
                    }
                    LabRequest::Config { member, name, file } => members::config(&lab, *member, name, file),
                    LabRequest::Extend { lease, by } => leases::extend(&lab, lease, *by),
                })
            }
            _ => None,
        }
    }
}

/// An instance's chain as it stands, for an install to show while it waits.
pub fn progress(cx: &Context, namespace: &str, name: &str) -> Vec<Line> {
    inspect(cx, namespace, name, |instance| instance.links.iter().map(chain::Link::line).collect())
}

pub fn findings_of(cx: &Context, namespace: &str, name: &str) -> Vec<Finding> {
    inspect(cx, namespace, name, |instance| diagnose(instance).into_iter().map(|it| it.finding).collect())
}

fn inspect<T>(cx: &Context, namespace: &str, name: &str, read: fn(&Instance) -> Vec<T>) -> Vec<T> {
    let resources = cx.hint(&jumpstarter::instances());
    let found = resources.find(namespace, name).found();
    found.map(|resource| read(&Instance::new(cx, resource, &Platform::observe(cx)))).unwrap_or_default()
}
