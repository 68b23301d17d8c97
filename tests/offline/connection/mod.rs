//! The Kubernetes client, against servers that misbehave in one way each.

mod clock;
pub mod server;
