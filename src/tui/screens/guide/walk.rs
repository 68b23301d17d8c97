//! One guide under way: what each key does to it.

use std::sync::Arc;

use crossterm::event::KeyCode;
use jiff::Timestamp;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::chooser::edit;
use super::work::{Answer, RecordAccess};
use crate::app::Form;
use crate::app::guide::{
    self, Ending, Guide, Mark, Method, Note, Reading, Record, Repair, StepResult, StepStatus,
};
use crate::model::findings::finding::Finding;
use crate::model::findings::pane::Pane;
use crate::model::logs::has_logs;
use crate::model::plans::journal::StepState;
use crate::model::requests::action::Action;
use crate::model::requests::request::{Intent, Request};
use crate::model::text::error::{Exit, Result};
use crate::model::text::{Line, Tone, age};
use crate::model::world::object::ObjectRef;
use crate::tui::jobs::{Job, Reply};
use crate::tui::list::moved;
use crate::tui::screens::{Dialog, Hint, Input, Inspector, Reaction, Screen, Scroll, Ui};

pub struct Walk {
    /// As the session read it, and with the user's marks.
    observed: Reading,
    pub(super) reading: Arc<Reading>,
    pub(super) record: Record,
    /// A step, or one past the last for the conclusion.
    pub(super) at: usize,
    /// Which of the step's findings is in sight.
    pub(super) nth: usize,
    /// Until the user moves, the selection goes to the cause.
    is_pinned: bool,
    /// A stored run that cannot be read is never written over.
    may_save: bool,
    pub(super) note: Option<String>,
    pub(super) scroll: Scroll,
    /// The repair's dialog, and the finding that it is for.
    dialog: Option<(Dialog, Finding)>,
    is_confirming_restart: bool,
    /// How many of the notes a report holds.
    exported_notes: usize,
}

impl Walk {
    pub fn new(guide: &'static Guide, subject: Option<ObjectRef>) -> Self {
        Self {
            observed: Reading::blank(guide),
            reading: Arc::new(Reading::blank(guide)),
            record: Record { subject, ..Record::new(guide.name, Timestamp::now()) },
            at: 0,
            nth: 0,
            is_pinned: false,
            may_save: true,
            note: None,
            scroll: Scroll::default(),
            dialog: None,
            is_confirming_restart: false,
            exported_notes: 0,
        }
    }

