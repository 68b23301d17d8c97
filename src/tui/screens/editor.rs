//! Edits an object as YAML. Saving is a dry run, then the dialog of every write. The text outlives any failure.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui_textarea::{CursorMove, TextArea};

use super::folds::Folds;
use super::{Dialog, Hint, Input, Reaction, Screen, Ui};
use crate::app::Trial;
use crate::model::input::yaml::{Problem, has_errors};
use crate::model::plans::edit::{Draft, Editable};
use crate::model::plans::op::Change;
use crate::model::text::error::Result;
use crate::model::text::{Line, Tone, count, is_control};
use crate::tui::draw::paint::{Painter, wrap_all};
use crate::tui::jobs::{Job, Reply};
use crate::tui::look::Role;

const INDENT: u8 = 2;
const DAMAGED: &str = "The mark of a folded line was changed. Undo that with ctrl-z.";

pub struct Editor {
    editable: Editable,
    /// `None` until the object has been read.
    draft: Option<Draft>,
    text: TextArea<'static>,
    folds: Folds,
    /// A text with folds is too long to be read at every key, so it is read when it is saved.
    is_unchecked: bool,
    changes: Vec<Change>,
    problems: Vec<Problem>,
    /// What the last save came to. It stays until the text changes.
    news: Vec<Line>,
    /// The changes of the dry run under way. Its answer is void once they differ.
    trying: Option<Vec<Change>>,
    is_leaving: bool,
    /// Whether the text goes to the user's own editor as soon as it has been read.
    starts_outside: bool,
    dialog: Option<Dialog>,
}

impl Editor {
    /// The object comes in a reply.
    pub fn new(editable: Editable, starts_outside: bool) -> Self {
        Self {
            editable,
            draft: None,
            text: TextArea::default(),
            folds: Folds::default(),
            is_unchecked: false,
            changes: Vec::new(),
            problems: Vec::new(),
            news: vec![Line::toned(Tone::Dim, "… reading it")],
            trying: None,
            is_leaving: false,
            starts_outside,
            dialog: None,
        }
    }

    fn check(&mut self) {
        self.is_unchecked = false;
        if let Some(draft) = &self.draft {
            (self.changes, self.problems) = draft.read(&self.content(), &*self.editable.validator);
        }
    }

    fn tell(&mut self, tone: Tone, text: impl Into<Line>) -> Reaction {
        self.news = vec![Line::check(tone, text)];
        Reaction::Stay
    }

    fn save(&mut self) -> Reaction {
        if self.is_unchecked {
            self.check();
        }
        match &self.draft {
            None => Reaction::Stay,
            Some(_) if self.folds.is_damaged(&self.content()) => self.tell(Tone::Bad, DAMAGED),
            Some(_) if has_errors(&self.problems) => {
                self.tell(Tone::Bad, "Not saved. Correct the errors first.")
            }
            Some(_) if self.changes.is_empty() => self.tell(Tone::Dim, "Nothing has changed."),
            Some(draft) => {
                let job = Job::TryEdit(draft.clone(), self.changes.clone());
                self.trying = Some(self.changes.clone());
                self.tell(Tone::Accent, "Asking the server for a dry run");
                Reaction::Start(job)
            }
        }
    }

    fn load(&mut self, text: &str) {
        let printable = |line: &str| line.replace(|c| c != '\t' && is_control(c), "");
        self.folds = Folds::default();
        self.text = TextArea::from(text.lines().map(|line| self.folds.fold(printable(line))));
        self.text.set_tab_length(INDENT);
        self.news.clear();
        self.check();
    }

    /// With its last line break, which a block of text at the end needs.
    fn content(&self) -> String {
        self.folds.unfold(self.text.lines().join("\n") + "\n")
    }

    fn go_outside(&mut self) -> Reaction {
        if self.folds.is_damaged(&self.content()) {
            return self.tell(Tone::Bad, DAMAGED);
        }
        let object = &self.editable.object;
        let name = format!("{}-{}", object.kind, object.name);
        Reaction::EditOutside { name, text: self.content() }
    }

