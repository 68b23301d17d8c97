//! The findings as a report for a ticket.

use std::path::Path;

use strum::VariantArray;

use super::{Link, Session, Setup, View};
use crate::engine::output::{self, OutputFile, Syntax};
use crate::model::findings::finding::Severity;
use crate::model::findings::markdown::Markdown;
use crate::model::findings::pane::Pane;
use crate::model::plans::journal::{self, MOST_RECENT, RECENT, Run};
use crate::model::rule::Area;
use crate::model::text::error::Result;
use crate::model::text::list;
use crate::model::text::{Line, Tone, count, utc};

impl Session {
    /// What was left out on purpose, and so is no doubt. A snapshot brings its own `-n`.
    pub fn limits(&self, view: &View) -> Vec<Line> {
        let namespace =
            self.options.namespace.iter().map(|only| format!("Only namespace {only} was looked at."));
        let no_cluster = view.link == Link::NoCluster && view.doubt(Pane::Findings).is_none();
        let project =
            no_cluster.then_some("There is no kubeconfig, so only the STACKIT project was checked.");
        let elsewhere = view.pane(Pane::Stackit).report.banner.iter().cloned();
        let skipped = &self.options.skipped;
        let (fewer, word) =
            match Vec::from_iter(Area::VARIANTS.iter().copied().filter(|it| !skipped.contains(it))) {
                checked if checked.len() < skipped.len() => (checked, "Only these areas were checked"),
                _ => (skipped.clone(), "These areas were skipped"),
            };
        let areas = (!skipped.is_empty()).then(|| format!("{word}: {}.", list(fewer, usize::MAX)));
        let remarks = namespace.chain(areas).map(Line::from).chain(project.map(Line::from));
        remarks.chain(self.misspelt_project(view)).chain(elsewhere).collect()
    }

    fn misspelt_project(&self, view: &View) -> Option<Line> {
        let (setup, context) = (&self.origin.setup, &view.target.context);
        if setup.settings.stackit(&self.options.connection.contexts).is_some() {
            return None;
        }
        // Most settings have no such entry, which spares reading the kubeconfig again.
        setup.settings.misspelt_project(context, &[])?;
        let known = setup.contexts().ok()?;
        let names: Vec<_> = known.iter().map(|it| it.target.context.as_str()).collect();
        let entry = setup.settings.misspelt_project(context, &names)?;
        let text = format!(
            "The settings give {entry} a STACKIT project, but there is no such context. Did you mean {context}?"
        );
        Some(Line::check(Tone::Warn, text))
    }

    pub fn report(&self, view: &View, notes: &[String]) -> Markdown {
        let (findings, now, doubt) = (view.all_findings(), view.now(), view.doubt(Pane::Findings));
        let mut report = Markdown::report("upkeel check", &view.target, now);
        let files = view.provenance.as_ref();
        for line in view.platform.clone().into_iter().chain(files.map(|files| files.summary())) {
            report.paragraph(line);
        }
        report.list(self.limits(view));

        report.section("Findings");
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        report.paragraph(match (findings.len(), &doubt) {
            (0, None) => "None. Everything that upkeel checks is in order.".to_owned(),
            (0, Some(_)) => "Cannot tell: not everything could be read.".to_owned(),
            (all, _) => format!("{}, {}.", count(all, "finding"), count(errors, "error")),
        });
        for finding in findings {
            report.finding(finding);
        }

        report.section("What was tried");
        let runs = self.store.snapshot().source(&journal::feed());
        let recent: Vec<_> = runs.iter().filter(|run| now.duration_since(run.started) < RECENT).collect();
        if self.store.snapshot().source(&journal::damage()).iter().next().is_some() {
            report.paragraph("The journal is damaged, so upkeel may have changed what is not listed here.");
        } else if recent.is_empty() {
            report.paragraph(match files {
                Some(_) => "The files do not say.",
                None => "upkeel on this machine has changed nothing here in the last 24 hours.",
            });
        }
        recent[recent.len().saturating_sub(MOST_RECENT)..].iter().for_each(|run| add_run(&mut report, run));

        if !notes.is_empty() {
            report.section("Notes");
            for note in notes {
                report.block([note]);
            }
        }

        report.section("What remains");
        let open = findings.iter().filter(|finding| finding.severity != Severity::Info).map(|finding| {
            let fix = finding.fix.as_ref().map(|fix| format!(". Fix: {}", fix.summary));
            format!("{}: {}{}", finding.severity, finding.summary, fix.unwrap_or_default())
        });
        let open: Vec<_> = open.collect();
        if open.is_empty() && doubt.is_none() {
            report.paragraph("Nothing.");
        }
        report.list(open);
        let skipped =
            files.iter().flat_map(|files| &files.skipped).map(|file| format!("skipped: {file}").into());
        let remarks = files.iter().flat_map(|files| &files.notes).map(|note| note.to_string().into());
        let gaps = doubt.iter().flat_map(|doubt| match view.pane(Pane::Findings).gap_lines(now) {
            gaps if gaps.is_empty() => vec![Line::from(&doubt.message)],
            gaps => gaps,
        });
        let caveat = files.and_then(|files| files.caveat()).map(Line::from);
        let unchecked: Vec<Line> = gaps.chain(skipped).chain(remarks).chain(caveat).collect();
        if !unchecked.is_empty() {
            report.subsection("Not checked").list(unchecked);
        }
        report
    }
}

fn add_run(report: &mut Markdown, run: &Run) {
    let facts =
        [("Started", utc(run.started)), ("Outcome", run.outcome().to_string()), ("Run", run.id.0.clone())];
    report.subsection(&run.plan.title).fields(facts).block(run.step_lines());
}

impl Setup {
    /// Whether a report may go to this file.
    pub fn check_report(&self, path: &Path) -> Result<()> {
        let from = self.provenance().map(|files| files.path.clone().into());
        output::check(path, &Vec::from_iter(self.kubeconfig_files().into_iter().chain(from)))
    }
}

pub fn save_report(path: &Path, report: &Markdown) -> Result<()> {
    output::save(&[OutputFile::new(path.to_owned(), Syntax::Markdown, report.text())], &[])
}
