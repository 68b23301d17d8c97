//! Checks a manifest: first what the API server would refuse, then what it would accept in vain.

use super::endpoints;
use super::platform::Platform;
use super::schema::MANIFEST;
use super::spec_faults::{self, Subject};
use crate::model::input::yaml::{Document, Problem};
use crate::model::objects::jumpstarter::spec::Spec;

pub fn validate(document: &Document, platform: &Platform) -> Vec<Problem> {
    let mut problems = MANIFEST.check(&document.root(), platform.fields.as_ref());
    // A misspelt field reads as an absent one, so warnings would mislead until it is put right.
    if problems.is_empty() {
        match Spec::read(&document.value()["spec"]) {
            Ok(spec) => problems = warnings(document, &spec, platform),
            Err(error) => problems.push(document.error("spec", error.to_string())),
        }
    }
    problems.sort_by_key(|problem| problem.line);
    problems
}

fn warnings(document: &Document, spec: &Spec, platform: &Platform) -> Vec<Problem> {
    let text = |path| document.at(path).text().unwrap_or("default");
    let namespace = text("metadata.namespace");
    let endpoints = endpoints::effective(text("metadata.name"), namespace, spec, platform);
    let subject = Subject { manifest: document.root(), namespace, spec, endpoints: &endpoints, platform };
    let warning = |fault: spec_faults::SpecFault| {
        document.warning(&fault.path, format!("{}. {}", fault.effect, fault.remedy))
    };
    spec_faults::find(&subject).into_iter().map(warning).collect()
}
