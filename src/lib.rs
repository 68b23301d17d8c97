//! The upkeel console. The command line is the supported interface.

mod client;
mod collect;
mod demo;
mod domain;
mod engine;
mod model;
mod runbook;
