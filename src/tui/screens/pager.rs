//! A long text: a row's detail, an object's YAML, a log or the help.

use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Hint, Input, Reaction, Screen, Ui};
use crate::model::action::Action;
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::{Painter, wrap_all};
use crate::tui::jobs::Reply;
use crate::tui::list::moved;

/// A position in a text that is wrapped when it is drawn.
#[derive(Default)]
pub struct Scroll {
    top: usize,
    page: usize,
    last: usize,
}

impl Scroll {
    pub fn go(&mut self, action: Action) {
        self.top = moved(self.top, action, self.page, self.last).unwrap_or(self.top);
    }

    /// Scrolls just enough to show this line.
    pub fn reveal(&mut self, line: usize) {
        self.top = self.top.clamp((line + 1).saturating_sub(self.page.max(1)), line);
    }

    /// The part that fits, and a note of what lies outside it.
    pub fn window<'a>(&mut self, lines: &'a [Line], height: u16) -> (&'a [Line], String) {
        self.page = height.into();
        self.last = lines.len().saturating_sub(self.page);
        self.top = self.top.min(self.last);
        let note = match (self.top, self.last - self.top) {
            (0, 0) => String::new(),
            (above, 0) => format!("↑ {above} more"),
            (_, below) => format!("↓ {below} more"),
        };
        (&lines[self.top..lines.len().min(self.top + self.page)], note)
    }
}

pub struct Pager {
    title: String,
    lines: Vec<Line>,
    /// With the width that they were wrapped to.
    wrapped: Option<(u16, Vec<Line>)>,
    scroll: Scroll,
    starts_at_end: bool,
}

impl Pager {
    pub fn new(title: impl Into<String>, lines: Vec<Line>) -> Self {
        Self { title: title.into(), lines, wrapped: None, scroll: Scroll::default(), starts_at_end: false }
    }

    /// Its text comes in a reply.
    pub fn loading(title: impl Into<String>) -> Self {
        Self::new(title, vec![Line::toned(Tone::Dim, "loading…")])
    }

    pub fn at_end(self) -> Self {
        Self { starts_at_end: true, ..self }
    }
}

impl Screen for Pager {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        match input.action(&ui.look.keymap) {
            Some(Action::Back | Action::Open | Action::Help) => return Reaction::Close,
            Some(action) => self.scroll.go(action),
            None => {}
        }
        Reaction::Stay
    }

    fn reply(&mut self, reply: Reply, _: &Ui) -> Reaction {
        if let Reply::Text(text) = reply {
            self.lines = text.unwrap_or_else(|error| vec![Line::check(Tone::Bad, error.to_string())]);
            self.wrapped = None;
            self.scroll.top = if self.starts_at_end { usize::MAX } else { 0 };
        }
        Reaction::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let mut painter = Painter::new(frame, ui.look);
        let inner = painter.frame(area, &self.title);
        self.wrapped.take_if(|(width, _)| *width != inner.width);
        let (_, wrapped) =
            self.wrapped.get_or_insert_with(|| (inner.width, wrap_all(&self.lines, inner.width)));
        let (shown, note) = self.scroll.window(wrapped, inner.height);
        painter.lines(inner, shown);
        painter.footnote(area, &note);
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        vec![ui.scroll_hint(), ui.hint(Action::Back, "back"), ui.hint(Action::Quit, "quit")]
    }
}
