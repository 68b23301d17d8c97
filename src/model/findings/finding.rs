//! A finding is a cause, with what it affects and how it is known.

use std::cmp::Reverse;
use std::fmt;

use jiff::Timestamp;
use serde::Serialize;

use super::causality::{Causality, Clue, Effect, Insight, Link, Needs};
use super::pane::Pane;
use super::shared::Shared;
use crate::model::objects::k8s::pod::LogQuery;
use crate::model::requests::action::Action;
use crate::model::requests::operation::Operation;
use crate::model::requests::request::{Intent, Offer};
use crate::model::rule::{FindingId, Rule};
pub use crate::model::text::severity::Severity;
use crate::model::text::{Line, utc};
use crate::model::world::object::ObjectRef;

/// The promise of a repair. Its plan is made when it is asked for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Fix {
    pub summary: String,
    /// What makes the plan, if the finding's domain does not.
    #[serde(skip)]
    pub operation: Option<Box<Operation>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Muted {
    pub why: String,
    pub until: Option<Timestamp>,
}

impl Muted {
    pub fn line(&self) -> Line {
        let end = self.until.map(|until| format!(" until {}", utc(until))).unwrap_or_default();
        format!("Muted{end}: {}", self.why).into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub id: FindingId,
    #[serde(skip)]
    pub rule: Rule,
    pub severity: Severity,
    pub summary: String,
    pub cause: ObjectRef,
    /// Shared, like the evidence, since every report holds its own clone of each finding.
    pub affected: Shared<ObjectRef>,
    pub evidence: Shared<Line>,
    pub fix: Option<Fix>,
    pub since: Option<Timestamp>,
    /// Set from the domain that reported it.
    pub pane: Pane,
    /// From the cause to what a user notices. It is set when symptoms are folded in.
    pub chain: Shared<Link>,
    /// Set after folding.
    pub muted: Option<Muted>,
    /// The symptoms that were folded in, as a tree.
    #[serde(skip)]
    pub effects: Shared<Effect>,
    #[serde(skip)]
    pub causality: Causality,
    /// If other findings name all of these objects, this one is a symptom and folds into them.
    #[serde(skip)]
    pub explained_by: Vec<ObjectRef>,
    /// What keys do on its row besides the fix, such as opening a log.
    #[serde(skip)]
    pub offers: Vec<Offer>,
}

impl Finding {
    pub fn new(rule: Rule, severity: Severity, cause: ObjectRef, summary: impl Into<String>) -> Self {
        Self {
            id: FindingId::new(rule, cause.key()),
            rule,
            severity,
            summary: summary.into(),
            cause,
            affected: Shared::default(),
            evidence: Shared::default(),
            fix: None,
            since: None,
            pane: Pane::Findings,
            chain: Shared::default(),
            muted: None,
            effects: Shared::default(),
            causality: Causality::default(),
            explained_by: Vec::new(),
            offers: Vec::new(),
        }
    }

    /// Names another subject in its id than the cause's name.
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { id: FindingId::new(self.rule, subject), ..self }
    }

    pub fn affecting(mut self, objects: impl IntoIterator<Item = ObjectRef>) -> Self {
        self.affected.extend(objects);
        self
    }

    /// Adds one line of evidence.
    pub fn because(mut self, line: impl Into<Line>) -> Self {
        self.evidence.push(line.into());
        self
    }

    pub fn since(self, since: Option<Timestamp>) -> Self {
        Self { since, ..self }
    }

    /// Puts this log one key away.
    pub fn with_logs(mut self, logs: Option<LogQuery>) -> Self {
        self.offers.extend(logs.map(|logs| Offer::new(Action::Logs, Intent::Logs(logs))));
        self
    }

    pub fn fixed_by(self, summary: impl Into<String>) -> Self {
        Self { fix: Some(Fix { summary: summary.into(), operation: None }), ..self }
    }

    pub fn fixed_by_operation(self, summary: impl Into<String>, operation: Operation) -> Self {
        Self { fix: Some(Fix { summary: summary.into(), operation: Some(operation.into()) }), ..self }
    }
}

/// Its place among causes and symptoms.
impl Finding {
    pub fn in_state(mut self, state: impl Into<String>) -> Self {
        self.causality.state = state.into();
        self
    }

