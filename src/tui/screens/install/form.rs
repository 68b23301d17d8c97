//! One form for every install's questions.

use std::sync::Arc;

use crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::work::{Answer, FILES, Work};
use crate::app::install::{Answers, Entry, Question, Review, Runbook, Verb};
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::{Painter, wrap_all};
use crate::tui::jobs::Job;
use crate::tui::screens::{Hint, Input, Reaction};

pub struct Form {
    runbook: &'static Runbook,
    verb: Verb,
    /// Each question's `default` holds its answer so far.
    questions: Vec<Question>,
    selected: usize,
    is_waiting: bool,
    complaints: Vec<Line>,
}

impl Form {
    /// Its questions come in a reply.
    pub fn new(runbook: &'static Runbook, verb: Verb) -> Self {
        Self { runbook, verb, questions: Vec::new(), selected: 0, is_waiting: true, complaints: Vec::new() }
    }

    fn answers(&self) -> Answers {
        Answers::to(&self.questions, |_| None)
    }

    /// Input files answer all but the questions that stand for flags.
    fn asked(&self) -> Vec<usize> {
        let answers = self.answers();
        let is_flag = |key| {
            key == FILES
                || self.runbook.flags.iter().any(|flag| flag.long == key && flag.verbs.contains(&self.verb))
        };
        let is_asked = |question: &Question| {
            question.is_asked(&answers) && (answers.get(FILES).is_empty() || is_flag(question.key))
        };
        (0..self.questions.len()).filter(|&at| is_asked(&self.questions[at])).collect()
    }

    /// Returns the review, once there is one. A reply to an earlier form is dropped.
    pub fn receive(&mut self, answer: Answer) -> Option<Arc<Review>> {
        let is_awaited = |name, verb| self.is_waiting && (name, verb) == (self.runbook.name, self.verb);
        match answer {
            Answer::Questions(name, verb, questions)
                if is_awaited(name, verb) && self.questions.is_empty() =>
            {
                (self.questions, self.is_waiting) = (questions, false);
            }
            Answer::Reviewed(name, verb, review) if is_awaited(name, verb) && !self.questions.is_empty() => {
                self.is_waiting = false;
                let complain = |line: &str| Line::check(Tone::Bad, line);
                return review
                    .map_err(|error| self.complaints = error.to_string().lines().map(complain).collect())
                    .ok();
            }
            _ => {}
        }
        None
    }

    pub fn input(&mut self, input: &Input) -> Reaction {
        let (code, asked) = (input.key().map(|key| key.code), self.asked());
        if code == Some(KeyCode::Esc) {
            return Reaction::Close;
        }
        let Some(place) = asked.iter().position(|&at| at == self.selected).filter(|_| !self.is_waiting)
        else {
            return Reaction::Stay;
        };
        let question = &mut self.questions[self.selected];
        match (code, &question.entry) {
            (Some(KeyCode::Enter), _) => return self.submit(&asked),
            (Some(KeyCode::Tab | KeyCode::Down), _) => self.selected = asked[(place + 1) % asked.len()],
            (Some(KeyCode::BackTab | KeyCode::Up), _) => {
                self.selected = asked[(place + asked.len() - 1) % asked.len()]
            }
            (Some(key @ (KeyCode::Left | KeyCode::Right | KeyCode::Char(' '))), Entry::Choice(choices)) => {
                let at = choices.iter().position(|choice| *choice == question.default);
                let next = match key {
                    KeyCode::Left => at.unwrap_or(0) + choices.len().saturating_sub(1),
                    _ => at.map_or(0, |at| at + 1),
                };
                question.default = choices.iter().cycle().nth(next).cloned().unwrap_or_default();
            }
            (_, Entry::Choice(_)) => {}
            (_, Entry::Text | Entry::Secret) => input.edit(&mut question.default),
        }
        Reaction::Stay
    }

