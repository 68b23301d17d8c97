//! The part of a log that is in sight. Its cost follows the size of the screen, not of the log.

use unicode_width::UnicodeWidthChar;

use crate::model::logs::{Entry, Log, Origin};
use crate::model::requests::action::Action;
use crate::model::text::{Line, Tone, count};
use crate::tui::screens::search::{Search, Seek};

const SIDE_STEP: usize = 20;
/// What tells the pods of one Deployment apart.
const POD_SUFFIX: usize = 5;

/// One row of one entry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    entry: usize,
    row: usize,
}

#[derive(Default)]
pub struct Page {
    /// It is replaced only while following.
    pub log: Log,
    pub search: Search,
    /// The top row. `None` follows the end.
    top: Option<Place>,
    hit: Option<usize>,
    is_unwrapped: bool,
    has_times: bool,
    has_matches_only: bool,
    /// Columns scrolled past, when unwrapped.
    shift: usize,
    width: usize,
    height: usize,
}

impl Page {
    pub fn is_following(&self) -> bool {
        self.top.is_none()
    }

    /// The containers stay, so that the next one can be chosen before this one has loaded.
    pub fn clear(&mut self) {
        let containers = std::mem::take(&mut self.log).containers;
        (self.log.containers, self.top, self.hit) = (containers, None, None);
    }

    pub fn act(&mut self, action: Action) {
        let top = self.top.unwrap_or_else(|| self.last_top());
        match action {
            Action::Up => self.top = Some(self.above(top, 1)),
            Action::PageUp => self.top = Some(self.above(top, self.height)),
            Action::Top => self.top = Some(Place::default()),
            Action::Down | Action::PageDown => {
                let to = self.places(top).nth(if action == Action::Down { 1 } else { self.height });
                self.top = to.filter(|to| *to < self.last_top());
            }
            Action::Bottom => self.top = None,
            Action::Fold => self.shift = self.shift.saturating_sub(SIDE_STEP),
            Action::Unfold if self.is_unwrapped => self.shift += SIDE_STEP,
            Action::Wrap => (self.is_unwrapped, self.shift) = (!self.is_unwrapped, 0),
            Action::Timestamps => self.has_times ^= true,
            Action::MatchesOnly => (self.has_matches_only, self.top) = (!self.has_matches_only, None),
            _ => {}
        }
        self.hit = self.hit.filter(|_| !self.is_following());
    }

    /// A new query finds the newest hit at or above the bottom of the screen.
    pub fn seek(&mut self, seek: Seek) {
        self.has_matches_only &= self.search.is_active();
        let top = self.top.unwrap_or_else(|| self.last_top());
        let bottom = self.places(top).take(self.height).last().unwrap_or(top).entry;
        let (entries, len) = (self.log.entries(), self.log.entries().len());
        let (seek, from) = match (seek, self.hit) {
            (Seek::Here, _) | (Seek::Previous, None) => (Seek::Previous, (bottom + 1) % len.max(1)),
            (seek, hit) => (seek, hit.unwrap_or(bottom)),
        };
        self.hit = self.search.find(seek, from, len, |at| self.search.matches(&entries[at].text));
        let Some(entry) = self.hit else { return };
        let is_marked = |row: &Line| row.0.iter().any(|span| span.tone == Tone::CurrentHit);
        if self.is_unwrapped {
            let spans = self.line(entry).0.into_iter().take_while(|span| span.tone != Tone::CurrentHit);
            let column = spans.map(|span| columns(&span.text)).sum::<usize>();
            self.shift =
                if column + SIDE_STEP > self.width { column.saturating_sub(self.width / 2) } else { 0 };
        }
        let place = Place { entry, row: self.rows_of(entry).iter().position(is_marked).unwrap_or(0) };
        let is_in_sight = self.places(top).take(self.height).any(|shown| shown == place);
        self.top =
            Some(if is_in_sight { top } else { self.above(place, self.height / 2).min(self.last_top()) });
    }