    pub fn breaking(mut self, clues: impl IntoIterator<Item = Clue>) -> Self {
        self.causality.breaks.extend(clues);
        self
    }

    /// It is a symptom of whatever breaks one of these, unless an earlier call has found its cause.
    pub fn needing(self, clues: impl IntoIterator<Item = Clue>) -> Self {
        self.with_needs(Needs::AnyOf, clues)
    }

    pub fn needing_all(self, clues: impl IntoIterator<Item = Clue>) -> Self {
        self.with_needs(Needs::AllOf, clues)
    }

    fn with_needs(mut self, form: fn(Vec<Clue>) -> Needs, clues: impl IntoIterator<Item = Clue>) -> Self {
        self.causality.needs.extend(Some(Vec::from_iter(clues)).filter(|clues| !clues.is_empty()).map(form));
        self
    }

    /// It is a symptom of whatever is down and named in this message.
    pub fn quoting(mut self, message: &str) -> Self {
        self.causality.needs.extend((!message.is_empty()).then(|| Needs::Message(message.to_owned())));
        self
    }

    pub fn needed(&self) -> impl Iterator<Item = &Clue> {
        self.causality.needs.iter().flat_map(|needs| match needs {
            Needs::AnyOf(clues) | Needs::AllOf(clues) => clues.as_slice(),
            Needs::Message(_) => &[],
        })
    }

    /// The fault began at `since`, and cannot be older.
    pub fn begun(mut self) -> Self {
        self.causality.onset = self.since;
        self
    }

    pub fn expected(mut self) -> Self {
        self.causality.is_expected = true;
        self
    }

    pub fn shallow(mut self) -> Self {
        self.causality.insight = Insight::Shallow;
        self
    }

    /// Its cause, and what it affects.
    pub fn named(&self) -> impl Iterator<Item = &ObjectRef> {
        [&self.cause].into_iter().chain(self.affected.iter())
    }

    /// Whether it is that finding, or has taken it in.
    pub fn stands_for(&self, id: &FindingId) -> bool {
        self.id == *id || self.effects.iter().any(|effect| effect.id == *id)
    }

    pub fn link(&self) -> Link {
        let ObjectRef { kind, namespace, name } = &self.cause;
        // The summary without its subject: `KIND NAMESPACE/NAME`, `KIND NAME`, `KIND/NAME` or `NAME`.
        let after_kind =
            self.summary.strip_prefix(&*kind.kind).and_then(|rest| rest.strip_prefix([' ', '/']));
        let after_namespace = || after_kind?.strip_prefix(namespace.as_deref()?)?.strip_prefix('/');
        let mut starts = [after_namespace(), after_kind, Some(&self.summary)].into_iter().flatten();
        let said =
            starts.find_map(|rest| rest.strip_prefix(name)?.strip_prefix(' ')).unwrap_or(&self.summary);
        let state = if self.causality.state.is_empty() { said } else { &self.causality.state };
        Link { object: self.cause.clone(), state: state.to_owned() }
    }

    /// The way from the cause to this object, or with none to the furthest of its effects.
    pub fn chain_to(&self, object: Option<&ObjectRef>) -> Vec<Link> {
        let effects = self.effects.iter().enumerate();
        let end = match object {
            Some(object) if *object == self.cause => None,
            Some(object) => effects
                .filter(|(_, it)| it.link.object == *object || it.parts.contains(object))
                .min_by_key(|(_, it)| it.link.object != *object),
            None => effects.min_by_key(|(_, it)| (Reverse(it.depth), it.harm)),
        };
        let (mut chain, mut depth) = (Vec::with_capacity(1), usize::MAX);
        for effect in end.iter().flat_map(|(at, _)| self.effects[..=*at].iter().rev()) {
            if effect.depth < depth {
                depth = effect.depth;
                chain.push(effect.link.clone());
            }
        }
        chain.push(self.link());
        chain.reverse();
        let last = object.filter(|object| chain.iter().all(|link| link.object != **object));
        chain.extend(last.map(|object| Link { object: object.clone(), state: "is affected".to_owned() }));
        chain.dedup_by(|later, earlier| later.object == earlier.object);
        chain
    }
}
