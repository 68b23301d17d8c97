//! Guides: from a symptom to its cause. A guide is data. Its steps name the findings' rules, and
//! [`reading`] turns what those rules say, and what they could read, into verdicts.

mod all;
mod choose;
pub mod export;
mod probes;
pub mod reading;
pub mod record;
mod words;

use std::any::TypeId;

pub use self::all::ALL;
pub use self::choose::{find, for_rule, search};
pub use self::probes::Tried;
use crate::domain::Domain;
use crate::model::finding::Finding;
use crate::model::request::Probe;

#[derive(Debug)]
pub struct Guide {
    pub name: &'static str,
    /// The symptom.
    pub summary: &'static str,
    /// Parts of the error messages that lead here, in lower case.
    pub signs: &'static [&'static str],
    /// The beginnings of the rules whose findings open this guide. The longest match wins.
    pub opens_for: &'static [&'static str],
    pub steps: &'static [Step],
}

impl PartialEq for Guide {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A question whose good answer is yes.
#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// Stored runs refer to it, so it stays when the wording changes.
    pub id: &'static str,
    pub question: &'static str,
    pub why: &'static str,
    pub command: &'static str,
    pub method: Method,
    /// An earlier step whose failure would hide what this one looks for.
    pub after: Option<&'static str>,
}

#[derive(Debug, Clone, Copy)]
pub enum Method {
    Check(Check),
    /// For what upkeel cannot observe. It is asked once no check has failed.
    Ask {
        if_no: &'static str,
    },
}

/// Which of a domain's findings fail a step, and what that domain must have read for it to pass.
#[derive(Debug, Clone, Copy)]
pub struct Check {
    domain: TypeId,
    /// One that ends in `*` takes the errors and warnings that no other step on this domain names.
    pub rules: &'static [&'static str],
    only: fn(&Finding) -> bool,
    /// `None` is every source that the domain reads.
    pub sources: Option<&'static [&'static str]>,
    /// Whether the sources that the domain itself cannot do without count as well.
    needs_required: bool,
    pub subject: Option<(&'static str, &'static str)>,
    probes: Option<(Wants, &'static str)>,
}

type Wants = fn(&Probe) -> bool;

impl Check {
    const fn by<D: Domain>(rules: &'static [&'static str]) -> Self {
        Self {
            domain: TypeId::of::<D>(),
            rules,
            only: |_| true,
            sources: None,
            needs_required: true,
            subject: None,
            probes: None,
        }
    }

    const fn only(self, only: fn(&Finding) -> bool) -> Self {
        Self { only, ..self }
    }

    /// Of the sources that the domain can do without, these rules need only those whose names start so.
    const fn reading(self, sources: &'static [&'static str]) -> Self {
        Self { sources: Some(sources), ..self }
    }

    /// For a domain of unrelated subjects: these rules need no other source.
    const fn reading_only(self, sources: &'static [&'static str]) -> Self {
        Self { sources: Some(sources), needs_required: false, ..self }
    }

    /// With no item in a source whose name starts so, the step is skipped for this reason.
    const fn given(self, source: &'static str, reason: &'static str) -> Self {
        Self { subject: Some((source, reason)), ..self }
    }

    /// Runs those of the domain's probes first. If it offers none, the step is skipped for this reason.
    const fn probing(self, wants: Wants, reason: &'static str) -> Self {
        Self { probes: Some((wants, reason)), ..self }
    }
}

impl Step {
    const fn check(id: &'static str, question: &'static str, check: Check) -> Self {
        Self { id, question, why: "", command: "", method: Method::Check(check), after: None }
    }

    const fn ask(id: &'static str, question: &'static str, if_no: &'static str) -> Self {
        Self { id, question, why: "", command: "", method: Method::Ask { if_no }, after: None }
    }

    const fn why(self, why: &'static str) -> Self {
        Self { why, ..self }
    }

    const fn command(self, command: &'static str) -> Self {
        Self { command, ..self }
    }

    const fn unless_failed(self, step: &'static str) -> Self {
        Self { after: Some(step), ..self }
    }

    pub fn rules(&self) -> &'static [&'static str] {
        match self.method {
            Method::Check(check) => check.rules,
            Method::Ask { .. } => &[],
        }
    }
}
