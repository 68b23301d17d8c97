//! `init`: a runbook's questions on a terminal, and its templates elsewhere.

use std::collections::BTreeMap;

use serde_json::json;

use super::args::Init;
use super::prompt;
use crate::app::Setup;
use crate::app::install::{self, Advisor, Answers, Entry, Filled, Names, Question, Runbook, Saved};
use crate::cli::output::Output;
use crate::cli::write::{can_ask, confirmed};
use crate::model::plans::plan::Confirmation;
use crate::model::text::error::{Error, Exit, Result};
use crate::model::text::{Line, Tone, count, shell_word};

pub async fn init(setup: &Setup, args: &Init, out: Output) -> Result<Exit> {
    let (runbook, mut flags) = (args.runbook()?, args.own.0.clone());
    flags.extend(setup.options.namespace.clone().map(|name| ("namespace".to_owned(), name)));
    let advisor = Advisor::start(setup).await.ok();
    out.say(advisor.as_ref().and_then(|it| it.source.clone()));
    let is_fresh = Filled { runbook, questions: &[] }.taken(&args.dir).is_empty();
    let asks = can_ask() && !args.template && is_fresh && setup.env.get("TERM") != Some("dumb");
    let known = match advisor {
        Some(advisor) if asks => return Wizard { setup, runbook, advisor, flags, out }.run(args).await,
        Some(advisor) => advisor.known(runbook).await,
        None => Answers::default(),
    };
    let saved = install::save_templates(runbook, &args.dir, flags, known)?;
    report(&saved, out);
    out.say([edit_advice(args, &saved)]);
    Ok(Exit::Done)
}

fn report(saved: &Saved, out: Output) {
    let files = saved
        .files
        .iter()
        .map(|(path, is_new)| json!({"path": path.display().to_string(), "written": is_new}));
    out.result(|| json!({"files": files.collect::<Vec<_>>()}), || saved.lines());
}

fn edit_advice(args: &Init, saved: &Saved) -> Line {
    let dir = args.dir.to_string_lossy();
    format!(
        "Fill in the placeholders, then run `upkeel validate {}` and `{}`.",
        shell_word(&dir),
        saved.command
    )
    .into()
}

struct Wizard<'a> {
    setup: &'a Setup,
    runbook: &'static Runbook,
    advisor: Advisor,
    flags: BTreeMap<String, String>,
    out: Output,
}

impl Wizard<'_> {
    async fn run(mut self, args: &Init) -> Result<Exit> {
        let (runbook, out) = (self.runbook, self.out);
        out.say([Line::heading(runbook.title).and(Tone::Dim, "  Enter takes the default, and Esc cancels.")]);
        let mut questions = self.advisor.questions(runbook).await;
        let errors = loop {
            self.ask_all(&mut questions).await?;
            let errors = Filled { runbook, questions: &questions }.errors();
            out.say(errors.iter().map(|error| error.to_line()));
            if errors.is_empty() || !confirmed("Go through the answers again?", &Confirmation::Key, out).await
            {
                break errors;
            }
        };
        let saved = Filled { runbook, questions: &questions }.save(&args.dir, self.flags.clone())?;
        report(&saved, out);
        if !errors.is_empty() {
            let error = Error::usage(format!("the answers have {}", count(errors.len(), "error")));
            return Err(error.remedy(edit_advice(args, &saved)));
        }
        if let [(only, _)] = saved.files.as_slice() {
            out.say(self.advisor.estimate(only).await.iter().flat_map(|estimate| estimate.lines()));
        }
        out.say([format!("Next: {}", saved.command).into()]);
        Ok(Exit::Done)
    }

    /// Each answer becomes its question's default.
    async fn ask_all(&mut self, questions: &mut Vec<Question>) -> Result<()> {
        let mut at = 0;
        while let Some(question) = questions.get(at).cloned() {
            // Jumpstarter's keys are its flags behind a prefix.
            let given = self.flags.get(question.key.rsplit('.').next().unwrap_or_default());
            let earlier = Filled { runbook: self.runbook, questions: &questions[..at] }.answers();
            if let Some(given) = given {
                questions[at].default.clone_from(given);
            } else if question.is_asked(&earlier) {
                self.ask(questions, at).await?;
                if question.names == Names::Project && self.advisor.turn_to(&questions[at].default) {
                    let mut later = self.advisor.questions(self.runbook).await;
                    questions.truncate(at + 1);
                    later.retain(|new| questions.iter().all(|asked| asked.key != new.key));
                    questions.extend(later);
                }
            }
            at += 1;
        }
        Ok(())
    }

    /// A doubt may rest on a later answer, or on a file that is yet to come, so the same answer twice is taken.
    async fn ask(&self, questions: &mut [Question], at: usize) -> Result<()> {
        let (asked, mut doubted) = (questions[at].clone(), None);
        loop {
            questions[at].default = prompt::ask(asked.clone()).await?;
            let (form, question) = (Filled { runbook: self.runbook, questions }, &questions[at]);
            let line = match (form.leak(question), self.doubt(&form, question)) {
                (Some(leak), _) => Line::check(Tone::Bad, leak),
                (None, Some(doubt)) if doubted.as_ref() != Some(&question.default) => {
                    self.out.say([Line::check(Tone::Warn, format!("{doubt}."))]);
                    Line::toned(Tone::Dim, "  The same answer again keeps it.")
                }
                _ => return Ok(()),
            };
            self.out.say([line]);
            doubted = Some(question.default.clone());
        }
    }

    fn doubt(&self, form: &Filled, question: &Question) -> Option<String> {
        if question.default.is_empty() || matches!(question.entry, Entry::Choice(_)) {
            return None;
        }
        if question.names == Names::File && !install::located(&question.default, &self.setup.env).exists() {
            return Some(format!("There is no file {}", question.default));
        }
        let is_its_field = |field: &str| format!(".{field}").ends_with(&format!(".{}", question.key));
        let error = form.errors().into_iter().find(|error| is_its_field(&error.field))?;
        Some(format!("{}: {}", question.label, error.message.trim_end_matches('.')))
    }
}
