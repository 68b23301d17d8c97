//! A guide's verdicts at one moment. A step passes only if all that its rules need could be read.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::Serialize;

use super::probes::{Results, Tried};
use super::record::{Mark, Record};
use super::{Guide, Method, RuleCheck, Step};
use crate::domain::argocd::rule as argocd;
use crate::domain::{Domain, Report};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::findings::pane::Pane;
use crate::model::input::options::Options;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Offer, Probe};
use crate::model::text::error::Exit;
use crate::model::text::{Line, Tone, count, list};
use crate::model::world::context::{Inputs, Need};
use crate::model::world::object::ObjectRef;
use crate::model::world::snapshot::Snapshot;
use crate::model::world::source::{SourceData, SourceState};
use crate::model::world::target::Target;

/// What one domain said, and what it read to say so.
pub struct DomainRun<'a> {
    pub domain: &'a dyn Domain,
    pub report: &'a Report,
    pub inputs: &'a Inputs,
}

impl DomainRun<'_> {
    fn is_by(&self, domain: TypeId) -> bool {
        (self.domain as &dyn Any).type_id() == domain
    }
}

pub struct GuideState<'a> {
    pub runs: Vec<DomainRun<'a>>,
    /// The findings of all domains, with symptoms folded into their causes.
    pub causes: &'a [Finding],
    pub snapshot: &'a Snapshot,
    pub options: &'a Options,
    pub target: &'a Target,
    pub tried: &'a Tried,
    pub now: Timestamp,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum StepStatus {
    Passed,
    Failed,
    #[strum(to_string = "cannot tell")]
    CannotTell,
    Skipped,
    Unanswered,
    #[default]
    Checking,
}

/// How one step stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct StepResult {
    pub verdict: StepStatus,
    /// The gravest first.
    pub findings: Vec<Finding>,
    pub evidence: Vec<Line>,
    /// What could not be read or tried. With any, there is no "all clear".
    pub doubts: Vec<Line>,
    pub pending: Vec<Probe>,
    /// The log to read when no finding has one of its own.
    pub logs: Option<Intent>,
    /// How the step would stand, had the guide not branched around it.
    pub own: Option<Box<StepResult>>,
}

impl StepResult {
    fn because(verdict: StepStatus, reason: impl Into<Line>) -> Self {
        Self { verdict, evidence: vec![reason.into()], ..Self::default() }
    }