    pub(super) fn guide(&self) -> &'static Guide {
        self.reading.guide
    }

    pub(super) fn seen(&self) -> Option<&StepResult> {
        self.reading.seen.get(self.at)
    }

    /// The one in sight. In the conclusion, that is the cause.
    pub(super) fn finding(&self) -> Option<&Finding> {
        match self.seen() {
            Some(seen) => seen.findings.get(self.nth),
            None => self.reading.causes(self.record.subject.as_ref()).first().map(|(_, cause)| *cause),
        }
    }

    pub(super) fn logs(&self) -> Option<Intent> {
        let own = self.finding().and_then(|it| it.offers.iter().find(|offer| offer.action == Action::Logs));
        own.map(|offer| offer.intent.clone()).or_else(|| self.seen()?.logs.clone())
    }

    pub(super) fn object(&self) -> Option<ObjectRef> {
        self.finding().filter(|finding| finding.pane != Pane::Stackit).map(|finding| finding.cause.clone())
    }

    pub(super) fn workload(&self) -> Option<ObjectRef> {
        self.object().filter(|object| has_logs(&object.kind))
    }

    /// Another guide that knows the finding in sight better.
    pub(super) fn specialist(&self) -> Option<&'static Guide> {
        guide::for_finding(&self.finding()?.id).filter(|&other| other != self.guide())
    }

    pub(super) fn is_question(&self) -> bool {
        self.guide().steps.get(self.at).is_some_and(|step| matches!(step.method, Method::Ask { .. }))
    }

    fn step_id(&self) -> Option<String> {
        self.guide().steps.get(self.at).map(|step| step.id.to_owned())
    }

    fn refresh(&mut self) {
        let shown = self.finding().map(|finding| finding.id.clone());
        self.reading = Arc::new(self.observed.clone().marked(&self.record));
        if !self.is_pinned {
            let cause = self.reading.causes(self.record.subject.as_ref()).first().map(|(at, _)| *at);
            let is_open =
                |seen: &StepResult| matches!(seen.verdict, StepStatus::Checking | StepStatus::Unanswered);
            let open = self.reading.seen.iter().position(is_open);
            self.at = cause.or(open).unwrap_or(self.reading.seen.len());
        }
        let mut findings = self.seen().into_iter().flat_map(|seen| &seen.findings);
        self.nth = findings.position(|it| self.is_pinned && Some(&it.id) == shown.as_ref()).unwrap_or(0);
    }

    fn save(&mut self) -> Reaction {
        (self.is_pinned, self.record.step) = (true, self.step_id());
        self.refresh();
        match self.may_save {
            true => Reaction::Start(Job::GuideFile(RecordAccess::Save(self.record.clone()))),
            false => Reaction::Stay,
        }
    }

    fn go_to(&mut self, at: usize) -> Reaction {
        (self.at, self.nth, self.scroll) = (at.min(self.reading.seen.len()), 0, Scroll::default());
        self.save()
    }

    fn check_again(&self) -> Reaction {
        Reaction::Start(Job::Guide(self.guide()))
    }

    fn mark(&mut self, mark: Mark) -> Reaction {
        let Some(id) = self.step_id() else { return Reaction::Stay };
        self.record.marks.insert(id, mark);
        self.go_to(self.at + 1)
    }

    fn resume(&mut self, stored: Result<Option<Record>>) -> Reaction {
        let notice = match stored {
            Ok(None) => return self.check_again(),
            Ok(Some(stored)) => {
                let (steps, began) = (self.guide().steps, age(stored.started, Timestamp::now()));
                // Opened on a row, it goes to that row's cause and not to where it was left.
                self.is_pinned = self.record.subject.is_none();
                self.at =
                    steps.iter().position(|it| Some(it.id) == stored.step.as_deref()).unwrap_or(steps.len());
                self.record =
                    Record { subject: self.record.subject.take().or(stored.subject.clone()), ..stored };
                Line::state(
                    Tone::Accent,
                    format!("Resumed the run that began {began} ago. Every check runs again."),
                )
            }
            Err(error) => {
                self.may_save = false;
                Line::state(Tone::Warn, error)
            }
        };
        self.refresh();
        self.check_again().then(Reaction::Notice(notice))
    }

    fn write_note(&mut self, mut text: String, input: &Input) -> Reaction {
        match input.key().map(|key| key.code) {
            Some(KeyCode::Enter) if !text.trim().is_empty() => {
                self.record.notes.push(Note { at: Timestamp::now(), step: self.step_id(), text });
                return self.save();
            }
            Some(KeyCode::Enter | KeyCode::Esc) => {}
            _ => {
                edit(input, &mut text);
                self.note = Some(text);
            }
        }
        Reaction::Stay
    }

    fn in_dialog(&mut self, input: &Input, ui: &Ui) -> Reaction {
        let Some((dialog, finding)) = &mut self.dialog else { return Reaction::Stay };
        match dialog.input(input, ui) {
            Reaction::Start(job) | Reaction::StartHidden(job) => {
                self.record.repairs.push(Repair {
                    at: Timestamp::now(),
                    finding: finding.id.clone(),
                    fault: finding.summary.clone(),
                    fix: finding.fix.as_ref().map(|fix| fix.summary.clone()).unwrap_or_default(),
                    ending: Ending::Unfinished,
                });
                self.save().then(Reaction::Start(job))
            }
            // While it runs, the whole guide goes into the background with it.
            Reaction::Close if !dialog.is_busy() => {
                self.dialog = None;
                Reaction::Stay
            }
            reaction => reaction,
        }
    }

    fn repair_reply(&mut self, reply: Reply, ui: &Ui) -> Reaction {
        let Some((dialog, _)) = &mut self.dialog else { return Reaction::Stay };
        let ending = match &reply {
            Reply::Finished(Ok(finished)) if finished.exit == Exit::Done => Ending::Done,
            Reply::Finished(Ok(finished)) => {
                let reason = finished.run.steps.iter().find_map(StepState::reason);
                Ending::Failed(reason.unwrap_or("failed").to_owned())
            }
            Reply::Finished(Err(error)) => Ending::Failed(error.message.clone()),
            _ => return dialog.reply(reply, ui),
        };
        dialog.reply(reply, ui);
        let line = Line::state(
            if ending == Ending::Done { Tone::Good } else { Tone::Bad },
            "The guide's repair has ended.",
        );
        if ending == Ending::Done {
            (self.dialog, self.at, self.observed) =
                (None, self.reading.seen.len(), Reading::blank(self.guide()));
        }
        self.record.repairs.last_mut().into_iter().for_each(|repair| repair.ending = ending.clone());
        self.save().then(self.check_again()).then(Reaction::Alert(line))
    }

    fn restart(&mut self, is_sure: bool) -> Reaction {
        if !is_sure {
            self.is_confirming_restart = true;
            return Reaction::Notice(Line::state(
                Tone::Warn,
                "Press it again to drop this run's notes and answers.",
            ));
        }
        *self = Self::new(self.guide(), None);
        Reaction::Start(Job::GuideFile(RecordAccess::Forget(self.guide()))).then(self.check_again())
    }

    /// Notes exist nowhere else, so a run is kept until they are in a report.
    fn finish(&self) -> Reaction {
        match self.record.notes.len() == self.exported_notes {
            true if !self.may_save => Reaction::Close,
            true => Reaction::Start(Job::GuideFile(RecordAccess::Forget(self.guide()))).then(Reaction::Close),
            false if !self.may_save => Reaction::Report(Line::toned(
                Tone::Warn,
                "The guide has closed, and its notes are stored nowhere.",
            )),
            false => {
                Reaction::Report(Line::toned(Tone::Dim, "The run is kept, since its notes are in no report."))
            }
        }
    }

    fn act(&mut self, action: Action, was_asked: bool) -> Option<Reaction> {
        let last = self.reading.seen.len();
        Some(match action {
            Action::Back => Reaction::Close,
            Action::Open if self.at == last => self.finish(),
            Action::Open => self.go_to(self.at + 1),
            Action::Up | Action::Down | Action::Top | Action::Bottom => {
                self.go_to(moved(self.at, action, 1, last)?)
            }
            Action::PageUp | Action::PageDown => {
                self.scroll.go(action);
                Reaction::Stay
            }
            Action::Fold | Action::Unfold => {
                let count = Some(self.seen()?.findings.len()).filter(|&count| count > 1)?;
                self.nth = (self.nth + if action == Action::Fold { count - 1 } else { 1 }) % count;
                (self.is_pinned, self.scroll) = (true, Scroll::default());
                Reaction::Stay
            }
            Action::SkipStep if self.at < last => self.mark(Mark::Skipped),
            Action::Probe => {
                self.step_id().map(|id| self.record.marks.remove(&id));
                self.observed = Reading::blank(self.guide());
                self.save().then(self.check_again())
            }
            Action::AddNote => {
                (self.note, self.is_pinned) = (Some(String::new()), true);
                Reaction::Stay
            }
            Action::Save => {
                let reading = Arc::new(Reading::clone(&self.reading).cut_short());
                Reaction::Start(Job::GuideFile(RecordAccess::Export(reading, self.record.clone())))
            }
            Action::Fix => {
                let finding = self.finding().filter(|finding| finding.fix.is_some())?.clone();
                let request = Request::Fix(finding.id.clone());
                (self.dialog, self.is_pinned) = (Some((Dialog::new(request.clone()), finding)), true);
                Reaction::Start(Job::Plan(request))
            }
            Action::Logs if let Some(intent) = self.logs() => Reaction::Pass(intent),
            Action::Logs => {
                let object = self.workload()?;
                Reaction::with(|model| model.open_logs(object.into()))
            }
            Action::CrossplaneLogs => Reaction::Pass(self.seen()?.logs.clone()?),
            Action::Yaml | Action::Describe => {
                let form = if action == Action::Yaml { Form::Yaml } else { Form::Description };
                let (inspector, job) = Inspector::open(self.object()?, form);
                Reaction::open(inspector, Some(job))
            }
            Action::Troubleshoot if let Some(other) = self.specialist() => {
                let subject = self.finding().map(|finding| finding.cause.clone());
                Reaction::Close.then(Reaction::with(move |model| super::start(model, other, subject)))
            }
            Action::Troubleshoot | Action::Filter => {
                Reaction::Close.then(Reaction::with(|model| super::choose(model, "")))
            }
            Action::Copy => Reaction::copy(&[self.guide().steps.get(self.at)?.command.into()]),
            Action::Delete => self.restart(was_asked),
            Action::Help => Reaction::with(|model| model.act(Action::Help)),
            _ => return None,
        })
    }
}

