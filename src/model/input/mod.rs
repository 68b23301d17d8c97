//! What the user gives: files, flags and the environment.

pub mod env;
pub mod options;
pub mod schedule;
pub mod selector;
pub mod yaml;
