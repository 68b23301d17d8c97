//! Sorts a tree's rows among their siblings, and leaves out the branches of other namespaces.

use super::sort::Sort;
use crate::model::table::Row;

/// `rows` are siblings, each followed by its descendants. What belongs to a row of the namespace stays with it.
pub fn arranged(rows: &[Row], sort: Sort, namespace: Option<&str>) -> Vec<Row> {
    let depth = |row: &Row| row.branch().map_or(0, |branch| branch.depth);
    let Some(level) = rows.first().map(depth) else { return Vec::new() };
    let mut branches: Vec<_> =
        rows.chunk_by(|_, next| depth(next) > level).map(|branch| (sort.rank(&branch[0]), branch)).collect();
    branches.sort_by(|(a, _), (b, _)| a.cmp(b));
    if sort.is_reversed {
        branches.reverse();
    }
    let mut all = Vec::with_capacity(rows.len());
    for (_, branch) in branches {
        let is_inside = namespace.and_then(|namespace| branch[0].is_in(namespace));
        if is_inside != Some(false) {
            all.push(branch[0].clone());
            all.extend(arranged(&branch[1..], sort, namespace.filter(|_| is_inside.is_none())));
        }
    }
    all
}
