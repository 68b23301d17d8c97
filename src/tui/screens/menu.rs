//! A list with one selected row, for screens that offer a choice.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::model::requests::action::Action;
use crate::model::text::Line;
use crate::tui::draw::paint::Painter;
use crate::tui::list::moved;
use crate::tui::look::Role;

#[derive(Default)]
pub struct Menu {
    pub selected: usize,
    top: usize,
    page: usize,
    /// Where its rows were last drawn.
    drawn: Rect,
}

impl Menu {
    pub fn at(selected: usize) -> Self {
        Self { selected, ..Self::default() }
    }

    pub fn go(&mut self, action: Action, len: usize) {
        self.selected =
            moved(self.selected, action, self.page, len.saturating_sub(1)).unwrap_or(self.selected);
    }

    pub fn row_at(&self, at: Position) -> Option<usize> {
        self.drawn.contains(at).then(|| self.top + usize::from(at.y - self.drawn.y))
    }

    /// The rows that fit, scrolled just enough to hold the selection.
    pub fn window(&mut self, height: u16, len: usize) -> Range<usize> {
        (self.page, self.selected) = (usize::from(height).max(1), self.selected.min(len.saturating_sub(1)));
        self.top = self.top.min(len.saturating_sub(self.page));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(self.page), self.selected);
        self.top..len.min(self.top + usize::from(height))
    }

    /// Only the rows in sight are asked for.
    pub fn draw(&mut self, painter: &mut Painter, area: Rect, len: usize, row: impl Fn(usize) -> Line) {
        let shown = self.window(area.height, len);
        self.drawn = Rect { height: area.height.min(len.try_into().unwrap_or(u16::MAX)), ..area };
        for (area, at) in area.rows().zip(shown) {
            let role = (at == self.selected).then_some(Role::Selected);
            role.into_iter().for_each(|role| painter.fill(area, role));
            painter.line_as(area, &Line::from(if role.is_some() { "▶ " } else { "  " }).join(row(at)), role);
        }
    }
}
