//! `l`: a followed log. Scrolling back holds the text still, however much arrives meanwhile.

mod page;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

use self::page::Page;
use super::menu::Menu;
use super::search::Seek;
use super::{Hint, Input, Reaction, Screen, Ui};
use crate::app::LiveLog;
use crate::model::logs::{Choice, LogRequest, Subject};
use crate::model::requests::action::Action;
use crate::model::text::{Line, Tone, count, list};
use crate::tui::draw::paint::{Painter, wrap_all};
use crate::tui::jobs::{Job, Reply};
use crate::tui::mouse::NOTCH;

const TROUBLE_ROWS: usize = 4;

pub struct Logs {
    request: LogRequest,
    live: Option<LiveLog>,
    page: Page,
    picker: Option<(Vec<Choice>, Menu)>,
}

impl Logs {
    pub fn open(subject: Subject) -> (Self, Job) {
        let request = LogRequest { subject, choice: Choice::All, is_previous: false };
        let job = Job::Logs(request.clone());
        (Self { request, live: None, page: Page::default(), picker: None }, job)
    }

    fn ask_again(&mut self) -> Reaction {
        (self.live, self.picker) = (None, None);
        self.page.clear();
        Reaction::Start(Job::Logs(self.request.clone()))
    }

    fn catch_up(&mut self) {
        if let Some(live) = self.live.as_ref().filter(|_| self.page.is_following()) {
            self.page.log = live.borrow().clone();
        }
    }

    /// With the place of the one in force.
    fn choices(&self) -> (Vec<Choice>, usize) {
        let choices = self.page.log.choices();
        let at = choices.iter().position(|choice| *choice == self.request.choice).unwrap_or(0);
        (choices, at)
    }

    fn choose(&mut self, choice: Choice) -> Reaction {
        self.picker = None;
        if choice == self.request.choice {
            return Reaction::Stay;
        }
        self.request.choice = choice;
        self.ask_again()
    }

    fn act(&mut self, action: Action) -> Reaction {
        match action {
            Action::Back => return Reaction::Close,
            Action::Palette => {
                return Reaction::Close.then(Reaction::with(|model| model.act(Action::Palette)));
            }
            Action::Help => return Reaction::with(|model| model.act(Action::Help)),
            Action::Open if self.page.log.choices().len() == 1 => {
                return Reaction::Notice(Line::toned(Tone::Dim, "There is no other container to choose."));
            }
            Action::Open => {
                let (choices, at) = self.choices();
                self.picker = Some((choices, Menu::at(at)));
            }
            Action::NextPane | Action::PreviousPane => {
                let (mut choices, at) = self.choices();
                let step = if action == Action::NextPane { 1 } else { choices.len() - 1 };
                return self.choose(choices.swap_remove((at + step) % choices.len()));
            }
            Action::PreviousRun => {
                self.request.is_previous ^= true;
                return self.ask_again();
            }
            Action::MatchesOnly if !self.page.search.is_active() => {
                return Reaction::Notice(Line::toned(Tone::Dim, "Search for something first."));
            }
            Action::Save => return Reaction::Start(Job::SaveLog(self.title(), self.page.text())),
            Action::Copy => return Reaction::copy(&self.page.in_sight()),
            action => self.page.act(action),
        }
        Reaction::Stay
    }

    fn title(&self) -> String {
        let run = if self.request.is_previous { "Previous log" } else { "Log" };
        let containers = self.page.log.containers.iter().flatten();
        let pods: BTreeSet<_> = containers.map(|origin| origin.pod.as_str()).collect();
        let subject = match &self.request.subject {
            // Names say more than labels do.
            Subject::Labels(query) if !pods.is_empty() => format!("{} in {}", list(pods, 1), query.namespace),
            subject => subject.to_string(),
        };
        match &self.request.choice {
            Choice::All => format!("{run} of {subject}"),
            choice => format!("{run} of {choice}, {subject}"),
        }
    }

    fn state(&self) -> String {
        let (shown, Some(live)) = (&self.page.log, &self.live) else { return "loading".to_owned() };
        let live = live.borrow();
        let is_open = live.open_streams > 0;
        match live.received.saturating_sub(shown.received) {
            0 if !self.page.is_following() => "paused".to_owned(),
            new if !self.page.is_following() => format!("paused, {new} new"),
            _ if is_open && !self.request.is_previous => "following".to_owned(),
            _ if is_open || (live.containers.is_none() && live.troubles.is_empty()) => "loading".to_owned(),
            // Each trouble is tried again, so more may come.
            _ if !live.troubles.is_empty() => "waiting".to_owned(),
            _ => "ended".to_owned(),
        }
    }