    /// Text that cannot be saved stays here, with its problems.
    fn come_back(&mut self, text: Result<String>) -> Reaction {
        let is_first = std::mem::take(&mut self.starts_outside);
        match text {
            Err(error) if is_first => return Reaction::Report(Line::check(Tone::Warn, error.to_string())),
            Err(error) => return self.tell(Tone::Warn, error.to_string()),
            Ok(text) if text.trim().is_empty() && !is_first => {
                return self.tell(Tone::Dim, "The file was empty.");
            }
            Ok(text) if text.trim().is_empty() => {}
            Ok(text) => self.load(&text),
        }
        if !self.is_modified() || (self.changes.is_empty() && !has_errors(&self.problems)) {
            return Reaction::Report(Line::toned(Tone::Dim, "Nothing has changed."));
        }
        if has_errors(&self.problems) {
            self.go_to_next_problem();
        }
        self.save()
    }

    fn leave(&mut self, is_sure: bool) -> Reaction {
        if is_sure || !self.is_modified() {
            return Reaction::Close;
        }
        self.is_leaving = true;
        self.tell(Tone::Warn, "Your changes are not saved. Press esc again to discard them.")
    }

    fn is_modified(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.text().trim_end() != self.content().trim_end())
    }

    fn go_to_next_problem(&mut self) {
        let here = self.text.cursor().0;
        let rows = || self.problems.iter().filter_map(|problem| problem.line?.checked_sub(1));
        if let Some(row) = rows().filter(|row| *row > here).min().or_else(|| rows().min()) {
            self.text.move_cursor(CursorMove::Jump(u16::try_from(row).unwrap_or(u16::MAX), u16::MAX));
        }
    }

    /// A new line starts under the text of the one it was broken from.
    fn break_line(&mut self) -> bool {
        let cursor = self.text.cursor();
        let line = self.text.lines().get(cursor.0).map_or("", String::as_str);
        let indent = line.chars().take(cursor.1).take_while(|c| matches!(c, ' ' | '-')).count();
        self.text.insert_str(format!("\n{:indent$}", ""))
    }

    /// Returns whether the text has changed.
    fn type_in(&mut self, input: &Input) -> bool {
        match input {
            Input::Paste(pasted) => {
                let plain = pasted.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "  ");
                self.text.insert_str(plain.replace(|c| c != '\n' && is_control(c), ""))
            }
            Input::Key(key) => match (key.code, key.modifiers) {
                (KeyCode::Enter, _) => self.break_line(),
                (KeyCode::Char('z'), KeyModifiers::CONTROL) => self.text.undo(),
                (KeyCode::Char(c), _) if is_control(c) => false,
                _ => self.text.input(*key),
            },
        }
    }

    fn tried(&mut self, trial: Trial) -> Reaction {
        match trial {
            Trial::Accepted(request) => {
                (self.dialog, self.news) = (Some(Dialog::new(request.clone())), Vec::new());
                Reaction::Start(Job::Plan(request))
            }
            Trial::Unchanged => self.tell(Tone::Dim, "The server would store it as it is now."),
            Trial::Conflict { draft, theirs } => {
                self.draft = Some(draft);
                self.check();
                self.tell(
                    Tone::Bad,
                    "Conflict: somebody changed this meanwhile. Save again to overwrite that.",
                );
                self.news.extend(
                    theirs.iter().map(|it| format!("  {} is now {}", it.path.0.join("."), it.to).into()),
                );
                Reaction::Stay
            }
        }
    }

    /// Only a write that is done closes the editor with its dialog.
    fn after_dialog(&mut self, reaction: Reaction) -> Reaction {
        match reaction {
            Reaction::Close if !self.is_busy() => self.dialog = None,
            Reaction::Alert(failure) => (self.dialog, self.news) = (None, vec![failure]),
            Reaction::Close => {}
            other => return other,
        }
        Reaction::Stay
    }

    fn verdicts(&self) -> Vec<Line> {
        let problem = |problem: &Problem| {
            let place = problem.line.map(|line| format!("line {line}, ")).unwrap_or_default();
            let field = problem.field.rsplit('.').next().filter(|field| !field.is_empty());
            let text = field
                .map_or_else(|| problem.message.clone(), |field| format!("{field}: {}", problem.message));
            Line::check(problem.severity.tone(), Line::toned(Tone::Dim, place).join(text))
        };
        let mut lines: Vec<Line> =
            self.news.iter().cloned().chain(self.problems.iter().map(problem)).collect();
        if lines.is_empty() && self.is_unchecked {
            lines.push(Line::check(Tone::Dim, "Checked when you save. ctrl-o shows the folded lines whole."));
        } else if lines.is_empty() {
            lines.push(Line::check(
                Tone::Good,
                format!("Valid, with {}", count(self.changes.len(), "change")),
            ));
        }
        lines
    }
}

