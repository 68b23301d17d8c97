//! A pane's rows. Tables share structure, so a front can find what changed at the cost of the change.

use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use imbl::OrdMap;
use jiff::Timestamp;
use serde_json::Value;

use super::object::ObjectRef;
use super::request::Offer;
use super::text::{Line, Tone, age};
use super::tree::Branch;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Column {
    pub title: &'static str,
    /// A narrow screen cuts the column down to this width before it drops any column.
    pub min: u16,
    /// A narrow screen drops the highest number first, and never 0.
    pub drop: u8,
    /// Whether it takes the width that is left over.
    pub fills: bool,
    /// Whether a value that is too long loses its start, as names that differ at the end should.
    pub keeps_end: bool,
}

impl Column {
    pub const fn new(title: &'static str, min: u16) -> Self {
        Self { title, min, drop: 0, fills: false, keeps_end: false }
    }

    pub const fn drop(self, order: u8) -> Self {
        Self { drop: order, ..self }
    }

    pub const fn keeps_end(self) -> Self {
        Self { keeps_end: true, ..self }
    }

    pub const fn fills(self) -> Self {
        Self { fills: true, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cell {
    Text(Line),
    /// It keeps counting without the row being rebuilt.
    Age(Option<Timestamp>),
}

impl Cell {
    pub fn line(self, now: Timestamp) -> Line {
        match self {
            Self::Text(line) => line,
            Self::Age(since) => Line::toned(Tone::Dim, since.map_or("-".to_owned(), |since| age(since, now))),
        }
    }
}

impl<T: Into<Line>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// A row. Only visible rows are asked for cells, and only the selected one for its detail.
pub trait Entry: Debug + Send + Sync {
    /// Unique in its table and stable while the thing exists: a uid where there is one.
    fn id(&self) -> &str;

    fn cells(&self) -> Vec<Cell>;

    fn detail(&self) -> Vec<Line>;

    /// Its item in `get -o json`. Rows that only structure the screen have none.
    fn json(&self) -> Option<Value>;

    /// The Kubernetes object whose YAML and events the row opens.
    fn object(&self) -> Option<ObjectRef> {
        None
    }

    fn offers(&self) -> Vec<Offer> {
        Vec::new()
    }

    fn is_dimmed(&self) -> bool {
        false
    }

    /// Set on every row of a table that is a tree.
    fn branch(&self) -> Option<Branch> {
        None
    }

    /// How it and the rows below it have changed, newest first.
    fn timeline(&self) -> Vec<Line> {
        Vec::new()
    }

    /// Whether `get` prints it. A tree's rows that only structure the screen are left out, as from JSON.
    fn is_printed(&self) -> bool {
        self.branch().is_none() || self.json().is_some()
    }

    /// What `/` searches.
    fn search_text(&self) -> String {
        let texts = self.cells().into_iter().filter_map(|cell| match cell {
            Cell::Text(line) => Some(line.to_string()),
            Cell::Age(_) => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }
}

/// A row that is built whole, for tables that stay small.
#[derive(Debug, Clone, Default)]
pub struct PlainEntry {
    pub id: String,
    pub cells: Vec<Cell>,
    pub detail: Vec<Line>,
    pub json: Option<Value>,
    pub object: Option<ObjectRef>,
    pub offers: Vec<Offer>,
    pub dimmed: bool,
    pub branch: Option<Branch>,
}

impl Entry for PlainEntry {
    fn id(&self) -> &str {
        &self.id
    }

    fn cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn detail(&self) -> Vec<Line> {
        self.detail.clone()
    }

    fn json(&self) -> Option<Value> {
        self.json.clone()
    }

    fn object(&self) -> Option<ObjectRef> {
        self.object.clone()
    }

    fn offers(&self) -> Vec<Offer> {
        self.offers.clone()
    }

    fn is_dimmed(&self) -> bool {
        self.dimmed
    }

    fn branch(&self) -> Option<Branch> {
        self.branch
    }

    fn is_printed(&self) -> bool {
        true
    }
}

/// Two rows are equal only if they are the same allocation.
#[derive(Debug, Clone)]
pub struct Row(pub Arc<dyn Entry>);

impl Row {
    pub fn new(entry: impl Entry + 'static) -> Self {
        Self(Arc::new(entry))
    }
}

impl Deref for Row {
    type Target = dyn Entry;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// A row's place: by group, then number, then name.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub group: u8,
    pub number: i64,
    pub name: Arc<str>,
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub columns: &'static [Column],
    pub rows: OrdMap<Order, Row>,
}

impl Table {
    /// Rows in the order given.
    pub fn new(columns: &'static [Column], rows: impl IntoIterator<Item = Row>) -> Self {
        let orders = (0..).map(|number| Order { number, ..Order::default() });
        Self { columns, rows: orders.zip(rows).collect() }
    }

    pub fn json(&self) -> Vec<Value> {
        self.rows.values().filter_map(|row| row.json()).collect()
    }
}
