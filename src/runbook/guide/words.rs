//! A reading in words, the same for the console, the command line and a report.

use super::Step;
use super::reading::{Reading, StepResult, StepStatus};
use super::record::{Ending, Record, Repair};
use crate::model::findings::finding::{Finding, Severity};
use crate::model::text::{Line, Tone, count, list};

impl StepResult {
    pub fn tone(&self) -> Tone {
        match self.verdict {
            StepStatus::Passed => Tone::Good,
            StepStatus::Failed => {
                self.findings.iter().map(|it| it.severity).min().map_or(Tone::Bad, Severity::tone)
            }
            StepStatus::CannotTell => Tone::Warn,
            StepStatus::Skipped => Tone::Dim,
            StepStatus::Unanswered | StepStatus::Checking => Tone::Accent,
        }
    }

    /// The verdict with its symbol, at one width.
    pub fn label(&self) -> Line {
        let symbol = if self.verdict == StepStatus::CannotTell { "?" } else { self.tone().symbol() };
        Line::toned(self.tone(), format!("{symbol} {:<11}", self.verdict))
    }

    /// Why it has neither passed nor failed.
    fn reason(&self) -> String {
        let early = self.findings.first().map(|finding| format!("{}.", finding.summary));
        let said = self.doubts.first().map(Line::to_string).or(early);
        said.or(self.evidence.first().map(Line::to_string)).unwrap_or_else(|| match self.verdict {
            StepStatus::Unanswered => "It needs an answer from you.".to_owned(),
            _ => "Still checking.".to_owned(),
        })
    }
}

impl Reading {
    fn questions(&self, verdict: StepStatus) -> impl Iterator<Item = (&'static Step, &StepResult)> {
        self.steps().filter(move |(_, seen)| seen.verdict == verdict)
    }

    pub fn ruled_out(&self) -> Vec<&'static str> {
        self.questions(StepStatus::Passed).map(|(step, _)| step.question).collect()
    }

    /// Each question that is still open, with the reason.
    pub fn not_checked(&self) -> Vec<(&'static str, String)> {
        let open =
            self.steps().filter(|(_, seen)| !matches!(seen.verdict, StepStatus::Passed | StepStatus::Failed));
        open.map(|(step, seen)| (step.question, seen.reason())).collect()
    }

    /// What the user's own answers point at.
    fn admitted(&self) -> impl Iterator<Item = &Line> {
        let answered = self.questions(StepStatus::Failed).filter(|(_, seen)| seen.findings.is_empty());
        answered.flat_map(|(_, seen)| &seen.evidence)
    }

    /// The answer in one line.
    pub fn headline(&self, record: &Record) -> Line {
        let causes = self.causes(record.subject.as_ref());
        let open = self
            .seen
            .iter()
            .filter(|it| it.verdict == StepStatus::CannotTell || !it.doubts.is_empty())
            .count();
        let (tone, text) = match (causes.first(), self.admitted().next()) {
            (Some((_, cause)), _) => (cause.severity.tone(), format!("Cause: {}", cause.summary)),
            (None, Some(advice)) => (Tone::Bad, format!("By your answer: {advice}")),
            _ if self.has(StepStatus::Checking) => (Tone::Accent, "Checking…".to_owned()),
            _ if open > 0 => {
                (Tone::Warn, format!("Cannot tell: no cause found, with {} open.", count(open, "check")))
            }
            _ if !self.has(StepStatus::Passed) => {
                (Tone::Dim, "There is nothing here for this guide to check.".to_owned())
            }
            _ => (Tone::Good, "No cause found in what upkeel can check.".to_owned()),
        };
        Line::state(tone, text)
    }

    /// Whether the last repair has cured the symptom, by the checks as they stand now.
    pub fn after_repair(&self, record: &Record) -> Option<Line> {
        let repair = record.repairs.last().filter(|repair| repair.ending == Ending::Done)?;
        let causes = self.causes(None);
        let (tone, text) = if causes.iter().any(|(_, cause)| cause.id == repair.finding) {
            (Tone::Warn, "The repair is done, but its finding is still there.".to_owned())
        } else if self.has(StepStatus::Checking) {
            (Tone::Accent, "The repair is done. Checking again…".to_owned())
        } else if self.has(StepStatus::Failed) {
            let left = count(self.questions(StepStatus::Failed).count(), "failed step");
            (Tone::Warn, format!("That fault is repaired, but the symptom may last: {left} left."))
        } else if self.is_in_doubt() || self.has(StepStatus::CannotTell) {
            (Tone::Warn, "The repair is done. Cannot tell yet whether the symptom is gone.".to_owned())
        } else {
            (Tone::Good, "The symptom is gone: after the repair, no check fails.".to_owned())
        };
        Some(Line::state(tone, text))
    }

    /// The causes with their fixes, or else what was ruled out; then what stays open.
    pub fn conclusion(&self, record: &Record, how_to_fix: impl Fn(&Finding) -> Option<Line>) -> Vec<Line> {
        const MOST: usize = 8;
        let mut lines: Vec<_> =
            self.after_repair(record).into_iter().chain([self.headline(record)]).collect();
        let causes = self.causes(record.subject.as_ref());
        for (rank, (at, cause)) in causes.iter().enumerate().take(MOST) {
            let step = format!("step {}", at + 1);
            lines.push(match rank {
                0 => Line::field("Object", cause.cause.to_string()),
                _ => Line::check(cause.severity.tone(), format!("Also, in {step}: {}", cause.summary)),
            });
            match &cause.fix {
                Some(fix) => {
                    lines.extend([Line::field("Fix", &fix.summary)].into_iter().chain(how_to_fix(cause)))
                }
                None if rank == 0 => {
                    lines.push(Line::field("Fix", format!("None is automatic. See {step}.")))
                }
                None => {}
            }
        }
        lines.extend((causes.len() > MOST).then(|| format!("and {} more", causes.len() - MOST).into()));
        lines
            .extend(self.namespace.iter().map(|only| format!("Only namespace {only} was looked at.").into()));
        let mut section = |title: &str, entries: Vec<Line>| {
            if !entries.is_empty() {
                lines.extend([Line::default(), Line::heading(title)].into_iter().chain(entries));
            }
        };
        section("Tried", record.repairs.iter().map(Repair::line).collect());
        if !self.has(StepStatus::Failed) {
            section(
                "Ruled out",
                self.ruled_out().into_iter().map(|it| Line::check(Tone::Good, it)).collect(),
            );
        }
        let open = |(question, reason)| Line::check(Tone::Dim, question).and(Tone::Dim, format!(" {reason}"));
        section("Not checked", self.not_checked().into_iter().map(open).collect());
        lines
    }
}