impl Screen for Editor {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        if let Some(reaction) = self.dialog.as_mut().map(|dialog| dialog.input(input, ui)) {
            return self.after_dialog(reaction);
        }
        let was_leaving = std::mem::take(&mut self.is_leaving);
        if was_leaving {
            self.news.clear();
        }
        match input.key().map(|KeyEvent { code, modifiers, .. }| (code, modifiers)) {
            Some((KeyCode::Esc, _)) => return self.leave(was_leaving),
            Some((KeyCode::Char('s'), KeyModifiers::CONTROL)) => return self.save(),
            Some((KeyCode::Char('g'), KeyModifiers::CONTROL)) => self.go_to_next_problem(),
            Some((KeyCode::Char('o'), KeyModifiers::CONTROL)) if self.draft.is_some() => {
                return self.go_outside();
            }
            _ if self.draft.is_some() && self.type_in(input) => {
                self.news.clear();
                if self.folds.is_empty() {
                    self.check();
                } else {
                    (self.changes, self.problems, self.is_unchecked) = (Vec::new(), Vec::new(), true);
                }
            }
            _ => {}
        }
        Reaction::Stay
    }

    fn reply(&mut self, reply: Reply, ui: &Ui) -> Reaction {
        match reply {
            Reply::Drafted(Ok(draft)) => {
                let text = self.draft.insert(draft).text();
                self.load(&text);
                if self.starts_outside { self.go_outside() } else { Reaction::Stay }
            }
            Reply::EditedOutside(text) => self.come_back(text),
            Reply::Drafted(Err(error)) => Reaction::Report(Line::check(Tone::Bad, error.to_string())),
            Reply::Tried(_) if self.trying.take().is_none_or(|tried| tried != self.changes) => Reaction::Stay,
            Reply::Tried(Ok(trial)) => self.tried(trial),
            Reply::Tried(Err(error)) => self.tell(Tone::Bad, format!("Not saved: {error}")),
            other => {
                let reaction = self.dialog.as_mut().map_or(Reaction::Stay, |dialog| dialog.reply(other, ui));
                self.after_dialog(reaction)
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let verdicts = wrap_all(&self.verdicts(), area.width.saturating_sub(4));
        let shown = verdicts.len().min(usize::from(area.height / 3).max(1));
        let below = Constraint::Length(u16::try_from(shown).unwrap_or_default() + 2);
        let [text_area, verdict_area] = Layout::vertical([Constraint::Fill(1), below]).areas(area);
        let errors = self.problems.iter().filter(|problem| problem.is_error()).count();
        let tally = match (errors, self.problems.len() - errors) {
            (0, 0) => "Checks".to_owned(),
            (errors, warnings) => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
        };

        let mut painter = Painter::new(frame, ui.look);
        let inner = painter.frame(text_area, &format!("Edit {}", self.editable.object));
        let panel = painter.frame(verdict_area, &tally);
        painter.lines(panel, &verdicts[..shown]);
        let theme = &ui.look.theme;
        let here = self.problems.iter().find(|problem| problem.line == Some(self.text.cursor().0 + 1));
        self.text.set_style(theme.style(Role::Text));
        self.text.set_line_number_style(theme.style(Role::Dim));
        self.text
            .set_cursor_line_style(here.map_or(Style::new(), |problem| theme.style(problem.severity.tone())));
        self.text.set_selection_style(Style::new().add_modifier(Modifier::REVERSED));
        frame.render_widget(&self.text, inner);
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(frame, area, ui);
        }
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let own = [
            ("ctrl-s", "review and save"),
            ("ctrl-g", "next problem"),
            ("ctrl-z", "undo"),
            ("ctrl-o", "$EDITOR"),
            ("esc", "leave"),
        ];
        self.dialog
            .as_ref()
            .map_or_else(|| own.map(|(key, label)| (key.to_owned(), label)).into(), |dialog| dialog.hints(ui))
    }

    /// Also under the dialog, so that a stray `q` does not cost the text.
    fn takes_text(&self) -> bool {
        true
    }

    fn takes_chords(&self) -> bool {
        self.dialog.is_none()
    }

    fn has_unsaved_text(&self) -> bool {
        self.is_modified()
    }

    fn is_busy(&self) -> bool {
        self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }
}
