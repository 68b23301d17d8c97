//! Rows that form a tree. A table stays flat: a row's children are the deeper rows that follow it.

/// A row's place in its tree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Branch {
    pub depth: usize,
    /// Its children stay hidden until the user asks for them.
    pub starts_folded: bool,
    /// Whether it or anything below it needs attention. The failing-only view keeps these.
    pub has_trouble: bool,
    /// Set on a row that is the cause of trouble. The highest number is the most telling.
    pub cause: Option<u32>,
}

/// The lines that join a row to its parent and its siblings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Guide {
    depth: usize,
    /// One bit a level: whether another row follows at that level under the same parent.
    continues: u128,
}

impl Guide {
    /// The guides of rows with these depths, in the same order.
    pub fn of(depths: impl DoubleEndedIterator<Item = usize>) -> Vec<Self> {
        let mut below = 0;
        let step = |depth: usize| {
            let level = 1u128 << depth.min(126);
            let continues = below & (level * 2 - 1);
            below = continues | level;
            Self { depth: depth.min(126), continues }
        };
        let mut guides: Vec<Self> = depths.rev().map(step).collect();
        guides.reverse();
        guides
    }

    pub fn text(self) -> String {
        let part = |level: usize| match (level == self.depth, self.continues >> level & 1 == 1) {
            (true, true) => "├─",
            (true, false) => "└─",
            (false, true) => "│ ",
            (false, false) => "  ",
        };
        (1..=self.depth).map(part).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_with_the_last_sibling() {
        let texts: Vec<_> =
            Guide::of([0, 1, 2, 2, 1, 2, 0, 1].into_iter()).into_iter().map(Guide::text).collect();
        assert_eq!(texts, ["", "├─", "│ ├─", "│ └─", "└─", "  └─", "", "└─"]);
    }
}
