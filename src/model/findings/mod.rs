//! What is wrong, and the report of it.

pub mod causality;
pub mod chain;
pub mod change;
pub mod finding;
pub mod markdown;
pub mod pane;
pub mod shared;
