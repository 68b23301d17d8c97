//! Which rows of a tree are in sight: folds, the failing-only view, and the way to a cause.

use std::collections::HashMap;

use crate::model::table::Row;
use crate::model::table::tree::{Branch, Guide};
use crate::model::text::{Line, Tone};

#[derive(Default)]
pub struct Outline {
    pub only_failing: bool,
    pub is_loading: bool,
    /// By row id. A row that has been seen open stays open until the user folds it, so that a
    /// tree does not close under the cursor as it heals.
    is_open: HashMap<String, bool>,
    /// Every row in order, with its place.
    rows: Vec<(Row, Branch)>,
    /// The rows in sight, by their index in `rows`.
    shown: Vec<Shown>,
}

struct Shown {
    index: usize,
    guide: Guide,
    is_folded: bool,
    is_match: bool,
}

impl Outline {
    pub fn is_tree(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn total(&self) -> usize {
        self.rows.len()
    }

    /// With no rows, it is no tree.
    pub fn follow(&mut self, rows: &[Row]) {
        self.rows = rows.iter().map(|row| (row.clone(), row.branch().unwrap_or(TROUBLED_LEAF))).collect();
        let mut known = std::mem::take(&mut self.is_open);
        for (row, branch) in &self.rows {
            // While it loads, a tree cannot yet look healthy, and would always start open.
            let opens = (!branch.starts_folded && !self.is_loading).then(|| (row.id().to_owned(), true));
            self.is_open.extend(known.remove_entry(row.id()).or(opens));
        }
    }

    fn depth(&self, index: usize) -> usize {
        self.rows[index].1.depth
    }

    /// One past the row's last descendant.
    fn end(&self, index: usize) -> usize {
        (index + 1..self.rows.len())
            .find(|&next| self.depth(next) <= self.depth(index))
            .unwrap_or(self.rows.len())
    }

    fn has_children(&self, index: usize) -> bool {
        self.rows.get(index + 1).is_some_and(|(_, next)| next.depth > self.depth(index))
    }

    fn parent(&self, index: usize) -> Option<usize> {
        (0..index).rfind(|&earlier| self.depth(earlier) < self.depth(index))
    }

    fn set_open(&mut self, index: usize, is_open: bool) {
        self.is_open.insert(self.rows[index].0.id().to_owned(), is_open);
    }

    /// The indexes of the rows in sight. A filter looks inside folds, and keeps the way to each match.
    pub fn arrange(&mut self, filter: Option<&dyn Fn(&Row) -> bool>) -> impl Iterator<Item = usize> {
        let is_match = |(row, branch): &(Row, Branch)| {
            (!self.only_failing || branch.has_trouble) && filter.is_none_or(|filter| filter(row))
        };
        let matches: Vec<bool> = self.rows.iter().map(is_match).collect();
        let (mut kept, mut needs_parent) = (matches.clone(), 0);
        for index in (0..self.rows.len()).rev() {
            kept[index] |= self.depth(index) < needs_parent;
            needs_parent = if kept[index] { self.depth(index) } else { needs_parent };
        }
        let (mut shown, mut index) = (Vec::new(), 0);
        while let Some((row, branch)) = self.rows.get(index) {
            let is_open = self.is_open.get(row.id()).copied().unwrap_or(!branch.starts_folded);
            let is_folded = filter.is_none() && !is_open && self.has_children(index);
            shown.extend(kept[index].then(|| Shown {
                index,
                guide: Guide::default(),
                is_folded,
                is_match: matches[index],
            }));
            index = if is_folded { self.end(index) } else { index + 1 };
        }
        let guides = Guide::of(shown.iter().map(|shown| self.depth(shown.index)));
        self.shown = shown.into_iter().zip(guides).map(|(shown, guide)| Shown { guide, ..shown }).collect();
        self.shown.iter().map(|shown| shown.index)
    }

    pub fn first_match(&self) -> usize {
        self.shown.iter().position(|shown| shown.is_match).unwrap_or(0)
    }

    /// The place in sight of a row, or of its nearest ancestor if it is hidden.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        let index = self.rows.iter().position(|(row, _)| row.id() == id);
        let mut ancestry = std::iter::successors(index, |&index| self.parent(index));
        ancestry.find_map(|index| self.shown.binary_search_by_key(&index, |shown| shown.index).ok())
    }

    /// A row's first cell, with the lines that lead to it and a mark if it is folded.
    pub fn decorate(&self, place: usize, name: Line) -> Line {
        let Some(shown) = self.shown.get(place).filter(|_| self.is_tree()) else { return name };
        let mut lead = shown.guide.text();
        match (lead.is_empty(), shown.is_folded) {
            (true, true) => lead.push_str("▸ "),
            (true, false) => lead.push_str(if self.has_children(shown.index) { "▾ " } else { "  " }),
            (false, true) => lead = format!("  {}▸", lead.trim_end_matches('─')),
            (false, false) => lead.insert_str(0, "  "),
        }
        Line::toned(Tone::Dim, lead).join(name)
    }

    /// Folds the row, or leads to its parent if there is nothing to fold. Returns the row to select.
    pub fn fold(&mut self, place: usize, can_fold: bool) -> Option<Row> {
        let Shown { index, is_folded, .. } = *self.shown.get(place)?;
        if can_fold && self.has_children(index) && !is_folded {
            self.set_open(index, false);
            return Some(self.rows[index].0.clone());
        }
        Some(self.rows[self.parent(index)?].0.clone())
    }

