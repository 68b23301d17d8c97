//! Plain data that every other layer shares. Nothing here does I/O or reads a clock.

pub mod abilities;
pub mod action;
pub mod capture;
pub mod certificate;
pub mod command;
pub mod context;
pub mod digest;
pub mod edit;
pub mod env;
pub mod error;
pub mod feed;
pub mod finding;
pub mod hidden;
pub mod highlight;
pub mod ignition;
pub mod journal;
pub mod json;
pub mod listing;
pub mod login;
pub mod logs;
pub mod look;
pub mod manifest;
pub mod markdown;
pub mod memo;
pub mod object;
pub mod objects;
pub mod op;
pub mod options;
pub mod pane;
pub mod plan;
pub mod preview;
pub mod redact;
pub mod relation;
pub mod request;
pub mod selector;
pub mod shape;
pub mod shared;
pub mod snapshot;
pub mod source;
pub mod table;
pub mod text;
pub mod tree;
pub mod yaml;

/// Property tests run the same cases every time.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
