//! The way from one object to others.

use super::listing::Listing;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Owner,
    /// A workload's pods, or a CRD's objects.
    Contents,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relation {
    pub tie: Tie,
    /// A word or a field's name.
    pub why: String,
    pub listing: Listing,
}

impl Relation {
    pub fn new(tie: Tie, why: &str, listing: Listing) -> Self {
        Self { tie, why: why.to_owned(), listing }
    }
}