    fn has_error(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    fn cut_short(&mut self, why: &'static str) {
        if self.verdict == StepStatus::Checking {
            self.verdict = StepStatus::CannotTell;
            self.pending.clear();
            self.doubts.push(Line::toned(Tone::Warn, why));
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub guide: &'static Guide,
    pub target: Target,
    /// `-n`.
    pub namespace: Option<String>,
    /// One for each of the guide's steps.
    pub seen: Vec<StepResult>,
}

impl Reading {
    /// Before anything is known.
    pub fn blank(guide: &'static Guide) -> Self {
        Self {
            guide,
            target: Target::default(),
            namespace: None,
            seen: vec![StepResult::default(); guide.steps.len()],
        }
    }

    pub fn of(guide: &'static Guide, state: &GuideState) -> Self {
        let (target, namespace) = (state.target.clone(), state.options.namespace.clone());
        let mut reading = Self { guide, target, namespace, seen: Vec::new() };
        for step in guide.steps {
            let own = match &step.method {
                Method::Check(check) => observe(guide, check, state),
                Method::Ask { .. } => StepResult { verdict: StepStatus::Unanswered, ..StepResult::default() },
            };
            // A warning about one object must not hide an error about another.
            let is_gravest = own.has_error() && !reading.seen.iter().any(StepResult::has_error);
            let seen = match reading.passed_over(step).filter(|_| !is_gravest) {
                Some(passed_over) => StepResult { own: Some(Box::new(own)), ..passed_over },
                None => own,
            };
            reading.seen.push(seen);
        }
        reading
    }

    /// How a step stands if the guide branches around it, or cannot say yet whether it will.
    fn passed_over(&self, step: &Step) -> Option<StepResult> {
        let at = self.guide.steps.iter().position(|earlier| Some(earlier.id) == step.after)?;
        match self.seen.get(at)?.verdict {
            StepStatus::Checking => Some(StepResult::default()),
            StepStatus::Failed => {
                Some(StepResult::because(StepStatus::Skipped, format!("Step {} must pass first.", at + 1)))
            }
            _ => self.passed_over(&self.guide.steps[at]),
        }
    }

    /// With the user's skips and answers. A question is put only while no earlier step has failed.
    pub fn marked(mut self, record: &Record) -> Self {
        let mut has_failed = false;
        for (at, step) in self.guide.steps.iter().enumerate() {
            let is_reached = self.passed_over(step).is_none();
            let seen = &mut self.seen[at];
            if let Some(own) = seen.own.take().filter(|_| is_reached) {
                *seen = *own;
                seen.cut_short("It is not tried while the skipped step fails.");
            }
            match (record.marks.get(step.id), step.method) {
                (Some(Mark::Skipped), _) => {
                    let doubts = vec![Line::toned(Tone::Warn, "Skipped by the user.")];
                    *seen = StepResult { verdict: StepStatus::Skipped, doubts, ..StepResult::default() };
                }
                (Some(Mark::Yes), Method::Ask { .. }) => {
                    *seen = StepResult::because(StepStatus::Passed, "Answered yes.")
                }
                (Some(Mark::No), Method::Ask { if_no }) => {
                    *seen = StepResult::because(StepStatus::Failed, if_no)
                }
                _ if seen.verdict == StepStatus::Unanswered && has_failed => {
                    *seen = StepResult::because(
                        StepStatus::Skipped,
                        "Not asked: an earlier step has found a cause.",
                    )
                }
                _ => {}
            }
            let is_chosen = |finding: &Finding| record.subject.as_ref().is_some_and(|it| names(finding, it));
            seen.findings.sort_by_key(|finding| !is_chosen(finding));
            has_failed |= seen.verdict == StepStatus::Failed;
        }
        self
    }

    /// For when nobody waits any longer.
    pub fn cut_short(mut self) -> Self {
        self.seen.iter_mut().for_each(|seen| seen.cut_short("The check did not finish."));
        self
    }

    pub fn steps(&self) -> impl Iterator<Item = (&'static Step, &StepResult)> {
        self.guide.steps.iter().zip(&self.seen)
    }

    pub fn has(&self, verdict: StepStatus) -> bool {
        self.seen.iter().any(|seen| seen.verdict == verdict)
    }

    pub fn is_in_doubt(&self) -> bool {
        self.has(StepStatus::Checking) || self.seen.iter().any(|seen| !seen.doubts.is_empty())
    }

    /// Each error and warning once, with its step: those about `subject` first, then the gravest, then in
    /// the guide's order, which runs from cause to effect.
    pub fn causes(&self, subject: Option<&ObjectRef>) -> Vec<(usize, &Finding)> {
        let all =
            self.seen.iter().enumerate().flat_map(|(at, seen)| seen.findings.iter().map(move |it| (at, it)));
        let mut known = BTreeSet::new();
        let mut causes: Vec<_> =
            all.filter(|(_, it)| it.severity != Severity::Info && known.insert(&it.id)).collect();
        causes.sort_by_key(|(_, it)| (!subject.is_some_and(|subject| names(it, subject)), it.severity));
        causes
    }

    /// As `check` has it. A question that was answered with no counts as an error.
    pub fn exit(&self) -> Exit {
        let is_error = |seen: &StepResult| {
            seen.verdict == StepStatus::Failed && seen.findings.is_empty() || seen.has_error()
        };
        match self.seen.iter().any(is_error) {
            true => Exit::Failed,
            false if self.is_in_doubt() => Exit::CannotTell,
            false => Exit::Done,
        }
    }
}

pub fn names(finding: &Finding, object: &ObjectRef) -> bool {
    finding.cause == *object || finding.affected.contains(object)
}

fn observe(guide: &Guide, check: &RuleCheck, state: &GuideState) -> StepResult {
    let Some(run) = state.runs.iter().find(|it| it.is_by(check.domain)) else {
        return StepResult::default();
    };
    let (report, sources) = (run.report, sources(check, run.inputs, state.snapshot));
    let is_loading = sources.values().any(|source| source.state == SourceState::Loading);
    let probes = check.probes.map(|(wants, _)| offered(report, wants)).unwrap_or_default();
    let mut results = Results::of(&probes, state);
    if !results.pending.is_empty() {
        return StepResult { pending: results.pending, ..StepResult::default() };
    }
    let mut findings = found(guide, check, run, state);
    findings.append(&mut results.findings);
    // A warning in `check`, but neither a failed step nor a cause.
    for blind in findings.iter_mut().filter(|finding| finding.rule == argocd::CREDENTIAL_UNKNOWN) {
        blind.severity = Severity::Info;
        results.doubts.push(Line::toned(Tone::Warn, format!("{}.", blind.summary)));
    }
    findings.sort_by_key(|finding| (finding.severity, finding.fix.is_none()));
    let mut known = BTreeSet::new();
    findings.retain(|finding| known.insert(finding.id.clone()));

    let doubts = [gaps(&sources, state.now), results.doubts].concat();
    let mut evidence = results.evidence;
    let verdict = match findings.first().map(|gravest| gravest.severity) {
        Some(Severity::Error | Severity::Warning) => StepStatus::Failed,
        _ if is_loading => return StepResult::default(),
        Some(Severity::Info) => StepStatus::CannotTell,
        None if !doubts.is_empty() => StepStatus::CannotTell,
        None if let Some(reason) = nothing_to_check(check, run, &sources, &probes) => {
            return StepResult::because(StepStatus::Skipped, reason);
        }
        None => {
            evidence.push(looked_at(&sources));
            StepStatus::Passed
        }
    };
    let logs = report.offers.iter().find(|offer| offer.action == Action::CrossplaneLogs);
    StepResult {
        verdict,
        findings,
        evidence,
        doubts,
        logs: logs.map(|it| it.intent.clone()),
        ..StepResult::default()
    }
}

type Sources<'a> = BTreeMap<&'a str, SourceData>;

fn sources<'a>(check: &RuleCheck, inputs: &'a Inputs, snapshot: &Snapshot) -> Sources<'a> {
    let subject = check.subject.iter().map(|(source, _)| source);
    let named: Option<Vec<_>> =
        check.sources.map(|named| named.iter().chain(subject).flat_map(|names| names()).collect());
    let is_named =
        |name: &str| named.as_ref().is_none_or(|named| named.iter().any(|start| name.starts_with(start)));
    let needed = inputs
        .reads
        .iter()
        .filter(|(name, read)| check.needs_required && read.need == Need::Required || is_named(name));
    needed.map(|(name, _)| (name.as_str(), snapshot.data(name).cloned().unwrap_or_default())).collect()
}

/// One line for each distinct trouble, since an outage hits every source alike.
fn gaps(sources: &Sources, now: Timestamp) -> Vec<Line> {
    let mut troubles: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (name, SourceData { state, unreadable, .. }) in sources {
        let trouble = match (state.is_known(), state.reason()) {
            (true, _) if unreadable.is_empty() => continue,
            (true, _) => format!("{} cannot be understood", count(unreadable.len(), "object")),
            (false, "") => state.label(now),
            (false, reason) => format!("{}: {reason}", state.name().replace('-', " ")),
        };
        troubles.entry(trouble).or_default().push(name);
    }
    let line = |(trouble, names)| {
        Line::toned(Tone::Warn, format!("Cannot read {} ({trouble})", list::<&str>(names, 3)))
    };
    troubles.into_iter().map(line).collect()
}

fn looked_at(sources: &Sources) -> Line {
    let live =
        sources.iter().filter(|(name, source)| source.state == SourceState::Live && **name != "discovery");
    let short = |name: &str| name.trim_start_matches("crossplane/").to_owned();
    let counted: Vec<_> =
        live.map(|(name, source)| format!("{} ({})", short(name), source.items.len())).collect();
    Line::toned(Tone::Dim, format!("No fault in {}.", list(counted, 6)))
}

fn offered(report: &Report, wants: fn(&Probe) -> bool) -> Vec<&Probe> {
    let offers = report.findings.iter().flat_map(|finding| &finding.offers);
    let of_findings = offers.filter_map(|offer| match &offer.intent {
        Intent::Probe(probe) => Some(probe),
        _ => None,
    });
    report.probes.iter().chain(of_findings).filter(|probe| wants(probe)).collect()
}

/// A step must not pass for want of anything to look at.
fn nothing_to_check(
    check: &RuleCheck,
    run: &DomainRun,
    sources: &Sources,
    probes: &[&Probe],
) -> Option<Line> {
    // Having no CSR is the normal state. Any other pane is empty when its system is absent.
    let is_absent = run.report.table.rows.is_empty() && run.domain.pane() != Pane::Csr;
    let has_items =
        |start: &String| sources.iter().any(|(name, it)| name.starts_with(start) && !it.items.is_empty());
    let no_subject =
        check.subject.filter(|(names, _)| !names().iter().any(has_items)).map(|(_, reason)| reason);
    let no_probe = check.probes.filter(|_| probes.is_empty()).map(|(_, reason)| reason);
    let absence = run.report.empty.first().filter(|_| is_absent).cloned();
    absence.or(no_subject.or(no_probe).map(Line::from))
}

/// The step's findings. A symptom that another finding explains gives way to that.
fn found(guide: &Guide, check: &RuleCheck, run: &DomainRun, state: &GuideState) -> Vec<Finding> {
    let is_sibling =
        |step: &&Step| matches!(step.method, Method::Check(other) if other.domain == check.domain);
    let is_named = |rule| guide.steps.iter().filter(is_sibling).any(|step| step.rules().contains(&rule));
    let is_own = |finding: &&Finding| {
        let rule = finding.rule;
        let is_left =
            check.rest.contains(&rule.area) && finding.severity != Severity::Info && !is_named(rule);
        (check.rules.contains(&rule) || is_left) && (check.only)(finding)
    };
    let is_shown = |finding: &&Finding| {
        state.options.shows(finding.cause.namespace.as_deref().unwrap_or_default())
            || finding.affected.iter().any(|object| object.namespace == state.options.namespace)
    };
    let mut by_id: BTreeMap<_, Vec<&Finding>> = BTreeMap::new();
    for cause in state.causes {
        let ids = [&cause.id].into_iter().chain(cause.effects.iter().map(|effect| &effect.id));
        ids.for_each(|id| by_id.entry(id).or_default().push(cause));
    }
    let (mut causes, mut others) = (BTreeMap::new(), Vec::new());
    for finding in run.report.findings.iter().filter(is_own) {
        let roots = by_id.get(&finding.id).cloned().unwrap_or_default();
        others.extend(roots.is_empty().then_some(finding));
        causes.extend(roots.into_iter().map(|root| (&root.id, root)));
    }
    others.extend(run.report.suspects.iter().filter(is_own));
    let pane = run.domain.pane();
    let others = others.into_iter().filter(is_shown).map(|finding| Finding { pane, ..finding.clone() });
    let mut all: Vec<_> = causes.into_values().cloned().chain(others).collect();
    lend_logs(&mut all, run);
    all
}

/// A finding's row in its own pane may know whose log explains it.
fn lend_logs(findings: &mut [Finding], run: &DomainRun) {
    let is_log = |offer: &Offer| offer.action == Action::Logs;
    let wanted: BTreeSet<_> = findings.iter().map(|finding| finding.cause.clone()).collect();
    if wanted.is_empty() || run.domain.pane() == Pane::Csr {
        return;
    }
    let rows = run.report.table.rows.values();
    let own = rows.filter_map(|row| Some((row.object().filter(|object| wanted.contains(object))?, row)));
    let logs: BTreeMap<_, _> =
        own.filter_map(|(it, row)| Some((it, row.offers().into_iter().find(is_log)?))).collect();
    for finding in findings.iter_mut().filter(|finding| !finding.offers.iter().any(is_log)) {
        finding.offers.extend(logs.get(&finding.cause).cloned());
    }
}
