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
pub use self::choose::{find, for_finding, search};
pub use self::probes::Tried;
use crate::domain::Domain;
use crate::model::findings::finding::Finding;
use crate::model::requests::request::Probe;
use crate::model::rule::{Area, Rule};

#[derive(Debug)]
pub struct Guide {
    pub name: &'static str,
    /// The symptom.
    pub summary: &'static str,
    /// Parts of the error messages that lead here, in lower case.
    pub signs: &'static [&'static str],
    /// The rules whose findings open this guide.
    pub opens_for: &'static [Rule],
    /// So do those of these areas, unless another guide names them.
    pub areas: &'static [Area],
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
    Check(RuleCheck),
    /// For what upkeel cannot observe. It is asked once no check has failed.
    Ask {
        if_no: &'static str,
    },
}

/// Which of a domain's findings fail a step, and what that domain must have read for it to pass.
#[derive(Debug, Clone, Copy)]
pub struct RuleCheck {
    domain: TypeId,
    pub rules: &'static [Rule],
    /// Of these areas, it takes the errors and warnings that no other step on this domain names.
    pub rest: &'static [Area],
    only: fn(&Finding) -> bool,
    /// `None` is every source that the domain reads.
    pub sources: Option<&'static [Sources]>,
    /// Whether the sources that the domain itself cannot do without count as well.
    needs_required: bool,
    pub subject: Option<(Sources, &'static str)>,
    probes: Option<(Wants, &'static str)>,
}

/// The names of some feeds. Each also stands for its narrower forms, such as that of one namespace.
type Sources = fn() -> Vec<String>;
type Wants = fn(&Probe) -> bool;

impl RuleCheck {
    const fn by<D: Domain>(rules: &'static [Rule]) -> Self {
        Self {
            domain: TypeId::of::<D>(),
            rules,
            rest: &[],
            only: |_| true,
            sources: None,
            needs_required: true,
            subject: None,
            probes: None,
        }
    }

    const fn and_the_rest(self, rest: &'static [Area]) -> Self {
        Self { rest, ..self }
    }

    const fn only(self, only: fn(&Finding) -> bool) -> Self {
        Self { only, ..self }
    }

    /// Of the sources that the domain can do without, these rules need only these.
    const fn reading(self, sources: &'static [Sources]) -> Self {
        Self { sources: Some(sources), ..self }
    }

    /// For a domain of unrelated subjects: these rules need no other source.
    const fn reading_only(self, sources: &'static [Sources]) -> Self {
        Self { sources: Some(sources), needs_required: false, ..self }
    }

    /// With no item in these sources, the step is skipped for this reason.
    const fn given(self, source: Sources, reason: &'static str) -> Self {
        Self { subject: Some((source, reason)), ..self }
    }

    /// Runs those of the domain's probes first. If it offers none, the step is skipped for this reason.
    const fn probing(self, wants: Wants, reason: &'static str) -> Self {
        Self { probes: Some((wants, reason)), ..self }
    }
}

impl Step {
    const fn check(id: &'static str, question: &'static str, check: RuleCheck) -> Self {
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

    pub fn rules(&self) -> &'static [Rule] {
        match self.method {
            Method::Check(check) => check.rules,
            Method::Ask { .. } => &[],
        }
    }
}
