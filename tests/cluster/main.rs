//! The binary against a real API server.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../support/mod.rs"]
pub mod support;

mod argocd;
mod cloud_provider;
mod connection;
mod csr;
mod diagnosis;
mod edge;
mod faults;
mod files;
mod jumpstarter;
mod logs;
mod resources;
mod roles;
mod sco;
mod secrets;
mod sources;
mod trace;
