//! The guides by symptom. What is typed or pasted narrows them.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::work::Answer;
use crate::app::guide::{self, Guide};
use crate::model::requests::action::Action;
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::Painter;
use crate::tui::jobs::Reply;
use crate::tui::list::moved;
use crate::tui::screens::menu::Menu;
use crate::tui::screens::{Hint, Input, Reaction, Screen, Ui};

/// More than any error message, and less than a log that was pasted by mistake.
const LONGEST: usize = 4000;

pub struct Chooser {
    text: String,
    found: Vec<&'static Guide>,
    unfinished: Vec<&'static Guide>,
    menu: Menu,
}

impl Chooser {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            found: guide::search(text),
            unfinished: Vec::new(),
            menu: Menu::default(),
        }
    }
}

/// Like [`Input::edit`], but the lines of a paste stay apart.
pub fn edit(input: &Input, text: &mut String) {
    match input {
        Input::Paste(pasted) => {
            Input::Paste(pasted.split_whitespace().collect::<Vec<_>>().join(" ")).edit(text)
        }
        _ => input.edit(text),
    }
    text.truncate(text.floor_char_boundary(LONGEST));
}

impl Screen for Chooser {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        let last = self.found.len().saturating_sub(1);
        let code = input.key().map(|key| key.code);
        let action = input.action(&ui.look.keymap).filter(|_| !matches!(code, Some(KeyCode::Char(_))));
        match (code, action.and_then(|action| moved(self.menu.selected, action, last, last))) {
            (Some(KeyCode::Esc), _) => return Reaction::Close,
            (Some(KeyCode::Enter), _) => {
                let Some(&guide) = self.found.get(self.menu.selected) else { return Reaction::Stay };
                return Reaction::Close.then(Reaction::with(move |model| super::start(model, guide, None)));
            }
            (_, Some(to)) => self.menu.selected = to,
            _ => {
                edit(input, &mut self.text);
                (self.found, self.menu.selected) = (guide::search(&self.text), 0);
            }
        }
        Reaction::Stay
    }

    fn reply(&mut self, reply: Reply, _: &Ui) -> Reaction {
        if let Reply::Guide(Answer::Unfinished(guides)) = reply {
            self.unfinished = guides;
        }
        Reaction::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let mut painter = Painter::new(frame, ui.look);
        let inner = painter.frame(area, "Troubleshoot");
        let [prompt, _, rows] =
            Layout::vertical([Constraint::Length(1), Constraint::Length(1), Constraint::Fill(1)])
                .areas(inner);
        painter.field(prompt, &Line::toned(Tone::Accent, "Symptom or error message: ").join(&self.text));
        if self.found.is_empty() {
            painter.text(rows, "No guide fits that. Try fewer words.", Tone::Dim);
        }
        let names = guide::ALL.iter().map(|guide| guide.name.len()).max().unwrap_or(0);
        self.menu.draw(&mut painter, rows, self.found.len(), |at| {
            let guide = &self.found[at];
            Line::toned(Tone::Heading, format!("{:names$}  ", guide.name))
                .and(Tone::Accent, if self.unfinished.contains(guide) { "(resume) " } else { "" })
                .join(guide.summary)
        });
    }

    fn menu(&self) -> Option<&Menu> {
        Some(&self.menu)
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        vec![("↑/↓".into(), "choose"), ui.hint(Action::Open, "start"), ui.hint(Action::Back, "back")]
    }

    fn takes_text(&self) -> bool {
        true
    }
}
