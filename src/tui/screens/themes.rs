//! The theme picker. The whole console takes each theme as the selection reaches it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::menu::Menu;
use super::{Hint, Input, Reaction, Screen, Ui};
use crate::model::requests::action::Action;
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::{Painter, wrap};
use crate::tui::jobs::Reply;
use crate::tui::local_effect::LocalEffect;
use crate::tui::look::{Look, Theme};
use crate::tui::model::Effect;

const WIDTH: u16 = 38;

pub struct Themes {
    /// One that cannot be read is listed with its mistake.
    themes: Vec<(String, Result<Theme>)>,
    before: Theme,
    menu: Menu,
}

impl Themes {
    pub fn new(look: &Look) -> Self {
        let themes = look.themes();
        let cursor = themes.iter().position(|(name, _)| name == look.theme.name()).unwrap_or(0);
        Self { themes, before: look.theme.clone(), menu: Menu::at(cursor) }
    }

    fn selected(&self) -> Option<&Theme> {
        self.themes.get(self.menu.selected)?.1.as_ref().ok()
    }

    /// A sample of the states, or what is wrong with the file.
    fn verdict(&self) -> Line {
        match self.themes.get(self.menu.selected) {
            Some((_, Err(error))) => Line::check(Tone::Bad, error.to_string()),
            _ => [(Tone::Good, "good "), (Tone::Accent, "busy "), (Tone::Warn, "warn "), (Tone::Bad, "bad")]
                .into_iter()
                .fold(Line::default(), |line, (tone, word)| line.join(Line::state(tone, word)).join(" ")),
        }
    }
}

fn wear(theme: &Theme) -> Reaction {
    let theme = theme.clone();
    Reaction::with(|model| {
        model.look.theme = theme;
        None
    })
}

impl Screen for Themes {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        let Some(action) = input.action(&ui.look.keymap) else { return Reaction::Stay };
        match (action, self.selected()) {
            (Action::Back | Action::Themes, _) => wear(&self.before).then(Reaction::Close),
            (Action::Open, Some(theme)) => wear(theme).then(Reaction::Close),
            (Action::Save, Some(theme)) => Reaction::All(vec![
                wear(theme),
                Reaction::Close,
                Reaction::Effect(Effect::LocalEffect(LocalEffect::RememberTheme(theme.name().to_owned()))),
            ]),
            _ => {
                self.menu.go(action, self.themes.len());
                wear(self.selected().unwrap_or(&self.before))
            }
        }
    }

    fn reply(&mut self, _: Reply, _: &Ui) -> Reaction {
        Reaction::Stay
    }

    /// In a corner, so that the rows behind it show the theme.
    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let width = WIDTH.min(area.width);
        let mut verdict = wrap(&self.verdict(), width.saturating_sub(4));
        verdict.truncate(usize::from(area.height / 2));
        let height =
            u16::try_from(self.themes.len() + verdict.len() + 3).unwrap_or(u16::MAX).min(area.height);
        let area = Rect::new(area.right() - width, area.bottom() - height, width, height);
        let mut painter = Painter::new(frame, ui.look);
        let inner = painter.raised_frame(area, "Theme");
        let below = Constraint::Length(u16::try_from(verdict.len()).unwrap_or(0));
        let [list, below] = Layout::vertical([Constraint::Fill(1), below]).spacing(1).areas(inner);
        self.menu.draw(&mut painter, list, self.themes.len(), |at| {
            let (name, theme) = &self.themes[at];
            Line::from(format!("{name}  ")).join(match theme {
                Err(_) => Line::state(Tone::Bad, "broken"),
                Ok(_) if name == self.before.name() => Line::toned(Tone::Dim, "in use"),
                Ok(_) => Line::default(),
            })
        });
        painter.lines(below, &verdict);
        if self.themes.len() > list.height.into() {
            painter.footnote(area, &format!("{} of {}", self.menu.selected + 1, self.themes.len()));
        }
    }

    fn menu(&self) -> Option<&Menu> {
        Some(&self.menu)
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        vec![
            (ui.scroll_hint().0, "try"),
            ui.hint(Action::Open, "use for now"),
            ui.hint(Action::Save, "use and save"),
            ui.hint(Action::Back, "cancel"),
        ]
    }
}
