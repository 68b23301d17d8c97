//! Plain data that every other layer shares. Nothing here does I/O or reads a clock.

pub mod capture;
pub mod findings;
pub mod input;
pub mod logs;
pub mod objects;
pub mod plans;
pub mod requests;
pub mod rule;
pub mod table;
pub mod text;
pub mod world;

/// Property tests run the same cases every time.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