    pub fn search_outcome(&self) -> &'static str {
        match (self.has_matches_only, self.hit) {
            (true, _) => "matching lines only",
            (false, None) if !self.log.entries().iter().any(|entry| self.search.matches(&entry.text)) => {
                "no match"
            }
            _ => "",
        }
    }

    pub fn rows(&mut self, width: usize, height: usize) -> Vec<Line> {
        (self.width, self.height) = (width, height);
        let top = self.top.unwrap_or_else(|| self.last_top());
        let entries = (top.entry..self.log.entries().len()).filter(|&entry| self.is_shown(entry));
        let rows = entries.flat_map(|entry| {
            let rows = self.rows_of(entry);
            let skipped = if entry == top.entry { top.row.min(rows.len() - 1) } else { 0 };
            rows.into_iter().skip(skipped)
        });
        rows.take(height).collect()
    }

    /// What is copied: each line that is at least partly in sight, whole.
    pub fn in_sight(&self) -> Vec<Line> {
        let top = self.top.unwrap_or_else(|| self.last_top());
        let mut entries: Vec<_> = self.places(top).take(self.height).map(|place| place.entry).collect();
        entries.dedup();
        entries.into_iter().map(|entry| self.line(entry)).collect()
    }

    /// What is saved: the lines that can be scrolled to, each with its time and its whole origin.
    pub fn text(&self) -> String {
        let mut text = match self.log.dropped() {
            0 => String::new(),
            dropped => format!("--- not kept: {} ---\n", count(dropped, "earlier line")),
        };
        for (_, entry) in self.log.entries().iter().enumerate().filter(|(at, _)| self.is_shown(*at)) {
            text.extend(entry.at.map(|at| format!("{at:.9} ")));
            text.extend(self.label(&entry.origin).map(|_| format!("{} ", entry.origin)));
            text += &format!("{}\n", body(entry));
        }
        text
    }

    /// As much of the origin as tells it from the others. `None` if there are no others.
    pub fn label(&self, origin: &Origin) -> Option<String> {
        let others = || self.log.speakers.iter().filter(|other| ***other != *origin);
        let other_pods = || others().filter(|other| other.pod != origin.pod);
        let ending = |pod: &str| pod.rsplit('-').next().unwrap_or_default().to_owned();
        let pod = match ending(&origin.pod) {
            own if other_pods().any(|other| ending(&other.pod) == own) => origin.pod.clone(),
            own if own.len() < POD_SUFFIX => origin.pod.clone(),
            own => own,
        };
        match (other_pods().next().is_some(), others().any(|other| other.container != origin.container)) {
            (true, true) => Some(format!("{pod}/{}", origin.container)),
            (true, false) => Some(pod),
            (false, true) => Some(origin.container.clone()),
            (false, false) => None,
        }
    }

    fn is_shown(&self, entry: usize) -> bool {
        !self.has_matches_only || self.search.matches(&self.log.entries()[entry].text)
    }

    fn line(&self, at: usize) -> Line {
        let (entry, mut line) = (&self.log.entries()[at], Line::default());
        if let Some(time) = entry.at.filter(|_| self.has_times) {
            line = line.and(Tone::Dim, format!("{time:.3} "));
        }
        if let Some(label) = self.label(&entry.origin) {
            line = line.and(Tone::Accent, format!("{label} "));
        }
        line.join(self.search.highlight(body(entry), self.hit == Some(at)))
    }

    /// At least one. A log's own spacing matters, so rows break at the edge and not at spaces.
    fn rows_of(&self, entry: usize) -> Vec<Line> {
        let (mut rows, mut row, mut used, mut to_skip) = (Vec::new(), Line::default(), 0, self.shift);
        for span in self.line(entry).0 {
            let mut run = String::new();
            for c in span.text.chars() {
                let width = c.width().unwrap_or(0);
                if to_skip > 0 {
                    to_skip = to_skip.saturating_sub(width);
                    continue;
                }
                if self.is_unwrapped && used > self.width {
                    break;
                }
                if !self.is_unwrapped && used > 0 && used + width > self.width {
                    rows.push(std::mem::take(&mut row).and(span.tone, std::mem::take(&mut run)));
                    used = 0;
                }
                run.push(c);
                used += width;
            }
            row = row.and(span.tone, run);
        }
        rows.push(row);
        rows
    }

    /// `from` and every row below it.
    fn places(&self, from: Place) -> impl Iterator<Item = Place> {
        let entries = (from.entry..self.log.entries().len()).filter(|&entry| self.is_shown(entry));
        entries.flat_map(|entry| self.places_of(entry)).filter(move |place| *place >= from)
    }

    fn places_of(&self, entry: usize) -> impl DoubleEndedIterator<Item = Place> {
        (0..self.rows_of(entry).len()).map(move |row| Place { entry, row })
    }

    fn above(&self, from: Place, rows: usize) -> Place {
        let end = self.log.entries().len().min(from.entry + 1);
        let entries = (0..end).rev().filter(|&entry| self.is_shown(entry));
        let places = entries.flat_map(|entry| self.places_of(entry).rev()).filter(|place| *place < from);
        places.take(rows).last().unwrap_or(from)
    }

    /// The top row when the last one is at the bottom.
    fn last_top(&self) -> Place {
        self.above(Place { entry: self.log.entries().len(), row: 0 }, self.height)
    }
}

fn body(entry: &Entry) -> Line {
    match entry.is_remark {
        true => Line::toned(Tone::Warn, format!("--- {} ---", entry.text)),
        false => Line::from(&entry.text),
    }
}

fn columns(text: &str) -> usize {
    text.chars().filter_map(UnicodeWidthChar::width).sum()
}
