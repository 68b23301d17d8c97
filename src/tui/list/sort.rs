//! The order of rows by a column: numbers by size, ages by time, and `worker-2` before `worker-10`.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::model::table::{Cell, Row};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sort {
    /// `None` is the table's own order.
    pub column: Option<usize>,
    pub is_reversed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    None,
    Number(i128),
    Text(Arc<str>),
}

impl Sort {
    pub fn rank(self, row: &Row) -> Rank {
        match self.column.and_then(|at| row.cells().into_iter().nth(at)) {
            Some(Cell::Age(Some(since))) => Rank::Number(-since.as_nanosecond()),
            Some(Cell::Text(line)) => {
                let text = line.to_string().to_lowercase();
                quantity(&text).map_or_else(|| Rank::Text(natural(&text).into()), Rank::Number)
            }
            Some(Cell::Age(None)) | None => Rank::None,
        }
    }

    pub fn directed(self, order: Ordering) -> Ordering {
        if self.is_reversed { order.reverse() } else { order }
    }

    /// The table's own order lies between the last column and the first.
    pub fn stepped(self, forwards: bool, columns: usize) -> Self {
        let (stops, at) = (columns + 1, self.column.map_or(0, |at| at + 1));
        let next = (at + if forwards { 1 } else { columns }) % stops;
        Self { column: next.checked_sub(1), is_reversed: false }
    }

    pub fn arrow(self) -> &'static str {
        if self.is_reversed { "↓" } else { "↑" }
    }
}

/// A number or a size such as `10gi`, in thousandths. The text is in lower case.
pub fn quantity(text: &str) -> Option<i128> {
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len()));
    let power = ["", "ki", "mi", "gi", "ti", "pi"].iter().position(|known| *known == unit)?;
    Some((number.parse::<f64>().ok()? * 1000.0 * 1024f64.powi(i32::try_from(power).ok()?)) as i128)
}

/// Without a leading symbol, and with each number's length before it.
fn natural(text: &str) -> String {
    let bytes = text.trim_start_matches(|c: char| !c.is_alphanumeric()).as_bytes();
    let mut key = Vec::with_capacity(bytes.len() + 8);
    for run in bytes.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len()).unwrap_or(u8::MAX).min(127)]);
        }
        key.extend(run);
    }
    String::from_utf8_lossy(&key).into_owned()
}
