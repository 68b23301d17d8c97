//! How a guide looks: its steps above, and the selected one in full below.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use super::walk::Walk;
use crate::app::guide::StepStatus;
use crate::model::requests::action::Action;
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::{Painter, wrap_all};
use crate::tui::look::Role;
use crate::tui::screens::{Hint, Ui};

impl Walk {
    fn rows(&self) -> Vec<Line> {
        let steps = (1..).zip(self.reading.steps());
        let steps =
            steps.map(|(number, (step, seen))| seen.label().join(format!(" {number}. {}", step.question)));
        steps.chain([self.reading.headline(&self.record)]).collect()
    }

    fn detail(&self, ui: &Ui) -> (String, Vec<Line>) {
        let key = |action| ui.look.keymap.first(action);
        let Some((step, seen)) = self.reading.steps().nth(self.at) else {
            let mut lines = self.reading.conclusion(&self.record, |_| None);
            let notes = self.record.notes.iter().map(|note| Line::field("Note", &note.text));
            lines.extend([Line::default()].into_iter().chain(notes));
            return ("Conclusion".to_owned(), lines);
        };
        let mut lines = step.lines(seen, self.nth..self.nth + 1, &self.record);
        if seen.verdict == StepStatus::Unanswered {
            let prompt = format!("upkeel cannot see this. {} for yes, n for no.", key(Action::Confirm));
            lines.splice(0..0, [Line::heading(step.question), Line::toned(Tone::Accent, prompt)]);
        }
        let which = match seen.findings.len() {
            0 | 1 => String::new(),
            all => format!(", finding {} of {all}", self.nth + 1),
        };
        (format!("Step {}: {}{which}", self.at + 1, seen.verdict), lines)
    }

    pub(super) fn draw_steps(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let (mut painter, rows) = (Painter::new(frame, ui.look), self.rows());
        // The evidence needs the room more than the other steps do.
        let height = u16::try_from(rows.len() + 2).unwrap_or(u16::MAX).min(area.height / 2);
        let [above, below] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        let inner = painter.frame(above, &format!("{}: {}", self.guide().name, self.guide().summary));
        let top = (self.at + 1).saturating_sub(inner.height.into());
        for (row, (at, line)) in inner.rows().zip(rows.into_iter().enumerate().skip(top)) {
            let is_selected = at == self.at;
            if is_selected {
                painter.fill(row, Role::Selected);
            }
            let line = Line::from(if is_selected { "▶ " } else { "  " }).join(line);
            painter.line_as(row, &line, is_selected.then_some(Role::Selected));
        }

        let (title, lines) = self.detail(ui);
        let inner = painter.frame(below, &title);
        let [body, prompt] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(self.note.is_some().into())])
                .areas(inner);
        let lines = wrap_all(&lines, body.width);
        let (shown, more) = self.scroll.window(&lines, body.height);
        painter.lines(body, shown);
        if !more.is_empty() {
            let key =
                ui.look.keymap.first(if more.starts_with('↓') { Action::PageDown } else { Action::PageUp });
            painter.footnote(below, &format!("{more} ({key})"));
        }
        if let Some(note) = &self.note {
            painter.field(prompt, &Line::toned(Tone::Accent, "Note: ").join(note));
        }
    }

    /// The footer drops the later ones first.
    pub(super) fn step_hints(&self, ui: &Ui) -> Vec<Hint> {
        if self.note.is_some() {
            return vec![("enter".into(), "add the note"), ("esc".into(), "cancel")];
        }
        let (finding, is_step, is_question) = (self.finding(), self.seen().is_some(), self.is_question());
        let offered = [
            (finding.is_some_and(|finding| finding.fix.is_some()), Action::Fix, "fix"),
            (is_step, Action::Open, "next"),
            (!is_step, Action::Save, "report"),
            (!is_step, Action::Open, "finish"),
            (self.seen().is_some_and(|seen| seen.findings.len() > 1), Action::Unfold, "next finding"),
            (self.logs().is_some() || self.workload().is_some(), Action::Logs, "logs"),
            (self.object().is_some() && !is_question, Action::Yaml, "YAML"),
            (true, Action::Probe, "re-run"),
            (is_step, Action::SkipStep, "skip"),
            (true, Action::AddNote, "note"),
            (self.at > 0, Action::Up, "previous"),
            (is_step, Action::Save, "report"),
            (self.specialist().is_some(), Action::Troubleshoot, "its own guide"),
            (true, Action::Filter, "guides"),
            (!is_step, Action::Delete, "start afresh"),
            (true, Action::Help, "help"),
            (true, Action::Back, "close"),
        ];
        let answers =
            [ui.hint(Action::Confirm, "yes"), ("n".into(), "no")].into_iter().filter(|_| is_question);
        let offered = offered.into_iter().filter(|(applies, ..)| *applies);
        answers.chain(offered.map(|(_, action, label)| ui.hint(action, label))).collect()
    }
}