    /// Enter goes to the next answer that is missing, and once none is, to the preview.
    fn submit(&mut self, asked: &[usize]) -> Reaction {
        self.complaints.clear();
        let is_missing =
            |at: &usize| !self.questions[*at].optional && self.questions[*at].default.trim().is_empty();
        match asked.iter().copied().find(is_missing) {
            Some(missing) if missing == self.selected => {
                self.complaints.push(Line::check(
                    Tone::Warn,
                    format!("{} needs an answer.", self.questions[missing].label),
                ));
            }
            Some(missing) => self.selected = missing,
            None => {
                self.is_waiting = true;
                return Reaction::Start(Job::Install(Work::Review(self.runbook, self.verb, self.answers())));
            }
        }
        Reaction::Stay
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let verb = if self.verb == Verb::Uninstall { "Uninstall" } else { "Install" };
        let inner = painter.frame(area, &format!("{verb} {}", self.runbook.title));
        let help = match self.questions.get(self.selected) {
            Some(question) if !self.is_waiting => Line::toned(Tone::Dim, question.help),
            Some(_) => Line::state(Tone::Accent, "Running the preflight…"),
            None => Line::toned(Tone::Dim, "loading…"),
        };
        let mut notes = wrap_all(&[vec![help], self.complaints.clone()].concat(), inner.width);
        notes.truncate(usize::from(inner.height / 2));
        let height = u16::try_from(notes.len().max(2)).unwrap_or(u16::MAX);
        let [fields, notes_area] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).spacing(1).areas(inner);
        painter.lines(notes_area, &notes);

        let asked = self.asked();
        let labels = self.questions.iter().map(|question| question.label.width()).max().unwrap_or(0);
        let place = asked.iter().position(|&at| at == self.selected).unwrap_or(0);
        let top = (place + 1).saturating_sub(fields.height.into());
        for (row, &at) in fields.rows().zip(asked.iter().skip(top)) {
            let (question, is_selected) = (&self.questions[at], at == self.selected);
            let (mark, tone) = if is_selected { ('▶', Tone::Heading) } else { (' ', Tone::Dim) };
            let room = usize::from(row.width).saturating_sub(labels + 5);
            let line = Line::toned(tone, format!("{mark} {:labels$}  ", question.label)).join(value(
                question,
                room,
                is_selected,
            ));
            if is_selected && !self.is_waiting && !matches!(question.entry, Entry::Choice(_)) {
                painter.field(row, &line);
            } else {
                painter.line(row, &line);
            }
        }
        let hidden = asked.len().saturating_sub(fields.height.into());
        painter.footnote(
            area,
            &if hidden > 0 { format!("{} of {}", place + 1, asked.len()) } else { String::new() },
        );
    }

    pub fn hints(&self) -> Vec<Hint> {
        let is_choice = self
            .questions
            .get(self.selected)
            .is_some_and(|question| matches!(question.entry, Entry::Choice(_)));
        let own = if is_choice { ("←/→", "choose") } else { ("ctrl-u", "clear") };
        [("enter", "preview"), ("↑/↓", "move"), own, ("esc", "all installs")]
            .map(|(key, label)| (key.into(), label))
            .into()
    }
}

/// Of a long answer the end is shown, since that is where the typing is.
fn value(question: &Question, room: usize, is_selected: bool) -> Line {
    let answer = &question.default;
    let shown = match &question.entry {
        Entry::Choice(choices) if answer.is_empty() => {
            return Line::toned(Tone::Dim, format!("‹ choose {} ›", choices.join(" or ")));
        }
        Entry::Choice(_) => {
            return Line::toned(Tone::Dim, "‹ ").and(Tone::Accent, answer).and(Tone::Dim, " ›");
        }
        _ if answer.is_empty() && !is_selected => {
            return Line::toned(Tone::Dim, if question.optional { "" } else { "(needed)" });
        }
        Entry::Secret => "•".repeat(answer.chars().count()),
        // Cutting must not part a password from what marks it as one.
        Entry::Text => crate::model::text::safe(answer).into_owned(),
    };
    match shown.char_indices().map(|(at, _)| &shown[at..]).find(|rest| rest.width() < room) {
        Some(rest) if rest.len() < shown.len() => format!("…{rest}").into(),
        _ => shown.into(),
    }
}
