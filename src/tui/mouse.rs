//! The mouse. It moves, selects and opens, and never confirms.

use std::cmp::Ordering;

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::model::{Effect, Model};
use super::screens::{Input, Screen};
use crate::model::requests::action::Action;

/// The lines of text that one notch of the wheel scrolls. In a list it moves by one row.
pub const NOTCH: usize = 3;

#[derive(Debug, Clone, Copy)]
pub enum Target {
    Tab(Action),
    Row(usize),
    Detail,
}

/// What the last draw put where.
#[derive(Default)]
pub struct Pointer {
    pub targets: Vec<(Rect, Target)>,
    /// The id of the row whose detail is scrolled, and by how many lines.
    scrolled: (String, usize),
}

impl Pointer {
    /// How far this row's detail is scrolled. Another row's starts at the top.
    pub fn detail_top(&mut self, id: &str) -> &mut usize {
        if self.scrolled.0 != id {
            self.scrolled = (id.to_owned(), 0);
        }
        &mut self.scrolled.1
    }
}

impl Model {
    pub(super) fn point(&mut self, event: MouseEvent) -> Option<Effect> {
        let at = Position::new(event.column, event.row);
        let target =
            self.pointer.targets.iter().find(|(area, _)| area.contains(at)).map(|(_, target)| *target);
        let target = target.filter(|_| self.top().is_none());
        let top = &mut self.pointer.scrolled.1;
        match (event.kind, target) {
            (MouseEventKind::ScrollUp, Some(Target::Detail)) => *top = top.saturating_sub(NOTCH),
            (MouseEventKind::ScrollDown, Some(Target::Detail)) => *top += NOTCH,
            (MouseEventKind::ScrollUp, _) => self.send(Action::Up, self.wheel_step()),
            (MouseEventKind::ScrollDown, _) => self.send(Action::Down, self.wheel_step()),
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Tab(action))) => {
                (self.notice, self.is_filtering) = (None, false);
                return self.act(action);
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Row(row))) => {
                (self.notice, self.is_filtering) = (None, false);
                self.click(row, self.list().cursor());
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                let menu = self.top()?.menu()?;
                self.click(menu.row_at(at)?, menu.selected);
            }
            _ => {}
        }
        None
    }

    fn wheel_step(&self) -> usize {
        self.top().map_or(1, Screen::wheel_step)
    }

    fn click(&mut self, row: usize, selected: usize) {
        match row.cmp(&selected) {
            Ordering::Less => self.send(Action::Up, selected - row),
            Ordering::Equal => self.send(Action::Open, 1),
            Ordering::Greater => self.send(Action::Down, row - selected),
        }
    }

    /// Screens read keys, so a screen gets the keymap's, or where letters are text, the field's own.
    fn send(&mut self, action: Action, times: usize) {
        for _ in 0..times {
            let key = match (self.top().map(Screen::takes_text), action) {
                (None, _) => {
                    let effect = self.act(action);
                    self.queued.extend(effect);
                    continue;
                }
                (Some(false), _) => self.look.keymap.press(action),
                (Some(true), Action::Up) => Some(KeyCode::Up.into()),
                (Some(true), Action::Down) => Some(KeyCode::Down.into()),
                (Some(true), _) => Some(KeyCode::Enter.into()),
            };
            let effect = key.and_then(|key| self.input(&Input::Key(key)));
            self.queued.extend(effect);
        }
    }
}
