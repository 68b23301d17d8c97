//! The upkeel console. The command line is the supported interface.

mod app;
mod cli;
mod client;
mod collect;
mod config;
mod demo;
mod domain;
mod engine;
mod model;
mod runbook;
mod tui;

/// Runs the `upkeel` program with this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
