//! ApplicationSets that cannot make their Applications. They need none of what `argocd` knows of credentials.

use super::{Fault, dependents, failing};
use crate::model::findings::finding::Severity;
use crate::model::objects::argocd::{APPLICATION_SET, application_sets};
use crate::model::rule::rules;
use crate::model::text::{Line, Tone};
use crate::model::world::context::Context;
use crate::model::world::object::{Status, WithConditions};

rules! {
    Argocd;
    /// An ApplicationSet cannot generate, validate or write its Applications.
    SET_FAILS = "argocd.application-set";
}

pub(super) fn faults(cx: &Context) -> Vec<Fault> {
    let fault = |WithConditions { metadata, status }: &WithConditions| {
        let error = status.conditions.holding("ErrorOccurred", Status::True)?;
        let advice = match error.reason.as_str() {
            "ApplicationGenerationFromParamsError" => {
                "A generator fails. Check its repository, path and login."
            }
            "RenderTemplateParamsError" | "ApplicationValidationError" => {
                "Correct its template, or what the generators put into it."
            }
            _ => "The log of the ApplicationSet controller says more.",
        };
        let finding = failing(
            SET_FAILS,
            Severity::Error,
            &metadata.reference(&APPLICATION_SET),
            "cannot make its Applications",
        );
        let finding =
            finding.since(error.since).because(Line::toned(Tone::Bad, &error.message)).because(advice);
        Some(finding.breaking(dependents(metadata)).quoting(&error.message).into())
    };
    cx.read(&application_sets()).iter().filter_map(fault).collect()
}