    /// One line for each distinct trouble, since a missing right hits every container alike.
    fn troubles(&self) -> Vec<Line> {
        let troubles = self.live.as_ref().map(|live| live.borrow().troubles.clone()).unwrap_or_default();
        let mut groups: Vec<(&String, Vec<String>)> = Vec::new();
        for (origin, trouble) in &troubles {
            let name =
                origin.iter().map(|origin| self.page.label(origin).unwrap_or(origin.container.clone()));
            match groups.iter_mut().find(|(known, _)| *known == trouble) {
                Some((_, names)) => names.extend(name),
                None => groups.push((trouble, name.collect())),
            }
        }
        let line = |(trouble, names): (&String, Vec<String>)| match names.as_slice() {
            [] => Line::check(Tone::Warn, trouble),
            [name] => Line::check(Tone::Warn, format!("{name}: {trouble}")),
            names => Line::check(Tone::Warn, format!("{}: {trouble}", count(names.len(), "container"))),
        };
        groups.into_iter().map(line).collect()
    }
}

impl Screen for Logs {
    fn input(&mut self, input: &Input, ui: &Ui) -> Reaction {
        let keymap = &ui.look.keymap;
        let own =
            input.key().and_then(|key| Action::IN_LOGS.into_iter().find(|&action| keymap.is(action, key)));
        let action = own.or_else(|| input.action(keymap));
        if let Some((choices, menu)) = &mut self.picker {
            match (action, choices.get(menu.selected).cloned()) {
                (Some(Action::Open), Some(choice)) => return self.choose(choice),
                (Some(Action::Back), _) => self.picker = None,
                (Some(action), _) => menu.go(action, choices.len()),
                (None, _) => {}
            }
            return Reaction::Stay;
        }
        let reaction = match self.page.search.input(input, ui) {
            Some(Seek::Stay) => Reaction::Stay,
            Some(seek) => {
                self.page.seek(seek);
                Reaction::Stay
            }
            None => action.map_or(Reaction::Stay, |action| self.act(action)),
        };
        self.catch_up();
        reaction
    }

    fn reply(&mut self, reply: Reply, _: &Ui) -> Reaction {
        match reply {
            Reply::Log(request, live) if *request == self.request => {
                self.live = Some(live);
                self.catch_up();
                Reaction::Stay
            }
            Reply::Saved(Ok(path)) => {
                // The name comes first, since a narrow screen cuts the end.
                let [name, folder] =
                    [path.file_name().map(Path::new), path.parent()].map(|it| it.unwrap_or(&path).display());
                Reaction::Notice(Line::check(Tone::Good, format!("Saved {name} in {folder}")))
            }
            Reply::Saved(Err(error)) => Reaction::Notice(Line::check(Tone::Bad, error.to_string())),
            _ => Reaction::Stay,
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, ui: &Ui) {
        let mut painter = Painter::new(frame, ui.look);
        let inner = painter.frame(area, &self.title());
        let mut troubles = wrap_all(&self.troubles(), inner.width);
        if self.page.log.entries().is_empty() && troubles.is_empty() {
            let text = if self.live.is_some() { "Nothing has been logged." } else { "loading…" };
            troubles.push(Line::toned(Tone::Dim, text));
        }
        let rows = Constraint::Length(troubles.len().min(TROUBLE_ROWS) as u16);
        let [head, body] = Layout::vertical([rows, Constraint::Fill(1)]).areas(inner);
        painter.lines(head, &troubles);
        painter.lines(body, &self.page.rows(body.width.into(), body.height.into()));
        self.page.search.draw(&mut painter, area, self.page.search_outcome());
        painter.footnote(area, &self.state());

        if let Some((choices, menu)) = &mut self.picker {
            let rows: Vec<_> = choices.iter().map(|choice| Line::from(choice.to_string())).collect();
            let height = u16::try_from(rows.len() + 2).unwrap_or(u16::MAX);
            let area = area.centered(Constraint::Length(76), Constraint::Length(height));
            let inner = painter.raised_frame(area, "Show");
            menu.draw(&mut painter, inner, rows.len(), |at| rows[at].clone());
        }
    }

    fn menu(&self) -> Option<&Menu> {
        self.picker.as_ref().map(|(_, menu)| menu)
    }

    fn wheel_step(&self) -> usize {
        if self.picker.is_some() { 1 } else { NOTCH }
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        if self.picker.is_some() {
            return vec![ui.hint(Action::Open, "show"), ui.hint(Action::Back, "cancel")];
        }
        let (search, mut hints) = (&self.page.search, self.page.search.hints(ui));
        if search.is_typing() {
            return hints;
        }
        let applies = [
            (!self.page.is_following(), Action::Bottom, "follow"),
            (search.is_active(), Action::MatchesOnly, "matches"),
            (self.page.log.choices().len() > 1, Action::Open, "choose"),
            (
                true,
                Action::PreviousRun,
                if self.request.is_previous { "current run" } else { "previous run" },
            ),
            (true, Action::Wrap, "wrap"),
            (true, Action::Timestamps, "times"),
            (true, Action::Save, "save"),
            (true, Action::Back, "back"),
        ];
        hints.extend(
            applies.into_iter().filter(|hint| hint.0).map(|(_, action, label)| ui.hint(action, label)),
        );
        hints
    }

    fn takes_text(&self) -> bool {
        self.page.search.is_typing()
    }

    fn is_following(&self) -> bool {
        true
    }
}
