//! Asks for a number of replicas, then hands over to the dialog of every write.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};

use super::{Hint, Input, Reaction, Screen, Ui};
use crate::model::requests::request::{Intent, Request};
use crate::model::text::{Line, Tone};
use crate::model::world::object::{ObjectRef, Pinned};
use crate::tui::draw::paint::Painter;
use crate::tui::jobs::{Job, Reply};

pub struct Scale {
    object: ObjectRef,
    /// The object as it was read, with its replicas.
    live: Option<(Pinned, u32)>,
    typed: String,
    /// Enter was pressed before the object had been read.
    is_entered: bool,
}

impl Scale {
    pub fn open(object: ObjectRef) -> (Self, Job) {
        (
            Self { object: object.clone(), live: None, typed: String::new(), is_entered: false },
            Job::Draft(object),
        )
    }

    fn wanted(&self) -> Option<u32> {
        u32::try_from(self.typed.trim().parse::<i32>().ok()?).ok()
    }

    fn enter(&mut self) -> Reaction {
        self.is_entered = self.live.is_none();
        match (self.live.clone(), self.wanted()) {
            (None, _) => Reaction::Stay,
            (_, None) => Reaction::Notice(Line::state(Tone::Warn, "Type a whole number, 0 or more.")),
            (Some((_, from)), Some(to)) if from == to => {
                Reaction::Report(Line::toned(Tone::Dim, format!("{} is at {to} already.", self.object)))
            }
            (Some((object, from)), Some(to)) => {
                Reaction::Close.then(Reaction::Pass(Intent::Write(Request::Scale { object, from, to })))
            }
        }
    }
}

impl Screen for Scale {
    fn input(&mut self, input: &Input, _: &Ui) -> Reaction {
        let number = self.wanted().or(self.live.as_ref().map(|(_, replicas)| *replicas)).unwrap_or_default();
        match input.key().map(|key| key.code) {
            Some(KeyCode::Esc) => return Reaction::Close,
            Some(KeyCode::Enter) => return self.enter(),
            Some(KeyCode::Up) => self.typed = number.saturating_add(1).to_string(),
            Some(KeyCode::Down) => self.typed = number.saturating_sub(1).to_string(),
            _ => input.edit(&mut self.typed),
        }
        Reaction::Stay
    }

    fn reply(&mut self, reply: Reply, _: &Ui) -> Reaction {
        let Reply::Drafted(draft) = reply else { return Reaction::Stay };
        match draft.map(|draft| (draft.replicas(), draft.object)) {
            Ok((Some(replicas), object)) => self.live = Some((object, replicas)),
            Ok((None, _)) => {
                return Reaction::Report(Line::toned(
                    Tone::Dim,
                    format!("{} has no replicas to set.", self.object),
                ));
            }
            Err(error) => return Reaction::Report(Line::check(Tone::Bad, error.to_string())),
        }
        if self.is_entered { self.enter() } else { Reaction::Stay }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let mut painter = Painter::new(frame, ui.look);
        let area = area.centered(Constraint::Length(area.width.min(76)), Constraint::Length(4));
        let inner = painter.raised_frame(area, &format!("Scale {}", self.object));
        let now = self.live.as_ref().map_or("…".to_owned(), |(_, replicas)| replicas.to_string());
        painter.line(inner, &Line::field("Now", now));
        painter.field(Rect { y: inner.y + 1, ..inner }, &Line::field("Replicas", &self.typed));
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        [("enter", "review"), ("↑/↓", "one more or less"), ("esc", "cancel")]
            .map(|(key, label)| (key.to_owned(), label))
            .into()
    }

    fn takes_text(&self) -> bool {
        true
    }
}
