//! The binary against the demo and plain files.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../support/mod.rs"]
pub mod support;

mod argocd;
mod connection;
mod console;
mod contexts;
mod crds;
mod endings;
mod evidence;
mod files;
mod guides;
mod incidents;
mod inputs;
mod journal;
mod jumpstarter;
mod layers;
mod look;
mod nodes;
mod resources;
mod sco;
mod setup;
mod stackit;
mod trace;
mod tutorial;
mod why;