    /// Unfolds the row, or leads to its first child if it is open.
    pub fn unfold(&mut self, place: usize) -> Option<Row> {
        let Shown { index, is_folded, .. } = *self.shown.get(place)?;
        self.set_open(index, true);
        let child =
            self.shown.get(place + 1).filter(|next| !is_folded && self.depth(next.index) > self.depth(index));
        Some(self.rows[child.map_or(index, |child| child.index)].0.clone())
    }

    /// Folds every top row, or unfolds everything if they all are.
    pub fn fold_all(&mut self) {
        let is_open = self.shown.iter().all(|shown| self.depth(shown.index) == 0);
        for index in 0..self.rows.len() {
            if is_open || self.depth(index) == 0 {
                self.set_open(index, is_open);
            }
        }
    }

    /// The most telling cause below the row, else the next one anywhere. The way to it is unfolded.
    pub fn reveal_cause(&mut self, place: usize) -> Option<Row> {
        let from = self.shown.get(place).map_or(0, |shown| shown.index);
        let rank = |index: &usize| self.rows.get(*index)?.1.cause;
        let below = (from + 1..self.end(from)).rev().filter(|index| rank(index).is_some()).max_by_key(rank);
        let mut onwards = (from + 1..self.rows.len()).chain(0..=from);
        let cause = below.or_else(|| onwards.find(|index| rank(index).is_some()))?;
        let ancestors: Vec<_> =
            std::iter::successors(self.parent(cause), |&index| self.parent(index)).collect();
        ancestors.into_iter().for_each(|index| self.set_open(index, true));
        Some(self.rows[cause].0.clone())
    }
}

/// What a plain row among branches counts as, such as one for an unreadable object.
const TROUBLED_LEAF: Branch = Branch { depth: 0, starts_folded: false, has_trouble: true, cause: None };

#[cfg(test)]
mod tests {
    use crate::model::requests::action::Action::{self, *};
    use crate::model::table::tree::Branch;
    use crate::model::table::{PlainEntry, Row, Table};
    use crate::tui::list::List;

    /// A word a row: its depth, its name, then `+` if it starts folded, `!` for trouble or `*` for a cause.
    fn follow(list: &mut List, rows: &str) -> bool {
        let row = |word: &str| {
            let (depth, id) = (word[..1].parse().unwrap(), word[1..2].to_owned());
            let cause = word.contains('*').then_some(depth as u32);
            let branch = Branch {
                depth,
                starts_folded: word.contains('+'),
                has_trouble: word.contains(['!', '*']),
                cause,
            };
            Row::new(PlainEntry {
                cells: vec![(&id).into()],
                id,
                branch: Some(branch),
                ..PlainEntry::default()
            })
        };
        list.follow(&Table::new(&[], rows.split(' ').map(row)).rows, false)
    }

    /// The names in sight after these keys, with the selected one in upper case.
    fn after(list: &mut List, actions: &[Action]) -> String {
        actions.iter().for_each(|&action| assert!(list.go(action), "{action:?}"));
        let cursor = list.cursor();
        let name = |(at, row): (usize, Row)| {
            if at == cursor { row.id().to_uppercase() } else { row.id().to_owned() }
        };
        list.window(99).into_iter().map(name).collect()
    }

    fn sample() -> List {
        let mut list = List::default();
        follow(&mut list, "0a+ 1b 0c! 1d* 1e 1f! 2g* 0h+! 1i*");
        list
    }

    #[test]
    fn left_and_right_fold_and_walk() {
        let list = &mut sample();
        assert_eq!(after(list, &[]), "Acdefgh");
        assert_eq!(after(list, &[Unfold, Unfold]), "aBcdefgh");
        assert_eq!(after(list, &[Fold, Fold]), "Acdefgh");
        assert_eq!(after(list, &[Down, Down, FoldAll]), "aCh");
        assert_eq!(after(list, &[FoldAll]), "abCdefghi");
    }

    #[test]
    fn the_jump_goes_to_the_deepest_cause_then_round_the_others() {
        let list = &mut sample();
        assert_eq!(after(list, &[Down, Fold, JumpToCause]), "acdefGh");
        assert_eq!(after(list, &[JumpToCause]), "acdefghI");
        assert_eq!(after(list, &[JumpToCause]), "acDefghi");
        follow(list, "0a 1b");
        assert!(!list.go(JumpToCause));
    }

    #[test]
    fn failing_only_and_filters_keep_the_way_to_a_row() {
        let list = &mut sample();
        assert_eq!(after(list, &[Down, Down, Down, FailingOnly]), "Cdfgh");
        list.set_filter("i".to_owned());
        assert_eq!(after(list, &[]), "hI");
        list.set_filter(String::new());
        assert_eq!(after(list, &[FailingOnly]), "acdefgH");
    }

    #[test]
    fn a_tree_that_heals_stays_open_and_a_row_that_hides_is_reported() {
        let list = &mut sample();
        after(list, &[JumpToCause]);
        assert!(!follow(list, "0z 0c+ 1d 1e"));
        assert_eq!(after(list, &[]), "zcDe");
        follow(list, "0c! 1d* 1e*");
        after(list, &[FailingOnly]);
        assert!(follow(list, "0c! 1d 1e*"));
    }
}
