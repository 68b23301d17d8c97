//! One object's YAML or description. Secret values are masked until the user reveals them.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Hint, Input, Pager, Reaction, Screen, Ui};
use crate::app::{Form, Inspection};
use crate::model::requests::action::Action;
use crate::model::text::redact::HIDDEN;
use crate::model::text::{Line, Tone};
use crate::model::world::object::ObjectRef;
use crate::tui::jobs::{Job, Reply};
use crate::tui::resource_jobs::{Ask, Found};

pub struct Inspector {
    wanted: Inspection,
    pager: Pager,
    /// The last text that could be read.
    lines: Vec<Line>,
    is_stale: bool,
    has_masks: bool,
}

impl Inspector {
    pub fn open(object: ObjectRef, form: Form) -> (Self, Job) {
        Self::of(Inspection { object, form, is_revealed: false })
    }

    fn of(wanted: Inspection) -> (Self, Job) {
        let form = if wanted.form == Form::Yaml { "YAML" } else { "description" };
        let warning = if wanted.is_revealed { "SECRETS REVEALED: " } else { "" };
        let title = format!("{warning}{}, {form}", wanted.object);
        let job = Job::Reach(Ask::Inspect(wanted.clone()));
        (
            Self {
                wanted,
                pager: Pager::loading(title),
                lines: Vec::new(),
                is_stale: false,
                has_masks: false,
            },
            job,
        )
    }

    /// The old text goes at once, so that hiding never waits for the server.
    fn change(&mut self, form: Form, is_revealed: bool) -> Reaction {
        let job;
        (*self, job) = Self::of(Inspection { object: self.wanted.object.clone(), form, is_revealed });
        Reaction::Start(job)
    }
}

impl Screen for Inspector {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        let Inspection { object, form, is_revealed } = self.wanted.clone();
        match input.action(&ui.look.keymap).filter(|_| !self.takes_text()) {
            Some(Action::Reveal) if is_revealed || self.has_masks || self.lines.is_empty() => {
                self.change(form, !is_revealed)
            }
            Some(Action::Reveal) => Reaction::Notice(Line::toned(Tone::Dim, "Nothing is masked here.")),
            Some(Action::Yaml) => self.change(Form::Yaml, false),
            Some(Action::Describe) => self.change(Form::Description, false),
            Some(action @ (Action::Edit | Action::EditOther)) => {
                Reaction::Close.then(Reaction::with(move |model| model.edit_object(object, action)))
            }
            Some(Action::Palette) => Reaction::Close.then(Reaction::with(|model| model.act(Action::Palette))),
            Some(Action::Help) => Reaction::with(|model| model.act(Action::Help)),
            _ => self.pager.input(input, ui),
        }
    }

    fn reply(&mut self, reply: Reply, _: &Ui) -> Reaction {
        match reply {
            Reply::Reach(Found::Text(of, _)) if of != self.wanted => {}
            Reply::Reach(Found::Text(_, Ok(lines))) if self.is_stale || lines != self.lines => {
                self.has_masks = lines.iter().any(|line| line.to_string().contains(HIDDEN));
                self.pager.set_lines(&lines);
                (self.lines, self.is_stale) = (lines, false);
            }
            Reply::Reach(Found::Text(_, Err(error))) => {
                let label = if self.lines.is_empty() { "" } else { "stale: " };
                let trouble = Line::check(Tone::Bad, format!("{label}{error}"));
                self.pager.set_lines(&[std::slice::from_ref(&trouble), &self.lines].concat());
                if !std::mem::replace(&mut self.is_stale, true) && !self.lines.is_empty() {
                    return Reaction::Notice(trouble);
                }
            }
            _ => {}
        }
        Reaction::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        self.pager.draw(frame, area, ui);
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let mut hints = self.pager.hints(ui);
        if !self.takes_text() {
            let other = if self.wanted.form == Form::Yaml { Action::Describe } else { Action::Yaml };
            let at = hints.len().saturating_sub(2);
            hints.splice(at..at, [other, Action::Edit].map(|action| ui.hint(action, action.label())));
            let reveal =
                if self.wanted.is_revealed { Some("hide") } else { self.has_masks.then_some("reveal") };
            hints.splice(0..0, reveal.map(|label| ui.hint(Action::Reveal, label)));
        }
        hints
    }

    fn takes_text(&self) -> bool {
        self.pager.takes_text()
    }

    fn wheel_step(&self) -> usize {
        self.pager.wheel_step()
    }

    fn is_following(&self) -> bool {
        true
    }
}
