//! A pane's filtered rows and its selection. The selection belongs to a row, not to a position.

use imbl::ordmap::DiffItem;
use imbl::{OrdMap, Vector};

use super::outline::Outline;
use crate::model::action::Action;
use crate::model::table::{Order, Row};

/// Beyond this many changes at once, starting over is cheaper.
const MOST_CHANGES: usize = 2000;

#[derive(Default)]
pub struct List {
    all: OrdMap<Order, Row>,
    shown: Vector<(Order, Row)>,
    filter: String,
    cursor: usize,
    /// Until the user moves or the pane has loaded, the selection stays at the top.
    pub is_pinned: bool,
    offset: usize,
    page: usize,
    /// The widest that each column has been, so that scrolling does not shift them.
    pub widths: Vec<u16>,
    pub outline: Outline,
}

impl List {
    pub fn len(&self) -> usize {
        self.shown.len()
    }

    pub fn total(&self) -> usize {
        self.all.len()
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn selected(&self) -> Option<&Row> {
        self.shown.get(self.cursor).map(|(_, row)| row)
    }

    /// Returns whether the selected row has gone, leaving another under the cursor.
    pub fn follow(&mut self, rows: &OrdMap<Order, Row>, is_loading: bool) -> bool {
        let selected = self.shown.get(self.cursor).filter(|_| self.is_pinned).cloned();
        let before = std::mem::replace(&mut self.all, rows.clone());
        let changes: Vec<_> = before.diff(rows).take(MOST_CHANGES).collect();
        let was_tree = self.outline.is_tree();
        self.outline.follow(rows, is_loading);
        // One row of a tree can change how all the others are drawn.
        if changes.len() == MOST_CHANGES || was_tree || self.outline.is_tree() {
            self.refilter();
        } else {
            changes.into_iter().for_each(|change| self.apply(change));
        }
        let is_lost = selected.is_some_and(|selected| !self.select(&selected));
        self.cursor = self.cursor.min(self.len().saturating_sub(1));
        self.is_pinned |= !is_loading && self.len() > 0;
        is_lost
    }

    fn apply(&mut self, change: DiffItem<Order, Row>) {
        let (order, row) = match change {
            DiffItem::Add(order, row) | DiffItem::Update { new: (order, row), .. } => (order, Some(row)),
            DiffItem::Remove(order, _) => (order, None),
        };
        match (self.position(order), row.filter(|row| matches(row, &self.filter))) {
            (Ok(at), Some(row)) => drop(self.shown.set(at, (order.clone(), row.clone()))),
            (Ok(at), None) => drop(self.shown.remove(at)),
            (Err(at), Some(row)) => self.shown.insert(at, (order.clone(), row.clone())),
            (Err(_), None) => {}
        }
    }

    fn position(&self, order: &Order) -> Result<usize, usize> {
        self.shown.binary_search_by(|(other, _)| other.cmp(order))
    }

    fn select(&mut self, (order, row): &(Order, Row)) -> bool {
        let is_it = |(_, other): &(Order, Row)| other.id() == row.id();
        let in_place = self.position(order).ok().filter(|&at| self.shown.get(at).is_some_and(is_it));
        in_place.or_else(|| self.shown.iter().position(is_it)).map(|at| self.cursor = at).is_some()
    }

    fn refilter(&mut self) {
        if self.outline.is_tree() {
            let all: Vec<_> = self.all.iter().map(|(order, row)| (order.clone(), row.clone())).collect();
            let filter = |row: &Row| matches(row, &self.filter);
            let filter = (!self.filter.is_empty()).then_some(&filter as &dyn Fn(&Row) -> bool);
            self.shown = self.outline.arrange(filter).filter_map(|index| all.get(index).cloned()).collect();
            return;
        }
        let matching = self.all.iter().filter(|(_, row)| matches(row, &self.filter));
        self.shown = matching.map(|(order, row)| (order.clone(), row.clone())).collect();
    }

    /// A narrower filter selects its first match. A wider one keeps the selection.
    pub fn set_filter(&mut self, filter: String) {
        let selected = self.shown.get(self.cursor).cloned();
        let (is_same, is_narrower) = (filter == self.filter, filter.starts_with(&self.filter));
        self.filter = filter;
        if is_same {
            return;
        }
        self.cursor = 0;
        if self.outline.is_tree() {
            self.refilter();
            let kept = selected.filter(|_| !is_narrower).and_then(|(_, row)| self.outline.place_of(row.id()));
            self.cursor = kept.unwrap_or_else(|| self.outline.first_match());
        } else if is_narrower {
            self.shown = self.shown.iter().filter(|(_, row)| matches(row, &self.filter)).cloned().collect();
        } else {
            self.refilter();
            selected.map(|selected| self.select(&selected));
        }
    }

    /// Returns whether the action was a movement.
    pub fn go(&mut self, action: Action) -> bool {
        let Some(cursor) = moved(self.cursor, action, self.page, self.len().saturating_sub(1)) else {
            return self.outline.is_tree() && self.climb(action);
        };
        (self.cursor, self.is_pinned) = (cursor, true);
        true
    }

    /// The movements that only a tree has.
    fn climb(&mut self, action: Action) -> bool {
        let mut target = None;
        match action {
            Action::Fold => target = self.outline.fold(self.cursor, self.filter.is_empty()),
            Action::Unfold => target = self.outline.unfold(self.cursor),
            Action::FoldAll => self.outline.fold_all(),
            Action::FailingOnly => self.outline.only_failing ^= true,
            Action::JumpToCause => {
                let Some(cause) = self.outline.reveal_cause(self.cursor) else { return false };
                if !matches(&cause, &self.filter) {
                    self.filter.clear();
                }
                target = Some(cause);
            }
            _ => return false,
        }
        let target = target.or_else(|| self.selected().cloned());
        self.refilter();
        (self.cursor, self.is_pinned) =
            (target.and_then(|row| self.outline.place_of(row.id())).unwrap_or(0), true);
        true
    }

    /// The rows that fit, with their indexes, scrolled just enough to hold the selection.
    pub fn window(&mut self, height: usize) -> Vec<(usize, Row)> {
        self.page = height.max(1);
        let lowest = (self.cursor + 1).saturating_sub(self.page);
        self.offset = self.offset.min(self.len().saturating_sub(height)).clamp(lowest, self.cursor);
        (self.offset..self.offset + height)
            .map_while(|at| Some((at, self.shown.get(at)?.1.clone())))
            .collect()
    }
}

/// Where a movement leads, between 0 and `last`.
pub fn moved(from: usize, action: Action, page: usize, last: usize) -> Option<usize> {
    let to = match action {
        Action::Up => from.saturating_sub(1),
        Action::Down => from.saturating_add(1),
        Action::PageUp => from.saturating_sub(page),
        Action::PageDown => from.saturating_add(page),
        Action::Top => 0,
        Action::Bottom => last,
        _ => return None,
    };
    Some(to.min(last))
}

/// Every word of the filter, in any case and order.
fn matches(row: &Row, filter: &str) -> bool {
    filter.is_empty() || {
        let text = row.search_text().to_lowercase();
        filter.split_whitespace().all(|word| text.contains(&word.to_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;
    use crate::model::table::PlainEntry;

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn following_changes_equals_starting_over_and_keeps_the_selection(
            edits in prop::collection::vec((0..12u8, prop::option::of(0..4u8), any::<bool>()), 1..60),
            filter in prop::sample::select(vec!["", "EVEN"]),
        ) {
            let (mut list, mut rows) = (List::default(), OrdMap::<Order, Row>::new());
            list.set_filter(filter.to_owned());
            for (id, group, moves) in edits {
                let name = id.to_string();
                if let Some(old) = rows.keys().find(|order| *order.name == name).cloned() {
                    rows.remove(&old);
                }
                if let Some(group) = group {
                    let cells = vec![if group % 2 == 0 { "even" } else { "odd" }.into()];
                    let order = Order { group, number: 0, name: name.as_str().into() };
                    rows.insert(order, Row::new(PlainEntry { id: name, cells, ..PlainEntry::default() }));
                }
                let before = list.selected().map(|row| row.id().to_owned());
                let is_lost = list.follow(&rows, false);
                let wanted: Vec<_> = rows.values().filter(|row| matches(row, filter)).map(|row| row.id()).collect();
                prop_assert_eq!(list.shown.iter().map(|(_, row)| row.id()).collect::<Vec<_>>(), wanted.clone());
                if let Some(before) = before {
                    prop_assert_eq!(is_lost, !wanted.contains(&&*before));
                    prop_assert!(is_lost || list.selected().unwrap().id() == before);
                }
                list.go(if moves { Action::Down } else { Action::Up });
            }
        }
    }
}
