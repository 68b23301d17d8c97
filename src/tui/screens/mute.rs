//! Asks why a finding is to be muted, and for how long, or whether to unmute it.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};

use super::{Hint, Input, Reaction, Screen, Ui};
use crate::app::MuteChange;
use crate::model::findings::finding::{Finding, Muted};
use crate::model::input::options::duration;
use crate::model::text::{Line, Tone};
use crate::tui::draw::paint::Painter;
use crate::tui::jobs::{Job, Reply};
use crate::tui::resource_jobs::{Ask, Found};

const LABELS: [&str; 2] = ["Why", "For"];

pub struct Muting {
    id: String,
    context: String,
    summary: String,
    muted: Option<Muted>,
    typed: [String; 2],
    focus: usize,
}

impl Muting {
    pub fn new(finding: &Finding, context: &str) -> Self {
        let (id, summary, muted) = (finding.id.0.clone(), finding.summary.clone(), finding.muted.clone());
        Self {
            id,
            context: context.to_owned(),
            summary,
            muted,
            typed: [String::new(), "7d".to_owned()],
            focus: 0,
        }
    }

    fn change(&self) -> Result<MuteChange, &'static str> {
        let (id, [why, lasting]) = (self.id.clone(), &self.typed);
        if self.muted.is_some() {
            return Ok(MuteChange::Remove { id });
        }
        let lasting = Some(lasting.trim()).filter(|it| !it.is_empty()).map(duration).transpose()?;
        Ok(MuteChange::Add { id, why: why.clone(), lasting })
    }
}

impl Screen for Muting {
    fn input(&mut self, input: &Input, _: &Ui) -> Reaction {
        match input.key().map(|key| key.code) {
            Some(KeyCode::Esc) => return Reaction::Close,
            Some(KeyCode::Enter) => {
                return match self.change() {
                    Ok(change) => Reaction::Start(Job::Reach(Ask::Mute(change))),
                    Err(cure) => Reaction::Notice(Line::state(Tone::Warn, format!("For: {cure}."))),
                };
            }
            Some(KeyCode::Tab | KeyCode::BackTab | KeyCode::Up | KeyCode::Down) => {
                self.focus = 1 - self.focus
            }
            _ => input.edit(&mut self.typed[self.focus]),
        }
        Reaction::Stay
    }

    fn reply(&mut self, reply: Reply, _: &Ui) -> Reaction {
        match reply {
            Reply::Reach(Found::Muted(Ok(lines))) => {
                Reaction::Report(lines.into_iter().next().unwrap_or_default())
            }
            Reply::Reach(Found::Muted(Err(error))) => {
                Reaction::Notice(Line::check(Tone::Bad, error.to_string()))
            }
            _ => Reaction::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let mut painter = Painter::new(frame, ui.look);
        let area = area.centered(Constraint::Length(area.width.min(76)), Constraint::Length(6));
        let verb = if self.muted.is_some() { "Unmute" } else { "Mute" };
        let place = if self.context.is_empty() { String::new() } else { format!(" on {}", self.context) };
        let inner = painter.raised_frame(area, &format!("{verb}{place}"));
        let row = |at: u16| Rect { y: inner.y + at, height: 1, ..inner }.intersection(inner);
        painter.line(row(0), &Line::heading(&self.summary));
        if let Some(muted) = &self.muted {
            painter.line(row(2), &muted.line());
            return;
        }
        for (at, (label, text)) in (1..).zip(LABELS.into_iter().zip(&self.typed)) {
            let line = Line::field(label, text);
            let _ = if usize::from(at) == self.focus + 1 {
                painter.field(row(at), &line)
            } else {
                painter.line(row(at), &line)
            };
        }
        painter.line(
            row(3),
            &Line::toned(Tone::Dim, "An empty For has no end. It is back as soon as it gets worse."),
        );
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        let own: &[_] = if self.muted.is_some() {
            &[("enter", "unmute")]
        } else {
            &[("enter", "mute"), ("tab", "next field")]
        };
        own.iter().chain(&[("esc", "cancel")]).map(|&(key, label)| (key.to_owned(), label)).collect()
    }

    fn takes_text(&self) -> bool {
        self.muted.is_none()
    }
}