impl Repair {
    pub fn line(&self) -> Line {
        let (tone, ending) = match &self.ending {
            Ending::Unfinished => (Tone::Accent, "not finished"),
            Ending::Done => (Tone::Good, "done"),
            Ending::Failed(reason) => (Tone::Bad, reason.as_str()),
        };
        let at = self.at.strftime("%Y-%m-%d %H:%M UTC");
        Line::check(tone, format!("{at}, for \"{}\": {} ({ending})", self.fault, self.fix))
    }
}

impl Step {
    /// The evidence, with `shown` findings in full and the others by their summaries.
    pub fn lines(&self, seen: &StepResult, shown: std::ops::Range<usize>, record: &Record) -> Vec<Line> {
        let mut lines = Vec::new();
        for finding in seen.findings.iter().take(shown.end).skip(shown.start) {
            lines.push(Line::check(finding.severity.tone(), Line::heading(&finding.summary)));
            lines.extend(finding.fix.iter().map(|fix| Line::toned(Tone::Accent, "Fix: ").join(&fix.summary)));
            lines.extend(finding.evidence.iter().cloned());
            lines.push(Line::field("Object", finding.cause.to_string()));
            let affected = finding.affected.iter().map(|object| &object.name);
            lines.extend((!finding.affected.is_empty()).then(|| Line::field("Affects", list(affected, 4))));
        }
        let others = seen.findings.iter().enumerate().filter(|(at, _)| !shown.contains(at));
        let others = list(others.map(|(_, finding)| &finding.summary), 3);
        lines.extend((!others.is_empty()).then(|| Line::field("Also", others)));
        lines.extend(seen.doubts.iter().chain(&seen.evidence).cloned());
        lines.extend([Line::field("Why", self.why), Line::field("By hand", self.command)]);
        lines.extend(record.notes_on(Some(self.id)).map(|note| Line::field("Note", &note.text)));
        lines
    }
}