impl Screen for Walk {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        let (keymap, was_asked) = (&ui.look.keymap, std::mem::take(&mut self.is_confirming_restart));
        if self.dialog.is_some() {
            return self.in_dialog(input, ui);
        }
        if let Some(text) = self.note.take() {
            return self.write_note(text, input);
        }
        match (input.key().filter(|_| self.is_question()), input.action(keymap)) {
            (Some(key), _) if keymap.is(Action::Confirm, key) => self.mark(Mark::Yes),
            (Some(key), _) if key.code == KeyCode::Char('n') && key.modifiers.is_empty() => {
                self.mark(Mark::No)
            }
            (_, Some(action)) => self.act(action, was_asked).unwrap_or_else(|| {
                Reaction::Notice(Line::toned(
                    Tone::Dim,
                    format!("\"{}\" does not apply here.", action.label()),
                ))
            }),
            (_, None) => Reaction::Stay,
        }
    }

    fn reply(&mut self, reply: Reply, ui: &Ui) -> Reaction {
        match reply {
            Reply::Guide(Answer::Loaded(stored)) => self.resume(stored),
            Reply::Guide(Answer::Read(reading)) => {
                self.observed = reading;
                self.refresh();
                Reaction::Stay
            }
            Reply::Guide(Answer::Exported(path)) => {
                self.exported_notes = self.record.notes.len();
                Reaction::Notice(Line::state(Tone::Good, format!("Wrote ./{}", path.display())))
            }
            Reply::Guide(Answer::Notice(line)) => Reaction::Notice(line),
            reply => self.repair_reply(reply, ui),
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        self.draw_steps(frame, area, ui);
        if let Some((dialog, _)) = &mut self.dialog {
            dialog.draw(frame, area, ui);
        }
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        self.dialog.as_ref().map_or_else(|| self.step_hints(ui), |(dialog, _)| dialog.hints(ui))
    }

    fn takes_text(&self) -> bool {
        self.dialog.as_ref().map_or(self.note.is_some(), |(dialog, _)| dialog.takes_text())
    }

    fn is_busy(&self) -> bool {
        self.dialog.as_ref().is_some_and(|(dialog, _)| dialog.is_busy())
    }

    fn has_writes_left(&self) -> bool {
        self.dialog.as_ref().is_some_and(|(dialog, _)| dialog.has_writes_left())
    }

    fn has_unsaved_text(&self) -> bool {
        self.note.as_ref().is_some_and(|text| !text.is_empty())
    }

    fn is_following(&self) -> bool {
        true
    }

    fn status(&self) -> Option<Line> {
        self.dialog.as_ref()?.0.status()
    }
}
