//! The Kubernetes client, against servers that misbehave in one way each.

mod clock;
mod debug_log;
mod kinds;
mod limits;
mod login;
mod proxy;
pub mod server;
