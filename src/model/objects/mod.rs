//! The typed projections that upkeel keeps of outside objects, each with its feeds.

pub mod argocd;
pub mod cluster;
pub mod crossplane;
pub mod discovery;
pub mod node;
pub mod stackit;
pub mod workload;
