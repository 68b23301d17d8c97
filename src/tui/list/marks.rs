//! The rows that a key acts on together. A mark goes with its row, and never passes to another.

use super::List;
use crate::model::table::Row;

impl List {
    pub fn marked_count(&self) -> usize {
        self.marks.len()
    }

    pub fn is_marked(&self, row: &Row) -> bool {
        self.marks.contains_key(row.id())
    }

    /// In the table's own order, with those that the filter hides.
    pub fn marked(&self) -> Vec<Row> {
        self.all.values().filter(|row| self.is_marked(row)).cloned().collect()
    }

    pub fn clear_marks(&mut self) {
        self.marks.clear();
    }

    pub(super) fn toggle_mark(&mut self) {
        let Some(id) = self.selected().map(|row| row.id().to_owned()) else { return };
        if self.marks.remove(&id).is_none() {
            self.marks_made += 1;
            self.marks.insert(id, self.marks_made);
        }
    }

    /// From the mark in sight that was made last, or from the top if there is none.
    pub(super) fn mark_range(&mut self) {
        let marked =
            self.shown.iter().enumerate().filter_map(|(at, it)| Some((self.marks.get(it.row.id())?, at)));
        let from = marked.max().map_or(0, |(_, at)| at);
        self.marks_made += 1;
        for at in from.min(self.cursor)..=from.max(self.cursor) {
            let made = self.marks_made - usize::from(at != self.cursor);
            self.marks.extend(self.shown.get(at).map(|it| (it.row.id().to_owned(), made)));
        }
    }
}
